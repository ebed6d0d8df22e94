//! Saying what a raster's values mean.

use super::costs::Costs;
use super::holes;
use super::kinds::{Kinds, classify};
use super::rules::{CostSource, Rules};
use super::slopes::Elevation;
use super::{Brush, Corners, Draft, Metric, MinPatch, Moves, Neighbours, Spacing, Terrain, ValueSet, Walk};
use crate::error::refuse;
use crate::grid::{Layer, Mask};
use crate::{Control, Result, Setting, message};

/// The rules that make a [`Terrain`] of a raster. See [`Terrain::builder`].
#[must_use]
pub struct TerrainBuilder<'a> {
    layer: &'a dyn Layer,
    rules: Rules<'a>,
    walls: Vec<Mask>,
    /// Where missing cells are water, those that are not.
    missing_as_water: Option<Option<Mask>>,
    moves: Moves,
    spacing: Spacing,
    min_patch: Option<MinPatch>,
}

impl<'a> TerrainBuilder<'a> {
    pub(super) fn new(layer: &'a dyn Layer) -> Self {
        Self {
            layer,
            rules: Rules::default(),
            walls: Vec::new(),
            missing_as_water: None,
            moves: Moves::default(),
            spacing: Spacing::default(),
            min_patch: None,
        }
    }

    /// These values are land, and all others water.
    pub fn land(mut self, values: ValueSet) -> Self {
        self.rules.land = Some(values);
        self
    }

    /// These cells are land, as if [`land`](Self::land) named their values, and all others that it does not name are water.
    pub fn land_cells(mut self, cells: Mask) -> Self {
        self.rules.land_cells = Some(cells);
        self
    }

    /// These values are barriers, as missing cells always are, and -1 unless another rule names it.
    pub fn barrier(mut self, values: ValueSet) -> Self {
        self.rules.barrier = Some(values);
        self
    }

    /// These cells are barriers, whatever they hold.
    pub fn barrier_cells(mut self, cells: Mask) -> Self {
        self.walls.push(cells);
        self
    }

    /// Each of these values is one group of portals.
    pub fn portals(mut self, values: ValueSet) -> Self {
        self.rules.portals = Some(values);
        self
    }

    /// Another raster gives each cell's cost. Where it is missing or -1, land costs 1 and any other cell is a barrier.
    pub fn costs(mut self, costs: &'a dyn Layer) -> Self {
        self.rules.costs = CostSource::Layer(costs);
        self
    }

    /// The raster's own values are the costs. There is no land unless [`land`](Self::land) names some.
    pub fn costs_from_values(mut self) -> Self {
        self.rules.costs = CostSource::Values;
        self
    }

    /// Each value has a cost, or `None` for a barrier. There is no land unless [`land`](Self::land) names some.
    ///
    /// A value past 2<sup>53</sup> is refused if the raster holds two integers that round to it, as is such a nodata.
    pub fn cost_table(mut self, rows: impl IntoIterator<Item = (f64, Option<f64>)>) -> Self {
        let no_barrier = |&cost: &f64| cost != -1.0 && cost != f64::INFINITY;
        self.rules.costs =
            CostSource::Table(rows.into_iter().map(|(value, cost)| (value, cost.filter(no_barrier))).collect());
        self
    }

    /// Costs, burnt ones too, are given as conductances or speeds: a cost is 1 over each, and 0 is a barrier.
    pub fn conductances(mut self) -> Self {
        self.rules.has_conductances = true;
        self
    }

    /// The raster's missing cells are water, but for those of `except`. They cost 1, unless a layer or table gives more.
    pub fn missing_as_water(mut self, except: Option<Mask>) -> Self {
        self.missing_as_water = Some(except);
        self
    }

    /// Which cells are next to a cell.
    pub fn neighbours(mut self, neighbours: Neighbours) -> Self {
        self.moves.neighbours = neighbours;
        self
    }

    /// How many barrier corners a diagonal step may pass.
    pub fn corners(mut self, corners: Corners) -> Self {
        self.moves.corners = corners;
        self
    }

    /// What a path costs.
    pub fn metric(mut self, metric: Metric) -> Self {
        self.moves.metric = metric;
        self
    }

    /// How wide paths, bridges and cuts between places are.
    pub fn brush(mut self, brush: Brush) -> Self {
        self.moves.brush = brush;
        self.moves.is_brush_given = true;
        self
    }

    /// Heights in metres. A step then costs its time in seconds times the mean cost of its cells, so the way there and
    /// the way back differ. No step may be steeper than `max_slope` degrees, up or down.
    ///
    /// It needs [`Metric::Distance`], and a [`spacing`](Self::spacing) in metres. A missing height is a barrier. Routes,
    /// distances and corridors use it.
    ///
    /// ```
    /// use landbridge::{Control, Grid, Metric, Terrain, Walk, route};
    ///
    /// let (heights, control) = (Grid::from_rows(&[[0.0, 0.5]])?, Control::default());
    /// let hill = Terrain::builder(&heights).values_as_water().metric(Metric::Distance);
    /// let hill = hill.elevation(&heights, Walk::Langmuir, None).build(&control)?;
    /// assert_eq!(route(&hill, &(0, 0).into(), &(0, 1).into(), &control)?.cost, Some(0.72 + 6.0 * 0.5));
    /// # Ok::<(), landbridge::Error>(())
    /// ```
    #[doc(alias("DEM", "slope", "anisotropic", "hiking", "r.walk"))]
    pub fn elevation(mut self, heights: &'a dyn Layer, walk: Walk, max_slope: Option<f64>) -> Self {
        self.rules.elevation = Some(Elevation { heights, walk, max_slope });
        self
    }

