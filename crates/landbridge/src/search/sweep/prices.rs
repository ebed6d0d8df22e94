//! Reading what a window's cells cost.

use std::ops::Range;

use super::plane::Line;
use super::{ALL, SIDE};
use crate::grid::{Cell, Mask};
use crate::terrain::{Costs, Terrain};

/// A terrain without portals, as lines of prices.
pub(super) struct Prices<'a> {
    terrain: &'a Terrain<'a>,
    has_land: bool,
    /// Each class that is not a barrier costs its own number, which spares looking it up.
    plain_classes: bool,
}

impl<'a> Prices<'a> {
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        let is_plain = |(cost, class): (&f64, u32)| *cost == f64::from(class) || cost.is_infinite();
        let plain_classes =
            matches!(terrain.costs(), Costs::Classes { table, .. } if table.iter().zip(0..).all(is_plain));
        Self { terrain, has_land: terrain.has_land(), plain_classes }
    }

    /// Fills a line for each row, with infinity off the grid. Says whether any cell is a barrier.
    #[inline(always)]
    pub fn read(&self, window: &[Range<usize>; 2], lines: &mut [Line]) -> bool {
        let [rows, cols] = window;
        let (lines, spare) = lines[..SIDE].split_at_mut(rows.len());
        let stride = self.terrain.shape().cols();
        match self.terrain.costs() {
            Costs::Unit => gather(lines, &[(); usize::MAX], window, stride, |()| 1.0),
            Costs::Classes { classes, .. } if self.plain_classes => gather(lines, classes, window, stride, f64::from),
            Costs::Classes { classes, table } => gather(lines, classes, window, stride, |class| table[class as usize]),
            Costs::Single(costs) => gather(lines, costs, window, stride, f64::from),
            Costs::Double(costs) => gather(lines, costs, window, stride, |cost| cost),
        }
        spare.fill([f64::INFINITY; SIDE]);
        let corner = Cell::new(rows.start, cols.start);
        if self.has_land {
            overwrite(lines, self.terrain.land(), corner, 0.0);
        }
        self.terrain.has_barriers() && overwrite(lines, self.terrain.barriers(), corner, f64::INFINITY)
    }
}

/// Rows lie far apart in memory. The shorter this loop, the more of them are fetched at once.
#[inline(always)]
fn gather<T: Copy>(
    lines: &mut [Line],
    values: &[T],
    [rows, cols]: &[Range<usize>; 2],
    stride: usize,
    to_f64: impl Fn(T) -> f64 + Copy,
) {
    for (line, row) in lines.iter_mut().zip(rows.clone()) {
        convert(line, &values[row * stride + cols.start..][..cols.len()], to_f64);
    }
}

/// Fills a line from up to as many values, and the rest with infinity.
#[inline(always)]
pub(super) fn convert<T: Copy>(line: &mut Line, values: &[T], to_f64: impl Fn(T) -> f64) {
    if let Some(&whole) = values.first_chunk::<SIDE>() {
        for at in 0..SIDE {
            line[at] = to_f64(whole[at]);
        }
    } else {
        *line = [f64::INFINITY; SIDE];
        line.iter_mut().zip(values).for_each(|(slot, &value)| *slot = to_f64(value));
    }
}

/// Gives a price to the cells of `mask` in the window that starts at `corner`, and says whether there are any.
#[inline(always)]
fn overwrite(lines: &mut [Line], mask: &Mask, corner: Cell, price: f64) -> bool {
    let mut marks = [0; SIDE];
    for (marks, row) in marks[..lines.len()].iter_mut().zip(corner.row..) {
        let words = &mask.row(row)[corner.col / 64..];
        let pair = u128::from(words[0]) | u128::from(words.get(1).copied().unwrap_or(0)) << 64;
        *marks = (pair >> (corner.col % 64)) as u64 & u64::from(ALL);
    }
    let any = marks != [0; SIDE];
    if any {
        for (line, marks) in lines.iter_mut().zip(marks) {
            for (lane, slot) in line.iter_mut().enumerate() {
                *slot = if marks & 1 << lane != 0 { price } else { *slot };
            }
        }
    }
    any
}
