use super::*;
use crate::plain::distance::distance as plain;
use crate::testing::{built, grid_of, on_every_backend, pick, random_place};
use crate::{Control, DistanceOptions, Grid, Place, distance};

type Found = (Vec<f64>, usize, f64);

/// What whole sweeps find, unless they are not taken or give up.
fn spread(terrain: &Terrain, source: &Place, ceiling: f64, allowance: usize) -> Option<Found> {
    let travel = Travel::new(terrain, &Control::default()).unwrap();
    let mut totals = vec![-1.0; terrain.shape().size()];
    let starts = source.cells().filter(|&cell| !terrain.barriers().contains(cell));
    let tally = WholeSweeps::new(&travel)?.spread(starts, &mut totals, (ceiling, allowance), |_| Ok(())).unwrap()?;
    Some((totals, tally.0, tally.1))
}

fn costing<'a>(grid: &'a Grid) -> Terrain<'a> {
    built(Terrain::builder(grid).costs_from_values())
}

#[test]
fn whole_sweeps_match_the_plain_solver() {
    on_every_backend(|rng| {
        for _ in 0..60 * usize::from(simd::avx2().is_some()) {
            let cols = pick(rng, [13, 16, 25, 32, 37, 48, 50]);
            let shape = Shape::new(rng.usize(1..50), cols).unwrap();
            let (barriers, most) = (pick(rng, [0.0, 0.1, 0.35]), pick(rng, [1, 9, 100, 65_536]));
            let mut cost = |_| if rng.f64() < barriers { -1 } else { rng.i32(0..=most) };
            let grid = if most <= 100 { grid_of(shape, |cell| cost(cell) as i8) } else { grid_of(shape, cost) };
            let builder = Terrain::builder(&grid).costs_from_values();
            let terrain = built(if rng.bool() { builder.land("1".parse().unwrap()) } else { builder });
            let source = random_place(rng, shape);
            let mut right = plain(&terrain, std::slice::from_ref(&source)).0;
            let ceiling =
                if rng.bool() { f64::INFINITY } else { right[rng.usize(..right.len())] + pick(rng, [0.0, 0.5]) };
            right.iter_mut().filter(|total| **total >= ceiling).for_each(|total| *total = f64::INFINITY);
            let finite = right.iter().copied().filter(|total| total.is_finite());
            let (reached, greatest) = (finite.clone().count(), finite.fold(0.0, f64::max));
            assert_eq!(spread(&terrain, &source, ceiling, 1 << 30), Some((right, reached, greatest)));
        }
    });
}

#[test]
fn totals_too_large_for_32_bits_are_left_to_floats() {
    let grid = grid_of(Shape::new(2, 16).unwrap(), |_| MOST_COST);
    let (terrain, source) = (costing(&grid), Place::from((0, 0)));
    assert_eq!(spread(&terrain, &source, f64::INFINITY, 1 << 30), None);
    let surface = distance(&terrain, &[source], &DistanceOptions::default(), &Control::default()).unwrap();
    assert_eq!((surface.reached, surface.max), (32, Some(17.0 * f64::from(MOST_COST))));
}

#[test]
fn a_winding_passage_is_left_to_the_queue() {
    let wall = |cell: Cell| cell.row % 2 == 1 && cell.col != (1 - cell.row / 2 % 2) * 59;
    let grid = grid_of(Shape::new(41, 60).unwrap(), |cell| if wall(cell) { -1i8 } else { 1 });
    let tally = |allowance| spread(&costing(&grid), &(0, 0).into(), f64::INFINITY, allowance).map(|it| (it.1, it.2));
    assert_eq!([tally(500), tally(1 << 30)], [None, simd::avx2().map(|_| (1280, 1280.0))]);
}
