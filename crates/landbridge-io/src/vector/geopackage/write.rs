//! Writing a GeoPackage, in the raster's own coordinates.

use std::io::Write;

use geozero::wkb::{WkbDialect, WkbWriter};
use geozero::{CoordDimensions, GeomProcessor};
use landbridge::{Cell, Control, Place};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB, params, params_from_iter};
use serde_json::Value;

use super::identifier;
use crate::error::{Error, Result, refuse};
use crate::geo::{Crs, Georef, Point, bounds};
use crate::vector::{outlines, signed_area};

/// The number of a system that has no EPSG code, as GDAL gives it.
const CUSTOM_SYSTEM: i32 = 100_000;
const NO_SYSTEM: i32 = -1;
/// A run has at most four corners, each held as a corner, as a position and in the geometry's bytes.
const BYTES_A_RUN: u64 = 250;

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FieldType {
    Integer,
    Real,
    Text,
}

/// What the features of a layer are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum GeometryType {
    Point,
    LineString,
    MultiPolygon,
}

/// Builds a GeoPackage in memory, a layer at a time. Its features are those of a [`FeatureWriter`](crate::FeatureWriter).
///
/// ```
/// use landbridge::Cell;
/// use landbridge_io::{FieldType, GeoPackageWriter, GeometryType, Georef};
///
/// let georef = Georef::new([5e5, 30.0, 0.0, 4e6, 0.0, -30.0], Some("EPSG:32617".parse()?))?;
/// let mut package = GeoPackageWriter::new(Some(&georef), &Default::default())?;
/// package.layer("dens", GeometryType::Point, &[("name", FieldType::Text)])?;
/// package.point(Cell::new(2, 3), &["Oak".into()])?;
/// assert!(package.finish(Vec::new())?.starts_with(b"SQLite"));
/// # Ok::<(), landbridge_io::Error>(())
/// ```
pub struct GeoPackageWriter<'a> {
    database: Connection,
    georef: &'a Georef,
    system: i32,
    layer: Option<OpenLayer>,
    bytes: u64,
    control: Control<'a>,
}

struct OpenLayer {
    name: String,
    geometry: GeometryType,
    insert: String,
    extent: Option<[Point; 2]>,
}

type Wkb<'a> = WkbWriter<&'a mut Vec<u8>>;

impl<'a> GeoPackageWriter<'a> {
    /// Starts a package. It fails if the grid has no georeferencing; a coordinate system is not needed.
    pub fn new(georef: Option<&'a Georef>, control: &Control<'a>) -> Result<Self> {
        let Some(georef) = georef else {
            refuse!("a GeoPackage is in map coordinates, but the raster has no georeferencing (no transform or CRS)");
        };
        let database = Connection::open_in_memory().map_err(failed)?;
        database.execute_batch(concat!(include_str!("schema.sql"), "BEGIN;")).map_err(failed)?;
        add_system(&database, Crs::wgs84())?;
        let system = georef.crs().map_or(Ok(NO_SYSTEM), |crs| add_system(&database, crs))?;
        Ok(Self { database, georef, system, layer: None, bytes: 0, control: *control })
    }

    /// Starts a layer, which takes the features that follow. Each has a value for each of these fields.
    pub fn layer(&mut self, name: &str, geometry: GeometryType, fields: &[(&str, FieldType)]) -> Result<()> {
        self.end_layer()?;
        let sql_name = |kind: &dyn std::fmt::Debug| format!("{kind:?}").to_uppercase();
        let (table, kind) = (identifier(name), sql_name(&geometry));
        let columns =
            String::from_iter(fields.iter().map(|(name, it)| format!(", {} {}", identifier(name), sql_name(it))));
        let create =
            format!("CREATE TABLE {table} (fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, geom {kind}{columns})");
        let list =
            "INSERT INTO gpkg_contents (table_name, data_type, identifier, srs_id) VALUES (?1, 'features', ?1, ?2)";
        let describe = "INSERT INTO gpkg_geometry_columns VALUES (?, 'geom', ?, ?, 0, 0)";
        self.database.execute(&create, []).map_err(failed)?;
        self.database.execute(list, params![name, self.system]).map_err(failed)?;
        self.database.execute(describe, params![name, kind, self.system]).map_err(failed)?;
        let insert = format!("INSERT INTO {table} VALUES (NULL, ?{})", ", ?".repeat(fields.len()));
        self.layer = Some(OpenLayer { name: name.into(), geometry, insert, extent: None });
        Ok(())
    }

    /// Adds a point at a cell's centre.
    pub fn point(&mut self, cell: Cell, values: &[Value]) -> Result<()> {
        let point @ [x, y] = self.georef.xy(cell);
        self.feature(GeometryType::Point, [point; 2], values, |wkb| {
            wkb.point_begin(0).and_then(|()| wkb.xy(x, y, 0)).and_then(|()| wkb.point_end(0))
        })
    }

    /// Adds a line through the centres of cells. A lone cell is given twice; no cells add no feature.
    pub fn line(&mut self, cells: &[Cell], values: &[Value]) -> Result<()> {
        let mut points = Vec::from_iter(cells.iter().map(|&cell| self.georef.xy(cell)));
        match *points {
            [] => return Ok(()),
            [only] => points.push(only),
            _ => {}
        }
        let extent = bounds(points.iter().copied());
        self.feature(GeometryType::LineString, extent, values, |wkb| write_line(wkb, &points, true, 0))
    }

