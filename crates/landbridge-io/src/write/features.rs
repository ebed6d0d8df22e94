//! GeoJSON (RFC 7946): a FeatureCollection in longitude and latitude, written a feature at a time.

use std::io::{self, Write};

use landbridge::{Cell, Control, Place, Run};
use serde_json::Value;

use super::polar::{Pole, Stop};
use crate::error::{Result, refuse};
use crate::geo::{Crs, Georef, Point, Unit};
use crate::vector::{Corner, outlines, signed_area};

/// Degrees are rounded to nine decimals, a tenth of a millimetre.
const PRECISION: f64 = 1e9;
const EARTH_RADIUS: f64 = 6.4e6;
/// A run has at most four corners, each held as a corner and as a position, and its share of the rings' lists.
const BYTES_A_RUN: u64 = 200;
/// Points projected between looks at the control.
const BATCH: usize = 1 << 14;

/// Open rings of longitudes and latitudes, the shell first.
type Polygon = Vec<Vec<Point>>;

/// Writes features, one a line. Properties are given as a JSON object.
///
/// A feature that crosses the antimeridian is not cut there: its longitudes run on past 180. An area round
/// a pole is slit from the pole outwards, so that it spans one turn of longitude.
///
/// ```
/// use landbridge::Cell;
/// use landbridge_io::{FeatureWriter, Georef};
///
/// let georef = Georef::new([10.0, 1.0, 0.0, 60.0, 0.0, -1.0], Some("EPSG:4326".parse()?))?;
/// let mut features = FeatureWriter::new(Vec::new(), Some(&georef), &Default::default())?;
/// features.line(&[Cell::new(0, 0), Cell::new(0, 1)], &serde_json::json!({"cost": 2}))?;
/// assert!(String::from_utf8(features.finish()?).unwrap().contains("[[10.5,59.5],[11.5,59.5]]"));
/// # Ok::<(), landbridge_io::Error>(())
/// ```
#[doc(alias = "GeoJSON")]
pub struct FeatureWriter<'a, W: Write> {
    out: W,
    georef: &'a Georef,
    to_lonlat: Box<dyn Fn(Point) -> Option<Point> + 'a>,
    /// The most cells between two corners of an outline.
    longest_side: u32,
    poles: Vec<Pole>,
    empty: bool,
    control: Control<'a>,
}

impl<'a, W: Write> FeatureWriter<'a, W> {
    /// Starts the collection. It fails if the grid's longitudes and latitudes cannot be had.
    pub fn new(out: W, georef: Option<&'a Georef>, control: &Control<'a>) -> Result<Self> {
        Self::start(out, georef, control).map_err(|error| error.for_control(control))
    }

