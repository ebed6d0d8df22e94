//! One run from sources on any cells to grounds.

use super::network::{NO_NODE, Network};
use super::solve::{Problem, Solver, System};
use super::{Circuit, DrainedCurrent};
use crate::error::refuse;
use crate::grid::{bytes_of, zeroed};
use crate::{Control, Place, Result};

/// Where current leaves a circuit.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Grounds<'a> {
    /// A place, which is one node at 0 volts.
    Place(&'a Place),
    /// Each cell's resistance to the ground, row by row: 0 holds it at 0 volts, and NaN or infinity gives it none.
    /// What a cell passes to the ground counts in its current.
    Resistances(&'a [f64]),
}

impl Circuit<'_> {
    /// Puts some amperes, of either sign, into each cell, row by row. NaN and infinity count as 0, and amperes that
    /// reach no ground are dropped.
    pub fn drain(&self, amperes: &[f64], grounds: Grounds, control: &Control) -> Result<DrainedCurrent> {
        self.check_map("sources", amperes)?;
        let tied = if let Grounds::Place(place) = grounds { std::slice::from_ref(place) } else { &[] };
        self.check(tied, control)?;
        let mut network = Network::of(self, tied, control)?;
        control.reserve(network.bytes() + 6 * network.vector_bytes())?;
        let held = match grounds {
            Grounds::Place(place) => network.nodes_of(place),
            Grounds::Resistances(resistances) => self.add_leaks(&mut network, resistances)?,
        };
        let amperes = network.layout.cell_slots().zip(amperes.iter().copied());
        let run = drain(&network, amperes, &held, Care::Usual, &control.holding(network.bytes() + bytes_of(&held)))?;
        let currents = network.currents(&run.volts);
        let (current, voltage) = (network.map(|node| currents[node]), network.map_where(&run.joined, &run.volts));
        Ok(DrainedCurrent { amperes: run.amperes, current, voltage, residual: run.residual })
    }

    /// Gives a network its leaks, and lists the nodes that have no resistance to the ground at all.
    fn add_leaks(&self, network: &mut Network, resistances: &[f64]) -> Result<Vec<u32>> {
        self.check_map("resistances to the ground", resistances)?;
        let (mut leaks, mut held) = (zeroed::<f64>(network.len()), Vec::new());
        for (slot, &resistance) in network.layout.cell_slots().zip(resistances) {
            let node = network.nodes[slot];
            if node == NO_NODE || !resistance.is_finite() {
                continue;
            } else if resistance < 0.0 {
                refuse!("the resistance to the ground at {} is negative: {resistance}", network.layout.cell(slot));
            } else if resistance == 0.0 {
                held.push(node);
            } else {
                leaks[node as usize] += 1.0 / resistance;
            }
        }
        network.leaks = leaks;
        Ok(held)
    }
}

/// Whether the smallest currents must be right too, as where others are divided by them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Care {
    Usual,
    Fine,
}

pub(super) struct DrainRun {
    /// By node.
    pub volts: Vec<f64>,
    pub joined: Vec<bool>,
    pub amperes: f64,
    pub residual: f64,
}

/// Solves for some amperes into slots, with some nodes held at 0 volts.
pub(super) fn drain(
    network: &Network,
    amperes: impl Iterator<Item = (usize, f64)>,
    held: &[u32],
    care: Care,
    control: &Control,
) -> Result<DrainRun> {
    let leaking = (0..network.leaks.len() as u32).filter(|&node| network.leaks[node as usize] > 0.0);
    let joined = network.joined_to(held.iter().copied().chain(leaking));
    let mut unknown = joined.clone();
    held.iter().for_each(|&node| unknown[node as usize] = false);
    let mut by_node: Vec<f64> = zeroed(network.len());
    for (slot, amperes) in amperes.filter(|(_, amperes)| amperes.is_finite()) {
        let node = network.nodes[slot];
        if node != NO_NODE && unknown[node as usize] {
            by_node[node as usize] += amperes;
        }
    }
    let fed = (0..).zip(by_node).filter(|&(_, amperes)| amperes != 0.0).collect();
    let mut problem = Problem::feeding(network, fed);
    let mut residual = 0.0;
    if !problem.fed.is_empty() {
        let control = &control.holding(network.vector_bytes() + bytes_of(&problem.fed) + 2 * bytes_of(&joined));
        let solve = if care == Care::Fine { Solver::solve_finely } else { Solver::solve_one };
        residual = solve(System { network, unknown: &unknown }, &mut problem, control)?;
    }
    let amperes = problem.fed.iter().fold(0.0, |sum, (_, amperes)| sum + amperes);
    Ok(DrainRun { volts: problem.volts, joined, amperes, residual })
}
