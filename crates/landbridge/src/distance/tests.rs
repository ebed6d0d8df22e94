use std::sync::atomic::AtomicBool;

use fastrand::Rng;

use super::*;
use crate::plain::distance::distance as plain;
use crate::testing::{
    Recipe, built, drawn, grid_of, on_every_backend, random_cell, random_place, random_shape, same_on_every_backend,
};
use crate::verify::{Claim, Verdict, verify};
use crate::{Corners, Error, Grid, Neighbours, Shape, Spacing, TerrainBuilder};

const NEVER: f64 = f64::INFINITY;
const WITH_NEAREST: DistanceOptions = DistanceOptions { max_cost: None, nearest: true, backlink: false };

fn with_random_moves<'a>(builder: TerrainBuilder<'a>, rng: &mut Rng) -> TerrainBuilder<'a> {
    let (metric, neighbours) = [
        (Metric::Cells, Neighbours::Four),
        (Metric::Cells, Neighbours::Eight),
        (Metric::Distance, Neighbours::Four),
        (Metric::Distance, Neighbours::Eight),
        (Metric::Distance, Neighbours::Sixteen),
    ][rng.usize(..5)];
    let corners = [Corners::Squeeze, Corners::Graze, Corners::Avoid][rng.usize(..3)];
    builder.metric(metric).neighbours(neighbours).corners(corners)
}

/// Any options but a limit on jumps, which is refused. Portals turn sweeps off, so they are rare.
fn random_terrain(rng: &mut Rng, most: usize) -> Terrain<'static> {
    let shape = random_shape(rng, most);
    let mut recipe = Recipe::draw(rng, shape);
    recipe.moves.max_jumps = None;
    recipe.portals *= if rng.bool() { 0.2 } else { 0.0 };
    recipe.terrain(rng)
}

#[track_caller]
fn assert_valid(terrain: &Terrain, claim: Claim) {
    assert_eq!(verify(terrain, &claim, &Control::default()), Ok(Verdict::Valid), "{claim:?} on {terrain:?}");
}

fn costing<T: crate::Sample>(rows: &[impl AsRef<[T]>], metric: Metric) -> Terrain<'static> {
    built(Terrain::builder(&Grid::from_rows(rows).unwrap()).costs_from_values().metric(metric)).into_owned()
}

/// The surface from the first cell, which `verify` must accept, or refuse in the same way.
fn surface_within(terrain: &Terrain, max_cost: Option<f64>) -> Result<Surface> {
    let sources = &[(0, 0).into()];
    let control = Control::default();
    let found = distance(terrain, sources, &DistanceOptions { max_cost, nearest: true, backlink: false }, &control);
    let (reached, max) = found.as_ref().map_or((0, None), |found| (found.reached, found.max));
    let verdict = verify(terrain, &Claim::Distance { sources, max_cost, reached, max }, &control);
    assert_eq!(verdict, found.clone().map(|_| Verdict::Valid));
    found
}

/// The corridor from the first cell to `to`, which `verify` must accept, or refuse in the same way.
fn corridor_within(terrain: &Terrain, to: (usize, usize), slack: Option<f64>) -> Result<Corridor> {
    let from = &(0, 0).into();
    let to = &to.into();
    let control = Control::default();
    let found = corridor(terrain, from, to, slack.map(Slack::Cost), &control);
    let (cost, cells) = found.as_ref().map_or((None, 0), |found| (found.cost, found.cells));
    let verdict = verify(terrain, &Claim::Corridor { from, to, slack, cost, cells }, &control);
    assert_eq!(verdict, found.clone().map(|_| Verdict::Valid));
    found
}

