//! The first pass by vector sweeps, which stop at the target's cost.

use super::outward::Outcome;
use crate::grid::{bytes_for, bytes_of, filled};
use crate::search::{Sweeps, Travel};
use crate::terrain::Place;
use crate::{Control, Result};

/// Sweeps give up once they lag behind a queue by the time it takes for one cell in this many.
const CELLS_FOR_ONE_OF_LAG: usize = if cfg!(test) { 1 } else { 16 };

#[derive(Debug, Default)]
pub(super) struct Swept {
    totals: Vec<f64>,
    /// Only the totals below this are final.
    ceiling: f64,
}

impl Swept {
    /// What the last search found a cell to cost. Past the target it is a lower bound.
    #[inline(always)]
    pub(super) fn cost(&self, index: usize) -> f64 {
        self.totals[index].min(self.ceiling)
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of(&self.totals)
    }

    pub(super) fn search(&mut self, travel: &Travel, [from, to]: [&Place; 2], control: &Control) -> Result<Outcome> {
        let shape = travel.ground.shape();
        control.reserve(bytes_for::<f64>(shape.size()))?;
        self.totals.fill(f64::INFINITY);
        if self.totals.is_empty() {
            self.totals = filled(shape.size(), f64::INFINITY);
        }
        let mut sweeps = Sweeps::new(travel);
        let mut reached = 0;
        travel.for_each_start(from, |cell, cost| {
            self.totals[shape.index(cell)] = cost;
            sweeps.wake(cell, cost);
        });
        sweeps.crew.allow(shape.size() / CELLS_FOR_ONE_OF_LAG);
        loop {
            let least = to.cells().map(|cell| self.totals[shape.index(cell)]).fold(f64::INFINITY, f64::min);
            self.ceiling = least.next_up();
            if sweeps.crew.settled() {
                return Ok(if least.is_finite() { Outcome::Reached(least) } else { Outcome::Unreachable });
            }
            if sweeps.crew.behind() {
                return Ok(Outcome::Long);
            }
            reached += sweeps.run(&mut self.totals, self.ceiling);
            control.advance("routing", reached, shape.size())?;
        }
    }
}
