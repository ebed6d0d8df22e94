//! Whether a path can be walked, at its cost; or that none can.

use super::jumps::Unreached;
use super::{Checked, Judge, Stop, require, same_cost};
use crate::grid::{Cell, Mask};
use crate::terrain::{Kind, Place};

/// What a path costs, and how much of that its shortcuts cost of themselves.
pub(super) struct Price {
    pub whole: f64,
    pub fares: f64,
}

impl Judge<'_> {
    pub(super) fn route(&self, from: &Place, to: &Place, cost: Option<f64>, path: &[Cell], jumps: usize) -> Checked {
        let Some(cost) = cost else { return self.no_route(from, to, path) };
        let price = self.price_of_path(from, to, path, jumps)?.whole;
        require!(same_cost(cost, price), "the path costs {price}, not {cost}");
        Ok(())
    }

    pub(super) fn no_route(&self, from: &Place, to: &Place, path: &[Cell]) -> Checked {
        require!(path.is_empty(), "there is a path, but no cost");
        require!(!self.can_reach(from, to)?, "it gives no path, but there is one");
        Ok(())
    }

    pub(super) fn can_reach(&self, from: &Place, to: &Place) -> Checked<bool> {
        let reached = self.reachable(self.open_among(from))?;
        Ok(to.cells().any(|cell| reached.contains(cell)))
    }

    /// What a path costs, if it goes between the places by allowed moves.
    pub(super) fn price_of_path(&self, from: &Place, to: &Place, path: &[Cell], jumps: usize) -> Checked<Price> {
        for &cell in path {
            require!(self.terrain.shape().contains(cell), "{cell} is off the grid");
            require!(self.terrain.kind(cell) != Kind::Barrier, "{cell} is a barrier");
        }
        require!(path.first().is_some_and(|&cell| from.contains(cell)), "the path does not begin at the start");
        require!(path.last().is_some_and(|&cell| to.contains(cell)), "the path does not end at the target");

        let mut price = Price { whole: self.start_cost(path[0]), fares: 0.0 };
        let mut sure_jumps = 0;
        // The cost of a move as a step, as a jump, and of that jump alone.
        let mut either = Vec::new();
        for (&cell, &next) in path.iter().zip(&path[1..]) {
            match (self.step_cost(cell, next), self.fare(cell, next)) {
                (Some(step), Some(fare)) => either.push((step, fare + self.start_cost(next), fare)),
                (Some(step), None) => price.whole += step,
                (None, Some(fare)) => {
                    price = Price { whole: price.whole + (fare + self.start_cost(next)), fares: price.fares + fare };
                    sure_jumps += 1;
                }
                (None, None) => {
                    require!(
                        !self.is_too_steep(cell, next),
                        "the step from {cell} to {next} is steeper than is allowed"
                    );
                    return Err(Stop::Invalid(format!("no move leads from {cell} to {next}")));
                }
            }
        }
        require!(
            (sure_jumps..=sure_jumps + either.len()).contains(&jumps),
            "the path makes {sure_jumps} jumps, not {jumps}"
        );
        let most = self.terrain.moves().max_jumps.unwrap_or(usize::MAX);
        require!(jumps <= most, "the path makes {jumps} jumps, and {most} are allowed");
        // Where a jump's ends are a step apart, the jumps left over are made where they save most.
        either.sort_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0)));
        let (jumped, walked) = either.split_at(jumps - sure_jumps);
        let rest: f64 = jumped.iter().map(|it| it.1).chain(walked.iter().map(|it| it.0)).sum();
        Ok(Price { whole: price.whole + rest, fares: jumped.iter().fold(price.fares, |sum, it| sum + it.2) })
    }

    /// Floods on foot, then again after each round of jumps that is allowed.
    fn reachable(&self, mut starts: Vec<Cell>) -> Checked<Mask> {
        let mut seen = Mask::new(self.terrain.shape());
        let mut portals = Unreached::new(self.terrain);
        for _ in 0..=self.terrain.moves().max_jumps.unwrap_or(usize::MAX) {
            self.flood(&mut seen, std::mem::take(&mut starts), |cell, found| {
                found.extend(self.steps(cell).map(|(next, _)| next));
                starts.extend(portals.take(cell).into_iter().chain(self.shortcuts(cell).map(|(next, _)| next)));
            })?;
            if starts.is_empty() {
                break;
            }
        }
        Ok(seen)
    }
}
