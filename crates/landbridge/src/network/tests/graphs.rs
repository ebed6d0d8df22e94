use std::sync::Mutex;

use fastrand::Rng;

use crate::plain::network::{self as plain, Matrix, pairs};
use crate::testing::{on_every_backend, on_one_thread, pick, same_on_every_backend};
use crate::*;

/// From a few links to all, with whole costs that tie and may be 0, or costs over decades.
fn random_graph(rng: &mut Rng, count: usize) -> (LinkGraph, Matrix) {
    let (share, is_whole) = (pick(rng, [1.5, 4.0, 1000.0]) / count as f64, rng.bool());
    let mut costs = vec![vec![f64::INFINITY; count]; count];
    for (from, to) in pairs(count) {
        if rng.f64() < share {
            costs[from][to] = if is_whole { rng.u8(..5).into() } else { 10f64.powf(2.5 * rng.f64() - 1.0) };
            costs[to][from] = costs[from][to];
        }
    }
    let decades = pick(rng, [0.0, 7.0]);
    let weights = (0..count).map(|_| f64::from(rng.u8(..6)) * 10f64.powf(decades * rng.f64())).collect();
    (LinkGraph::from_matrix(weights, &costs.concat()).unwrap(), costs)
}

fn check_index(found: Index, weights: &[f64], costs: &Matrix, nearness: impl Fn(f64) -> f64) {
    let whole = plain::index(weights, costs, None, &nearness);
    assert!((found.value - whole).abs() <= 1e-9 * whole, "{} {whole}", found.value);
    for (node, loss) in found.losses.unwrap().into_iter().enumerate() {
        let percent = |left: f64| if whole > 0.0 { 100.0 - 100.0 * left / whole } else { 0.0 };
        let total = percent(plain::index(weights, costs, Some(node), &nearness));
        let mut weightless = weights.to_vec();
        weightless[node] = 0.0;
        let own_pairs = percent(plain::index(&weightless, costs, None, &nearness));
        let intra = percent(whole - weights[node].powi(2));
        for (found, right) in [(loss.total(), total), (loss.intra, intra), (loss.flux, own_pairs - intra)] {
            assert!((found - right).abs() <= 1e-7, "node {node}: {loss:?}, but {total} {own_pairs} {intra}");
        }
    }
}

#[test]
fn each_loss_is_what_solving_again_without_the_node_gives() {
    on_every_backend(|rng| {
        for round in 0..100 {
            let count = if round < 2 { 40 } else { rng.usize(..16) };
            let (graph, costs) = random_graph(rng, count);
            let (threshold, dispersal, chance) =
                (rng.u8(..5).into(), 10f64.powf(3.0 * rng.f64() - 1.5), 0.05 + rng.f64() / 2.0);
            let options = ImportanceOptions::default().with_threshold(Some(threshold)).with_dispersal(Some(dispersal));
            let found = importance(&graph, &options.with_probability(chance), &Control::default()).unwrap();
            let one_if_short = |&cost: &f64| if cost <= threshold { 1.0 } else { f64::INFINITY };
            let short = costs.iter().map(|row| row.iter().map(one_if_short).collect()).collect();
            check_index(found.iic.unwrap(), graph.weights(), &short, |links| 1.0 / (1.0 + links));
            check_index(found.pc.unwrap(), graph.weights(), &costs, |cost| chance.powf(cost / dispersal));
        }
    });
}

#[test]
fn centrality_is_the_sum_of_each_pair_solved_alone() {
    on_every_backend(|rng| {
        for _ in 0..60 {
            let count = rng.usize(..14);
            let (graph, costs) = random_graph(rng, count);
            let found = centrality(&graph, &Control::default()).unwrap();
            let (of_nodes, of_links) = plain::centrality(&costs);
            let of_links = graph.links().iter().map(|&(from, to, _)| of_links[from][to]);
            for (found, right) in found.nodes.iter().zip(of_nodes).chain(found.links.iter().zip(of_links)) {
                assert!((found - right).abs() <= 1e-4 * right.max(1.0), "{found} {right} {costs:?}");
            }
        }
    });
}

#[test]
fn a_long_chain_with_free_links_keeps_its_digits() {
    let count = 600;
    let links = (1..count).map(|node| (node - 1, node, if node % 2 == 0 { 0.0 } else { 0.3 + node as f64 / 1000.0 }));
    let found = centrality(&LinkGraph::new(vec![1.0; count], links).unwrap(), &Control::default()).unwrap();
    for (before, amperes) in (1..).zip(found.links) {
        let pairs_across = (before * (count - before)) as f64;
        assert!((amperes - pairs_across).abs() < 1e-3 * pairs_across, "{amperes} {pairs_across}");
    }
}

#[test]
fn threads_change_no_bit() {
    let rng = &mut Rng::with_seed(1);
    for count in [30, 90, 150] {
        let (graph, control) = (random_graph(rng, count).0, &Control::default());
        let options = ImportanceOptions::default().with_threshold(Some(2.0)).with_dispersal(Some(3.0));
        same_on_every_backend(|| {
            (importance(&graph, &options, control).unwrap(), centrality(&graph, control).unwrap())
        });
    }
}

#[test]
fn a_long_wait_is_told_with_the_option_that_spares_it() {
    on_one_thread(|| {
        let chain = LinkGraph::new(vec![1.0; 300], (1..300).map(|node| (node - 1, node, 1.0))).unwrap();
        let warnings = Mutex::new(Vec::new());
        let listen = |warning: &Message| warnings.lock().unwrap().push(warning.spell(|setting| setting.name.into()));
        let control = &Control::default().on_warning(&listen);
        let options = ImportanceOptions::default().with_threshold(Some(1.0));
        assert_eq!(importance(&chain, &options.with_losses(false), control).unwrap().iic.unwrap().losses, None);
        importance(&chain, &options, control).unwrap();
        centrality(&chain, control).unwrap();
        let told = [
            "the importance of 300 nodes may take about 0 minutes; no_importance leaves it out",
            "the centrality of 299 links may take about 0 minutes; no_centrality leaves it out",
        ];
        assert_eq!(*warnings.lock().unwrap(), told);
    });
}

#[test]
fn bad_graphs_are_refused() {
    let never = f64::INFINITY;
    for (weights, costs, cause) in [
        (vec![1.0, -2.0], [0.0, 3.0, 3.0, 0.0], "node 2 has the weight -2"),
        (vec![1.0, f64::NAN], [0.0, 3.0, 3.0, 0.0], "node 2 has the weight NaN"),
        (vec![1.0, 1e200], [0.0, 3.0, 3.0, 0.0], "too large"),
        (vec![1.0], [0.0, 3.0, 3.0, 0.0], "1 by 1"),
        (vec![1.0, 2.0], [0.0, -3.0, -3.0, 0.0], "costs -3"),
        (vec![1.0, 2.0], [0.0, 3.0, never, 0.0], "not symmetric"),
        (vec![1.0, 2.0], [0.0, f64::NAN, f64::NAN, 0.0], "NaN"),
    ] {
        let refusal = LinkGraph::from_matrix(weights, &costs).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(LinkGraph::new(vec![1.0], [(0, 0, 1.0)]).is_err() && LinkGraph::new(vec![1.0], [(0, 1, 1.0)]).is_err());
}
