//! Finding out afterwards whether a search lost a step to overflow, so that its inner loop need not look.

use super::steps::for_each_step;
use crate::error::{Error, Result};
use crate::grid::Cell;
use crate::terrain::{Metric, Terrain, passed};

/// Fails if a step's sum was too large for an `f64`, and that step would have lowered a total to `limit` or less.
///
/// `total_at` gives what the search found for each cell index. This visits every cell, so ask
/// [`Terrain::may_overflow`] first.
pub(super) fn check_overflow(terrain: &Terrain, total_at: impl Fn(usize) -> f64, limit: f64) -> Result<()> {
    let shape = terrain.shape();
    let mut lost = false;
    for from in shape.cells() {
        let total = total_at(shape.index(from));
        if total.is_finite() {
            let look = |lost: &mut bool, to, price: f64| {
                let is_wanted = || total + true_price(terrain, from, to) <= limit.min(total_at(shape.index(to)));
                *lost |= !(total + price).is_finite() && is_wanted();
            };
            for_each_step(terrain, from, &mut lost, |_, _| true, look);
        }
    }
    if lost { Err(Error::overflow()) } else { Ok(()) }
}

/// What a step costs. Searches add its cells up before they divide, which may overflow where this does not.
fn true_price(terrain: &Terrain, from: Cell, to: Cell) -> f64 {
    if terrain.moves().metric == Metric::Cells {
        return terrain.cost(to);
    }
    let step = (to.row as isize - from.row as isize, to.col as isize - from.col as isize);
    let mut mean = terrain.cost(from).midpoint(terrain.cost(to));
    if from.span(to) == 3 {
        let cost_at = |offset| terrain.shape().step(from, offset).map_or(f64::INFINITY, |cell| terrain.cost(cell));
        let [one, other] = passed(step).map(cost_at);
        mean = mean.midpoint(one.midpoint(other));
    }
    mean * terrain.spacing().length_from(from, step).expect("a step has a length")
}
