//! Solves with the factors, for a vector's worth of problems at once.
//!
//! Going up the tree, each pivot hands its amperes on to later nodes, in its shares. Coming down, its voltage is the
//! mean of theirs by the same shares, plus its amperes over its conductance.

use rayon::prelude::*;

use super::dissection::{Dissection, Front};
use super::{Factors, LANES, Lanes, add_scaled, both};
use crate::current::cells::CHUNK;
use crate::current::network::NO_NODE;
use crate::current::solve::Problem;
use crate::grid::{simd, zeroed};

impl Factors {
    /// Adds to each problem's voltages those that drive off the amperes that it has `left`.
    pub fn correct(&self, left: &[Vec<f64>], problems: &mut [Problem]) {
        let order = &self.dissection.order;
        let mut values: Vec<Lanes> = zeroed(order.len());
        values.par_iter_mut().zip(order).with_min_len(CHUNK).for_each(|(lanes, &node)| {
            lanes.iter_mut().zip(left).for_each(|(lane, left)| *lane = left[node as usize]);
        });
        hand_on(&self.dissection.root, &self.entries, &mut values);
        settle(&self.dissection.root, &self.entries, &mut values, &[]);
        self.add_lanes(&values, problems.iter_mut().map(|problem| &mut problem.volts));
    }

    /// Every node's voltage in each of some runs that feed none, from those of the dissection's kept nodes.
    pub fn spread(&self, at_kept: &[Vec<f64>]) -> Vec<Vec<f64>> {
        let Dissection { order, ranks, root, kept } = &self.dissection;
        let mut values: Vec<Lanes> = zeroed(order.len() + kept.len());
        let (eliminated, given) = values.split_at_mut(order.len());
        for (lane, volts) in at_kept.iter().enumerate() {
            given.iter_mut().zip(volts).for_each(|(lanes, &volts)| lanes[lane] = volts);
        }
        settle(root, &self.entries, eliminated, given);
        let mut runs = Vec::from_iter(at_kept.iter().map(|_| zeroed(ranks.len())));
        self.add_lanes(&values, runs.iter_mut());
        runs
    }

    /// Adds each lane of some values by rank to an array by node.
    fn add_lanes<'a>(&self, values: &[Lanes], arrays: impl Iterator<Item = &'a mut Vec<f64>>) {
        let mut chunks: Vec<_> = arrays.map(|volts| volts.chunks_mut(CHUNK)).collect();
        let across = |ranks| (ranks, Vec::from_iter(chunks.iter_mut().filter_map(Iterator::next)));
        let parts: Vec<_> = self.dissection.ranks.chunks(CHUNK).map(across).collect();
        parts.into_par_iter().for_each(|(ranks, mut volts)| {
            for (at, &rank) in ranks.iter().enumerate().filter(|&(_, &rank)| rank != NO_NODE) {
                volts.iter_mut().zip(&values[rank as usize]).for_each(|(volts, change)| volts[at] += change);
            }
        });
    }
}

/// Replaces each node's amperes by those that it has when it is eliminated, and gives those that reach the boundary.
fn hand_on(front: &Front, entries: &[f64], values: &mut [Lanes]) -> Vec<Lanes> {
    let (below, own) = values.split_at_mut(front.nodes - front.pivots.len());
    let mut amperes = own.to_vec();
    amperes.resize(front.size(), [0.0; LANES]);
    if let [a, b] = front.children() {
        let (of_a, of_b) = below.split_at_mut(a.nodes);
        let handed = both(front.nodes, || hand_on(a, entries, of_a), || hand_on(b, &entries[a.entries..], of_b));
        for (child, handed) in [(a, handed.0), (b, handed.1)] {
            child
                .in_parent
                .iter()
                .zip(&handed)
                .for_each(|(&at, more)| add_scaled(&mut amperes[at as usize], 1.0, more));
        }
    }
    let mut entries = &entries[front.entries - front.own_entries()..];
    simd::dispatch(
        #[inline(always)]
        || {
            for (pivot, own) in own.iter_mut().enumerate() {
                let shares;
                (shares, entries) = entries.split_at(front.size() - pivot);
                let held = amperes[pivot];
                *own = held;
                if held != [0.0; LANES] {
                    let later = amperes[pivot + 1..].iter_mut().zip(&shares[1..]);
                    later.for_each(|(later, &share)| add_scaled(later, share, &held));
                }
            }
        },
    );
    amperes.split_off(front.pivots.len())
}

/// Replaces those amperes by voltages, given the voltages of the parent's front.
fn settle(front: &Front, entries: &[f64], values: &mut [Lanes], parent: &[Lanes]) {
    let (below, own) = values.split_at_mut(front.nodes - front.pivots.len());
    let mut volts = Vec::with_capacity(front.size());
    volts.extend_from_slice(own);
    volts.extend(front.in_parent.iter().map(|&at| parent[at as usize]));
    let mut own_entries = &entries[..front.entries];
    simd::dispatch(
        #[inline(always)]
        || {
            for (pivot, own) in own.iter_mut().enumerate().rev() {
                let shares;
                (own_entries, shares) = own_entries.split_at(own_entries.len() - (front.size() - pivot));
                *own = weighted_sum(shares, &volts[pivot..]);
                volts[pivot] = *own;
            }
        },
    );
    if let [a, b] = front.children() {
        let (of_a, of_b) = below.split_at_mut(a.nodes);
        both(front.nodes, || settle(a, entries, of_a, &volts), || settle(b, &entries[a.entries..], of_b, &volts));
    }
}

#[inline(always)]
fn weighted_sum(weights: &[f64], values: &[Lanes]) -> Lanes {
    // Several sums, so that no addition waits for the last.
    const SUMS: usize = 4;
    let ((weights, last_weights), (values, last_values)) = (weights.as_chunks::<SUMS>(), values.as_chunks::<SUMS>());
    let mut sums = [[0.0; LANES]; SUMS];
    for (weights, values) in weights.iter().zip(values) {
        for at in 0..SUMS {
            add_scaled(&mut sums[at], weights[at], &values[at]);
        }
    }
    let mut total = [0.0; LANES];
    last_weights.iter().zip(last_values).for_each(|(&weight, value)| add_scaled(&mut total, weight, value));
    sums.iter().for_each(|sum| add_scaled(&mut total, 1.0, sum));
    total
}
