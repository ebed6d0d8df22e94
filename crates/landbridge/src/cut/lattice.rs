//! Cells numbered with a margin, so that a step is one addition and never leaves the array.

use std::ops::Range;

use crate::Result;
use crate::error::refuse;
use crate::grid::{CLOCKWISE, Cell, Run, Shape};

/// Outside the grid there is a ring of sites for wires, one for the water round those, and one that nothing enters.
const MARGIN: usize = 3;
/// The flow has two nodes a site, numbered in 32 bits.
const MAX_SITES: u64 = i32::MAX as u64;
/// Added to a heading, it gives the opposite one.
pub(super) const HALF_TURN: usize = 4;

/// A cell of the grid or of its margin.
pub(super) type Site = u32;

#[derive(Clone, Copy)]
pub(super) struct Lattice {
    shape: Shape,
    pub width: usize,
    offsets: [i32; 8],
}

impl Lattice {
    pub fn new(shape: Shape) -> Result<Self> {
        let width = shape.cols() + 2 * MARGIN;
        if (shape.rows() + 2 * MARGIN) as u64 * width as u64 > MAX_SITES {
            refuse!("a cut between places takes at most {MAX_SITES} cells with a margin of {MARGIN}, not {shape}");
        }
        Ok(Self { shape, width, offsets: CLOCKWISE.map(|(down, right)| (down * width as isize + right) as i32) })
    }

    pub fn sites(&self) -> usize {
        (self.shape.rows() + 2 * MARGIN) * self.width
    }

    #[inline]
    pub fn span(&self, run: Run) -> Range<usize> {
        let left = (run.row as usize + MARGIN) * self.width + MARGIN;
        left + run.start as usize..left + run.end as usize
    }

    /// `None` in the margin.
    pub fn cell(&self, site: Site) -> Option<Cell> {
        let (row, col) = (site as usize / self.width, site as usize % self.width);
        Some(Cell::new(row.checked_sub(MARGIN)?, col.checked_sub(MARGIN)?)).filter(|&cell| self.shape.contains(cell))
    }

    /// Whether a site is on the grid, or in the ring next to it.
    #[inline]
    pub fn is_within_a_step(&self, site: Site) -> bool {
        let (row, col) = (site as usize / self.width, site as usize % self.width);
        (MARGIN - 1..=MARGIN + self.shape.rows()).contains(&row)
            && (MARGIN - 1..=MARGIN + self.shape.cols()).contains(&col)
    }

    /// The site one step away. Headings go clockwise from north in eighths of a turn, and wrap round.
    #[inline(always)]
    pub fn step(&self, from: Site, heading: usize) -> Site {
        from.wrapping_add_signed(self.offsets[heading % 8])
    }

    /// The heading from a site to its neighbour.
    #[inline]
    pub fn heading(&self, from: Site, to: Site) -> usize {
        (0..8).find(|&heading| self.step(from, heading) == to).expect("the sites are neighbours")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_is_refused_if_its_sites_cannot_be_numbered() {
        let fits = |rows, cols| Lattice::new(Shape::new(rows, cols).unwrap()).is_ok();
        assert_eq!([fits(46_334, 46_334), fits(46_335, 46_335), fits(1_000_000_000, 1)], [true, false, false]);
    }
}
