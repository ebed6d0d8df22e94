//! Jump point search (Harabor and Grastien 2011, 2014), for games: ground of one cost, eight neighbours, no cut
//! corners.
//!
//! Of the many shortest paths on such ground it follows those that go diagonally first, and turn only just past a
//! barrier. A* then queues nothing but those turning points, and finds the next one by counting zeros in a word. A
//! point with one way on is followed at once, which carries the search along a maze's passages without the queue.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use super::pace::Pace;
use super::{Route, sole_cost};
use crate::grid::{Cell, Lanes, Shape, bytes_for, bytes_of, zeroed};
use crate::terrain::{Corners, Metric, Neighbours, Terrain};
use crate::{Control, Event, Result};

/// Lengths are whole numbers, so that the order of a path's steps never changes its length.
const SIDE: u64 = 1 << 30;
const DIAGONAL: u64 = (SIDE as f64 * SQRT_2).round() as u64;

/// Rows and columns, or a step in them.
type Pair = (i32, i32);

#[derive(Debug, Clone, Copy)]
struct Point {
    at: Pair,
    length: u64,
    /// Its own number at a source.
    parent: u32,
    /// The straight step that led here, or none at a source.
    heading: (i8, i8),
    expanded: bool,
}

/// What one search leaves for the next.
#[derive(Debug)]
pub(super) struct Memory {
    points: Vec<Point>,
    /// Each cell's number in `points`, if the point there agrees. Stale numbers do no harm, so it is never cleared.
    numbers: Vec<u32>,
    /// Numbers of points, by the least length that a path through them can have.
    queue: BinaryHeap<Reverse<u128>>,
    /// The points that the last expansion improved.
    improved: Vec<u32>,
}

impl Memory {
    pub(super) fn new(shape: Shape, control: &Control) -> Result<Self> {
        /// A route on a small map then allocates each list once.
        const FIRST_POINTS: usize = 32;
        control.reserve(Lanes::bytes(shape) + bytes_for::<u32>(shape.size()))?;
        Ok(Self {
            points: Vec::with_capacity(FIRST_POINTS),
            numbers: zeroed(shape.size()),
            queue: BinaryHeap::with_capacity(FIRST_POINTS),
            improved: Vec::with_capacity(FIRST_POINTS),
        })
    }
}

/// One search.
pub(super) struct JumpPoints<'a> {
    shape: Shape,
    step_costs: [f64; 2],
    rows: &'a Lanes,
    columns: &'a Lanes,
    target: Pair,
    runs: usize,
    pub(super) memory: Memory,
}

impl<'a> JumpPoints<'a> {
    /// What a side step and a diagonal one cost, if this method suits the terrain.
    pub(super) fn step_costs(terrain: &Terrain) -> Option<[f64; 2]> {
        let cost = sole_cost(terrain)?;
        let moves = terrain.moves();
        let spacing = terrain.spacing();
        let [side, down, diagonal, other] = [0, 2, 4, 6].map(|number| spacing.length_of(Cell::new(0, 0), number));
        let alike = |a: f64, b: f64| (a / b - 1.0).abs() < 1e-12;
        let square =
            spacing.is_uniform() && alike(side, down) && alike(diagonal, side * SQRT_2) && alike(diagonal, other);
        let whole_corners = moves.corners == Corners::Avoid || !terrain.has_barriers();
        let octile = moves.neighbours == Neighbours::Eight && moves.metric == Metric::Distance;
        (octile && square && whole_corners && !terrain.has_land()).then_some([cost * side, cost * diagonal])
    }

    pub(super) fn new(terrain: &'a Terrain, step_costs: [f64; 2], target: Cell, memory: Memory) -> Self {
        let [rows, columns] = terrain.lanes();
        Self { shape: terrain.shape(), step_costs, rows, columns, target: pair(target), runs: 0, memory }
    }

    /// Neither the target nor any source may be a barrier.
    pub(super) fn route(
        &mut self,
        sources: impl Iterator<Item = Cell>,
        found: &mut Route,
        control: &Control,
    ) -> Result<()> {
        self.memory.points.clear();
        self.memory.queue.clear();
        self.memory.improved.clear();
        sources.for_each(|cell| self.reach(pair(cell), (0, 0), 0, self.memory.points.len() as u32));
        let mut pace = Pace::new("routing", self.shape.size(), control);
        self.tell(control);
        while let Some(number) = self.next() {
            let point = &mut self.memory.points[number as usize];
            if point.at == self.target {
                self.trace(number, found);
                break;
            }
            if !std::mem::replace(&mut point.expanded, true) {
                self.expand(number);
                self.tell(control);
            }
            pace.check(self.runs, || bytes_of(&self.memory.numbers) + bytes_of(&self.memory.points))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn tell(&self, control: &Control) {
        if control.listening() && !self.memory.improved.is_empty() {
            let points = || self.memory.improved.iter().map(|&number| self.memory.points[number as usize]);
            let cost = points().fold(0, |most, point| point.length.max(most)) as f64 / SIDE as f64 * self.step_costs[0];
            control.emit(|| Event::Frontier {
                cost,
                free: false,
                cells: points().map(|point| cell(point.at)).collect(),
            });
        }
    }

    /// Expanding a point early is harmless, since it is expanded again if a shorter way reaches it.
    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if let [only] = self.memory.improved[..]
            && self.memory.points[only as usize].at != self.target
        {
            return self.memory.improved.pop();
        }
        for number in self.memory.improved.drain(..) {
            let Point { at, length, .. } = self.memory.points[number as usize];
            let down = at.0.abs_diff(self.target.0);
            let across = at.1.abs_diff(self.target.1);
            let left = u64::from(down.min(across)) * DIAGONAL + u64::from(down.abs_diff(across)) * SIDE;
            self.memory.queue.push(Reverse(u128::from(length + left) << 64 | u128::from(!number)));
        }
        self.memory.queue.pop().map(|Reverse(key)| !(key as u32))
    }

    #[inline(always)]
    fn expand(&mut self, number: u32) {
        match self.memory.points[number as usize].heading {
            (0, 1) => self.go_on((0, 1), number),
            (0, -1) => self.go_on((0, -1), number),
            (1, 0) => self.go_on((1, 0), number),
            (-1, 0) => self.go_on((-1, 0), number),
            _ => {
                let Point { at, length, .. } = self.memory.points[number as usize];
                for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                    self.run(at, (down, right), length, number);
                    self.slant(at, (down + right, right - down), length, number);
                }
            }
        }
    }

