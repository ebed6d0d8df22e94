//! The minimum cut between places of any shape, as a maximum flow by push-relabel (Goldberg and Tarjan 1988).
//!
//! Each cell is two nodes, a way in and a way out, joined by an arc that carries at most the cell's cost. Arcs from a
//! way out to the neighbours' ways in carry any amount. The source floods the cells beside it, and each cell in turn
//! passes its excess down to nodes nearer the sink. Now and then a breadth-first search measures those heights afresh
//! (Cherkassky and Goldberg 1997). When no excess can arrive any more, the cut lies round the nodes that could still
//! send some. Arcs are never stored: they follow from a cell's position.

mod amount;
mod bands;
mod heights;
mod push;
mod tiles;

use std::sync::atomic::{AtomicUsize, Ordering};

use amount::{Amount, Store};
use heights::Search;
use tiles::Tiling;

use super::TakeFlow;
use super::lattice::{Lattice, Site};
use super::sides::Sides;
use crate::grid::{Cell, Mask, bytes_for, filled, zeroed};
use crate::terrain::{Place, Terrain};
use crate::trace::Detail;
use crate::{Control, Result};

/// The two nodes of a site.
const IN: usize = 0;
const OUT: usize = 1;
/// The height of a node that cannot reach the sink: water, the source, and what is cut off.
const DEAD: u32 = u32::MAX;

/// Heights are measured again once raising them one by one has cost about as much: a raise for every so many live
/// nodes, which are searched, and for every so many sites, which are only swept.
const NODES_A_RAISE: usize = 14;
const SITES_A_RAISE: usize = 64;

/// A flow on a grid whose cells have `N` neighbours, numbered clockwise.
struct Network<A, const N: usize> {
    lattice: Lattice,
    /// For each node, at most the number of arcs with room that lead from it to the sink.
    heights: Vec<[u32; 2]>,
    /// Which of a site's amounts are above 0, so that measuring heights need not read them.
    signs: Vec<Signs>,
    stores: Vec<Store<A, N>>,
    /// The sink's sites that land borders on.
    sinks: Vec<Site>,
    /// The sites with excess that wait for their turn.
    active: Vec<Site>,
    /// Which of their two positions the seams between bands last had.
    is_shifted: bool,
}

struct Progress<'a> {
    control: &'a Control<'a>,
    sites: usize,
    turns: AtomicUsize,
}

impl Progress<'_> {
    /// The work left is unknown, so progress only ever approaches the end.
    fn report(&self) -> Result<()> {
        let turns = self.turns.load(Ordering::Relaxed);
        self.control.advance("sending flow", turns, turns.saturating_add(8 * self.sites))
    }
}

/// A bit for the flow out to each neighbour, and above those one for the room across from each node.
type Signs = u16;
const ROOM_FROM: [Signs; 2] = [1 << 8, 1 << 9];
/// The site is in the list of active ones.
const WAITING: Signs = 1 << 10;

/// The cells of a cheapest cut, where no cell costs more than `ceiling`. `take` is given the flow.
pub(super) fn cheapest(
    terrain: &Terrain,
    sides: &Sides,
    ceiling: f64,
    take: Option<TakeFlow>,
    control: &Control,
) -> Result<Vec<Cell>> {
    // A node holds at most what its neighbours pass, unless spared land outside the places passes any amount.
    let priced_or_places = sides.places.iter().chain([&sides.removable]).map(Mask::count).sum::<usize>();
    let is_bounded = priced_or_places == sides.land.count();
    let (range, most) = (terrain.cost_range(), ceiling.min(terrain.cost_range().most));
    let is_small = is_bounded && range.whole && most.fract() == 0.0 && most <= f64::from(u16::MAX / 8);
    match (is_small, sides.neighbours.diagonal()) {
        (true, false) => Network::<u16, 4>::new(terrain, sides, ceiling, control)?.cut(take, control),
        (true, true) => Network::<u16, 8>::new(terrain, sides, ceiling, control)?.cut(take, control),
        (false, false) => Network::<f64, 4>::new(terrain, sides, ceiling, control)?.cut(take, control),
        (false, true) => Network::<f64, 8>::new(terrain, sides, ceiling, control)?.cut(take, control),
    }
}

#[inline(always)]
fn neighbour<const N: usize>(lattice: &Lattice, site: Site, side: usize) -> Site {
    lattice.step(site, side * (8 / N))
}

/// The side from which a neighbour sees the site.
#[inline(always)]
fn facing<const N: usize>(side: usize) -> usize {
    side ^ (N / 2)
}

/// The sink keeps what it gets, and so does a dead node.
#[inline(always)]
fn can_push<A: Amount>(excess: A, height: u32) -> bool {
    (excess > A::NONE) & (1..DEAD).contains(&height)
}

