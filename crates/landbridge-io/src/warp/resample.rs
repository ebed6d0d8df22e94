//! The values of one block, from a copy of its window of the source.

use landbridge::{Run, with_values};

use super::Resampling;
use super::block::Block;
use super::canvas::{Canvas, Number};
use super::mapping::{Mapping, NOWHERE};
use super::sweep::Strips;
use crate::band::{Window, extend_with_reals, masked_in};
use crate::geo::Point;

/// A position within this share of a cell of an edge is on that edge, since only rounding has moved it.
pub(super) const ROUNDING: f64 = 1e-7;

pub(super) fn block<T: Number>(block: &Block, strips: &Strips, mapping: &Mapping, canvas: &Canvas<T>) {
    let Window { rows, cols } = &block.cells;
    let mut values = Vec::with_capacity(rows.len() * cols.len());
    let mut masked = Vec::new();
    let (mut firsts, mut lasts) = (vec![NOWHERE; cols.len()], vec![NOWHERE; cols.len()]);
    match &block.source {
        None => {
            values.resize(rows.len() * cols.len(), canvas.blank);
            let whole = |row: usize| Run { row: row as u32, start: cols.start as u32, end: cols.end as u32 };
            masked.extend(rows.clone().map(whole).filter(|_| canvas.needs_mask));
        }
        Some(window) if mapping.resampling == Resampling::Nearest => {
            let (source, hidden) = copy(window, strips, canvas.blank);
            let outside = source.len() - 1;
            let mut picks = vec![0; cols.len()];
            for row in rows.clone() {
                block.footprints(row, window, mapping, &mut firsts, &mut lasts);
                pick_nearest(&firsts, window, &mut picks);
                values.extend(picks.iter().map(|&pick| source[pick]));
                if canvas.needs_mask && (!hidden.is_empty() || picks.contains(&outside)) {
                    let is_missing = |&pick: &usize| pick == outside || hidden.get(pick) == Some(&true);
                    add_runs(&mut masked, row, cols.start, picks.iter().map(is_missing));
                }
            }
        }
        Some(window) => {
            let source = Reals::copy(window, strips);
            let mut reals = vec![0.0; cols.len()];
            for row in rows.clone() {
                block.footprints(row, window, mapping, &mut firsts, &mut lasts);
                source.summarise(mapping.resampling, &firsts, &lasts, &mut reals);
                values.extend(reals.iter().map(|&real| if real.is_nan() { canvas.blank } else { T::from_f64(real) }));
                if canvas.needs_mask {
                    add_runs(&mut masked, row, cols.start, reals.iter().map(|real| real.is_nan()));
                }
            }
        }
    }
    canvas.put(&block.cells, &values, &masked);
}

fn add_runs(runs: &mut Vec<Run>, row: usize, left: usize, are_missing: impl Iterator<Item = bool>) {
    let row = row as u32;
    for (col, _) in (left as u32..).zip(are_missing).filter(|&(_, is_missing)| is_missing) {
        match runs.last_mut() {
            Some(run) if run.row == row && run.end == col => run.end += 1,
            _ => runs.push(Run { row, start: col, end: col + 1 }),
        }
    }
}

/// A window's values, with `blank` for masked cells and once more at the end; and which are masked, if any are.
fn copy<T: Number>(window: &Window, strips: &Strips, blank: T) -> (Vec<T>, Vec<bool>) {
    let size = window.rows.len() * window.cols.len();
    let mut values = Vec::with_capacity(size + 1);
    let mut hidden = Vec::new();
    for (strip, row, cols) in strips.rows(window) {
        let all: &[T] = with_values!(strip.values(), all => bytemuck::cast_slice(all));
        let start = values.len();
        values.extend_from_slice(&all[row * strip.shape().cols()..][cols.clone()]);
        for run in masked_in(strip, row, cols) {
            hidden.resize(size, false);
            hidden[start..][run.clone()].fill(true);
            values[start..][run].fill(blank);
        }
    }
    values.push(blank);
    (values, hidden)
}