    /// Adds the outline of some cells as a valid MultiPolygon. No cells add no feature.
    pub fn area(&mut self, cells: &Place, values: &[Value]) -> Result<()> {
        if cells.runs().is_empty() {
            return Ok(());
        }
        self.control.reserve(self.bytes + cells.runs().len() as u64 * BYTES_A_RUN)?;
        let ring = |(index, corners): (usize, Vec<[u32; 2]>)| {
            let closed = corners.iter().chain(&corners[..1]);
            let mut ring = Vec::from_iter(closed.map(|corner| self.georef.on_map(corner.map(f64::from))));
            if (signed_area(&ring) > 0.0) != (index == 0) {
                ring.reverse();
            }
            ring
        };
        let rings = |outline: Vec<_>| Vec::from_iter(outline.into_iter().enumerate().map(ring));
        let polygons = Vec::from_iter(outlines(cells.runs()).into_iter().map(rings));
        let extent = bounds(polygons.iter().flat_map(|rings| &rings[0]).copied());
        self.feature(GeometryType::MultiPolygon, extent, values, |wkb| {
            wkb.multipolygon_begin(polygons.len(), 0)?;
            for (index, rings) in polygons.iter().enumerate() {
                wkb.polygon_begin(false, rings.len(), index)?;
                rings.iter().enumerate().try_for_each(|(index, ring)| write_line(wkb, ring, false, index))?;
                wkb.polygon_end(false, index)?;
            }
            wkb.multipolygon_end(0)
        })
    }

    /// Writes the package out.
    pub fn finish<W: Write>(mut self, mut out: W) -> Result<W> {
        self.end_layer()?;
        self.database.execute_batch("COMMIT").map_err(failed)?;
        out.write_all(&self.database.serialize(MAIN_DB).map_err(failed)?)?;
        out.flush()?;
        Ok(out)
    }

    fn feature(
        &mut self,
        geometry: GeometryType,
        extent @ [low, high]: [Point; 2],
        values: &[Value],
        write: impl FnOnce(&mut Wkb) -> geozero::error::Result<()>,
    ) -> Result<()> {
        let Some(layer) = self.layer.as_mut().filter(|layer| layer.geometry == geometry) else {
            refuse!("no layer was started for a {geometry:?}");
        };
        layer.extent = Some(bounds(layer.extent.into_iter().flatten().chain(extent)));
        let envelope =
            if geometry == GeometryType::Point { Vec::new() } else { vec![low[0], high[0], low[1], high[1]] };
        let mut blob = Vec::new();
        let (dialect, flat) = (WkbDialect::Geopackage, CoordDimensions::xy());
        write(&mut WkbWriter::with_opts(&mut blob, dialect, flat, Some(self.system), envelope)).map_err(failed)?;
        // The database is copied once more as it is written out.
        self.bytes += 2 * (blob.len() + 10 * values.len()) as u64;
        self.control.reserve(self.bytes)?;
        let row = [ValueRef::Blob(&blob)].into_iter().chain(values.iter().map(sql_value));
        let mut insert = self.database.prepare_cached(&layer.insert).map_err(failed)?;
        insert.execute(params_from_iter(row)).map(drop).map_err(failed)
    }

    fn end_layer(&mut self) -> Result<()> {
        let Some(OpenLayer { name, extent: Some([low, high]), .. }) = self.layer.take() else { return Ok(()) };
        let update = "UPDATE gpkg_contents SET min_x = ?, min_y = ?, max_x = ?, max_y = ? WHERE table_name = ?";
        self.database.execute(update, params![low[0], low[1], high[0], high[1], name]).map(drop).map_err(failed)
    }
}

/// Lists a system in the package, and gives its number there.
fn add_system(database: &Connection, crs: &Crs) -> Result<i32> {
    let (authority, number) = match (crs.epsg(), crs.wkt()) {
        (Some(code), _) => ("EPSG", code as i32),
        (None, Some(wkt)) if wkt.contains('[') => ("NONE", CUSTOM_SYSTEM),
        _ => return Ok(NO_SYSTEM),
    };
    let insert = "INSERT OR IGNORE INTO gpkg_spatial_ref_sys VALUES (?1, ?2, ?3, ?2, ?4, NULL)";
    let row = params![crs.to_string(), number, authority, crs.wkt().unwrap_or("undefined")];
    database.execute(insert, row).map(|_| number).map_err(failed)
}

fn write_line(wkb: &mut Wkb, points: &[Point], is_whole: bool, index: usize) -> geozero::error::Result<()> {
    wkb.linestring_begin(is_whole, points.len(), index)?;
    points.iter().enumerate().try_for_each(|(index, &[x, y])| wkb.xy(x, y, index))?;
    wkb.linestring_end(is_whole, index)
}

fn sql_value(value: &Value) -> ValueRef<'_> {
    match value {
        Value::Bool(is_on) => ValueRef::Integer((*is_on).into()),
        Value::String(text) => ValueRef::Text(text.as_bytes()),
        other => other.as_i64().map(ValueRef::Integer).or(other.as_f64().map(ValueRef::Real)).unwrap_or(ValueRef::Null),
    }
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("the GeoPackage cannot be made: {cause}"))
}
