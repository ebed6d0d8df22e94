//! Packing values to bits: which cells hold a value of a set. Bytes are compared, or looked up in a table, a vector at
//! a time.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use super::intervals::Intervals;
use super::keys::{Key, Keyed, Keys};
use crate::grid::{Grid, Layer, Mask, Sample, Values, prefetch, simd, strips, zeroed_then};
use crate::{Control, Result, with_values};

/// With more intervals than this, a search for each cell beats a comparison with each interval.
const FEW_INTERVALS: usize = 6;

/// The processor fetches ahead by itself only within a page, so values are asked for this far ahead.
const BYTES_AHEAD: usize = 4096;

/// Which cells to pick. Masked cells count as NaN, which is in no set.
pub(super) enum Pick {
    In(Intervals),
    NotIn(Intervals),
}

impl Pick {
    fn is_empty(&self) -> bool {
        matches!(self, Self::In(set) if set.is_empty())
    }

    /// In a mask of 0 and 1, the bits of all bytes together rule a pick out sooner than packing would.
    fn may_find(&self, strip: &Grid) -> bool {
        let (Values::U8(bytes), Self::In(set)) = (strip.values(), self) else { return !self.is_empty() };
        let Some((least, _)) = set.values::<u8>().next() else { return false };
        let bits_of = |bytes: &[u8]| {
            simd::dispatch(
                #[inline(always)]
                || bytes.iter().fold(0, |bits, byte| bits | byte),
            )
        };
        bytes.chunks(1 << 14).any(|bytes| bits_of(bytes) >= least)
    }
}

/// The cells of each pick, or `None` where there are none. The layer is read once, a strip at a time.
pub(super) fn select<const N: usize>(
    layer: &dyn Layer,
    picks: [Pick; N],
    control: &Control,
) -> Result<[Option<Mask>; N]> {
    let shape = layer.shape();
    let stride = shape.cols().div_ceil(64);
    let strips = Vec::from_iter(strips::for_reading(shape, layer.block_rows()));
    // The first pick is the land, which is packed in place. Most others find nothing, so their masks are made only when a
    // strip has a cell for them.
    let is_in_place = N > 1 && !picks[0].is_empty();
    let parts = Vec::from_iter(strips.iter().map(|rows| if is_in_place { rows.len() * stride } else { 0 }));
    let masks = [(); N].map(|()| Mutex::new(None));
    let rows_done = AtomicUsize::new(0);
    let (first_words, found) = zeroed_then(&parts, |number, in_place: &mut [u64]| {
        let rows = &strips[number];
        control.advance("reading", rows_done.fetch_add(rows.len(), Ordering::Relaxed), shape.rows())?;
        let strip = layer.read(rows.clone())?;
        let has_first = is_in_place && select_in(&strip, &picks[0], in_place);
        let mut words = Vec::new();
        for (pick, mask) in picks.iter().zip(&masks).skip(is_in_place.into()).filter(|(pick, _)| pick.may_find(&strip))
        {
            words.resize(rows.len() * stride, 0);
            if select_in(&strip, pick, &mut words) {
                let mut mask = mask.lock().unwrap_or_else(PoisonError::into_inner);
                let all_words = mask.get_or_insert_with(|| Mask::new(shape)).words_mut();
                all_words[rows.start * stride..rows.end * stride].copy_from_slice(&words);
            }
        }
        Ok(has_first)
    });
    let mut masks = masks.map(|mask| mask.into_inner().unwrap_or_else(PoisonError::into_inner));
    if found.into_iter().collect::<Result<Vec<_>>>()?.contains(&true) {
        masks[0] = Some(Mask::from_words(shape, first_words));
    }
    Ok(masks)
}

/// The cells that are nodata, NaN, infinite or masked.
pub(super) fn missing_cells(layer: &dyn Layer, control: &Control) -> Result<Option<Mask>> {
    let sample = layer.read(0..1)?;
    let present = Intervals::of(sample.nodata(), Keys::of(sample.values())).others();
    select(layer, [Pick::NotIn(present)], control).map(|[missing]| missing)
}

