//! Every pair of places.
//!
//! Among places of one node, one is grounded and each other sends it an ampere. A pair's run is then the difference of
//! two such runs. Pairs with a larger place share the factoring of [`Rims`], or else take a solve each.

use super::pair_sums::add_pair_sums;
use super::rims::{Pair, Rims};
use super::tally::Tally;
use super::{Terminal, terminal_groups};
use crate::current::pair::Ends;
use crate::current::solve::{Problem, Solver, System};
use crate::grid::{bytes_for, zeroed};
use crate::{Control, Result};

pub(super) fn all_pairs(places: &[Vec<u32>], tally: &mut Tally, control: &Control) -> Result<()> {
    let (network, count) = (tally.network, places.len());
    // NaN marks the pairs that are still to do.
    tally.resistances = vec![f64::NAN; count * count];
    (0..count).for_each(|place| tally.resistances[place * count + place] = 0.0);
    for group in terminal_groups(network, places) {
        among_terminals(&group, count, tally, control)?;
    }
    let is_due: Vec<_> = tally.resistances.iter().map(|resistance| resistance.is_nan()).collect();
    let is_due = |(place, other): Pair| is_due[place * count + other];
    let due =
        || (0..count).flat_map(|place| (place + 1..count).map(move |other| (place, other))).filter(|&it| is_due(it));
    let large = due().filter(|&(place, other)| places[place].len().max(places[other].len()) > 1).count();
    let rims = if large > 1 { Rims::if_quicker(network, places, large, control)? } else { None };

    let (total, mut done) = (due().count(), 0);
    let control = &control.holding(rims.as_ref().map_or(0, Rims::bytes));
    let mut solve = |pair: Pair, guess: Option<Vec<f64>>| {
        control.advance("solving", done, total)?;
        done += 1;
        one_pair(places, pair, guess, tally, &control.unreported())
    };
    match rims {
        Some(rims) => rims.for_each_pair(is_due, |pair, volts| solve(pair, Some(volts)), control),
        None => due().try_for_each(|pair| solve(pair, None)),
    }
}

fn one_pair(
    places: &[Vec<u32>],
    pair: Pair,
    guess: Option<Vec<f64>>,
    tally: &mut Tally,
    control: &Control,
) -> Result<()> {
    let ends = Ends { network: tally.network, source: &places[pair.1], ground: &places[pair.0] };
    if !tally.has_listener() && ends.source.len().max(ends.ground.len()) <= 1 {
        let is_one_node = !ends.source.is_empty() && ends.source == ends.ground;
        set_resistance(tally, places.len(), pair, if is_one_node { 0.0 } else { f64::INFINITY });
        return Ok(());
    }
    let run = ends.solve(guess, control)?;
    set_resistance(tally, places.len(), pair, run.resistance.unwrap_or(f64::INFINITY));
    tally.note_residual(run.residual);
    if tally.wants_currents() {
        tally.add_run((pair.0, Some(pair.1)), &ends.currents(&run), &run.volts, || ends.joined())?;
    }
    Ok(())
}

fn set_resistance(tally: &mut Tally, count: usize, (place, other): Pair, resistance: f64) {
    tally.resistances[place * count + other] = resistance;
    tally.resistances[other * count + place] = resistance;
}

/// Does the pairs of places on different terminals of a group.
fn among_terminals(group: &[Terminal], count: usize, tally: &mut Tally, control: &Control) -> Result<()> {
    let network = tally.network;
    let keeps_runs = tally.wants_currents();
    let kept = if keeps_runs { group.len() as u64 * network.vector_bytes() } else { 0 };
    let control = &control.holding(kept + bytes_for::<f64>(group.len()) * group.len() as u64);
    let mut unknown = network.joined_to([group[0].node]);
    unknown[group[0].node as usize] = false;
    // Each terminal's run: its voltages at the terminals, and at every node. The grounded one's are all 0.
    let mut at_terminals = vec![vec![0.0; group.len()]];
    let mut runs = vec![zeroed(network.len())];
    let pose = |number: usize| Problem::feeding(network, vec![(group[number + 1].node, 1.0)]);
    let take = |_, volts: Vec<f64>| {
        at_terminals.push(group.iter().map(|terminal| volts[terminal.node as usize]).collect());
        runs.extend(keeps_runs.then_some(volts));
        Ok(())
    };
    let system = System { network, unknown: &unknown };
    tally.note_residual(Solver::solve_each(system, group.len() - 1, pose, take, control)?);

    let members =
        group.iter().enumerate().flat_map(|(at, terminal)| terminal.places.iter().map(move |&place| (place, at)));
    let mut members: Vec<_> = members.collect();
    members.sort_unstable();
    for (number, &(place, ground)) in members.iter().enumerate() {
        for &(other, source) in members[number + 1..].iter().filter(|&&(_, source)| source != ground) {
            let voltage = |at: usize| at_terminals[source][at] - at_terminals[ground][at];
            set_resistance(tally, count, (place, other), voltage(source) - voltage(ground));
            if tally.wants_each_run() {
                control.advance("mapping", number, members.len())?;
                let zero = voltage(ground);
                let volts: Vec<_> = runs[source].iter().zip(&runs[ground]).map(|(a, b)| a - b - zero).collect();
                let joined = || network.joined_to([group[0].node]);
                tally.add_run((place, Some(other)), &network.currents(&volts), &volts, joined)?;
            }
        }
    }
    if !tally.wants_each_run()
        && let Some(sum) = &mut tally.sum
    {
        let runs: Vec<_> = members.iter().map(|&(_, terminal)| &runs[terminal][..]).collect();
        add_pair_sums(network, &runs, sum, control)?;
        // Half of what a node's resistors carry is its current, but for the ampere that a pair's ends add or draw.
        for terminal in group {
            sum[terminal.node as usize] +=
                0.5 * (terminal.places.len() * (members.len() - terminal.places.len())) as f64;
        }
    }
    Ok(())
}
