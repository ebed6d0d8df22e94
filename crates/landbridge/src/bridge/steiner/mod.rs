//! The node-weighted Steiner tree problem on a graph, by rounds that close in on the optimum from both sides.
//!
//! Each round improves the tree ([`windows`]) and, beside that, finds a lower bound ([`dual`]). The two together rule
//! out nodes ([`search`]). With few terminals, a growing share of the work goes to a proof ([`exact`]); with many, to
//! local search on one dual ([`reascent`]). Effort decides
//! only after which round to stop, so more of it never gives a worse answer.

mod ball;
mod dual;
mod effort;
mod exact;
mod graph;
mod meter;
mod paths;
mod reascent;
mod search;
#[cfg(test)]
mod tests;
mod windows;

use fastrand::Rng;

use self::ball::Guide;
use self::dual::{Dual, ShowBall};
pub(super) use self::graph::{Graph, NONE};
use self::meter::Meter;
use self::reascent::Reascent;
use self::search::Search;
use crate::{Control, Progress};

/// The memory that a round takes, with four neighbours and no proof.
const BYTES_PER_NODE: u64 = 250;
/// The same for the graph and one dual.
const BYTES_PER_NODE_TO_NARROW: u64 = 130;
/// And for a round with the balls of its dual.
const BYTES_PER_NODE_TO_REASCEND: u64 = 350;
/// A larger graph gets one dual, which gives its bound, and the rounds go on among the nodes that the dual favours.
const MOST_NODES_FOR_ROUNDS: usize = if cfg!(test) { 300 } else { 4_000_000 };
const NARROWED_NODES: usize = if cfg!(test) { 250 } else { 1_000_000 };

// The constants below, and those of the other modules here, share out time. None can make an answer invalid or a bound
// untrue. Unless its comment derives a value, it is a round number and not a proven best.

/// Smaller graphs stay on one thread: a map may have thousands of them, and each round would pay for a hand-off.
const PARALLEL_NODES: usize = if cfg!(test) { 60 } else { 4000 };

/// With many terminals, the rounds after these improve one dual.
const ROUNDS_BEFORE_REASCENT: usize = 2;
/// Such a round is this long, so that the tree and the dual often hear of each other.
const REASCENT_WORK_PER_ARC: u64 = 20;
/// In it, the tree is improved among one node in this many.
const NODES_FOR_ONE_FAVOURED: usize = 4;

/// The memory that so many nodes take, with four neighbours and no proof.
pub(super) fn bytes_for_nodes(nodes: usize) -> u64 {
    (BYTES_PER_NODE * nodes.min(MOST_NODES_FOR_ROUNDS) as u64).max(BYTES_PER_NODE_TO_NARROW * nodes as u64)
}

/// A problem, and the work spent on it.
pub(super) struct Solver<'a> {
    search: Search,
    /// Whether the nodes that a dual rules out are dropped.
    may_shrink: bool,
    control: &'a Control<'a>,
    rng: Rng,
    effort: u32,
    first_arcs: u64,
    narrowing: Option<Narrowing>,
    /// The highest bound of any round's own dual, and what gave that.
    best_ascent: Option<(f64, Guide)>,
    reascent: Option<Reascent>,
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
}

impl<'a> Solver<'a> {
    /// Starts from a tree over the `standing` nodes, which join the terminals. Savings under `step` do not count.
    pub(super) fn new(graph: Graph, standing: &[u32], step: f64, effort: u32, control: &'a Control) -> Option<Self> {
        let mut solver = Self { may_shrink: true, ..Self::on_whole_graph(graph, standing, step, effort, control)? };
        let Self { search, rng, .. } = &mut solver;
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
        let search = Search::new(graph, tree, step);
        let rng = Rng::with_seed(0);
        Some(Self {
            search,
            may_shrink: false,
            control,
            rng,
            effort,
            first_arcs,
            narrowing: None,
            best_ascent: None,
            reascent: None,
            rounds: 0,
            work: 0,
            proof_work: 0,
            last_allowance: 0,
        })
    }

    /// Shows the balls of the best dual of all rounds, or of the first that `is_enough`, and gives its bound.
    pub(super) fn best_dual(mut self, is_enough: impl Fn(f64) -> bool, show: ShowBall) -> f64 {
        if self.search.is_large() {
            self.best_ascent = Some((f64::INFINITY, self.search.guide(&mut self.rng)));
        } else {
            while self.round((0.0, 0.0)).is_some() && !is_enough(self.ascended().max(self.reascended())) {}
        }
        if let Some(reascent) = self.reascent.as_ref().filter(|_| self.reascended() >= self.ascended()) {
            reascent.show(show);
            return reascent.dual.bound;
        }
        let (graph, Some((_, guide))) = (&self.search.graph, &self.best_ascent) else { return 0.0 };
        let mut dual = Dual::new(graph, guide.root, false);
        dual.go_on(graph, guide, None, &mut Meter::for_bounding(self.control, graph), show);
        dual.bound
    }

