//! A terrain whose cells may still change.

use std::sync::{Arc, OnceLock};

use super::costs::Costs;
use super::holes;
use super::portals::Portals;
use super::select::missing_cells;
use super::slopes::{Elevation, Slopes};
use super::{Derived, MinPatch, Moves, Shortcuts, Spacing, Terrain};
use crate::error::refuse;
use crate::grid::{Cell, Layer, Mask};
use crate::{Control, Result};

/// What burnt cells become.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Burn<'a> {
    /// Land, which keeps its own cost, or costs 1 if it had none.
    Land,
    /// A barrier.
    Barrier,
    /// Water of this cost, or a barrier if it is -1.
    Water(f64),
    /// The same, with each cell's cost from a layer. A cell that is missing there stays as it was.
    Costs(&'a dyn Layer),
}

/// A raster that has been read, and can be edited before it becomes a [`Terrain`]. See
/// [`TerrainBuilder::draft`](super::TerrainBuilder::draft).
///
/// ```
/// use landbridge::{Burn, Control, Grid, Mask, Terrain};
///
/// let (grid, control) = (Grid::from_rows(&[[1, 0, 1]])?, Control::default());
/// let mut draft = Terrain::builder(&grid).draft(&control)?;
/// draft.burn(Mask::from_cells(grid.shape(), [(0, 0).into()]), Burn::Water(50.0), &control)?;
/// assert_eq!(draft.finish()?.cost((0, 0).into()), 50.0);
/// # Ok::<(), landbridge::Error>(())
/// ```
#[must_use]
pub struct Draft<'a> {
    pub(super) origin: Origin<'a>,
    /// The raster that gave the costs, which may have had none for some barriers.
    pub(super) cost_layer: Option<&'a dyn Layer>,
    pub(super) has_conductances: bool,
    pub(super) land: Mask,
    pub(super) barrier: Option<Mask>,
    pub(super) portal: Option<Mask>,
    pub(super) shortcuts: Option<Arc<Shortcuts>>,
    /// The barriers that no edit changes, once they have been sought.
    pub(super) missing: Option<Option<Mask>>,
    pub(super) costs: Costs<'a>,
    pub(super) moves: Moves,
    pub(super) spacing: Spacing,
    pub(super) min_patch: Option<MinPatch>,
    /// The heights, and the cells that have none, which no edit opens.
    pub(super) slopes: Option<(Slopes<'a>, Option<Mask>)>,
}

/// What a draft was read from.
pub(super) enum Origin<'a> {
    Raster(&'a dyn Layer),
    /// Of which only the portals' numbers are kept.
    Tiles(Vec<(Cell, u32)>),
}

impl<'a> Draft<'a> {
    /// The land cells so far.
    pub fn land(&self) -> &Mask {
        &self.land
    }

    /// Whether any cell is water so far.
    pub fn has_water(&self) -> bool {
        let others = [Some(&self.land), self.barrier.as_ref(), self.portal.as_ref()];
        others.into_iter().flatten().map(Mask::count).sum::<usize>() < self.land.shape().size()
    }

    /// Changes some cells, but for those that the raster is missing. It takes time linear in the grid.
    ///
    /// Costs move to a wider type only where theirs cannot hold the new ones.
    #[doc(alias("rasterize", "stamp"))]
    pub fn burn(&mut self, mut cells: Mask, burn: Burn, control: &Control) -> Result<()> {
        let shape = self.land.shape();
        let layer = if let Burn::Costs(layer) = burn { Some(layer.shape()) } else { None };
        if let Some(other) = [cells.shape()].into_iter().chain(layer).find(|&other| other != shape) {
            refuse!("what is burnt has {other}, but the grid has {shape}");
        }
        let has_conductances = self.has_conductances;
        let price = move |given| holes::price(given, has_conductances);
        match burn {
            Burn::Barrier => self.block(cells),
            Burn::Land => {
                self.spare_missing(&mut cells, control)?;
                self.price_former_barriers(&cells, control)?;
                self.clear(&cells);
                self.land.combine(&cells, |land, cells| land | cells);
            }
            Burn::Water(given) => match price(given)? {
                None => self.block(cells),
                Some(cost) => {
                    self.spare_missing(&mut cells, control)?;
                    self.costs.fill(&cells, cost, control)?;
                    self.clear(&cells);
                }
            },
            Burn::Costs(layer) => {
                self.spare_missing(&mut cells, control)?;
                let walls = self.costs.copy(&mut cells, layer, has_conductances, control)?;
                self.clear(&cells);
                self.block(walls);
            }
        }
        Ok(())
    }

