//! Buys links or corridors by their gain for each unit of cost.
//!
//! When a group grows, the gains of all its offers grow with it, in proportion. So an offer is filed under the largest
//! group that it touches, by its gain for each cell of that group, and is filed again only when a smaller one changes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::groups::Groups;

/// Gains for each unit of cost that differ by less than this share are a tie.
const TIE: f64 = 1e-8;

/// Something to build, and the hubs that it would join.
#[derive(Clone, Copy)]
pub(super) struct Offer<'a> {
    pub pairs: &'a [[u32; 2]],
    pub cost: f64,
}

/// An offer's number, and how often it had been filed. An entry is stale once it has been filed again.
type Ticket = (u32, u32);

/// Ratios and costs are not negative, so their bits sort as they do. Of two equal buys, the cheaper comes first.
type Entry = (u64, Reverse<u64>, Reverse<Ticket>);

struct Market<'a> {
    groups: &'a mut Groups,
    offers: &'a [Offer<'a>],
    money: f64,
    filings: Vec<u32>,
    /// For each group, the offers filed under it, and the others that touch it.
    own: Vec<BinaryHeap<Entry>>,
    guests: Vec<Vec<Ticket>>,
    /// Each group by its best offer. An entry is stale unless it is that group's `listed` one.
    best: BinaryHeap<(u64, Reverse<u32>)>,
    listed: Vec<Option<u64>>,
}

/// Buys the offer that adds most to the squares for its cost, until none that adds any is within the `money`.
pub(super) fn buy_greedily(groups: &mut Groups, offers: &[Offer], money: f64) -> Vec<usize> {
    let hubs = groups.hubs();
    let mut market = Market {
        groups,
        offers,
        money,
        filings: vec![0; offers.len()],
        own: vec![BinaryHeap::new(); hubs],
        guests: vec![Vec::new(); hubs],
        best: BinaryHeap::new(),
        listed: vec![None; hubs],
    };
    (0..offers.len() as u32).for_each(|offer| market.file(offer));
    std::iter::from_fn(|| market.buy()).collect()
}

impl Market<'_> {
    fn roots(&self, offer: u32) -> Vec<u32> {
        let hubs = self.offers[offer as usize].pairs.as_flattened();
        let mut roots: Vec<_> = hubs.iter().map(|&hub| self.groups.root(hub)).collect();
        roots.sort_unstable_by_key(|&root| (Reverse(self.groups.size(root)), root));
        roots.dedup();
        roots
    }

    /// An offer's gain for each unit of cost and each cell of a group, if it is worth anything and can be paid for.
    fn ratio(&mut self, offer: u32, group: u32) -> Option<f64> {
        let Offer { pairs, cost } = self.offers[offer as usize];
        let gain = self.groups.gain(pairs);
        (gain > 0 && cost <= self.money).then(|| gain as f64 / self.groups.size(group) as f64 / cost.abs())
    }

    fn file(&mut self, offer: u32) {
        self.filings[offer as usize] += 1;
        let ticket = (offer, self.filings[offer as usize]);
        let roots = self.roots(offer);
        let Some((&largest, others)) = roots.split_first() else { return };
        let Some(ratio) = self.ratio(offer, largest) else { return };
        let cost = self.offers[offer as usize].cost;
        self.own[largest as usize].push((ratio.to_bits(), Reverse(cost.to_bits()), Reverse(ticket)));
        others.iter().for_each(|&other| self.guests[other as usize].push(ticket));
        self.list(largest);
    }

    fn list(&mut self, group: u32) {
        let scaled = |entry: &Entry| (f64::from_bits(entry.0) * self.groups.size(group) as f64).to_bits();
        let ratio = self.own[group as usize].peek().map(scaled);
        if std::mem::replace(&mut self.listed[group as usize], ratio) != ratio {
            self.best.extend(ratio.map(|ratio| (ratio, Reverse(group))));
        }
    }

    fn is_current(&self, (offer, filing): Ticket) -> bool {
        self.filings[offer as usize] == filing
    }

    fn buy(&mut self) -> Option<usize> {
        loop {
            let (listed, Reverse(group)) = self.best.pop()?;
            if self.listed[group as usize].take_if(|known| *known == listed).is_none() {
                continue;
            }
            let Some((filed, _, Reverse(ticket))) = self.own[group as usize].pop() else { continue };
            self.list(group);
            if !self.is_current(ticket) {
                continue;
            }
            // What a junction gains between its smaller groups does not grow with the largest.
            if self.ratio(ticket.0, group).is_some_and(|ratio| ratio.to_bits() >= filed) {
                self.take(ticket.0);
                return Some(ticket.0 as usize);
            }
            self.file(ticket.0);
        }
    }

    fn take(&mut self, offer: u32) {
        let roots = self.roots(offer);
        self.filings[offer as usize] += 1;
        self.groups.join_all(self.offers[offer as usize].pairs);
        let cost = self.offers[offer as usize].cost;
        self.money -= if self.money.is_finite() { cost } else { 0.0 };
        let mut changed = Vec::new();
        for &root in &roots {
            changed.append(&mut self.guests[root as usize]);
            if self.groups.root(root) != root {
                changed.extend(std::mem::take(&mut self.own[root as usize]).into_iter().map(|entry| entry.2.0));
            }
            self.list(root);
        }
        for ticket in changed {
            if self.is_current(ticket) {
                self.file(ticket.0);
            }
        }
    }
}

/// The offers that raise the connected area, in an order where none would raise it more for its cost than the one
/// before it, if it took that one's place.
///
/// The greedy order goes by the squares, and the area is their root, so a few neighbours have to change places.
pub(super) fn stages(sizes: &[u64], offers: &[Offer]) -> Vec<usize> {
    let mut waiting = buy_greedily(&mut Groups::apart(sizes), offers, f64::INFINITY);
    waiting.reverse();
    let mut groups = Groups::apart(sizes);
    let mut placed: Vec<(usize, usize)> = Vec::new();
    let ratio = |groups: &mut Groups, offer: usize| {
        let gain = groups.gain(offers[offer].pairs);
        groups.rise(gain) / offers[offer].cost.abs()
    };
    while let Some(offer) = waiting.pop() {
        if groups.gain(offers[offer].pairs) == 0 {
            continue;
        }
        let joins = groups.joins();
        if let Some(&(last, before_last)) = placed.last() {
            groups.roll_back(before_last);
            if ratio(&mut groups, offer) > ratio(&mut groups, last) * (1.0 + TIE) {
                placed.pop();
                waiting.extend([last, offer]);
                continue;
            }
            groups.join_all(offers[last].pairs);
        }
        groups.join_all(offers[offer].pairs);
        placed.push((offer, joins));
    }
    placed.into_iter().map(|(offer, _)| offer).collect()
}
