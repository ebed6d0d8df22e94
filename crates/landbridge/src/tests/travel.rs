//! Wide paths and slopes, in every question that takes them, against the plain solvers and `verify`.

use fastrand::Rng;

use crate::plain::distance::distance as plain_distance;
use crate::plain::wide;
use crate::testing::{Recipe, built, drawn, on_every_backend, pick, random_place, random_shape, settings_in};
use crate::verify::{Claim, Verdict, verify, verify_covered};
use crate::{
    Brush, BrushShape, Cell, Control, DistanceOptions, Error, Grid, Kind, Metric, Neighbours, Place, Router, Slack,
    Spacing, Terrain, Walk, corridor, distance, plain, retrace, route, route_within,
};

/// A terrain with a width, slopes or both, and any other options that they take.
fn random_terrain(rng: &mut Rng, most: usize, metric: Metric) -> Terrain<'static> {
    let shape = random_shape(rng, most);
    let mut recipe = Recipe::draw(rng, shape);
    let has_slopes = metric == Metric::Distance && rng.u8(..3) > 0;
    let width = if has_slopes && rng.bool() { 1 } else { pick(rng, [2, 2, 3, 3, 4, 5, 6]) };
    recipe.moves.metric = metric;
    recipe.moves.max_jumps = None;
    recipe.moves.brush = Brush::new(width, pick(rng, [BrushShape::Disc, BrushShape::Square])).unwrap();
    recipe.walking =
        has_slopes.then(|| (pick(rng, [Walk::Tobler, Walk::Langmuir]), pick(rng, [None, Some(45.0), Some(20.0)])));
    recipe.barriers /= (width * width) as f64;
    recipe.portals *= if width == 1 && rng.bool() { 0.2 } else { 0.0 };
    if width > 1 && recipe.moves.neighbours == Neighbours::Sixteen {
        recipe.moves.neighbours = Neighbours::Eight;
    }
    recipe.terrain(rng)
}

pub(super) fn is_close(one: f64, other: f64) -> bool {
    one == other || (one - other).abs() <= 1e-10 * one.min(other)
}

#[track_caller]
pub(super) fn assert_valid(terrain: &Terrain, claim: Claim) {
    assert_eq!(verify(terrain, &claim, &Control::default()), Ok(Verdict::Valid), "{claim:?} on {terrain:?}");
}

fn square(width: usize) -> Brush {
    Brush::new(width, BrushShape::Square).unwrap()
}

/// Each cell's cost from some sources, by the plain solvers.
pub(super) fn plain_surface(terrain: &Terrain, sources: &[Place]) -> Vec<f64> {
    if !terrain.moves().brush.is_wide() {
        return plain_distance(terrain, sources).0;
    }
    let ends: Vec<_> = sources.iter().map(|source| wide::ends(terrain, source)).collect();
    plain_distance(&wide::narrowed(terrain, &Control::default()).unwrap(), &ends).0
}

#[test]
fn a_wide_route_has_the_least_swept_cost_and_pays_for_each_cell_once() {
    let control = Control::default();
    on_every_backend(|rng| {
        for case in 0..60 {
            let terrain = random_terrain(rng, if case % 6 == 0 { 40 } else { 16 }, Metric::Cells);
            let [from, to] = &[(); 2].map(|()| random_place(rng, terrain.shape()));
            let least = plain::route(&terrain, from, to, &control).unwrap();
            let found = route(&terrain, from, to, &control).unwrap();
            assert_eq!(found.cost.is_some(), least.cost.is_some(), "{terrain:?}");
            for way in [&found, &least] {
                assert_valid(&terrain, Claim::Route { from, to, cost: way.cost, path: &way.path, jumps: 0 });
            }
            let [swept, least_swept] = [&found, &least].map(|way| plain::swept_cost(&terrain, &way.path));
            assert!(is_close(swept, least_swept), "{swept} and {least_swept} on {terrain:?}");
            assert!(found.cost.unwrap_or(0.0) <= swept * (1.0 + 1e-10));
            if terrain.cost_range().whole {
                assert_eq!(found.path.len(), least.path.len(), "a needless detour on {terrain:?}");
            }
            let water =
                Vec::from_iter(terrain.covered(&found.path).cells().filter(|&it| terrain.kind(it) == Kind::Water));
            assert_eq!(verify_covered(&terrain, &found.path, &water, &control), Ok(Verdict::Valid));
            if let [_, fewer @ ..] = &water[..] {
                assert_ne!(verify_covered(&terrain, &found.path, fewer, &control), Ok(Verdict::Valid));
            }
        }
    });
}

