//! The words for the cheapest cut between two places.

use std::collections::BTreeSet;

use landbridge::{Algorithm, Cell, Detail, Event, Run};

use super::Narrator;
use super::phrases::{agree, named, some};
use crate::story::paint::area;
use crate::words::{at, counted, number};

#[derive(Debug, Default)]
pub(super) struct Between {
    by_loop: bool,
    loops: usize,
}

impl Between {
    fn posed(&self, spared: &[Run]) -> String {
        let rest = if self.by_loop {
            "Any other land may be removed, at its cost."
        } else {
            "They carry any flow. Each other land cell carries at most what it costs to remove."
        };
        format!(
            "Land joins A and B, so some must go. {} in or near them must stay. {rest}",
            counted(area(spared), "cell")
        )
    }

    fn looped(&self, cells: &[Cell], cost: f64) -> String {
        let found = if self.loops == 1 { "finds a first loop" } else { "finds a cheaper loop" };
        let passes_twice = BTreeSet::from_iter(cells).len() < cells.len();
        format!(
            "Searching from the seam round one place {found}, by way of {}. Only its land is paid for, which costs \
             {}{}. So the best cut costs no more.",
            named(cells),
            number(cost),
            if passes_twice { ", counted each time that it is passed" } else { "" }
        )
    }

    fn separated(&self, cells: &[Cell], cost: f64) -> String {
        let why = if self.by_loop { "No loop is cheaper" } else { "The cost equals the flow, so no cut is cheaper" };
        format!("Remove {}. That parts A from B, at cost {}. {why}.", some(cells), number(cost))
    }
}

fn augmented(path: &[Cell], amount: f64, total: f64, diverts: bool) -> String {
    let ends = path.first().zip(path.last()).map(|(&first, &last)| format!("from {} to {}", at(first), at(last)));
    format!(
        "The shortest path with room runs {}. Its tightest cell has room for {amount}, so send {amount}.{} The flow is now {}.",
        ends.unwrap_or_default(),
        if diverts { " It runs against earlier flow in part, which sends that flow another way." } else { "" },
        number(total),
        amount = number(amount),
    )
}

fn seam(path: &[Cell]) -> String {
    let (from, to) = path.first().zip(path.last()).map(|(&from, &to)| (at(from), at(to))).unwrap_or_default();
    let is_step = |pair: &[Cell]| pair[0].row.abs_diff(pair[1].row).max(pair[0].col.abs_diff(pair[1].col)) <= 1;
    let outside = if path.windows(2).all(is_step) { "" } else { " Part of it runs outside the grid, which is free." };
    format!("The seam is the cheapest path from {from} to {to}.{outside} Any loop that parts A from B has to cross it.")
}

fn narrowed(tried: usize, left: usize, best: f64) -> String {
    let search = format!("One search from {} of the seam goes round the place", counted(tried, "cell"));
    let best = number(best);
    match left {
        0 => format!("{search}, and gets back to none for less than {best}. So no loop through there is cheaper."),
        _ => format!(
            "{search}, and gets back to {left} for less than {best}. It may have set out from another, so {} yet to \
             be tried for a loop.",
            agree(left, "that one is", "those are")
        ),
    }
}

fn pushed(arrived: f64, draining: &[Run], is_last: bool) -> String {
    let state =
        if is_last { "No flow waits in them, so no more can arrive" } else { "Flow waits to move on, so push it" };
    let draining = counted(area(draining), "cell");
    format!("A flow of {} has reached B, and more could get there through {draining}. {state}.", number(arrived))
}

impl Narrator for Between {
    fn note(&mut self, event: &Event) {
        match event {
            Event::Detail(Detail::Chose(algorithm)) => self.by_loop = *algorithm == Algorithm::SeparatingLoop,
            Event::Detail(Detail::Looped { .. }) => self.loops += 1,
            _ => {}
        }
    }

    fn tell(&self, event: &Event) -> Option<String> {
        let Event::Detail(detail) = event else { return None };
        Some(match detail {
            Detail::Posed { spared } => self.posed(spared),
            Detail::Augmented { path, amount, total, diverts, .. } => augmented(path, *amount, *total, *diverts),
            Detail::Saturated { total, reached } => format!(
                "No path has room, so {} is the greatest flow. More from A could pass only {}, and full cells hem {} in.",
                number(*total),
                counted(area(reached), "cell"),
                agree(area(reached), "it", "them")
            ),
            Detail::Pushed { arrived, draining, is_last } => pushed(*arrived, draining, *is_last),
            Detail::Seam { path } => seam(path),
            Detail::Looped { cells, cost } => self.looped(cells, *cost),
            Detail::Narrowed { tried, left, best, .. } => narrowed(*tried, *left, *best),
            Detail::Separated { cells, cost } => self.separated(cells, *cost),
            _ => return None,
        })
    }

    fn close(&self, cost: Option<f64>) -> String {
        match cost {
            None => "A and B touch, or land that must stay joins them. No cells can part them: there is no cut.".into(),
            Some(0.0) => "No land joins A and B as it is, so nothing is removed, and the cost is 0.".into(),
            Some(cost) => format!("The cheapest cut costs {}.", number(cost)),
        }
    }
}
