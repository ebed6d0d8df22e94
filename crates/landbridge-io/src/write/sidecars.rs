//! The files that a GIS leaves beside a raster or a GeoPackage, and would show over a new one of the same name.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Added to the raster's whole name: overviews, masks, statistics and overrides, and ArcGIS's table of values.
const APPENDED: [&str; 9] =
    ["aux.xml", "ovr", "ovr.aux.xml", "msk", "msk.aux.xml", "msk.ovr", "aux", "vat.dbf", "vat.cpg"];

/// Those that lie beside an output, and belong to no input.
pub(super) fn stale(output: &Path, inputs: &[PathBuf]) -> Vec<PathBuf> {
    let world_files: &[&str] = match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("tif" | "tiff") => &["tfw", "tifw", "tiffw"],
        Some("png") => &["pgw", "pngw"],
        Some("asc") => &[],
        Some("gpkg") => return journals(output),
        _ => return Vec::new(),
    };
    let in_both_cases = |extension: &&str| [extension.to_lowercase(), extension.to_uppercase()];
    let is_same = |a: &Path, b: &Path| a.is_file() && same_file::is_same_file(a, b).unwrap_or(false);
    // A world file has only the raster's stem, so it may be another raster's.
    let is_own = |world: &PathBuf| {
        let is_of = |input: &PathBuf| is_same(&input.with_extension(world.extension().unwrap_or_default()), world);
        output.is_file() && !inputs.iter().any(is_of)
    };
    let appended = APPENDED.iter().flat_map(in_both_cases).map(|extension| output.with_added_extension(extension));
    let worlds = world_files.iter().flat_map(in_both_cases).map(|extension| output.with_extension(extension));
    let found = appended.chain(worlds.filter(is_own)).filter(|path| path.is_file());
    found.filter(|path| !inputs.iter().any(|input| is_same(input, path))).collect()
}

/// SQLite would replay an old database's journal or log over the new one.
fn journals(database: &Path) -> Vec<PathBuf> {
    let beside = |suffix: &str| PathBuf::from(OsString::from_iter([database.as_os_str(), suffix.as_ref()]));
    ["-wal", "-shm", "-journal"].into_iter().map(beside).filter(|path| path.is_file()).collect()
}
