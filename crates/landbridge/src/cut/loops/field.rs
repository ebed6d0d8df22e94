//! The graph that a separating loop runs over, and Dijkstra's search on it.
//!
//! Its nodes are the land that may be removed, at its cost, and the water beside land, for nothing. A loop parts
//! 4-connected land even where it steps diagonally, but must keep to side steps to part 8-connected land.
//!
//! Costs lie on sites, so the first neighbour to reach a site is its cheapest. Each site is queued once and needs no
//! stored distance, and no path found has a shortcut between two of its own sites. A search lists the sites that it
//! enters, so the next one clears only those.

use std::ops::Range;

use super::around::Around;
use super::mark::Mark;
use super::price::{Frontier, Price};
use crate::control::BATCH;
use crate::cut::lattice::{HALF_TURN, Lattice, Site};
use crate::cut::sides::Sides;
use crate::grid::{Mask, SIDES, prefetch, zeroed};
use crate::terrain::{Costs, Terrain};
use crate::{Control, Result};

/// Beside its price, a site has two fences, a mark, a slot in the list of entered sites, and a bound in the laps.
const OTHER_BYTES_A_SITE: usize = 2 + size_of::<Mark>() + size_of::<Site>() + size_of::<f32>();

/// A front runs across the rows, so each site would wait for memory.
const SITES_AHEAD: usize = 8;

/// Which fence forbids a step. The two are kept apart, since walls come and go while the seam stays.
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

/// A step out of a place.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub inside: Site,
    pub outside: Site,
}

pub(super) struct Field<P: Price> {
    pub lattice: Lattice,
    /// The headings that a loop may take, a bit each.
    pub headings: u8,
    /// The headings that each kind of [`Fence`] forbids from each site.
    fences: Vec<[u8; 2]>,
    prices: Vec<P>,
    marks: Vec<Mark>,
    around: Around,
    frontier: P::Frontier,
    goals: Vec<Site>,
    /// The sites that this search has entered, and then room for any site's eight neighbours.
    entered: Vec<Site>,
    entered_count: usize,
}

impl<P: Price> Field<P> {
    /// Makes the graph, with no price above `ceiling`.
    pub fn new(terrain: &Terrain, sides: &Sides, wires: &[Site], ceiling: f64, control: &Control) -> Result<Self> {
        let lattice = Lattice::new(terrain.shape())?;
        let sites = lattice.sites();
        control.reserve(sites as u64 * (size_of::<P>() + OTHER_BYTES_A_SITE) as u64)?;
        let mut field = Self {
            lattice,
            headings: if sides.neighbours.diagonal() { SIDES } else { u8::MAX },
            fences: zeroed(sites),
            prices: zeroed(sites),
            marks: zeroed(sites),
            around: Around::new(lattice),
            frontier: P::Frontier::empty(),
            goals: Vec::new(),
            entered: zeroed(sites + 8),
            entered_count: 0,
        };
        let price_of = |cost: f64| P::from_cost(cost.min(ceiling));
        let class_prices = match terrain.costs() {
            Costs::Classes { table, .. } => Some(table.map(price_of)),
            _ => None,
        };
        for row in 0..terrain.shape().rows() {
            control.advance("preparing", row, terrain.shape().rows())?;
            sides.land.runs_in(row).for_each(|run| field.open_with_shore(lattice.span(run)));
            for run in sides.removable.runs_in(row) {
                let first = row * terrain.shape().cols() + run.start as usize;
                let prices = field.prices[lattice.span(run)].iter_mut();
                match (terrain.costs(), &class_prices) {
                    (Costs::Classes { classes, .. }, Some(table)) => {
                        prices.zip(&classes[first..]).for_each(|(price, &class)| *price = table[usize::from(class)]);
                    }
                    (Costs::Unit, _) => prices.for_each(|price| *price = price_of(1.0)),
                    (costs, _) => prices.zip(first..).for_each(|(price, index)| *price = price_of(costs.at(index))),
                }
            }
        }
        let wires = wires.iter().map(|&site| site as usize..site as usize + 1);
        wires.clone().for_each(|span| field.open_with_shore(span));
        let spared = sides.spared();
        spared
            .runs()
            .map(|run| lattice.span(run))
            .chain(wires)
            .for_each(|span| field.marks[span].fill(Mark::IMPASSABLE));
        Ok(field)
    }

