//! The cells inside a polygon, by a scanline fill with a list of active edges and the even-odd rule.
//!
//! Along the line through a row's centres, the polygon lies between the first crossing and the second, the third and
//! the fourth, and so on. A centre exactly on an edge goes to the polygon on its left or below it.

use landbridge::{Run, Shape};

use super::geometry::Geometry;
use super::lines::{Band, x_at};
use crate::geo::{Point, bounds};

/// An edge's upper end, then its lower.
type Edge = [Point; 2];

/// Gives the runs of cells whose centres the polygon holds.
pub(super) fn centres(rings: Geometry, band: Band, add: &mut dyn FnMut(Run)) {
    let row_from = |y: f64| ((y - 0.5).ceil() as u32).clamp(band.top, band.end);
    let col_from = |x: f64| ((x + 0.5) as u32).min(band.shape.cols() as u32);
    let mut waiting: Vec<Edge> = edges(rings).filter(|[top, bottom]| row_from(top[1]) < row_from(bottom[1])).collect();
    waiting.sort_unstable_by(|a, b| b[0][1].total_cmp(&a[0][1]));
    let mut active = Vec::<Edge>::new();
    let mut crossings = Vec::new();
    let mut row = 0;
    while let Some(next) = active.first().or(waiting.last()) {
        row = row.max(row_from(next[0][1]));
        while let Some(edge) = waiting.pop_if(|[top, _]| row_from(top[1]) <= row) {
            active.push(edge);
        }
        crossings.clear();
        crossings.extend(active.iter().map(|&[top, bottom]| col_from(x_at(top, bottom, f64::from(row) + 0.5))));
        crossings.sort_unstable();
        let spans = crossings.chunks_exact(2).filter(|span| span[0] < span[1]);
        spans.for_each(|span| add(Run { row, start: span[0], end: span[1] }));
        row += 1;
        active.retain(|[_, bottom]| row_from(bottom[1]) > row);
    }
}

/// The middle of the polygon's widest stretch on the grid, halfway down it.
pub(super) fn inner_point(rings: Geometry, shape: Shape) -> Option<Point> {
    let on_grid = |[x, y]: Point| [x.clamp(0.0, shape.cols() as f64), y.clamp(0.0, shape.rows() as f64)];
    let points = || rings.lines().flat_map(|(ring, _)| ring).copied().map(on_grid);
    let [[_, top], [_, bottom]] = bounds(points());
    // A line between two vertices runs along no edge.
    let middle = top.midpoint(bottom);
    let above = points().map(|[_, y]| y).filter(|&y| y <= middle).reduce(f64::max)?;
    let y = above.midpoint(points().map(|[_, y]| y).filter(|&y| y > middle).reduce(f64::min)?);
    let crossed = edges(rings).filter(|[top, bottom]| top[1] <= y && y < bottom[1]);
    let mut crossings: Vec<f64> = crossed.map(|[top, bottom]| on_grid([x_at(top, bottom, y), y])[0]).collect();
    crossings.sort_unstable_by(f64::total_cmp);
    let widest = crossings.chunks_exact(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))?;
    (widest[0] < widest[1]).then(|| [widest[0].midpoint(widest[1]), y])
}

fn edges(rings: Geometry) -> impl Iterator<Item = Edge> {
    let sides = rings.lines().flat_map(|(ring, _)| ring.iter().zip(ring.iter().cycle().skip(1)));
    sides.map(|(&a, &b)| if a[1] <= b[1] { [a, b] } else { [b, a] })
}
