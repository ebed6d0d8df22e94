//! The cells of a circuit and the rule for the steps between them, in arrays with a border of one cell.
//!
//! The border spares every kernel a test for the grid's edge: a step onto it conducts nothing.

use std::f64::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use rayon::prelude::*;

use super::choice::Forced;
use super::{Average, Circuit};
use crate::error::refuse;
use crate::grid::{simd, zeroed};
use crate::{Cell, Corners, Result, Shape};

/// The values that one thread takes at a time. It is fixed, so that sums are the same on any number of threads.
pub(super) const CHUNK: usize = if cfg!(test) { 64 } else { 1 << 13 };

/// The cost of a cell that is no node, but blocks no diagonal step. A barrier's is infinity.
pub(super) const LEFT_OUT: f64 = f64::NAN;

/// Where each cell lies in a bordered array. A position in such an array is a *slot*.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Layout {
    pub rows: usize,
    pub cols: usize,
}

impl Layout {
    /// Refuses a grid whose slots and hubs could not be numbered in 32 bits.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        const MOST_SLOTS: u64 = 1 << 31;
        if (rows as u64).saturating_add(2).saturating_mul((cols as u64).saturating_add(2)) > MOST_SLOTS {
            refuse!("a circuit of {rows} rows and {cols} columns is past the limit of {MOST_SLOTS} cells");
        }
        Ok(Self { rows, cols })
    }

    pub fn of(shape: Shape) -> Result<Self> {
        Self::new(shape.rows(), shape.cols())
    }

    #[inline(always)]
    pub fn stride(self) -> usize {
        self.cols + 2
    }

    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    #[inline(always)]
    pub fn slots(self) -> usize {
        (self.rows + 2) * self.stride()
    }

    #[inline(always)]
    pub fn slot(self, cell: Cell) -> usize {
        (cell.row + 1) * self.stride() + cell.col + 1
    }

    pub fn cell(self, slot: usize) -> Cell {
        Cell::new(slot / self.stride() - 1, slot % self.stride() - 1)
    }

    /// The slots of a row's cells.
    #[inline(always)]
    pub fn row(self, row: usize) -> Range<usize> {
        let first = self.slot(Cell::new(row, 0));
        first..first + self.cols
    }

    /// Each cell's slot, row by row.
    pub fn cell_slots(self) -> impl Iterator<Item = usize> {
        (0..self.rows).flat_map(move |row| self.row(row))
    }

    /// The slots from the first cell to the last, all of whose neighbours are in the array.
    #[inline(always)]
    pub fn inner(self) -> Range<usize> {
        self.stride() + 1..self.slots() - self.stride() - 1
    }

    /// How many slots ahead a step leads: east, south, south-east and south-west.
    #[inline(always)]
    pub fn offsets(self) -> [usize; 4] {
        [1, self.stride(), self.stride() + 1, self.stride() - 1]
    }

    /// Calls `work` in parallel with each chunk's inner slots, and their part of `values`. Its results come in order.
    pub fn for_inner<T: Send, R: Send>(
        self,
        values: &mut [T],
        work: impl Fn(Range<usize>, &mut [T]) -> R + Sync,
    ) -> Vec<R> {
        let inner = self.inner();
        let chunks = values[inner.clone()].par_chunks_mut(CHUNK).enumerate();
        let work = |(number, chunk): (usize, &mut [T])| {
            let first = inner.start + number * CHUNK;
            work(first..first + chunk.len(), chunk)
        };
        chunks.map(work).collect()
    }

    /// A map without the border, from each slot's value.
    pub fn map(self, value: impl Fn(usize) -> f64 + Sync) -> Vec<f64> {
        let mut map = zeroed(self.cells());
        map.par_chunks_mut(self.cols).with_min_len(CHUNK.div_ceil(self.cols)).enumerate().for_each(|(row, values)| {
            values.iter_mut().zip(self.row(row)).for_each(|(cell, slot)| *cell = value(slot));
        });
        map
    }
}

/// Which steps there are, and what they conduct.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rules {
    pub diagonal: bool,
    corners: Corners,
    average: Average,
    pub forced: Option<Forced>,
}

impl Rules {
    pub fn of(circuit: &Circuit) -> Self {
        let moves = circuit.terrain.moves();
        Self {
            diagonal: moves.neighbours.diagonal(),
            corners: moves.corners,
            average: circuit.average,
            forced: circuit.forced,
        }
    }

