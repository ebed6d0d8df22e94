//! The cells of a geometry that is counted in cells.

use landbridge::{Run, Shape};

use super::fill;
use super::geometry::{Geometry, Role};
use super::lines::{self, Band};

impl Geometry<'_> {
    /// The cell under a point, those that lines pass through, or those whose centres polygons hold.
    #[inline]
    pub(super) fn cover(self, band: Band, add: &mut impl FnMut(Run)) {
        match self.is_area() {
            true => self.polygons().for_each(|rings| fill::centres(rings, band, add)),
            false => self.lines().for_each(|(line, _)| lines::cross(line, band, add)),
        }
    }

    /// The cells that the outlines of polygons reach into.
    pub(super) fn outline(self, band: Band, add: &mut impl FnMut(Run)) {
        for (ring, role) in self.lines() {
            if let Role::Ring { is_hole, .. } = role {
                lines::cross_just_inside(ring, is_hole, band, add);
            }
        }
    }

    /// Whether [`cover`](Self::cover) gives any cell.
    pub(super) fn covers_any(self, shape: Shape) -> bool {
        let is_on_grid =
            |&[x, y]: &[f64; 2]| (0.0..=shape.cols() as f64).contains(&x) && (0.0..=shape.rows() as f64).contains(&y);
        let mut has_cell = !self.is_area() && self.points.iter().any(is_on_grid);
        if !has_cell {
            self.cover(Band::whole(shape), &mut |_| has_cell = true);
        }
        has_cell
    }

    /// A cell for polygons that hold no centre: under an inner point, or else under the outline of a mere sliver.
    pub(super) fn inner_cell(self, shape: Shape) -> Option<Run> {
        let mut first = None;
        let mut keep = |run: Run| first = first.or(Some(Run { end: run.start + 1, ..run }));
        let inner = self.polygons().filter(|_| self.is_area()).find_map(|rings| fill::inner_point(rings, shape));
        lines::cross(inner.as_slice(), Band::whole(shape), &mut keep);
        self.outline(Band::whole(shape), &mut keep);
        first
    }
}
