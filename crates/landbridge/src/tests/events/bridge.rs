use super::close;
use crate::testing::{Recipe, heard, on_every_backend, random_cell, random_shape};
use crate::*;

type Solver = fn(&Terrain, &BridgeOptions, &Control) -> Result<Bridge>;
const SOLVERS: [Solver; 2] = [bridge, plain::bridge];

/// With about `patches` patches, and corners that a route may pass as a bridge does.
fn random_terrain(rng: &mut fastrand::Rng, patches: f64) -> Terrain<'static> {
    let shape = random_shape(rng, 10);
    let mut recipe = Recipe::draw(rng, shape).for_bridge();
    recipe.land = patches / shape.size() as f64;
    recipe.moves.corners = Corners::Squeeze;
    recipe.terrain(rng)
}

#[test]
fn the_rings_between_two_patches_hold_the_cells_of_their_cost() {
    on_every_backend(|rng| {
        for _ in 0..300 {
            let terrain = random_terrain(rng, 2.0);
            let patches = patches(&terrain, &Control::default()).unwrap();
            if patches.count() != 2 {
                continue;
            }
            let costs = plain::distance::distance(&terrain, &[patches.place(1).unwrap()]).0;
            for solver in SOLVERS {
                let (found, events) = heard(|control| solver(&terrain, &BridgeOptions::default(), control).unwrap());
                assert_eq!(found, solver(&terrain, &BridgeOptions::default(), &Control::default()).unwrap());
                let mut last = 0.0;
                for event in events {
                    if let Event::Frontier { cost, free, cells } = event {
                        assert!(cost >= last && cells.iter().all(|&cell| costs[terrain.shape().index(cell)] == cost));
                        assert!(cells.iter().all(|&cell| free == (terrain.cost(cell) == 0.0)));
                        last = cost;
                    } else if let Event::Touched { cell, cost } = event {
                        assert!(close(cost, found.cost) && patches.place(2).unwrap().contains(cell));
                    }
                }
            }
        }
    });
}

#[test]
fn three_searches_meet_at_the_cost_of_the_best_join() {
    on_every_backend(|rng| {
        for _ in 0..200 {
            let terrain = random_terrain(rng, 3.0);
            let at = (0..3 * rng.usize(..2)).map(|_| random_cell(rng, terrain.shape()).into()).collect();
            let options = BridgeOptions::default().with_places(at);
            let best = bridge(&terrain, &options, &Control::default()).unwrap();
            for solver in SOLVERS.into_iter().filter(|_| best.patches == 3 && terrain.shape().size() < 200) {
                let (found, events) = heard(|control| solver(&terrain, &options, control).unwrap());
                assert!(found.optimal && close(found.cost, best.cost), "{terrain:?} {options:?}");
                let details =
                    events.iter().filter_map(|event| if let Event::Detail(it) = event { Some(it) } else { None });
                match Vec::from_iter(details)[..] {
                    [Detail::Parted { groups }] => assert!(groups.len() > 1 && *groups == best.groups),
                    [
                        _,
                        _,
                        Detail::SearchFrom { end: 3 },
                        Detail::Summed { totals },
                        &Detail::Met { junction, links },
                    ] => {
                        assert!(close(junction.map_or(links, |(_, cost)| cost.min(links)), best.cost), "{terrain:?}");
                        assert!(junction.is_none_or(|least| totals.contains(&least)));
                        assert!(totals.iter().all(|&(_, total)| total >= junction.unwrap().1));
                    }
                    ref others => panic!("{others:?} on {terrain:?}"),
                }
            }
        }
    });
}

#[test]
fn each_of_three_plain_searches_gives_a_cell_its_cost() {
    on_every_backend(|rng| {
        for _ in 0..100 {
            let terrain = random_terrain(rng, 3.0);
            let patches = patches(&terrain, &Control::default()).unwrap();
            if patches.count() != 3 || terrain.shape().size() >= 200 {
                continue;
            }
            let mut costs = Vec::new();
            for event in heard(|control| plain::bridge(&terrain, &BridgeOptions::default(), control).unwrap()).1 {
                if let Event::Detail(Detail::SearchFrom { end }) = event {
                    costs = plain::distance::distance(&terrain, &[patches.place(end).unwrap()]).0;
                } else if let Event::Frontier { cost, cells, .. } = event {
                    assert!(cells.iter().all(|&cell| costs[terrain.shape().index(cell)] == cost));
                }
            }
        }
    });
}
