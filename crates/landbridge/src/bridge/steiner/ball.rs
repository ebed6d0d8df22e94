//! One terminal's turn in a dual ascent: a backward Dijkstra search that knows how many arcs enter its ball.

use super::graph::{Graph, NONE};
use super::meter::{Meter, WORK_PER_SLOW_ARC};
use crate::grid::{prefetch, with_room};
use crate::search::Queue;

/// Ranks are whole numbers, so they are scaled up by this to keep the fractions of small ones.
const RANK_SCALE: f64 = 16.0;

const MOST_NODES_IN_CACHE: usize = if cfg!(test) { 100 } else { 1 << 17 };
const TURNS_FOR_A_FETCH: usize = 5;

/// All that settles an ascent on a graph.
///
/// The best charges fall on sets that the best tree enters once, so arcs from a good tree count as several.
pub(super) struct Guide {
    pub(super) root: u32,
    pub(super) in_tree: Vec<bool>,
    /// How many arcs more.
    pub(super) surcharge: usize,
    /// Each turn starts its ball afresh, so a turn lasts until its rank is past the next in line by one part in this many.
    /// Ranks then grow geometrically, and a terminal has few turns.
    pub(super) turn_margin: usize,
}

/// The nodes within `radius` of a terminal. Its memory serves each terminal in turn.
pub(super) struct Ball<'a> {
    graph: &'a Graph,
    guide: &'a Guide,
    pub(super) radius: f64,
    spots: Vec<Spot>,
    touched: Vec<u32>,
    queue: Queue,
}

#[derive(Clone, Copy)]
struct Spot {
    depth: f64,
    /// The next node on the way to the terminal.
    towards: u32,
    inside: bool,
}

const UNTOUCHED: Spot = Spot { depth: f64::INFINITY, towards: NONE, inside: false };

/// Why a ball stopped growing.
pub(super) enum Stop {
    /// Its turn is over, and this is its rank now.
    Crowded(usize),
    /// It came to this node, which a rival reaches for nothing. The rival's sets serve both from here on.
    Met(u32),
}

/// What a ball charges an arc, from the depths of its tail and its head: one unit for each of the sets that it enters.
#[inline(always)]
pub(super) fn charge_on_arc([tail, head]: [f64; 2], radius: f64) -> f64 {
    tail.clamp(head, radius) - head
}

impl<'a> Ball<'a> {
    pub(super) fn new(graph: &'a Graph, guide: &'a Guide) -> Self {
        let mut spots = with_room(graph.len());
        spots.resize(graph.len(), UNTOUCHED);
        Self { graph, guide, radius: 0.0, spots, touched: Vec::new(), queue: Queue::new() }
    }

    /// Grows from nothing, over what is `left` of each arc, until its rank passes `limit` or it meets a taken node.
    pub(super) fn grow(
        &mut self,
        terminal: u32,
        left: &[f64],
        limit: usize,
        mut is_taken: impl FnMut(u32) -> bool,
        meter: &mut Meter,
    ) -> Stop {
        self.start_at(terminal);
        let graph = self.graph;
        let guide = self.guide;
        let price = |tail: u32| 1 + guide.surcharge * usize::from(guide.in_tree[tail as usize]);
        let mut arcs_in = 0;
        let mut terminals = 0u32;
        loop {
            if graph.len() > MOST_NODES_IN_CACHE {
                self.prefetch(left, |turns| self.queue.soon(turns));
            }
            let (depth, node) = self.queue.pop().expect("the root reaches every terminal");
            if self.spots[node as usize].inside {
                continue;
            }
            if depth > self.radius {
                // A set of many terminals has fewer rivals for its arcs.
                let rank = (RANK_SCALE * arcs_in as f64 / f64::from(terminals).sqrt()) as usize;
                if rank > limit || meter.is_cancelled() {
                    return Stop::Crowded(rank);
                }
                self.radius = depth;
            }
            if is_taken(node) {
                return Stop::Met(node);
            }
            self.spots[node as usize].inside = true;
            terminals += u32::from(graph.is_terminal(node));
            meter.count(WORK_PER_SLOW_ARC * graph.arcs(node).len());
            let outward = price(node);
            for (&left, &tail) in left[graph.arcs(node)].iter().zip(graph.neighbours(node)) {
                let spot = &mut self.spots[tail as usize];
                if spot.inside {
                    arcs_in -= outward;
                    continue;
                }
                arcs_in += price(tail);
                if depth + left < spot.depth {
                    if spot.depth.is_infinite() {
                        self.touched.push(tail);
                    }
                    spot.depth = depth + left;
                    spot.towards = node;
                    self.queue.push(spot.depth, tail);
                }
            }
        }
    }

    /// A ball's rim runs across the rows, so each node would wait for memory thrice over. `soon` tells which come next.
    #[inline(always)]
    fn prefetch(&self, left: &[f64], soon: impl Fn(usize) -> Option<u32>) {
        if let Some(node) = soon(3 * TURNS_FOR_A_FETCH) {
            self.graph.prefetch_start(node);
            prefetch(&self.spots, node as usize);
        }
        soon(2 * TURNS_FOR_A_FETCH).into_iter().for_each(|node| self.graph.prefetch_arcs(node, left));
        if let Some(&[first, .., last]) = soon(TURNS_FOR_A_FETCH).map(|node| self.graph.neighbours(node)) {
            [first, last].into_iter().for_each(|node| prefetch(&self.spots, node as usize));
        }
    }

    /// Takes from each arc what the ball's sets charge it.
    pub(super) fn charge(&self, left: &mut [f64]) {
        let graph = self.graph;
        for (at, &node) in self.touched.iter().enumerate() {
            if graph.len() > MOST_NODES_IN_CACHE {
                self.prefetch(left, |turns| self.touched.get(at + turns).copied());
            }
            let depth = self.depth(node);
            if depth < self.radius {
                for (left, &tail) in left[graph.arcs(node)].iter_mut().zip(graph.neighbours(node)) {
                    *left -= charge_on_arc([self.depth(tail), depth], self.radius);
                }
            }
        }
    }

    fn start_at(&mut self, terminal: u32) {
        self.touched.drain(..).for_each(|node| self.spots[node as usize] = UNTOUCHED);
        self.queue.clear();
        self.radius = 0.0;
        self.spots[terminal as usize].depth = 0.0;
        self.touched.push(terminal);
        self.queue.push(0.0, terminal);
    }

    /// A node's distance to the terminal, or some number no less than the radius if it is outside.
    #[inline]
    fn depth(&self, node: u32) -> f64 {
        self.spots[node as usize].depth
    }

    /// The nodes strictly inside, with their depths.
    pub(super) fn nodes(&self) -> impl Iterator<Item = (u32, f64)> {
        self.touched.iter().map(|&node| (node, self.depth(node))).filter(|&(_, depth)| depth < self.radius)
    }

    /// The shortest way from a touched node to the terminal.
    pub(super) fn way_in(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&node| Some(self.spots[node as usize].towards).filter(|&next| next != NONE))
    }
}
