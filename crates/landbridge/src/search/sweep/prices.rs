//! Reading what a window's cells cost.

use std::marker::PhantomData;
use std::ops::Range;

use super::{ALL, SIDE};
use crate::grid::{Cell, Mask};
use crate::terrain::{Costs, Terrain};

/// The type that costs are summed in.
pub(super) trait Price: Copy + From<u8> {
    /// A barrier's price, and the total of a cell that is not reached.
    const NEVER: Self;

    /// A cost that this type holds exactly. Any other is a barrier's, and may give any price.
    fn from_cost(cost: f64) -> Self;
}

impl Price for f64 {
    const NEVER: Self = Self::INFINITY;

    #[inline(always)]
    fn from_cost(cost: f64) -> Self {
        cost
    }
}

/// A terrain without portals, as lines of prices.
pub(super) struct Prices<'a, P> {
    terrain: &'a Terrain<'a>,
    has_land: bool,
    /// Each class that is not a barrier costs its own number, which spares looking it up.
    plain_classes: bool,
    price: PhantomData<P>,
}

impl<'a, P: Price> Prices<'a, P> {
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        let is_plain = |(cost, class): (&f64, u32)| *cost == f64::from(class) || cost.is_infinite();
        let plain_classes =
            matches!(terrain.costs(), Costs::Classes { table, .. } if table.iter().zip(0..).all(is_plain));
        Self { terrain, has_land: terrain.has_land(), plain_classes, price: PhantomData }
    }

    /// Asks for a window's costs, so that other work can be done while they come.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn prefetch(&self, [rows, cols]: &[Range<usize>; 2]) {
        if let Costs::Classes { classes, .. } = self.terrain.costs() {
            rows.clone()
                .for_each(|row| crate::grid::prefetch(classes, row * self.terrain.shape().cols() + cols.end - 1));
        }
    }

    /// Fills a line for each row, with `NEVER` off the grid. Says whether any cell is a barrier.
    #[inline(always)]
    pub fn read(&self, window: &[Range<usize>; 2], lines: &mut [[P; SIDE]]) -> bool {
        let [rows, cols] = window;
        let (lines, spare) = lines[..SIDE].split_at_mut(rows.len());
        let stride = self.terrain.shape().cols();
        match self.terrain.costs() {
            Costs::Unit => gather(lines, &[(); usize::MAX], window, stride, |()| P::from(1)),
            Costs::Classes { classes, .. } if self.plain_classes => gather(lines, classes, window, stride, P::from),
            Costs::Classes { classes, table } => {
                gather(lines, classes, window, stride, |class| P::from_cost(table[class as usize]))
            }
            Costs::Single(costs) => gather(lines, costs, window, stride, |cost| P::from_cost(cost.into())),
            Costs::Double(costs) => gather(lines, costs, window, stride, P::from_cost),
        }
        spare.fill([P::NEVER; SIDE]);
        let corner = Cell::new(rows.start, cols.start);
        if self.has_land {
            overwrite(lines, self.terrain.land(), corner, P::from(0));
        }
        self.terrain.has_barriers() && overwrite(lines, self.terrain.barriers(), corner, P::NEVER)
    }
}

/// Rows lie far apart in memory. The shorter this loop, the more of them are fetched at once.
#[inline(always)]
fn gather<T: Copy, P: Price>(
    lines: &mut [[P; SIDE]],
    values: &[T],
    [rows, cols]: &[Range<usize>; 2],
    stride: usize,
    to_price: impl Fn(T) -> P + Copy,
) {
    for (line, row) in lines.iter_mut().zip(rows.clone()) {
        convert(line, &values[row * stride + cols.start..][..cols.len()], to_price);
    }
}

/// Fills a line from up to as many values, and the rest with `NEVER`.
#[inline(always)]
pub(super) fn convert<T: Copy, P: Price>(line: &mut [P; SIDE], values: &[T], to_price: impl Fn(T) -> P) {
    if let Some(&whole) = values.first_chunk::<SIDE>() {
        for at in 0..SIDE {
            line[at] = to_price(whole[at]);
        }
    } else {
        *line = [P::NEVER; SIDE];
        line.iter_mut().zip(values).for_each(|(slot, &value)| *slot = to_price(value));
    }
}

/// Gives a price to the cells of `mask` in the window that starts at `corner`, and says whether there are any.
#[inline(always)]
fn overwrite<P: Price>(lines: &mut [[P; SIDE]], mask: &Mask, corner: Cell, price: P) -> bool {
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
