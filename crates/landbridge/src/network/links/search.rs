//! A* from one node's region through the others, for paths that are cheaper than those where the regions meet.
//!
//! A path that enters a target's region can do no better than follow the way home from there. To reach any other
//! target it must leave that region again, and so pays at least the cell's cost from its second nearest node. That is
//! the estimate, and it keeps most searches close to the borders.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::NetworkLink;
use super::meetings::Meeting;
use super::pages::Pages;
use super::regions::{BY_JUMP, Regions, undo};
use crate::control::BATCH;
use crate::distance::Limit;
use crate::grid::{Cell, Mask, bytes_for, bytes_of};
use crate::search::{PortalIndex, Queue};
use crate::terrain::{Neighbours, Place};
use crate::{Control, DistanceOptions, Error, Result, relax};

/// Marks, beside its step back, a cell whose moves have been tried.
const SETTLED: u8 = 1 << 7;
/// Where more than one cell in so many is on a border, searches are short, and a better estimate is not worth its memory.
const CELLS_FOR_A_BORDER_CELL: usize = if cfg!(test) { 1 } else { 16 };
/// The fewest cells that are settled between two looks at what the targets still need.
const LEAST_SPELL: usize = if cfg!(test) { 2 } else { 64 };

/// What holds every search back.
pub(super) struct Bounds<'a> {
    /// No path from a cell to a node outside its region costs less. If it is owned, it is infinite in the nodes.
    estimate: Cow<'a, [f64]>,
    limit: Limit,
}

impl<'a> Bounds<'a> {
    pub fn nearest(regions: &'a Regions, limit: Limit) -> Self {
        Self { estimate: Cow::Borrowed(&regions.cost), limit }
    }

    /// Spreads the cost of each region's border over the next region and round its node, which gives each cell's second
    /// nearest node.
    pub fn second_nearest(regions: &'a Regions, nodes: &[Place], limit: Limit, control: &Control) -> Result<Self> {
        let (terrain, shape) = (regions.terrain(), regions.shape);
        let border_cells: usize = regions.borders.iter().map(Vec::len).sum();
        let is_too_crowded = border_cells * CELLS_FOR_A_BORDER_CELL > shape.size();
        if regions.node_count() < 3 || is_too_crowded || terrain.has_portals() || terrain.may_overflow() {
            return Ok(Self::nearest(regions, limit));
        }
        let seed = |&index: &u32| {
            let (cell, node) = (shape.cell(index as usize), regions.node[index as usize]);
            let is_foreign = |_: &f64, from| regions.node[shape.index(from)] != node;
            let mut least = f64::INFINITY;
            regions.travel.for_each_step_into(cell, &mut least, is_foreign, |least, from, step| {
                *least = least.min(regions.cost[shape.index(from)] + step);
            });
            (cell, least, 0)
        };
        let outside_nodes = regions.borders.iter().flatten().filter(|&&index| !regions.is_in_a_node(index as usize));
        let seeds = Vec::from_iter(outside_nodes.map(seed));
        let mut walls = Mask::new(shape);
        nodes.iter().flat_map(Place::runs).for_each(|&run| walls.insert_run(run));
        // A knight's move may pass over a node, but not over a barrier.
        let walled = (terrain.moves().neighbours != Neighbours::Sixteen).then(|| terrain.walled(&walls));
        let control = &control.holding(2 * bytes_of(&seeds) + shape.size() as u64 / 2);
        let ground = walled.as_ref().unwrap_or(terrain);
        let mut second = relax(ground, &[], &seeds, &DistanceOptions::default(), control)?.cost;
        walls.runs().for_each(|run| second[run.row as usize * shape.cols()..][run.cols()].fill(f64::INFINITY));
        Ok(Self { estimate: Cow::Owned(second), limit })
    }

    /// The estimate, or infinity where no path may go on.
    #[inline(always)]
    fn beyond(&self, index: usize, regions: &Regions) -> f64 {
        match &self.estimate {
            Cow::Borrowed(_) if regions.is_in_a_node(index) => f64::INFINITY,
            estimate => estimate[index],
        }
    }

