//! Questions, and the masks that are places in them.

use landbridge::Place;
use landbridge_study::pack_runs;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use serde::Deserialize;

use crate::held::holdings;
use crate::input::Input;
use crate::options::of_the_site;
use crate::plain::Plain;
use crate::prepared::{Inputs, Layers};
use crate::runner::{Runner, is_small};

/// The cells of a boolean mask.
#[pyclass(frozen, module = "landbridge._native")]
pub struct Cells(pub Place);

#[pymethods]
impl Cells {
    #[new]
    fn new(py: Python, mask: Input, runner: Runner) -> PyResult<Self> {
        runner.run(py, is_small(mask.shape()), |_| Ok(Self(Place::holding(mask.layer(), &">0".parse()?)?)))
    }

    /// Those of a mask that is first brought onto a grid, as the options clip and align it.
    #[staticmethod]
    fn fitted(py: Python, mask: Input, values: Input, options: &Bound<PyDict>, runner: Runner) -> PyResult<Self> {
        let (options, inputs) = (of_the_site(options)?, Inputs { values, layers: Layers::default() });
        runner.run(py, is_small(inputs.values.shape()), |control| {
            Ok(Self(Place::from(&inputs.map(options, control)?.mask("a mask", &mask.source(), control)?)))
        })
    }

    /// The `runs` of a place in a question.
    fn runs(&self) -> Vec<u8> {
        pack_runs(&self.0)
    }
}

/// A dict with the keys of a saved answer's question; or that, and a dict of what it holds in memory.
pub struct Question(pub landbridge_study::Question);

impl FromPyObject<'_, '_> for Question {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(both) = given.cast::<PyTuple>() {
            let (Self(mut question), options): (Self, Bound<PyDict>) = both.extract()?;
            if let landbridge_study::Question::Current(current) = &mut question {
                current.held = holdings(&options)?;
            }
            return Ok(Self(question));
        }
        let question = landbridge_study::Question::deserialize(Plain(given.to_owned()));
        question.map(Self).map_err(|cause| PyValueError::new_err(format!("an argument is wrong: {cause}")))
    }
}
