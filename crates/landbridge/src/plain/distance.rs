//! Dijkstra's method as the textbook gives it, with every move worked out afresh.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::Cell;
use crate::terrain::{Corners, Kind, Metric, Place, Terrain};

/// Each cell's cost from the cheapest source, and that source's number.
pub(crate) fn distance(terrain: &Terrain, sources: &[Place]) -> (Vec<f64>, Vec<u32>) {
    distance_avoiding(terrain, sources, |_| false)
}

/// The same, where a path may end on a closed cell, but not leave it.
pub(super) fn distance_avoiding(
    terrain: &Terrain,
    sources: &[Place],
    is_closed: impl Fn(Cell) -> bool,
) -> (Vec<f64>, Vec<u32>) {
    let shape = terrain.shape();
    let mut costs = vec![f64::INFINITY; shape.size()];
    let mut nearest = vec![0; shape.size()];
    let portals: Vec<_> = shape.cells().filter(|&cell| terrain.kind(cell) == Kind::Portal).collect();
    let mut heap = BinaryHeap::new();
    for (source, number) in sources.iter().zip(1..) {
        for cell in source.cells().filter(|&cell| terrain.kind(cell) != Kind::Barrier) {
            let first = if terrain.moves().metric == Metric::Cells { terrain.cost(cell) } else { 0.0 };
            heap.push(Reverse((first.to_bits(), number, cell)));
        }
    }
    while let Some(Reverse((paid, number, from))) = heap.pop() {
        if nearest[shape.index(from)] != 0 {
            continue;
        }
        let paid = f64::from_bits(paid);
        costs[shape.index(from)] = paid;
        nearest[shape.index(from)] = number;
        if is_closed(from) {
            continue;
        }
        for &step in terrain.moves().neighbours.steps() {
            if let Some(to) = shape.step(from, step).filter(|&to| nearest[shape.index(to)] == 0)
                && let Some(cost) = step_cost(terrain, from, to, step)
            {
                heap.push(Reverse(((paid + cost).to_bits(), number, to)));
            }
        }
        for shortcut in terrain.shortcuts().iter().filter(|it| it.from == from && terrain.cost(it.to).is_finite()) {
            let landing = if terrain.moves().metric == Metric::Cells { terrain.cost(shortcut.to) } else { 0.0 };
            heap.push(Reverse(((paid + (shortcut.cost + landing)).to_bits(), number, shortcut.to)));
        }
        if let Some(group) = terrain.portal_group(from) {
            let in_range = |to: Cell| terrain.moves().jump_range.is_none_or(|range| from.span(to) <= range);
            for &to in portals.iter().filter(|&&to| in_range(to) && terrain.portal_group(to) == Some(group)) {
                heap.push(Reverse((paid.to_bits(), number, to)));
            }
        }
    }
    (costs, nearest)
}

pub(super) fn step_cost(terrain: &Terrain, from: Cell, to: Cell, step: (isize, isize)) -> Option<f64> {
    let cost = |row, col| terrain.cost(Cell::new(row, col));
    let (rows, cols) = (from.row + to.row, from.col + to.col);
    let ends = terrain.cost(from) + terrain.cost(to);
    let mean = match (step.0.abs(), step.1.abs()) {
        (2, _) => (ends + (cost(rows / 2, from.col) + cost(rows / 2, to.col))) / 4.0,
        (_, 2) => (ends + (cost(from.row, cols / 2) + cost(to.row, cols / 2))) / 4.0,
        _ => ends / 2.0,
    };
    let corners = [cost(from.row, to.col), cost(to.row, from.col)].iter().filter(|cost| cost.is_infinite()).count();
    let allowed = match terrain.moves().corners {
        Corners::Squeeze => 2,
        Corners::Graze => 1,
        Corners::Avoid => 0,
    };
    if mean.is_infinite() || step.0.abs() == 1 && step.1.abs() == 1 && corners > allowed {
        return None;
    }
    Some(match terrain.moves().metric {
        Metric::Cells => terrain.cost(to),
        Metric::Distance => super::walking::effort(terrain, from, to)? * mean,
    })
}