    /// Runs straight on, and turns round the end of a barrier on either side.
    #[inline(always)]
    fn go_on(&mut self, ahead: Pair, number: u32) {
        let Point { at, length, .. } = self.memory.points[number as usize];
        let open_ahead = self.is_open(plus(at, ahead));
        if open_ahead {
            self.run(at, ahead, length, number);
        }
        self.turn(at, ahead, (ahead.1, ahead.0), open_ahead, length, number);
        self.turn(at, ahead, (-ahead.1, -ahead.0), open_ahead, length, number);
    }

    #[inline(always)]
    fn turn(&mut self, at: Pair, ahead: Pair, side: Pair, open_ahead: bool, length: u64, parent: u32) {
        let beside = plus(at, side);
        if self.is_open(beside) & !self.is_open(plus(beside, (-ahead.0, -ahead.1))) {
            self.run(at, side, length, parent);
            if open_ahead & self.is_open(plus(beside, ahead)) {
                self.slant(at, plus(ahead, side), length, parent);
            }
        }
    }

    /// Goes diagonally as far as it can, running straight both ways from each cell.
    fn slant(&mut self, mut at: Pair, step: Pair, mut length: u64, parent: u32) {
        while self.is_open(plus(at, step)) & self.is_open((at.0 + step.0, at.1)) & self.is_open((at.0, at.1 + step.1)) {
            at = plus(at, step);
            length += DIAGONAL;
            if at == self.target {
                return self.reach(at, (0, 0), length, parent);
            }
            self.run(at, (0, step.1), length, parent);
            self.run(at, (step.0, 0), length, parent);
        }
    }

    /// Goes straight to the next turning point or the target, if one comes before a barrier.
    #[inline(always)]
    fn run(&mut self, from: Pair, step: Pair, length: u64, parent: u32) {
        let (lanes, (lane, along), sign, target) = match step {
            (0, right) => (self.rows, from, right, self.target),
            (down, _) => (self.columns, (from.1, from.0), down, (self.target.1, self.target.0)),
        };
        let mut steps = lanes.run(lanes.position(lane as usize, along as usize), sign > 0) as i32;
        if lane == target.0 && (1..steps).contains(&((target.1 - along) * sign)) {
            steps = (target.1 - along) * sign;
        }
        let to = (from.0 + steps * step.0, from.1 + steps * step.1);
        self.runs += 1;
        if self.is_open(to) {
            self.reach(to, step, length + steps as u64 * SIDE, parent);
        }
    }

    #[inline(always)]
    fn reach(&mut self, at: Pair, step: Pair, length: u64, parent: u32) {
        let point = Point { at, length, parent, heading: (step.0 as i8, step.1 as i8), expanded: false };
        let number = &mut self.memory.numbers[self.shape.index(cell(at))];
        match self.memory.points.get_mut(*number as usize).filter(|known| known.at == at) {
            Some(known) if known.length <= length => return,
            Some(known) => *known = point,
            None => {
                *number = self.memory.points.len() as u32;
                self.memory.points.push(point);
            }
        }
        self.memory.improved.push(*number);
    }

    /// A cell just off the grid is a barrier.
    #[inline(always)]
    fn is_open(&self, (row, col): Pair) -> bool {
        self.rows.is_open(self.rows.position(row as usize, col as usize))
    }

    /// Backwards, each stretch between two points is straight first and diagonal last.
    fn trace(&self, mut number: u32, Route { cost, path, .. }: &mut Route) {
        let mut at = self.target;
        let mut diagonals = 0;
        path.reserve((self.memory.points[number as usize].length / SIDE) as usize + 1);
        path.push(cell(at));
        while self.memory.points[number as usize].parent != number {
            number = self.memory.points[number as usize].parent;
            let to = self.memory.points[number as usize].at;
            diagonals += at.0.abs_diff(to.0).min(at.1.abs_diff(to.1)) as usize;
            while at != to {
                let (down, right) = (to.0 - at.0, to.1 - at.1);
                at.0 += if down.abs() >= right.abs() { down.signum() } else { 0 };
                at.1 += if right.abs() >= down.abs() { right.signum() } else { 0 };
                path.push(cell(at));
            }
        }
        path.reverse();
        *cost = Some((path.len() - 1 - diagonals) as f64 * self.step_costs[0] + diagonals as f64 * self.step_costs[1]);
    }
}

#[inline(always)]
fn plus(at: Pair, step: Pair) -> Pair {
    (at.0 + step.0, at.1 + step.1)
}

#[inline(always)]
fn pair(cell: Cell) -> Pair {
    (cell.row as i32, cell.col as i32)
}

#[inline(always)]
fn cell((row, col): Pair) -> Cell {
    Cell::new(row as usize, col as usize)
}
