//! The rectangles of tiles that the tree's nodes stand for.

use super::PITCH;
use crate::grid::{Cell, Shape};

#[derive(Debug, Clone, Copy)]
pub(super) struct Area {
    /// Nodes are numbered depth first, each before its halves.
    pub node: usize,
    /// Its first tile, and how many tiles it has, down and across.
    pub start: [usize; 2],
    pub size: [usize; 2],
}

/// An area, split across its rows (`axis` 0) or its columns.
#[derive(Clone, Copy)]
pub(super) struct Half {
    pub first: Area,
    pub second: Area,
    pub axis: usize,
}

impl Area {
    pub fn of(shape: Shape) -> Self {
        let size = [shape.rows(), shape.cols()].map(|cells| (cells - 1).div_ceil(PITCH).max(1));
        Self { node: 0, start: [0, 0], size }
    }

    pub fn tiles(self) -> usize {
        self.size[0] * self.size[1]
    }

    /// A cell on a shared side is in the areas on both sides of it.
    #[inline]
    pub fn holds(self, cell: Cell) -> bool {
        let spans = |axis: usize, at: usize| at.wrapping_sub(self.start[axis] * PITCH) <= self.size[axis] * PITCH;
        spans(0, cell.row) & spans(1, cell.col)
    }

    /// `None` for one tile.
    #[inline]
    pub fn halves(self) -> Option<Half> {
        let ([top, left], [down, across]) = (self.start, self.size);
        let (axis, first_size, start, size) = match (down, across) {
            (1, 1) => return None,
            _ if down >= across => (0, [down / 2, across], [top + down / 2, left], [down - down / 2, across]),
            _ => (1, [down, across / 2], [top, left + across / 2], [down, across - across / 2]),
        };
        let first = Self { node: self.node + 1, size: first_size, ..self };
        Some(Half { first, second: Self { node: self.node + 2 * first.tiles(), start, size }, axis })
    }
}
