//! Merges a level's nodes into aggregates, by pairing them several times over.
//!
//! The *quality* of a pair is `1 / (1/a + 1/b)` over the conductance between its two groups, where `a` and `b` sum all
//! the conductances of their nodes. It says how slowly sweeps even out the two, so the lower the better.

use std::ops::Range;

use super::Level;
use super::graph::{Graph, Rows, Shared};
use super::stencil::pieces;
use crate::grid::{filled, strips};
use crate::{Control, Result};

pub(super) const WORST_QUALITY: f32 = 5.0;
const PASSES: u8 = 3;
/// A node with this share of its conductance to the ground needs no aggregate: sweeps alone settle it.
const GROUNDED: f32 = 0.25;
const NONE: u32 = u32::MAX;

/// Each node's aggregate, if it has one.
pub(super) struct Aggregates(Vec<u32>);

impl Aggregates {
    pub fn clear(&self, sums: &Shared) {
        (0..sums.len()).for_each(|at| sums.set(at, 0.0));
    }

    /// Adds the values of some nodes, from the `first` on, to their aggregates' sums.
    #[inline(always)]
    pub fn restrict(&self, first: usize, values: impl Iterator<Item = f32>, sums: &Shared) {
        for (&aggregate, value) in self.0[first..].iter().zip(values) {
            if (aggregate as usize) < sums.len() {
                sums.set(aggregate as usize, sums.get(aggregate as usize) + value);
            }
        }
    }

    /// The value of each node's aggregate, or 0.
    #[inline(always)]
    pub fn prolong(&self, nodes: Range<usize>, values: &Shared) -> impl Iterator<Item = f32> {
        self.0[nodes].iter().map(|&at| if (at as usize) < values.len() { values.get(at as usize) } else { 0.0 })
    }
}

/// A level's aggregates, none of them paired at a quality over `worst`, and the circuit among those.
pub(super) fn coarsen(level: &impl Level, worst: f32, control: &Control) -> Result<(Aggregates, Graph)> {
    let mut of = filled(level.len(), NONE);
    let blocks = || level.blocks().iter().cloned();
    let members = strips::map(pieces(&mut of, blocks()).enumerate(), |(block, (nodes, of))| {
        control.check()?;
        let mut groups = Groups::new(level, nodes, of);
        (1..=PASSES).for_each(|pass| groups.pair(level, pass, worst));
        Ok(groups.into_members(level.strays(block)))
    });
    let members: Vec<Members> = members.into_iter().collect::<Result<_>>()?;
    let mut firsts = vec![0];
    for (block, members) in members.iter().enumerate() {
        firsts.push(firsts[block] + members.count());
        let strays = level.strays(block).iter().zip(firsts[block + 1] - level.strays(block).len()..);
        strays.for_each(|(&node, aggregate)| of[node as usize] = aggregate as u32);
    }
    strips::map(pieces(&mut of, blocks()).zip(&firsts), |((_, of), &first)| {
        of.iter_mut().for_each(|aggregate| *aggregate = aggregate.saturating_add(first as u32));
    });
    control.reserve(Graph::bytes_to_make(firsts[members.len()]))?;
    let rows = strips::map(members.iter().zip(&firsts), |(members, &first)| {
        control.check().map(|()| contract(level, &of, members, first))
    });
    drop(members);
    Ok((Aggregates(of), Graph::new(rows.into_iter().collect::<Result<_>>()?)))
}

/// The nodes of a block's aggregates.
struct Members {
    nodes: Vec<u32>,
    /// Where each aggregate starts, and where the last ends.
    starts: Vec<u32>,
}

impl Members {
    fn count(&self) -> usize {
        self.starts.len() - 1
    }
}

/// The groups of a block as they grow. Nodes are counted from the block's first, and a group goes by its leader.
struct Groups<'a> {
    first: usize,
    /// Each node's leader.
    leaders: &'a mut [u32],
    /// The next node of the same group, in a ring.
    next: Vec<u32>,
    /// By leader: 1 over the sum of its nodes' conductances, and the last pass in which it was paired.
    inverses: Vec<f32>,
    paired: Vec<u8>,
}

impl<'a> Groups<'a> {
    fn new(level: &impl Level, nodes: Range<usize>, leaders: &'a mut [u32]) -> Self {
        let inverses: Vec<_> = nodes.clone().map(|node| level.inverse(node)).collect();
        for (at, (leader, &inverse)) in leaders.iter_mut().zip(&inverses).enumerate() {
            let is_free = inverse > 0.0 && level.leak(nodes.start + at) * inverse < GROUNDED;
            *leader = if is_free { at as u32 } else { NONE };
        }
        let next = (0..nodes.len() as u32).collect();
        Self { first: nodes.start, leaders, next, inverses, paired: vec![0; nodes.len()] }
    }

