//! Where a grid lies on the Earth.

mod arcinfo;
mod compare;
mod crs;
mod definition;
mod georef;
mod geotiff;
mod identify;
mod keys;
mod locate;
mod measure;
mod notes;
mod projection;
mod registry;
mod tags;
#[cfg(test)]
mod tests;
mod unit;
mod wkt;
mod wkt1;

pub use compare::check_same_grid;
pub use crs::Crs;
pub use georef::Georef;
pub(crate) use locate::{bounds, turn};
pub(crate) use tags::GeoTags;
pub(crate) use unit::Unit;

/// Two coordinates: `x, y`, or `lon, lat`, or `col, row` counted in cells from the grid's top left corner.
pub(crate) type Point = [f64; 2];
