//! The moving window, as in Omniscape: one run for each block, from the cells around it to its centre.
//!
//! Windows are solved in parallel and added up in their order, so that the sum is the same on any number of threads.

mod correction;
mod single;
mod window;

use std::ops::Range;

use rayon::prelude::*;

use self::window::{Landscape, Medium, Window};
use super::cells::Layout;
use super::{Circuit, WindowCurrent};
use crate::error::refuse;
use crate::grid::bytes_for;
use crate::{Cell, Control, Result, Setting, message};

/// The windows of [`Circuit::windows`]. Lengths are in cells.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct WindowOptions {
    /// How far from a window's centre its sources lie. At least 1.
    pub radius: usize,
    /// The side of a block, each of which has one window. An even number is taken as the next odd one.
    pub block: usize,
    /// How much farther than the radius a window's nodes lie.
    pub buffer: usize,
    /// Whether to correct the pattern that blocks leave, as is done by default.
    pub correct_artifacts: bool,
    /// Whether to map the flow potential too.
    pub potential: bool,
    /// The windows to take, if the terrain is part of a larger grid.
    pub tile: Option<WindowTile>,
}

impl WindowOptions {
    /// A window of this radius on every cell.
    pub fn new(radius: usize) -> Self {
        Self { radius, block: 1, buffer: 0, correct_artifacts: true, potential: false, tile: None }
    }

    /// How far from its centre a window reads or writes cells.
    pub fn reach(&self) -> usize {
        self.radius.saturating_add(self.buffer).max(self.block / 2)
    }
}

/// A share of a larger grid's windows: those whose centres lie in some of its rows and columns.
///
/// The terrain must hold all of that grid within [`WindowOptions::reach`] of them. The maps of tiles that part the grid
/// then add up to the whole grid's, but for rounding. Where a tile has every window that reaches a cell, that cell's
/// value is exactly the whole grid's.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct WindowTile {
    /// Where the terrain's first cell lies in the larger grid.
    pub origin: Cell,
    /// The rows of the centres, in the larger grid.
    pub rows: Range<usize>,
    /// Their columns.
    pub cols: Range<usize>,
}

impl WindowTile {
    /// A tile with these fields.
    pub fn new(origin: Cell, rows: Range<usize>, cols: Range<usize>) -> Self {
        Self { origin, rows, cols }
    }
}

impl Circuit<'_> {
    /// Sums the current of a moving window. It takes no portals, and a short joins only its cells within a window.
    ///
    /// `strengths` gives each cell's strength as a source, row by row, with 0 for NaN, infinity and values below 0.
    /// By default that is 1 over its cost, and 1 on a free cell. Whole blocks tile the grid from its top left, and each
    /// with any strength has a window, grounded at its centre. The block's summed strength is the window's amperes,
    /// shared by strength among the cells within the radius but outside the block.
    pub fn windows(
        &self,
        strengths: Option<&[f64]>,
        options: &WindowOptions,
        control: &Control,
    ) -> Result<WindowCurrent> {
        self.check_windows(strengths, options, control)?;
        let layout = Layout::of(self.terrain.shape())?;
        let maps = 3 + u64::from(options.potential);
        let control = &control.holding(maps * bytes_for::<f64>(layout.slots()));
        control.reserve(0)?;
        let landscape = Landscape::new(self, strengths, options)?;
        let count = landscape.windows(options.tile.as_ref()).count();
        let ratios = match options.correct_artifacts && count > 0 {
            true => correction::Ratios::new(&landscape, control)?,
            false => None,
        };
        let control = &control.holding(ratios.as_ref().map_or(0, correction::Ratios::bytes));
        let mut residual = 0.0;
        let mut sum_over = |medium: Medium| -> Result<Vec<f64>> {
            let mut sum = layout.map(|slot| if landscape.cells.costs[slot].is_finite() { 0.0 } else { f64::NAN });
            let mut windows = landscape.windows(options.tile.as_ref());
            let at_once = single::at_once(&landscape, control);
            for done in (0..count).step_by(at_once) {
                control.advance(medium.stage(), done, count)?;
                let wave: Vec<Window> = windows.by_ref().take(at_once).collect();
                let solve = |window| single::solve(&landscape, window, medium, &control.unreported());
                for (window, solved) in wave.iter().zip(wave.par_iter().map(solve).collect::<Result<Vec<_>>>()?) {
                    window.add(&solved.currents, ratios.as_ref(), layout, &mut sum);
                    residual = solved.residual.max(residual);
                }
            }
            Ok(sum)
        };
        let current = sum_over(Medium::Costs)?;
        let potential = options.potential.then(|| sum_over(Medium::Even)).transpose()?;
        Ok(WindowCurrent { windows: count, current, potential, residual })
    }

    fn check_windows(&self, strengths: Option<&[f64]>, options: &WindowOptions, control: &Control) -> Result<()> {
        self.check([], control)?;
        strengths.map(|strengths| self.check_map("strengths", strengths)).transpose()?;
        if options.radius == 0 {
            return Err(control.refusal(message!(
                "a window's radius is at least one cell (",
                Setting::new("radius"),
                ")"
            )));
        } else if self.terrain.has_portals() {
            refuse!("a moving window takes no portals");
        }
        Ok(())
    }
}
