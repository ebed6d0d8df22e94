//! A job of Omniscape.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use landbridge::{Circuit, Control, Grid, WindowOptions};
use landbridge_io::read_cost_table;

use super::{Inputs, Job, Paths, Settings, Staged, Staging, Wiring};
use crate::Result;
use crate::questions::current::{Figures, Outcome};

/// Those that would change the answer or its files, with their defaults.
const LACKING: [(&str, &str); 12] = [
    ("conditional", "false"),
    ("n_conditions", "1"),
    ("compare_to_future", "none"),
    ("comparison1", "within"),
    ("comparison2", "within"),
    ("condition1_lower", "0"),
    ("condition1_upper", "0"),
    ("condition2_lower", "0"),
    ("condition2_upper", "0"),
    ("mask_nodata", "true"),
    ("allow_different_projections", "false"),
    // The first name of `resistance_is_conductance`.
    ("resistance_file_is_conductance", "false"),
];

/// Those of the solver, speed and logs, and files, which may go unused.
const IDLE: &str = "solver cs_solver precision parallelize parallel_batch_size suppress_cs_messages source_file reclass_table \
    condition1_file condition2_file condition1_future_file condition2_future_file";

/// Each map's name, the setting that asks for it, and that setting's default.
const MAPS: [(&str, &str, bool); 4] = [
    ("cum_currmap", "write_raw_currmap", true),
    ("flow_potential", "calc_flow_potential", false),
    ("normalized_cum_currmap", "calc_normalized_current", false),
    ("classified_resistance", "write_reclassified_resistance", false),
];

/// Where each cell's strength as a source comes from.
enum Strengths {
    /// A raster, less its values under a threshold.
    File(PathBuf, f64),
    /// 1 over each resistance, up to a cutoff.
    FromResistance(f64),
}

pub(super) fn run(job: &Job, mut settings: Settings, control: &Control) -> Result<Staged> {
    settings.refuse_lacking(&LACKING)?;
    let (mut paths, resistance) = Paths::of_map(&mut settings, "resistance_file")?;
    let wiring = Wiring {
        are_conductances: settings.switch("resistance_is_conductance", false)?,
        has_four_neighbours: settings.switch("connect_four_neighbors_only", false)?,
    };
    let table = paths.input_under(&mut settings, "reclass_table", "reclassify_resistance")?;
    let strengths = Strengths::read(&mut settings, &mut paths)?;
    let mut options = window_options(&mut settings)?;
    let [current, potential, normalised, classified] = map_paths(&mut settings, &paths)?;
    let classified = classified.filter(|_| table.is_some());
    options.potential = potential.is_some() || normalised.is_some();

    let original = job.open(&resistance, control)?;
    let mut inputs = Inputs::new(&original, &paths, settings.unknown(IDLE), control);
    let mut values = inputs.own_values()?;
    if let Some(table) = table {
        let mut read = job.options.of_other_files();
        read.conductance = wiring.are_conductances;
        reclassify(&mut values, read_cost_table(table, &read)?);
    }
    let grid = Grid::new(original.shape().rows(), original.shape().cols(), &*values)?;
    let map = wiring.map(&original, &grid, control)?;
    let study = wiring.study(&map, &mut inputs)?;
    let strengths = strengths.on_the_grid(&values, &wiring, &mut inputs)?;

    let control = &inputs.control.holding(size_of_val(&*strengths) as u64);
    let files = [&current, &potential, &normalised, &classified].into_iter().flatten().cloned().collect();
    let mut staging = Staging::new(job, &paths, files, &study, control)?;
    let sum = Circuit::new(study.terrain()).windows(Some(&strengths), &options, control)?;
    drop(strengths);
    staging.map(current.as_deref(), "current", &sum.current)?;
    staging.map(potential.as_deref(), "potential", sum.potential.as_deref().unwrap_or_default())?;
    staging.map(normalised.as_deref(), "normalised", &sum.normalised().unwrap_or_default())?;
    staging.map(classified.as_deref(), "resistance", &values)?;
    let figures = Figures::new(Outcome::Windows { count: sum.windows, options }, Vec::new(), sum.residual);
    inputs.notes.extend(figures.window_note(map.shape(), ["radius", "block_size"]));
    staging.finish(figures, Some(sum.current), inputs.notes)
}

