use std::collections::BTreeSet;

use super::close;
use crate::testing::{Recipe, built, drawn, heard, on_every_backend, random_place, random_shape};
use crate::*;

/// What each cell costs with at most `jumps` jumps, by a plain route to each.
fn costs_with(terrain: &Terrain, from: &Place, jumps: Option<usize>) -> Vec<f64> {
    let Some(jumps) = jumps else { return plain::distance::distance(terrain, std::slice::from_ref(from)).0 };
    let limited = terrain.with_jump_limit(Some(jumps));
    let cost = |cell: Cell| plain::route(&limited, from, &cell.into(), &Control::default()).unwrap().cost;
    terrain.shape().cells().map(|cell| cost(cell).unwrap_or(f64::INFINITY)).collect()
}

fn check(terrain: &Terrain, from: &Place, found: &Route, mut events: Vec<Event>) {
    if let Some(cost) = found.cost {
        let touched = Event::Touched { cell: found.path[found.path.len() - 1], cost };
        assert_eq!(events.split_off(events.len() - 2), [touched, Event::TracedBack { path: found.path.clone() }]);
    }
    let shape = terrain.shape();
    let mut costs = costs_with(terrain, from, None);
    let mut algorithm = None;
    let mut opened = BTreeSet::new();
    let mut front = None;
    let mut arrived = None;
    for event in events {
        match event {
            Event::Detail(Detail::Chose(chosen)) => algorithm = Some(chosen),
            Event::JumpLayer { jumps } => {
                assert!(jumps <= terrain.moves().max_jumps.unwrap());
                costs = costs_with(terrain, from, Some(jumps));
                opened.clear();
            }
            Event::Frontier { cost, free, cells } => {
                assert!(!cells.is_empty() && front.take().is_none_or(|front| cells == [front]), "{terrain:?}");
                for cell in cells {
                    let least = costs[shape.index(cell)];
                    let is_bound = algorithm == Some(Algorithm::JumpPoints) && least < cost;
                    assert!(close(least, cost) || is_bound, "{cell} at {cost}, not {least}, on {terrain:?}");
                    assert_eq!(free, terrain.cost(cell) == 0.0, "{cell} on {terrain:?}");
                }
            }
            Event::PortalsOpened { value, from, cells } => {
                assert!(!cells.is_empty() && !cells.contains(&from));
                assert!(cells.iter().chain([&from]).all(|&cell| terrain.portal(cell) == Some(value)));
                assert!(opened.insert(value.to_bits()) || terrain.moves().jump_range.is_some(), "{terrain:?}");
            }
            Event::Detail(Detail::Waiting { first, .. }) => {
                assert!(first.is_sorted_by(|a, b| a.1 <= b.1), "{first:?} on {terrain:?}");
                front = first.first().map(|&(cell, _)| cell);
            }
            Event::Detail(Detail::Arrived { cost, .. }) => arrived = Some(cost),
            Event::Detail(Detail::OutOfJumps { portals, .. }) => {
                assert!(portals.iter().all(|&cell| terrain.kind(cell) == Kind::Portal));
            }
            Event::Detail(Detail::Started(_) | Detail::Queued { .. } | Detail::NoJump { .. }) => {}
            Event::Detail(Detail::Estimated { total }) => {
                assert!(found.cost.is_none_or(|cost| total <= cost * 1.000001))
            }
            other => panic!("{other:?} has no place in this search"),
        }
    }
    if terrain.jump_limit().is_some() {
        assert!(arrived.zip(found.cost).map_or(arrived == found.cost, |(one, other)| close(one, other)), "{terrain:?}");
    }
}

#[test]
fn every_cell_of_a_frontier_costs_what_it_says_with_the_jumps_allowed() {
    on_every_backend(|rng| {
        for turn in 0..400 {
            let shape = random_shape(rng, if turn % 2 == 0 { 16 } else { 6 });
            let mut recipe = Recipe::draw(rng, shape);
            let is_small = shape.size() < 40;
            recipe.moves.max_jumps = recipe.moves.max_jumps.filter(|_| is_small);
            let terrain = recipe.terrain(rng);
            let [from, to] = [(); 2].map(|()| random_place(rng, shape));
            let solver = if is_small && rng.bool() { plain::route } else { route };
            let (found, events) = heard(|control| solver(&terrain, &from, &to, control).unwrap());
            let blames_the_limit = events
                .iter()
                .any(|event| matches!(event, Event::Detail(Detail::OutOfJumps { unlimited: Some(_), .. })));
            let is_searched = events.iter().any(|event| matches!(event, Event::Frontier { .. }));
            let is_open = |place: &Place| place.cells().any(|cell| terrain.kind(cell) != Kind::Barrier);
            assert_eq!(is_searched, is_open(&from) && is_open(&to), "{terrain:?}");
            if found.cost.is_none() {
                let unlimited = route(&terrain.with_jump_limit(None), &from, &to, &Control::default()).unwrap();
                assert_eq!(blames_the_limit, unlimited.cost.is_some(), "{terrain:?}");
            }
            check(&terrain, &from, &found, events);
        }
    });
}

#[test]
fn the_plain_search_keeps_a_deque_only_while_moves_cost_0_or_1() {
    let chosen = |builder| {
        let events = heard(|control| plain::route(&built(builder), &(0, 0).into(), &(0, 2).into(), control)).1;
        events.into_iter().next().unwrap()
    };
    let (kinds, costs) = (drawn("#.."), drawn("112"));
    assert_eq!(chosen(Terrain::builder(&kinds)), Event::Detail(Detail::Chose(Algorithm::Deque)));
    assert_eq!(chosen(Terrain::builder(&kinds).costs(&costs)), Event::Detail(Detail::Chose(Algorithm::PriorityQueue)));
}