#[test]
fn routes_by_distance_cost_what_the_plain_ones_do() {
    let control = Control::default();
    on_every_backend(|rng| {
        for case in 0..60 {
            let terrain = random_terrain(rng, if case % 6 == 0 { 40 } else { 16 }, Metric::Distance);
            let terrain = terrain.with_jump_limit(rng.bool().then(|| rng.usize(..3)));
            let mut router = Router::new(&terrain);
            for _ in 0..2 {
                let [from, to] = &[(); 2].map(|()| random_place(rng, terrain.shape()));
                let least = plain::route(&terrain, from, to, &control).unwrap().cost;
                for found in [route(&terrain, from, to, &control), router.route(from, to, &control)] {
                    let crate::Route { cost, path, jumps, .. } = &found.unwrap();
                    assert!(is_close(cost.unwrap_or(-1.0), least.unwrap_or(-1.0)), "{cost:?}, {least:?}, {terrain:?}");
                    assert_valid(&terrain, Claim::Route { from, to, cost: *cost, path, jumps: *jumps });
                }
            }
        }
    });
}

#[test]
fn surfaces_and_their_nearest_sources_match_the_plain_solver() {
    on_every_backend(|rng| {
        for case in 0..80 {
            let terrain = random_terrain(rng, if case % 4 == 0 { 45 } else { 18 }, Metric::Distance);
            let sources = &Vec::from_iter((0..rng.usize(1..3)).map(|_| random_place(rng, terrain.shape())));
            let each = Vec::from_iter(sources.chunks(1).map(|source| plain_surface(&terrain, source)));
            let options = DistanceOptions::default().with_nearest(true);
            let found = distance(&terrain, sources, &options, &Control::default()).unwrap();
            for (index, (&cost, &nearest)) in found.cost.iter().zip(found.nearest.as_ref().unwrap()).enumerate() {
                let least = each.iter().map(|costs| costs[index]).fold(f64::INFINITY, f64::min);
                assert!(is_close(cost, least), "{cost} and {least} at {index} on {terrain:?}");
                assert!(if nearest == 0 {
                    cost.is_infinite()
                } else {
                    is_close(each[nearest as usize - 1][index], cost)
                });
            }
            assert_valid(&terrain, Claim::Distance { sources, max_cost: None, reached: found.reached, max: found.max });
        }
    });
}

#[test]
fn a_corridor_holds_the_way_there_through_each_cell() {
    let control = Control::default();
    on_every_backend(|rng| {
        for case in 0..40 {
            let terrain = random_terrain(rng, if case % 4 == 0 { 36 } else { 14 }, Metric::Distance);
            let shape = terrain.shape();
            let [from, to] = &[(); 2].map(|()| random_place(rng, shape));
            let found = corridor(&terrain, from, to, None, &control).unwrap();
            let there = plain_surface(&terrain, std::slice::from_ref(from));
            for index in (0..3).map(|_| rng.usize(..shape.size())).filter(|&index| there[index].is_finite()) {
                let onward = plain::route(&terrain, &shape.cell(index).into(), to, &control).unwrap().cost;
                let through = found.cost.map(|best| best + found.extra[index]);
                assert!(
                    is_close(
                        through.unwrap_or(f64::INFINITY),
                        onward.map_or(f64::INFINITY, |cost| there[index] + cost)
                    ),
                    "{terrain:?}"
                );
            }
            let slack = found.cost.unwrap_or(0.0) / 7.0;
            let crate::Corridor { cost, cells, .. } =
                corridor(&terrain, from, to, Some(Slack::Cost(slack)), &control).unwrap();
            assert_valid(&terrain, Claim::Corridor { from, to, slack: Some(slack), cost, cells });
        }
    });
}

/// The backlinks from 1 to 16.
#[rustfmt::skip]
const CLOCKWISE: [(isize, isize); 16] = [
    (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1),
    (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2),
];

