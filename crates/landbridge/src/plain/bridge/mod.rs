//! The obvious bridge. Find the least-cost link between every two ends, and keep a spanning tree of those links.
//! Three ends may do better by meeting at a junction.

mod junction;
mod label;
mod pairs;
mod search;

use std::collections::BTreeSet;

pub(super) use label::label;
#[cfg(test)]
pub(super) use search::next_to;
use search::{Span, search};

use super::too_slow;
use crate::bridge::{Ends, corridors, links};
use crate::grid::{Cell, Mask};
use crate::terrain::{Costs, Kind, Place, Terrain};
use crate::trace::Detail;
use crate::{Bridge, BridgeOptions, Control, Error, Event, Result, Setting, message};

/// About ten seconds' worth of each kind of step.
const MOST_PAIRS: f64 = if cfg!(test) { 1e4 } else { 3e9 };
const MOST_VISITS: f64 = if cfg!(test) { 1e4 } else { 3e7 };

struct Problem<'a> {
    terrain: &'a Terrain<'a>,
    places: Vec<Place>,
    /// See [`free_and_paid`].
    free: Mask,
    paid: BTreeSet<Cell>,
    /// Whether it is just two patches in open water.
    by_pairs: bool,
}

/// A join, as the paths that it is made of.
#[derive(Default)]
struct Tree {
    /// Each with the numbers of the ends that it joins.
    paths: Vec<(Vec<usize>, Vec<Cell>)>,
    groups: Vec<Vec<usize>>,
    spanning_tree: f64,
    lower_bound: f64,
    optimal: bool,
}

/// Joins patches or places by a spanning tree of least-cost links, or three at their best junction. That is the
/// cheapest join for two or three, but not always for more.
///
/// It takes time in proportion to the ends times the cells, or for two patches to the product of their sizes.
/// It has no use for `options.effort`, and refuses a width, a budget and a greatest gap.
pub fn bridge(terrain: &Terrain, options: &BridgeOptions, control: &Control) -> Result<Bridge> {
    Ends::check(terrain, &options.at, control)?;
    if let Some(limit) = options.first_limit(terrain) {
        return Err(
            control.refusal(message!("the plain method joins all by single cells, and takes no ", Setting::new(limit)))
        );
    }
    control.reserve(64 * terrain.shape().size() as u64)?;
    let places = if options.at.is_empty() { label(terrain, control)? } else { options.at.clone() };
    let open_water = matches!(terrain.costs(), Costs::Unit) && !terrain.has_barriers() && terrain.portals().is_none();
    let all_land = places.iter().map(Place::count).sum::<usize>() == terrain.land().count();
    let by_pairs = places.len() == 2 && options.at.is_empty() && open_water && all_land;
    let (free, paid) = free_and_paid(terrain, &places);
    let problem = Problem { terrain, places, free, paid, by_pairs };
    problem.refuse_if_slow(control)?;

    let mut tree = problem.spanning_tree(control)?;
    if problem.places.len() == 3 && tree.groups.len() == 1 {
        let links = problem.price(&problem.lay(&tree, &control.unheard()));
        if let Some(arms) = junction::cheaper_star(&problem, links, control)? {
            tree.paths = vec![(vec![1, 2, 3], arms)];
        }
        tree.optimal = true;
    }
    let built = problem.lay(&tree, control);
    let Tree { groups, spanning_tree, lower_bound, optimal, .. } = tree;
    if groups.len() > 1 {
        control.detail(|| Detail::Parted { groups: groups.clone() });
    }
    let cost = problem.price(&built);
    let cells = Vec::from_iter(built);
    let links = links(terrain, &Ends::Places(&problem.places), &cells)?;
    let corridors = corridors(terrain, &Ends::Places(&problem.places), &links)?;
    let patches = problem.places.len();
    let lower_bound = if optimal { cost } else { lower_bound.min(cost) };
    Ok(Bridge {
        cost,
        cells,
        lower_bound,
        optimal,
        spanning_tree,
        patches,
        groups,
        links,
        corridors,
        schedule: None,
        interrupted: false,
        limited_by_memory: false,
    })
}

