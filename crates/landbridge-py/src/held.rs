//! Masks and sources that options hold in memory.

use std::sync::Arc;

use landbridge_io::RasterFile;
use landbridge_study::{Features, Holdings};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::input::Input;
use crate::runner::{Runner, is_small};

/// A copy, so that later changes to the original do not reach a terrain.
#[pyclass(frozen, module = "landbridge._native")]
pub struct Held(Arc<landbridge_study::Held>);

#[pymethods]
impl Held {
    #[staticmethod]
    fn raster(py: Python, name: &str, raster: Input, runner: Runner) -> PyResult<Self> {
        let shape = raster.shape();
        let grid = runner.run(py, is_small(shape), |control| {
            control.reserve(shape.size() as u64)?;
            Ok(raster.layer().read(0..shape.rows())?.into_owned())
        })?;
        let raster = RasterFile::in_memory(name, grid, raster.georef().cloned());
        Ok(Self(Arc::new(landbridge_study::Held::Raster(raster))))
    }

    #[staticmethod]
    fn features(geojson: String, crs: Option<String>) -> Self {
        Self(Arc::new(landbridge_study::Held::Features(Features { geojson, crs })))
    }
}

/// What a dict of options has under the key `held`: a dict from names to [`Held`].
pub fn holdings(options: &Bound<PyDict>) -> PyResult<Holdings> {
    let Some(held) = options.get_item(pyo3::intern!(options.py(), "held"))? else { return Ok(Holdings::default()) };
    let entry =
        |(name, held): (Bound<PyAny>, Bound<PyAny>)| Ok((name.extract()?, held.cast::<Held>()?.get().0.clone()));
    held.cast::<PyDict>()?.iter().map(entry).collect::<PyResult<_>>().map(Holdings)
}
