//! The graph that the search works on: some positions of the field, with each unbranched chain of them as one edge.

use std::ops::Range;

use super::field::Field;
use crate::control::BATCH;
use crate::grid::Mask;
use crate::{Control, Result, union_find};

/// What the graph and a search on it take for each edge.
const BYTES_PER_EDGE: u64 = 240;

/// Its nodes are the hubs, and then the positions where chains fork or end.
pub(super) struct Skeleton {
    pub hubs: usize,
    forks: Vec<u32>,
    /// What each node's brush costs.
    pub weights: Vec<f64>,
    pub edges: Vec<Edge>,
    chains: Vec<u32>,
    starts: Vec<u32>,
    arcs: Vec<Arc>,
}

pub(super) struct Edge {
    pub ends: [u32; 2],
    /// What it costs beside its two nodes. That is below 0 where their brushes overlap.
    pub cost: f64,
    chain: Range<u32>,
}

/// An edge as it leaves a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Arc {
    pub to: u32,
    pub edge: u32,
}

/// A hub or a position.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Hub(u32),
    At(u32),
}

struct Tracer<'a> {
    field: &'a Field<'a>,
    positions: &'a Mask,
    /// The positions of the chains found so far.
    traced: Mask,
    /// What [`look_around`](Self::look_around) found, each with the number of the move to it.
    around: Vec<(Stop, u8)>,
}

impl Skeleton {
    /// The graph of some open positions, with every move between them.
    pub fn new(field: &Field, positions: &Mask, control: &Control) -> Result<Self> {
        let shape = field.ground.shape;
        let mut tracer = Tracer { field, positions, traced: Mask::new(shape), around: Vec::new() };
        let mut forks = Vec::new();
        let mut edges = 0;
        for (done, cell) in positions.cells().enumerate() {
            if done.is_multiple_of(BATCH) {
                control.advance("building the graph", cell.row, shape.rows())?;
            }
            let at = shape.index(cell) as u32;
            tracer.look_around(at);
            forks.extend((tracer.around.len() != 2).then_some(at));
            edges += if tracer.around.len() != 2 { tracer.around.len() } else { 0 };
            edges += field.hubs.at(at, cell).count();
        }
        control.reserve(BYTES_PER_EDGE * (edges / 2 + field.hubs.count()) as u64 + 4 * positions.count() as u64)?;

        let hubs = field.hubs.count();
        let mut weights = vec![0.0; hubs];
        weights.extend(forks.iter().map(|&at| field.weight(at, field.ground.cell(at))));
        let (edges, chains, starts, arcs) = Default::default();
        let mut graph = Self { hubs, forks, weights, edges, chains, starts, arcs };
        for fork in 0..graph.forks.len() {
            if fork.is_multiple_of(BATCH) {
                control.advance("linking the graph", fork, graph.forks.len())?;
            }
            let at = graph.forks[fork];
            tracer.look_around(at);
            for first in tracer.around.clone() {
                graph.trace(&mut tracer, Stop::At(at), first);
            }
        }
        for &(at, hub) in field.hubs.contacts.iter().filter(|contact| positions.contains(field.ground.cell(contact.0)))
        {
            graph.trace(&mut tracer, Stop::Hub(hub), (Stop::At(at), 0));
        }
        graph.index_arcs();
        Ok(graph)
    }

    fn node(&self, stop: Stop) -> Option<u32> {
        match stop {
            Stop::Hub(hub) => Some(hub),
            Stop::At(at) => self.forks.binary_search(&at).ok().map(|fork| (self.hubs + fork) as u32),
        }
    }