    /// No value has a meaning of its own, as where the raster holds heights: all are water, -1 too, unless a rule names
    /// them.
    pub fn values_as_water(mut self) -> Self {
        self.rules.are_values_water = true;
        self
    }

    /// The most portal jumps in a route.
    pub fn max_jumps(mut self, jumps: Option<usize>) -> Self {
        self.moves.max_jumps = jumps;
        self
    }

    /// The most that one jump spans, as a Manhattan distance: rows plus columns.
    pub fn jump_range(mut self, range: Option<usize>) -> Self {
        self.moves.jump_range = range;
        self
    }

    /// The lengths of steps and the areas of cells.
    pub fn spacing(mut self, spacing: Spacing) -> Self {
        self.spacing = spacing;
        self
    }

    /// Smaller patches are not counted and need not be joined. They stay free to cross.
    pub fn min_patch(mut self, least: MinPatch) -> Self {
        self.min_patch = Some(least);
        self
    }

    /// Reads the raster once, in time linear in its cells. Costs held as bytes, `f32` or `f64` are borrowed.
    pub fn build(self, control: &Control) -> Result<Terrain<'a>> {
        self.draft(control)?.finish()
    }

    /// Reads the raster as [`build`](Self::build) does, for its cells to be edited.
    pub fn draft(self, control: &Control) -> Result<Draft<'a>> {
        self.check(control)?;
        let Self { layer, mut rules, walls, missing_as_water, moves, spacing, min_patch } = self;
        let has_conductances = rules.has_conductances;
        if let CostSource::Table(rows) = &mut rules.costs
            && has_conductances
        {
            // A negative one is left as it is, to be refused as any negative cost is.
            rows.iter_mut()
                .for_each(|(_, cost)| *cost = cost.and_then(|it| holes::price(it, true).unwrap_or(Some(it))));
        }
        // Values that must be kept anyway are decoded only once.
        let keeps_values = matches!(rules.costs, CostSource::Values | CostSource::Table(_));
        let values = keeps_values.then(|| layer.read(0..layer.shape().rows())).transpose()?;
        let source: &dyn Layer = values.as_ref().map_or(layer, |grid| grid);
        let Kinds { land, barrier, portal } = classify(source, &rules, &walls, control)?;
        let mut draft = Draft {
            layer,
            cost_layer: None,
            has_conductances,
            land: land.unwrap_or_else(|| Mask::new(layer.shape())),
            barrier,
            portal,
            missing: None,
            costs: Costs::Unit,
            moves,
            spacing,
            min_patch,
            slopes: None,
        };
        let flooded = missing_as_water.map(|except| draft.flood(source, except, control)).transpose()?.flatten();
        walls.into_iter().for_each(|wall| draft.block(wall));
        draft.price(&rules, values, flooded, control)?;
        rules.elevation.map(|elevation| draft.take_heights(elevation, control)).transpose()?;
        Ok(draft)
    }

    fn check(&self, control: &Control) -> Result<()> {
        let shape = self.layer.shape();
        if let CostSource::Layer(costs) = self.rules.costs
            && costs.shape() != shape
        {
            refuse!("the costs have {}, but the grid has {shape}", costs.shape());
        }
        if let Some(land) = self.rules.land_cells.as_ref().filter(|land| land.shape() != shape) {
            refuse!("the land cells have {}, but the grid has {shape}", land.shape());
        }
        let mut walls = self.walls.iter().chain(self.missing_as_water.iter().flatten());
        if let Some(wall) = walls.find(|wall| wall.shape() != shape) {
            refuse!("the barrier cells have {}, but the grid has {shape}", wall.shape());
        }
        if self.moves.neighbours == Neighbours::Sixteen && self.moves.metric != Metric::Distance {
            let metric = Setting::new("metric").is("distance");
            return Err(control.refusal(message!("16 neighbours are for route, distance and corridor, with ", metric)));
        }
        if matches!(self.min_patch, Some(MinPatch::SquareMetres(_))) && self.spacing.area_at((0, 0).into()).is_none() {
            return Err(control.refusal(message!(
                Setting::new("min_patch"),
                " is an area, but the size of this grid's cells is not known; give ",
                Setting::new("crs"),
                ", or a number of cells"
            )));
        }
        self.rules.elevation.map(|elevation| elevation.check(shape, self.moves.metric, control)).transpose()?;
        self.spacing.check(shape)
    }
}
