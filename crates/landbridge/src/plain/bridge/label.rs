//! The patches, by union-find.

use super::MOST_VISITS;
use crate::plain::too_slow;
use crate::terrain::{MinPatch, Place, Terrain};
use crate::{Control, Event, Result};

/// The patches that count, in order.
pub(in crate::plain) fn label(terrain: &Terrain, control: &Control) -> Result<Vec<Place>> {
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            (parents[at], at) = (parents[parents[at]], parents[at]);
        }
        at
    }
    let shape = terrain.shape();
    let land = terrain.land();
    if control.listening() && shape.size() as f64 > MOST_VISITS {
        return Err(too_slow(format!("it would label {} cells", shape.size()), control));
    }
    let mut parents = Vec::from_iter(0..shape.size());
    for cell in land.cells() {
        control.advance("labelling", cell.row, shape.rows())?;
        let around = terrain.moves().neighbours.steps().iter().filter_map(|&step| shape.step(cell, step));
        for next in around.filter(|&next| land.contains(next)) {
            let [one, other] = [cell, next].map(|cell| root(&mut parents, shape.index(cell)));
            parents[one.max(other)] = one.min(other);
        }
    }
    let mut cells: Vec<_> = land.cells().map(|cell| (root(&mut parents, shape.index(cell)), cell)).collect();
    cells.sort_unstable();
    let counts = |patch: &Place| match terrain.min_patch() {
        None => true,
        Some(MinPatch::Cells(least)) => patch.count() as u64 >= least,
        Some(MinPatch::SquareMetres(least)) => {
            patch.cells().filter_map(|cell| terrain.spacing().area_at(cell)).sum::<f64>() >= least * (1.0 - 1e-12)
        }
    };
    let patches = cells.chunk_by(|a, b| a.0 == b.0).map(|patch| Place::from_cells(patch.iter().map(|cell| cell.1)));
    let patches: Vec<_> = patches.filter(counts).collect();
    control.emit(|| Event::Counted { patches: patches.len() });
    Ok(patches)
}
