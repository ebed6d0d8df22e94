//! The map as a plan sees it: a graph of the brush's positions, and a hub for each patch or place.
//!
//! A position where a strip ends for nothing, since the brush lies wholly on land there, is part of its hub. Every other
//! position that fits is *open*. At width 1 a position is a cell, so one graph serves every width.

use super::hubs::Hubs;
use crate::bridge::ends::Ends;
use crate::bridge::ground::Ground;
use crate::grid::{Cell, Mask, Run, bytes_for, zeroed};
use crate::terrain::{Brush, BrushSums, Costs, Crescents, Place, Terrain};
use crate::{Control, Result};

/// The masks that a plan holds at once, with room to spare.
const MASKS: u64 = 16;

/// What a [`Field`] borrows.
pub(super) struct Site<'a> {
    pub terrain: &'a Terrain<'a>,
    pub ends: &'a Ends<'a>,
    pub brush: Brush,
    pub fits: Mask,
    /// The water that can be built on, which leaves out that of the places of many cells.
    pub water: Mask,
    /// Under a width: the terrain that the brush moves over, and one where those places are land, if there are any.
    lanes: Option<Terrain<'static>>,
    with_areas: Option<Terrain<'a>>,
}

impl<'a> Site<'a> {
    /// `brush` is the terrain's, or one cell.
    pub fn new(terrain: &'a Terrain<'a>, ends: &'a Ends<'a>, brush: Brush, control: &Control) -> Result<Self> {
        let shape = terrain.shape();
        control.reserve(Self::size(terrain))?;
        let fits = if brush.is_wide() { terrain.fits(control)? } else { terrain.barriers().complement() };
        let mut areas = Mask::new(shape);
        if let Ends::Places(places) = ends {
            let runs = places.iter().filter(|place| place.single().is_none()).flat_map(Place::runs);
            runs.for_each(|&run| areas.insert_run(run));
        }
        let mut water = terrain.barriers().complement();
        for other in [terrain.land(), &areas].into_iter().chain(terrain.portals().map(|portals| portals.mask())) {
            water.combine(other, |water, other| water & !other);
        }
        let lanes = brush.is_wide().then(|| terrain.positions(&fits, Costs::Unit));
        let with_areas = (brush.is_wide() && areas.any()).then(|| terrain.with_more_land(&areas));
        Ok(Self { terrain, ends, brush, fits, water, lanes, with_areas })
    }

    fn size(terrain: &Terrain) -> u64 {
        MASKS * size_of_val(terrain.land().words()) as u64
    }

    /// The positions where the brush lies wholly on land and on the cells `built`.
    pub fn ready(&self, built: &[Cell], control: &Control) -> Result<Mask> {
        let mut missing = self.water.clone();
        built.iter().for_each(|&cell| missing.remove(cell));
        let mut ready =
            if self.brush.is_wide() { self.brush.clear_of(&missing, control)? } else { missing.complement() };
        ready.combine(&self.fits, |ready, fits| ready & fits);
        Ok(ready)
    }
}

/// Positions are cell indices. A path costs its first brush and then its crescents, which is the same both ways: the
/// [`weight`](Self::weight) of each position, less the [`overlap`](Self::overlap) of each move.
pub(super) struct Field<'a> {
    pub site: &'a Site<'a>,
    pub ground: Ground<'a>,
    pub hubs: Hubs,
    /// Under a width that fits somewhere: what the whole brush costs at each position, and its crescents.
    prices: Option<(Vec<f64>, Crescents<'a>)>,
}

impl<'a> Field<'a> {
    pub fn new(site: &'a Site<'a>, control: &Control) -> Result<Self> {
        let control = &control.holding(Site::size(site.terrain));
        let ground = Ground::new(site.lanes.as_ref().unwrap_or(site.terrain), site.ends, control)?;
        let hubs = Hubs::new(site, &ground, control)?;
        let mut prices = None;
        if site.brush.is_wide() && hubs.open.any() {
            let priced = site.with_areas.as_ref().unwrap_or(site.terrain);
            let shape = ground.shape;
            control.reserve(hubs.size() + bytes_for::<f64>(shape.size()))?;
            let mut weights = zeroed(shape.size());
            let mut sums = BrushSums::new(priced);
            let cols = site.brush.before()..shape.cols() - site.brush.after();
            for row in site.brush.before()..shape.rows() - site.brush.after() {
                control.advance("pricing the brush", row, shape.rows())?;
                sums.along(Run::new(row, cols.clone()), &mut weights[row * shape.cols()..][cols.clone()]);
            }
            prices = Some((weights, Crescents::new(priced)));
        }
        Ok(Self { site, ground, hubs, prices })
    }

    /// The bytes that it holds, with its site.
    pub fn size(&self) -> u64 {
        let weights = self.prices.as_ref().map_or(0, |(weights, _)| bytes_for::<f64>(weights.len()));
        Site::size(self.site.terrain) + self.hubs.size() + weights
    }

    pub fn is_wide(&self) -> bool {
        self.site.brush.is_wide()
    }

    /// Calls `visit` with each move to an open position: its number, and the position as an index and as a cell.
    #[inline(always)]
    pub fn moves(&self, from: Cell, mut visit: impl FnMut(u8, u32, Cell)) {
        self.ground.moves(
            from,
            #[inline(always)]
            |way, next, cell| {
                if self.hubs.open.contains(cell) {
                    visit(way, next, cell);
                }
            },
        );
    }

    /// What the whole brush costs at an open position.
    #[inline(always)]
    pub fn weight(&self, at: u32, cell: Cell) -> f64 {
        match &self.prices {
            Some((weights, _)) => weights[at as usize],
            None if self.site.water.contains(cell) => self.site.terrain.costs().at(at as usize),
            None => 0.0,
        }
    }

    /// What a move adds to a path.
    #[inline(always)]
    pub fn step(&self, way: u8, to: u32, cell: Cell) -> f64 {
        match &self.prices {
            Some((_, crescents)) => crescents.cost(cell, way.into()),
            None => self.weight(to, cell),
        }
    }

    /// What the cells cost that the brush holds both before a move and after it.
    #[inline]
    pub fn overlap(&self, way: u8, to: u32, cell: Cell) -> f64 {
        if self.prices.is_some() { (self.weight(to, cell) - self.step(way, to, cell)).max(0.0) } else { 0.0 }
    }

    /// The water that the brush covers at some positions, row by row.
    pub fn cells(&self, positions: &[u32]) -> Vec<Cell> {
        let positions = Place::from_cells(positions.iter().map(|&at| self.ground.cell(at)));
        if positions.runs().is_empty() {
            return Vec::new();
        }
        let covered = self.site.brush.covered_from(&positions, self.ground.shape);
        covered.cells().filter(|&cell| self.site.water.contains(cell)).collect()
    }

    /// What some cells of water cost.
    pub fn price(&self, cells: &[Cell]) -> f64 {
        cells.iter().fold(0.0, |sum, &cell| sum + self.site.terrain.costs().at(self.ground.shape.index(cell)))
    }

    pub fn mask_of(&self, positions: impl IntoIterator<Item = u32>) -> Mask {
        Mask::from_cells(self.ground.shape, positions.into_iter().map(|at| self.ground.cell(at)))
    }
}
