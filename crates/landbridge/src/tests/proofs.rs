//! The solvers' answers are proven the best under any options, and an answer to the same question on other costs is
//! proven only while the plain solver finds none cheaper.

use fastrand::Rng;

use crate::testing::{Recipe, built, grid_of, on_every_backend, pick, random_place, random_shape};
use crate::verify::{BridgeClaim, Proof, RouteClaim, prove_bridge, prove_cut, prove_routes};
use crate::*;

fn proof_of_routes(terrain: &Terrain, pairs: &[[Place; 2]], routes: &[Route]) -> Proof {
    let claims =
        pairs.iter().zip(routes).map(|(ends, it)| RouteClaim::new(ends.each_ref(), it.cost, &it.path, it.jumps));
    prove_routes(terrain, &Vec::from_iter(claims), None, &Control::default()).unwrap()
}

/// A route by way of a third place, if there is one. It can be walked, and is seldom the cheapest.
fn detour(terrain: &Terrain, [from, to]: &[Place; 2], by: Cell) -> Option<Route> {
    let control = &Control::default();
    let (there, on) = (route(terrain, from, &by.into(), control).ok()?, route(terrain, &by.into(), to, control).ok()?);
    let counted_twice = if terrain.moves().metric == Metric::Cells { terrain.cost(by) } else { 0.0 };
    let mut whole = there.clone();
    whole.cost = Some(there.cost? + (on.cost? - counted_twice));
    whole.path.extend(&on.path[1..]);
    whole.jumps += on.jumps;
    Some(whole).filter(|whole| whole.jumps <= terrain.moves().max_jumps.unwrap_or(usize::MAX))
}

#[test]
fn routes_are_proven_singly_and_together_and_a_dearer_one_among_them_is_refuted() {
    let control = &Control::default();
    on_every_backend(|rng| {
        let mut refuted = 0;
        for _ in 0..200 {
            let shape = random_shape(rng, 12);
            let terrain = &Recipe::draw(rng, shape).terrain(rng);
            let pairs = Vec::from_iter((0..pick(rng, [1, 1, 12])).map(|_| [(); 2].map(|()| random_place(rng, shape))));
            let mut routes = Vec::from_iter(pairs.iter().map(|[from, to]| route(terrain, from, to, control).unwrap()));
            assert_eq!(proof_of_routes(terrain, &pairs, &routes), Proof::Proven, "{pairs:?} on {terrain:?}");

            let last = pairs.len() - 1;
            let Some(least) = plain::route(terrain, &pairs[last][0], &pairs[last][1], control).unwrap().cost else {
                continue;
            };
            let other = detour(terrain, &pairs[last], shape.cell(rng.usize(..shape.size())));
            routes[last] =
                other.filter(|other| other.cost > Some(least * 1.000_001) && rng.u8(..4) > 0).unwrap_or_default();
            let Proof::Refuted(reason) = proof_of_routes(terrain, &pairs, &routes) else {
                panic!("{pairs:?} on {terrain:?}")
            };
            assert_eq!(reason.starts_with(&format!("route {}: ", pairs.len())), pairs.len() > 1, "{reason}");
            refuted += usize::from(reason.contains("there is one that costs"));
        }
        assert!(refuted > 20, "{refuted}");
    });
}

/// Two grids of costs that agree on the `kept` cells.
fn redrawn(rng: &mut Rng, costs: &Grid, kept: &[Cell]) -> Grid<'static> {
    grid_of(costs.shape(), |cell| {
        if kept.contains(&cell) || rng.bool() { costs.value(cell).unwrap() } else { f64::from(rng.u8(1..6)) }
    })
}

