//! An answer's figures and cells, its files and its picture.

use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use landbridge::{Control, Grid};
use landbridge_io::Outputs;
use landbridge_study::{Entry, Format, Moment, Plane, Provenance, Question, Result, Study, disk};
use numpy::{PyArray1, PyArrayMethods, PyUntypedArray};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::array;
use crate::error::{spell, to_python};
use crate::prepared::Prepared;
use crate::runner::is_small;

/// An answer, with the terrain that it is drawn on.
#[pyclass(frozen, module = "landbridge._native")]
pub struct Answer {
    terrain: Arc<Prepared>,
    /// Its edits, as they were when it was asked.
    moment: Option<Moment>,
    /// The files of its places, which `save` must not replace.
    place_files: Vec<PathBuf>,
    answer: landbridge_study::Answer,
    /// The answer's whole grids, which it now reads from these arrays.
    planes: Vec<(&'static str, Py<PyUntypedArray>)>,
}

impl Answer {
    pub fn new(
        py: Python,
        terrain: Arc<Prepared>,
        question: &Question,
        mut answer: landbridge_study::Answer,
    ) -> PyResult<Self> {
        let mut planes = Vec::new();
        for (name, plane) in answer.planes() {
            planes.extend(hand_over(py, plane)?.map(|array| (name, array)));
        }
        Ok(Self { terrain, moment: None, place_files: question.files().map(PathBuf::from).collect(), answer, planes })
    }

    /// The same answer, on its terrain as edited.
    pub fn at(self, moment: Option<Moment>) -> Self {
        Self { moment, ..self }
    }

    fn run<T: Send>(&self, py: Python, job: impl FnOnce(&Study, &Control) -> Result<T> + Send) -> PyResult<T> {
        let map = self.terrain.borrow_map();
        self.terrain.borrow_runner().run(py, is_small(map.shape()), |control| match &self.moment {
            Some(moment) => moment.with_study(map, control, |study| job(study, control)),
            None => job(self.terrain.borrow_study(), control),
        })
    }

    fn bytes(&self, py: Python, format: Format) -> PyResult<Vec<u8>> {
        self.run(py, |study, control| {
            let mut bytes = Vec::new();
            let provenance = Provenance { made_by: "", naming: &disk::absolute_name };
            self.answer.write(study, format, provenance, &mut bytes, control)?;
            Ok(bytes)
        })
    }
}

/// Moves a plane's values into a NumPy array, without a copy.
fn hand_over(py: Python, plane: &mut Plane) -> PyResult<Option<Py<PyUntypedArray>>> {
    let Plane::Owned(grid) = plane else { return Ok(None) };
    let nodata = grid.nodata();
    let emptied = Grid::new(1, 1, &[0u8][..]).map_err(to_python)?;
    let array = array::from_grid(py, mem::replace(grid, emptied));
    *plane = Plane::Lent(array::layer(&array, None, nodata)?);
    Ok(Some(array.unbind()))
}

fn to_object<'py>(py: Python<'py>, entry: &Entry) -> PyResult<Bound<'py, PyAny>> {
    match entry {
        Entry::Null => py.None().into_bound_py_any(py),
        Entry::Switch(is_on) => is_on.into_bound_py_any(py),
        Entry::Count(count) => count.into_bound_py_any(py),
        Entry::Number(value) => value.into_bound_py_any(py),
        Entry::Cells(cells) => Ok(array::cells(py, cells).into_any()),
        Entry::Counts(counts) => Ok(PyArray1::from_iter(py, counts.iter().map(|&count| i64::from(count))).into_any()),
        Entry::Square(values) => Ok(PyArray1::from_slice(py, values).reshape([values.len().isqrt(); 2])?.into_any()),
        Entry::Other(_) => Ok(pythonize::pythonize(py, entry)?),
    }
}

#[pymethods]
impl Answer {
    /// The grid or the JSON key of each name, or `None` where it has neither.
    fn fields<'py>(&self, names: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyTuple>> {
        let py = names.py();
        let entries = self.answer.fields();
        let field = |name: Bound<PyAny>| {
            let name = name.cast::<PyString>()?.to_str()?;
            match self.planes.iter().find(|(own, _)| *own == name) {
                Some((_, array)) => array.into_bound_py_any(py),
                None => to_object(py, entries.get(name).unwrap_or(&Entry::Null)),
            }
        };
        let mut values = Vec::with_capacity(names.len());
        for name in names {
            values.push(field(name)?);
        }
        PyTuple::new(py, values)
    }

    /// `None` where there are none, as is usual.
    fn notes(&self) -> Option<Vec<String>> {
        let notes = self.answer.notes();
        (!notes.is_empty()).then(|| notes.iter().map(spell).collect())
    }

    /// What a raster file of it holds.
    fn grid<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyUntypedArray>> {
        let grid = self.run(py, |study, control| {
            let layer = self.answer.grid(study);
            control.reserve(4 * layer.shape().size() as u64)?;
            Ok(layer.read(0..layer.shape().rows())?.into_owned())
        })?;
        Ok(array::from_grid(py, grid))
    }

    /// What it holds instead, where that takes a search of its own.
    fn searched_grid<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyUntypedArray>>> {
        let grid = self.run(py, |study, control| {
            let Some(layer) = self.answer.searched_grid(study, control)? else { return Ok(None) };
            control.reserve(16 * layer.shape().size() as u64)?;
            Ok(Some(layer.read(0..layer.shape().rows())?.into_owned()))
        })?;
        Ok(grid.map(|grid| array::from_grid(py, grid)))
    }

    /// What `save` writes to a `.json` file, but with absolute paths.
    fn json(&self, py: Python) -> PyResult<Vec<u8>> {
        self.bytes(py, Format::Json)
    }

    /// What the command prints.
    fn summary(&self, py: Python) -> PyResult<String> {
        self.run(py, |study, _| Ok(spell(&self.answer.summary(study))))
    }

    /// The pseudocode and the steps in words, if it was explained.
    fn steps(&self) -> Option<String> {
        self.answer.steps()
    }

    fn page(&self, py: Python) -> PyResult<Vec<u8>> {
        self.bytes(py, Format::Html)
    }

    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        self.bytes(py, Format::Png)
    }

    /// Its features as GeoJSON.
    fn features(&self, py: Python) -> PyResult<Vec<u8>> {
        self.bytes(py, Format::GeoJson)
    }

    /// Its map as a PNG file with no text, and a dict of what a plot sets around that.
    fn plot<'py>(&self, py: Python<'py>) -> PyResult<(Vec<u8>, Bound<'py, PyAny>)> {
        let (image, plot) = self.run(py, |study, _| self.answer.plot(study))?;
        Ok((image, pythonize::pythonize(py, &plot)?))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.run(py, |study, control| {
            Format::of(&path)?;
            let mut outputs = Outputs::new([&path], self.terrain.borrow_files().iter().chain(&self.place_files))?;
            disk::check_outputs(&[&path], &outputs, self.terrain.borrow_map())?;
            let made_by = format!("landbridge.{}(...) in Python", self.answer.command());
            disk::save(study, &self.answer, &path, &made_by, &mut outputs, control)?;
            outputs.commit()
        })
    }
}
