//! The order of elimination: nested dissection.
//!
//! A line of cells parts a rectangle in two, and comes after both halves. A hub comes with the line of the smallest
//! rectangle that holds all its cells. Each line is the pivots of one *front*: a dense matrix over them and the later
//! nodes that they are joined to by then.

use std::ops::Range;

use super::both;
use crate::current::network::NO_NODE;
use crate::current::solve::System;
use crate::grid::{bytes_for, filled};
use crate::{Cell, Control, Result};

/// A rectangle of no more cells is not parted.
const LEAF_CELLS: usize = 16;

#[derive(Default)]
pub(in crate::current) struct Front {
    /// The ranks of the nodes that it eliminates.
    pub pivots: Range<usize>,
    /// The ranks of the later nodes that those are joined to, in order.
    pub boundary: Vec<u32>,
    /// The position of each of the boundary's nodes in the parent's front.
    pub in_parent: Vec<u32>,
    pub children: Option<Box<[Front; 2]>>,
    /// The pivots, the factors' entries and the multiplications of this front and all below it.
    pub nodes: usize,
    pub entries: usize,
    pub work: usize,
}

impl Front {
    /// Its nodes, less the ground.
    pub fn size(&self) -> usize {
        self.pivots.len() + self.boundary.len()
    }

    pub fn own_entries(&self) -> usize {
        self.pivots.len() * (self.pivots.len() + 1) / 2 + self.pivots.len() * self.boundary.len()
    }

    pub fn own_work(&self) -> usize {
        self.own_entries().saturating_mul(self.size()) / 2
    }

    pub fn children(&self) -> &[Front] {
        self.children.as_ref().map_or(&[], |children| &children[..])
    }

    /// The position of a node that is in the front.
    #[inline]
    pub fn position(&self, rank: u32) -> usize {
        match (rank as usize) < self.pivots.end {
            true => rank as usize - self.pivots.start,
            false => self.pivots.len() + self.boundary.partition_point(|&other| other < rank),
        }
    }
}

pub(in crate::current) struct Dissection {
    /// The unknown nodes, in the order of their elimination.
    pub order: Vec<u32>,
    /// Each node's position in that order, or [`NO_NODE`].
    pub ranks: Vec<u32>,
    pub root: Front,
    /// Nodes that are never eliminated. Their ranks follow the others'.
    pub kept: Vec<u32>,
}

impl Dissection {
    /// About what the order and the fronts' lists take.
    const BYTES_PER_NODE: u64 = 80;

    pub fn new(system: System, control: &Control) -> Result<Self> {
        Self::keeping(system, Vec::new(), control)
    }

    /// The same, with some nodes that are not unknown as the root's boundary.
    pub fn keeping(system: System, kept: Vec<u32>, control: &Control) -> Result<Self> {
        let network = system.network;
        let count = system.unknowns();
        control.reserve(Self::BYTES_PER_NODE * count as u64 + bytes_for::<u32>(network.len()))?;
        let hubs = network.hub_nodes().filter(|&hub| system.unknown[hub]).collect();
        let mut order = Vec::with_capacity(count);
        let mut root = part(system, [0..network.layout.rows, 0..network.layout.cols], hubs, &mut order);
        let mut ranks = filled(network.len(), NO_NODE);
        order.iter().chain(&kept).enumerate().for_each(|(rank, &node)| ranks[node as usize] = rank as u32);
        control.check()?;
        find_boundaries(&mut root, system, &order, &ranks);
        root.in_parent = root.boundary.iter().map(|rank| rank - count as u32).collect();
        Ok(Self { order, ranks, root, kept })
    }

    pub fn bytes(&self) -> u64 {
        Self::BYTES_PER_NODE * self.order.len() as u64 + bytes_for::<u32>(self.ranks.len())
    }
}

/// Appends to `order` the unknown nodes of some rows and columns, and the hubs that lie within them.
fn part(system: System, mut area: [Range<usize>; 2], mut hubs: Vec<usize>, order: &mut Vec<u32>) -> Front {
    let (network, first) = (system.network, order.len());
    let mut children = None;
    if area[0].len() * area[1].len() > LEAF_CELLS {
        let axis = usize::from(area[1].len() > area[0].len());
        let middle = area[axis].start.midpoint(area[axis].end);
        let halves = [area[axis].start..middle, middle + 1..area[axis].end].map(|half| {
            let is_inside = |hub: &mut usize| {
                let bounds = &network.hubs.bounds[*hub - network.layout.slots()][2 * axis..][..2];
                bounds.iter().all(|&line| half.contains(&(line as usize)))
            };
            let inside = hubs.extract_if(.., is_inside).collect();
            let mut area = area.clone();
            area[axis] = half;
            part(system, area, inside, order)
        });
        children = (order.len() > first).then(|| Box::new(halves));
        area[axis] = middle..middle + 1;
    }
    let start = order.len();
    for row in area[0].clone() {
        let slots = area[1].clone().map(|col| network.layout.slot(Cell::new(row, col)));
        order.extend(slots.filter(|&slot| system.unknown[slot]).map(|slot| slot as u32));
    }
    order.extend(hubs.into_iter().map(|hub| hub as u32));
    Front { pivots: start..order.len(), children, nodes: order.len() - first, ..Front::default() }
}

fn find_boundaries(front: &mut Front, system: System, order: &[u32], ranks: &[u32]) {
    if let Some([a, b]) = front.children.as_deref_mut() {
        both(front.nodes, || find_boundaries(a, system, order, ranks), || find_boundaries(b, system, order, ranks));
    }
    let is_later = |rank: u32| rank as usize >= front.pivots.end && rank != NO_NODE;
    let inherited = front.children().iter().map(|child| child.boundary.len()).sum::<usize>();
    let mut boundary = Vec::with_capacity(if inherited > 0 { inherited + 6 } else { 4 * front.pivots.len() });
    for child in front.children() {
        boundary.extend(child.boundary.iter().filter(|&&rank| is_later(rank)));
    }
    for &node in &order[front.pivots.clone()] {
        system.network.for_neighbours(node as usize, |other, _| {
            if is_later(ranks[other]) {
                boundary.push(ranks[other]);
            }
        });
    }
    boundary.sort_unstable();
    boundary.dedup();
    front.boundary = boundary.as_slice().into();
    (front.entries, front.work) = (front.own_entries(), front.own_work());
    let mut children = front.children.take();
    for child in children.iter_mut().flat_map(|children| children.iter_mut()) {
        child.in_parent = child.boundary.iter().map(|&rank| front.position(rank) as u32).collect();
        front.entries += child.entries;
        front.work = front.work.saturating_add(child.work);
    }
    front.children = children;
}
