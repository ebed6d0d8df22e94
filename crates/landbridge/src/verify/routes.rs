//! Whether routes can be walked at their costs, and no path costs less.
//!
//! A short route is settled by a plain search. The longer ones share some [`Potentials`] as landmarks (Goldberg and
//! Harrelson 2005), and any that those bound badly gets a potential of its own, which leaves nothing to search.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::cheaper::{Challenge, Outcome, Search};
use super::potentials::{Potentials, Proposed};
use super::{Checked, Judge, Stop, require, same_cost};
use crate::grid::{Cell, strips};
use crate::terrain::{Metric, Place};

/// The plain searches together take about one cell in this many, and each at least so many cells.
const SHARE_FOR_PLAIN_SEARCHES: usize = 16;
const LEAST_PLAIN_SEARCH: usize = if cfg!(test) { 2 } else { 256 };
/// A search by landmarks gives up after one cell in this many, which takes about as long as checking a potential.
const SHARE_FOR_A_GUIDED_SEARCH: usize = 8;
const ROUTES_FOR_A_LANDMARK: usize = if cfg!(test) { 2 } else { 16 };
const MOST_LANDMARKS: usize = 32;
const MOST_BYTES_OF_LANDMARKS: u64 = 1 << 30;
/// The share by which sums of the same costs may differ.
const ROUNDING: f64 = 1e-9;

/// What somebody says of a route. The fields are those of a [`Route`](crate::Route).
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct RouteClaim<'a> {
    pub from: &'a Place,
    pub to: &'a Place,
    pub cost: Option<f64>,
    pub path: &'a [Cell],
    pub jumps: usize,
}

impl<'a> RouteClaim<'a> {
    /// With no `cost`, the claim is that there is no route.
    pub fn new([from, to]: [&'a Place; 2], cost: Option<f64>, path: &'a [Cell], jumps: usize) -> Self {
        Self { from, to, cost, path, jumps }
    }
}

impl Judge<'_> {
    /// Tells whether all are proven the cheapest, which those under a `budget` or by a swept cost need not be.
    pub(super) fn routes(&self, claims: &[RouteClaim], budget: Option<f64>) -> Checked<bool> {
        if !self.terrain.moves().brush.is_wide() {
            return self.routes_over(self, claims, budget);
        }
        let places = Vec::from_iter(claims.iter().flat_map(|claim| [claim.from, claim.to]));
        self.on_positions(&places, |narrow, ends| {
            let ends = ends.as_chunks().0;
            let moved = claims.iter().zip(ends).map(|(claim, [from, to])| RouteClaim { from, to, ..*claim });
            self.routes_over(narrow, &Vec::from_iter(moved), budget)
        })
    }

    /// `lanes` is the terrain that the brush's position moves over.
    fn routes_over(&self, lanes: &Judge, claims: &[RouteClaim], budget: Option<f64>) -> Checked<bool> {
        let moves = self.terrain.moves();
        let are_least = budget.is_none() && !(moves.brush.is_wide() && moves.metric == Metric::Cells);
        let numbered = |route: usize, stop: Stop| match stop {
            Stop::Invalid(reason) if claims.len() > 1 => Stop::Invalid(format!("route {}: {reason}", route + 1)),
            other => other,
        };
        let (mut challenged, mut challenges) = (Vec::new(), Vec::new());
        for (route, claim) in claims.iter().enumerate() {
            self.walk(lanes, claim, budget).map_err(|stop| numbered(route, stop))?;
            let ceiling = match claim.cost {
                None => budget.map_or(f64::INFINITY, f64::next_up),
                Some(cost) if are_least => cost - (cost * ROUNDING / 2.0).min(0.25),
                Some(_) => continue,
            };
            challenged.push(route);
            challenges.push(Challenge { from: claim.from, to: claim.to, ceiling });
        }
        let (outcomes, mut has_room) = (lanes.settle_together(&challenges)?, true);
        for ((route, challenge), mut outcome) in challenged.into_iter().zip(challenges).zip(outcomes) {
            if outcome == Outcome::GaveUp && claims[route].cost.is_none() {
                outcome = lanes.settle_alone(challenge)?;
            } else if outcome == Outcome::GaveUp && has_room {
                outcome = self.if_there_is_room(lanes.settle_alone(challenge))?.unwrap_or(outcome);
                has_room = outcome != Outcome::GaveUp;
            }
            let Outcome::Found(found) = outcome else { continue };
            let reason = match (claims[route].cost, budget) {
                (Some(cost), _) if same_cost(cost, found) => continue,
                (Some(cost), _) => format!("the route costs {cost}, and there is one that costs {found}"),
                (None, Some(budget)) => format!("a route of cost {found} keeps to the budget of {budget}"),
                (None, None) => "it gives no path, but there is one".into(),
            };
            return Err(numbered(route, Stop::Invalid(reason)));
        }
        Ok(are_least && has_room)
    }

