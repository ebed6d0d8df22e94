//! Each node's region: a Voronoi diagram by cost, with each cell's way home.
//!
//! The cost distance from all nodes is found first. A step lies on a cheapest path exactly when its cost is the whole
//! gap between its ends, so each node in turn floods along such steps, over the cells that no other has taken.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::control::BATCH;
use crate::error::refuse;
use crate::grid::{Cell, Shape, bytes_for, bytes_of, filled, strips, zeroed};
use crate::search::{PortalIndex, Travel};
use crate::terrain::{Metric, Neighbours, Place, Terrain};
use crate::{Control, DistanceOptions, Result, distance};

/// The node of a cell that none reaches.
pub(super) const NOBODY: u32 = u32::MAX;
/// How a cell was reached, where it was not by one of [`Neighbours::steps`].
pub(super) const BY_JUMP: u8 = 16;
const IN_A_NODE: u8 = 17;
/// A flood finishes with a square of this side before it leaves it, while the square is in the cache.
const BLOCK: usize = if cfg!(test) { 4 } else { 32 };
const BYTES_A_CELL: u64 = 13;

pub(super) struct Regions<'a> {
    pub travel: Travel<'a>,
    pub shape: Shape,
    /// What each cell costs from its nearest node.
    pub cost: Vec<f64>,
    /// That node.
    pub node: Vec<u32>,
    /// The step that leads home.
    back: Vec<u8>,
    /// Where the jump to a cell began.
    takeoffs: FxHashMap<Cell, Cell>,
    /// For each node, the cells of its region from which a move may lead to another.
    pub borders: Vec<Vec<u32>>,
}

impl<'a> Regions<'a> {
    pub fn new(terrain: &'a Terrain<'a>, nodes: &[Place], control: &Control) -> Result<Self> {
        let shape = terrain.shape();
        control.reserve(BYTES_A_CELL * shape.size() as u64)?;
        let mut regions = Self {
            travel: Travel::new(terrain, control)?,
            shape,
            cost: distance(terrain, nodes, &DistanceOptions::default(), control)?.cost,
            node: filled(shape.size(), NOBODY),
            back: zeroed(shape.size()),
            takeoffs: FxHashMap::default(),
            borders: vec![Vec::new(); nodes.len()],
        };
        regions.mark(nodes)?;
        regions.flood(nodes, control)?;
        regions.find_borders();
        Ok(regions)
    }

    #[allow(clippy::misnamed_getters, reason = "a network has no brush, so the two are one")]
    pub fn terrain(&self) -> &'a Terrain<'a> {
        self.travel.ground
    }

    pub fn node_count(&self) -> usize {
        self.borders.len()
    }

    pub fn bytes(&self) -> u64 {
        let borders: u64 = self.borders.iter().map(|border| bytes_for::<u32>(border.capacity())).sum();
        let takeoffs = bytes_for::<[Cell; 2]>(self.takeoffs.capacity());
        BYTES_A_CELL * self.shape.size() as u64 + bytes_of(&self.borders) + borders + takeoffs
    }

    /// Whether a cell is a node's own.
    #[inline(always)]
    pub fn is_in_a_node(&self, index: usize) -> bool {
        self.back[index] == IN_A_NODE
    }

    /// What a move adds between two paths that each pay for their own end of it.
    #[inline(always)]
    pub fn fare(&self, step_cost: f64) -> f64 {
        if self.terrain().moves().metric == Metric::Cells { 0.0 } else { step_cost }
    }

    /// The cells from one to its node. Of steps that cost the same it takes a side before a corner, and goes straight on.
    pub fn way_home(&self, start: Cell) -> impl Iterator<Item = Cell> {
        let mut heading = None;
        std::iter::successors(Some(start), move |&cell| {
            let index = self.shape.index(cell);
            if self.is_in_a_node(index) {
                return None;
            }
            let mut best: Option<((usize, bool), Cell)> = None;
            let is_nearer = |_: &_, next| {
                let next = self.shape.index(next);
                self.cost[next] < self.cost[index] && self.node[next] == self.node[index]
            };
            self.travel.for_each_step_into(cell, &mut best, is_nearer, |best, next, step| {
                let rank = (cell.span(next), heading != Some(Neighbours::number_of(cell, next)));
                if self.cost[self.shape.index(next)] + step == self.cost[index] && best.is_none_or(|it| rank < it.0) {
                    *best = Some((rank, next));
                }
            });
            heading = best.map(|(_, next)| Neighbours::number_of(cell, next));
            Some(best.map_or_else(|| undo(cell, self.back[index], &self.takeoffs), |(_, next)| next))
        })
    }

    fn mark(&mut self, nodes: &[Place]) -> Result<()> {
        let barriers = self.terrain().barriers();
        for (place, node) in nodes.iter().zip(0..) {
            for cell in place.cells().filter(|&cell| !barriers.contains(cell)) {
                let index = self.shape.index(cell);
                if self.node[index] != NOBODY {
                    refuse!("nodes {} and {} overlap: both hold the cell {cell}", self.node[index] + 1, node + 1);
                }
                (self.node[index], self.back[index]) = (node, IN_A_NODE);
            }
        }
        Ok(())
    }

