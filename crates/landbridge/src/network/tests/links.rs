use fastrand::Rng;

use crate::plain::distance::distance as plain_distance;
use crate::plain::network::{links as plain_links, pairs};
use crate::testing::{Recipe, built, drawn, on_every_backend, random_place, random_shape, same_on_every_backend};
use crate::verify::{LinkClaim, NetworkClaim, Verdict, verify_network};
use crate::*;

/// A terrain with its patches, or with a few places that do not overlap.
fn landscape(rng: &mut Rng, most: usize) -> (Terrain<'static>, Vec<Place>) {
    let shape = random_shape(rng, most);
    let mut recipe = Recipe::draw(rng, shape);
    recipe.moves.max_jumps = None;
    recipe.land /= 4.0;
    recipe.portals /= 4.0;
    let terrain = recipe.terrain(rng);
    let mut nodes = patches(&terrain, &Control::default()).unwrap().places();
    if nodes.len() < 2 || rng.bool() {
        nodes.clear();
        for _ in 0..rng.usize(1..12) {
            let place = random_place(rng, shape);
            if place.cells().all(|cell| nodes.iter().all(|node| !node.contains(cell))) {
                nodes.push(place);
            }
        }
    }
    nodes.truncate(14);
    (terrain, nodes)
}

fn is_close(found: f64, right: f64, scale: f64) -> bool {
    found == right || (found - right).abs() <= 1e-9 * scale && right.is_finite()
}

fn claim_of(nodes: &[Place], links: &[NetworkLink], options: ImportanceOptions) -> NetworkClaim {
    let weights = Vec::from_iter(nodes.iter().map(|node| node.count() as f64));
    let graph = LinkGraph::new(weights.clone(), links.iter().map(|link| (link.from, link.to, link.cost))).unwrap();
    let found = importance(&graph, &options, &Control::default()).unwrap();
    let link = |NetworkLink { from, to, cost, path, in_tree }| LinkClaim { from, to, cost, path, in_tree };
    let [iic, pc] = [found.iic, found.pc].map(|index| index.map(|index| index.value));
    let links = links.iter().cloned().map(link).collect();
    NetworkClaim { max_cost: None, options, weights, links, components: found.components, iic, pc }
}

/// The costs of a minimum spanning forest, which are the same for all.
fn forest_costs(count: usize, links: Vec<(usize, usize, f64)>) -> Vec<f64> {
    let forest = super::super::graph::spanning_forest(count, links.iter().copied());
    forest.into_iter().map(|at| links[at].2).collect()
}

#[test]
fn links_are_those_of_a_plain_search_from_each_node() {
    on_every_backend(|rng| {
        for _ in 0..250 {
            let (terrain, nodes) = landscape(rng, 16);
            let right = plain_links(&terrain, &nodes);
            let all = Vec::from_iter(pairs(nodes.len()).map(|(from, to)| (from, to, right.costs[from][to])));
            let all = Vec::from_iter(all.into_iter().filter(|link| link.2.is_finite()));
            let max_cost = rng.choice(&all).filter(|_| rng.u8(..3) == 0).map(|link| link.2);
            let options = NetworkOptions::default().with_all_pairs(rng.u8(..3) == 0).with_max_cost(max_cost);
            let links = network(&terrain, &nodes, &options, &Control::default()).unwrap();

            let is_within = |cost: f64| {
                max_cost.is_none_or(|most| cost <= most || is_close(cost, most, most) && cost.fract() != 0.0)
            };
            let wanted = Vec::from_iter(all.into_iter().filter(|link| is_within(link.2)));
            for &(from, to, _) in wanted.iter().filter(|&&(from, to, _)| options.all_pairs || right.must_meet[from][to])
            {
                assert!(links.iter().any(|link| (link.from, link.to) == (from, to)), "{from} {to} {terrain:?}");
            }
            for link in &links {
                assert!(is_close(link.cost, right.costs[link.from][link.to], link.cost), "{link:?} {terrain:?}");
                let holds_portal = |node: usize| nodes[node].cells().any(|cell| terrain.kind(cell) == Kind::Portal);
                let may_jump = holds_portal(link.from) || holds_portal(link.to);
                assert!(options.all_pairs || right.may_meet[link.from][link.to] || may_jump, "{link:?} {terrain:?}");
            }
            let mut tree = Vec::from_iter(links.iter().filter(|link| link.in_tree).map(|link| link.cost));
            tree.sort_by(f64::total_cmp);
            let least = forest_costs(nodes.len(), wanted);
            assert!(tree.len() == least.len() && tree.iter().zip(least).all(|(&a, b)| is_close(a, b, b)));

            let indices = ImportanceOptions::default().with_threshold(Some(3.0)).with_dispersal(Some(2.0));
            let claim = NetworkClaim { max_cost, ..claim_of(&nodes, &links, indices) };
            assert_eq!(verify_network(&terrain, &nodes, &claim, &Control::default()), Ok(Verdict::Valid));
        }
    });
}

