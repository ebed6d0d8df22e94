//! Shortcuts, flow fields and `connected`, with every other option, against the plain solvers and `verify`.

use fastrand::Rng;

use super::travel::{assert_valid, is_close, plain_surface};
use crate::plain::wide;
use crate::testing::{
    Recipe, built, drawn, on_every_backend, pick, random_cell, random_place, random_shape, random_shortcuts,
    settings_in,
};
use crate::verify::{Claim, Verdict, verify};
use crate::{
    BridgeOptions, Cell, Control, DistanceOptions, FlowField, Metric, Pathfinder, PinchOptions, Place, Route, Shortcut,
    Terrain, bridge, connected, corridor, cut, cut_between, distance, pinch, plain, route, route_within,
};

/// Any options, and mostly some shortcuts.
fn random_terrain(rng: &mut Rng, most: usize, change: impl Fn(&mut Recipe)) -> Terrain<'static> {
    let shape = random_shape(rng, most);
    let mut recipe = Recipe::draw(rng, shape).perhaps_wide_or_hilly(rng);
    change(&mut recipe);
    let mut terrain = recipe.terrain(rng);
    terrain.set_shortcuts(random_shortcuts(rng, shape)).unwrap();
    terrain
}

/// Without what `distance` refuses.
fn for_distance(recipe: &mut Recipe) {
    recipe.moves.max_jumps = None;
    if recipe.moves.brush.is_wide() {
        recipe.moves.metric = Metric::Distance;
    }
}

/// Has `verify` price a path, whose jumps are among the moves that a shortcut or portals could make.
fn assert_costs(terrain: &Terrain, path: &[Cell], cost: f64) {
    let (from, to) = (&path[0].into(), &path[path.len() - 1].into());
    let is_valid = |jumps| {
        let claim = Claim::Route { from, to, cost: Some(cost), path, jumps };
        verify(terrain, &claim, &Control::default()) == Ok(Verdict::Valid)
    };
    assert!((0..path.len()).any(is_valid), "{path:?} does not cost {cost} on {terrain:?}");
}

#[test]
fn routes_and_connections_agree_with_the_plain_route() {
    let control = Control::default();
    on_every_backend(|rng| {
        let (mut pathfinder, mut found, mut jumps) = (Pathfinder::new(), Route::default(), 0);
        for _ in 0..300 {
            let terrain = random_terrain(rng, 13, |_| ());
            for _ in 0..3 {
                let [from, to] = &[(); 2].map(|()| random_place(rng, terrain.shape()));
                pathfinder.route_into(&terrain, from, to, &mut found, &control).unwrap();
                let right = plain::route(&terrain, from, to, &control).unwrap();
                assert_eq!(connected(&terrain, from, to, &control), Ok(right.cost.is_some()), "{terrain:?}");
                assert_eq!(found.cost.is_some(), right.cost.is_some());
                // Two paths of one swept cost may cover cells of different costs.
                let is_swept = terrain.moves().brush.is_wide() && terrain.moves().metric == Metric::Cells;
                let agrees = is_swept || is_close(found.cost.unwrap_or(0.0), right.cost.unwrap_or(0.0));
                assert!(agrees, "{found:?} is not {right:?} on {terrain:?}");
                if is_swept {
                    let [ours, least] = [&found, &right].map(|route| swept_cost(&terrain, route));
                    assert!(is_close(ours, least), "{found:?} sweeps more than {right:?}");
                }
                assert_valid(
                    &terrain,
                    Claim::Route { from, to, cost: found.cost, path: &found.path, jumps: found.jumps },
                );
                jumps += usize::from(!terrain.has_portals() && found.jumps > 0);
            }
        }
        assert!(jumps > 20, "{jumps}");
    });
}

fn swept_cost(terrain: &Terrain, route: &Route) -> f64 {
    let fares = route.takeoffs.iter().map(|&at| terrain.shortcut(route.path[at], route.path[at + 1]).unwrap());
    plain::swept_cost(terrain, &route.path) + fares.sum::<f64>()
}