    fn walk(&self, lanes: &Judge, claim: &RouteClaim, budget: Option<f64>) -> Checked {
        let Some(cost) = claim.cost else {
            require!(claim.path.is_empty(), "there is a path, but no cost");
            return Ok(());
        };
        let budget = budget.unwrap_or(f64::INFINITY);
        require!(cost <= budget, "the route costs {cost}, and its budget is {budget}");
        if self.terrain.moves().brush.is_wide() {
            self.wide_path(lanes, [claim.from, claim.to], cost, claim.path, claim.jumps)
        } else {
            self.route(claim.from, claim.to, Some(cost), claim.path, claim.jumps)
        }
    }

    /// The outcome of each challenge, by a plain search or by landmarks.
    fn settle_together(&self, challenges: &[Challenge]) -> Checked<Vec<Outcome>> {
        let size = self.terrain.shape().size();
        let mut outcomes = vec![Outcome::GaveUp; challenges.len()];
        let allowance = (size / SHARE_FOR_PLAIN_SEARCHES / challenges.len().max(1)).max(LEAST_PLAIN_SEARCH);
        self.search_all(challenges, &mut outcomes, &Potentials::none(), allowance)?;

        let open = challenges.iter().zip(&outcomes).filter(|(_, outcome)| **outcome == Outcome::GaveUp);
        if let Some(landmarks) = self.landmarks(&Vec::from_iter(open.map(|(&challenge, _)| challenge)))? {
            self.search_all(challenges, &mut outcomes, &landmarks, size / SHARE_FOR_A_GUIDED_SEARCH)?;
        }

        Ok(outcomes)
    }

    /// Settles a challenge with a potential of its own.
    fn settle_alone(&self, challenge: Challenge) -> Checked<Outcome> {
        // A flood takes a bit for each cell, where a potential takes 64.
        if challenge.ceiling.is_infinite() {
            return Ok(if self.can_reach(challenge.from, challenge.to)? {
                Outcome::Found(f64::MAX)
            } else {
                Outcome::Nothing
            });
        }
        let mut own = Proposed::default();
        own.add(self, challenge.from, challenge.ceiling * (1.0 + ROUNDING))?;
        Search::new(self).run(challenge, &own.checked(self)?.estimate(self, challenge), usize::MAX)
    }

    /// Takes up, on every thread, the challenges that were given up.
    fn search_all(
        &self,
        challenges: &[Challenge],
        outcomes: &mut [Outcome],
        potentials: &Potentials,
        allowance: usize,
    ) -> Checked {
        let open = Vec::from_iter((0..challenges.len()).filter(|&at| outcomes[at] == Outcome::GaveUp));
        let next = AtomicUsize::new(0);
        let quiet = Judge { terrain: self.terrain, control: &self.control.on_progress(&|_| ()) };
        let shares = strips::map(0..rayon::current_num_threads().min(open.len()), |_| -> Checked<Vec<_>> {
            let (mut search, mut share) = (Search::new(&quiet), Vec::new());
            loop {
                let turn = next.fetch_add(1, Ordering::Relaxed);
                let Some(&at) = open.get(turn) else { return Ok(share) };
                self.control.advance("verifying", turn, open.len())?;
                share.push((at, search.run(challenges[at], &potentials.estimate(self, challenges[at]), allowance)?));
            }
        });
        for share in shares {
            share?.into_iter().for_each(|(at, outcome)| outcomes[at] = outcome);
        }
        Ok(())
    }

    /// Each landmark is the start of the challenge that those before it bound worst.
    fn landmarks(&self, challenges: &[Challenge]) -> Checked<Option<Potentials>> {
        let bytes = 8 * self.terrain.shape().size() as u64;
        let fit = |count: &usize| {
            *count as u64 * bytes <= MOST_BYTES_OF_LANDMARKS
                && self.control.reserve((*count as u64 + 4) * bytes).is_ok()
        };
        let most = (challenges.len() / ROUTES_FOR_A_LANDMARK).min(MOST_LANDMARKS);
        let Some(count) = (1..=most).rev().find(fit) else { return Ok(None) };
        let mut landmarks = Proposed::default();
        let mut open = Vec::from_iter(challenges.iter().map(|&challenge| (f64::INFINITY, challenge)));
        while landmarks.count() < count {
            open.retain_mut(|(shortfall, challenge)| {
                let least = landmarks.least_by_last(self, *challenge);
                *shortfall = shortfall.min(challenge.ceiling - least);
                least < challenge.ceiling
            });
            match open.iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, worst)) if landmarks.add(self, worst.from, f64::INFINITY)? => {}
                _ => break,
            }
        }
        landmarks.checked(self).map(Some)
    }
}
