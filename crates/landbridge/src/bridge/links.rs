//! Splits the cells of a bridge into stretches, and finds what each touches.

use super::Link;
use super::ends::Ends;
use crate::grid::{Cell, Mask, Run};
use crate::patches::Components;
use crate::terrain::Terrain;
use crate::union_find;
use crate::{Control, Result};

/// The links that `cells` form, in the order of their first cells. The cells come row by row.
pub(crate) fn links(terrain: &Terrain, ends: &Ends, cells: &[Cell]) -> Result<Vec<Link>> {
    if cells.is_empty() {
        return Ok(Vec::new());
    }
    let shape = terrain.shape();
    let steps = terrain.moves().neighbours.steps();
    let built = Mask::from_cells(shape, cells.iter().copied());
    let indices: Vec<_> = cells.iter().map(|&cell| shape.index(cell) as u32).collect();
    let mut sets = Vec::from_iter(0..cells.len() as u32);
    let mut contacts = Vec::new();
    for (at, &cell) in (0..).zip(cells) {
        let around = steps.iter().filter_map(|&step| terrain.step(cell, step));
        for next in around.chain([cell]) {
            let index = shape.index(next) as u32;
            if next < cell && built.contains(next) {
                union_find::union(&mut sets, at, indices.partition_point(|&other| other < index) as u32);
            } else if terrain.land().contains(next) || matches!(ends, Ends::Places(_)) {
                contacts.push((index, at));
            }
        }
    }
    let mut links =
        vec![Link { patches: Vec::new(), cost: 0.0, cells: Vec::new() }; union_find::number_sets(&mut sets) as usize];
    for (&cell, &number) in cells.iter().zip(&sets) {
        let link = &mut links[number as usize - 1];
        link.cells.push(cell);
        link.cost += terrain.cost_unchecked(cell);
    }

    contacts.sort_unstable();
    let mut next = 0;
    let mut touch = |run: Run, ends: &[u32]| {
        let [start, end] = [run.start, run.end].map(|col| run.row * shape.cols() as u32 + col);
        // Runs mostly come in order, and then this one's contacts follow the last one's.
        let is_earlier = |contact: &(u32, u32)| contact.0 < start;
        if contacts.get(next).is_some_and(is_earlier) || !contacts[..next].last().is_none_or(is_earlier) {
            next = contacts.partition_point(is_earlier);
        }
        for &(_, at) in contacts[next..].iter().take_while(|contact| contact.0 < end) {
            next += 1;
            let patches = &mut links[sets[at as usize] as usize - 1].patches;
            if !patches.iter().rev().take(ends.len()).copied().eq(ends.iter().rev().map(|&end| end as usize)) {
                patches.extend(ends.iter().map(|&end| end as usize));
            }
        }
    };
    ends.runs().for_each(|(run, end)| touch(run, &[end]));
    if matches!(ends, Ends::Places(_)) {
        // A cancelled run still lists its links.
        let patches = Components::of(terrain.land(), steps.len() > 4, &Control::default())?;
        let standing = places_on_patches(terrain.land(), &patches, ends);
        patches.runs(terrain.land()).for_each(|(run, patch)| touch(run, &standing[patch as usize]));
    }
    for link in &mut links {
        link.patches.sort_unstable();
        link.patches.dedup();
    }
    Ok(links)
}

/// The places that have a cell on each patch. A link to the patch is a link to them.
pub(super) fn places_on_patches(land: &Mask, patches: &Components, places: &Ends) -> Vec<Vec<u32>> {
    let mut standing = vec![Vec::new(); patches.count() + 1];
    for (run, place) in places.runs() {
        let begins = |cell: &Cell| cell.col == run.start as usize || !land.contains(Cell::new(cell.row, cell.col - 1));
        for cell in run.cells().filter(|&cell| land.contains(cell)).filter(begins) {
            let here = &mut standing[patches.label_at(land, cell) as usize];
            if here.last() != Some(&place) {
                here.push(place);
            }
        }
    }
    standing
}
