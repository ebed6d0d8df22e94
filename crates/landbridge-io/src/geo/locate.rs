//! The cell under a point. A point off the map is refused, and never wrapped or moved.

use landbridge::{Cell, Shape};

use super::{Crs, Georef, Point, Unit};
use crate::error::{Error, Result};

/// Points on each side of the grid, to follow its curve in another system.
const RIM_STEPS: usize = 32;
/// A point this share of a cell outside the grid is on its border.
const ON_THE_BORDER: f64 = 1e-9;

impl Georef {
    /// The cell under map coordinates. The error for a point off the grid gives the extent.
    #[doc(alias("rowcol", "world to pixel"))]
    pub fn cell_at_xy(&self, shape: Shape, [x, y]: [f64; 2]) -> Result<Cell> {
        self.cell_holding(shape, [x, y])
            .ok_or_else(|| Error::Input(format!("xy:{x},{y} is off the grid, which spans {}", self.extent(shape))))
    }

    /// The cell under a longitude and latitude on WGS 84. The error for a point off the grid gives the extent.
    pub fn cell_at_lonlat(&self, shape: Shape, [lon, lat]: [f64; 2]) -> Result<Cell> {
        self.cell_at(shape, Crs::wgs84(), [lon, lat]).map_err(Error::untyped)?.ok_or_else(|| {
            let extent = self.extent_in(shape, Crs::wgs84());
            Error::Input(format!("lonlat:{lon},{lat} is off the grid, which spans {extent}"))
        })
    }

    /// The cell under a point of any system.
    pub(crate) fn cell_at(&self, shape: Shape, crs: &Crs, point: Point) -> Result<Option<Cell>> {
        let own = self.known_crs()?;
        let usual = turn(crs).is_none_or(|turn| point[0].abs() <= turn / 2.0);
        let Some([x, y]) = crs.to(own)?(point).filter(|_| usual || own.is_geographic()) else { return Ok(None) };
        // 170° W is 190° E on a grid that counts longitude past 180.
        let turn = turn(own).filter(|_| usual).unwrap_or(0.0);
        Ok([x, x + turn, x - turn].into_iter().find_map(|x| self.cell_holding(shape, [x, y])))
    }

    /// The cell under map coordinates. A point on the outer border is on the grid, though rounding may have moved it.
    pub(crate) fn cell_holding(&self, shape: Shape, [x, y]: Point) -> Option<Cell> {
        let [col, row] = self.on_grid([x, y]);
        // Where cells are tiny beside the coordinates, the coordinates' last digits count for more.
        let digits = 4.0 * f64::EPSILON * x.abs().max(y.abs()) / self.determinant().abs().sqrt();
        let slack = ON_THE_BORDER + digits.min(1e-6);
        let along =
            |at: f64, size: usize| (-slack..=size as f64 + slack).contains(&at).then(|| (at as usize).min(size - 1));
        Some(Cell::new(along(row, shape.rows())?, along(col, shape.cols())?))
    }

    /// The grid's extent in its own coordinates, in words.
    pub(crate) fn extent(&self, shape: Shape) -> String {
        let [[west, south], [east, north]] = bounds(self.rim(shape, 1)).map(|corner| corner.map(tidy));
        format!("x {west} to {east} and y {south} to {north}")
    }

    /// The grid's extent in another system, in words.
    pub(crate) fn extent_in(&self, shape: Shape, crs: &Crs) -> String {
        let Some(convert) = self.crs().and_then(|own| own.to(crs).ok()) else { return self.extent(shape) };
        let rim = self.rim(shape, RIM_STEPS).filter_map(convert);
        let [[west, south], [east, north]] = bounds(rim).map(|corner| corner.map(tidy));
        let (x, y) = if crs.is_geographic() { ("longitude", "latitude") } else { ("x", "y") };
        format!("{x} {west} to {east} and {y} {south} to {north}")
    }
}

/// A full circle of longitude in a geographic system's unit.
pub(crate) fn turn(crs: &Crs) -> Option<f64> {
    match crs.unit? {
        Unit::Degrees(size) => Some(360.0 / size),
        Unit::Metres(_) => None,
    }
}

/// The least and the greatest of each coordinate.
pub(crate) fn bounds(points: impl IntoIterator<Item = Point>) -> [Point; 2] {
    points.into_iter().fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], |[low, high], [x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}

/// Rounds away the noise of arithmetic, for a message.
pub(super) fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}
