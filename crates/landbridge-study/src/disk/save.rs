//! Staging an answer's files, which [`Outputs::commit`] then puts in place.

use std::path::Path;

use landbridge::Control;
use landbridge_io::{GeoPackageWriter, Outputs};

use super::paths::name_from;
use crate::prepare::description;
use crate::report::Borrowed;
use crate::{Answer, Format, Map, Provenance, Result, Study};

/// Fails if one of the outputs at `paths` cannot hold an answer on this map.
pub fn check_outputs(paths: &[impl AsRef<Path>], outputs: &Outputs, map: &Map) -> Result<()> {
    for path in paths.iter().map(AsRef::as_ref) {
        let fits = match (Format::of(path)?, map.georef()) {
            (Format::GeoJson, Some(georef)) => georef.check_lonlat(),
            (Format::GeoPackage, georef) => GeoPackageWriter::new(georef, &Control::default()).map(drop),
            _ => Ok(()),
        };
        fits.map_err(|error| error.in_file(path))?;
    }
    outputs.check_georef(map.georef())
}

/// Stages an answer in the format of the path's extension. A page shows `made_by` as what made it.
pub fn save(
    study: &Study,
    answer: &Answer,
    path: &Path,
    made_by: &str,
    outputs: &mut Outputs,
    control: &Control,
) -> Result<()> {
    match Format::of(path)? {
        Format::Grid => {
            let has_nodata = path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("npy"));
            let narrow = has_nodata.then(|| answer.report.narrow_grid(study)).flatten();
            let grid = match answer.searched_grid(study, control)? {
                Some(searched) => Box::new(Borrowed(searched)),
                None => narrow.unwrap_or_else(|| answer.grid(study)),
            };
            outputs.write_raster(path, &*grid, study.map.georef(), &description(answer.command), control)
        }
        format => {
            let provenance = Provenance { made_by, naming: &|file| name_from(path, file) };
            outputs.write(path, |file| answer.write(study, format, provenance, file, control))
        }
    }
}
