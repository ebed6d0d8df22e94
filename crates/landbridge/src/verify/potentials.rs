//! Lower bounds on paths, from potentials: a number for each cell that no move raises by more than the move costs.
//!
//! A path then costs at least the rise from its first cell to its last. A cost distance is such a potential, so a solver
//! proposes them, and none is used until every move has been tried against it here.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::cheaper::Challenge;
use super::jumps::Unreached;
use super::{Checked, Judge};
use crate::grid::{Cell, strips};
use crate::terrain::Place;
use crate::{DistanceOptions, Error, distance};

/// The solver rounds a move's cost in its own way, and then the sum.
const ROUNDING_OF_A_MOVE: f64 = 1e-11;
const ROUNDING_OF_A_SUM: f64 = 2.0 * f64::EPSILON;
/// A search reads only the potentials that bound its start best.
const MOST_READ: usize = 4;

/// Potentials, each for every cell, that are yet to be checked.
#[derive(Default)]
pub(super) struct Proposed(Vec<Vec<f64>>);

/// Potentials that every move keeps to.
pub(super) struct Potentials(Proposed);

/// A lower bound on the way from any cell to one target.
pub(super) struct Estimate<'a> {
    judge: &'a Judge<'a>,
    bounds: Vec<Bound<'a>>,
}

#[derive(Clone, Copy)]
struct Bound<'a> {
    potential: &'a [f64],
    /// The least potential in the target.
    lowest: f64,
    /// Where moves can be turned round, the greatest there, less the cell's own cost. A path pays for a fall too.
    highest: Option<f64>,
}

impl Proposed {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Adds the cost distance from a place, held down to `ceiling`, unless the solver refuses the terrain.
    pub fn add(&mut self, judge: &Judge, from: &Place, ceiling: f64) -> Checked<bool> {
        let terrain = &judge.terrain.with_jump_limit(None);
        let options = DistanceOptions::default().with_max_cost(Some(ceiling).filter(|ceiling| ceiling.is_finite()));
        let control = judge.control.holding(8 * self.count() as u64 * terrain.shape().size() as u64);
        let mut potential = match distance(terrain, std::slice::from_ref(from), &options, &control) {
            Ok(surface) => surface.cost,
            Err(Error::Input(_) | Error::Setting(_)) => return Ok(false),
            Err(error) => return Err(error.into()),
        };
        if ceiling.is_finite() {
            potential.iter_mut().for_each(|total| *total = total.min(ceiling));
        }
        self.0.push(potential);
        Ok(true)
    }

    /// What a challenge's cheapest path would cost at least, if these hold.
    pub fn least(&self, judge: &Judge, challenge: Challenge) -> f64 {
        let estimate = self.estimate(judge, challenge);
        let starts = judge.open_among(challenge.from).into_iter();
        starts.map(|cell| judge.start_cost(cell) + estimate.onward(cell)).fold(f64::INFINITY, f64::min)
    }

    fn estimate<'a>(&'a self, judge: &'a Judge, challenge: Challenge) -> Estimate<'a> {
        let (terrain, targets) = (judge.terrain, judge.open_among(challenge.to));
        let is_symmetric = terrain.slopes().is_none() && terrain.shortcuts().is_empty();
        let bound = |potential: &'a Vec<f64>| {
            let at_targets = || targets.iter().map(|&cell| (potential[terrain.shape().index(cell)], cell));
            let lowest = at_targets().map(|(value, _)| value).fold(f64::INFINITY, f64::min);
            let highest = at_targets().map(|(value, cell)| value - judge.start_cost(cell)).reduce(f64::max);
            Bound { potential, lowest, highest: highest.filter(|_| is_symmetric) }
        };
        let mut bounds = Vec::from_iter(self.0.iter().map(bound));
        if let Some(&start) = judge.open_among(challenge.from).first() {
            bounds.sort_by(|one, other| other.onward(judge, start).total_cmp(&one.onward(judge, start)));
        }
        bounds.truncate(MOST_READ);
        Estimate { judge, bounds }
    }

    /// All of them if they hold, and otherwise none.
    pub fn checked(self, judge: &Judge) -> Checked<Potentials> {
        let shape = judge.terrain.shape();
        let tops = Vec::from_iter(self.0.iter().map(|potential| potential.iter().copied().fold(0.0, f64::max)));
        let rows_done = AtomicUsize::new(0);
        let by_strip = strips::map(strips::of(shape, strips::height(shape).div_ceil(8)), |rows| {
            judge.control.advance("verifying", rows_done.fetch_add(rows.len(), Ordering::Relaxed), shape.rows())?;
            let mut cells = rows.flat_map(|row| (0..shape.cols()).map(move |col| Cell::new(row, col)));
            Ok::<_, Error>(cells.all(|cell| self.hold_from(judge, cell, &tops)))
        });
        let steps_hold = by_strip.into_iter().try_fold(true, |all, holds| holds.map(|holds| all && holds))?;
        let hold = steps_hold && self.0.iter().all(|potential| holds_over_portals(judge, potential));
        Ok(Potentials(if hold { self } else { Self::default() }))
    }

    /// Whether the steps and shortcuts from a cell keep to all of them. Nothing rises from the `tops`.
    fn hold_from(&self, judge: &Judge, cell: Cell, tops: &[f64]) -> bool {
        let shape = judge.terrain.shape();
        let here = shape.index(cell);
        if self.0.iter().zip(tops).all(|(potential, &top)| potential[here] == top)
            || judge.terrain.barriers().contains(cell)
        {
            return true;
        }
        let rises = |next: Cell| self.0.iter().any(|potential| potential[shape.index(next)] > potential[here]);
        let is_paid = |next: Cell, cost: f64| {
            let most = |total: f64| (total + cost * (1.0 + ROUNDING_OF_A_MOVE)) * (1.0 + ROUNDING_OF_A_SUM);
            self.0.iter().all(|potential| potential[shape.index(next)] <= most(potential[here]))
        };
        let mut uphill = judge.within_a_step(cell).filter(|&next| rises(next));
        self.0.iter().all(|potential| potential[here] >= 0.0)
            && uphill.all(|next| judge.step_cost(cell, next).is_none_or(|cost| is_paid(next, cost)))
            && judge.shortcuts(cell).all(|(next, cost)| is_paid(next, cost))
    }
}

