//! The costs of a draft, from its rules, and the barriers where there are none.

use super::Draft;
use super::costs::Costs;
use super::holes;
use super::rules::{CostSource, Rules};
use super::select::missing_cells;
use crate::grid::{Grid, Layer, Mask};
use crate::{Control, Result};

impl<'a> Draft<'a> {
    /// Makes water of the missing cells, but for some, and returns those that it changed.
    pub(super) fn flood(
        &mut self,
        values: &dyn Layer,
        except: Option<Mask>,
        control: &Control,
    ) -> Result<Option<Mask>> {
        let mut flooded = missing_cells(values, control)?;
        let mut kept = except;
        match (&mut flooded, &mut kept) {
            (Some(flooded), Some(kept)) => {
                kept.combine(flooded, |kept, missing| kept & missing);
                flooded.combine(kept, |missing, kept| missing & !kept);
            }
            _ => kept = None,
        }
        if let (Some(barrier), Some(flooded)) = (&mut self.barrier, &flooded) {
            barrier.combine(flooded, |barrier, flooded| barrier & !flooded);
        }
        self.missing = Some(kept);
        Ok(flooded)
    }

    /// Takes the costs that the rules give. `values` is the whole raster, where they come from it, and `flooded` its
    /// missing cells that are water.
    pub(super) fn price(
        &mut self,
        layer: &'a dyn Layer,
        rules: &Rules<'a>,
        values: Option<Grid<'a>>,
        flooded: Option<Mask>,
        control: &Control,
    ) -> Result<()> {
        match (&rules.costs, values) {
            (&CostSource::Layer(layer), _) => {
                let costs = layer.read(0..layer.shape().rows())?;
                let holes = holes::find(&costs, self.has_conductances, control)?;
                self.take_costs(layer, costs, holes, None, control)
            }
            (CostSource::Table(rows), Some(values)) => {
                // A masked cell holds any value, whose row is not its own.
                let masked = flooded.and(values.masked().cloned());
                self.costs = Costs::from_table(values, rows)?;
                masked.map_or(Ok(()), |masked| self.costs.fill(&masked, 1.0, control))
            }
            (_, Some(values)) => {
                let names_minus_one = [&rules.land, &rules.portals].into_iter().flatten().any(|set| set.contains(-1.0));
                // Otherwise every cell without a cost is a barrier already.
                let may_have_holes =
                    names_minus_one || rules.land_cells.is_some() || self.has_conductances || flooded.is_some();
                let holes = may_have_holes.then(|| holes::unpriced(&values, self.has_conductances, control));
                let holes = holes.transpose()?.flatten();
                let mut open = flooded;
                if let Some(portal) = &self.portal {
                    open.get_or_insert_with(|| portal.clone()).combine(portal, |open, portal| open | portal);
                }
                self.take_costs(layer, values, holes, open, control)
            }
            (_, None) => Ok(()),
        }
    }

    /// Takes a raster's values as the costs. Its holes are barriers, but on land and in `open`, where they cost 1.
    fn take_costs(
        &mut self,
        layer: &'a dyn Layer,
        costs: Grid<'a>,
        mut holes: Option<Mask>,
        open: Option<Mask>,
        control: &Control,
    ) -> Result<()> {
        if let Some(holes) = &mut holes {
            let mut wall = holes.clone();
            for open in open.iter().chain([&self.land]) {
                wall.combine(open, |wall, open| wall & !open);
            }
            holes.combine(&wall, |hole, wall| hole & !wall);
            self.block(wall);
        }
        self.cost_layer = Some(layer);
        self.costs = Costs::from_values(costs, holes.as_ref());
        if self.has_conductances { self.costs.invert(layer.shape(), control) } else { Ok(()) }
    }
}
