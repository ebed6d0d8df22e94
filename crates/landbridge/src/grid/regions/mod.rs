//! The connected components of a grid's open cells, kept right under edits.
//!
//! The grid is covered by tiles that share their outermost rows and columns, so every step lies within one tile. The
//! tiles are the leaves of a binary tree. A node knows its *ports*, the runs of open cells along its four sides, and
//! which of them are joined within it (the separator tree of Eppstein, Galil, Italiano and Spencer 1996).
//!
//! An edit labels one tile again. It then merges each ancestor's two halves again, in time linear in their sides, and
//! stops at the first whose ports are joined as before. A cell's component is found by climbing until it has no port.

mod area;
mod tile;

use area::{Area, Half};

use super::{Cell, Mask, Shape};
use crate::union_find::{find, make_sets, union};
use crate::{Control, Result};

/// Cells along a tile, and from one tile to the next.
const SIDE: usize = if cfg!(test) { 4 } else { 32 };
const PITCH: usize = SIDE - 1;
const TILES_BETWEEN_REPORTS: usize = 1024;

/// Names a component until the next edit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Region {
    node: u32,
    label: u32,
}

/// A number for each port on the north, south, west and east. The grid's own border has none.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Ports {
    numbers: Vec<u32>,
    ends: [usize; 4],
}

impl Ports {
    fn side(&self, side: usize) -> &[u32] {
        &self.numbers[side.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[side]]
    }
}

#[derive(Debug, Clone, Default)]
struct Node {
    is_current: bool,
    /// The label of each port's component.
    ports: Ports,
    /// The components that have a port have the labels below this.
    exposed: u32,
    /// The label of each member: a tile's runs, or the exposed components of one half and then of the other.
    labels: Vec<u32>,
}

#[derive(Debug)]
pub(crate) struct Regions {
    whole: Area,
    joins_corners: bool,
    nodes: Vec<Node>,
    /// For each tile, the runs above each of its rows.
    runs_above: Vec<[u16; SIDE]>,
    /// The sets of the members of the node in hand, and the member at each of its ports.
    parents: Vec<u32>,
    ports: Ports,
    labelled: usize,
}

impl Regions {
    pub fn bytes(shape: Shape) -> u64 {
        let a_tile = 2 * size_of::<Node>() + 2 * SIDE + 3 * SIDE.min(shape.rows()) * SIDE.min(shape.cols());
        Area::of(shape).tiles() as u64 * a_tile as u64
    }

    /// With `joins_corners`, cells that touch at a corner are connected.
    pub fn new(shape: Shape, joins_corners: bool) -> Self {
        let whole = Area::of(shape);
        Self {
            whole,
            joins_corners,
            nodes: vec![Node::default(); 2 * whole.tiles() - 1],
            runs_above: vec![[0; SIDE]; whole.tiles()],
            parents: Vec::new(),
            ports: Ports::default(),
            labelled: 0,
        }
    }

    /// Notes that a cell was opened or closed.
    pub fn touch(&mut self, cell: Cell) {
        self.outdate(self.whole, cell);
    }

    fn outdate(&mut self, area: Area, cell: Cell) {
        if area.holds(cell) {
            self.nodes[area.node].is_current = false;
            if let Some(Half { first, second, .. }) = area.halves() {
                self.outdate(first, cell);
                self.outdate(second, cell);
            }
        }
    }

    /// Takes in the cells that were touched. After an error it is of no more use.
    pub fn refresh(&mut self, barriers: &Mask, control: &Control) -> Result<()> {
        self.labelled = 0;
        self.refresh_in(self.whole, barriers, control).map(drop)
    }

    /// Whether the area's ports changed.
    fn refresh_in(&mut self, area: Area, barriers: &Mask, control: &Control) -> Result<bool> {
        if std::mem::replace(&mut self.nodes[area.node].is_current, true) {
            return Ok(false);
        }
        if let Some(half) = area.halves() {
            if !(self.refresh_in(half.first, barriers, control)? | self.refresh_in(half.second, barriers, control)?) {
                return Ok(false);
            }
            self.merge(half);
        } else {
            self.label_tile(area, barriers);
            self.labelled += 1;
            if self.labelled.is_multiple_of(TILES_BETWEEN_REPORTS) {
                control.advance("labelling", self.labelled, self.whole.tiles())?;
            }
        }
        Ok(self.number(area.node))
    }

    /// Joins two halves along the side that they share, whose ports are the same runs in both.
    fn merge(&mut self, Half { first, second, axis }: Half) {
        let (first, second) = (&self.nodes[first.node], &self.nodes[second.node]);
        self.parents.resize((first.exposed + second.exposed) as usize, 0);
        make_sets(&mut self.parents);
        let (near, far) = (2 * axis, 2 * axis + 1);
        for (&one, &other) in first.ports.side(far).iter().zip(second.ports.side(near)) {
            union(&mut self.parents, one, first.exposed + other);
        }
        self.ports.numbers.clear();
        for side in 0..4 {
            if side != far {
                self.ports.numbers.extend(first.ports.side(side));
            }
            if side != near {
                self.ports.numbers.extend(second.ports.side(side).iter().map(|label| first.exposed + label));
            }
            self.ports.ends[side] = self.ports.numbers.len();
        }
    }

    /// Labels a node's members, in the order of their first ports. Tells whether its ports changed.
    fn number(&mut self, node: usize) -> bool {
        const NONE: u32 = u32::MAX;
        let node = &mut self.nodes[node];
        node.labels.clear();
        node.labels.resize(self.parents.len(), NONE);
        let mut exposed = 0;
        for port in &mut self.ports.numbers {
            let label = &mut node.labels[find(&mut self.parents, *port) as usize];
            *label = exposed.min(*label);
            exposed += u32::from(*label == exposed);
            *port = *label;
        }
        // A parent comes before its children.
        for (member, &parent) in self.parents.iter().enumerate() {
            node.labels[member] = node.labels[parent as usize].min(exposed + parent);
        }
        node.exposed = exposed;
        let has_changed = node.ports != self.ports;
        node.ports.numbers.clone_from(&self.ports.numbers);
        node.ports.ends = self.ports.ends;
        has_changed
    }

    /// The component of a cell that is not a barrier, as of the last [`refresh`](Self::refresh).
    pub fn of(&self, cell: Cell, barriers: &Mask) -> Region {
        self.region_in(self.whole, cell, barriers)
    }

    fn region_in(&self, area: Area, cell: Cell, barriers: &Mask) -> Region {
        let member = match area.halves() {
            None => self.run_at(area, cell, barriers),
            Some(Half { first, second, .. }) => {
                let (half, before) =
                    if first.holds(cell) { (first, 0) } else { (second, self.nodes[first.node].exposed) };
                let region = self.region_in(half, cell, barriers);
                if region.node as usize != half.node || region.label >= self.nodes[half.node].exposed {
                    return region;
                }
                before + region.label
            }
        };
        Region { node: area.node as u32, label: self.nodes[area.node].labels[member as usize] }
    }
}
