//! Spreading numbers over a row of shades.

use crate::words::rounded;

/// A quantile stretch has so many equal parts, which it finds among at most so many numbers.
const QUANTILES: usize = 64;
const SAMPLE: usize = 1 << 18;

/// Even up to about a typical number and logarithmic past it, so that a few huge numbers do not flatten the rest.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Scale {
    least: f64,
    most: f64,
    knee: f64,
    /// If there are any, the numbers that lie evenly along it instead, from the least to the most.
    stops: Vec<f64>,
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
        (count > 0).then_some(Self { least, most, knee: above * bend, stops: Vec::new() })
    }

    /// A scale on which each shade takes as many of the numbers. Those that equal the least do not count, since a
    /// flow is often 0 on much of its map.
    pub fn quantiles(numbers: &[f64]) -> Option<Self> {
        let scale = Self::of(numbers.iter().copied(), 1.0)?;
        let above = || numbers.iter().copied().filter(|&number| number > scale.least && number.is_finite());
        let mut sample = Vec::from_iter(above().step_by(above().count() / SAMPLE + 1));
        sample.sort_unstable_by(f64::total_cmp);
        let inner = (1..QUANTILES).filter_map(|part| sample.get(part * sample.len() / QUANTILES).copied());
        let mut stops = Vec::from_iter([scale.least].into_iter().chain(inner).chain([scale.most]));
        stops.dedup();
        Some(Self { stops, ..scale })
    }

    /// A scale on which the distinct numbers lie evenly, if there are at most so many.
    pub fn ranked(numbers: &[f64], most: usize) -> Option<Self> {
        let mut stops = Vec::new();
        for &number in numbers.iter().filter(|number| number.is_finite()) {
            if let Err(at) = stops.binary_search_by(|stop: &f64| stop.total_cmp(&number)) {
                stops.insert(at, number);
            }
            if stops.len() > most {
                return None;
            }
        }
        Some(Self { stops: stops.clone(), ..Self::of(stops.into_iter(), 1.0)? })
    }

    pub fn is_flat(&self) -> bool {
        self.least == self.most
    }

    /// How far along it a number lies, from 0 to 1.
    pub fn share(&self, number: f64) -> f64 {
        if self.is_flat() || number.is_nan() {
            return 0.0;
        }
        let number = number.clamp(self.least, self.most);
        if self.stops.is_empty() {
            return self.stretched(number) / self.stretched(self.most);
        }
        let next = self.stops.partition_point(|&stop| stop < number).max(1);
        let (low, high) = (self.stops[next - 1], self.stops[next]);
        (next as f64 - (high - number) / (high - low)) / (self.stops.len() - 1) as f64
    }

    /// The number that lies so far along it.
    pub fn number_at(&self, share: f64) -> f64 {
        if self.is_flat() || share >= 1.0 {
            return self.most;
        }
        if self.stops.is_empty() {
            return self.least + self.knee * (share * self.stretched(self.most)).exp_m1();
        }
        let along = share * (self.stops.len() - 1) as f64;
        let (low, high) = (self.stops[along as usize], self.stops[along as usize + 1]);
        low + (high - low) * along.fract()
    }

    fn stretched(&self, number: f64) -> f64 {
        ((number - self.least) / self.knee).ln_1p()
    }

    /// Which of `shades` a number takes, from 0.
    pub fn shade(&self, number: f64, shades: u8) -> u8 {
        ((self.share(number) * f64::from(shades)) as u8).min(shades - 1)
    }

    /// `1 to 50`, or `1`.
    pub fn range(&self) -> String {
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
    fn quantiles_give_each_shade_as_many_numbers_and_know_their_values() {
        let numbers = Vec::from_iter((0..6400).map(|rank| 1.01f64.powi(rank)).chain([0.0; 9000]));
        let scale = Scale::quantiles(&numbers).unwrap();
        for shade in 0..4 {
            assert_eq!(numbers[..6400].iter().filter(|&&number| scale.shade(number, 4) == shade).count(), 1600);
        }
        assert_eq!([0.0, 0.5, 1.0].map(|share| scale.number_at(share)), [0.0, numbers[3200], numbers[6399]]);
    }

    #[test]
    fn a_tick_is_the_number_that_lies_there() {
        let scale = Scale::of([1.0, 2.0, 900.0].into_iter(), 0.05).unwrap();
        assert!((scale.share(scale.number_at(0.25)) - 0.25).abs() < 1e-12);
    }

    #[test]
    fn one_number_takes_the_first_shade() {
        let scale = Scale::of([3.0, 3.0].into_iter(), 1.0).unwrap();
        assert_eq!((scale.shade(3.0, 16), scale.range().as_str()), (0, "3"));
        assert_eq!(Scale::of([f64::NAN].into_iter(), 1.0), None);
    }
}
