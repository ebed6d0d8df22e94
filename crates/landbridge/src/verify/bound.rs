//! What a bridge must cost at least: a join holds a path between every two of its ends.
//!
//! That is all of the cost for two ends. For more, the farthest pair is found as a graph's diameter is, by searching only
//! from the ends that the triangle inequality leaves in doubt (Takes and Kosters 2011). A higher bound needs a
//! [`dual`](super::dual) solution.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::bridge::Ends;
use super::jumps::Unreached;
use super::plan::BridgeClaim;
use super::totals::Totals;
use super::{Checked, Judge, require, same_cost};
use crate::BridgeOptions;
use crate::grid::{Cell, Mask, bytes_for};

struct Paths<'a> {
    judge: &'a Judge<'a>,
    ends: &'a Ends,
    /// The places on water that every join builds on, and which so add nothing to a path.
    paid: Mask,
    totals: Totals,
}

impl Judge<'_> {
    /// Tells whether a valid plan's bound is proven. `groups` are its ends, from 1, as it joins them.
    pub(super) fn is_bound(
        &self,
        options: &BridgeOptions,
        claim: &BridgeClaim,
        groups: &[Vec<usize>],
    ) -> Checked<bool> {
        if options.budget().is_some() {
            return Ok(claim.optimal && groups.len() <= 1);
        }
        let (ends, has_limit) = (self.ends(&options.at)?, options.first_limit(self.terrain).is_some());
        let firsts = |group: &Vec<usize>| BTreeSet::from_iter(group.iter().filter_map(|&end| ends.firsts[end - 1]));
        let groups = groups.iter().map(|group| Vec::from_iter(firsts(group)));
        let groups = Vec::from_iter(groups.filter(|group| group.len() > 1 || !has_limit));
        let is_paid = |&cell: &Cell| !ends.free.contains(cell);
        let paid = Mask::from_cells(self.terrain.shape(), groups.iter().flatten().copied().filter(is_paid));
        let mut least: f64 = paid.cells().map(|cell| self.terrain.cost(cell)).sum();

        let (paid_cost, claimed) = (least, claim.lower_bound);
        let holds = |least: f64| claimed <= least || same_cost(claimed, least);
        // Between two ends, the search may be far smaller.
        if !holds(least) && ends.firsts.len() > 2 {
            self.control.reserve(bytes_for::<f64>(self.terrain.shape().size()))?;
        }
        let mut paths = Paths { judge: self, ends: &ends, paid, totals: Totals::new(self.terrain.shape()) };
        for group in groups.iter().filter(|group| group.len() > 1) {
            if holds(least) {
                break;
            }
            let farthest = paths.farthest_pair(group, claimed - least)?;
            // A limit can part groups whose paths would share cells.
            if !has_limit || holds(least + farthest) {
                least += farthest;
            }
        }
        let is_one_path = !self.terrain.moves().brush.is_wide() && (!has_limit || ends.firsts.len() == 2);
        if !holds(least) && is_one_path && groups.iter().all(|group| group.len() <= 2) {
            let cheapest = match &groups[..] {
                [pair] if has_limit => least + paths.farthest_pair(pair, f64::INFINITY)?,
                _ => least,
            };
            require!(
                holds(cheapest),
                "the lower bound is {claimed}, and there is a join that costs {}",
                cheapest + 0.0
            );
        }
        Ok(holds(least)
            || !has_limit && holds(paid_cost + self.dual_bound(options, &ends, &groups, claimed - paid_cost)?))
    }
}

impl Paths<'_> {
    /// The cost of the cheapest path between some two of the `ends`, and one that is `enough` if there is any such.
    fn farthest_pair(&mut self, ends: &[Cell], enough: f64) -> Checked<f64> {
        let mut farthest = 0.0;
        // For each end, a cost within which all the others lie.
        let mut reaches = vec![f64::INFINITY; ends.len()];
        let worth_a_search = enough * (1.0 - 1e-9);
        while farthest < enough {
            let open = reaches.iter().enumerate().filter(|&(_, &reach)| reach > farthest && reach >= worth_a_search);
            let Some((from, _)) = open.max_by(|a, b| a.1.total_cmp(b.1)) else { break };
            let reach = self.search(ends[from], ends, enough)?;
            farthest = reach.max(farthest);
            for (bound, &end) in reaches.iter_mut().zip(ends) {
                *bound = if ends.len() == 2 { reach } else { bound.min(self.totals.get(end) + reach) };
            }
        }
        Ok(farthest)
    }

    /// Dijkstra's search, until it has taken all the `ends`, which are in order, or its cost is `enough`.
    fn search(&mut self, from: Cell, ends: &[Cell], enough: f64) -> Checked<f64> {
        let Self { judge, paid, totals, .. } = self;
        let shape = judge.terrain.shape();
        let (mut portals, mut areas) = (Unreached::new(judge.terrain), self.ends.unreached_areas());
        let mut heap = BinaryHeap::from([Reverse((0, shape.index(from) as u32))]);
        let (mut found, mut taken, mut ends_left, mut total) = (Vec::new(), 0, ends.len(), 0.0);
        totals.clear();
        totals.set(from, 0.0);
        // Free cells go on a stack, since most of a map of patches is reached at no further cost.
        let mut level = Vec::new();
        while ends_left > 0 && total < enough {
            let cell = match level.pop() {
                Some(cell) => cell,
                None => {
                    let Some(Reverse((bits, index))) = heap.pop() else { break };
                    total = f64::from_bits(bits);
                    shape.cell(index as usize)
                }
            };
            judge.visited(&mut taken)?;
            ends_left -= usize::from(self.ends.is_first.contains(cell) && ends.binary_search(&cell).is_ok());
            found
                .extend(judge.touching(cell).filter(|&next| totals.get(next).is_infinite() && judge.joins(cell, next)));
            found.extend(portals.take(cell).into_iter().chain(areas.take(cell)));
            // Costs lie on cells, so the first way into one is its cheapest.
            for next in found.drain(..) {
                if totals.get(next).is_infinite() {
                    let is_free = paid.contains(next) || self.ends.free.contains(next);
                    let cost = if is_free { 0.0 } else { judge.terrain.cost(next).abs() };
                    totals.set(next, (total + cost).min(f64::MAX));
                    if cost == 0.0 {
                        level.push(next);
                    } else {
                        heap.push(Reverse((totals.get(next).to_bits(), shape.index(next) as u32)));
                    }
                }
            }
        }
        Ok(total)
    }
}
