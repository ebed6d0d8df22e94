//! Counts work, in arcs looked at, so that effort means the same on every run and machine.

use super::graph::Graph;
use crate::{Control, Progress};

pub(super) const IMPROVING: &str = "improving";
/// Some milliseconds, so that progress shows many times a second.
const WORK_BETWEEN_REPORTS: u64 = if cfg!(test) { 64 } else { 1_000_000 };
/// Growing a tree and ascending a dual are quadratic at worst. A run that has looked at each arc this often is given
/// up.
const RUNAWAY_WORK_PER_ARC: u64 = 200;
/// What an arc counts for in a search that keeps more than a distance for each node, and so takes longer over it.
pub(super) const WORK_PER_SLOW_ARC: usize = 2;

/// The work of one thread, and its way to the [`Control`].
#[derive(Clone, Copy)]
pub(super) struct Meter<'a> {
    pub(super) work: u64,
    next_report: u64,
    progress: Progress,
    /// For a stage of its own, the work at which it is said to be half done.
    halfway: Option<u64>,
    control: &'a Control<'a>,
}

impl<'a> Meter<'a> {
    /// Starts from no work, and keeps reporting that this share is `done`, with this `best` cost and bound.
    pub(super) fn new(control: &'a Control, done: f64, best: Option<(f64, f64)>) -> Self {
        Self { work: 0, next_report: 0, progress: Progress { stage: IMPROVING, done, best }, halfway: None, control }
    }

    /// For one dual on a large graph. The work left is unknown, so progress only ever approaches the end.
    pub(super) fn for_bounding(control: &'a Control, graph: &Graph) -> Self {
        let progress = Progress { stage: "bounding", done: 0.0, best: None };
        Self { progress, halfway: Some(graph.arc_count() as u64 + 1), ..Self::new(control, 0.0, None) }
    }

    #[inline]
    pub(super) fn count(&mut self, work: usize) {
        self.work += work as u64;
    }

    /// Also reports progress, now and then.
    #[inline]
    pub(super) fn is_cancelled(&mut self) -> bool {
        if self.work >= self.next_report {
            self.next_report = self.work + WORK_BETWEEN_REPORTS;
            if let Some(halfway) = self.halfway {
                self.progress.done = self.work as f64 / (self.work + halfway) as f64;
            }
            self.control.report(self.progress);
        }
        self.control.cancelled()
    }

    /// When a method that is nearly always close to linear, and starts now, has to give up.
    pub(super) fn deadline(&self, graph: &Graph) -> u64 {
        self.work + RUNAWAY_WORK_PER_ARC * graph.arc_count() as u64
    }

    #[inline]
    pub(super) fn is_past(&mut self, deadline: u64) -> bool {
        self.work > deadline || self.is_cancelled()
    }
}
