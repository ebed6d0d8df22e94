//! The correction that keeps blocks from showing in a map.
//!
//! On an endless grid of cost 1 and strength 1, a block's window should give what its cells' own windows would give
//! together. Each window's current is multiplied by the ratio of the two.

use super::single::drain_to;
use super::window::{Extent, Landscape, apart};
use crate::current::cells::{Cells, LEFT_OUT, Layout};
use crate::current::drain::Care;
use crate::current::network::Network;
use crate::grid::bytes_of;
use crate::{Cell, Control, Result, Setting, message};

/// Where a block's own window carries less, it has no current but for rounding.
const NO_CURRENT: f64 = 1e-9;

/// The ratio at each cell of a window's whole bounding square.
pub(super) struct Ratios {
    values: Vec<f64>,
    reach: usize,
}

impl Ratios {
    /// `None` where blocks are single cells, or leave no cell to be a source.
    pub fn new(landscape: &Landscape, control: &Control) -> Result<Option<Self>> {
        let extent = landscape.extent;
        if extent.half_block == 0 || extent.half_block >= extent.radius {
            return Ok(None);
        }
        let (side, centre) = (2 * extent.reach + 1, Cell::new(extent.reach, extent.reach));
        let too_wide = || message!("a window {side} cells wide is too large to solve (", Setting::new("radius"), ")");
        let layout = Layout::new(side, side).map_err(|_| control.refusal(too_wide()))?;
        let control = &control.holding(3 * 8 * layout.slots() as u64);
        control.reserve(Network::BYTES_PER_SLOT * layout.slots() as u64)?;
        let disc = Cells::from_fn(layout, |cell| if extent.holds_node(apart(cell, centre)) { 1.0 } else { LEFT_OUT });
        let currents = |extent: Extent| {
            let is_source = |slot| extent.holds_source(apart(layout.cell(slot), centre));
            let each =
                extent.block().pow(2) as f64 / layout.cell_slots().filter(|&slot| is_source(slot)).count() as f64;
            let amperes = layout.map(|slot| if is_source(slot) { each } else { 0.0 });
            drain_to(&disc, landscape.rules, &[], &amperes, layout.slot(centre), Care::Fine, control)
                .map(|run| run.currents)
        };
        let of_cell = currents(Extent { half_block: 0, ..extent })?;
        let mut values = summed_across(&summed_across(&of_cell, side, extent.half_block), side, extent.half_block);
        for (ratio, of_block) in values.iter_mut().zip(currents(extent)?) {
            *ratio = if of_block > NO_CURRENT { *ratio / of_block } else { 1.0 };
        }
        Ok(Some(Self { values, reach: extent.reach }))
    }

    pub fn bytes(&self) -> u64 {
        bytes_of(&self.values)
    }

    /// The ratios along a row of a window, from one of its cells on.
    pub fn from(&self, cell: Cell, centre: Cell) -> &[f64] {
        let (row, col) = (cell.row + self.reach - centre.row, cell.col + self.reach - centre.col);
        &self.values[row * (2 * self.reach + 1) + col..]
    }
}

/// Sums each value of a square with those up to `half` to its left and right, and transposes it.
fn summed_across(square: &[f64], side: usize, half: usize) -> Vec<f64> {
    let sum =
        |row: usize, col: usize| square[row * side..][col.saturating_sub(half)..side.min(col + half + 1)].iter().sum();
    (0..side * side).map(|at| sum(at % side, at / side)).collect()
}
