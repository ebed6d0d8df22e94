//! Asking questions of a grid.

use std::sync::Arc;

use landbridge::{Control, connected};
use landbridge_study::{Editor, Method, Result, Study, Where};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::Answer;
use crate::edits::{Edits, place_of};
use crate::error::spell;
use crate::input::Input;
use crate::options::{from_dict, parse};
use crate::prepared::{Inputs, Layers, Prepared};
use crate::question::{Cells, Question};
use crate::runner::{Runner, is_small};

/// On no larger a grid, a route is brief.
const MOST_CELLS_IN_A_BRIEF_ROUTE: usize = 1 << 20;

/// A grid with its meaning, ready for any number of questions.
#[pyclass(frozen, module = "landbridge._native")]
pub struct Terrain(pub Arc<Prepared>, Edits);

impl Terrain {
    /// Does a job on the study, with the edits of any editor.
    fn with_study<T>(&self, editor: Option<&Editor>, job: impl FnOnce(&Study) -> Result<T>) -> Result<T> {
        match editor {
            Some(editor) => editor.with_study(self.0.borrow_map(), job),
            None => job(self.0.borrow_study()),
        }
    }
}

#[pymethods]
impl Terrain {
    #[new]
    fn new(py: Python, values: Input, layers: Layers, options: &Bound<PyDict>, runner: Runner) -> PyResult<Self> {
        let brief = is_small(values.shape());
        let options = parse(options)?;
        let prepare = |control: &Control| Prepared::of(Inputs { values, layers }, options, runner, 0, control);
        Ok(Self(Arc::new(runner.run(py, brief, prepare)?), Edits::default()))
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
        let editor = self.1.so_far(py);
        let answer = self.0.borrow_runner().run(py, brief, |control| {
            self.with_study(editor.as_deref(), |study| study.ask_again(&question, self.0.borrow_routers(), control))
        })?;
        Ok(Answer::new(py, Arc::clone(&self.0), &question, answer)?.at(editor.map(|editor| editor.moment())))
    }

    /// The cells of a place as a question holds it, and the notes on any source.
    fn locate(&self, place: &Bound<PyAny>) -> PyResult<(Cells, Vec<String>)> {
        let (py, place) = (place.py(), from_dict::<Where>(place)?);
        let editor = self.1.so_far(py);
        let (cells, notes) = self.0.borrow_runner().run(py, is_small(self.0.borrow_map().shape()), |control| {
            self.with_study(editor.as_deref(), |study| study.locate(&place, control))
        })?;
        Ok((Cells(cells), notes.iter().map(spell).collect()))
    }

    fn set(&self, cells: &Bound<PyAny>, value: f64) -> PyResult<()> {
        self.1.set(cells.py(), &self.0, &place_of(cells, self.0.borrow_map().shape())?, value)
    }

    fn connected(&self, py: Python, start: &Bound<PyAny>, target: &Bound<PyAny>) -> PyResult<bool> {
        let (shape, editor) = (self.0.borrow_map().shape(), self.1.so_far(py));
        let (start, target) = (place_of(start, shape)?, place_of(target, shape)?);
        let terrain = editor.as_ref().map_or(self.0.borrow_study().terrain(), |editor| editor.terrain());
        self.0.borrow_runner().run(py, true, |control| Ok(connected(terrain, &start, &target, control)?))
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
