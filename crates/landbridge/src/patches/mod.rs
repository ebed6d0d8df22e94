//! The connected components of the land, by run-based labelling with union-find.

mod components;
mod contacts;
mod cursor;
mod eights;
mod paint;
mod seams;
mod strip;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub(crate) use components::Components;
pub(crate) use cursor::Cursor;
use paint::paint;

use crate::error::refuse;
use crate::grid::{Grid, Layer, Mask, Run, Shape};
use crate::terrain::{MinPatch, Place, Terrain};
use crate::{Control, Result};

/// A terrain's patches, numbered from 1 in the order of their first cells. Small ones are left out.
///
/// As a [`Layer`] it gives the numbers some rows at a time, so that they need never be whole in memory.
#[derive(Debug, Clone)]
pub struct Patches {
    land: Arc<Mask>,
    components: Components,
    /// Counted when first asked for, unless small patches were left out.
    land_cells: OnceLock<usize>,
}

/// Finds the patches: the connected components of the land.
///
/// It labels the runs of land in each row, and joins them by union-find. Time is linear in the cells, and space is
/// 4 bytes a run.
///
/// ```
/// use landbridge::{Control, Grid, Terrain, patches};
///
/// let grid = Grid::from_rows(&[[1, 0, 1], [1, 0, 0]])?;
/// let found = patches(&Terrain::new(&grid)?, &Control::default())?;
/// assert_eq!((found.count(), found.labels()), (2, vec![1, 0, 2, 1, 0, 0]));
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias("connected component", "connected components", "label", "islands", "union-find", "disjoint sets"))]
pub fn patches(terrain: &Terrain, control: &Control) -> Result<Patches> {
    let land = terrain.shared_land();
    let components = Components::of(&land, terrain.moves().neighbours.diagonal(), control)?;
    let mut found = Patches { land_cells: OnceLock::new(), land, components };
    let Some(least) = terrain.min_patch() else { return Ok(found) };
    let (least, sizes) = match least {
        MinPatch::Cells(cells) => (cells as f64, found.measure(|run| run.cols().len() as f64)),
        // A patch of just the area asked for counts, however its rows' areas were rounded.
        MinPatch::SquareMetres(area) => {
            (area * (1.0 - 1e-12), found.measure(|run| terrain.spacing().area_of(run).unwrap_or(0.0)))
        }
    };
    found.components.retain(|number| sizes[number - 1] >= least);
    found.land_cells = found.runs().map(|(run, _)| run.cols().len()).sum::<usize>().into();
    Ok(found)
}

impl Patches {
    /// The number of patches.
    pub fn count(&self) -> usize {
        self.components.count()
    }

    /// The cells in all patches together.
    pub fn land_cells(&self) -> usize {
        *self.land_cells.get_or_init(|| self.land.count())
    }

    /// Each cell's patch number, or 0, row by row.
    pub fn labels(&self) -> Vec<u32> {
        paint(&self.components, &self.land, 0..self.land.shape().rows())
    }

    /// The patches' cells as runs, row by row, each with its patch's number.
    pub fn runs(&self) -> impl Iterator<Item = (Run, usize)> + '_ {
        self.components.runs(&self.land).filter(|&(_, number)| number != 0).map(|(run, number)| (run, number as usize))
    }

    /// The cells of one patch.
    pub fn place(&self, number: usize) -> Result<Place> {
        match self.count() {
            0 => refuse!("there is no patch {number}: the grid has no patches"),
            count if !(1..=count).contains(&number) => refuse!("there is no patch {number}: they go from 1 to {count}"),
            _ => Ok(Place::from_runs(self.runs().filter(|&(_, patch)| patch == number).map(|(run, _)| run))),
        }
    }

    /// The cells of every patch, in order.
    pub fn places(&self) -> Vec<Place> {
        let mut runs = vec![Vec::new(); self.count()];
        self.runs().for_each(|(run, patch)| runs[patch - 1].push(run));
        runs.into_iter().map(Place::from_runs).collect()
    }

    /// Labels of runs of the terrain's land: patch numbers, and 0 for small patches.
    pub(crate) fn components(&self) -> &Components {
        &self.components
    }

    /// The sum, for each patch in order, of what each of its runs is worth.
    fn measure(&self, worth: impl Fn(Run) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.count()];
        self.runs().for_each(|(run, number)| sums[number - 1] += worth(run));
        sums
    }
}

impl Layer for Patches {
    fn shape(&self) -> Shape {
        self.land.shape()
    }

    fn read(&self, rows: Range<usize>) -> Result<Grid<'_>> {
        let shape = self.shape().part(&rows)?;
        Grid::new(shape.rows(), shape.cols(), paint(&self.components, &self.land, rows))
    }
}
