//! The best tree and bound so far, on a graph that shrinks as they near each other.

use fastrand::Rng;

use super::MOST_NODES_FOR_ROUNDS;
use super::ball::Guide;
use super::dual::Dual;
use super::exact::{self, Verdict};
use super::graph::{Graph, NONE, Part};
use super::meter::Meter;
use super::paths::grow;

/// The surcharges of a [`Guide`]. Each dual draws one, so that the rounds do not all find the same bound.
const SURCHARGES: [usize; 3] = [2, 4, 8];
/// See [`Guide::turn_margin`]. Longer turns lose a tenth of a percent of the bound, and save a third of the time.
const TURN_MARGIN: usize = 4;
const HASTY_TURN_MARGIN: usize = 1;
/// Building a smaller graph takes a pass over every arc, so it waits until one node in this many can go.
const NODES_FOR_ONE_DROPPED: usize = 16;

/// A problem being solved. Its graph holds its tree and, until it is [narrowed](Self::narrow), every tree that is cheaper.
pub(super) struct Search {
    pub(super) graph: Graph,
    /// The number that each node had at the start.
    origins: Vec<u32>,
    pub(super) tree: Vec<u32>,
    pub(super) cost: f64,
    pub(super) bound: f64,
    /// The least saving that counts.
    pub(super) step: f64,
}

impl Search {
    pub(super) fn new(graph: Graph, tree: Vec<u32>, step: f64) -> Self {
        Self { origins: (0..graph.len() as u32).collect(), cost: graph.weigh(&tree), bound: 0.0, graph, tree, step }
    }

    /// The tree, as nodes of the first graph.
    pub(super) fn answer(&self) -> Vec<u32> {
        self.tree.iter().map(|&node| self.origins[node as usize]).collect()
    }

    pub(super) fn is_proven(&self) -> bool {
        self.bound > self.cost - self.step
    }

    /// Keeps a tree if it is cheaper.
    pub(super) fn offer(&mut self, tree: Option<Vec<u32>>) {
        if let Some(tree) = tree.filter(|tree| self.graph.weigh(tree) < self.cost) {
            self.cost = self.graph.weigh(&tree);
            self.tree = tree;
        }
    }

    pub(super) fn raise(&mut self, bound: f64) {
        self.bound = self.bound.max(bound).min(self.cost);
    }

    pub(super) fn ascend(&self, with_shares: bool, rng: &mut Rng, meter: &mut Meter) -> Dual {
        Dual::ascend(&self.graph, &self.guide(rng), with_shares, meter)
    }

    /// For a new dual. Its root, and how far the present tree guides it, are drawn at random.
    pub(super) fn guide(&self, rng: &mut Rng) -> Guide {
        let surcharge = SURCHARGES[rng.u32(..SURCHARGES.len() as u32) as usize];
        let turn_margin = if self.is_large() { HASTY_TURN_MARGIN } else { TURN_MARGIN };
        Guide { root: rng.u32(self.graph.terminals()), in_tree: self.graph.marks(&self.tree), surcharge, turn_margin }
    }

    /// Whether the graph must be [narrowed](Self::narrow) before any round.
    pub(super) fn is_large(&self) -> bool {
        self.graph.len() > MOST_NODES_FOR_ROUNDS
    }

    /// Takes the dual's bound, and tries a tree over the nodes that it has paid for. If the graph `may_shrink`, drops the
    /// nodes that it rules out.
    pub(super) fn learn_from(&mut self, dual: &mut Dual, may_shrink: bool, meter: &mut Meter) {
        self.raise(dual.bound);
        if self.is_proven() {
            return;
        }
        let from_root = dual.left_from_root(&self.graph, self.cost - dual.bound, meter);
        self.offer(grow(&self.graph, dual.root, |node| from_root[node as usize] == 0.0, meter));
        if self.is_proven() || !self.graph.rim.is_empty() || !may_shrink {
            return;
        }
        // A tree through a node pays the bound, what is left on its way there, and what is left on to some leaf.
        let slack = self.cost - self.step - dual.bound;
        let to_leaf = dual.left_to_leaf(&self.graph, slack, meter);
        let mut useful = self.graph.marks(&self.tree);
        useful.iter_mut().zip(from_root.iter().zip(to_leaf)).for_each(|(useful, (to, on))| *useful |= to + on <= slack);
        let useless = useful.iter().filter(|&&useful| !useful).count();
        if meter.is_cancelled() || useless * NODES_FOR_ONE_DROPPED < useful.len() {
            return;
        }
        let part = self.graph.part(&self.tree, |node| useful[node as usize]);
        meter.count(self.graph.arc_count());
        *dual = dual.lower(&self.graph, &part);
        self.shrink_to(part);
    }

    /// Keeps only the tree and about `most` nodes that one dual favours. Gives what a tree through any other costs at least.
    pub(super) fn narrow(&mut self, most: usize, rng: &mut Rng, meter: &mut Meter) -> f64 {
        let dual = self.ascend(false, rng, meter);
        self.raise(dual.bound);
        let (kept, left) = dual.nearest_to_root(&self.graph, most, meter);
        // A tree may leave the graph at its rim, and come back anywhere.
        let others = if self.graph.rim.is_empty() { dual.bound + left } else { dual.bound };
        drop(dual);
        self.shrink_to(self.tree_and(kept));
        others
    }

    /// The same problem on the tree and the `kept` nodes alone. Its answer is in the nodes of this graph.
    pub(super) fn among(&self, kept: Vec<bool>, meter: &mut Meter) -> Self {
        let part = self.tree_and(kept);
        meter.count(self.graph.len() + part.graph.arc_count());
        let origins = (0..).zip(&part.node_of).filter(|&(_, &new)| new != NONE).map(|(old, _)| old).collect();
        let tree = part.lower(&self.tree);
        Self { origins, ..Self::new(part.graph, tree, self.step) }
    }

    /// The part of the graph that holds the tree and the `kept` nodes.
    fn tree_and(&self, mut kept: Vec<bool>) -> Part {
        self.tree.iter().for_each(|&node| kept[node as usize] = true);
        self.graph.part(&self.tree, |node| kept[node as usize])
    }

    fn shrink_to(&mut self, part: Part) {
        let mut new = part.node_of.iter();
        self.origins.retain(|_| new.next() != Some(&NONE));
        self.tree = part.lower(&self.tree);
        self.graph = part.graph;
    }

    /// Tries for a proof, with a dual that has its shares.
    pub(super) fn finish(&mut self, dual: &Dual, allowance: u64, meter: &mut Meter) {
        match exact::solve(&self.graph, dual, self.cost - self.step, allowance, meter) {
            Verdict::Best(tree) => {
                self.offer(Some(tree));
                self.raise(self.cost);
            }
            Verdict::AtLeast(bound) => self.raise(bound),
        }
    }
}
