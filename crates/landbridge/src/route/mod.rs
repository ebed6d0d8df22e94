//! The least-cost path between two places. The terrain decides which method finds it.

mod connected;
mod jump_points;
mod pace;
mod pathfinder;
#[cfg(test)]
mod tests;
mod wave;
mod weighted;
mod within;

pub use connected::connected;
pub use pathfinder::Pathfinder;
use pathfinder::Searches;
pub use within::route_within;

use crate::grid::Cell;
use crate::terrain::{Place, Terrain, passed};
use crate::{Control, Event, Result};

/// A cheapest path, or the lack of one.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// `None` if no path joins the places, or one of them is all barrier.
    pub cost: Option<f64>,
    /// From the start to the target, with both ends of each jump and of each knight's move. Empty without a cost.
    pub path: Vec<Cell>,
    /// The number of jumps, by portals and shortcuts.
    pub jumps: usize,
    /// The positions in `path` that jumps leave from, in order.
    pub takeoffs: Vec<usize>,
}

impl Route {
    /// Tells a listener how the search ended.
    #[inline]
    pub(crate) fn tell(&self, control: &Control) {
        if let (Some(cost), Some(&cell)) = (self.cost, self.path.last()) {
            control.emit(|| Event::Touched { cell, cost });
            control.emit(|| Event::TracedBack { path: self.path.clone() });
        }
    }

    /// The moves and jumps in the path, if there is one.
    pub fn steps(&self) -> Option<usize> {
        self.path.len().checked_sub(1)
    }

    /// The cells to draw: those of the path, and the two that each knight's move passes through.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.path.iter().enumerate().flat_map(|(at, &from)| {
            let knight =
                self.path.get(at + 1).filter(|&&to| from.span(to) == 3 && self.takeoffs.binary_search(&at).is_err());
            let step = knight.map(|to| (to.row as isize - from.row as isize, to.col as isize - from.col as isize));
            let between = step.into_iter().flat_map(passed).map(move |(down, right)| {
                Cell::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(right))
            });
            std::iter::once(from).chain(between)
        })
    }

    /// Leaves no path, and keeps the memory.
    fn clear(&mut self) {
        (self.cost, self.jumps) = (None, 0);
        self.path.clear();
        self.takeoffs.clear();
    }
}

/// The least-cost path from any cell of one place to any cell of another.
///
/// Where cells are free, of all cheapest paths it is one with the fewest jumps, and then the fewest steps (a knight's
/// move is two), so it makes no needless detour.
///
/// With a wide [brush](crate::TerrainBuilder::brush), the path is where the brush goes, between the places'
/// [ends](Terrain::ends). Under [`Metric::Cells`](crate::Metric::Cells) it has the least *swept cost*: its first brush,
/// plus at each step the cells that the brush before did not hold. Its `cost` is that of the cells that it
/// [covers](Terrain::covered), which is less if it covers some twice. Time grows with the width, not its square.
///
/// Time and space are linear in the cells, at most: about 1.3 bytes a cell where all water has one cost and a path
/// pays by the cell, and about 12 otherwise, plus up to 3 and 12 for each cell that lies on some cheapest path.
/// Portals with a range add a k-d tree search each. A limit on jumps costs
/// nothing unless the cheapest path breaks it; then a cell is searched once for each number of jumps that helps.
///
/// ```
/// use landbridge::{Control, Grid, Terrain, route};
///
/// let chart = Grid::from_rows(&[[1, 0, 0, 1], [1, 1, 0, 1]])?;
/// let found = route(&Terrain::new(&chart)?, &(0, 0).into(), &(0, 3).into(), &Control::default())?;
/// assert_eq!((found.cost, found.path.len()), (Some(1.0), 6));
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias("least-cost path", "shortest path", "Dijkstra", "A*", "pathfinding"))]
pub fn route(terrain: &Terrain, from: &Place, to: &Place, control: &Control) -> Result<Route> {
    Router { terrain, searches: Searches::for_one_route() }.route(from, to, control)
}

/// Answers many [`route`] questions on one terrain.
///
/// It prepares the terrain for the first question and keeps its memory, so that once that has grown to fit, a question
/// allocates only its answer, and clears only what the last one touched. The exception is a long route over varied
/// costs on more than a million cells: that is swept in tiles, which is many times quicker, and starts afresh.
///
/// It borrows its terrain. To edit that between routes, or to keep both in one struct, use a [`Pathfinder`].
///
/// ```
/// use landbridge::{Control, Grid, Router, Terrain};
///
/// let level = Grid::from_rows(&[[0, -1, 0], [0, 0, 0]])?;
/// let terrain = Terrain::new(&level)?;
/// let mut router = Router::new(&terrain);
/// for (target, cost) in [((0, 2), Some(5.0)), ((0, 1), None)] {
///     assert_eq!(router.route(&(0, 0).into(), &target.into(), &Control::default())?.cost, cost);
/// }
/// # Ok::<(), landbridge::Error>(())
/// ```
#[derive(Debug)]
pub struct Router<'a> {
    terrain: &'a Terrain<'a>,
    searches: Searches,
}

impl<'a> Router<'a> {
    /// A router that has not taken any memory yet.
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        Self { terrain, searches: Searches::default() }
    }

    /// A path as cheap and as direct as that of [`route`], whatever was asked before.
    pub fn route(&mut self, from: &Place, to: &Place, control: &Control) -> Result<Route> {
        let mut found = Route::default();
        self.searches.route(self.terrain, [from, to], &mut found, control).map(|()| found)
    }
}

fn open_cells<'a>(terrain: &'a Terrain, place: &'a Place) -> impl Iterator<Item = Cell> + 'a {
    place.cells().filter(|&cell| !terrain.barriers().contains(cell))
}

/// The cost that all water has, if it has one above 0, no jump can shorten a path, and no sum can overflow.
fn sole_cost(terrain: &Terrain) -> Option<f64> {
    let range = terrain.cost_range();
    let can_jump = terrain.has_portals() || terrain.usable_shortcuts().is_some();
    (!can_jump && range.least == range.most && range.least > 0.0 && !terrain.may_overflow()).then_some(range.most)
}
