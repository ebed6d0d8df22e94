//! Candidate links: the cheapest path between each two neighbouring Voronoi regions (Mehlhorn 1988).
//!
//! Those between hubs hold a minimum spanning tree of all least-cost paths. More regions, grown from parts of a plan,
//! give the links that could branch from it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::field::Field;
use crate::control::BATCH;
use crate::grid::{Cell, Mask, bytes_for, zeroed};
use crate::search::Queue;
use crate::{Control, Result};

/// For each cell, its [`Label`] and its share of the queue.
const BYTES_PER_CELL: u64 = 20;
/// A link, its entry in the table of meetings, and the least that its path takes.
const BYTES_PER_LINK: u64 = 160;

/// A path of positions between two regions.
pub(super) struct Candidate {
    pub ends: [u32; 2],
    /// Its swept cost.
    pub cost: f64,
    pub path: Vec<u32>,
}

/// The bytes that some candidates hold.
pub(super) fn size_of(candidates: &[Candidate]) -> u64 {
    candidates.iter().map(|link| 64 + bytes_for::<u32>(link.path.capacity())).sum()
}

/// What to grow, beside the hubs, and where.
pub(super) struct Sowing<'a> {
    /// Positions that are paid for already, each with its region. Those are numbered on from the hubs.
    pub seeds: &'a [(u32, u32)],
    /// The positions that paths keep to.
    pub within: &'a Mask,
    /// The cost at which a region stops growing.
    pub reach: f64,
    /// Decides between links of one cost.
    pub salt: u32,
}

impl<'a> Sowing<'a> {
    pub fn of_hubs(within: &'a Mask) -> Self {
        Self { seeds: &[], within, reach: f64::INFINITY, salt: 0 }
    }
}

/// A position's cost from its region, as bits; and in one word, one more than that region and the position before.
type Label = [u64; 2];

/// The cheapest meeting of two regions: its cost as bits, its rank among ties, and its one or two positions.
type Meeting = (u64, u64, [u32; 2]);

struct Regions {
    labels: Vec<Label>,
    queue: Queue,
    meetings: FxHashMap<[u32; 2], Meeting>,
    salt: u32,
}

/// The links between neighbouring regions, cheapest first.
pub(super) fn candidates(field: &Field, sowing: &Sowing, control: &Control) -> Result<Vec<Candidate>> {
    let shape = field.ground.shape;
    let control = &control.holding(BYTES_PER_CELL * shape.size() as u64);
    control.reserve(0)?;
    let meetings = FxHashMap::default();
    let mut regions = Regions { labels: zeroed(shape.size()), queue: Queue::new(), meetings, salt: sowing.salt };
    sowing.seeds.iter().for_each(|&(at, region)| regions.offer(at, 0.0, region, at));
    for &(at, hub) in &field.hubs.contacts {
        let cell = field.ground.cell(at);
        if sowing.within.contains(cell) {
            regions.offer(at, field.weight(at, cell), hub, at);
        }
    }
    let mut settled = Mask::new(shape);
    let mut done = 0usize;
    while let Some((_, at)) = regions.queue.pop().filter(|&(cost, _)| cost <= sowing.reach) {
        let cell = field.ground.cell(at);
        if settled.contains(cell) {
            continue;
        }
        if done.is_multiple_of(BATCH) {
            control.advance("finding links", done, shape.size())?;
            control.reserve(BYTES_PER_LINK * regions.meetings.len() as u64)?;
        }
        done += 1;
        settled.insert(cell);
        regions.spread(field, at, cell, &settled, sowing.within);
    }
    regions.links(control)
}

impl Regions {
    #[inline(always)]
    fn cost(&self, at: u32) -> f64 {
        f64::from_bits(self.labels[at as usize][0])
    }

    #[inline(always)]
    fn region(&self, at: u32) -> Option<u32> {
        ((self.labels[at as usize][1] >> 32) as u32).checked_sub(1)
    }

    fn before(&self, at: u32) -> Option<u32> {
        Some(self.labels[at as usize][1] as u32).filter(|&before| before != at)
    }

    #[inline(always)]
    fn offer(&mut self, at: u32, cost: f64, region: u32, before: u32) {
        if self.region(at).is_none() || cost < self.cost(at) {
            self.labels[at as usize] = [cost.to_bits(), u64::from(region + 1) << 32 | u64::from(before)];
            self.queue.push(cost, at);
        }
    }

    #[inline(always)]
    fn spread(&mut self, field: &Field, at: u32, cell: Cell, settled: &Mask, within: &Mask) {
        let cost = self.cost(at);
        let region = self.region(at).expect("a position in the queue has a region");
        for hub in field.hubs.at(at, cell).filter(|&hub| hub != region) {
            self.meet([region, hub], cost, [at, at]);
        }
        field.moves(
            cell,
            #[inline(always)]
            |way, next, cell| {
                if !settled.contains(cell) {
                    if within.contains(cell) {
                        self.offer(next, cost + field.step(way, next, cell), region, at);
                    }
                } else if let Some(other) = self.region(next).filter(|&other| other != region) {
                    let both = cost + self.cost(next);
                    let link = if both.is_finite() { both - field.overlap(way, next, cell) } else { both };
                    self.meet([region, other], link.max(0.0), [at, next]);
                }
            },
        );
    }

    fn meet(&mut self, [one, other]: [u32; 2], cost: f64, positions: [u32; 2]) {
        let rank = if self.salt == 0 { 0 } else { FxBuildHasher.hash_one((self.salt, positions)) };
        let meeting = (cost.to_bits(), rank, positions);
        let known = self.meetings.entry([one.min(other), one.max(other)]).or_insert(meeting);
        *known = meeting.min(*known);
    }

    fn links(&self, control: &Control) -> Result<Vec<Candidate>> {
        let mut links = Vec::with_capacity(self.meetings.len());
        let mut bytes = BYTES_PER_LINK * self.meetings.len() as u64;
        for (&ends, &(cost, _, [one, other])) in &self.meetings {
            let home = |from: u32| std::iter::successors(Some(from), |&at| self.before(at));
            let path: Vec<_> = home(one).chain(home(other).filter(|_| other != one)).collect();
            bytes += bytes_for::<u32>(path.capacity());
            control.reserve(bytes)?;
            links.push(Candidate { ends, cost: f64::from_bits(cost), path });
        }
        links.sort_unstable_by_key(|link| (link.cost.to_bits(), link.ends));
        Ok(links)
    }
}
