//! Whether a path can be walked, at its cost; or that none can.

use super::jumps::Unreached;
use super::{Checked, Judge, require, same_cost};
use crate::grid::{Cell, Mask};
use crate::terrain::{Kind, Place};

impl Judge<'_> {
    pub(super) fn route(&self, from: &Place, to: &Place, cost: Option<f64>, path: &[Cell], jumps: usize) -> Checked {
        let Some(cost) = cost else { return self.no_route(from, to, path) };
        let price = self.price_of_path(from, to, path, jumps)?;
        require!(same_cost(cost, price), "the path costs {price}, not {cost}");
        Ok(())
    }

    pub(super) fn no_route(&self, from: &Place, to: &Place, path: &[Cell]) -> Checked {
        require!(path.is_empty(), "there is a path, but no cost");
        let reached = self.reachable(self.open_among(from))?;
        require!(!to.cells().any(|cell| reached.contains(cell)), "it gives no path, but there is one");
        Ok(())
    }

    /// What a path costs, if it goes between the places by allowed moves.
    pub(super) fn price_of_path(&self, from: &Place, to: &Place, path: &[Cell], jumps: usize) -> Checked<f64> {
        for &cell in path {
            require!(self.terrain.shape().contains(cell), "{cell} is off the grid");
            require!(self.terrain.kind(cell) != Kind::Barrier, "{cell} is a barrier");
        }
        require!(path.first().is_some_and(|&cell| from.contains(cell)), "the path does not begin at the start");
        require!(path.last().is_some_and(|&cell| to.contains(cell)), "the path does not end at the target");

        let mut price = self.start_cost(path[0]);
        let mut sure_jumps = 0;
        let mut either = Vec::new();
        for (&cell, &next) in path.iter().zip(&path[1..]) {
            match (self.step_cost(cell, next), self.is_jump(cell, next)) {
                (Some(step), true) => either.push(step),
                (Some(step), false) => price += step,
                (None, is_jump) => {
                    let is_steep = !is_jump && self.is_too_steep(cell, next);
                    require!(!is_steep, "the step from {cell} to {next} is steeper than is allowed");
                    require!(is_jump, "no move leads from {cell} to {next}");
                    sure_jumps += 1;
                }
            }
        }
        require!(
            (sure_jumps..=sure_jumps + either.len()).contains(&jumps),
            "the path makes {sure_jumps} jumps, not {jumps}"
        );
        let most = self.terrain.moves().max_jumps.unwrap_or(usize::MAX);
        require!(jumps <= most, "the path makes {jumps} jumps, and {most} are allowed");
        // Between portals a step apart, the jumps left over stand for the most costly steps.
        either.sort_by(|a, b| b.total_cmp(a));
        Ok(price + either[jumps - sure_jumps..].iter().sum::<f64>())
    }

    /// Floods on foot, then again after each round of jumps that is allowed.
    fn reachable(&self, mut starts: Vec<Cell>) -> Checked<Mask> {
        let mut seen = Mask::new(self.terrain.shape());
        let mut portals = Unreached::new(self.terrain);
        for _ in 0..=self.terrain.moves().max_jumps.unwrap_or(usize::MAX) {
            self.flood(&mut seen, std::mem::take(&mut starts), |cell, found| {
                found.extend(self.steps(cell).map(|(next, _)| next));
                starts.extend(portals.take(cell));
            })?;
            if starts.is_empty() {
                break;
            }
        }
        Ok(seen)
    }
}
