//! GeoPackage (OGC 12-128): layers of features in an SQLite database.

mod curves;
mod read;
mod wkb;
mod write;

pub(super) use read::read;
pub use write::{FieldType, GeoPackageWriter, GeometryType};

/// A table's or a column's name, as SQL takes it whatever it holds.
fn identifier(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
