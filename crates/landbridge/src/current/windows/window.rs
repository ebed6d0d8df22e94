//! Where the windows lie, and each one's cells and sources.

use std::ops::Range;

use super::correction::Ratios;
use super::{WindowOptions, WindowTile};
use crate::current::Circuit;
use crate::current::cells::{Cells, LEFT_OUT, Layout, Rules};
use crate::{Cell, Place, Result, Shape};

/// What a window's current flows through.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Medium {
    /// The terrain's cells within the radius and the buffer.
    Costs,
    /// All of the bounding square, at cost 1.
    Even,
}

impl Medium {
    pub fn stage(self) -> &'static str {
        match self {
            Self::Costs => "moving the window",
            Self::Even => "finding the potential",
        }
    }
}

/// The sizes that all windows share, in cells.
#[derive(Debug, Clone, Copy)]
pub(super) struct Extent {
    /// Of the sources.
    pub radius: usize,
    /// Of the nodes.
    pub reach: usize,
    /// From a block's centre to its edge.
    pub half_block: usize,
}

impl Extent {
    pub fn block(self) -> usize {
        2 * self.half_block + 1
    }

    /// Whether a cell so many rows and columns from the centre is a node.
    #[inline]
    pub fn holds_node(self, (down, across): (usize, usize)) -> bool {
        is_within(down, across, self.reach)
    }

    #[inline]
    pub fn holds_source(self, (down, across): (usize, usize)) -> bool {
        is_within(down, across, self.radius) && down.max(across) > self.half_block
    }
}

#[inline]
fn is_within(down: usize, across: usize, radius: usize) -> bool {
    (down as u64).pow(2) + (across as u64).pow(2) <= (radius as u64).pow(2)
}

/// The rows and columns between two cells.
#[inline]
pub(super) fn apart(a: Cell, b: Cell) -> (usize, usize) {
    (a.row.abs_diff(b.row), a.col.abs_diff(b.col))
}

/// What the windows move over.
pub(super) struct Landscape<'a> {
    pub cells: Cells,
    pub rules: Rules,
    pub shorts: &'a [Place],
    /// Row by row.
    pub strengths: Vec<f64>,
    pub extent: Extent,
}

impl<'a> Landscape<'a> {
    pub fn new(circuit: &Circuit<'a>, strengths: Option<&[f64]>, options: &WindowOptions) -> Result<Self> {
        let cells = Cells::of(circuit)?;
        let usable = |strength: f64| if strength > 0.0 && strength.is_finite() { strength } else { 0.0 };
        let strengths = match strengths {
            Some(given) => given.iter().copied().map(usable).collect(),
            None => {
                cells.layout.map(|slot| if cells.costs[slot] == 0.0 { 1.0 } else { usable(1.0 / cells.costs[slot]) })
            }
        };
        // No two cells of any grid are farther apart.
        let bounded = |length: usize| length.min(2 * Shape::MAX_SIDE as usize);
        let (radius, reach) = (bounded(options.radius), bounded(options.radius.saturating_add(options.buffer)));
        let extent = Extent { radius, reach, half_block: bounded(options.block / 2) };
        Ok(Self { cells, rules: Rules::of(circuit), shorts: circuit.shorts, strengths, extent })
    }

    /// The windows, row by row.
    pub fn windows(&self, tile: Option<&WindowTile>) -> impl Iterator<Item = Window> {
        let (layout, Extent { reach, half_block, .. }) = (self.cells.layout, self.extent);
        let whole = WindowTile::new(Cell::new(0, 0), 0..layout.rows, 0..layout.cols);
        let tile = tile.unwrap_or(&whole);
        let centres = |origin: usize, wanted: &Range<usize>, len: usize| -> Vec<usize> {
            let is_centre = |line: usize| line % self.extent.block() == half_block && wanted.contains(&line);
            (half_block..len.saturating_sub(half_block))
                .filter(|line| is_centre(origin.saturating_add(*line)))
                .collect()
        };
        let rows = centres(tile.origin.row, &tile.rows, layout.rows);
        let cols = centres(tile.origin.col, &tile.cols, layout.cols);
        (0..rows.len() * cols.len()).filter_map(move |number| {
            let (row, col) = (rows[number / cols.len()], cols[number % cols.len()]);
            let line = |row: usize| &self.strengths[row * layout.cols + col - half_block..][..self.extent.block()];
            let amperes: f64 = (row - half_block..=row + half_block).flat_map(line).sum();
            let around = |line: usize, len: usize| line.saturating_sub(reach)..len.min(line + reach + 1);
            let (rows, cols) = (around(row, layout.rows), around(col, layout.cols));
            (amperes > 0.0).then_some(Window { centre: Cell::new(row, col), rows, cols, amperes })
        })
    }

    /// What a cell of a window's bounding square costs.
    #[inline]
    pub fn cost(&self, window: &Window, cell: Cell, medium: Medium) -> f64 {
        let cost = self.cells.costs[self.cells.layout.slot(cell)];
        match medium {
            Medium::Even => 1.0,
            Medium::Costs if cost == f64::INFINITY || self.extent.holds_node(apart(cell, window.centre)) => cost,
            Medium::Costs => LEFT_OUT,
        }
    }

    /// The amperes into each cell of a window's bounding square, row by row.
    pub fn amperes(&self, window: &Window) -> Vec<f64> {
        let mut shares = Vec::with_capacity(window.rows.len() * window.cols.len());
        for row in window.rows.clone() {
            let strengths = &self.strengths[row * self.cells.layout.cols..][window.cols.clone()];
            let is_source = |col| self.extent.holds_source(apart(Cell::new(row, col), window.centre));
            shares.extend(
                window.cols.clone().zip(strengths).map(|(col, &share)| if is_source(col) { share } else { 0.0 }),
            );
        }
        let total = crate::current::flows::sum_of(&shares, &shares, |share, _| share);
        let scale = if total > 0.0 { window.amperes / total } else { 0.0 };
        shares.iter_mut().for_each(|share| *share *= scale);
        shares
    }
}

pub(super) struct Window {
    pub centre: Cell,
    /// The part of its bounding square that is on the grid.
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    pub amperes: f64,
}

/// A window's answer.
pub(super) struct Solved {
    /// For each cell of its rows and columns, with 0 where there is no node.
    pub currents: Vec<f64>,
    pub residual: f64,
}

impl Window {
    /// Adds its corrected currents to a map.
    pub fn add(&self, currents: &[f64], ratios: Option<&Ratios>, layout: Layout, sum: &mut [f64]) {
        for (row, currents) in self.rows.clone().zip(currents.chunks(self.cols.len())) {
            let cells = sum[row * layout.cols..][self.cols.clone()].iter_mut().zip(currents);
            match ratios.map(|ratios| ratios.from(Cell::new(row, self.cols.start), self.centre)) {
                Some(ratios) => cells.zip(ratios).for_each(|((sum, current), ratio)| *sum += ratio * current),
                None => cells.for_each(|(sum, current)| *sum += current),
            }
        }
    }
}
