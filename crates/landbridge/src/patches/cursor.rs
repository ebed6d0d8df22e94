//! Reading component labels around many cells that come row by row.

use super::components::Components;
use super::contacts::run_starts;
use crate::grid::{Cell, Mask};

/// Three rows are in use at once. Row `r` is kept in slot `r % SLOTS`.
const SLOTS: usize = 4;

/// Gives labels in constant amortised time, where [`Components::label_at`] would read a row for each.
pub(crate) struct Cursor<'a> {
    mask: &'a Mask,
    components: &'a Components,
    rows: [Option<usize>; SLOTS],
    /// For each slot, how many runs of its row start before each word.
    runs_before: Vec<u32>,
}

impl<'a> Cursor<'a> {
    pub fn new(mask: &'a Mask, components: &'a Components) -> Self {
        Self { mask, components, rows: [None; SLOTS], runs_before: vec![0; SLOTS * mask.stride()] }
    }

    /// The label of a cell of the mask.
    #[inline(always)]
    pub fn label(&mut self, Cell { row, col }: Cell) -> u32 {
        let words = self.mask.row(row);
        let runs_before = &mut self.runs_before[row % SLOTS * words.len()..][..words.len()];
        if self.rows[row % SLOTS].replace(row) != Some(row) {
            let mut runs = 0;
            for (at, before) in runs_before.iter_mut().enumerate() {
                *before = runs;
                runs += run_starts(words, at).count_ones();
            }
        }
        let started = runs_before[col / 64] + (run_starts(words, col / 64) << (63 - col % 64)).count_ones();
        self.components.labels_in(row)[started as usize - 1]
    }
}
