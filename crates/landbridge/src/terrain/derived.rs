//! What a terrain works out on demand, and keeps right under edits.
//!
//! Since it is kept here, a router holds nothing that an edit could outdate.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::Terrain;
use super::census::Census;
use crate::grid::{Cell, Lanes, Region, Regions};

#[derive(Debug, Default)]
pub(super) struct Derived {
    pub has_land: OnceLock<bool>,
    least_length: OnceLock<f64>,
    /// By rows, and by columns.
    lanes: OnceLock<[Lanes; 2]>,
    connectivity: Mutex<Option<Box<Connectivity>>>,
    /// From the first edit on.
    pub census: Option<Box<Census>>,
}

/// Which cells are joined on foot, and where jumps leave from.
#[derive(Debug)]
pub(crate) struct Connectivity {
    pub regions: Regions,
    /// In order, once they have been sought.
    pub takeoffs: Option<Vec<(Region, Cell)>>,
}

/// A copy starts afresh, since copies are made to be changed.
impl Clone for Derived {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Derived {
    /// Notes that a cell became a barrier, or ceased to be one.
    pub fn toggle(&mut self, cell: Cell) {
        if let Some([rows, columns]) = self.lanes.get_mut() {
            rows.toggle(cell.row, cell.col);
            columns.toggle(cell.col, cell.row);
        }
        if let Some(connectivity) = self.connectivity.get_mut().unwrap_or_else(PoisonError::into_inner) {
            connectivity.regions.touch(cell);
            connectivity.takeoffs = None;
        }
    }

    pub fn forget_jumps(&mut self) {
        if let Some(connectivity) = self.connectivity.get_mut().unwrap_or_else(PoisonError::into_inner) {
            connectivity.takeoffs = None;
        }
    }
}

impl Terrain<'_> {
    #[inline]
    pub(crate) fn has_land(&self) -> bool {
        *self.derived.has_land.get_or_init(|| self.land.any())
    }

    /// A bound that depends on the spacing and the moves alone, which `measure` finds the first time.
    pub(crate) fn least_length(&self, measure: impl FnOnce() -> f64) -> f64 {
        *self.derived.least_length.get_or_init(measure)
    }

    /// The open cells by rows, and by columns.
    pub(crate) fn lanes(&self) -> &[Lanes; 2] {
        self.derived.lanes.get_or_init(|| {
            let rows = Lanes::rows(&self.barrier);
            let columns = Lanes::columns(self.shape(), &rows);
            [rows, columns]
        })
    }

    pub(crate) fn connectivity(&self) -> MutexGuard<'_, Option<Box<Connectivity>>> {
        self.derived.connectivity.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
