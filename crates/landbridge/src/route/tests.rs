//! The fast methods against the plain one, with every path checked move by move.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;

use super::*;
use crate::grid::{Grid, Shape};
use crate::terrain::{Corners, Kind, Metric, Neighbours, Spacing, TerrainBuilder};
use crate::testing::{
    Recipe, built, drawn, every_small_grid, grid_of, heard, on_every_backend, on_one_thread, random_cell, random_place,
    random_shape, same_on_every_backend,
};
use crate::{Error, Event, plain};

const CORNERS: [Corners; 3] = [Corners::Squeeze, Corners::Graze, Corners::Avoid];

fn with_portals<'a>(grid: &'a Grid) -> TerrainBuilder<'a> {
    Terrain::builder(grid).portals("2-9".parse().unwrap())
}

fn between(terrain: &Terrain, from: (usize, usize), to: (usize, usize)) -> Route {
    compare(&mut Router::new(terrain), &from.into(), &to.into(), terrain.moves().metric == Metric::Cells)
}

fn assert_close(a: f64, b: f64) {
    assert!((a - b).abs() <= 1e-9 * b, "{a} is not {b}");
}

/// Checks each move and the cost, and counts the steps.
fn walk(terrain: &Terrain, route: &Route, from: &Place, to: &Place) -> usize {
    let moves = terrain.moves();
    let path = &route.path;
    assert!(from.contains(path[0]) && to.contains(path[path.len() - 1]) && terrain.kind(path[0]) != Kind::Barrier);
    assert!(route.jumps == route.takeoffs.len() && route.jumps <= moves.max_jumps.unwrap_or(usize::MAX));
    let mut paid = if moves.metric == Metric::Cells { terrain.cost(path[0]) } else { 0.0 };
    let mut steps = 0;
    for (at, (&a, &b)) in path.iter().zip(&path[1..]).enumerate() {
        if route.takeoffs.contains(&at) {
            assert!(terrain.portal(a).is_some() && terrain.portal(a) == terrain.portal(b));
            assert!(a.span(b) <= moves.jump_range.unwrap_or(usize::MAX));
            steps += 1;
            continue;
        }
        let step = (b.row as isize - a.row as isize, b.col as isize - a.col as isize);
        assert!(moves.neighbours.steps().contains(&step) && terrain.step(a, step) == Some(b), "{a} to {b}");
        let crossed: Vec<_> =
            Route { path: vec![a, b], ..Route::default() }.cells().map(|cell| terrain.cost(cell)).collect();
        paid += match moves.metric {
            Metric::Cells => terrain.cost(b),
            Metric::Distance => {
                terrain.spacing().length_from(a, step).unwrap() * crossed.iter().sum::<f64>() / crossed.len() as f64
            }
        };
        steps += crossed.len() / 2;
    }
    assert_close(paid, route.cost.unwrap());
    steps
}

/// Where sums are `exact`, ties are certain, and the jumps and steps must be the fewest too.
fn compare(router: &mut Router, from: &Place, to: &Place, exact: bool) -> Route {
    let terrain = router.terrain;
    let control = Control::default();
    let (fast, plain) = (router.route(from, to, &control).unwrap(), plain::route(terrain, from, to, &control).unwrap());
    let (Some(cost), Some(least)) = (fast.cost, plain.cost) else {
        assert_eq!(fast, plain);
        return fast;
    };
    assert_close(cost, least);
    let steps = [&fast, &plain].map(|route| walk(terrain, route, from, to));
    if exact {
        assert_eq!((cost, fast.jumps), (least, plain.jumps));
        let has_free_cells = terrain.shape().cells().any(|cell| terrain.cost(cell) == 0.0);
        assert!(steps[0] == steps[1] || !has_free_cells, "{fast:?} is longer than {plain:?}");
    }
    fast
}

fn told(solve: impl FnOnce(&Control) -> Result<Route>) -> (Route, Vec<Event>) {
    let (route, mut events) = heard(|control| solve(control).unwrap());
    events.retain(|event| !matches!(event, Event::Detail(_)));
    (route, events)
}

/// Barriers, land and portals in random shares, of at most those given; the rest is water.
fn random_kinds(rng: &mut Rng, most: usize, shares: [f64; 3]) -> Grid<'static> {
    let shape = random_shape(rng, most);
    let [barrier, land, portal] = shares.map(|share| share * rng.f64().powi(2));
    grid_of(shape, |_| match [rng.f64() < barrier, rng.f64() < portal, rng.f64() < land] {
        [true, ..] => -1,
        [_, true, _] => rng.i8(2..5),
        [.., land] => i8::from(land),
    })
}

