//! The best plan for a few hubs at width 1.
//!
//! The method of Dreyfus and Wagner (1971) gives the cheapest tree for every set of hubs at once. The groups of any
//! plan cost at least their trees, so the best plan is the best way to divide the hubs into sets that can be paid for.

use super::field::Field;
use crate::control::BATCH;
use crate::grid::ones;
use crate::search::Queue;
use crate::{Control, Result};

/// Ten hubs can be divided in 115,975 ways.
const MOST_HUBS: usize = 10;
/// The most cells times sets of hubs, which then take 48 MiB. Eight hubs have room for 33,000 cells.
const MOST_ENTRIES: usize = if cfg!(test) { 1 << 13 } else { 1 << 22 };
const BYTES_PER_ENTRY: u64 = 12;
/// Marks a source that is a set of hubs, which is joined at the node to the rest of the entry's set.
const SPLIT: u32 = 1 << 31;

/// For one set of hubs and each node, the cheapest tree that holds both, less the node itself, and where it came from.
/// The nodes are the cells and then the hubs.
#[derive(Default)]
struct Trees {
    costs: Vec<f64>,
    sources: Vec<u32>,
}

pub(super) fn is_small_enough(field: &Field) -> bool {
    let hubs = field.hubs.count();
    !field.is_wide() && (1..=MOST_HUBS).contains(&hubs) && field.ground.shape.size() <= MOST_ENTRIES >> (hubs - 1)
}

/// The positions of the plan of greatest connected area within `money`, and of least cost among those.
pub(super) fn best_plan(field: &Field, money: f64, control: &Control) -> Result<Vec<u32>> {
    let (cells, hubs) = (field.ground.shape.size(), field.hubs.count());
    // A set's tree is read at its last hub, so the last of all is in no table.
    let sets = 1 << (hubs - 1);
    control.reserve(BYTES_PER_ENTRY * ((sets + 2) * (cells + hubs)) as u64)?;
    let mut shores = vec![Vec::new(); hubs];
    field.hubs.contacts.iter().for_each(|&(at, hub)| shores[hub as usize].push(at));
    let mut tables = vec![Trees::default()];
    for set in 1..sets {
        let mut trees = merged(&tables, set, cells, cells + hubs);
        extend(&mut trees, field, &shores, money, || control.advance("proving", set, sets))?;
        tables.push(trees);
    }

    let entry = |set: usize| (set ^ 1 << set.ilog2(), cells + set.ilog2() as usize);
    let cost_of = |set: usize| match entry(set) {
        (0, _) => 0.0,
        (rest, last) => tables[rest].costs[last],
    };
    let square_of = |set: usize| ones(set as u64).map(|hub| field.hubs.sizes[hub]).sum::<u64>().pow(2);
    let mut division = Division { cost_of: &cost_of, square_of: &square_of, money, sets: Vec::new(), best: None };
    division.divide((1 << hubs) - 1, 0, 0.0);
    let chosen = division.best.map(|best| best.2).unwrap_or_default();

    let mut waiting: Vec<_> = chosen.into_iter().map(entry).filter(|&(rest, _)| rest != 0).collect();
    let mut positions = Vec::new();
    while let Some((set, node)) = waiting.pop() {
        positions.extend((node < cells).then_some(node as u32));
        match tables[set].sources[node] {
            source if source as usize == node => {}
            source @ SPLIT.. => {
                waiting.extend([(source ^ SPLIT) as usize, set ^ (source ^ SPLIT) as usize].map(|part| (part, node)))
            }
            source => waiting.push((set, source as usize)),
        }
    }
    Ok(positions)
}

/// The trees that fork at their node.
fn merged(tables: &[Trees], set: usize, first_hub: usize, nodes: usize) -> Trees {
    let mut trees = Trees { costs: vec![f64::INFINITY; nodes], sources: (0..nodes as u32).collect() };
    if set.is_power_of_two() {
        trees.costs[first_hub + set.ilog2() as usize] = 0.0;
    }
    for part in subsets(set).filter(|&part| part != 0 && part < set ^ part) {
        let both = tables[part].costs.iter().zip(&tables[set ^ part].costs);
        for ((cost, source), (one, other)) in trees.costs.iter_mut().zip(&mut trees.sources).zip(both) {
            if one + other < *cost {
                (*cost, *source) = (one + other, SPLIT | part as u32);
            }
        }
    }
    trees
}

/// Adds the trees that reach their node by a path, with Dijkstra's method.
fn extend(
    trees: &mut Trees,
    field: &Field,
    shores: &[Vec<u32>],
    money: f64,
    go_on: impl Fn() -> Result<()>,
) -> Result<()> {
    let first_hub = field.ground.shape.size() as u32;
    let mut queue = Queue::new();
    (0u32..).zip(&trees.costs).filter(|&(_, &cost)| cost <= money).for_each(|(node, &cost)| queue.push(cost, node));
    let mut done = 0usize;
    while let Some((cost, node)) = queue.pop() {
        if done.is_multiple_of(BATCH) {
            go_on()?;
        }
        done += 1;
        if cost > trees.costs[node as usize] {
            continue;
        }
        let mut offer = |next: u32, cost: f64| {
            if cost <= money && cost < trees.costs[next as usize] {
                (trees.costs[next as usize], trees.sources[next as usize]) = (cost, node);
                queue.push(cost, next);
            }
        };
        if let Some(hub) = node.checked_sub(first_hub) {
            shores[hub as usize].iter().for_each(|&next| offer(next, cost));
        } else {
            let cell = field.ground.cell(node);
            let cost = cost + field.weight(node, cell);
            field.moves(cell, |_, next, _| offer(next, cost));
            field.hubs.at(node, cell).for_each(|hub| offer(first_hub + hub, cost));
        }
    }
    Ok(())
}

fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |&part| (part != 0).then(|| (part - 1) & set))
}

/// A search through the ways to divide the hubs into sets.
struct Division<'a> {
    cost_of: &'a dyn Fn(usize) -> f64,
    square_of: &'a dyn Fn(usize) -> u64,
    money: f64,
    sets: Vec<usize>,
    /// The greatest sum of squares so far, its cost and its sets.
    best: Option<(u64, f64, Vec<usize>)>,
}

impl Division<'_> {
    fn divide(&mut self, left: usize, squares: u64, cost: f64) {
        if left == 0 {
            if self.best.as_ref().is_none_or(|best| (squares, -cost) > (best.0, -best.1)) {
                self.best = Some((squares, cost, self.sets.clone()));
            }
            return;
        }
        let first = 1 << left.trailing_zeros();
        for set in subsets(left ^ first).map(|others| others | first) {
            let cost = cost + (self.cost_of)(set);
            if cost <= self.money {
                self.sets.push(set);
                self.divide(left ^ set, squares + (self.square_of)(set), cost);
                self.sets.pop();
            }
        }
    }
}
