use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use fastrand::Rng;

use super::*;
use crate::grid::{Cell, Grid, Shape};
use crate::plain::{self, cheapest_join};
use crate::terrain::{Metric, Neighbours, Place};
use crate::testing::*;
use crate::verify::{Claim, Verdict, verify};

fn solve(terrain: &Terrain, at: &[Place], effort: u32) -> Bridge {
    bridge(terrain, &BridgeOptions::default().with_places(at.to_vec()).with_effort(effort), &Control::default())
        .unwrap()
}

fn solve_plainly(terrain: &Terrain, at: &[Place]) -> Bridge {
    plain::bridge(terrain, &BridgeOptions::default().with_places(at.to_vec()).with_effort(0), &Control::default())
        .unwrap()
}

fn close(one: f64, other: f64) -> bool {
    (one - other).abs() <= 1e-11 * one.max(other)
}

#[track_caller]
fn assert_valid(terrain: &Terrain, at: &[Place], found: &Bridge) {
    let &Bridge { cost, ref cells, lower_bound, optimal, .. } = found;
    let claim = Claim::Bridge { at, cost, cells, lower_bound, optimal, groups: found.groups.len() };
    assert_eq!(verify(terrain, &claim, &Control::default()), Ok(Verdict::Valid), "{terrain:?} {at:?} {found:?}");
    let mut linked: Vec<_> = found.links.iter().flat_map(|link| link.cells.clone()).collect();
    linked.sort_unstable();
    assert_eq!(&linked, cells);
    assert!(close(found.links.iter().map(|link| link.cost).sum(), cost));
}

/// Any options that `bridge` takes, with about `patches` patches.
fn random_terrain(rng: &mut Rng, shape: Shape, patches: usize) -> Terrain<'static> {
    let mut recipe = Recipe::draw(rng, shape).for_bridge();
    recipe.land = (patches as f64 / shape.size() as f64).min(0.5);
    recipe.terrain(rng)
}

/// Single cells of land, on water of costs from 1 to `most`.
fn islets(seed: u64, side: usize, count: usize, most: u8) -> Terrain<'static> {
    let mut rng = Rng::with_seed(seed);
    let shape = Shape::new(side, side).unwrap();
    let land: Vec<_> = (0..count).map(|_| random_cell(&mut rng, shape)).collect();
    let grid = grid_of(shape, |cell| u8::from(land.contains(&cell)));
    let costs = grid_of(shape, |_| rng.u8(1..=most));
    Terrain::builder(&grid).costs(&costs).build(&Control::default()).unwrap().into_owned()
}

fn events_of(solver: fn(&Terrain, &BridgeOptions, &Control) -> Result<Bridge>, terrain: &Terrain) -> Vec<Event> {
    heard(|control| solver(terrain, &BridgeOptions::default(), control).unwrap()).1
}

fn cells(pairs: &[(usize, usize)]) -> Vec<Cell> {
    pairs.iter().map(|&pair| pair.into()).collect()
}

#[test]
fn every_small_grid_agrees_with_the_plain_solver() {
    on_one_thread(|| {
        for grid in every_small_grid() {
            let terrain = Terrain::new(&grid).unwrap();
            let (fast, plain) = (solve(&terrain, &[], 1), solve_plainly(&terrain, &[]));
            assert_eq!((fast.spanning_tree, &fast.groups), (plain.spanning_tree, &plain.groups), "{grid:?}");
            assert!(fast.optimal && (plain.lower_bound..=plain.cost).contains(&fast.cost), "{grid:?}");
        }
    });
}

