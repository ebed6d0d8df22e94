//! The obvious route: Dijkstra's search over a cell and the jumps used to reach it.

mod queue;
mod textbook;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::too_slow;
use crate::grid::Cell;
use crate::route::Route;
use crate::terrain::{Kind, Metric, Place, Terrain, passed};
use crate::{Control, Error, Result};

/// The most moves tried for a listener: about ten seconds' worth.
const MOST_MOVES: f64 = if cfg!(test) { 1e4 } else { 5e7 };

/// A cell, and the jumps used if they are limited.
type State = (Cell, usize);

/// A path that waits its turn. Paths sort by these fields, and costs by their bits.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Path {
    cost: u64,
    jumps: usize,
    steps: usize,
    slants: usize,
    end: Cell,
    /// Where it came from, and whether by a jump.
    before: Option<(State, bool)>,
}

/// The same question as [`route`](crate::route), by a binary heap of paths that tries every step and every jump.
///
/// It takes time and space in proportion to the cells plus the square of the portals, times the limit on jumps.
/// A listener is first shown how a textbook finds the cost alone: by 0-1 BFS where that applies, or by Dijkstra's search.
pub fn route(terrain: &Terrain, from: &Place, to: &Place, control: &Control) -> Result<Route> {
    let shape = terrain.shape();
    let moves = terrain.moves();
    from.check(shape)?;
    to.check(shape)?;
    let portals: Vec<Cell> = terrain.portals().iter().flat_map(|portals| portals.mask().cells()).collect();
    // No path needs to leave one portal twice.
    let limit = moves.max_jumps.map(|limit| limit.min(portals.len()));
    let states = shape.size() as u64 * (limit.unwrap_or(0) as u64 + 1);
    let tries =
        (moves.neighbours.count() as f64 + (portals.len() as f64).powi(2) / shape.size() as f64) * states as f64;
    if control.listening() && tries > MOST_MOVES {
        return Err(too_slow(format!("it may try {tries:.0} moves, and its limit is {MOST_MOVES}"), control));
    }
    control.reserve(states.saturating_mul(100))?;
    if control.listening() {
        textbook::tell(terrain, from, to, control)?;
    }

    let start = |end| {
        let cost = start_cost(terrain, end);
        Reverse(Path { cost: cost.to_bits(), jumps: 0, steps: 0, slants: 0, end, before: None })
    };
    let mut waiting: BinaryHeap<_> =
        from.cells().filter(|&cell| terrain.kind(cell) != Kind::Barrier).map(start).collect();
    let state_of = |end, jumps| (end, if limit.is_some() { jumps } else { 0 });
    let mut came_from = BTreeMap::new();
    let mut found = Route::default();
    while let Some(Reverse(path)) = waiting.pop() {
        let state = state_of(path.end, path.jumps);
        let cell = path.end;
        let cost = f64::from_bits(path.cost);
        if came_from.contains_key(&state) {
            continue;
        }
        came_from.insert(state, path.before);
        control.advance("routing", came_from.len(), states as usize)?;
        if to.contains(cell) {
            if cost.is_infinite() {
                return Err(Error::overflow());
            }
            found = traced_back(&came_from, state, cost);
            break;
        }
        for &step in moves.neighbours.steps() {
            if let Some(end) = terrain.step(cell, step).filter(|&end| !came_from.contains_key(&(end, state.1))) {
                waiting.push(Reverse(Path {
                    cost: (cost + step_cost(terrain, cell, end, step)).to_bits(),
                    steps: path.steps + step.0.unsigned_abs().max(step.1.unsigned_abs()),
                    slants: path.slants + usize::from(cell.span(end) > 1),
                    end,
                    before: Some((state, false)),
                    ..path
                }));
            }
        }
        if terrain.kind(cell) == Kind::Portal && limit.is_none_or(|limit| path.jumps < limit) {
            let jumps = path.jumps + 1;
            let steps = path.steps + 1;
            let before = Some((state, true));
            let in_range = |end: Cell| end != cell && moves.jump_range.is_none_or(|range| cell.span(end) <= range);
            let is_new = |end| {
                terrain.portal_group(end) == terrain.portal_group(cell)
                    && !came_from.contains_key(&state_of(end, jumps))
            };
            let landings = portals.iter().copied().filter(|&end| in_range(end) && is_new(end));
            waiting.extend(landings.map(|end| Reverse(Path { jumps, steps, end, before, ..path })));
        }
    }
    found.tell(control);
    Ok(found)
}

fn start_cost(terrain: &Terrain, cell: Cell) -> f64 {
    if terrain.moves().metric == Metric::Cells { terrain.cost(cell).abs() } else { 0.0 }
}

fn step_cost(terrain: &Terrain, from: Cell, to: Cell, step: (isize, isize)) -> f64 {
    let length = || terrain.spacing().length_from(from, step).expect("a step has a length");
    // Costs are divided before they are added, so that only a step which is itself too large overflows.
    let share = |cell, cells: f64| terrain.cost(cell) / cells;
    let between = || passed(step).into_iter().flat_map(|offset| terrain.shape().step(from, offset));
    match terrain.moves().metric {
        Metric::Cells => terrain.cost(to),
        Metric::Distance if from.span(to) < 3 => length() * (share(from, 2.0) + share(to, 2.0)),
        Metric::Distance => length() * between().chain([from, to]).map(|cell| share(cell, 4.0)).sum::<f64>(),
    }
}

fn traced_back(came_from: &BTreeMap<State, Option<(State, bool)>>, end: State, cost: f64) -> Route {
    let back = std::iter::successors(Some((end, false)), |(state, _)| came_from[state]);
    let mut moves: Vec<_> = back.collect();
    moves.reverse();
    let takeoffs: Vec<usize> = (0..moves.len()).filter(|&at| moves[at].1).collect();
    Route {
        cost: Some(cost),
        path: moves.iter().map(|&((cell, _), _)| cell).collect(),
        jumps: takeoffs.len(),
        takeoffs,
    }
}
