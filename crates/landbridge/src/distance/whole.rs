//! The first choice for a surface: sweeps in whole numbers, where they apply and there is room.

use super::settle::{STAGE, first_allowance};
use super::{Starts, Tally};
use crate::grid::zeroed;
use crate::search::{Travel, WholeSweeps};
use crate::{Control, Result};

/// Sets `totals` to the cost of each cell that costs less than `ceiling`. Without a tally, they are yet to be set.
pub(super) fn settle(
    travel: &Travel,
    starts: Starts,
    totals: &mut Vec<f64>,
    ceiling: f64,
    control: &Control,
) -> Result<Option<Tally>> {
    let (shape, barriers) = (travel.ground.shape(), travel.ground.barriers());
    let are_starts_whole = starts.seeds.is_empty() && starts.tag == 0.0;
    let sweeps = are_starts_whole.then(|| WholeSweeps::new(travel)).flatten();
    let Some(sweeps) = sweeps.filter(|sweeps| control.reserve(sweeps.bytes()).is_ok()) else { return Ok(None) };
    if totals.len() != shape.size() {
        *totals = zeroed(shape.size());
    }
    let cells = starts.sources.iter().flat_map(|source| source.cells()).filter(|&cell| !barriers.contains(cell));
    let report = |reached| control.advance(STAGE, reached, shape.size());
    let found = sweeps.spread(cells, totals, (ceiling, first_allowance(shape)), report)?;
    Ok(found.map(|(reached, greatest)| (reached, (reached > 0).then_some(greatest))))
}
