//! Carrying out a builder's rules.

use super::builder::Cells;
use super::draft::Origin;
use super::kinds::{Kinds, classify};
use super::rules::CostSource;
use super::tiles::Tiles;
use super::{Costs, Draft, Metric, MinPatch, Neighbours, Shortcuts, TerrainBuilder, holes};
use crate::error::refuse;
use crate::grid::{Layer, Mask, Shape};
use crate::{Control, Result, Setting, message};

impl<'a> TerrainBuilder<'a> {
    pub(super) fn read(self, control: &Control) -> Result<Draft<'a>> {
        let shape = match &self.cells {
            Cells::Raster(layer) => layer.shape(),
            Cells::Tiles(tiles) => tiles.as_ref().map_err(Clone::clone)?.land.shape(),
        };
        self.check(shape, control)?;
        let Self { cells, mut rules, walls, missing_as_water, shortcuts, moves, spacing, min_patch } = self;
        let shortcuts = Shortcuts::new(shortcuts, shape)?;
        let has_conductances = rules.has_conductances;
        let start = |origin, Kinds { land, barrier, portal }, costs| Draft {
            origin,
            cost_layer: None,
            has_conductances,
            land: land.unwrap_or_else(|| Mask::new(shape)),
            barrier,
            portal,
            shortcuts,
            missing: None,
            costs,
            moves,
            spacing,
            min_patch,
            slopes: None,
        };
        let mut draft;
        match cells {
            Cells::Tiles(tiles) => {
                let Tiles { land, barrier, portals, costs } = tiles?;
                let portal = (!portals.is_empty()).then(|| Mask::from_cells(shape, portals.iter().map(|it| it.0)));
                draft =
                    start(Origin::Tiles(portals), Kinds { land: Some(land), barrier: Some(barrier), portal }, costs);
                walls.into_iter().for_each(|wall| draft.block(wall));
            }
            Cells::Raster(layer) => {
                if let CostSource::Table(rows) = &mut rules.costs
                    && has_conductances
                {
                    // A negative one is left as it is, to be refused as any negative cost is.
                    let inverted = |given| holes::price(given, true).unwrap_or(Some(given));
                    rows.iter_mut().for_each(|(_, cost)| *cost = cost.and_then(inverted));
                }
                // Values that must be kept anyway are decoded only once.
                let keeps_values = matches!(rules.costs, CostSource::Values | CostSource::Table(_));
                let values = keeps_values.then(|| layer.read(0..shape.rows())).transpose()?;
                let source: &dyn Layer = values.as_ref().map_or(layer, |grid| grid);
                draft = start(Origin::Raster(layer), classify(source, &rules, &walls, control)?, Costs::Unit);
                let flooded = missing_as_water.map(|except| draft.flood(source, except, control)).transpose()?;
                walls.into_iter().for_each(|wall| draft.block(wall));
                draft.price(layer, &rules, values, flooded.flatten(), control)?;
            }
        }
        rules.elevation.map(|elevation| draft.take_heights(elevation, control)).transpose()?;
        Ok(draft)
    }

    fn check(&self, shape: Shape, control: &Control) -> Result<()> {
        if matches!(self.cells, Cells::Tiles(_)) && (self.rules.reads_values() || self.missing_as_water.is_some()) {
            refuse!("tiles have their kinds and costs already, so they take no rule on values or costs");
        }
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
