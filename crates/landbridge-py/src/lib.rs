//! `landbridge._native`: NumPy arrays in, the engine's answers out. `python/landbridge` is the interface that users see.

mod answer;
mod array;
mod classic;
mod edits;
mod error;
mod flow;
mod held;
mod importance;
mod input;
mod label;
mod options;
mod plain;
mod prepared;
mod question;
mod raster;
mod runner;
mod saved;
mod terrain;
mod tile;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `landbridge` command, and returns its exit status.
#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| landbridge_cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        answer::Answer,
        classic::{min_bridge_cells, min_days, min_planks},
        command,
        flow::path_from,
        held::Held,
        importance::importance,
        label::label_at_once,
        options::{options_file, window},
        question::Cells,
        raster::Raster,
        runner::note_fork,
        saved::Saved,
        terrain::Terrain,
        tile::{has_open_cell, locate, notes, relax, retrace},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