    #[inline(always)]
    fn ring(next: &[u32], leader: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(leader), move |&at| Some(next[at] as usize).filter(|&at| at != leader))
    }

    /// Pairs each group with its best neighbour that is still single. One that is left over joins a pair.
    fn pair(&mut self, level: &impl Level, pass: u8, worst: f32) {
        let len = self.leaders.len();
        // The conductance to each other group, and then to whatever is in none.
        let mut between = vec![0.0f32; len + 1];
        let mut met = Vec::new();
        for leader in 0..len {
            if self.leaders[leader] as usize != leader || self.paired[leader] == pass {
                continue;
            }
            for member in Self::ring(&self.next, leader) {
                level.for_neighbours(self.first + member, |other, conductance| {
                    let other =
                        self.leaders.get(other.wrapping_sub(self.first)).map_or(len, |&it| len.min(it as usize));
                    if other != leader && conductance > 0.0 {
                        if between[other] == 0.0 {
                            met.push(other);
                        }
                        between[other] += conductance;
                    }
                });
            }
            // The best single group and the best pair, each with 1 over its quality.
            let mut best = [(1.0 / worst, len); 2];
            for other in met.drain(..) {
                let conductance = std::mem::take(&mut between[other]);
                if other < len {
                    let merit = conductance * (self.inverses[leader] + self.inverses[other]);
                    let best = &mut best[usize::from(self.paired[other] == pass)];
                    // Rounding must not break ties, or even ground would get ragged aggregates.
                    *best = if merit > best.0 { (1.01 * merit, other) } else { *best };
                }
            }
            match best.map(|(_, other)| other) {
                [single, _] if single < len => self.merge(leader, single, pass),
                [_, pair] if pair < len => self.merge(pair, leader, pass),
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn merge(&mut self, kept: usize, joining: usize, pass: u8) {
        Self::ring(&self.next, joining).for_each(|member| self.leaders[member] = kept as u32);
        self.next.swap(kept, joining);
        let (a, b) = (self.inverses[kept], self.inverses[joining]);
        self.inverses[kept] = a / (a + b) * b;
        self.paired[kept] = pass;
    }

    /// Replaces each node's leader by the number of its aggregate in the block.
    fn into_members(self, strays: &[u32]) -> Members {
        let mut members = Members { nodes: Vec::with_capacity(self.next.len() + strays.len()), starts: vec![0] };
        let leaders: Vec<_> = (0..self.next.len()).filter(|&at| self.leaders[at] as usize == at).collect();
        for leader in leaders {
            for member in Self::ring(&self.next, leader) {
                self.leaders[member] = members.count() as u32;
                members.nodes.push((self.first + member) as u32);
            }
            members.starts.push(members.nodes.len() as u32);
        }
        for &stray in strays {
            members.nodes.push(stray);
            members.starts.push(members.nodes.len() as u32);
        }
        members
    }
}

/// The resistors of a block's aggregates, which are numbered from `first`.
fn contract(level: &impl Level, of: &[u32], members: &Members, first: usize) -> Rows {
    let mut rows = Rows::with_capacity(members.count());
    let mut resistors: Vec<(u32, f32)> = Vec::new();
    // Where each of the block's own aggregates is among the resistors. Those of other blocks are merged later.
    let mut positions = vec![0u32; members.count()];
    for (aggregate, span) in (first as u32..).zip(members.starts.windows(2)) {
        let (mut leak, mut is_merged) = (0.0, true);
        for &node in &members.nodes[span[0] as usize..span[1] as usize] {
            leak += level.leak(node as usize);
            level.for_neighbours(node as usize, |other, conductance| {
                let other = of[other];
                if other == aggregate || conductance == 0.0 {
                } else if let Some(position) = positions.get_mut((other as usize).wrapping_sub(first)) {
                    match resistors.get_mut(*position as usize).filter(|resistor| resistor.0 == other) {
                        Some(resistor) => resistor.1 += conductance,
                        None => {
                            *position = resistors.len() as u32;
                            resistors.push((other, conductance));
                        }
                    }
                } else if other == NONE {
                    leak += conductance;
                } else {
                    is_merged = false;
                    resistors.push((other, conductance));
                }
            });
        }
        if !is_merged {
            resistors.sort_by_key(|resistor| resistor.0);
            resistors.dedup_by(|next, kept| {
                kept.1 += if next.0 == kept.0 { next.1 } else { 0.0 };
                next.0 == kept.0
            });
        }
        rows.push(aggregate, leak, &resistors);
        resistors.clear();
    }
    rows
}
