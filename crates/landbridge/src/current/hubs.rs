//! Hubs: nodes of several cells, which free steps, portals and shorts make.
//!
//! A hub's cells leave the regular grid of steps. Each step that touches one becomes a *link* in a list, so that the
//! rest of the grid keeps its vector kernels.

use super::cells::{Cells, Layout};
use super::network::NO_NODE;
use crate::union_find::{find, union};

/// A resistor with a hub at one end or both.
#[derive(Debug, Clone, Copy)]
pub(super) struct Link {
    pub from: u32,
    pub to: u32,
    pub conductance: f64,
}

/// Hubs are numbered as nodes after the slots.
#[derive(Default)]
pub(super) struct Hubs {
    /// The first and last row, and the first and last column, of each one's cells.
    pub bounds: Vec<[u32; 4]>,
    /// Each link once from either end, in the order of `from`.
    pub links: Vec<Link>,
    /// Where each node's links start. Empty if there are no hubs.
    first_link: Vec<u32>,
}

impl Hubs {
    /// Merges the cells of each tie, and those that a free step joins. Gives their slots in `nodes` their hub's number.
    pub fn merge(cells: &Cells, steps: &[Vec<f64>; 4], ties: &[Vec<u32>], nodes: &mut [u32]) -> Self {
        let layout = cells.layout;
        if ties.iter().all(|tie| tie.len() < 2) && !cells.costs.contains(&0.0) {
            return Self::default();
        }
        let mut parents: Vec<_> = (0..layout.slots() as u32).collect();
        for slot in layout.inner().filter(|&slot| cells.costs[slot] == 0.0) {
            for (steps, offset) in steps.iter().zip(layout.offsets()) {
                if steps[slot] == f64::INFINITY {
                    union(&mut parents, slot as u32, (slot + offset) as u32);
                }
            }
        }
        for tie in ties {
            let mut members = tie.iter().filter(|&&slot| nodes[slot as usize] != NO_NODE);
            if let Some(&first) = members.next() {
                members.for_each(|&slot| _ = union(&mut parents, first, slot));
            }
        }
        let mut bounds: Vec<[u32; 4]> = Vec::new();
        for slot in layout.inner() {
            let root = find(&mut parents, slot as u32) as usize;
            if root == slot {
                continue;
            }
            if nodes[root] as usize == root {
                nodes[root] = (layout.slots() + bounds.len()) as u32;
                let first = layout.cell(root);
                bounds.push([first.row, first.row, first.col, first.col].map(|line| line as u32));
            }
            nodes[slot] = nodes[root];
            let [_, bottom, left, right] = &mut bounds[nodes[root] as usize - layout.slots()];
            let cell = layout.cell(slot);
            (*bottom, *left, *right) = (cell.row as u32, (*left).min(cell.col as u32), (*right).max(cell.col as u32));
        }
        Self { bounds, ..Self::default() }
    }

    /// The most bytes that [`take_steps`](Self::take_steps) could need.
    pub fn bytes_of_links(&self, layout: Layout, steps: &[Vec<f64>; 4], nodes: &[u32]) -> u64 {
        if self.bounds.is_empty() {
            return 0;
        }
        let mut count = 0;
        for (steps, offset) in steps.iter().zip(layout.offsets()) {
            let ends = layout.inner().filter(|&slot| steps[slot] > 0.0).map(|slot| (nodes[slot], nodes[slot + offset]));
            count += ends.filter(|&(from, to)| from != to && from.max(to) as usize >= layout.slots()).count() as u64;
        }
        3 * count * size_of::<Link>() as u64 + 4 * (layout.slots() + self.bounds.len()) as u64
    }

    /// Moves each step that touches a hub into the list of links.
    pub fn take_steps(&mut self, layout: Layout, steps: &mut [Vec<f64>; 4], nodes: &[u32]) {
        if self.bounds.is_empty() {
            return;
        }
        for slot in layout.inner() {
            for (steps, offset) in steps.iter_mut().zip(layout.offsets()) {
                let (from, to) = (nodes[slot], nodes[slot + offset]);
                if steps[slot] > 0.0 && from.max(to) as usize >= layout.slots() {
                    let conductance = std::mem::take(&mut steps[slot]);
                    if from != to {
                        self.links.extend([Link { from, to, conductance }, Link { from: to, to: from, conductance }]);
                    }
                }
            }
        }
        self.links.sort_by_key(|link| (link.from, link.to));
        self.links.dedup_by(|next, kept| {
            let is_parallel = (next.from, next.to) == (kept.from, kept.to);
            if is_parallel {
                kept.conductance += next.conductance;
            }
            is_parallel
        });
        self.links.shrink_to_fit();
        self.first_link = vec![0; layout.slots() + self.bounds.len() + 1];
        self.links.iter().for_each(|link| self.first_link[link.from as usize + 1] += 1);
        (1..self.first_link.len()).for_each(|node| self.first_link[node] += self.first_link[node - 1]);
    }

    /// The links from some nodes.
    #[inline(always)]
    pub fn links_from(&self, nodes: std::ops::Range<usize>) -> &[Link] {
        match self.first_link.is_empty() {
            true => &[],
            false => &self.links[self.first_link[nodes.start] as usize..self.first_link[nodes.end] as usize],
        }
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.bounds[..]) + size_of_val(&self.links[..]) + size_of_val(&self.first_link[..])) as u64
    }
}
