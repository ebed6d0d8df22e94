//! A map's regions and graph, as a page's script reads them.

use serde::Serialize;

use super::pack::Integers;
use super::payload::{Point, point};
use super::plane::Packed;
use crate::graph::{Link, Node};
use crate::map::tone::Tone;
use crate::map::{Map, Network};
use crate::words::brief;

/// About the bytes that a node, a link or an anchor takes as JSON.
const ITEM_BYTES: usize = 30;

#[derive(Serialize)]
pub(super) struct RegionsPayload<'a> {
    noun: &'static str,
    names: Vec<&'a str>,
    pinned: usize,
    anchors: Vec<[usize; 4]>,
    plane: Option<Packed>,
}

impl<'a> RegionsPayload<'a> {
    pub fn of(map: &Map<'a>) -> Option<Self> {
        let regions = map.regions.as_ref()?;
        let anchors = map.anchors().into_iter().map(|it| [it.number, it.cell.row, it.cell.col, it.depth]).collect();
        Some(Self { noun: regions.noun, names: regions.names.clone(), pinned: regions.pinned, anchors, plane: None })
    }

    pub fn with_plane(self, plane: Option<Packed>) -> Self {
        Self { plane, ..self }
    }

    /// Its bytes, less those of its plane.
    pub fn size(&self) -> usize {
        self.names.iter().map(|name| name.len() + 3).sum::<usize>() + ITEM_BYTES * self.anchors.len()
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GraphPayload<'a> {
    node_measure: &'a str,
    link_measure: &'a str,
    nodes: Vec<(Point, String, f64, Tone)>,
    links: Vec<(usize, String, f64, Tone, bool)>,
    rows: Integers,
    cols: Integers,
}

impl<'a> GraphPayload<'a> {
    pub fn new(network: &Network<'a>) -> Self {
        let (graph, links) = (network.graph, network.links());
        let short = |share: f64| (share * 100.0).round() / 100.0;
        let node = |&Node { anchor, number, .. }: &Node| {
            (point(anchor), brief(number), short(network.node_share(number)), network.node_tone(number))
        };
        let link = |&&Link { path, number, in_tree }: &&Link| {
            (path.len(), brief(number), short(network.link_share(number)), network.link_tone(number), in_tree)
        };
        let cells = || links.iter().flat_map(|link| link.path);
        Self {
            node_measure: &graph.node_measure,
            link_measure: &graph.link_measure,
            nodes: graph.nodes.iter().map(node).collect(),
            links: links.iter().map(link).collect(),
            rows: Integers::new(cells().map(|cell| cell.row as u32).collect(), true),
            cols: Integers::new(cells().map(|cell| cell.col as u32).collect(), true),
        }
    }

    pub fn size(&self) -> usize {
        self.rows.data.len() + self.cols.data.len() + ITEM_BYTES * (self.nodes.len() + self.links.len())
    }
}
