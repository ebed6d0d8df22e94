use std::ops::ControlFlow;

use fastrand::Rng;

use crate::cut::between::cheapest;
use crate::cut::sides::Sides;
use crate::grid::{Cell, Grid, Shape};
use crate::terrain::{Brush, BrushShape, Edge, Kind, Neighbours, Place, Terrain};
use crate::testing::{
    Recipe, built, drawn, every_small_grid, grid_of, on_every_backend, on_one_thread, pick, random_cell, random_place,
    random_shape,
};
use crate::verify::{Claim, Verdict, verify};
use crate::{Control, Cut, Error, cut_between, plain};

fn terrain<'a>(land: &'a Grid, costs: &'a Grid, neighbours: Neighbours) -> Terrain<'a> {
    Terrain::builder(land).costs(costs).neighbours(neighbours).build(&Control::default()).unwrap()
}

fn solved(terrain: &Terrain, a: impl Into<Place>, b: impl Into<Place>, buffer: usize) -> Cut {
    cut_between(terrain, &a.into(), &b.into(), buffer, &Control::default()).unwrap()
}

fn close(one: f64, other: f64) -> bool {
    (one - other).abs() <= 1e-12 * other
}

fn solved_plainly(terrain: &Terrain, a: &Place, b: &Place, buffer: usize) -> Cut {
    plain::cut_between(terrain, a, b, buffer, &Control::default()).unwrap()
}

fn agrees(terrain: &Terrain, a: &Place, b: &Place, buffer: usize) {
    let twin = solved_plainly(terrain, a, b, buffer);
    check(terrain, [a, b], buffer, &solved(terrain, a.clone(), b.clone(), buffer), twin.cost);
    check(terrain, [a, b], buffer, &twin, twin.cost);
}

/// Checks the cost, and that the cells part the places and are all needed.
fn check(terrain: &Terrain, [a, b]: [&Place; 2], buffer: usize, found: &Cut, right: Option<f64>) {
    let neighbours = if terrain.moves().neighbours.diagonal() { Neighbours::Eight } else { Neighbours::Four };
    let steps = plain::steps_to_neighbours(terrain, neighbours);
    let mut land = terrain.land().clone();
    let open = |place: &Place| Vec::from_iter(place.cells().filter(|&cell| terrain.kind(cell) != Kind::Barrier));
    let (a, b) = (open(a), open(b));
    let near = |place: &[Cell], cell: Cell| place.iter().any(|other| other.span(cell) <= buffer);
    let Some(right) = right else {
        let (first, second) = found.touching.unwrap();
        assert!(near(&a, first) && near(&b, second) && found.cost.is_none() && found.cells.is_empty());
        assert!(first == second || steps.iter().any(|&s| land.shape().step(first, s) == Some(second)));
        return;
    };
    assert!(close(found.cost.unwrap(), right), "{found:?} against {right} on {terrain:?}");
    assert!(close(found.cells.iter().map(|&cell| terrain.removal_cost(cell)).sum(), right));
    assert!(found.cells.is_sorted_by(|a, b| a < b) && found.touching.is_none());
    assert!(found.cells.iter().all(|&cell| land.contains(cell) && !near(&a, cell) && !near(&b, cell)));
    a.iter().chain(&b).for_each(|&cell| land.insert(cell));
    let joined = |gone: &[Cell]| {
        let mut unseen = land.clone();
        gone.iter().chain(&a).for_each(|&cell| unseen.remove(cell));
        let mut waiting = a.clone();
        while let Some(cell) = waiting.pop() {
            for next in steps.iter().filter_map(|&step| land.shape().step(cell, step)) {
                if unseen.contains(next) {
                    unseen.remove(next);
                    waiting.push(next);
                }
            }
        }
        b.iter().any(|&cell| !unseen.contains(cell))
    };
    assert!(!joined(&found.cells));
    for kept in (0..found.cells.len()).filter(|&at| terrain.removal_cost(found.cells[at]) < 1.0) {
        assert!(joined(&[&found.cells[..kept], &found.cells[kept + 1..]].concat()));
    }
}

fn random_costs(rng: &mut Rng, shape: Shape) -> Grid<'static> {
    let kind = rng.u8(..7);
    grid_of(shape, |_| match kind {
        0 => 1.0,
        1 => f64::from(rng.u8(..3)),
        2 => f64::from(rng.u8(1..4)),
        3 => f64::from(rng.u8(..)),
        4 => 10f64.powf(6.0 * rng.f64()).round(),
        5 => [1.0, 2.0, 3.0, 1e30][rng.usize(..4)],
        _ => rng.f64(),
    })
}

fn random_neighbours(rng: &mut Rng) -> Neighbours {
    pick(rng, [Neighbours::Four, Neighbours::Eight])
}

