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

#[derive(Default)]
pub(super) enum CostSource<'a> {
    #[default]
    Unit,
    Values,
    Layer(&'a dyn Layer),
    /// Each value with its cost, or `None` for a barrier.
    Table(Vec<(f64, Option<f64>)>),
}
