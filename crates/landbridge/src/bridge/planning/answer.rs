//! Turns a design into an answer, whose every figure comes from the cells themselves.

use super::design::Design;
use super::field::Field;
use super::groups::Groups;
use super::order::stages;
use super::survey::{Connection, survey};
use crate::bridge::straighten::straighten;
use crate::bridge::{Bridge, Link, Schedule, Stage, links};
use crate::grid::Cell;
use crate::{Control, Result};

/// The best design so far, and what is known of it.
#[derive(Clone)]
pub(super) struct Outcome {
    pub design: Design,
    pub spanning_tree: f64,
    /// Without a budget: no plan costs less.
    pub bound: f64,
    /// Under a budget: no plan gives more connected area.
    pub is_best: bool,
    pub interrupted: bool,
}

pub(super) fn of(field: &Field, outcome: Outcome, has_budget: bool, gap: f64, control: &Control) -> Result<Bridge> {
    let sizes = &field.hubs.sizes;
    let found = corridors(field, &field.cells(&outcome.design.positions), gap, control)?;
    // This also leaves out any corridor that others have made needless.
    let mut order = stages(sizes, &Vec::from_iter(found.iter().map(Connection::offer)));
    if !has_budget {
        order.sort_unstable();
    }
    let mut groups = Groups::apart(sizes);
    let mut schedule = Schedule { connected_area_before: groups.connected_area(), stages: Vec::new() };
    let mut corridors = Vec::new();
    let mut cost = 0.0;
    for corridor in order.into_iter().map(|at| &found[at]) {
        let gain = groups.gain(&corridor.pairs);
        let gain = groups.rise(gain);
        groups.join_all(&corridor.pairs);
        cost += corridor.cost;
        schedule.stages.push(Stage { cost, connected_area: groups.connected_area(), gain });
        let mut patches: Vec<_> =
            corridor.hubs().iter().flat_map(|&hub| &field.hubs.ends[hub as usize]).copied().collect();
        patches.sort_unstable();
        corridors.push(Link { patches, cost: corridor.cost, cells: corridor.cells.clone() });
    }
    let mut cells: Vec<_> = corridors.iter().flat_map(|corridor| &corridor.cells).copied().collect();
    cells.sort_unstable();

    // The cost and the bound are summed in different orders.
    let is_least = outcome.bound >= cost * (1.0 - if field.site.terrain.cost_range().whole { 0.0 } else { 1e-12 });
    Ok(Bridge {
        cost,
        links: links(field.site.terrain, field.site.ends, &cells)?,
        cells,
        lower_bound: if is_least { cost } else { outcome.bound },
        optimal: if has_budget { outcome.is_best } else { is_least },
        spanning_tree: outcome.spanning_tree.max(cost),
        patches: field.site.ends.count(),
        groups: ends_by_group(field, &groups),
        corridors: Some(corridors),
        schedule: has_budget.then_some(schedule),
        interrupted: outcome.interrupted,
        limited_by_memory: false,
    })
}

/// The corridors of some cells. Those one cell wide are straightened, unless that would lose a join or pass the gap.
fn corridors(field: &Field, cells: &[Cell], gap: f64, control: &Control) -> Result<Vec<Connection>> {
    let bent = survey(field, cells, control)?;
    if field.is_wide() {
        return Ok(bent);
    }
    let (places, between): (Vec<_>, Vec<_>) = cells.iter().partition(|&&cell| field.hubs.doors.contains(cell));
    let mut built = straighten(&field.ground, &between, |_, _| ());
    places.into_iter().for_each(|cell| built.insert(cell));
    let straight = survey(field, &Vec::from_iter(built.cells()), control)?;
    let squares = |corridors: &[Connection]| {
        let mut groups = Groups::apart(&field.hubs.sizes);
        corridors.iter().for_each(|corridor| groups.join_all(&corridor.pairs));
        groups.squares()
    };
    let keeps_gap = straight.iter().all(|corridor| corridor.keeps_to(gap));
    Ok(if keeps_gap && squares(&straight) == squares(&bent) { straight } else { bent })
}

/// The numbers of the ends in each group, in order.
pub(super) fn ends_by_group(field: &Field, groups: &Groups) -> Vec<Vec<usize>> {
    let mut by_root = vec![Vec::new(); field.hubs.count()];
    (0..).zip(&field.hubs.ends).for_each(|(hub, ends)| by_root[groups.root(hub) as usize].extend(ends));
    by_root.retain(|ends: &Vec<usize>| !ends.is_empty());
    by_root.iter_mut().for_each(|ends| ends.sort_unstable());
    by_root.sort_unstable();
    by_root
}
