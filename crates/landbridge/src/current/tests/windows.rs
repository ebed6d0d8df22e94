//! The moving window.

use super::{Parts, assert_same_map};
use crate::testing::{built, grid_of, on_every_backend, pick};
use crate::{Cell, Circuit, Control, Neighbours, Shape, Terrain, WindowOptions, WindowTile, plain};

fn random_options(rng: &mut fastrand::Rng) -> WindowOptions {
    WindowOptions {
        block: pick(rng, [1, 2, 3, 3, 5]),
        buffer: pick(rng, [0, 0, 1, 2]),
        correct_artifacts: rng.u8(..4) > 0,
        potential: true,
        ..WindowOptions::new(rng.usize(1..6))
    }
}

#[test]
fn windows_are_as_the_plain_twin_has_them() {
    on_every_backend(|rng| {
        for _ in 0..25 {
            let parts = Parts::draw(rng, 12, |recipe| (recipe.portals, recipe.land) = (0.0, recipe.land * 0.1));
            let (circuit, shape, options) = (parts.circuit(), parts.terrain.shape(), random_options(rng));
            let is_given = rng.bool();
            let strength = |cell| match parts.terrain.cost(cell) {
                _ if is_given => pick(rng, [f64::NAN, -1.0, 0.0, 0.3, 2.0]),
                _ if parts.within.as_ref().is_some_and(|within| !within.contains(cell)) => 0.0,
                0.0 => 1.0,
                cost => 1.0 / cost,
            };
            let strengths: Vec<_> = shape.cells().map(strength).collect();
            let found = circuit.windows(is_given.then_some(&strengths), &options, &Control::default()).unwrap();
            let (count, [current, potential]) = plain::current::windows(&circuit, &strengths, &options);
            assert_eq!(found.windows, count);
            assert_same_map(&found.current, &current);
            assert_same_map(found.potential.as_ref().unwrap(), &potential);
        }
    });
}

#[test]
fn tiles_add_up_to_the_whole_grid() {
    on_every_backend(|rng| {
        let (shape, options) = (Shape::new(23, 31).unwrap(), random_options(rng));
        let costs: Vec<_> =
            shape.cells().map(|_| if rng.u8(..60) == 0 { 0 } else { pick(rng, [-1, 1, 1, 7, 90]) }).collect();
        let solve = |rows: std::ops::Range<usize>, cols: std::ops::Range<usize>, tile| {
            let cost = |cell: Cell| costs[shape.index(Cell::new(rows.start + cell.row, cols.start + cell.col))];
            let grid = grid_of(Shape::new(rows.len(), cols.len()).unwrap(), cost);
            let terrain = built(Terrain::builder(&grid).costs_from_values().neighbours(Neighbours::Eight));
            Circuit::new(&terrain)
                .windows(None, &WindowOptions { tile, ..options.clone() }, &Control::default())
                .unwrap()
        };
        let whole = solve(0..23, 0..31, None);
        let (mut count, mut sum) = (0, vec![0.0; shape.size()]);
        for (rows, cols) in [(0..10, 0..17), (0..10, 17..31), (10..23, 0..8), (10..23, 8..31)] {
            let widened = |lines: &std::ops::Range<usize>, len: usize| {
                lines.start.saturating_sub(options.reach())..len.min(lines.end + options.reach())
            };
            let (held_rows, held_cols) = (widened(&rows, 23), widened(&cols, 31));
            let tile = WindowTile::new(Cell::new(held_rows.start, held_cols.start), rows.clone(), cols.clone());
            let share = solve(held_rows.clone(), held_cols.clone(), Some(tile));
            count += share.windows;
            let cells = held_rows.flat_map(|row| held_cols.clone().map(move |col| Cell::new(row, col)));
            for (cell, current) in cells.zip(share.current) {
                sum[shape.index(cell)] += current;
                let is_deep = |line: usize, lines: &std::ops::Range<usize>| {
                    line >= lines.start + options.reach() && line + options.reach() < lines.end
                };
                if is_deep(cell.row, &rows) && is_deep(cell.col, &cols) {
                    assert_eq!(current.to_bits(), whole.current[shape.index(cell)].to_bits());
                }
            }
        }
        assert_eq!(count, whole.windows);
        assert_same_map(&sum, &whole.current);
    });
}
