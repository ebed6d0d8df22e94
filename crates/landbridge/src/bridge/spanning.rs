//! The quickest tree: a minimum spanning tree of least-cost links (Mehlhorn 1988).
//!
//! All ends grow at once. Where two that are still apart meet, their link is the cheapest left, as in Kruskal's
//! method, and the search stops at the last link. Two ends need just one of them to grow. Where they apply,
//! [`regions`] and [`rectilinear`] find the links sooner than that flood.

use std::collections::{BTreeMap, BTreeSet};

use super::flood::{Flood, Step};
use super::ground::Ground;
use super::plan::{Group, Plan};
use super::rings::Rings;
use super::straighten::straighten;
use super::{rectilinear, regions};
use crate::grid::{Cell, Mask};
use crate::terrain::Kind;
use crate::union_find;
use crate::{Control, Error, Event, Result};

/// Below this, sums of halves of whole numbers are exact, with a bit to spare.
const EXACT_HALVES_BELOW: f64 = (1u64 << 51) as f64;
/// More than the relative error of summing costs in another order.
const ROUNDING: f64 = 1e-9;

/// A least-cost link, and how many new cells it took.
struct Span {
    ends: [u32; 2],
    cost: f64,
    cells: usize,
}

/// The links of a minimum spanning forest, cheapest first.
pub(super) struct Forest {
    /// A [`union_find`] forest of the ends, from 1.
    sets: Vec<u32>,
    spans: Vec<Span>,
    /// The new cells of each link in turn.
    cells: Vec<u32>,
}

impl Forest {
    pub(super) fn apart(ends: usize) -> Self {
        Self { sets: (0..=ends as u32).collect(), spans: Vec::new(), cells: Vec::new() }
    }

    /// Takes a link if its ends are still apart. `lay` then adds those of its cells that no earlier link has.
    pub(super) fn link(&mut self, ends: [u32; 2], cost: f64, lay: impl FnOnce(&mut Vec<u32>)) {
        if ends[0] != ends[1] && union_find::union(&mut self.sets, ends[0], ends[1]) {
            self.add(ends, cost, lay);
        }
    }

    fn add(&mut self, ends: [u32; 2], cost: f64, lay: impl FnOnce(&mut Vec<u32>)) {
        let before = self.cells.len();
        lay(&mut self.cells);
        self.spans.push(Span { ends, cost, cells: self.cells.len() - before });
    }
}

/// The spanning tree of the ends, and of the cell `junction` too if there is one.
pub(super) fn join(ground: &Ground, junction: Option<u32>, control: &Control) -> Result<Plan> {
    let count = ground.ends.count();
    let paid = ground.ends.paid_cells(ground.terrain);
    let mut plan = Plan::new(ground, &paid);
    if count < 2 {
        plan.groups.extend((count == 1).then(|| Group { ends: vec![1], ..Group::default() }));
        return Ok(plan);
    }
    let has_room = || control.affords(regions::bytes(ground));
    let Forest { sets, spans, cells } = match rectilinear::suited(ground).filter(|_| junction.is_none()) {
        Some(components) => rectilinear::forest(ground, components, control)?,
        None if junction.is_none() && regions::suits(ground) && has_room() => regions::forest(ground, control)?,
        None => flooded(ground, junction, plan.paid_cost, control)?,
    };
    plan.spanning_tree += spans.iter().map(|span| span.cost).sum::<f64>();
    if plan.spanning_tree.is_infinite() {
        return Err(Error::overflow());
    }
    plan.groups = groups(ground, sets, &spans, &cells);
    if control.listening() {
        tell_links(ground, &plan, &paid, &spans, &cells, control);
    }
    Ok(plan)
}