/// The index in the window of the cell under each position, or the index past its end.
fn pick_nearest(positions: &[Point], window: &Window, picks: &mut [usize]) {
    let (rows, cols) = (window.rows.len(), window.cols.len());
    let (height, width) = (rows as f64, cols as f64);
    for (pick, position) in picks.iter_mut().zip(positions) {
        let [x, y] = position.map(|at| at + ROUNDING);
        let is_inside = x >= 0.0 && x < width && y >= 0.0 && y < height;
        *pick = if is_inside { floor(y) * cols + floor(x) } else { rows * cols };
    }
}

/// For a position on a grid. The cast through 32 bits is the quicker one.
#[inline(always)]
fn floor(position: f64) -> usize {
    position as u32 as usize
}

/// A window's values, with NaN for those that are missing.
struct Reals {
    values: Vec<f64>,
    rows: usize,
    cols: usize,
}

impl Reals {
    fn copy(window: &Window, strips: &Strips) -> Self {
        let (rows, cols) = (window.rows.len(), window.cols.len());
        let mut values = Vec::with_capacity(rows * cols);
        strips.rows(window).for_each(|(strip, row, cols)| extend_with_reals(&mut values, strip, row, cols));
        Self { values, rows, cols }
    }

    /// One value for the box between each pair of corners: NaN if it covers none.
    fn summarise(&self, resampling: Resampling, firsts: &[Point], lasts: &[Point], out: &mut [f64]) {
        for ((out, first), last) in out.iter_mut().zip(firsts).zip(lasts) {
            let spans = Span::between(first[1], last[1], self.rows).zip(Span::between(first[0], last[0], self.cols));
            *out = spans.map_or(f64::NAN, |(down, across)| match resampling {
                Resampling::Min => self.fold(down, across, f64::min),
                Resampling::Max => self.fold(down, across, f64::max),
                Resampling::Mean | Resampling::Nearest => self.mean(down, across),
            });
        }
    }

    #[inline(always)]
    fn row(&self, row: usize, across: Span) -> &[f64] {
        &self.values[row * self.cols + across.first..row * self.cols + across.end]
    }

    #[inline(always)]
    fn fold(&self, down: Span, across: Span, keep: impl Fn(f64, f64) -> f64) -> f64 {
        (down.first..down.end).fold(f64::NAN, |kept, row| self.row(row, across).iter().copied().fold(kept, &keep))
    }

    /// It sums differences from the first value, so that the mean of equal values is exactly that value.
    #[inline(always)]
    fn mean(&self, down: Span, across: Span) -> f64 {
        let (mut base, mut sum, mut area) = (f64::NAN, 0.0, 0.0);
        for row in down.first..down.end {
            let height = down.share(row);
            for (col, &value) in (across.first..).zip(self.row(row, across)).filter(|(_, value)| !value.is_nan()) {
                base = if base.is_nan() { value } else { base };
                let weight = height * across.share(col);
                sum += weight * (value - base);
                area += weight;
            }
        }
        base + sum / area
    }
}

/// The cells between two positions on one axis.
#[derive(Clone, Copy)]
struct Span {
    first: usize,
    end: usize,
    first_share: f64,
    last_share: f64,
}

impl Span {
    #[inline(always)]
    fn between(a: f64, b: f64, side: usize) -> Option<Self> {
        let side = f64::from(side as u32);
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        if !(high > ROUNDING && low + ROUNDING < side) {
            return None;
        }
        let (low, high) = (if low > 0.0 { low } else { 0.0 }, if high < side { high } else { side });
        let first = floor(low + ROUNDING);
        let last = floor(high - ROUNDING).max(first);
        let first_share = f64::from(first as u32 + 1) - low;
        Some(Self { first, end: last + 1, first_share, last_share: high - f64::from(last as u32) })
    }

    /// A cell's weight. That of a lone cell may be anything above 0, since it cancels.
    #[inline(always)]
    fn share(self, at: usize) -> f64 {
        match at {
            _ if at == self.first => self.first_share,
            _ if at + 1 == self.end => self.last_share,
            _ => 1.0,
        }
    }
}
