//! What a saved network says, and whether it holds.

use landbridge::union_find;
use landbridge::verify::{LinkClaim, NetworkClaim, Verdict, verify_network};
use serde::Deserialize;

use super::Network;
use super::nodes::Nodes;
use crate::Result;
use crate::questions::Asking;
use crate::questions::claims::{ClaimedCell, with_cells};
use crate::report::Survey;

#[derive(Deserialize)]
pub(super) struct Claimed {
    nodes: Vec<ClaimedNode>,
    links: Vec<ClaimedLink>,
    components: usize,
    iic: Option<f64>,
    pc: Option<f64>,
    eca: Option<f64>,
}

#[derive(Deserialize)]
struct ClaimedNode {
    cells: usize,
    weight: f64,
    centrality: Option<f64>,
}

#[derive(Deserialize)]
struct ClaimedLink {
    from: usize,
    to: usize,
    cost: f64,
    length: Option<f64>,
    path: Vec<ClaimedCell>,
    in_tree: bool,
    centrality: Option<f64>,
}

impl Claimed {
    pub fn check(&self, question: &Network, asking: &Asking) -> Result<Verdict> {
        let nodes = Nodes::of(&question.at, asking)?;
        let mut claim = NetworkClaim::default();
        (claim.max_cost, claim.options) = (question.max_cost, question.indices());
        (claim.components, claim.iic, claim.pc) = (self.components, self.iic, self.pc);
        claim.weights = self.nodes.iter().map(|node| node.weight).collect();
        for claimed in &self.links {
            let mut link = LinkClaim::default();
            (link.from, link.to) = (claimed.from.wrapping_sub(1), claimed.to.wrapping_sub(1));
            (link.cost, link.in_tree) = (claimed.cost, claimed.in_tree);
            let keep = |cells: &[_]| {
                link.path = cells.to_vec();
                Ok(Verdict::Valid)
            };
            if let fault @ Verdict::Invalid(_) = with_cells(claimed.path.iter().copied(), keep)? {
                return Ok(fault);
            }
            claim.links.push(link);
        }
        if let fault @ Verdict::Invalid(_) = verify_network(asking.terrain, &nodes.places, &claim, &asking.control)? {
            return Ok(fault);
        }
        // A saved answer holds its nodes' cells, and not the features that weighed them.
        let weight = question.weight.clone().unwrap_or_default();
        let weights = if weight.field().is_some() { claim.weights } else { weight.of_each(&nodes, &[], asking)? };
        let fault = self.fault_in_nodes(&nodes, &weights).or_else(|| self.fault_in_lengths(&claim.links, asking));
        let fault = fault.or_else(|| self.fault_in_currents(&claim.links));
        let is_root = agree(self.eca, self.pc.map(f64::sqrt));
        Ok(fault.or((!is_root).then(|| "eca is not the root of pc".into())).map_or(Verdict::Valid, Verdict::Invalid))
    }

    fn fault_in_nodes(&self, nodes: &Nodes, weights: &[f64]) -> Option<String> {
        self.nodes.iter().enumerate().find_map(|(node, claimed)| {
            let (number, cells, weight) = (node + 1, nodes.cells[node], weights[node]);
            if claimed.cells != cells {
                return Some(format!("node {number} has {cells} cells, not {}", claimed.cells));
            }
            let is_right = agree(Some(claimed.weight), Some(weight));
            (!is_right).then(|| format!("node {number} weighs {weight}, not {}", claimed.weight))
        })
    }

    /// Half of what a node's links carry flows into it, so a link that is left out or changed shows at its nodes.
    fn fault_in_currents(&self, links: &[LinkClaim]) -> Option<String> {
        let mut sets = Vec::from_iter(0..self.nodes.len() as u32);
        let mut carried = vec![0.0; self.nodes.len()];
        for (claimed, link) in self.links.iter().zip(links) {
            union_find::union(&mut sets, link.from as u32, link.to as u32);
            [link.from, link.to].into_iter().for_each(|node| carried[node] += claimed.centrality.unwrap_or(0.0));
        }
        let mut sizes = vec![0.0; union_find::number_sets(&mut sets) as usize + 1];
        sets.iter().for_each(|&set| sizes[set as usize] += 1.0);
        self.nodes.iter().enumerate().find_map(|(node, claimed)| {
            let found = (carried[node] + sizes[sets[node] as usize] - 1.0) / 2.0;
            let is_right = claimed.centrality.is_none() || agree(claimed.centrality, Some(found));
            (!is_right).then(|| format!("the links of node {} do not carry its centrality", node + 1))
        })
    }

    fn fault_in_lengths(&self, links: &[LinkClaim], asking: &Asking) -> Option<String> {
        let survey = Survey::on(asking.map);
        let is_right = |claimed: &ClaimedLink, link: &LinkClaim| {
            agree(claimed.length, survey.length_of_path(&link.path, asking.terrain))
        };
        let (wrong, _) = self.links.iter().zip(links).find(|(claimed, link)| !is_right(claimed, link))?;
        Some(format!("the link from node {} to {} is not as long as it says", wrong.from, wrong.to))
    }
}

fn agree(claimed: Option<f64>, found: Option<f64>) -> bool {
    match (claimed, found) {
        (Some(claimed), Some(found)) => (claimed - found).abs() <= 1e-9 * found,
        _ => claimed == found,
    }
}