#[test]
fn surfaces_match_the_plain_solver_bit_for_bit() {
    on_every_backend(|rng| {
        for case in 0..400 {
            let terrain = random_terrain(rng, if case % 8 == 0 { 50 } else { 22 });
            let sources: Vec<_> = (0..rng.usize(1..4)).map(|_| random_place(rng, terrain.shape())).collect();
            let (mut cost, mut nearest) = plain(&terrain, &sources);
            let max_cost = (case % 3 == 0).then(|| cost[rng.usize(..cost.len())]);
            for (cost, nearest) in cost.iter_mut().zip(&mut nearest) {
                let rounding = if cost.fract() == 0.0 { 1e-3 } else { NEVER };
                if max_cost.is_some_and(|most| *cost > most + (most * 1e-9).min(rounding)) {
                    *cost = NEVER;
                    *nearest = 0;
                }
            }
            let finite = cost.iter().copied().filter(|cost| cost.is_finite());
            let reached = finite.clone().count();
            let max = finite.reduce(f64::max);
            let options = DistanceOptions { max_cost, nearest: true, backlink: false };
            let found = distance(&terrain, &sources, &options, &Control::default()).unwrap();
            assert_eq!(
                found,
                Surface { cost, nearest: Some(nearest), reached, max, ..Surface::empty(terrain.shape()) },
                "{:?}",
                terrain.moves()
            );
            if case % 4 == 0 {
                assert_valid(&terrain, Claim::Distance { sources: &sources, max_cost, reached, max });
            }
        }
    });
}

#[test]
fn a_winding_half_and_an_open_half_share_one_answer() {
    let shape = Shape::new(90, 60).unwrap();
    let wall = |cell: Cell| (20..60).contains(&cell.row) && cell.row % 2 == 1 && cell.col != cell.row / 2 % 2 * 59;
    let grid = grid_of(shape, |cell| if wall(cell) { -1.0 } else { 0.1 + (cell.col % 7) as f64 });
    let terrain = built(Terrain::builder(&grid).costs_from_values().neighbours(Neighbours::Eight));
    let sources = [(0, 0).into()];
    let found = same_on_every_backend(|| distance(&terrain, &sources, &WITH_NEAREST, &Control::default()).unwrap());
    assert_eq!(found.cost, plain(&terrain, &sources).0);
}

#[test]
fn passages_with_gaps_in_their_walls_match_the_plain_solver() {
    on_every_backend(|rng| {
        for _ in 0..150 {
            let shape = Shape::new(rng.usize(3..40), rng.usize(3..40)).unwrap();
            let (is_upright, flaws) = (rng.bool(), 0.05 * rng.f64());
            let grid = grid_of(shape, |cell| {
                let (line, along, length) =
                    if is_upright { (cell.col, cell.row, shape.rows()) } else { (cell.row, cell.col, shape.cols()) };
                let is_wall = line % 2 == 1 && along != line / 2 % 2 * (length - 1);
                if is_wall != (rng.f64() < flaws) { -1.0 } else { f64::from(rng.u8(..4)) / 3.0 }
            });
            let terrain = built(with_random_moves(Terrain::builder(&grid).costs_from_values(), rng));
            let sources = Vec::from_iter((0..rng.usize(1..3)).map(|_| Place::from(random_cell(rng, shape))));
            let found = distance(&terrain, &sources, &DistanceOptions::default(), &Control::default()).unwrap();
            assert_eq!(found.cost, plain(&terrain, &sources).0, "{:?}", terrain.moves());
        }
    });
}