    pub fn bytes(&self) -> u64 {
        if let Cow::Owned(estimate) = &self.estimate { bytes_of(estimate) } else { 0 }
    }
}

/// A node to link to, and the cheapest path to it so far.
pub(super) struct Target {
    node: u32,
    cost: f64,
    /// The indices of the cells of the move by which that path enters the node's region.
    entry: Option<[u32; 2]>,
}

impl Target {
    pub fn unmet(node: u32) -> Self {
        Self { node, cost: f64::INFINITY, entry: None }
    }
}

impl From<&Meeting> for Target {
    fn from(meeting: &Meeting) -> Self {
        Self { node: meeting.nodes[1], cost: meeting.cost, entry: Some(meeting.cells) }
    }
}

/// One thread's searches.
pub(super) struct Search<'a> {
    jumps: PortalIndex<'a>,
    front: Front<'a>,
    /// The memory that all threads' pages and links take, and this thread's share of it.
    held: &'a AtomicU64,
    counted: u64,
    control: &'a Control<'a>,
}

struct Front<'a> {
    regions: &'a Regions<'a>,
    bounds: &'a Bounds<'a>,
    source: u32,
    /// For each node, the cost that a path must beat, and the move by which the best enters. Only a target's is above 0.
    best: Vec<(f64, Option<[u32; 2]>)>,
    /// No path that costs so much is wanted.
    ceiling: f64,
    has_overflowed: bool,
    pages: Pages,
    takeoffs: FxHashMap<Cell, Cell>,
    queue: Queue<[u32; 2]>,
}

impl<'a> Search<'a> {
    pub fn new(regions: &'a Regions, bounds: &'a Bounds, held: &'a AtomicU64, control: &'a Control) -> Self {
        let front = Front {
            regions,
            bounds,
            source: 0,
            best: vec![(0.0, None); regions.node_count()],
            ceiling: 0.0,
            has_overflowed: false,
            pages: Pages::new(regions.shape),
            takeoffs: FxHashMap::default(),
            queue: Queue::new(),
        };
        Self { jumps: PortalIndex::new(regions.terrain()), front, held, counted: 0, control }
    }

    pub fn most_bytes(regions: &Regions) -> u64 {
        Pages::most_bytes(regions.shape) + bytes_for::<Target>(2 * regions.node_count())
    }

    /// The links from a node to those of its targets that are within the limit.
    pub fn link(&mut self, source: u32, targets: &[Target]) -> Result<Vec<NetworkLink>> {
        if targets.is_empty() {
            return Ok(Vec::new());
        }
        let front = &mut self.front;
        let (regions, limit) = (front.regions, front.bounds.limit);
        front.start(source, targets);
        regions.for_each_way_out(source, &mut self.jumps, |from, to, step| {
            let back = front.step_back(from, to, step);
            front.reach(from, regions.cost[regions.shape.index(from)], to, step, back);
        });
        while self.spread(targets.len().max(LEAST_SPELL))? {
            self.front.lower_ceiling(targets);
        }
        if self.front.has_overflowed && limit.most == f64::INFINITY {
            return Err(Error::overflow());
        }
        let mut links = Vec::with_capacity(targets.len());
        for target in targets {
            if let (cost, Some(entry)) = std::mem::take(&mut self.front.best[target.node as usize])
                && limit.admits(cost)
            {
                links.push(self.front.link_to(target.node, cost, entry));
            }
        }
        links.shrink_to_fit();
        Ok(links)
    }

    /// Settles up to so many cells, and tells whether there may be more.
    fn spread(&mut self, cells: usize) -> Result<bool> {
        self.look_at_control()?;
        let front = &mut self.front;
        let travel = &front.regions.travel;
        for _ in 0..cells.min(BATCH) {
            let Some((from, cost)) = front.settle_next() else { return Ok(false) };
            travel.for_each_step(
                from,
                front,
                |_, _| true,
                #[inline(always)]
                |front, to, step| front.reach(from, cost, to, step, Neighbours::number_of(to, from) as u8),
            );
            if self.jumps.may_jump(from) {
                self.jumps.jump(from, 1, |to| front.reach(from, cost, to, 0.0, BY_JUMP));
            }
        }
        Ok(true)
    }

