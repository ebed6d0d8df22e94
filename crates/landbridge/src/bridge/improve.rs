//! Hands each group that is not yet proven to the Steiner solver, and takes back what it finds.

use super::ground::Ground;
use super::network::{GraphBuilder, Network};
use super::plan::{Group, Plan};
use super::steiner::{Solver, bytes_for_nodes};
use crate::grid::{Run, bytes_for};
use crate::{Control, Error, Result};

/// The most water cells in one graph, which then takes about 8 GB.
/// A larger group is improved only near its tree, and has a weaker bound.
const MOST_WATER: usize = if cfg!(test) { 300 } else { 1 << 26 };

/// Improves the plan in place, so that it stays valid when this is cancelled.
pub(super) fn improve(ground: &Ground, plan: &mut Plan, effort: u32, control: &Control) -> Result<()> {
    improve_near(ground, plan, effort, ground.shape.size(), control)
}

/// The bytes that a graph of so many water cells takes.
pub(super) fn size_with(ground: &Ground, water: usize) -> u64 {
    // Most of a node's memory is in its arcs.
    let arcs_to_four = if ground.terrain.moves().neighbours.diagonal() { 2 } else { 1 };
    bytes_for::<u32>(ground.shape.size()) + arcs_to_four * bytes_for_nodes(water)
}

/// [`improve`], within at most so many cells of the `water` nearest to each group. Ends in no group are avoided.
pub(super) fn improve_near(
    ground: &Ground,
    plan: &mut Plan,
    effort: u32,
    water: usize,
    control: &Control,
) -> Result<()> {
    let mut problems = Problems::new(ground, plan, water, control)?;
    let mut totals = plan.totals();
    for at in 0..plan.groups.len() {
        let group = &plan.groups[at];
        if group.is_proven() {
            continue;
        }
        let others = (totals.0 - group.cost, totals.1 - group.bound);
        let Some(Problem { network: Network { graph, water, .. }, standing, scale }) =
            problems.of(at, group, control)?
        else {
            continue;
        };
        let mut solver = Solver::new(graph, &standing, scale.step(), effort, control);
        while let Some(round) = solver.as_mut().and_then(|solver| solver.round(totals)) {
            let cells = round.tree.iter().filter_map(|&node| water.get(node as usize).copied()).collect();
            plan.revise(ground, at, Some(cells), scale.bound(round.bound), control);
            totals = (others.0 + plan.groups[at].cost, others.1 + plan.groups[at].bound);
        }
        if control.cancelled() {
            return Err(Error::Cancelled);
        }
    }
    Ok(())
}

/// One group as the Steiner solver takes it.
pub(super) struct Problem {
    pub network: Network,
    /// The nodes of its present tree, and all free ones.
    pub standing: Vec<u32>,
    pub scale: Scale,
}

/// Makes the problem of each group of a plan, as large as the memory budget allows.
pub(super) struct Problems<'a> {
    ground: &'a Ground<'a>,
    builder: GraphBuilder<'a>,
    /// The runs of each group's ends.
    runs: Vec<Vec<Run>>,
    wanted_water: usize,
    most_water: usize,
}

impl<'a> Problems<'a> {
    pub fn new(ground: &'a Ground<'a>, plan: &Plan, water: usize, control: &Control) -> Result<Self> {
        let wanted_water = water.min(MOST_WATER);
        let mut sizes =
            std::iter::successors(Some(wanted_water), |&water| (water > 0).then(|| water - water.div_ceil(8)));
        let most_water = sizes.find(|&water| control.reserve(size_with(ground, water)).is_ok()).unwrap_or(0);

        let mut group_of = vec![None; ground.ends.count() + 1];
        (0..).zip(&plan.groups).for_each(|(at, group)| group.ends.iter().for_each(|&end| group_of[end] = Some(at)));
        let mut runs = vec![Vec::new(); plan.groups.len()];
        for (run, end) in ground.ends.runs() {
            group_of[end as usize].into_iter().for_each(|at: usize| runs[at].push(run));
        }
        Ok(Self { ground, builder: GraphBuilder::new(ground, control)?, runs, wanted_water, most_water })
    }

    /// That of the plan's group number `at`, unless it has nothing to join or no room. Each can be had once.
    pub fn of(&mut self, at: usize, group: &Group, control: &Control) -> Result<Option<Problem>> {
        if !control.affords(size_with(self.ground, group.cells.len())) {
            return Ok(None);
        }
        let runs = std::mem::take(&mut self.runs[at]);
        let mut network = self.builder.build(&group.ends, &runs, &group.cells, self.most_water, control)?;
        let Network { graph, water, .. } = &mut network;
        if self.most_water < self.wanted_water && !graph.rim.is_empty() {
            control.note_shortfall();
        }
        let scale = Scale::apply(&mut graph.weights, group.cost);
        let built = group.cells.iter().filter_map(|index| water.binary_search(index).ok());
        let standing = built.chain(water.len()..graph.weights.len()).map(|node| node as u32).collect();
        Ok((graph.terminals().len() >= 2).then_some(Problem { network, standing, scale }))
    }
}

/// How costs became whole weights, on which the solver's sums are exact.
pub(super) struct Scale {
    /// The cost that weighs 2^51: a power of two.
    unit: f64,
    /// Whether no cost was rounded.
    exact: bool,
}

/// A tree then weighs under 2^52, so that two trees can be added without rounding.
const UNIT_WEIGHT: f64 = (1u64 << 51) as f64;
/// No cell that costs this many units is in a tree cheaper than the first, so higher costs need not be told apart.
const MOST_UNITS: f64 = 2.0;
/// Rounding down takes under 1 from each weight, so two trees of one cost, with up to this many cells, may differ by
/// this much. It is at most two parts in 10^12 of a tree.
const NEAR_TIE: f64 = 4096.0;
/// A tree's cost is a rounded sum, so a bound gives way by more than that rounding to stay below it.
const ROUNDING: f64 = 1e-9;
/// The bits of an `f64` that hold its exponent. Alone, they are the power of two at or below it.
const EXPONENT_BITS: u64 = f64::INFINITY.to_bits();

impl Scale {
    /// Scales costs so that a tree of `cost` weighs just under 2^52. Rounding is down, which keeps bounds true.
    fn apply(costs: &mut [f64], cost: f64) -> Self {
        let unit = f64::from_bits(cost.to_bits() & EXPONENT_BITS).max(f64::MIN_POSITIVE);
        let mut exact = true;
        for cost in costs {
            let scaled = (*cost / unit).min(MOST_UNITS) * UNIT_WEIGHT;
            *cost = scaled as u64 as f64;
            exact &= *cost == scaled;
        }
        Self { unit, exact }
    }

    /// The least saving that counts. Rounded costs make near ties of true ones, and those are let go.
    pub fn step(&self) -> f64 {
        if self.exact { 1.0 } else { NEAR_TIE }
    }

    /// A bound on weights, as a bound on costs.
    pub fn bound(&self, weight: f64) -> f64 {
        self.cost(if self.exact { weight } else { weight * (1.0 - ROUNDING) })
    }

    pub fn cost(&self, weight: f64) -> f64 {
        weight / UNIT_WEIGHT * self.unit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rounded_costs_let_small_savings_go() {
        assert_eq!([[3.0, 0.5], [3.0, 0.1]].map(|mut costs| Scale::apply(&mut costs, 7.0).step()), [1.0, 4096.0]);
    }
}
