//! Pairs, places, and sources with grounds.

use super::{Parts, assert_close, assert_same_map};
use crate::current::choice::Forced;
use crate::plain::current::{Drive, run};
use crate::testing::{on_every_backend, pick, random_cell, random_place};
use crate::verify::{CurrentClaim, Verdict, verify_current};
use crate::{Cell, Circuit, Control, CurrentMode, Grounds, Place, PlacesOptions, Shape};

/// A place's voltage, or infinity.
fn voltage_of(place: &Place, shape: Shape, volts: &[f64]) -> f64 {
    place.cells().map(|cell| volts[shape.index(cell)]).find(|volts| !volts.is_nan()).unwrap_or(f64::INFINITY)
}

#[test]
fn a_pair_is_as_the_plain_twin_has_it_and_passes_its_check() {
    let control = &Control::default();
    on_every_backend(|rng| {
        for _ in 0..150 {
            let parts = Parts::draw(rng, 14, |_| {});
            let (circuit, shape) = (parts.circuit(), parts.terrain.shape());
            let (from, to) = (random_place(rng, shape), random_place(rng, shape));
            let found = circuit.pair(&from, &to, control).unwrap();
            let [current, voltage] =
                run(&circuit, &Drive { sources: vec![&from], grounds: vec![&to], ..Drive::default() });
            assert_close(found.resistance.unwrap_or(f64::INFINITY), voltage_of(&from, shape, &voltage));
            assert_same_map(&found.current, &current);
            assert_same_map(&found.voltage, &voltage);

            let max = found.current.iter().fold(0.0, |most, current| current.max(most));
            let is_valid = |resistance, voltage: &[f64], max| {
                let claim = CurrentClaim::new(resistance, voltage, Some(max));
                verify_current(&circuit, &from, &to, &claim, control).unwrap() == Verdict::Valid
            };
            assert!(is_valid(found.resistance, &found.voltage, max));
            assert!(!is_valid(found.resistance, &found.voltage, max + 0.001));
            assert!(!is_valid(found.resistance.xor(Some(1.0)), &found.voltage, max));
            if let Some(resistance) = found.resistance.filter(|&resistance| resistance > 0.0) {
                let scaled: Vec<_> = found.voltage.iter().map(|volts| volts * 1.001).collect();
                assert!(!is_valid(Some(resistance * 1.001), &found.voltage, max));
                assert!(!is_valid(Some(resistance * 1.001), &scaled, max * 1.001));
            }
        }
    });
}

/// The plain twin's run for a place, or for two.
fn plain_run(
    circuit: &Circuit,
    places: &[Place],
    mode: CurrentMode,
    place: usize,
    other: Option<usize>,
) -> [Vec<f64>; 2] {
    let one = &places[place];
    let rest = places[..place].iter().chain(&places[place + 1..]).collect();
    let (sources, grounds, spared) = match mode {
        CurrentMode::Pairs => (vec![&places[other.unwrap()]], vec![one], None),
        CurrentMode::OneToAll => (vec![one], rest, Some(one)),
        CurrentMode::AllToOne => (rest, vec![one], None),
    };
    run(circuit, &Drive { sources, grounds, spared, ..Drive::default() })
}

#[test]
fn the_runs_among_places_are_as_the_plain_twin_has_them() {
    let control = &Control::default();
    on_every_backend(|rng| {
        for _ in 0..60 {
            let parts = Parts::draw(rng, 10, |_| {});
            let (circuit, shape) = (parts.circuit(), parts.terrain.shape());
            let (count, are_cells) = (pick(rng, [2, 3, 4, 6, 11]), rng.bool());
            let place = |_| if are_cells { random_cell(rng, shape).into() } else { random_place(rng, shape) };
            let places: Vec<_> = (0..count).map(place).collect();
            let mode =
                pick(rng, [CurrentMode::Pairs, CurrentMode::Pairs, CurrentMode::OneToAll, CurrentMode::AllToOne]);
            let mut runs = Vec::new();
            let options = PlacesOptions { mode, current: true, maximum: true };
            let keep = |run| {
                runs.push(run);
                Ok(())
            };
            let listened = circuit.places_each(&places, &options, keep, control).unwrap();

            runs.sort_by_key(|run| (run.place, run.other));
            let pairs = (0..count).flat_map(|place| (place + 1..count).map(move |other| (place, Some(other))));
            let (names, mut resistances): (Vec<_>, _) = match mode {
                CurrentMode::Pairs => (pairs.collect(), vec![0.0; count * count]),
                _ => ((0..count).map(|place| (place, None)).collect(), Vec::new()),
            };
            assert_eq!(Vec::from_iter(runs.iter().map(|run| (run.place, run.other))), names);
            let (mut sum, mut maximum) = (vec![0.0; shape.size()], vec![f64::NAN; shape.size()]);
            for found in runs {
                let [current, voltage] = plain_run(&circuit, &places, mode, found.place, found.other);
                assert_same_map(&found.current, &current);
                assert_same_map(&found.voltage, &voltage);
                for (at, current) in current.into_iter().enumerate() {
                    (sum[at], maximum[at]) = (sum[at] + current, maximum[at].max(current));
                }
                let resistance = voltage_of(&places[found.other.unwrap_or(found.place)], shape, &voltage);
                if let Some(other) = found.other {
                    resistances[found.place * count + other] = resistance;
                    resistances[other * count + found.place] = resistance;
                } else if mode == CurrentMode::OneToAll {
                    resistances.push(resistance);
                }
            }
            let [summed, bare] = [true, false].map(|current| {
                circuit.places(&places, &PlacesOptions { mode, current, maximum: false }, control).unwrap()
            });
            assert_same_map(listened.maximum.as_ref().unwrap(), &maximum);
            assert_same_map(listened.current.as_ref().unwrap(), &sum);
            assert_same_map(summed.current.as_ref().unwrap(), &sum);
            assert!(bare.current.is_none() && summed.maximum.is_none());
            for found in [listened, summed, bare] {
                assert_eq!(found.resistances.len(), resistances.len());
                found.resistances.iter().zip(&resistances).for_each(|(&found, &right)| assert_close(found, right));
            }
        }
    });
}

