//! How much work an effort buys, and how much of it goes to proofs.

use super::{BYTES_PER_NODE, Solver, exact};

/// One unit of effort is this much work for each arc of the first graph, so that large maps get their rounds too.
const WORK_PER_ARC: f64 = 1.5;
/// And then this much more, which is what lets a small map have many rounds.
const FIXED_WORK: u64 = if cfg!(test) { 20_000 } else { 12_000_000 };
/// But a map of many tiny groups must not pay all of that for each.
const MOST_FIXED_WORK_PER_ARC: u64 = 200;
/// The fixed work while a proof is likely. A proof ends the search, so a patient one often stops early.
const PATIENT_WORK: u64 = if cfg!(test) { 100_000 } else { 80_000_000 };

/// With many terminals the bound keeps rising, so each unit of effort after the first buys this much more.
const REASCENT_WORK: u64 = 3 * FIXED_WORK;
/// That is for this gap between the tree and the bound. It goes by what is left to gain, up to the wider gap.
const USUAL_GAP: f64 = 0.0025;
const WIDEST_GAP: f64 = 0.01;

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

impl Solver<'_> {
    /// Too many for a proof, on a graph whose duals are bounds.
    pub(super) fn has_many_terminals(&self) -> bool {
        let graph = &self.search.graph;
        graph.terminals().len() > exact::MOST_TERMINALS && graph.rim.is_empty() && self.narrowing.is_none()
    }

    fn is_proof_likely(&self) -> bool {
        let graph = &self.search.graph;
        graph.terminals().len() <= LIKELY_PROOF_TERMINALS && graph.len() <= LIKELY_PROOF_NODES && graph.rim.is_empty()
    }

    /// The work that the effort allows.
    pub(super) fn budget(&self) -> f64 {
        let most = MOST_FIXED_WORK_PER_ARC * self.first_arcs;
        let fixed = if self.is_proof_likely() { PATIENT_WORK } else { FIXED_WORK.min(most) };
        let gap = (1.0 - self.search.bound / self.search.cost).min(WIDEST_GAP);
        let for_reascent =
            if self.has_many_terminals() { REASCENT_WORK.min(most) as f64 * gap / USUAL_GAP } else { 0.0 };
        f64::from(self.effort) * (WORK_PER_ARC * self.first_arcs as f64 + fixed as f64)
            + f64::from(self.effort.saturating_sub(1)) * for_reascent
    }

    /// The work that a proof may take in this round, if one is due.
    pub(super) fn proof_allowance(&self) -> Option<u64> {
        let graph = &self.search.graph;
        let share = if self.is_proof_likely() { self.work * PROOF_ODDS } else { self.work / PROOF_ODDS };
        let allowance = share.min(MOST_PROOF_WORK);
        let nodes = graph.len() as u64;
        let entries = nodes * graph.terminals().len() as u64;
        let bytes = BYTES_PER_NODE * nodes + BYTES_PER_PROOF_ENTRY * entries + exact::BYTES_PER_WORK * allowance;
        let due = self.rounds >= ROUNDS_BEFORE_PROOF && allowance >= PROOF_GROWTH * self.last_allowance;
        let small = graph.terminals().len() <= exact::MOST_TERMINALS && entries <= MOST_PROOF_ENTRIES;
        let is_wanted = due && small && graph.rim.is_empty();
        (is_wanted && self.control.affords(bytes)).then_some(allowance)
    }
}
