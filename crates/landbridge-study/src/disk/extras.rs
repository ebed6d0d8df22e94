//! The files that a flag of their own asks for, such as `--nearest`, `--matrix` and `--nodes`.

use std::path::Path;

use landbridge::{Control, Setting};
use landbridge_io::Outputs;

use crate::prepare::description;
use crate::{Answer, Error, Format, Result, Study, refuse};

/// Fails unless the file for the flag of this name has an extension that can hold it.
pub fn check_extra(name: &'static str, path: &Path) -> Result<()> {
    let (fits, extensions) = match (name, Format::of(path).ok()) {
        ("matrix", _) => (has_extension(path, "csv") || has_extension(path, "npy"), ".csv or .npy"),
        ("nodes", format) => {
            (matches!(format, Some(Format::Csv | Format::GeoJson | Format::GeoPackage)), ".csv, .geojson or .gpkg")
        }
        (_, format) => (format == Some(Format::Grid), ".tif, .asc or .npy"),
    };
    if fits { Ok(()) } else { Err(Error::file(path, format!("{} writes {extensions}", Setting::new(name)))) }
}

/// Stages the file for the flag of this name.
pub fn save_extra(
    study: &Study,
    answer: &Answer,
    name: &'static str,
    path: &Path,
    outputs: &mut Outputs,
    control: &Control,
) -> Result<()> {
    check_extra(name, path)?;
    if let Some(matrix) = answer.report.matrix().filter(|_| name == "matrix") {
        outputs.write_matrix(path, &matrix.names, matrix.values, control)
    } else if answer.report.layers().contains(&name) {
        outputs.write(path, |file| answer.write_layer(study, name, Format::of(path)?, file, control))
    } else if let Some(layer) = answer.extra_grid(name) {
        outputs.write_raster(path, layer, study.map.georef(), &description(name), control)
    } else {
        refuse!(Setting::new(name), " was not asked for")
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
