//! What `info` says of a file.

use landbridge::Control;
use landbridge_io::{Georef, Raster, Summary};
use landbridge_view::words;
use serde_json::{Value, json};

use crate::report::number;
use crate::{Facts, Map, Result};

/// The size, type, place and range of values of the raster that a map was made of. It reads every cell.
pub fn info(raster: &Raster, map: &Map, control: &Control) -> Result<Facts> {
    let summary = Summary::of_layer(map.values(), control)?;
    // JSON has no NaN or infinity.
    let nodata =
        |nodata: f64| if nodata.is_finite() { number(nodata) } else { nodata.to_string().to_lowercase().into() };
    let json = json!({
        "rows": map.shape().rows(),
        "cols": map.shape().cols(),
        "bands": raster.bands(),
        "dtype": raster.dtype(),
        "nodata": raster.nodata().map(nodata),
        "transform": map.georef().map(Georef::transform),
        "epsg": map.georef().and_then(Georef::epsg),
        "valid_cells": summary.valid_cells,
        "min": number(summary.min),
        "max": number(summary.max),
        "sum": number(summary.sum),
    });
    let facts = json.as_object().into_iter().flatten();
    let figures: Vec<_> = facts.map(|(key, value)| (key.replace('_', " "), spell(key, value))).collect();
    let text = Vec::from_iter(figures.iter().map(|(name, value)| format!("{name:<12} {value}"))).join("\n");
    Ok(Facts { json, text, figures })
}

fn spell(key: &str, value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        Value::Number(count) if ["rows", "cols", "valid_cells"].contains(&key) => {
            words::grouped(count.as_f64().unwrap_or(0.0))
        }
        other => other.to_string().replace(',', ", "),
    }
}
