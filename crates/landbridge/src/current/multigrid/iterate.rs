//! Flexible conjugate gradients on the finest level.
//!
//! The residual that the iteration carries is in `f32`, and drifts. So it runs in *legs*: each starts from the true
//! residual, and ends before the drift could matter.

use super::Multigrid;
use super::coarse::quotient;
use crate::current::flows::{greatest, sum_of};
use crate::current::solve::{Problem, Residual, TOLERANCE};
use crate::grid::zeroed;
use crate::{Control, Result};

/// A leg ends when its residual has fallen to this share of its greatest.
const LEG: f64 = 1e-4;
/// A small residual says little of the voltages on costly cells. So the last step must also have moved no node by more
/// than this share of the greatest voltage.
const LAST_STEP: f64 = 3e-7;
const MOST_STEPS: usize = 300;
const MOST_LEGS: usize = 20;

/// By node, in the stencil's scale.
struct Search {
    /// The amperes that one of `left` stands for.
    unit: f64,
    left: Vec<f32>,
    smoothed: Vec<f32>,
    direction: Vec<f32>,
    /// What flows out at the direction's voltages, and the power that those take.
    outflows: Vec<f32>,
    scratch: Vec<f32>,
    power: f64,
}

impl Multigrid<'_> {
    /// Solves a problem, and gives its residual; or, where it does not converge, the residual as an error.
    pub fn solve(&self, problem: &mut Problem, control: &Control) -> Result<Result<f64, f64>> {
        let system = self.stencil.system;
        let mut exact = zeroed(system.network.len());
        let mut residual = system.residual(problem, &mut exact);
        let [left, smoothed, direction, outflows, scratch] = [exact.len(); 5].map(zeroed);
        let unit = residual.norm * residual.current;
        let mut search = Search { unit, left, smoothed, direction, outflows, scratch, power: 0.0 };
        let (mut steps, mut done) = (0..MOST_STEPS, 0);
        for _ in 0..MOST_LEGS {
            if residual.norm == 0.0 {
                return Ok(Ok(0.0));
            }
            system.network.for_chunks(&mut search.left, |nodes, left| {
                left.iter_mut().zip(&exact[nodes]).for_each(|(left, exact)| *left = (exact * (1.0 / unit)) as f32);
            });
            let mut peak = residual.norm;
            let is_settled = loop {
                control.advance("solving", done, 100)?;
                let (amperes, moved) = self.step(&mut search, &mut problem.volts);
                let norm = amperes / residual.current;
                if steps.next().is_none() || !norm.is_finite() {
                    return Ok(Err(norm));
                }
                done = done.max((100.0 * norm.log(TOLERANCE)) as usize);
                peak = peak.max(norm);
                if norm == 0.0 || norm <= 0.9 * TOLERANCE && moved <= LAST_STEP {
                    break true;
                } else if norm <= LEG * peak && norm > TOLERANCE {
                    break false;
                }
            };
            let before = std::mem::replace(&mut residual, system.residual(problem, &mut exact));
            if let Some(outcome) = Residual::outcome(residual, before).filter(|_| is_settled) {
                return Ok(outcome);
            }
        }
        Ok(Err(residual.norm))
    }

    /// Gives the norm of the amperes that are left, and the most that a node moved, over the greatest voltage.
    fn step(&self, search: &mut Search, volts: &mut [f64]) -> (f64, f64) {
        let (stencil, network) = (&self.stencil, self.stencil.system.network);
        let Search { unit, left, smoothed, direction, outflows, scratch, power } = search;
        self.cycle(left, smoothed, scratch);
        let overlaps = network.for_chunks(
            direction,
            #[inline(always)]
            |nodes, _| dot(&smoothed[nodes.clone()], &outflows[nodes]),
        );
        let shared = quotient(overlaps.iter().sum(), *power) as f32;
        network.for_chunks(
            direction,
            #[inline(always)]
            |nodes, direction| {
                direction.iter_mut().zip(&smoothed[nodes]).for_each(|(old, new)| *old = new - shared * *old)
            },
        );
        let parts = network.for_chunks(
            outflows,
            #[inline(always)]
            |nodes, outflows| {
                for (first, outflows) in nodes.clone().step_by(1024).zip(outflows.chunks_mut(1024)) {
                    stencil.outflows(first, direction, outflows);
                }
                let direction = &direction[nodes.clone()];
                (dot(direction, outflows), dot(direction, &left[nodes]))
            },
        );
        *power = parts.iter().map(|part| part.0).sum();
        let step = quotient(parts.iter().map(|part| part.1).sum(), *power);
        let squares = network.for_chunks(
            left,
            #[inline(always)]
            |nodes, left| {
                left.iter_mut().zip(&outflows[nodes]).for_each(|(left, outflow)| *left -= step as f32 * outflow);
                dot(left, left)
            },
        );
        let in_volts = step * *unit * stencil.scale;
        let extremes = network.for_chunks(
            volts,
            #[inline(always)]
            |nodes, volts| {
                let direction = &direction[nodes];
                volts.iter_mut().zip(direction).for_each(|(volts, &by)| *volts += in_volts * f64::from(by));
                let farthest = f32::from_bits(direction.iter().fold(0, |most, by| by.abs().to_bits().max(most)));
                (in_volts * f64::from(farthest), greatest(volts))
            },
        );
        let (moved, volts): (Vec<_>, Vec<_>) = extremes.into_iter().unzip();
        (*unit * squares.iter().sum::<f64>().sqrt(), greatest(&moved) / greatest(&volts))
    }
}

#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f64 {
    sum_of(a, b, |a, b| f64::from(a) * f64::from(b))
}
