//! The lengths of steps and the areas of cells.

use geographiclib_rs::{Geodesic, InverseGeodesic};
use landbridge::{Shape, Spacing};

use super::{Crs, Georef, Unit};
use crate::error::{Error, Result, advise, refuse};
use crate::options::CRS;

/// A centre may lie this many degrees past a pole, as rounding leaves it.
const PAST_THE_POLE: f64 = 1e-3;

impl Georef {
    /// Step lengths and cell areas, for the engine.
    ///
    /// On a projected grid both are measured on the map: lengths in its units, areas in square metres (none without a
    /// CRS). On a lon/lat grid they are metres on the ellipsoid, which takes a few microseconds and 72 bytes a row.
    /// It fails if the CRS's unit is not known, and for a lon/lat grid in which neither rows nor columns follow parallels.
    #[doc(alias("resolution", "cell size", "geodesic"))]
    pub fn spacing(&self, shape: Shape) -> Result<Spacing> {
        self.typed_spacing(shape).map_err(Error::untyped)
    }

    /// [`spacing`](Self::spacing), with an [`Error::Setting`] where the error names options.
    pub fn typed_spacing(&self, shape: Shape) -> Result<Spacing> {
        let [_, a, b, _, d, e] = self.transform;
        let area = match self.crs().map(Crs::unit).transpose()? {
            Some(Unit::Degrees(size)) => return self.spacing_on_ellipsoid(shape, size),
            Some(Unit::Metres(size)) => Some(self.determinant().abs() * size * size),
            None => None,
        };
        Ok(Spacing::uniform((a, d), (b, e), area))
    }

    /// The metres in one unit of the [spacing](Self::spacing)'s lengths, if the CRS says.
    pub fn metres_a_unit(&self) -> Option<f64> {
        Some(match self.crs()?.unit().ok()? {
            Unit::Metres(size) => size,
            Unit::Degrees(_) => 1.0,
        })
    }

    /// The metres in one unit of x and of y, if the CRS says. For degrees, that is on a sphere at the grid's middle.
    #[doc(hidden)]
    pub fn metres_along_axes(&self, shape: Shape) -> Option<[f64; 2]> {
        const METRES_A_DEGREE: f64 = 111_195.0;
        Some(match self.crs()?.unit().ok()? {
            Unit::Metres(size) => [size; 2],
            Unit::Degrees(size) => {
                let latitude = self.xy(landbridge::Cell::new(shape.rows() / 2, shape.cols() / 2))[1] * size;
                [latitude.clamp(-89.0, 89.0).to_radians().cos(), 1.0].map(|share| share * size * METRES_A_DEGREE)
            }
        })
    }

    fn spacing_on_ellipsoid(&self, shape: Shape, unit: f64) -> Result<Spacing> {
        let [_, east_by_col, east_by_row, top, north_by_col, north_by_row] = self.transform.map(|part| part * unit);
        // Each line of cells follows a parallel. It is a row, or a column where the first axis is longitude.
        let is_by_column = north_by_col != 0.0;
        let (lines, width, shear, height) = match is_by_column {
            true => (shape.cols(), east_by_row, east_by_col, north_by_col),
            false => (shape.rows(), east_by_col, east_by_row, north_by_row),
        };
        if is_by_column && north_by_row != 0.0 {
            refuse!("metres cannot be measured on a rotated lon/lat grid; warp it to a north-up or projected one");
        }
        if [0, lines - 1].iter().any(|&line| (top + (line as f64 + 0.5) * height).abs() > 90.0 + PAST_THE_POLE) {
            advise!(
                "the grid is said to be in lon/lat, but spans ",
                self.extent(shape),
                "; name its system with ",
                CRS
            );
        }
        let (a, b) = self.known_crs()?.projection().or_else(|_| Crs::wgs84().projection())?.ellipse_parameters();
        let geodesic = Geodesic::new(a, 1.0 - b / a);
        let latitude = |line: f64| (top + line * height).clamp(-90.0, 90.0);
        let length = |line: usize, across: isize, along: isize| {
            let centre = line as f64 + 0.5;
            let east = along as f64 * width + across as f64 * shear;
            geodesic.inverse(latitude(centre), 0.0, latitude(centre + across as f64), east)
        };
        let area = |line: usize| {
            let [upper, lower] = [line, line + 1].map(|edge| area_from_equator(a, b, latitude(edge as f64)));
            ((upper - lower) * width.to_radians()).abs()
        };
        Ok(match is_by_column {
            true => Spacing::by_column(lines, |col, (down, right)| length(col, right, down), area),
            false => Spacing::by_row(lines, |row, (down, right)| length(row, down, right), area),
        })
    }
}

/// The area between the equator and a latitude, for one radian of longitude, on an ellipsoid with radii `a` and `b`.
fn area_from_equator(a: f64, b: f64, latitude: f64) -> f64 {
    let eccentricity = (1.0 - (b / a).powi(2)).sqrt();
    let sine = latitude.to_radians().sin();
    let scaled = eccentricity * sine;
    let tail = if eccentricity > 0.0 { scaled.atanh() / eccentricity } else { sine };
    b * b / 2.0 * (sine / (1.0 - scaled * scaled) + tail)
}
