//! The steps from one cell, and what they cost. Sweeps round in just the same way.

use crate::grid::{Cell, ones};
use crate::terrain::{Metric, Moves, Neighbours, Terrain, passed};

/// Under the distance metric, what multiplies the sum of the costs of a step's two or four cells.
#[inline]
pub(crate) fn step_factor(terrain: &Terrain, from: Cell, number: usize) -> f64 {
    terrain.spacing().length_of(from, number) * if number < Neighbours::Eight.count() { 0.5 } else { 0.25 }
}

/// Calls `take` with each cell one step from `from` that is `wanted`, and the cost of that step.
#[inline(always)]
pub(crate) fn for_each_step<T: ?Sized>(
    terrain: &Terrain,
    from: Cell,
    state: &mut T,
    wanted: impl Fn(&T, Cell) -> bool,
    take: impl FnMut(&mut T, Cell, f64),
) {
    // The default moves get a copy of their own, with every choice among moves compiled away.
    match terrain.moves() {
        Moves { neighbours: Neighbours::Four, metric: Metric::Cells, .. } => {
            for_each_of(Moves::default(), terrain, from, state, wanted, take);
        }
        moves => for_each_of(moves, terrain, from, state, wanted, take),
    }
}

#[inline(always)]
fn for_each_of<T: ?Sized>(
    moves: Moves,
    terrain: &Terrain,
    from: Cell,
    state: &mut T,
    wanted: impl Fn(&T, Cell) -> bool,
    mut take: impl FnMut(&mut T, Cell, f64),
) {
    let at = |(down, right)| Cell::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(right));
    let own = if moves.metric == Metric::Distance { price(terrain, from) } else { 0.0 };
    for number in ones(open_steps(terrain, moves, from)) {
        let step = Neighbours::Sixteen.steps()[number];
        let to = at(step);
        if wanted(state, to) {
            let mut cost = price(terrain, to);
            if moves.metric == Metric::Distance {
                cost += own;
                if number >= Neighbours::Eight.count() {
                    let [one, other] = passed(step);
                    cost += price(terrain, at(one)) + price(terrain, at(other));
                }
                cost *= step_factor(terrain, from, number);
            }
            take(state, to, cost);
        }
    }
}

/// What a cell that is not a barrier costs to cross.
#[inline(always)]
pub(super) fn price(terrain: &Terrain, cell: Cell) -> f64 {
    let free = terrain.land().contains(cell) || terrain.portals().is_some_and(|portals| portals.mask().contains(cell));
    if free { 0.0 } else { terrain.costs().at(terrain.shape().index(cell)) }
}

/// A bit for each of [`Neighbours::steps`] that may be taken. Most cells need only three words of the barrier mask,
/// and no branch on what they hold.
#[inline(always)]
fn open_steps(terrain: &Terrain, moves: Moves, from: Cell) -> u64 {
    let shape = terrain.shape();
    let barriers = terrain.barriers();
    let inside = from.row > 0 && from.row + 1 < shape.rows() && from.col + 1 < shape.cols();
    if !inside || !(1..63).contains(&(from.col % 64)) || moves.neighbours == Neighbours::Sixteen {
        return open_steps_one_by_one(terrain, from);
    }
    if !terrain.has_barriers() {
        return (1 << moves.neighbours.count()) - 1;
    }
    let middle = from.row * barriers.stride() + from.col / 64;
    let near = |word: usize| barriers.words()[word] >> (from.col % 64 - 1);
    let around = [near(middle - barriers.stride()), near(middle), near(middle + barriers.stride())];
    let blocked = |(down, right): (isize, isize)| around[(down + 1) as usize] >> (right + 1) & 1 != 0;
    let steps = Neighbours::Eight.steps();
    let mut open = (0..4).fold(0, |open, number| open | u64::from(!blocked(steps[number])) << number);
    if moves.neighbours.diagonal() {
        for (number, &(down, right)) in steps.iter().enumerate().skip(4) {
            let allowed = moves.corners.allow(blocked((down, 0)), blocked((0, right)));
            open |= u64::from(allowed & !blocked((down, right))) << number;
        }
    }
    open
}

#[inline(never)]
fn open_steps_one_by_one(terrain: &Terrain, from: Cell) -> u64 {
    let steps = terrain.moves().neighbours.steps().iter().enumerate();
    steps.fold(0, |open, (number, &step)| open | u64::from(terrain.step(from, step).is_some()) << number)
}
