//! Saying what a raster's values mean.

use std::sync::{Arc, OnceLock};

use super::costs::{self, Costs};
use super::kinds::{Kinds, classify};
use super::portals::Portals;
use super::rules::{CostSource, Rules};
use super::{Corners, Metric, MinPatch, Moves, Neighbours, Place, Spacing, Terrain, ValueSet};
use crate::error::refuse;
use crate::grid::{Layer, Mask};
use crate::{Control, Result, Setting, message};

/// The rules that make a [`Terrain`] of a raster. See [`Terrain::builder`].
#[must_use]
pub struct TerrainBuilder<'a> {
    layer: &'a dyn Layer,
    rules: Rules<'a>,
    walls: Vec<Mask>,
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
    pub fn brush(mut self, brush: super::Brush) -> Self {
        self.moves.brush = brush;
        self.moves.is_brush_given = true;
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
        self.check(control)?;
        let Self { layer, rules, walls, moves, spacing, min_patch } = self;
        let shape = layer.shape();
        let all_rows = || 0..shape.rows();
        // Values that must be kept anyway are decoded only once.
        let keeps_values = matches!(rules.costs, CostSource::Values | CostSource::Table(_));
        let values = keeps_values.then(|| layer.read(all_rows())).transpose()?;
        let source: &dyn Layer = values.as_ref().map_or(layer, |grid| grid);
        let Kinds { land, mut barrier, mut portal } = classify(source, &rules, control)?;
        let mut land = land.unwrap_or_else(|| Mask::new(shape));
        let mut block = |wall: Mask, land: &mut Mask| {
            land.combine(&wall, |land, wall| land & !wall);
            portal.iter_mut().for_each(|portal| portal.combine(&wall, |portal, wall| portal & !wall));
            match &mut barrier {
                Some(barrier) => barrier.combine(&wall, |barrier, wall| barrier | wall),
                None => barrier = wall.any().then_some(wall),
            }
        };
        walls.into_iter().for_each(|wall| block(wall, &mut land));

        let costs = match (rules.costs, values) {
            (CostSource::Layer(costs), _) => {
                let costs = costs.read(all_rows())?;
                let mut unpriced = costs::holes(&costs, control)?;
                if let Some(unpriced) = &mut unpriced {
                    let mut wall = unpriced.clone();
                    wall.combine(&land, |hole, land| hole & !land);
                    unpriced.combine(&land, |hole, land| hole & land);
                    block(wall, &mut land);
                }
                Costs::from_values(costs, unpriced.as_ref())
            }
            (CostSource::Table(rows), Some(values)) => Costs::from_table(values, &rows)?,
            (_, Some(values)) => {
                let named = [&rules.land, &rules.portals].into_iter().flatten().any(|set| set.contains(-1.0));
                let negative = named.then(|| Place::holding(&values, &"<0".parse()?)).transpose()?;
                Costs::from_values(values, negative.map(|place| place.to_mask(shape)).as_ref())
            }
            (_, None) => Costs::Unit,
        };
        let portals = portal.filter(Mask::any).map(|mask| Ok(Portals::new(mask, &layer.read(all_rows())?)));
        Ok(Terrain {
            land: Arc::new(land),
            has_barriers: barrier.is_some(),
            barrier: barrier.unwrap_or_else(|| Mask::new(shape)),
            portals: portals.transpose()?,
            costs,
            cost_range: OnceLock::new(),
            moves,
            spacing,
            min_patch,
        })
    }

    fn check(&self, control: &Control) -> Result<()> {
        let shape = self.layer.shape();
        if let CostSource::Layer(costs) = self.rules.costs
            && costs.shape() != shape
        {
            refuse!("the costs have {}, but the grid has {shape}", costs.shape());
        }
        if let Some(wall) = self.walls.iter().find(|wall| wall.shape() != shape) {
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
        self.spacing.check(shape)
    }
}
