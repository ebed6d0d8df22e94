//! The kernel for whole costs and four neighbours: one tile's totals, eight to an AVX2 vector.

use std::arch::x86_64::{__m256i, _CMP_LT_OQ};

use bytemuck::{Pod, Zeroable, cast, cast_mut, cast_ref};
use pulp::x86::V3;

use super::super::plane::{Fallen, blocks};
use super::super::prices::Price;
use super::super::{ALL, SIDE};
use crate::grid::ones;

pub(super) const LANES: usize = 8;
const PARTS: usize = SIDE / LANES;

pub(super) type Line = [u32; SIDE];
type Vectors = [[u32; LANES]; PARTS];

/// The sum of two stays positive as an `i32`, which AVX2 compares.
pub(super) const NEVER: u32 = (1 << 30) - 1;

impl Price for u32 {
    const NEVER: Self = NEVER;

    #[inline(always)]
    fn from_cost(cost: f64) -> Self {
        // Adding this leaves a whole number in the low bits. Unlike a cast, it works on vectors.
        (cost + (1u64 << 52) as f64).to_bits() as u32
    }
}

/// Lines that are either a tile's rows or its columns.
#[derive(Clone, Copy, Zeroable, Pod)]
#[repr(transparent)]
pub(super) struct Square(pub [Line; SIDE]);

impl Square {
    /// Lowers each line from the one before, the first from the line `outside`. It starts from the `pending` lines, and
    /// goes on from each that falls.
    #[inline(always)]
    pub fn sweep(&mut self, cpu: V3, prices: &Self, backward: bool, outside: Option<&Line>, pending: u32) -> Fallen {
        let avx = cpu.avx2;
        let flip = if backward { SIDE - 1 } else { 0 };
        let pending = if backward { pending.reverse_bits() >> (32 - SIDE) } else { pending };
        let mut due = u64::from((pending << 1 | u32::from(outside.is_some())) & ALL);
        let mut lines = 0;
        let mut falls: [__m256i; PARTS] = cast([0u32; SIDE]);
        while due != 0 {
            let mut position = due.trailing_zeros() as usize;
            let first = outside.filter(|_| position == 0).unwrap_or(&self.0[(position.wrapping_sub(1) ^ flip) % SIDE]);
            let mut before: [__m256i; PARTS] = cast(*first);
            loop {
                let line = (position ^ flip) % SIDE;
                let (totals, prices): (&mut Vectors, &Vectors) =
                    (cast_mut(&mut self.0[line]), cast_ref(&prices.0[line]));
                let mut any = cast([0u32; LANES]);
                for part in 0..PARTS {
                    let old = cast(totals[part]);
                    before[part] = avx._mm256_min_epi32(old, avx._mm256_add_epi32(before[part], cast(prices[part])));
                    totals[part] = cast(before[part]);
                    let fell = avx._mm256_cmpgt_epi32(old, before[part]);
                    falls[part] = avx._mm256_or_si256(falls[part], fell);
                    any = avx._mm256_or_si256(any, fell);
                }
                let has_fallen = avx._mm256_movemask_epi8(any) != 0;
                lines |= u32::from(has_fallen) << line;
                position += 1;
                if position == SIDE || !has_fallen & (due >> position & 1 == 0) {
                    break;
                }
            }
            due &= u64::MAX << position;
        }
        let lanes_of = |part: usize| (cpu.avx._mm256_movemask_ps(cast(falls[part])) as u32) << (LANES * part);
        let mut lanes = 0;
        for part in 0..PARTS {
            lanes |= lanes_of(part);
        }
        Fallen { lines, lanes }
    }

    /// Copies the blocks that hold `part`, turning lines into lanes.
    #[inline(always)]
    pub fn transpose_to(&self, cpu: V3, other: &mut Self, part: Fallen) {
        let (from, to): (&[Vectors; SIDE], &mut [Vectors; SIDE]) = (cast_ref(&self.0), cast_mut(&mut other.0));
        for line in ones(blocks(part.lines, LANES)) {
            for lane in ones(blocks(part.lanes, LANES)) {
                let (line, lane) = (line & (SIDE - LANES), lane & (SIDE - LANES));
                let mut block: [__m256i; LANES] = cast([0u32; LANES * LANES]);
                for at in 0..LANES {
                    block[at] = cast(from[line + at][lane / LANES]);
                }
                transpose(cpu, &mut block);
                for at in 0..LANES {
                    to[lane + at][line / LANES] = cast(block[at]);
                }
            }
        }
    }
}

/// Writes as many of the totals as there are `cells`, with infinity from the ceiling on. Raises each lane of `greatest`
/// to the others.
#[inline(always)]
pub(super) fn widen(cpu: V3, totals: &Line, ceiling: u32, cells: &mut [f64], greatest: &mut [u32; LANES]) {
    let (avx, avx2) = (cpu.avx, cpu.avx2);
    let mut spare = [0.0; SIDE];
    let is_short = cells.len() < SIDE;
    let wide: &mut [f64; SIDE] = cells.first_chunk_mut().unwrap_or(&mut spare);
    let (totals, wide): (&Vectors, &mut [[[f64; 4]; 2]; PARTS]) = (cast_ref(totals), cast_mut(wide));
    for part in 0..PARTS {
        let is_reached = avx2._mm256_cmpgt_epi32(cast([ceiling; LANES]), cast(totals[part]));
        *greatest = cast(avx2._mm256_max_epi32(cast(*greatest), avx2._mm256_and_si256(cast(totals[part]), is_reached)));
        for (wide, half) in wide[part].iter_mut().zip(cast::<_, [[u32; 4]; 2]>(totals[part])) {
            let total = avx._mm256_cvtepi32_pd(cast(half));
            let is_reached = avx._mm256_cmp_pd::<_CMP_LT_OQ>(total, cast([f64::from(ceiling); 4]));
            *wide = cast(avx._mm256_blendv_pd(cast([f64::INFINITY; 4]), total, is_reached));
        }
    }
    if is_short {
        cells.copy_from_slice(&spare[..cells.len()]);
    }
}

#[inline(always)]
fn transpose(cpu: V3, block: &mut [__m256i; LANES]) {
    let avx = cpu.avx2;
    for at in [0, 2, 4, 6] {
        let (a, b) = (block[at], block[at + 1]);
        (block[at], block[at + 1]) = (avx._mm256_unpacklo_epi32(a, b), avx._mm256_unpackhi_epi32(a, b));
    }
    for at in [0, 4] {
        let [a, b, c, d] = [block[at], block[at + 1], block[at + 2], block[at + 3]];
        (block[at], block[at + 1]) = (avx._mm256_unpacklo_epi64(a, c), avx._mm256_unpackhi_epi64(a, c));
        (block[at + 2], block[at + 3]) = (avx._mm256_unpacklo_epi64(b, d), avx._mm256_unpackhi_epi64(b, d));
    }
    for at in 0..4 {
        let (a, b) = (block[at], block[at + 4]);
        (block[at], block[at + 4]) =
            (avx._mm256_permute2x128_si256::<0x20>(a, b), avx._mm256_permute2x128_si256::<0x31>(a, b));
    }
}