fn flooded(ground: &Ground, junction: Option<u32>, paid_cost: f64, control: &Control) -> Result<Forest> {
    let count = ground.ends.count();
    let mut flood = Flood::new(ground, |end| count > 2 || end == 1, junction, control)?;
    let mut apart = (1..).zip(&flood.sets[1..]).filter(|(end, parent)| end == *parent).count();
    let mut forest = Forest::apart(0);
    let mut walked = Mask::new(ground.shape);
    let mut rings = (count == 2 && control.listening()).then(|| Rings::from_first_end(ground, control));
    while apart > 1 {
        match flood.next() {
            None => break,
            Some(Step::Reached(index, depth)) => {
                let cell = ground.cell(index);
                rings.iter_mut().for_each(|rings| rings.add(cell, depth));
                flood.spread(cell, depth, control)?;
            }
            Some(Step::Met(pair, cost)) => {
                rings.iter_mut().for_each(|rings| rings.touch(ground.cell(pair[1]), cost + paid_cost));
                forest.add(pair.map(|index| flood.owners[index as usize]), cost, |cells| {
                    for start in pair {
                        for index in std::iter::successors(Some(start), |&index| flood.before(index)) {
                            let cell = ground.cell(index);
                            if walked.contains(cell) {
                                break;
                            }
                            walked.insert(cell);
                            let is_new = flood.before(index).is_some() || Some(index) == junction;
                            cells.extend(
                                (is_new && ground.terrain.kind_unchecked(cell) == Kind::Water).then_some(index),
                            );
                        }
                    }
                });
                apart -= 1;
            }
        }
    }
    rings.iter_mut().for_each(Rings::flush);
    Ok(Forest { sets: flood.sets, ..forest })
}

fn groups(ground: &Ground, mut sets: Vec<u32>, spans: &[Span], mut cells: &[u32]) -> Vec<Group> {
    // The number 0 is no end, and takes the first set.
    let mut groups = vec![Group::default(); union_find::number_sets(&mut sets) as usize - 1];
    let group_of = |end: u32| sets[end as usize] as usize - 2;
    (1..=ground.ends.count()).for_each(|end| groups[group_of(end as u32)].ends.push(end));
    let mut totals = vec![0.0; groups.len()];
    for span in spans {
        let group = &mut groups[group_of(span.ends[0])];
        group.cells.extend(cells.split_off(..span.cells).unwrap_or_default());
        group.paid_links += usize::from(span.cost > 0.0);
        group.longest_link = group.longest_link.max(span.cost);
        totals[group_of(span.ends[0])] += span.cost;
    }
    for (group, total) in groups.iter_mut().zip(totals) {
        group.cost = ground.price(&group.cells);
        group.bound = if group.paid_links < 2 { group.cost } else { bound(ground, group, total).min(group.cost) };
    }
    groups
}

/// A tour around the best tree costs at least the spanning tree and its longest link again. It pays for each cell once
/// for each branch there: twice, but for the junctions, whose branches past two are fewer than the paid links.
fn bound(ground: &Ground, group: &Group, spanning_tree: f64) -> f64 {
    let range = ground.terrain.cost_range();
    let branches = ground.terrain.moves().neighbours.count() as f64;
    let tour = spanning_tree / 2.0 + group.longest_link / 2.0;
    let links = group.paid_links as f64;
    let by_junctions = tour - (links - 1.0) * range.most / 2.0;
    let by_count = (links / (branches - 1.0)).ceil() * range.least;
    let bound = group.longest_link.max(tour / (branches / 2.0)).max(by_junctions).max(by_count);
    if range.whole && tour < EXACT_HALVES_BELOW { bound.ceil() } else { bound * (1.0 - ROUNDING) }
}

/// Tells of each link by its two ends and its cells, which are known only once the whole tree is straightened.
/// A place that is itself built on goes with its first link.
fn tell_links(ground: &Ground, plan: &Plan, paid: &[Cell], spans: &[Span], mut cells: &[u32], control: &Control) {
    let mut replaced = BTreeMap::new();
    straighten(ground, &plan.tree_cells(ground), |old, new| _ = replaced.insert(old, new));
    let straightened = |cell| replaced.get(&cell).copied().unwrap_or(Some(cell));
    let mut untold = BTreeSet::from_iter(paid.iter().copied());
    for &Span { ends: [one, other], cells: count, .. } in spans {
        let own = cells.split_off(..count).unwrap_or_default().iter();
        let mut cells: Vec<_> = own.filter_map(|&index| straightened(ground.cell(index))).collect();
        cells.extend([one, other].into_iter().filter_map(|end| untold.take(&ground.ends.single(end)?)));
        cells.sort_unstable();
        let cost = cells.iter().fold(0.0, |sum, &cell| sum + ground.terrain.cost(cell));
        control.emit(|| Event::Linked { patches: vec![one.min(other) as usize, one.max(other) as usize], cells, cost });
    }
}
