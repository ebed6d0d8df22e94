//! Whether a cut that parts two places for 4 neighbours leaves them joined for 8.

use super::Cut;
use super::sides::{are_joined, land_and_places};
use crate::grid::Cell;
use crate::terrain::{Neighbours, Place, Terrain};
use crate::{Control, Result};

/// Whether 8 neighbours would still join two places, once the cells of their cut for 4 neighbours are gone.
///
/// `cut` must be what [`cut_between`](crate::cut_between) gave for this terrain and these places. As there, a place is
/// land, less its barrier cells, and land joins at every corner. It is false if the terrain has more than 4 neighbours
/// or a brush, or if the cut has no cost.
///
/// A cut with a diagonal step through land is settled by its own cells. Any other takes a few passes over the bit
/// masks, and one labelling if some land touches only at a corner.
///
/// ```
/// use landbridge::{Control, Grid, Terrain, cut_between, cut_leaks};
///
/// let grid = Grid::from_rows(&[[1, 1], [0, 1]])?;
/// let control = Control::default();
/// let terrain = Terrain::new(&grid)?;
/// let (a, b) = ((0, 0).into(), (1, 1).into());
/// let cut = cut_between(&terrain, &a, &b, 0, &control)?;
/// assert!(cut.cost == Some(1.0) && cut_leaks(&terrain, &a, &b, &cut, &control)?);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn cut_leaks(terrain: &Terrain, a: &Place, b: &Place, cut: &Cut, control: &Control) -> Result<bool> {
    if terrain.moves().neighbours.diagonal() || terrain.given_brush().is_some() || cut.cost.is_none() {
        return Ok(false);
    }
    let shape = terrain.shape();
    a.check(shape)?;
    b.check(shape)?;
    if let Some(cell) = cut.cells.iter().find(|&&cell| !shape.contains(cell)) {
        return Err(shape.off_grid(cell));
    }
    if cut.cells.iter().any(|&cell| can_be_passed(terrain, cut, cell)) {
        return Ok(true);
    }
    control.reserve(3 * size_of_val(terrain.land().words()) as u64)?;
    let (mut land, places) = land_and_places(terrain, [a, b]);
    cut.cells.iter().for_each(|&cell| land.remove(cell));
    if land.corner_contacts().next().is_none() {
        return Ok(false);
    }
    are_joined(&land, &places, Neighbours::Eight, control)
}

/// Whether diagonal steps are sure to lead round one cell of a cut, from one side to the other.
///
/// No cell of a cut is needless, so each borders on both sides. Of its four neighbours, any in its row touches any in
/// its column at a corner. So if land is left in both its row and its column, all its neighbours are joined.
fn can_be_passed(terrain: &Terrain, cut: &Cut, cell: Cell) -> bool {
    let is_left = |next: Cell| terrain.land().contains(next) && cut.cells.binary_search(&next).is_err();
    let has_land = |steps: [_; 2]| steps.into_iter().filter_map(|step| terrain.shape().step(cell, step)).any(is_left);
    has_land([(0, -1), (0, 1)]) && has_land([(-1, 0), (1, 0)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Recipe, on_every_backend, random_place, random_shape};
    use crate::{Kind, Mask, cut_between, plain};

    #[test]
    fn a_cut_leaks_exactly_when_a_flood_with_eight_neighbours_passes_it() {
        let control = Control::default();
        on_every_backend(|rng| {
            // How often each answer came: without cells, and with.
            let mut seen = [[0; 2]; 2];
            for _ in 0..1500 {
                let shape = random_shape(rng, 9);
                let mut recipe = Recipe::draw(rng, shape);
                recipe.land = 0.5 + 0.6 * rng.f64();
                recipe.portals = 0.0;
                let terrain = recipe.terrain(rng);
                let [a, b] = [(); 2].map(|()| random_place(rng, shape));
                let cut = cut_between(&terrain, &a, &b, rng.usize(..4) / 3, &control).unwrap();

                let land = Mask::from_fn(shape, |cell| match terrain.kind(cell) {
                    Kind::Water => a.contains(cell) || b.contains(cell),
                    kind => kind == Kind::Land,
                });
                let holds = |piece: &[Cell], place: &Place| piece.iter().any(|&cell| place.contains(cell));
                let pieces = plain::pieces_without(&land, &cut.cells, Neighbours::Eight);
                let joined = pieces.iter().any(|piece| holds(piece, &a) && holds(piece, &b));
                let applies = recipe.moves.neighbours == Neighbours::Four && cut.cost.is_some();
                assert_eq!(cut_leaks(&terrain, &a, &b, &cut, &control), Ok(applies && joined), "{terrain:?} {cut:?}");
                seen[usize::from(!cut.cells.is_empty())][usize::from(joined)] += usize::from(applies);
            }
            assert!(seen.as_flattened().iter().all(|&count| count > 10), "{seen:?}");
        });
    }
}
