//! A plan's curve, laid out for a page.

use crate::curve::Curve;
use crate::table::Table;
use crate::words::brief;

/// The plot within the drawing's box of 360 by 128.
const CORNER: (f64, f64) = (62.0, 20.0);
const SIZE: (f64, f64) = (286.0, 88.0);

pub(super) struct CurveDrawing {
    pub cost_name: String,
    pub gain_name: String,
    pub points: Vec<(f64, f64)>,
    /// Each text, with its position and how it is anchored there.
    pub labels: Vec<(String, f64, f64, &'static str)>,
    /// The state at each point, in words.
    pub captions: Vec<String>,
}

impl CurveDrawing {
    /// Of more stages than a table lists, it keeps the first and the last.
    pub fn new(curve: &Curve) -> Self {
        let [cost_name, gain_name] = curve.titles();
        let kept = || (0..=curve.stages()).filter(|&stage| stage <= Table::MAX_ROWS || stage == curve.stages());
        let (all, tenths) = (curve.within(CORNER, SIZE), |at: f64| (at * 10.0).round() / 10.0);
        let [[least_cost, least_gain], [most_cost, most_gain]] = curve.ends().map(|point| point.map(brief));
        let ((left, top), (right, bottom)) = (CORNER, (CORNER.0 + SIZE.0, CORNER.1 + SIZE.1));
        let labels = vec![
            (gain_name.clone(), left, top - 9.0, "start"),
            (most_gain, left - 6.0, top + 4.0, "end"),
            (least_gain, left - 6.0, bottom, "end"),
            (least_cost, left, bottom + 15.0, "start"),
            (cost_name.clone(), left.midpoint(right), bottom + 15.0, "middle"),
            (most_cost, right, bottom + 15.0, "end"),
        ];
        let points = kept().map(|stage| (tenths(all[stage].0), tenths(all[stage].1))).collect();
        Self { cost_name, gain_name, points, labels, captions: kept().map(|stage| curve.in_words(stage)).collect() }
    }

    pub fn stages(&self) -> usize {
        self.points.len() - 1
    }

    pub fn axes(&self) -> String {
        format!("M{},{}v{}h{}", CORNER.0, CORNER.1, SIZE.1, SIZE.0)
    }
}