fn rim(shape: Shape) -> Place {
    let edges = [Edge::North, Edge::South, Edge::East, Edge::West].map(|edge| Place::edge(shape, edge));
    Place::from_runs(edges.iter().flat_map(Place::runs).copied())
}

/// A random walk, which keeps `margin` cells from the edge.
fn blob(rng: &mut Rng, shape: Shape, steps: usize, margin: usize) -> Place {
    let inner = Shape::new(shape.rows() - 2 * margin, shape.cols() - 2 * margin).unwrap();
    let first = random_cell(rng, inner);
    let onward = |&cell: &Cell| Some(inner.step(cell, Neighbours::Four.steps()[rng.usize(..4)]).unwrap_or(cell));
    let walk = std::iter::successors(Some(first), onward).take(steps + 1);
    Place::from_cells(walk.map(|cell| Cell::new(cell.row + margin, cell.col + margin)))
}

#[test]
fn every_small_grid_matches_a_plain_flow() {
    on_one_thread(|| {
        for (grid, turn) in every_small_grid().zip(0..) {
            let shape = grid.shape();
            let neighbours = [Neighbours::Four, Neighbours::Eight][turn / 2 % 2];
            let terrain = Terrain::builder(&grid).neighbours(neighbours).build(&Control::default()).unwrap();
            let [a, b] = [turn / 4 % shape.size(), shape.size() - 1].map(|index| Place::from(shape.cell(index)));
            let right = solved_plainly(&terrain, &a, &b, 0).cost;
            assert_eq!(solved(&terrain, a, b, 0).cost, right, "{grid:?}");
        }
    });
}

#[test]
fn random_places_match_a_plain_flow() {
    on_every_backend(|rng| {
        for _ in 0..500 {
            let shape = random_shape(rng, 12);
            let share = 0.6 + 0.5 * rng.f64();
            let walled = 0.05 * rng.f64();
            let land = grid_of(shape, |_| if rng.f64() < walled { -1 } else { i8::from(rng.f64() < share) });
            let scattered = |rng: &mut Rng| Place::from_cells((0..3).map(|_| random_cell(rng, shape)));
            let [a, b] = match rng.u8(..5) {
                0 => [Place::edge(shape, Edge::West), Place::edge(shape, Edge::East)],
                1 => [rim(shape), blob(rng, shape, 1, 0)],
                2 => [scattered(rng), scattered(rng)],
                _ => [blob(rng, shape, 0, 0), blob(rng, shape, 6, 0)],
            };
            let costs = random_costs(rng, shape);
            agrees(&terrain(&land, &costs, random_neighbours(rng)), &a, &b, rng.usize(..6).saturating_sub(3));
        }
    });
}

#[test]
fn a_break_of_any_width_matches_a_plain_flow_and_is_verified() {
    on_every_backend(|rng| {
        for _ in 0..250 {
            let shape = random_shape(rng, 15);
            let (share, walled) = (0.15 + rng.f64(), 0.05 * rng.f64());
            let land = grid_of(shape, |_| if rng.f64() < walled { -1 } else { i8::from(rng.f64() < share) });
            let [a, b] = match rng.u8(..4) {
                0 => [Place::edge(shape, Edge::West), Place::edge(shape, Edge::East)],
                1 => [random_place(rng, shape), random_place(rng, shape)],
                _ => [blob(rng, shape, 0, 0), blob(rng, shape, 4, 0)],
            };
            let costs = random_costs(rng, shape);
            let brush = Brush::new(pick(rng, [1, 2, 2, 3, 4, 5]), pick(rng, [BrushShape::Disc, BrushShape::Square]));
            let terrain =
                built(Terrain::builder(&land).costs(&costs).neighbours(random_neighbours(rng)).brush(brush.unwrap()));
            let buffer = rng.usize(..6).saturating_sub(3);
            agrees(&terrain, &a, &b, buffer);

            let Cut { cost, cells, .. } = solved(&terrain, a.clone(), b.clone(), buffer);
            let is_valid = |cost, cells: &[Cell]| {
                let claim = Claim::CutBetween { between: [&a, &b], buffer, cost, cells };
                verify(&terrain, &claim, &Control::default()).unwrap() == Verdict::Valid
            };
            assert!(is_valid(cost, &cells) && is_valid(None, &[]) == cost.is_none(), "{terrain:?}");
            if let [_, fewer @ ..] = &cells[..] {
                assert!(!is_valid(Some(fewer.iter().map(|&cell| terrain.removal_cost(cell)).sum()), fewer));
            }
        }
    });
}

