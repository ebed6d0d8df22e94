//! Whether a bridge keeps to its width, its budget and its greatest gap, and its corridors and stages are as it says.

mod corridors;
mod gaps;
mod layout;

use self::layout::Layout;
use super::{Checked, Judge, bridge, require, same_cost};
use crate::grid::Cell;
use crate::{Bridge, BridgeOptions};

/// A sum that passes a limit by rounding alone is within it.
const ROUNDING: f64 = 1.01e-9;

/// A corridor's patches, cost and cells.
pub type CorridorClaim = (Vec<usize>, f64, Vec<Cell>);

/// What somebody says of a bridge. The fields are those of a [`Bridge`]; start from the default, or from one of those.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct BridgeClaim {
    pub cost: f64,
    pub cells: Vec<Cell>,
    pub lower_bound: f64,
    pub optimal: bool,
    pub groups: usize,
    /// Without them, only the plan as a whole is checked.
    pub corridors: Option<Vec<CorridorClaim>>,
    /// Under a budget: the connected area before and after.
    pub connected_area: Option<[f64; 2]>,
    /// Under a budget, for each corridor in turn: the cost and the connected area so far, and what it gains.
    pub stages: Vec<[f64; 3]>,
}

impl From<&Bridge> for BridgeClaim {
    fn from(bridge: &Bridge) -> Self {
        let corridors = bridge.corridors().iter().map(|one| (one.patches.clone(), one.cost, one.cells.clone()));
        let stages = bridge.schedule.iter().flat_map(|schedule| &schedule.stages);
        Self {
            cost: bridge.cost,
            cells: bridge.cells.clone(),
            lower_bound: bridge.lower_bound,
            optimal: bridge.optimal,
            groups: bridge.groups.len(),
            corridors: Some(corridors.collect()),
            connected_area: bridge.schedule.as_ref().map(|one| [one.connected_area_before, one.connected_area()]),
            stages: stages.map(|stage| [stage.cost, stage.connected_area, stage.gain]).collect(),
        }
    }
}

impl Judge<'_> {
    pub(super) fn plan(&self, options: &BridgeOptions, claim: &BridgeClaim) -> Checked {
        let &BridgeClaim { cost, ref cells, lower_bound, optimal, groups, .. } = claim;
        let has_limit = options.first_limit(self.terrain).is_some();
        if !has_limit {
            self.bridge(&options.at, cost, cells, groups)?;
        }
        match options.budget() {
            Some(budget) => {
                require!(is_within(cost, budget), "the cost {cost} is over the budget of {budget}");
            }
            None => bridge::bound(cost, lower_bound, optimal)?,
        }
        if !has_limit && claim.corridors.is_none() {
            return Ok(());
        }
        let check = |lanes: &Judge| {
            let mut layout = Layout::new(self, lanes, &options.at, cells)?;
            let price = layout.price(cells);
            require!(same_cost(cost, price), "the cells cost {price}, not {cost}");
            layout.build(options, claim)?;
            let left = layout.groups();
            require!(left == groups, "the cells leave {left} groups, not {groups}");
            if has_limit && options.budget().is_none() && groups > 1 {
                layout.leaves_no_gap(options.max_gap())?;
            }
            Ok(())
        };
        if self.terrain.moves().brush.is_wide() { self.on_positions(&[], |lanes, _| check(lanes)) } else { check(self) }
    }
}

/// Whole sums are exact, and get less than a unit of room.
fn is_within(cost: f64, limit: f64) -> bool {
    let is_exact = cost.fract() == 0.0 && cost < 2f64.powi(53);
    cost <= limit * (1.0 + ROUNDING) && (!is_exact || cost < limit + 1.0 || limit + 1.0 == limit)
}
