//! The least and the most that a terrain's cells cost.

use std::ops::Range;

use super::costs::Costs;
use crate::grid::{Mask, Sample, ones, simd, strips};

/// The least and the most of the [`Costs`] of cells that are not barriers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct CostRange {
    pub least: f64,
    pub most: f64,
    /// Every cost is a whole number.
    pub whole: bool,
}

impl CostRange {
    pub(super) const EMPTY: Self = Self { least: f64::INFINITY, most: 0.0, whole: true };

    #[inline(always)]
    pub(super) fn of(cost: f64) -> Self {
        // Rounding down is a call on older processors, and a cast is not.
        let whole = cost >= (1u64 << f64::MANTISSA_DIGITS) as f64 || cost as i64 as f64 == cost;
        Self { least: cost.abs(), most: cost.abs(), whole }
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most), whole: self.whole & other.whole }
    }

    /// With no cost at all, it is from 0 to 0.
    pub(super) fn ordered(self) -> Self {
        Self { least: self.least.min(self.most), ..self }
    }
}

impl Costs<'_> {
    pub(super) fn range(&self, barrier: &Mask) -> CostRange {
        let range_in: &(dyn Fn(Range<usize>) -> CostRange + Sync) = match self {
            Self::Unit => return CostRange::of(1.0),
            Self::Classes { classes, table } => &|rows| range_of_classes(classes, table, barrier, rows),
            Self::Single(costs) => &|rows| range_of_open(costs, barrier, rows),
            Self::Double(costs) => &|rows| range_of_open(costs, barrier, rows),
        };
        let shape = barrier.shape();
        let parts = strips::map(strips::of(shape, strips::height(shape)), range_in);
        parts.into_iter().fold(CostRange::EMPTY, CostRange::and).ordered()
    }
}

/// The first and the last class bound the range. Cells are read one by one only until it meets those bounds.
fn range_of_classes(classes: &[u8], table: &[f64; 256], barrier: &Mask, rows: Range<usize>) -> CostRange {
    let cols = barrier.shape().cols();
    let classes = &classes[rows.start * cols..rows.end * cols];
    let (low, high) = classes.iter().fold((255, 0), |(low, high), &class| (class.min(low), class.max(high)));
    let costs = table[low as usize..=high as usize].iter().filter(|cost| cost.is_finite());
    let widest = costs.fold(CostRange::EMPTY, |range, &cost| range.and(CostRange::of(cost)));
    let mut range = CostRange::EMPTY;
    let mut is_seen = [false; 256];
    for (row, classes) in rows.zip(classes.chunks(cols)) {
        for (chunk, &blocked) in classes.chunks(64).zip(barrier.row(row)) {
            if blocked == 0 && chunk.iter().fold(true, |all, &class| all & is_seen[class as usize]) {
                continue;
            }
            for &class in ones(!blocked).map_while(|bit| chunk.get(bit)) {
                if !is_seen[class as usize] {
                    is_seen[class as usize] = true;
                    range = range.and(CostRange::of(table[class as usize]));
                }
            }
            if range == widest {
                return range;
            }
        }
    }
    range
}

/// Costs are not negative, so their bits sort as they do, and those compare as vectors.
#[inline(always)]
fn range_of<T: Sample>(costs: &[T]) -> CostRange {
    let mut least = f64::INFINITY.to_bits() as i64;
    let mut most = 0;
    let mut whole = true;
    for cost in costs {
        let cost = cost.to_f64().abs();
        least = least.min(cost.to_bits() as i64);
        most = most.max(cost.to_bits() as i64);
        whole &= cost == cost.floor();
    }
    CostRange { least: f64::from_bits(least as u64), most: f64::from_bits(most as u64), whole }
}

fn range_of_open<T: Sample>(costs: &[T], barrier: &Mask, rows: Range<usize>) -> CostRange {
    let cols = barrier.shape().cols();
    simd::dispatch(
        #[inline(always)]
        || {
            let mut range = CostRange::EMPTY;
            for row in rows {
                for (chunk, &blocked) in costs[row * cols..][..cols].chunks(64).zip(barrier.row(row)) {
                    if blocked == 0 {
                        range = range.and(range_of(chunk));
                        continue;
                    }
                    for cost in ones(!blocked).map_while(|bit| chunk.get(bit)) {
                        range = range.and(range_of(&[*cost]));
                    }
                }
            }
            range
        },
    )
}
