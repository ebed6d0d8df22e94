//! Coordinate reference systems, and the way between each and longitude and latitude on WGS 84.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use landbridge::message;
use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::{Point, Unit, arcinfo};
use crate::error::{Error, Result};
use crate::options::CRS;

static WGS84: LazyLock<Crs> = LazyLock::new(|| Crs::from_epsg(4326).expect("EPSG:4326 is built in"));

/// A coordinate reference system.
///
/// A file may name a system whose projection is not known here. It is still carried to the output, and only what
/// needs longitude and latitude fails.
///
/// ```
/// let crs: landbridge_io::Crs = "EPSG:32617".parse()?;
/// assert_eq!(crs.epsg(), Some(32617));
/// # Ok::<(), landbridge_io::Error>(())
/// ```
#[derive(Debug, Clone)]
#[doc(alias("srs", "spatial reference", "projection"))]
pub struct Crs {
    pub(super) name: String,
    pub(super) epsg: Option<u16>,
    pub(super) wkt: Option<String>,
    pub(super) unit: Option<Unit>,
    pub(super) projection: Option<Arc<Proj>>,
    /// The code of a listed datum that is shifted from WGS 84, and the projection without that shift.
    pub(super) on_datum: Option<(&'static str, Arc<Proj>)>,
    /// The datum's name, if it needs a shift that is not known.
    pub(super) datum_without_shift: Option<String>,
}

impl Crs {
    /// The system that a `.prj` file describes, or none if the text is blank.
    pub fn from_prj(text: &str) -> Option<Self> {
        let text = text.trim();
        let unread =
            || Self { wkt: Some(text.to_owned()), ..Self::unknown("the system of a .prj file that is not understood") };
        (!text.is_empty()).then(|| text.parse().ok().or_else(|| arcinfo::read(text)).unwrap_or_else(unread))
    }

    /// The system in the `.prj` file beside a grid or a Shapefile, if there is one.
    pub(crate) fn beside(path: &Path) -> Result<Option<Self>> {
        let Some(prj) = ["prj", "PRJ"].map(|it| path.with_extension(it)).into_iter().find(|it| it.is_file()) else {
            return Ok(None);
        };
        let bytes = std::fs::read(&prj).map_err(|cause| Error::file(&prj, cause))?;
        Ok(Self::from_prj(&encoding_rs::UTF_8.decode(&bytes).0))
    }

    /// The system's EPSG code, if it has one.
    #[doc(alias = "srid")]
    pub fn epsg(&self) -> Option<u32> {
        self.epsg.map(u32::from)
    }

    /// The definition as a `.prj` file would hold it, if it is known: in the first version of WKT, where that can spell it.
    pub fn wkt(&self) -> Option<&str> {
        self.wkt.as_deref()
    }

    /// Its name with any code, like `WGS 84 / UTM zone 17N (EPSG:32617)`.
    #[doc(hidden)]
    pub fn title(&self) -> String {
        match (self.wkt().and_then(|wkt| wkt.split('"').nth(1)), self.epsg) {
            (Some(name), Some(_)) => format!("{} ({self})", name.replace('_', " ")),
            _ => self.to_string(),
        }
    }

    /// Whether coordinates are longitude and latitude.
    pub(crate) fn is_geographic(&self) -> bool {
        matches!(self.unit, Some(Unit::Degrees(_)))
    }

    pub(crate) fn wgs84() -> &'static Self {
        &WGS84
    }

    pub(super) fn unknown(name: &str) -> Self {
        let name = name.to_owned();
        Self { name, epsg: None, wkt: None, unit: None, projection: None, on_datum: None, datum_without_shift: None }
    }

    pub(crate) fn unit(&self) -> Result<Unit> {
        self.unit.ok_or_else(|| message!("the unit of {self} is not known; name the system with ", CRS).into())
    }

    pub(super) fn projection(&self) -> Result<&Proj> {
        self.projection.as_deref().ok_or_else(|| {
            message!("{self} cannot be turned into longitude and latitude; name the system with ", CRS).into()
        })
    }

    /// A function from this system's coordinates to another's. It gives nothing where a projection is undefined.
    pub(crate) fn to<'a>(&'a self, other: &'a Self) -> Result<impl Fn(Point) -> Option<Point> + Sync + use<'a>> {
        let same = self.epsg.is_some() && self.epsg == other.epsg || self.wkt.is_some() && self.wkt == other.wkt;
        let projections = match (&self.on_datum, &other.on_datum) {
            _ if same => None,
            // Each may have the shift that suits its own area, and the two would not cancel.
            (Some((datum, from)), Some((other, to))) if datum == other => Some((&**from, &**to)),
            _ => Some((self.projection()?, other.projection()?)),
        };
        let (scale, other_scale) = (self.scale(), other.scale());
        Ok(move |[x, y]: Point| {
            let (x, y) = match projections {
                Some((from, to)) => {
                    let (x, y) = transform_xy(from, to, x * scale, y * scale).ok()?;
                    (x / other_scale, y / other_scale)
                }
                None => (x, y),
            };
            (x.is_finite() && y.is_finite()).then_some([x, y])
        })
    }

    /// The projection library takes angles in radians, and lengths in the system's own unit.
    fn scale(&self) -> f64 {
        match self.unit {
            Some(Unit::Degrees(size)) => size.to_radians(),
            _ => 1.0,
        }
    }
}

impl fmt::Display for Crs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.epsg {
            Some(code) => write!(f, "EPSG:{code}"),
            None => f.write_str(&self.name),
        }
    }
}
