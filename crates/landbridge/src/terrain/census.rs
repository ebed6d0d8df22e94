//! The totals of a terrain that is being edited.
//!
//! They choose the method of a search, and so which of two equally cheap paths it finds. Kept exact, they make that the
//! path that a fresh terrain gives.

use super::reprice::ClassesInUse;
use super::{CostRange, Costs, Terrain};
use crate::grid::{Cell, ones};

/// How many ranges of one level make one of the next.
const FAN: usize = if cfg!(test) { 2 } else { 16 };

#[derive(Debug)]
pub(super) struct Census {
    pub land: usize,
    pub barriers: usize,
    pub classes: ClassesInUse,
    /// The range of costs in each word of the masks, then in ever larger groups of them, up to one for all. It is empty
    /// while all cells cost 1.
    ranges: Vec<Vec<CostRange>>,
}

impl Census {
    pub fn of(terrain: &Terrain) -> Self {
        let (land, barriers) = (terrain.land.count(), terrain.barrier.count());
        Self { land, barriers, classes: ClassesInUse::default(), ranges: Vec::new() }
    }

    /// The range of the terrain's costs, now that one cell has changed.
    pub fn range_after(&mut self, terrain: &Terrain, changed: Cell) -> CostRange {
        if matches!(terrain.costs, Costs::Unit) {
            return CostRange::of(1.0);
        } else if self.ranges.is_empty() {
            self.ranges.push((0..terrain.barrier.words().len()).map(|word| range_in(terrain, word)).collect());
            while let Some(level) = self.ranges.last().filter(|level| level.len() > 1) {
                self.ranges.push(level.chunks(FAN).map(merged).collect());
            }
        }
        let mut at = changed.row * terrain.barrier.stride() + changed.col / 64;
        let mut range = range_in(terrain, at);
        for level in &mut self.ranges {
            if std::mem::replace(&mut level[at], range) == range {
                break;
            }
            at /= FAN;
            range = merged(&level[at * FAN..level.len().min((at + 1) * FAN)]);
        }
        self.ranges[self.ranges.len() - 1][0].ordered()
    }
}

/// Of the open cells in one word of the masks.
fn range_in(terrain: &Terrain, word: usize) -> CostRange {
    let barrier = &terrain.barrier;
    let (row, across) = (word / barrier.stride(), word % barrier.stride());
    let on_grid = if across + 1 == barrier.stride() { barrier.last_word_bits() } else { u64::MAX };
    let first = terrain.shape().index(Cell::new(row, 64 * across));
    let costs = ones(on_grid & !barrier.words()[word]).map(|bit| terrain.costs.at(first + bit));
    costs.fold(CostRange::EMPTY, |range, cost| range.and(CostRange::of(cost)))
}

fn merged(ranges: &[CostRange]) -> CostRange {
    ranges.iter().copied().fold(CostRange::EMPTY, CostRange::and)
}