    /// Makes water of the land whose centre is within `depth` of the centre of water or a barrier, as `spacing` measures.
    ///
    /// Missing cells and the grid's border are no edge. Each cell keeps its own cost, or costs 1 if it had none.
    #[doc(alias("core area", "edge effect", "erode"))]
    pub fn keep_cores(&mut self, depth: f64, spacing: &Spacing, control: &Control) -> Result<()> {
        if !(0.0..=f64::MAX).contains(&depth) {
            refuse!("the depth of an edge is 0 or more, not {depth}");
        }
        spacing.check(self.land.shape())?;
        let mut edge = self.land.complement();
        if let Some(portal) = &self.portal {
            edge.combine(portal, |edge, portal| edge & !portal);
        }
        self.spare_missing(&mut edge, control)?;
        let lost = spacing.within(&edge, depth, control)?;
        self.land.combine(&lost, |land, lost| land & !lost);
        Ok(())
    }

    /// The terrain, with all its edits.
    pub fn finish(mut self) -> Result<Terrain<'a>> {
        let (slopes, holes) = self.slopes.take().unzip();
        holes.into_iter().flatten().for_each(|holes| self.block(holes));
        let Self { origin, land, barrier, portal, shortcuts, costs, moves, spacing, min_patch, .. } = self;
        let shape = land.shape();
        let portals = portal.filter(Mask::any).map(|mask| match origin {
            Origin::Raster(layer) => Ok(Portals::new(mask, &layer.read(0..shape.rows())?)),
            Origin::Tiles(numbers) => Ok(Portals::by_number(mask, &numbers)),
        });
        Ok(Terrain {
            land: Arc::new(land),
            has_barriers: barrier.as_ref().is_some_and(Mask::any),
            barrier: barrier.unwrap_or_else(|| Mask::new(shape)),
            portals: portals.transpose()?.map(Arc::new),
            shortcuts,
            costs,
            cost_range: OnceLock::new(),
            moves,
            spacing,
            min_patch,
            slopes,
            room: OnceLock::new(),
            derived: Derived::default(),
        })
    }

    pub(super) fn take_heights(&mut self, elevation: Elevation<'a>, control: &Control) -> Result<()> {
        let slopes = elevation.read()?;
        let holes = missing_cells(&slopes.heights, control)?;
        self.slopes = Some((slopes, holes));
        Ok(())
    }

    pub(super) fn block(&mut self, wall: Mask) {
        for kind in self.portal.iter_mut().chain([&mut self.land]) {
            kind.combine(&wall, |kind, wall| kind & !wall);
        }
        match &mut self.barrier {
            Some(barrier) => barrier.combine(&wall, |barrier, wall| barrier | wall),
            None => self.barrier = wall.any().then_some(wall),
        }
    }

    /// Makes water of some cells.
    fn clear(&mut self, cells: &Mask) {
        for kind in self.portal.iter_mut().chain(&mut self.barrier).chain([&mut self.land]) {
            kind.combine(cells, |kind, cells| kind & !cells);
        }
    }

    fn has_barrier_among(&self, cells: &Mask) -> bool {
        let meets = |barrier: &Mask| barrier.words().iter().zip(cells.words()).any(|(one, other)| one & other != 0);
        self.barrier.as_ref().is_some_and(meets)
    }

    /// Takes the missing cells out. They are all barriers, so most edits need not read the raster again to find them.
    fn spare_missing(&mut self, cells: &mut Mask, control: &Control) -> Result<()> {
        if let Origin::Raster(layer) = self.origin
            && self.missing.is_none()
            && self.has_barrier_among(cells)
        {
            self.missing = Some(missing_cells(layer, control)?);
        }
        if let Some(Some(missing)) = &self.missing {
            cells.combine(missing, |cells, missing| cells & !missing);
        }
        Ok(())
    }

    /// Gives the cost 1 to those of some cells that are barriers and have no cost.
    fn price_former_barriers(&mut self, cells: &Mask, control: &Control) -> Result<()> {
        let Some(cost_layer) = self.cost_layer.filter(|_| self.has_barrier_among(cells)) else { return Ok(()) };
        let Some(mut unpriced) = holes::unpriced(cost_layer, self.has_conductances, control)? else { return Ok(()) };
        for among in self.barrier.iter().chain([cells]) {
            unpriced.combine(among, |unpriced, among| unpriced & among);
        }
        self.costs.fill(&unpriced, 1.0, control)
    }
}
