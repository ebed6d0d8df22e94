//! The least-cost path between two places. The terrain decides which method finds it.

mod jump_points;
mod pace;
#[cfg(test)]
mod tests;
mod transpose;
mod wave;
mod weighted;
mod within;

use jump_points::JumpPoints;
use wave::Waves;
use weighted::Weighted;
pub use within::route_within;

use crate::grid::Cell;
use crate::search::{Tariff, Travel};
use crate::terrain::{Place, Terrain, passed};
use crate::trace::{Algorithm, Detail};
use crate::{Control, Event, Result};

/// A [`Router`] does without sweeps on a map as small as a game's, since they allocate.
const MOST_CELLS_UNSWEPT: usize = if cfg!(test) { 40 } else { 1 << 20 };

/// A cheapest path, or the lack of one.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// `None` if no path joins the places, or one of them is all barrier.
    pub cost: Option<f64>,
    /// From the start to the target, with both ends of each jump and of each knight's move. Empty without a cost.
    pub path: Vec<Cell>,
    /// The number of portal jumps.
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

    fn without_jumps(cost: f64, path: Vec<Cell>) -> Self {
        Self { cost: Some(cost), path, ..Self::default() }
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
    Router { may_sweep: true, ..Router::new(terrain) }.route(from, to, control)
}

/// Answers many [`route`] questions on one terrain.
///
/// It prepares the terrain for the first question and keeps its memory, so that once that has grown to fit, a question
/// allocates only its answer, and clears only what the last one touched. The exception is a long route over varied
/// costs on more than a million cells: that is swept in tiles, which is many times quicker, and starts afresh.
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
    has_land: bool,
    may_sweep: bool,
    waves: Option<Waves<'a>>,
    jump_points: Option<JumpPoints>,
    weighted: Option<Weighted<'a>>,
}

impl<'a> Router<'a> {
    /// A router that has not taken any memory yet.
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        // Under a wide brush, land is part of what each position costs.
        let has_land = !terrain.moves().brush.is_wide() && terrain.land().any();
        let may_sweep = terrain.shape().size() > MOST_CELLS_UNSWEPT;
        Self { terrain, has_land, may_sweep, waves: None, jump_points: None, weighted: None }
    }

    /// A path as cheap and as direct as that of [`route`], whatever was asked before.
    pub fn route(&mut self, from: &Place, to: &Place, control: &Control) -> Result<Route> {
        let Self { terrain, has_land, may_sweep, .. } = *self;
        from.check(terrain.shape())?;
        to.check(terrain.shape())?;
        let travel = Travel::new(terrain, control)?;
        let control = &control.holding(Travel::bytes(terrain));
        let (terrain, from, to) = (travel.ground, &*travel.ends(from), &*travel.ends(to));
        if [from, to].iter().any(|place| open_cells(terrain, place).next().is_none()) {
            return Ok(Route::default());
        }
        let mut found = if travel.is_level()
            && let Some(step_cost) = Waves::step_cost(terrain, has_land)
        {
            control.detail(|| Detail::Chose(Algorithm::Waves));
            prepared(&mut self.waves, || Waves::new(terrain, has_land, step_cost, control))?.route(from, to, control)?
        } else if travel.is_level()
            && let (Some(step_costs), Some(target)) = (JumpPoints::step_costs(terrain, has_land), to.single())
        {
            control.detail(|| Detail::Chose(Algorithm::JumpPoints));
            let search = prepared(&mut self.jump_points, || JumpPoints::new(terrain, step_costs, control))?;
            search.route(open_cells(terrain, from), target, control)?
        } else {
            prepared(&mut self.weighted, || Weighted::new(travel.clone(), has_land, may_sweep, control))?
                .route(from, to, control)?
        };
        if let (Tariff::Swept(_), Some(cost)) = (&travel.tariff, &mut found.cost) {
            let covered = self.terrain.covered(&found.path);
            *cost = covered.cells().fold(0.0, |sum, cell| sum + self.terrain.cost_unchecked(cell));
        }
        found.tell(control);
        Ok(found)
    }
}

fn prepared<T>(slot: &mut Option<T>, prepare: impl FnOnce() -> Result<T>) -> Result<&mut T> {
    Ok(match slot {
        Some(ready) => ready,
        None => slot.insert(prepare()?),
    })
}

fn open_cells<'a>(terrain: &'a Terrain, place: &'a Place) -> impl Iterator<Item = Cell> + 'a {
    place.cells().filter(|&cell| !terrain.barriers().contains(cell))
}

/// The cost that all water has, if it has one above 0, no portal can shorten a path, and no sum can overflow.
fn sole_cost(terrain: &Terrain) -> Option<f64> {
    let range = terrain.cost_range();
    (terrain.portals().is_none() && range.least == range.most && range.least > 0.0 && !terrain.may_overflow())
        .then_some(range.most)
}