#[test]
fn few_ends_are_joined_exactly_and_every_bound_is_true() {
    on_every_backend(|rng| {
        for _ in 0..400 {
            let shape = random_shape(rng, 11);
            let count = rng.usize(1..8);
            let terrain = random_terrain(rng, shape, count);
            let at = if rng.bool() { (0..count).map(|_| random_place(rng, shape)).collect() } else { Vec::new() };
            let plain = solve_plainly(&terrain, &at);
            let quick = solve(&terrain, &at, 0);
            if plain.patches > 8 {
                continue;
            }
            let best = cheapest_join(&terrain, &at, &plain.groups);
            let found = solve(&terrain, &at, 10);
            for answer in [&plain, &quick, &found] {
                assert_valid(&terrain, &at, answer);
                assert_eq!((&answer.groups, answer.patches), (&plain.groups, plain.patches));
                assert!(close(answer.spanning_tree, plain.spanning_tree), "{terrain:?} {at:?} {answer:?}");
                assert!(answer.lower_bound <= best || close(answer.lower_bound, best), "{terrain:?} {at:?} {answer:?}");
            }
            assert!(quick.optimal && plain.optimal && close(plain.cost, best) || quick.patches > 3);
            assert!(found.optimal && close(found.cost, best) || shape.size() > 300, "{terrain:?} {at:?} {found:?}");
        }
    });
}

#[test]
fn a_graph_that_leaves_out_far_cells_still_gives_a_true_bound() {
    let mut improved = 0;
    for seed in 0..30 {
        let terrain = islets(seed, 24, 6, 9);
        let quick = solve(&terrain, &[], 0);
        let found = solve(&terrain, &[], 1);
        assert_valid(&terrain, &[], &found);
        assert!(found.lower_bound <= cheapest_join(&terrain, &[], &found.groups));
        improved += usize::from(found.cost < quick.cost);
    }
    assert!(improved > 15, "{improved}");
}

#[test]
fn more_effort_is_never_worse_and_threads_change_nothing() {
    for seed in 0..4 {
        let terrain = islets(seed, 18, 90, 3);
        let found = [0, 1, 2, 6].map(|effort| solve(&terrain, &[], effort));
        assert!(found.is_sorted_by(|less, more| more.cost <= less.cost && more.lower_bound >= less.lower_bound));
        assert!(found[3].lower_bound >= 0.9 * found[3].cost && found[3].cost < found[0].cost, "{seed}");
        found.iter().for_each(|found| assert_valid(&terrain, &[], found));
        assert_eq!(same_on_every_backend(|| solve(&terrain, &[], 2)), found[2]);
    }
}

#[test]
fn the_quickest_tree_has_the_bound_of_a_tour() {
    let bounds = ["#.....#.....#.....#.....#", "#.#.#.#.#.#.#.#", "#.#.#.........#"].map(|picture| {
        let found = solve(&Terrain::new(&drawn(picture)).unwrap(), &[], 0);
        (found.cost, found.lower_bound, found.optimal)
    });
    assert_eq!(bounds, [(20.0, 11.0, false), (7.0, 3.0, false), (11.0, 9.0, false)]);
}

#[test]
fn the_quickest_tree_uses_a_cell_for_all_the_patches_beside_it() {
    let found = solve(&Terrain::new(&drawn(".#. #.# .#.")).unwrap(), &[], 0);
    assert_eq!((found.cost, found.spanning_tree), (1.0, 3.0));
}

#[test]
fn twenty_patches_are_proven() {
    for seed in 0..20 {
        assert!(solve(&islets(seed, 17, 20, 1 + seed as u8 % 3), &[], 100).optimal, "{seed}");
    }
}

#[test]
fn a_cancel_at_any_moment_gives_no_answer_or_a_valid_one() {
    for terrain in [islets(1, 17, 3, 9), islets(2, 17, 8, 2)] {
        let best = solve(&terrain, &[], 10);
        let mut interrupted = 0;
        for moment in 0..90 {
            let flag = AtomicBool::new(false);
            let reports = AtomicUsize::new(0);
            let report = |_| _ = flag.fetch_or(reports.fetch_add(1, Ordering::Relaxed) == moment, Ordering::Relaxed);
            match bridge(&terrain, &BridgeOptions::default(), &Control::default().cancel_on(&flag).on_progress(&report))
            {
                Ok(found) => {
                    assert_valid(&terrain, &[], &found);
                    assert!(found.lower_bound <= best.cost && (found.interrupted || found.cost == best.cost));
                    interrupted += usize::from(found.interrupted);
                }
                Err(error) => assert_eq!((error, interrupted), (Error::Cancelled, 0)),
            }
        }
        assert!(interrupted > 3);
    }
}

