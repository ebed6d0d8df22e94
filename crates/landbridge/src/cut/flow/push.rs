//! Passing one site's excess downhill.

use super::{DEAD, IN, Network, OUT, ROOM_FROM, WAITING};
use crate::cut::lattice::Site;
use crate::grid::prefetch;

impl<const N: usize> Network<N> {
    #[inline(always)]
    pub(super) fn wake(&mut self, site: Site) {
        if self.signs[site as usize] & WAITING == 0 {
            self.signs[site as usize] |= WAITING;
            self.active.push(site);
        }
    }

    #[inline(always)]
    pub(super) fn has_live_excess(&self, site: Site) -> bool {
        self.can_push(site, IN) | self.can_push(site, OUT)
    }

    #[inline(always)]
    pub(super) fn prefetch_for_a_turn(&self, site: Site) {
        for at in [site as usize - self.lattice.width, site as usize, site as usize + self.lattice.width] {
            prefetch(&self.heights, at);
            prefetch(&self.signs, at);
            prefetch(&self.amounts, at);
            prefetch(&self.inflows, at);
        }
    }

    /// The sink keeps what it gets, and so does a dead node.
    #[inline(always)]
    fn can_push(&self, site: Site, node: usize) -> bool {
        (self.amounts[site as usize][node] > 0.0) & (1..DEAD).contains(&self.heights[site as usize][node])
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
        let mut lowest = DEAD;
        let [height, across] = self.heights[at];
        if self.signs[at] & ROOM_FROM[IN] != 0 {
            if across >= height {
                lowest = across;
            } else if self.push_across(at, IN) {
                return;
            }
        }
        for side in 0..N {
            let next = self.neighbour(site, side);
            let room = self.inflows[at][side];
            let theirs = if room > 0.0 { self.heights[next as usize][OUT] } else { DEAD };
            if theirs >= height {
                lowest = lowest.min(theirs);
                continue;
            }
            let amount = room.min(self.amounts[at][IN]);
            self.inflows[at][side] -= amount;
            self.signs[next as usize] &= !(u16::from(amount == room) << Self::facing(side));
            self.amounts[at][IN] -= amount;
            self.amounts[next as usize][OUT] += amount;
            self.wake(next);
            if self.amounts[at][IN] == 0.0 {
                return;
            }
        }
        self.heights[at][IN] = lowest.saturating_add(1);
        self.raises += 1;
    }

    /// Pushes everything to the lowest neighbour, rising above it if need be, unless back across is lower still.
    #[inline(always)]
    fn discharge_way_out(&mut self, site: Site) {
        let at = site as usize;
        let ranked = |side| u64::from(self.heights[self.neighbour(site, side) as usize][IN]) << 8 | side as u64;
        let lowest = (0..N).fold(u64::MAX, |lowest, side| lowest.min(ranked(side)));
        let side = lowest as usize % N;
        let lowest = (lowest >> 8) as u32;
        let across = self.heights[at][IN];
        if self.signs[at] & ROOM_FROM[OUT] != 0 && across < lowest {
            self.rise_above(at, across);
            if self.push_across(at, OUT) {
                return;
            }
        }
        self.rise_above(at, lowest);
        if lowest != DEAD {
            let next = self.neighbour(site, side);
            let amount = std::mem::take(&mut self.amounts[at][OUT]);
            self.signs[at] |= 1 << side;
            self.inflows[next as usize][Self::facing(side)] += amount;
            self.amounts[next as usize][IN] += amount;
            self.wake(next);
        }
    }

    #[inline(always)]
    fn rise_above(&mut self, at: usize, lowest: u32) {
        self.raises += usize::from(lowest >= self.heights[at][OUT]);
        self.heights[at][OUT] = lowest.saturating_add(1);
    }

    /// Pushes from one node of a site to the other, and tells whether all the excess went.
    #[inline(always)]
    fn push_across(&mut self, at: usize, from: usize) -> bool {
        let amounts = &mut self.amounts[at];
        let to = 1 - from;
        let amount = amounts[from].min(amounts[2 + from]);
        for (slot, change) in [(from, -amount), (2 + from, -amount), (to, amount), (2 + to, amount)] {
            amounts[slot] += change;
        }
        let filled = if amounts[2 + from] == 0.0 { ROOM_FROM[from] } else { 0 };
        self.signs[at] = self.signs[at] & !filled | ROOM_FROM[to];
        amounts[from] == 0.0
    }
}
