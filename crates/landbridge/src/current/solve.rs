//! Finds a network's voltages, and holds every method to the same test of its residual.
//!
//! A method only proposes corrections. What Kirchhoff's current law still lacks is then worked out afresh from the
//! network, and corrected again until it is small, or until rounding alone is left.

use super::choice;
use super::direct::{Factors, LANES};
use super::flows::{greatest, sum_of};
use super::multigrid::Multigrid;
use super::network::Network;
use super::thin::ThinFactor;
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
    /// What flows between the held nodes, or the norm of the amperes that are fed.
    pub current: f64,
}

impl Residual {
    /// Judges the residual that a full correction left: its norm if it is small enough, that as an error if it has
    /// stopped falling, and `None` if another correction is due.
    pub fn outcome(self, before: Self) -> Option<Result<f64, f64>> {
        let has_stalled = self.norm.is_nan() || self.norm > 0.5 * before.norm;
        if self.norm <= TOLERANCE || has_stalled && self.worst <= WORST_NODE {
            Some(Ok(self.norm))
        } else {
            has_stalled.then_some(Err(self.norm))
        }
    }
}

/// A network, and the nodes whose voltages are sought. Each of those is joined to a held node or a leak.
#[derive(Clone, Copy)]
pub(super) struct System<'a> {
    pub network: &'a Network,
    pub unknown: &'a [bool],
}

impl System<'_> {
    pub fn unknowns(&self) -> usize {
        self.unknown.iter().map(|&is_unknown| usize::from(is_unknown)).sum()
    }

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
        Residual { norm: share(squares.iter().sum::<f64>().sqrt()), worst: share(greatest(&worst)), current }
    }
}

/// Solves any number of problems on one system.
pub(super) struct Solver<'a> {
    system: System<'a>,
    method: Method<'a>,
}

enum Method<'a> {
    Direct(Factors),
    Thin(Box<ThinFactor>),
    Iterative(Box<Multigrid<'a>>),
}

impl<'a> Method<'a> {
    /// The quicker of the two that serve any circuit.
    fn general(system: System<'a>, problems: usize, control: &Control) -> Result<Self> {
        Ok(match choice::factors_if_quicker(system, problems, control)? {
            Some(factors) => Self::Direct(factors),
            None => match Multigrid::new(system, control)? {
                Some(multigrid) => Self::Iterative(Box::new(multigrid)),
                None => Self::Direct(choice::factors_as_last_resort(system, None, control)?),
            },
        })
    }
}

impl<'a> Solver<'a> {
    /// Prepares for so many problems, by the method that should be quicker. The control holds one's voltages already.
    fn new(system: System<'a>, problems: usize, control: &Control) -> Result<Self> {
        let method = match choice::factor_if_thin(system, control)? {
            Some(factor) => Method::Thin(Box::new(factor)),
            None => Method::general(system, problems, control)?,
        };
        Ok(Self { system, method })
    }

    /// Solves one problem, and gives its relative residual.
    pub fn solve_one(system: System<'a>, problem: &mut Problem, control: &Control) -> Result<f64> {
        Self::new(system, 1, control)?.solve(std::slice::from_mut(problem), control)
    }

    /// The same by factoring, if that fits. It leaves only rounding where no current flows.
    pub fn solve_finely(system: System<'a>, problem: &mut Problem, control: &Control) -> Result<f64> {
        match choice::factors_as_last_resort(system, None, control) {
            Ok(factors) => {
                Self { system, method: Method::Direct(factors) }.solve(std::slice::from_mut(problem), control)
            }
            Err(Error::Cancelled) => Err(Error::Cancelled),
            Err(_) => Self::solve_one(system, problem, control),
        }
    }

    /// Solves one problem, unless a guess at the unknown voltages is already good enough.
    pub fn solve_from(
        system: System<'a>,
        problem: &mut Problem,
        mut guess: Vec<f64>,
        control: &Control,
    ) -> Result<f64> {
        for ((volts, &guessed), &is_unknown) in problem.volts.iter_mut().zip(&guess).zip(system.unknown) {
            *volts = if is_unknown { guessed } else { *volts };
        }
        let residual = system.residual(problem, &mut guess).norm;
        drop(guess);
        debug_assert!(residual < 1e-3, "only rounding can spoil a guess");
        if residual <= TOLERANCE { Ok(residual) } else { Self::solve_one(system, problem, control) }
    }

