//! Finding the gate with the cheapest loop, by branch and bound.
//!
//! A *lap* is one Dijkstra search from many gates at once, round to the other side of the fence. It may start at one
//! gate and arrive at another, so what it pays to arrive at a gate is a lower bound on that gate's loop. Its first
//! arrival, closed along the seam, is a real loop, and so an upper bound. Gates that cannot beat that are dropped.
//!
//! The middle one of the rest is solved exactly. No cheaper loop needs to cross its loop, which therefore becomes a
//! *wall* between two smaller problems: the gates before it, and those after (Reif 1983).
//!
//! The very first lap runs backwards, and so learns how much is left to pay from each site. As in A*, that keeps every
//! later lap to a narrow band.

use super::field::{Arrival, Field};
use super::price::Price;
use super::seam::{Crossing, Gate};
use crate::cut::lattice::Site;
use crate::grid::{Cell, filled};
use crate::trace::Detail;
use crate::{Control, Result};

/// More than the relative error of summing a path's costs in another order.
const ROUNDING: f64 = 1e-9;

/// The sites of the cheapest loop, on a field whose seam is fenced along these crossings.
pub(super) fn cheapest_loop<P: Price>(
    field: Field<P>,
    seam: &[Site],
    crossings: &[Crossing],
    control: &Control,
) -> Result<Vec<Site>> {
    let left_to_pay = filled(field.lattice.sites(), f32::INFINITY);
    let mut search =
        Search { field, seam, left_to_pay, horizon: 0.0, best: Vec::new(), best_cost: f64::INFINITY, control };
    let promising = search.backward_lap(crossings)?;
    search.divide(&promising)?;
    Ok(search.best)
}

/// Here a set of gates is given as their crossings, in order along the seam.
struct Search<'a, P: Price> {
    field: Field<P>,
    seam: &'a [Site],
    /// A lower bound on what it costs to finish a lap from each site, itself included.
    left_to_pay: Vec<f32>,
    /// The same for the sites that the backward lap did not reach.
    horizon: f64,
    /// The cheapest loop so far.
    best: Vec<Site>,
    best_cost: f64,
    control: &'a Control<'a>,
}

