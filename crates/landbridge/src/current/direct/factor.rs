//! Factors a system front by front, from the leaves of its dissection up.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::dense::Dense;
use super::dissection::{Dissection, Front};
use super::{Lanes, PARALLEL_NODES, both};
use crate::current::network::NO_NODE;
use crate::current::solve::System;
use crate::grid::{bytes_for, zeroed};
use crate::{Control, Result};

pub(in crate::current) struct Factors {
    pub(super) dissection: Dissection,
    /// What [`Dense::eliminate`] wrote for each front, after that of its children.
    pub(super) entries: Vec<f64>,
}

impl Factors {
    /// The most bytes that factoring and solving take.
    pub fn bytes(dissection: &Dissection) -> u64 {
        Self::bytes_on(dissection, rayon::current_num_threads())
    }

    /// The same on one thread, and so on any machine.
    pub fn least_bytes(dissection: &Dissection) -> u64 {
        Self::bytes_on(dissection, 1)
    }

    fn bytes_on(dissection: &Dissection, threads: usize) -> u64 {
        let passing = bytes_of_fronts(&dissection.root, threads);
        dissection.bytes()
            + bytes_for::<f64>(dissection.root.entries)
            + passing.max(bytes_for::<Lanes>(dissection.order.len()))
    }

    pub fn new(system: System, dissection: Dissection, control: &Control) -> Result<Self> {
        Ok(Self::reducing(system, dissection, control)?.0)
    }

    /// The factors, and the circuit that is left among the dissection's kept nodes.
    pub fn reducing(system: System, dissection: Dissection, control: &Control) -> Result<(Self, Dense)> {
        control.reserve(Self::bytes(&dissection))?;
        let mut entries = zeroed(dissection.root.entries);
        let factoring = Factoring { system, dissection: &dissection, control, work_done: AtomicUsize::new(0) };
        let left = factoring.eliminate(&dissection.root, &mut entries)?;
        let (first, kept) = (dissection.order.len(), &dissection.kept);
        let mut reduced = Dense::new(kept.len());
        add_child(&mut reduced, kept.len(), &dissection.root, &left);
        for (col, &node) in kept.iter().enumerate() {
            system.network.for_neighbours(node as usize, |other, conductance| {
                if let Some(row) = (dissection.ranks[other] as usize).checked_sub(first).filter(|&row| row > col) {
                    reduced.column_mut(col)[row] += conductance;
                }
            });
        }
        Ok((Self { dissection, entries }, reduced))
    }
}

/// A bound on the dense matrices that are held at once below and at a front.
fn bytes_of_fronts(front: &Front, threads: usize) -> u64 {
    let own = |front: &Front| bytes_for::<f64>(Dense::height(front.size())) * (front.size() as u64 + 4);
    let children = front.children();
    let assembling = own(front) + children.iter().map(own).sum::<u64>();
    match children {
        [a, b] if front.nodes >= PARALLEL_NODES => {
            let [below_a, below_b] = [a, b].map(|child| bytes_of_fronts(child, threads.div_ceil(2)));
            assembling.max(if threads > 1 { below_a + below_b } else { below_a.max(own(a) + below_b) })
        }
        _ => 2 * assembling,
    }
}

struct Factoring<'a> {
    system: System<'a>,
    dissection: &'a Dissection,
    control: &'a Control<'a>,
    work_done: AtomicUsize,
}

impl Factoring<'_> {
    /// Eliminates a front and all below it. Its matrix then holds the circuit that is left among its boundary.
    fn eliminate(&self, front: &Front, mut entries: &mut [f64]) -> Result<Dense> {
        let mut below = None;
        if let [a, b] = front.children() {
            let (of_a, rest) = entries.split_at_mut(a.entries);
            let (of_b, own) = rest.split_at_mut(b.entries);
            let (left_a, left_b) = both(front.nodes, || self.eliminate(a, of_a), || self.eliminate(b, of_b));
            (below, entries) = (Some([left_a?, left_b?]), own);
        }
        let mut dense = Dense::new(front.size());
        for (child, left) in front.children().iter().zip(below.into_iter().flatten()) {
            add_child(&mut dense, front.size(), child, &left);
        }
        self.add_resistors(&mut dense, front);
        dense.eliminate(front.pivots.len(), entries, self.control)?;
        if front.nodes >= PARALLEL_NODES {
            let unreported = front.children().iter().filter(|child| child.nodes < PARALLEL_NODES);
            let work = front.own_work() + unreported.map(|child| child.work).sum::<usize>();
            let done = self.work_done.fetch_add(work, Ordering::Relaxed) + work;
            self.control.advance("factoring", done, self.dissection.root.work)?;
        }
        Ok(dense)
    }

    /// Adds the network's own resistors from the pivots to later nodes. One to a held node leads to the ground.
    fn add_resistors(&self, dense: &mut Dense, front: &Front) {
        let (network, ground) = (self.system.network, front.size());
        for (col, rank) in front.pivots.clone().enumerate() {
            let (node, column) = (self.dissection.order[rank] as usize, dense.column_mut(col));
            column[ground] += network.leak(node);
            network.for_neighbours(node, |other, conductance| match self.dissection.ranks[other] {
                NO_NODE => column[ground] += conductance,
                later if later as usize > rank => column[front.position(later)] += conductance,
                _ => {}
            });
        }
    }
}

fn add_child(dense: &mut Dense, ground: usize, child: &Front, left: &Dense) {
    let pivots = child.pivots.len();
    for (at, &col) in child.in_parent.iter().enumerate() {
        let (from, to) = (&left.column(pivots + at)[pivots..], dense.column_mut(col as usize));
        for (&row, conductance) in child.in_parent[at + 1..].iter().zip(&from[at + 1..]) {
            to[row as usize] += conductance;
        }
        to[ground] += from[child.boundary.len()];
    }
}
