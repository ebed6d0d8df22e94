//! What a bridge is asked.

use crate::terrain::{Place, Terrain};
use crate::{Control, Result, Setting, message};

/// What to join, and how hard to work at it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct BridgeOptions {
    /// The places to join. With none, all patches are joined.
    ///
    /// A place of one cell is paid for if it is water. A place of more is free, and already joined in itself.
    pub at: Vec<Place>,
    /// Work to spend on more than three patches or places. 0 gives the quickest tree, and more never gives a worse
    /// cost or bound. It is counted in steps and not seconds, so runs repeat.
    pub effort: u32,
    /// The bits of each limit, which unlike an `f64` are [`Eq`].
    budget: Option<u64>,
    max_gap: Option<u64>,
}

impl BridgeOptions {
    /// The effort that takes a few seconds on a map of half a million cells.
    const DEFAULT_EFFORT: u32 = 10;

    /// Joins these places, and not all patches.
    pub fn with_places(self, at: Vec<Place>) -> Self {
        Self { at, ..self }
    }

    /// Sets [`effort`](Self::effort).
    pub fn with_effort(self, effort: u32) -> Self {
        Self { effort, ..self }
    }

    /// Seeks the cells, costing at most this, that give the greatest connected area. See [`Schedule`](super::Schedule).
    pub fn with_budget(self, budget: Option<f64>) -> Self {
        Self { budget: budget.map(f64::to_bits), ..self }
    }

    /// Joins only what a chain of paths from patch to patch can join, each path costing at most this.
    pub fn with_max_gap(self, max_gap: Option<f64>) -> Self {
        Self { max_gap: max_gap.map(f64::to_bits), ..self }
    }

    /// What [`with_budget`](Self::with_budget) set.
    pub fn budget(&self) -> Option<f64> {
        self.budget.map(f64::from_bits)
    }

    /// What [`with_max_gap`](Self::with_max_gap) set.
    pub fn max_gap(&self) -> Option<f64> {
        self.max_gap.map(f64::from_bits)
    }

    /// The name of a limit that is set, if any is: a width, a budget or a greatest gap.
    pub(crate) fn first_limit(&self, terrain: &Terrain) -> Option<&'static str> {
        let width = terrain.moves().brush.is_wide().then_some("width");
        width.or(self.budget.map(|_| "budget")).or(self.max_gap.map(|_| "max_gap"))
    }

    /// Refuses a limit that is no cost.
    pub(crate) fn check_limits(&self, control: &Control) -> Result<()> {
        for (name, limit) in [("budget", self.budget()), ("max_gap", self.max_gap())] {
            if let Some(limit) = limit.filter(|limit| !(0.0..f64::INFINITY).contains(limit)) {
                return Err(
                    control.refusal(message!(Setting::new(name), " is a finite cost of 0 or more, not {limit}"))
                );
            }
        }
        Ok(())
    }
}

impl Default for BridgeOptions {
    fn default() -> Self {
        Self { at: Vec::new(), effort: Self::DEFAULT_EFFORT, budget: None, max_gap: None }
    }
}
