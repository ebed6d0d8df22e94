//! Nodes and links on a map.

use landbridge::{Cell, Layer};

/// A network, as it is drawn. Links show their numbers by width and colour, and nodes theirs by colour.
///
/// ```
/// use landbridge::{Cell, Grid};
/// use landbridge_view::{Graph, Link, Node, Scene, png};
///
/// let numbers = Grid::from_rows(&[[1, 0, 2]])?;
/// let path = [0, 1, 2].map(|col| Cell::new(0, col));
/// let mut graph = Graph::new(&numbers, "importance", "centrality");
/// graph.nodes = vec![Node::new("West", path[0], 60.0), Node::new("East", path[2], 40.0)];
/// graph.links = vec![Link::new(&path, 1.0, true)];
/// let mut scene = Scene::new(&numbers, None);
/// scene.graph = Some(graph);
/// png(&scene)?;
/// # Ok::<(), landbridge::Error>(())
/// ```
#[non_exhaustive]
pub struct Graph<'a> {
    pub(crate) layer: &'a dyn Layer,
    pub(crate) node_measure: String,
    pub(crate) link_measure: String,
    /// The nodes, in the order of their numbers on the map.
    pub nodes: Vec<Node>,
    /// The links, in any order.
    pub links: Vec<Link<'a>>,
}

impl<'a> Graph<'a> {
    /// A graph with nothing in it yet. `layer` holds each cell's node, from 1, and 0 elsewhere. The measures say what
    /// the numbers of nodes and of links are.
    pub fn new(layer: &'a dyn Layer, node_measure: &str, link_measure: &str) -> Self {
        let (node_measure, link_measure) = (node_measure.into(), link_measure.into());
        Self { layer, node_measure, link_measure, nodes: Vec::new(), links: Vec::new() }
    }
}

/// A patch or a place of a [`Graph`].
#[derive(Debug, Clone, PartialEq)]
pub struct Node {
    pub(crate) name: String,
    pub(crate) anchor: Cell,
    pub(crate) number: f64,
}

impl Node {
    /// Its dot and its name stand at `anchor`. Where names crowd, those with the highest numbers are shown.
    pub fn new(name: impl Into<String>, anchor: Cell, number: f64) -> Self {
        Self { name: name.into(), anchor, number }
    }
}

/// A path between two nodes of a [`Graph`].
#[derive(Debug, Clone, PartialEq)]
pub struct Link<'a> {
    pub(crate) path: &'a [Cell],
    pub(crate) number: f64,
    pub(crate) in_tree: bool,
}

impl<'a> Link<'a> {
    /// A link of the spanning tree is solid, and any other dashed.
    pub fn new(path: &'a [Cell], number: f64, in_tree: bool) -> Self {
        Self { path, number, in_tree }
    }
}
