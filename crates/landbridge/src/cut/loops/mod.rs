//! The minimum cut between two connected places, as the shortest loop that separates them.
//!
//! A grid is planar, so a cut is a closed loop of removed land and free water with one place inside it. Take a
//! least-cost path from one place to the other, and call it the *seam*. Some cheapest loop crosses it just once (Itai
//! and Shiloach 1979). So a *fence* along the seam's left side forbids the steps that cross it, and a loop becomes a
//! plain path: it starts on the seam, leaves by the right, goes round a place, and comes back to the fence at the very
//! point where it started. Each such point is a *gate*.
//!
//! ```text
//!     . . > > > v . . . . . .
//!     . . ^ A A v . . . . B B        A, B   the places
//!     . . ^ A A = = = = = B B        =      the seam, with the fence above it
//!     . . ^ < < < . . . . . .        > v    a loop through the seam's first gate
//! ```
//!
//! A search for each gate would take too long, and [`gates`] gets by with few. [`seam`] finds the seam and its gates,
//! and raises fences. Both run on a [`field`], which is the grid made ready for many searches.

mod around;
mod field;
mod gates;
mod mark;
mod price;
mod seam;

use field::{Fence, Field};
use price::Price;

use super::lattice::Site;
use super::sides::Sides;
use crate::grid::Cell;
use crate::terrain::Terrain;
use crate::trace::Detail;
use crate::{Control, Result};

/// Its crossings, their copies, and their arrivals.
const BYTES_A_SEAM_SITE: u64 = 200;

/// The land cells of the cheapest loop, in any order and perhaps repeated, where no cell costs more than `ceiling`.
pub(super) fn cheapest(
    terrain: &Terrain,
    sides: &Sides,
    wires: &[Site],
    ceiling: f64,
    control: &Control,
) -> Result<Vec<Cell>> {
    if terrain.cost_range().whole && ceiling <= u8::MAX.into() {
        cheapest_on(Field::<u8>::new(terrain, sides, wires, ceiling, control)?, sides, control)
    } else {
        cheapest_on(Field::<f64>::new(terrain, sides, wires, ceiling, control)?, sides, control)
    }
}

fn cheapest_on<P: Price>(mut field: Field<P>, sides: &Sides, control: &Control) -> Result<Vec<Cell>> {
    let lattice = field.lattice;
    let place_to_place = field.seam(sides, control)?;
    control.detail(|| Detail::Seam { path: place_to_place.iter().filter_map(|&site| lattice.cell(site)).collect() });
    control.reserve(BYTES_A_SEAM_SITE * place_to_place.len() as u64)?;
    let crossings = field.crossings(&place_to_place);
    field.raise(Fence::Seam, &crossings);
    let seam = &place_to_place[1..place_to_place.len() - 1];
    let sites = gates::cheapest_loop(field, seam, &crossings, control)?;
    let cells = sites.into_iter().filter_map(|site| lattice.cell(site));
    Ok(cells.filter(|&cell| sides.removable.contains(cell)).collect())
}
