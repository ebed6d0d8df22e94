//! The ground that a separating loop runs over, and Dijkstra's search on it.
//!
//! Costs lie on sites, so the first neighbour to reach a site is its cheapest. Each site is queued once and needs no
//! stored distance, and no path found has a shortcut between two of its own sites.

use super::price::{Frontier, Price};
use crate::control::BATCH;
use crate::cut::lattice::{Lattice, Site};
use crate::cut::sides::Sides;
use crate::grid::{Mask, zeroed};
use crate::terrain::{Costs, Terrain};
use crate::{Control, Result};

/// A site's mark: whether this search may still enter it, whether it is a goal, whether a fence has ever stood by it,
/// and above those the way back. A site that no loop may hold has none.
const OPEN: u8 = 1;
const GOAL: u8 = 2;
const FENCED: u8 = 4;
const WAY_SHIFT: u32 = 3;
const START: u8 = 8;

/// Which fence forbids a step.
#[derive(Clone, Copy)]
pub(super) enum Fence {
    Seam,
    Wall,
}

/// A goal that a search reached.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub site: Site,
    pub cost: f64,
}

pub(super) struct Field<P: Price> {
    pub lattice: Lattice,
    /// The headings that a loop may take, a bit each. It turns corners exactly when land does not.
    pub headings: u8,
    /// The headings that each kind of [`Fence`] forbids from each site.
    fences: Vec<[u8; 2]>,
    prices: Vec<P>,
    marks: Vec<u8>,
    frontier: P::Frontier,
    goals: Vec<Site>,
    /// The first `count` are the sites that this search has entered.
    entered: Vec<Site>,
    count: usize,
}

impl<P: Price> Field<P> {
    /// Opens the removable land, and the water along the shore. Water farther out leads nowhere new.
    pub fn new(terrain: &Terrain, sides: &Sides, ceiling: f64, control: &Control) -> Result<Self> {
        let lattice = Lattice::new(terrain.shape())?;
        // Fences, a mark, the list of entered sites, and the search's bounds.
        control.reserve((lattice.sites() * (size_of::<P>() + 11)) as u64)?;
        let (mut marks, mut prices) = (zeroed(lattice.sites()), zeroed(lattice.sites()));
        let price_of = |cost: f64| P::from_cost(cost.min(ceiling));
        let by_class =
            if let Costs::Classes { table, .. } = terrain.costs() { Some(table.map(price_of)) } else { None };
        let mut fixed = sides.land.clone();
        fixed.combine(&sides.removable, |land, removable| land & !removable);
        for row in 0..terrain.shape().rows() {
            control.advance("preparing", row, terrain.shape().rows())?;
            for run in sides.land.runs_in(row) {
                let span = lattice.span(run);
                for start in [span.start - lattice.width, span.start, span.start + lattice.width] {
                    marks[start - 1..=start + span.len()].fill(OPEN);
                }
            }
            for run in sides.removable.runs_in(row) {
                let first = row * terrain.shape().cols() + run.start as usize;
                let prices = prices[lattice.span(run)].iter_mut();
                match (terrain.costs(), &by_class) {
                    (Costs::Classes { classes, .. }, Some(table)) => {
                        prices.zip(&classes[first..]).for_each(|(price, &class)| *price = table[usize::from(class)]);
                    }
                    (Costs::Unit, _) => prices.for_each(|slot| *slot = price_of(1.0)),
                    (costs, _) => prices.zip(first..).for_each(|(price, index)| *price = price_of(costs.at(index))),
                }
            }
        }
        fixed.runs().for_each(|run| marks[lattice.span(run)].fill(0));
        let headings = if sides.neighbours.diagonal() { 0b0101_0101 } else { u8::MAX };
        let (fences, frontier) = (zeroed(lattice.sites()), P::Frontier::empty());
        Ok(Self {
            lattice,
            headings,
            fences,
            prices,
            marks,
            frontier,
            goals: Vec::new(),
            entered: zeroed(lattice.sites() + 8),
            count: 0,
        })
    }

    #[inline(always)]
    pub fn price(&self, site: Site) -> f64 {
        self.prices[site as usize].into()
    }

    /// Whether a loop may hold a site.
    pub fn passable(&self, site: Site) -> bool {
        self.marks[site as usize] != 0
    }

    /// The headings that a fence forbids from a site.
    pub fn fence(&self, kind: Fence, site: Site) -> u8 {
        self.fences[site as usize][kind as usize]
    }

