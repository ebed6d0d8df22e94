//! What a raster means: land, water, barriers and portals, their costs, and how paths move over them.

mod ambiguity;
mod brush;
mod builder;
mod census;
mod cost_range;
mod costs;
mod crossing;
mod derived;
mod draft;
#[cfg(test)]
mod draft_tests;
mod edit;
mod holes;
mod intervals;
mod keys;
mod kinds;
mod moves;
mod number;
mod place;
mod portals;
mod pricing;
mod reading;
mod reprice;
mod rules;
mod select;
mod shortcuts;
mod slips;
mod slopes;
mod spacing;
#[cfg(test)]
mod tests;
mod tiles;
mod value_set;
mod within;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

pub use brush::{Brush, BrushShape};
pub(crate) use brush::{BrushSums, Crescents};
pub use builder::TerrainBuilder;
pub(crate) use cost_range::CostRange;
pub(crate) use costs::Costs;
pub(crate) use derived::Connectivity;
use derived::Derived;
pub use draft::{Burn, Draft};
pub(crate) use moves::passed;
pub use moves::{Corners, Metric, Moves, Neighbours};
pub use place::{Edge, Place};
pub(crate) use portals::Portals;
pub use shortcuts::Shortcut;
pub(crate) use shortcuts::Shortcuts;
pub use slips::Slip;
pub use slopes::Walk;
pub(crate) use slopes::{Gait, Slopes, Stride};
pub use spacing::Spacing;
pub use tiles::Tile;
pub use value_set::ValueSet;

use crate::grid::{Cell, Layer, Mask, Shape};
use crate::{Control, Result};

/// What a cell is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Free to cross, and part of a patch.
    Land,
    /// Crossed and built on at its cost.
    Water,
    /// Never crossed.
    Barrier,
    /// Free to cross, with a free jump to any portal of the same value.
    Portal,
}

/// The size under which a patch does not count.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum MinPatch {
    /// A number of cells.
    Cells(u64),
    /// An area. The terrain's [`Spacing`] must know the areas of cells.
    SquareMetres(f64),
}

/// A raster with its meaning, ready for any number of questions.
///
/// A game makes one of its own tiles with [`TerrainBuilder::from_fn`], and edits it with [`set`](Self::set).
///
/// ```
/// use landbridge::{Control, Grid, Kind, Terrain};
///
/// let cover = Grid::from_rows(&[[41, 81], [23, 42]])?;
/// let terrain = Terrain::builder(&cover)
///     .land("41-43".parse()?)
///     .cost_table([(81.0, Some(200.0)), (23.0, None)])
///     .build(&Control::default())?;
/// assert_eq!(terrain.kind((1, 0).into()), Kind::Barrier);
/// assert_eq!(terrain.cost((0, 1).into()), 200.0);
/// # Ok::<(), landbridge::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Terrain<'a> {
    /// Land, barriers and portals never overlap.
    land: Arc<Mask>,
    barrier: Mask,
    has_barriers: bool,
    portals: Option<Arc<Portals>>,
    shortcuts: Option<Arc<Shortcuts>>,
    costs: Costs<'a>,
    cost_range: OnceLock<CostRange>,
    moves: Moves,
    spacing: Spacing,
    min_patch: Option<MinPatch>,
    slopes: Option<Slopes<'a>>,
    room: OnceLock<Arc<brush::Room>>,
    derived: Derived,
}

impl<'a> Terrain<'a> {
    /// Reads 1 as land, 0 as water of cost 1 and -1 as a barrier; in a mask of only 0 and 255, 255 is land.
    pub fn new(layer: &'a dyn Layer) -> Result<Self> {
        Self::builder(layer).build(&Control::default())
    }

    /// Starts from the rules of [`new`](Self::new), to change them.
    pub fn builder(layer: &'a dyn Layer) -> TerrainBuilder<'a> {
        TerrainBuilder::new(builder::Cells::Raster(layer))
    }

    /// Copies borrowed costs, so that the terrain outlives its raster.
    pub fn into_owned(self) -> Terrain<'static> {
        Terrain {
            land: self.land,
            barrier: self.barrier,
            has_barriers: self.has_barriers,
            portals: self.portals,
            shortcuts: self.shortcuts,
            costs: self.costs.into_owned(),
            cost_range: self.cost_range,
            moves: self.moves,
            spacing: self.spacing,
            min_patch: self.min_patch,
            slopes: self.slopes.map(Slopes::into_owned),
            room: self.room,
            derived: self.derived,
        }
    }