    /// Opens a run of land and the cells round it. Water farther out leads nowhere new.
    fn open_with_shore(&mut self, span: Range<usize>) {
        for start in [span.start - self.lattice.width, span.start, span.start + self.lattice.width] {
            self.marks[start - 1..=start + span.len()].fill(Mark::OPEN);
        }
    }

    #[inline(always)]
    pub fn price(&self, site: Site) -> f64 {
        self.prices[site as usize].into()
    }

    /// Whether a loop may hold a site.
    pub fn is_passable(&self, site: Site) -> bool {
        self.marks[site as usize] != Mark::IMPASSABLE
    }

    /// The headings that a fence forbids from a site.
    pub fn fence(&self, kind: Fence, site: Site) -> u8 {
        self.fences[site as usize][kind as usize]
    }

    pub fn set_fence(&mut self, kind: Fence, site: Site, headings: u8) {
        self.marks[site as usize].set_fenced();
        self.fences[site as usize][kind as usize] = headings;
    }

    /// The side steps from a place to a passable site.
    pub fn exits(&self, place: &Mask) -> Vec<Exit> {
        let width = self.lattice.width;
        let mut exits = Vec::new();
        let mut add = |inside: usize, outside: usize| {
            if self.marks[outside] != Mark::IMPASSABLE {
                exits.push(Exit { inside: inside as Site, outside: outside as Site });
            }
        };
        for span in place.runs().map(|run| self.lattice.span(run)) {
            for site in span.clone() {
                add(site, site - width);
                add(site, site + width);
            }
            add(span.start, span.start - 1);
            add(span.end - 1, span.end);
        }
        exits
    }

    /// Forgets the last search, and sets up another.
    pub fn begin(&mut self, starts: impl Iterator<Item = Site>, goals: impl Iterator<Item = Site>) {
        let marks = &mut self.marks[..];
        self.entered[..self.entered_count].iter().chain(&self.goals).for_each(|&site| marks[site as usize].reopen());
        self.entered_count = 0;
        self.frontier.clear();
        self.goals.clear();
        self.goals.extend(goals);
        self.goals.iter().for_each(|&site| marks[site as usize].set_goal());
        for site in starts {
            if marks[site as usize].start() {
                self.entered[self.entered_count] = site;
                self.entered_count += 1;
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
        let marks = &mut self.marks[..];
        let entered = &mut self.entered[..];
        let (prices, width) = (&self.prices[..], self.lattice.width);
        let mut arrivals = Vec::new();
        while arrivals.is_empty() {
            let Some((key, sites)) = self.frontier.pop_all() else { break };
            let cost = P::Frontier::cost(key);
            if cost >= limit {
                break;
            }
            // Which neighbours are open cannot be predicted, so they are listed without a branch and queued afterwards.
            let count_before = self.entered_count;
            let mut count = count_before;
            for (at, &site) in sites.iter().enumerate() {
                if let Some(soon) = sites.get(at + SITES_AHEAD).map(|&soon| soon as usize) {
                    for row in [soon - width, soon, soon + width] {
                        prefetch(marks, row);
                        prefetch(prices, row);
                    }
                }
                let mark = marks[site as usize];
                if !worthwhile(site, cost, prices[site as usize].into()) {
                    continue;
                }
                if mark.is_goal() {
                    arrivals.push(Arrival { site, cost });
                }
                let [seam, wall] = if mark.is_fenced() { self.fences[site as usize] } else { [0; 2] };
                let slots = entered[count..].first_chunk_mut().expect("there are spare slots");
                count += self.around.enter(site, self.headings & !(seam | wall), marks, slots);
            }
            for &site in &entered[count_before..count] {
                self.frontier.push(key, prices[site as usize], site);
            }
            self.entered_count = count;
            if count / BATCH > count_before / BATCH {
                control.advance("searching for a loop", count, marks.len())?;
            }
        }
        Ok(arrivals)
    }

    /// The way by which this search reached a site, from its start.
    pub fn path_to(&self, end: Site) -> Vec<Site> {
        let before = |&site: &Site| Some(self.lattice.step(site, self.marks[site as usize].heading()? + HALF_TURN));
        let mut path: Vec<_> = std::iter::successors(Some(end), before).collect();
        path.reverse();
        path
    }
}
