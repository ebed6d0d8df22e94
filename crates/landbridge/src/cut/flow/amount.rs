//! The two forms that flow is counted in. Small whole costs take a third of the memory, most of which stays in the cache.

use std::ops::{AddAssign, SubAssign};

use bytemuck::Zeroable;

pub(super) trait Amount: Copy + Send + Zeroable + PartialOrd + AddAssign + SubAssign + Into<f64> {
    const NONE: Self;

    /// A cost that this form holds exactly.
    fn from_cost(cost: f64) -> Self;

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

impl Amount for u16 {
    const NONE: Self = 0;

    #[inline(always)]
    fn from_cost(cost: f64) -> Self {
        cost as u16
    }
}

impl Amount for f64 {
    const NONE: Self = 0.0;

    #[inline(always)]
    fn from_cost(cost: f64) -> Self {
        cost
    }
}

/// The amounts at one site.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Store<A, const N: usize> {
    /// At each of its two nodes.
    pub excess: [A; 2],
    /// Across from each node to the other.
    pub room: [A; 2],
    /// From each neighbour.
    pub inflows: [A; N],
}