#[test]
fn backlinks_retrace_a_cheapest_way_from_the_nearest_source() {
    let control = Control::default();
    on_every_backend(|rng| {
        for _ in 0..60 {
            let shape = random_shape(rng, 18);
            let mut recipe = Recipe::draw(rng, shape);
            recipe.moves.max_jumps = None;
            let terrain = if rng.bool() { recipe.terrain(rng) } else { random_terrain(rng, 18, Metric::Distance) };
            let shape = terrain.shape();
            let sources = Vec::from_iter((0..3).map(|_| random_place(rng, shape)));
            let ends = Vec::from_iter(sources.iter().map(|source| wide::ends(&terrain, source)));
            let options = DistanceOptions::default().with_nearest(true).with_backlink(true);
            let found = distance(&terrain, &sources, &options.with_max_cost(rng.bool().then_some(30.0)), &control);
            let crate::Surface { cost, nearest: Some(nearest), backlink: Some(links), .. } = found.unwrap() else {
                panic!("both were asked for");
            };
            let before = |&cell: &Cell| {
                let step = CLOCKWISE.get(usize::from(links[shape.index(cell)]).checked_sub(1)?)?;
                Some(shape.step(cell, *step).unwrap())
            };
            for (index, cell) in shape.cells().enumerate() {
                let is_source = cost[index].is_finite() && ends.iter().any(|ends| ends.contains(cell));
                assert_eq!((links[index] == 255, links[index] == 0), (cost[index].is_infinite(), is_source));
                assert!(links[index] != 17 || terrain.kind(cell) == Kind::Portal);
                assert!(before(&cell).is_none_or(|before| nearest[shape.index(before)] == nearest[index]));
            }
            let to = shape.cell(rng.usize(..shape.size()));
            let mut path = Vec::from_iter(std::iter::successors(Some(to), before).take(shape.size() + 1));
            path.reverse();
            assert!(path.len() <= shape.size(), "a loop");
            if links[shape.index(path[0])] == 0 && !terrain.has_portals() {
                let (from, to, cost) = (&path[0].into(), &to.into(), Some(cost[shape.index(to)]));
                assert_valid(&terrain, Claim::Route { from, to, cost, path: &path, jumps: 0 });
            }
        }
    });
}

#[test]
fn each_walk_takes_its_own_time_up_and_down() {
    let (control, water) = (Control::default(), drawn("...."));
    let heights = Grid::from_rows(&[[-1i16, 19, 2, -38]]).unwrap();
    let hills = |walk, max_slope| {
        let level = Terrain::builder(&water).metric(Metric::Distance);
        built(level.spacing(Spacing::uniform((80.0, 0.0), (0.0, 80.0), None)).elevation(&heights, walk, max_slope))
    };
    let time = |terrain: &Terrain, from, to| route(terrain, &(0, from).into(), &(0, to).into(), &control).unwrap().cost;
    // The second step is at the steepest slope that still saves time.
    let langmuir = 3.0 * 0.72 * 80.0 + 6.0 * 20.0 - 1.9998 * 17.0 + 1.9998 * 40.0;
    assert!(is_close(time(&hills(Walk::Langmuir, None), 0, 3).unwrap(), langmuir));
    let tobler = hills(Walk::Tobler, Some(20.0));
    assert!(is_close(time(&tobler, 0, 1).unwrap(), 48.0 * (3.5f64 * 0.3).exp()));
    assert!(is_close(time(&tobler, 1, 0).unwrap(), 48.0 * (3.5f64 * 0.2).exp()));
    assert_eq!([time(&tobler, 2, 3), time(&tobler, 3, 2)], [None, None]);

    let surface = distance(&tobler, &[(0, 0).into()], &DistanceOptions::default(), &control).unwrap().cost;
    assert_eq!(retrace(&tobler, &surface, &[((0, 2).into(), 0.0)], &control).unwrap().steps[0], 2.0);
}

