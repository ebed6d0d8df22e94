//! Gathers the runs among places: their sum, their maximum, and each one's maps for whoever asked.

use crate::Result;
use crate::current::network::Network;
use crate::current::{CurrentRun, PlacesCurrent, PlacesOptions};
use crate::grid::zeroed;

pub(super) type EachRun<'a> = &'a mut dyn FnMut(CurrentRun) -> Result<()>;

pub(super) struct Tally<'a, 'e> {
    pub network: &'a Network,
    pub resistances: Vec<f64>,
    /// By node.
    pub sum: Option<Vec<f64>>,
    maximum: Option<Vec<f64>>,
    each: Option<EachRun<'e>>,
    pub residual: f64,
}

impl<'a, 'e> Tally<'a, 'e> {
    /// The arrays by node that a tally holds, with those that pass while a run is added.
    pub fn vectors(options: &PlacesOptions, has_listener: bool) -> u64 {
        2 + 2 * (u64::from(options.current) + u64::from(options.maximum) + u64::from(has_listener))
    }

    pub fn new(network: &'a Network, options: &PlacesOptions, each: Option<EachRun<'e>>) -> Self {
        let [sum, maximum] = [options.current, options.maximum].map(|wanted| wanted.then(|| zeroed(network.len())));
        Self { network, resistances: Vec::new(), sum, maximum, each, residual: 0.0 }
    }

    pub fn has_listener(&self) -> bool {
        self.each.is_some()
    }

    /// Whether the sum alone will not do.
    pub fn wants_each_run(&self) -> bool {
        self.maximum.is_some() || self.has_listener()
    }

    pub fn wants_currents(&self) -> bool {
        self.sum.is_some() || self.wants_each_run()
    }

    pub fn note_residual(&mut self, residual: f64) {
        self.residual = self.residual.max(residual);
    }

    pub fn add(&mut self, currents: &[f64]) {
        if let Some(sum) = &mut self.sum {
            sum.iter_mut().zip(currents).for_each(|(sum, current)| *sum += current);
        }
        if let Some(maximum) = &mut self.maximum {
            maximum.iter_mut().zip(currents).for_each(|(most, &current)| *most = current.max(*most));
        }
    }

    /// Adds the run of a place, or of two. `joined` tells which nodes have a voltage.
    pub fn add_run(
        &mut self,
        (place, other): (usize, Option<usize>),
        currents: &[f64],
        volts: &[f64],
        joined: impl FnOnce() -> Vec<bool>,
    ) -> Result<()> {
        self.add(currents);
        let Some(each) = &mut self.each else { return Ok(()) };
        let (current, voltage) = (self.network.map(|node| currents[node]), self.network.map_where(&joined(), volts));
        each(CurrentRun { place, other, current, voltage })
    }

    pub fn finish(self) -> PlacesCurrent {
        let map = |values: Vec<f64>| self.network.map(|node| values[node]);
        let (current, maximum) = (self.sum.map(map), self.maximum.map(map));
        PlacesCurrent { resistances: self.resistances, current, maximum, residual: self.residual }
    }
}
