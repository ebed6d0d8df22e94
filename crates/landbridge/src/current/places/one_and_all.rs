//! One-to-all and all-to-one. Every place is one node in every run, so the runs share one matrix.

use super::tally::Tally;
use super::{Terminal, terminal_groups};
use crate::current::solve::{Problem, Solver, System};
use crate::grid::zeroed;
use crate::{Control, Result};

/// Every place is held: each in turn at 1 volt, and the rest at 0.
pub(super) fn one_to_all(places: &[Vec<u32>], tally: &mut Tally, control: &Control) -> Result<()> {
    let network = tally.network;
    tally.resistances = vec![f64::INFINITY; places.len()];
    let joined =
        |place: usize| network.joined_to(places.iter().filter(|&nodes| *nodes != places[place]).flatten().copied());
    let groups = terminal_groups(network, places);
    for group in &groups {
        let pose = |terminal: &Terminal| Problem::holding(network, [terminal.node]);
        let residual = for_each_solved(tally, group, group, pose, control, |tally, terminal, mut volts| {
            let resistance = 1.0 / network.power(&volts);
            terminal.places.iter().for_each(|&place| tally.resistances[place] = resistance);
            volts.iter_mut().for_each(|volts| *volts *= resistance);
            add_runs(tally, &terminal.places, &volts, joined)
        })?;
        tally.note_residual(residual);
    }
    add_idle_runs(tally, places.len(), &groups, joined, control)
}

/// The first terminal of a group stays at 0 volts, while each in turn draws off all the others' amperes.
pub(super) fn all_to_one(places: &[Vec<u32>], tally: &mut Tally, control: &Control) -> Result<()> {
    let network = tally.network;
    let joined = |place: usize| network.joined_to(places[place].iter().copied());
    let groups = terminal_groups(network, places);
    for group in &groups {
        let total: usize = group.iter().map(|terminal| terminal.places.len()).sum();
        let pose = |ground: &Terminal| {
            let drawn = |terminal: &Terminal| if terminal.node == ground.node { total as f64 } else { 0.0 };
            let fed = group[1..].iter().map(|terminal| (terminal.node, terminal.places.len() as f64 - drawn(terminal)));
            Problem::feeding(network, fed.collect())
        };
        let residual = for_each_solved(tally, group, &group[..1], pose, control, |tally, ground, mut volts| {
            let zero = volts[ground.node as usize];
            volts.iter_mut().for_each(|volts| *volts -= zero);
            add_runs(tally, &ground.places, &volts, joined)
        })?;
        tally.note_residual(residual);
    }
    add_idle_runs(tally, places.len(), &groups, joined, control)
}

/// Solves a problem for each terminal of a group, with some held, and hands on its voltages. Gives the worst residual.
fn for_each_solved(
    tally: &mut Tally,
    group: &[Terminal],
    held: &[Terminal],
    pose: impl Fn(&Terminal) -> Problem,
    control: &Control,
    mut take: impl FnMut(&mut Tally, &Terminal, Vec<f64>) -> Result<()>,
) -> Result<f64> {
    let network = tally.network;
    let mut unknown = network.joined_to([group[0].node]);
    held.iter().for_each(|terminal| unknown[terminal.node as usize] = false);
    let system = System { network, unknown: &unknown };
    let pose = |number: usize| pose(&group[number]);
    Solver::solve_each(system, group.len(), pose, |number, volts| take(tally, &group[number], volts), control)
}

/// Adds the same run for each of some places.
fn add_runs(tally: &mut Tally, places: &[usize], volts: &[f64], joined: impl Fn(usize) -> Vec<bool>) -> Result<()> {
    if !tally.wants_currents() {
        return Ok(());
    }
    let currents = tally.network.currents(volts);
    places.iter().try_for_each(|&place| tally.add_run((place, None), &currents, volts, || joined(place)))
}

/// Tells a listener of the runs in which no current flows.
fn add_idle_runs(
    tally: &mut Tally,
    count: usize,
    groups: &[Vec<Terminal>],
    joined: impl Fn(usize) -> Vec<bool>,
    control: &Control,
) -> Result<()> {
    if !tally.has_listener() {
        return Ok(());
    }
    let mut is_idle = vec![true; count];
    groups.iter().flatten().flat_map(|terminal| &terminal.places).for_each(|&place| is_idle[place] = false);
    let zeros = zeroed(tally.network.len());
    (0..count).filter(|&place| is_idle[place]).try_for_each(|place| {
        control.check()?;
        tally.add_run((place, None), &zeros, &zeros, || joined(place))
    })
}
