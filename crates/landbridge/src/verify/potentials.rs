//! Lower bounds on paths, from potentials: a number for each cell that no move raises by more than the move costs.
//!
//! A path then costs at least the rise from its first cell to its last. A cost distance is such a potential, so a solver
//! proposes them, and none is used until every move has been tried against it here.

use std::cmp::Reverse;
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
const MOST_READ: usize = 24;
const READ_AT_ONCE: usize = 4;
/// The moves from so many cells are priced once, and stay in the cache while each potential is tried.
const CELLS_AT_ONCE: usize = if cfg!(test) { 4 } else { 128 };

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

    /// What a challenge's cheapest path would cost at least, if the one last added holds.
    pub fn least_by_last(&self, judge: &Judge, challenge: Challenge) -> f64 {
        let estimate = Estimate::new(judge, self.0.last(), challenge);
        let starts = judge.open_among(challenge.from).into_iter();
        starts.map(|cell| judge.start_cost(cell) + estimate.onward(cell, f64::INFINITY)).fold(f64::INFINITY, f64::min)
    }

    /// All of them if they hold, and otherwise none.
    pub fn checked(self, judge: &Judge) -> Checked<Potentials> {
        let shape = judge.terrain.shape();
        let tops = strips::map(&self.0, |potential| top_of(potential));
        let Some(tops) = tops.into_iter().collect::<Option<Vec<_>>>() else { return Ok(Potentials::none()) };
        let rows_done = AtomicUsize::new(0);
        let by_strip = strips::map(strips::of(shape, strips::height(shape).div_ceil(8)), |rows| {
            judge.control.advance("verifying", rows_done.fetch_add(rows.len(), Ordering::Relaxed), shape.rows())?;
            let mut moves = Vec::new();
            Ok::<_, Error>(rows.into_iter().all(|row| {
                (0..shape.cols()).step_by(CELLS_AT_ONCE).all(|first| {
                    let cols = first..shape.cols().min(first + CELLS_AT_ONCE);
                    moves.clear();
                    cols.for_each(|col| self.list_moves(judge, Cell::new(row, col), &tops, &mut moves));
                    self.0.iter().all(|potential| moves.iter().all(|it| it.keeps_to(potential)))
                })
            }))
        });
        let steps_hold = by_strip.into_iter().try_fold(true, |all, holds| holds.map(|holds| all && holds))?;
        let hold = steps_hold && self.0.iter().all(|potential| holds_over_portals(judge, potential));
        Ok(Potentials(if hold { self } else { Self::default() }))
    }

    /// Lists the steps and shortcuts from a cell that may raise some potential. Nothing rises from the `tops`.
    fn list_moves(&self, judge: &Judge, cell: Cell, tops: &[f64], moves: &mut Vec<Move>) {
        let shape = judge.terrain.shape();
        let from = shape.index(cell);
        let is_at_top = self.0.iter().zip(tops).all(|(potential, &top)| potential[from] == top);
        if is_at_top || judge.terrain.barriers().contains(cell) {
            return;
        }
        let mut list = |next: Cell, cost: f64| {
            moves.push(Move { from, to: shape.index(next), most: cost * (1.0 + ROUNDING_OF_A_MOVE) });
        };
        for next in judge.within_a_step(cell) {
            // Pricing a step takes longer than reading one potential, and less long than reading many.
            let may_rise = !matches!(&self.0[..], [only] if only[shape.index(next)] <= only[from]);
            if may_rise && let Some(cost) = judge.step_cost(cell, next) {
                list(next, cost);
            }
        }
        judge.shortcuts(cell).for_each(|(next, cost)| list(next, cost));
    }
}

/// A move between the cells of two indices, and the most that it may raise a potential by.
struct Move {
    from: usize,
    to: usize,
    most: f64,
}

impl Move {
    #[inline]
    fn keeps_to(&self, potential: &[f64]) -> bool {
        potential[self.to] <= (potential[self.from] + self.most) * (1.0 + ROUNDING_OF_A_SUM)
    }
}

/// The greatest value, unless one is negative or not a number.
fn top_of(potential: &[f64]) -> Option<f64> {
    // The bits of the numbers from 0 to infinity sort as the numbers do, and all others come after.
    let top = potential.iter().map(|value| (value + 0.0).to_bits()).max()?;
    (top <= f64::INFINITY.to_bits()).then_some(f64::from_bits(top))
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
        Estimate::new(judge, &self.0.0, challenge)
    }
}

impl<'a> Estimate<'a> {
    fn new(judge: &'a Judge, potentials: impl IntoIterator<Item = &'a Vec<f64>>, challenge: Challenge) -> Self {
        let (terrain, targets) = (judge.terrain, judge.open_among(challenge.to));
        let is_symmetric = terrain.slopes().is_none() && terrain.shortcuts().is_empty();
        let bound = |potential: &'a Vec<f64>| {
            let at_targets = || targets.iter().map(|&cell| (potential[terrain.shape().index(cell)], cell));
            let lowest = at_targets().map(|(value, _)| value).fold(f64::INFINITY, f64::min);
            let highest = at_targets().map(|(value, cell)| value - judge.start_cost(cell)).reduce(f64::max);
            Bound { potential, lowest, highest: highest.filter(|_| is_symmetric) }
        };
        let mut bounds = Vec::from_iter(potentials.into_iter().map(bound));
        if let Some(&start) = judge.open_among(challenge.from).first() {
            let (index, own) = (terrain.shape().index(start), judge.start_cost(start));
            bounds.sort_by_cached_key(|bound| Reverse(bound.onward(index, own).abs().to_bits()));
        }
        bounds.truncate(MOST_READ);
        Self { judge, bounds }
    }

    /// No way on from a cell to the target costs less. It looks for no higher bound than one that is `enough`.
    #[inline]
    pub fn onward(&self, cell: Cell, enough: f64) -> f64 {
        let (index, own) = (self.judge.terrain.shape().index(cell), self.judge.start_cost(cell));
        let mut most = 0.0;
        for some in self.bounds.chunks(READ_AT_ONCE) {
            most = some.iter().fold(most, |most, bound| bound.onward(index, own).max(most));
            if most >= enough {
                break;
            }
        }
        most
    }
}

impl Bound<'_> {
    /// From the cell of this index and `own` cost. The difference of two infinities is NaN, which `max` passes over.
    #[inline]
    fn onward(&self, index: usize, own: f64) -> f64 {
        let here = self.potential[index];
        let fall = self.highest.map_or(0.0, |highest| here - own - highest);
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
