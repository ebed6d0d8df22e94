//! The flags of `current`, and its jobs.

use std::path::PathBuf;

use clap::Args;
use landbridge_study::jobs::{Job, Staged};
use landbridge_study::questions::{self, Question};
use landbridge_study::{Costs, Error, Length, Options, Result, Where};
use serde_json::Value;

use crate::flags::Common;
use crate::plan::Plan;
use crate::session::Session;

const PAIR: &str = "One pair";
const PLACES: &str = "Many places (by default, each pair of patches)";
const GROUND: &str = "Sources and a ground";
const WINDOW: &str = "A moving window, as in Omniscape";

#[derive(Args)]
pub struct Current {
    /// How a step's conductance follows from its two cells: the mean of theirs (the default), or 1 over their mean cost
    #[arg(long, value_parser = ["conductance", "resistance"], ignore_case = true)]
    average: Option<String>,
    /// Make this place one node in every run, as a short-circuit region; may be repeated
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    short: Vec<Where>,

    /// Where one ampere enters
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, help_heading = PAIR)]
    from: Option<Where>,
    /// Where it leaves
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, help_heading = PAIR)]
    to: Option<Where>,
    /// Keep to the least-cost corridor of this slack, as Pinchpoint Mapper does: a cost, or a share like 5%
    #[arg(long, value_name = "COST", allow_hyphen_values = true, help_heading = PAIR)]
    slack: Option<String>,
    /// Write the voltages, which are 0 at --to or at the ground, as .tif, .asc or .npy
    #[arg(long, value_name = "OUTFILE", help_heading = PAIR)]
    voltage: Option<PathBuf>,

    /// Use these places, not the patches; may be repeated
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, help_heading = PLACES)]
    at: Vec<Where>,
    /// One ampere between each two (the default), from each to all the others, or from each of the others to one
    #[arg(long, value_name = "pairs|one-to-all|all-to-one", help_heading = PLACES)]
    mode: Option<String>,
    /// Write the effective resistance of each pair, as .csv or .npy
    #[arg(long, value_name = "OUTFILE", help_heading = PLACES)]
    matrix: Option<PathBuf>,

    /// A raster of each cell's amperes or, under --radius, of its strength as a source
    #[arg(long, value_name = "RASTER", help_heading = GROUND)]
    sources: Option<PathBuf>,
    /// Where those amperes leave; may be repeated
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, help_heading = GROUND)]
    ground: Vec<Where>,

    /// How far from a window's centre its sources lie: a number of cells, or like 3km
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true, help_heading = WINDOW)]
    radius: Option<Length>,
    /// One window for each block of this side, which is quicker by its square; 1 by default, and made odd
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true, help_heading = WINDOW)]
    block: Option<Length>,
    /// How much farther than the radius current may flow
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true, help_heading = WINDOW)]
    buffer: Option<Length>,
    /// Write the flow potential: the current if every cell cost 1
    #[arg(long, value_name = "OUTFILE", help_heading = WINDOW)]
    potential: Option<PathBuf>,
    /// Write the current over the flow potential
    #[arg(long, alias = "normalized", value_name = "OUTFILE", help_heading = WINDOW)]
    normalised: Option<PathBuf>,

    #[command(flatten)]
    common: Common,
}

impl From<Current> for Plan {
    fn from(flags: Current) -> Self {
        let question = Question::Current(Box::new(flags.question()));
        let Current { voltage, potential, normalised, matrix, common, .. } = flags;
        let files = [("voltage", voltage), ("potential", potential), ("normalised", normalised), ("matrix", matrix)];
        let extra_outputs = files.into_iter().filter_map(|(name, path)| Some((name, path?))).collect();
        Self { extra_outputs, ..Self::new(common, question) }
    }
}

impl Current {
    /// Whether the input is a job of Circuitscape or Omniscape.
    pub fn is_job(&self) -> bool {
        Job::is_named(&self.common.input.path)
    }

    pub fn run_job(&self, typed: &str) -> Result<bool> {
        let (path, options) = (&self.common.input.path, self.common.options());
        if let Some(flag) = self.flag_beside_job(&options) {
            return Err(Error::file(path, format!("a job takes its settings from its file, so leave --{flag} out")));
        }
        Session::run(&self.common.running, typed, |session| {
            session.interrupt.catch()?;
            let job = Job { path, options: session.reading(options), outputs: &self.common.outputs, made_by: typed };
            let Staged { outputs, folders: _folders, notes, report } = job.run(&session.control)?;
            session.finish(outputs, notes.iter(), &report.json(), || report.summary()).map(|()| true)
        })
    }

    fn question(&self) -> questions::Current {
        questions::Current {
            from: self.from.clone(),
            to: self.to.clone(),
            slack: self.slack.clone(),
            at: self.at.clone(),
            mode: self.mode.clone(),
            sources: self.sources.clone(),
            ground: self.ground.clone(),
            radius: self.radius.clone(),
            block: self.block.clone(),
            buffer: self.buffer.clone(),
            short: self.short.clone(),
            average: self.average.clone(),
            voltage: self.voltage.is_some(),
            potential: self.potential.is_some(),
            normalised: self.normalised.is_some(),
            matrix: self.matrix.is_some(),
            ..Default::default()
        }
    }

    /// The first flag that a job has no use for. It takes only a title, and those that mend how its rasters are read.
    fn flag_beside_job(&self, given: &Options) -> Option<String> {
        let mut allowed = Options { align: given.align.clone(), crs: given.crs.clone(), ..Options::default() };
        allowed.title.clone_from(&given.title);
        (allowed.read.unscale, allowed.read.decimal) = (given.read.unscale, given.read.decimal);
        (allowed.read.separator, allowed.read.blanks) = (given.read.separator, given.read.blanks);
        allowed.read.table_columns.clone_from(&given.read.table_columns);
        let key = changed_key(&self.question(), &questions::Current::default())
            .or_else(|| changed_key(&given.read, &allowed.read))
            .or_else(|| changed_key(given, &allowed))?;
        Some(match key.as_str() {
            "costs" if matches!(given.costs, Costs::TableFile(_)) => "cost-table".into(),
            "barrier_files" => "barrier-file".into(),
            key => key.replace('_', "-"),
        })
    }
}

/// The first field in which two values differ. Fields are named as their flags are.
fn changed_key<T: serde::Serialize>(given: &T, usual: &T) -> Option<String> {
    let [given, usual] = [given, usual].map(|fields| serde_json::to_value(fields).unwrap_or_default());
    let is_changed = |(key, value): &(&String, &Value)| usual[key] != **value;
    given.as_object()?.iter().find(is_changed).map(|(key, _)| key.clone())
}
