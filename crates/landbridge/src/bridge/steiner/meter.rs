//! Counts work, in arcs looked at, so that effort means the same on every run and machine.

use super::graph::Graph;
use crate::{Control, Progress};

const WORK_BETWEEN_REPORTS: usize = if cfg!(test) { 64 } else { 1_000_000 };

/// The work of one thread, and its way to the [`Control`].
#[derive(Clone, Copy)]
pub(super) struct Meter<'a> {
    pub(super) work: usize,
    next_report: usize,
    progress: Progress,
    control: &'a Control<'a>,
}

impl<'a> Meter<'a> {
    /// Starts from no work, and keeps reporting that this share is `done`, with this `best` cost and bound.
    pub(super) fn new(control: &'a Control, done: f64, best: Option<(f64, f64)>) -> Self {
        Self { work: 0, next_report: 0, progress: Progress { stage: "improving", done, best }, control }
    }

    /// Also reports progress, now and then.
    #[inline]
    pub(super) fn is_cancelled(&mut self) -> bool {
        if self.work >= self.next_report {
            self.next_report = self.work + WORK_BETWEEN_REPORTS;
            self.control.report(self.progress);
        }
        self.control.cancelled()
    }

    /// When a method that is nearly always close to linear, and starts now, has to give up.
    pub(super) fn deadline(&self, graph: &Graph) -> usize {
        self.work + 200 * graph.arc_count()
    }

    #[inline]
    pub(super) fn is_past(&mut self, deadline: usize) -> bool {
        self.work > deadline || self.is_cancelled()
    }
}
