//! A graph with weights on its nodes, and the parts that can be cut from it.

use std::ops::Range;

use crate::grid::{Cell, prefetch, with_room};

/// No node.
pub(in crate::bridge) const NONE: u32 = u32::MAX;

/// Nodes are numbered with the terminals last. Terminals weigh nothing and are never neighbours.
///
/// Weights are whole numbers, and a good tree weighs less than 2^52, so every sum that matters is exact.
#[derive(Default)]
pub(in crate::bridge) struct Graph {
    starts: Vec<u32>,
    /// Each node's neighbours, in rising order. A position here also names the arc from that neighbour into the node.
    tails: Vec<u32>,
    first_terminal: u32,
    pub(in crate::bridge) weights: Vec<f64>,
    /// Where each node lies, unless it is a terminal.
    pub(in crate::bridge) cells: Vec<Cell>,
    /// Nodes with neighbours that were left out, through which a better tree might pass.
    pub(in crate::bridge) rim: Vec<u32>,
}

/// A smaller graph, and the node of it that each node of the whole became, or [`NONE`].
pub(super) struct Part {
    pub(super) graph: Graph,
    pub(super) node_of: Vec<u32>,
}

impl Graph {
    /// Builds a graph of the `nodes` and then the `terminals`. Only the first `listed` nodes are asked for their
    /// neighbours, repeats allowed: the rest are hubs, which have no hub for a neighbour.
    pub(in crate::bridge) fn assemble(
        nodes: impl Iterator<Item = (Cell, f64)>,
        terminals: usize,
        listed: usize,
        mut neighbours: impl FnMut(usize, &mut Vec<u32>),
    ) -> Self {
        let room = nodes.size_hint().0 + terminals;
        let mut placed_and_weighed = (with_room(room), with_room(room));
        placed_and_weighed.extend(nodes);
        let (cells, mut weights) = placed_and_weighed;
        weights.resize(cells.len() + terminals, 0.0);
        let mut starts = with_room(weights.len() + 1);
        let mut tails = with_room(4 * listed + listed / 4);
        let mut spokes = Vec::new();
        let mut found = Vec::new();
        for node in 0..listed as u32 {
            starts.push(tails.len() as u32);
            neighbours(node as usize, &mut found);
            if !found.is_sorted_by(|a, b| a < b) {
                found.sort_unstable();
                found.dedup();
            }
            for next in found.drain(..).take_while(|&next| next != NONE) {
                if next as usize >= listed {
                    spokes.push((next, node));
                }
                tails.push(next);
            }
        }
        spokes.sort_unstable();
        let mut spokes = spokes.into_iter().peekable();
        for hub in listed as u32..=weights.len() as u32 {
            starts.push(tails.len() as u32);
            tails.extend(std::iter::from_fn(|| spokes.next_if(|spoke| spoke.0 == hub)).map(|spoke| spoke.1));
        }
        Self { starts, tails, first_terminal: cells.len() as u32, weights, cells, rim: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.weights.len()
    }

    pub(super) fn arc_count(&self) -> usize {
        self.tails.len()
    }

    pub(in crate::bridge) fn terminals(&self) -> Range<u32> {
        self.first_terminal..self.len() as u32
    }

    #[inline]
    pub(super) fn is_terminal(&self, node: u32) -> bool {
        node >= self.first_terminal
    }

    #[inline]
    pub(super) fn weight(&self, node: u32) -> f64 {
        self.weights[node as usize]
    }

    pub(super) fn weigh(&self, nodes: &[u32]) -> f64 {
        nodes.iter().map(|&node| self.weight(node)).sum()
    }

    /// The arcs into a node, in the order of its neighbours.
    #[inline]
    pub(super) fn arcs(&self, node: u32) -> Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    #[inline]
    pub(super) fn neighbours(&self, node: u32) -> &[u32] {
        &self.tails[self.arcs(node)]
    }

    #[inline]
    pub(super) fn prefetch_start(&self, node: u32) {
        prefetch(&self.starts, node as usize);
    }

    /// Also fetches the node's part of an array that has a value for each arc.
    #[inline]
    pub(super) fn prefetch_arcs<T>(&self, node: u32, by_arc: &[T]) {
        prefetch(&self.tails, self.arcs(node).start);
        prefetch(by_arc, self.arcs(node).start);
        prefetch(by_arc, self.arcs(node).end - 1);
    }

    /// The arc from a node to its neighbour.
    #[inline]
    pub(super) fn arc(&self, from: u32, to: u32) -> usize {
        self.arcs(to).start + self.neighbours(to).partition_point(|&tail| tail < from)
    }

    /// The nodes after `from`, starting with its neighbour `towards`, up to the first fork, dead end or terminal.
    pub(super) fn chain(&self, from: u32, towards: u32) -> impl Iterator<Item = u32> {
        let onward = |&(last, node): &(u32, u32)| match *self.neighbours(node) {
            [one, other] if !self.is_terminal(node) => Some((node, one ^ other ^ last)),
            _ => None,
        };
        std::iter::successors(Some((from, towards)), onward).map(|(_, node)| node)
    }

    /// For each arc in turn, the arc that runs the other way.
    pub(super) fn reverse_arcs(&self) -> impl Iterator<Item = usize> {
        let mut next = self.starts.clone();
        self.tails.iter().map(move |&tail| {
            next[tail as usize] += 1;
            next[tail as usize] as usize - 1
        })
    }

    /// Whether each node is one of `nodes`.
    pub(super) fn marks(&self, nodes: &[u32]) -> Vec<bool> {
        let mut marks = vec![false; self.len()];
        nodes.iter().for_each(|&node| marks[node as usize] = true);
        marks
    }

    /// The terminals and the nodes to `keep`, in their old order. Each connected piece of the rest of `tree` becomes
    /// one node: a terminal if it holds any, and otherwise a node of its whole weight.
    pub(super) fn part(&self, tree: &[u32], keep: impl Fn(u32) -> bool) -> Part {
        let kept: Vec<u32> = (0..self.first_terminal).filter(|&node| keep(node)).collect();
        let mut node_of = vec![NONE; self.len()];
        let mut loose = self.marks(tree);
        for (new, &old) in kept.iter().enumerate() {
            node_of[old as usize] = new as u32;
            loose[old as usize] = false;
        }
        // Terminals go first, so that the pieces left after them hold none.
        let mut members = Vec::new();
        let mut pieces = Vec::new();
        let mut terminals = 0;
        for seed in self.terminals().chain(tree.iter().copied()) {
            if !std::mem::take(&mut loose[seed as usize]) {
                continue;
            }
            let first = members.len();
            members.push(seed);
            let mut at = first;
            while let Some(&node) = members.get(at) {
                members.extend(self.neighbours(node).iter().filter(|&&next| std::mem::take(&mut loose[next as usize])));
                at += 1;
            }
            pieces.push(first..at);
            terminals += usize::from(self.is_terminal(seed));
        }
        pieces.rotate_left(terminals);
        for (hub, piece) in pieces.iter().enumerate() {
            members[piece.clone()].iter().for_each(|&old| node_of[old as usize] = (kept.len() + hub) as u32);
        }
        let singles = kept.iter().map(std::slice::from_ref);
        let optional = pieces[..pieces.len() - terminals].iter().map(|piece| &members[piece.clone()]);
        let nodes = singles.chain(optional).map(|nodes| (self.cells[nodes[0] as usize], self.weigh(nodes)));
        let graph = Self::assemble(nodes, terminals, kept.len(), |node, found| {
            found.extend(self.neighbours(kept[node]).iter().map(|&next| node_of[next as usize]));
        });
        Part { graph, node_of }
    }
}

impl Part {
    /// A tree of the whole graph, as nodes of the part.
    pub(super) fn lower(&self, tree: &[u32]) -> Vec<u32> {
        let mut seen = vec![false; self.graph.len()];
        let nodes = tree.iter().map(|&old| self.node_of[old as usize]);
        nodes.filter(|&new| !std::mem::replace(&mut seen[new as usize], true)).collect()
    }

    /// A tree of the part, as nodes of the whole graph.
    pub(super) fn lift(&self, tree: &[u32]) -> Vec<u32> {
        let mut chosen = vec![false; self.node_of.len()];
        tree.iter().for_each(|&new| chosen[new as usize] = true);
        let old = (0..).zip(&self.node_of);
        old.filter(|&(_, &new)| new != NONE && chosen[new as usize]).map(|(old, _)| old).collect()
    }
}
