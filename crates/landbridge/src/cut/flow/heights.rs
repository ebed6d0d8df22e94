//! Exact heights, by a breadth-first search back from the sink. Ways in lie at even heights and ways out at odd ones.

use std::hint::select_unpredictable;

use super::{DEAD, IN, Network, OUT, ROOM_FROM};
use crate::Result;
use crate::control::BATCH;
use crate::cut::lattice::Site;
use crate::grid::{ones, prefetch};

/// The height of a live node that the search has yet to reach.
const UNSEEN: u32 = DEAD - 1;

const SITES_AHEAD: usize = 16;

/// The sites of the nodes at one height.
#[derive(Default)]
struct Level {
    sites: Vec<Site>,
    len: usize,
}

impl Level {
    /// Empties the level, and makes room for all that the arcs from the level `before` lead to.
    fn reset<const N: usize>(&mut self, before: &Self) {
        self.sites.resize(self.sites.len().max((N + 1) * before.len), 0);
        self.len = 0;
    }

    /// Gives an unseen node its height, if it is `linked`, without a branch.
    #[inline(always)]
    fn reach(&mut self, site: Site, node: &mut u32, linked: bool, height: u32) {
        let fresh = linked & (*node == UNSEEN);
        *node = select_unpredictable(fresh, height, *node);
        self.sites[self.len] = site;
        self.len += usize::from(fresh);
    }
}

impl<const N: usize> Network<N> {
    /// A level runs across the rows, so each of its sites would wait for memory.
    #[inline(always)]
    fn prefetch_around(&self, soon: Option<&Site>) {
        if let Some(soon) = soon.map(|&site| site as usize) {
            for at in [soon.wrapping_sub(self.lattice.width), soon + self.lattice.width] {
                prefetch(&self.heights, at);
                prefetch(&self.signs, at);
            }
        }
    }

    /// Returns how many nodes can still reach the sink. The others are dead for good.
    pub(super) fn measure_heights(&mut self, report: impl Fn() -> Result<()>) -> Result<usize> {
        for height in self.heights.as_flattened_mut() {
            *height = if *height == 0 { 0 } else { UNSEEN.max(*height) };
        }
        let mut ways_in = Level { sites: self.sinks.clone(), len: self.sinks.len() };
        let mut ways_out = Level::default();
        let mut height = 0;
        let mut live = 0;
        let mut reported = 0;
        while ways_in.len > 0 {
            ways_out.reset::<N>(&ways_in);
            for (at, &site) in ways_in.sites[..ways_in.len].iter().enumerate() {
                self.prefetch_around(ways_in.sites.get(at + SITES_AHEAD));
                for side in 0..N {
                    let next = self.neighbour(site, side);
                    ways_out.reach(next, &mut self.heights[next as usize][OUT], true, height + 1);
                }
                let linked = self.signs[site as usize] & ROOM_FROM[OUT] != 0;
                ways_out.reach(site, &mut self.heights[site as usize][OUT], linked, height + 1);
            }
            height += 2;
            ways_in.reset::<N>(&ways_out);
            for &site in &ways_out.sites[..ways_out.len] {
                let signs = self.signs[site as usize];
                ways_in.reach(site, &mut self.heights[site as usize][IN], signs & ROOM_FROM[IN] != 0, height);
                for side in ones(u64::from(signs as u8)) {
                    let next = self.neighbour(site, side);
                    ways_in.reach(next, &mut self.heights[next as usize][IN], true, height);
                }
            }
            live += ways_in.len + ways_out.len;
            if live - reported >= BATCH {
                reported = live;
                report()?;
            }
        }
        for height in self.heights.as_flattened_mut() {
            *height += u32::from(*height == UNSEEN);
        }
        Ok(live)
    }
}
