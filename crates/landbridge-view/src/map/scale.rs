//! Spreading numbers over a row of shades.

use crate::words::rounded;

/// Even up to about a typical number and logarithmic past it, so that a few huge numbers do not flatten the rest.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Scale {
    least: f64,
    most: f64,
    knee: f64,
}

impl Scale {
    /// The scale of the finite numbers given, if there are any. `bend` is the share of their mean, counted from the
    /// least, at which it turns logarithmic.
    pub fn of(numbers: impl Iterator<Item = f64>, bend: f64) -> Option<Self> {
        let mut least = f64::INFINITY;
        let mut most = f64::NEG_INFINITY;
        let mut sum = 0.0;
        let mut count = 0usize;
        for number in numbers.filter(|number| number.is_finite()) {
            least = least.min(number);
            most = most.max(number);
            sum += number;
            count += 1;
        }
        let above = (sum / count as f64 - least).min(most - least).max((most - least) * 1e-9);
        (count > 0).then_some(Self { least, most, knee: above * bend })
    }

    pub fn is_flat(self) -> bool {
        self.least == self.most
    }

    /// Which of `shades` a number takes, from 0.
    pub fn shade(self, number: f64, shades: u8) -> u8 {
        let stretched = |number: f64| ((number - self.least) / self.knee).ln_1p();
        // A flat scale gives NaN, which casts to 0.
        ((stretched(number) / stretched(self.most) * f64::from(shades)) as u8).min(shades - 1)
    }

    /// The number at which a shade starts, or for `shades` itself, at which the last ends.
    pub fn start_of(self, shade: u8, shades: u8) -> f64 {
        let whole = ((self.most - self.least) / self.knee).ln_1p();
        self.least + self.knee * (whole * f64::from(shade) / f64::from(shades)).exp_m1()
    }

    /// `1 to 50`, or `1`.
    pub fn range(self) -> String {
        let [least, most] = [self.least, self.most].map(|end| rounded(end, 4));
        if self.is_flat() { least } else { format!("{least} to {most}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_number_leaves_the_others_apart() {
        let numbers = [1.0, 1.0, 1.0, 1.0, 10.0, 100.0, 1000.0, f64::NAN, f64::INFINITY];
        let scale = Scale::of(numbers.into_iter(), 0.05).unwrap();
        assert_eq!([1.0, 10.0, 100.0, 1000.0].map(|number| scale.shade(number, 16)), [0, 2, 8, 15]);
        assert_eq!(scale.range(), "1 to 1000");
    }

    #[test]
    fn one_number_takes_the_first_shade() {
        let scale = Scale::of([3.0, 3.0].into_iter(), 1.0).unwrap();
        assert_eq!((scale.shade(3.0, 16), scale.range().as_str()), (0, "3"));
        assert_eq!(Scale::of([f64::NAN].into_iter(), 1.0), None);
    }
}
