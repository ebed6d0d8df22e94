//! The cheapest land to remove: so that it is not one patch, or so that two places are apart.

mod between;
mod flow;
mod lattice;
mod leaks;
mod loops;
mod sides;
mod split;
#[cfg(test)]
mod tests;
mod wide;
mod wires;

pub use between::cut_between;
pub(crate) use between::maximum_flow;
pub use leaks::cut_leaks;
pub use split::cut;
pub(crate) use split::land_to_split;

use crate::grid::Cell;

/// Takes what flows from one cell to another.
pub(crate) type TakeFlow<'a> = &'a mut dyn FnMut(Cell, Cell, f64);

/// Land cells to remove.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Cut {
    /// What they cost, or `None` if no cells can part the places.
    pub cost: Option<f64>,
    /// The cells, row by row. None of them is needless.
    pub cells: Vec<Cell>,
    /// Where the cost is `None`: a cell of each place, or of the land spared round it, that are one or neighbours.
    pub touching: Option<(Cell, Cell)>,
}

impl Cut {
    /// A cut that costs 1 a cell.
    pub(crate) fn counted(cells: Vec<Cell>) -> Self {
        Self { cost: Some(cells.len() as f64), cells, touching: None }
    }
}
