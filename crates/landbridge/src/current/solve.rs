//! Finds a network's voltages, and holds every method to the same test of its residual.
//!
//! A method only proposes corrections. What Kirchhoff's current law still lacks is then worked out afresh from the
//! network, and corrected again until it is small, or until rounding alone is left.

use super::direct::{Dissection, Factors, LANES};
use super::flows::{greatest, sum_of};
use super::network::Network;
use crate::grid::zeroed;
use crate::{Control, Error, Result};

/// A residual of this share of the current ends a solve.
pub(super) const TOLERANCE: f64 = 1e-7;
/// Where rounding keeps a residual above that, no one node may be out by more than this share.
const WORST_NODE: f64 = 2e-6;
const MOST_ROUNDS: usize = 6;

/// One run's equations.
pub(super) struct Problem {
    /// By node: the voltages of the nodes that are held, and the answer on the rest.
    pub volts: Vec<f64>,
    /// The amperes into nodes that are not held, each named once. With none, held nodes are at 0 or 1 volt.
    pub fed: Vec<(u32, f64)>,
}

impl Problem {
    /// With every held node at 0 volts.
    pub fn feeding(network: &Network, fed: Vec<(u32, f64)>) -> Self {
        Self { volts: zeroed(network.len()), fed }
    }

    /// With some nodes held at 1 volt.
    pub fn holding(network: &Network, raised: impl IntoIterator<Item = u32>) -> Self {
        let mut problem = Self::feeding(network, Vec::new());
        raised.into_iter().for_each(|node| problem.volts[node as usize] = 1.0);
        problem
    }
}

/// How far a problem's voltages are from balancing each node.
#[derive(Debug, Clone, Copy)]
pub(super) struct Residual {
    /// The Euclidean norm of the nodes' imbalances, over `current`.
    pub norm: f64,
    /// The greatest of them, over `current`.
    pub worst: f64,
}

/// A network, and the nodes whose voltages are sought. Each of those is joined to a held node or a leak.
#[derive(Clone, Copy)]
pub(super) struct System<'a> {
    pub network: &'a Network,
    pub unknown: &'a [bool],
}

impl System<'_> {
    /// Writes the amperes that each node has left over.
    pub fn residual(&self, problem: &Problem, left: &mut [f64]) -> Residual {
        let network = self.network;
        let parts = network.for_chunks(
            left,
            #[inline(always)]
            |nodes, left| {
                network.sum_around(nodes.clone(), &problem.volts, left, |conductance, drop| -conductance * drop);
                let first = problem.fed.partition_point(|&(node, _)| (node as usize) < nodes.start);
                for &(node, amperes) in problem.fed[first..].iter().take_while(|fed| (fed.0 as usize) < nodes.end) {
                    left[node as usize - nodes.start] += amperes;
                }
                for (left, &is_unknown) in left.iter_mut().zip(&self.unknown[nodes]) {
                    *left = if is_unknown { *left } else { 0.0 };
                }
                (sum_of(left, left, |a, b| a * b), greatest(left))
            },
        );
        let current = match problem.fed.is_empty() {
            true => network.power(&problem.volts),
            false => problem.fed.iter().map(|(_, amperes)| amperes * amperes).sum::<f64>().sqrt(),
        };
        let share = |amperes: f64| if amperes == 0.0 { 0.0 } else { amperes / current };
        let (squares, worst): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        Residual { norm: share(squares.iter().sum::<f64>().sqrt()), worst: share(greatest(&worst)) }
    }
}

/// Solves any number of problems on one system.
pub(super) struct Solver<'a> {
    system: System<'a>,
    factors: Factors,
}

impl<'a> Solver<'a> {
    /// The most problems that are worth solving together.
    pub const BATCH: usize = LANES;

    /// Prepares for so many problems. The control holds the memory of their voltages already.
    pub fn new(system: System<'a>, problems: usize, control: &Control) -> Result<Self> {
        let control = &control.holding(problems.min(Self::BATCH) as u64 * system.network.vector_bytes());
        let factors = Factors::new(system, Dissection::new(system, control)?, control)?;
        Ok(Self { system, factors })
    }

    /// Solves one problem, and gives its relative residual.
    pub fn solve_one(system: System<'a>, problem: &mut Problem, control: &Control) -> Result<f64> {
        Self::new(system, 1, control)?.solve(std::slice::from_mut(problem), control)
    }

    /// Solves so many problems, and hands on the voltages of each in turn. Gives the worst relative residual.
    pub fn solve_each(
        system: System<'a>,
        count: usize,
        pose: impl Fn(usize) -> Problem,
        mut take: impl FnMut(usize, Vec<f64>) -> Result<()>,
        control: &Control,
    ) -> Result<f64> {
        let control = &control.holding(count.min(Self::BATCH) as u64 * system.network.vector_bytes());
        let mut solver = Self::new(system, count, control)?;
        let mut worst = 0.0;
        for first in (0..count).step_by(Self::BATCH) {
            control.advance("solving", first, count)?;
            let mut problems: Vec<_> = (first..count.min(first + Self::BATCH)).map(&pose).collect();
            worst = solver.solve(&mut problems, &control.unreported())?.max(worst);
            (first..).zip(problems).try_for_each(|(number, problem)| take(number, problem.volts))?;
        }
        Ok(worst)
    }

    /// Solves up to a batch of problems, and gives the worst relative residual.
    pub fn solve(&mut self, problems: &mut [Problem], control: &Control) -> Result<f64> {
        let mut left: Vec<Vec<f64>> = problems.iter().map(|_| zeroed(self.system.network.len())).collect();
        let mut before = f64::INFINITY;
        for round in 0.. {
            control.check()?;
            let residuals = problems.iter().zip(&mut left).map(|(problem, left)| self.system.residual(problem, left));
            let (norms, worsts): (Vec<_>, Vec<_>) = residuals.map(|found| (found.norm, found.worst)).unzip();
            let (norm, worst) = (greatest(&norms), greatest(&worsts));
            let has_stalled = round == MOST_ROUNDS || round > 1 && (norm.is_nan() || norm > 0.5 * before);
            if norm == 0.0 || round > 0 && norm <= TOLERANCE || has_stalled && worst <= WORST_NODE {
                return Ok(norm);
            } else if has_stalled {
                return Err(unconverged(norm));
            }
            before = norm;
            self.factors.correct(&left, problems);
        }
        unreachable!("the last round has stalled")
    }
}

fn unconverged(residual: f64) -> Error {
    Error::Input(format!(
        "the current did not converge (its relative residual is {residual:.1e}): the costs span too wide a range. \
         Give the cheapest cells the cost 0, or make the dearest barriers"
    ))
}
