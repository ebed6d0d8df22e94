//! Lower bounds by dual ascent (Wong 1984).
//!
//! Hang a tree from a root, and let each arc cost the node that it enters. The tree must enter every set of nodes that
//! holds a terminal but not the root. So such a set may be charged any amount that all the arcs into it can still pay.
//! The charges are the dual variables, and add up to a lower bound. A terminal's sets are the balls of one backward
//! Dijkstra search over what the arcs have left. The order of the terminals decides how good the bound is: the one
//! whose set uses up the least goes first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::ball::{Ball, Guide, Stop};
use super::graph::{Graph, NONE, Part};
use super::meter::Meter;
use super::paths::distances;
use crate::grid::with_room;
use crate::search::Queue;
use crate::union_find;

/// Is shown each ball that is charged: the root and its terminal, its radius, and its nodes with their depths.
pub(in crate::bridge) type ShowBall<'a> = &'a mut dyn FnMut([u32; 2], f64, &mut dyn Iterator<Item = (u32, f64)>);

/// Makes an ascent many small ones, each in an order of its own.
pub(super) struct Tiling {
    /// Each node's tile.
    pub(super) tiles: Vec<u32>,
    /// What multiplies each terminal's rank.
    pub(super) biases: Vec<f64>,
}

/// Charges on sets of nodes, known by their sum and by what they leave of each arc.
pub(super) struct Dual {
    pub(super) root: u32,
    pub(super) bound: f64,
    /// The reduced cost of each arc: what the charges leave of it.
    pub(super) left: Vec<f64>,
    /// For each node and then each terminal, the charges on that terminal's sets that hold the node. May be empty.
    pub(super) shares: Vec<f64>,
}

impl Dual {
    /// No charges at all.
    pub(super) fn new(graph: &Graph, root: u32, with_shares: bool) -> Self {
        let mut left = with_room(graph.arc_count());
        (0..graph.len() as u32).for_each(|node| left.resize(graph.arcs(node).end, graph.weight(node)));
        let shares = vec![0.0; if with_shares { graph.len() * graph.terminals().len() } else { 0 }];
        Self { root, bound: 0.0, left, shares }
    }

    /// Charges sets until the root reaches every terminal for nothing.
    pub(super) fn ascend(graph: &Graph, guide: &Guide, with_shares: bool, meter: &mut Meter) -> Self {
        let mut dual = Self::new(graph, guide.root, with_shares);
        dual.go_on(graph, guide, None, meter, &mut |_, _, _| ());
        dual
    }

    /// The same from the present charges, and with the present root. Under a tiling, a ball ends at its tile's border.
    pub(super) fn go_on(
        &mut self,
        graph: &Graph,
        guide: &Guide,
        tiling: Option<&Tiling>,
        meter: &mut Meter,
        show: ShowBall,
    ) {
        let (first, count, root) = (graph.terminals().start, graph.terminals().len(), self.root);
        let tile_of = |node: u32| tiling.map_or(0, |tiling| tiling.tiles[node as usize]);

        // A terminal known to reach each node for nothing. A finished terminal follows the one that reached it.
        let mut reached_by: Vec<u32> = std::iter::repeat_n(NONE, first as usize).chain(0..count as u32).collect();
        graph.rim.iter().for_each(|&node| reached_by[node as usize] = root - first);
        let mut leaders = Vec::from_iter(0..count as u32);
        let waiting = graph.terminals().filter(|&terminal| terminal != root);
        let mut line: BinaryHeap<_> =
            waiting.map(|terminal| Reverse((tile_of(terminal), graph.arcs(terminal).len(), terminal))).collect();
        let mut ball = Ball::new(graph, guide);
        let deadline = meter.deadline(graph);
        while let Some(Reverse((tile, rank, terminal))) = line.pop().filter(|_| !meter.is_past(deadline)) {
            let next = line.peek().filter(|Reverse(next)| next.0 == tile);
            let to_pass = next.map_or(usize::MAX, |&Reverse((_, next, _))| rank.max(next));
            let bias = tiling.map_or(1.0, |tiling| tiling.biases[(terminal - first) as usize]);
            let limit =
                ((to_pass.saturating_add(to_pass / guide.turn_margin) as f64 / bias) as usize).saturating_add(1);
            let rival_at = |node: u32| if tile_of(node) == tile { reached_by[node as usize] } else { root - first };
            let is_taken = |node: u32| {
                let rival = rival_at(node);
                rival != NONE && union_find::find(&mut leaders, rival) != terminal - first
            };
            match ball.grow(terminal, &self.left, limit, is_taken, meter) {
                Stop::Crowded(rank) => line.push(Reverse((tile, (rank as f64 * bias).ceil() as usize, terminal))),
                Stop::Met(node) => {
                    let rival = rival_at(node);
                    leaders[(terminal - first) as usize] = rival;
                    ball.way_in(node)
                        .filter(|&node| tile_of(node) == tile)
                        .for_each(|node| reached_by[node as usize] = rival);
                }
            }
            if ball.radius > 0.0 {
                show([root, terminal], ball.radius, &mut ball.nodes());
                self.charge(graph, &ball, (terminal - first) as usize);
            }
        }
    }

