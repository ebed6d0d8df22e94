//! Tables as the layers of a GeoPackage.

use std::io::Write;

use landbridge::{Control, Place};
use landbridge_io::{FieldType, GeoPackageWriter, GeometryType, Georef};
use serde_json::Value;

use crate::Result;
use crate::report::{Geometry, Row, Table};

/// A layer declares its types before its rows, so each layer's `table` is made twice.
pub(super) fn write<'a>(
    layers: &[&str],
    table: impl Fn(&str) -> Result<Table<'a>>,
    georef: Option<&Georef>,
    out: impl Write,
    control: &Control,
) -> Result<()> {
    let mut package = GeoPackageWriter::new(georef, &control.typed_errors())?;
    for layer in layers {
        add_layer(&mut package, layer, types_of(table(layer)?), table(layer)?, control)?;
    }
    package.finish(out).map(drop)
}

fn add_layer(
    package: &mut GeoPackageWriter,
    layer: &str,
    (geometry, types): (GeometryType, Vec<FieldType>),
    Table { columns, count, rows, .. }: Table,
    control: &Control,
) -> Result<()> {
    let fields = columns.iter().zip(types).filter(|(column, _)| !column.repeats_geometry);
    package.layer(layer, geometry, &Vec::from_iter(fields.map(|(column, kind)| (column.name, kind))))?;
    for (done, Row { values, geometry }) in rows.enumerate() {
        control.advance("writing", done, count)?;
        let kept = columns.iter().zip(values).filter(|(column, _)| !column.repeats_geometry);
        let values = &Vec::from_iter(kept.map(|(_, value)| value));
        match geometry {
            Geometry::Point(cell) => package.point(cell, values),
            Geometry::Line(cells) => package.line(cells, values),
            Geometry::Area(runs) => package.area(&Place::from_runs(runs), values),
        }?;
    }
    Ok(())
}

/// The type of the rows' geometry, and the narrowest that holds each column.
fn types_of(table: Table) -> (GeometryType, Vec<FieldType>) {
    let mut geometry = if table.has_lines { GeometryType::LineString } else { GeometryType::MultiPolygon };
    let mut types = Vec::from_iter(table.columns.iter().map(|column| column.is_measure().then_some(FieldType::Real)));
    for row in table.rows {
        geometry = match row.geometry {
            Geometry::Point(_) => GeometryType::Point,
            Geometry::Line(_) => GeometryType::LineString,
            Geometry::Area(_) => GeometryType::MultiPolygon,
        };
        for (widest, value) in types.iter_mut().zip(&row.values) {
            *widest = (*widest).max(match value {
                Value::Null => None,
                Value::String(_) => Some(FieldType::Text),
                Value::Number(number) if !number.is_i64() => Some(FieldType::Real),
                _ => Some(FieldType::Integer),
            });
        }
    }
    (geometry, types.into_iter().map(|kind| kind.unwrap_or(FieldType::Real)).collect())
}
