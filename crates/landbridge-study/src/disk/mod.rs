//! A study on a machine with a file system: opening inputs, saving answers, and the default memory budget.

mod extras;
mod memory;
mod paths;
mod save;

use std::path::Path;

pub use extras::{check_extra, extra_extensions, save_extra};
use landbridge::Shortcut;
use landbridge_io::{NamedCosts, RasterFile, ReadOptions, Selection, SourceFile, read_named_costs, read_shortcuts};
pub use memory::machine_memory;
pub use paths::{absolute_name, saved_options};
pub use save::{check_outputs, save};

use crate::{Files, Result};

/// Opens files from the file system.
pub struct Disk;

impl Files for Disk {
    fn raster(&self, path: &Path, options: &ReadOptions) -> Result<RasterFile> {
        RasterFile::open(path, options)
    }

    fn cost_table(&self, path: &Path, options: &ReadOptions) -> Result<NamedCosts> {
        read_named_costs(path, options)
    }

    fn shortcuts(&self, path: &Path, options: &ReadOptions) -> Result<Vec<Shortcut>> {
        read_shortcuts(path, options)
    }

    fn source(
        &self,
        path: &Path,
        part: &Selection,
        has_coordinates: bool,
        options: &ReadOptions,
    ) -> Result<SourceFile> {
        SourceFile::open(path, part, has_coordinates, options)
    }

    fn is_regular(&self, path: &Path) -> bool {
        path.is_file()
    }
}
