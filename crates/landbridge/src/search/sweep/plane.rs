//! The vector kernel: lowering each line of a square from the lines before it.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::lanes::Lanes;
use super::listed::Arrivals;
use super::{ALL, SIDE};
use crate::grid::ones;
use crate::terrain::Corners;

pub(super) type Line = [f64; SIDE];
pub(super) type Square = [Line; SIDE];

/// A step costs the cell that it ends on.
pub(super) const BY_CELL: u8 = 0;
/// A step costs its length times the mean of its cells.
pub(super) const BY_MEAN: u8 = 1;
/// A step costs what its [`Arrivals`] say.
pub(super) const AS_LISTED: u8 = 2;

/// Where a sweep's moves come from, as lines back and lanes aside. Four neighbours use one of them, and eight three.
pub(super) const ORIGINS: [(isize, isize); 5] = [(1, 0), (1, -1), (1, 1), (2, -1), (2, 1)];

/// A square of cells, whose lines are either the grid's rows or its columns.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Plane {
    pub totals: [Line; SIDE],
    /// What the cells cost, between two spare lines, so that a line can be read one lane aside.
    pub prices: [Line; SIDE + 2],
    /// What multiplies the sum of a step's prices: forward and backward, by origin, and by the row that it ends in.
    pub factors: [[Line; ORIGINS.len()]; 2],
}

/// A bit for each line, and each lane, in which a total fell.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Fallen {
    pub lines: u32,
    pub lanes: u32,
}

/// The vector that starts at `at`.
#[inline(always)]
pub(super) fn load<S: Lanes>(values: &[f64], at: usize) -> S::f64s {
    pod_read_unaligned(cast_slice(&values[at..at + S::F64_LANES]))
}

#[inline(always)]
pub(super) fn store<S: Lanes>(values: &mut [f64], at: usize, vector: S::f64s) {
    cast_slice_mut(&mut values[at..at + S::F64_LANES]).copy_from_slice(bytemuck::bytes_of(&vector));
}

/// Copies the blocks that hold `part`, turning lines into lanes.
#[inline(always)]
pub(super) fn transpose<S: Lanes>(simd: S, from: &[Line], to: &mut [Line], part: Fallen) {
    let from = &from[..SIDE];
    let to = &mut to[..SIDE];
    let width = S::F64_LANES;
    for line in ones(blocks(part.lines, width)) {
        for lane in ones(blocks(part.lanes, width)) {
            let line = line & (SIDE - width);
            let lane = lane & (SIDE - width);
            let mut block = [S::f64s::zeroed(); 8];
            for at in 0..width {
                block[at] = load::<S>(&from[line + at], lane);
            }
            simd.transpose(&mut block);
            for at in 0..width {
                store::<S>(&mut to[lane + at], line, block[at]);
            }
        }
    }
}

/// The first bit of each group of `width` that has any.
#[inline(always)]
pub(super) fn blocks(bits: u32, width: usize) -> u64 {
    let mut any = bits;
    for step in 0..width.ilog2() {
        any |= any >> (1 << step);
    }
    (any & (u32::MAX / ((1 << width) - 1))).into()
}

impl Plane {
    pub const BLANK: Self = Self { totals: [[0.0; SIDE]; _], prices: [[0.0; SIDE]; _], factors: [[[0.0; SIDE]; _]; 2] };

    /// Takes every step that leads on from the `pending` lines, and from each line that this lowers.
    ///
    /// A line is `N` vectors, and the first `MOVES` of [`ORIGINS`] are used. `PRICING` says what a step costs, and
    /// `ROWS` that lines are rows.
    #[inline(always)]
    pub fn sweep<S: Lanes, const N: usize, const MOVES: usize, const PRICING: u8, const ROWS: bool>(
        &mut self,
        simd: S,
        backward: bool,
        pending: u32,
        corners: Corners,
        arrivals: Option<&Arrivals>,
    ) -> Fallen {
        let flip = if backward { SIDE - 1 } else { 0 };
        // A knight's move makes a line matter to the next two.
        let lasting = |lines: u32| if MOVES > 3 { lines | lines << 1 } else { lines };
        let pending = if backward { pending.reverse_bits() >> (32 - SIDE) } else { pending };
        let mut due = lasting(pending) & ALL >> 1;
        let mut fallen = Fallen::default();
        while due != 0 {
            let mut position = due.trailing_zeros() as usize;
            loop {
                position += 1;
                let lines = [0, 1, 2].map(|back| (position.wrapping_sub(back) ^ flip) % SIDE);
                let lanes =
                    self.lower::<S, N, MOVES, PRICING, ROWS>(simd, lines, (backward, position > 1), corners, arrivals);
                fallen.lanes |= lanes;
                fallen.lines |= u32::from(lanes != 0) << lines[0];
                due |= lasting(u32::from(lanes != 0) << position);
                if position == SIDE - 1 || due >> position & 1 == 0 {
                    break;
                }
            }
            due &= ALL & u32::MAX << position << 1;
        }
        fallen
    }

