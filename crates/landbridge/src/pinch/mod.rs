//! Articulation points, or cut vertices: the land cells whose loss alone splits a patch.

mod impact;
mod necks;
#[cfg(test)]
mod tests;
mod waters;

use std::borrow::Cow;

pub use necks::Neck;
pub(crate) use waters::Waters;

use crate::grid::{Cell, Mask};
use crate::patches::patches;
use crate::terrain::{Neighbours, Terrain};
use crate::{Control, Result, Setting, message};

/// What [`pinch`] works out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct PinchOptions {
    /// Whether to find what each cell cuts off, as by default, or the cells alone.
    pub impact: bool,
}

impl Default for PinchOptions {
    fn default() -> Self {
        Self { impact: true }
    }
}

impl PinchOptions {
    /// Sets [`impact`](Self::impact).
    pub fn with_impact(self, impact: bool) -> Self {
        Self { impact }
    }
}

/// The cells that hold patches together.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pinches {
    /// Worst first, and equals row by row. Without impact, all row by row.
    pub cells: Vec<Cell>,
    /// For each cell, its patch's size, less the cell, less the largest piece left. Empty without impact.
    pub cut_off: Vec<u32>,
    neighbours: Neighbours,
}

/// Finds the cut vertices, or articulation points: every land cell whose loss alone splits its patch.
///
/// These are not Circuitscape's pinch points, where current crowds although other ways across may exist. Small patches
/// are left out, and portals are refused.
///
/// Time is linear in the cells, but for sorting the answer. Space is a bit a cell, 4 bytes for each run in a row,
/// and what grows with the answer.
///
/// ```
/// use landbridge::{Cell, Control, Grid, PinchOptions, Terrain, pinch};
///
/// let grid = Grid::from_rows(&[[1, 1, 1, 1], [1, 1, 0, 0]])?;
/// let found = pinch(&Terrain::new(&grid)?, &PinchOptions::default(), &Control::default())?;
/// assert_eq!((found.cells, found.cut_off), (vec![Cell::new(0, 1), Cell::new(0, 2)], vec![2, 1]));
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias("articulation point", "articulation points", "cut vertex", "cut vertices"))]
pub fn pinch(terrain: &Terrain, options: &PinchOptions, control: &Control) -> Result<Pinches> {
    let neighbours = joining(terrain, "pinch", control)?;
    let land = counted_land(terrain, control)?;
    let mut cells = Waters::around(&land, neighbours.diagonal(), control)?.cut_cells(control)?;
    if !options.impact || cells.is_empty() {
        return Ok(Pinches { cells, cut_off: Vec::new(), neighbours });
    }
    let shape = land.shape();
    let cut_offs = impact::cut_offs(&land, &cells, neighbours, control)?;
    let key = |(cell, cut_off): (Cell, u32)| u64::from(!cut_off) << 32 | shape.index(cell) as u64;
    let mut ranked: Vec<u64> = cells.iter().copied().zip(cut_offs).map(key).collect();
    ranked.sort();
    cells.iter_mut().zip(&ranked).for_each(|(cell, &key)| *cell = shape.cell(key as u32 as usize));
    Ok(Pinches { cells, cut_off: ranked.iter().map(|key| !(key >> 32) as u32).collect(), neighbours })
}

/// Whether land joins at four or eight neighbours, for a `question` that takes no portals or shortcuts.
pub(crate) fn joining(terrain: &Terrain, question: &str, control: &Control) -> Result<Neighbours> {
    terrain.refuse_shortcuts(question, control)?;
    if let Some(cell) = terrain.portals().and_then(|portals| portals.mask().cells().next()) {
        let portals = Setting::new("portals");
        return Err(control.refusal(message!("{question} takes no portals, and cell {cell} is one (", portals, ")")));
    }
    Ok(if terrain.moves().neighbours.diagonal() { Neighbours::Eight } else { Neighbours::Four })
}

/// The land without its small patches.
pub(crate) fn counted_land<'t>(terrain: &'t Terrain, control: &Control) -> Result<Cow<'t, Mask>> {
    if terrain.min_patch().is_none() {
        return Ok(Cow::Borrowed(terrain.land()));
    }
    let mut land = Mask::new(terrain.shape());
    patches(terrain, control)?.runs().for_each(|(run, _)| land.insert_run(run));
    Ok(Cow::Owned(land))
}
