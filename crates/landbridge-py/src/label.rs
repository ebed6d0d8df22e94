//! Patch numbers of a small array that has no options, without the study that other calls prepare.

use landbridge::{Control, Terrain, patches};
use numpy::{PyArray2, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::array;
use crate::runner::{is_forked, is_small};

/// The labels and their count. `None` for a large array, and for any fault, which the usual call then words.
#[pyfunction]
pub fn label_at_once<'py>(values: &Bound<'py, PyUntypedArray>) -> Option<(Bound<'py, PyArray2<u32>>, usize)> {
    let layer = array::layer(Some(values).filter(|values| values.is_aligned())?, None, None)
        .ok()
        .filter(|layer| is_small(layer.shape()) && !is_forked())?;
    let found = patches(&Terrain::new(&*layer).ok()?, &Control::default()).ok()?;
    Some((array::grid(values.py(), layer.shape(), found.labels()), found.count()))
}
