//! The obvious route: Dijkstra's search over a cell and the jumps used to reach it.

mod queue;
mod textbook;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::walking::effort;
use super::{too_slow, wide};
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
/// That is left out for a wide brush, heights or shortcuts. A wide brush takes time in proportion to its cells.
pub fn route(terrain: &Terrain, from: &Place, to: &Place, control: &Control) -> Result<Route> {
    from.check(terrain.shape())?;
    to.check(terrain.shape())?;
    let found = match terrain.moves().brush.is_wide() {
        true => wide_route(terrain, from, to, &control.unheard()),
        false if terrain.slopes().is_some() || !terrain.shortcuts().is_empty() => {
            search(terrain, None, from, to, &control.unheard())
        }
        false => search(terrain, None, from, to, control),
    }?;
    found.tell(control);
    Ok(found)
}

fn wide_route(terrain: &Terrain, from: &Place, to: &Place, control: &Control) -> Result<Route> {
    terrain.check_brush(control)?;
    let swept = (terrain.moves().metric == Metric::Cells).then_some(terrain);
    let [from, to] = [from, to].map(|place| wide::ends(terrain, place));
    let mut found = search(&wide::narrowed(terrain, control)?, swept, &from, &to, control)?;
    if swept.is_some() {
        let covered: BTreeSet<_> = found.path.iter().flat_map(|&at| wide::held(terrain, at)).flatten().collect();
        let fares = found.takeoffs.iter().filter_map(|&at| terrain.shortcut(found.path[at], found.path[at + 1]));
        found.cost = found.cost.map(|_| fares.fold(wide::cost_of(terrain, &covered), |sum, fare| sum + fare));
    }
    Ok(found)
}

/// The cost of the cells that the brush holds at `to`, and did not at `from`.
fn newly_held(terrain: &Terrain, from: Option<Cell>, to: Cell) -> f64 {
    let [before, after] = [from, Some(to)].map(|at| at.and_then(|at| wide::held(terrain, at)).unwrap_or_default());
    wide::cost_of(terrain, after.difference(&before))
}

#[cfg(test)]
pub(crate) fn swept_cost(terrain: &Terrain, path: &[Cell]) -> f64 {
    (0..path.len()).map(|at| newly_held(terrain, path[..at].last().copied(), path[at])).sum()
}

/// With `swept`, a path pays for what that terrain's brush newly holds.
fn search(terrain: &Terrain, swept: Option<&Terrain>, from: &Place, to: &Place, control: &Control) -> Result<Route> {
    let shape = terrain.shape();
    let moves = terrain.moves();
    let portals: Vec<Cell> = terrain.portals().iter().flat_map(|portals| portals.mask().cells()).collect();
    // No path needs to leave one portal, or to take one shortcut, twice.
    let limit = moves.max_jumps.map(|limit| limit.min(portals.len() + terrain.shortcuts().len()));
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
        let cost = swept.map_or_else(|| start_cost(terrain, end), |wide| newly_held(wide, None, end));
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
            if let Some(end) = terrain.step(cell, step).filter(|&end| !came_from.contains_key(&(end, state.1)))
                && effort(terrain, cell, end).is_some()
            {
                let price =
                    swept.map_or_else(|| step_cost(terrain, cell, end, step), |wide| newly_held(wide, Some(cell), end));
                waiting.push(Reverse(Path {
                    cost: (cost + price).to_bits(),
                    steps: path.steps + step.0.unsigned_abs().max(step.1.unsigned_abs()),
                    slants: path.slants + usize::from(cell.span(end) > 1),
                    end,
                    before: Some((state, false)),
                    ..path
                }));
            }
        }
        if limit.is_some_and(|limit| path.jumps >= limit) {
            continue;
        }
        let (jumps, steps, before) = (path.jumps + 1, path.steps + 1, Some((state, true)));
        for shortcut in terrain.shortcuts().iter().filter(|it| it.from == cell && terrain.kind(it.to) != Kind::Barrier)
        {
            let end = shortcut.to;
            let landing = swept.map_or_else(|| start_cost(terrain, end), |wide| newly_held(wide, Some(cell), end));
            let cost = (cost + (shortcut.cost + landing)).to_bits();
            waiting.push(Reverse(Path { cost, jumps, steps, end, before, ..path }));
        }
        if terrain.kind(cell) == Kind::Portal {
            let in_range = |end: Cell| end != cell && moves.jump_range.is_none_or(|range| cell.span(end) <= range);
            let is_new = |end| {
                terrain.portal_group(end) == terrain.portal_group(cell)
                    && !came_from.contains_key(&state_of(end, jumps))
            };
            let landings = portals.iter().copied().filter(|&end| in_range(end) && is_new(end));
            waiting.extend(landings.map(|end| Reverse(Path { jumps, steps, end, before, ..path })));
        }
    }
    Ok(found)
}

fn start_cost(terrain: &Terrain, cell: Cell) -> f64 {
    if terrain.moves().metric == Metric::Cells { terrain.cost(cell).abs() } else { 0.0 }
}

fn step_cost(terrain: &Terrain, from: Cell, to: Cell, step: (isize, isize)) -> f64 {
    // Free cells stay free, however long they take.
    let over_step =
        |mean: f64| if mean > 0.0 { effort(terrain, from, to).expect("the step is allowed") * mean } else { 0.0 };
    // Costs are divided before they are added, so that only a step which is itself too large overflows.
    let share = |cell, cells: f64| terrain.cost(cell) / cells;
    let between = || passed(step).into_iter().flat_map(|offset| terrain.shape().step(from, offset));
    match terrain.moves().metric {
        Metric::Cells => terrain.cost(to),
        Metric::Distance if from.span(to) < 3 => over_step(share(from, 2.0) + share(to, 2.0)),
        Metric::Distance => over_step(between().chain([from, to]).map(|cell| share(cell, 4.0)).sum()),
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