/// Tells whether any cell is picked and, if so, leaves their bits in `out`.
fn select_in(grid: &Grid, pick: &Pick, out: &mut [u64]) -> bool {
    let (set, flip) = match pick {
        Pick::In(set) if set.is_empty() => return false,
        Pick::In(set) => (set, 0),
        Pick::NotIn(set) => (set, u64::MAX),
    };
    let cols = grid.shape().cols();
    let found = match grid.values() {
        Values::U8(bytes) => pack_bytes(bytes, cols, byte_table::<u8>(set).map(|word| word ^ flip), out),
        Values::I8(bytes) => {
            let [a, b, c, d] = byte_table::<i8>(set).map(|word| word ^ flip);
            pack_bytes(bytemuck::cast_slice(bytes), cols, [c, d, a, b], out)
        }
        wide => with_values!(wide, array => pack_wide(array, cols, set, flip, out)),
    };
    let Some(masked) = grid.masked() else { return found };
    if !found {
        out.fill(0);
    }
    out.iter_mut().zip(masked.words()).for_each(|(word, masked)| *word = *word & !masked | flip & masked);
    out.iter().any(|&word| word != 0)
}

/// A bit for each of the 256 values of a type of byte, from its least.
fn byte_table<T: Keyed>(set: &Intervals) -> [u64; 4] {
    let bits_below = |count: Key| u64::MAX.unbounded_shr(64 - count.clamp(0, 64) as u32);
    let mut table = [0; 4];
    for (low, high) in set.values::<T>() {
        let (start, end) = (low.key() - T::KEYS.0, high.key() - T::KEYS.0 + 1);
        for (word, offset) in table.iter_mut().zip([0, 64, 128, 192]) {
            *word |= bits_below(end - offset) & !bits_below(start - offset);
        }
    }
    table
}

