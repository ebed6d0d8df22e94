//! Eliminates the first nodes of a front: a dense matrix of conductances, whose last node is the ground.
//!
//! Only the entries below the diagonal mean anything. A pivot's column is divided by the root of its sum, so that
//! eliminating it adds the product of that column with itself to the rest.

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};
use rayon::prelude::*;

use crate::current::flows::sum_of;
use crate::grid::{simd, zeroed};
use crate::{Control, Result};

/// The rows and columns of the tile that stays in registers.
const TILE_ROWS: usize = 8;
const TILE_COLS: usize = 4;
/// A front of more nodes is eliminated in panels, by a library's matrix product.
const SMALL: usize = if cfg!(test) { 16 } else { 160 };
const PANEL: usize = if cfg!(test) { 8 } else { 64 };
/// The columns that one thread updates at a time.
const STRIP: usize = if cfg!(test) { 8 } else { 96 };

/// A square matrix, column by column, padded to whole tiles.
pub(in crate::current) struct Dense {
    pub values: Vec<f64>,
    pub height: usize,
    size: usize,
}

impl Dense {
    /// For so many nodes and the ground.
    pub fn new(nodes: usize) -> Self {
        let height = Self::height(nodes);
        Self { values: zeroed(height * nodes.next_multiple_of(TILE_COLS)), height, size: nodes }
    }

    /// With the conductance between each node and each earlier one, and none to the ground.
    pub fn from_fn(nodes: usize, conductance: impl Fn(usize, usize) -> f64 + Sync) -> Self {
        let mut dense = Self::new(nodes);
        // A strip is filled row by row, so that a transposed source is read in order too.
        dense.values.par_chunks_mut(TILE_ROWS * dense.height).enumerate().for_each(|(number, strip)| {
            let first = number * TILE_ROWS;
            for row in first + 1..nodes {
                for (col, column) in (first..row).zip(strip.chunks_exact_mut(dense.height)) {
                    column[row] = conductance(row, col);
                }
            }
        });
        dense
    }

    /// Its nodes, less the ground.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn height(nodes: usize) -> usize {
        // An odd number of cache lines keeps a row's entries out of each other's cache sets.
        let tiles = (nodes + 1).div_ceil(TILE_ROWS);
        TILE_ROWS * if nodes > SMALL { tiles | 1 } else { tiles }
    }

    #[inline(always)]
    pub fn column(&self, col: usize) -> &[f64] {
        &self.values[col * self.height..][..self.height]
    }

    #[inline(always)]
    pub fn column_mut(&mut self, col: usize) -> &mut [f64] {
        &mut self.values[col * self.height..][..self.height]
    }

    /// Eliminates the first nodes. For each it writes to `factors` 1 over its total conductance, and then the share of
    /// that which leads to each later node.
    pub fn eliminate(&mut self, pivots: usize, mut factors: &mut [f64], control: &Control) -> Result<()> {
        if self.size <= SMALL {
            self.eliminate_panel(0..pivots, self.size, &mut factors);
            return Ok(());
        }
        for first in (0..pivots).step_by(PANEL) {
            control.check()?;
            let panel = first..pivots.min(first + PANEL);
            let updated = panel.end.next_multiple_of(TILE_COLS);
            self.eliminate_panel(panel.clone(), updated, &mut factors);
            let (height, rows) = (self.height, self.size + 1);
            let (done, rest) = self.values.split_at_mut(updated * height);
            let done = MatRef::from_column_major_slice(&done[first * height..panel.end * height], height, panel.len());
            rest.par_chunks_mut(STRIP * height).enumerate().for_each(|(number, strip)| {
                let (top, cols) = (updated + number * STRIP, strip.len() / height);
                let strip = MatMut::from_column_major_slice_mut(strip, height, cols).subrows_mut(top, rows - top);
                let (below, beside) = (done.subrows(top, rows - top), done.subrows(top, cols));
                matmul(strip, Accum::Add, below, beside.transpose(), 1.0, Par::Seq);
            });
        }
        Ok(())
    }

    /// Eliminates some pivots from the columns before `end`, a few columns at a time from the left.
    fn eliminate_panel(&mut self, pivots: std::ops::Range<usize>, end: usize, factors: &mut &mut [f64]) {
        let (height, size) = (self.height, self.size);
        simd::dispatch(
            #[inline(always)]
            || {
                for first in (pivots.start..end).step_by(TILE_COLS) {
                    let (done, block) = self.values.split_at_mut(first * height);
                    let block = &mut block[..TILE_COLS * height];
                    let top = first - first % TILE_ROWS;
                    add_products(&done[pivots.start * height..first.min(pivots.end) * height], block, first, height);
                    for pivot in first..pivots.end.min(first + TILE_COLS) {
                        let (column, later) = block[(pivot - first) * height..].split_at_mut(height);
                        column[top..=pivot].fill(0.0);
                        let total = sum_of(&column[top..], &column[top..], |conductance, _| conductance);
                        // The last node of an island that reaches no ground is left at 0 volts.
                        let inverse = if total > 0.0 { 1.0 / total } else { 0.0 };
                        let shares = factors.split_off_mut(..size - pivot).expect("the dissection counted the entries");
                        shares[0] = inverse;
                        shares[1..].iter_mut().zip(&column[pivot + 1..]).for_each(|(to, from)| *to = from * inverse);
                        let root = inverse.sqrt();
                        column[top..].iter_mut().for_each(|conductance| *conductance *= root);
                        for (later, &factor) in later.chunks_exact_mut(height).zip(&column[pivot + 1..]) {
                            later[top..].iter_mut().zip(&column[top..]).for_each(|(to, from)| *to += factor * from);
                        }
                    }
                }
            },
        );
    }
}

/// Adds to a block of columns, whose first is number `first`, what eliminating the columns of `done` gives them.
#[inline(always)]
fn add_products(done: &[f64], block: &mut [f64], first: usize, height: usize) {
    if done.is_empty() {
        return;
    }
    for top in (first - first % TILE_ROWS..height).step_by(TILE_ROWS) {
        let mut tile = [[0.0; TILE_ROWS]; TILE_COLS];
        for column in done.chunks_exact(height) {
            let (rows, factors) = (&column[top..][..TILE_ROWS], &column[first..][..TILE_COLS]);
            for col in 0..TILE_COLS {
                for row in 0..TILE_ROWS {
                    tile[col][row] += factors[col] * rows[row];
                }
            }
        }
        for (col, sums) in tile.iter().enumerate() {
            block[col * height + top..][..TILE_ROWS].iter_mut().zip(sums).for_each(|(to, sum)| *to += sum);
        }
    }
}