#[test]
fn progress_shows_the_cost_and_the_bound() {
    let terrain = islets(3, 17, 30, 5);
    let seen = Mutex::new(Vec::new());
    let report = |progress: crate::Progress| seen.lock().unwrap().extend(progress.best);
    bridge(&terrain, &BridgeOptions::default(), &Control::default().on_progress(&report)).unwrap();
    let quick = solve(&terrain, &[], 0);
    let seen = seen.into_inner().unwrap();
    assert_eq!(seen[0], (quick.cost, quick.lower_bound));
    assert!(seen[seen.len() - 1].1 > quick.lower_bound);
}

#[test]
fn a_tight_memory_budget_gives_a_weaker_answer_and_then_a_refusal() {
    let terrain = islets(2, 17, 8, 2);
    let within = |bytes| bridge(&terrain, &BridgeOptions::default(), &Control::default().max_memory(bytes));
    let weaker = within(20_000).unwrap();
    let best = within(1 << 30).unwrap();
    assert_valid(&terrain, &[], &weaker);
    assert!(weaker.lower_bound < best.cost && best.optimal);
    assert!(matches!(within(2000), Err(Error::Memory { .. })));
}

#[test]
fn links_name_what_they_touch() {
    let grid = drawn("##..#X# ##XX.XX XXXX#X.");
    let terrain = Terrain::new(&grid).unwrap();
    let link =
        |patches: &[usize], at: &[_]| Link { patches: patches.to_vec(), cost: at.len() as f64, cells: cells(at) };
    let found = solve(&terrain, &[], 1);
    assert_eq!(found.links, [link(&[1, 2], &[(0, 2), (0, 3)]), link(&[2, 4], &[(1, 4)])]);
    assert_eq!(found.groups, [vec![1, 2, 4], vec![3]]);

    let found = solve(&terrain, &[(1, 0), (1, 2), (0, 3), (2, 6), (0, 0)].map(Place::from), 1);
    assert_eq!(found.links, [link(&[1, 3, 5], &[(0, 2), (0, 3)]), link(&[4], &[(2, 6)])]);
    assert_eq!(found.groups, [vec![1, 3, 5], vec![2], vec![4]]);
}

#[test]
fn bad_questions_are_refused() {
    let grid = drawn("#..#");
    let vast = Grid::from_rows(&[[f64::MAX; 4]]).unwrap();
    let refusal = |builder: crate::TerrainBuilder, at: &[Place]| {
        let control = Control::default();
        let options = BridgeOptions::default().with_places(at.to_vec()).with_effort(1);
        bridge(&builder.build(&control).unwrap(), &options, &control).unwrap_err().to_string()
    };
    let by_distance = || Terrain::builder(&grid).metric(Metric::Distance);
    assert!(refusal(by_distance(), &[]).contains("not distance"));
    assert!(refusal(by_distance().neighbours(Neighbours::Sixteen), &[]).contains("not 16"));
    assert!(refusal(Terrain::builder(&grid), &[(0, 4).into()]).contains("0,4 is off the grid"));
    assert!(refusal(Terrain::builder(&grid).costs(&vast), &[]).contains("too large"));
}

#[test]
fn only_a_bridge_whose_sum_is_too_large_is_refused() {
    let cost_of = |picture, solver: fn(&Terrain, &BridgeOptions, &Control) -> Result<Bridge>| {
        let grid = drawn(picture);
        let terrain = built(Terrain::builder(&grid).land("1".parse().unwrap()).cost_table([(0.0, Some(1e308))]));
        solver(&terrain, &BridgeOptions::default(), &Control::default()).map(|found| found.cost)
    };
    for solver in [bridge, plain::bridge] {
        assert_eq!(["#..#", "#.#.#"].map(|picture| cost_of(picture, solver)), [(); 2].map(|()| Err(Error::overflow())));
        assert_eq!(["#.#...", "#...X#"].map(|picture| cost_of(picture, solver)), [Ok(1e308), Ok(0.0)]);
    }
}

