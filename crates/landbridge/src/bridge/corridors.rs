//! Merges the links of a bridge into whole corridors, where they share a stepping stone or a portal.

use super::Link;
use super::ends::Ends;
use super::ground::Ground;
use super::links::places_on_patches;
use crate::grid::{Cell, Mask};
use crate::patches::Components;
use crate::terrain::Terrain;
use crate::{Control, Result, union_find};

/// What lies between links. The *parts* of corridors are the links, then the pieces of land, then the portals.
struct Stones<'a> {
    terrain: &'a Terrain<'a>,
    pieces: Components,
    /// The ends that each piece of land is, or that stand on it. A piece with none is a stepping stone.
    held: Vec<Vec<u32>>,
    /// The portals that are in no place.
    portals: Option<Mask>,
    first_piece: usize,
}

/// The corridors, in the order of their first cells, or `None` if nothing can lie between links.
pub(crate) fn corridors(terrain: &Terrain, ends: &Ends, links: &[Link]) -> Result<Option<Vec<Link>>> {
    let has_stones = match ends {
        Ends::Patches(patches) => terrain.min_patch().is_some() && patches.components().labels().contains(&0),
        Ends::Places(_) => terrain.land().any(),
    };
    if links.is_empty() || !has_stones && !terrain.has_portals() {
        return Ok(None);
    }
    // A cancelled run still lists its corridors.
    let control = &Control::default();
    let ground = Ground::new(terrain, ends, control)?;
    let stones = Stones::new(terrain, ends, links.len(), control)?;
    let parts = stones.first_portal() + terrain.portals().map_or(0, |portals| portals.count());
    let mut sets = Vec::from_iter(0..parts as u32);
    let mut touched = Vec::new();
    let mut join_around = |part: u32, cell: Cell| {
        ground.moves(cell, |_, _, next| {
            stones.part(next).into_iter().for_each(|other| _ = union_find::union(&mut sets, part, other))
        });
    };
    for (part, link) in (0..).zip(links) {
        link.cells.iter().for_each(|&cell| join_around(part, cell));
    }
    for portal in stones.portals.iter().flat_map(Mask::cells) {
        let part = stones.part(portal).expect("a portal outside the places is a part");
        join_around(part, portal);
        ground.moves(portal, |_, _, next| touched.extend(stones.ends_on(next).iter().map(|&end| (part, end))));
    }
    if matches!(ends, Ends::Places(_)) {
        for (run, end) in ends.runs() {
            for cell in run.cells().filter(|&cell| ground.is_open(cell) && !terrain.land().contains(cell)) {
                ground.moves(cell, |_, _, next| touched.extend(stones.part(next).map(|part| (part, end))));
            }
        }
    }

    // The links are the first parts, so the sets that hold one get the first numbers.
    union_find::number_sets(&mut sets);
    let count = sets[..links.len()].iter().max().map_or(0, |&last| last as usize);
    let mut corridors = vec![Link { patches: Vec::new(), cost: 0.0, cells: Vec::new() }; count];
    for (link, &number) in links.iter().zip(&sets) {
        let corridor = &mut corridors[number as usize - 1];
        corridor.patches.extend(&link.patches);
        corridor.cells.extend(&link.cells);
        corridor.cost += link.cost;
    }
    for (part, end) in touched {
        corridors.get_mut(sets[part as usize] as usize - 1).into_iter().for_each(|one| one.patches.push(end as usize));
    }
    for corridor in &mut corridors {
        corridor.cells.sort_unstable();
        corridor.patches.sort_unstable();
        corridor.patches.dedup();
    }
    Ok(Some(corridors))
}

impl<'a> Stones<'a> {
    fn new(terrain: &'a Terrain<'a>, ends: &Ends, first_piece: usize, control: &Control) -> Result<Self> {
        let pieces = Components::of(terrain.land(), terrain.moves().neighbours.diagonal(), control)?;
        let mut portals = terrain.portals().map(|portals| portals.mask().clone());
        let held = match ends {
            Ends::Places(_) => {
                if let Some(portals) = &mut portals {
                    ends.runs().flat_map(|(run, _)| run.cells()).for_each(|cell| portals.remove(cell));
                }
                places_on_patches(terrain.land(), &pieces, ends)
            }
            Ends::Patches(patches) => {
                let mut held = vec![Vec::new(); pieces.count() + 1];
                for (&piece, &patch) in pieces.labels().iter().zip(patches.components().labels()) {
                    if patch != 0 && held[piece as usize].is_empty() {
                        held[piece as usize].push(patch);
                    }
                }
                held
            }
        };
        Ok(Self { terrain, pieces, held, portals, first_piece })
    }

    fn first_portal(&self) -> usize {
        self.first_piece + self.held.len()
    }

    fn ends_on(&self, cell: Cell) -> &[u32] {
        &self.held[self.pieces.label_at(self.terrain.land(), cell) as usize]
    }

    /// The stepping stone or the portal at a cell.
    fn part(&self, cell: Cell) -> Option<u32> {
        let part = match self.pieces.label_at(self.terrain.land(), cell) as usize {
            0 => {
                self.portals.as_ref().filter(|portals| portals.contains(cell))?;
                self.first_portal() + self.terrain.portals()?.rank(cell)?
            }
            piece => self.held[piece].is_empty().then_some(self.first_piece + piece)?,
        };
        Some(part as u32)
    }
}
