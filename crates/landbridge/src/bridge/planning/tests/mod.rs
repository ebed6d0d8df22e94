mod claims;
mod parts;
mod twins;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use fastrand::Rng;

use crate::grid::Shape;
use crate::testing::*;
use crate::verify::{BridgeClaim, Verdict, verify_bridge};
use crate::{Bridge, BridgeOptions, Brush, BrushShape, Control, Error, MinPatch, Place, Terrain, bridge, plain};

fn limits(budget: Option<f64>, gap: Option<f64>) -> BridgeOptions {
    BridgeOptions::default().with_budget(budget).with_max_gap(gap).with_effort(2)
}

#[track_caller]
fn assert_valid(terrain: &Terrain, options: &BridgeOptions, found: &Bridge) {
    let verdict = verify_bridge(terrain, options, &BridgeClaim::from(found), &Control::default());
    assert_eq!(verdict, Ok(Verdict::Valid), "{terrain:?} {options:?} {found:?}");
}

/// An answer that `verify` accepts.
#[track_caller]
fn solve(terrain: &Terrain, options: &BridgeOptions) -> Bridge {
    let found = bridge(terrain, options, &Control::default()).unwrap();
    assert_valid(terrain, options, &found);
    found
}

fn area(found: &Bridge) -> f64 {
    found.schedule.as_ref().unwrap().connected_area()
}

fn joined(found: &Bridge) -> Vec<(Vec<usize>, f64)> {
    found.corridors().iter().map(|corridor| (corridor.patches.clone(), corridor.cost)).collect()
}

/// Any options that a plan takes, at this width, and perhaps some places.
fn random_question(rng: &mut Rng, shape: Shape, width: usize, land: f64) -> (Terrain<'static>, Vec<Place>) {
    let mut recipe = Recipe::draw(rng, shape).for_bridge();
    recipe.land = land * (0.5 + rng.f64());
    recipe.portals *= if width > 1 { 0.0 } else { 0.4 };
    recipe.barriers /= (2 * width * width) as f64;
    recipe.moves.brush = Brush::new(width, pick(rng, [BrushShape::Disc, BrushShape::Square])).unwrap();
    let places = if rng.u8(..3) == 0 { rng.usize(1..7) } else { 0 };
    (recipe.terrain(rng), (0..places).map(|_| random_place(rng, shape)).collect())
}

/// `#` is land, `X` a barrier, `.` water of cost 1, and a digit from 2 water of that cost.
fn site(picture: &str, width: usize, min_patch: u64) -> Terrain<'static> {
    let grid = drawn(picture);
    let costs = (2..10).map(|cost| (f64::from(cost), Some(f64::from(cost)))).chain([(0.0, Some(1.0))]);
    let builder = Terrain::builder(&grid).land("1".parse().unwrap()).cost_table(costs);
    built(builder.brush(Brush::new(width, BrushShape::Disc).unwrap()).min_patch(MinPatch::Cells(min_patch)))
        .into_owned()
}

fn archipelago(width: usize) -> Terrain<'static> {
    let (mut rng, shape) = (Rng::with_seed(5), Shape::new(40, 40).unwrap());
    let (land, costs) = (grid_of(shape, |_| u8::from(rng.u8(..) < 12)), grid_of(shape, |_| rng.u8(1..9)));
    built(Terrain::builder(&land).costs(&costs).brush(Brush::new(width, BrushShape::Disc).unwrap())).into_owned()
}

#[test]
fn a_junction_over_stepping_stones_is_one_corridor() {
    let found =
        solve(&site("##.#...##2## XXXXX.XXXXXX XXXXX#XXXXXX XXXXX.XXXXXX XXXX##XXXXXX", 1, 2), &limits(None, None));
    assert_eq!((joined(&found), found.links.len()), (vec![(vec![1, 2, 4], 6.0), (vec![2, 3], 2.0)], 4));
}

#[test]
fn a_stepping_stone_is_widened_and_a_patch_is_not() {
    let picture = "##.............## ##..#########..## ##.............##";
    assert_eq!(joined(&solve(&site(picture, 3, 1), &limits(None, None))), [(vec![1, 3], 10.0), (vec![2, 3], 10.0)]);
    let taller = format!("##.............## {picture} ##.............##");
    assert_eq!(joined(&solve(&site(&taller, 3, 10), &limits(None, None))), [(vec![1, 2], 30.0)]);
}

#[test]
fn the_land_that_a_place_stands_on_is_no_stepping_stone() {
    let at = Vec::from([0, 3, 6].map(|col| Place::from((0, col))));
    for options in [limits(None, None), limits(Some(5.0), None)] {
        let found = solve(&site("#.###.#", 1, 1), &options.with_places(at.clone()));
        assert_eq!(joined(&found), [(vec![1, 2], 1.0), (vec![2, 3], 1.0)]);
    }
}

