//! Reading one layer of a GeoPackage.

use std::ffi::OsString;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB, OpenFlags, OptionalExtension};

use super::{identifier, wkb};
use crate::error::{Error, Result, refuse};
use crate::geo::Crs;
use crate::vector::collector::Collector;
use crate::vector::value::Value;

/// The systems that stand for none: the standard's two, and GDAL's.
const UNDEFINED: [i64; 3] = [-1, 0, 99_999];
/// The bytes of SQLite's header that are 2 where changes go to a log beside the file, and otherwise 1.
const JOURNAL_MODE: Range<usize> = 18..20;

/// `path` is the file's, if it can be opened again.
pub(in crate::vector) fn read(bytes: &[u8], path: Option<&Path>, collector: &mut Collector) -> Result<Option<Crs>> {
    let log = path.map(|path| OsString::from_iter([path.as_os_str(), "-wal".as_ref()]));
    let has_log = log.is_some_and(|log| std::fs::metadata(log).is_ok_and(|log| log.len() > 0));
    if !has_log {
        check_length(bytes)?;
    }
    let database = open(bytes, path, has_log).map_err(damaged)?;
    let layers = layers(&database).map_err(damaged)?;
    if layers.is_empty() {
        refuse!("it has no layer of points, lines or polygons; if it holds a raster, convert that to GeoTIFF");
    }
    let names = Vec::from_iter(layers.iter().map(|layer| layer.0.clone()));
    let (table, geometry, system) = &layers[collector.selection.layer_among(&names)?];

    let everything = database.prepare(&format!("SELECT * FROM {}", identifier(table))).map_err(damaged)?;
    let is_field = |name: &&str| !name.eq_ignore_ascii_case(geometry);
    let fields = Vec::from_iter(everything.column_names().filter(is_field).map(String::from));
    let columns = collector.selection.columns_among(&fields)?;
    let wanted = [geometry].into_iter().chain(columns.iter().map(|&column| &fields[column]));
    let wanted = Vec::from_iter(wanted.map(|name| format!("layer.{}", identifier(name)))).join(", ");
    let query = format!("SELECT {wanted} FROM {} AS layer", identifier(table));
    let mut features = database.prepare(&query).map_err(damaged)?;
    let mut rows = features.query([]).map_err(damaged)?;
    while let Some(row) = rows.next().map_err(damaged)? {
        let values = (1..=columns.len()).map(|column| value(row.get_ref_unwrap(column))).collect();
        collector.offer(values, |found| match row.get_ref_unwrap(0) {
            ValueRef::Null => Ok(()),
            other => wkb::read(other.as_blob().unwrap_or_default(), found),
        })?;
    }

    let crs = crs(&database, *system).map_err(damaged)?;
    if crs.is_none() {
        collector.note("it names no coordinate system (CRS), so it is read in the raster's");
    }
    Ok(crs)
}

fn damaged(cause: rusqlite::Error) -> Error {
    Error::Input(format!("this is not a whole GeoPackage: {cause}"))
}

/// SQLite's header gives the size of a page, and their number where it was written with the change counter.
fn check_length(bytes: &[u8]) -> Result<()> {
    let Some(header) = bytes.first_chunk::<100>() else { refuse!("the GeoPackage is cut short in its header") };
    let number = |at: Range<usize>| header[at].iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
    let page = if number(16..18) == 1 { 1 << 16 } else { number(16..18) };
    let promised = page * number(28..32);
    if number(24..28) == number(92..96) && promised > bytes.len() as u64 {
        refuse!("the GeoPackage is cut short: it has {} of its {promised} bytes", bytes.len());
    }
    Ok(())
}

/// A GIS that has the file open keeps its latest changes in a log. Without one, nothing is locked or left beside it.
fn open(bytes: &[u8], path: Option<&Path>, has_log: bool) -> rusqlite::Result<Connection> {
    let database = match path {
        Some(path) => {
            let escaped = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02X}"));
            let uri = format!("file:{}?immutable={}", String::from_iter(escaped), u8::from(!has_log));
            Connection::open_with_flags(uri, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)?
        }
        None => {
            let without_log = bytes[..JOURNAL_MODE.start].chain(&[1u8, 1][..]).chain(&bytes[JOURNAL_MODE.end..]);
            let mut database = Connection::open_in_memory()?;
            database.deserialize_read_exact(MAIN_DB, without_log, bytes.len(), true)?;
            database
        }
    };
    database.pragma_update(None, "trusted_schema", false)?;
    // Each page is read once.
    database.pragma_update(None, "cache_size", 16)?;
    Ok(database)
}

/// Each table that has geometry, with that column and its system.
fn layers(database: &Connection) -> rusqlite::Result<Vec<(String, String, i64)>> {
    database.prepare("SELECT table_name FROM gpkg_contents")?;
    if !database.table_exists(None::<&str>, "gpkg_geometry_columns")? {
        return Ok(Vec::new());
    }
    let mut layers =
        database.prepare("SELECT table_name, column_name, srs_id FROM gpkg_geometry_columns ORDER BY 1")?;
    layers.query_map([], |row| row.try_into())?.collect()
}

fn crs(database: &Connection, system: i64) -> rusqlite::Result<Option<Crs>> {
    let describe = |row: &rusqlite::Row| {
        // The second is the column of the extension for WKT 2.
        let definitions = ["definition", "definition_12_063"].map(|column| row.get::<_, String>(column).ok());
        let wkt = definitions.into_iter().flatten().find(|text| text.contains('['));
        let (authority, code): (String, i64) = (row.get("organization")?, row.get("organization_coordsys_id")?);
        let listed = format!("{authority}:{code}");
        let has_authority = !authority.eq_ignore_ascii_case("none");
        let unknown = || Crs::from_prj(&listed).filter(|_| has_authority);
        let is_undefined = !has_authority && UNDEFINED.contains(&system);
        Ok(listed.parse().ok().or_else(|| Crs::from_prj(&wkt?)).or_else(unknown).filter(|_| !is_undefined))
    };
    Ok(database
        .query_row("SELECT * FROM gpkg_spatial_ref_sys WHERE srs_id = ?", [system], describe)
        .optional()?
        .flatten())
}

fn value(value: ValueRef) -> Value {
    match value {
        ValueRef::Null | ValueRef::Blob(_) => Value::Null,
        ValueRef::Integer(number) => Value::whole(number.into()),
        ValueRef::Real(number) => Value::real(number),
        ValueRef::Text(text) => Value::text(&String::from_utf8_lossy(text)),
    }
}