#[test]
fn tiles_that_seed_each_other_settle_on_the_whole_surface() {
    let mut rng = Rng::with_seed(1);
    let control = Control::default();
    for seed in 0..60 {
        let shape = Shape::new(rng.usize(6..30), rng.usize(1..20)).unwrap();
        let seam = rng.usize(2..5);
        let grid = grid_of(shape, |_| if rng.u8(..5) == 0 { -1.0 } else { f64::from(rng.u8(..3)) / 3.0 });
        let terrain_of = |rows: std::ops::Range<usize>| {
            let part = crate::Layer::read(&grid, rows).unwrap();
            built(with_random_moves(Terrain::builder(&part).costs_from_values(), &mut Rng::with_seed(seed)))
                .into_owned()
        };
        let cells = [(); 3].map(|()| random_cell(&mut rng, shape));
        let whole = distance(&terrain_of(0..shape.rows()), &cells.map(Place::from), &WITH_NEAREST, &control).unwrap();

        let mut known = vec![(NEVER, 0); shape.size()];
        let mut before = Vec::new();
        while known != before {
            before = known.clone();
            for (rows, core) in [(0..seam + 2, 0..seam), (seam - 2..shape.rows(), seam..shape.rows())] {
                let local = |cell: Cell| rows.contains(&cell.row).then(|| Cell::new(cell.row - rows.start, cell.col));
                let halo = shape.cells().zip(&known).filter(|(cell, _)| !core.contains(&cell.row));
                let seeds: Vec<_> = halo.filter_map(|(cell, known)| Some((local(cell)?, known.0, known.1))).collect();
                let sources = cells.map(|cell| Place::from_cells(local(cell)));
                let tile = relax(&terrain_of(rows.clone()), &sources, &seeds, &WITH_NEAREST, &control).unwrap();
                for (index, known) in
                    known.iter_mut().enumerate().take(core.end * shape.cols()).skip(core.start * shape.cols())
                {
                    let at = index - rows.start * shape.cols();
                    *known = (tile.cost[at], tile.nearest.as_ref().unwrap()[at]);
                }
            }
        }
        assert_eq!(known.into_iter().unzip(), (whole.cost, whole.nearest.unwrap()));
    }
}

#[test]
fn corridors_match_two_plain_surfaces() {
    on_every_backend(|rng| {
        for _ in 0..80 {
            let terrain = random_terrain(rng, 18);
            let shape = terrain.shape();
            let ends = [(); 2].map(|()| [random_place(rng, shape)]);
            let [there, back] = ends.each_ref().map(|end| plain(&terrain, end).0);
            let best = ends[1][0].cells().map(|cell| there[shape.index(cell)]).fold(NEVER, f64::min);
            let (slack, most) = [
                (None, NEVER),
                (Some(Slack::Cost(0.0)), 0.0),
                (Some(Slack::Cost(3.0)), 3.0),
                (Some(Slack::Percent(25.0)), best / 4.0),
            ][rng.usize(..4)];
            let found = corridor(&terrain, &ends[0][0], &ends[1][0], slack, &Control::default()).unwrap();
            assert_eq!(found.cost, Some(best).filter(|best| best.is_finite()));
            assert_eq!(found.cells, found.extra.iter().filter(|extra| extra.is_finite()).count());
            let ([from], [to]) = (&ends[0], &ends[1]);
            assert_valid(
                &terrain,
                Claim::Corridor { from, to, slack: Some(most), cost: found.cost, cells: found.cells },
            );
            for (index, cell) in shape.cells().enumerate() {
                let own = if terrain.moves().metric == Metric::Cells { terrain.cost(cell) } else { 0.0 };
                let extra = there[index] + back[index] - own - best;
                let got = found.extra[index];
                let noise = 1e-14 * (there[index] + back[index]);
                if !extra.is_finite() || extra > most * (1.0 + 1e-9) + 100.0 * noise {
                    assert_eq!(got, NEVER);
                } else if extra <= most + noise / 10.0 {
                    assert!((0.0..=most).contains(&got) && (got - extra).abs() <= 100.0 * noise, "{got} {extra}");
                }
            }
        }
    });
}

#[test]
fn every_best_path_is_exactly_zero_despite_rounding() {
    let grid = grid_of(Shape::new(40, 100).unwrap(), |_| 0.1);
    let moves = Terrain::builder(&grid).costs_from_values().metric(Metric::Distance).neighbours(Neighbours::Eight);
    let terrain = built(moves);
    let from = (0, 0).into();
    let to = (39, 99).into();
    for slack in [None, Some(Slack::Cost(0.0)), Some(Slack::Percent(0.0))] {
        let found = corridor(&terrain, &from, &to, slack, &Control::default()).unwrap();
        for (cell, extra) in grid.shape().cells().zip(found.extra) {
            assert_eq!(extra.to_bits() == 0, (cell.row..=cell.row + 60).contains(&cell.col));
        }
    }
}

