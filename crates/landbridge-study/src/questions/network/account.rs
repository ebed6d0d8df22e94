//! A network for a client: its account and its headline figures.

use landbridge_view::words::{brief, counted};

use super::found::Found;
use super::words::highest;
use crate::report::{Account, Terms, count};

impl Found {
    pub(super) fn account_in(&self, terms: &Terms) -> Account {
        let nodes = match self.nodes.given.is_empty() {
            true => format!("{} of {}", counted(self.nodes.count(), "patch"), terms.land),
            false => counted(self.nodes.count(), "place"),
        };
        let asked = format!("Which least-cost paths link {nodes}, and which nodes and links matter most?");
        let account = Account::new("The linkage network", asked);
        let in_tree = self.links.iter().filter(|link| link.in_tree).count();
        if self.links.is_empty() {
            let cause = match (self.nodes.count(), self.asked.max_cost) {
                (0 | 1, _) => "a link needs two nodes".into(),
                (_, Some(most)) => format!("no path between two nodes costs {} or less", terms.cost(most)),
                _ => "barriers or missing data lie between all the nodes".into(),
            };
            return account.failed(format!("There is no link: {cause}."));
        }
        let joined = match self.nodes.count() - in_tree {
            1 => "join them all".into(),
            groups => format!("join them into {} groups, which no link joins", count(groups)),
        };
        let links = format!(
            "The network has {}. The solid ones are the cheapest that {joined}.",
            counted(self.links.len(), "link")
        );
        let found = Vec::from_iter([links].into_iter().chain(self.best_node()).chain(self.best_link()));
        let certainty = match self.asked.dispersal {
            Some(cost) => {
                let (percent, cost) = (brief(100.0 * self.asked.indices().probability), terms.cost(cost));
                format!(
                    "Each link is exact. The ranking assumes that a link of {cost} is crossed {percent}% of the time."
                )
            }
            None => "Each link is exact: no path that avoids the other nodes costs less.".into(),
        };
        account.found(found.join(" "), certainty)
    }

    fn name(&self, node: usize) -> String {
        let name = &self.nodes.names[node];
        if name.parse::<u64>().is_ok() { format!("node {name}") } else { name.clone() }
    }

    fn best_node(&self) -> Option<String> {
        let (key, values) = self.node_ranking();
        let node = highest(&values).next()?;
        let index = match key {
            "d_pc" => "the probability of connectivity (PC)",
            "d_iic" => "the integral index of connectivity (IIC)",
            _ => return None,
        };
        Some(format!("Losing {} would take the most from {index}: {}%.", self.name(node), brief(values[node])))
    }

    fn best_link(&self) -> Option<String> {
        let link = &self.links[highest(&self.centrality.as_ref()?.links).next()?];
        let (from, to) = (self.name(link.from), self.name(link.to));
        Some(format!(
            "The link from {from} to {to} is the most central: it carries the most movement between all pairs."
        ))
    }

    pub(super) fn headlines(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        let counts = [("nodes", self.nodes.count()), ("links", self.links.len())];
        let counts = counts.into_iter().chain([("components", self.importance.components)]);
        let weight = self.asked.weight.clone().unwrap_or_default();
        let weighed = |amount: f64| match (weight.is("cells"), weight.is("area")) {
            (true, _) => terms.area(amount),
            (_, true) => format!("{} ha", brief(amount / 10_000.0)),
            _ => format!("{} of weight", brief(amount)),
        };
        // As shares of what they would be if all the nodes were one.
        let share = |index: f64| {
            format!(
                "{}% of the most",
                brief(100.0 * index / self.weights.iter().sum::<f64>().powi(2).max(f64::MIN_POSITIVE))
            )
        };
        let indices = [
            ("IIC", self.iic().map(share)),
            ("PC", self.pc().map(share)),
            ("equivalent connected area", self.pc().map(f64::sqrt).map(weighed)),
        ];
        let indices = indices.into_iter().filter_map(|(label, value)| Some((label, value?)));
        counts.map(|(label, it)| (label, count(it))).chain(indices).collect()
    }
}
