//! One source's tree of least-cost paths, and what its pairs lose when a node of the tree is taken away.
//!
//! Only the nodes below the lost one move (Ramalingam and Reps 1996). Dijkstra's method finds their detours: how much
//! further each now is. A node's detour serves all below it, so each step settles a whole subtree. Nodes are numbered in
//! preorder, which makes a subtree a range, and tells at a glance whether any of a node's links leaves it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::adjacency::Adjacency;
use super::nearness::Nearness;
use crate::grid::bytes_for;
use crate::search::Queue;

const NONE: u32 = u32::MAX;

/// A node of the tree. Its numbers are positions in preorder.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Branch {
    pub node: u32,
    parent: u32,
    /// The position after its subtree.
    end: u32,
    /// The first and the last position that it has a link to.
    linked: [u32; 2],
    apart: f64,
    /// What its pair with the source adds to the index, and what all the pairs below it add.
    pub value: f64,
    pub value_below: f64,
}

/// What the search knows of a node of the graph.
#[derive(Clone, Copy)]
struct Reached {
    apart: f64,
    parent: u32,
    position: u32,
    /// The nodes of its subtree, and later the next free position in it.
    tally: u32,
}

const UNREACHED: Reached = Reached { apart: f64::INFINITY, parent: NONE, position: NONE, tally: 1 };

pub(super) struct Tree<'a> {
    links: &'a Adjacency,
    nearness: Nearness,
    reached: Vec<Reached>,
    /// The nodes within reach, nearest first.
    order: Vec<u32>,
    queue: Queue,
    branches: Vec<Branch>,
    /// For each position, its least detour so far, and whether that is final.
    detours: Vec<f64>,
    is_settled: Vec<bool>,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
}

impl<'a> Tree<'a> {
    pub fn new(links: &'a Adjacency, nearness: Nearness) -> Self {
        let count = links.node_count();
        Self {
            links,
            nearness,
            reached: vec![UNREACHED; count],
            order: Vec::new(),
            queue: Queue::new(),
            branches: Vec::with_capacity(count),
            detours: vec![0.0; count],
            is_settled: vec![false; count],
            heap: BinaryHeap::new(),
        }
    }

    pub fn bytes(nodes: usize) -> u64 {
        bytes_for::<(Reached, Branch, [f64; 6])>(nodes)
    }

    /// The source, and then the rest in preorder.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// Grows the tree of the nodes within `reach` of a source. A pair's value is its nearness times `weight` of its node.
    pub fn grow(&mut self, source: u32, reach: f64, weight: impl Fn(u32) -> f64) {
        self.search(source, reach);
        for &node in self.order[1..].iter().rev() {
            let Reached { parent, tally, .. } = self.reached[node as usize];
            self.reached[parent as usize].tally += tally;
        }
        self.branches.clear();
        self.branches.resize(self.order.len(), Branch::default());
        for &node in &self.order {
            let Reached { apart, parent, tally: size, .. } = self.reached[node as usize];
            let (position, parent) = self.reached.get_mut(parent as usize).map_or((0, 0), |parent| {
                parent.tally += size;
                (parent.tally - size, parent.position)
            });
            (self.reached[node as usize].position, self.reached[node as usize].tally) = (position, position + 1);
            let value =
                Some(weight(node)).filter(|&weight| weight > 0.0).map_or(0.0, |it| it * self.nearness.at(apart));
            let end = position + size;
            self.branches[position as usize] = Branch { node, parent, end, apart, value, ..Branch::default() };
        }
        for position in (1..self.branches.len()).rev() {
            let Branch { parent, value, value_below, .. } = self.branches[position];
            self.branches[parent as usize].value_below += value + value_below;
        }
    }

    /// Prepares for [`lost_without`](Self::lost_without).
    pub fn note_links(&mut self) {
        for branch in &mut self.branches {
            let positions = self.links.of(branch.node).iter().map(|&(to, _)| self.reached[to as usize].position);
            // One more than NONE wraps to 0, so that a node out of reach is neither the first nor the last.
            let [first, end] =
                positions.fold([NONE, 0], |[first, end], at| [first.min(at), end.max(at.wrapping_add(1))]);
            branch.linked = [first, end.saturating_sub(1)];
        }
    }