    pub fn set_fence(&mut self, kind: Fence, site: Site, headings: u8) {
        self.marks[site as usize] |= FENCED;
        self.fences[site as usize][kind as usize] = headings;
    }

    /// The passable sites that share a side with a place, each with that site of the place.
    pub fn beside(&self, place: &Mask) -> Vec<(Site, Site)> {
        let (width, mut pairs) = (self.lattice.width, Vec::new());
        for span in place.runs().map(|run| self.lattice.span(run)) {
            let ends = [(span.start - 1, span.start), (span.end, span.end - 1)];
            let all = span.flat_map(|site| [(site - width, site), (site + width, site)]).chain(ends);
            all.filter(|pair| self.marks[pair.0] != 0).for_each(|pair| pairs.push((pair.0 as Site, pair.1 as Site)));
        }
        pairs
    }

    /// Forgets the last search, and sets up another.
    pub fn begin(&mut self, starts: impl Iterator<Item = Site>, goals: impl Iterator<Item = Site>) {
        for &site in self.entered[..self.count].iter().chain(&self.goals) {
            self.marks[site as usize] = self.marks[site as usize] & FENCED | OPEN;
        }
        self.count = 0;
        self.frontier.clear();
        self.goals.splice(.., goals);
        self.goals.iter().for_each(|&site| self.marks[site as usize] |= GOAL);
        for site in starts {
            if self.marks[site as usize] & OPEN != 0 {
                self.marks[site as usize] ^= OPEN | (START + 1) << WAY_SHIFT;
                self.entered[self.count] = site;
                self.count += 1;
                self.frontier.push(Default::default(), self.prices[site as usize], site);
            }
        }
    }

    /// Searches on to the next goals that cost less than `limit`, both ends included. None are left if none come.
    ///
    /// `worthwhile` is shown each site in turn, with its cost and its own price, and says whether to go on from it.
    pub fn next_goals(
        &mut self,
        limit: f64,
        mut worthwhile: impl FnMut(Site, f64, f64) -> bool,
        control: &Control,
    ) -> Result<Vec<Arrival>> {
        let (lattice, mut arrivals) = (self.lattice, Vec::new());
        let (marks, entered, prices) = (&mut self.marks[..], &mut self.entered[..], &self.prices[..]);
        while arrivals.is_empty()
            && let Some((key, sites)) = self.frontier.pop_all()
            && let cost = P::Frontier::cost(key)
            && cost < limit
        {
            // Which neighbours are open cannot be predicted, so they are gathered without a branch and queued later.
            let mut count = self.count;
            for &site in sites {
                let (at, mark) = (site as usize, marks[site as usize]);
                if !worthwhile(site, cost, prices[at].into()) {
                    continue;
                }
                if mark & GOAL != 0 {
                    arrivals.push(Arrival { site, cost });
                }
                let [seam, wall] = if mark & FENCED == 0 { [0; 2] } else { self.fences[at] };
                let slots = entered[count..].first_chunk_mut().expect("there are spare slots");
                count += enter_neighbours(lattice, site, self.headings & !(seam | wall), marks, slots);
            }
            entered[self.count..count].iter().for_each(|&site| self.frontier.push(key, prices[site as usize], site));
            if count / BATCH > std::mem::replace(&mut self.count, count) / BATCH {
                control.advance("searching for a loop", count, marks.len())?;
            }
        }
        Ok(arrivals)
    }

    /// The way by which this search reached a site, from its start.
    pub fn path_to(&self, end: Site) -> Vec<Site> {
        let before = |&site: &Site| match (self.marks[site as usize] >> WAY_SHIFT) - 1 {
            START => None,
            heading => Some(self.lattice.step(site, usize::from(heading) + 4)),
        };
        let mut path: Vec<_> = std::iter::successors(Some(end), before).collect();
        path.reverse();
        path
    }
}

/// Marks the open neighbours at some headings as entered from `site`, lists them in `slots`, and counts them.
#[inline(always)]
fn enter_neighbours(lattice: Lattice, site: Site, headings: u8, marks: &mut [u8], slots: &mut [Site; 8]) -> usize {
    let mut count = 0;
    for heading in 0..8 {
        let next = lattice.step(site, heading);
        let mark = &mut marks[next as usize];
        let enters = *mark & headings >> heading & OPEN;
        *mark ^= enters * (OPEN | (heading as u8 + 1) << WAY_SHIFT);
        slots[count % 8] = next;
        count += usize::from(enters);
    }
    count
}