#[test]
fn a_refusal_carries_the_option_that_causes_it() {
    let grid = drawn("#2...2#");
    let options = BridgeOptions::default();
    let with_portals = || Terrain::builder(&grid).portals("2".parse().unwrap());
    let by_distance = || with_portals().metric(Metric::Distance);
    for (builder, setting) in [
        (with_portals().max_jumps(Some(0)), "max_jumps"),
        (by_distance(), "metric"),
        (by_distance().neighbours(Neighbours::Sixteen), "neighbours"),
    ] {
        let terrain = built(builder);
        for solver in [bridge, plain::bridge] {
            let typed = solver(&terrain, &options, &Control::default().typed_errors()).unwrap_err();
            assert_eq!(settings_in(&typed), [setting]);
            assert_eq!(solver(&terrain, &options, &Control::default()), Err(Error::Input(typed.to_string())));
        }
    }
    let claim = Claim::Bridge { at: &[], cost: 0.0, cells: &[], lower_bound: 0.0, optimal: true, groups: 1 };
    let refused = verify(&built(with_portals().max_jumps(Some(0))), &claim, &Control::default().typed_errors());
    assert_eq!(settings_in(&refused.unwrap_err()), ["max_jumps"]);
}

#[test]
fn a_limit_on_jumps_is_no_matter_without_portals() {
    let grid = drawn("#...#");
    let terrain = built(Terrain::builder(&grid).portals("2".parse().unwrap()).max_jumps(Some(0)));
    assert_eq!([solve(&terrain, &[], 0).cost, solve_plainly(&terrain, &[]).cost], [3.0, 3.0]);
}

#[test]
fn two_patches_are_told_ring_by_ring_or_pair_by_pair() {
    let grid = drawn("#..#X");
    let open = drawn("##.#");
    let flooded = |patch, cols| Event::Flooded { patch, runs: vec![crate::Run::new(0, cols)] };
    let ring = |col| Event::Frontier { cost: col as f64, free: false, cells: cells(&[(0, col)]) };
    let linked = |at: &[_]| Event::Linked { patches: vec![1, 2], cells: cells(at), cost: at.len() as f64 };
    let counted = Event::Counted { patches: 2 };
    let touched = Event::Touched { cell: (0, 3).into(), cost: 2.0 };
    assert_eq!(
        events_of(bridge, &Terrain::new(&grid).unwrap()),
        [counted.clone(), flooded(1, 0..1), ring(1), ring(2), touched, linked(&[(0, 1), (0, 2)])]
    );
    let compared = |col, cost| Event::Compared { from: (0, col).into(), nearest: (0, 3).into(), cost, best: cost };
    assert_eq!(
        events_of(plain::bridge, &Terrain::new(&open).unwrap()),
        [counted, flooded(1, 0..2), flooded(2, 3..4), compared(0, 2.0), compared(1, 1.0), linked(&[(0, 2)])]
    );
}

#[test]
fn more_patches_are_told_link_by_link_and_end_in_the_answer() {
    let terrain = islets(4, 17, 12, 5);
    let quick = solve(&terrain, &[], 0);
    let found = solve(&terrain, &[], 10);
    let mut links = Vec::new();
    let mut improved = None;
    let mut bounds = Vec::new();
    for event in events_of(bridge, &terrain) {
        match event {
            Event::Linked { cost, .. } => links.push(cost),
            Event::Improved { cells, cost } => improved = Some((cells, cost)),
            Event::Bounded { bound } => bounds.push(bound),
            other => assert_eq!(other, Event::Counted { patches: found.patches }),
        }
    }
    assert_eq!((links.len(), links.iter().sum()), (found.patches - 1, quick.cost));
    assert_eq!(improved, Some((found.cells, found.cost)));
    assert!(bounds.is_sorted_by(|a, b| a < b) && bounds.last() == Some(&found.cost));
}

#[test]
fn a_link_to_a_patch_is_a_link_to_each_place_on_it() {
    let grid = drawn("#XXXX X#.#X");
    let terrain = built(Terrain::builder(&grid).neighbours(Neighbours::Eight));
    assert_eq!(solve(&terrain, &[(0, 0).into(), (1, 3).into()], 0).links[0].patches, [1, 2]);
    // The first place begins on a barrier, and has cells on two patches.
    let grid = drawn("X#X#X XXX#X XXX.#");
    let wide = Place::from_runs([crate::Run::new(0, 0..4)]);
    assert_eq!(solve(&Terrain::new(&grid).unwrap(), &[wide, (2, 4).into()], 0).links[0].patches, [1, 2]);
}

