//! The figures of a cost surface or a corridor, found again by Dijkstra's search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::jumps::Unreached;
use super::{Checked, Judge, require, same_cost};
use crate::Error;
use crate::terrain::Place;

/// A sum that passes a limit by under 1e-9 of it is within it. Between these two shares, it may be counted or not.
const SURELY_ROUNDING: f64 = 0.99e-9;
const PERHAPS_ROUNDING: f64 = 1.01e-9;

impl Judge<'_> {
    pub(super) fn distance(
        &self,
        sources: &[Place],
        max_cost: Option<f64>,
        reached: usize,
        max: Option<f64>,
    ) -> Checked {
        let limit = max_cost.unwrap_or(f64::INFINITY);
        let mut costs = self.surface(sources, false)?;
        let surely = count_within(&costs, limit, limit * SURELY_ROUNDING)?;
        let perhaps = count_within(&costs, limit, limit * PERHAPS_ROUNDING)?;
        require!((surely..=perhaps).contains(&reached), "{surely} cells are reached, not {reached}");
        costs.retain(|&cost| is_within(cost, limit, limit * PERHAPS_ROUNDING));
        costs.sort_unstable_by(f64::total_cmp);
        check_cost("the most costly cell reached", max, costs[..reached].last().copied())
    }

    pub(super) fn corridor(
        &self,
        from: &Place,
        to: &Place,
        slack: Option<f64>,
        cost: Option<f64>,
        cells: usize,
    ) -> Checked {
        let there = self.surface(std::slice::from_ref(from), false)?;
        let back = self.surface(std::slice::from_ref(to), self.terrain.slopes().is_some())?;
        let halves = self.terrain.shape().cells().zip(there).zip(back);
        let through: Vec<f64> = halves.map(|((cell, a), b)| a + (b - self.start_cost(cell))).collect();
        let best = through.iter().copied().filter(|cost| !cost.is_nan()).reduce(f64::min);
        let slack = slack.unwrap_or(f64::INFINITY);
        let limit = best.unwrap_or(0.0) + slack;
        let surely = count_within(&through, limit, slack * SURELY_ROUNDING)?;
        // The rounding of a whole path's cost shows in what it costs beyond the best.
        let perhaps = count_within(&through, limit, limit * PERHAPS_ROUNDING)?;
        check_cost("the best path", cost, best)?;
        require!((surely..=perhaps).contains(&cells), "{surely} cells are in the corridor, not {cells}");
        Ok(())
    }

    /// Each cell's cost: infinity if it overflowed, and NaN, which is within no limit, if there is no path.
    /// With `is_homeward`, each step costs what the step back does.
    fn surface(&self, sources: &[Place], is_homeward: bool) -> Checked<Vec<f64>> {
        let shape = self.terrain.shape();
        self.control.reserve(24 * shape.size() as u64)?;
        let mut best = vec![f64::NAN; shape.size()];
        let mut portals = Unreached::new(self.terrain);
        let mut visits = 0;
        // Costs are not negative, so their bits sort as they do.
        let mut heap = BinaryHeap::new();
        for source in sources {
            heap.extend(
                self.open_among(source).into_iter().map(|cell| Reverse((self.start_cost(cell).abs().to_bits(), cell))),
            );
        }
        while let Some(Reverse((bits, cell))) = heap.pop() {
            if !best[shape.index(cell)].is_nan() {
                continue;
            }
            self.visited(&mut visits)?;
            let paid = f64::from_bits(bits);
            best[shape.index(cell)] = paid;
            let priced = |(next, step)| Some((next, if is_homeward { self.step_cost(next, cell)? } else { step }));
            let moves =
                self.steps(cell).filter_map(priced).chain(portals.take(cell).into_iter().map(|next| (next, 0.0)));
            let onward = moves.chain(self.shortcuts(cell)).filter(|&(next, _)| best[shape.index(next)].is_nan());
            heap.extend(onward.map(|(next, step)| Reverse(((paid + step).to_bits(), next))));
        }
        Ok(best)
    }
}

fn check_cost(what: &str, claimed: Option<f64>, found: Option<f64>) -> Checked {
    let spell = |cost: Option<f64>| cost.map_or("null".into(), |cost| cost.to_string());
    let agrees = claimed.zip(found).map_or(claimed == found, |(claimed, found)| same_cost(claimed, found));
    require!(agrees, "{what} costs {}, not {}", spell(found), spell(claimed));
    Ok(())
}

/// How many costs are within a limit. One that overflowed is refused, unless the limit leaves it out.
fn count_within(costs: &[f64], limit: f64, rounding: f64) -> Checked<usize> {
    if limit.is_infinite() && costs.contains(&f64::INFINITY) {
        return Err(Error::overflow().into());
    }
    Ok(costs.iter().filter(|&&cost| is_within(cost, limit, rounding)).count())
}

/// A whole cost is exact, so it may pass the limit by no more than a small fraction.
fn is_within(cost: f64, limit: f64, rounding: f64) -> bool {
    let is_exact = cost.fract() == 0.0 && limit < 2f64.powi(53);
    cost - limit <= if is_exact { rounding.min(1e-3) } else { rounding }
}
