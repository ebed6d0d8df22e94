//! Circuitscape's scenarios among focal nodes: pairwise, one-to-all and all-to-one.

use std::iter::once;
use std::path::PathBuf;

use landbridge::{CurrentMode, CurrentRun, PlacesOptions};

use super::circuitscape::{Maps, Prepared};
use super::{Inputs, Staged, Staging};
use crate::places::{Located, blocked_notes};
use crate::questions::current::{Figures, Outcome};
use crate::report::count;
use crate::{Error, Result};

/// The most runs that each get maps of their own.
const MOST_MAPPED_RUNS: u64 = 500_000;

pub(super) struct Focal {
    pub mode: CurrentMode,
    pub points: PathBuf,
}

impl Focal {
    pub fn run(&self, prepared: &Prepared, mut inputs: Inputs) -> Result<Staged> {
        let (ids, places): (Vec<_>, Vec<_>) = inputs.regions(&self.points)?.into_iter().unzip();
        if ids.len() < 2 {
            let cause = format!("a point_file needs two or more focal nodes, with ids above 0; it has {}", ids.len());
            return Err(Error::file(&self.points, cause));
        }
        let named = |(id, place): (&f64, &_)| Located::in_file(&self.points, id.to_string(), Clone::clone(place));
        let nodes = Vec::from_iter(ids.iter().zip(&places).map(named));
        let blocked = nodes.iter().filter(|node| node.is_all_barrier(prepared.study.terrain()));
        inputs.notes.extend(blocked_notes(&Vec::from_iter(blocked.map(|node| format!("focal node {}", node.name)))));

        let (maps, control) = (prepared.maps, &inputs.control);
        let (sum, maximum) = (maps.map(maps.has_sum, "cum_curmap"), maps.map(maps.has_maximum, "max_curmap"));
        let tables = self.tables(maps);
        let mut files = Vec::from_iter(tables.iter().chain(&sum).chain(&maximum).cloned());
        files.extend(self.maps_of_runs(maps, &ids)?);
        let mut staging = prepared.stage(files, control)?;

        let mut options = PlacesOptions::default();
        options.mode = self.mode;
        options.current = maps.has_sum || !prepared.job.outputs.is_empty();
        options.maximum = maps.has_maximum;
        let found = if maps.has_each_current || maps.has_voltages {
            let write = |run: CurrentRun| {
                let [current, voltage] = maps_of_run(maps, ids[run.place], run.other.map(|other| ids[other]));
                prepared.write_current(&mut staging, current, &run.current)?;
                Ok(prepared.write_voltage(&mut staging, voltage, &run.voltage)?)
            };
            prepared.circuit.places_each(&places, &options, write, control)
        } else {
            prepared.circuit.places(&places, &options, control)
        }?;
        prepared.write_current(&mut staging, sum, found.current.as_deref().unwrap_or_default())?;
        prepared.write_current(&mut staging, maximum, found.maximum.as_deref().unwrap_or_default())?;
        write_tables(&mut staging, &tables, &ids, &found.resistances)?;
        let outcome = Outcome::Places { mode: self.mode, resistances: found.resistances };
        staging.finish(Figures::new(outcome, nodes, found.residual), found.current, inputs.notes)
    }

    fn tables(&self, maps: &Maps) -> Vec<PathBuf> {
        let endings: &[&str] = match self.mode {
            CurrentMode::Pairs => &["resistances.out", "resistances_3columns.out"],
            CurrentMode::OneToAll => &["resistances.out"],
            _ => &[],
        };
        endings.iter().map(|ending| maps.file(ending)).collect()
    }

    fn maps_of_runs(&self, maps: &Maps, ids: &[f64]) -> Result<Vec<PathBuf>> {
        let of_run = |id: f64, other| maps_of_run(maps, id, other).into_iter().flatten();
        let (is_pairs, nodes) = (self.mode == CurrentMode::Pairs, ids.len() as u64);
        if !maps.has_each_current && !maps.has_voltages {
            Ok(Vec::new())
        } else if (if is_pairs { nodes * (nodes - 1) / 2 } else { nodes }) > MOST_MAPPED_RUNS {
            let (nodes, most) = (count(ids.len()), count(MOST_MAPPED_RUNS as usize));
            let remedy = "set write_cum_cur_map_only to true, and write_volt_maps to false";
            let cause = format!("its {nodes} focal nodes are past the limit of {most} runs with maps of their own");
            Err(Error::file(&self.points, format!("{cause}; {remedy}")))
        } else if is_pairs {
            Ok(pairs(ids.len()).flat_map(|(from, to)| of_run(ids[from], Some(ids[to]))).collect())
        } else {
            Ok(ids.iter().flat_map(|&id| of_run(id, None)).collect())
        }
    }
}

/// The paths of a run's current and voltage, where they are written.
fn maps_of_run(maps: &Maps, id: f64, other: Option<f64>) -> [Option<PathBuf>; 2] {
    let run = other.map_or(id.to_string(), |other| format!("{id}_{other}"));
    [maps.map(maps.has_each_current, &format!("curmap_{run}")), maps.map(maps.has_voltages, &format!("voltmap_{run}"))]
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |from| (from + 1..count).map(move |to| (from, to)))
}

fn write_tables(staging: &mut Staging, tables: &[PathBuf], ids: &[f64], resistances: &[f64]) -> Result<()> {
    match tables {
        [square, three_columns] => {
            let rows = ids.iter().copied().zip(resistances.chunks(ids.len()));
            let labelled = once((0.0, ids)).chain(rows).map(|(label, row)| once(label).chain(row.iter().copied()));
            staging.table(square, labelled)?;
            let row = |(from, to): (usize, usize)| [ids[from], ids[to], resistances[from * ids.len() + to]];
            staging.table(three_columns, pairs(ids.len()).map(row))
        }
        [list] => staging.table(list, ids.iter().zip(resistances).map(|(&id, &ohms)| [id, ohms])),
        _ => Ok(()),
    }
}
