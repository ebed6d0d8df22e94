//! Large arrays. First touching their pages costs more than most solvers' work, so they ask for huge ones.

use std::mem::MaybeUninit;

use bytemuck::Zeroable;

use super::strips;

const HUGE_PAGE: usize = 2 << 20;
/// From this size, the allocator takes fresh pages from the system, which come zeroed.
const NEVER_REUSED: u64 = if cfg!(test) { 400 } else { 32 << 20 };

/// The bytes of so many values. Like every estimate of memory it is a `u64`, since a `usize` may have only 32 bits.
pub(crate) fn bytes_for<T>(count: usize) -> u64 {
    count as u64 * size_of::<T>() as u64
}

pub(crate) fn bytes_of<T>(values: &[T]) -> u64 {
    bytes_for::<T>(values.len())
}

/// Zeros whose pages cost nothing until they are touched.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Vec<T> {
    let mut values = bytemuck::zeroed_vec(len);
    ask_for_huge_pages(&mut values);
    values
}

/// An empty list with room for so many values.
pub(crate) fn with_room<T>(len: usize) -> Vec<T> {
    let mut values = Vec::with_capacity(len);
    ask_for_huge_pages(values.spare_capacity_mut());
    values
}

/// Copies of a value, written on every thread where they are many.
pub(crate) fn filled<T: Zeroable + Copy + Send + Sync>(len: usize, value: T) -> Vec<T> {
    if bytes_for::<T>(len) < 2 * HUGE_PAGE as u64 {
        return vec![value; len];
    }
    zeroed_then(&parts(len, HUGE_PAGE / size_of::<T>()), |_, part| part.fill(value)).0
}

/// The lengths of the parts of `len` values, each of at `most` so many.
pub(crate) fn parts(len: usize, most: usize) -> Vec<usize> {
    (0..len).step_by(most).map(|start| most.min(len - start)).collect()
}

/// Zeros in parts of these lengths, which `work` changes by their numbers on every thread; and what it made of each.
///
/// [`zeroed`] clears reused memory on one thread, which is a fifth of labelling a million cells. Here each part is
/// cleared by the thread that is about to write it.
#[allow(unsafe_code)]
pub(crate) fn zeroed_then<T: Zeroable + Copy + Send, R: Send>(
    parts: &[usize],
    work: impl Fn(usize, &mut [T]) -> R + Sync,
) -> (Vec<T>, Vec<R>) {
    let len = parts.iter().sum();
    if bytes_for::<T>(len) >= NEVER_REUSED {
        let mut values = zeroed(len);
        let results = strips::map(strips::split(&mut values, parts).enumerate(), |(number, part)| work(number, part));
        return (values, results);
    }
    let mut values = Vec::with_capacity(len);
    let room = &mut values.spare_capacity_mut()[..len];
    ask_for_huge_pages(room);
    let results = strips::map(strips::split(room, parts).enumerate(), |(number, room)| {
        room.fill(MaybeUninit::new(T::zeroed()));
        // SAFETY: each element was just written.
        work(number, unsafe { room.assume_init_mut() })
    });
    // SAFETY: the parts cover the first `len` elements, and `map` returns only when every part is done.
    unsafe { values.set_len(len) };
    (values, results)
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages<T>(values: &mut [T]) {
    let start = values.as_mut_ptr().cast::<u8>();
    let bytes = size_of_val(values);
    if bytes >= 2 * HUGE_PAGE {
        let skipped = start.align_offset(HUGE_PAGE);
        // SAFETY: the range lies inside `values`, and this advice changes how it is paged, never what it holds.
        unsafe { libc::madvise(start.add(skipped).cast(), (bytes - skipped) & !(HUGE_PAGE - 1), libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut [T]) {}

/// Asks for a value to be brought into the cache. A position past the end does no harm.
#[inline(always)]
#[allow(unsafe_code)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(crate) fn prefetch<T>(values: &[T], at: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, which neither reads a value nor faults at any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(values.as_ptr().wrapping_add(at).cast());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_array_is_filled_to_its_end_whatever_its_size() {
        for len in [0, 3, HUGE_PAGE / 4, HUGE_PAGE / 4 + 5] {
            assert!(filled(len, 7u64) == vec![7; len], "{len}");
        }
    }

    #[test]
    fn bytes_are_counted_past_32_bits() {
        assert_eq!((bytes_for::<f64>(4_000_000_000), bytes_of(&[0u32; 3])), (32_000_000_000, 12));
    }
}
