//! Turning the cells that a search takes, one by one, into the events of `explain`.

use super::{Detail, Event};
use crate::Control;
use crate::grid::Cell;

/// Gathers the cells taken at one cost into two frontiers: those paid for, and the free ones that follow them.
pub(crate) struct Narrator<'a> {
    control: &'a Control<'a>,
    /// The key of the cells in hand, where that is their cost plus an estimate.
    estimated: Option<f64>,
    /// Each with its cost, and whether it is free.
    taken: Vec<(f64, bool, Cell)>,
}

impl<'a> Narrator<'a> {
    pub(crate) fn new(control: &'a Control<'a>) -> Self {
        Self { control, estimated: None, taken: Vec::new() }
    }

    /// For a search that takes cells by their cost. The caller makes sure that somebody listens.
    #[cold]
    pub(crate) fn took(&mut self, cell: Cell, cost: f64, free: bool) {
        if self.taken.last().is_some_and(|&(last, ..)| last != cost) {
            self.flush();
        }
        self.taken.push((cost, free, cell));
    }

    /// The same for A*, which takes cells by the `total` of their cost and an estimate. None is free.
    #[cold]
    pub(crate) fn took_by_estimate(&mut self, cell: Cell, cost: f64, total: f64) {
        if self.estimated != Some(total) {
            self.tell(Event::Detail(Detail::Estimated { total }));
            self.estimated = Some(total);
        }
        self.taken.push((cost, false, cell));
    }

    /// Tells of the cells taken so far, and then of something else.
    pub(crate) fn tell(&mut self, event: Event) {
        self.flush();
        self.control.emit(|| event);
    }

    #[inline]
    pub(crate) fn flush(&mut self) {
        if !self.taken.is_empty() {
            self.tell_frontiers();
        }
    }

    #[cold]
    fn tell_frontiers(&mut self) {
        self.taken.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for alike in self.taken.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (cost, free, _) = alike[0];
            self.control.emit(|| Event::Frontier { cost, free, cells: alike.iter().map(|taken| taken.2).collect() });
        }
        self.taken.clear();
    }
}
