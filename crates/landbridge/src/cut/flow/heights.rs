//! Exact heights, by a breadth-first search back from the sink. Ways in lie at even heights and ways out at odd ones.
//!
//! The search runs on [tiles](super::tiles). Writing out each node's height takes as long again, and follows it on a
//! second thread.

use bytemuck::Zeroable;

use super::amount::Amount;
use super::tiles::Tiling;
use super::{DEAD, IN, Network, OUT, Progress, ROOM_FROM};
use crate::Result;
use crate::cut::lattice::Site;
use crate::grid::{bytes_for, simd, zeroed};

/// The search goes on by about so many fronts while those before are written out.
const FRONTS_AT_ONCE: usize = if cfg!(test) { 8 } else { 1 << 13 };

/// One kind of node in one tile.
#[derive(Clone, Copy, Zeroable)]
struct Nodes {
    /// The live ones that the search has yet to reach.
    unseen: u64,
    /// Those that it has reached and not yet gone on from.
    front: u64,
}

/// The arcs with room in one tile, but for those that always have it.
#[derive(Clone, Copy, Zeroable)]
struct Arcs<const N: usize> {
    room_from: [u64; 2],
    flows_out: [u64; N],
}

/// The nodes of one tile that are at one height.
#[derive(Clone, Copy)]
struct Front {
    tile: u32,
    height: u32,
    sites: u64,
}

/// The tiles that hold the nodes at one height.
#[derive(Default)]
struct Level {
    tiles: Vec<u32>,
    len: usize,
}

pub(super) struct Search<const N: usize> {
    tiling: Tiling,
    /// For ways in and for ways out, those outside the sink that the last search reached.
    live: [Vec<u64>; 2],
    nodes: [Vec<Nodes>; 2],
    arcs: Vec<Arcs<N>>,
    levels: [Level; 2],
    height: u32,
}

impl<const N: usize> Search<N> {
    pub fn bytes(tiling: Tiling) -> u64 {
        bytes_for::<([(u64, Nodes); 2], Arcs<N>)>(tiling.count)
    }

    /// The nodes to be measured are those with a height of 1.
    pub fn new(tiling: Tiling, heights: &[[u32; 2]]) -> Self {
        let mut live = [vec![0; tiling.count], vec![0; tiling.count]];
        for (site, heights) in heights.iter().enumerate() {
            let (tile, bit) = tiling.locate(site as Site);
            for node in [IN, OUT] {
                live[node][tile] |= if heights[node] == 1 { bit } else { 0 };
            }
        }
        let nodes = [zeroed(tiling.count), zeroed(tiling.count)];
        Self { tiling, live, nodes, arcs: zeroed(tiling.count), levels: Default::default(), height: 0 }
    }

    fn begin(&mut self, sinks: &[Site]) {
        for (nodes, live) in self.nodes.iter_mut().zip(&self.live) {
            nodes.iter_mut().zip(live).for_each(|(nodes, &live)| nodes.unseen = live);
        }
        let first = &mut self.levels[IN];
        first.tiles.clear();
        for (tile, bit) in sinks.iter().map(|&site| self.tiling.locate(site)) {
            let front = &mut self.nodes[IN][tile].front;
            first.tiles.extend((*front == 0).then_some(tile as u32));
            *front |= bit;
        }
        first.len = first.tiles.len();
        self.height = 0;
    }

    fn is_done(&self) -> bool {
        self.levels[IN].len == 0
    }

    /// Lists the next fronts.
    fn go_on(&mut self, fronts: &mut Vec<Front>) {
        fronts.clear();
        simd::dispatch(
            #[inline(always)]
            || {
                while !self.is_done() && fronts.len() < FRONTS_AT_ONCE {
                    self.climb::<IN>(fronts);
                    self.climb::<OUT>(fronts);
                }
            },
        );
    }

    /// Goes from the level of one kind of node to the next, which is of the other kind.
    #[inline(always)]
    fn climb<const FROM: usize>(&mut self, fronts: &mut Vec<Front>) {
        let to = 1 - FROM;
        let (tiling, height, arcs) = (self.tiling, self.height, &self.arcs[..]);
        let [level, next] = self.levels.get_disjoint_mut([FROM, to]).expect("the kinds differ");
        let [these, others] = self.nodes.get_disjoint_mut([FROM, to]).expect("the kinds differ");
        next.tiles.resize(next.tiles.len().max((N + 1) * level.len), 0);
        let (others, listed, mut len) = (&mut others[..], &mut next.tiles[..], 0);
        let first = fronts.len();
        let take_front = |&tile: &u32| Front { tile, height, sites: std::mem::take(&mut these[tile as usize].front) };
        fronts.extend(level.tiles[..level.len].iter().map(take_front));
        for &Front { tile, sites, .. } in &fronts[first..] {
            let Arcs { room_from, flows_out } = &arcs[tile as usize];
            let leaving = if FROM == IN { [sites; N] } else { flows_out.map(|flows| flows & sites) };
            tiling.spread(
                tile as usize,
                sites & room_from[to],
                leaving,
                #[inline(always)]
                |tile, sites| {
                    // Which of these are new cannot be predicted, so they are listed without a branch.
                    let Nodes { unseen, front } = &mut others[tile];
                    let fresh = sites & *unseen;
                    listed[len] = tile as u32;
                    len += usize::from((*front == 0) & (fresh != 0));
                    *unseen &= !fresh;
                    *front |= fresh;
                },
            );
        }
        next.len = len;
        self.height += 1;
    }

    /// Marks what it did not reach as dead, and counts the rest.
    fn finish(&mut self, heights: &mut [[u32; 2]]) -> usize {
        let mut count = 0;
        for node in [IN, OUT] {
            for ((live, nodes), tile) in self.live[node].iter_mut().zip(&self.nodes[node]).zip(0..) {
                if nodes.unseen != 0 {
                    self.tiling.sites(tile, nodes.unseen).for_each(|site| heights[site][node] = DEAD);
                    *live &= !nodes.unseen;
                }
                count += live.count_ones() as usize;
            }
        }
        count
    }
}

impl<A: Amount, const N: usize> Network<A, N> {
    /// Returns how many nodes can still reach the sink. The others are dead for good.
    pub(super) fn measure_heights(&mut self, search: &mut Search<N>, progress: &Progress) -> Result<usize> {
        let (tiling, heights) = (search.tiling, &mut self.heights[..]);
        tiling.gather(
            &self.signs,
            &mut search.arcs,
            #[inline(always)]
            |arcs, signs| {
                arcs.room_from = ROOM_FROM.map(|sign| signs.having(sign));
                arcs.flows_out = std::array::from_fn(|side| signs.having(1 << side));
            },
        );
        search.begin(&self.sinks);
        let (mut found, mut to_write) = (Vec::new(), Vec::new());
        search.go_on(&mut to_write);
        while !search.is_done() {
            rayon::join(|| search.go_on(&mut found), || write_out(tiling, &to_write, heights));
            std::mem::swap(&mut found, &mut to_write);
            progress.report()?;
        }
        write_out(tiling, &to_write, heights);
        Ok(search.finish(heights))
    }
}

fn write_out(tiling: Tiling, fronts: &[Front], heights: &mut [[u32; 2]]) {
    simd::dispatch(
        #[inline(always)]
        || {
            for &Front { tile, height, sites } in fronts {
                tiling.sites(tile, sites).for_each(|site| heights[site][height as usize % 2] = height);
            }
        },
    );
}
