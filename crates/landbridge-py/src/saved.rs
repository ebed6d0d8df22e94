//! Saved answers, and their verification.

use std::path::PathBuf;

use landbridge_study::{Costs, Facts, Heights, Options, disk};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::error::to_python;
use crate::held::holdings;
use crate::input::Input;
use crate::prepared::{Inputs, Layers};
use crate::runner::{Runner, is_small};

/// A saved answer, with the options that it is checked under.
#[pyclass(frozen, module = "landbridge._native")]
pub struct Saved(landbridge_study::Saved, Options);

#[pymethods]
impl Saved {
    /// `path` is the answer's own, and `input` the grid's, where they have one.
    #[new]
    fn new(text: &[u8], path: Option<PathBuf>, input: Option<PathBuf>) -> PyResult<Self> {
        let name = path.as_ref().map_or("the answer".into(), |path| path.to_string_lossy());
        let saved = landbridge_study::Saved::parse(&name, text).map_err(to_python)?;
        let options = match &path {
            Some(path) => disk::saved_options(&saved, path, input.as_deref()),
            None => saved.options().clone(),
        };
        Ok(Self(saved, options))
    }

    /// How its files were read.
    fn reading<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &self.1.read)?)
    }

    /// The options by which other arrays are brought onto its grid.
    fn fitting<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let clip = self.1.clip.as_ref().map(|clip| clip.to_string_lossy().into_owned());
        [("clip", clip), ("align", self.1.align.clone()), ("crs", self.1.crs.clone())].into_py_dict(py)
    }

    /// The keys of `verify --json`. Of the options that are `given` again, only what they hold in memory is used.
    fn verify<'py>(
        &self,
        values: Input,
        layers: Layers,
        given: &Bound<'py, PyDict>,
        runner: Runner,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = given.py();
        let mut options = Options { held: holdings(given)?, ..self.1.clone() };
        if layers.0.is_some() {
            options.costs = Costs::Array;
        }
        if layers.1.is_some() {
            options.elevation = Some(Heights::Array);
        }
        let inputs = Inputs { values, layers };
        let brief = is_small(inputs.values.shape());
        let found = runner.run(py, brief, |control| self.0.verify(&inputs.map(options, control)?, control))?;
        Ok(pythonize::pythonize(py, &Facts::from(&found).json)?)
    }
}