    fn charge(&mut self, graph: &Graph, ball: &Ball, terminal: usize) {
        self.bound += ball.radius;
        ball.charge(&mut self.left);
        if !self.shares.is_empty() {
            for (node, depth) in ball.nodes() {
                self.shares[node as usize * graph.terminals().len() + terminal] += ball.radius - depth;
            }
        }
    }

    /// What is left to pay on the way from the root to each node, or infinity past `limit`.
    pub(super) fn left_from_root(&self, graph: &Graph, limit: f64, meter: &mut Meter) -> Vec<f64> {
        let mut outward = vec![0.0; self.left.len()];
        graph.reverse_arcs().zip(&self.left).for_each(|(reverse, &left)| outward[reverse] = left);
        // Copying an arc is less work than searching it.
        meter.count(graph.arc_count() / 2);
        distances(graph, [self.root], limit, |_, arc| outward[arc], meter)
    }

    /// Marks the nodes to which least is left to pay from the root: all that are free, and then up to `most`. Also gives
    /// the least that is left to any other.
    pub(super) fn nearest_to_root(&self, graph: &Graph, most: usize, meter: &mut Meter) -> (Vec<bool>, f64) {
        let mut is_near = vec![false; graph.len()];
        let mut queue = Queue::new();
        queue.push(0.0, self.root);
        let mut count = 0;
        while let Some((paid, node)) = queue.pop() {
            if is_near[node as usize] {
                continue;
            } else if count >= most && paid > 0.0 || meter.is_cancelled() {
                return (is_near, paid);
            }
            is_near[node as usize] = true;
            count += 1;
            meter.count(graph.arcs(node).len());
            for &next in graph.neighbours(node).iter().filter(|&&next| !is_near[next as usize]) {
                queue.push(paid + self.left[graph.arc(node, next)], next);
            }
        }
        (is_near, f64::INFINITY)
    }

    /// What is left to pay on the way from each node to a terminal other than the root, or infinity past `limit`.
    pub(super) fn left_to_leaf(&self, graph: &Graph, limit: f64, meter: &mut Meter) -> Vec<f64> {
        let leaves = graph.terminals().filter(|&terminal| terminal != self.root);
        distances(graph, leaves, limit, |_, arc| self.left[arc], meter)
    }

    /// The same charges on a part of `graph` in which no nodes were merged.
    pub(super) fn lower(&self, graph: &Graph, part: &Part) -> Self {
        let kept = |node: u32| part.node_of[node as usize] != NONE;
        let mut left = Vec::with_capacity(part.graph.arc_count());
        let mut shares = Vec::new();
        let width = self.shares.len() / graph.len();
        for node in (0..graph.len() as u32).filter(|&node| kept(node)) {
            let arcs = self.left[graph.arcs(node)].iter().zip(graph.neighbours(node));
            left.extend(arcs.filter(|&(_, &tail)| kept(tail)).map(|(&left, _)| left));
            shares.extend_from_slice(&self.shares[node as usize * width..][..width]);
        }
        Self { root: part.node_of[self.root as usize], bound: self.bound, left, shares }
    }
}
