//! A network in the command's words.

use landbridge::Message;
use landbridge_view::words::{brief, counted, grouped};

use super::found::Found;
use crate::Study;
use crate::report::no_land;

/// The most nodes or links that are named as the most important.
const NAMED: usize = 3;

impl Found {
    pub(super) fn lines(&self, study: &Study) -> Vec<Message> {
        let (nodes, links) = (counted(self.nodes.count(), "node"), counted(self.links.len(), "link"));
        let components = counted(self.importance.components, "component");
        let within = self.asked.threshold.map(|most| format!(" by the links that cost at most {}", grouped(most)));
        let mut lines = vec![format!("{nodes} and {links}, in {components}{}", within.unwrap_or_default())];
        lines.extend(self.tree_line());
        lines.extend(self.iic().map(|iic| format!("IIC {}", brief(iic))));
        lines.extend(self.pc().map(|pc| {
            let total = brief(self.weights.iter().sum());
            format!("PC {}; the equivalent connected area is {}, of a weight of {total}", brief(pc), brief(pc.sqrt()))
        }));
        lines.extend(self.best_nodes());
        lines.extend(self.best_links());
        let has_patches = self.nodes.given.is_empty();
        lines.into_iter().map(Message::from).chain(no_land(study).filter(|_| has_patches)).collect()
    }

    fn tree_line(&self) -> Option<String> {
        let costs = Vec::from_iter(self.links.iter().filter(|link| link.in_tree).map(|link| link.cost));
        let kind = if costs.len() + 1 == self.nodes.count() { "tree" } else { "forest" };
        let (links, cost) = (counted(costs.len(), "link"), brief(costs.iter().sum()));
        (!costs.is_empty()).then(|| format!("the minimum spanning {kind} has {links}, and costs {cost}"))
    }

    fn best_nodes(&self) -> Option<String> {
        let (key, values) = self.node_ranking();
        let (heading, unit) = match key {
            "d_pc" => ("the nodes whose loss takes most from PC", "%"),
            "d_iic" => ("the nodes whose loss takes most from IIC", "%"),
            "centrality" => ("the most central nodes", ""),
            _ => return None,
        };
        let named = highest(&values).map(|node| format!("{} ({}{unit})", self.nodes.names[node], brief(values[node])));
        (values.len() > 1).then(|| format!("{heading}: {}", Vec::from_iter(named).join("; ")))
    }

    fn best_links(&self) -> Option<String> {
        let values = &self.centrality.as_ref()?.links;
        let named = highest(values).map(|at| {
            let [from, to] = [self.links[at].from, self.links[at].to].map(|node| &self.nodes.names[node]);
            format!("{from} to {to} ({})", brief(values[at]))
        });
        (values.len() > 1).then(|| format!("the most central links: {}", Vec::from_iter(named).join("; ")))
    }
}

/// The positions of the few highest values.
pub(super) fn highest(values: &[f64]) -> impl Iterator<Item = usize> + use<> {
    let mut order = Vec::from_iter(0..values.len());
    order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    order.into_iter().take(NAMED)
}
