//! The small files that lie beside a raster and say where it is.

use std::path::{Path, PathBuf};

use super::Origin;
use crate::memory::Budget;
use crate::source::Bytes;
use crate::text::Field;
use crate::{Crs, Error, Georef, Result};

/// The file with an extension added to the raster's whole name.
pub(super) fn appended(origin: &Origin, extension: &str) -> Option<PathBuf> {
    Some(origin.name.with_added_extension(extension)).filter(|path| origin.on_disk && path.is_file())
}

/// The text of the file with the raster's stem and another extension, in lower or upper case.
fn beside(origin: &Origin, extension: &str) -> Result<Option<(PathBuf, String)>> {
    let paths = [extension.to_lowercase(), extension.to_uppercase()].map(|case| origin.name.with_extension(case));
    let Some(path) = paths.into_iter().find(|path| origin.on_disk && path.is_file()) else { return Ok(None) };
    text(&path).map(|text| Some((path, text)))
}

pub(super) fn text(path: &Path) -> Result<String> {
    let bytes = Bytes::open(path, Budget::default()).map_err(|error| error.in_file(path))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// A transform in GDAL's order, in the system of the `.prj` beside the raster.
pub(super) fn with_prj(origin: &Origin, transform: [f64; 6]) -> Result<Georef> {
    Georef::new(transform, if origin.on_disk { Crs::beside(origin.name)? } else { None })
}

/// The world file of `a.png` is `a.pgw`, `a.pngw` or `a.wld`. It places the centre of the first cell.
pub(super) fn world_file(origin: &Origin) -> Result<Option<Georef>> {
    let own = origin.name.extension().unwrap_or_default().to_string_lossy();
    let short: String = own.chars().take(1).chain(own.chars().last()).collect();
    for extension in [format!("{short}w"), format!("{own}w"), "wld".to_owned()] {
        let Some((path, text)) = beside(origin, &extension)? else { continue };
        let fields: Vec<Field> = text.split_whitespace().take(6).map(Field::of).collect();
        use Field::Value;
        let [Value(a), Value(d), Value(b), Value(e), Value(x), Value(y)] = fields[..] else {
            return Err(Error::file(path, "a world file holds six numbers"));
        };
        let transform = [x - 0.5 * a - 0.5 * b, a, b, y - 0.5 * d - 0.5 * e, d, e];
        return with_prj(origin, transform).map(Some).map_err(|error| error.in_file(&path));
    }
    Ok(None)
}
