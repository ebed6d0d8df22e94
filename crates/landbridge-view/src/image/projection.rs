//! Where a map's pixels fall on an image.

use super::canvas::Position;
use super::{GOOD_SIDE, MAX_SIDE};
use crate::map::Blocks;

const MAX_CELL: f64 = 64.0;
/// A thinner map is stretched.
const MIN_SIDE: f64 = 16.0;

pub(super) struct Projection {
    /// Where the top left corner of the first pixel falls.
    origin: Position,
    /// How far the next pixel of a row lies, and the next of a column.
    by_col: Position,
    by_row: Position,
    /// The box around the whole map.
    pub size: (usize, usize),
}

impl Projection {
    /// `axes` are a [`Geography`](crate::map::Geography)'s.
    pub fn new(blocks: Blocks, [x_by_col, y_by_col, x_by_row, y_by_row]: [f64; 4]) -> Self {
        let (cols, rows) = (blocks.width as f64, blocks.height as f64);
        let width = cols * x_by_col.abs() + rows * x_by_row.abs();
        let height = cols * y_by_col.abs() + rows * y_by_row.abs();
        let longer = width.max(height);
        let zoom = (GOOD_SIDE as f64 / longer).floor().clamp(1.0, MAX_CELL).min(MAX_SIDE as f64 / longer);
        let [across, down] = [width, height].map(|side| zoom.max((MIN_SIDE / side).floor()));
        let (by_col, by_row) = ((x_by_col * across, y_by_col * down), (x_by_row * across, y_by_row * down));
        let behind = |by_col: f64, by_row: f64| -(cols * by_col.min(0.0) + rows * by_row.min(0.0));
        let origin = (behind(by_col.0, by_row.0), behind(by_col.1, by_row.1));
        let size = [width * across, height * down].map(|side| side.round().max(1.0) as usize);
        Self { origin, by_col, by_row, size: size.into() }
    }

    /// The same, so far to the right.
    pub fn shifted(self, right: usize) -> Self {
        Self { origin: (self.origin.0 + right as f64, self.origin.1), ..self }
    }

    pub fn project(&self, row: f64, col: f64) -> Position {
        let Self { origin, by_col, by_row, .. } = self;
        (origin.0 + col * by_col.0 + row * by_row.0, origin.1 + col * by_col.1 + row * by_row.1)
    }

    /// The row and the column at a position, in the map's pixels.
    pub fn at(&self, (x, y): Position) -> (f64, f64) {
        let Self { origin, by_col, by_row, .. } = self;
        let (right, down, area) = (x - origin.0, y - origin.1, by_col.0 * by_row.1 - by_row.0 * by_col.1);
        ((down * by_col.0 - right * by_col.1) / area, (right * by_row.1 - down * by_row.0) / area)
    }

    /// About the width and the height of one of the map's pixels.
    pub fn pixel_size(&self) -> Position {
        (self.by_col.0.abs().max(self.by_row.0.abs()), self.by_col.1.abs().max(self.by_row.1.abs()))
    }

    /// The length of such a pixel's shorter side.
    pub fn shorter_side(&self) -> f64 {
        self.by_col.0.hypot(self.by_col.1).min(self.by_row.0.hypot(self.by_row.1))
    }

    /// Whether its sides are level and upright.
    pub fn is_level(&self) -> bool {
        self.by_col.0 * self.by_col.1 == 0.0 && self.by_row.0 * self.by_row.1 == 0.0
    }
}