#[test]
fn a_cliff_whose_time_overflows_is_an_error_only_where_it_matters() {
    let control = Control::default().typed_errors();
    let heights = Grid::from_rows(&[[0.0f32, 0.0, -9999.0]]).unwrap();
    let cliff = |picture, max_slope| {
        let kinds = drawn(picture);
        let level = Terrain::builder(&kinds).metric(Metric::Distance);
        built(level.elevation(&heights, Walk::Tobler, max_slope)).into_owned()
    };
    let reached = |terrain: &Terrain, max_cost| {
        let options = DistanceOptions::default().with_max_cost(max_cost);
        distance(terrain, &[(0, 0).into()], &options, &control).map(|surface| surface.reached)
    };
    let water = cliff("...", None);
    assert_eq!(settings_in(&reached(&water, None).unwrap_err()), ["max_slope"]);
    assert_eq!(settings_in(&route(&water, &(0, 0).into(), &(0, 2).into(), &control).unwrap_err()), ["max_slope"]);
    assert!(route(&water, &(0, 0).into(), &(0, 1).into(), &control).unwrap().cost.is_some());
    assert_eq!([reached(&water, Some(9.0)), reached(&cliff("...", Some(89.0)), None)], [Ok(2), Ok(2)]);
    assert_eq!(reached(&cliff(".##", None), None), Ok(3));
}

#[test]
fn a_brush_whose_cost_overflows_is_an_error() {
    let costs = Grid::from_rows(&[[1e308; 3]; 2]).unwrap();
    for metric in [Metric::Cells, Metric::Distance] {
        let terrain = built(Terrain::builder(&costs).costs_from_values().metric(metric).brush(square(2)));
        assert_eq!(route(&terrain, &(0, 0).into(), &(0, 1).into(), &Control::default()), Err(Error::overflow()));
    }
}

#[test]
fn a_brush_that_fits_nowhere_gives_answers_without_a_path() {
    let (grid, control) = (drawn("#..# #..#"), Control::default());
    let (from, to) = (&(0, 0).into(), &(0, 3).into());
    for width in [3, 1_000_000_000] {
        let terrain = built(Terrain::builder(&grid).metric(Metric::Distance).brush(square(width)));
        assert_eq!((terrain.has_room(&control), terrain.covered(&[]).count()), (Ok(false), 0));
        assert_eq!(route(&terrain.by_cells(), from, to, &control).unwrap().cost, None);
        assert_eq!(corridor(&terrain, from, to, None, &control).unwrap().cost, None);
        assert_eq!(distance(&terrain, &[(0, 0).into()], &DistanceOptions::default(), &control).unwrap().reached, 0);
        assert_valid(&terrain, Claim::Route { from, to, cost: None, path: &[], jumps: 0 });
    }
}

#[test]
fn what_a_width_or_heights_cannot_go_with_is_refused() {
    let (grid, control) = (drawn("... ..."), Control::default().typed_errors());
    let (from, to) = (&(0, 0).into(), &(0, 1).into());
    let wide = built(Terrain::builder(&grid).brush(square(2)));
    assert_eq!(settings_in(&corridor(&wide, from, to, None, &control).unwrap_err()), ["width", "metric"]);
    assert_eq!(settings_in(&route_within(&wide, from, to, 9.0, &control).unwrap_err()), ["budget", "width"]);
    let refusal = |metric, max_slope| {
        let builder = Terrain::builder(&grid).metric(metric).elevation(&grid, Walk::Tobler, max_slope);
        settings_in(&builder.build(&control).unwrap_err())
    };
    assert_eq!(refusal(Metric::Cells, None), ["elevation", "metric"]);
    assert_eq!([91.0, -1.0, f64::NAN].map(|degrees| refusal(Metric::Distance, Some(degrees))), [["max_slope"]; 3]);
}

#[test]
fn heights_may_be_the_input_and_missing_ones_are_barriers() {
    let heights = Grid::from_rows(&[[-1i16, 700, -9999, -30]]).unwrap().with_nodata(Some(-9999.0));
    let builder = Terrain::builder(&heights).metric(Metric::Distance).barrier("<-20".parse().unwrap());
    let terrain = built(builder.values_as_water().elevation(&heights, Walk::Tobler, None));
    let kinds = |terrain: &Terrain| Vec::from_iter(terrain.shape().cells().map(|cell| terrain.kind(cell)));
    assert_eq!(kinds(&terrain), [Kind::Water, Kind::Water, Kind::Barrier, Kind::Barrier]);
    let land = drawn("####");
    let terrain = built(Terrain::builder(&land).metric(Metric::Distance).elevation(&heights, Walk::Tobler, None));
    assert_eq!(kinds(&terrain), [Kind::Land, Kind::Land, Kind::Barrier, Kind::Land]);
}
