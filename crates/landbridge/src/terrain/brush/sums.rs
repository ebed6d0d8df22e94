//! What the cells under a brush cost, in time linear in its width.
//!
//! Nothing here subtracts, as prefix sums would, so a vast cost never spoils the sums that do not hold it.

use std::ops::Range;

use crate::grid::{Cell, Run, simd};
use crate::terrain::{Costs, Neighbours, Place, Terrain};

/// A wider brush's lines would not stay in the cache, so they are read again for each row.
const MOST_LINES_KEPT: usize = if cfg!(test) { 4 } else { 256 };

/// The cost of the cells that a brush newly holds after each move.
#[derive(Debug, Clone)]
pub(crate) struct Crescents<'a> {
    terrain: &'a Terrain<'a>,
    /// For each of [`Neighbours::steps`].
    offsets: Vec<Vec<(isize, isize)>>,
}

impl<'a> Crescents<'a> {
    /// The brush must fit somewhere.
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        let brush = terrain.moves().brush;
        Self { terrain, offsets: Neighbours::Eight.steps().iter().map(|&step| brush.crescent(step)).collect() }
    }

    #[inline]
    pub fn terrain(&self) -> &'a Terrain<'a> {
        self.terrain
    }

    /// The cells of the crescent of move `number`, as `(down, right)` from where it ends.
    #[inline]
    pub fn offsets(&self, number: usize) -> &[(isize, isize)] {
        &self.offsets[number]
    }

    /// What move `number` costs, if it ends at `to`, where the brush fits.
    #[inline]
    pub fn cost(&self, to: Cell, number: usize) -> f64 {
        let at = |&(down, right)| Cell::new(to.row.wrapping_add_signed(down), to.col.wrapping_add_signed(right));
        self.offsets[number].iter().fold(0.0, |sum, offset| sum + self.terrain.cost_unchecked(at(offset)))
    }

    /// The same for a jump of any length.
    pub fn cost_of_jump(&self, from: Cell, to: Cell) -> f64 {
        let jump = (to.row as isize - from.row as isize, to.col as isize - from.col as isize);
        let at = |(down, right)| Cell::new(to.row.wrapping_add_signed(down), to.col.wrapping_add_signed(right));
        let crescent = self.terrain.moves().brush.crescent(jump);
        crescent.into_iter().fold(0.0, |sum, offset| sum + self.terrain.cost_unchecked(at(offset)))
    }
}

/// The cost of the whole brush, a run of positions at a time.
///
/// Its columns are taken from the outermost in. Each is the one before it and some more rows, so one line of sums down
/// the grid's columns serves them all.
pub(crate) struct BrushSums<'a> {
    terrain: &'a Terrain<'a>,
    /// The brush's columns, shortest first: each one's number in the block, and its rows there.
    columns: Vec<(usize, Range<usize>)>,
    down_columns: Vec<f64>,
    /// The costs of the runs read last, by their row. The brushes of the next row need all but one of them again.
    lines: Vec<(Option<Run>, Vec<f64>)>,
}

impl<'a> BrushSums<'a> {
    /// The brush must fit somewhere.
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        let brush = terrain.moves().brush;
        let in_block = |offset: isize| offset.wrapping_add_unsigned(brush.before()) as usize;
        let mut columns: Vec<_> =
            brush.spans().map(|span| (in_block(span.down), in_block(span.first)..in_block(span.last) + 1)).collect();
        columns.sort_by_key(|(_, rows)| rows.len());
        let kept = if brush.width() <= MOST_LINES_KEPT { brush.width() } else { 1 };
        Self { terrain, columns, down_columns: Vec::new(), lines: vec![(None, Vec::new()); kept] }
    }

    /// Fills `sums` for a run of positions at which the block stays on the grid. Barriers count as infinity.
    pub fn along(&mut self, run: Run, sums: &mut [f64]) {
        let brush = self.terrain.moves().brush;
        let top = run.row as usize - brush.before();
        let cols = run.cols().start - brush.before()..run.cols().end + brush.after();
        self.down_columns.clear();
        self.down_columns.resize(cols.len(), 0.0);
        let kept = self.lines.len();
        sums.fill(0.0);
        simd::dispatch(
            #[inline(always)]
            || {
                let mut summed = brush.before()..brush.before();
                for (col, rows) in &self.columns {
                    for row in (rows.start..summed.start).chain(summed.end..rows.end) {
                        let run = Run::new(top + row, cols.clone());
                        let (held, line) = &mut self.lines[(top + row) % kept];
                        if held.replace(run) != Some(run) {
                            line.resize(cols.len(), 0.0);
                            self.terrain.read_costs(run, line);
                        }
                        add(&mut self.down_columns, line);
                    }
                    summed = rows.clone();
                    add(sums, &self.down_columns[*col..]);
                }
            },
        );
    }

    /// Calls `take` with each of some positions where the brush fits, row by row, and its cost there.
    pub fn for_each(&mut self, positions: &Place, mut take: impl FnMut(Cell, f64)) {
        let width = self.terrain.moves().brush.width() as u32;
        let mut sums = Vec::new();
        // Runs whose brushes overlap share their columns.
        for near in positions.runs().chunk_by(|one, next| one.row == next.row && next.start - one.end < width) {
            let whole = Run { end: near[near.len() - 1].end, ..near[0] };
            sums.resize(whole.cols().len(), 0.0);
            self.along(whole, &mut sums);
            near.iter().flat_map(|run| run.cells()).for_each(|cell| take(cell, sums[cell.col - whole.start as usize]));
        }
    }
}

#[inline(always)]
fn add(sums: &mut [f64], more: &[f64]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

impl Terrain<'_> {
    /// Fills `line` with the [`cost`](Self::cost) of each cell of a run, on a terrain without portals.
    #[inline(always)]
    pub(crate) fn read_costs(&self, run: Run, line: &mut [f64]) {
        let cols = run.cols();
        let line = &mut line[..cols.len()];
        let first = self.shape().index(Cell::new(run.row as usize, cols.start));
        match self.costs() {
            Costs::Unit => line.fill(1.0),
            Costs::Classes { classes, table } => {
                line.iter_mut().zip(&classes[first..]).for_each(|(slot, &class)| *slot = table[class as usize]);
            }
            Costs::Single(costs) => line.iter_mut().zip(&costs[first..]).for_each(|(slot, &cost)| *slot = cost.into()),
            Costs::Double(costs) => line.copy_from_slice(&costs[first..][..cols.len()]),
        }
        for (mask, cost) in [(self.land(), 0.0), (self.barriers(), f64::INFINITY)] {
            let words = &mask.row(run.row as usize)[cols.start / 64..];
            for (at, part) in line.chunks_mut(64).enumerate() {
                let pair = u128::from(words[at]) | u128::from(words.get(at + 1).copied().unwrap_or(0)) << 64;
                let marks = (pair >> (cols.start % 64)) as u64;
                if marks != 0 {
                    for (lane, slot) in part.iter_mut().enumerate() {
                        *slot = if marks & 1 << lane != 0 { cost } else { *slot };
                    }
                }
            }
        }
    }
}
