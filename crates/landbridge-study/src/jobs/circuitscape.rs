//! A raster job of Circuitscape: the settings and the map that all its scenarios share.

use std::path::PathBuf;

use landbridge::{Average, Circuit, Control, CurrentMode, Grid, Place};

use super::advanced::Advanced;
use super::focal::Focal;
use super::{Inputs, Job, Paths, Settings, Staged, Staging, Wiring};
use crate::{Result, Study};

/// Those that would change the answer or its files, with their defaults.
const LACKING: [(&str, &str); 7] = [
    ("data_type", "raster"),
    ("use_included_pairs", "false"),
    ("use_variable_source_strengths", "false"),
    ("use_reclass_table", "false"),
    ("set_focal_node_currents_to_zero", "false"),
    ("log_transform_maps", "false"),
    ("compress_grids", "false"),
];

/// Those of the solver, speed, memory and logs; files, which may go unused; and those of one scenario alone.
const IDLE: &str = "version solver precision residual_tolerance cholmod_batch_size use_64bit_indexing parallelize \
    max_parallel low_memory_mode preemptive_memory_release print_timings print_rusages log_file log_level \
    profiler_log_file screenprint_log suppress_messages included_pairs_file variable_source_file reclass_file \
    polygon_file mask_file point_file source_file ground_file ground_file_is_resistances use_unit_currents \
    use_direct_grounds remove_src_or_gnd";

/// No mode stands for the advanced scenario.
const SCENARIOS: [(&str, Option<CurrentMode>); 4] = [
    ("pairwise", Some(CurrentMode::Pairs)),
    ("one-to-all", Some(CurrentMode::OneToAll)),
    ("all-to-one", Some(CurrentMode::AllToOne)),
    ("advanced", None),
];

enum Scenario {
    Focal(Focal),
    Advanced(Advanced),
}

/// A job's circuit, ready for its scenario.
pub(super) struct Prepared<'a> {
    pub job: &'a Job<'a>,
    pub paths: &'a Paths,
    pub study: &'a Study<'a>,
    pub circuit: Circuit<'a>,
    pub polygons: &'a [Place],
    pub maps: &'a Maps,
}

pub(super) fn run(job: &Job, mut settings: Settings, control: &Control) -> Result<Staged> {
    settings.refuse_lacking(&LACKING)?;
    let Some(mode) = settings.choice("scenario", &SCENARIOS)? else {
        return Err(settings.blame("it gives no scenario: pairwise, one-to-all, all-to-one or advanced".into()));
    };
    let (mut paths, habitat) = Paths::of_map(&mut settings, "habitat_file")?;
    let wiring = Wiring {
        are_conductances: !settings.switch("habitat_map_is_resistances", true)?,
        has_four_neighbours: settings.switch("connect_four_neighbors_only", false)?,
    };
    let by_resistance = settings.switch("connect_using_avg_resistances", false)?;
    let polygons = paths.input_under(&mut settings, "polygon_file", "use_polygons")?;
    let mask = paths.input_under(&mut settings, "mask_file", "use_mask")?;
    let scenario = match mode {
        Some(mode) => Scenario::Focal(Focal { mode, points: paths.input(&mut settings, "point_file")? }),
        None => Scenario::Advanced(Advanced::read(&mut settings, &mut paths)?),
    };
    let maps = Maps::read(&mut settings, &paths)?;

    let original = job.open(&habitat, control)?;
    let mut inputs = Inputs::new(&original, &paths, settings.unknown(IDLE), control);
    let mut values = inputs.own_values()?;
    // Circuitscape makes no node of a negative value.
    values.iter_mut().filter(|value| **value < 0.0).for_each(|value| *value = f64::NAN);
    if let Some(mask) = mask {
        let kept = inputs.values(&mask)?;
        values.iter_mut().zip(kept).for_each(|(value, kept)| *value = if kept > 0.0 { *value } else { f64::NAN });
    }
    let polygons = polygons.map(|path| inputs.regions(&path)).transpose()?;
    let polygons = &Vec::from_iter(polygons.into_iter().flatten().map(|(_, cells)| cells));
    let values = Grid::new(original.shape().rows(), original.shape().cols(), values)?;
    let map = wiring.map(&original, &values, control)?;
    let study = &wiring.study(&map, &mut inputs)?;
    let average = if by_resistance { Average::Resistance } else { Average::Conductance };
    let circuit = Circuit::new(study.terrain()).average(average).shorts(polygons);
    let prepared = Prepared { job, paths: &paths, study, circuit, polygons, maps: &maps };
    match scenario {
        Scenario::Focal(focal) => focal.run(&prepared, inputs),
        Scenario::Advanced(advanced) => advanced.run(&prepared, inputs),
    }
}

