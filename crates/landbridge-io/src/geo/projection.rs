//! Projections from PROJ strings.

use std::sync::Arc;

use proj4rs::Proj;

use super::Unit;

/// A few listed systems count south and west, which their PROJ strings leave out. Those would misplace every point.
pub(super) fn loses_its_axes(code: u16) -> bool {
    super::definition(code).is_some_and(|listed| listed.wkt.contains(",WEST]") && !listed.proj4.contains("+axis="))
}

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

pub(super) fn unit_of(projection: &Proj) -> Unit {
    if projection.is_latlong() { Unit::Degrees(1.0) } else { Unit::Metres(projection.to_meter()) }
}