#[test]
fn a_cut_is_proven_exactly_while_it_is_the_cheapest() {
    let control = &Control::default();
    on_every_backend(|rng| {
        let mut outcomes = [0; 2];
        for _ in 0..200 {
            let shape = Shape::new(rng.usize(4..14), rng.usize(4..14)).unwrap();
            let land = &grid_of(shape, |_| u8::from(rng.u8(..8) > 0));
            let scale = pick(rng, [1.0, 0.1]);
            let costs = &grid_of(shape, |_| scale * f64::from(rng.u8(..10)));
            let (neighbours, width) = (pick(rng, [Neighbours::Four, Neighbours::Eight]), pick(rng, [0, 0, 0, 1, 2]));
            let on = |costs| {
                let rules = Terrain::builder(land).costs(costs).neighbours(neighbours);
                built(if width > 0 { rules.brush(Brush::new(width, BrushShape::Disc).unwrap()) } else { rules })
            };
            let ([a, b], buffer) = (&[(); 2].map(|()| random_place(rng, shape)), pick(rng, [0, 0, 1]));
            let Cut { cost, cells, .. } = cut_between(&on(costs), a, b, buffer, control).unwrap();
            assert_eq!(prove_cut(&on(costs), [a, b], buffer, cost, &cells, control), Ok(Proof::Proven));

            let changed = &redrawn(rng, costs, &cells);
            let least = plain::cut_between(&on(changed), a, b, buffer, control).unwrap().cost;
            let is_least = cost.zip(least).is_none_or(|(cost, least)| cost - least <= 1e-9 * cost);
            let proof = prove_cut(&on(changed), [a, b], buffer, cost, &cells, control).unwrap();
            assert!(if is_least { proof == Proof::Proven } else { matches!(proof, Proof::Refuted(_)) }, "{proof:?}");
            outcomes[usize::from(is_least)] += 1;
        }
        assert!(outcomes[0] > 3, "{outcomes:?}");
    });
}

#[test]
fn a_bound_is_proven_up_to_the_farthest_pair_of_ends_and_never_past_the_best_join() {
    let control = &Control::default();
    on_every_backend(|rng| {
        for _ in 0..150 {
            let shape = Shape::new(rng.usize(3..9), rng.usize(3..9)).unwrap();
            let costs = &grid_of(shape, |_| f64::from(rng.u8(1..10)));
            let at = Vec::from_iter((0..rng.usize(2..6)).map(|_| Place::from(shape.cell(rng.usize(..shape.size())))));
            let options = &BridgeOptions::default().with_places(at.clone());
            let on = |costs| built(Terrain::builder(costs).costs_from_values());
            let mut claim = BridgeClaim::from(&bridge(&on(costs), options, control).unwrap());

            let changed = &redrawn(rng, costs, &claim.cells);
            let terrain = &on(changed);
            let is_true = claim.lower_bound <= plain::bridge(terrain, options, control).unwrap().cost;
            match prove_bridge(terrain, options, &claim, control).unwrap() {
                Proof::Proven => assert!(is_true),
                Proof::Refuted(reason) => assert!(!is_true, "{reason}"),
                Proof::Open => assert!(at.len() > 2),
            }
            let paths = at.iter().flat_map(|from| at.iter().map(move |to| plain::route(terrain, from, to, control)));
            claim.lower_bound = paths.filter_map(|path| path.unwrap().cost).fold(0.0, f64::max);
            claim.optimal = false;
            assert_eq!(prove_bridge(terrain, options, &claim, control), Ok(Proof::Proven), "{at:?} on {terrain:?}");
        }
    });
}

#[test]
fn a_bound_on_many_ends_is_proven_by_its_dual_under_any_options() {
    let control = &Control::default();
    on_every_backend(|rng| {
        let mut proven = 0;
        for _ in 0..40 {
            let shape = Shape::new(rng.usize(12..24), rng.usize(12..24)).unwrap();
            let mut recipe = Recipe::draw(rng, shape).for_bridge();
            recipe.land = 0.15;
            let terrain = &recipe.terrain(rng);
            let at = Vec::from_iter((0..pick(rng, [0, 12])).map(|_| random_place(rng, shape)));
            let options = &BridgeOptions::default().with_places(at).with_effort(1);
            let mut claim = BridgeClaim::from(&bridge(terrain, options, control).unwrap());
            proven += usize::from(prove_bridge(terrain, options, &claim, control) == Ok(Proof::Proven));
            (claim.lower_bound, claim.optimal) = ((0.7 * claim.lower_bound).floor(), false);
            assert_eq!(
                prove_bridge(terrain, options, &claim, control),
                Ok(Proof::Proven),
                "{options:?} on {terrain:?}"
            );
        }
        assert!(proven > 20, "{proven}");
    });
}

