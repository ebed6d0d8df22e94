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

use self::ball::Guide;
use self::dual::{Dual, ShowBall};
pub(super) use self::graph::{Graph, NONE};
use self::meter::Meter;
use self::search::Search;
use crate::{Control, Progress};

/// The memory that a round takes, with four neighbours and no proof.
const BYTES_PER_NODE: u64 = 250;
/// The same for the graph and one dual.
const BYTES_PER_NODE_TO_NARROW: u64 = 130;
/// A larger graph gets one dual, which gives its bound, and the rounds go on among the nodes that the dual favours.
const MOST_NODES_FOR_ROUNDS: usize = if cfg!(test) { 300 } else { 4_000_000 };
const NARROWED_NODES: usize = if cfg!(test) { 250 } else { 1_000_000 };

// The constants below, and those of the other modules here, share out time. None can make an answer invalid or a bound
// untrue. Unless its comment derives a value, it is a round number and not a proven best.

/// Smaller graphs stay on one thread: a map may have thousands of them, and each round would pay for a hand-off.
const PARALLEL_NODES: usize = if cfg!(test) { 60 } else { 4000 };

/// One unit of effort is this much work for each arc of the first graph, so that large maps get their rounds too.
const WORK_PER_ARC: f64 = 1.5;
/// And then this much more, which is what lets a small map have many rounds.
const FIXED_WORK: u64 = if cfg!(test) { 20_000 } else { 12_000_000 };
/// But a map of many tiny groups must not pay all of that for each.
const MOST_FIXED_WORK_PER_ARC: u64 = 200;
/// The fixed work while a proof is likely. A proof ends the search, so a patient one often stops early.
const PATIENT_WORK: u64 = if cfg!(test) { 100_000 } else { 80_000_000 };

/// A proof is likely up to these sizes. Its time grows exponentially with the terminals, and with many it seldom ends.
const LIKELY_PROOF_TERMINALS: usize = if cfg!(test) { 20 } else { 25 };
const LIKELY_PROOF_NODES: usize = if cfg!(test) { 300 } else { 50_000 };
/// A likely proof may take this many times the work of the rounds so far, and an unlikely one this many times less.
const PROOF_ODDS: u64 = 3;
/// The rounds before the first try at a proof: one to grow a tree and one to improve it, which shrinks the graph.
const ROUNDS_BEFORE_PROOF: usize = 2;
/// Each try gets at least this many times the work of the last, so all earlier tries together cost less than it may.
const PROOF_GROWTH: u64 = 2;
/// The most work for one try, which holds its labels to 1 GiB.
const MOST_PROOF_WORK: u64 = (1 << 30) / exact::BYTES_PER_WORK;
/// The most nodes times terminals in a proof's tables, which holds them to 384 MiB.
const MOST_PROOF_ENTRIES: u64 = 1 << 24;
/// An entry is an `f64` in each of three tables: the spans, the dual's shares, and those again as the graph shrinks.
const BYTES_PER_PROOF_ENTRY: u64 = 24;

/// The memory that so many nodes take, with four neighbours and no proof.
pub(super) fn bytes_for_nodes(nodes: usize) -> u64 {
    (BYTES_PER_NODE * nodes.min(MOST_NODES_FOR_ROUNDS) as u64).max(BYTES_PER_NODE_TO_NARROW * nodes as u64)
}

/// A problem, and the work spent on it.
pub(super) struct Solver<'a> {
    search: Search,
    control: &'a Control<'a>,
    rng: Rng,
    effort: u32,
    first_arcs: u64,
    narrowing: Option<Narrowing>,
    rounds: usize,
    /// Work outside proofs, work on them, and what the last one was allowed.
    work: u64,
    proof_work: u64,
    last_allowance: u64,
}

/// What the one dual on a large graph showed.
#[derive(Clone, Copy)]
struct Narrowing {
    bound: f64,
    /// No tree through a node that was left out costs less.
    outside: f64,
}

/// The best that is known after a round.
pub(super) struct Round {
    pub(super) tree: Vec<u32>,
    /// Infinite once the tree is proven best.
    pub(super) bound: f64,
    /// The bound of its own dual, and what gave that.
    dual: (f64, Guide),
}

impl<'a> Solver<'a> {
    /// Starts from a tree over the `standing` nodes, which join the terminals. Savings under `step` do not count.
    pub(super) fn new(graph: Graph, standing: &[u32], step: f64, effort: u32, control: &'a Control) -> Option<Self> {
        let mut solver = Self::on_whole_graph(graph, standing, step, effort, control)?;
        let Self { search, rng, .. } = &mut solver;
        search.may_shrink = true;
        if search.is_large() {
            let meter = &mut Meter::for_bounding(control, &search.graph);
            let outside = search.narrow(NARROWED_NODES, rng, meter);
            solver.narrowing = Some(Narrowing { bound: search.bound, outside });
            solver.first_arcs = solver.search.graph.arc_count() as u64;
        }
        Some(solver)
    }

