use super::close;
use crate::testing::{Recipe, heard, on_every_backend, random_place, random_shape};
use crate::*;

#[test]
fn a_cut_ends_by_showing_its_cells_and_the_pieces_left() {
    on_every_backend(|rng| {
        for _ in 0..100 {
            let grid = crate::testing::random_land(rng, 6);
            let terrain = Terrain::new(&grid).unwrap();
            for solver in [cut, plain::cut] {
                let (Cut { cells, .. }, events) = heard(|control| solver(&terrain, control).unwrap());
                let pieces = plain::pieces_without(terrain.land(), &cells, Neighbours::Four);
                let pieces = pieces.into_iter().map(|piece| Place::from_cells(piece).runs().to_vec()).collect();
                assert!(events.ends_with(&[Event::Concluded { cost: cells.len() }, Event::Removed { cells, pieces }]));
            }
        }
    });
}

#[test]
fn flows_stay_under_a_cuts_cost_and_loops_above_it() {
    on_every_backend(|rng| {
        for _ in 0..300 {
            let shape = random_shape(rng, 9);
            let mut recipe = Recipe::draw(rng, shape);
            (recipe.land, recipe.portals) = (0.7 + 0.4 * rng.f64(), 0.0);
            let terrain = recipe.terrain(rng);
            let [a, b] = [(); 2].map(|()| random_place(rng, shape));
            let buffer = rng.usize(..4) / 3;
            for solver in [cut_between, plain::cut_between] {
                let (found, events) = heard(|control| solver(&terrain, &a, &b, buffer, control).unwrap());
                assert_eq!(found, solver(&terrain, &a, &b, buffer, &Control::default()).unwrap());
                match found.cost.filter(|_| events.len() > 1) {
                    Some(cost) => check(&terrain, cost, &found.cells, &events),
                    None => assert!(found.cells.is_empty() && events.len() <= 1),
                }
            }
        }
    });
}

fn check(terrain: &Terrain, least: f64, cut: &[Cell], events: &[Event]) {
    let at_most = |one: f64, other: f64| one <= other || close(one, other);
    // The last bound that was told, from either side.
    let mut bound = f64::NAN;
    for event in events {
        let Event::Detail(detail) = event else { panic!("{event:?} has no place in a cut between places") };
        match detail {
            Detail::Augmented { total, loads, .. } => {
                assert!(at_most(*total, least));
                assert!(loads.iter().all(|&(cell, load)| load >= 0.0 && at_most(load, terrain.removal_cost(cell))));
            }
            Detail::Saturated { total: flow, .. } | Detail::Pushed { arrived: flow, .. } => {
                assert!(at_most(*flow, least), "{terrain:?}");
                bound = *flow;
            }
            Detail::Looped { cost, .. } => {
                assert!(at_most(least, *cost), "{terrain:?}");
                bound = *cost;
            }
            Detail::Posed { spared } => {
                assert!(spared.iter().flat_map(|run| run.cells()).all(|cell| !cut.contains(&cell)))
            }
            Detail::Narrowed { tried, left, best, .. } => assert!(left <= tried && *tried > 0 && *best == bound),
            _ => {}
        }
    }
    assert!(close(bound, least), "{bound} against {least} on {terrain:?}");
    assert_eq!(events.last(), Some(&Event::Detail(Detail::Separated { cells: cut.to_vec(), cost: least })));
}
