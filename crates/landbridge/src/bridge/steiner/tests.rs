//! Graphs whose weights are small, so that a saving of one step matters.

use super::exact::Verdict;
use super::*;
use crate::grid::Shape;
use crate::plain::cheapest_tree;
use crate::terrain::Neighbours;

/// A square lattice with some terminals, each hung on a node.
fn lattice(rng: &mut Rng, side: usize, terminals: usize) -> Graph {
    let shape = Shape::new(side, side).unwrap();
    let hosts = Vec::from_iter((0..terminals).map(|_| rng.usize(..shape.size())));
    let nodes = shape.cells().map(|cell| (cell, f64::from(rng.u8(1..4))));
    Graph::assemble(nodes, hosts.len(), shape.size(), |node, found| {
        let around = Neighbours::Four.steps().iter().filter_map(|&step| shape.step(shape.cell(node), step));
        found.extend(around.map(|cell| shape.index(cell) as u32));
        found.extend((shape.size() as u32..).zip(&hosts).filter(|&(_, &host)| host == node).map(|(hub, _)| hub));
    })
}

fn from_every_node(graph: Graph) -> Search {
    let everything = Vec::from_iter(0..graph.len() as u32);
    Search::new(graph, everything, 1.0)
}

#[test]
fn a_proof_finds_the_best_tree_at_its_ceiling_and_none_below() {
    let mut rng = Rng::with_seed(1);
    let control = Control::default();
    let mut meter = Meter::new(&control, 0.0, None);
    for turn in 0..100 {
        let graph = lattice(&mut rng, 7, 4 + turn % 4);
        let edges = (0..graph.len() as u32).map(|node| graph.neighbours(node).iter().map(|&to| to as usize).collect());
        let terminals = Vec::from_iter(graph.terminals().map(|terminal| terminal as usize));
        let best = cheapest_tree(&graph.weights, &Vec::from_iter(edges), &terminals);
        let mut search = from_every_node(graph);
        let dual = search.ascend(true, &mut rng, &mut meter);
        for ceiling in [best - 1.0, best, best + 6.0] {
            match exact::solve(&search.graph, &dual, ceiling, 1 << 30, &mut meter) {
                Verdict::Best(tree) => assert!(search.graph.weigh(&tree) == best && ceiling >= best),
                Verdict::AtLeast(bound) => assert!(bound.is_infinite() && ceiling < best),
            }
        }
        search.raise(search.cost - 1.0);
        assert!(!search.is_proven(), "a tree one step lighter may still exist");
    }
}

/// Unpruned, a proof would make a label for each node and each of 2^15 sets of terminals.
#[test]
fn pruning_leaves_a_proof_fewer_than_one_label_in_a_hundred() {
    let mut rng = Rng::with_seed(1);
    let control = Control::default();
    let mut meter = Meter::new(&control, 0.0, None);
    let cases = 30;
    for _ in 0..cases {
        let mut search = from_every_node(lattice(&mut rng, 14, 16));
        let dual = search.ascend(true, &mut rng, &mut meter);
        search.finish(&dual, 1 << 30, &mut meter);
        assert!(search.is_proven());
    }
    let unpruned_labels = cases * 14 * 14 * (1 << 15);
    assert!(meter.work / exact::WORK_PER_LABEL as u64 * 100 < unpruned_labels, "{}", meter.work);
}

#[test]
fn passes_over_windows_close_much_of_a_grown_trees_gap_to_the_best() {
    let mut rng = Rng::with_seed(1);
    let control = Control::default();
    let mut meter = Meter::new(&control, 0.0, None);
    // What the trees cost above the best, when grown and after the passes.
    let mut excess = [0.0; 2];
    for _ in 0..20 {
        let mut search = from_every_node(lattice(&mut rng, 14, 16));
        search.offer(paths::grow(&search.graph, search.graph.terminals().start, |_| true, &mut meter));
        let grown = search.cost;
        for number in 1..=4 {
            let tree = windows::pass(&search, number, rng.fork(), &mut meter).expect("the terminals stay joined");
            assert!(search.graph.weigh(&tree) <= search.cost);
            search.offer(Some(tree));
        }
        let improved = search.cost;
        let dual = search.ascend(true, &mut rng, &mut meter);
        search.finish(&dual, 1 << 30, &mut meter);
        excess = [excess[0] + grown - search.cost, excess[1] + improved - search.cost];
    }
    assert!(excess[1] < 0.6 * excess[0], "{excess:?}");
}

