//! Whether a bridge counts on land that touches at a corner which no path may pass.
//!
//! All that can be walked on is labelled by its sides alone. Union-find then adds the open corners, the jumps and the
//! places, which leaves the connected components that a path keeps to. If a group lies in two of them, the shut corners
//! are added one by one, and the one that joins those two is needed.

use super::Bridge;
use super::ends::Ends;
use super::ground::Ground;
use crate::grid::{Cell, Mask};
use crate::patches::{Components, Cursor};
use crate::terrain::{Corners, Place, Terrain};
use crate::{Control, Result, union_find};

/// Two land cells that touch at a corner which [`Corners`] shuts, if the join that `bridge` made needs such a corner.
///
/// With 8 neighbours, [`bridge`](crate::bridge()) counts land that touches at a corner as joined, whatever barriers
/// stand beside it. This gives `None` exactly if each of the answer's groups is connected for a
/// [`route`](crate::route()) too: over land, portals, the cells built, and the cells of places, each of which is joined
/// in itself. Every cell of a patch counts. `at` is the question's [`BridgeOptions::at`](crate::BridgeOptions::at).
///
/// A wide strip passes no such corner, so under a width this is `None`.
///
/// Land without a shut corner takes one pass over the bit masks at most. Other land is labelled twice.
///
/// ```
/// use landbridge::{BridgeOptions, Control, Grid, Neighbours, Terrain, bridge, shut_corner};
///
/// let fence = Grid::from_rows(&[[1, -1], [-1, 1]])?;
/// let control = Control::default();
/// let terrain = Terrain::builder(&fence).neighbours(Neighbours::Eight).build(&control)?;
/// let joined = bridge(&terrain, &BridgeOptions::default(), &control)?;
/// assert_eq!(shut_corner(&terrain, &[], &joined, &control)?, Some(((0, 0).into(), (1, 1).into())));
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn shut_corner(
    terrain: &Terrain,
    at: &[Place],
    bridge: &Bridge,
    control: &Control,
) -> Result<Option<(Cell, Cell)>> {
    let moves = terrain.moves();
    let may_shut = moves.neighbours.diagonal() && moves.corners != Corners::Squeeze && terrain.has_barriers();
    if !may_shut || moves.brush.is_wide() || shut_corners(terrain).next().is_none() {
        return Ok(None);
    }
    let ends = Ends::of(terrain, at, control)?;
    let walkable = walkable(terrain, at, bridge, control)?;
    let components = Components::of(&walkable, false, control)?;
    let mut joins = Joins::new(&walkable, &components);

    for (upper, lower) in walkable.corner_contacts() {
        if terrain.step(upper, (1, lower.col as isize - upper.col as isize)).is_some() {
            joins.union(upper, lower);
        }
    }
    if let Some(portals) = terrain.portals() {
        let ground = Ground::new(terrain, &ends, control)?;
        for (rank, portal) in portals.mask().cells().enumerate() {
            joins.union(portal, ground.next_portal(rank));
        }
    }
    for place in at {
        let mut before = None;
        for cell in place.cells().filter(|&cell| walkable.contains(cell)) {
            joins.union(before.replace(cell).unwrap_or(cell), cell);
        }
    }

    let Some([one, other]) = unconnected_pair(&ends, bridge, &mut joins) else { return Ok(None) };
    Ok(shut_corners(terrain).find(|&(upper, lower)| {
        joins.union(upper, lower);
        union_find::find(&mut joins.parents, one) == union_find::find(&mut joins.parents, other)
    }))
}

/// The land cells that touch only at a corner which a path may not pass, unless [`Corners::Squeeze`] holds.
fn shut_corners<'t>(terrain: &'t Terrain) -> impl Iterator<Item = (Cell, Cell)> + 't {
    let one_barrier_shuts = terrain.moves().corners == Corners::Avoid;
    let shuts = move |one, other| if one_barrier_shuts { one | other } else { one & other };
    terrain.land().corner_contacts_where(terrain.barriers(), shuts)
}

/// The cells that are free to cross once the bridge is built.
fn walkable(terrain: &Terrain, at: &[Place], bridge: &Bridge, control: &Control) -> Result<Mask> {
    let shape = terrain.shape();
    if let Some(cell) = bridge.cells.iter().find(|&&cell| !shape.contains(cell)) {
        return Err(shape.off_grid(cell));
    }
    control.reserve(size_of_val(terrain.land().words()) as u64)?;
    let mut cells = terrain.land().clone();
    bridge.cells.iter().for_each(|&cell| cells.insert(cell));
    at.iter().flat_map(Place::runs).for_each(|&run| cells.insert_run(run));
    if let Some(portals) = terrain.portals() {
        cells.combine(portals.mask(), |cells, portals| cells | portals);
    }
    cells.combine(terrain.barriers(), |cells, barriers| cells & !barriers);
    Ok(cells)
}

/// The roots of two sets that one group's ends lie in.
fn unconnected_pair(ends: &Ends, bridge: &Bridge, joins: &mut Joins) -> Option<[u32; 2]> {
    let mut group_of = vec![None; ends.count() + 1];
    for (group, members) in bridge.groups.iter().enumerate() {
        members.iter().filter(|&&end| end <= ends.count()).for_each(|&end| group_of[end] = Some(group));
    }
    let mut firsts = vec![None; bridge.groups.len()];
    ends.runs().find_map(|(run, end)| {
        // A run of a patch is connected, and so is a place.
        let cell = run.cells().find(|&cell| joins.walkable.contains(cell))?;
        let root = joins.root(cell);
        let first = *firsts[group_of[end as usize]?].get_or_insert(root);
        (root != first).then_some([first, root])
    })
}