impl Problem<'_> {
    fn refuse_if_slow(&self, control: &Control) -> Result<()> {
        let Self { terrain, places, .. } = self;
        let portals = terrain.portals().map_or(0.0, |portals| portals.count() as f64);
        let (steps, most, what) = if self.by_pairs {
            (places[0].count() as f64 * places[1].count() as f64, MOST_PAIRS, "compare pairs of cells")
        } else {
            let for_a_junction = if places.len() == 3 { 3 } else { 0 };
            let searches = (places.len().saturating_sub(1) + for_a_junction) as f64;
            (searches * (terrain.shape().size() as f64 + portals * portals / 64.0), MOST_VISITS, "visit cells")
        };
        if control.listening() && steps > most {
            return Err(too_slow(format!("it would {what} {steps:.0} times"), control));
        }
        Ok(())
    }

    /// By Prim's method. An end that nothing reaches starts another group.
    fn spanning_tree(&self, control: &Control) -> Result<Tree> {
        let paid = self.price(&self.paid);
        let mut tree = Tree { spanning_tree: paid, lower_bound: paid, optimal: true, ..Tree::default() };
        let mut longest = 0.0f64;
        let mut left = Vec::from_iter(0..self.places.len());
        let mut nearest = vec![None::<Span>; self.places.len()];
        // Costs are not negative, so their bits sort as they do. No link at all comes after one that overflowed.
        let cost_of = |span: &Option<Span>| span.as_ref().map_or(u64::MAX, |span| span.cost.to_bits());
        while let Some(&end) = left.iter().min_by_key(|&&end| cost_of(&nearest[end])) {
            left.retain(|&other| other != end);
            if let Some(Span { from, cost, path }) = nearest[end].take() {
                tree.paths.push((vec![from.min(end) + 1, from.max(end) + 1], path));
                tree.optimal &= cost == 0.0 || longest == 0.0;
                tree.spanning_tree += cost;
                tree.lower_bound += (cost - longest).max(0.0);
                longest = longest.max(cost);
            } else {
                longest = 0.0;
                tree.groups.push(Vec::new());
            }
            tree.groups.last_mut().expect("the first end starts a group").push(end + 1);
            for (&other, span) in left.iter().zip(self.spans(end, &left, control)?) {
                if cost_of(&span) < cost_of(&nearest[other]) {
                    nearest[other] = span;
                }
            }
        }
        if tree.spanning_tree.is_infinite() {
            return Err(Error::overflow());
        }
        tree.groups.iter_mut().for_each(|group| group.sort_unstable());
        Ok(tree)
    }

    /// The least-cost link from one end to each of some others. A listener is shown the search if there are two ends.
    fn spans(&self, end: usize, others: &[usize], control: &Control) -> Result<Vec<Option<Span>>> {
        let Self { terrain, places, .. } = self;
        if others.is_empty() {
            return Ok(Vec::new());
        }
        if self.by_pairs {
            return Ok(vec![Some(pairs::compare_pairs(terrain, places, control)?)]);
        }
        let found = search(terrain, &self.free, &places[end], control)?;
        let spans: Vec<_> = others.iter().map(|&other| found.span(terrain, end, &places[other])).collect();
        if let [first, second] = &places[..] {
            control.emit(|| Event::Flooded { patch: 1, runs: first.runs().to_vec() });
            let limit = spans[0].as_ref().map_or(f64::INFINITY, |span| span.cost);
            found.tell(terrain, |cell, cost| cost <= limit && !second.contains(cell), control);
            if let Some(Span { cost, path, .. }) = &spans[0] {
                control.emit(|| Event::Touched { cell: path[0], cost: cost + self.price(&self.paid) });
            }
        }
        Ok(spans)
    }

    /// The cells to build on, each told with the first path that needs it.
    fn lay(&self, tree: &Tree, control: &Control) -> BTreeSet<Cell> {
        let is_new = |cell: &Cell| {
            self.terrain.kind(*cell) == Kind::Water && (!self.free.contains(*cell) || self.paid.contains(cell))
        };
        let mut built = BTreeSet::new();
        for (ends, path) in &tree.paths {
            let cells: BTreeSet<_> = path.iter().copied().filter(is_new).filter(|&cell| built.insert(cell)).collect();
            let cost = self.price(&cells);
            control.emit(|| Event::Linked { patches: ends.clone(), cost, cells: cells.into_iter().collect() });
        }
        built.extend(&self.paid);
        built
    }

    fn price(&self, cells: &BTreeSet<Cell>) -> f64 {
        cells.iter().fold(0.0, |sum, &cell| sum + self.terrain.cost(cell))
    }
}

/// The cells of all places, which links cross for nothing, and those among them that have to be built on.
pub(super) fn free_and_paid(terrain: &Terrain, places: &[Place]) -> (Mask, BTreeSet<Cell>) {
    let areas = places.iter().filter(|place| place.count() > 1);
    let mut free = Mask::from_cells(terrain.shape(), areas.flat_map(Place::cells));
    let points = places.iter().filter_map(Place::single);
    let paid: BTreeSet<_> = points.filter(|&cell| terrain.kind(cell) == Kind::Water && !free.contains(cell)).collect();
    paid.iter().for_each(|&cell| free.insert(cell));
    (free, paid)
}
