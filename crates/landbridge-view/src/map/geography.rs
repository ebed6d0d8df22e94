//! How a grid lies on the ground: which way is north, the true shape of its cells, and their size.

use serde::Serialize;

use crate::scene::Scene;
use crate::words::brief;

/// Sides that differ by less are drawn alike, which keeps the cells' edges on whole pixels.
const NEARLY_SQUARE: f64 = 0.01;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Geography {
    /// How far a column and a row go to the right and down, with north up, where a cell's shorter side is 1.
    pub axes: [f64; 4],
    /// That side, in the unit.
    pub side: f64,
    pub unit: &'static str,
    /// Whether up is north, and not just the first row.
    pub has_north: bool,
}

impl Geography {
    /// A grid as it is stored.
    pub const BY_CELLS: Self = Self { axes: [1.0, 0.0, 0.0, 1.0], side: 1.0, unit: "cells", has_north: false };

    pub fn of(scene: &Scene) -> Self {
        let Some([_, east_by_col, east_by_row, _, north_by_col, north_by_row]) = scene.transform else {
            return Self::BY_CELLS;
        };
        let [east, north] = scene.metres_a_unit.unwrap_or([1.0; 2]);
        let steps = [[east_by_col * east, -north_by_col * north], [east_by_row * east, -north_by_row * north]];
        let lengths = steps.map(|[right, down]| right.hypot(down));
        let side = lengths[0].min(lengths[1]);
        if !(steps[0][0] * steps[1][1] - steps[0][1] * steps[1][0]).is_normal() {
            return Self::BY_CELLS;
        }
        let divisor = |length: f64| if length <= side * (1.0 + NEARLY_SQUARE) { length } else { side };
        let axes = std::array::from_fn(|at| steps[at / 2][at % 2] / divisor(lengths[at / 2]) + 0.0);
        Self { axes, side, unit: if scene.metres_a_unit.is_some() { "m" } else { "map units" }, has_north: true }
    }

    /// The longest round length within so many shorter sides: in those, and in words.
    pub fn scale_bar(&self, most_sides: f64) -> (f64, String) {
        let most = most_sides * self.side;
        let power = 10f64.powf(most.log10().floor());
        let length = [5.0, 2.0].into_iter().find(|factor| factor * power <= most).unwrap_or(1.0) * power;
        let length = if self.has_north { length } else { length.max(1.0) };
        (length / self.side, self.length_in_words(length))
    }

    fn length_in_words(&self, length: f64) -> String {
        match (self.unit, length) {
            ("m", 1000.0..) => format!("{} km", brief(length / 1000.0)),
            ("cells", 1.0) => "1 cell".into(),
            (unit, _) => format!("{} {unit}", brief(length)),
        }
    }

    /// `EPSG:32617; 370 rows by 570 columns of 30 m; north is up`.
    pub fn in_words(&self, scene: &Scene) -> String {
        let shape = scene.values.shape();
        if !self.has_north {
            return format!("No map coordinates; {shape}");
        }
        let [across, down] = [0, 2].map(|at| self.length_in_words(self.side * self.axes[at].hypot(self.axes[at + 1])));
        let size = if across == down { across } else { format!("{across} by {down}") };
        let is_by_degrees = scene.metres_a_unit.is_some_and(|[east, north]| east != north);
        let where_true = if is_by_degrees { " at the middle latitude, where the scale is true" } else { "" };
        let crs = scene.crs.as_deref().unwrap_or("Unknown coordinate system");
        format!("{crs}; {shape} of {size}{where_true}; grid north is up")
    }
}

#[cfg(test)]
mod tests {
    use landbridge::Grid;

    use super::*;

    fn lying(transform: [f64; 6]) -> Geography {
        let grid = Grid::from_rows(&[[0]]).unwrap();
        let mut scene = Scene::new(&grid, None);
        (scene.transform, scene.metres_a_unit) = (Some(transform), Some([1.0; 2]));
        Geography::of(&scene)
    }

    #[test]
    fn north_is_up_and_cells_keep_their_shape() {
        assert_eq!(lying([0.0, 30.0, 0.0, 0.0, 0.0, -30.1]).axes, [1.0, 0.0, 0.0, 1.0]);
        assert_eq!(lying([0.0, 30.0, 0.0, 0.0, 0.0, 10.0]).axes, [3.0, 0.0, 0.0, -1.0]);
        assert_eq!(lying([0.0, 0.0, 30.0, 0.0, 30.0, 0.0]).axes, [0.0, -1.0, 1.0, 0.0]);
        assert_eq!(lying([0.0; 6]), Geography::BY_CELLS);
    }

    #[test]
    fn a_scale_bar_has_a_round_length() {
        let geography = lying([0.0, 25.0, 0.0, 0.0, 0.0, -25.0]);
        assert_eq!([3.0, 90.0].map(|most| geography.scale_bar(most)), [(2.0, "50 m".into()), (80.0, "2 km".into())]);
        assert_eq!(Geography::BY_CELLS.scale_bar(0.3), (1.0, "1 cell".into()));
    }
}
