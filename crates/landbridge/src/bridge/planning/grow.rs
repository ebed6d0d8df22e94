//! Grows a tree by whole chains of edges, each time the one that gains most for its cost.
//!
//! This is the shortest-path heuristic of Takahashi and Matsuyama (1980), with a prize on each hub. A chain counts all
//! the hubs along it, so a worthless stepping stone does not hide the patch beyond.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::forest::{Forest, NONE};
use super::groups::Groups;
use super::skeleton::{Arc, Skeleton};

/// On a graph of more nodes than this, a path from an earlier wave stands until one costs under this share of it.
/// Otherwise each hub gained could send a wave over the whole graph.
const LARGE_GRAPH: usize = if cfg!(test) { 40 } else { 1000 };
const WORTH_A_WAVE: f64 = 0.85;

/// How much a hub's size counts in choosing the next chain.
#[derive(Clone, Copy)]
pub(super) enum Prize {
    /// The nearest comes first, as in Prim's method.
    Equal,
    RootOfSize,
    Size,
}

/// How to grow.
#[derive(Clone, Copy)]
pub(super) struct Habit {
    pub prize: Prize,
    /// Each edge seems dearer by up to this share, which `salt` decides.
    pub noise: f64,
    pub salt: u32,
}

/// What a chain must keep to.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub sizes: &'a [u64],
    /// The most for a chain, and for a stretch of it between hubs.
    pub money: f64,
    pub gap: f64,
    /// The groups that hubs may be joined in.
    pub joinable: &'a Groups,
}

/// The best known chain from the tree to a node.
#[derive(Clone, Copy)]
struct Label {
    /// With noise.
    cost: f64,
    since_hub: f64,
    cells: u64,
    before: u32,
    edge: u32,
    wave: u32,
}

const UNREACHED: Label = Label { cost: f64::INFINITY, since_hub: 0.0, cells: 0, before: NONE, edge: NONE, wave: 0 };

pub(super) struct Grower<'a> {
    graph: &'a Skeleton,
    rules: Rules<'a>,
    habit: Habit,
    /// Whether each edge is in the plan.
    pub chosen: Vec<bool>,
    pub work: u64,
    /// The cells gained by reaching each node: those of its hub, or of all the hubs of its tree.
    prizes: Vec<u64>,
    is_grown: Vec<bool>,
    labels: Vec<Label>,
    reached: Vec<u32>,
    wave: u32,
    front: BinaryHeap<Reverse<(u64, u32)>>,
    /// The ends of chains, by their cost for each unit of prize.
    buys: BinaryHeap<Reverse<(u64, u32)>>,
}

impl<'a> Grower<'a> {
    /// The trees of `kept` are paid for, and each is gained whole.
    pub fn new(graph: &'a Skeleton, rules: Rules<'a>, habit: Habit, kept: &Forest) -> Self {
        let mut prizes = rules.sizes.to_vec();
        prizes.resize(graph.len(), 0);
        for tree in kept.trees() {
            let cells = tree.iter().map(|branch| branch.size).sum();
            tree.iter().for_each(|branch| prizes[branch.node as usize] = cells);
        }
        Self {
            graph,
            rules,
            habit,
            chosen: kept.chosen(graph),
            work: graph.len() as u64,
            prizes,
            is_grown: vec![false; graph.len()],
            labels: vec![UNREACHED; graph.len()],
            reached: Vec::new(),
            wave: 0,
            front: BinaryHeap::new(),
            buys: BinaryHeap::new(),
        }
    }

    /// Grows from a hub that no tree has reached yet, until it has spent more than `enough`.
    pub fn grow(&mut self, root: u32, enough: f64, is_cancelled: impl Fn() -> bool) {
        if self.is_grown[root as usize] {
            return;
        }
        self.reached.drain(..).for_each(|node| self.labels[node as usize] = UNREACHED);
        self.buys.clear();
        let group = self.rules.joinable.root(root);
        self.absorb(root);
        let mut spent = 0.0;
        while spent <= enough && !is_cancelled() {
            self.spread(group);
            let Some(end) = self.best_buy() else { break };
            let chain: Vec<_> = self.chain(end).collect();
            spent += chain.iter().map(|&arc| self.cost(arc)).sum::<f64>();
            chain.iter().for_each(|arc| self.chosen[arc.edge as usize] = true);
            self.absorb(end);
        }
        self.front.clear();
    }

