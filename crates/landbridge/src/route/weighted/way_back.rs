//! The second pass: from the target back to the start, by least excess, then fewest jumps, then fewest steps.
//!
//! A move's excess is what it costs beyond the difference of its ends' costs from the start. Cheapest paths have none,
//! so the search keeps to them, and looks at no other cell. Only if they all break the limit on jumps does it go on to
//! moves with excess, as A* would. It then takes a cell again whenever it comes with fewer jumps than before.

use super::bytes;
use super::sparse::Sparse;
use crate::grid::{Shape, bytes_of};
use crate::route::pace::Pace;
use crate::route::{Route, open_cells};
use crate::search::{PortalIndex, Queue, Travel};
use crate::terrain::Place;
use crate::{Control, Result};

/// What a side step, a diagonal one and a knight's move count for. A slanting one is a hair more, so that paths go
/// straight.
const STEPS: [f64; 3] = [1.0, 1.0 + HAIR, 2.0 + HAIR];
const HAIR: f64 = 1.0 / (1 << 24) as f64;

/// A cell, and the visit that it leads on to.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Visit {
    index: u32,
    /// Twice the position in `visits`, plus one for a jump.
    onward: u64,
}

const AT_THE_TARGET: u64 = u64::MAX;

/// A visit that waits for a greater excess or more jumps than the present.
#[derive(Debug, Clone, Copy, Default)]
struct Deferred {
    jumps: u32,
    steps: f64,
    visit: Visit,
}

/// How the search came to the start.
pub(super) struct Arrival {
    visit: Visit,
    cost: f64,
    steps: f64,
}

#[derive(Debug)]
pub(super) struct WayBack {
    visits: Vec<Visit>,
    /// The complement of the fewest jumps that each cell was taken with.
    taken: Sparse<u32>,
    /// The visits of the present excess and jumps, by steps.
    now: Queue<Visit>,
    /// Those of the present excess and more jumps, the fewest last.
    soon: Vec<Deferred>,
    /// The rest, by excess.
    later: Queue<Deferred>,
    excess: f64,
}

impl WayBack {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            visits: Vec::new(),
            taken: Sparse::new(shape.size()),
            now: Queue::new(),
            soon: Vec::new(),
            later: Queue::new(),
            excess: 0.0,
        }
    }

    /// `cost_at` gives each cell's cost from the start with any number of jumps, and `least` is the target's.
    pub(super) fn search(
        &mut self,
        travel: &Travel,
        portals: &mut PortalIndex,
        cost_at: impl Fn(usize) -> f64,
        least: f64,
        [from, to]: [&Place; 2],
        control: &Control,
    ) -> Result<Option<Arrival>> {
        let terrain = travel.ground;
        let shape = terrain.shape();
        let limit = portals.limit();
        self.visits.clear();
        self.taken.clear();
        self.soon.clear();
        self.later.clear();
        portals.reset();
        for index in open_cells(terrain, to).map(|cell| shape.index(cell)) {
            let excess = (cost_at(index) - least).max(0.0);
            if excess == 0.0 || limit.is_some() {
                let visit = Visit { index: index as u32, onward: AT_THE_TARGET };
                self.later.push(excess, Deferred { jumps: 0, steps: 0.0, visit });
            }
        }
        let mut pace = Pace::new("tracing back", shape.size(), control);
        while let Some((excess, jumps)) = self.open_next_class() {
            while let Some((steps, visit)) = self.now.pop() {
                let cell = shape.cell(visit.index as usize);
                let onward = 2 * self.visits.len() as u64;
                if self.taken.get(visit.index as usize) >= !jumps {
                    continue;
                }
                self.taken.set(visit.index as usize, !jumps);
                self.visits.push(visit);
                if from.contains(cell) {
                    return Ok(Some(Arrival { visit, cost: least + excess, steps }));
                }
                let cost = cost_at(visit.index as usize);
                let wanted = |search: &Self, before| search.taken.get(shape.index(before)) < !jumps;
                travel.for_each_step_into(cell, self, wanted, |search, before, price| {
                    let index = shape.index(before);
                    let steps = steps + STEPS[cell.span(before) - 1];
                    let more = cost_at(index) + price - cost;
                    let visit = Visit { index: index as u32, onward };
                    if more <= 0.0 {
                        search.now.push(steps, visit);
                    } else if limit.is_some() && (price.is_finite() || !travel.is_too_steep(before, cell)) {
                        // Between two totals that overflowed, `more` is NaN, which `min` turns to infinity.
                        search.later.push((excess + more).min(f64::INFINITY), Deferred { jumps, steps, visit });
                    }
                });
                let has_jumps_left = limit.is_none_or(|limit| (jumps as usize) < limit);
                let jump_to = |before| {
                    let visit = Visit { index: shape.index(before) as u32, onward: onward + 1 };
                    Deferred { jumps: jumps + 1, steps: steps + 1.0, visit }
                };
                if portals.may_jump(cell) && has_jumps_left {
                    portals.jump(cell, jumps + 1, |before| self.soon.push(jump_to(before)));
                }
                if travel.has_shortcut_at(cell) && has_jumps_left {
                    for (before, price) in travel.shortcuts_into(cell) {
                        let more = cost_at(shape.index(before)) + price - cost;
                        if more <= 0.0 {
                            self.soon.push(jump_to(before));
                        } else if limit.is_some() {
                            self.later.push((excess + more).min(f64::INFINITY), jump_to(before));
                        }
                    }
                }
                pace.check(self.visits.len(), || bytes(terrain) + self.taken.bytes() + bytes_of(&self.visits))?;
            }
        }
        Ok(None)
    }

    /// Moves the visits of the next excess and number of jumps into `now`, and gives those two.
    fn open_next_class(&mut self) -> Option<(f64, u32)> {
        while self.soon.is_empty() {
            let (excess, tied) = self.later.pop_all()?;
            self.excess = excess;
            self.soon.extend(tied.iter().filter(|next| self.taken.get(next.visit.index as usize) < !next.jumps));
            self.soon.sort_unstable_by_key(|next| !next.jumps);
        }
        let jumps = self.soon.last()?.jumps;
        self.now.clear();
        let class = self.soon.partition_point(|next| next.jumps > jumps)..;
        self.soon.drain(class).for_each(|next| self.now.push(next.steps, next.visit));
        Some((self.excess, jumps))
    }

    pub(super) fn follow(&self, Arrival { mut visit, cost, steps }: Arrival, shape: Shape, found: &mut Route) {
        let Route { path, takeoffs, .. } = found;
        path.reserve(steps as usize + 1);
        path.push(shape.cell(visit.index as usize));
        while visit.onward != AT_THE_TARGET {
            if visit.onward % 2 == 1 {
                takeoffs.push(path.len() - 1);
            }
            visit = self.visits[(visit.onward / 2) as usize];
            path.push(shape.cell(visit.index as usize));
        }
        (found.cost, found.jumps) = (Some(cost), found.takeoffs.len());
    }
}
