//! Whether a network's links can be walked at their costs, and its indices follow from them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rayon::prelude::*;

use super::{Checked, Judge, require, same_cost};
use crate::grid::{Cell, bytes_for};
use crate::terrain::{Kind, Place};
use crate::{ImportanceOptions, Result};

/// An index leaves out pairs that add up to under 1e-9 of it, and so does this check.
const TOLERANCE: f64 = 1e-8;

/// What somebody says a network is. The fields are those of [`network`](crate::network()) and
/// [`importance`](crate::importance()).
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct NetworkClaim {
    pub max_cost: Option<f64>,
    pub options: ImportanceOptions,
    pub weights: Vec<f64>,
    pub links: Vec<LinkClaim>,
    pub components: usize,
    pub iic: Option<f64>,
    pub pc: Option<f64>,
}

/// What somebody says a [link](crate::NetworkLink) is.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct LinkClaim {
    pub from: usize,
    pub to: usize,
    pub cost: f64,
    pub path: Vec<Cell>,
    pub in_tree: bool,
}

impl Judge<'_> {
    pub(super) fn network(&self, nodes: &[Place], claim: &NetworkClaim) -> Checked {
        let count = nodes.len();
        require!(claim.weights.len() == count, "there are {count} nodes, not {}", claim.weights.len());
        let node_of = self.nodes_by_cell(nodes)?;
        let mut pairs = BTreeSet::new();
        for (done, link) in claim.links.iter().enumerate() {
            self.control.advance("checking the links", done, claim.links.len())?;
            let name = format!("the link from node {} to {}", link.from.wrapping_add(1), link.to.wrapping_add(1));
            require!(link.from < link.to && link.to < count, "{name} is not from a node to a later one");
            require!(pairs.insert((link.from, link.to)), "{name} is listed twice");
            let price = self.price_of_link(link, &name, &node_of)?;
            require!(same_cost(link.cost, price), "{name} costs {price}, not {}", link.cost);
            let most = claim.max_cost.unwrap_or(f64::INFINITY);
            require!(link.cost <= most * (1.0 + 1.01e-9), "{name} costs more than {most}");
        }
        check_forest(count, &claim.links)?;

        let ImportanceOptions { threshold, dispersal, probability, .. } = claim.options;
        let short = Vec::from_iter(claim.links.iter().filter(|link| threshold.is_none_or(|most| link.cost <= most)));
        let components = count - Groups::new(count).join_all(short.iter().copied()).len();
        require!(claim.components == components, "the links make {components} components, not {}", claim.components);
        let iic = threshold.map(|_| self.sum_pairs(claim, &short, |_| 1.0, |links| 1.0 / (1.0 + links)));
        check_index("iic", claim.iic, iic.transpose()?)?;
        let all = Vec::from_iter(&claim.links);
        let pc =
            dispersal.map(|far| self.sum_pairs(claim, &all, |link| link.cost, |cost| probability.powf(cost / far)));
        check_index("pc", claim.pc, pc.transpose()?)
    }

    fn nodes_by_cell(&self, nodes: &[Place]) -> Checked<Vec<Option<u32>>> {
        let shape = self.terrain.shape();
        self.control.reserve(bytes_for::<Option<u32>>(shape.size()))?;
        let mut node_of = vec![None; shape.size()];
        for (place, node) in nodes.iter().zip(0..) {
            for cell in self.open_cells(place)? {
                require!(node_of[shape.index(cell)].replace(node).is_none(), "two nodes hold the cell {cell}");
            }
        }
        Ok(node_of)
    }

    fn price_of_link(&self, link: &LinkClaim, name: &str, node_of: &[Option<u32>]) -> Checked<f64> {
        let shape = self.terrain.shape();
        require!(link.path.len() >= 2, "{name} has no cell in each");
        for (at, &cell) in link.path.iter().enumerate() {
            require!(shape.contains(cell), "{name} leaves the grid at {cell}");
            require!(self.terrain.kind(cell) != Kind::Barrier, "{name} crosses the barrier {cell}");
            let node = node_of[shape.index(cell)].map(|node| node as usize);
            if at == 0 {
                require!(node == Some(link.from), "{name} does not begin in its first node");
            } else if at == link.path.len() - 1 {
                require!(node == Some(link.to), "{name} does not end in its second node");
            } else {
                require!(node.is_none(), "{name} enters a node on its way, at {cell}");
            }
        }
        let mut price = self.start_cost(link.path[0]);
        for (&cell, &next) in link.path.iter().zip(&link.path[1..]) {
            let cost = if self.is_portal_jump(cell, next) { Some(0.0) } else { self.step_cost(cell, next) };
            require!(cost.is_some(), "{name} goes from {cell} to {next}, and no move does");
            price += cost.unwrap_or_default();
        }
        Ok(price)
    }

    /// The sum over ordered pairs of their weights, times the `nearness` of the shortest way along some links.
    fn sum_pairs(
        &self,
        claim: &NetworkClaim,
        links: &[&LinkClaim],
        length: impl Fn(&LinkClaim) -> f64,
        nearness: impl Fn(f64) -> f64 + Sync,
    ) -> Result<f64> {
        let weights = &claim.weights;
        let mut around = vec![Vec::new(); weights.len()];
        for link in links {
            around[link.from].push((link.to, length(link).abs()));
            around[link.to].push((link.from, length(link).abs()));
        }
        let total: f64 = weights.iter().sum();
        let negligible = 1e-10 * weights.iter().map(|weight| weight * weight).sum::<f64>() / weights.len() as f64;
        let sum_from = |source: usize| {
            self.control.advance("summing the pairs", source, weights.len())?;
            let mut is_done = vec![false; weights.len()];
            let mut heap = BinaryHeap::from([Reverse((0, source))]);
            let mut sum = 0.0;
            while let Some(Reverse((apart, node))) = heap.pop() {
                let apart = f64::from_bits(apart);
                if std::mem::replace(&mut is_done[node], true) {
                    continue;
                } else if weights[source] * total * nearness(apart) < negligible {
                    break;
                }
                sum += weights[source] * weights[node] * nearness(apart);
                let open = around[node].iter().filter(|&&(next, _)| !is_done[next]);
                heap.extend(open.map(|&(next, length)| Reverse(((apart + length).to_bits(), next))));
            }
            Ok(sum)
        };
        Ok((0..weights.len()).into_par_iter().map(sum_from).collect::<Result<Vec<f64>>>()?.iter().sum())
    }
}

