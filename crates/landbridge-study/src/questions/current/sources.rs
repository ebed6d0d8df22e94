//! The raster of each cell's amperes, or of its strength as a source.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use landbridge::{Layer, Setting};
use landbridge_io::Georef;
use serde::{Deserialize, Serialize};

use crate::questions::Asking;
use crate::{Result, Source, refuse};

/// Where that raster is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amperes {
    /// In a file.
    File(PathBuf),
    /// In memory. A saved answer keeps only that it was.
    Array(#[serde(skip)] Option<LentAmperes>),
}

/// A front end's raster, perhaps with a place on the Earth.
#[derive(Clone)]
pub struct LentAmperes(pub Arc<dyn Layer + Send>, pub Option<Box<Georef>>);

impl fmt::Debug for LentAmperes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "an array of {}", self.0.shape())
    }
}

impl PartialEq for LentAmperes {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Amperes {
    pub(super) fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// The same with its file sought elsewhere, and with no hold on an array.
    pub(super) fn moved(&self, moved: impl Fn(&Path) -> PathBuf) -> Self {
        self.file().map_or(Self::Array(None), |path| Self::File(moved(path)))
    }

    /// Its values, row by row, with NaN where they are missing.
    pub(super) fn on_the_grid(&self, asking: &mut Asking) -> Result<Vec<f64>> {
        match self {
            Self::File(path) => asking.map.numbers_in(path, &mut asking.notes, &asking.control),
            Self::Array(Some(LentAmperes(layer, georef))) => {
                let raster = Source::Array(&**layer, georef.as_deref());
                asking.map.numbers_of(("the sources", &raster), &mut asking.notes, &asking.control)
            }
            Self::Array(None) => refuse!(
                "the sources were an array, which is not saved; only a file given as ",
                Setting::new("sources"),
                " can be read again"
            ),
        }
    }
}
