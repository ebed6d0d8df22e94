//! The cells that are less than a width from a cell, edge to edge. They are visited a row of bits at a time.

use std::ops::Range;

use super::both;
use crate::control::BATCH;
use crate::grid::{Cell, Mask, Reach, Run, Shape, word_spans};
use crate::terrain::{Brush, BrushShape};
use crate::{Control, Result};

pub(super) struct Window {
    shape: Shape,
    /// How many columns it spans to each side, in the rows that lie 0, 1, 2, ... rows away.
    halves: Vec<usize>,
}

impl Window {
    pub fn new(brush: Brush, shape: Shape) -> Self {
        let width = brush.width() as u64;
        let half = |rows: usize| {
            let gap = rows.saturating_sub(1) as u64;
            let half = match brush.shape() {
                BrushShape::Disc => (width * width - gap * gap - 1).isqrt() + 1,
                BrushShape::Square => width,
            };
            half.min(shape.cols() as u64) as usize
        };
        Self { shape, halves: (0..=brush.width().min(shape.rows() - 1)).map(half).collect() }
    }

    /// The rows near one, each with the columns that the window spans to a side there.
    #[inline(always)]
    pub fn rows(&self, row: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let first = (row + 1).saturating_sub(self.halves.len());
        (first..self.shape.rows().min(row + self.halves.len())).map(move |near| (near, self.halves[near.abs_diff(row)]))
    }

    /// The columns within `half` of some others.
    #[inline(always)]
    pub fn cols(&self, cols: Range<usize>, half: usize) -> Range<usize> {
        cols.start.saturating_sub(half)..self.shape.cols().min(cols.end + half)
    }

    /// Takes the neighbours of a run's cells out of `unseen`. `visit` gets each word of them, with its row and position.
    #[inline(always)]
    pub fn take(&self, run: Run, unseen: &mut Mask, mut visit: impl FnMut(usize, usize, u64)) {
        for (row, half) in self.rows(run.row as usize) {
            let words = unseen.row_mut(row);
            for (at, span) in word_spans(self.cols(run.cols(), half)) {
                let found = words[at] & span;
                if found != 0 {
                    words[at] &= !found;
                    visit(row, at, found);
                }
            }
        }
    }

    /// The cells of `land` that a chain of neighbours in it joins to `from`, which it must hold.
    pub fn flood(&self, from: &Mask, land: &Mask, control: &Control) -> Result<Mask> {
        let mut unseen = land.clone();
        unseen.combine(from, |land, from| land & !from);
        let mut waiting = std::collections::VecDeque::from_iter(from.runs());
        let mut done = 0;
        while let Some(run) = waiting.pop_front() {
            self.take(run, &mut unseen, |row, at, found| waiting.extend(runs_of(row, at, found)));
            done += 1;
            if done % BATCH == 0 {
                // The runs left are unknown, so progress only ever approaches the end.
                control.advance("finding the land that is joined", done, done + land.words().len())?;
            }
        }
        unseen.combine(land, |unseen, land| land & !unseen);
        Ok(unseen)
    }

    /// Some cells and all their neighbours.
    pub fn around(&self, cells: &Mask, control: &Control) -> Result<Mask> {
        let reach = |(row, half)| Reach { row, first: -(half as isize), last: half as isize };
        cells.dilated(|row| self.rows(row).map(reach).collect(), control)
    }

    /// A cell of each mask, which are one or neighbours.
    pub fn contact(&self, [first, second]: &[Mask; 2], control: &Control) -> Result<Option<(Cell, Cell)>> {
        let Some(cell) = both(first, &self.around(second, control)?).cells().next() else { return Ok(None) };
        let near =
            self.rows(cell.row).flat_map(|(row, half)| Run::new(row, self.cols(cell.col..cell.col + 1, half)).cells());
        Ok(near
            .filter(|&other| second.contains(other))
            .min_by_key(|&other| cell.span(other))
            .map(|other| (cell, other)))
    }
}

/// The runs of 1 bits in a row's word.
#[inline(always)]
pub(super) fn runs_of(row: usize, at: usize, mut word: u64) -> impl Iterator<Item = Run> {
    std::iter::from_fn(move || {
        let start = (word != 0).then(|| word.trailing_zeros() as usize)?;
        let length = (word >> start).trailing_ones() as usize;
        // Adding its lowest bit carries through the run, and clears it.
        word &= word.wrapping_add(1 << start);
        Some(Run::new(row, at * 64 + start..at * 64 + start + length))
    })
}
