//! Plans by their definitions: every set of water cells is tried, and every two ends have their own search.

use std::collections::BTreeSet;

use super::bridge::label;
use crate::Control;
use crate::grid::Cell;
use crate::terrain::{Kind, Place, Terrain};

/// Where the brush is, and the cells that it holds there.
type Position = (Cell, BTreeSet<Cell>);

/// The brush's positions and moves, spelled out.
pub(crate) struct Problem<'a> {
    terrain: &'a Terrain<'a>,
    /// The cells of each patch or place that are no barriers.
    ends: Vec<BTreeSet<Cell>>,
    /// The cells that can be built on.
    pub water: Vec<Cell>,
    /// For each position where the brush fits, the water that it holds, and the positions that a move leads to.
    holds: Vec<BTreeSet<Cell>>,
    moves: Vec<Vec<usize>>,
    /// For each end, the positions where a strip may end.
    doors: Vec<Vec<usize>>,
}

impl<'a> Problem<'a> {
    pub fn new(terrain: &'a Terrain<'a>, at: &[Place]) -> Self {
        let (shape, moves) = (terrain.shape(), terrain.moves());
        let places = if at.is_empty() { label(terrain, &Control::default()).unwrap() } else { at.to_vec() };
        let is_open = |cell: &Cell| terrain.kind(*cell) != Kind::Barrier;
        let ends: Vec<BTreeSet<_>> = places.iter().map(|place| place.cells().filter(is_open).collect()).collect();
        let is_free = |cell| places.iter().any(|place| place.count() > 1 && place.contains(cell));
        let water: Vec<_> = shape.cells().filter(|&cell| terrain.kind(cell) == Kind::Water && !is_free(cell)).collect();

        let brush = |at: Cell| -> Option<BTreeSet<Cell>> {
            moves.brush.offsets().map(|offset| shape.step(at, offset).filter(is_open)).collect()
        };
        let fitting: Vec<Position> = shape.cells().filter_map(|at| Some((at, brush(at)?))).collect();
        let fits = |row, col| fitting.iter().any(|other| other.0 == Cell::new(row, col));
        let is_move = |from: Cell, to: Cell| {
            let is_one_patch = !moves.brush.is_wide() && [from, to].map(|cell| terrain.kind(cell)) == [Kind::Land; 2];
            let passes = || is_one_patch || moves.corners.allow(!fits(from.row, to.col), !fits(to.row, from.col));
            let is_corner = from.row.abs_diff(to.row) == 1 && from.col.abs_diff(to.col) == 1;
            let is_jump = terrain.portal(from).is_some_and(|group| terrain.portal(to) == Some(group));
            from.span(to) == 1
                || is_corner && moves.neighbours.diagonal() && passes()
                || is_jump && moves.jump_range.is_none_or(|range| from.span(to) <= range)
        };
        let those =
            |test: &dyn Fn(&Position) -> bool| Vec::from_iter((0..fitting.len()).filter(|&at| test(&fitting[at])));
        let doors = |end: &BTreeSet<Cell>| match those(&|(at, _)| end.contains(at)) {
            own if own.is_empty() => those(&|(_, held)| !held.is_disjoint(end)),
            own => own,
        };
        Self {
            terrain,
            holds: fitting
                .iter()
                .map(|(_, held)| held.iter().copied().filter(|cell| water.contains(cell)).collect())
                .collect(),
            moves: fitting.iter().map(|&(from, _)| those(&|&(to, _)| is_move(from, to))).collect(),
            doors: ends.iter().map(doors).collect(),
            ends,
            water,
        }
    }

    fn price<'c>(&self, cells: impl IntoIterator<Item = &'c Cell>) -> f64 {
        cells.into_iter().fold(0.0, |sum, &cell| sum + self.terrain.cost(cell))
    }

    /// For each end, the first of its group, when ends are joined by `link` or by sharing a cell.
    fn grouped(&self, link: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let mut groups = Vec::from_iter(0..self.ends.len());
        for (one, other) in (0..self.ends.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            if link(one, other) || !self.ends[one].is_disjoint(&self.ends[other]) {
                let (first, last) = (groups[one].min(groups[other]), groups[one].max(groups[other]));
                groups.iter_mut().filter(|group| **group == last).for_each(|group| *group = first);
            }
        }
        groups
    }

    /// For each end, the first of its group once some cells are built.
    pub fn groups(&self, built: &[Cell]) -> Vec<usize> {
        let is_ready: Vec<_> = self.holds.iter().map(|held| held.iter().all(|cell| built.contains(cell))).collect();
        let reach = |doors: &Vec<usize>| {
            let (mut reached, mut waiting) = (vec![false; is_ready.len()], doors.clone());
            while let Some(at) = waiting.pop() {
                if is_ready[at] && !std::mem::replace(&mut reached[at], true) {
                    waiting.extend(&self.moves[at]);
                }
            }
            reached
        };
        let reached: Vec<_> = self.doors.iter().map(reach).collect();
        self.grouped(|one, other| self.doors[other].iter().any(|&door| reached[one][door]))
    }

    pub fn connected_area(&self, groups: &[usize]) -> f64 {
        let members = |group| self.ends.iter().zip(groups).filter(move |&(_, &own)| own == group);
        let size = |group| BTreeSet::from_iter(members(group).flat_map(|(cells, _)| cells)).len();
        ((0..groups.len()).map(|group| size(group).pow(2)).sum::<usize>() as f64).sqrt()
    }

    /// The cost and the groups of every set of water cells.
    pub fn every_plan(&self) -> Vec<(f64, Vec<usize>)> {
        let plan = |bits: u32| {
            Vec::from_iter((0..).zip(&self.water).filter(|(at, _)| bits >> at & 1 == 1).map(|(_, &cell)| cell))
        };
        (0..1 << self.water.len()).map(plan).map(|cells| (self.price(&cells), self.groups(&cells))).collect()
    }

    /// The least swept cost from one end to each, by the method of Bellman and Ford.
    fn swept(&self, from: usize) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; self.holds.len()];
        self.doors[from].iter().for_each(|&door| costs[door] = self.price(&self.holds[door]));
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (at, &next) in
                self.moves.iter().enumerate().flat_map(|(at, moves)| moves.iter().map(move |next| (at, next)))
            {
                let cost = costs[at] + self.price(self.holds[next].difference(&self.holds[at]));
                has_changed |= cost < costs[next];
                costs[next] = costs[next].min(cost);
            }
        }
        self.doors.iter().map(|doors| doors.iter().map(|&door| costs[door]).fold(f64::INFINITY, f64::min)).collect()
    }

    /// The cost and the groups of a minimum spanning forest of the least swept costs that are at most `gap`.
    pub fn forest(&self, gap: f64) -> (f64, Vec<usize>) {
        let swept: Vec<_> = (0..self.ends.len()).map(|from| self.swept(from)).collect();
        let mut links: Vec<_> = (0..swept.len()).flat_map(|one| (0..one).map(move |other| (one, other))).collect();
        links.retain(|&(one, other)| swept[one][other].is_finite() && swept[one][other] <= gap * (1.0 + 1e-12));
        links.sort_by(|a, b| swept[a.0][a.1].total_cmp(&swept[b.0][b.1]));
        let (mut cost, mut taken) = (0.0, Vec::new());
        let mut groups = self.grouped(|_, _| false);
        for (one, other) in links {
            if groups[one] != groups[other] {
                cost += swept[one][other];
                taken.push((one, other));
                groups = self.grouped(|one, other| taken.contains(&(one, other)));
            }
        }
        (cost, groups)
    }
}