#[test]
fn a_bound_allows_for_rounding_where_sums_may_not_be_exact() {
    let grid = drawn("#.#.#.#");
    let large = 2f64.powi(50);
    let bound = |cost| {
        solve(&built(Terrain::builder(&grid).land("1".parse().unwrap()).cost_table([(0.0, Some(cost))])), &[], 0)
            .lower_bound
    };
    assert_eq!([bound(large / 2.0), bound(large)], [large / 2.0, large * (1.0 - 1e-9)]);
}

#[test]
fn more_ends_than_a_proof_can_hold_are_still_joined() {
    let mut rng = Rng::with_seed(1);
    let shape = Shape::new(19, 19).unwrap();
    let grid = grid_of(shape, |cell| u8::from((cell.row + 2 * cell.col) % 5 == 0));
    let costs = grid_of(shape, |_| rng.u8(4..6));
    let terrain = built(Terrain::builder(&grid).costs(&costs));
    let found = solve(&terrain, &[], 30);
    assert_valid(&terrain, &[], &found);
    assert!(found.patches > 64 && !found.optimal);
}

/// The ends and cells of each link that joins two single cells by as few as it can, in order along it.
fn shortest_links(terrain: &Terrain, found: &Bridge) -> Vec<Vec<Cell>> {
    let islets: Vec<_> = terrain.land().cells().collect();
    let in_order = |link: &Link| {
        let &[from, to] = &link.patches.iter().map(|patch| islets[patch - 1]).collect::<Vec<_>>()[..] else {
            return None;
        };
        let steps_to = |cell: Cell| match terrain.moves().neighbours {
            Neighbours::Four => from.span(cell),
            _ => from.row.abs_diff(cell.row).max(from.col.abs_diff(cell.col)),
        };
        let mut path = [&[from, to], &link.cells[..]].concat();
        path.sort_by_key(|&cell| steps_to(cell));
        (path.len() == steps_to(to) + 1).then_some(path)
    };
    found.links.iter().filter_map(in_order).collect()
}

#[test]
fn on_open_water_no_link_bends_for_nothing() {
    let rng = &mut Rng::with_seed(1);
    let shape = Shape::new(17, 17).unwrap();
    let mut checked = 0;
    for case in 0..1500 {
        let land: Vec<_> = (0..2 + case % 7).map(|_| Cell::new(2 * rng.usize(..9), 2 * rng.usize(..9))).collect();
        let grid = grid_of(shape, |cell| u8::from(land.contains(&cell)));
        let neighbours = pick(rng, [Neighbours::Four, Neighbours::Eight, Neighbours::Eight]);
        let terrain = built(Terrain::builder(&grid).neighbours(neighbours));
        let is_plain = neighbours == Neighbours::Eight && case % 5 == 0;
        let found = if is_plain { solve_plainly(&terrain, &[]) } else { solve(&terrain, &[], pick(rng, [0, 0, 1])) };
        for path in shortest_links(&terrain, &found) {
            let (from, to) = (path[0], path[path.len() - 1]);
            if neighbours == Neighbours::Eight {
                let diagonals = path.array_windows().filter(|[a, b]| a.span(*b) == 2).count();
                assert_eq!(diagonals, from.row.abs_diff(to.row).min(from.col.abs_diff(to.col)), "{land:?} {path:?}");
            } else {
                // A way of one turn may be taken by another link or patch.
                let turns = path.array_windows().filter(|[a, _, b]| a.row != b.row && a.col != b.col).count();
                let is_taken = |corner: Cell| {
                    let mut others = found.cells.iter().chain(&land).filter(|cell| !path.contains(cell));
                    others.any(|&cell| {
                        [from, to].iter().any(|end| end.span(cell) + cell.span(corner) == end.span(corner))
                    })
                };
                let corners = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
                assert!(turns < 2 || corners.into_iter().all(is_taken), "{land:?} {path:?}");
            }
            checked += 1;
        }
    }
    assert!(checked > 500, "{checked}");
}

