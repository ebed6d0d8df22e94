//! A polynomial that stands in for the projection over a block of cells.
//!
//! It is quadratic along each axis, passes through 3 × 3 exact points, and is checked on a lattice of 5 × 5. That
//! lattice determines any polynomial of degree 4 along each axis, and its Lebesgue constant is 2.208² < 5. So for a
//! projection of that degree, the error anywhere in the block is under 5 times the largest on the lattice. The terms
//! of higher degree are smaller again by the block's size over the Earth's.

use super::mapping::Mapping;
use crate::band::Window;
use crate::geo::{Point, bounds};

/// The most that a position may be off, in source cells.
pub(super) const GREATEST_ERROR: f64 = 1e-3;
const LEBESGUE_CONSTANT: f64 = 5.0;

pub(super) struct Patch {
    /// Bézier control points, row by row.
    points: [[Point; 3]; 3],
    /// The block's columns and rows.
    size: Point,
}

impl Patch {
    /// None if the projection is undefined in the block, jumps, or bends too much.
    pub fn fit(cells: &Window, mapping: &Mapping) -> Option<Self> {
        let size = [cells.cols.len() as f64, cells.rows.len() as f64];
        let mut exact = [[[0.0; 2]; 5]; 5];
        let lattice = (0..5).flat_map(|down| (0..5).map(move |across| (down, across)));
        let share = |step: usize| step as f64 / 4.0;
        for (down, across) in lattice.clone() {
            let col = cells.cols.start as f64 + share(across) * size[0];
            exact[down][across] = mapping.at([col, cells.rows.start as f64 + share(down) * size[1]])?;
        }
        let [top, middle, bottom] = [0, 2, 4].map(|down| through([0, 2, 4].map(|across| exact[down][across])));
        let between = [0, 1, 2].map(|across| through([top[across], middle[across], bottom[across]])[1]);
        let patch = Self { points: [top, between, bottom], size };
        let is_close = |(down, across): (usize, usize)| {
            let fitted = along(patch.curve(share(down)), share(across));
            (0..2).all(|axis| (fitted[axis] - exact[down][across][axis]).abs() <= GREATEST_ERROR / LEBESGUE_CONSTANT)
        };
        lattice.into_iter().all(is_close).then_some(patch)
    }

    /// Bounds on every position, as a Bézier surface lies within the hull of its control points.
    pub fn bounds(&self) -> [Point; 2] {
        bounds(self.points.into_iter().flatten())
    }

    /// The positions of points a cell apart along a row, from `col, row` in the block, less `origin`.
    pub fn fill(&self, [col, row]: Point, origin: Point, positions: &mut [Point]) {
        let [start, control, end] = self.curve(row / self.size[1]);
        let step = self.size[0].recip();
        let constant = [0, 1].map(|axis| start[axis] - origin[axis]);
        let linear = [0, 1].map(|axis| 2.0 * (control[axis] - start[axis]) * step);
        let square = [0, 1].map(|axis| (start[axis] - 2.0 * control[axis] + end[axis]) * step * step);
        for (position, count) in positions.iter_mut().zip(0i32..) {
            let at = col + f64::from(count);
            *position = [0, 1].map(|axis| constant[axis] + at * (linear[axis] + at * square[axis]));
        }
    }

    /// The control points of the curve that runs across the block, at a share of the way down.
    fn curve(&self, share: f64) -> [Point; 3] {
        [0, 1, 2].map(|across| along(self.points.map(|row| row[across]), share))
    }
}

/// The control points of the parabola through three evenly spaced points.
fn through([start, middle, end]: [Point; 3]) -> [Point; 3] {
    [start, [0, 1].map(|axis| 2.0 * middle[axis] - (start[axis] + end[axis]) / 2.0), end]
}

fn along([start, control, end]: [Point; 3], share: f64) -> Point {
    let mix = |from: Point, to: Point| [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
    mix(mix(start, control), mix(control, end))
}
