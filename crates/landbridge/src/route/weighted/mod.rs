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
use sparse::Sparse;
use swept::Swept;
use way_back::WayBack;

use super::{Route, open_cells};
use crate::grid::Cell;
use crate::search::{PortalIndex, PortalTrees, Travel};
use crate::terrain::{Place, Terrain};
use crate::trace::{Algorithm, Detail};
use crate::{Control, Error, Result};

/// Sweeps start by filling the whole grid, which takes about as long as the queue does for one cell in this many.
const CELLS_FILLED_FOR_ONE_QUEUED: usize = if cfg!(test) { 4 } else { 128 };
const LEAST_CELLS_QUEUED: usize = if cfg!(test) { 8 } else { 2048 };

/// The memory of both passes.
#[derive(Debug)]
pub(super) struct Weighted {
    trees: PortalTrees,
    outward: Outward,
    swept: Swept,
    way_back: WayBack,
    /// Room for the way [`downhill`], whose length is not known beforehand.
    trail: Vec<Cell>,
}

/// What both passes go by.
struct Search<'a> {
    travel: &'a Travel<'a>,
    portals: PortalIndex<'a>,
    /// `None` where a move may be free.
    estimate: Option<Estimate>,
    /// Otherwise the queue does all the work.
    sweeps: bool,
}

impl Weighted {
    pub(super) fn new(terrain: &Terrain, control: &Control) -> Result<Self> {
        control.reserve(bytes(terrain))?;
        Ok(Self {
            trees: PortalTrees::default(),
            outward: Outward::new(terrain.shape()),
            swept: Swept::default(),
            way_back: WayBack::new(terrain.shape()),
            trail: Vec::new(),
        })
    }

    pub(super) fn route(
        &mut self,
        travel: &Travel,
        may_sweep: bool,
        ends: [&Place; 2],
        found: &mut Route,
        control: &Control,
    ) -> Result<()> {
        let terrain = travel.ground;
        let has_shortcuts = !travel.shortcuts().is_empty();
        // The check for overflow on the level reads the totals of the queue.
        let sweeps =
            may_sweep && travel.can_be_swept() && !has_shortcuts && !(travel.is_level() && terrain.may_overflow());
        let portals = PortalIndex::reusing(terrain, std::mem::take(&mut self.trees));
        let mut search = Search { travel, portals, estimate: Estimate::new(travel), sweeps };
        control
            .detail(|| Detail::Chose(if search.estimate.is_some() { Algorithm::AStar } else { Algorithm::Frontiers }));
        match terrain.jump_limit().filter(|_| control.listening() && travel.is_level() && !has_shortcuts) {
            Some(limit) => {
                tell_layers(terrain, &mut search.portals, limit, ends, control)?;
                self.solve(&mut search, ends, found, &control.unheard())
            }
            None => self.solve(&mut search, ends, found, control),
        }?;
        self.trees = search.portals.into_trees();
        if found.cost.is_some_and(|cost| !cost.is_finite()) {
            return Err(Error::overflow());
        }
        if travel.is_level() {
            let limit = found.cost.unwrap_or(f64::INFINITY);
            travel.check_overflow(|index| self.outward.cost(index), limit, control)?;
        }
        Ok(())
    }

    fn solve(&mut self, search: &mut Search, ends: [&Place; 2], found: &mut Route, control: &Control) -> Result<()> {
        let Search { travel, ref mut portals, estimate, sweeps } = *search;
        let Self { outward, swept, way_back, trail, .. } = self;
        let patience = match sweeps {
            true => LEAST_CELLS_QUEUED.max(travel.ground.shape().size() / CELLS_FILLED_FOR_ONE_QUEUED),
            false => usize::MAX,
        };
        let mut outcome = outward.search(travel, portals, estimate, ends, patience, control)?;
        let mut totals = None;
        if let Outcome::Long = outcome {
            outcome = swept.search(travel, ends, &control.holding(bytes(travel.ground) + outward.bytes()))?;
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
            return Ok(());
        };
        if estimate.and_then(|_| downhill(travel, cost_at, least, ends, trail)).is_some() {
            found.path.extend(trail.iter().rev());
            found.cost = Some(least);
        } else if let Some(arrival) =
            way_back.search(travel, portals, cost_at, least, ends, &control.holding(outward.bytes() + swept.bytes()))?
        {
            way_back.follow(arrival, travel.ground.shape(), found);
        }
        Ok(())
    }
}

#[cold]
fn tell_layers(
    terrain: &Terrain,
    portals: &mut PortalIndex,
    limit: usize,
    [from, to]: [&Place; 2],
    control: &Control,
) -> Result<()> {
    let portals = layers::tell(terrain, portals, limit, [from, to], control)?;
    if !portals.is_empty() {
        let unlimited = super::route(&terrain.with_jump_limit(None), from, to, &control.unheard())?.cost;
        control.detail(|| Detail::OutOfJumps { portals, unlimited });
    }
    Ok(())
}

/// Where no move is free there is no detour to fear, and any way down the costs will do. There may be none if a step
/// is too cheap to change a sum, or the way takes a shortcut. It is left in `trail`, from the target.
fn downhill(
    travel: &Travel,
    cost_at: impl Fn(usize) -> f64,
    least: f64,
    [from, to]: [&Place; 2],
    trail: &mut Vec<Cell>,
) -> Option<()> {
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
    Some(())
}

/// The memory of both passes, before they have reached any cell.
fn bytes(terrain: &Terrain) -> u64 {
    2 * Sparse::<f64>::least_bytes(terrain.shape().size())
        + 24 * terrain.portals().map_or(0, |portals| portals.count() as u64)
}
