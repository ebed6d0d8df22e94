//! The blocks into which the new grid is cut.

use std::ops::Range;

use landbridge::{Control, Shape};
use rayon::prelude::*;

use super::Resampling;
use super::mapping::Mapping;
use super::patch::{GREATEST_ERROR, Patch};
use crate::Result;
use crate::band::Window;
use crate::geo::{Point, bounds};

/// The side of a block before it is split. Tests use tiny blocks, so that tiny grids have seams.
pub(super) const SIDE: usize = if cfg!(test) { 16 } else { 256 };
/// A block this small is projected cell by cell if no patch fits it.
const MOST_PROJECTED: u64 = if cfg!(test) { 8 } else { 64 };
/// A block is split until its window of the source is this short and this small, so that it stays in the cache.
const MOST_SOURCE_ROWS: usize = 2 * SIDE;
const MOST_SOURCE_CELLS: u64 = 2 * (SIDE * SIDE) as u64;

pub(super) struct Block {
    pub cells: Window,
    /// The source cells that it may need. None if it is off the source.
    pub source: Option<Window>,
    patch: Option<Box<Patch>>,
}

pub(super) fn plan(shape: Shape, mapping: &Mapping, control: &Control) -> Result<Vec<Block>> {
    let [down, across] = [shape.rows(), shape.cols()].map(|side| side.div_ceil(SIDE));
    let part = |number: usize, side: usize| number * SIDE..side.min((number + 1) * SIDE);
    let planned = (0..down * across).into_par_iter().map(|tile| {
        control.advance("aligning", 0, 1)?;
        let mut blocks = Vec::new();
        let cells = Window { rows: part(tile / across, shape.rows()), cols: part(tile % across, shape.cols()) };
        split(cells, mapping, &mut blocks);
        Ok(blocks)
    });
    Ok(planned.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

fn split(cells: Window, mapping: &Mapping, blocks: &mut Vec<Block>) {
    let is_small = cells.cells() <= MOST_PROJECTED;
    let patch = Patch::fit(&cells, mapping);
    if patch.is_some() || is_small {
        let source = match &patch {
            Some(patch) => window_around(patch.bounds(), mapping),
            None => projected_window(&cells, mapping),
        };
        let is_large = |window: &Window| window.rows.len() > MOST_SOURCE_ROWS || window.cells() > MOST_SOURCE_CELLS;
        if cells.cells() == 1 || !source.as_ref().is_some_and(is_large) {
            return blocks.push(Block { cells, source, patch: patch.map(Box::new) });
        }
    }
    let halves = |range: &Range<usize>| {
        let middle = range.start + range.len() / 2;
        [range.start..middle, middle..range.end]
    };
    let Window { rows, cols } = cells;
    let parts = match rows.len() >= cols.len() {
        true => halves(&rows).map(|rows| Window { rows, cols: cols.clone() }),
        false => halves(&cols).map(|cols| Window { rows: rows.clone(), cols }),
    };
    parts.into_iter().for_each(|part| split(part, mapping, blocks));
}

fn projected_window(cells: &Window, mapping: &Mapping) -> Option<Window> {
    let footprints = cells.rows.clone().flat_map(|row| cells.cols.clone().map(move |col| mapping.footprint(row, col)));
    let on_source = footprints.filter(|&corners| window_around(bounds(corners), mapping).is_some());
    window_around(bounds(on_source.flatten()), mapping)
}

/// The source cells that a box of positions reaches, with room for rounding.
fn window_around([low, high]: [Point; 2], mapping: &Mapping) -> Option<Window> {
    let along = |axis: usize, side: usize| {
        (low[axis] - GREATEST_ERROR) as usize..side.min((high[axis] + GREATEST_ERROR).ceil() as usize)
    };
    let Window { rows, cols } = &mapping.source_cells;
    Some(Window { rows: along(1, rows.end), cols: along(0, cols.end) }).filter(|window| window.cells() > 0)
}

impl Block {
    /// Two opposite corners of what each cell of a row covers, counted from the corner of `source`. For the nearest
    /// value, `firsts` alone is filled, with centres.
    pub fn footprints(
        &self,
        row: usize,
        source: &Window,
        mapping: &Mapping,
        firsts: &mut [Point],
        lasts: &mut [Point],
    ) {
        let origin = [source.cols.start as f64, source.rows.start as f64];
        let down = (row - self.cells.rows.start) as f64;
        match &self.patch {
            Some(patch) if mapping.resampling == Resampling::Nearest => patch.fill([0.5, down + 0.5], origin, firsts),
            Some(patch) => {
                patch.fill([0.0, down], origin, firsts);
                patch.fill([1.0, down + 1.0], origin, lasts);
            }
            None => {
                for (at, col) in self.cells.cols.clone().enumerate() {
                    [firsts[at], lasts[at]] = mapping.footprint(row, col).map(|[x, y]| [x - origin[0], y - origin[1]]);
                }
            }
        }
    }
}