/// Asks one router several questions. Neither its past nor a listener may change an answer.
fn question(terrain: &Terrain, rng: &mut Rng, exact: bool) {
    let mut router = Router::new(terrain);
    for turn in 0..3 {
        let (from, to) = (random_place(rng, terrain.shape()), random_place(rng, terrain.shape()));
        let found = compare(&mut router, &from, &to, exact);
        if turn == 2 {
            assert_eq!(told(|control| Router::new(terrain).route(&from, &to, control)).0, found);
        }
    }
}

#[test]
fn every_small_grid_agrees_with_the_plain_route() {
    on_one_thread(|| {
        for (turn, grid) in every_small_grid().enumerate() {
            let last = (grid.shape().rows() - 1, grid.shape().cols() - 1);
            between(&Terrain::new(&grid).unwrap(), (0, 0), last);
            // The ones as walls, under each rule in turn.
            let walls = Terrain::builder(&grid).barrier("1".parse().unwrap()).neighbours(Neighbours::Eight);
            let metric = [Metric::Cells, Metric::Distance][turn / 7 % 2];
            between(&built(walls.corners(CORNERS[turn % 3]).metric(metric)), (0, 0), last);
        }
    });
}

#[test]
fn waves_agree_with_the_plain_route() {
    on_every_backend(|rng| {
        for turn in 0..90 {
            let grid = random_kinds(rng, 30, [0.5, if turn % 4 == 0 { 0.0 } else { 1.0 }, 0.0]);
            let neighbours = [Neighbours::Four, Neighbours::Eight][rng.usize(..2)];
            question(&built(Terrain::builder(&grid).neighbours(neighbours).corners(CORNERS[turn % 3])), rng, true);
        }
    });
}

#[test]
fn jump_points_agree_with_the_plain_route() {
    on_every_backend(|rng| {
        for turn in 0..50 {
            let grid = random_kinds(rng, if turn == 0 { 140 } else { 24 }, [0.4, 0.0, 0.0]);
            let costs = grid_of(grid.shape(), |_| 3u8);
            let game = Terrain::builder(&grid).costs(&costs).metric(Metric::Distance).corners(Corners::Avoid);
            // Squares, oblongs, and cells with equal sides but unequal diagonals.
            let spacing = Spacing::uniform(
                (5.0, 0.0),
                [(0.0, 5.0), (0.0, 2.0), (0.0, 5.0), (3.0, 4.0), (0.0, 5.0)][turn % 5],
                None,
            );
            let neighbours = if turn % 4 == 3 { Neighbours::Four } else { Neighbours::Eight };
            question(&built(game.neighbours(neighbours).spacing(spacing)), rng, false);
        }
    });
}

#[test]
fn every_combination_of_options_agrees_with_the_plain_route() {
    on_every_backend(|rng| {
        for _ in 0..800 {
            let shape = random_shape(rng, 9);
            let recipe = Recipe::draw(rng, shape);
            question(&recipe.terrain(rng), rng, recipe.costs.is_whole() && recipe.moves.metric == Metric::Cells);
        }
    });
}

/// A limit binds only where portals are many and other ways are poor, which few of the terrains above are.
#[test]
fn limits_on_jumps_that_bind_agree_with_the_plain_route() {
    on_every_backend(|rng| {
        for _ in 0..500 {
            let shape = Shape::new(rng.usize(3..9), rng.usize(3..9)).unwrap();
            let mut recipe = Recipe::draw(rng, shape);
            recipe.portals = 0.1 + 0.3 * rng.f64();
            recipe.moves.max_jumps = Some(rng.usize(1..3));
            question(&recipe.terrain(rng), rng, recipe.costs.is_whole() && recipe.moves.metric == Metric::Cells);
        }
    });
}

#[test]
fn a_start_that_costs_more_than_the_unlimited_route_is_paid_in_full() {
    let grid = drawn("3X3.2 XXXXX .2X2.");
    let costs = drawn("11111 11111 71111");
    let cost_with = |jumps| {
        let terrain = built(with_portals(&grid).costs(&costs).max_jumps(Some(jumps)));
        let west = Place::edge(grid.shape(), crate::Edge::West);
        route(&terrain, &west, &(2, 3).into(), &Control::default()).unwrap().cost
    };
    assert_eq!([2, 1, 0].map(cost_with), [Some(1.0), Some(7.0), None]);
}

#[test]
fn sweeps_give_one_path_on_every_backend() {
    let mut rng = Rng::with_seed(1);
    for turn in 0..12 {
        let grid = random_kinds(&mut rng, 50, [0.4, if turn % 2 == 0 { 0.0 } else { 0.6 }, 0.0]);
        let costs = grid_of(grid.shape(), |_| rng.u8(1..4));
        let terrain = built(Terrain::builder(&grid).costs(&costs));
        let (from, to) = (random_cell(&mut rng, grid.shape()).into(), random_place(&mut rng, grid.shape()));
        same_on_every_backend(|| compare(&mut Router::new(&terrain), &from, &to, true));
    }
}

