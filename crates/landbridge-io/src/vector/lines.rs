//! The cells that a line passes through.
//!
//! In each row a segment takes the columns between the points where it enters and leaves. Two rows share the column
//! where it passes from one to the other, so the cells are joined side to side.

use landbridge::{Run, Shape};

use super::signed_area;
use crate::geo::Point;

/// The share of a cell by which an outline is drawn in: more than the rounding of coordinates in a file.
const INSET: f64 = 0.002;

/// The rows of a grid that are being drawn. A row's runs are the same in any band.
#[derive(Debug, Clone, Copy)]
pub(super) struct Band {
    pub shape: Shape,
    pub top: u32,
    /// The row after its last.
    pub end: u32,
}

impl Band {
    pub fn whole(shape: Shape) -> Self {
        Self { shape, top: 0, end: shape.rows() as u32 }
    }
}

/// Gives the runs under a line whose points are counted in cells. A lone point takes its cell.
#[inline]
pub(super) fn cross(line: &[Point], band: Band, add: &mut impl FnMut(Run)) {
    if let [point] = *line {
        segment(point, point, band, add);
    }
    line.windows(2).for_each(|ends| segment(ends[0], ends[1], band, add));
}

/// Gives the runs under a ring, moved slightly into its polygon. A side along the edge of a cell then stays out of the
/// cell beyond.
pub(super) fn cross_just_inside(ring: &[Point], is_hole: bool, band: Band, add: &mut impl FnMut(Run)) {
    let mut points = ring.to_vec();
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    let inset = if (signed_area(&points) > 0.0) != is_hole { INSET } else { -INSET };
    let normal = |from: Point, to: Point| {
        let (x, y) = (to[0] - from[0], to[1] - from[1]);
        let scale = inset / x.hypot(y).max(1e-100);
        [-y * scale, x * scale]
    };
    let count = points.len();
    let moved = |index: usize| {
        let [before, at, after] = [count - 1, 0, 1].map(|ahead| points[(index + ahead) % count]);
        let (first, second) = (normal(before, at), normal(at, after));
        [at[0] + first[0] + second[0], at[1] + first[1] + second[1]]
    };
    for (index, (from, to)) in points.iter().zip(points.iter().cycle().skip(1)).enumerate() {
        if from[1].max(to[1]) + 1.0 >= band.top.into() && from[1].min(to[1]) - 1.0 <= band.end.into() {
            segment(moved(index), moved(index + 1), band, add);
        }
    }
}

#[inline]
fn segment(a: Point, b: Point, band: Band, add: &mut impl FnMut(Run)) {
    let (top, bottom) = if a[1] <= b[1] { (a, b) } else { (b, a) };
    let Some((first, last)) = span(top[1], bottom[1], band.shape.rows()) else { return };
    let rows = first.max(band.top)..band.end.min(last + 1);
    if rows.is_empty() {
        return;
    }
    let mut enters = if f64::from(rows.start) <= top[1] { top[0] } else { x_at(top, bottom, rows.start.into()) };
    for row in rows {
        let below = f64::from(row + 1);
        let leaves = if below >= bottom[1] { bottom[0] } else { x_at(top, bottom, below) };
        if let Some((start, last)) = span(enters.min(leaves), enters.max(leaves), band.shape.cols()) {
            add(Run { row, start, end: last + 1 });
        }
        enters = leaves;
    }
}

/// The first and last of `size` rows or columns that a stretch meets.
#[inline]
pub(super) fn span(from: f64, to: f64, size: usize) -> Option<(u32, u32)> {
    let index = |at: f64| (at as u32).min(size as u32 - 1);
    (to >= 0.0 && from <= size as f64).then(|| (index(from), index(to)))
}

/// Where a segment that is not level has height `y`. At either end it is that end's own x.
#[inline]
pub(super) fn x_at(a: Point, b: Point, y: f64) -> f64 {
    if y == b[1] { b[0] } else { a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) }
}