fn pack_bytes(bytes: &[u8], cols: usize, table: [u64; 4], out: &mut [u64]) -> bool {
    if table == [0; 4] {
        return false;
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = simd::avx2() {
        return cpu.vectorize(
            #[inline(always)]
            || match one_range(table) {
                Some(range) => pack(
                    bytes,
                    cols,
                    out,
                    #[inline(always)]
                    |chunk| compare_avx2(cpu, range, chunk),
                ),
                None => pack(
                    bytes,
                    cols,
                    out,
                    #[inline(always)]
                    |chunk| look_up_avx2(cpu, table, chunk),
                ),
            },
        );
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(cpu) = simd::neon() {
        return pack(bytes, cols, out, |chunk| look_up_neon(cpu, table, chunk));
    }
    let held: [u8; 256] = std::array::from_fn(|byte| (table[byte / 64] >> (byte % 64) & 1) as u8);
    pack(bytes, cols, out, |chunk| bits(chunk, |byte| held[byte as usize] != 0))
}

/// The first byte and how many follow it, if the table's bytes are one range, which may wrap past 255.
#[cfg(target_arch = "x86_64")]
fn one_range(table: [u64; 4]) -> Option<(u8, u8)> {
    let mut starts = (0..4).flat_map(|at| {
        crate::grid::ones(table[at] & !(table[at] << 1 | table[(at + 3) % 4] >> 63)).map(move |bit| 64 * at + bit)
    });
    let count: u32 = table.iter().map(|word| word.count_ones()).sum();
    starts.next().filter(|_| starts.next().is_none()).map(|first| (first as u8, (count - 1) as u8))
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn compare_avx2(cpu: pulp::x86::V3, (first, more): (u8, u8), chunk: &[u8; 64]) -> u64 {
    use bytemuck::cast;
    let avx = cpu.avx2;
    let mut word = 0;
    for (half, bytes) in cast::<_, [std::arch::x86_64::__m256i; 2]>(*chunk).into_iter().enumerate() {
        let offset = avx._mm256_sub_epi8(bytes, cast([first; 32]));
        let held = avx._mm256_cmpeq_epi8(avx._mm256_min_epu8(offset, cast([more; 32])), offset);
        word |= u64::from(avx._mm256_movemask_epi8(held) as u32) << (32 * half);
    }
    word
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn look_up_avx2(cpu: pulp::x86::V3, [a, b, c, d]: [u64; 4], chunk: &[u8; 64]) -> u64 {
    use bytemuck::cast;
    let avx = cpu.avx2;
    let mut word = 0;
    for (half, bytes) in cast::<_, [std::arch::x86_64::__m256i; 2]>(*chunk).into_iter().enumerate() {
        // Bit 7 picks a half of the table, bits 3 to 6 a byte of that half, and bits 0 to 2 a bit of that byte.
        let at = avx._mm256_and_si256(avx._mm256_srli_epi16::<3>(bytes), cast([15u8; 32]));
        let (low, high) =
            (avx._mm256_shuffle_epi8(cast([a, b, a, b]), at), avx._mm256_shuffle_epi8(cast([c, d, c, d]), at));
        let powers = cast([0x8040_2010_0804_0201u64; 4]);
        let bit = avx._mm256_shuffle_epi8(powers, avx._mm256_and_si256(bytes, cast([7u8; 32])));
        let held = avx._mm256_cmpeq_epi8(avx._mm256_and_si256(avx._mm256_blendv_epi8(low, high, bytes), bit), bit);
        word |= u64::from(avx._mm256_movemask_epi8(held) as u32) << (32 * half);
    }
    word
}

#[cfg(target_arch = "aarch64")]
#[inline(always)]
fn look_up_neon(cpu: pulp::aarch64::Neon, table: [u64; 4], chunk: &[u8; 64]) -> u64 {
    use bytemuck::cast;
    let neon = cpu.neon;
    let powers = cast([0x8040_2010_0804_0201u64; 2]);
    let [a, b, c, d] = cast::<_, [std::arch::aarch64::uint8x16_t; 4]>(*chunk).map(|bytes| {
        // Bits 3 to 7 pick a byte of the table, and bits 0 to 2 a bit of that byte.
        let byte = neon.vqtbl2q_u8(cast(table), neon.vshrq_n_u8::<3>(bytes));
        let bit = neon.vqtbl1q_u8(powers, neon.vandq_u8(bytes, cast([7u8; 16])));
        neon.vandq_u8(neon.vtstq_u8(byte, bit), powers)
    });
    // NEON cannot take a bit from each byte, so each byte holds its own power of two, and eights are summed.
    let fours = neon.vpaddq_u8(neon.vpaddq_u8(a, b), neon.vpaddq_u8(c, d));
    cast::<_, [u64; 2]>(neon.vpaddq_u8(fours, fours))[0]
}

fn pack_wide<T: Keyed>(values: &[T], cols: usize, set: &Intervals, flip: u64, out: &mut [u64]) -> bool {
    let set: Vec<(T, T)> = set.values().collect();
    if set.len() > FEW_INTERVALS {
        let holds =
            |value| set.get(set.partition_point(|&(_, high)| high < value)).is_some_and(|&(low, _)| low <= value);
        return pack(values, cols, out, |chunk| flip ^ bits(chunk, holds));
    }
    simd::dispatch(
        #[inline(always)]
        || {
            pack(
                values,
                cols,
                out,
                #[inline(always)]
                |chunk| {
                    let mut word = 0;
                    for &(low, high) in &set {
                        word |= bits(chunk, |value| (low <= value) & (value <= high));
                    }
                    word ^ flip
                },
            )
        },
    )
}

#[inline(always)]
fn bits<T: Copy>(chunk: &[T; 64], holds: impl Fn(T) -> bool) -> u64 {
    let mut word = 0;
    for (bit, &value) in chunk.iter().enumerate() {
        word |= u64::from(holds(value)) << bit;
    }
    word
}

#[inline(always)]
fn pack<T: Sample>(values: &[T], cols: usize, out: &mut [u64], word_of: impl Fn(&[T; 64]) -> u64) -> bool {
    let mut any = 0;
    let mut store = |slot: &mut u64, word: u64| (*slot, any) = (word, any | word);
    for (start, words) in (0..).step_by(cols).zip(out.chunks_exact_mut(cols.div_ceil(64))) {
        let (chunks, rest) = values[start..start + cols].as_chunks::<64>();
        for (chunk, slot) in chunks.iter().zip(&mut *words) {
            prefetch(chunk, BYTES_AHEAD / size_of::<T>());
            store(slot, word_of(chunk));
        }
        if let Some(&first) = rest.first() {
            // Reading on into the next rows spares a copy. Without `black_box`, the compiler merges the two branches'
            // words a bit at a time, in 350 instructions.
            let word = if let Some(chunk) = values[start + 64 * chunks.len()..].first_chunk() {
                black_box(word_of(chunk))
            } else {
                let mut chunk = [first; 64];
                chunk[..rest.len()].copy_from_slice(rest);
                black_box(word_of(&chunk))
            };
            store(&mut words[chunks.len()], word & u64::MAX >> (64 - rest.len()));
        }
    }
    any != 0
}
