//! The few operations across the lanes of a vector that sweeps need, for each instruction set.

use bytemuck::cast;
use pulp::{Scalar128b, Simd};

/// Vectors of `f64` that can be compared into bits, shifted and transposed.
pub(super) trait Lanes: Simd {
    /// Runs inlined code with these instructions. Without the `FnOnce` bound, a closure is called through a shim that
    /// lacks them.
    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.vectorize(kernel)
    }

    /// The lesser in each lane, where an `offer` of NaN is passed over.
    #[inline(always)]
    fn lowered(self, best: Self::f64s, offer: Self::f64s) -> Self::f64s {
        // x86 gives the second argument if either is NaN, and plain arithmetic the one that is not.
        self.min_f64s(offer, best)
    }

    /// A bit for each lane in which `a` is less than `b`.
    fn below(self, a: Self::f64s, b: Self::f64s) -> u32;
    /// The last lane of `left`, then all but the last of `right`.
    fn shift_in_last(self, left: Self::f64s, right: Self::f64s) -> Self::f64s;
    /// All but the first lane of `left`, then the first of `right`.
    fn shift_in_first(self, left: Self::f64s, right: Self::f64s) -> Self::f64s;
    /// Transposes the square of lanes at the start of `block`.
    fn transpose(self, block: &mut [Self::f64s; 8]);
}

/// Two lanes in plain arithmetic, which the compiler maps to SSE2.
impl Lanes for Scalar128b {
    #[inline(always)]
    fn below(self, a: Self::f64s, b: Self::f64s) -> u32 {
        u32::from(a.0 < b.0) | u32::from(a.1 < b.1) << 1
    }

    #[inline(always)]
    fn shift_in_last(self, left: Self::f64s, right: Self::f64s) -> Self::f64s {
        cast([left.1, right.0])
    }

    #[inline(always)]
    fn shift_in_first(self, left: Self::f64s, right: Self::f64s) -> Self::f64s {
        self.shift_in_last(left, right)
    }

    #[inline(always)]
    fn transpose(self, [upper, lower, ..]: &mut [Self::f64s; 8]) {
        std::mem::swap(&mut upper.1, &mut lower.0);
    }
}

#[cfg(target_arch = "aarch64")]
impl Lanes for pulp::aarch64::Neon {
    /// NEON's usual minimum would give the NaN.
    #[inline(always)]
    fn lowered(self, best: Self::f64s, offer: Self::f64s) -> Self::f64s {
        cast(self.neon.vminnmq_f64(cast(best), cast(offer)))
    }

    #[inline(always)]
    fn below(self, a: Self::f64s, b: Self::f64s) -> u32 {
        let is_less = self.neon.vcltq_f64(cast(a), cast(b));
        self.neon.vaddvq_u64(self.neon.vandq_u64(is_less, cast([1u64, 2]))) as u32
    }

    #[inline(always)]
    fn shift_in_last(self, left: Self::f64s, right: Self::f64s) -> Self::f64s {
        cast(self.neon.vextq_f64::<1>(cast(left), cast(right)))
    }

    #[inline(always)]
    fn shift_in_first(self, left: Self::f64s, right: Self::f64s) -> Self::f64s {
        self.shift_in_last(left, right)
    }

    #[inline(always)]
    fn transpose(self, [upper, lower, ..]: &mut [Self::f64s; 8]) {
        let (a, b) = (cast(*upper), cast(*lower));
        *upper = cast(self.neon.vzip1q_f64(a, b));
        *lower = cast(self.neon.vzip2q_f64(a, b));
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for pulp::x86::V3 {
    #[inline(always)]
    fn below(self, a: Self::f64s, b: Self::f64s) -> u32 {
        self.avx._mm256_movemask_pd(cast(self.less_than_f64s(a, b))) as u32
    }

    #[inline(always)]
    fn shift_in_last(self, left: Self::f64s, right: Self::f64s) -> Self::f64s {
        let middle = self.avx._mm256_permute2f128_pd::<0x21>(cast(left), cast(right));
        cast(self.avx._mm256_shuffle_pd::<0b0101>(middle, cast(right)))
    }

    #[inline(always)]
    fn shift_in_first(self, left: Self::f64s, right: Self::f64s) -> Self::f64s {
        let middle = self.avx._mm256_permute2f128_pd::<0x21>(cast(left), cast(right));
        cast(self.avx._mm256_shuffle_pd::<0b0101>(cast(left), middle))
    }

    #[inline(always)]
    fn transpose(self, block: &mut [Self::f64s; 8]) {
        for at in [0, 2] {
            let (a, b) = (cast(block[at]), cast(block[at + 1]));
            block[at] = cast(self.avx._mm256_unpacklo_pd(a, b));
            block[at + 1] = cast(self.avx._mm256_unpackhi_pd(a, b));
        }
        for at in [0, 1] {
            let (a, b) = (cast(block[at]), cast(block[at + 2]));
            block[at] = cast(self.avx._mm256_permute2f128_pd::<0x20>(a, b));
            block[at + 2] = cast(self.avx._mm256_permute2f128_pd::<0x31>(a, b));
        }
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for pulp::x86::V4 {
    #[inline(always)]
    fn below(self, a: Self::f64s, b: Self::f64s) -> u32 {
        self.less_than_f64s(a, b).0.into()
    }

    #[inline(always)]
    fn shift_in_last(self, left: Self::f64s, right: Self::f64s) -> Self::f64s {
        cast(self.avx512f._mm512_alignr_epi64::<7>(cast(right), cast(left)))
    }

    #[inline(always)]
    fn shift_in_first(self, left: Self::f64s, right: Self::f64s) -> Self::f64s {
        cast(self.avx512f._mm512_alignr_epi64::<1>(cast(right), cast(left)))
    }

    #[inline(always)]
    fn transpose(self, block: &mut [Self::f64s; 8]) {
        for at in [0, 2, 4, 6] {
            let (a, b) = (cast(block[at]), cast(block[at + 1]));
            block[at] = cast(self.avx512f._mm512_unpacklo_pd(a, b));
            block[at + 1] = cast(self.avx512f._mm512_unpackhi_pd(a, b));
        }
        for (at, other) in [(0, 2), (1, 3), (4, 6), (5, 7), (0, 4), (1, 5), (2, 6), (3, 7)] {
            let (a, b) = (cast(block[at]), cast(block[other]));
            block[at] = cast(self.avx512f._mm512_shuffle_f64x2::<0x88>(a, b));
            block[other] = cast(self.avx512f._mm512_shuffle_f64x2::<0xdd>(a, b));
        }
    }
}
