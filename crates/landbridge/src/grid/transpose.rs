//! Turning a square of bits or bytes about its diagonal.

/// Cuts each of `N` words into `N` parts, and makes part `j` of word `i` part `i` of word `j`.
#[inline(always)]
pub(crate) fn transposed<const N: usize>(mut words: [u64; N]) -> [u64; N] {
    for round in 0..N.ilog2() {
        let gap = 1 << round;
        let shift = gap * 64 / N;
        let low_parts = u64::MAX / ((1 << shift) + 1);
        for pair in 0..N / 2 {
            let first = pair / gap * 2 * gap + pair % gap;
            let swapped = (words[first] >> shift ^ words[first + gap]) & low_parts;
            words[first] ^= swapped << shift;
            words[first + gap] ^= swapped;
        }
    }
    words
}
