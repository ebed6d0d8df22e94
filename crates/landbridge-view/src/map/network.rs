//! The tones and sizes of a graph's nodes and links.

use super::Scale;
use super::tone::{self, Tone};
use crate::graph::{Graph, Link};

pub(crate) struct Network<'a> {
    pub graph: &'a Graph<'a>,
    pub node_scale: Option<Scale>,
    pub link_scale: Option<Scale>,
}

impl<'a> Network<'a> {
    pub fn new(graph: &'a Graph<'a>) -> Self {
        let node_scale = Scale::of(graph.nodes.iter().map(|node| node.number), 0.5);
        let link_scale = Scale::of(graph.links.iter().map(|link| link.number), 2.0);
        Self { graph, node_scale, link_scale }
    }

    /// How far along its scale a node's number lies, from 0 to 1.
    pub fn node_share(&self, number: f64) -> f64 {
        self.node_scale.as_ref().map_or(0.0, |scale| scale.share(number))
    }

    /// The same for a link. Links that are all alike are of middling width.
    pub fn link_share(&self, number: f64) -> f64 {
        self.link_scale.as_ref().filter(|scale| !scale.is_flat()).map_or(0.4, |scale| scale.share(number))
    }

    pub fn node_tone(&self, number: f64) -> Tone {
        tone::NODE + self.node_scale.as_ref().map_or(0, |scale| scale.shade(number, tone::NODE_SHADES))
    }

    pub fn link_tone(&self, number: f64) -> Tone {
        tone::RANK + self.link_scale.as_ref().map_or(0, |scale| scale.shade(number, tone::RAMP))
    }

    /// The links in the order to draw them, so that the highest numbers lie on top.
    pub fn links(&self) -> Vec<&'a Link<'a>> {
        let mut links = Vec::from_iter(&self.graph.links);
        links.sort_by(|one, other| one.number.total_cmp(&other.number));
        links
    }
}
