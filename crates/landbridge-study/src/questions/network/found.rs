//! A network's report.

use std::sync::OnceLock;

use landbridge::{Centrality, Control, Importance, Layer, Loss, Message, NetworkLink, Terrain, corridor_mosaic};
use landbridge_view::{Graph, Link, Node, Overlay, Scene};

use super::Network;
use super::nodes::Nodes;
use crate::places::Located;
use crate::questions::Report;
use crate::report::{Account, Entry, List, Marks, Matrix, Object, Plane, Table, Terms};
use crate::{Naming, Question, Result, Study};

pub(super) struct Found {
    /// The question, less its places.
    pub asked: Network,
    pub nodes: Nodes,
    pub weights: Vec<f64>,
    pub links: Vec<NetworkLink>,
    pub lengths: Vec<Option<f64>>,
    pub importance: Importance,
    pub centrality: Option<Centrality>,
    pub matrix: Option<Vec<f64>>,
    /// It takes a search from each node, so without a slack it is made only if it is asked for.
    pub mosaic: OnceLock<Plane>,
}

pub(super) fn bytes_of(links: &[NetworkLink]) -> u64 {
    (2 * size_of_val(links) + links.iter().map(|link| size_of_val(&*link.path)).sum::<usize>()) as u64
}

impl Found {
    pub fn mosaic(&self, terrain: &Terrain, control: &Control) -> Result<&Plane> {
        if let Some(mosaic) = self.mosaic.get() {
            return Ok(mosaic);
        }
        let matrix = self.matrix.as_deref().map_or(0, size_of_val) as u64;
        let control = control.holding(self.nodes.bytes() + bytes_of(&self.links) + matrix);
        let values = corridor_mosaic(terrain, &self.nodes.places, &self.links, self.asked.slack, &control)?;
        let mosaic = Plane::new(terrain.shape(), values, None)?;
        Ok(self.mosaic.get_or_init(|| mosaic))
    }

    pub fn iic(&self) -> Option<f64> {
        self.importance.iic.as_ref().map(|index| index.value)
    }

    pub fn pc(&self) -> Option<f64> {
        self.importance.pc.as_ref().map(|index| index.value)
    }

    /// Each figure that the nodes have, by its key, with its value for each.
    pub fn node_figures(&self) -> Vec<(&'static str, Vec<f64>)> {
        let mut figures = vec![("weight", self.weights.clone())];
        figures.extend(self.centrality.as_ref().map(|centrality| ("centrality", centrality.nodes.clone())));
        let part = |losses: &[Loss], of: fn(Loss) -> f64| Vec::from_iter(losses.iter().copied().map(of));
        if let Some(losses) = self.importance.iic.as_ref().and_then(|index| index.losses.as_ref()) {
            figures.push(("d_iic", part(losses, Loss::total)));
        }
        if let Some(losses) = self.importance.pc.as_ref().and_then(|index| index.losses.as_ref()) {
            figures.push(("d_pc", part(losses, Loss::total)));
            figures.push(("intra", part(losses, |loss| loss.intra)));
            figures.push(("flux", part(losses, |loss| loss.flux)));
            figures.push(("connector", part(losses, |loss| loss.connector)));
        }
        figures
    }

    /// The key of the figure that best ranks the nodes, and its values.
    pub fn node_ranking(&self) -> (&'static str, Vec<f64>) {
        const BEST_LAST: [&str; 4] = ["weight", "centrality", "d_iic", "d_pc"];
        self.node_figures().into_iter().rfind(|(key, _)| BEST_LAST.contains(key)).expect("nodes have weights")
    }

    pub fn link_centrality(&self, link: usize) -> Option<f64> {
        self.centrality.as_ref().map(|centrality| centrality.links[link])
    }

    fn nodes_as_json(&self) -> impl Iterator<Item = Object<'_>> + Clone {
        let figures = std::rc::Rc::new(self.node_figures());
        (0..self.nodes.count()).map(move |node| {
            let object = Object::new().with_any("name", &self.nodes.names[node]);
            let object = object.with("cells", self.nodes.cells[node]);
            figures.iter().fold(object, |object, (key, values)| object.with(key, values[node]))
        })
    }

    fn links_as_json(&self) -> impl Iterator<Item = Object<'_>> + Clone {
        self.links.iter().enumerate().map(|(at, link)| {
            let object = Object::new().with("from", link.from + 1).with("to", link.to + 1);
            let object = object.with("cost", link.cost).with("length", self.lengths[at]);
            object
                .with("path", &*link.path)
                .with("in_tree", link.in_tree)
                .with_some("centrality", self.link_centrality(at))
        })
    }
}

