//! Changing one cell of a terrain, and all that was worked out from it.

use std::sync::{Arc, OnceLock};

use super::census::Census;
use super::portals::Portals;
use super::tiles::{Content, Tile};
use super::{Kind, Terrain};
use crate::Result;
use crate::grid::{Cell, Mask};

impl Terrain<'_> {
    /// Changes one cell. Routes, distances and flow fields are then, cell for cell, those of a terrain built afresh.
    ///
    /// A cell off the grid or a bad cost is refused, and nothing changes. A cell without a height stays a barrier.
    /// Borrowed costs are copied, so the edit never reaches them.
    ///
    /// The first edit reads the grid, as does one that brings a cost which needs a wider type. Others take time
    /// logarithmic in the cells. To that a wide brush adds the cube of its width, and a change of portals their number.
    ///
    /// ```
    /// use landbridge::{Control, TerrainBuilder, Tile};
    ///
    /// let mut level = TerrainBuilder::from_rows(&[[true, false, true]]).build(&Control::default())?;
    /// assert!(!level.connected((0, 0), (0, 2))?);
    /// level.set((0, 1), Tile::Cost(3.0))?;
    /// assert!(level.connected((0, 0), (0, 2))?);
    /// # Ok::<(), landbridge::Error>(())
    /// ```
    #[doc(alias("edit", "door", "dynamic"))]
    pub fn set(&mut self, cell: impl Into<Cell>, tile: impl Into<Tile>) -> Result<()> {
        let cell = cell.into();
        self.put(cell, Content::of(tile.into(), cell)?)
    }

    /// [`set`](Self::set), to what a cell of another terrain is. Unlike a tile, that keeps the cost of removing land.
    #[doc(hidden)]
    pub fn set_like(&mut self, cell: Cell, other: &Terrain, like: Cell) -> Result<()> {
        self.put(cell, Content { kind: other.kind(like), cost: other.removal_cost(like), portal: other.portal(like) })
    }

    pub(super) fn put(&mut self, cell: Cell, content: Content) -> Result<()> {
        let shape = self.shape();
        if !shape.contains(cell) {
            return Err(shape.off_grid(cell));
        }
        let lacks_height = self.slopes.is_some() && self.height(cell).is_none();
        let Content { kind, cost, portal } = if lacks_height { Content::BARRIER } else { content };
        let was = self.kind_unchecked(cell);
        let keeps_cost = kind == Kind::Barrier || self.costs.at(shape.index(cell)) == cost;
        if kind == was && keeps_cost && portal == self.portal(cell) {
            return Ok(());
        }

        let mut census = self.derived.census.take().unwrap_or_else(|| Box::new(Census::of(self)));
        if !keeps_cost {
            self.costs.set(shape, cell, cost, &mut census.classes)?;
        }
        if (was == Kind::Land) != (kind == Kind::Land) {
            toggle(Arc::make_mut(&mut self.land), &mut census.land, cell);
            self.derived.has_land = OnceLock::from(census.land > 0);
        }
        if (was == Kind::Barrier) != (kind == Kind::Barrier) {
            toggle(&mut self.barrier, &mut census.barriers, cell);
            self.has_barriers = census.barriers > 0;
            self.derived.toggle(cell);
        }
        if portal != self.portal(cell) {
            self.portals = Portals::with(self.portals.as_deref(), shape, cell, portal).map(Arc::new);
            self.derived.forget_jumps();
        }
        self.cost_range = OnceLock::from(census.range_after(self, cell));
        self.derived.census = Some(census);
        self.refit_brush_around(cell);
        Ok(())
    }

    /// Whether any cell is not a barrier.
    pub(super) fn has_open_cell(&self) -> bool {
        let barriers = self.derived.census.as_ref().map_or_else(|| self.barrier.count(), |census| census.barriers);
        barriers < self.shape().size()
    }
}

fn toggle(mask: &mut Mask, count: &mut usize, cell: Cell) {
    if mask.contains(cell) {
        mask.remove(cell);
        *count -= 1;
    } else {
        mask.insert(cell);
        *count += 1;
    }
}
