//! The node-weighted Steiner tree problem on a graph, by rounds that close in on the optimum from both sides.
//!
//! Each round improves the tree ([`windows`]) and, beside that, finds a lower bound ([`dual`]). The two together rule
//! out nodes ([`search`]). With few terminals, a growing share of the work goes to a proof ([`exact`]). Effort decides
//! only after which round to stop, so more of it never gives a worse answer.

mod ball;
mod dual;
mod exact;
mod graph;
mod meter;
mod paths;
mod search;
#[cfg(test)]
mod tests;
mod windows;

use fastrand::Rng;

pub(super) use self::graph::{Graph, NONE};
use self::meter::Meter;
use self::search::Search;
use crate::Control;

/// The memory that a round takes, with four neighbours and no proof.
pub(super) const BYTES_PER_NODE: usize = 250;

/// Smaller graphs stay on one thread.
const PARALLEL_NODES: usize = if cfg!(test) { 60 } else { 4000 };
/// The work in one unit of effort is this much for each arc of the first graph, and then a fixed amount.
const WORK_PER_ARC: f64 = 1.5;
const FIXED_WORK: usize = if cfg!(test) { 20_000 } else { 12_000_000 };
/// The fixed amount is this while a proof is likely: with at most so many terminals and nodes.
const PATIENT_WORK: usize = if cfg!(test) { 100_000 } else { 80_000_000 };
const LIKELY_PROOF: (usize, usize) = if cfg!(test) { (20, 300) } else { (25, 50_000) };
/// The most work for one try at a proof, and the most nodes times terminals in its tables.
const MOST_PROOF_WORK: usize = 1 << 29;
const MOST_PROOF_ENTRIES: usize = 1 << 24;

/// A problem, and the work spent on it.
pub(super) struct Solver<'a> {
    search: Search,
    control: &'a Control<'a>,
    rng: Rng,
    effort: usize,
    first_arcs: usize,
    rounds: usize,
    /// Work outside proofs, work on them, and what the last one was allowed.
    work: usize,
    proof_work: usize,
    last_allowance: usize,
}

/// The best that is known after a round.
pub(super) struct Round {
    pub(super) tree: Vec<u32>,
    /// Infinite once the tree is proven best.
    pub(super) bound: f64,
}

impl<'a> Solver<'a> {
    /// Starts from a tree over the `standing` nodes, which join the terminals. Savings under `step` do not count.
    pub(super) fn new(graph: Graph, standing: &[u32], step: f64, effort: u32, control: &'a Control) -> Option<Self> {
        let tree = paths::trim(&graph, standing, &mut Meter::new(control, 0.0, None))?;
        let (effort, first_arcs, rng) = (effort as usize, graph.arc_count(), Rng::with_seed(0));
        let search = Search::new(graph, tree, step);
        Some(Self { search, control, rng, effort, first_arcs, rounds: 0, work: 0, proof_work: 0, last_allowance: 0 })
    }

    /// One more round, unless the work is over. `best` is the cost and bound to report meanwhile.
    pub(super) fn round(&mut self, best: (f64, f64)) -> Option<Round> {
        let done = (self.work + self.proof_work) as f64 / self.budget();
        if self.rounds > 0 && (done >= 1.0 || self.search.is_proven() || self.control.cancelled()) {
            return None;
        }
        let (search, allowance, round) = (&self.search, self.proof_allowance(), self.rounds);
        let [mut for_tree, mut meter] = [Meter::new(self.control, done, Some(best)); 2];
        let (tree_rng, mut dual_rng) = (self.rng.fork(), self.rng.fork());
        let find_tree = || match round {
            0 => paths::grow(&search.graph, search.graph.terminals().start, |_| true, &mut for_tree),
            _ => windows::pass(search, round, tree_rng, &mut for_tree),
        };
        let mut find_dual = || search.ascend(allowance.is_some(), &mut dual_rng, &mut meter);
        let (tree, mut dual) = if search.graph.len() < PARALLEL_NODES {
            (find_tree(), find_dual())
        } else {
            rayon::join(find_tree, find_dual)
        };
        self.search.offer(tree);
        self.search.learn_from(&mut dual, &mut meter);
        self.work += for_tree.work + meter.work;
        if let Some(allowance) = allowance.filter(|_| !self.search.is_proven()) {
            let mut meter = Meter::new(self.control, done, Some(best));
            self.search.finish(&dual, allowance, &mut meter);
            (self.proof_work, self.last_allowance) = (self.proof_work + meter.work, allowance);
        }
        self.rounds += 1;
        let bound = if self.search.is_proven() { f64::INFINITY } else { self.search.bound };
        Some(Round { tree: self.search.answer(), bound })
    }

    fn is_proof_likely(&self) -> bool {
        let graph = &self.search.graph;
        graph.terminals().len() <= LIKELY_PROOF.0 && graph.len() <= LIKELY_PROOF.1 && graph.rim.is_empty()
    }

    fn budget(&self) -> f64 {
        // A map of many small groups must not pay the whole fixed amount for each.
        let fixed = if self.is_proof_likely() { PATIENT_WORK } else { FIXED_WORK.min(200 * self.first_arcs) };
        self.effort as f64 * (WORK_PER_ARC * self.first_arcs as f64 + fixed as f64)
    }

    /// The work that a proof may take in this round. Each try gets at least twice what the last did.
    fn proof_allowance(&self) -> Option<usize> {
        let share = if self.is_proof_likely() { 3 * self.work } else { self.work / 3 };
        let (graph, allowance) = (&self.search.graph, share.min(MOST_PROOF_WORK));
        let entries = graph.len() * graph.terminals().len();
        let bytes = BYTES_PER_NODE * graph.len() + 24 * entries + exact::BYTES_PER_WORK * allowance;
        let due = self.rounds > 1 && allowance >= 2 * self.last_allowance;
        let small = graph.terminals().len() <= exact::MOST_TERMINALS && entries <= MOST_PROOF_ENTRIES;
        (due && small && graph.rim.is_empty() && self.control.reserve(bytes as u64).is_ok()).then_some(allowance)
    }
}
