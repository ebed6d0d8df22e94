//! Bridges under a width, a budget or a greatest gap.
//!
//! [`field`] makes one graph of the map at any width, and [`voronoi`] finds the links between its hubs. Their spanning
//! forest, or the greedy choice among them, is the first [`design`]. [`exact`] proves the best use of a budget for a few
//! hubs, and [`rounds`] searches otherwise. [`survey`] then finds the corridors, and [`order`] makes them stages.

mod answer;
mod bound;
mod design;
mod exact;
mod field;
mod forest;
mod groups;
mod grow;
mod hubs;
mod order;
mod polish;
mod prune;
mod rounds;
mod search;
mod skeleton;
mod survey;
#[cfg(test)]
mod tests;
mod voronoi;

use self::answer::Outcome;
use self::design::Design;
use self::field::{Field, Site};
use self::grow::Rules;
use self::rounds::Rounds;
use self::voronoi::{Candidate, Sowing, candidates};
use super::{Bridge, BridgeOptions, Ends};
use crate::terrain::{Brush, Terrain};
use crate::{Control, Error, Result};

/// With a budget of this share of the first full plan's cost, the best full plan is sought first: it may fit, and it
/// is a good one to prune.
const LARGE_SHARE: f64 = 0.4;
/// What the greedy choice and the stages take for each link.
const BYTES_PER_OFFER: u64 = 200;

/// A question, with the links between its hubs.
struct Planner<'a> {
    field: &'a Field<'a>,
    links: &'a [Candidate],
    /// The spanning forest of the links within the gap. No plan joins more.
    spanning: &'a Design,
    gap: f64,
    effort: u32,
}

/// [`bridge`](super::bridge()), under a width, a budget or a greatest gap.
pub(super) fn plan(terrain: &Terrain, ends: &Ends, options: &BridgeOptions, control: &Control) -> Result<Bridge> {
    let control = &control.unheard();
    let site = Site::new(terrain, ends, terrain.moves().brush, control)?;
    let field = Field::new(&site, control)?;
    let control = &control.holding(field.size());
    let links = candidates(&field, &Sowing::of_hubs(&field.hubs.open), control)?;
    let control = &control.holding(voronoi::size_of(&links));
    control.reserve(BYTES_PER_OFFER * links.len() as u64)?;
    let [money, gap] = [options.budget(), options.max_gap()].map(|limit| limit.map(|limit| loosened(limit, terrain)));
    let gap = gap.unwrap_or(f64::INFINITY);
    let within_gap = &links[..links.partition_point(|link| link.cost <= gap)];
    let (spanning, spanning_tree) = Design::spanning(&field, within_gap);
    if spanning_tree.is_infinite() {
        return Err(Error::overflow());
    }

    let planner = Planner { field: &field, links: &links, spanning: &spanning, gap, effort: options.effort };
    let mut outcome =
        Outcome { design: spanning.clone(), spanning_tree, bound: 0.0, is_best: false, interrupted: false };
    let finished = match money {
        Some(money) => planner.spend(money, &mut outcome, control),
        None => planner.bound(&mut outcome, control).and_then(|()| planner.join_all(&mut outcome, control)),
    };
    outcome.interrupted = finished == Err(Error::Cancelled);
    finished.or_else(|error| if outcome.interrupted { Ok(()) } else { Err(error) })?;
    answer::of(&field, outcome, money.is_some(), gap, &control.uncancelled())
}

/// A limit, with room for the rounding of a sum. Whole costs are summed exactly, so they never get a unit more.
fn loosened(limit: f64, terrain: &Terrain) -> f64 {
    let room = 0.999e-9 * limit;
    (limit + if terrain.cost_range().whole { room.min(0.25) } else { room }).min(f64::MAX)
}

