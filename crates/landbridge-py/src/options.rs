//! Options as Python gives them.

use std::path::PathBuf;

use landbridge_study::{Costs, Options};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::to_python;
use crate::input::Input;
use crate::prepared::{Inputs, Layers};
use crate::runner::Runner;

/// Options from a dict that has the keys and types of their saved form.
pub fn parse<T: for<'de> serde::Deserialize<'de> + Default>(options: &Bound<PyDict>) -> PyResult<T> {
    if options.is_empty() {
        return Ok(T::default());
    }
    pythonize::depythonize(options).map_err(|cause| PyValueError::new_err(format!("an option is wrong: {cause}")))
}

/// The keys that an options file gives a command, or every command.
#[pyfunction]
pub fn options_file<'py>(py: Python<'py>, path: PathBuf, command: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize(py, &landbridge_cli::read_options_file(&path, command).map_err(to_python)?)?)
}

/// The rows and the columns of a grid that its options clip it to, each as a start and an end.
#[pyfunction]
pub fn window(py: Python, values: Input, options: &Bound<PyDict>, runner: Runner) -> PyResult<[[usize; 2]; 2]> {
    let options = Options { costs: Costs::Unit, elevation: None, ..parse(options)? };
    let inputs = Inputs { values, layers: Layers::default() };
    runner.run(py, false, |control| Ok(inputs.map(options, control)?.window().map(|span| [span.start, span.end])))
}