#[test]
fn steps_too_cheap_to_change_a_sum_are_still_followed() {
    let grid = Grid::from_rows(&[[1e20, 1.0, 2.0, 1.0]]).unwrap();
    assert_eq!(between(&built(Terrain::builder(&grid).costs_from_values()), (0, 0), (0, 3)).path.len(), 4);
}

#[test]
fn free_ground_is_crossed_straight() {
    let row: Vec<_> = (0..9).map(|col| Cell::new(2, col)).collect();
    for picture in ["######### ".repeat(5), "####.#### ".repeat(5)] {
        let grid = drawn(&picture);
        for (neighbours, metric) in [
            (Neighbours::Four, Metric::Cells),
            (Neighbours::Eight, Metric::Cells),
            (Neighbours::Eight, Metric::Distance),
            (Neighbours::Sixteen, Metric::Distance),
        ] {
            let terrain = built(Terrain::builder(&grid).neighbours(neighbours).metric(metric));
            assert_eq!(between(&terrain, (2, 0), (2, 8)).path, row);
        }
    }
}

#[test]
fn land_already_crossed_is_no_barrier_corner() {
    let grid = drawn("##X ##X");
    let terrain = Terrain::builder(&grid).neighbours(Neighbours::Eight).corners(Corners::Avoid);
    assert_eq!(between(&built(terrain), (0, 0), (1, 1)).path.len(), 2);
}

#[test]
fn a_limit_on_jumps_is_paid_for_in_water() {
    let grid = drawn("2...2#3..3");
    for (limit, cost, takeoffs) in [(usize::MAX, 0.0, vec![0, 3]), (1, 2.0, vec![0]), (0, 5.0, vec![])] {
        let found = between(&built(with_portals(&grid).max_jumps(Some(limit))), (0, 0), (0, 9));
        assert_eq!((found.cost, found.takeoffs), (Some(cost), takeoffs));
    }
}

#[test]
fn a_knights_move_is_drawn_without_holes_and_a_jump_is_not_drawn() {
    let cells = |picture| {
        let grid = drawn(picture);
        let terrain = built(with_portals(&grid).neighbours(Neighbours::Sixteen).metric(Metric::Distance));
        between(&terrain, (0, 0), (1, 2)).cells().map(|cell| (cell.row, cell.col)).collect::<Vec<_>>()
    };
    assert_eq!(cells("... ..."), [(0, 0), (0, 1), (1, 1), (1, 2)]);
    assert_eq!(cells("2.. ..2"), [(0, 0), (1, 2)]);
}

#[test]
fn both_methods_tell_the_same_story_on_a_strip() {
    let cells = |cols: &[usize]| cols.iter().map(|&col| Cell::new(0, col)).collect::<Vec<_>>();
    let frontier = |cost, free, col| Event::Frontier { cost, free, cells: cells(&[col]) };
    let end = |cost, path: &[usize]| {
        [Event::Touched { cell: Cell::new(0, 3), cost }, Event::TracedBack { path: cells(path) }]
    };
    let walked = [frontier(0.0, true, 0), frontier(1.0, false, 1), frontier(2.0, false, 2), frontier(2.0, true, 3)];
    let opened = Event::PortalsOpened { value: 7.0, from: Cell::new(0, 1), cells: cells(&[3]) };
    let jumped = [frontier(1.0, false, 0), frontier(1.0, true, 1), opened, frontier(1.0, true, 3)];
    for (picture, story) in
        [("#..#", [&walked[..], &end(2.0, &[0, 1, 2, 3])]), (".7X7", [&jumped, &end(1.0, &[0, 1, 3])])]
    {
        let grid = drawn(picture);
        for solve in [route, plain::route] {
            let ask = |limit| {
                told(|control| {
                    solve(&built(with_portals(&grid).max_jumps(limit)), &(0, 0).into(), &(0, 3).into(), control)
                })
                .1
            };
            assert_eq!(ask(None), story.concat());
            assert_eq!(ask(Some(1)).contains(&Event::JumpLayer { jumps: 1 }), picture.contains('7'));
        }
    }
}

