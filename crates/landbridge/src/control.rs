//! Watching and limiting a solver from outside.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};
use crate::message::Message;
use crate::trace::{Detail, Event};

/// The cells, tiles or runs that a loop handles between two looks at its control: a few milliseconds of work.
pub(crate) const BATCH: usize = if cfg!(test) { 16 } else { 1 << 16 };

/// How far a solver has come.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing, such as `labelling`.
    pub stage: &'static str,
    /// The share of that stage which is done, from 0 to 1. It may be an estimate.
    pub done: f64,
    /// The cost of the best answer so far, and a lower bound on any.
    pub best: Option<(f64, f64)>,
}

/// Progress, cancelling, step events and a memory budget. The default has none of them.
///
/// Solvers use the current [rayon] thread pool, whose size never changes an answer.
#[derive(Clone, Copy, Default)]
pub struct Control<'a> {
    cancel: Option<&'a AtomicBool>,
    progress: Option<&'a (dyn Fn(Progress) + Sync)>,
    listener: Option<&'a (dyn Fn(Event) + Sync)>,
    warnings: Option<&'a (dyn Fn(&Message) + Sync)>,
    budget: Option<u64>,
    shortfall: Option<&'a AtomicBool>,
    held: u64,
    typed_errors: bool,
}

impl<'a> Control<'a> {
    /// Stops soon after `flag` is set, with [`Error::Cancelled`] or, where a solver has one, its best answer so far.
    pub fn cancel_on(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `report` many times a second, from any thread.
    pub fn on_progress(self, report: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { progress: Some(report), ..self }
    }

    /// Calls `listener` with each step of `bridge`, `route` and `cut`, in order.
    pub fn on_event(self, listener: &'a (dyn Fn(Event) + Sync)) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// Calls `warn` with what cannot wait for the answer, such as that the answer will take hours.
    pub fn on_warning(self, warn: &'a (dyn Fn(&Message) + Sync)) -> Self {
        Self { warnings: Some(warn), ..self }
    }

    /// Refuses a job that would take more than `bytes`.
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { budget: Some(bytes), ..self }
    }

    /// Counts `bytes` that are already in use against the memory budget.
    pub fn holding(self, bytes: u64) -> Self {
        Self { held: self.held + bytes, ..self }
    }

    /// Gives [`Error::Setting`] in place of [`Error::Input`] where an error names options.
    pub fn typed_errors(self) -> Self {
        Self { typed_errors: true, ..self }
    }

    /// Whether [`typed_errors`](Self::typed_errors) was called.
    pub fn has_typed_errors(&self) -> bool {
        self.typed_errors
    }

    /// The error for a message that names options, in the form that was asked for.
    pub(crate) fn refusal(&self, message: Message) -> Error {
        if self.typed_errors { Error::Setting(message) } else { Error::Input(message.to_string()) }
    }

    /// Fails if `bytes` more would pass the memory budget, or all that this target can address.
    pub fn reserve(&self, bytes: u64) -> Result<()> {
        let needed = self.held.saturating_add(bytes);
        let budget = self.budget.unwrap_or(u64::MAX).min(usize::MAX as u64);
        if needed > budget { Err(Error::Memory { needed, budget }) } else { Ok(()) }
    }

    /// Sets `flag` if the budget makes a solver leave out work that could have changed its answer.
    pub(crate) fn on_shortfall(self, flag: &'a AtomicBool) -> Self {
        Self { shortfall: Some(flag), ..self }
    }

    /// Whether `bytes` more fit. If not, the work that needs them is taken to be left out.
    pub(crate) fn affords(&self, bytes: u64) -> bool {
        self.reserve(bytes).inspect_err(|_| self.note_shortfall()).is_ok()
    }

    /// Tells of work that was left out.
    pub(crate) fn note_shortfall(&self) {
        self.shortfall.inspect(|flag| flag.store(true, Ordering::Relaxed));
    }

    /// Reports that `done` of a stage's `total` is done, and fails if the job was cancelled.
    pub fn advance(&self, stage: &'static str, done: usize, total: usize) -> Result<()> {
        self.report(Progress { stage, done: (done as f64 / total.max(1) as f64).min(1.0), best: None });
        if self.cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Passes a warning to the function given to [`on_warning`](Self::on_warning).
    pub fn warn(&self, warning: &Message) {
        if let Some(warn) = self.warnings {
            warn(warning);
        }
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(report) = self.progress {
            report(progress);
        }
    }

    #[inline]
    pub(crate) fn cancelled(&self) -> bool {
        self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    #[inline]
    pub(crate) fn listening(&self) -> bool {
        !cfg!(feature = "without-events") && self.listener.is_some()
    }

    /// Makes the event only if somebody listens.
    #[inline]
    pub(crate) fn emit(&self, event: impl FnOnce() -> Event) {
        if let Some(listener) = self.listener.filter(|_| self.listening()) {
            listener(event());
        }
    }

    #[inline]
    pub(crate) fn detail(&self, detail: impl FnOnce() -> Detail) {
        self.emit(|| Event::Detail(detail()));
    }

    /// The same control for the work that gives a cancelled job its answer.
    pub(crate) fn uncancelled(&self) -> Self {
        Self { cancel: None, ..*self }
    }

    /// Fails if the job was cancelled.
    #[cfg(feature = "circuits")]
    pub(crate) fn check(&self) -> Result<()> {
        if self.cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// The same control for one of many like parts, whose own progress would only flicker.
    #[cfg(feature = "circuits")]
    pub(crate) fn unreported(&self) -> Self {
        Self { progress: None, ..*self }
    }

    /// The same control for a solver that is a mere part of another, whose steps are not told.
    pub(crate) fn unheard(&self) -> Self {
        Self { listener: None, ..*self }
    }
}