/// Union-find over the components of the walkable cells, each named by any of its cells.
struct Joins<'a> {
    walkable: &'a Mask,
    cursor: Cursor<'a>,
    parents: Vec<u32>,
}

impl<'a> Joins<'a> {
    fn new(walkable: &'a Mask, components: &'a Components) -> Self {
        let parents = (0..=components.count() as u32).collect();
        Self { walkable, cursor: Cursor::new(walkable, components), parents }
    }

    fn root(&mut self, cell: Cell) -> u32 {
        union_find::find(&mut self.parents, self.cursor.label(cell))
    }

    fn union(&mut self, one: Cell, other: Cell) {
        union_find::union(&mut self.parents, self.cursor.label(one), self.cursor.label(other));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::{Recipe, built, drawn, on_every_backend, random_place, random_shape};
    use crate::{BridgeOptions, Kind, Neighbours, bridge, patches};

    /// The cells that a path reaches for nothing, if it may also pass the corners in `opened`.
    fn flood(terrain: &Terrain, at: &[Place], built: &[Cell], start: Cell, opened: &[(Cell, Cell)]) -> BTreeSet<Cell> {
        let is_free = |cell: &Cell| match terrain.kind(*cell) {
            Kind::Water => built.contains(cell) || at.iter().any(|place| place.contains(*cell)),
            kind => kind != Kind::Barrier,
        };
        let free: Vec<_> = terrain.shape().cells().filter(is_free).collect();
        let is_move = |a: Cell, b: Cell| {
            let in_range = terrain.moves().jump_range.is_none_or(|range| a.span(b) <= range);
            terrain.moves().neighbours.steps().iter().any(|&step| terrain.step(a, step) == Some(b))
                || in_range && terrain.portal(a).is_some() && terrain.portal(a) == terrain.portal(b)
                || at.iter().any(|place| place.contains(a) && place.contains(b))
                || opened.contains(&(a.min(b), a.max(b)))
        };
        let mut seen = BTreeSet::from([start]);
        let mut waiting = vec![start];
        while let Some(cell) = waiting.pop() {
            waiting.extend(free.iter().filter(|&&next| is_move(cell, next) && seen.insert(next)));
        }
        seen
    }

    #[test]
    fn a_corner_is_named_exactly_when_a_flood_cannot_cross_the_bridge() {
        let control = Control::default();
        on_every_backend(|rng| {
            let mut named = 0;
            for _ in 0..300 {
                let shape = random_shape(rng, 7);
                let mut recipe = Recipe::draw(rng, shape).for_bridge();
                recipe.land = 0.2 + 0.7 * rng.f64();
                recipe.barriers = 0.5 * rng.f64();
                if rng.u8(..4) > 0 {
                    recipe.moves.neighbours = Neighbours::Eight;
                }
                let terrain = recipe.terrain(rng);
                let at: Vec<_> = (0..rng.usize(..7).saturating_sub(2)).map(|_| random_place(rng, shape)).collect();
                let joined =
                    bridge(&terrain, &BridgeOptions::default().with_places(at.clone()).with_effort(0), &control)
                        .unwrap();

                let patches = patches(&terrain, &control).unwrap();
                let end = |&end: &usize| at.get(end - 1).cloned().unwrap_or_else(|| patches.place(end).unwrap());
                let can_be_crossed = |opened: &[(Cell, Cell)]| {
                    joined.groups.iter().all(|group| {
                        let mut cells = Vec::from_iter(group.iter().flat_map(|n| Vec::from_iter(end(n).cells())));
                        cells.retain(|&cell| terrain.kind(cell) != Kind::Barrier);
                        let reached = cells.first().map(|&first| flood(&terrain, &at, &joined.cells, first, opened));
                        reached.is_none_or(|reached| cells.iter().all(|cell| reached.contains(cell)))
                    })
                };
                let found = shut_corner(&terrain, &at, &joined, &control).unwrap();
                assert_eq!(found.is_none(), can_be_crossed(&[]), "{terrain:?} {at:?}");
                if let Some((upper, lower)) = found {
                    assert!(terrain.land().contains(upper) && terrain.land().contains(lower));
                    assert_eq!((lower.row - upper.row, lower.col.abs_diff(upper.col)), (1, 1));
                    assert!(!flood(&terrain, &at, &joined.cells, upper, &[]).contains(&lower));
                    assert!(can_be_crossed(&Vec::from_iter(shut_corners(&terrain))));
                    named += 1;
                }
            }
            assert!(named > 10, "{named}");
        });
    }

    #[test]
    fn a_corner_that_leads_nowhere_is_not_the_one_named() {
        let grid = drawn("#XXX X##X XXX#");
        let control = Control::default();
        let terrain = built(Terrain::builder(&grid).neighbours(Neighbours::Eight));
        let corner = |at: [(usize, usize); 2]| {
            let options = BridgeOptions::default().with_places(at.map(Place::from).into());
            shut_corner(&terrain, &options.at, &bridge(&terrain, &options, &control).unwrap(), &control).unwrap()
        };
        assert_eq!(corner([(1, 1), (2, 3)]), Some(((1, 2).into(), (2, 3).into())));
        assert_eq!(corner([(1, 1), (1, 2)]), None);
    }
}
