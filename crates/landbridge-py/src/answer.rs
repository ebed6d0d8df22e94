//! An answer's figures and cells, its files and its picture.

use std::borrow::Cow;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use landbridge_io::Outputs;
use landbridge_study::{Format, Question, Solution, write_json};
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::array::{self, cells};
use crate::error::with_keywords;
use crate::runner::is_small;
use crate::terrain::Prepared;

/// An answer, with the terrain that it is drawn on.
#[pyclass(frozen, module = "landbridge._native")]
pub struct Answer {
    terrain: Arc<Prepared>,
    /// The vector files of its places, which `save` must not replace.
    files: Vec<PathBuf>,
    /// Its grids have been moved to `surface` and `nearest`.
    answer: landbridge_study::Answer,
    surface: Option<Py<PyArray2<f64>>>,
    nearest: Option<Py<PyArray2<u32>>>,
}

impl Answer {
    pub fn new(py: Python, terrain: Arc<Prepared>, asked: &Question, mut answer: landbridge_study::Answer) -> Self {
        let shape = terrain.borrow_map().shape();
        let surface = surface_of(&mut answer).map(|costs| array::grid(py, shape, mem::take(costs)).unbind());
        let nearest =
            if let Solution::Distance(surface) = &mut answer.solution { surface.nearest.take() } else { None };
        let files = asked.files().map(PathBuf::from).collect();
        Self {
            terrain,
            files,
            answer,
            surface,
            nearest: nearest.map(|sources| array::grid(py, shape, sources).unbind()),
        }
    }

    /// The answer with its surface back in place, for the writers.
    fn whole(&self, py: Python) -> PyResult<Cow<'_, landbridge_study::Answer>> {
        let mut answer = Cow::Borrowed(&self.answer);
        if let Some(surface) = &self.surface {
            let costs = surface.bind(py).to_vec()?;
            surface_of(answer.to_mut()).map(|slot| mem::replace(slot, costs));
        }
        Ok(answer)
    }

    fn run<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(&landbridge::Control) -> landbridge_study::Result<T> + Send,
    ) -> PyResult<T> {
        self.terrain.borrow_runner().run(py, is_small(self.terrain.borrow_map().shape()), job)
    }
}

fn surface_of(answer: &mut landbridge_study::Answer) -> Option<&mut Vec<f64>> {
    match &mut answer.solution {
        Solution::Distance(surface) => Some(&mut surface.cost),
        Solution::Corridor(corridor) => Some(&mut corridor.extra),
        _ => None,
    }
}

#[pymethods]
impl Answer {
    /// The fields of the Python class for this kind of answer, in its order.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        match &self.answer.solution {
            Solution::Patches(found) => (found.count(), found.land_cells()).into_pyobject(py),
            Solution::Bridge(found) => {
                let (cells, groups) = (cells(py, &found.cells), found.groups.len());
                (found.cost, cells, found.lower_bound, found.optimal, groups, found.patches).into_pyobject(py)
            }
            Solution::Route(found) => (found.cost, cells(py, &found.path), found.jumps).into_pyobject(py),
            Solution::Cut(found) => {
                let touching = found.touching.map(|(a, b)| cells(py, &[a, b]));
                (found.cost, cells(py, &found.cells), touching).into_pyobject(py)
            }
            Solution::Pinch(found, count) => {
                let has_impact = matches!(self.answer.question, Question::Pinch { impact: true, .. });
                let cut_off = has_impact.then(|| PyArray1::from_iter(py, found.cut_off.iter().map(|&n| i64::from(n))));
                (count, cells(py, &found.cells), cut_off).into_pyobject(py)
            }
            Solution::Distance(found) => (&self.surface, &self.nearest, found.reached, found.max).into_pyobject(py),
            Solution::Corridor(found) => (found.cost, &self.surface, found.cells).into_pyobject(py),
            Solution::Routes(_) => Err(PyValueError::new_err("many routes are asked one at a time, of a Terrain")),
        }
    }

    /// Each cell's patch number.
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u32>>> {
        let Solution::Patches(patches) = &self.answer.solution else {
            return Err(PyValueError::new_err("only patches have labels"));
        };
        let shape = self.terrain.borrow_map().shape();
        let labels =
            self.run(py, |control| Ok(control.reserve(4 * shape.size() as u64).map(|()| patches.labels())?))?;
        Ok(array::grid(py, shape, labels))
    }

    /// What `save` writes to a `.json` file.
    fn json(&self, py: Python) -> PyResult<Vec<u8>> {
        let mut text = Vec::new();
        self.run(py, |_| Ok(write_json(&mut text, &self.terrain.borrow_study().saved_json(&self.answer))?))?;
        Ok(text)
    }

    /// What the command prints.
    fn summary(&self, py: Python) -> PyResult<String> {
        let answer = self.whole(py)?;
        self.run(py, |_| Ok(with_keywords(&self.terrain.borrow_study().summary(&answer))))
    }

    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        let answer = self.whole(py)?;
        self.run(py, |_| self.terrain.borrow_study().png(&answer))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let answer = self.whole(py)?;
        self.run(py, |control| {
            Format::of(&path)?;
            let mut outputs = Outputs::new([&path], self.terrain.borrow_files().iter().chain(&self.files))?;
            outputs.check_georef(self.terrain.borrow_map().georef())?;
            let made_by = format!("landbridge.{}(...) in Python", answer.question.command());
            self.terrain.borrow_study().save(&answer, &path, &made_by, &mut outputs, control)?;
            outputs.commit()
        })
    }
}