    /// Solves so many problems, and hands on the voltages of each in turn. Gives the worst relative residual.
    pub fn solve_each(
        system: System<'a>,
        count: usize,
        pose: impl Fn(usize) -> Problem,
        mut take: impl FnMut(usize, Vec<f64>) -> Result<()>,
        control: &Control,
    ) -> Result<f64> {
        let control = &control.holding(system.network.vector_bytes());
        let mut solver = Self::new(system, count, control)?;
        let batch = if matches!(solver.method, Method::Direct(_)) { LANES } else { 1 };
        let mut worst = 0.0;
        for first in (0..count).step_by(batch) {
            control.advance("solving", first, count)?;
            let mut problems: Vec<_> = (first..count.min(first + batch)).map(&pose).collect();
            worst = solver.solve(&mut problems, &control.unreported())?.max(worst);
            (first..).zip(problems).try_for_each(|(number, problem)| take(number, problem.volts))?;
        }
        Ok(worst)
    }

    /// Solves a batch of problems, and gives the worst relative residual. Where a method falls short, the next takes over.
    fn solve(&mut self, problems: &mut [Problem], control: &Control) -> Result<f64> {
        let system = self.system;
        let outcome = match &self.method {
            Method::Direct(factors) => {
                refine(system, |left, problems| factors.correct(left, problems), problems, control)
            }
            Method::Thin(factor) => refine(system, |left, problems| factor.correct(left, problems), problems, control),
            // Within the pool, its thousands of short parallel loops wake no sleeping thread.
            Method::Iterative(multigrid) => rayon::scope(|_| multigrid.solve(&mut problems[0], control)),
        };
        let residual = match outcome? {
            Ok(residual) => return Ok(residual),
            Err(residual) => residual,
        };
        self.method = match &self.method {
            Method::Direct(_) => return Err(unconverged(Some(residual))),
            Method::Thin(factor) => Method::general(system, 1, &control.holding(factor.bytes()))?,
            Method::Iterative(multigrid) => {
                let control = &control.holding(multigrid.bytes());
                Method::Direct(choice::factors_as_last_resort(system, Some(residual), control)?)
            }
        };
        problems[0].volts.iter_mut().zip(system.unknown).filter(|it| *it.1).for_each(|(volts, _)| *volts = 0.0);
        self.solve(problems, control)
    }
}

/// Corrects the problems' voltages until each is settled. Gives the worst residual, as an error if it is too large.
fn refine(
    system: System,
    correct: impl Fn(&[Vec<f64>], &mut [Problem]),
    problems: &mut [Problem],
    control: &Control,
) -> Result<Result<f64, f64>> {
    let mut left: Vec<Vec<f64>> = problems.iter().map(|_| zeroed(system.network.len())).collect();
    let mut before: Vec<Residual> = Vec::new();
    for round in 0..=MOST_ROUNDS {
        control.check()?;
        let residuals = problems.iter().zip(&mut left).map(|(problem, left)| system.residual(problem, left));
        let residuals: Vec<_> = residuals.collect();
        let outcomes = residuals.iter().zip(&before).map(|(&now, &before)| now.outcome(before));
        // The first correction may leave more than it found, where rounding alone is left.
        let outcomes = outcomes.map(|outcome| outcome.filter(|outcome| outcome.is_ok() || round > 1));
        if let Some(outcomes) = outcomes.collect::<Option<Vec<_>>>().filter(|_| round > 0) {
            let norms = outcomes.into_iter().collect::<Result<Vec<_>, _>>();
            return Ok(norms.map(|norms| greatest(&norms)));
        }
        before = residuals;
        correct(&left, problems);
    }
    Ok(Err(greatest(&Vec::from_iter(before.iter().map(|residual| residual.norm)))))
}

pub(super) fn unconverged(residual: Option<f64>) -> Error {
    let residual = residual.map_or(String::new(), |residual| format!(" (its relative residual is {residual:.1e})"));
    Error::Input(format!(
        "the current did not converge{residual}: the costs span too wide a range. \
         Give the cheapest cells the cost 0, or make the dearest barriers"
    ))
}
