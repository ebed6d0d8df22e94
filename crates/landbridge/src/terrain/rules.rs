//! What a terrain's builder was told about values and costs.

use super::slopes::Elevation;
use super::value_set::ValueSet;
use crate::grid::{Layer, Mask};

#[derive(Default)]
pub(super) struct Rules<'a> {
    pub land: Option<ValueSet>,
    pub land_cells: Option<Mask>,
    pub barrier: Option<ValueSet>,
    pub portals: Option<ValueSet>,
    pub costs: CostSource<'a>,
    pub has_conductances: bool,
    pub are_values_water: bool,
    pub elevation: Option<Elevation<'a>>,
}

impl Rules<'_> {
    /// Whether any of them gives values a meaning or a cost.
    pub fn reads_values(&self) -> bool {
        let names_values = self.land.is_some() || self.barrier.is_some() || self.portals.is_some();
        let names_land = self.land_cells.is_some() || self.are_values_water;
        names_values || names_land || self.has_conductances || !matches!(self.costs, CostSource::Unit)
    }
}

#[derive(Default)]
pub(super) enum CostSource<'a> {
    #[default]
    Unit,
    Values,
    Layer(&'a dyn Layer),
    /// Each value with its cost, or `None` for a barrier.
    Table(Vec<(f64, Option<f64>)>),
}
