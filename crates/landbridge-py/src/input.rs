//! A grid as Python gives it: an open file, or an array with what is known of it.

use landbridge::{Layer, Shape};
use landbridge_io::{Crs, Georef};
use landbridge_study::Source;
use numpy::{PyArray2, PyUntypedArray};
use pyo3::prelude::*;

use crate::array;
use crate::error::to_python;
use crate::raster::Raster;

/// A transform in GDAL's order, and a coordinate system in words.
#[derive(FromPyObject)]
pub struct Location([f64; 6], Option<String>);

impl Location {
    /// A system that is not understood is kept as text, and refused only by a job that needs it.
    pub fn georef(self) -> PyResult<Georef> {
        let crs = self.1.and_then(|text| text.parse().ok().or_else(|| Crs::from_prj(&text)));
        Georef::new(self.0, crs).map_err(to_python)
    }
}

/// Owns what a [`Source`] borrows.
pub enum Input {
    File(Py<Raster>),
    Array(Box<dyn Layer + Send>, Option<Box<Georef>>),
}

impl FromPyObject<'_, '_> for Input {
    type Error = PyErr;

    /// Takes a `Raster`, or `(values, masked, nodata, location)`.
    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(raster) = given.cast::<Raster>() {
            return Ok(Self::File(raster.to_owned().unbind()));
        }
        let (values, masked, nodata, location): (Bound<PyUntypedArray>, Option<Bound<PyArray2<u8>>>, _, Option<_>) =
            given.extract()?;
        let georef = location.map(Location::georef).transpose()?;
        Ok(Self::Array(array::layer(&values, masked.as_ref(), nodata)?, georef.map(Box::new)))
    }
}

impl Input {
    pub fn source(&self) -> Source<'_> {
        match self {
            Self::File(file) => file.get().source(),
            Self::Array(layer, georef) => Source::Array(&**layer, georef.as_deref()),
        }
    }

    pub fn layer(&self) -> &dyn Layer {
        match self {
            Self::File(file) => &*file.get().raster,
            Self::Array(layer, _) => &**layer,
        }
    }

    pub fn georef(&self) -> Option<&Georef> {
        match self {
            Self::File(file) => file.get().raster.georef(),
            Self::Array(_, georef) => georef.as_deref(),
        }
    }

    pub fn shape(&self) -> Shape {
        self.layer().shape()
    }

    pub fn path(&self) -> Option<&std::path::Path> {
        if let Self::File(file) = self { Some(&file.get().path) } else { None }
    }
}
