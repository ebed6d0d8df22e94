//! Chooses between factoring a system and iterating on it.
//!
//! A factoring's work grows faster than the nodes, but it makes each further problem cheap. The choice rests on
//! counts alone, and never on the machine.

use super::direct::{Dissection, Factors, LANES};
use super::solve::{System, unconverged};
use crate::{Control, Error, Result, Setting, message};

/// Rough costs in nanoseconds on one core, of which only the ratios count.
const ITERATING_A_SLOT: f64 = 250.0;
const ITERATING_A_NODE: f64 = 700.0;
const FACTORING_A_NODE: f64 = 1500.0;
const A_MULTIPLICATION: f64 = 0.15;
/// The multiplications of factoring an open grid, over its nodes to the power 1.5.
const OPEN_GRID: f64 = 10.0;
/// So few nodes take a blink either way, and factoring them is the more exact.
const FEW_NODES: usize = 12_000;
/// Larger factors would crowd a machine where iterating fits with ease.
const MOST_BYTES: u64 = 6 << 30;
/// Fewer than a node of any factoring takes.
const LEAST_BYTES_PER_NODE: u64 = 400;

#[cfg(test)]
thread_local! {
    /// Lets tests iterate on small systems too.
    pub(super) static ITERATES: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// The time that iterating takes for one problem.
pub(super) fn cost_of_iterating(system: System) -> f64 {
    ITERATING_A_SLOT * system.network.len() as f64 + ITERATING_A_NODE * system.unknowns() as f64
}

/// A system's factors, if they are the quicker way to solve so many problems.
pub(super) fn factors_if_quicker(system: System, problems: usize, control: &Control) -> Result<Option<Factors>> {
    #[cfg(test)]
    if ITERATES.get() {
        return Ok(None);
    }
    let nodes = system.unknowns();
    let iterating = problems as f64 * cost_of_iterating(system);
    let is_quicker = |multiplications: f64| {
        let ordinary = if nodes <= FEW_NODES { 0.0 } else { FACTORING_A_NODE * nodes as f64 };
        ordinary + A_MULTIPLICATION * multiplications <= iterating
    };
    if !is_quicker(OPEN_GRID * (nodes as f64).powf(1.5)) || LEAST_BYTES_PER_NODE * nodes as u64 > MOST_BYTES {
        return Ok(None);
    }
    let held = &control.holding((2 * problems.min(LANES) as u64 - 1) * system.network.vector_bytes());
    let factors = Dissection::new(system, held).and_then(|dissection| {
        // Hubs that span the grid make fronts larger than an open grid's.
        let is_worth_it = is_quicker(dissection.root.work as f64) && Factors::least_bytes(&dissection) <= MOST_BYTES;
        is_worth_it.then(|| Factors::new(system, dissection, held)).transpose()
    });
    match factors {
        Err(Error::Memory { .. }) if problems > 1 => {
            let why = " leaves no room to factor the circuit, so each run is solved alone, which is slower";
            control.warn(&message!(Setting::new("max_memory"), why));
            Ok(None)
        }
        factors => factors,
    }
}

/// The factors of a system on which iterating cannot start, or fell short with this residual.
pub(super) fn factors_as_last_resort(system: System, residual: Option<f64>, control: &Control) -> Result<Factors> {
    let control = &control.holding(system.network.vector_bytes());
    if LEAST_BYTES_PER_NODE * system.unknowns() as u64 <= MOST_BYTES {
        let dissection = Dissection::new(system, control)?;
        if Factors::least_bytes(&dissection) <= MOST_BYTES {
            return Factors::new(system, dissection, control);
        }
    }
    Err(unconverged(residual))
}