#[test]
fn a_narrowed_graph_holds_the_best_tree_unless_that_costs_what_was_said_of_the_rest() {
    let mut rng = Rng::with_seed(1);
    let control = Control::default();
    let mut meter = Meter::new(&control, 0.0, None);
    let best_of = |graph: &Graph| {
        let edges = (0..graph.len() as u32).map(|node| graph.neighbours(node).iter().map(|&to| to as usize).collect());
        cheapest_tree(&graph.weights, &Vec::from_iter(edges), &Vec::from_iter(graph.terminals().map(|it| it as usize)))
    };
    for turn in 0..100 {
        let graph = lattice(&mut rng, 9, 7);
        let (best, tree) = (best_of(&graph), paths::grow(&graph, graph.terminals().start, |_| true, &mut meter));
        let mut search = Search::new(graph, tree.unwrap(), 1.0);
        let outside = search.narrow(turn % 50, &mut rng, &mut meter);
        assert!(search.graph.len() < 9 * 9 + 7 && search.bound <= best);
        assert!(best_of(&search.graph) == best || outside <= best, "{outside} for {best}");
    }
}

#[test]
fn passes_of_reascent_keep_the_books_and_raise_the_bound() {
    let mut rng = Rng::with_seed(1);
    let control = Control::default();
    let mut meter = Meter::new(&control, 0.0, None);
    let mut gained = 0.0;
    for _ in 0..5 {
        let mut search = from_every_node(lattice(&mut rng, 32, 160));
        search.offer(paths::grow(&search.graph, search.graph.terminals().start, |_| true, &mut meter));
        let graph = &search.graph;
        let mut reascent = Reascent::new(graph, graph.terminals().start);
        let bounds = Vec::from_iter((0..40).map(|_| {
            reascent.pass(graph, &search.guide(&mut rng), &mut rng, &mut meter);
            reascent.dual.bound
        }));
        assert!(bounds.is_sorted() && bounds[39] <= search.cost, "{bounds:?}");
        gained += bounds[39] - bounds[0];

        let mut again = Dual::new(graph, reascent.dual.root, false);
        reascent.show(&mut |_, radius, nodes| {
            let mut heights = vec![0.0; graph.len()];
            nodes.for_each(|(node, depth)| heights[node as usize] = radius - depth);
            again.bound += radius;
            for node in 0..graph.len() {
                for (arc, &tail) in graph.arcs(node as u32).zip(graph.neighbours(node as u32)) {
                    again.left[arc] -= f64::max(heights[node] - heights[tail as usize], 0.0);
                }
            }
        });
        assert!(
            again.bound == bounds[39] && again.left == reascent.dual.left && again.left.iter().all(|&left| left >= 0.0)
        );
    }
    assert!(gained > 0.0);
}

#[test]
fn a_graph_with_a_rim_keeps_all_its_nodes() {
    let mut rng = Rng::with_seed(1);
    let control = Control::default();
    let mut meter = Meter::new(&control, 0.0, None);
    for _ in 0..30 {
        // A tree may leave by the rim and come back anywhere, so no dual rules a node out.
        let mut graph = lattice(&mut rng, 12, 5);
        graph.rim = vec![0, 12 * 12 - 1];
        let mut search = from_every_node(graph);
        let mut dual = search.ascend(false, &mut rng, &mut meter);
        search.learn_from(&mut dual, true, &mut meter);
        assert_eq!((search.graph.len(), search.graph.rim.len()), (12 * 12 + 5, 2));
    }
}
