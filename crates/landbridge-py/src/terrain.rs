//! A grid that has been read, with everything that it borrows.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use landbridge::verify::Verdict;
use landbridge::{Control, Router};
use landbridge_study::{Map, Options, Question as Asked, Result, Saved, Study};
use ouroboros::self_referencing;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::Answer;
use crate::error::{to_python, with_keywords};
use crate::input::{Input, parse};
use crate::question::Question;
use crate::runner::{Runner, is_small};

/// On no larger a grid, a route is brief.
const MOST_CELLS_IN_A_BRIEF_ROUTE: usize = 1 << 20;

/// The values, and any cost layer.
pub struct Inputs(Input, Option<Input>);

impl Inputs {
    fn map(&self, options: Options) -> Result<Map<'_>> {
        let name = self.0.path().map_or("the grid".into(), |path| path.to_string_lossy());
        let map = Map::new(&name, self.0.source(), options)?;
        match &self.1 {
            Some(costs) => map.with_costs(costs.source()),
            None => Ok(map),
        }
    }
}

#[self_referencing]
pub struct Prepared {
    pub runner: Runner,
    /// The files read, which `save` must not replace.
    pub files: Vec<PathBuf>,
    inputs: Inputs,
    #[borrows(inputs)]
    #[covariant]
    pub map: Map<'this>,
    #[borrows(map)]
    #[covariant]
    pub study: Study<'this>,
    /// Those not in use. Threads that route at once take one each.
    #[borrows(study)]
    #[not_covariant]
    routers: Mutex<Vec<Router<'this>>>,
}

impl Prepared {
    fn of(inputs: Inputs, options: Options, runner: Runner, first: Option<&Asked>, control: &Control) -> Result<Self> {
        let rasters = [Some(&inputs.0), inputs.1.as_ref()].into_iter().filter_map(|input| input?.path());
        Self::try_new(
            runner,
            rasters.chain(options.files()).map(PathBuf::from).collect(),
            inputs,
            |inputs| inputs.map(options),
            |map| Study::new(map, first, control),
            |_| Ok(Mutex::default()),
        )
    }

    fn ask(&self, question: &Asked, control: &Control) -> Result<landbridge_study::Answer> {
        self.with(|this| {
            let idle = || this.routers.lock().unwrap_or_else(PoisonError::into_inner);
            let Asked::Route { from, to } = question else { return this.study.ask(question, control) };
            let mut router = idle().pop().unwrap_or_else(|| Router::new(this.study.terrain()));
            let answer = this.study.route_with(&mut router, from, to, control)?;
            idle().push(router);
            Ok(answer)
        })
    }
}

/// A grid with its meaning, ready for any number of questions.
#[pyclass(frozen, module = "landbridge._native")]
pub struct Terrain(pub Arc<Prepared>);

#[pymethods]
impl Terrain {
    #[new]
    fn new(py: Python, grid: Input, costs: Option<Input>, options: &Bound<PyDict>, runner: Runner) -> PyResult<Self> {
        let (brief, options) = (is_small(grid.shape()), parse(options)?);
        let prepare = |control: &Control| Prepared::of(Inputs(grid, costs), options, runner, None, control);
        Ok(Self(Arc::new(runner.run(py, brief, prepare)?)))
    }

    /// Reads a grid for one question, and keeps none of the solver's memory.
    #[staticmethod]
    fn ask_once(
        py: Python,
        grid: Input,
        costs: Option<Input>,
        options: &Bound<PyDict>,
        runner: Runner,
        question: &Question,
    ) -> PyResult<Answer> {
        let (brief, options) = (is_small(grid.shape()), parse(options)?);
        let (prepared, answer) = runner.run(py, brief, |control| {
            let prepared = Prepared::of(Inputs(grid, costs), options, runner, Some(&question.0), control)?;
            let answer = prepared.borrow_study().ask(&question.0, control)?;
            Ok((prepared, answer))
        })?;
        Ok(Answer::new(py, Arc::new(prepared), &question.0, answer))
    }

    fn ask(&self, py: Python, question: &Question) -> PyResult<Answer> {
        let (shape, is_route) = (self.0.borrow_map().shape(), matches!(question.0, Asked::Route { .. }));
        let brief = is_small(shape) || is_route && shape.size() <= MOST_CELLS_IN_A_BRIEF_ROUTE;
        let answer = self.0.borrow_runner().run(py, brief, |control| self.0.ask(&question.0, control))?;
        Ok(Answer::new(py, Arc::clone(&self.0), &question.0, answer))
    }
}

/// How the files of a saved answer were read.
#[pyfunction]
pub fn saved_reading<'py>(py: Python<'py>, saved: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize(py, &Saved::parse(saved).map_err(to_python)?.options(&[]).read)?)
}

/// Why a saved answer is wrong, if it is.
#[pyfunction]
pub fn verify(py: Python, grid: Input, costs: Option<Input>, saved: &[u8], runner: Runner) -> PyResult<Option<String>> {
    let (saved, inputs) = (Saved::parse(saved).map_err(to_python)?, Inputs(grid, costs));
    let mut options = saved.options(&[]);
    if inputs.1.is_some() {
        options.costs = landbridge_study::Costs::Array;
    }
    match runner.run(py, is_small(inputs.0.shape()), |control| saved.verify(&inputs.map(options)?, control))? {
        Verdict::Valid => Ok(None),
        Verdict::Invalid(reason) => Ok(Some(with_keywords(&reason))),
    }
}