fn window_options(settings: &mut Settings) -> Result<WindowOptions> {
    let mut cells = |key: &str, least: f64| match settings.number(key)?.map(f64::round_ties_even) {
        Some(cells) if cells < least || cells.is_infinite() => {
            Err(settings.blame(format!("{key} is a number of cells, {least} or more, not {cells}")))
        }
        cells => Ok(cells.map(|cells| cells as usize)),
    };
    let (radius, block, buffer) = (cells("radius", 1.0)?, cells("block_size", 1.0)?, cells("buffer", 0.0)?);
    let mut options = WindowOptions::new(radius.ok_or_else(|| settings.blame("it gives no radius".into()))?);
    (options.block, options.buffer) = (block.unwrap_or(1), buffer.unwrap_or(0));
    options.correct_artifacts = settings.switch("correct_artifacts", true)?;
    Ok(options)
}

/// The path of each of the [`MAPS`] that is asked for.
fn map_paths(settings: &mut Settings, paths: &Paths) -> Result<[Option<PathBuf>; 4]> {
    let folder = unused_name(&paths.output(settings, "project_name")?);
    let extension = if settings.switch("write_as_tif", true)? { "tif" } else { "asc" };
    let mut found = [const { None }; 4];
    for (path, (name, key, default)) in found.iter_mut().zip(MAPS) {
        *path = settings.switch(key, default)?.then(|| folder.join(name).with_extension(extension));
    }
    Ok(found)
}

/// The folder itself or, if it exists, the first that does not with `_1`, `_2` and so on after its name.
fn unused_name(folder: &Path) -> PathBuf {
    // Without any slash at its end.
    let folder = folder.components().as_path();
    let numbered = (1..).map(|number: u64| {
        let mut name = folder.as_os_str().to_owned();
        name.push(format!("_{number}"));
        PathBuf::from(name)
    });
    [folder.to_owned()].into_iter().chain(numbered).find(|name| !name.exists()).unwrap_or_default()
}

/// A value that the table leaves out stays as it is.
fn reclassify(values: &mut [f64], table: Vec<(f64, Option<f64>)>) {
    // Adding 0 drops the sign of -0.
    let key = |value: f64| (value + 0.0).to_bits();
    let table: HashMap<_, _> = table.into_iter().map(|(value, cost)| (key(value), cost.unwrap_or(f64::NAN))).collect();
    for same in values.chunk_by_mut(|a, b| a == b) {
        if let Some(&cost) = table.get(&key(same[0])) {
            same.fill(if cost == super::inputs::NODATA { f64::NAN } else { cost });
        }
    }
}

impl Strengths {
    fn read(settings: &mut Settings, paths: &mut Paths) -> Result<Self> {
        let threshold = settings.number("source_threshold")?.unwrap_or(0.0);
        let cutoff = settings.number("r_cutoff")?.unwrap_or(f64::INFINITY);
        if settings.switch("source_from_resistance", false)? {
            Ok(Self::FromResistance(cutoff))
        } else if settings.has("source_file") {
            Ok(Self::File(paths.input(settings, "source_file")?, threshold))
        } else {
            Err(settings.blame("it gives no source_file, and source_from_resistance is not true".into()))
        }
    }

    /// `values` are the map's, once they are reclassified.
    fn on_the_grid(&self, values: &[f64], wiring: &Wiring, inputs: &mut Inputs) -> Result<Vec<f64>> {
        let at_least = |least: f64| move |strength: f64| if strength >= least { strength } else { 0.0 };
        Ok(match self {
            Self::File(path, threshold) => inputs.values(path)?.into_iter().map(at_least(*threshold)).collect(),
            Self::FromResistance(cutoff) => {
                let strength = |&value: &f64| match value {
                    _ if wiring.are_conductances => at_least(1.0 / cutoff)(value),
                    0.0 => 1.0,
                    _ => at_least(1.0 / cutoff)(1.0 / value),
                };
                values.iter().map(strength).collect()
            }
        })
    }
}