    fn ascended(&self) -> f64 {
        self.best_ascent.as_ref().map_or(0.0, |best| best.0)
    }

    fn reascended(&self) -> f64 {
        self.reascent.as_ref().map_or(0.0, |reascent| reascent.dual.bound)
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
        let meter = Meter::new(self.control, done, Some(best));
        if self.rounds == ROUNDS_BEFORE_REASCENT && self.has_many_terminals() {
            self.start_reascent();
        }
        match self.reascent.take() {
            Some(reascent) => self.round_of_reascent(reascent, meter),
            None => self.round_of_ascent(meter),
        }
        self.rounds += 1;
        let bound = match self.narrowing {
            Some(Narrowing { bound, outside }) if !self.search.is_proven() || self.search.cost > outside => bound,
            _ if self.search.is_proven() => f64::INFINITY,
            _ => self.search.bound,
        };
        Some(Round { tree: self.search.answer(), bound })
    }

    fn round_of_ascent(&mut self, fresh: Meter) {
        let (search, round, allowance) = (&self.search, self.rounds, self.proof_allowance());
        let (tree_rng, guide) = (self.rng.fork(), search.guide(&mut self.rng.fork()));
        let [mut for_tree, mut meter] = [fresh; 2];
        let find_tree = || match round {
            0 => paths::grow(&search.graph, search.graph.terminals().start, |_| true, &mut for_tree),
            _ => windows::pass(search, round, tree_rng, &mut for_tree),
        };
        let find_dual = || Dual::ascend(&search.graph, &guide, allowance.is_some(), &mut meter);
        let (tree, mut dual) = side_by_side(&search.graph, find_tree, find_dual);
        self.search.offer(tree);
        if dual.bound >= self.ascended() {
            self.best_ascent = Some((dual.bound, guide));
        }
        self.search.learn_from(&mut dual, self.may_shrink, &mut meter);
        self.work += for_tree.work + meter.work;
        if let Some(allowance) = allowance.filter(|_| !self.search.is_proven()) {
            let mut meter = fresh;
            self.search.finish(&dual, allowance, &mut meter);
            self.proof_work += meter.work;
            self.last_allowance = allowance;
        }
    }

    fn start_reascent(&mut self) {
        let graph = &self.search.graph;
        if self.control.affords(BYTES_PER_NODE_TO_REASCEND * graph.len() as u64) {
            self.reascent = Some(Reascent::new(graph, self.rng.u32(graph.terminals())));
        }
    }

    /// The tree is improved among the nodes that the dual favours. The two run side by side, so only the longer counts.
    fn round_of_reascent(&mut self, mut reascent: Reascent, fresh: Meter) {
        let (search, round) = (&self.search, self.rounds);
        let allowance = REASCENT_WORK_PER_ARC * search.graph.arc_count() as u64;
        let ([mut for_tree, mut meter], [mut tree_rng, mut dual_rng]) = ([fresh; 2], [(); 2].map(|()| self.rng.fork()));
        let most = (search.graph.len() / NODES_FOR_ONE_FAVOURED).max(2 * search.tree.len());
        let (favoured, _) = reascent.dual.nearest_to_root(&search.graph, most, &mut for_tree);
        let find_tree = || {
            let mut near = search.among(favoured, &mut for_tree);
            while for_tree.work <= allowance && !for_tree.is_cancelled() {
                near.offer(windows::pass(&near, round, tree_rng.fork(), &mut for_tree));
                for_tree.count(near.graph.len());
            }
            near.answer()
        };
        let find_dual = || {
            while meter.work <= allowance && !meter.is_cancelled() {
                reascent.pass(&search.graph, &search.guide(&mut dual_rng), &mut dual_rng, &mut meter);
            }
        };
        let (tree, ()) = side_by_side(&search.graph, find_tree, find_dual);
        self.search.offer(Some(tree));
        self.search.raise(reascent.dual.bound);
        self.work += for_tree.work.max(meter.work);
        self.reascent = Some(reascent);
    }
}

fn side_by_side<A: Send, B: Send>(
    graph: &Graph,
    one: impl FnOnce() -> A + Send,
    other: impl FnOnce() -> B + Send,
) -> (A, B) {
    if graph.len() < PARALLEL_NODES { (one(), other()) } else { rayon::join(one, other) }
}
