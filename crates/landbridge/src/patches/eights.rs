//! Moving labels eight at a time, as a byte of flags directs: with AVX2, with NEON, and in plain arithmetic.

use std::array::from_fn;

use pulp::Scalar;

use crate::grid::ones;

pub(super) type Eight = [u32; 8];

/// For each byte, how many of its 1 bits come at or before each bit.
static ONES_UP_TO: [Eight; 256] = tables().0;
/// For each byte, where its 1 bits are.
static POSITIONS: [Eight; 256] = tables().1;

const fn tables() -> ([Eight; 256], [Eight; 256]) {
    let mut ones_up_to = [[0; 8]; 256];
    let mut positions = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let byte = at / 8;
        let bit = at % 8;
        let count = ((byte as u8) << (7 - bit)).count_ones();
        ones_up_to[byte][bit] = count;
        if byte >> bit & 1 != 0 {
            positions[byte][count as usize - 1] = bit as u32;
        }
        at += 1;
    }
    (ones_up_to, positions)
}

pub(super) trait Eights: Copy {
    /// The `bits` that lie under the 1 bits of `mask`, side by side.
    fn extract(self, bits: u64, mask: u64) -> u64;
    fn permute(self, labels: Eight, from: Eight) -> Eight;
    fn add(self, labels: Eight, amount: u32) -> Eight;
    fn choose(self, flags: u8, flagged: Eight, others: Eight) -> Eight;

    /// The flagged labels first.
    #[inline(always)]
    fn gather(self, labels: Eight, flags: u8) -> Eight {
        self.permute(labels, POSITIONS[usize::from(flags)])
    }

    /// Starts with the first of `labels`, and moves on to the next at each flag. There must be nine.
    #[inline(always)]
    fn spread(self, labels: &[u32], flags: u8) -> Eight {
        let near = labels[usize::from(flags & 1)..].first_chunk().expect("the labels are padded");
        self.permute(*near, ONES_UP_TO[usize::from(flags & !1)])
    }

    /// Gives the flags the numbers from `first`, in turn.
    #[inline(always)]
    fn number(self, flags: u8, first: u32) -> Eight {
        self.add(ONES_UP_TO[usize::from(flags)], first.wrapping_sub(1))
    }
}

/// Runs code that is generic over [`Eights`] with the best that this processor has. What it calls must be inlined.
macro_rules! with_eights {
    ($cpu:ident => $kernel:expr) => {
        match () {
            #[cfg(target_arch = "x86_64")]
            () if let Some($cpu) = $crate::grid::simd::avx2() => $crate::grid::simd::dispatch(
                #[inline(always)]
                || $kernel,
            ),
            #[cfg(target_arch = "aarch64")]
            () if let Some($cpu) = $crate::grid::simd::neon() => $kernel,
            () => {
                let $cpu = pulp::Scalar;
                $kernel
            }
        }
    };
}
pub(super) use with_eights;

impl Eights for Scalar {
    #[inline(always)]
    fn extract(self, bits: u64, mask: u64) -> u64 {
        ones(mask).enumerate().map(|(to, from)| (bits >> from & 1) << to).sum()
    }

    #[inline(always)]
    fn permute(self, labels: Eight, from: Eight) -> Eight {
        from.map(|from| labels[from as usize % 8])
    }

    #[inline(always)]
    fn add(self, labels: Eight, amount: u32) -> Eight {
        labels.map(|label| label.wrapping_add(amount))
    }

    #[inline(always)]
    fn choose(self, flags: u8, flagged: Eight, others: Eight) -> Eight {
        from_fn(|at| std::hint::select_unpredictable(flags & 1 << at != 0, flagged[at], others[at]))
    }
}

#[cfg(target_arch = "aarch64")]
mod neon {
    use std::arch::aarch64::uint32x4_t;

    use bytemuck::cast;

    use super::{Eight, Eights};

    #[inline(always)]
    fn halves(labels: Eight) -> [uint32x4_t; 2] {
        cast(labels)
    }

    impl Eights for pulp::aarch64::Neon {
        /// NEON has no such instruction.
        #[inline(always)]
        fn extract(self, bits: u64, mask: u64) -> u64 {
            pulp::Scalar.extract(bits, mask)
        }

        #[inline(always)]
        fn permute(self, labels: Eight, from: Eight) -> Eight {
            // The table is of bytes: label n is bytes 4n to 4n + 3.
            let bytes_of = |from| self.neon.vmlaq_u32(cast([0x0302_0100u32; 4]), from, cast([0x0404_0404u32; 4]));
            cast(halves(from).map(|from| self.neon.vqtbl2q_u8(cast(labels), cast(bytes_of(from)))))
        }

        #[inline(always)]
        fn add(self, labels: Eight, amount: u32) -> Eight {
            cast(halves(labels).map(|half| self.neon.vaddq_u32(half, cast([amount; 4]))))
        }

        #[inline(always)]
        fn choose(self, flags: u8, flagged: Eight, others: Eight) -> Eight {
            let [bits, flagged, others] = [[1, 2, 4, 8, 16, 32, 64, 128], flagged, others].map(halves);
            let chosen = |half: usize| self.neon.vtstq_u32(cast([u32::from(flags); 4]), bits[half]);
            cast([0, 1].map(|half| self.neon.vbslq_u32(chosen(half), flagged[half], others[half])))
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use bytemuck::cast;

    use super::{Eight, Eights};

    impl Eights for pulp::x86::V3 {
        #[inline(always)]
        #[allow(unsafe_code)]
        fn extract(self, bits: u64, mask: u64) -> u64 {
            // SAFETY: a `V3` exists only where the processor has BMI2. pulp does not wrap this instruction.
            unsafe { std::arch::x86_64::_pext_u64(bits, mask) }
        }

        #[inline(always)]
        fn permute(self, labels: Eight, from: Eight) -> Eight {
            cast(self.avx2._mm256_permutevar8x32_epi32(cast(labels), cast(from)))
        }

        #[inline(always)]
        fn add(self, labels: Eight, amount: u32) -> Eight {
            cast(self.avx2._mm256_add_epi32(cast(labels), cast([amount; 8])))
        }

        #[inline(always)]
        fn choose(self, flags: u8, flagged: Eight, others: Eight) -> Eight {
            let avx = self.avx2;
            let bits = cast([1u32, 2, 4, 8, 16, 32, 64, 128]);
            let chosen = avx._mm256_cmpeq_epi32(avx._mm256_and_si256(cast([u32::from(flags); 8]), bits), bits);
            cast(avx._mm256_blendv_epi8(cast(others), cast(flagged), chosen))
        }
    }
}