    /// What the pairs below a position lose without its node.
    pub fn lost_without(&mut self, lost: u32) -> f64 {
        let below = lost + 1..self.branches[lost as usize].end;
        self.find_ways_in(lost);
        let mut loss = 0.0;
        let mut left = below.len();
        while left > 0
            && let Some(Reverse((detour, top))) = self.heap.pop()
        {
            if !self.is_settled[top as usize] {
                let (settled, lost) = self.settle(top, f64::from_bits(detour), &below);
                left -= settled;
                loss += lost;
            }
        }
        if left > 0 {
            let cut_off = below.filter(|&position| !self.is_settled[position as usize]);
            loss += cut_off.map(|position| self.branches[position as usize].value).sum::<f64>();
        }
        loss
    }

    fn search(&mut self, source: u32, reach: f64) {
        self.order.drain(..).for_each(|node| self.reached[node as usize] = UNREACHED);
        self.queue.clear();
        self.reached[source as usize].apart = 0.0;
        self.queue.push(0.0, source);
        while let Some((apart, node)) = self.queue.pop() {
            if apart > self.reached[node as usize].apart {
                continue;
            }
            self.order.push(node);
            for &(to, cost) in self.links.of(node) {
                let known = &mut self.reached[to as usize];
                if apart + cost < known.apart && apart + cost <= reach {
                    (known.apart, known.parent) = (apart + cost, node);
                    self.queue.push(apart + cost, to);
                }
            }
        }
    }

    /// Queues each node below the lost one whose own link from outside is better than that of any above it.
    fn find_ways_in(&mut self, lost: u32) {
        let subtree = lost..self.branches[lost as usize].end;
        self.heap.clear();
        self.detours[lost as usize] = f64::INFINITY;
        for position in lost as usize + 1..subtree.end as usize {
            let branch = &self.branches[position];
            let inherited = self.detours[branch.parent as usize];
            let mut least = inherited;
            if inherited > 0.0 && (branch.linked[0] < subtree.start || branch.linked[1] >= subtree.end) {
                for &(from, cost) in self.links.of(branch.node) {
                    let from = &self.reached[from as usize];
                    let detour = (from.apart + cost - branch.apart).max(0.0);
                    least = if subtree.contains(&from.position) { least } else { least.min(detour) };
                }
                if least < inherited {
                    self.heap.push(Reverse((least.to_bits(), position as u32)));
                }
            }
            (self.detours[position], self.is_settled[position]) = (least, false);
        }
    }

    /// Gives a detour to all of a subtree that has no better one. Returns how many nodes that is, and what they lose.
    fn settle(&mut self, top: u32, detour: f64, below: &Range<u32>) -> (usize, f64) {
        let subtree = top..self.branches[top as usize].end;
        // Links matter only on a side where some of the nodes that move lie.
        let first = if subtree.start > below.start { subtree.start } else { 0 };
        let end = if subtree.end < below.end { subtree.end } else { NONE };
        let share_lost = self.nearness.share_lost(detour);
        let (mut settled, mut loss) = (0, 0.0);
        let mut position = top;
        while position < subtree.end {
            let branch = &self.branches[position as usize];
            if std::mem::replace(&mut self.is_settled[position as usize], true) {
                position = branch.end;
                continue;
            }
            position += 1;
            settled += 1;
            loss += branch.value * share_lost(branch.apart);
            if branch.linked[0] >= first && branch.linked[1] < end {
                continue;
            }
            for &(to, cost) in self.links.of(branch.node) {
                let to = &self.reached[to as usize];
                if below.contains(&to.position) && !subtree.contains(&to.position) {
                    let further = detour + (branch.apart + cost - to.apart).max(0.0);
                    if further < self.detours[to.position as usize] && !self.is_settled[to.position as usize] {
                        self.detours[to.position as usize] = further;
                        self.heap.push(Reverse((further.to_bits(), to.position)));
                    }
                }
            }
        }
        (settled, loss)
    }
}