    /// Lowers the first of `lines` from the two before it, and gives the lanes that fell.
    ///
    /// The lines before are read again from memory. Kept in arrays, they would not fit the 16 registers of AVX2.
    #[inline(always)]
    fn lower<S: Lanes, const N: usize, const MOVES: usize, const PRICING: u8, const ROWS: bool>(
        &mut self,
        simd: S,
        lines: [usize; 3],
        (backward, has_two_before): (bool, bool),
        corners: Corners,
        arrivals: Option<&Arrivals>,
    ) -> u32 {
        let width = S::F64_LANES;
        let never = simd.splat_f64s(f64::INFINITY);
        let prices = Nearby { prices: self.prices.as_flattened(), lines };
        let factors = &self.factors[usize::from(backward)];
        let row_factors: [_; MOVES] = std::array::from_fn(|origin| factors[origin][lines[0]]);
        // For the two lines before, the vectors to the left of this one and at it.
        let mut left = [never; 2];
        let mut middle = [load::<S>(&self.totals[lines[1]], 0), never];
        let has_knights = MOVES > 3 && has_two_before;
        if has_knights {
            middle[1] = load::<S>(&self.totals[lines[2]], 0);
        }
        let mut lanes = 0;
        for part in 0..N {
            let mut right = [never; 2];
            if part + 1 < N {
                right[0] = load::<S>(&self.totals[lines[1]], (part + 1) * width);
                if has_knights {
                    right[1] = load::<S>(&self.totals[lines[2]], (part + 1) * width);
                }
            }
            let old = load::<S>(&self.totals[lines[0]], part * width);
            let mut best = old;
            for origin in 0..MOVES {
                let (back, aside) = ORIGINS[origin];
                let line = back as usize - 1;
                let mut total = match aside {
                    0 => middle[line],
                    1 => simd.shift_in_first(middle[line], right[line]),
                    _ => simd.shift_in_last(left[line], middle[line]),
                };
                if back == 1 && aside != 0 && corners != Corners::Squeeze {
                    total = prices.past_corners(simd, total, part, aside, corners);
                }
                let step = if PRICING == AS_LISTED {
                    load::<S>(&arrivals.expect("the steps are listed")[origin][lines[0]], part * width)
                } else if PRICING == BY_MEAN {
                    let factor = if ROWS {
                        simd.splat_f64s(row_factors[origin])
                    } else {
                        load::<S>(&factors[origin], part * width)
                    };
                    simd.mul_f64s(prices.sum(simd, part, ORIGINS[origin]), factor)
                } else {
                    prices.at::<S>(part, (0, 0))
                };
                // A step of no length into a barrier is NaN.
                best = simd.lowered(best, simd.add_f64s(total, step));
            }
            store::<S>(&mut self.totals[lines[0]], part * width, best);
            lanes = lanes >> width | simd.below(best, old) << (SIDE - width);
            (left, middle) = (middle, right);
        }
        lanes
    }
}

/// The prices of the line being lowered, and of the two before it.
struct Nearby<'a> {
    prices: &'a [f64],
    lines: [usize; 3],
}

impl Nearby<'_> {
    #[inline(always)]
    fn at<S: Lanes>(&self, part: usize, (back, aside): (isize, isize)) -> S::f64s {
        load::<S>(
            self.prices,
            ((self.lines[back as usize] + 1) * SIDE + part * S::F64_LANES).wrapping_add_signed(aside),
        )
    }

    /// The sum over a step's ends, and the two cells that a knight's move passes.
    #[inline(always)]
    fn sum<S: Lanes>(&self, simd: S, part: usize, (back, aside): (isize, isize)) -> S::f64s {
        let ends = simd.add_f64s(self.at::<S>(part, (0, 0)), self.at::<S>(part, (back, aside)));
        if back == 1 {
            return ends;
        }
        simd.add_f64s(ends, simd.add_f64s(self.at::<S>(part, (1, 0)), self.at::<S>(part, (1, aside))))
    }

    /// The totals that a diagonal step starts from, or infinity where the cells beside the step forbid it.
    #[inline(always)]
    fn past_corners<S: Lanes>(&self, simd: S, totals: S::f64s, part: usize, aside: isize, corners: Corners) -> S::f64s {
        let never = simd.splat_f64s(f64::INFINITY);
        let (one, other) = (self.at::<S>(part, (1, 0)), self.at::<S>(part, (0, aside)));
        let deciding = if corners == Corners::Graze { simd.min_f64s(one, other) } else { simd.max_f64s(one, other) };
        simd.select_f64s(simd.less_than_f64s(deciding, never), totals, never)
    }
}