    /// The conductance of a straight step between two costs: 0 unless both are nodes, and infinity if both are free.
    #[inline(always)]
    pub fn straight(self, a: f64, b: f64) -> f64 {
        let is_by_resistance = (self.average == Average::Resistance) | (a == 0.0) | (b == 0.0);
        let mean = 0.5 * a + 0.5 * b;
        let (above, below) = if is_by_resistance { (1.0, mean) } else { (mean, a * b) };
        if mean < f64::INFINITY { above / below } else { 0.0 }
    }

    /// The same for a diagonal step, which passes two other cells.
    #[inline(always)]
    pub fn slanting(self, a: f64, b: f64, passed: [f64; 2]) -> f64 {
        let [one, other] = [passed[0] == f64::INFINITY, passed[1] == f64::INFINITY];
        let is_shut =
            (self.corners != Corners::Squeeze) & one & other | (self.corners == Corners::Avoid) & (one | other);
        if self.diagonal & !is_shut { self.straight(a, b) * FRAC_1_SQRT_2 } else { 0.0 }
    }
}

/// A rectangle of cells.
pub(super) struct Cells {
    pub layout: Layout,
    /// By slot.
    pub costs: Vec<f64>,
}

impl Cells {
    pub fn from_fn(layout: Layout, cost: impl Fn(Cell) -> f64 + Sync) -> Self {
        let mut costs = zeroed(layout.slots());
        let rows = costs.par_chunks_mut(layout.stride()).with_min_len(CHUNK.div_ceil(layout.stride()));
        rows.enumerate().for_each(|(line, costs)| {
            costs.fill(LEFT_OUT);
            if (1..=layout.rows).contains(&line) {
                let cells = costs[1..=layout.cols].iter_mut().enumerate();
                cells.for_each(|(col, slot)| *slot = cost(Cell::new(line - 1, col)));
            }
        });
        Self { layout, costs }
    }

    /// All of a circuit's cells.
    pub fn of(circuit: &Circuit) -> Result<Self> {
        let is_kept = |cell| circuit.within.is_none_or(|within| within.contains(cell));
        let cells = Self::from_fn(Layout::of(circuit.terrain.shape())?, |cell| {
            let cost = circuit.terrain.cost_unchecked(cell);
            if is_kept(cell) || cost == f64::INFINITY { cost } else { LEFT_OUT }
        });
        cells.check_range()?;
        Ok(cells)
    }

    /// Refuses a cost whose products and squares an `f64` could not hold.
    fn check_range(&self) -> Result<()> {
        const RANGE: std::ops::RangeInclusive<f64> = 1e-100..=1e100;
        let is_extreme = |&cost: &f64| cost > 0.0 && cost < f64::INFINITY && !RANGE.contains(&cost);
        if let Some(slot) = self.costs.iter().position(is_extreme) {
            let (cell, cost) = (self.layout.cell(slot), self.costs[slot]);
            refuse!("the cost {cost:e} at {cell} is past what current can take: 0, or from 1e-100 to 1e100");
        }
        Ok(())
    }

    /// The conductance of each slot's step in each direction of [`Layout::offsets`].
    pub fn steps(&self, rules: Rules) -> [Vec<f64>; 4] {
        let stride = self.layout.stride();
        std::array::from_fn(|direction| {
            let offset = self.layout.offsets()[direction];
            let mut steps = zeroed(self.layout.slots());
            if direction >= 2 && !rules.diagonal {
                return steps;
            }
            self.layout.for_inner(&mut steps, |slots, steps| {
                let ahead = |by: usize| &self.costs[slots.start + by..][..steps.len()];
                let (here, there, below) = (ahead(0), ahead(offset), ahead(stride));
                let beside = if direction == 3 { &self.costs[slots.start - 1..][..steps.len()] } else { ahead(1) };
                simd::dispatch(
                    #[inline(always)]
                    || {
                        for at in 0..steps.len() {
                            steps[at] = match direction {
                                0 | 1 => rules.straight(here[at], there[at]),
                                _ => rules.slanting(here[at], there[at], [beside[at], below[at]]),
                            };
                        }
                    },
                );
            });
            steps
        })
    }
}
