//! Passing one site's excess downhill.

use std::hint::select_unpredictable;

use super::amount::{Amount, Store};
use super::{DEAD, IN, OUT, ROOM_FROM, Signs, WAITING, can_push, facing, neighbour};
use crate::cut::lattice::{Lattice, Site};
use crate::grid::prefetch;

/// Some whole rows of a [`Network`](super::Network), whose sites count from the first of them.
pub(super) struct Band<'a, A, const N: usize> {
    pub lattice: Lattice,
    pub heights: &'a mut [[u32; 2]],
    pub signs: &'a mut [Signs],
    pub stores: &'a mut [Store<A, N>],
    pub active: Vec<Site>,
    pub raises: usize,
}

impl<A: Amount, const N: usize> Band<'_, A, N> {
    #[inline(always)]
    fn wake(&mut self, site: Site) {
        if self.signs[site as usize] & WAITING == 0 {
            self.signs[site as usize] |= WAITING;
            self.active.push(site);
        }
    }

    #[inline(always)]
    fn has_live_excess(&self, site: Site) -> bool {
        self.can_push(site, IN) || self.can_push(site, OUT)
    }

    #[inline(always)]
    pub(super) fn prefetch_for_a_turn(&self, site: Site) {
        for at in [(site as usize).wrapping_sub(self.lattice.width), site as usize, site as usize + self.lattice.width]
        {
            prefetch(self.heights, at);
            prefetch(self.signs, at);
            prefetch(self.stores, at);
        }
    }

    #[inline(always)]
    fn can_push(&self, site: Site, node: usize) -> bool {
        can_push(self.stores[site as usize].excess[node], self.heights[site as usize][node])
    }

    /// Gives each of a site's nodes one turn, and queues the site again if excess is left.
    #[inline(always)]
    pub(super) fn discharge(&mut self, site: Site) {
        if self.can_push(site, IN) {
            self.discharge_way_in(site);
        }
        if self.can_push(site, OUT) {
            self.discharge_way_out(site);
        }
        if self.has_live_excess(site) {
            self.active.push(site);
        } else {
            self.signs[site as usize] &= !WAITING;
        }
    }

    /// Pushes across the cell, and then back to where flow came from. If excess is left, the node rises.
    #[inline(always)]
    fn discharge_way_in(&mut self, site: Site) {
        let at = site as usize;
        let [height, mut across] = self.heights[at];
        if self.signs[at] & ROOM_FROM[IN] == 0 {
            across = DEAD;
        } else if across < height {
            if self.push_across(at, IN) {
                return;
            }
            across = DEAD;
        }
        loop {
            let (side, lowest) = self.lowest_beside(site, OUT, |side| self.stores[at].inflows[side] > A::NONE);
            if lowest >= height {
                return self.rise_above(at, IN, lowest.min(across));
            }
            let next = neighbour::<N>(&self.lattice, site, side);
            let Store { excess, inflows, .. } = &mut self.stores[at];
            let amount = inflows[side].least(excess[IN]);
            inflows[side] -= amount;
            excess[IN] -= amount;
            let is_done = excess[IN] == A::NONE;
            self.signs[next as usize] &= !(u16::from(inflows[side] == A::NONE) << facing::<N>(side));
            self.stores[next as usize].excess[OUT] += amount;
            self.wake(next);
            if is_done {
                return;
            }
        }
    }

    /// The side and the height of the lowest such node among the neighbours that are `linked`, found without a branch.
    #[inline(always)]
    fn lowest_beside(&self, site: Site, node: usize, linked: impl Fn(usize) -> bool) -> (usize, u32) {
        let ranked = |side| {
            let height = self.heights[neighbour::<N>(&self.lattice, site, side) as usize][node];
            u64::from(select_unpredictable(linked(side), height, DEAD)) << 8 | side as u64
        };
        let lowest = (0..N).fold(u64::MAX, |lowest, side| lowest.min(ranked(side)));
        (lowest as usize % N, (lowest >> 8) as u32)
    }

    /// Pushes everything to the lowest neighbour, rising above it if need be, unless back across is lower still.
    #[inline(always)]
    fn discharge_way_out(&mut self, site: Site) {
        let at = site as usize;
        let (side, lowest) = self.lowest_beside(site, IN, |_| true);
        let across = self.heights[at][IN];
        if self.signs[at] & ROOM_FROM[OUT] != 0 && across < lowest {
            self.rise_above(at, OUT, across);
            if self.push_across(at, OUT) {
                return;
            }
        }
        self.rise_above(at, OUT, lowest);
        if lowest != DEAD {
            let next = neighbour::<N>(&self.lattice, site, side);
            let amount = std::mem::replace(&mut self.stores[at].excess[OUT], A::NONE);
            self.signs[at] |= 1 << side;
            self.stores[next as usize].inflows[facing::<N>(side)] += amount;
            self.stores[next as usize].excess[IN] += amount;
            self.wake(next);
        }
    }

    #[inline(always)]
    fn rise_above(&mut self, at: usize, node: usize, lowest: u32) {
        self.raises += usize::from(lowest >= self.heights[at][node]);
        self.heights[at][node] = lowest.saturating_add(1);
    }

    /// Pushes from one node of a site to the other, and tells whether all the excess went.
    #[inline(always)]
    fn push_across(&mut self, at: usize, from: usize) -> bool {
        let Store { excess, room, .. } = &mut self.stores[at];
        let to = 1 - from;
        let amount = excess[from].least(room[from]);
        excess[from] -= amount;
        room[from] -= amount;
        excess[to] += amount;
        room[to] += amount;
        let filled = if room[from] == A::NONE { ROOM_FROM[from] } else { 0 };
        self.signs[at] = self.signs[at] & !filled | ROOM_FROM[to];
        excess[from] == A::NONE
    }
}