#[test]
fn sources_drain_as_the_plain_twin_has_it() {
    on_every_backend(|rng| {
        for _ in 0..100 {
            let parts = Parts::draw(rng, 14, |_| {});
            let (circuit, shape) = (parts.circuit(), parts.terrain.shape());
            let least = pick(rng, [0.0, -2.0]);
            let amperes: Vec<_> =
                shape.cells().map(|_| if rng.bool() { f64::NAN } else { least + 5.0 * rng.f64() }).collect();
            let place = random_place(rng, shape);
            let scale = shape.cells().map(|cell| parts.terrain.cost(cell)).find(|cost| cost.is_normal()).unwrap_or(1.0);
            let ohms =
                |_| if rng.u8(..12) == 0 { scale * pick(rng, [0.0, 0.5, 30.0, f64::INFINITY]) } else { f64::NAN };
            let resistances: Vec<_> = shape.cells().map(ohms).collect();
            let (grounds, drive) = match rng.bool() {
                true => (Grounds::Place(&place), Drive { grounds: vec![&place], ..Drive::default() }),
                false => (
                    Grounds::Resistances(&resistances),
                    Drive { resistances_to_ground: &resistances, ..Drive::default() },
                ),
            };
            let found = circuit.drain(&amperes, grounds, &Control::default()).unwrap();
            let drive = Drive { amperes: &amperes, ..drive };
            let [current, voltage] = run(&circuit, &drive);
            assert_same_map(&found.current, &current);
            assert_same_map(&found.voltage, &voltage);
            let [_, raised] = run(&circuit, &Drive { amperes: &vec![1.0; shape.size()], ..drive });
            let flowing = amperes.iter().zip(raised).filter(|&(amperes, volts)| volts > 0.0 && !amperes.is_nan());
            assert_close(found.amperes, flowing.map(|(amperes, _)| amperes).sum());
        }
    });
}

#[test]
fn one_factoring_gives_every_pair_of_large_places() {
    on_every_backend(|rng| {
        for _ in 0..40 {
            let parts = Parts { forced: Some(Forced::Rims), ..Parts::draw(rng, 16, |_| {}) };
            let (circuit, shape, count) = (parts.circuit(), parts.terrain.shape(), rng.usize(3..8));
            let owners = Vec::from_iter(shape.cells().map(|_| rng.usize(..3 * count)));
            let is_own = |cell: &Cell, place| owners[shape.index(Cell::new(cell.row / 3, cell.col / 3))] == place;
            let places = (0..count).map(|place| Place::from_cells(shape.cells().filter(|cell| is_own(cell, place))));
            let places = Vec::from_iter(places.filter(|place| place.count() > 0));
            if places.len() < 3 {
                continue;
            }
            let found = circuit.places(&places, &PlacesOptions::default(), &Control::default()).unwrap();
            let mut sum = vec![0.0; shape.size()];
            for (place, other) in (0..places.len()).flat_map(|other| (0..other).map(move |place| (place, other))) {
                let [current, voltage] = plain_run(&circuit, &places, CurrentMode::Pairs, place, Some(other));
                sum.iter_mut().zip(current).for_each(|(sum, current)| *sum += current);
                let resistance = found.resistances[place * places.len() + other];
                assert_close(resistance, voltage_of(&places[other], shape, &voltage));
            }
            assert_same_map(&found.current.unwrap(), &sum);
        }
    });
}
