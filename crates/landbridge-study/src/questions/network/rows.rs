//! A network's links and nodes as rows.

use serde_json::Value;

use super::found::Found;
use crate::Study;
use crate::report::{Geometry, Row, Survey, Table, number};

const OF_LINKS: [&str; 7] = ["from", "to", "from_name", "to_name", "cost", "length", "in_tree"];

impl Found {
    pub(super) fn link_table(&self) -> Table<'_> {
        let name = |node: usize| Value::from(&*self.nodes.names[node]);
        let rows = self.links.iter().zip(&self.lengths).map(move |(link, &length)| {
            let ends = [(link.from + 1).into(), (link.to + 1).into(), name(link.from), name(link.to)];
            let values = ends.into_iter().chain([number(link.cost), number(length), link.in_tree.into()]).collect();
            Row { values, geometry: Geometry::Line(&link.path) }
        });
        let table = Table::new(&OF_LINKS, self.links.len(), rows).of_lines();
        match &self.centrality {
            Some(centrality) => table.with_column("centrality", centrality.links.iter().copied().map(number)),
            None => table,
        }
    }

    pub(super) fn node_table(&self, study: &Study) -> Table<'_> {
        let figures = self.node_figures();
        let columns = Vec::from_iter(["node", "name"].into_iter().chain(figures.iter().map(|&(key, _)| key)));
        let areas = (0..self.nodes.count()).map(move |node| {
            let known_by = [(node + 1).into(), Value::from(&*self.nodes.names[node])];
            let values = known_by.into_iter().chain(figures.iter().map(|(_, values)| number(values[node])));
            (values.collect(), self.nodes.open_runs(node).to_vec())
        });
        let mut table = Survey::of(study).areas(&columns, areas);
        // A node that lies wholly on barriers has no cell, and must not drop out of a vector file.
        let outlined =
            |(node, row): (usize, _)| Row { geometry: Geometry::Area(self.nodes.places[node].runs().to_vec()), ..row };
        table.rows = Box::new(table.rows.enumerate().map(outlined));
        table
    }
}
