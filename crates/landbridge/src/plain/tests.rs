//! The fast solvers' tests check these methods' answers. Here is what only they do.

use std::fmt::Debug;
use std::sync::atomic::AtomicBool;

use crate::testing::{built, drawn, grid_of, settings_in};
use crate::{BridgeOptions, Cell, Control, Error, MinPatch, Result, Shape, Spacing, Terrain, plain};

fn terrain(rows: usize, cols: usize, value: impl Fn(Cell) -> u8) -> Terrain<'static> {
    let grid = grid_of(Shape::new(rows, cols).unwrap(), value);
    built(Terrain::builder(&grid).portals("2".parse().unwrap())).into_owned()
}

/// Why a listener is refused, or nothing if the job begins. It is then stopped at its first report of this `stage`.
fn refusal<T: Debug>(stage: &str, job: impl Fn(&Control) -> Result<T>) -> String {
    let stop = AtomicBool::new(false);
    let report = |progress: crate::Progress| stop.store(progress.stage == stage, std::sync::atomic::Ordering::Relaxed);
    let control = Control::default().cancel_on(&stop).on_progress(&report);
    assert_eq!(job(&control).unwrap_err(), Error::Cancelled, "without a listener there is no limit");
    match job(&control.typed_errors().on_event(&|_| ())).unwrap_err() {
        Error::Cancelled => String::new(),
        error => {
            assert_eq!(settings_in(&error), ["method"]);
            error.to_string()
        }
    }
}

#[test]
fn a_long_bridge_is_not_told() {
    let ask = |stage, terrain| refusal(stage, |control| plain::bridge(&terrain, &BridgeOptions::default(), control));
    let two_rows = |cols| terrain(3, cols, |cell| u8::from(cell.row != 1));
    assert_eq!(ask("comparing", two_rows(100)), "");
    assert!(ask("comparing", two_rows(101)).contains("too long: it would compare pairs of cells 10201 times"));
    assert_eq!(ask("labelling", terrain(100, 100, |_| 1)), "");
    assert!(ask("labelling", terrain(100, 101, |_| 1)).contains("too long: it would label 10100 cells"));
    let portals_and_four_patches = terrain(40, 80, |cell| [u8::from(cell.col % 20 == 0), 0, 2, 2, 0][cell.row.min(4)]);
    assert!(ask("joining", portals_and_four_patches).contains("visit cells 10800 times"));
}

#[test]
fn a_long_route_is_not_told() {
    let ask = |terrain| refusal("routing", |control| plain::route(&terrain, &(0, 0).into(), &(9, 9).into(), control));
    assert_eq!(ask(terrain(50, 50, |_| 0)), "");
    assert!(ask(terrain(50, 50, |cell| 2 * u8::from(cell.row == 5))).contains("too long: it may try 12500 moves"));
}

#[test]
fn a_long_cut_is_not_told() {
    let ask = |rows| refusal("trying each cell", |control| plain::cut(&terrain(rows, 100, |_| 1), control));
    assert_eq!(ask(100), "");
    assert!(ask(101).contains("would take too long"));
}

#[test]
fn a_large_flow_is_not_told() {
    let ask = |rows| {
        let (terrain, a, b) = (terrain(rows, 150, |_| 1), (0, 0).into(), (9, 9).into());
        refusal("sending flow", |control| plain::cut_between(&terrain, &a, &b, 0, control))
    };
    assert_eq!(ask(150), "");
    assert!(ask(151).contains("all 22650 cells again for each path"));
}

#[test]
fn a_patch_of_just_the_least_area_counts() {
    let grid = drawn("##.###.####");
    let spacing = Spacing::uniform((1.0, 0.0), (0.0, 1.0), Some(0.7));
    let terrain = built(Terrain::builder(&grid).spacing(spacing).min_patch(MinPatch::SquareMetres(2.1)));
    let found = plain::bridge(&terrain, &BridgeOptions::default(), &Control::default()).unwrap();
    assert_eq!((found.patches, found.cells), (2, vec![Cell::new(0, 6)]));
}
