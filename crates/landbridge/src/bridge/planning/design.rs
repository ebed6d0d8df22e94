//! A plan as the positions of its strips, and the simple ways to make one.

use super::field::Field;
use super::groups::Groups;
use super::order::{Offer, buy_greedily};
use super::voronoi::{Candidate, Sowing, candidates};
use crate::grid::Cell;
use crate::{Control, Result};

/// How good a plan is.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Score {
    /// What it adds to the sum of the squares of the groups' sizes.
    pub gain: u64,
    /// What its cells cost.
    pub cost: f64,
}

impl Score {
    /// Sums in another order differ by far less than this share.
    const SAVING: f64 = 1e-12;

    /// More connected area comes first, and then less cost.
    pub fn beats(self, other: Self) -> bool {
        self.gain > other.gain || self.gain == other.gain && self.cost < other.cost * (1.0 - Self::SAVING)
    }
}

/// Its strips may join more than its groups, where they happen to meet.
#[derive(Clone)]
pub(super) struct Design {
    pub positions: Vec<u32>,
    pub groups: Groups,
    pub score: Score,
}

impl Design {
    fn new(field: &Field, positions: Vec<u32>, groups: Groups) -> Self {
        let alone: u64 = field.hubs.sizes.iter().map(|size| size * size).sum();
        let score = Score { gain: groups.squares() - alone, cost: field.price(&field.cells(&positions)) };
        Self { positions, groups, score }
    }

    pub fn empty(field: &Field) -> Self {
        Self::new(field, Vec::new(), Groups::apart(&field.hubs.sizes))
    }

    /// A minimum spanning forest of some links, by Kruskal's method, and what they cost if each is paid in full.
    pub fn spanning(field: &Field, links: &[Candidate]) -> (Self, f64) {
        let mut groups = Groups::apart(&field.hubs.sizes);
        let taken: Vec<_> = links.iter().filter(|link| groups.join(link.ends)).collect();
        let positions = taken.iter().flat_map(|link| link.path.iter().copied()).collect();
        (Self::new(field, positions, groups), taken.iter().fold(0.0, |sum, link| sum + link.cost))
    }

    /// The strips that some new cells make.
    pub fn through(field: &Field, cells: &[Cell], control: &Control) -> Result<Self> {
        let ready = field.site.ready(cells, control)?;
        Ok(Self::spanning(field, &candidates(field, &Sowing::of_hubs(&ready), control)?).0)
    }

    /// This design, and the links of best gain for their cost that the rest of the money buys.
    pub fn topped_up(&self, field: &Field, links: &[Candidate], money: f64) -> Self {
        let left = money - self.score.cost;
        let links = &links[..links.partition_point(|link| link.cost <= left)];
        let offers: Vec<_> =
            links.iter().map(|link| Offer { pairs: std::slice::from_ref(&link.ends), cost: link.cost }).collect();
        let mut groups = self.groups.clone();
        let bought = buy_greedily(&mut groups, &offers, left);
        let more = bought.into_iter().flat_map(|link| &links[link].path);
        Self::new(field, self.positions.iter().chain(more).copied().collect(), groups)
    }
}