#[test]
fn a_break_holds_its_budget_and_can_be_cancelled() {
    let land = grid_of(Shape::new(40, 40).unwrap(), |_| 1u8);
    let terrain = built(Terrain::builder(&land).brush(Brush::new(3, BrushShape::Disc).unwrap()));
    let [a, b] = [Edge::West, Edge::East].map(|edge| Place::edge(land.shape(), edge));
    let within = |bytes: u64| cut_between(&terrain, &a, &b, 0, &Control::default().max_memory(bytes * 40 * 40));
    assert!(matches!(within(32), Err(Error::Memory { .. })));
    assert_eq!(within(200).unwrap().cost, Some(120.0));

    let stop = std::sync::atomic::AtomicBool::new(false);
    let report = |at: crate::Progress| stop.store(at.stage == "sending flow", std::sync::atomic::Ordering::Relaxed);
    let control = Control::default().cancel_on(&stop).on_progress(&report);
    assert_eq!(cut_between(&terrain, &a, &b, 0, &control), Err(Error::Cancelled));
}

#[test]
fn a_width_past_the_grid_leaves_no_cut() {
    let land = drawn("#.. ... ..#");
    let terrain = built(Terrain::builder(&land).brush(Brush::new(1_000_000_000, BrushShape::Disc).unwrap()));
    assert_eq!(solved(&terrain, (0, 0), (2, 2), 0).touching, Some(((0, 0).into(), (2, 2).into())));
}

#[test]
fn every_combination_of_options_matches_a_plain_flow() {
    on_every_backend(|rng| {
        for _ in 0..400 {
            let shape = random_shape(rng, 10);
            let mut recipe = Recipe::draw(rng, shape);
            recipe.land = 0.6 + 0.5 * rng.f64();
            recipe.portals = 0.0;
            let [a, b] = [(); 2].map(|()| random_place(rng, shape));
            agrees(&recipe.terrain(rng), &a, &b, pick(rng, [0, 0, 1, 2]));
        }
    });
}

/// Large winding places leave many gates open, which small grids seldom do.
fn loop_and_flow_agree(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let shape = Shape::new(rng.usize(12..36), rng.usize(12..36)).unwrap();
    let share = 0.8 + 0.5 * rng.f64();
    let land = grid_of(shape, |_| u8::from(rng.f64() < share));
    let costs = random_costs(rng, shape);
    let neighbours = random_neighbours(rng);
    let control = Control::default();
    let terrain = terrain(&land, &costs, neighbours);
    let (a, b) = (blob(rng, shape, 150, 4), if rng.u8(..4) > 0 { rim(shape) } else { blob(rng, shape, 60, 0) });
    if let ControlFlow::Continue(sides) = Sides::new(&terrain, [&a, &b], 0, neighbours, &control).unwrap() {
        let wires = crate::cut::wires::wires(&sides, &control).unwrap();
        let [by_loop, by_flow] = [wires.as_deref(), None].map(|wires| {
            cheapest(&terrain, &sides, wires, &control).unwrap().iter().map(|&cell| terrain.removal_cost(cell)).sum()
        });
        assert!(close(by_loop, by_flow), "{by_loop} against {by_flow} with seed {seed}");
    }
}

#[test]
fn loops_and_flows_agree_on_larger_grids() {
    on_every_backend(|rng| (0..120).for_each(|_| loop_and_flow_agree(rng.u64(..))));
}

/// Here the cheapest loop shares a step with a wall that turns sharply at the seam.
#[test]
fn a_wall_leaves_its_own_steps_open() {
    loop_and_flow_agree(1_397_456_651_412_849_690);
}

#[test]
fn a_buffer_is_spared() {
    let land = drawn("#######");
    let costs = drawn("1153511");
    let terrain = terrain(&land, &costs, Neighbours::Four);
    assert_eq!(solved(&terrain, (0, 0), (0, 6), 1).cells, [Cell::new(0, 3)]);
    assert_eq!(solved(&terrain, (0, 0), (0, 6), 3).touching, Some(((0, 2).into(), (0, 3).into())));
    assert_eq!(solved(&terrain, (0, 0), (0, 6), usize::MAX).cost, None);
}

#[test]
fn buffers_that_meet_across_water_leave_a_cut() {
    let land = drawn("#.#.# #...# #...# #####");
    assert_eq!(solved(&Terrain::new(&land).unwrap(), (0, 0), (0, 4), 4).cells, [Cell::new(3, 2)]);
}

#[test]
fn the_largest_cost_protects_a_cell() {
    let land = drawn("#####");
    let costs = Grid::from_rows(&[[1.0, f64::MAX, 0.2, 0.1, 1.0]]).unwrap();
    assert_eq!(solved(&terrain(&land, &costs, Neighbours::Four), (0, 0), (0, 4), 0).cost, Some(0.1));
}

