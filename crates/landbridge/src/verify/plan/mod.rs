//! Whether a bridge keeps to its width, its budget and its greatest gap, and its corridors and stages are as it says.

mod corridors;
mod gaps;
mod layout;

use self::layout::Layout;
use super::{Checked, Judge, bridge, require, same_cost};
use crate::grid::Cell;
use crate::{Bridge, BridgeOptions, Link};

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
    /// These three are checked if they are given. `apart` is the [`Bridge::groups`], or none if there is just one.
    pub patches: Option<usize>,
    pub apart: Option<Vec<Vec<usize>>>,
    pub links: Option<Vec<CorridorClaim>>,
    /// Without them, only the plan as a whole is checked.
    pub corridors: Option<Vec<CorridorClaim>>,
    /// Under a budget: the connected area before and after.
    pub connected_area: Option<[f64; 2]>,
    /// Under a budget, for each corridor in turn: the cost and the connected area so far, and what it gains.
    pub stages: Vec<[f64; 3]>,
}

impl From<&Bridge> for BridgeClaim {
    fn from(bridge: &Bridge) -> Self {
        let claims =
            |parts: &[Link]| parts.iter().map(|one| (one.patches.clone(), one.cost, one.cells.clone())).collect();
        let stages = bridge.schedule.iter().flat_map(|schedule| &schedule.stages);
        Self {
            cost: bridge.cost,
            cells: bridge.cells.clone(),
            lower_bound: bridge.lower_bound,
            optimal: bridge.optimal,
            groups: bridge.groups.len(),
            patches: Some(bridge.patches),
            apart: Some(if bridge.groups.len() > 1 { bridge.groups.clone() } else { Vec::new() }),
            links: Some(claims(&bridge.links)),
            corridors: Some(claims(bridge.corridors())),
            connected_area: bridge.schedule.as_ref().map(|one| [one.connected_area_before, one.connected_area()]),
            stages: stages.map(|stage| [stage.cost, stage.connected_area, stage.gain]).collect(),
        }
    }
}

impl Judge<'_> {
    /// Gives the ends, from 1, by the group that they are joined in.
    pub(super) fn plan(&self, options: &BridgeOptions, claim: &BridgeClaim) -> Checked<Vec<Vec<usize>>> {
        let groups = self.joined_groups(options, claim)?;
        let ends: usize = groups.iter().map(Vec::len).sum();
        if let Some(patches) = claim.patches {
            require!(patches == ends, "there are {ends} patches or places to join, not {patches}");
        }
        if let Some(mut apart) = claim.apart.clone() {
            apart.iter_mut().for_each(|group| group.sort_unstable());
            apart.sort_unstable();
            let is_right = if groups.len() > 1 { apart == groups } else { apart.is_empty() };
            require!(is_right, "the groups that it lists as apart are not those that the cells leave");
        }
        if let Some(links) = &claim.links {
            self.links(&options.at, &claim.cells, links)?;
        }
        Ok(groups)
    }

    fn joined_groups(&self, options: &BridgeOptions, claim: &BridgeClaim) -> Checked<Vec<Vec<usize>>> {
        let &BridgeClaim { cost, ref cells, lower_bound, optimal, groups, .. } = claim;
        let has_limit = options.first_limit(self.terrain).is_some();
        let joined = (!has_limit).then(|| self.bridge(&options.at, cost, cells, groups)).transpose()?;
        match options.budget() {
            Some(budget) => {
                require!(is_within(cost, budget), "the cost {cost} is over the budget of {budget}");
            }
            None => bridge::bound(cost, lower_bound, optimal)?,
        }
        if let Some(joined) = joined.filter(|_| claim.corridors.is_none()) {
            return Ok(joined);
        }
        let check = |lanes: &Judge| {
            let mut layout = Layout::new(self, lanes, &options.at, cells)?;
            let price = layout.price(cells);
            require!(same_cost(cost, price), "the cells cost {price}, not {cost}");
            layout.build(options, claim)?;
            let left = layout.groups();
            require!(left.len() == groups, "the cells leave {} groups, not {groups}", left.len());
            if has_limit && options.budget().is_none() && groups > 1 {
                layout.leaves_no_gap(options.max_gap())?;
            }
            Ok(left)
        };
        if self.terrain.moves().brush.is_wide() { self.on_positions(&[], |lanes, _| check(lanes)) } else { check(self) }
    }
}

/// Whole sums are exact, and get less than a unit of room.
fn is_within(cost: f64, limit: f64) -> bool {
    let is_exact = cost.fract() == 0.0 && cost < 2f64.powi(53);
    cost <= limit * (1.0 + ROUNDING) && (!is_exact || cost < limit + 1.0 || limit + 1.0 == limit)
}
