//! A raster as it is given: in a file or in memory.

use std::sync::Arc;

use landbridge::{Layer, Shape};
use landbridge_io::{Georef, Raster, RasterFile};

/// Where a raster's values are.
#[derive(Clone)]
pub enum Source<'a> {
    /// In a file that is open.
    File(Arc<Raster>),
    /// In a file that may be past the limit of cells, if only a part of it is used.
    AnySize(Arc<RasterFile>),
    /// In memory, perhaps with a place on the Earth.
    Array(&'a dyn Layer, Option<&'a Georef>),
}

impl Source<'_> {
    /// Its rows and columns.
    pub(super) fn size(&self) -> [usize; 2] {
        let sides = |shape: Shape| [shape.rows(), shape.cols()];
        match self {
            Self::File(raster) => sides(raster.shape()),
            Self::AnySize(file) => [file.rows(), file.cols()],
            Self::Array(layer, _) => sides(layer.shape()),
        }
    }

    pub(super) fn georef(&self) -> Option<&Georef> {
        match self {
            Self::File(raster) => raster.georef(),
            Self::AnySize(file) => file.georef(),
            Self::Array(_, georef) => *georef,
        }
    }
}

impl From<Raster> for Source<'_> {
    fn from(raster: Raster) -> Self {
        Self::File(Arc::new(raster))
    }
}

impl From<RasterFile> for Source<'_> {
    fn from(file: RasterFile) -> Self {
        Self::AnySize(Arc::new(file))
    }
}

/// What a GeoTIFF says of itself, so that it is known when it comes back as an input.
pub fn description(holds: &str) -> String {
    format!("landbridge {holds}")
}
