//! What a plan gains for what it spends, stage by stage.

use crate::words::brief;

/// A plan's curve of gain against cost. Its stages are the rows of the scene's table, in order.
#[derive(Debug, Clone, PartialEq)]
pub struct Curve {
    /// Of the cost, and of the gain.
    names: [String; 2],
    units: [String; 2],
    /// The cost so far and what it gives: before the first stage, and after each.
    pub(crate) points: Vec<[f64; 2]>,
}

impl Curve {
    /// Each pair is of the cost and then the gain. `points` start with the state before the first stage.
    pub fn new(names: [&str; 2], units: [&str; 2], points: Vec<[f64; 2]>) -> Self {
        Self { names: names.map(Into::into), units: units.map(Into::into), points }
    }

    /// The axes' names, with their units.
    pub(crate) fn titles(&self) -> [String; 2] {
        [0, 1].map(|axis| format!("{} ({})", self.names[axis], self.units[axis]))
    }

    /// How things stand after so many stages.
    pub(crate) fn in_words(&self, stage: usize) -> String {
        let [cost, gain] =
            [0, 1].map(|axis| format!("{} {} {}", self.names[axis], brief(self.points[stage][axis]), self.units[axis]));
        let when = if stage == 0 { "Today".into() } else { format!("After stage {stage} of {}", self.stages()) };
        format!("{when}: {cost}; {gain}")
    }

    pub(crate) fn stages(&self) -> usize {
        self.points.len().saturating_sub(1)
    }

    /// The first and the last point.
    pub(crate) fn ends(&self) -> [[f64; 2]; 2] {
        [self.points.first(), self.points.last()].map(|point| point.copied().unwrap_or_default())
    }

    /// Each point within a box, whose `y` runs down.
    pub(crate) fn within(&self, (left, top): (f64, f64), (width, height): (f64, f64)) -> Vec<(f64, f64)> {
        let [first, last] = self.ends();
        let share = |point: &[f64; 2], axis: usize| match last[axis] - first[axis] {
            0.0 => 0.0,
            span => (point[axis] - first[axis]) / span,
        };
        self.points
            .iter()
            .map(|point| (left + width * share(point, 0), top + height * (1.0 - share(point, 1))))
            .collect()
    }
}