#[test]
fn a_difference_of_one_shows_beside_whole_costs_near_two_to_the_53() {
    let large = (1u64 << 53) - 10;
    let grid = Grid::from_rows(&[[large, 1], [2, 1]]).unwrap();
    let terrain = built(Terrain::builder(&grid).costs_from_values());
    let found = corridor(&terrain, &(0, 0).into(), &(1, 1).into(), None, &Control::default()).unwrap();
    assert_eq!((found.cost, found.extra), (Some((large + 2) as f64), vec![0.0, 0.0, 1.0, 0.0]));
}

#[test]
fn bad_questions_are_refused() {
    let grid = drawn("... ...");
    let control = Control::default();
    let options = DistanceOptions::default();
    let terrain = Terrain::new(&grid).unwrap();
    let here = [Place::from((0, 0))];
    let says = |error: Error, words| assert!(error.to_string().contains(words), "{error}");
    says(distance(&terrain, &[], &options, &control).unwrap_err(), "at least one source");
    says(distance(&terrain, &[Place::from_cells([])], &options, &control).unwrap_err(), "no cell");
    says(relax(&terrain, &[(2, 0).into()], &[], &options, &control).unwrap_err(), "off the grid");
    says(relax(&terrain, &[], &[((0, 3).into(), 1.0, 1)], &options, &control).unwrap_err(), "off the grid");
    says(relax(&terrain, &[], &[((0, 0).into(), 1.0, 0)], &WITH_NEAREST, &control).unwrap_err(), "from 1");
    says(corridor(&terrain, &here[0], &(2, 0).into(), None, &control).unwrap_err(), "off the grid");
    for bad in [-1.0, f64::NAN] {
        let limited = DistanceOptions { max_cost: Some(bad), ..options };
        says(distance(&terrain, &here, &limited, &control).unwrap_err(), "maximum cost");
        says(relax(&terrain, &[], &[((0, 0).into(), bad, 1)], &options, &control).unwrap_err(), "0 or more");
        says(corridor(&terrain, &here[0], &here[0], Some(Slack::Percent(bad)), &control).unwrap_err(), "slack");
    }
    let limited = built(Terrain::builder(&grid).portals("2".parse().unwrap()).max_jumps(Some(1)));
    says(distance(&limited, &here, &options, &control).unwrap_err(), "--max-jumps");
}

#[test]
fn the_memory_budget_and_cancelling_are_heeded() {
    let here = [Place::from((0, 0))];
    let stop = AtomicBool::new(true);
    for rows in [1, 40] {
        let grid = grid_of(Shape::new(rows, 40).unwrap(), |_| 0u8);
        let terrain = Terrain::new(&grid).unwrap();
        let cells = rows as u64 * 40;
        let ask = |nearest, control| {
            distance(&terrain, &here, &DistanceOptions { max_cost: None, nearest, backlink: false }, &control)
        };
        let tight = Control::default().max_memory(10 * cells);
        assert!(ask(false, tight).is_ok());
        assert!(matches!(ask(true, tight), Err(Error::Memory { .. })));
        assert_eq!(ask(false, Control::default().cancel_on(&stop)), Err(Error::Cancelled));
    }
}

#[test]
fn only_a_difference_that_rounding_could_make_counts_as_none() {
    // All but the corner lies on a best path. Those cost 25.5, which rounding in 100 cells moves by under 2^-40.
    for (raised, extra) in [(2f64.powi(-41), 0.0), (2f64.powi(-40), 2f64.powi(-40))] {
        let corner = Cell::new(0, 49);
        let grid = grid_of(Shape::new(2, 50).unwrap(), |cell| if cell == corner { 0.5 + raised } else { 0.5 });
        let terrain = built(Terrain::builder(&grid).costs_from_values());
        let found = corridor(&terrain, &(0, 0).into(), &(1, 49).into(), None, &Control::default()).unwrap();
        assert_eq!(found.extra[49], extra);
    }
}