#[test]
fn bad_questions_are_refused() {
    let land = drawn("###");
    let costs = Grid::from_rows(&[[1.0, 1e308, 1.0]]).unwrap();
    let ask = |terrain: &Terrain, col, control| cut_between(terrain, &(0, 0).into(), &(0, col).into(), 0, control);
    let plain = Terrain::new(&land).unwrap();
    let free = Control::default();
    let tight = Control::default().max_memory(300);
    assert!(ask(&plain, 3, &free).unwrap_err().to_string().contains("off the grid"));
    assert!(matches!(ask(&plain, 2, &tight), Err(Error::Memory { .. })));
    assert!(ask(&terrain(&land, &costs, Neighbours::Four), 2, &free).unwrap_err().to_string().contains("too large"));
}

#[test]
fn the_most_costly_cell_that_can_be_summed_depends_on_the_size_of_the_grid() {
    let cost_of = |cost| {
        let land = drawn("###");
        let costs = Grid::from_rows(&[[1.0, cost, 1.0]]).unwrap();
        let found = cut_between(
            &terrain(&land, &costs, Neighbours::Four),
            &(0, 0).into(),
            &(0, 2).into(),
            0,
            &Control::default(),
        );
        found.ok().and_then(|found| found.cost)
    };
    assert_eq!([f64::MAX / 25.0, f64::MAX / 23.0].map(cost_of), [Some(f64::MAX / 25.0), None]);
}

#[test]
fn edges_that_water_breaks_into_pieces_are_wired_together_and_parted_by_a_loop() {
    let control = Control::default();
    on_every_backend(|rng| {
        let mut wired = 0;
        for _ in 0..150 {
            let shape = Shape::new(rng.usize(6..30), rng.usize(6..30)).unwrap();
            let land = grid_of(shape, |_| if rng.u8(..4) > 0 { 1i8 } else { -1 });
            let (costs, neighbours) = (random_costs(rng, shape), random_neighbours(rng));
            let terrain = terrain(&land, &costs, neighbours);
            let west = Place::edge(shape, crate::Edge::West);
            let other = if rng.bool() { Place::edge(shape, crate::Edge::East) } else { blob(rng, shape, 60, 0) };
            let ControlFlow::Continue(sides) = Sides::new(&terrain, [&west, &other], 0, neighbours, &control).unwrap()
            else {
                continue;
            };
            let Some(wires) = crate::cut::wires::wires(&sides, &control).unwrap() else { continue };
            wired += usize::from(!wires.is_empty());
            let [by_loop, by_flow] = [Some(&wires[..]), None].map(|wires| {
                cheapest(&terrain, &sides, wires, &control)
                    .unwrap()
                    .iter()
                    .map(|&cell| terrain.removal_cost(cell))
                    .sum()
            });
            assert!(close(by_loop, by_flow), "{by_loop} against {by_flow} on {terrain:?}");
        }
        assert!(wired > 50, "{wired}");
    });
}

/// The cells of a flow's cut from the first place to the second, and what arrives there. `spared` land passes any amount.
fn flow_of(land: &Grid, cost: f64, places: [&Place; 2], spared: &Place) -> (usize, f64) {
    let (costs, control) = (grid_of(land.shape(), |_| cost), Control::default());
    let terrain = terrain(land, &costs, Neighbours::Eight);
    let mut sides = Sides::new(&terrain, places, 0, Neighbours::Eight, &control).unwrap().continue_value().unwrap();
    spared.cells().for_each(|cell| sides.removable.remove(cell));
    let mut arrived = 0.0;
    let take = &mut |_, to, amount| arrived += if places[1].contains(to) { amount } else { 0.0 };
    let cells = crate::cut::flow::cheapest(&terrain, &sides, cost, Some(take), &control).unwrap();
    (cells.len(), arrived)
}

#[test]
fn a_flow_counts_all_that_gathers_at_one_cell() {
    let square = grid_of(Shape::new(5, 5).unwrap(), |_| 1u8);
    let rim = Place::from_cells(square.shape().cells().filter(|cell| cell.row % 4 == 0 || cell.col % 4 == 0));
    // The top half of an hourglass feeds the bottom half through one spared cell.
    let hourglass = grid_of(Shape::new(7, 20).unwrap(), |cell| u8::from(cell.row != 3 || cell.col == 0));
    let [top, foot] = [Edge::North, Edge::South].map(|edge| Place::edge(hourglass.shape(), edge));
    let waist = Place::from_cells(hourglass.shape().cells().filter(|cell| (2..=4).contains(&cell.row)));
    for cost in [8191.0, 8192.0] {
        assert_eq!(flow_of(&square, cost, [&rim, &(2, 2).into()], &rim), (8, 8.0 * cost));
        assert_eq!(flow_of(&hourglass, cost, [&top, &foot], &waist), (20, 20.0 * cost));
    }
}