    /// The same, but it drops no node, so that each of its duals is a bound without further argument.
    pub(super) fn on_whole_graph(
        graph: Graph,
        standing: &[u32],
        step: f64,
        effort: u32,
        control: &'a Control,
    ) -> Option<Self> {
        let tree = paths::trim(&graph, standing, &mut Meter::new(&control.on_progress(&|_| ()), 0.0, None))?;
        let first_arcs = graph.arc_count() as u64;
        let mut search = Search::new(graph, tree, step);
        search.may_shrink = false;
        let rng = Rng::with_seed(0);
        Some(Self {
            search,
            control,
            rng,
            effort,
            first_arcs,
            narrowing: None,
            rounds: 0,
            work: 0,
            proof_work: 0,
            last_allowance: 0,
        })
    }

    /// Shows the balls of the best dual of all rounds, or of the first that `is_enough`, and gives its bound.
    pub(super) fn best_dual(mut self, is_enough: impl Fn(f64) -> bool, show: ShowBall) -> f64 {
        let mut best = self.search.is_large().then(|| (f64::INFINITY, self.search.guide(&mut self.rng)));
        while best.as_ref().is_none_or(|&(bound, _)| bound.is_finite() && !is_enough(bound))
            && let Some(Round { dual, .. }) = self.round((0.0, 0.0))
        {
            best = best.filter(|best| best.0 >= dual.0).or(Some(dual));
        }
        let meter = &mut Meter::for_bounding(self.control, &self.search.graph);
        best.map_or(0.0, |(_, guide)| Dual::ascend_and_show(&self.search.graph, &guide, false, meter, show).bound)
    }

    /// One more round, unless the work is over. `best` is the cost and bound to report meanwhile.
    pub(super) fn round(&mut self, best: (f64, f64)) -> Option<Round> {
        let done = (self.work + self.proof_work) as f64 / self.budget();
        if self.control.cancelled() {
            return None;
        } else if self.rounds > 0 && (done >= 1.0 || self.search.is_proven()) {
            self.control.report(Progress { stage: meter::IMPROVING, done: 1.0, best: Some(best) });
            return None;
        }
        let search = &self.search;
        let allowance = self.proof_allowance();
        let round = self.rounds;
        let [mut for_tree, mut meter] = [Meter::new(self.control, done, Some(best)); 2];
        let tree_rng = self.rng.fork();
        let guide = search.guide(&mut self.rng.fork());
        let find_tree = || match round {
            0 => paths::grow(&search.graph, search.graph.terminals().start, |_| true, &mut for_tree),
            _ => windows::pass(search, round, tree_rng, &mut for_tree),
        };
        let mut find_dual = || Dual::ascend(&search.graph, &guide, allowance.is_some(), &mut meter);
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
            self.proof_work += meter.work;
            self.last_allowance = allowance;
        }
        self.rounds += 1;
        let bound = match self.narrowing {
            Some(Narrowing { bound, outside }) if !self.search.is_proven() || self.search.cost > outside => bound,
            _ if self.search.is_proven() => f64::INFINITY,
            _ => self.search.bound,
        };
        Some(Round { tree: self.search.answer(), bound, dual: (dual.bound, guide) })
    }

    fn is_proof_likely(&self) -> bool {
        let graph = &self.search.graph;
        graph.terminals().len() <= LIKELY_PROOF_TERMINALS && graph.len() <= LIKELY_PROOF_NODES && graph.rim.is_empty()
    }

    /// The work that the effort allows.
    fn budget(&self) -> f64 {
        let usual = FIXED_WORK.min(MOST_FIXED_WORK_PER_ARC * self.first_arcs);
        let fixed = if self.is_proof_likely() { PATIENT_WORK } else { usual };
        f64::from(self.effort) * (WORK_PER_ARC * self.first_arcs as f64 + fixed as f64)
    }

    /// The work that a proof may take in this round, if one is due.
    fn proof_allowance(&self) -> Option<u64> {
        let graph = &self.search.graph;
        let share = if self.is_proof_likely() { self.work * PROOF_ODDS } else { self.work / PROOF_ODDS };
        let allowance = share.min(MOST_PROOF_WORK);
        let nodes = graph.len() as u64;
        let entries = nodes * graph.terminals().len() as u64;
        let bytes = BYTES_PER_NODE * nodes + BYTES_PER_PROOF_ENTRY * entries + exact::BYTES_PER_WORK * allowance;
        let due = self.rounds >= ROUNDS_BEFORE_PROOF && allowance >= PROOF_GROWTH * self.last_allowance;
        let small = graph.terminals().len() <= exact::MOST_TERMINALS && entries <= MOST_PROOF_ENTRIES;
        let is_wanted = due && small && graph.rim.is_empty();
        let fits = || self.control.reserve(bytes).inspect_err(|_| self.control.note_shortfall()).is_ok();
        (is_wanted && fits()).then_some(allowance)
    }
}