    /// Adds the edge that leaves a node by this move, unless it is known.
    fn trace(&mut self, tracer: &mut Tracer, start: Stop, (mut stop, mut way): (Stop, u8)) {
        let field = tracer.field;
        let first = self.chains.len() as u32;
        let mut before = start;
        let mut cost = 0.0;
        while let Stop::At(at) = stop {
            let cell = field.ground.cell(at);
            if tracer.traced.contains(cell) {
                return;
            }
            cost -= if matches!(before, Stop::At(_)) { field.overlap(way, at, cell) } else { 0.0 };
            tracer.look_around(at);
            let [one, other] = tracer.around[..] else { break };
            tracer.traced.insert(cell);
            self.chains.push(at);
            cost += field.weight(at, cell);
            (before, (stop, way)) = (stop, if one.0 == before { other } else { one });
        }
        let ends = [start, stop].map(|stop| self.node(stop).expect("a chain ends at a node"));
        let chain = first..self.chains.len() as u32;
        // An edge without a chain is met from both ends.
        if if chain.is_empty() { ends[0] < ends[1] } else { ends[0] != ends[1] } {
            self.edges.push(Edge { ends, cost: if cost.is_nan() { f64::INFINITY } else { cost }, chain });
        }
    }

    fn index_arcs(&mut self) {
        self.starts = vec![0; self.len() + 1];
        self.edges.iter().flat_map(|edge| edge.ends).for_each(|node| self.starts[node as usize] += 1);
        (1..self.starts.len()).for_each(|node| self.starts[node] += self.starts[node - 1]);
        self.arcs = vec![Arc::default(); 2 * self.edges.len()];
        for (edge, &Edge { ends: [one, other], .. }) in (0..).zip(&self.edges) {
            for (from, to) in [(one, other), (other, one)] {
                self.starts[from as usize] -= 1;
                self.arcs[self.starts[from as usize] as usize] = Arc { to, edge };
            }
        }
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    #[inline]
    pub fn is_hub(&self, node: u32) -> bool {
        (node as usize) < self.hubs
    }

    #[inline]
    pub fn arcs(&self, node: u32) -> &[Arc] {
        &self.arcs[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// What an arc adds to a tree, with the node that it leads to.
    #[inline]
    pub fn cost(&self, arc: Arc) -> f64 {
        (self.edges[arc.edge as usize].cost + self.weights[arc.to as usize]).max(0.0)
    }

    /// A node's position, unless it is a hub.
    pub fn position(&self, node: u32) -> Option<u32> {
        (node as usize).checked_sub(self.hubs).map(|fork| self.forks[fork])
    }

    /// The positions between an edge's nodes.
    pub fn chain(&self, edge: u32) -> &[u32] {
        let Range { start, end } = self.edges[edge as usize].chain;
        &self.chains[start as usize..end as usize]
    }

    /// For each edge, whether it is in a minimum spanning forest of those whose positions all pass a test.
    pub fn span(&self, holds: impl Fn(u32) -> bool) -> Vec<bool> {
        let positions = |edge: u32| {
            let ends = self.edges[edge as usize].ends.into_iter().filter_map(|node| self.position(node));
            ends.chain(self.chain(edge).iter().copied())
        };
        let mut held: Vec<_> = (0..self.edges.len() as u32).filter(|&edge| positions(edge).all(&holds)).collect();
        held.sort_by(|&one, &other| self.edges[one as usize].cost.total_cmp(&self.edges[other as usize].cost));
        let mut sets = Vec::from_iter(0..self.len() as u32);
        let mut chosen = vec![false; self.edges.len()];
        for edge in held {
            let [one, other] = self.edges[edge as usize].ends;
            chosen[edge as usize] = union_find::union(&mut sets, one, other);
        }
        chosen
    }
}

impl Tracer<'_> {
    fn look_around(&mut self, at: u32) {
        let cell = self.field.ground.cell(at);
        self.around.clear();
        self.field.moves(cell, |way, next, cell| {
            // A jump may lead to where a step does, or back to its own portal.
            let is_new = next != at && self.around.iter().all(|known| known.0 != Stop::At(next));
            self.around.extend((is_new && self.positions.contains(cell)).then_some((Stop::At(next), way)));
        });
        self.around.extend(self.field.hubs.at(at, cell).map(|hub| (Stop::Hub(hub), 0)));
    }
}
