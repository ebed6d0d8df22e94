//! An ESRI Shapefile: shapes in its `.shp`, their order in its `.shx` and their fields in its `.dbf`.

use std::io::Cursor;
use std::path::Path;

use shapefile::record::traits::HasXY;
use shapefile::{PolygonRing, Shape, ShapeReader};

use super::collector::Collector;
use super::dbf::Table;
use super::geometry::{Geometries, Role};
use crate::error::{Error, Result, refuse};
use crate::geo::{Crs, Point};
use crate::source::Bytes;

pub(super) const MAGIC: [u8; 4] = 9994u32.to_be_bytes();

/// `path` is the `.shp`'s, if the other files may lie beside it.
pub(super) fn read(bytes: &[u8], path: Option<&Path>, collector: &mut Collector) -> Result<Option<Crs>> {
    let budget = collector.budget;
    let beside = |extension: &str| {
        let cases = [extension.to_owned(), extension.to_uppercase()];
        let found = path.and_then(|path| cases.map(|it| path.with_extension(it)).into_iter().find(|it| it.is_file()));
        found.map(|path| Bytes::open(&path, budget).map_err(|error| error.in_file(&path))).transpose()
    };
    let (index, dbf, cpg) = (beside("shx")?, beside("dbf")?, beside("cpg")?);
    check_length("the Shapefile", bytes)?;
    index.as_deref().map_or(Ok(()), |index| check_length("its .shx", index))?;
    let table = dbf.as_deref().map(|dbf| Table::parse(dbf, cpg.as_deref())).transpose()?;
    let columns = match &table {
        Some(table) => collector.selection.columns_among(table.fields())?,
        None => collector.selection.columns_among(&[]).map_err(|error| error.at("it has no .dbf beside it"))?,
    };

    let mut count = 0;
    let mut offer = |shape: std::result::Result<Shape, shapefile::Error>| {
        count += 1;
        let values = match &table {
            Some(table) if count > table.len() || table.is_deleted(count - 1) => return Ok(()),
            Some(table) => table.values(count - 1, &columns)?,
            None => Vec::new(),
        };
        collector.offer(values, |found| add(shape.map_err(broken)?, found))
    };
    match &index {
        // Editing a shape moves it to the end of the file, and only the index then has the order.
        Some(index) => {
            let mut shapes = ShapeReader::with_shx(Cursor::new(bytes), &**index).map_err(broken)?;
            (0..).map_while(|number| shapes.read_nth_shape(number)).try_for_each(offer)?;
        }
        None => {
            for shape in ShapeReader::new(Cursor::new(bytes)).map_err(broken)?.iter_shapes() {
                offer(Ok(shape.map_err(broken)?))?;
            }
        }
    }
    if let Some(records) = table.as_ref().map(Table::len).filter(|&records| records != count) {
        refuse!("it has {count} shapes, but its .dbf has {records} records; they are not parts of one Shapefile");
    }
    let crs = path.map(Crs::beside).transpose()?.flatten();
    if crs.is_none() {
        collector.note("it has no .prj to name its coordinate system, so it is read in the raster's");
    }
    Ok(crs)
}

fn broken(cause: shapefile::Error) -> Error {
    Error::Input(format!("not a whole Shapefile: {cause}"))
}

/// The header of a `.shp` or `.shx` gives its length, in words of two bytes.
fn check_length(what: &str, bytes: &[u8]) -> Result<()> {
    let words = bytes.get(24..).and_then(<[u8]>::first_chunk).filter(|_| bytes.starts_with(&MAGIC));
    match words.map(|&words| 2 * u64::from(u32::from_be_bytes(words))) {
        Some(promised) if promised > bytes.len() as u64 => {
            refuse!("{what} is cut short: it has {} of its {promised} bytes", bytes.len())
        }
        _ => Ok(()),
    }
}

/// Heights and measures are not needed.
fn add(shape: Shape, found: &mut Geometries) -> Result<()> {
    match shape {
        Shape::NullShape => {}
        Shape::Point(point) => add_points(&[point], found),
        Shape::PointM(point) => add_points(&[point], found),
        Shape::PointZ(point) => add_points(&[point], found),
        Shape::Multipoint(all) => add_points(all.points(), found),
        Shape::MultipointM(all) => add_points(all.points(), found),
        Shape::MultipointZ(all) => add_points(all.points(), found),
        Shape::Polyline(line) => add_lines(line.parts(), found),
        Shape::PolylineM(line) => add_lines(line.parts(), found),
        Shape::PolylineZ(line) => add_lines(line.parts(), found),
        Shape::Polygon(area) => add_rings(area.rings(), found),
        Shape::PolygonM(area) => add_rings(area.rings(), found),
        Shape::PolygonZ(area) => add_rings(area.rings(), found),
        Shape::Multipatch(_) => refuse!("it is a 3D surface (a multipatch); save it as polygons"),
    }
    found.end_geometry();
    Ok(())
}

fn flat(points: &[impl HasXY]) -> impl Iterator<Item = Point> {
    points.iter().map(|point| [point.x(), point.y()])
}

fn add_points(points: &[impl HasXY], found: &mut Geometries) {
    flat(points).for_each(|point| found.add_point(point));
}

fn add_lines(parts: &[Vec<impl HasXY>], found: &mut Geometries) {
    parts.iter().for_each(|part| found.add_path(Role::Line, flat(part)));
}

/// Rings come in any order, so they all make one polygon.
fn add_rings(rings: &[PolygonRing<impl HasXY>], found: &mut Geometries) {
    for (index, ring) in rings.iter().enumerate() {
        // Some programs wind a lone ring the wrong way, but it is no hole.
        let is_hole = rings.len() > 1 && matches!(ring, PolygonRing::Inner(_));
        found.add_path(Role::Ring { starts_polygon: index == 0, is_hole }, flat(ring.points()));
    }
}
