//! The network apart from its map: weighted nodes, and links with costs.

mod adjacency;
mod centrality;
mod importance;
mod nearness;
mod tree;

pub use centrality::{Centrality, centrality};
pub use importance::{Importance, ImportanceOptions, Index, Loss, importance};

use crate::error::{Result, refuse};
use crate::union_find;

/// Two costs of one link may differ by this share, as sums taken from its two ends do.
const ROUNDING: f64 = 1e-9;

/// Nodes with weights, such as their areas, and links between them that cost the same both ways.
#[derive(Debug, Clone, PartialEq)]
pub struct LinkGraph {
    weights: Vec<f64>,
    links: Vec<(usize, usize, f64)>,
}

impl LinkGraph {
    /// Each link is the positions of two different nodes, from 0, and a cost. Weights and costs are finite, and 0 or more.
    pub fn new(weights: Vec<f64>, links: impl IntoIterator<Item = (usize, usize, f64)>) -> Result<Self> {
        let is_amount = |amount: f64| (0.0..=f64::MAX).contains(&amount);
        if let Some(at) = weights.iter().position(|&weight| !is_amount(weight)) {
            refuse!("node {} has the weight {}; a weight is a number of 0 or more", at + 1, weights[at]);
        } else if weights.iter().sum::<f64>().powi(2).is_infinite() {
            refuse!("the weights are too large: the square of their sum is more than a number can hold");
        }
        let mut links = Vec::from_iter(links);
        for (from, to, cost) in &mut links {
            let [one, other] = [*from, *to].map(|node| node.saturating_add(1));
            if one.max(other) > weights.len() {
                refuse!("a link leads to node {}, and there are only {}", one.max(other), weights.len());
            } else if one == other {
                refuse!("a link leads from node {one} to itself");
            } else if !is_amount(*cost) {
                refuse!("the link between nodes {one} and {other} costs {cost}; a cost is a number of 0 or more");
            }
            *cost = cost.abs();
        }
        Ok(Self { weights, links })
    }

    /// From a symmetric matrix, row by row, which is infinite where there is no link. Its diagonal is ignored.
    pub fn from_matrix(weights: Vec<f64>, costs: &[f64]) -> Result<Self> {
        let count = weights.len();
        if count.checked_mul(count) != Some(costs.len()) {
            refuse!("{count} weights need {count} by {count} costs, and there are {} in all", costs.len());
        }
        let mut links = Vec::new();
        for (from, to) in (0..count).flat_map(|from| (from + 1..count).map(move |to| (from, to))) {
            let (there, back) = (costs[from * count + to], costs[to * count + from]);
            let (one, other) = (from + 1, to + 1);
            if there.is_nan() || back.is_nan() {
                refuse!("the cost between nodes {one} and {other} is NaN; where there is no link, it is infinity");
            } else if there != back && (there - back).abs() > ROUNDING * there.min(back) {
                refuse!("the costs are not symmetric: from node {one} to {other} is {there}, and back is {back}");
            } else if there != f64::INFINITY {
                links.push((from, to, there));
            }
        }
        Self::new(weights, links)
    }

    /// Each node's weight.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// Each link's two nodes and its cost, in the order given.
    pub fn links(&self) -> &[(usize, usize, f64)] {
        &self.links
    }

    /// Each node's connected component, numbered from 1, by the links that cost at most so much; and their number.
    fn components(&self, most: f64) -> (Vec<u32>, usize) {
        let mut sets = Vec::from_iter(0..self.weights.len() as u32);
        for &(from, to, _) in self.links.iter().filter(|link| link.2 <= most) {
            union_find::union(&mut sets, from as u32, to as u32);
        }
        let count = union_find::number_sets(&mut sets);
        (sets, count as usize)
    }
}

/// The positions of the links of a minimum spanning forest, by Kruskal's method. A tie goes to the earlier link.
pub(super) fn spanning_forest(nodes: usize, links: impl Iterator<Item = (usize, usize, f64)>) -> Vec<usize> {
    let mut links = Vec::from_iter(links.enumerate().map(|(at, (from, to, cost))| (cost, at, from as u32, to as u32)));
    links.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let mut sets = Vec::from_iter(0..nodes as u32);
    links.into_iter().filter(|&(_, _, from, to)| union_find::union(&mut sets, from, to)).map(|link| link.1).collect()
}
