//! The fewest steps within a budget, by finding the cheapest path of each length in turn (Bellman-Ford).

use std::collections::BTreeMap;

use crate::grid::Cell;
use crate::terrain::{Kind, Place, Terrain};

/// The steps and the cost of the answer to [`route_within`](crate::route_within).
pub(crate) fn fewest_steps(terrain: &Terrain, from: &Place, to: &Place, budget: f64) -> Option<(usize, f64)> {
    let moves = terrain.moves();
    let portals = Vec::from_iter(terrain.shape().cells().filter(|&cell| terrain.kind(cell) == Kind::Portal));
    let starts = from.cells().filter(|&cell| terrain.kind(cell) != Kind::Barrier);
    // The least cost of each cell and count of jumps, in at most `steps` steps.
    let mut costs: BTreeMap<(Cell, usize), f64> = starts.map(|cell| ((cell, 0), terrain.cost(cell))).collect();
    for steps in 0.. {
        let arrivals = costs.iter().filter(|&(&(cell, _), &cost)| to.contains(cell) && cost <= budget);
        if let Some(cost) = arrivals.map(|(_, &cost)| cost).reduce(f64::min) {
            return Some((steps, cost));
        }
        let mut next = costs.clone();
        for (&(cell, jumps), &cost) in &costs {
            let walks = moves.neighbours.steps().iter().filter_map(|&step| terrain.step(cell, step));
            let may_jump = |&&end: &&Cell| {
                terrain.portal(end) == terrain.portal(cell)
                    && moves.jump_range.is_none_or(|range| cell.span(end) <= range)
            };
            let after_jump = jumps + usize::from(moves.max_jumps.is_some());
            let shortcuts = terrain.shortcuts().iter().filter(|it| it.from == cell).map(|it| (it.to, it.cost));
            let jumps_to = portals.iter().filter(may_jump).map(|&end| (end, 0.0)).chain(shortcuts);
            let jumps_to = jumps_to.filter(|&(end, _)| {
                moves.max_jumps.is_none_or(|limit| jumps < limit) && terrain.kind(end) != Kind::Barrier
            });
            let jumps_to = jumps_to.map(|(end, fare)| ((end, after_jump), fare));
            for (state, fare) in walks.map(|end| ((end, jumps), 0.0)).chain(jumps_to) {
                let least = next.entry(state).or_insert(f64::INFINITY);
                *least = least.min(cost + fare + terrain.cost(state.0));
            }
        }
        if next == costs {
            break;
        }
        costs = next;
    }
    None
}
