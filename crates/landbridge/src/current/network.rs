//! A circuit's nodes and resistors.
//!
//! A cell's node is its slot, unless it is part of a hub. Arrays by node hold the slots, and then the hubs. Their
//! values are 0 on slots that are no node.

use std::ops::Range;

use super::Circuit;
use super::cells::{Cells, Layout, Rules};
use super::choice::Forced;
use super::hubs::Hubs;
use crate::grid::{bytes_for, bytes_of, zeroed};
use crate::union_find::{number_sets, union};
use crate::{Control, Place, Result};

pub(super) const NO_NODE: u32 = u32::MAX;

pub(super) struct Network {
    pub layout: Layout,
    /// The conductance from each slot in each direction of [`Layout::offsets`], where neither end is in a hub.
    pub steps: [Vec<f64>; 4],
    pub hubs: Hubs,
    /// Each slot's node.
    pub nodes: Vec<u32>,
    /// Each node's conductance straight to the ground. Empty where none has any.
    pub leaks: Vec<f64>,
    /// Each node's connected component. A slot that is no node is alone in its own.
    pub components: Vec<u32>,
    pub forced: Option<Forced>,
}

impl Network {
    /// The bytes for each slot while a network is made: costs, steps, nodes and components.
    pub const BYTES_PER_SLOT: u64 = 8 + 32 + 4 + 4;

    /// A whole circuit, in which each of `places` is also one node.
    pub fn of(circuit: &Circuit, places: &[Place], control: &Control) -> Result<Self> {
        let layout = Layout::of(circuit.terrain.shape())?;
        let places = || circuit.shorts.iter().chain(places);
        let tied = places().map(Place::count).sum::<usize>() + circuit.terrain.portal_cells();
        let control = &control.holding(bytes_for::<u32>(tied));
        control.reserve(Self::BYTES_PER_SLOT * layout.slots() as u64)?;
        control.advance("wiring", 0, 1)?;
        let slot = |cell| layout.slot(cell) as u32;
        let mut ties: Vec<Vec<u32>> = places().map(|place| place.cells().map(slot).collect()).collect();
        if let Some(portals) = circuit.terrain.portals() {
            let slot = |&index: &u32| slot(circuit.terrain.shape().cell(index as usize));
            ties.extend((0..portals.group_count()).map(|group| portals.members(group).iter().map(slot).collect()));
        }
        Self::new(&Cells::of(circuit)?, Rules::of(circuit), &ties, control)
    }

    /// The slots of each tie are one node.
    pub fn new(cells: &Cells, rules: Rules, ties: &[Vec<u32>], control: &Control) -> Result<Self> {
        let layout = cells.layout;
        let mut steps = cells.steps(rules);
        let mut nodes = zeroed(layout.slots());
        for (slot, (node, cost)) in nodes.iter_mut().zip(&cells.costs).enumerate() {
            *node = if cost.is_finite() { slot as u32 } else { NO_NODE };
        }
        control.check()?;
        let mut hubs = Hubs::merge(cells, &steps, ties, &mut nodes);
        control.reserve(Self::BYTES_PER_SLOT * layout.slots() as u64 + hubs.bytes_of_links(layout, &steps, &nodes))?;
        control.check()?;
        hubs.take_steps(layout, &mut steps, &nodes);
        control.check()?;
        let mut network =
            Self { layout, steps, hubs, nodes, leaks: Vec::new(), components: Vec::new(), forced: rules.forced };
        network.components = network.find_components();
        Ok(network)
    }

    fn find_components(&self) -> Vec<u32> {
        let mut parents = zeroed(self.len());
        crate::union_find::make_sets(&mut parents);
        for slot in self.layout.inner() {
            // The earlier end of each step back is in its set already, so most steps need no search.
            let mut is_alone = true;
            for (steps, offset) in self.steps.iter().zip(self.layout.offsets()) {
                let earlier = slot - offset;
                if steps[earlier] > 0.0 {
                    if std::mem::take(&mut is_alone) {
                        parents[slot] = parents[earlier];
                    } else if parents[slot] != parents[earlier] {
                        union(&mut parents, slot as u32, earlier as u32);
                    }
                }
            }
        }
        self.hubs.links.iter().for_each(|link| _ = union(&mut parents, link.from, link.to));
        number_sets(&mut parents);
        parents
    }

    /// The length of an array by node.
    #[inline]
    pub fn len(&self) -> usize {
        self.layout.slots() + self.hubs.bounds.len()
    }

    pub fn hub_nodes(&self) -> Range<usize> {
        self.layout.slots()..self.len()
    }

    pub fn bytes(&self) -> u64 {
        let by_slot = 4 * bytes_of(&self.steps[0]) + bytes_of(&self.nodes);
        by_slot + bytes_of(&self.components) + bytes_of(&self.leaks) + self.hubs.bytes()
    }

    /// The bytes of an array of `f64` by node, which are no fewer than a map's.
    pub fn vector_bytes(&self) -> u64 {
        bytes_for::<f64>(self.len())
    }

    /// The nodes of a place's cells, in order, each once.
    pub fn nodes_of(&self, place: &Place) -> Vec<u32> {
        let nodes = place.cells().map(|cell| self.nodes[self.layout.slot(cell)]);
        let mut nodes: Vec<_> = nodes.filter(|&node| node != NO_NODE).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    /// Whether each node is joined to any of some.
    pub fn joined_to(&self, nodes: impl IntoIterator<Item = u32>) -> Vec<bool> {
        let mut is_reached = vec![false; self.len() + 1];
        nodes.into_iter().for_each(|node| is_reached[self.components[node as usize] as usize] = true);
        self.components.iter().map(|&component| is_reached[component as usize]).collect()
    }

    /// Calls `visit` with each node that a resistor joins to `node`, and its conductance.
    #[inline(always)]
    pub fn for_neighbours(&self, node: usize, mut visit: impl FnMut(usize, f64)) {
        if node < self.layout.slots() {
            for (steps, offset) in self.steps.iter().zip(self.layout.offsets()) {
                for (other, conductance) in [(node + offset, steps[node]), (node - offset, steps[node - offset])] {
                    if conductance > 0.0 {
                        visit(other, conductance);
                    }
                }
            }
        }
        self.hubs.links_from(node..node + 1).iter().for_each(|link| visit(link.to as usize, link.conductance));
    }

    #[inline(always)]
    pub fn leak(&self, node: usize) -> f64 {
        self.leaks.get(node).copied().unwrap_or(0.0)
    }

    /// A map in which each cell shows its node's value.
    pub fn map(&self, value: impl Fn(usize) -> f64 + Sync) -> Vec<f64> {
        self.layout.map(|slot| if self.nodes[slot] == NO_NODE { f64::NAN } else { value(self.nodes[slot] as usize) })
    }

    /// The same, with NaN on the nodes that are not `shown`.
    pub fn map_where(&self, shown: &[bool], values: &[f64]) -> Vec<f64> {
        self.map(|node| if shown[node] { values[node] } else { f64::NAN })
    }
}
