//! One ampere from one place to another.
//!
//! The places are held at 1 and 0 volts, and the answer is then scaled to one ampere. Holding a place's cells makes it
//! one node without changing the network, so that one network serves every pair.

use super::network::Network;
use super::solve::{Problem, Solver, System};
use super::{Circuit, PairCurrent};
use crate::grid::zeroed;
use crate::{Control, Place, Result};

impl Circuit<'_> {
    /// Sends one ampere from one place to another. Each is one node, and places that share a node have resistance 0.
    pub fn pair(&self, from: &Place, to: &Place, control: &Control) -> Result<PairCurrent> {
        self.check([from, to], control)?;
        let network = Network::of(self, &[], control)?;
        let control = &control.holding(network.bytes());
        control.reserve(4 * network.vector_bytes())?;
        let ends = Ends { network: &network, source: &network.nodes_of(from), ground: &network.nodes_of(to) };
        let run = ends.solve(None, control)?;
        let currents = ends.currents(&run);
        let current = network.map(|node| currents[node]);
        drop(currents);
        let voltage = network.map_where(&ends.joined(), &run.volts);
        Ok(PairCurrent { resistance: run.resistance, current, voltage, residual: run.residual })
    }
}

/// The nodes of a pair's places, each list in order.
#[derive(Clone, Copy)]
pub(super) struct Ends<'a> {
    pub network: &'a Network,
    pub source: &'a [u32],
    pub ground: &'a [u32],
}

pub(super) struct PairRun {
    pub resistance: Option<f64>,
    /// By node, at one ampere.
    pub volts: Vec<f64>,
    pub residual: f64,
}

impl Ends<'_> {
    fn share_a_node(&self) -> bool {
        self.source.iter().any(|node| self.ground.binary_search(node).is_ok())
    }

    /// Whether each node is joined to the ground, perhaps by way of the source.
    pub fn joined(&self) -> Vec<bool> {
        let to_ground = self.network.joined_to(self.ground.iter().copied());
        match self.source.iter().any(|&node| to_ground[node as usize]) {
            true => self.network.joined_to(self.source.iter().chain(self.ground).copied()),
            false => to_ground,
        }
    }

    /// A `guess` has the places at 1 and 0 volts. It is taken if it meets the test that any solve must.
    pub fn solve(&self, guess: Option<Vec<f64>>, control: &Control) -> Result<PairRun> {
        let network = self.network;
        let mut unknown = network.joined_to(self.ground.iter().copied());
        let is_joined = self.source.iter().any(|&node| unknown[node as usize]);
        if !is_joined || self.share_a_node() {
            return Ok(PairRun { resistance: is_joined.then_some(0.0), volts: zeroed(network.len()), residual: 0.0 });
        }
        // An island that touches only one of the places is at that place's voltage.
        let mut problem = Problem::holding(network, self.source.iter().copied());
        let to_source = network.joined_to(self.source.iter().copied());
        for ((is_unknown, to_source), volts) in unknown.iter_mut().zip(to_source).zip(&mut problem.volts) {
            if to_source && !*is_unknown {
                *volts = 1.0;
            }
            *is_unknown &= to_source;
        }
        self.source.iter().chain(self.ground).for_each(|&node| unknown[node as usize] = false);
        let control = &control.holding(network.vector_bytes() + unknown.len() as u64);
        let system = System { network, unknown: &unknown };
        let residual = match guess {
            Some(guess) => Solver::solve_from(system, &mut problem, guess, control)?,
            None => Solver::solve_one(system, &mut problem, control)?,
        };
        let resistance = 1.0 / network.power(&problem.volts);
        problem.volts.iter_mut().for_each(|volts| *volts *= resistance);
        Ok(PairRun { resistance: Some(resistance), volts: problem.volts, residual })
    }

    /// Each node's current. All of the ampere passes through either place.
    pub fn currents(&self, run: &PairRun) -> Vec<f64> {
        let mut currents = self.network.currents(&run.volts);
        if run.resistance.is_some_and(|resistance| resistance > 0.0) {
            self.source.iter().chain(self.ground).for_each(|&node| currents[node as usize] = 1.0);
        }
        currents
    }
}
