//! The tiles of a search, in borrowed memory.

use std::ops::Range;
use std::sync::Mutex;

use bytemuck::{Pod, Zeroable};

use super::super::SIDE;
use super::super::prices::Prices;
use super::square::{Line, NEVER, Square};
use crate::grid::Shape;

/// One side of a tile: its top, foot, left or right.
#[derive(Clone, Copy, Zeroable, Pod)]
#[repr(C)]
pub(super) struct Edge {
    pub totals: Line,
    /// The total that the cell beside each would have to be under, to lower it.
    pub wanted: Line,
}

/// Borrowed memory, which is first written when a search comes to it.
pub(super) struct Lazy<'a, T> {
    pub value: &'a mut T,
    pub is_filled: bool,
}

pub(super) struct Slot<'a> {
    pub square: Lazy<'a, Square>,
    /// The rows and the columns in which paths start, until its first visit.
    pub starts: [u32; 2],
    /// Its cells under the ceiling, at the last visit.
    pub reached: u32,
}

/// What all threads work on.
pub(super) struct Tiles<'a> {
    pub shape: Shape,
    pub across: usize,
    pub prices: Prices<'a, u32>,
    pub ceiling: u32,
    pub slots: Vec<Mutex<Slot<'a>>>,
    pub edges: Vec<Mutex<Lazy<'a, [Edge; 4]>>>,
}

impl Tiles<'_> {
    /// The tiles above, below, to the left and to the right.
    #[inline(always)]
    pub fn neighbours(&self, tile: usize) -> [Option<usize>; 4] {
        let col = tile % self.across;
        let below = Some(tile + self.across).filter(|&below| below < self.slots.len());
        [tile.checked_sub(self.across), below, (col > 0).then(|| tile - 1), (col + 1 < self.across).then_some(tile + 1)]
    }

    #[inline(always)]
    pub fn window(&self, tile: usize) -> [Range<usize>; 2] {
        let (top, left) = (tile / self.across * SIDE, tile % self.across * SIDE);
        [top..self.shape.rows().min(top + SIDE), left..self.shape.cols().min(left + SIDE)]
    }
}

impl<'a, T> Lazy<'a, T> {
    pub fn new(value: &'a mut T) -> Self {
        Self { value, is_filled: false }
    }

    #[inline(always)]
    pub fn fill(&mut self, value: T) {
        (*self.value, self.is_filled) = (value, true);
    }
}

impl Lazy<'_, Square> {
    #[inline(always)]
    pub fn filled(&mut self) -> &mut Square {
        if !std::mem::replace(&mut self.is_filled, true) {
            self.value.0.as_flattened_mut().fill(NEVER);
        }
        self.value
    }
}
