//! Following a surface's backlinks.

use landbridge::{Cell, Shape, follow_backlinks};
use numpy::prelude::*;
use numpy::{PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::array;
use crate::edits::cell_on;
use crate::error::to_python;

/// The cells from one to its source. `jumps` has two rows for each jump: its cell, and where that leads.
#[pyfunction]
pub fn path_from<'py>(
    backlink: PyReadonlyArray2<'py, u8>,
    jumps: PyReadonlyArray2<'py, i64>,
    cell: [i128; 2],
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let shape = Shape::new(backlink.shape()[0], backlink.shape()[1]).map_err(to_python)?;
    let ends = |ends: &[i64; 4]| [0, 2].map(|at| Cell::new(ends[at] as usize, ends[at + 1] as usize));
    let jumps = Vec::from_iter(jumps.as_slice()?.as_chunks().0.iter().map(ends));
    let path = Vec::from_iter(follow_backlinks(shape, backlink.as_slice()?, &jumps, cell_on(shape, cell)?));
    Ok(array::cells(backlink.py(), &path))
}