#[test]
fn a_long_path_of_just_the_slack_is_kept_despite_rounding() {
    // The way round the wall takes 1001 cells of 1.1, whose sum rounds up. Both ends lie in a gap that is almost free.
    let cost = |Cell { row, col }| match (row, col) {
        (_, 0) => 2f64.powi(-20),
        (1, ..500) => -1.0,
        _ => 1.1,
    };
    let grid = grid_of(Shape::new(3, 501).unwrap(), cost);
    let terrain = built(Terrain::builder(&grid).costs_from_values());
    let slack = Slack::Cost(1101.1 - 2f64.powi(-20));
    let found = corridor(&terrain, &(0, 0).into(), &(2, 0).into(), Some(slack), &Control::default()).unwrap();
    assert_eq!(found.cells, 1004);
}

#[test]
fn an_endless_share_of_a_free_path_keeps_every_cell() {
    let grid = drawn("##.");
    let slack = Slack::Percent(NEVER);
    let found =
        corridor(&Terrain::new(&grid).unwrap(), &(0, 0).into(), &(0, 1).into(), Some(slack), &Control::default());
    assert_eq!(found.unwrap().extra, [0.0, 0.0, 1.0]);
}

#[test]
fn a_sum_that_passes_the_maximum_cost_by_rounding_alone_is_kept() {
    let terrain = costing(&[[0.1, 0.2, 0.1]], Metric::Cells);
    assert_eq!([0.3, 0.299_999_99].map(|limit| surface_within(&terrain, Some(limit)).unwrap().reached), [2, 1]);
    let short = Claim::Distance { sources: &[(0, 0).into()], max_cost: Some(0.3), reached: 1, max: Some(0.1) };
    assert_eq!(
        verify(&terrain, &short, &Control::default()),
        Ok(Verdict::Invalid("2 cells are reached, not 1".into()))
    );

    let seed = ((0, 0).into(), 0.1, 1);
    let limited = DistanceOptions::default().with_max_cost(Some(0.3));
    assert_eq!(relax(&terrain, &[], &[seed], &limited, &Control::default()).unwrap().cost, [0.1, 0.1 + 0.2, NEVER]);
}

#[test]
fn tenths_pass_the_same_limits_as_whole_costs() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..60 {
        let whole: Vec<_> = (0..7).map(|_| [(); 7].map(|()| f64::from(rng.u8(1..10)))).collect();
        let tenths: Vec<_> = whole.iter().map(|row| row.map(|cost| cost / 10.0)).collect();
        let limit = f64::from(rng.u8(5..50));
        let slack = f64::from(rng.u8(1..9));
        let [whole, tenths] = [(whole, 1.0), (tenths, 10.0)].map(|(rows, scale)| {
            let terrain = costing(&rows, Metric::Cells);
            let reached = surface_within(&terrain, Some(limit / scale)).unwrap().reached;
            (reached, corridor_within(&terrain, (6, 6), Some(slack / scale)).unwrap().cells)
        });
        assert_eq!(tenths, whole);
    }
}

#[test]
fn whole_sums_are_held_to_a_large_limit_exactly() {
    const LARGE: f64 = 1e12;
    let found = surface_within(&costing(&[[LARGE - 1.0, 1.0, 1.0]], Metric::Cells), Some(LARGE)).unwrap();
    assert_eq!((found.cost, found.nearest), (vec![LARGE - 1.0, LARGE, NEVER], Some(vec![1, 1, 0])));
    let terrain = costing(&[[1.0, 1.0], [LARGE + 2.0, 1.0]], Metric::Cells);
    assert_eq!([LARGE, LARGE + 1.0].map(|slack| corridor_within(&terrain, (1, 1), Some(slack)).unwrap().cells), [3, 4]);
}

#[test]
fn a_share_that_rounds_below_a_whole_slack_still_keeps_it() {
    // 4.35% of 2000 is 87, and comes out a little less.
    let terrain = costing(&[[1000, 500], [587, 500]], Metric::Cells);
    let found = corridor(&terrain, &(0, 0).into(), &(1, 1).into(), Some(Slack::Percent(4.35)), &Control::default());
    assert_eq!(found.unwrap().cells, 4);
}

