//! The files that a flag of their own asks for, such as `--nearest`, `--matrix` and `--nodes`.

use std::path::Path;

use landbridge::{Control, Setting};
use landbridge_io::Outputs;

use crate::prepare::description;
use crate::write::usual_extension;
use crate::{Answer, Error, Format, Result, Study, refuse};

/// The extensions of the files that the flag of this name can write, the most usual first.
pub fn extra_extensions(name: &str) -> &'static [&'static str] {
    match name {
        "matrix" => &["csv", "npy"],
        "nodes" => &["gpkg", "geojson", "csv"],
        _ => &["tif", "asc", "npy"],
    }
}

/// Fails unless the file for the flag of this name has an extension that can hold it.
pub fn check_extra(name: &'static str, path: &Path) -> Result<()> {
    let extensions = extra_extensions(name);
    if extensions.contains(&&*usual_extension(path)) {
        return Ok(());
    }
    let (last, others) = extensions.split_last().expect("each has several");
    Err(Error::file(path, format!("{} writes .{} or .{last}", Setting::new(name), others.join(", ."))))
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
