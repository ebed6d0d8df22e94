//! Cuts a forest down to a budget: the knapsack problem on trees.
//!
//! Horn's method (1972) puts the branches in order of worth for cost, each with the cheap ones that lead to it. Those
//! well before the point where the money runs out are kept. A dynamic programme chooses among those around that point.

use std::collections::BinaryHeap;

use super::forest::{Forest, NONE};
use crate::union_find;

/// How many costs the dynamic programme tells apart.
const COST_STEPS: f64 = 256.0;

/// The part of a forest, with the same roots, that adds most to the connected area for at most `money`.
///
/// A hub is taken to be worth its size times that of the rest of its tree. The dynamic programme chooses among `breadth`
/// branches: with more it sees further, and with fewer it tells costs apart more finely. It adds what it does to `work`.
pub(super) fn prune(forest: &Forest, money: f64, breadth: usize, work: &mut u64) -> Forest {
    if forest.swept_cost() <= money {
        return forest.clone();
    }
    let branches = &forest.branches;
    let mut worth = Vec::with_capacity(branches.len());
    for tree in forest.trees() {
        let total: u64 = tree.iter().map(|branch| branch.size).sum();
        worth.extend(tree.iter().map(|branch| (branch.size * (total - branch.size)) as f64));
    }
    let order = by_worth_for_cost(forest, &worth);
    let mut spent = 0.0;
    let is_too_much = |&at: &usize| {
        spent += branches[at].cost;
        spent > money
    };
    let runs_out = order.iter().position(is_too_much).unwrap_or(order.len());
    let start = runs_out.saturating_sub(breadth / 2).min(order.len().saturating_sub(breadth));
    let mut core = order[start..order.len().min(start + breadth)].to_vec();
    core.sort_unstable();

    let mut kept = vec![false; branches.len()];
    let mut left = money;
    let mut keep = |at: usize, left: &mut f64| {
        let is_reached = branches[at].parent == NONE || kept[branches[at].parent as usize];
        if !kept[at] && is_reached && branches[at].cost <= *left {
            kept[at] = true;
            *left -= branches[at].cost;
        }
    };
    order[..start].iter().for_each(|&at| keep(at, &mut left));
    choose(forest, &worth, &core, left, work).into_iter().rev().for_each(|at| keep(at, &mut left));
    order[start..].iter().for_each(|&at| keep(at, &mut left));
    *work += 4 * branches.len() as u64;
    forest.keeping(|at| kept[at])
}

/// The places of the branches, each after its parent. The clump of best ratio joins its parent's, or else comes next.
fn by_worth_for_cost(forest: &Forest, worth: &[f64]) -> Vec<usize> {
    let branches = &forest.branches;
    let ratio = |(worth, cost): (f64, f64)| if cost > 0.0 { worth / cost } else { f64::INFINITY }.to_bits();
    let mut totals: Vec<_> = worth.iter().zip(branches).map(|(&worth, branch)| (worth, branch.cost)).collect();
    let mut best: BinaryHeap<_> = totals.iter().map(|&total| ratio(total)).zip(0u32..).collect();
    // A clump's root in `clumps` is its topmost branch, and its members are a linked list from there.
    let mut clumps = Vec::from_iter(0..branches.len() as u32);
    let mut next = vec![None; branches.len()];
    let mut last = Vec::from_iter(0..branches.len());
    let mut is_listed = vec![false; branches.len()];
    let mut order = Vec::with_capacity(branches.len());
    while let Some((filed, top)) = best.pop() {
        let at = top as usize;
        if clumps[at] != top || is_listed[at] || filed != ratio(totals[at]) {
            continue;
        }
        let parent = Some(branches[at].parent).filter(|&parent| parent != NONE);
        match parent.map(|parent| union_find::find(&mut clumps, parent) as usize).filter(|&above| !is_listed[above]) {
            Some(above) => {
                clumps[at] = above as u32;
                next[last[above]] = Some(at);
                last[above] = last[at];
                totals[above] = (totals[above].0 + totals[at].0, totals[above].1 + totals[at].1);
                best.push((ratio(totals[above]), above as u32));
            }
            None => {
                is_listed[at] = true;
                order.extend(std::iter::successors(Some(at), |&member| next[member]));
            }
        }
    }
    order
}

/// Some branches of the core. `last` is the place of the latest in a list of steps, each with the one before it.
#[derive(Clone, Copy)]
struct Choice {
    cost: f64,
    worth: f64,
    last: u32,
}

/// The best branches of `core` for the money, last first. It goes through them in preorder, and either takes one or
/// skips its whole subtree.
fn choose(forest: &Forest, worth: &[f64], core: &[usize], money: f64, work: &mut u64) -> Vec<usize> {
    let branches = &forest.branches;
    let mut subtree_ends = Vec::from_iter(1..=branches.len());
    for (at, branch) in branches.iter().enumerate().rev().filter(|(_, branch)| branch.parent != NONE) {
        subtree_ends[branch.parent as usize] = subtree_ends[at].max(subtree_ends[branch.parent as usize]);
    }
    let mut steps: Vec<(u32, u32)> = Vec::new();
    let mut fronts = vec![Vec::new(); core.len() + 1];
    fronts[0].push(Choice { cost: 0.0, worth: 0.0, last: NONE });
    for (rank, &at) in core.iter().enumerate() {
        let without = std::mem::take(&mut fronts[rank]);
        let take = |choice: &Choice| {
            steps.push((at as u32, choice.last));
            let last = steps.len() as u32 - 1;
            Choice { cost: choice.cost + branches[at].cost, worth: choice.worth + worth[at], last }
        };
        let with: Vec<_> =
            without.iter().take_while(|choice| choice.cost + branches[at].cost <= money).map(take).collect();
        *work += without.len() as u64 / 2;
        let after_subtree = core.partition_point(|&other| other < subtree_ends[at]);
        merge(&mut fronts[rank + 1], with, money);
        merge(&mut fronts[after_subtree], without, money);
    }
    let step = |place: u32| steps.get(place as usize);
    let best = fronts[core.len()].last().and_then(|choice| step(choice.last));
    std::iter::successors(best, |&&(_, before)| step(before)).map(|&(at, _)| at as usize).collect()
}

/// Adds to a Pareto front, which rises in cost and worth. Of choices that cost about the same, it keeps the best.
fn merge(front: &mut Vec<Choice>, more: Vec<Choice>, money: f64) {
    if front.is_empty() {
        *front = more;
        return;
    }
    let scale = COST_STEPS / money;
    let old = std::mem::replace(front, Vec::with_capacity(COST_STEPS as usize + 2));
    let (mut one, mut other) = (old.iter().peekable(), more.iter().peekable());
    while let Some(&choice) =
        one.next_if(|one| other.peek().is_none_or(|other| one.cost <= other.cost)).or_else(|| other.next())
    {
        match &mut front[..] {
            [.., last] if choice.worth <= last.worth => {}
            [_, .., last] if (choice.cost * scale) as u32 == (last.cost * scale) as u32 => *last = choice,
            _ => front.push(choice),
        }
    }
}