#[test]
fn routes_within_a_budget_agree_with_the_plain_search() {
    let (rng, control) = (&mut Rng::with_seed(1), Control::default());
    for _ in 0..600 {
        let shape = random_shape(rng, 7);
        let mut recipe = Recipe::draw(rng, shape);
        recipe.moves = recipe.clone().for_bridge().moves;
        recipe.moves.max_jumps = pick(rng, [None, Some(0), Some(1), Some(2)]);
        if !recipe.costs.is_whole() || shape.size() > 100 {
            continue;
        }
        let mut terrain = recipe.terrain(rng);
        let shortcuts = random_shortcuts(rng, shape).into_iter().map(|it| Shortcut { cost: it.cost.floor(), ..it });
        terrain.set_shortcuts(shortcuts).unwrap();
        let [from, to] = &[(); 2].map(|()| random_place(rng, shape));
        let budget = route(&terrain, from, to, &control).unwrap().cost.unwrap_or(0.0) + pick(rng, [0.0, 2.0, 50.0]);
        let found = route_within(&terrain, from, to, budget, &control).unwrap();
        assert_eq!(found.steps().zip(found.cost), plain::fewest_steps(&terrain, from, to, budget), "{terrain:?}");
    }
}

#[test]
fn backlinks_lead_to_the_nearest_source_at_the_plain_cost() {
    on_every_backend(|rng| {
        for case in 0..200 {
            let terrain = random_terrain(rng, if case % 8 == 0 { 40 } else { 14 }, for_distance);
            let shape = terrain.shape();
            let sources = &Vec::from_iter((0..pick(rng, [1, 1, 3])).map(|_| random_place(rng, shape)));
            let options = DistanceOptions::default().with_nearest(true).with_backlink(true);
            let found = distance(&terrain, sources, &options, &Control::default()).unwrap();
            let right = plain_surface(&terrain, sources);
            assert!(found.cost.iter().zip(&right).all(|(&cost, &right)| is_close(cost, right)), "{terrain:?}");
            assert_valid(&terrain, Claim::Distance { sources, max_cost: None, reached: found.reached, max: found.max });
            let nearest = |cell| found.nearest.as_ref().unwrap()[shape.index(cell)];
            for cell in [(); 8].map(|()| random_cell(rng, shape)) {
                let mut path = Vec::from_iter(found.path_from(cell));
                path.reverse();
                assert_eq!(path.is_empty(), right[shape.index(cell)].is_infinite());
                if let Some(&source) = path.first() {
                    assert!(sources.iter().any(|place| wide::ends(&terrain, place).contains(source)));
                    assert!(path.iter().all(|&on_the_way| nearest(on_the_way) == nearest(cell)));
                    assert_costs(&terrain, &path, right[shape.index(cell)]);
                }
            }
        }
    });
}

#[test]
fn a_flow_field_leads_to_its_goal_as_cheaply_as_a_route() {
    on_every_backend(|rng| {
        let mut field = FlowField::new(&Terrain::new(&drawn(".")).unwrap(), (0, 0)).unwrap();
        for _ in 0..150 {
            let terrain = random_terrain(rng, 14, for_distance);
            let goal = random_place(rng, terrain.shape());
            field.update(&terrain, random_cell(rng, terrain.shape())).unwrap();
            field.update(&terrain, goal.clone()).unwrap();
            assert_eq!(Ok(&field), FlowField::new(&terrain, goal.clone()).as_ref());
            for cell in [(); 4].map(|()| random_cell(rng, terrain.shape())) {
                let fits = wide::ends(&terrain, &cell.into()) == Place::from(cell);
                let right = plain::route(&terrain, &cell.into(), &goal, &Control::default()).unwrap().cost;
                let path = Vec::from_iter(field.path_from(cell));
                assert_eq!(field.next(cell), path.get(1).copied());
                match (field.cost(cell), right.filter(|_| fits)) {
                    (Some(cost), Some(right)) if is_close(cost, right) => assert_costs(&terrain, &path, cost),
                    costs => assert_eq!((costs, path), ((None, None), Vec::new())),
                }
            }
        }
    });
}

