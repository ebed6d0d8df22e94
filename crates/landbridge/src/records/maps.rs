//! Seeded maps, moves and places.

use fastrand::Rng;

use crate::testing::{built, grid_of, random_cell, random_shape};
use crate::{Corners, Edge, Metric, Neighbours, Place, Shape, Spacing, Terrain};

/// The shares of a map's cells that are barriers, land and portals, at most.
type Shares = [f64; 3];

pub(super) fn pick<T: Copy, const N: usize>(rng: &mut Rng, choices: [T; N]) -> T {
    choices[rng.usize(..N)]
}

/// Its numbers come from arithmetic alone, which every machine rounds alike.
pub(super) fn map(rng: &mut Rng, shape: Shape, shares: Shares, moves: (Neighbours, Metric)) -> Terrain<'static> {
    let [barriers, land, portals] = shares.map(|most| most * (0.5 + 0.5 * rng.f64()));
    let kinds = grid_of(shape, |_| match [rng.f64() < barriers, rng.f64() < land, rng.f64() < portals] {
        [true, ..] => -1,
        [_, _, true] => rng.i8(2..4),
        [_, land, _] => i8::from(land),
    });
    let form = rng.u8(..9);
    let costs = match form {
        0 | 1 => grid_of(shape, |_| rng.u8(form..4)),
        2 => grid_of(shape, |_| rng.u8(1..)),
        3 => grid_of(shape, |_| 10 * rng.u32(1..1000)),
        _ => grid_of(shape, |_| 0.05 + rng.f64()),
    };
    let rules = Terrain::builder(&kinds).portals("2-9".parse().unwrap()).neighbours(moves.0).metric(moves.1);
    let rules = rules.corners(pick(rng, [Corners::Squeeze, Corners::Graze, Corners::Avoid]));
    let rules = rules.jump_range(rng.bool().then(|| rng.usize(1..9)));
    let length = |row: usize, (down, right): (isize, isize)| {
        ((down * down) as f64 + (right * right) as f64 * 20.0 / (row + 9) as f64).sqrt()
    };
    let by_row = rng.u8(..4) == 0;
    let rules = if by_row { rules.spacing(Spacing::by_row(shape.rows(), length, |_| 1.0)) } else { rules };
    built(if form < 6 { rules.costs(&costs) } else { rules }).into_owned()
}

pub(super) fn cell_moves(rng: &mut Rng) -> (Neighbours, Metric) {
    (pick(rng, [Neighbours::Four, Neighbours::Eight]), Metric::Cells)
}

pub(super) fn any_moves(rng: &mut Rng) -> (Neighbours, Metric) {
    let by_distance = (pick(rng, [Neighbours::Four, Neighbours::Eight, Neighbours::Sixteen]), Metric::Distance);
    if rng.bool() { by_distance } else { cell_moves(rng) }
}

pub(super) fn place(rng: &mut Rng, shape: Shape) -> Place {
    match rng.u8(..8) {
        0 => Place::edge(shape, pick(rng, [Edge::North, Edge::South, Edge::East, Edge::West])),
        1 => Place::from_cells([(); 3].map(|()| random_cell(rng, shape))),
        _ => random_cell(rng, shape).into(),
    }
}

pub(super) fn map_with_ends(
    rng: &mut Rng,
    most: usize,
    shares: Shares,
    moves: (Neighbours, Metric),
) -> (Terrain<'static>, Place, Place) {
    let shape = random_shape(rng, most);
    (map(rng, shape, shares, moves), place(rng, shape), place(rng, shape))
}
