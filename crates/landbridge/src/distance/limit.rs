//! Which sums are within a limit, given that rounding may carry a sum past it.

/// A sum that passes a limit by less than this share of it did so by rounding alone.
const ROUNDING: f64 = 1e-9;
/// A whole sum is exact, so it gets only what the limit itself may have lost, which is far less than 1.
const MOST_FOR_WHOLE_SUMS: f64 = 1e-3;
/// From here on every `f64` is whole, exact or not.
const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// A maximum cost or a slack. It judges each sum by that sum alone, so a tile agrees with the whole grid.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Limit {
    /// No greater sum is within the limit.
    pub most: f64,
    most_whole: f64,
}

impl Limit {
    pub fn new(limit: f64) -> Self {
        let allowing = |more: f64| (limit + more).min(limit.max(f64::MAX));
        let most = allowing(limit * ROUNDING);
        let most_whole = if limit < EXACT_BELOW { most.min(allowing(MOST_FOR_WHOLE_SUMS)) } else { most };
        Self { most, most_whole }
    }

    /// This limit, for sums that are known to be off by up to `drift`.
    pub fn allowing(self, drift: f64) -> Self {
        Self { most: self.most + drift, most_whole: self.most_whole + drift }
    }

    #[inline(always)]
    pub fn admits(self, sum: f64) -> bool {
        sum <= self.most && (sum <= self.most_whole || sum.fract() != 0.0)
    }

    /// Whether it admits every sum up to [`most`](Self::most), as it does unless the limit is in the millions.
    pub fn is_plain(self) -> bool {
        self.most.floor() <= self.most_whole
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_is_allowed_for_and_whole_sums_stay_exact() {
        for (limit, within, beyond) in [
            (0.3, 0.1 + 0.2, 0.3 + 1e-9),
            (0.0, 0.0, f64::MIN_POSITIVE),
            (3f64.next_down(), 3.0, 3.00001),
            (1e12, 1e12 + 999.5, 1e12 + 1.0),
            (1e12 + 0.6, 1e12, 1e12 + 1.0),
            (EXACT_BELOW - 2.0, EXACT_BELOW - 2.0, EXACT_BELOW - 1.0),
            (EXACT_BELOW, EXACT_BELOW + 2.0, EXACT_BELOW + 1e7),
            (f64::MAX, f64::MAX, f64::INFINITY),
        ] {
            assert_eq!([within, beyond].map(|sum| Limit::new(limit).admits(sum)), [true, false], "{limit}");
        }
        assert_eq!(
            [0.3, 1e8, 1e10, f64::INFINITY].map(|limit| Limit::new(limit).is_plain()),
            [true, true, false, true]
        );
    }
}