#[test]
fn a_failed_update_leaves_a_field_with_no_way() {
    let grid = drawn("...");
    let terrain = Terrain::new(&grid).unwrap();
    let mut field = FlowField::new(&terrain, (0, 0)).unwrap();
    assert_eq!((field.backlinks(), field.next((0, 3)), field.cost((1, 0))), (&[0, 5, 5][..], None, None));
    assert!(field.update(&terrain, (0, 3)).is_err());
    assert_eq!((field.next((0, 1)), field.cost((0, 1)), field.path_from((0, 1)).count()), (None, None, 0));
}

#[test]
fn bad_shortcuts_are_refused_and_so_are_the_questions_that_take_none() {
    let (grid, control) = (drawn("#X#"), Control::default().typed_errors());
    let fault = |shortcut| Terrain::builder(&grid).shortcuts([shortcut]).build(&control).unwrap_err().to_string();
    assert!(fault(Shortcut::new((0, 0), (0, 3), 1.0)).contains("0,3 is off the grid"));
    for cost in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(fault(Shortcut::new((0, 0), (0, 2), cost)).contains(&format!("costs {cost}")));
    }
    let terrain = built(Terrain::builder(&grid).shortcuts([Shortcut::new((0, 0), (0, 2), 0.5)]));
    let (from, to) = (&(0, 0).into(), &(0, 2).into());
    assert_eq!(settings_in(&bridge(&terrain, &BridgeOptions::default(), &control).unwrap_err()), ["shortcuts"]);
    assert_eq!(settings_in(&corridor(&terrain, from, to, None, &control).unwrap_err()), ["shortcuts"]);
    assert_eq!(settings_in(&cut(&terrain, &control).unwrap_err()), ["shortcuts"]);
    assert_eq!(settings_in(&cut_between(&terrain, from, to, 0, &control).unwrap_err()), ["shortcuts"]);
    assert_eq!(settings_in(&pinch(&terrain, &PinchOptions::default(), &control).unwrap_err()), ["shortcuts"]);
    assert_eq!(settings_in(&route_within(&terrain, from, to, 9.0, &control).unwrap_err()), ["budget"]);
}

#[test]
#[cfg(feature = "circuits")]
fn networks_and_circuits_refuse_shortcuts() {
    let (grid, control) = (drawn("#.#"), Control::default().typed_errors());
    let terrain = built(Terrain::builder(&grid).shortcuts([Shortcut::new((0, 0), (0, 2), 0.5)]));
    let (nodes, circuit) = (&[(0, 0).into(), (0, 2).into()], crate::Circuit::new(&terrain));
    for refusal in [
        crate::network(&terrain, nodes, &Default::default(), &control).map(drop),
        crate::cost_matrix(&terrain, nodes, &control).map(drop),
        circuit.pair(&nodes[0], &nodes[1], &control).map(drop),
        circuit.places(nodes, &Default::default(), &control).map(drop),
    ] {
        assert_eq!(settings_in(&refusal.unwrap_err())[0], "shortcuts");
    }
}

#[test]
fn shortcuts_whose_sum_is_too_large_are_an_error() {
    let (grid, control) = (drawn(".X.X."), Control::default());
    let terrain =
        built(Terrain::builder(&grid).shortcuts([0, 2].map(|col| Shortcut::new((0, col), (0, col + 2), 1e308))));
    let start = (0, 0).into();
    assert_eq!(route(&terrain, &start, &(0, 2).into(), &control).unwrap().cost, Some(1e308));
    assert_eq!(route(&terrain, &start, &(0, 4).into(), &control), Err(crate::Error::overflow()));
    assert_eq!(distance(&terrain, &[start], &DistanceOptions::default(), &control), Err(crate::Error::overflow()));
}
