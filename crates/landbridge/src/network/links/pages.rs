//! What one search knows of each cell, in square pages that are made when it first reaches them.

use crate::grid::{Cell, Shape, bytes_for};

const SIDE: usize = if cfg!(test) { 2 } else { 16 };
const ABSENT: u32 = u32::MAX;

#[derive(Clone)]
struct Page {
    cost: [f64; SIDE * SIDE],
    back: [u8; SIDE * SIDE],
}

pub(super) struct Pages {
    across: usize,
    /// Where each square's page is.
    positions: Vec<u32>,
    /// The square of each page in use.
    squares: Vec<u32>,
    #[allow(clippy::vec_box, reason = "a list of whole pages would hold them twice while it grows")]
    pages: Vec<Box<Page>>,
}

impl Pages {
    pub fn new(shape: Shape) -> Self {
        let across = shape.cols().div_ceil(SIDE);
        Self { across, positions: vec![ABSENT; Self::count(shape)], squares: Vec::new(), pages: Vec::new() }
    }

    /// The memory of a search that reaches every cell.
    pub fn most_bytes(shape: Shape) -> u64 {
        bytes_for::<Page>(Self::count(shape))
    }

    pub fn bytes(&self) -> u64 {
        bytes_for::<Page>(self.pages.len())
    }

    /// Forgets every cell, and keeps the memory.
    pub fn clear(&mut self) {
        self.squares.drain(..).for_each(|square| self.positions[square as usize] = ABSENT);
    }

    /// A cell's cost, at first infinite, and how it was reached.
    #[inline(always)]
    pub fn at(&mut self, cell: Cell) -> (&mut f64, &mut u8) {
        let square = cell.row / SIDE * self.across + cell.col / SIDE;
        if self.positions[square] == ABSENT {
            self.open(square);
        }
        let page = &mut *self.pages[self.positions[square] as usize];
        let within = cell.row % SIDE * SIDE + cell.col % SIDE;
        (&mut page.cost[within], &mut page.back[within])
    }

    #[cold]
    fn open(&mut self, square: usize) {
        const BLANK: Page = Page { cost: [f64::INFINITY; SIDE * SIDE], back: [0; SIDE * SIDE] };
        match self.pages.get_mut(self.squares.len()) {
            Some(page) => **page = BLANK,
            None => self.pages.push(Box::new(BLANK)),
        }
        self.positions[square] = self.squares.len() as u32;
        self.squares.push(square as u32);
    }

    fn count(shape: Shape) -> usize {
        shape.rows().div_ceil(SIDE) * shape.cols().div_ceil(SIDE)
    }
}
