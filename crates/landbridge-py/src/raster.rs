//! An open raster file.

use std::path::PathBuf;
use std::sync::Arc;

use landbridge::{Cell, Layer, with_values};
use landbridge_io::{Georef, RasterFile, ReadOptions};
use landbridge_study::Source;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::array;
use crate::error::spell;
use crate::options::from_dict;
use crate::runner::Runner;

/// One band of a file.
#[pyclass(frozen, module = "landbridge._native")]
pub struct Raster {
    /// All of it or, where it is `vast`, its first cell.
    pub raster: Arc<landbridge_io::Raster>,
    /// A file past the limit of cells, which a question may clip or resample.
    vast: Option<Arc<RasterFile>>,
    pub path: PathBuf,
}

impl Raster {
    pub fn source(&self) -> Source<'static> {
        self.vast.clone().map_or_else(|| Source::File(self.raster.clone()), Source::AnySize)
    }
}

#[pymethods]
impl Raster {
    #[new]
    fn new(py: Python, path: PathBuf, options: &Bound<PyDict>, may_be_vast: bool) -> PyResult<Self> {
        let mut options: ReadOptions = from_dict(options)?;
        options.max_memory = Some(Runner::default().budget());
        options.typed_errors = true;
        let (raster, vast) = Runner::default().run(py, false, |_| {
            let file = RasterFile::open(&path, &options)?;
            match file.clone().whole() {
                Err(_) if may_be_vast => Ok((file.window(0..1, 0..1)?, Some(Arc::new(file)))),
                whole => Ok((whole?, None)),
            }
        })?;
        Ok(Self { raster: Arc::new(raster), vast, path })
    }

    /// What the file says of itself.
    fn facts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let raster = &self.raster;
        let pair = |cell: Cell| (cell.row, cell.col);
        let facts = [("dtype", raster.dtype())].into_py_dict(py)?;
        let whole = self.vast.as_deref().unwrap_or(raster.file());
        facts.set_item("shape", (whole.rows(), whole.cols()))?;
        facts.set_item("bands", raster.bands())?;
        facts.set_item("nodata", raster.nodata())?;
        facts.set_item("transform", raster.georef().map(Georef::transform))?;
        facts.set_item("epsg", raster.georef().and_then(Georef::epsg))?;
        facts.set_item("start", raster.start().map(pair))?;
        facts.set_item("target", raster.target().map(pair))?;
        Ok(facts)
    }

    /// The choices made in reading it.
    fn notes(&self) -> Vec<String> {
        self.raster.typed_notes().iter().map(spell).collect()
    }

    /// Every value, and which of them are missing.
    fn read<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let shape = self.raster.shape();
        let (values, missing) = Runner::default().run(py, false, |control| {
            let widest = with_values!(self.raster.read(0..1)?.values(), row => size_of_val(&row[0]));
            control.reserve(shape.size() as u64 * (widest as u64 + 1))?;
            let grid = self.raster.read(0..shape.rows())?.into_owned();
            let missing = Vec::from_iter(shape.cells().map(|cell| grid.value(cell).is_none()));
            Ok((grid, missing))
        })?;
        Ok((array::from_grid(py, values).into_any(), array::grid(py, shape, missing).into_any()))
    }
}
