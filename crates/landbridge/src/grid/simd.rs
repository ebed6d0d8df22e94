//! The choice of vector instructions, made at run time.

use pulp::Arch;

/// The widest instructions that this processor has.
#[inline]
pub(crate) fn arch() -> Arch {
    #[cfg(test)]
    if let Some(arch) = FORCED.get() {
        return arch;
    }
    Arch::new()
}

/// AVX2 instructions, for kernels that name them, if this processor has them.
#[cfg(target_arch = "x86_64")]
#[inline]
pub(crate) fn avx2() -> Option<pulp::x86::V3> {
    match arch() {
        Arch::V4(cpu) => Some(*cpu),
        Arch::V3(cpu) => Some(cpu),
        _ => None,
    }
}

/// NEON instructions, for kernels that name them.
#[cfg(target_arch = "aarch64")]
#[inline]
pub(crate) fn neon() -> Option<pulp::aarch64::Neon> {
    match arch() {
        Arch::Neon(cpu) => Some(cpu),
        _ => None,
    }
}

/// Compiles `kernel` once for each instruction set, and runs the widest.
///
/// Only inlined code benefits: mark the closure, and what it calls, `#[inline(always)]`.
#[inline(always)]
pub(crate) fn dispatch<R>(kernel: impl FnOnce() -> R) -> R {
    arch().dispatch(kernel)
}

#[cfg(test)]
thread_local! {
    /// Lets tests run the narrower instruction sets too.
    pub(crate) static FORCED: std::cell::Cell<Option<Arch>> = const { std::cell::Cell::new(None) };
}
