//! GeoJSON (RFC 7946), and the `crs` member of the 2008 format, which QGIS and GDAL still write.

use std::collections::HashSet;

use geojson::{Feature, GeoJson, GeometryValue, JsonObject, Position};
use serde_json::Value as Json;

use super::collector::Collector;
use super::geometry::{Geometries, Role};
use super::value::Value;
use crate::error::{Error, Result, refuse};
use crate::geo::{Crs, Point};

/// Whether text is GeoJSON, and not one of the grids that are JSON objects too.
pub(super) fn is_geojson(text: &str) -> bool {
    let keys = ["\"coordinates\"", "\"Feature", "\"geometries\""];
    text.trim_start().starts_with('{') && keys.iter().any(|key| text.contains(key))
}

/// Collects the features, and gives the members beside them.
pub(super) fn collect(text: &str, collector: &mut Collector) -> Result<Option<JsonObject>> {
    let broken = |cause: serde_json::Error| match cause.is_eof() {
        true => Error::Input(format!("the GeoJSON is cut short: {cause}")),
        false => Error::Input(format!("not GeoJSON: {cause}")),
    };
    let (members, features) = match serde_json::from_str(text).map_err(broken)? {
        GeoJson::Geometry(mut geometry) => (geometry.foreign_members.take(), vec![Feature::from(geometry)]),
        GeoJson::Feature(mut feature) => (feature.foreign_members.take(), vec![feature]),
        GeoJson::FeatureCollection(all) => (all.foreign_members, all.features),
    };
    let mut seen = HashSet::new();
    let keys = features.iter().flat_map(|feature| feature.properties.iter().flat_map(|properties| properties.keys()));
    let fields = Vec::from_iter(keys.filter(|&key| seen.insert(key)).cloned());
    let columns = collector.selection.columns_among(&fields)?;
    for feature in features {
        let values = columns.iter().map(|&column| feature.property(&fields[column]).map_or(Value::Null, value));
        let geometry = feature.geometry.as_ref();
        collector.offer(values.collect(), |found| geometry.map_or(Ok(()), |it| add(&it.value, found)))?;
    }
    Ok(members)
}

/// Collects the features, and gives their system.
pub(super) fn read(text: &str, collector: &mut Collector) -> Result<Crs> {
    let members = collect(text, collector)?;
    let crs = match members.as_ref().and_then(|members| members.get("crs")).filter(|crs| !crs.is_null()) {
        Some(member) => named_crs(&member["properties"])?,
        None => Crs::wgs84().clone(),
    };
    if let Some([x, y]) = stray_point(collector, &crs) {
        refuse!("{x},{y} is not a longitude and latitude; GeoJSON in other coordinates needs a `crs` member");
    }
    Ok(crs)
}

/// A point that should be a longitude and a latitude, and cannot be.
pub(super) fn stray_point(collector: &Collector, crs: &Crs) -> Option<Point> {
    let stray = collector.points().iter().find(|[x, y]| x.abs() > 720.0 || y.abs() > 90.001);
    stray.copied().filter(|_| crs.epsg() == Some(4326))
}

fn named_crs(properties: &Json) -> Result<Crs> {
    match (&properties["name"], &properties["code"]) {
        (Json::String(name), _) => name.parse(),
        (_, Json::Number(code)) => code.to_string().parse(),
        _ => refuse!("its `crs` member has no name, such as EPSG:32617"),
    }
}

fn value(json: &Json) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::String(text) => Value::text(text),
        Json::Number(number) => {
            number.as_i128().map(Value::whole).or(number.as_f64().map(Value::real)).unwrap_or(Value::Null)
        }
        other => Value::Text(other.to_string()),
    }
}

/// The parser has limited how deep collections nest.
fn add(geometry: &GeometryValue, found: &mut Geometries) -> Result<()> {
    match geometry {
        GeometryValue::Point { coordinates } if coordinates.as_slice().is_empty() => {}
        GeometryValue::Point { coordinates } => found.add_point(point(coordinates)?),
        GeometryValue::MultiPoint { coordinates } => {
            coordinates.iter().try_for_each(|position| point(position).map(|point| found.add_point(point)))?;
        }
        GeometryValue::LineString { coordinates } => add_path(Role::Line, coordinates, found)?,
        GeometryValue::MultiLineString { coordinates } => {
            coordinates.iter().try_for_each(|line| add_path(Role::Line, line, found))?;
        }
        GeometryValue::Polygon { coordinates } => add_rings(coordinates, found)?,
        GeometryValue::MultiPolygon { coordinates } => coordinates.iter().try_for_each(|it| add_rings(it, found))?,
        GeometryValue::GeometryCollection { geometries } => {
            geometries.iter().try_for_each(|it| add(&it.value, found))?
        }
    }
    found.end_geometry();
    Ok(())
}

fn add_rings(rings: &[Vec<Position>], found: &mut Geometries) -> Result<()> {
    rings.iter().enumerate().try_for_each(|(index, ring)| add_path(Role::ring(index), ring, found))
}

fn add_path(role: Role, positions: &[Position], found: &mut Geometries) -> Result<()> {
    for position in positions {
        found.points.push(point(position)?);
    }
    found.end_path(role);
    Ok(())
}

fn point(position: &Position) -> Result<Point> {
    match *position.as_slice() {
        [x, y, ..] => Ok([x, y]),
        _ => refuse!("a position has fewer than two coordinates"),
    }
}
