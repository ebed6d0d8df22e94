//! Chooses between factoring a system and iterating on it.
//!
//! A factoring's work grows faster than the nodes, but it makes each further problem cheap. The choice rests on
//! counts alone, and never on the machine.

use super::direct::{Dissection, Factors, LANES};
use super::solve::{System, unconverged};
use super::thin::ThinFactor;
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
/// The multiplications that reach every pair of places, over the cube of the nodes in their rims.
const AMONG_RIMS: f64 = 1.5;
/// Where no more than one node in so many is in a square of four, the circuit is one of thin passages.
const NODES_FOR_A_SQUARE: usize = 10;

/// A method to take whatever the counts say, so that tests reach each one on small systems.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Forced {
    Iterating,
    Thin,
    Rims,
}

impl System<'_> {
    fn is_forced(&self, method: Forced) -> bool {
        self.network.forced == Some(method)
    }
}

/// The factor of a system of thin passages, if it is one and the budget has room.
pub(super) fn factor_if_thin(system: System, control: &Control) -> Result<Option<ThinFactor>> {
    let (nodes, stride) = (system.unknowns(), system.network.layout.stride());
    let count_squares = || {
        let slots = &system.unknown[..system.network.layout.slots()];
        let corners = slots.iter().zip(&slots[1..]).zip(slots[stride..].iter().zip(&slots[stride + 1..]));
        corners.map(|((a, b), (c, d))| usize::from(a & b & c & d)).sum::<usize>()
    };
    let is_thin = nodes > FEW_NODES && count_squares() * NODES_FOR_A_SQUARE <= nodes;
    if !(is_thin || system.is_forced(Forced::Thin) && nodes > 0) {
        return Ok(None);
    }
    match ThinFactor::new(system, &control.holding(system.network.vector_bytes())) {
        Err(Error::Memory { .. }) => Ok(None),
        factor => factor,
    }
}

/// A dissection that keeps the rims of some places, if reducing the system to those is the quicker way to solve so many
/// pairs. That takes some `working` bytes beside the factors.
pub(super) fn dissection_keeping(
    system: System,
    rims: Vec<u32>,
    pairs: usize,
    working: u64,
    control: &Control,
) -> Result<Option<Dissection>> {
    let (nodes, among_rims) = (system.unknowns() as f64, AMONG_RIMS * (rims.len() as f64).powi(3));
    let is_worth_it = |multiplications: f64, bytes: u64| {
        let factoring = FACTORING_A_NODE * nodes + A_MULTIPLICATION * (multiplications + among_rims);
        factoring <= pairs as f64 * cost_of_iterating(system) && bytes + working <= MOST_BYTES
            || system.is_forced(Forced::Rims)
    };
    if system.is_forced(Forced::Iterating)
        || !is_worth_it(OPEN_GRID * nodes.powf(1.5), LEAST_BYTES_PER_NODE * nodes as u64)
    {
        return Ok(None);
    }
    let dissection = Dissection::keeping(system, rims, control)?;
    Ok(is_worth_it(dissection.root.work as f64, Factors::least_bytes(&dissection)).then_some(dissection))
}

/// The time that iterating takes for one problem.
fn cost_of_iterating(system: System) -> f64 {
    ITERATING_A_SLOT * system.network.len() as f64 + ITERATING_A_NODE * system.unknowns() as f64
}

/// A system's factors, if they are the quicker way to solve so many problems.
pub(super) fn factors_if_quicker(system: System, problems: usize, control: &Control) -> Result<Option<Factors>> {
    if system.is_forced(Forced::Iterating) {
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