#[test]
fn the_events_end_in_the_cells_of_the_answer() {
    on_every_backend(|rng| {
        for _ in 0..150 {
            let shape = random_shape(rng, 14);
            let count = rng.usize(2..9);
            let terrain = random_terrain(rng, shape, count);
            let options = BridgeOptions::default().with_effort(rng.u32(..2));
            let (found, events) = heard(|control| bridge(&terrain, &options, control).unwrap());
            let mut shown = Vec::new();
            for event in events {
                match event {
                    Event::Linked { cells, .. } => shown.extend(cells),
                    Event::Improved { cells, .. } => shown = cells,
                    _ => {}
                }
            }
            shown.sort_unstable();
            assert_eq!(shown, found.cells);
            assert_valid(&terrain, &[], &found);
        }
    });
}

#[test]
fn a_link_names_just_the_ends_that_it_touches() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let shape = random_shape(rng, 8);
        let mut recipe = Recipe::draw(rng, shape).for_bridge();
        recipe.land = 0.0;
        let terrain = recipe.terrain(rng);
        let at: Vec<_> = (0..4).map(|_| random_place(rng, shape)).collect();
        for link in solve(&terrain, &at, 0).links {
            let steps = terrain.moves().neighbours.steps();
            let around = |&cell: &Cell| Vec::from_iter(steps.iter().filter_map(|&step| terrain.step(cell, step)));
            let touched: Vec<_> = link.cells.iter().flat_map(around).chain(link.cells.iter().copied()).collect();
            let ends = (1..=4).filter(|end| touched.iter().any(|&cell| at[end - 1].contains(cell)));
            assert_eq!(link.patches, Vec::from_iter(ends), "{at:?} on {terrain:?}");
        }
    }
}

#[test]
fn past_three_ends_the_plain_tree_is_called_optimal_only_if_one_link_at_most_is_paid_for() {
    let is_optimal = |picture| {
        let grid = drawn(picture);
        solve_plainly(&built(Terrain::builder(&grid).portals("2".parse().unwrap())), &[]).optimal
    };
    assert_eq!(["#.#.#", "#2#2#.#", "#.#2#2#", "#.#.#2#"].map(is_optimal), [true, true, true, false]);
}

#[test]
fn links_that_cost_nothing_leave_the_quickest_tree_proven() {
    let grid = drawn("#2X2#.#3X3#");
    let found = solve(&built(Terrain::builder(&grid).portals("2-3".parse().unwrap())), &[], 0);
    assert_eq!((found.patches, found.cost, found.optimal), (4, 1.0, true));
}

#[test]
fn sweeps_and_shores_give_a_spanning_tree_as_cheap_as_the_plain_solvers() {
    use super::{Ends, Ground, rectilinear, regions};
    let control = &Control::default();
    on_every_backend(|rng| {
        let mut taken = [0; 2];
        for turn in 0..300 {
            let shape = Shape::new(rng.usize(6..24), rng.usize(6..24)).unwrap();
            let mut recipe = Recipe::draw(rng, shape).for_bridge();
            (recipe.land, recipe.portals) = (0.02 + 0.2 * rng.f64(), 0.0);
            let blobs = Vec::from_iter((0..9).map(|_| (random_cell(rng, shape), rng.usize(..3))));
            let open_water =
                grid_of(shape, |cell| u8::from(blobs.iter().any(|&(middle, radius)| middle.span(cell) <= radius)));
            let terrain = if turn % 3 == 0 { Terrain::new(&open_water).unwrap() } else { recipe.terrain(rng) };
            let at = Vec::from_iter((0..if turn % 3 == 1 { 5 } else { 0 }).map(|_| random_place(rng, shape)));
            let ends = Ends::of(&terrain, &at, control).unwrap();
            let ground = Ground::new(&terrain, &ends, control).unwrap();
            if rectilinear::suited(&ground).is_some() {
                taken[0] += 1;
            } else if regions::suits(&ground) {
                taken[1] += 1;
            } else {
                continue;
            }
            let (found, plainly) = (solve(&terrain, &at, 0), solve_plainly(&terrain, &at));
            assert_valid(&terrain, &at, &found);
            assert_eq!(
                (found.spanning_tree, found.groups),
                (plainly.spanning_tree, plainly.groups),
                "{terrain:?} {at:?}"
            );
        }
        assert!(taken.iter().all(|&count| count > 20), "{taken:?}");
    });
}