impl Report for Found {
    fn question(&self, naming: Naming) -> Question {
        let at = self.nodes.given.iter().map(|place| place.saved(naming)).collect();
        Question::Network(Network { at, ..self.asked.clone() })
    }

    fn places(&self) -> &[Located] {
        &self.nodes.given
    }

    fn is_solved(&self) -> bool {
        true
    }

    fn json(&self) -> Object<'_> {
        Object::new()
            .with_any("nodes", List(self.nodes_as_json()))
            .with_any("links", List(self.links_as_json()))
            .with("components", self.importance.components)
            .with_some("iic", self.iic())
            .with_some("pc", self.pc())
            .with_some("eca", self.pc().map(f64::sqrt))
    }

    fn arrays(&self) -> Object<'_> {
        Object::new().with_some("matrix", self.matrix.as_deref().map(Entry::Square))
    }

    fn summary(&self, study: &Study) -> Vec<Message> {
        self.lines(study)
    }

    fn figures(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        self.headlines(terms)
    }

    fn account(&self, terms: &Terms) -> Account {
        self.account_in(terms)
    }

    fn shows_patches(&self) -> bool {
        false
    }

    fn annotate(&self, scene: &mut Scene, terms: &Terms) {
        scene.overlay_name = Some(terms.of_costs("cost above a link's own"));
    }

    fn table<'a>(&'a self, _: &'a Study) -> Result<Table<'a>> {
        Ok(self.link_table())
    }

    fn layers(&self) -> &[&'static str] {
        &["links", "nodes"]
    }

    fn layer<'a>(&'a self, name: &str, study: &'a Study) -> Result<Table<'a>> {
        Ok(if name == "nodes" { self.node_table(study) } else { self.link_table() })
    }

    fn page_table(&self, _: &Study) -> Result<Option<landbridge_view::Table>> {
        let rank_by = if self.centrality.is_some() { "centrality" } else { "cost" };
        let mut shown = vec!["from_name", "to_name", "cost", rank_by];
        shown.dedup();
        Ok(Some(self.link_table().for_page("Links", Some(rank_by), &shown)))
    }

    fn more_page_tables(&self, study: &Study) -> Result<Vec<landbridge_view::Table>> {
        let rank_by = self.node_ranking().0;
        let mut shown = vec!["name", rank_by];
        shown.extend(["connector"].into_iter().filter(|_| rank_by == "d_pc"));
        shown.extend(["centrality"].into_iter().filter(|&key| self.centrality.is_some() && rank_by != key));
        Ok(vec![self.node_table(study).for_page("Nodes", Some(rank_by), &shown)])
    }

    fn matrix(&self) -> Option<Matrix<'_>> {
        Some(Matrix { values: self.matrix.as_deref()?, names: self.nodes.names.iter().map(String::as_str).collect() })
    }

    fn grid<'a>(&'a self, study: &'a Study) -> Box<dyn Layer + 'a> {
        let cells = self.links.iter().flat_map(|link| &link.path);
        Box::new(Marks::new(study.map.shape(), cells.map(|&cell| (cell, 1u8))))
    }

    fn searched_grid(&self, study: &Study, control: &Control) -> Result<Option<&dyn Layer>> {
        Ok(Some(self.mosaic(study.terrain(), control)?.layer()))
    }

    fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        let (ranking, values) = self.node_ranking();
        let node_measure = match ranking {
            "d_pc" => "PC lost with the node (%)",
            "d_iic" => "IIC lost with the node (%)",
            "centrality" => "node centrality",
            other => other,
        };
        let link_measure = if self.centrality.is_some() { "link centrality" } else { "link cost" };
        let mut graph = Graph::new(&self.nodes, node_measure, link_measure);
        let node = |(node, value): (usize, f64)| Node::new(&self.nodes.names[node], self.nodes.anchor(node), value);
        graph.nodes = values.into_iter().enumerate().map(node).collect();
        let link = |(at, link): (usize, &'a NetworkLink)| {
            Link::new(&link.path, self.link_centrality(at).unwrap_or(link.cost), link.in_tree)
        };
        graph.links = self.links.iter().enumerate().map(link).collect();
        scene.graph = Some(graph);
        // Without a slack, the picture would depend on whether the grid was written first.
        if let Some(mosaic) = self.mosaic.get().filter(|_| self.asked.slack.is_some()) {
            scene.overlay = Overlay::Surface { name: "cost above the best path", layer: mosaic.layer() };
        }
    }
}
