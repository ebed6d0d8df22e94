//! A solver's events, told as steps: each a line of pseudocode, a sentence, and some paint on the map.

mod fact;
mod listing;
mod methods;
mod narrator;
mod paint;
mod painter;
mod recorder;
#[cfg(test)]
mod tests;

use landbridge::Cell;
use paint::Paint;
pub(crate) use paint::Style;
pub use recorder::Recorder;

use crate::map::legend::Entry;
use crate::map::tone::{self, Tone};

/// What a solver was asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// To join the patches.
    Bridge,
    /// To join some places.
    BridgePlaces,
    /// For the least-cost path.
    Route,
    /// To cut the land.
    Cut,
    /// To separate two places, by a minimum cut.
    CutBetween,
}

/// Which solver answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The obvious one, of `landbridge::plain`.
    Plain,
    /// The engine's own.
    Fast,
}

/// How an answer was found. A [`Recorder`] makes it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Story {
    /// The method's name.
    pub method: &'static str,
    /// Why it works, in a short paragraph that explains its terms.
    pub idea: String,
    /// The method, a line at a time.
    pub pseudocode: Vec<&'static str>,
    /// How its time grows.
    pub time: &'static str,
    /// How its memory grows.
    pub space: &'static str,
    /// At least one, and at most [`MAX_STEPS`](Self::MAX_STEPS).
    pub steps: Vec<Step>,
    /// How many events the solver reported.
    pub(crate) events: usize,
    /// Cells along each side of the unit in which the steps paint.
    pub(crate) grain: u32,
    question: Question,
}

/// One event, or several merged.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Its line of pseudocode, from 1.
    pub line: usize,
    /// What happened, in words.
    pub text: String,
    /// The queue after it, for a search that is told cell by cell.
    pub waiting: Option<Waiting>,
    pub(crate) paint: Paint,
}

/// The cells that wait in a search's queue.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Waiting {
    /// `deque` or `priority queue`.
    pub name: &'static str,
    /// From the front, each with its cost.
    pub entries: Vec<(Cell, f64)>,
    /// How many more wait behind those.
    pub left_out: usize,
}

impl Story {
    /// The budget of steps. A run of fewer events has a step for each.
    pub const MAX_STEPS: usize = if cfg!(test) { 20 } else { 1000 };

    /// What was merged to keep to the budget, if anything was.
    pub fn merging(&self) -> Option<String> {
        let steps = (self.events >= Self::MAX_STEPS).then(|| {
            format!("The solver's {} events are merged to a budget of {} steps.", self.events, Self::MAX_STEPS)
        });
        let cells = (self.grain > 1)
            .then(|| format!("Steps are drawn in blocks of {0} by {0} cells; the answer is not.", self.grain));
        [steps, cells].into_iter().flatten().reduce(|steps, cells| format!("{steps} {cells}"))
    }

    /// An entry for each tone that the steps add to the map.
    pub(crate) fn legend(&self) -> Vec<Entry> {
        let strokes = self.steps.iter().flat_map(|step| &step.paint.strokes);
        let pieces = self.steps.iter().any(|step| step.paint.pieces).then_some(tone::PATCH);
        let mut used: Vec<Tone> = strokes.map(|stroke| stroke.style.tone).chain(pieces).collect();
        used.extend(used.contains(&tone::REACHED).then_some(tone::FRONTIER));
        let (cleared, frontier) = match self.question {
            Question::Route => ("earlier layers", "frontier"),
            Question::CutBetween => ("seam, or flow / cost", "still open to flow"),
            _ => ("examined", "frontier"),
        };
        let entries = [
            ("must stay", tone::PLACE..=tone::PLACE),
            (if pieces.is_some() { "pieces" } else { "patches" }, tone::PATCH..=tone::BODY - 1),
            ("bodies of water", tone::BODY..=tone::SURFACE - 1),
            (frontier, tone::FRONTIER..=tone::FRONTIER),
            ("reached", tone::REACHED..=tone::REACHED),
            (cleared, tone::CLEARED..=tone::CLEARED),
            ("this step", tone::FOCUS..=tone::FOCUS),
        ];
        let entry = |(label, tones): (&str, std::ops::RangeInclusive<Tone>)| {
            Entry::new(label, tones.filter(|tone| used.contains(tone)))
        };
        entries.into_iter().map(entry).filter(|entry| !entry.tones.is_empty()).collect()
    }
}