fn check_index(name: &str, claimed: Option<f64>, found: Option<f64>) -> Checked {
    match (claimed, found) {
        (Some(claimed), Some(found)) => {
            require!((claimed - found).abs() <= TOLERANCE * found, "the links give {name} {found}, not {claimed}");
        }
        _ => {
            require!(claimed.is_none(), "it gives {name}, which its question does not ask for");
            require!(found.is_none(), "it gives no {name}");
        }
    }
    Ok(())
}

/// Kruskal's method takes just the links of a minimum spanning forest, if those come first among links of equal cost.
fn check_forest(nodes: usize, links: &[LinkClaim]) -> Checked {
    let mut sorted = Vec::from_iter(links);
    sorted.sort_by(|a, b| a.cost.total_cmp(&b.cost).then(b.in_tree.cmp(&a.in_tree)));
    let forest = Groups::new(nodes).join_all(sorted.into_iter());
    let is_claimed = forest.iter().all(|link| link.in_tree);
    let has_no_more = forest.len() == links.iter().filter(|link| link.in_tree).count();
    require!(is_claimed && has_no_more, "the links that are in its tree are no minimum spanning forest");
    Ok(())
}

/// Each node's group, and each group's nodes.
struct Groups {
    group_of: Vec<usize>,
    members: Vec<Vec<usize>>,
}

impl Groups {
    fn new(nodes: usize) -> Self {
        Self { group_of: (0..nodes).collect(), members: (0..nodes).map(|node| vec![node]).collect() }
    }

    /// Returns the links that joined two groups.
    fn join_all<'a>(mut self, links: impl Iterator<Item = &'a LinkClaim>) -> Vec<&'a LinkClaim> {
        links.filter(|link| self.join(link.from, link.to)).collect()
    }

    fn join(&mut self, one: usize, other: usize) -> bool {
        let mut groups = [self.group_of[one], self.group_of[other]];
        groups.sort_by_key(|&group| self.members[group].len());
        let [smaller, larger] = groups;
        if smaller != larger {
            for node in std::mem::take(&mut self.members[smaller]) {
                self.group_of[node] = larger;
                self.members[larger].push(node);
            }
        }
        smaller != larger
    }
}
