//! One bit a cell.

use std::ops::Range;

use super::{Cell, Shape, simd, zeroed};

/// Neighbouring cells of one row: the columns from `start` up to, and without, `end`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    /// The row.
    pub row: u32,
    /// The first column.
    pub start: u32,
    /// One past the last column.
    pub end: u32,
}

impl Run {
    #[inline]
    pub(crate) fn new(row: usize, cols: Range<usize>) -> Self {
        Self { row: row as u32, start: cols.start as u32, end: cols.end as u32 }
    }

    /// The run's columns.
    #[inline]
    pub fn cols(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The run's cells, from the left.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.cols().map(move |col| Cell::new(self.row as usize, col))
    }
}

/// A set of cells, at one bit for each cell of the grid. Naming a cell off the grid is a bug, and may panic.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mask {
    shape: Shape,
    stride: usize,
    /// Each row starts a word; column `c` is bit `c % 64`; bits past the last column are 0.
    words: Vec<u64>,
}

impl Mask {
    /// The empty set.
    pub fn new(shape: Shape) -> Self {
        let stride = shape.cols().div_ceil(64);
        Self { shape, stride, words: zeroed(stride * shape.rows()) }
    }

    /// The set that has these words, which keep the bits past the last column 0.
    pub(crate) fn from_words(shape: Shape, words: Vec<u64>) -> Self {
        let stride = shape.cols().div_ceil(64);
        assert_eq!(words.len(), stride * shape.rows());
        Self { shape, stride, words }
    }

    /// The cells for which `holds` is true.
    pub fn from_fn(shape: Shape, mut holds: impl FnMut(Cell) -> bool) -> Self {
        Self::from_cells(shape, shape.cells().filter(|&cell| holds(cell)))
    }

    /// The cells given.
    pub fn from_cells(shape: Shape, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut mask = Self::new(shape);
        cells.into_iter().for_each(|cell| mask.insert(cell));
        mask
    }

    /// The size of the grid.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether the cell is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        debug_assert!(self.shape.contains(cell));
        self.words[cell.row * self.stride + cell.col / 64] >> (cell.col % 64) & 1 != 0
    }

    /// Adds a cell.
    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        assert!(cell.col < self.shape.cols());
        self.words[cell.row * self.stride + cell.col / 64] |= 1 << (cell.col % 64);
    }

    /// Takes a cell out.
    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        debug_assert!(self.shape.contains(cell));
        self.words[cell.row * self.stride + cell.col / 64] &= !(1 << (cell.col % 64));
    }

    /// Adds the cells of a run.
    pub fn insert_run(&mut self, run: Run) {
        let Range { mut start, end } = run.cols();
        assert!(end <= self.shape.cols());
        let row = self.row_mut(run.row as usize);
        while start < end {
            let width = (64 - start % 64).min(end - start);
            row[start / 64] |= u64::MAX >> (64 - width) << (start % 64);
            start += width;
        }
    }

    /// The number of cells in the set.
    pub fn count(&self) -> usize {
        simd::dispatch(
            #[inline(always)]
            || self.words.iter().fold(0, |count, word| count + word.count_ones() as usize),
        )
    }

    /// The cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.words.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(|(at, &word)| {
            let row = at / self.stride;
            let left = at % self.stride * 64;
            ones(word).map(move |bit| Cell::new(row, left + bit))
        })
    }

    /// The cells as runs, row by row.
    pub fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        (0..self.shape.rows()).flat_map(|row| self.runs_in(row))
    }

    /// The runs of one row, from the left.
    #[inline]
    pub fn runs_in(&self, row: usize) -> impl Iterator<Item = Run> + '_ {
        let words = self.row(row);
        let mut next_word = 0;
        let mut changes = 0u64;
        let mut carry = 0;
        let mut next_change = move || {
            while changes == 0 {
                let word = *words.get(next_word)?;
                changes = word ^ (word << 1 | carry);
                carry = word >> 63;
                next_word += 1;
            }
            let col = (next_word - 1) * 64 + changes.trailing_zeros() as usize;
            changes &= changes - 1;
            Some(col)
        };
        std::iter::from_fn(move || Some(Run::new(row, next_change()?..next_change().unwrap_or(self.shape.cols()))))
    }

    /// Words in a row.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// The caller keeps the bits past the last column 0.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride..][..self.stride]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.stride..][..self.stride]
    }

    /// The bits of a row's last word that stand for cells.
    #[inline]
    pub(crate) fn last_word_bits(&self) -> u64 {
        u64::MAX >> (self.stride * 64 - self.shape.cols())
    }

    pub(crate) fn any(&self) -> bool {
        self.words.iter().any(|&word| word != 0)
    }

    /// Replaces each word by `merge(word, other's word)`, which must keep two 0 bits 0.
    pub(crate) fn combine(&mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) {
        assert_eq!(self.shape, other.shape);
        self.words.iter_mut().zip(&other.words).for_each(|(word, &other)| *word = merge(*word, other));
    }

    /// The cells outside the set.
    pub(crate) fn complement(&self) -> Self {
        let mut words: Vec<u64> = self.words.iter().map(|word| !word).collect();
        let last = self.last_word_bits();
        words.chunks_exact_mut(self.stride).for_each(|row| row[self.stride - 1] &= last);
        Self { words, ..*self }
    }

    /// A copy of some rows.
    pub(crate) fn rows(&self, rows: Range<usize>) -> Self {
        let words = self.words[rows.start * self.stride..rows.end * self.stride].to_vec();
        Self { shape: self.shape.part(&rows).expect("the rows are on the grid"), stride: self.stride, words }
    }
}

/// The position of each word that some columns lie in, with their bits.
#[inline(always)]
pub(crate) fn word_spans(cols: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let last = cols.end - 1;
    (cols.start / 64..last / 64 + 1).map(move |at| {
        let from_first = u64::MAX << cols.start.saturating_sub(at * 64);
        (at, from_first & u64::MAX >> (at * 64 + 63).saturating_sub(last))
    })
}

/// The positions of a word's 1 bits, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_cells_and_inversion_agree_across_word_ends() {
        let mut rng = fastrand::Rng::with_seed(1);
        for cols in [1, 63, 64, 65, 128, 200] {
            for share in [0.0, 0.5, 0.98, 1.0] {
                let shape = Shape::new(3, cols).unwrap();
                let cells: Vec<_> = shape.cells().filter(|_| rng.f64() < share).collect();
                let mask = Mask::from_cells(shape, cells.iter().copied());
                assert_eq!(mask.cells().collect::<Vec<_>>(), cells);
                assert_eq!(mask.runs().flat_map(Run::cells).collect::<Vec<_>>(), cells);
                let mut copy = Mask::new(shape);
                mask.runs().for_each(|run| copy.insert_run(run));
                assert_eq!(copy, mask);
                assert_eq!(copy.complement().count(), shape.size() - cells.len());
            }
        }
    }
}
