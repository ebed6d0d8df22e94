//! Which source gives each cell its cost.
//!
//! A step lies on a cheapest path exactly when its cost is the whole gap between its ends. Each source in turn floods
//! along such steps, over the cells that no earlier source has taken, so each cell is taken once and ties go to the
//! first.

use std::collections::VecDeque;

use super::Starts;
use crate::control::BATCH;
use crate::grid::{Cell, Shape, zeroed};
use crate::search::{PortalIndex, Travel};
use crate::{Control, Result};

/// A flood finishes with a square of this side before it leaves it, while the square is in the cache.
pub(super) const BLOCK: usize = if cfg!(test) { 4 } else { 32 };

pub(super) fn label(travel: &Travel, starts: Starts, totals: &[f64], control: &Control) -> Result<Vec<u32>> {
    let terrain = travel.ground;
    let shape = terrain.shape();
    let mut flood = Flood { shape, totals, labels: zeroed(shape.size()), here: Vec::new(), later: VecDeque::new() };
    let mut jumps = PortalIndex::new(terrain);
    let mut taken = 0usize;
    starts.for_each(terrain, |start, cost, source| {
        flood.offer(start, start, cost, source);
        while let Some(from) = flood.here.pop().or_else(|| flood.later.pop_front()) {
            let total = totals[shape.index(from)];
            let open = |flood: &Flood, to| (flood.labels[shape.index(to)] == 0) & (totals[shape.index(to)] >= total);
            travel.for_each_step(
                from,
                &mut flood,
                open,
                #[inline(always)]
                |flood, to, step| flood.offer(from, to, total + step, source),
            );
            if jumps.may_jump(from) {
                jumps.jump(from, 1, |to| flood.offer(from, to, total, source));
            }
            if travel.has_shortcut_at(from) {
                travel.shortcuts_from(from).for_each(|(to, price)| flood.offer(from, to, total + price, source));
            }
            taken += 1;
            if taken.is_multiple_of(BATCH) {
                control.advance("finding the nearest source", taken, shape.size())?;
            }
        }
        Ok(())
    })?;
    Ok(flood.labels)
}

struct Flood<'a> {
    shape: Shape,
    totals: &'a [f64],
    labels: Vec<u32>,
    /// Labelled cells whose steps are yet to be tried, in the present block and in others.
    here: Vec<Cell>,
    later: VecDeque<Cell>,
}

impl Flood<'_> {
    /// Gives `to` to a source that reaches it for `total`, if that is its cost and no earlier source has it.
    #[inline(always)]
    fn offer(&mut self, from: Cell, to: Cell, total: f64, source: u32) {
        let index = self.shape.index(to);
        if self.totals[index] == total && self.labels[index] == 0 && total < f64::INFINITY {
            self.labels[index] = source;
            if (from.row ^ to.row | from.col ^ to.col) < BLOCK { self.here.push(to) } else { self.later.push_back(to) }
        }
    }
}