    fn flood(&mut self, nodes: &[Place], control: &Control) -> Result<()> {
        let (travel, shape) = (self.travel.clone(), self.shape);
        let mut jumps = PortalIndex::new(travel.ground);
        // Free moves wait their turn, so that they spread breadth first and make no detour.
        let (mut here, mut later) = (Vec::new(), VecDeque::new());
        let mut taken = 0usize;
        for (place, node) in nodes.iter().zip(0..) {
            let mut own = place.cells().filter(|&cell| !travel.ground.barriers().contains(cell));
            while let Some(from) = here.pop().or_else(|| own.next()).or_else(|| later.pop_front()) {
                let cost = self.cost[shape.index(from)];
                let is_open = |regions: &Self, to| {
                    (regions.node[shape.index(to)] == NOBODY) & (regions.cost[shape.index(to)] >= cost)
                };
                travel.for_each_step(
                    from,
                    self,
                    is_open,
                    #[inline(always)]
                    |regions, to, step| {
                        let index = shape.index(to);
                        if regions.cost[index] == cost + step && cost + step < f64::INFINITY {
                            (regions.node[index], regions.back[index]) = (node, Neighbours::number_of(to, from) as u8);
                            let is_near = (from.row ^ to.row | from.col ^ to.col) < BLOCK;
                            if is_near && step > 0.0 { here.push(to) } else { later.push_back(to) }
                        }
                    },
                );
                if jumps.may_jump(from) {
                    jumps.jump(from, 1, |to| {
                        if self.node[shape.index(to)] == NOBODY {
                            (self.node[shape.index(to)], self.back[shape.index(to)]) = (node, BY_JUMP);
                            self.takeoffs.insert(to, from);
                            later.push_back(to);
                        }
                    });
                }
                taken += 1;
                if taken.is_multiple_of(BATCH) {
                    control.advance("finding the regions", taken, shape.size())?;
                }
            }
        }
        Ok(())
    }

    fn find_borders(&mut self) {
        let found = strips::map(strips::of(self.shape, strips::height(self.shape)), |rows| {
            let mut is_border = vec![false; self.shape.cols()];
            let mut found = Vec::new();
            for row in rows {
                self.mark_borders(row, &mut is_border);
                let cols = is_border.iter().enumerate().filter(|&(_, &is_border)| is_border);
                found.extend(cols.map(|(col, _)| self.shape.index(Cell::new(row, col)) as u32));
            }
            found
        });
        for index in found.into_iter().flatten() {
            self.borders[self.node[index as usize] as usize].push(index);
        }
    }

    /// Marks the cells of a row that have a step's offset to another region, and the portals that are in a node.
    fn mark_borders(&self, row: usize, is_border: &mut [bool]) {
        let cols = self.shape.cols();
        let nodes_of = |row: usize| &self.node[row * cols..][..cols];
        is_border.fill(false);
        for &(down, right) in self.terrain().moves().neighbours.steps() {
            let Some(other_row) = row.checked_add_signed(down).filter(|&row| row < self.shape.rows()) else { continue };
            let [own_first, other_first] = [-right, right].map(|first| (first.max(0) as usize).min(cols));
            let pairs = nodes_of(row)[own_first..].iter().zip(&nodes_of(other_row)[other_first..]);
            for (is_border, (&own, &other)) in is_border[own_first..].iter_mut().zip(pairs) {
                *is_border |= (own != other) & (own != NOBODY) & (other != NOBODY);
            }
        }
        let portals = self.terrain().portals().into_iter().flat_map(|portals| portals.mask().runs_in(row));
        for cell in portals.flat_map(|run| run.cells()) {
            is_border[cell.col] |= self.is_in_a_node(self.shape.index(cell));
        }
    }

    /// Calls `take` with each move from a node's region into another, and its cost.
    ///
    /// Portals that can jump to each other fall in one region, so only a jump from the node's own cells can leave it.
    pub fn for_each_way_out(&self, node: u32, jumps: &mut PortalIndex, mut take: impl FnMut(Cell, Cell, f64)) {
        let is_foreign = |to| self.node[self.shape.index(to)] != node;
        jumps.reset();
        for &index in &self.borders[node as usize] {
            let from = self.shape.cell(index as usize);
            self.travel.for_each_step(from, &mut (), |(), to| is_foreign(to), |(), to, step| take(from, to, step));
            if jumps.may_jump(from) && self.is_in_a_node(index as usize) {
                jumps.jump(from, 1, |to| {
                    if is_foreign(to) {
                        take(from, to, 0.0);
                    }
                });
            }
        }
    }
}

/// Where a cell was reached from, given the step back or [`BY_JUMP`].
pub(super) fn undo(cell: Cell, back: u8, takeoffs: &FxHashMap<Cell, Cell>) -> Cell {
    match Neighbours::Sixteen.steps().get(usize::from(back)) {
        Some(&(down, right)) => Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right)),
        None => takeoffs[&cell],
    }
}