impl<P: Price> Search<'_, P> {
    /// Fills `left_to_pay`, finds a first loop, and returns the gates that may hold a cheaper one.
    fn backward_lap(&mut self, gates: &[Crossing]) -> Result<Vec<Crossing>> {
        self.field.begin(gates.iter().map(|step| step.from), gates.iter().map(|step| step.to));
        let mut arrivals = Vec::new();
        loop {
            let record = |site: Site, cost: f64, _| {
                self.left_to_pay[site as usize] = rounded_down(cost);
                true
            };
            let reached = self.field.next_goals(self.best_cost, record, self.control)?;
            let Some(first) = reached.first() else { break };
            if arrivals.is_empty() {
                let mut path = self.field.path_to(first.site);
                path.reverse();
                self.close(path, gates);
            }
            arrivals.extend(reached);
        }
        self.horizon = self.best_cost;
        Ok(self.promising(gates, &arrivals, |step| step.to))
    }

    /// Finds the cheapest loop through some gates. Each call halves them, so calls nest at most 32 deep.
    fn divide(&mut self, gates: &[Crossing]) -> Result<()> {
        let Some(lowest) = gates.first() else { return Ok(()) };
        self.control.advance("comparing loops", lowest.gate.site(), self.seam.len())?;
        let arrivals = self.lap(gates)?;
        let promising = self.promising(gates, &arrivals, |step| step.from);
        let Some([earlier, middle, later]) = split_at_middle_gate(&promising) else { return Ok(()) };

        let limit = self.limit_for(middle, gates, &arrivals);
        let mut wall = self.solve(middle, limit)?;
        // The earlier gates are on the loop's right, which is the left of the loop run backwards.
        self.divide_right_of(&wall, earlier)?;
        wall.reverse();
        self.divide_right_of(&wall, later)
    }

    /// Finds the cheapest loop through some gates that keeps to the right of a wall.
    fn divide_right_of(&mut self, wall: &[Site], gates: &[Crossing]) -> Result<()> {
        if gates.is_empty() {
            return Ok(());
        }
        let overwritten = self.field.raise_wall(wall);
        let inside: Vec<_> = gates.iter().filter(|step| !self.field.is_walled_off(step)).copied().collect();
        self.divide(&inside)?;
        self.field.lower_wall(overwritten);
        Ok(())
    }

    /// Runs a lap as far as the best cost, and makes a loop of its first arrival.
    fn lap(&mut self, gates: &[Crossing]) -> Result<Vec<Arrival>> {
        self.begin_lap(gates);
        let mut arrivals = Vec::new();
        loop {
            let reached = self.next_arrivals(self.best_cost)?;
            let Some(first) = reached.first() else { return Ok(arrivals) };
            if arrivals.is_empty() {
                self.close(self.field.path_to(first.site), gates);
            }
            arrivals.extend(reached);
        }
    }

    /// A cost that the cheapest loop through one gate stays under, given the lap just run from `gates`.
    ///
    /// The lap's path to this gate, and the seam from here to where that path began, make a loop through it.
    fn limit_for(&self, gate: &[Crossing], gates: &[Crossing], arrivals: &[Arrival]) -> f64 {
        let is_here = |arrival: &&Arrival| gate.iter().any(|step| step.from == arrival.site);
        let arrival = arrivals.iter().find(is_here).expect("a promising gate was reached");
        let start = self.field.path_to(arrival.site)[0];
        let cost = arrival.cost + self.price_of(self.seam_between(gate[0].gate, start, gates));
        (cost * (1.0 + ROUNDING)).next_up()
    }

    /// The cheapest loop through one gate, with its first two sites again at the end; or none under `limit`.
    fn solve(&mut self, gate: &[Crossing], limit: f64) -> Result<Vec<Site>> {
        self.begin_lap(gate);
        let Some(&end) = self.next_arrivals(limit)?.first() else { return Ok(Vec::new()) };
        let mut path = self.field.path_to(end.site);
        self.offer(path.clone());
        path.extend_from_within(..2);
        Ok(path)
    }

    /// A lap starts just after a crossing, and ends just before one.
    fn begin_lap(&mut self, gates: &[Crossing]) {
        self.field.begin(gates.iter().map(|step| step.to), gates.iter().map(|step| step.from));
    }

    /// Searches on, but only from sites through which a lap could cost less than `limit`.
    fn next_arrivals(&mut self, limit: f64) -> Result<Vec<Arrival>> {
        let Self { ref left_to_pay, horizon, .. } = *self;
        let is_in_band = |site: Site, cost: f64, price: f64| {
            let paid_before = cost - price;
            paid_before + f64::from(left_to_pay[site as usize]).min(horizon) < limit
        };
        self.field.next_goals(limit, is_in_band, self.control)
    }

    /// The gates that a lap reached for less than the best cost. It arrives at the given `end` of a crossing.
    fn promising(&self, gates: &[Crossing], arrivals: &[Arrival], end: impl Fn(&Crossing) -> Site) -> Vec<Crossing> {
        let cheap = arrivals.iter().filter(|arrival| arrival.cost < self.best_cost);
        let mut sites: Vec<Site> = cheap.map(|arrival| arrival.site).collect();
        sites.sort_unstable();
        let is_reached = |gate: &&[Crossing]| gate.iter().any(|step| sites.binary_search(&end(step)).is_ok());
        let left: Vec<_> = gates.chunk_by(|a, b| a.gate == b.gate).filter(is_reached).flatten().copied().collect();
        self.control.detail(|| {
            let [tried, left] = [gates, &left].map(|gates| self.seam_sites(gates));
            Detail::Narrowed { tried: tried.len(), left: left.len(), cells: self.cells(&left), best: self.best_cost }
        });
        left
    }

    fn seam_sites(&self, gates: &[Crossing]) -> Vec<Site> {
        let mut sites: Vec<Site> = gates.iter().map(|step| self.seam[step.gate.site()]).collect();
        sites.dedup();
        sites
    }

    fn cells(&self, sites: &[Site]) -> Vec<Cell> {
        sites.iter().filter_map(|&site| self.field.lattice.cell(site)).collect()
    }

    /// Makes a loop of a lap's path, by going along the seam if it ends at another gate than it began.
    fn close(&mut self, mut path: Vec<Site>, gates: &[Crossing]) {
        let (start, end) = (path[0], path[path.len() - 1]);
        let exits = gates.iter().filter(|step| step.from == end);
        if !exits.clone().any(|step| step.to == start) {
            let ways_back = exits.map(|step| self.seam_between(step.gate, start, gates));
            let shortest = ways_back.min_by_key(|way| way.len()).expect("a lap ends at a gate");
            path.extend(shortest.iter().filter(|&&site| site != start));
        }
        self.offer(path);
    }

    /// The seam from one gate to the nearest of `gates` that leads to `start`.
    fn seam_between(&self, gate: Gate, start: Site, gates: &[Crossing]) -> &[Site] {
        let exit = gate.site();
        let entries = gates.iter().filter(|step| step.to == start).map(|step| step.gate.site());
        let entry = entries.min_by_key(|entry| entry.abs_diff(exit)).expect("a lap begins at a gate");
        &self.seam[entry.min(exit)..=entry.max(exit)]
    }

    /// Keeps a loop if it is the cheapest so far.
    fn offer(&mut self, sites: Vec<Site>) {
        let cost = self.price_of(&sites);
        if cost < self.best_cost {
            self.control.detail(|| Detail::Looped { cells: self.cells(&sites), cost });
            self.best = sites;
            self.best_cost = cost;
        }
    }

    fn price_of(&self, sites: &[Site]) -> f64 {
        sites.iter().map(|&site| self.field.price(site)).sum()
    }
}

/// The crossings of the gates before the middle one, of that one, and of those after it.
fn split_at_middle_gate(gates: &[Crossing]) -> Option<[&[Crossing]; 3]> {
    let gate = gates.get(gates.len() / 2)?.gate;
    let (earlier, rest) = gates.split_at(gates.partition_point(|step| step.gate < gate));
    let (middle, later) = rest.split_at(rest.partition_point(|step| step.gate == gate));
    Some([earlier, middle, later])
}

/// Halves a lower bound's memory, and keeps it a lower bound.
#[inline(always)]
fn rounded_down(cost: f64) -> f32 {
    let nearest = cost as f32;
    if f64::from(nearest) > cost { nearest.next_down() } else { nearest }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_is_the_greatest_f32_that_is_not_above_it() {
        assert_eq!([0.5, 0.1, 0.7, 1e300].map(rounded_down), [0.5, 0.1f32.next_down(), 0.7, f32::MAX]);
    }
}