impl Planner<'_> {
    fn rounds(&self, money: f64) -> Rounds<'_> {
        let rules = Rules { sizes: &self.field.hubs.sizes, money, gap: self.gap, joinable: &self.spanning.groups };
        let links = &self.links[..self.links.partition_point(|link| link.cost <= self.gap)];
        Rounds { field: self.field, rules, links, effort: self.effort }
    }

    /// Gives the outcome a bound on joining all that can be joined.
    fn bound(&self, outcome: &mut Outcome, control: &Control) -> Result<()> {
        let groups = answer::ends_by_group(self.field, &self.spanning.groups);
        outcome.bound = if self.field.is_wide() {
            let site = Site::new(self.field.site.terrain, self.field.site.ends, Brush::default(), control)?;
            let field = Field::new(&site, control)?;
            let links = candidates(&field, &Sowing::of_hubs(&field.hubs.open), &control.holding(field.size()))?;
            bound::lower_bound(&field, &links, &groups)
        } else {
            bound::lower_bound(self.field, self.links, &groups)
        };
        Ok(())
    }

    /// Makes the outcome's design, which joins all that can be joined, cheaper.
    fn join_all(&self, outcome: &mut Outcome, control: &Control) -> Result<()> {
        let Self { field, spanning, .. } = *self;
        let rounds = self.rounds(f64::INFINITY);
        if outcome.design.score.cost <= outcome.bound {
            return Ok(());
        }
        let is_within = |link: &Candidate| spanning.groups.root(link.ends[0]) == spanning.groups.root(link.ends[1]);
        // Where the gap parts nothing, the solver without limits does better, unless its corridors are too dear.
        if !field.is_wide() && self.links.iter().all(is_within) {
            let free = super::join(field.site.terrain, field.site.ends, self.effort, control)?;
            let design = Design::through(field, &free.cells, &control.uncancelled())?;
            // That plan also pays for any place on water that is joined to none.
            let bound =
                if free.optimal { design.score.cost } else { free.lower_bound - (free.cost - design.score.cost) };
            outcome.bound = outcome.bound.max(bound);
            let is_taken = rounds.offer(&mut outcome.design, design, &control.uncancelled())?;
            if free.interrupted {
                return Err(Error::Cancelled);
            } else if is_taken {
                return Ok(());
            }
        }
        if self.effort > 0 { rounds.improve(&mut outcome.design, &[], control) } else { Ok(()) }
    }

    /// Gives the outcome the design of greatest connected area for the money.
    fn spend(&self, money: f64, outcome: &mut Outcome, control: &Control) -> Result<()> {
        let Self { field, spanning, .. } = *self;
        let rounds = self.rounds(money);
        let mut whole = outcome.clone();
        let best = &mut outcome.design;
        *best = Design::empty(field).topped_up(field, rounds.links, money);
        if self.gap.is_infinite() && exact::is_small_enough(field) {
            let cells = field.cells(&exact::best_plan(field, money, control)?);
            *best = Design::through(field, &cells, control)?;
            outcome.is_best = true;
            return Ok(());
        }
        // A wide strip may cost less than it sweeps, so that no link fits is no proof there.
        if rounds.links.first().is_none_or(|link| link.cost > money) {
            outcome.is_best = rounds.links.is_empty() || !field.is_wide() || money < self.cheapest_brush();
        }
        if outcome.is_best {
            return Ok(());
        }
        let mut finished = Ok(());
        if money >= LARGE_SHARE * spanning.score.cost {
            finished = self.join_all(&mut whole, control);
            rounds.offer(best, whole.design.clone(), &control.uncancelled())?;
        }
        if finished.is_ok() && whole.design.score.cost > money {
            finished = rounds.improve(best, &[spanning, &whole.design], control);
        }
        outcome.is_best = best.score.gain == spanning.score.gain;
        finished
    }

    /// The least that a strip pays at its first position outside a hub.
    fn cheapest_brush(&self) -> f64 {
        let weights = self.field.hubs.contacts.iter().map(|&(at, _)| self.field.weight(at, self.field.ground.cell(at)));
        weights.fold(f64::INFINITY, f64::min)
    }
}
