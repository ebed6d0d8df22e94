//! Whether there is a route, without searching for it.

use rustc_hash::FxHashSet;

use super::{open_cells, route};
use crate::grid::{Cell, Region, Regions};
use crate::search::{PortalIndex, Travel};
use crate::terrain::{Connectivity, Corners, Place, Terrain};
use crate::{Control, Result};

/// Whether [`route`] would find a path from one place to another. It heeds which way shortcuts go, a limit on jumps,
/// and the brush.
///
/// The first call labels the open cells, at under 4 bytes each, and the terrain keeps that. Later calls take time
/// logarithmic in the cells, for each cell of the places. Edits add up to the length of the grid's side. Where the
/// places are not joined on foot, each portal and shortcut is visited. Only under a maximum slope does it search.
#[doc(alias("reachable", "reachability"))]
pub fn connected(terrain: &Terrain, from: &Place, to: &Place, control: &Control) -> Result<bool> {
    if terrain.slopes().is_some_and(|slopes| slopes.max_slope < 90.0) {
        return Ok(route(terrain, from, to, &control.unheard())?.cost.is_some());
    }
    from.check(terrain.shape())?;
    to.check(terrain.shape())?;
    let room = terrain.moves().brush.is_wide().then(|| terrain.room(control)).transpose()?;
    let control = &control.holding(Travel::bytes(terrain));
    let Some(room) = room else { return are_joined(terrain, from, to, control) };
    let [from, to] = [from, to].map(|place| terrain.moves().brush.ends(place, &room.fits));
    are_joined(&room.positions, &from, &to, control)
}

impl Terrain<'_> {
    /// Whether there is a route from one cell or place to another. See [`connected`].
    pub fn connected(&self, from: impl Into<Place>, to: impl Into<Place>) -> Result<bool> {
        connected(self, &from.into(), &to.into(), &Control::default())
    }
}

fn are_joined(ground: &Terrain, from: &Place, to: &Place, control: &Control) -> Result<bool> {
    let mut kept = ground.connectivity();
    // It is put back only once it is whole, since the work may be cancelled.
    let mut connectivity = kept.take().map_or_else(|| unlabelled(ground, control), Ok)?;
    connectivity.regions.refresh(ground.barriers(), control)?;
    let Connectivity { regions, takeoffs } = &mut **kept.insert(connectivity);
    let region_of = |cell| regions.of(cell, ground.barriers());
    let can_jump = ground.has_portals() || ground.usable_shortcuts().is_some();

    if let (Some(from), Some(to)) = (from.single(), to.single()) {
        let are_open = !ground.barriers().contains(from) && !ground.barriers().contains(to);
        let are_joined_on_foot = are_open && region_of(from) == region_of(to);
        if are_joined_on_foot || !are_open || !can_jump {
            return Ok(are_joined_on_foot);
        }
    }
    let takeoffs = takeoffs.get_or_insert_with(|| {
        let portals = ground.portals().into_iter().flat_map(|portals| portals.mask().cells());
        let shortcuts = ground.shortcuts().chunk_by(|one, next| one.from == next.from).map(|same| same[0].from);
        let open = portals.chain(shortcuts).filter(|&cell| !ground.barriers().contains(cell));
        let mut takeoffs = Vec::from_iter(open.map(|cell| (region_of(cell), cell)));
        takeoffs.sort_unstable();
        takeoffs
    });
    let reached = reached_by_jumps(ground, from, takeoffs, region_of);
    Ok(open_cells(ground, to).any(|cell| reached.contains(&region_of(cell))))
}

fn unlabelled(ground: &Terrain, control: &Control) -> Result<Box<Connectivity>> {
    control.reserve(Regions::bytes(ground.shape()))?;
    // Any other slanting move passes an open cell, so steps to the side join the same cells.
    let joins_corners = ground.moves().neighbours.diagonal() && ground.moves().corners == Corners::Squeeze;
    Ok(Box::new(Connectivity { regions: Regions::new(ground.shape(), joins_corners), takeoffs: None }))
}

/// A breadth-first search over regions, with one round for each jump that is allowed.
fn reached_by_jumps(
    ground: &Terrain,
    from: &Place,
    takeoffs: &[(Region, Cell)],
    region_of: impl Fn(Cell) -> Region,
) -> FxHashSet<Region> {
    let mut reached = FxHashSet::from_iter(open_cells(ground, from).map(&region_of));
    let mut newest = Vec::from_iter(reached.iter().copied());
    let mut portals = PortalIndex::new(ground);
    let mut jumps_left = ground.moves().max_jumps.unwrap_or(usize::MAX);
    while !newest.is_empty() && jumps_left > 0 {
        jumps_left -= 1;
        for region in std::mem::take(&mut newest) {
            let mut land = |cell| newest.extend(Some(region_of(cell)).filter(|&region| reached.insert(region)));
            let first = takeoffs.partition_point(|&(other, _)| other < region);
            for &(_, cell) in takeoffs[first..].iter().take_while(|&&(other, _)| other == region) {
                portals.jump(cell, 1, &mut land);
                let shortcuts = ground.usable_shortcuts().map_or(&[][..], |all| all.leaving(cell, false));
                shortcuts.iter().map(|it| it.to).filter(|&to| !ground.barriers().contains(to)).for_each(&mut land);
            }
        }
    }
    reached
}
