//! What a plan gains for what it spends, stage by stage.

/// A plan's curve of gain against cost. Its stages are the rows of the scene's table, in order.
#[derive(Debug, Clone, PartialEq)]
pub struct Curve {
    pub(crate) cost_name: String,
    pub(crate) gain_name: String,
    /// The cost so far and what it gives: before the first stage, and after each.
    pub(crate) points: Vec<[f64; 2]>,
}

impl Curve {
    /// The names include any units. `points` start with the state before the first stage.
    pub fn new(cost_name: &str, gain_name: &str, points: Vec<[f64; 2]>) -> Self {
        Self { cost_name: cost_name.into(), gain_name: gain_name.into(), points }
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