#[test]
fn a_gap_is_the_whole_path_between_patches() {
    let terrain = site("##...###..#..#########", 1, 2);
    let costs = |budget| [2.9, 3.0, 4.0].map(|gap| solve(&terrain, &limits(budget, Some(gap))).cost);
    assert_eq!((costs(None), costs(Some(5.0))), ([0.0, 3.0, 7.0], [0.0, 3.0, 4.0]));
}

#[test]
fn a_budget_sees_past_worthless_stepping_stones() {
    let picture = ["#9".repeat(30), "#".repeat(20), ".".into(), "#".repeat(200), "3#3#3#3".into(), "#".repeat(200)];
    let found = solve(&site(&picture.concat(), 1, 1), &limits(Some(12.0), None).with_effort(0));
    assert_eq!(area(&found), f64::from(403 * 403 + 20 * 20 + 30).sqrt());
}

#[test]
fn a_width_that_fits_nowhere_and_a_budget_that_buys_nothing_are_answers() {
    for width in [3, 1_000_000_000] {
        let found = solve(&site("#....# #....#", width, 1), &limits(None, None));
        assert_eq!((found.cost, found.groups.len(), found.optimal), (0.0, 2, true));
    }
    let costs = [0.0, 3.99, 4.0].map(|budget| solve(&site("#....#", 1, 1), &limits(Some(budget), None)).cost);
    assert_eq!(costs, [0.0, 0.0, 4.0]);
    assert_eq!(area(&solve(&site("...", 1, 1), &limits(Some(1.0), None))), 0.0);
}

#[test]
fn a_limit_that_is_no_cost_is_refused_by_name() {
    let (terrain, control) = (site("#.#", 1, 1), Control::default().typed_errors());
    for wrong in [-1.0, f64::NAN, f64::INFINITY].map(Some) {
        assert_eq!(settings_in(&bridge(&terrain, &limits(wrong, None), &control).unwrap_err()), ["budget"]);
        assert_eq!(settings_in(&bridge(&terrain, &limits(None, wrong), &control).unwrap_err()), ["max_gap"]);
    }
    assert_eq!(settings_in(&plain::bridge(&terrain, &limits(Some(1.0), None), &control).unwrap_err()), ["budget"]);
}

#[test]
fn the_cost_of_joining_all_is_a_budget_that_joins_all() {
    for terrain in [1, 3].map(archipelago) {
        let whole = solve(&terrain, &limits(None, None));
        assert!(whole.cost < whole.spanning_tree);
        let found = solve(&terrain, &limits(Some(whole.cost), None));
        assert_eq!((found.groups.len(), found.optimal), (1, true));
    }
}

#[test]
fn more_effort_is_never_worse_and_threads_change_nothing() {
    for terrain in [1, 2].map(archipelago) {
        let options = limits(Some(150.0), Some(40.0));
        let areas = [0, 1, 3, 9].map(|effort| area(&solve(&terrain, &options.clone().with_effort(effort))));
        assert!(areas.is_sorted(), "{areas:?}");
        same_on_every_backend(|| solve(&terrain, &options));
    }
}

#[test]
fn a_cancel_gives_no_answer_or_a_valid_one() {
    for (width, options) in
        [(1, limits(Some(150.0), None)), (1, limits(Some(450.0), Some(30.0))), (2, limits(None, None))]
    {
        let (terrain, mut interrupted) = (archipelago(width), 0);
        for moment in (0..).step_by(37) {
            let (reports, flag) = (AtomicUsize::new(0), AtomicBool::new(false));
            let report = |_| flag.store(reports.fetch_add(1, Ordering::Relaxed) >= moment, Ordering::Relaxed);
            match bridge(&terrain, &options, &Control::default().on_progress(&report).cancel_on(&flag)) {
                Err(error) => assert_eq!((error, interrupted), (Error::Cancelled, 0)),
                Ok(found) if found.interrupted => {
                    assert_valid(&terrain, &options, &found);
                    interrupted += usize::from(found.cost > 0.0);
                }
                Ok(_) => break,
            }
        }
        assert!(interrupted > 0);
    }
}

#[test]
fn a_memory_budget_gives_the_same_plan_or_a_refusal() {
    let (terrain, options) = (archipelago(3), limits(Some(300.0), None));
    let within = |bytes| bridge(&terrain, &options, &Control::default().max_memory(bytes));
    assert!(matches!(within(40_000), Err(Error::Memory { .. })));
    assert_eq!(within(4_000_000), Ok(solve(&terrain, &options)));
}