#[test]
fn the_matrix_and_the_mosaic_are_those_of_plain_surfaces() {
    on_every_backend(|rng| {
        for _ in 0..120 {
            let (terrain, nodes) = landscape(rng, 16);
            let (shape, count, control) = (terrain.shape(), nodes.len(), &Control::default());
            let surfaces = Vec::from_iter(nodes.chunks(1).map(|node| plain_distance(&terrain, node).0));
            let best = |from: usize, to: usize| {
                nodes[to].cells().map(|cell| surfaces[from][shape.index(cell)]).fold(f64::INFINITY, f64::min)
            };
            let matrix = cost_matrix(&terrain, &nodes, control).unwrap();
            for (at, &found) in matrix.iter().enumerate() {
                let right = if at / count == at % count { 0.0 } else { best(at / count, at % count) };
                assert!(is_close(found, right, right), "{found} {right}");
            }

            let scale = surfaces.iter().flatten().copied().filter(|cost| cost.is_finite()).fold(0.0, f64::max);
            let options = NetworkOptions::default().with_max_cost(rng.bool().then(|| scale * rng.f64()));
            let links = network(&terrain, &nodes, &options, control).unwrap();
            let slack = rng.bool().then(|| scale * rng.f64());
            let mosaic = corridor_mosaic(&terrain, &nodes, &links, slack, control).unwrap();
            for (index, cell) in shape.cells().enumerate() {
                let twice = if terrain.moves().metric == Metric::Cells { terrain.cost(cell) } else { 0.0 };
                let extra = |link: &NetworkLink| {
                    surfaces[link.from][index] + surfaces[link.to][index] - twice - best(link.from, link.to)
                };
                let least = links.iter().map(extra).fold(f64::INFINITY, f64::min);
                let right = if slack.is_some_and(|slack| least > slack) { f64::INFINITY } else { least };
                assert!(is_close(mosaic[index], right, scale), "{cell}: {} {right}", mosaic[index]);
            }
        }
    });
}

#[test]
fn threads_and_vectors_change_nothing() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..30 {
        let (terrain, nodes) = landscape(rng, 40);
        let control = &Control::default();
        same_on_every_backend(|| {
            let links = network(&terrain, &nodes, &NetworkOptions::default(), control).unwrap();
            let mosaic = corridor_mosaic(&terrain, &nodes, &links, None, control).unwrap();
            (mosaic, cost_matrix(&terrain, &nodes, control).unwrap(), links)
        });
    }
}

#[test]
fn a_link_does_not_bend_where_a_straight_one_costs_the_same() {
    let grid = drawn("........... ........... ........... #.........# ........... ...........");
    let terrain = built(Terrain::builder(&grid).neighbours(Neighbours::Eight));
    let nodes = [(3, 0).into(), (3, 10).into()];
    let links = network(&terrain, &nodes, &NetworkOptions::default(), &Control::default()).unwrap();
    assert_eq!(links[0].path, Vec::from_iter((0..=10).map(|col| Cell::new(3, col))));
}

#[test]
fn bad_questions_are_refused() {
    let grid = drawn("#..#");
    let nodes: [Place; 2] = [(0, 0).into(), (0, 3).into()];
    let refusal = |builder: TerrainBuilder, nodes: &[Place], max_cost| {
        let options = NetworkOptions::default().with_max_cost(max_cost);
        network(&built(builder), nodes, &options, &Control::default()).unwrap_err().to_string()
    };
    let plain = || Terrain::builder(&grid);
    let overlapping = [nodes[0].clone(), nodes[1].clone(), Place::edge(grid.shape(), Edge::East)];
    assert_eq!(refusal(plain(), &overlapping, None), "nodes 2 and 3 overlap: both hold the cell 0,3");
    assert!(refusal(plain(), &[(0, 4).into()], None).contains("off the grid"));
    assert!(refusal(plain(), &nodes, Some(-1.0)).contains("0 or more"));
    assert!(refusal(plain().max_jumps(Some(1)), &nodes, None).contains("jumps"));
    let vast = Grid::from_rows(&[[0.0, 1e308, 1e308, 0.0]]).unwrap();
    assert!(refusal(plain().costs(&vast), &nodes, None).contains("too large"));
}

#[test]
fn each_false_claim_is_found() {
    let grid = drawn("#..#...# .......# .X...... ##...#..");
    let (terrain, control) = (Terrain::new(&grid).unwrap(), &Control::default());
    let nodes = patches(&terrain, control).unwrap().places();
    let links = network(&terrain, &nodes, &NetworkOptions::default().with_all_pairs(true), control).unwrap();
    let options = ImportanceOptions::default().with_threshold(Some(2.0)).with_dispersal(Some(3.0));
    type Change = fn(&mut NetworkClaim);
    let changes: [(Change, &str); 11] = [
        (|claim| claim.links[0].cost += 1.0, "costs 2, not 3"),
        (|claim| claim.links[0].path.truncate(3), "does not end"),
        (|claim| _ = claim.links[0].path.remove(1), "no move does"),
        (|claim| claim.links[1].path = (0..8).map(|col| Cell::new(0, col)).collect(), "enters a node"),
        (|claim| claim.links[1] = claim.links[0].clone(), "listed twice"),
        (|claim| claim.links[0].to = 9, "not from a node to a later one"),
        (|claim| claim.links[1].in_tree = true, "no minimum spanning forest"),
        (|claim| claim.max_cost = Some(2.0), "more than 2"),
        (|claim| claim.components += 1, "components"),
        (|claim| claim.iic = None, "no iic"),
        (|claim| claim.weights[0] += 0.001, "the links give iic"),
    ];
    for (change, reason) in changes {
        let mut claim = claim_of(&nodes, &links, options);
        change(&mut claim);
        let verdict = verify_network(&terrain, &nodes, &claim, control).unwrap();
        assert!(matches!(&verdict, Verdict::Invalid(why) if why.contains(reason)), "{verdict:?}, not {reason}");
    }
}