impl<A: Amount, const N: usize> Network<A, N> {
    fn new(terrain: &Terrain, sides: &Sides, ceiling: f64, control: &Control) -> Result<Self> {
        let lattice = Lattice::new(terrain.shape())?;
        let sites = lattice.sites();
        control.reserve(
            bytes_for::<([u32; 2], Signs, Store<A, N>, Site)>(sites) + Search::<N>::bytes(Tiling::new(lattice)),
        )?;
        let mut network = Self {
            lattice,
            heights: filled(sites, [DEAD; 2]),
            signs: zeroed(sites),
            stores: zeroed(sites),
            sinks: Vec::new(),
            active: Vec::new(),
            is_shifted: false,
        };
        for row in 0..terrain.shape().rows() {
            control.advance("preparing", row, terrain.shape().rows())?;
            for (site, cell) in sides.land.runs_in(row).flat_map(|run| lattice.span(run).zip(run.cells())) {
                let removable = sides.removable.contains(cell);
                let cost = if removable {
                    terrain.costs().at(terrain.shape().index(cell)).min(ceiling)
                } else {
                    f64::INFINITY
                };
                network.stores[site].room[IN] = A::from_cost(cost);
                network.signs[site] = if cost > 0.0 { ROOM_FROM[IN] } else { 0 };
                network.heights[site] = [1; 2];
            }
        }
        let [source, sink] = sides.places.each_ref().map(|place| || place.runs().flat_map(|run| lattice.span(run)));
        source().for_each(|site| network.heights[site] = [DEAD; 2]);
        sink().for_each(|site| network.heights[site] = [0; 2]);
        network.sinks =
            sink().map(|site| site as Site).filter(|&site| network.land_beside(site).next().is_some()).collect();
        for site in source() {
            while let Some(next) = { network.land_beside(site as Site).next() } {
                network.flood(next);
            }
        }
        Ok(network)
    }

    /// The neighbours of a site that are in neither place, nor flooded.
    fn land_beside(&self, site: Site) -> impl Iterator<Item = Site> {
        (0..N)
            .map(move |side| neighbour::<N>(&self.lattice, site, side))
            .filter(|&next| self.heights[next as usize][IN] == 1)
    }

    /// Sends a site beside the source all that it can pass. Its way in joins the source.
    fn flood(&mut self, site: Site) {
        self.heights[site as usize][IN] = DEAD;
        self.stores[site as usize].excess[OUT] = self.stores[site as usize].room[IN];
        self.signs[site as usize] |= WAITING;
        self.active.push(site);
    }

    /// What a listener is told once the heights are exact.
    fn round(&self, is_last: bool) -> Detail {
        let arrived = self.sinks.iter().fold(0.0, |sum, &site| sum + self.stores[site as usize].excess[IN].into());
        let live = self.heights.iter().zip(0..).filter(|(heights, _)| heights[IN] != DEAD);
        let draining = Place::from_cells(live.filter_map(|(_, site)| self.lattice.cell(site)));
        Detail::Pushed { arrived, draining: draining.runs().to_vec(), is_last }
    }

    fn give_flow(&self, take: TakeFlow) {
        for (store, site) in self.stores.iter().zip(0..) {
            for (side, &amount) in store.inflows.iter().enumerate().filter(|(_, amount)| **amount > A::NONE) {
                let ends = [neighbour::<N>(&self.lattice, site, side), site];
                if let [Some(from), Some(to)] = ends.map(|site| self.lattice.cell(site)) {
                    take(from, to, amount.into());
                }
            }
        }
    }

    fn cut(mut self, take: Option<TakeFlow>, control: &Control) -> Result<Vec<Cell>> {
        let sites = self.heights.len();
        let search = &mut Search::new(Tiling::new(self.lattice), &self.heights);
        let progress = &Progress { control, sites, turns: AtomicUsize::new(0) };
        loop {
            let live_nodes = self.measure_heights(search, progress)?;
            let has_live_excess =
                |at: usize| (IN..=OUT).any(|node| can_push(self.stores[at].excess[node], self.heights[at][node]));
            let is_last = !self.active.iter().any(|&site| has_live_excess(site as usize));
            control.detail(|| self.round(is_last));
            if is_last {
                break;
            }
            self.push(1 + live_nodes / NODES_A_RAISE + sites / SITES_A_RAISE, progress)?;
        }
        take.into_iter().for_each(|take| self.give_flow(take));
        let severed = self.heights.iter().zip(0..).filter(|(heights, _)| heights[IN] == DEAD && heights[OUT] != DEAD);
        Ok(severed.filter_map(|(_, site)| self.lattice.cell(site)).collect())
    }
}
