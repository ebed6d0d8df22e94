//! Options as Python gives them.

use std::path::PathBuf;

use landbridge_study::{Costs, Options};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::de::DeserializeOwned;

use crate::error::to_python;
use crate::held::holdings;
use crate::input::Input;
use crate::plain::Plain;
use crate::prepared::{Inputs, Layers};
use crate::runner::Runner;

/// Options from a dict that has the keys and types of their saved form, and what they hold in memory.
pub fn parse(options: &Bound<PyDict>) -> PyResult<Options> {
    if options.is_empty() {
        return Ok(Options::default());
    }
    Ok(Options { held: holdings(options)?, ..from_dict(options)? })
}

pub fn from_dict<T: DeserializeOwned>(options: &Bound<PyAny>) -> PyResult<T> {
    T::deserialize(Plain(options.clone()))
        .map_err(|cause| PyValueError::new_err(format!("an option is wrong: {cause}")))
}

/// The options that say where the grid lies and what is clipped from it, and open no other raster.
pub fn of_the_site(options: &Bound<PyDict>) -> PyResult<Options> {
    Ok(Options { costs: Costs::Unit, elevation: None, shortcuts: None, ..parse(options)? })
}

/// The keys that an options file gives a command, or every command.
#[pyfunction]
pub fn options_file<'py>(py: Python<'py>, path: PathBuf, command: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize(py, &landbridge_cli::read_options_file(&path, command).map_err(to_python)?)?)
}

/// The rows and the columns of a grid that its options clip it to, each as a start and an end.
#[pyfunction]
pub fn window(py: Python, values: Input, options: &Bound<PyDict>, runner: Runner) -> PyResult<[[usize; 2]; 2]> {
    let options = of_the_site(options)?;
    let inputs = Inputs { values, layers: Layers::default() };
    runner.run(py, false, |control| Ok(inputs.map(options, control)?.window().map(|span| [span.start, span.end])))
}