    fn look_at_control(&mut self) -> Result<()> {
        let grown = self.front.pages.bytes() - self.counted;
        if grown > 0 {
            self.counted += grown;
            self.control.reserve(self.held.fetch_add(grown, Relaxed) + grown)?;
        }
        if self.control.cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

impl Front<'_> {
    fn start(&mut self, source: u32, targets: &[Target]) {
        self.source = source;
        self.pages.clear();
        self.takeoffs.clear();
        self.queue.clear();
        let beyond = self.bounds.limit.most.next_up();
        for &Target { node, cost, entry } in targets {
            self.best[node as usize] = if cost < beyond { (cost, entry) } else { (beyond, None) };
        }
        self.lower_ceiling(targets);
    }

    fn lower_ceiling(&mut self, targets: &[Target]) {
        self.ceiling = targets.iter().map(|target| self.best[target.node as usize].0).fold(0.0, f64::max);
    }

    /// How to undo a move out of the source's region. A free one between two portals may be a jump.
    fn step_back(&self, from: Cell, to: Cell, cost: f64) -> u8 {
        let may_be_jump = cost == 0.0 && self.regions.terrain().portal_group(from).is_some();
        if may_be_jump { BY_JUMP } else { Neighbours::number_of(to, from) as u8 }
    }

    #[inline(always)]
    fn reach(&mut self, from: Cell, cost: f64, to: Cell, step: f64, back: u8) {
        let regions = self.regions;
        // Most moves end here, on the search's own page, and never touch the arrays of the whole map.
        let (known, known_back) = self.pages.at(to);
        self.has_overflowed |= cost + step == f64::INFINITY;
        if cost + step >= *known || *known_back & SETTLED != 0 {
            return;
        }
        (*known, *known_back) = (cost + step, back);
        let index = regions.shape.index(to);
        let node = regions.node[index];
        if node == self.source {
            return;
        }
        let paid = cost + regions.fare(step);
        if node != regions.node[regions.shape.index(from)] {
            let whole = paid + regions.cost[index];
            self.has_overflowed |= whole == f64::INFINITY;
            if whole < self.best[node as usize].0 {
                self.best[node as usize] = (whole, Some([regions.shape.index(from) as u32, index as u32]));
            }
        }
        let least = paid + self.bounds.beyond(index, regions);
        if back == BY_JUMP {
            self.takeoffs.insert(to, from);
        }
        if least < self.ceiling {
            self.queue.push(least, [to.row as u32, to.col as u32]);
        }
    }

    /// The most promising cell whose moves have not been tried, and its cost.
    #[inline(always)]
    fn settle_next(&mut self) -> Option<(Cell, f64)> {
        loop {
            let (_, [row, col]) = self.queue.pop().filter(|&(least, _)| least < self.ceiling)?;
            let cell = Cell::new(row as usize, col as usize);
            let (cost, back) = self.pages.at(cell);
            if *back & SETTLED == 0 {
                *back |= SETTLED;
                return Some((cell, *cost));
            }
        }
    }

    fn link_to(&mut self, target: u32, cost: f64, entry: [u32; 2]) -> NetworkLink {
        let regions = self.regions;
        let [mut outside, inside] = entry.map(|index| regions.shape.cell(index as usize));
        let mut path = Vec::from_iter(regions.way_home(inside));
        path.reverse();
        while regions.node[regions.shape.index(outside)] != self.source {
            path.push(outside);
            outside = undo(outside, *self.pages.at(outside).1 & !SETTLED, &self.takeoffs);
        }
        path.extend(regions.way_home(outside));
        if self.source < target {
            path.reverse();
        }
        path.shrink_to_fit();
        let (from, to) = (self.source.min(target) as usize, self.source.max(target) as usize);
        NetworkLink { from, to, cost, path, in_tree: false }
    }
}
