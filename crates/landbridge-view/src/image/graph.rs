//! A graph's links and nodes on an image.

use super::Drawing;
use super::canvas::Position;
use crate::graph::Link;
use crate::map::tone::{self, Tone};

/// With more links than this, they are drawn thinner.
const ROOMY_LINKS: f64 = 300.0;

impl Drawing<'_> {
    pub(super) fn graph(&mut self) {
        let Some(network) = &self.map.network else { return };
        let unit = self.dot() / 4.0 * (ROOMY_LINKS / network.graph.links.len() as f64).sqrt().clamp(0.4, 1.0);
        let links = network.links();
        let width = |link: &Link| (unit * (1.6 + 6.0 * network.link_share(link.number))).max(1.0);
        for &link in links.iter().filter(|link| link.in_tree) {
            self.link(link, width(link) + 2.5 * unit, tone::HALO);
        }
        for &link in &links {
            self.link(link, width(link), network.link_tone(link.number));
        }
        for node in &network.graph.nodes {
            let (centre, radius) = (self.centre(node.anchor), unit * (3.0 + 5.0 * network.node_share(node.number)));
            self.canvas.disc(centre, radius + unit, tone::INK);
            self.canvas.disc(centre, radius, network.node_tone(node.number));
        }
    }

    fn link(&mut self, link: &Link, width: f64, tone: Tone) {
        let mut points: Vec<Position> = link.path.iter().map(|&cell| self.centre(cell)).collect();
        points.dedup();
        let (dash, mut travelled) = (2.0 * width + 4.0, 0.0);
        for &[from, to] in points.array_windows() {
            let length = (to.0 - from.0).hypot(to.1 - from.1);
            let pieces = (length / 2.0).ceil();
            let at =
                |piece: f64| (from.0 + (to.0 - from.0) * piece / pieces, from.1 + (to.1 - from.1) * piece / pieces);
            for piece in (0..pieces as u32).map(f64::from) {
                if link.in_tree || travelled % (2.0 * dash) < dash {
                    self.canvas.line(at(piece), at(piece + 1.0), width, tone);
                }
                travelled += length / pieces;
            }
        }
    }
}
