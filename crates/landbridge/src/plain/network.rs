//! Links and indices as their definitions give them: a search for each node, and all pairs again for each node lost.

#![allow(clippy::needless_range_loop, reason = "matrices read best by their indices")]

use super::distance::{distance_avoiding, step_cost};
use crate::grid::Cell;
use crate::terrain::{Kind, Place, Terrain};

pub(crate) type Matrix = Vec<Vec<f64>>;

/// What the plain searches find of some nodes.
pub(crate) struct Links {
    /// The cost of the link between each two, or infinity.
    pub costs: Matrix,
    /// Whether their regions meet at a step however ties go, and whether some tie lets them.
    pub must_meet: Vec<Vec<bool>>,
    pub may_meet: Vec<Vec<bool>>,
}

pub(crate) fn links(terrain: &Terrain, nodes: &[Place]) -> Links {
    let (shape, count) = (terrain.shape(), nodes.len());
    let node_of = |cell: Cell| nodes.iter().position(|node| node.contains(cell));
    let is_another = |node: usize, cell| node_of(cell).is_some_and(|other| other != node);
    let surface = |node| distance_avoiding(terrain, &nodes[node..=node], |cell| is_another(node, cell)).0;
    let surfaces = Vec::from_iter((0..count).map(surface));
    let mut costs = vec![vec![f64::INFINITY; count]; count];
    for (from, to) in pairs(count) {
        let least = nodes[to].cells().map(|cell| surfaces[from][shape.index(cell)]).fold(f64::INFINITY, f64::min);
        (costs[from][to], costs[to][from]) = (least, least);
    }

    let nearest = |cell: Cell| {
        let cost = |node: usize| if is_another(node, cell) { f64::INFINITY } else { surfaces[node][shape.index(cell)] };
        let least = (0..count).map(cost).fold(f64::MAX, f64::min);
        Vec::from_iter((0..count).filter(|&node| cost(node) / (1.0 + 1e-9) <= least))
    };
    let nearest = Vec::from_iter(shape.cells().map(nearest));
    let (mut must_meet, mut may_meet) = (vec![vec![false; count]; count], vec![vec![false; count]; count]);
    for from in shape.cells().filter(|&cell| terrain.kind(cell) != Kind::Barrier) {
        for &step in terrain.moves().neighbours.steps() {
            let Some(to) = shape.step(from, step).filter(|&to| step_cost(terrain, from, to, step).is_some()) else {
                continue;
            };
            let (here, there) = (&nearest[shape.index(from)], &nearest[shape.index(to)]);
            for (&one, &other) in here.iter().flat_map(|one| there.iter().map(move |other| (one, other))) {
                may_meet[one][other] = true;
                must_meet[one][other] |= here.len() == 1 && there.len() == 1;
            }
        }
    }
    Links { costs, must_meet, may_meet }
}

/// Each two of so many, the lower first.
pub(crate) fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |from| (from + 1..count).map(move |to| (from, to)))
}

/// The sum over ordered pairs of their weights times `nearness` of their distance, by Floyd and Warshall's method.
pub(crate) fn index(weights: &[f64], costs: &Matrix, without: Option<usize>, nearness: impl Fn(f64) -> f64) -> f64 {
    let left = Vec::from_iter((0..weights.len()).filter(|&node| Some(node) != without));
    let mut apart = costs.clone();
    left.iter().for_each(|&node| apart[node][node] = 0.0);
    for &via in &left {
        for &from in &left {
            for &to in &left {
                apart[from][to] = apart[from][to].min(apart[from][via] + apart[via][to]);
            }
        }
    }
    let value = |from: usize, to: usize| weights[from] * weights[to] * nearness(apart[from][to]);
    left.iter().flat_map(|&from| left.iter().map(move |&to| (from, to))).map(|(from, to)| value(from, to)).sum()
}

/// The current through each node and between each two, summed over pairs. Each pair's circuit is solved afresh.
pub(crate) fn centrality(costs: &Matrix) -> (Vec<f64>, Matrix) {
    let count = costs.len();
    let dearest = costs.iter().flatten().copied().filter(|cost| cost.is_finite()).fold(0.0, f64::max);
    let conductance = |cost: f64| if cost == 0.0 { 1e9 } else { dearest.max(f64::MIN_POSITIVE) / cost };
    let conductances = Matrix::from_iter(costs.iter().map(|row| row.iter().copied().map(conductance).collect()));
    let (mut of_nodes, mut of_links) = (vec![0.0; count], vec![vec![0.0; count]; count]);
    for (source, ground) in pairs(count) {
        let Some(volts) = voltages(&conductances, source, ground) else { continue };
        for node in 0..count {
            let flows = Vec::from_iter((0..count).map(|to| conductances[node][to] * (volts[node] - volts[to])));
            let out: f64 = flows.iter().map(|flow| flow.max(0.0)).sum();
            let into: f64 = flows.iter().map(|flow| (-flow).max(0.0)).sum();
            of_nodes[node] += out.max(into);
            (0..count).for_each(|to| of_links[node][to] += flows[to].abs());
        }
    }
    (of_nodes, of_links)
}

/// Replaces each node but the two by links between its neighbours (the star-mesh transform), which subtracts nothing.
fn voltages(conductances: &Matrix, source: usize, ground: usize) -> Option<Vec<f64>> {
    let count = conductances.len();
    let mut mesh = conductances.clone();
    let mut stars = Vec::new();
    for node in (0..count).filter(|&node| node != source && node != ground) {
        let mut star = std::mem::replace(&mut mesh[node], vec![0.0; count]);
        star[node] = 0.0;
        let sum: f64 = star.iter().sum();
        for one in (0..count).filter(|&one| star[one] > 0.0) {
            mesh[one][node] = 0.0;
            (0..count).for_each(|other| mesh[one][other] += star[one] * star[other] / sum);
        }
        stars.push((node, star, sum));
    }
    let mut volts = vec![0.0; count];
    volts[source] = 1.0 / Some(mesh[source][ground]).filter(|&between| between > 0.0)?;
    for (node, star, sum) in stars.into_iter().rev().filter(|star| star.2 > 0.0) {
        volts[node] = (0..count).map(|other| star[other] * volts[other]).sum::<f64>() / sum;
    }
    Some(volts)
}
