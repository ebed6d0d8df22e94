//! Routes over any terrain, in two passes.
//!
//! The first finds what it costs to reach the cells that cost no more than the target, with no limit on jumps. It
//! starts with a queue, which is quickest for a short route, and hands a long one to vector sweeps. The second pass
//! comes back from the target with those costs as its guide, and picks the path.

mod estimate;
mod layers;
mod outward;
mod sparse;
mod swept;
mod way_back;

use estimate::Estimate;
use outward::{Outcome, Outward};
use swept::Swept;
use way_back::WayBack;

use super::{Route, open_cells};
use crate::grid::Cell;
use crate::search::{PortalIndex, check_overflow, for_each_step};
use crate::terrain::{Metric, Place, Terrain};
use crate::trace::{Algorithm, Detail};
use crate::{Control, Error, Result};

/// Sweeps start by filling the whole grid, which takes about as long as the queue does for one cell in this many.
const CELLS_FILLED_FOR_ONE_QUEUED: usize = if cfg!(test) { 4 } else { 128 };
const LEAST_CELLS_QUEUED: usize = if cfg!(test) { 8 } else { 2048 };

#[derive(Debug)]
pub(super) struct Weighted<'a> {
    terrain: &'a Terrain<'a>,
    /// `None` where a move may be free.
    estimate: Option<Estimate>,
    portals: PortalIndex<'a>,
    outward: Outward,
    /// `None` where the queue does all the work.
    swept: Option<Swept>,
    way_back: WayBack,
    /// Room for the way [`downhill`], whose length is not known beforehand.
    trail: Vec<Cell>,
}

impl<'a> Weighted<'a> {
    pub(super) fn new(terrain: &'a Terrain<'a>, has_land: bool, may_sweep: bool, control: &Control) -> Result<Self> {
        control.reserve(bytes(terrain))?;
        Ok(Self {
            terrain,
            estimate: Estimate::new(terrain).filter(|_| !has_land),
            portals: PortalIndex::new(terrain),
            outward: Outward::new(terrain.shape()),
            // The check for overflow reads the totals of the queue.
            swept: (may_sweep && terrain.can_be_swept() && !terrain.may_overflow()).then(Swept::default),
            way_back: WayBack::new(terrain.shape()),
            trail: Vec::new(),
        })
    }

    pub(super) fn route(&mut self, from: &Place, to: &Place, control: &Control) -> Result<Route> {
        control.detail(|| Detail::Chose(if self.estimate.is_some() { Algorithm::AStar } else { Algorithm::Frontiers }));
        let route = match self.terrain.jump_limit().filter(|_| control.listening()) {
            Some(limit) => {
                self.tell_layers(limit, [from, to], control)?;
                self.solve([from, to], &control.unheard())
            }
            None => self.solve([from, to], control),
        }?;
        if route.cost.is_some_and(|cost| !cost.is_finite()) {
            return Err(Error::overflow());
        }
        if self.terrain.may_overflow() {
            check_overflow(self.terrain, |index| self.outward.cost(index), route.cost.unwrap_or(f64::INFINITY))?;
        }
        Ok(route)
    }

    #[cold]
    fn tell_layers(&mut self, limit: usize, [from, to]: [&Place; 2], control: &Control) -> Result<()> {
        let portals = layers::tell(self.terrain, &mut self.portals, limit, [from, to], control)?;
        if !portals.is_empty() {
            let unlimited = super::route(&self.terrain.with_jump_limit(None), from, to, &control.unheard())?.cost;
            control.detail(|| Detail::OutOfJumps { portals, unlimited });
        }
        Ok(())
    }

    fn solve(&mut self, ends: [&Place; 2], control: &Control) -> Result<Route> {
        let Self {
            terrain,
            estimate,
            ref mut portals,
            ref mut outward,
            ref mut swept,
            ref mut way_back,
            ref mut trail,
        } = *self;
        let patience = match swept {
            Some(_) => LEAST_CELLS_QUEUED.max(terrain.shape().size() / CELLS_FILLED_FOR_ONE_QUEUED),
            None => usize::MAX,
        };
        let mut outcome = outward.search(terrain, portals, estimate, ends, patience, control)?;
        let mut totals = None;
        if let (Outcome::Long, Some(swept)) = (outcome, swept) {
            outcome = swept.search(terrain, ends, control)?;
            match outcome {
                // Without an estimate the queue gives the same bits as sweeps, so it never shows which of them ran.
                Outcome::Long => {
                    outcome = outward.search(terrain, portals, None, ends, usize::MAX, &control.unheard())?
                }
                _ => totals = Some(&*swept),
            }
        }
        let Outcome::Reached(least) = outcome else { return Ok(Route::default()) };
        let cost_at = |index| totals.map_or_else(|| outward.cost(index), |totals| totals.cost(index));
        if let Some(path) = estimate.and_then(|_| downhill(terrain, cost_at, least, ends, trail)) {
            return Ok(Route::without_jumps(least, path));
        }
        way_back.search(terrain, portals, cost_at, least, ends, control)
    }
}

/// Where no move is free there is no detour to fear, and any way down the costs will do. There may be none if a step
/// is too cheap to change a sum.
fn downhill(
    terrain: &Terrain,
    cost_at: impl Fn(usize) -> f64,
    least: f64,
    [from, to]: [&Place; 2],
    trail: &mut Vec<Cell>,
) -> Option<Vec<Cell>> {
    let cost_of = |cell| cost_at(terrain.shape().index(cell));
    let mut at = open_cells(terrain, to).find(|&cell| cost_of(cell) == least)?;
    trail.clear();
    trail.push(at);
    while !from.contains(at) {
        let cost = cost_of(at);
        let mut next = None;
        let wanted = |next: &Option<Cell>, before| next.is_none() && cost_of(before) < cost;
        for_each_step_into(terrain, at, &mut next, wanted, |next, before, price| {
            *next = (cost_of(before) + price <= cost).then_some(before);
        });
        at = next?;
        trail.push(at);
    }
    Some(trail.iter().rev().copied().collect())
}

/// As [`for_each_step`], but with the price of each step the other way.
#[inline(always)]
fn for_each_step_into<T>(
    terrain: &Terrain,
    to: Cell,
    state: &mut T,
    wanted: impl Fn(&T, Cell) -> bool,
    mut take: impl FnMut(&mut T, Cell, f64),
) {
    let by_cell = (terrain.moves().metric == Metric::Cells).then(|| terrain.cost_unchecked(to));
    for_each_step(terrain, to, state, wanted, |state, from, price| take(state, from, by_cell.unwrap_or(price)));
}

/// The memory of both passes, but for their queues.
fn bytes(terrain: &Terrain) -> u64 {
    12 * terrain.shape().size() as u64 + 24 * terrain.portals().map_or(0, |portals| portals.count() as u64)
}

/// The cells that a path may start at, and what it pays for them.
fn starts<'a>(terrain: &'a Terrain, from: &'a Place) -> impl Iterator<Item = (Cell, f64)> + 'a {
    let by_cell = terrain.moves().metric == Metric::Cells;
    open_cells(terrain, from).map(move |cell| (cell, if by_cell { terrain.cost_unchecked(cell).abs() } else { 0.0 }))
}