impl<'a> Prepared<'a> {
    pub fn stage(&self, files: Vec<PathBuf>, control: &Control<'a>) -> Result<Staging<'a>> {
        Staging::new(self.job, self.paths, files, self.study, control)
    }

    pub fn write_current(&self, staging: &mut Staging, path: Option<PathBuf>, values: &[f64]) -> Result<()> {
        let Some(path) = path else { return Ok(()) };
        staging.map(Some(&path), "current", &self.filled(values, self.maps.has_null_currents))
    }

    pub fn write_voltage(&self, staging: &mut Staging, path: Option<PathBuf>, values: &[f64]) -> Result<()> {
        let Some(path) = path else { return Ok(()) };
        staging.map(Some(&path), "voltage", &self.filled(values, self.maps.has_null_voltages))
    }

    /// A map with 0 for nodata, but on barriers if it `has_nulls`.
    fn filled(&self, values: &[f64], has_nulls: bool) -> Vec<f64> {
        let (barriers, shape) = (self.study.terrain().barriers(), self.study.map.shape());
        let is_null = |at| has_nulls && barriers.contains(shape.cell(at));
        values.iter().enumerate().map(|(at, &value)| if value.is_nan() && !is_null(at) { 0.0 } else { value }).collect()
    }
}

/// Which maps are written, and under what names.
pub(super) struct Maps {
    /// The path that every file's name starts with.
    prefix: PathBuf,
    extension: &'static str,
    pub has_sum: bool,
    pub has_each_current: bool,
    pub has_maximum: bool,
    pub has_voltages: bool,
    has_null_currents: bool,
    has_null_voltages: bool,
}

impl Maps {
    fn read(settings: &mut Settings, paths: &Paths) -> Result<Self> {
        let mut prefix = paths.output(settings, "output_file")?;
        if prefix.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("out")) {
            prefix.set_extension("");
        }
        let has_currents = settings.switch("write_cur_maps", false)?;
        let has_only_sum = settings.switch("write_cum_cur_map_only", false)?;
        Ok(Self {
            prefix,
            extension: if settings.switch("write_as_tif", false)? { "tif" } else { "asc" },
            has_sum: has_currents || has_only_sum,
            has_each_current: has_currents && !has_only_sum,
            has_maximum: settings.switch("write_max_cur_maps", false)?,
            has_voltages: settings.switch("write_volt_maps", false)?,
            has_null_currents: settings.switch("set_null_currents_to_nodata", false)?,
            has_null_voltages: settings.switch("set_null_voltages_to_nodata", false)?,
        })
    }

    /// The path of a file whose name ends so.
    pub fn file(&self, ending: &str) -> PathBuf {
        let mut path = self.prefix.clone().into_os_string();
        path.push(format!("_{ending}"));
        path.into()
    }

    /// The same for a map, if it `is_written`.
    pub fn map(&self, is_written: bool, name: &str) -> Option<PathBuf> {
        is_written.then(|| self.file(&format!("{name}.{}", self.extension)))
    }
}