#[test]
fn a_bridge_is_never_refuted_under_any_options_and_always_with_a_false_detail() {
    let control = &Control::default();
    on_every_backend(|rng| {
        for _ in 0..200 {
            let shape = random_shape(rng, 9);
            let terrain = &Recipe::draw(rng, shape).for_bridge().terrain(rng);
            let at = Vec::from_iter((0..rng.usize(..7).saturating_sub(2)).map(|_| random_place(rng, shape)));
            let options = &BridgeOptions::default().with_places(at).with_max_gap(pick(rng, [None, None, Some(3.0)]));
            let joined = bridge(terrain, options, control).unwrap();
            let proof_with = |change: &dyn Fn(&mut BridgeClaim)| {
                let mut claim = BridgeClaim::from(&joined);
                change(&mut claim);
                prove_bridge(terrain, options, &claim, control).unwrap()
            };
            let proof = proof_with(&|_| ());
            assert!(
                proof == Proof::Proven || proof == Proof::Open && joined.patches > 2,
                "{proof:?}: {options:?} on {terrain:?}"
            );

            let is_refuted = |change: &dyn Fn(&mut BridgeClaim)| matches!(proof_with(change), Proof::Refuted(_));
            assert!(is_refuted(&|claim| claim.patches = Some(joined.patches + 1)));
            assert!(is_refuted(&|claim| claim.apart.as_mut().unwrap().push(vec![1])));
            if !joined.links.is_empty() {
                assert!(is_refuted(&|claim| claim.links.as_mut().unwrap()[0].0.push(joined.patches + 1)));
                assert!(is_refuted(&|claim| claim.links.as_mut().unwrap()[0].1 = 2.0 * joined.links[0].cost + 1.0));
                assert!(is_refuted(&|claim| _ = claim.links.as_mut().unwrap().pop()));
            }
        }
    });
}

#[test]
fn a_proof_that_has_no_room_is_left_open_with_a_warning() {
    let warnings = std::sync::Mutex::new(Vec::new());
    let warn = |warning: &Message| warnings.lock().unwrap().push(warning.to_string());
    let (ample, tight) = (&Control::default(), &Control::default().max_memory(5000).on_warning(&warn));
    let ends = [(0, 0), (39, 39)].map(Place::from);
    let [water, land] = &[0u8, 1].map(|value| grid_of(Shape::new(40, 40).unwrap(), |_| value));
    let [water, land] = &[water, land].map(|grid| Terrain::new(grid).unwrap());

    let way = route(water, &ends[0], &ends[1], ample).unwrap();
    let claim = RouteClaim::new(ends.each_ref(), way.cost, &way.path, 0);
    assert_eq!(prove_routes(water, &[claim], None, tight), Ok(Proof::Open));
    let none = RouteClaim::new(ends.each_ref(), None, &[], 0);
    assert!(matches!(prove_routes(water, &[none], None, tight), Ok(Proof::Refuted(_))));
    assert!(matches!(prove_routes(water, &[none], Some(99.0), tight), Err(Error::Memory { .. })));

    let cut = cut_between(land, &ends[0], &ends[1], 0, ample).unwrap();
    assert_eq!(prove_cut(land, ends.each_ref(), 0, cut.cost, &cut.cells, tight), Ok(Proof::Open));
    assert_eq!(warnings.lock().unwrap().iter().filter(|warning| warning.contains("--max-memory")).count(), 2);
}
