//! Dilation of a mask by a shape that is given row by row, 64 cells at a time.
//!
//! The rows that a row takes cells from are folded in widest first, as in Horner's rule: what has been gathered so far
//! is widened only by what it needs more than the next row does. `Spacing::within` uses it for a distance.

use super::{Mask, simd, strips};
use crate::{Control, Error, Result};

/// A cell of `row` reaches the columns from `first` to `last` to the right of its own, in the row being made.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reach {
    pub row: usize,
    pub first: isize,
    pub last: isize,
}

impl Mask {
    /// The cells that this mask's cells reach. `reaches_into(row)` lists the rows that reach one.
    ///
    /// It takes time in proportion to the cells times the length of that list, over 64, and no memory beside the result.
    pub(crate) fn dilated(&self, reaches_into: impl Fn(usize) -> Vec<Reach> + Sync, control: &Control) -> Result<Self> {
        let shape = self.shape();
        control.reserve(size_of_val(self.words()) as u64)?;
        let mut dilated = Self::new(shape);
        let height = strips::height(shape);
        let jobs = strips::of(shape, height).zip(dilated.words_mut().chunks_mut(height * self.stride()));
        let outcomes = strips::map(jobs, |(rows, words)| {
            let mut line = Line::default();
            for (row, made) in rows.zip(words.chunks_exact_mut(self.stride())) {
                if control.cancelled() {
                    return Err(Error::Cancelled);
                }
                let mut reaches = reaches_into(row);
                simd::dispatch(
                    #[inline(always)]
                    || line.gather(self, &mut reaches, made),
                );
                made[self.stride() - 1] &= self.last_word_bits();
            }
            Ok(())
        });
        outcomes.into_iter().collect::<Result<()>>()?;
        Ok(dilated)
    }
}

/// A row of bits with a margin at each end, so that bits which are moved off the grid can come back.
#[derive(Default)]
struct Line {
    words: Vec<u64>,
    moved: Vec<u64>,
}

impl Line {
    #[inline(always)]
    fn gather(&mut self, mask: &Mask, reaches: &mut Vec<Reach>, made: &mut [u64]) {
        let farthest = mask.shape().cols() as isize - 1;
        reaches.retain_mut(|reach| {
            (reach.first, reach.last) = (reach.first.max(-farthest), reach.last.min(farthest));
            reach.first <= reach.last
        });
        reaches.sort_unstable_by_key(|reach| (reach.first - reach.last, reach.first));
        let extent = reaches.iter().map(|reach| reach.first.unsigned_abs().max(reach.last.unsigned_abs())).max();
        let margin = (3 * extent.unwrap_or(0)).div_ceil(64);
        self.words.clear();
        self.words.resize(made.len() + 2 * margin, 0);
        for (at, reach) in reaches.iter().enumerate() {
            self.words[margin..].iter_mut().zip(mask.row(reach.row)).for_each(|(word, more)| *word |= more);
            let (first, last) = reaches.get(at + 1).map_or((0, 0), |next| (next.first, next.last));
            self.spread(reach.first - first, reach.last - last);
        }
        made.copy_from_slice(&self.words[margin..][..made.len()]);
    }

    /// Replaces each bit by those from `first` to `last` places after it.
    #[inline(always)]
    fn spread(&mut self, first: isize, last: isize) {
        if first != 0 {
            self.shift(first);
            std::mem::swap(&mut self.words, &mut self.moved);
        }
        let mut width = 1;
        while width <= last - first {
            let step = width.min(last - first + 1 - width);
            self.shift(step);
            self.words.iter_mut().zip(&self.moved).for_each(|(word, moved)| *word |= moved);
            width += step;
        }
    }

    /// Fills `moved` with the bits, each so many places later.
    #[inline(always)]
    fn shift(&mut self, places: isize) {
        let (words, bits) = (places.div_euclid(64), places.rem_euclid(64) as u32);
        let count = self.words.len();
        self.moved.clear();
        self.moved.resize(count, 0);
        // A word's low bits go to one word, and its high bits to the next.
        for (words, is_high) in [(words, false), (words + 1, true)] {
            let to = &mut self.moved[(words.max(0) as usize).min(count)..];
            let from = &self.words[((-words).max(0) as usize).min(count)..];
            if is_high {
                to.iter_mut().zip(from).for_each(|(to, from)| *to |= from >> 1 >> (63 - bits));
            } else {
                to.iter_mut().zip(from).for_each(|(to, from)| *to = from << bits);
            }
        }
    }
}
