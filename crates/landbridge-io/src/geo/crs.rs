//! Coordinate reference systems, and the way between each and longitude and latitude on WGS 84.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use landbridge::message;
use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::projection::{loses_its_axes, projection, unit_of};
use super::wkt::{Node, first_definition};
use super::{Point, Unit, identify};
use crate::error::{Error, Result, refuse};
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
}

impl Crs {
    /// The system that a `.prj` file describes, or none if the text is blank.
    pub fn from_prj(text: &str) -> Option<Self> {
        let text = text.trim();
        let unread =
            || Self { wkt: Some(text.to_owned()), ..Self::unknown("the system of a .prj file that is not WKT") };
        (!text.is_empty()).then(|| Self::from_wkt(text).or_else(|| text.parse().ok()).unwrap_or_else(unread))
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

    /// The definition as a `.prj` file would hold it, if it is known.
    pub fn wkt(&self) -> Option<&str> {
        self.wkt.as_deref()
    }

    /// Whether coordinates are longitude and latitude.
    pub(crate) fn is_geographic(&self) -> bool {
        matches!(self.unit, Some(Unit::Degrees(_)))
    }

    pub(crate) fn wgs84() -> &'static Self {
        &WGS84
    }

    pub(super) fn unknown(name: &str) -> Self {
        Self { name: name.to_owned(), epsg: None, wkt: None, unit: None, projection: None }
    }

    pub(super) fn from_epsg(code: u16) -> Option<Self> {
        let definition = super::definition(code)?;
        let node = Node::parse(definition.wkt);
        let projection = projection(definition.proj4).filter(|_| !loses_its_axes(code));
        Some(Self {
            name: node.as_ref().map(Node::name).unwrap_or_default().to_owned(),
            epsg: Some(code),
            wkt: Some(definition.wkt.to_owned()),
            unit: node.and_then(|node| node.unit()).or_else(|| projection.as_deref().map(unit_of)),
            projection,
        })
    }

    pub(super) fn from_wkt(text: &str) -> Option<Self> {
        let text = first_definition(text)?;
        let node = Node::parse(text)?;
        let definition = proj4wkt::wkt_to_projstring(text).ok();
        let epsg = node.epsg().or_else(|| identify::code(&node, definition.as_deref()?));
        let listed = epsg.and_then(super::definition).and_then(|listed| projection(listed.proj4));
        let projection = listed.or_else(|| projection(&identify::with_datum_shift(&node, definition?)));
        let projection = projection.filter(|_| !epsg.is_some_and(loses_its_axes));
        Some(Self { name: node.name().to_owned(), epsg, wkt: Some(text.to_owned()), unit: node.unit(), projection })
    }

    /// WKT cannot spell every PROJ string, so the string rides in the extension that GDAL reads.
    pub(super) fn from_proj(text: &str) -> Option<Self> {
        let projection = projection(text).filter(|_| !text.contains('"'))?;
        let (a, b) = projection.ellipse_parameters();
        let flattening = if a == b { 0.0 } else { a / (a - b) };
        let unit = unit_of(&projection);
        let geographic = format!(
            r#"GEOGCS["unknown",DATUM["unknown",SPHEROID["unknown",{a},{flattening}]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]"#
        );
        let extension = format!(r#"EXTENSION["PROJ4","{text}"]"#);
        let wkt = match unit {
            Unit::Degrees(_) => format!("{geographic},{extension}]"),
            Unit::Metres(size) => {
                format!(r#"PROJCS["unknown",{geographic}],PROJECTION["custom_proj4"],UNIT["unit",{size}],{extension}]"#)
            }
        };
        Some(Self { name: text.to_owned(), epsg: None, wkt: Some(wkt), unit: Some(unit), projection: Some(projection) })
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
        let projections = if same { None } else { Some((self.projection()?, other.projection()?)) };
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

/// Reads `EPSG:n` (or its OGC URN), a PROJ string or WKT.
impl FromStr for Crs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let upper = text.to_ascii_uppercase();
        let (authority, code) = upper.rsplit_once([':', '/']).unwrap_or(("EPSG", &upper));
        let crs = if text.contains('[') {
            Self::from_wkt(text)
        } else if text.contains("+proj=") {
            Self::from_proj(text)
        } else if code == "CRS84" {
            Some(WGS84.clone())
        } else if let (true, Ok(code)) = (authority.contains("EPSG"), code.parse::<u32>()) {
            let Some(crs) = u16::try_from(code).ok().and_then(Self::from_epsg) else {
                refuse!("EPSG:{code} is not a known coordinate system; give its PROJ string or WKT instead");
            };
            Some(crs)
        } else {
            None
        };
        crs.ok_or_else(|| {
            Error::Input(format!("`{text:.80}` is not a known coordinate system; give EPSG:n, a PROJ string or WKT"))
        })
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
