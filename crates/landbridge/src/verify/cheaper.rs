//! The search for a path that costs less than a claimed one: textbook A*, which a limit on jumps runs in rounds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::jumps::Unreached;
use super::potentials::Estimate;
use super::totals::Totals;
use super::{Checked, Judge};
use crate::grid::Cell;
use crate::terrain::Place;

/// A cell is not searched again for a saving of this share, which is the same sum in another order.
const REORDERING: f64 = 1e-14;

/// Is there a path between two places that costs less than `ceiling`?
#[derive(Clone, Copy)]
pub(super) struct Challenge<'a> {
    pub from: &'a Place,
    pub to: &'a Place,
    pub ceiling: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    /// There is one, of this cost.
    Found(f64),
    Nothing,
    /// The search took all the cells that it was allowed.
    GaveUp,
}

/// One thread's memory for many searches.
pub(super) struct Search<'a> {
    judge: &'a Judge<'a>,
    totals: Totals,
    /// The bits of a total with its estimate, which sort as the number does; the cell's index; and the total's bits.
    heap: BinaryHeap<Reverse<(u64, u32, u64)>>,
}

impl<'a> Search<'a> {
    pub fn new(judge: &'a Judge<'a>) -> Self {
        Self { judge, totals: Totals::new(judge.terrain.shape()), heap: BinaryHeap::new() }
    }

    /// Takes at most `allowance` cells. Each round goes on foot, and the next starts from where its jumps land.
    pub fn run(&mut self, challenge: Challenge, estimate: &Estimate, allowance: usize) -> Checked<Outcome> {
        let judge = self.judge;
        let limit = judge.terrain.jump_limit();
        self.totals.clear();
        let starts = judge.open_among(challenge.from).into_iter();
        let mut landings = Vec::from_iter(starts.map(|cell| (cell, judge.start_cost(cell))));
        let mut taken = 0;
        for _ in 0..=limit.unwrap_or(0) {
            self.heap.clear();
            landings.drain(..).for_each(|(cell, total)| self.offer(cell, total, estimate, challenge.ceiling));
            let mut portals = None;
            while let Some((cell, paid)) = self.pop() {
                if challenge.to.contains(cell) {
                    return Ok(Outcome::Found(paid));
                } else if taken >= allowance {
                    return Ok(Outcome::GaveUp);
                }
                judge.visited(&mut taken)?;
                for next in judge.within_a_step(cell) {
                    if self.totals.get(next) > paid
                        && let Some(step) = judge.step_cost(cell, next)
                    {
                        self.offer(next, paid + step, estimate, challenge.ceiling);
                    }
                }
                if judge.terrain.portal_group(cell).is_some() {
                    let portals = portals.get_or_insert_with(|| Unreached::new(judge.terrain));
                    landings.extend(portals.take(cell).into_iter().map(|next| (next, paid)));
                }
                landings.extend(judge.shortcuts(cell).map(|(next, fare)| (next, paid + fare)));
                if limit.is_none() {
                    landings.drain(..).for_each(|(cell, total)| self.offer(cell, total, estimate, challenge.ceiling));
                }
            }
            if landings.is_empty() {
                break;
            }
        }
        Ok(Outcome::Nothing)
    }

    #[inline]
    fn offer(&mut self, cell: Cell, total: f64, estimate: &Estimate, ceiling: f64) {
        // A path whose sum overflows is still a path.
        let total = total.abs().min(f64::MAX);
        if total < self.totals.get(cell) * (1.0 - REORDERING) {
            self.totals.set(cell, total);
            let least = total + estimate.onward(cell, ceiling - total);
            if least < ceiling {
                let index = self.judge.terrain.shape().index(cell) as u32;
                self.heap.push(Reverse((least.to_bits(), index, total.to_bits())));
            }
        }
    }

    fn pop(&mut self) -> Option<(Cell, f64)> {
        loop {
            let Reverse((_, index, total)) = self.heap.pop()?;
            let (cell, total) = (self.judge.terrain.shape().cell(index as usize), f64::from_bits(total));
            if self.totals.get(cell) == total {
                return Some((cell, total));
            }
        }
    }
}