#[test]
fn every_method_can_be_stopped_and_then_asked_again() {
    let shape = Shape::new(40, 40).unwrap();
    let stop = AtomicBool::new(true);
    let sea = grid_of(shape, |_| 0u8);
    let land = grid_of(shape, |_| 1u8);
    let game = |corners| Terrain::builder(&sea).neighbours(Neighbours::Eight).metric(Metric::Distance).corners(corners);
    for terrain in
        [Terrain::builder(&sea), Terrain::builder(&land), game(Corners::Avoid), game(Corners::Graze)].map(built)
    {
        let mut router = Router::new(&terrain);
        let from = (0, 0).into();
        let to = (39, 30).into();
        assert!(matches!(router.route(&from, &to, &Control::default().max_memory(999)), Err(Error::Memory { .. })));
        assert_eq!(router.route(&from, &to, &Control::default().cancel_on(&stop)), Err(Error::Cancelled));
        assert!(compare(&mut router, &from, &to, false).cost.is_some());
    }
}

#[test]
fn what_cannot_be_answered_is_refused() {
    let refusal = |found: Result<Route>| found.unwrap_err().to_string();
    let vast = Grid::from_rows(&[[1e308; 3]]).unwrap();
    let control = Control::default();
    let terrain = built(Terrain::builder(&vast).costs_from_values());
    assert!(refusal(route(&terrain, &(0, 0).into(), &(0, 2).into(), &control)).contains("add up to more"));
    assert!(refusal(route(&terrain, &(0, 0).into(), &(1, 2).into(), &control)).contains("1,2 is off the grid"));
}

#[test]
fn water_that_is_free_is_crossed_as_straight_as_land() {
    let grid = drawn("#...# #####");
    let terrain = built(Terrain::builder(&grid).land("1".parse().unwrap()).costs(&drawn("00000 00000"))).into_owned();
    assert_eq!(between(&terrain, (0, 0), (0, 4)).path.len(), 5);
}

#[test]
fn jump_points_tell_no_empty_frontier() {
    let grid = drawn("..... .XXX. ...X. XXXX. .....");
    let game =
        built(Terrain::builder(&grid).neighbours(Neighbours::Eight).metric(Metric::Distance).corners(Corners::Avoid));
    let (found, events) = told(|control| route(&game, &(0, 0).into(), &(4, 0).into(), control));
    assert_eq!(found.cost, Some(12.0));
    assert!(!events.iter().any(|event| matches!(event, Event::Frontier { cells, .. } if cells.is_empty())));
}

#[test]
fn only_a_route_whose_sum_is_too_large_is_refused() {
    let ask = |costs: &[f64], jumps| {
        let grid = Grid::from_rows(&[costs]).unwrap();
        let terrain = built(with_portals(&grid).costs_from_values().max_jumps(jumps));
        let (from, to) = ((0, 0).into(), (0, costs.len() - 1).into());
        let [fast, plain] = [route, plain::route].map(|solve| solve(&terrain, &from, &to, &Control::default()));
        assert_eq!(fast, plain);
        fast.map(|found| found.cost)
    };
    assert_eq!(ask(&[1e308, 1e308, 1.0], None), Err(Error::overflow()));
    assert_eq!(ask(&[1e308, 1e307, 1.0], None), Ok(Some(1e308 + 1e307)));
    assert_eq!(ask(&[1e308, -1.0, 1e308], None), Ok(None));
    let two_jumps = [2.0, -1.0, 2.0, 3.0, 1e308, 1e308, 1e308, 1e308, 1e308, 3.0];
    assert_eq!([2, 1].map(|jumps| ask(&two_jumps, Some(jumps))), [Ok(Some(0.0)), Err(Error::overflow())]);
}

#[test]
fn of_two_ways_with_one_jump_the_shorter_is_taken() {
    let grid = drawn("2X2#X XXX2X");
    for solve in [route, plain::route] {
        let terrain = built(with_portals(&grid));
        let target = Place::from_cells([(0, 3).into(), (1, 3).into()]);
        let found = solve(&terrain, &(0, 0).into(), &target, &Control::default()).unwrap();
        assert_eq!(found.path, [(0, 0), (1, 3)].map(Cell::from));
    }
    // The walk to the jump counts too.
    let grid = drawn("#2X2## #XXXX# ##3X3#");
    let found = between(&built(with_portals(&grid)), (0, 0), (1, 5));
    assert_eq!((found.path.len(), found.takeoffs), (6, vec![1]));
}

#[test]
fn where_no_move_is_free_the_search_heads_for_the_target() {
    let grid = grid_of(Shape::new(21, 21).unwrap(), |cell| if cell == Cell::new(0, 0) { 2u8 } else { 1 });
    let terrain =
        built(Terrain::builder(&grid).costs_from_values().neighbours(Neighbours::Eight).metric(Metric::Distance));
    let (_, events) = told(|control| route(&terrain, &(10, 10).into(), &(10, 17).into(), control));
    let cells =
        events.into_iter().flat_map(|event| if let Event::Frontier { cells, .. } = event { cells } else { vec![] });
    assert_eq!(Vec::from_iter(cells), Vec::from_iter((10..=17).map(|col| Cell::new(10, col))));
}
