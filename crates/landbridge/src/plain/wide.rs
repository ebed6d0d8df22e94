//! Wide paths, by visiting every cell of every brush.

use std::collections::BTreeSet;

use crate::grid::{Cell, Grid};
use crate::terrain::{BrushShape, Place, Terrain};
use crate::{Control, Result};

/// The cells of the brush at a position, if it fits there.
pub(super) fn held(terrain: &Terrain, at: Cell) -> Option<BTreeSet<Cell>> {
    let brush = terrain.moves().brush;
    let width = brush.width();
    let corner = Cell::new(at.row.checked_sub((width - 1) / 2)?, at.col.checked_sub((width - 1) / 2)?);
    if !terrain.shape().contains(Cell::new(corner.row + width - 1, corner.col + width - 1)) {
        return None;
    }
    let middle = (width - 1) as f64 / 2.0;
    let is_kept = |&(row, col): &(usize, usize)| {
        brush.shape() == BrushShape::Square || (row as f64 - middle).hypot(col as f64 - middle) <= width as f64 / 2.0
    };
    let block = (0..width).flat_map(|row| (0..width).map(move |col| (row, col)));
    let cells = block.filter(is_kept).map(|(row, col)| Cell::new(corner.row + row, corner.col + col));
    cells.map(|cell| terrain.cost(cell).is_finite().then_some(cell)).collect()
}

pub(super) fn cost_of<'c>(terrain: &Terrain, cells: impl IntoIterator<Item = &'c Cell>) -> f64 {
    cells.into_iter().fold(0.0, |sum, &cell| sum + terrain.cost(cell))
}

/// Where a path may start or end for a place.
pub(crate) fn ends(terrain: &Terrain, place: &Place) -> Place {
    let own = Place::from_cells(place.cells().filter(|&cell| held(terrain, cell).is_some()));
    let covers = |&at: &Cell| held(terrain, at).is_some_and(|cells| cells.iter().any(|&cell| place.contains(cell)));
    if own.count() > 0 { own } else { Place::from_cells(terrain.shape().cells().filter(covers)) }
}

/// The terrain, one cell wide, in which each cell costs the mean of the brush there, or is a barrier.
pub(crate) fn narrowed(terrain: &Terrain, control: &Control) -> Result<Terrain<'static>> {
    let shape = terrain.shape();
    let mut means = Vec::with_capacity(shape.size());
    for at in shape.cells() {
        control.advance("measuring the brush", means.len(), shape.size())?;
        means.push(held(terrain, at).map_or(f64::NAN, |cells| cost_of(terrain, &cells) / cells.len() as f64));
    }
    Ok(terrain.narrow_with(&Grid::new(shape.rows(), shape.cols(), means)?, control)?.into_owned())
}
