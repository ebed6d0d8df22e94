//! The least cost known for each cell, in pages that are made only where a search goes.

use crate::grid::{Cell, Shape};

const SIDE: usize = 32;

type Page = [f64; SIDE * SIDE];

/// Every total is infinite at first.
pub(super) struct Totals {
    pages_across: usize,
    /// For each square of the grid, one more than the position of its page, or 0.
    slots: Vec<u32>,
    pages: Vec<(usize, Box<Page>)>,
    pages_in_use: usize,
}

impl Totals {
    pub fn new(shape: Shape) -> Self {
        let pages_across = shape.cols().div_ceil(SIDE);
        Self {
            pages_across,
            slots: vec![0; pages_across * shape.rows().div_ceil(SIDE)],
            pages: Vec::new(),
            pages_in_use: 0,
        }
    }

    /// Forgets all totals, and keeps the pages.
    pub fn clear(&mut self) {
        for (square, page) in &mut self.pages[..std::mem::take(&mut self.pages_in_use)] {
            self.slots[*square] = 0;
            page.fill(f64::INFINITY);
        }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> f64 {
        let (square, within) = self.position(cell);
        (self.slots[square] as usize).checked_sub(1).map_or(f64::INFINITY, |page| self.pages[page].1[within])
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, total: f64) {
        let (square, within) = self.position(cell);
        if self.slots[square] == 0 {
            if self.pages_in_use == self.pages.len() {
                self.pages.push((square, Box::new([f64::INFINITY; _])));
            }
            self.pages[self.pages_in_use].0 = square;
            self.pages_in_use += 1;
            self.slots[square] = self.pages_in_use as u32;
        }
        self.pages[self.slots[square] as usize - 1].1[within] = total;
    }

    #[inline]
    fn position(&self, Cell { row, col }: Cell) -> (usize, usize) {
        (row / SIDE * self.pages_across + col / SIDE, row % SIDE * SIDE + col % SIDE)
    }
}