#[test]
fn a_sum_too_large_to_hold_is_an_error() {
    for metric in [Metric::Cells, Metric::Distance] {
        // One row is searched by the queue, and five by sweeps.
        for rows in [1, 5] {
            let terrain = costing(&vec![[1e308; 5]; rows], metric);
            assert_eq!(surface_within(&terrain, None), Err(Error::overflow()));
            assert_eq!(surface_within(&terrain, Some(NEVER)), Err(Error::overflow()));
            assert_eq!(corridor_within(&terrain, (0, 4), None), Err(Error::overflow()));
            assert_eq!(corridor_within(&terrain, (0, 4), Some(0.0)), Err(Error::overflow()));
        }
    }
    let terrain = costing(&[[1.0, 1e300]], Metric::Cells);
    let seed = ((0, 0).into(), f64::MAX, 1);
    assert_eq!(relax(&terrain, &[], &[seed], &WITH_NEAREST, &Control::default()), Err(Error::overflow()));
    // Each half of the way through the corner can be held, but not the two together.
    let terrain = costing(&[[1.0, 1.0, 1e308, 1.0]], Metric::Cells);
    assert_eq!(corridor_within(&terrain, (0, 1), None), Err(Error::overflow()));

    let grid = drawn("....");
    let vast = Spacing::uniform((7e307, 0.0), (0.0, 1.0), None);
    let terrain = built(Terrain::builder(&grid).metric(Metric::Distance).spacing(vast));
    assert_eq!(surface_within(&terrain, None), Err(Error::overflow()));
}

#[test]
fn vast_costs_are_no_error_where_no_sum_of_them_is_asked_for() {
    for metric in [Metric::Cells, Metric::Distance] {
        let terrain = costing(&[[1.0, 1.0, f64::MAX, f64::MAX, f64::MAX]], metric);
        assert_eq!(surface_within(&terrain, Some(1e300)).unwrap().reached, 2);
        assert_eq!(corridor_within(&terrain, (0, 1), Some(1e300)).unwrap().cells, 2);
        let walled = costing(&[[1.0, 1e308, -1.0, 1e308, 1e308]], metric);
        assert_eq!(surface_within(&walled, None).unwrap().reached, 2);
        assert_eq!(corridor_within(&walled, (0, 4), None).unwrap().cost, None);
    }
    let terrain = costing(&[[1e308, 1.0], [1e307, 1.0]], Metric::Cells);
    let found = corridor(&terrain, &(0, 0).into(), &(1, 1).into(), Some(Slack::Percent(5.0)), &Control::default());
    assert_eq!(found.unwrap().cells, 3);
    let found = corridor(&terrain, &(0, 0).into(), &(1, 1).into(), Some(Slack::Percent(11.0)), &Control::default());
    assert_eq!(found.unwrap().cells, 4);
}

#[test]
fn a_step_whose_cells_cannot_be_added_is_not_passed_over_in_silence() {
    // The step costs 1e308, which is within the limit, but its two cells add up to more than a number holds.
    let terrain = costing(&[[1e308; 2]], Metric::Distance);
    let limited = WITH_NEAREST.with_max_cost(Some(1.5e308));
    assert_eq!(distance(&terrain, &[(0, 0).into()], &limited, &Control::default()), Err(Error::overflow()));
}

#[test]
fn verify_counts_no_cell_that_passes_the_maximum_cost_by_more_than_rounding() {
    let terrain = costing(&[[0.1, 0.2, 0.1]], Metric::Cells);
    let claim = Claim::Distance { sources: &[(0, 0).into()], max_cost: Some(0.3), reached: 3, max: Some(0.4) };
    assert_eq!(
        verify(&terrain, &claim, &Control::default()),
        Ok(Verdict::Invalid("2 cells are reached, not 3".into()))
    );
}
