//! `network`: the least-cost links between nodes, and how much each node and link matters.

mod account;
mod claims;
mod found;
mod nodes;
mod rows;
mod weights;
mod words;

use std::sync::OnceLock;

use landbridge::{ImportanceOptions, LinkGraph, Message, NetworkOptions, Setting, message};
use serde::{Deserialize, Serialize};

use self::found::Found;
use self::nodes::Nodes;
pub use self::weights::Weight;
use super::asking::{Ask, Asking};
use super::claims::{Checked, Claims, Verify};
use super::report::Report;
use crate::prepare::Unused;
use crate::report::Survey;
use crate::{Result, Where};

/// Which paths link the nodes, and which nodes and links matter most?
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Network {
    /// The nodes. With none, each patch is one.
    pub at: Vec<Where>,
    /// Whether to link every pair, and not only neighbours.
    pub all_pairs: bool,
    /// The most that a link may cost.
    pub max_cost: Option<f64>,
    /// What a node weighs. By default it is its number of cells.
    pub weight: Option<Weight>,
    /// For IIC and the components, the most that a link may cost.
    pub threshold: Option<f64>,
    /// For PC, the cost of a link that is crossed with the chance `probability`.
    pub dispersal: Option<f64>,
    /// It is 0.5 by default.
    pub probability: Option<f64>,
    /// The most that the mosaic of corridors keeps.
    pub slack: Option<f64>,
    /// Whether to find the least cost between every two nodes.
    pub matrix: bool,
    /// Whether to leave centrality out.
    pub no_centrality: bool,
    /// Whether to leave out what each node's loss would cost.
    pub no_importance: bool,
}

impl Network {
    fn indices(&self) -> ImportanceOptions {
        let options = ImportanceOptions::default();
        options
            .with_threshold(self.threshold)
            .with_dispersal(self.dispersal)
            .with_probability(self.probability.unwrap_or(options.probability))
            .with_losses(!self.no_importance)
    }

    fn idle_probability(&self) -> Option<Message> {
        (self.probability.is_some() && self.dispersal.is_none())
            .then(|| message!(Setting::new("probability"), " has no effect without ", Setting::new("dispersal")))
    }
}

impl Ask for Network {
    fn command(&self) -> &'static str {
        "network"
    }

    fn places(&self) -> Vec<&Where> {
        self.at.iter().collect()
    }

    fn unused(&self) -> Vec<Unused> {
        if self.at.is_empty() { Vec::new() } else { vec![Unused::MinPatch] }
    }

    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>> {
        self.indices().check(&asking.control)?;
        let nodes = Nodes::of(&self.at, asking)?;
        let weights = self.weight.as_ref().unwrap_or(&Weight::default()).of_each(&nodes, &self.at, asking)?;
        asking.note_drawn_walls();
        asking.notes.extend(self.idle_probability().into_iter().chain(nodes.note_on_barriers()));

        let (terrain, control) = (asking.terrain, &asking.control.holding(nodes.bytes()));
        let options = NetworkOptions::default().with_all_pairs(self.all_pairs).with_max_cost(self.max_cost);
        let links = landbridge::network(terrain, &nodes.places, &options, control)?;
        let survey = Survey::on(asking.map);
        let lengths = links.iter().map(|link| survey.length_of_path(&link.path, terrain)).collect();
        let graph = LinkGraph::new(weights, links.iter().map(|link| (link.from, link.to, link.cost)))?;

        let control = &control.holding(found::bytes_of(&links));
        let importance = landbridge::importance(&graph, &self.indices(), control)?;
        let centrality = (!self.no_centrality).then(|| landbridge::centrality(&graph, control)).transpose()?;
        let matrix = self.matrix.then(|| landbridge::cost_matrix(terrain, &nodes.places, control)).transpose()?;
        let found = Found {
            asked: Self { at: Vec::new(), ..self.clone() },
            weights: graph.weights().to_vec(),
            nodes,
            links,
            lengths,
            importance,
            centrality,
            matrix,
            mosaic: OnceLock::new(),
        };
        if self.slack.is_some() {
            found.mosaic(terrain, &asking.control)?;
        }
        Ok(Box::new(found))
    }
}

impl Verify for Network {
    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Checked> {
        let verdict = claims.read::<claims::Claimed>()?.check(self, asking)?;
        Ok(Checked::new(verdict, &["links", "components", "iic", "pc", "eca"]))
    }
}
