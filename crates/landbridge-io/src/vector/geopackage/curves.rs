//! Circular arcs, as straight pieces.

use std::f64::consts::TAU;

use crate::geo::Point;

/// The most that a piece turns, in radians. It then strays by 4 parts in 100,000 of the radius.
const STEP: f64 = TAU / 360.0;

/// Adds the arc from `from` through `via` to `to`, less its first point.
pub(super) fn add_arc([from, via, to]: [Point; 3], points: &mut Vec<Point>) {
    let [b, c] = [via, to].map(|[x, y]| [x - from[0], y - from[1]]);
    let square = |[x, y]: Point| x * x + y * y;
    let turn = b[0] * c[1] - b[1] * c[0];
    let is_circle = from == to;
    if !is_circle && turn.abs() <= 1e-9 * square(b).max(square(c)) {
        return points.extend([via, to]);
    }
    let centre = match is_circle {
        true => b.map(|length| length / 2.0),
        false => [c[1] * square(b) - b[1] * square(c), b[0] * square(c) - c[0] * square(b)].map(|it| it / (2.0 * turn)),
    };
    let angle_of = |[x, y]: Point| (y - centre[1]).atan2(x - centre[0]);
    let (start, radius) = (angle_of([0.0; 2]), square(centre).sqrt());
    let anticlockwise = (angle_of(c) - start).rem_euclid(TAU);
    let sweep = if is_circle { TAU } else { anticlockwise - if turn > 0.0 { 0.0 } else { TAU } };
    let pieces = (sweep.abs() / STEP).ceil() as usize;
    points.extend((1..pieces).map(|piece| {
        let (sine, cosine) = (start + sweep * piece as f64 / pieces as f64).sin_cos();
        [from[0] + centre[0] + radius * cosine, from[1] + centre[1] + radius * sine]
    }));
    points.push(to);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arc_keeps_to_its_circle_and_passes_its_middle_point() {
        let on_circle = |degrees: f64| [7.0 + 2.0 * degrees.to_radians().cos(), 3.0 + 2.0 * degrees.to_radians().sin()];
        for (angles, sweep) in [([0.0, 30.0, 90.0], 90), ([0.0, 200.0, 90.0], 270), ([20.0, 200.0, 20.0], 360)] {
            let (arc, mut points) = (angles.map(on_circle), Vec::new());
            add_arc(arc, &mut points);
            assert!(points.len().abs_diff(sweep) <= 1 && points.last() == Some(&arc[2]), "{angles:?}");
            assert!(points.iter().all(|[x, y]| ((x - 7.0).hypot(y - 3.0) - 2.0).abs() < 1e-9));
            assert!(points.iter().any(|[x, y]| (x - arc[1][0]).hypot(y - arc[1][1]) < 0.02));
        }
        let mut straight = Vec::new();
        add_arc([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]], &mut straight);
        assert_eq!(straight, [[1.0, 1.0], [2.0, 2.0]]);
    }
}
