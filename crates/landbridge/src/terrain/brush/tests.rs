use fastrand::Rng;

use super::*;
use crate::grid::{Cell, Mask};
use crate::testing::{built, drawn, grid_of, on_every_backend, pick, random_cell, random_shape, settings_in};
use crate::{Control, Metric, Neighbours, Place, Terrain};

fn random_brush(rng: &mut Rng) -> Brush {
    Brush::new(rng.usize(1..8), pick(rng, [BrushShape::Disc, BrushShape::Square])).unwrap()
}

/// The brush's cells at a position, unless one is off the grid.
fn held(brush: Brush, shape: Shape, at: Cell) -> Option<Vec<Cell>> {
    brush.offsets().map(|offset| shape.step(at, offset)).collect()
}

#[test]
fn a_disc_keeps_the_cells_within_half_its_width_of_its_centre() {
    for width in 1..40 {
        let middle = (width - 1) as f64 / 2.0;
        let block = (0..width).flat_map(|row| (0..width).map(move |col| (row, col)));
        let kept = block.filter(|&(row, col)| (row as f64 - middle).hypot(col as f64 - middle) <= width as f64 / 2.0);
        let expected: Vec<_> = kept.map(|(row, col)| (row - (width - 1) / 2, col - (width - 1) / 2)).collect();
        assert_eq!(Vec::from_iter(Brush::new(width as usize, BrushShape::Disc).unwrap().offsets()), expected);
    }
    assert!(Brush::new(0, BrushShape::Disc).is_err() && Brush::new(1_000_000_001, BrushShape::Square).is_err());
}

#[test]
fn fitting_covering_and_ends_agree_with_their_definitions() {
    on_every_backend(|rng| {
        for _ in 0..60 {
            let (brush, shape, control) = (random_brush(rng), random_shape(rng, 16), Control::default());
            let share = rng.f64() * 0.06;
            let barriers = Mask::from_fn(shape, |_| rng.f64() < share);
            let fits = brush.clear_of(&barriers, &control).unwrap();
            let is_clear = |cells: Vec<Cell>| cells.iter().all(|&cell| !barriers.contains(cell));
            assert_eq!(fits, Mask::from_fn(shape, |at| held(brush, shape, at).is_some_and(is_clear)));

            let some = Mask::from_cells(shape, fits.cells().filter(|_| rng.bool()));
            let covered = Mask::from_cells(shape, some.cells().flat_map(|at| held(brush, shape, at).unwrap()));
            assert_eq!(brush.covered_from(&Place::from(&some), shape), Place::from(&covered));

            let place = Place::from_cells((0..rng.usize(1..4)).map(|_| random_cell(rng, shape)));
            let mut ends: Vec<_> = place.cells().filter(|&cell| fits.contains(cell)).collect();
            if ends.is_empty() {
                let covers = |&at: &Cell| held(brush, shape, at).unwrap().iter().any(|&cell| place.contains(cell));
                ends = fits.cells().filter(covers).collect();
            }
            assert_eq!(brush.ends(&place, &fits), Place::from_cells(ends));
        }
    });
}

#[test]
fn sums_and_crescents_are_those_of_their_cells() {
    on_every_backend(|rng| {
        for _ in 0..40 {
            let (brush, shape) = (random_brush(rng), random_shape(rng, 16));
            let kinds = grid_of(shape, |_| if rng.u8(..70) == 0 { -1 } else { i8::from(rng.u8(..4) == 0) });
            let costs = grid_of(shape, |_| rng.u16(..300));
            let terrain = built(Terrain::builder(&kinds).costs(&costs).brush(brush));
            let fits = terrain.fits(&Control::default()).unwrap();
            let cost_of = |cells: Vec<Cell>| cells.into_iter().map(|cell| terrain.cost(cell)).sum::<f64>();
            let mut sums = Vec::new();
            BrushSums::new(&terrain).for_each(&Place::from(&fits), |at, sum| sums.push((at, sum)));
            assert_eq!(sums, Vec::from_iter(fits.cells().map(|at| (at, cost_of(held(brush, shape, at).unwrap())))));

            let crescents = Crescents::new(&terrain);
            for (number, &step) in Neighbours::Eight.steps().iter().enumerate() {
                for from in fits.cells() {
                    let Some(to) = shape.step(from, step).filter(|&to| fits.contains(to)) else { continue };
                    let [before, mut new] = [from, to].map(|at| held(brush, shape, at).unwrap());
                    new.retain(|cell| !before.contains(cell));
                    assert_eq!(crescents.cost(to, number), cost_of(new));
                }
            }
        }
    });
}

#[test]
fn a_wide_brush_takes_no_portals_or_knights_moves() {
    let (grid, control) = (drawn("2..2 ...."), Control::default().typed_errors());
    let wide = || Terrain::builder(&grid).portals("2".parse().unwrap()).brush(Brush::new(2, BrushShape::Disc).unwrap());
    assert_eq!(settings_in(&built(wide()).fits(&control).unwrap_err()), ["width"]);
    let knights = wide().portals("9".parse().unwrap()).land("2".parse().unwrap());
    let knights = built(knights.neighbours(Neighbours::Sixteen).metric(Metric::Distance));
    assert_eq!(settings_in(&knights.fits(&control).unwrap_err()), ["width", "neighbours"]);
}
