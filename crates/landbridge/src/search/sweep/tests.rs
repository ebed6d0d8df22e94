use super::crew::VISITS_IN_A_RUN;
use super::*;
use crate::testing::{grid_of, on_any_machine, on_every_backend};
use crate::{Grid, Shape};

/// Sweeps from the first cell until they settle or fall behind.
fn sweep(grid: &Grid, allowance: usize) -> (Vec<f64>, usize, bool) {
    let terrain = Terrain::new(grid).unwrap();
    let travel = Travel::new(&terrain, &crate::Control::default()).unwrap();
    let mut sweeps = Sweeps::new(&travel);
    let mut totals = vec![f64::INFINITY; grid.shape().size()];
    totals[0] = 0.0;
    sweeps.wake(Cell::new(0, 0), 0.0);
    sweeps.crew.allow(allowance);
    let mut reached = 1;
    while !sweeps.crew.settled() && !sweeps.crew.behind() {
        reached += sweeps.run(&mut totals, f64::INFINITY);
    }
    (totals, reached, sweeps.crew.settled())
}

#[test]
fn sweeps_keep_ahead_on_open_ground() {
    let shape = Shape::new(100, 86).unwrap();
    let spans: Vec<_> = shape.cells().map(|cell| (cell.row + cell.col) as f64).collect();
    on_every_backend(|_| assert_eq!(sweep(&grid_of(shape, |_| 0u8), 500), (spans.clone(), shape.size(), true)));
}

#[test]
fn sweeps_fall_behind_in_a_winding_passage_but_can_finish_it() {
    let wall = |cell: Cell| cell.row % 2 == 1 && cell.col != (1 - cell.row / 2 % 2) * 59;
    let grid = grid_of(Shape::new(41, 60).unwrap(), |cell| -i8::from(wall(cell)));
    on_every_backend(|_| {
        let (_, reached, settled) = sweep(&grid, 500);
        assert!(!settled && (60..400).contains(&reached), "{reached}");
        let (totals, reached, settled) = sweep(&grid, 100_000);
        assert_eq!((totals.last(), reached, settled), (Some(&1279.0), 1280, true));
    });
}

#[test]
fn a_run_lasts_only_a_moment() {
    let grid = grid_of(Shape::new(100, 100).unwrap(), |_| 0u8);
    let terrain = Terrain::new(&grid).unwrap();
    let mut totals = vec![f64::INFINITY; 10_000];
    let travel = Travel::new(&terrain, &crate::Control::default()).unwrap();
    let mut sweeps = Sweeps::new(&travel);
    totals[0] = 0.0;
    sweeps.wake(Cell::new(0, 0), 0.0);
    sweeps.crew.allow(100_000);
    let reached = on_any_machine(|| sweeps.run(&mut totals, f64::INFINITY));
    assert!((VISITS_IN_A_RUN * 100..VISITS_IN_A_RUN * SIDE * SIDE).contains(&reached), "{reached}");
}
