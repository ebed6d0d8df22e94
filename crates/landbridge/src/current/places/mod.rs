//! Runs among many places.
//!
//! Where each place is one node, all runs share one matrix, and each place takes one solve. That is always so in
//! `one_and_all`. In `pairs` a larger place is one node only in its own runs.

mod one_and_all;
mod pair_sums;
mod pairs;
mod rims;
mod tally;

use std::collections::BTreeMap;

use self::tally::{EachRun, Tally};
use super::network::Network;
use super::{Circuit, CurrentRun, PlacesCurrent};
use crate::error::refuse;
use crate::grid::bytes_for;
use crate::{Control, Place, Result};

/// Which runs are made among places.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CurrentMode {
    /// One ampere between each two.
    #[default]
    Pairs,
    /// One ampere from each, with all others grounded but those on its own node.
    OneToAll,
    /// One ampere from each of the others, with one grounded.
    AllToOne,
}

/// What [`Circuit::places`] finds. The default is every pair, with the summed current.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacesOptions {
    /// Which runs are made.
    pub mode: CurrentMode,
    /// Whether to map the current, summed over all runs. Resistances alone take less time and memory.
    pub current: bool,
    /// Whether to map each cell's greatest current in any run.
    pub maximum: bool,
}

impl Default for PlacesOptions {
    fn default() -> Self {
        Self { mode: CurrentMode::default(), current: true, maximum: false }
    }
}

impl Circuit<'_> {
    /// Makes the runs among two or more places. A place is one node while it is a source or a ground.
    pub fn places(&self, places: &[Place], options: &PlacesOptions, control: &Control) -> Result<PlacesCurrent> {
        self.run_places(places, options, None, control)
    }

    /// The same, and hands each run's maps to `each`, even if no current flows in it. An error of `each` ends the job.
    ///
    /// Runs come on the calling thread, in an order that is always the same but need not be that of the places.
    pub fn places_each(
        &self,
        places: &[Place],
        options: &PlacesOptions,
        mut each: impl FnMut(CurrentRun) -> Result<()>,
        control: &Control,
    ) -> Result<PlacesCurrent> {
        self.run_places(places, options, Some(&mut each), control)
    }

    fn run_places(
        &self,
        places: &[Place],
        options: &PlacesOptions,
        each: Option<EachRun>,
        control: &Control,
    ) -> Result<PlacesCurrent> {
        self.check(places, control)?;
        if places.len() < 2 {
            refuse!("current needs two or more places to flow between, and has {}", places.len());
        }
        let is_pairs = options.mode == CurrentMode::Pairs;
        let table = bytes_for::<f64>(places.len()).saturating_mul(if is_pairs { places.len() as u64 } else { 1 });
        let control = &control.holding(table + bytes_for::<u32>(places.iter().map(Place::count).sum()));
        let network = Network::of(self, if is_pairs { &[] } else { places }, control)?;
        let vectors = Tally::vectors(options, each.is_some());
        let control = &control.holding(network.bytes() + vectors * network.vector_bytes());
        control.reserve(0)?;
        let nodes: Vec<_> = places.iter().map(|place| network.nodes_of(place)).collect();
        let mut tally = Tally::new(&network, options, each);
        match options.mode {
            CurrentMode::Pairs => pairs::all_pairs(&nodes, &mut tally, control)?,
            CurrentMode::OneToAll => one_and_all::one_to_all(&nodes, &mut tally, control)?,
            CurrentMode::AllToOne => one_and_all::all_to_one(&nodes, &mut tally, control)?,
        }
        Ok(tally.finish())
    }
}

/// A node that is all of one or more places.
struct Terminal {
    node: u32,
    places: Vec<usize>,
}

/// The places that are one node each, in groups that are joined. A group has two terminals or more.
fn terminal_groups(network: &Network, places: &[Vec<u32>]) -> Vec<Vec<Terminal>> {
    let mut groups: BTreeMap<u32, BTreeMap<u32, Vec<usize>>> = BTreeMap::new();
    for (place, nodes) in places.iter().enumerate() {
        if let [node] = nodes[..] {
            groups.entry(network.components[node as usize]).or_default().entry(node).or_default().push(place);
        }
    }
    let terminals = |group: BTreeMap<_, _>| group.into_iter().map(|(node, places)| Terminal { node, places }).collect();
    groups.into_values().filter(|group| group.len() > 1).map(terminals).collect()
}
