//! Heights, and how long it takes to walk up and down them.
//!
//! Queues and vector sweeps both price a step by [`Gait::cost`], in arithmetic that rounds alike on every processor.

use crate::grid::{Grid, Layer, Sample, Shape};
use crate::terrain::Metric;
use crate::{Control, Result, Setting, message, with_values};

/// A slope that passes a limit by less than this share of it did so by rounding alone.
const ROUNDING: f64 = 1e-9;

/// How long it takes to walk `L` metres on the level and rise by `H`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Walk {
    /// Tobler's hiking function: 6 · exp(-3.5 · |H / L + 0.05|) km/h over `L`.
    #[default]
    Tobler,
    /// Naismith's rule with Langmuir's corrections, as in GRASS's `r.walk`. In seconds: 0.72 L + 6 H uphill,
    /// 0.72 L + 1.9998 H down to H / L = -0.2125, and 0.72 L - 1.9998 H below that.
    Langmuir,
}

/// What a builder was told about heights.
#[derive(Clone, Copy)]
pub(super) struct Elevation<'a> {
    pub heights: &'a dyn Layer,
    pub walk: Walk,
    pub max_slope: Option<f64>,
}

impl<'a> Elevation<'a> {
    pub fn check(self, shape: Shape, metric: Metric, control: &Control) -> Result<()> {
        let fault = if self.heights.shape() != shape {
            format!("the heights have {}, but the grid has {shape}", self.heights.shape()).into()
        } else if metric != Metric::Distance {
            let metric = Setting::new("metric").is("distance");
            message!(Setting::new("elevation"), " prices a step by its length and its rise, so it needs ", metric)
        } else if let Some(degrees) = self.max_slope.filter(|degrees| !(0.0..=90.0).contains(degrees)) {
            message!(Setting::new("max_slope"), " is from 0 to 90 degrees, not {degrees}")
        } else {
            return Ok(());
        };
        Err(control.refusal(fault))
    }

    pub fn read(self) -> Result<Slopes<'a>> {
        let max_slope = self.max_slope.unwrap_or(90.0);
        let allowed = max_slope * (1.0 + ROUNDING);
        let steepest = if allowed < 90.0 { allowed.to_radians().tan() } else { f64::INFINITY };
        let heights = self.heights.read(0..self.heights.shape().rows())?;
        Ok(Slopes { heights, max_slope, gait: Gait { walk: self.walk, steepest, upward: 1.0 } })
    }
}

/// A terrain's heights, in metres. They are finite on every cell that is not a barrier.
#[derive(Debug, Clone)]
pub(crate) struct Slopes<'a> {
    pub heights: Grid<'a>,
    /// In degrees.
    pub max_slope: f64,
    pub gait: Gait,
}

impl Slopes<'_> {
    #[inline]
    pub fn height(&self, index: usize) -> f64 {
        with_values!(self.heights.values(), heights => heights[index].to_f64())
    }

    /// Fills `line` with the heights from the cell `first` on.
    pub fn read(&self, first: usize, line: &mut [f64]) {
        with_values!(self.heights.values(), heights => {
            line.iter_mut().zip(&heights[first..]).for_each(|(slot, height)| *slot = height.to_f64());
        });
    }

    pub(super) fn into_owned(self) -> Slopes<'static> {
        Slopes { heights: self.heights.into_owned(), max_slope: self.max_slope, gait: self.gait }
    }
}

/// What a rise does to the cost of a step.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Gait {
    pub walk: Walk,
    /// The greatest rise or fall for each metre on the level.
    steepest: f64,
    /// 1, or -1 in a search that takes each step backwards.
    upward: f64,
}

/// A step's level length, with its inverse. A step of no length, as at a pole, takes no time.
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    length: f64,
    inverse: f64,
}

impl Stride {
    #[inline(always)]
    pub fn new(length: f64) -> Self {
        Self { length, inverse: if length > 0.0 { length.recip() } else { 0.0 } }
    }
}

impl Gait {
    #[inline(always)]
    pub fn with(self, walk: Walk) -> Self {
        Self { walk, ..self }
    }

    pub fn reversed(self) -> Self {
        Self { upward: -self.upward, ..self }
    }

    /// No metre takes fewer seconds.
    pub fn least_pace(self) -> f64 {
        match self.walk {
            Walk::Tobler => 0.6,
            Walk::Langmuir => 0.295,
        }
    }

    #[inline(always)]
    pub fn forbids(self, stride: Stride, rise: f64) -> bool {
        rise.abs() > stride.length * self.steepest
    }

    /// What a step costs, given what it would cost without heights: its length times the mean cost of its cells.
    /// It is infinite if the step is too steep, or takes too long for an `f64`.
    #[inline(always)]
    pub fn cost(self, level_cost: f64, stride: Stride, rise: f64) -> f64 {
        let timed = level_cost * self.pace(rise * (stride.inverse * self.upward));
        let cost = if level_cost == 0.0 { 0.0 } else { timed };
        if self.forbids(stride, rise) { f64::INFINITY } else { cost }
    }

    /// The seconds for each metre on the level, where that rises by `slope` metres.
    #[inline(always)]
    pub fn pace(self, slope: f64) -> f64 {
        match self.walk {
            Walk::Tobler => 0.6 * exp(3.5 * (slope + 0.05).abs()),
            Walk::Langmuir => {
                let downhill = if slope < -0.2125 * (1.0 + ROUNDING) { -1.9998 } else { 1.9998 };
                0.72 + slope * if slope > 0.0 { 6.0 } else { downhill }
            }
        }
    }
}

/// e<sup>x</sup> for x ≥ 0, to 1e-12 of it, and infinity from 709 on.
///
/// The standard library's is a call that no loop can vectorise, and its last bit differs from system to system.
#[inline(always)]
fn exp(x: f64) -> f64 {
    /// Adding this rounds to a whole number, and leaves that with an exponent's bias in the lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;
    const TAYLOR: [f64; 11] = {
        let mut terms = [1.0; 11];
        let mut power = 1;
        while power < terms.len() {
            terms[power] = terms[power - 1] / power as f64;
            power += 1;
        }
        terms
    };
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * std::f64::consts::LN_2;
    // Even and odd powers are summed apart, which halves the chain of operations that wait for each other.
    let square = rest * rest;
    let even = TAYLOR[0]
        + square
            * (TAYLOR[2] + square * (TAYLOR[4] + square * (TAYLOR[6] + square * (TAYLOR[8] + square * TAYLOR[10]))));
    let odd = TAYLOR[1] + square * (TAYLOR[3] + square * (TAYLOR[5] + square * (TAYLOR[7] + square * TAYLOR[9])));
    let power_of_two = f64::from_bits(rounded.to_bits() << 52);
    if x < 709.0 { (even + rest * odd) * power_of_two } else { f64::INFINITY }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_exponential_is_the_standard_librarys_to_twelve_digits() {
        for x in (0..70_900).map(|hundredths| f64::from(hundredths) / 100.0) {
            assert!((super::exp(x) / x.exp() - 1.0).abs() < 1e-12, "{x}");
        }
        assert_eq!([0.0, 709.0, 1e300, f64::NAN].map(super::exp), [1.0, f64::INFINITY, f64::INFINITY, f64::INFINITY]);
    }
}