    /// Adds a node to the tree, and all that the chosen edges lead to.
    fn absorb(&mut self, first: u32) {
        let mut waiting = vec![first];
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut self.is_grown[node as usize], true) {
                self.labels[node as usize] = Label { cost: 0.0, ..UNREACHED };
                self.front.push(Reverse((0, node)));
                waiting.extend(
                    self.graph.arcs(node).iter().filter(|arc| self.chosen[arc.edge as usize]).map(|arc| arc.to),
                );
            }
        }
    }

    /// What an arc adds to the plan.
    #[inline]
    fn cost(&self, arc: Arc) -> f64 {
        if self.chosen[arc.edge as usize] {
            0.0
        } else if self.prizes[arc.to as usize] > 0 {
            self.graph.edges[arc.edge as usize].cost.max(0.0)
        } else {
            self.graph.cost(arc)
        }
    }

    #[inline]
    fn with_noise(&self, cost: f64, edge: u32) -> f64 {
        let share = f64::from(FxBuildHasher.hash_one((self.habit.salt, edge)) as u16) / f64::from(u16::MAX);
        cost * (1.0 + self.habit.noise * share)
    }

    /// The cells that an arc gains. A tree is gained where it is entered.
    #[inline]
    fn cells(&self, arc: Arc) -> u64 {
        if self.chosen[arc.edge as usize] { 0 } else { self.prizes[arc.to as usize] }
    }

    /// One wave of Dijkstra's method, from the nodes that the tree has just gained.
    fn spread(&mut self, group: u32) {
        let Rules { money, gap, joinable, .. } = self.rules;
        let graph = self.graph;
        let dearest = money * (1.0 + self.habit.noise);
        let to_beat = if graph.len() > LARGE_GRAPH { WORTH_A_WAVE } else { 1.0 };
        self.wave += 1;
        while let Some(Reverse((bits, node))) = self.front.pop() {
            let label = self.labels[node as usize];
            if bits != label.cost.to_bits() {
                continue;
            }
            self.work += graph.arcs(node).len() as u64;
            if !self.is_grown[node as usize] && self.cells(Arc { to: node, edge: label.edge }) > 0 {
                self.buys.push(Reverse((self.price(node, label.cost, label.cells).to_bits(), node)));
            }
            let since_hub = if self.prizes[node as usize] > 0 { 0.0 } else { label.since_hub };
            for &arc in graph.arcs(node).iter().filter(|arc| !self.is_grown[arc.to as usize]) {
                let step = self.cost(arc);
                let cost = label.cost + self.with_noise(step, arc.edge);
                let known = self.labels[arc.to as usize];
                let is_better = cost < known.cost * if known.wave == self.wave { 1.0 } else { to_beat };
                let is_joinable = || gap.is_infinite() || !graph.is_hub(arc.to) || joinable.root(arc.to) == group;
                if is_better && cost <= dearest && since_hub + step <= gap && is_joinable() {
                    self.reached.extend(known.cost.is_infinite().then_some(arc.to));
                    let cells = label.cells.saturating_add(self.cells(arc));
                    self.labels[arc.to as usize] = Label {
                        cost,
                        since_hub: since_hub + step,
                        cells,
                        before: node,
                        edge: arc.edge,
                        wave: self.wave,
                    };
                    self.front.push(Reverse((cost.to_bits(), arc.to)));
                }
            }
        }
    }

    /// The arcs of the best known chain to a node, from that node back to the tree.
    fn chain(&self, end: u32) -> impl Iterator<Item = Arc> {
        let nodes = std::iter::successors(Some(end), |&node| Some(self.labels[node as usize].before));
        nodes
            .take_while(|&node| !self.is_grown[node as usize])
            .map(|to| Arc { to, edge: self.labels[to as usize].edge })
    }

    /// A chain's cost for each unit of prize. The other hubs that its last fork touches come with it for nothing.
    fn price(&self, end: u32, cost: f64, cells: u64) -> f64 {
        let prize = |cells: u64| match self.habit.prize {
            Prize::Equal => 1.0,
            Prize::RootOfSize => (cells as f64).sqrt(),
            Prize::Size => cells as f64,
        };
        let fork = self.labels[end as usize].before;
        let mut total = prize(cells.max(1));
        if !self.graph.is_hub(fork) {
            let beside =
                self.graph.arcs(fork).iter().filter(|arc| arc.to != end && arc.to != self.labels[fork as usize].before);
            let free =
                beside.filter(|&&arc| !self.is_grown[arc.to as usize] && self.cells(arc) > 0 && self.cost(arc) == 0.0);
            total += free.map(|&arc| prize(self.cells(arc))).sum::<f64>();
        }
        cost / total
    }

    /// The end of the best chain. A chain is priced again first, since the tree may have taken its prizes.
    fn best_buy(&mut self) -> Option<u32> {
        loop {
            let Reverse((filed, end)) = self.buys.pop()?;
            if self.is_grown[end as usize] {
                continue;
            }
            let (mut cost, mut cells, mut arcs) = (0.0, 0u64, 0);
            for arc in self.chain(end) {
                cost += self.with_noise(self.cost(arc), arc.edge);
                cells = cells.saturating_add(self.cells(arc));
                arcs += 1;
            }
            self.work += arcs;
            let price = self.price(end, cost, cells);
            if price <= f64::from_bits(filed) * (1.0 + 1e-9) {
                return Some(end);
            }
            self.buys.push(Reverse((price.to_bits(), end)));
        }
    }
}
