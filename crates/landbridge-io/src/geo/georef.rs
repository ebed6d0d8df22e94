//! The affine transform between cells and map coordinates.

use landbridge::{Cell, Shape, message};

use super::{Crs, GeoTags, Point};
use crate::error::{Error, Result, refuse};
use crate::options::CRS;

/// Where a grid lies: an affine transform, and the coordinate system if it is known.
///
/// ```
/// use landbridge::{Cell, Shape};
/// use landbridge_io::Georef;
///
/// let georef = Georef::new([500_000.0, 30.0, 0.0, 4_000_000.0, 0.0, -30.0], Some("EPSG:32617".parse()?))?;
/// assert_eq!(georef.xy(Cell::new(0, 1)), [500_045.0, 3_999_985.0]);
/// assert_eq!(georef.cell_at_lonlat(Shape::new(9, 9)?, [-80.999, 36.144])?, Cell::new(2, 2));
/// # Ok::<(), landbridge_io::Error>(())
/// ```
#[derive(Debug, Clone)]
#[doc(alias("georeferencing", "affine", "world file"))]
pub struct Georef {
    pub(super) transform: [f64; 6],
    pub(super) crs: Option<Crs>,
    pub(super) tags: Option<GeoTags>,
}

impl Georef {
    /// Takes a transform in GDAL's order: `x = t[0] + col * t[1] + row * t[2]` and
    /// `y = t[3] + col * t[4] + row * t[5]`, from the grid's outer corner. Its cells must have an area.
    pub fn new(transform: [f64; 6], crs: Option<Crs>) -> Result<Self> {
        let georef = Self { transform, crs, tags: None };
        if !transform.iter().all(|number| number.is_finite()) || !georef.determinant().is_normal() {
            refuse!("the transform {transform:?} gives no cell size");
        }
        Ok(georef)
    }

    /// The same transform in another system. Nothing is reprojected.
    #[doc(alias = "assign projection")]
    pub fn with_crs(self, crs: Crs) -> Self {
        Self { crs: Some(crs), tags: None, ..self }
    }

    /// Where a window lies whose first cell is `corner`.
    #[doc(alias("window", "clip"))]
    pub fn starting_at(&self, corner: Cell) -> Self {
        if corner == Cell::new(0, 0) {
            return self.clone();
        }
        let [_, a, b, _, d, e] = self.transform;
        let [x, y] = self.on_map([corner.col as f64, corner.row as f64]);
        let tags = self.tags.clone().map(|tags| tags.starting_at(corner));
        Self { transform: [x, a, b, y, d, e], crs: self.crs.clone(), tags }
    }

    /// The transform, in GDAL's order.
    #[doc(alias = "geotransform")]
    pub fn transform(&self) -> [f64; 6] {
        self.transform
    }

    /// The coordinate system, if there is one.
    pub fn crs(&self) -> Option<&Crs> {
        self.crs.as_ref()
    }

    /// The coordinate system's EPSG code, if it has one.
    pub fn epsg(&self) -> Option<u32> {
        self.crs.as_ref()?.epsg()
    }

    /// The map coordinates of a cell's centre.
    #[doc(alias = "pixel to world")]
    pub fn xy(&self, cell: Cell) -> [f64; 2] {
        self.on_map([cell.col as f64 + 0.5, cell.row as f64 + 0.5])
    }

    /// The longitude, from -180 to 180, and the latitude of a cell's centre on WGS 84.
    pub fn lonlat(&self, cell: Cell) -> Result<[f64; 2]> {
        self.check_lonlat().map_err(Error::untyped)?;
        let Some([lon, lat]) = self.known_crs()?.to(Crs::wgs84())?(self.xy(cell)) else {
            refuse!("cell {cell} has no longitude and latitude: it lies outside its projection");
        };
        Ok([lon - 360.0 * (lon / 360.0).round_ties_even(), lat])
    }

    /// Fails, with an [`Error::Setting`], unless the coordinates can be turned into longitude and latitude.
    pub fn check_lonlat(&self) -> Result<()> {
        self.known_crs()?.to(Crs::wgs84()).map(drop)
    }

    pub(crate) fn known_crs(&self) -> Result<&Crs> {
        self.crs.as_ref().ok_or_else(|| {
            message!("the raster has map coordinates but no coordinate system; name it with ", CRS).into()
        })
    }

    /// A cell's area in map units. It is negative on a north-up grid.
    pub(crate) fn determinant(&self) -> f64 {
        let [_, a, b, _, d, e] = self.transform;
        a * e - b * d
    }

    pub(crate) fn on_map(&self, [col, row]: Point) -> Point {
        let [x, a, b, y, d, e] = self.transform;
        [x + col * a + row * b, y + col * d + row * e]
    }

    pub(crate) fn on_grid(&self, [x, y]: Point) -> Point {
        let [left, a, b, top, d, e] = self.transform;
        let x = x - left;
        let y = y - top;
        let area = self.determinant();
        // One division keeps a point that lies on a cell's edge exactly there.
        if b == 0.0 && d == 0.0 { [x / a, y / e] } else { [(x * e - y * b) / area, (y * a - x * d) / area] }
    }

    /// Points around the grid's rim in map coordinates, `steps` to a side.
    pub(crate) fn rim(&self, shape: Shape, steps: usize) -> impl Iterator<Item = Point> {
        let (cols, rows) = (shape.cols() as f64, shape.rows() as f64);
        (0..steps).map(move |step| step as f64 / steps as f64).flat_map(move |t| {
            [[t, 0.0], [1.0, t], [1.0 - t, 1.0], [0.0, 1.0 - t]].map(|[u, v]| self.on_map([u * cols, v * rows]))
        })
    }
}
