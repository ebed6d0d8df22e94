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
use crate::search::{PortalIndex, Tariff, Travel};
use crate::terrain::{Place, Terrain};
use crate::trace::{Algorithm, Detail};
use crate::{Control, Error, Result};

/// Sweeps start by filling the whole grid, which takes about as long as the queue does for one cell in this many.
const CELLS_FILLED_FOR_ONE_QUEUED: usize = if cfg!(test) { 4 } else { 128 };
const LEAST_CELLS_QUEUED: usize = if cfg!(test) { 8 } else { 2048 };

#[derive(Debug)]
pub(super) struct Weighted<'a> {
    terrain: &'a Terrain<'a>,
    travel: Travel<'a>,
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
    pub(super) fn new(travel: Travel<'a>, has_land: bool, may_sweep: bool, control: &Control) -> Result<Self> {
        let terrain = travel.ground;
        control.reserve(bytes(terrain))?;
        let estimate = match travel.tariff {
            _ if has_land => None,
            Tariff::Level => Estimate::new(terrain),
            Tariff::Sloped(_, gait) => Estimate::new(terrain).map(|estimate| estimate.times(gait.least_pace())),
            Tariff::Swept(_) => None,
        };
        // The check for overflow on the level reads the totals of the queue.
        let sweeps = may_sweep && travel.can_be_swept() && !(travel.is_level() && terrain.may_overflow());
        Ok(Self {
            terrain,
            travel,
            estimate,
            portals: PortalIndex::new(terrain),
            outward: Outward::new(terrain.shape()),
            swept: sweeps.then(Swept::default),
            way_back: WayBack::new(terrain.shape()),
            trail: Vec::new(),
        })
    }

    pub(super) fn route(&mut self, from: &Place, to: &Place, control: &Control) -> Result<Route> {
        control.detail(|| Detail::Chose(if self.estimate.is_some() { Algorithm::AStar } else { Algorithm::Frontiers }));
        let route = match self.terrain.jump_limit().filter(|_| control.listening() && self.travel.is_level()) {
            Some(limit) => {
                self.tell_layers(limit, [from, to], control)?;
                self.solve([from, to], &control.unheard())
            }
            None => self.solve([from, to], control),
        }?;
        if route.cost.is_some_and(|cost| !cost.is_finite()) {
            return Err(Error::overflow());
        }
        if self.travel.is_level() {
            let limit = route.cost.unwrap_or(f64::INFINITY);
            self.travel.check_overflow(|index| self.outward.cost(index), limit, control)?;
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
            ref travel,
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
        let mut outcome = outward.search(travel, portals, estimate, ends, patience, control)?;
        let mut totals = None;
        if let (Outcome::Long, Some(swept)) = (outcome, swept) {
            outcome = swept.search(travel, ends, control)?;
            match outcome {
                // Without an estimate the queue gives the same bits as sweeps, so it never shows which of them ran.
                Outcome::Long => {
                    outcome = outward.search(travel, portals, None, ends, usize::MAX, &control.unheard())?
                }
                _ => totals = Some(&*swept),
            }
        }
        let cost_at = |index| totals.map_or_else(|| outward.cost(index), |totals| totals.cost(index));
        let Outcome::Reached(least) = outcome else {
            if !travel.is_level() {
                let mut overflows = false;
                travel.for_each_start(ends[0], |_, cost| overflows |= cost.is_infinite());
                if overflows {
                    return Err(Error::overflow());
                }
                travel.check_overflow(cost_at, f64::INFINITY, control)?;
            }
            return Ok(Route::default());
        };
        if let Some(path) = estimate.and_then(|_| downhill(travel, cost_at, least, ends, trail)) {
            return Ok(Route::without_jumps(least, path));
        }
        way_back.search(travel, portals, cost_at, least, ends, control)
    }
}

/// Where no move is free there is no detour to fear, and any way down the costs will do. There may be none if a step
/// is too cheap to change a sum.
fn downhill(
    travel: &Travel,
    cost_at: impl Fn(usize) -> f64,
    least: f64,
    [from, to]: [&Place; 2],
    trail: &mut Vec<Cell>,
) -> Option<Vec<Cell>> {
    let terrain = travel.ground;
    let cost_of = |cell| cost_at(terrain.shape().index(cell));
    let mut at = open_cells(terrain, to).find(|&cell| cost_of(cell) == least)?;
    trail.clear();
    trail.push(at);
    while !from.contains(at) {
        let cost = cost_of(at);
        let mut next = None;
        let wanted = |next: &Option<Cell>, before| next.is_none() && cost_of(before) < cost;
        travel.for_each_step_into(at, &mut next, wanted, |next, before, price| {
            *next = (cost_of(before) + price <= cost).then_some(before);
        });
        at = next?;
        trail.push(at);
    }
    Some(trail.iter().rev().copied().collect())
}

/// The memory of both passes, but for their queues.
fn bytes(terrain: &Terrain) -> u64 {
    12 * terrain.shape().size() as u64 + 24 * terrain.portals().map_or(0, |portals| portals.count() as u64)
}