    /// The same terrain under [`Metric::Cells`], and so without slopes. It borrows the costs.
    pub fn by_cells(&self) -> Terrain<'_> {
        Terrain {
            land: self.shared_land(),
            barrier: self.barrier.clone(),
            portals: self.portals.clone(),
            shortcuts: self.shortcuts.clone(),
            costs: self.costs.borrowed(),
            cost_range: self.cost_range.clone(),
            moves: Moves { metric: Metric::Cells, ..self.moves },
            spacing: self.spacing.clone(),
            slopes: None,
            room: OnceLock::new(),
            derived: Derived::default(),
            ..*self
        }
    }

    /// The number of portal cells.
    pub fn portal_cells(&self) -> usize {
        self.portals().map_or(0, Portals::count)
    }

    /// The size of the grid.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.barrier.shape()
    }

    /// The land cells, those of small patches included.
    #[inline]
    pub fn land(&self) -> &Mask {
        &self.land
    }

    /// The barrier cells.
    #[inline]
    pub fn barriers(&self) -> &Mask {
        &self.barrier
    }

    /// What a cell is.
    ///
    /// # Panics
    ///
    /// If the cell is off the grid.
    #[inline]
    #[track_caller]
    pub fn kind(&self, cell: Cell) -> Kind {
        self.assert_on_grid(cell);
        self.kind_unchecked(cell)
    }

    /// What a cell costs to cross or build on: 0 on land and portals, infinity on barriers.
    ///
    /// # Panics
    ///
    /// If the cell is off the grid.
    #[inline]
    #[track_caller]
    pub fn cost(&self, cell: Cell) -> f64 {
        self.assert_on_grid(cell);
        self.cost_unchecked(cell)
    }

    /// What a land cell costs to remove.
    ///
    /// # Panics
    ///
    /// If the cell is off the grid.
    #[inline]
    #[track_caller]
    pub fn removal_cost(&self, cell: Cell) -> f64 {
        self.assert_on_grid(cell);
        self.costs.at(self.shape().index(cell))
    }

    /// The value of a portal cell's group. Integers past 2<sup>53</sup> are rounded, though their groups stay apart.
    ///
    /// # Panics
    ///
    /// If the cell is off the grid.
    #[track_caller]
    pub fn portal(&self, cell: Cell) -> Option<f64> {
        self.assert_on_grid(cell);
        self.portals.as_ref().and_then(|portals| Some(portals.value(portals.group_of(cell)?)))
    }

    /// A cell's height in metres, if the terrain has [heights](TerrainBuilder::elevation) and the cell has one.
    pub fn height(&self, cell: Cell) -> Option<f64> {
        self.slopes.as_ref()?.heights.value(cell)
    }

    /// Whether any cell is a portal.
    pub fn has_portals(&self) -> bool {
        self.portals.is_some()
    }

    /// The rules on moves.
    #[inline]
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The lengths of steps and the areas of cells.
    #[inline]
    pub fn spacing(&self) -> &Spacing {
        &self.spacing
    }

    /// The size under which a patch does not count.
    pub fn min_patch(&self) -> Option<MinPatch> {
        self.min_patch
    }

    /// A column past the last would otherwise read a cell of the next row.
    #[inline]
    #[track_caller]
    fn assert_on_grid(&self, cell: Cell) {
        assert!(self.shape().contains(cell), "{}", self.shape().off_grid(cell));
    }

    /// [`kind`](Self::kind), for inner loops whose cells are known to be on the grid.
    #[inline(always)]
    pub(crate) fn kind_unchecked(&self, cell: Cell) -> Kind {
        if self.land.contains(cell) {
            Kind::Land
        } else if self.barrier.contains(cell) {
            Kind::Barrier
        } else if self.portals.as_ref().is_some_and(|portals| portals.mask().contains(cell)) {
            Kind::Portal
        } else {
            Kind::Water
        }
    }

    /// [`cost`](Self::cost), for inner loops whose cells are known to be on the grid.
    #[inline(always)]
    pub(crate) fn cost_unchecked(&self, cell: Cell) -> f64 {
        match self.kind_unchecked(cell) {
            Kind::Land | Kind::Portal => 0.0,
            Kind::Barrier => f64::INFINITY,
            Kind::Water => self.costs.at(self.shape().index(cell)),
        }
    }

    /// The number of a portal cell's group, which tells groups apart where their values as `f64`s do not.
    pub(crate) fn portal_group(&self, cell: Cell) -> Option<usize> {
        self.portals.as_ref()?.group_of(cell)
    }

    pub(crate) fn shared_land(&self) -> Arc<Mask> {
        Arc::clone(&self.land)
    }

    #[inline]
    pub(crate) fn has_barriers(&self) -> bool {
        self.has_barriers
    }

    /// `None` where the grid has no portal cell.
    #[inline]
    pub(crate) fn portals(&self) -> Option<&Portals> {
        self.portals.as_deref()
    }

    /// The same. An edit of portals makes new ones, so their address tells them apart.
    pub(crate) fn shared_portals(&self) -> Option<&Arc<Portals>> {
        self.portals.as_ref()
    }

    #[inline]
    pub(crate) fn costs(&self) -> &Costs<'a> {
        &self.costs
    }

    #[inline]
    pub(crate) fn slopes(&self) -> Option<&Slopes<'a>> {
        self.slopes.as_ref()
    }

    /// The brush, unless it is only the default.
    pub(crate) fn given_brush(&self) -> Option<Brush> {
        self.moves.is_brush_given.then_some(self.moves.brush)
    }

    /// The limit on jumps, if there are portals or shortcuts for it to limit.
    pub(crate) fn jump_limit(&self) -> Option<usize> {
        self.moves.max_jumps.filter(|_| self.portals.is_some() || self.shortcuts.is_some())
    }

    /// The same terrain with another limit on jumps, or none. It is copied only if that differs.
    pub(crate) fn with_jump_limit(&self, limit: Option<usize>) -> Cow<'_, Self> {
        let mut terrain = Cow::Borrowed(self);
        if self.moves.max_jumps != limit {
            terrain.to_mut().moves.max_jumps = limit;
        }
        terrain
    }

    /// The same terrain with some more cells as land, but for its barriers.
    pub(crate) fn with_more_land(&self, more: &Mask) -> Self {
        let mut land = more.clone();
        land.combine(&self.barrier, |more, barrier| more & !barrier);
        land.combine(&self.land, |more, land| more | land);
        Self { land: Arc::new(land), ..self.clone() }
    }

    /// The same ground with some more barriers. Every diagonal step between two open cells is allowed, so they block
    /// none that passes them. It has no portals, and borrows the costs.
    #[cfg(feature = "circuits")]
    pub(crate) fn walled(&self, walls: &Mask) -> Terrain<'_> {
        let (mut walled, mut land) = (self.by_cells(), Mask::clone(&self.land));
        land.combine(walls, |land, wall| land & !wall);
        walled.barrier.combine(walls, |barrier, wall| barrier | wall);
        let moves = Moves { corners: Corners::Squeeze, ..self.moves };
        Terrain { land: Arc::new(land), has_barriers: true, portals: None, moves, ..walled }
    }

    /// Whether vector sweeps can search it. They know no portals, leave shortcuts to their caller, and take one length
    /// for a step all along a row.
    pub(crate) fn can_be_swept(&self) -> bool {
        self.portals.is_none() && !(self.moves.metric == Metric::Distance && self.spacing.is_by_column())
    }

    /// The first call reads every cost.
    pub(crate) fn cost_range(&self) -> CostRange {
        *self.cost_range.get_or_init(|| self.costs.range(&self.barrier))
    }

    /// Whether a sum along some path could pass `f64::MAX`. It reads the costs only if their type could hold so much.
    pub(crate) fn may_overflow(&self) -> bool {
        /// A path has under 2^32 steps, each of up to four cells, and this leaves room to add paths together.
        const SAFE_STEP: f64 = 1e290;
        let length = if self.moves.metric == Metric::Distance { self.spacing.longest().max(1.0) } else { 1.0 };
        let is_vast = |cost: f64| cost * length > SAFE_STEP;
        let may_be_vast = self.cost_range.get().is_some() || is_vast(self.costs.upper_bound());
        may_be_vast && is_vast(self.cost_range().most)
            || self.shortcuts.as_ref().is_some_and(|shortcuts| shortcuts.most_cost > SAFE_STEP)
    }

    /// Where a step leads, unless the grid's edge or a barrier forbids it.
    #[inline(always)]
    pub(crate) fn step(&self, from: Cell, step: (isize, isize)) -> Option<Cell> {
        self.shape().step(from, step).filter(|&to| !self.has_barriers || self.is_clear(from, step, to))
    }

    /// Whether the barriers allow a step that stays on the grid.
    #[inline]
    fn is_clear(&self, from: Cell, step: (isize, isize), to: Cell) -> bool {
        if self.barrier.contains(to) {
            return false;
        } else if step.0 == 0 || step.1 == 0 {
            return true;
        }
        let blocked = |offset| self.shape().step(from, offset).is_none_or(|cell| self.barrier.contains(cell));
        let [one, other] = passed(step).map(blocked);
        let corners = if from.span(to) == 2 { self.moves.corners } else { Corners::Avoid };
        corners.allow(one, other)
    }
}
