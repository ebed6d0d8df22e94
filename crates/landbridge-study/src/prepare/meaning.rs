//! What a value means on some cells of a map, learnt from a terrain of those cells alone.

use landbridge::{Cell, Control, Grid, Layer, Mask, MinPatch, Shape, Terrain};

use super::edits::repeated;
use super::study::meanings;
use super::{Heights, Map, Study};
use crate::Result;

/// All that decides it beside the map's options and its layer of costs.
#[derive(Clone)]
pub(super) struct Meaning {
    /// One row, for its type and its nodata value.
    pub like: Grid<'static>,
    land: Option<Mask>,
    barrier: Option<Mask>,
}

impl Meaning {
    /// `None` where other cells or sources have a say.
    pub fn of(study: &Study, control: &Control) -> Result<Option<Self>> {
        let (map, options, terrain) = (study.map, study.map.options(), study.terrain());
        let has_sources = !options.burn.is_empty() || !options.barrier_files.is_empty();
        let dry_cells = || terrain.land().count() + terrain.barriers().count() + terrain.portal_cells();
        // A note may say that the map has no water, and an edit may bring some.
        let may_outdate_a_note = map.costs.is_some() && !study.notes.is_empty() && dry_cells() == map.shape().size();
        if has_sources || options.core_depth.is_some() || options.elevation == Some(Heights::Own) || may_outdate_a_note
        {
            return Ok(None);
        }
        Ok(Some(Self {
            like: map.values().read(0..1)?.into_owned(),
            land: map.held_mask(&options.land, control)?,
            barrier: map.held_mask(&options.barrier, control)?,
        }))
    }

    /// Whether a value means the same on every cell.
    pub fn is_uniform(&self, map: &Map) -> bool {
        map.costs.is_none() && self.land.is_none() && self.barrier.is_none()
    }

    /// In one row, what the value makes of each of the cells.
    pub fn sample(&self, map: &Map, cells: &[Cell], value: f64, control: &Control) -> Result<Terrain<'static>> {
        let (options, shape) = (map.options(), Shape::new(1, cells.len())?);
        let values = Grid::new(1, cells.len(), repeated(self.like.values(), value, cells.len()))?;
        let values = values.with_nodata(self.like.nodata());
        let costs = map.costs.as_ref().map(|costs| gathered(costs.layer(), cells)).transpose()?;
        let mut rules = meanings(options, &values, costs.as_ref().map(|costs| costs as _))?;
        let part_of = |mask: &Mask| Mask::from_fn(shape, |at| mask.contains(cells[at.col]));
        if let Some(land) = &self.land {
            rules = rules.land_cells(part_of(land));
        }
        if let Some(barrier) = &self.barrier {
            rules = rules.barrier_cells(part_of(barrier));
        }
        if options.has_nodata_as_water()? {
            rules = rules.missing_as_water(None);
        }
        // An area would call for the size of cells.
        Ok(rules.min_patch(MinPatch::Cells(1)).build(control)?.into_owned())
    }
}

/// Some cells of a layer, in one row.
pub(super) fn gathered(layer: &dyn Layer, cells: &[Cell]) -> Result<Grid<'static>> {
    let mut values = Vec::with_capacity(cells.len());
    for in_one_row in cells.chunk_by(|one, next| one.row == next.row) {
        let row = layer.read(in_one_row[0].row..in_one_row[0].row + 1)?;
        values.extend(in_one_row.iter().map(|cell| row.value(Cell::new(0, cell.col)).unwrap_or(f64::NAN)));
    }
    Ok(Grid::new(1, cells.len(), values)?)
}