    fn start(mut out: W, georef: Option<&'a Georef>, control: &Control<'a>) -> Result<Self> {
        let Some(georef) = georef else {
            refuse!("GeoJSON is in longitude and latitude, but the raster has no georeferencing (no transform or CRS)");
        };
        let crs = georef.known_crs()?;
        let to_lonlat = Box::new(crs.to(Crs::wgs84())?);
        // A straight side bows in lon/lat by about its length squared over 8 radii. That is kept to 1% of a cell.
        let longest_side = match crs.unit()? {
            Unit::Metres(size) => (0.08 * EARTH_RADIUS / (georef.determinant().abs().sqrt() * size)).sqrt() as u32,
            Unit::Degrees(_) => u32::MAX,
        };
        out.write_all(br#"{"type":"FeatureCollection","features":["#)?;
        Ok(Self {
            out,
            georef,
            to_lonlat,
            longest_side: longest_side.max(1),
            poles: Pole::all(georef),
            empty: true,
            control: *control,
        })
    }

    /// Adds a `Point` at a cell's centre.
    pub fn point(&mut self, cell: Cell, properties: &Value) -> Result<()> {
        let points = self.project([self.georef.xy(cell)], &mut None)?;
        self.feature("Point", properties, |out| serde_json::to_writer(out, &points[0]))
    }

    /// Adds a `LineString` through the centres of cells. A lone cell is given twice; no cells add no feature.
    pub fn line(&mut self, cells: &[Cell], properties: &Value) -> Result<()> {
        let mut points = self.project(cells.iter().map(|&cell| self.georef.xy(cell)), &mut None)?;
        match *points {
            [] => return Ok(()),
            [only] => points.push(only),
            _ => {}
        }
        self.feature("LineString", properties, |out| serde_json::to_writer(out, &points))
    }

    /// Adds the outline of some cells as a valid `Polygon`, or a `MultiPolygon` if not all touch side to side.
    /// Shells run anticlockwise and holes clockwise. No cells add no feature.
    #[doc(alias("polygonize", "vectorize"))]
    pub fn area(&mut self, cells: &Place, properties: &Value) -> Result<()> {
        let runs = cells.runs();
        self.control.reserve(runs.len() as u64 * BYTES_A_RUN)?;
        let mut polygons = match self.poles.iter().find(|pole| pole.is_near(runs)) {
            Some(pole) => self.polar_polygons(pole, runs)?,
            None => self.polygons(runs)?,
        };
        for (number, ring) in polygons.iter_mut().flat_map(|rings| rings.iter_mut().enumerate()) {
            ring.push(ring[0]);
            if (signed_area(ring) > 0.0) != (number == 0) {
                ring.reverse();
            }
        }
        match &*polygons {
            [] => Ok(()),
            [only] => self.feature("Polygon", properties, |out| serde_json::to_writer(out, only)),
            all => self.feature("MultiPolygon", properties, |out| serde_json::to_writer(out, all)),
        }
    }

    /// Ends the collection.
    pub fn finish(mut self) -> Result<W> {
        self.out.write_all(b"\n]}\n")?;
        self.out.flush()?;
        Ok(self.out)
    }

    fn feature(
        &mut self,
        kind: &str,
        properties: &Value,
        coordinates: impl FnOnce(&mut W) -> serde_json::Result<()>,
    ) -> Result<()> {
        self.out.write_all(if std::mem::take(&mut self.empty) { b"\n" } else { b",\n" })?;
        write!(
            self.out,
            r#"{{"type":"Feature","properties":{properties},"geometry":{{"type":"{kind}","coordinates":"#
        )?;
        coordinates(&mut self.out).map_err(io::Error::from)?;
        Ok(self.out.write_all(b"}}")?)
    }

    fn polygons(&self, runs: &[Run]) -> Result<Vec<Polygon>> {
        let outlines = outlines(runs);
        let mut polygons = Vec::new();
        let mut seen = None;
        let mut done = 0;
        let total = outlines.iter().flatten().map(Vec::len).sum();
        for outline in outlines {
            let mut rings = Vec::new();
            for corners in outline {
                let mut ring = Vec::new();
                for batch in Vec::from_iter(self.along(&corners)).chunks(BATCH) {
                    self.control.advance("outlining", done + ring.len(), total)?;
                    ring.extend(self.project(batch.iter().copied(), &mut seen)?);
                }
                done += corners.len();
                rings.push(ring);
            }
            polygons.push(rings);
        }
        Ok(polygons)
    }

    fn polar_polygons(&self, pole: &Pole, runs: &[Run]) -> Result<Vec<Polygon>> {
        let ring = |stops: Vec<Stop>| {
            let mut placed = Vec::new();
            for (number, stop) in stops.iter().enumerate() {
                if number % BATCH == 0 {
                    self.control.advance("outlining", number, stops.len())?;
                }
                placed.push(stop.map(|(at, near)| self.lonlat(self.georef.on_map(at), Some(near))).transpose()?);
            }
            Ok(pole.ring(&placed).into_iter().map(rounded).collect())
        };
        pole.outlines(runs).into_iter().map(|rings| rings.into_iter().map(ring).collect()).collect()
    }

    /// A ring's corners on the map. Long sides are broken on one lattice, so that neighbours share their vertices.
    fn along(&self, ring: &[Corner]) -> impl Iterator<Item = Point> {
        let step = i64::from(self.longest_side);
        ring.iter().zip(ring.iter().cycle().skip(1)).flat_map(move |(from, to)| {
            let axis = usize::from(from[0] == to[0]);
            let (start, end) = (i64::from(from[axis]), i64::from(to[axis]));
            let stops = std::iter::successors(Some(start), move |&at| match start < end {
                true => Some((at / step + 1) * step).filter(|&next| next < end),
                false => Some((at - 1) / step * step).filter(|&next| next > end),
            });
            stops.map(move |stop| {
                let mut at = from.map(f64::from);
                at[axis] = stop as f64;
                self.georef.on_map(at)
            })
        })
    }

    /// Longitudes and latitudes. `seen` is the feature's first and latest longitude, before they were put in range.
    fn project(&self, points: impl IntoIterator<Item = Point>, seen: &mut Option<[f64; 2]>) -> Result<Vec<Point>> {
        let geographic = self.georef.crs().is_some_and(Crs::is_geographic);
        let project = |xy: Point| {
            let [lon, lat] = self.lonlat(xy, if geographic { Some(xy[0]) } else { seen.map(|[_, latest]| latest) })?;
            let [first, latest] = seen.get_or_insert([lon; 2]);
            *latest = lon;
            Ok(rounded([lon - whole_turns(*first), lat]))
        };
        points.into_iter().map(project).collect()
    }

    /// A projection, or a datum shift, jumps by 360 at the antimeridian, so the longitude is taken `near` another.
    fn lonlat(&self, xy: Point, near: Option<f64>) -> Result<Point> {
        let Some([lon, lat]) = (self.to_lonlat)(xy) else {
            refuse!("xy:{},{} has no longitude and latitude: it lies outside its projection", xy[0], xy[1]);
        };
        Ok([lon - whole_turns(lon - near.unwrap_or(lon)), lat])
    }
}

fn whole_turns(degrees: f64) -> f64 {
    360.0 * (degrees / 360.0).round_ties_even()
}

fn rounded(point: Point) -> Point {
    point.map(|degrees| (degrees * PRECISION).round() / PRECISION)
}
