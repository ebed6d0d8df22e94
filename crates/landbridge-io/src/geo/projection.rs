//! Projections from PROJ strings.

use std::sync::Arc;

use proj4rs::Proj;

use super::Unit;

/// No grid files are at hand, so NAD27 takes its mean shift for the United States, and other grids are left out.
pub(super) fn projection(definition: &str) -> Option<Arc<Proj>> {
    let words: Vec<_> = definition
        .split_whitespace()
        .filter(|word| !word.starts_with("+nadgrids=") || *word == "+nadgrids=@null")
        .map(|word| if word == "+datum=NAD27" { "+ellps=clrk66 +towgs84=-8,160,176" } else { word })
        .collect();
    let projection = Proj::from_proj_string(&words.join(" ")).ok()?;
    (!projection.is_geocent() && projection.has_inverse() && projection.to_meter() > 0.0).then(|| Arc::new(projection))
}

/// The projection alone, for use between two systems on one datum.
pub(super) fn unshifted(definition: &str) -> Option<Arc<Proj>> {
    projection(&format!("+nadgrids=@null {definition}"))
}

pub(super) fn unit_of(projection: &Proj) -> Unit {
    if projection.is_latlong() { Unit::Degrees(1.0) } else { Unit::Metres(projection.to_meter()) }
}

/// Each key of a PROJ string, with its value.
pub(super) fn words(definition: &str) -> impl Iterator<Item = (&str, &str)> {
    let words = definition.split_whitespace().map(|word| word.trim_start_matches('+'));
    words.map(|word| word.split_once('=').unwrap_or((word, "")))
}

pub(super) fn value_of<'a>(definition: &'a str, key: &str) -> Option<&'a str> {
    words(definition).find(|&(own, _)| own == key).map(|(_, value)| value)
}

/// The same string with another value for one key.
pub(super) fn with_value(definition: &str, key: &str, value: &str) -> String {
    let others = definition.split_whitespace().filter(|word| value_of(word, key).is_none());
    format!("{} +{key}={value}", Vec::from_iter(others).join(" "))
}

/// Whether a system's latitudes and longitudes can be turned into WGS 84's. On a sphere or on the modern ellipsoid,
/// they are taken to be those already.
pub(super) fn has_shift(definition: &str, projection: &Proj) -> bool {
    let (a, b) = projection.ellipse_parameters();
    let is_modern = (a - 6_378_137.0).abs() < 0.01 && (b - 6_356_752.314).abs() < 0.01;
    a == b
        || is_modern
        || words(definition).any(|word| matches!(word, ("towgs84" | "datum", _) | ("nadgrids", "@null")))
}
