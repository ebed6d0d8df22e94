//! Asking questions of a grid.

use std::sync::Arc;

use landbridge::Control;
use landbridge_study::Method;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::Answer;
use crate::input::Input;
use crate::options::parse;
use crate::prepared::{Inputs, Layers, Prepared};
use crate::question::Question;
use crate::runner::{Runner, is_small};

/// On no larger a grid, a route is brief.
const MOST_CELLS_IN_A_BRIEF_ROUTE: usize = 1 << 20;

/// A grid with its meaning, ready for any number of questions.
#[pyclass(frozen, module = "landbridge._native")]
pub struct Terrain(pub Arc<Prepared>);

#[pymethods]
impl Terrain {
    #[new]
    fn new(py: Python, values: Input, layers: Layers, options: &Bound<PyDict>, runner: Runner) -> PyResult<Self> {
        let brief = is_small(values.shape());
        let options = parse(options)?;
        let prepare = |control: &Control| Prepared::of(Inputs { values, layers }, options, runner, 0, control);
        Ok(Self(Arc::new(runner.run(py, brief, prepare)?)))
    }

    /// Reads a grid for one question, and keeps none of the solver's memory.
    #[staticmethod]
    fn ask_once(
        py: Python,
        values: Input,
        layers: Layers,
        options: &Bound<PyDict>,
        runner: Runner,
        question: Question,
    ) -> PyResult<Answer> {
        let Question(question) = question;
        let brief = is_small(values.shape());
        let options = parse(options)?;
        let (prepared, answer) = runner.run(py, brief, |control| {
            question.check_heights(&options)?;
            let prepared = Prepared::of(Inputs { values, layers }, options, runner, question.bytes_a_cell(), control)?;
            let answer = prepared.borrow_study().ask(&question, control)?;
            Ok((prepared, answer))
        })?;
        Answer::new(py, Arc::new(prepared), &question, answer)
    }

    fn ask(&self, py: Python, question: Question) -> PyResult<Answer> {
        let Question(question) = question;
        let shape = self.0.borrow_map().shape();
        let brief = is_small(shape) || question.uses_routers() && shape.size() <= MOST_CELLS_IN_A_BRIEF_ROUTE;
        let answer = self.0.borrow_runner().run(py, brief, |control| self.0.ask_again(&question, control))?;
        Answer::new(py, Arc::clone(&self.0), &question, answer)
    }

    /// The answer with its steps, and the same without them.
    fn explain(&self, py: Python, question: Question, is_plain: bool) -> PyResult<(Answer, Answer)> {
        let Question(question) = question;
        let method = if is_plain { Method::Plain } else { Method::Fast };
        // A plain method may take seconds on a small grid.
        let told = self
            .0
            .borrow_runner()
            .run(py, false, |control| self.0.borrow_study().explain(&question, method, control))?;
        let alone = told.without_steps();
        let wrapped = |answer| Answer::new(py, Arc::clone(&self.0), &question, answer);
        Ok((wrapped(told)?, wrapped(alone)?))
    }
}
