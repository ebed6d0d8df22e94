//! The edits of a terrain, and the cells that they name.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use landbridge::{Cell, Place, Shape};
use landbridge_study::Editor;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::PyTuple;

use crate::error::to_python;
use crate::prepared::Prepared;
use crate::question::Cells;

/// There is an editor from the first edit on. A question shares it, so an edit during one is made on a copy.
#[derive(Default)]
pub struct Edits(Mutex<Option<Arc<Editor>>>);

impl Edits {
    pub fn so_far(&self, py: Python) -> Option<Arc<Editor>> {
        self.locked(py).clone()
    }

    pub fn set(&self, py: Python, prepared: &Prepared, cells: &Place, value: f64) -> PyResult<()> {
        let editor = &mut *self.locked(py);
        prepared.borrow_runner().run(py, true, |control| {
            let editor = match editor {
                Some(editor) => editor,
                None => editor.insert(Arc::new(Editor::new(prepared.borrow_study(), control)?)),
            };
            Arc::make_mut(editor).set(prepared.borrow_map(), cells, value, control)
        })
    }

    fn locked(&self, py: Python) -> MutexGuard<'_, Option<Arc<Editor>>> {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }
}

/// The cells of a tuple of a row and a column, of a list of such pairs, or of [`Cells`].
pub fn place_of(given: &Bound<PyAny>, shape: Shape) -> PyResult<Place> {
    if given.is_exact_instance_of::<PyTuple>() {
        let (row, col) = given.extract()?;
        Ok(cell_on(shape, [row, col])?.into())
    } else if let Ok(cells) = given.cast::<Cells>() {
        Ok(cells.get().0.clone())
    } else {
        let cells = given.extract::<Vec<[i128; 2]>>()?.into_iter().map(|cell| cell_on(shape, cell));
        Ok(Place::from_cells(cells.collect::<PyResult<Vec<_>>>()?))
    }
}

/// Refuses a cell that is off the grid.
pub fn cell_on(shape: Shape, [row, col]: [i128; 2]) -> PyResult<Cell> {
    match [row, col].map(usize::try_from) {
        [Ok(row), Ok(col)] if shape.contains(Cell::new(row, col)) => Ok(Cell::new(row, col)),
        _ => Err(to_python(shape.off_grid(format_args!("{row},{col}")))),
    }
}