/// A jump is free, so no portal may lie higher than the lowest one that reaches it.
fn holds_over_portals(judge: &Judge, potential: &[f64]) -> bool {
    let Some(portals) = judge.terrain.portals() else { return true };
    let at = |cell: Cell| potential[judge.terrain.shape().index(cell)];
    let mut lowest_first = Vec::from_iter(portals.mask().cells());
    lowest_first.sort_by(|&one, &other| at(one).total_cmp(&at(other)));
    let mut unreached = Unreached::new(judge.terrain);
    lowest_first.into_iter().all(|cell| unreached.take(cell).into_iter().all(|next| at(next) <= at(cell)))
}

impl Potentials {
    pub fn none() -> Self {
        Self(Proposed::default())
    }

    pub fn estimate<'a>(&'a self, judge: &'a Judge, challenge: Challenge) -> Estimate<'a> {
        self.0.estimate(judge, challenge)
    }
}

impl Estimate<'_> {
    /// No way on from a cell to the target costs less.
    #[inline]
    pub fn onward(&self, cell: Cell) -> f64 {
        self.bounds.iter().fold(0.0, |most, bound| most.max(bound.onward(self.judge, cell)))
    }
}

impl Bound<'_> {
    /// The difference of two infinities says nothing. It is NaN, which `max` passes over.
    #[inline]
    fn onward(&self, judge: &Judge, cell: Cell) -> f64 {
        let here = self.potential[judge.terrain.shape().index(cell)];
        let fall = self.highest.map_or(0.0, |highest| here - judge.start_cost(cell) - highest);
        (self.lowest - here).max(fall).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{built, drawn};
    use crate::{Control, Terrain};

    fn are_kept(terrain: &Terrain, potential: &[f64]) -> bool {
        let judge = Judge { terrain, control: &Control::default() };
        Proposed(vec![potential.to_vec()]).checked(&judge).is_ok_and(|kept| kept.0.count() == 1)
    }

    #[test]
    fn a_potential_is_dropped_if_any_move_raises_it_by_more_than_its_cost() {
        let grid = drawn("#..X.");
        let terrain = Terrain::new(&grid).unwrap();
        assert!(are_kept(&terrain, &[0.0, 1.0, 2.0, 99.0, f64::INFINITY]));
        assert!(!are_kept(&terrain, &[0.0, 1.0, 2.001, 0.0, 0.0]));
        assert!(!are_kept(&terrain, &[1.001, 1.0, 0.0, 0.0, 0.0]));
        assert!(!are_kept(&terrain, &[0.0, 1.0, f64::INFINITY, 0.0, 0.0]));
        assert!(!are_kept(&terrain, &[0.0, f64::NAN, 9.0, 0.0, 0.0]));

        let grid = crate::Grid::from_rows(&[[2, -1, 2]]).unwrap();
        let terrain = built(Terrain::builder(&grid).portals("2".parse().unwrap()));
        assert!(are_kept(&terrain, &[3.0, 0.0, 3.0]) && !are_kept(&terrain, &[3.0, 0.0, 4.0]));
    }
}
