//! A job's output files, from the check of their paths to their last byte.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use landbridge::{Control, Grid, Message};
use landbridge_io::Outputs;

use super::{Job, JobReport, NewFolders, Paths, Staged};
use crate::questions::current::{Figures, Found};
use crate::{Answer, Result, Study, description, disk};

pub(super) struct Staging<'a> {
    job: &'a Job<'a>,
    study: &'a Study<'a>,
    control: Control<'a>,
    files: Vec<PathBuf>,
    // Dropped in this order, the temporary files leave the new folders empty.
    outputs: Outputs,
    folders: NewFolders,
}

impl<'a> Staging<'a> {
    /// Makes the folder of the job's `files`, and checks that they can all be written.
    pub fn new(
        job: &'a Job,
        paths: &Paths,
        files: Vec<PathBuf>,
        study: &'a Study,
        control: &Control<'a>,
    ) -> Result<Self> {
        let folders = NewFolders::make(files.first().and_then(|file| file.parent()).unwrap_or(Path::new("")))?;
        let outputs = Outputs::new(files.iter().chain(job.outputs), &paths.inputs)?;
        disk::check_outputs(job.outputs, &outputs, study.map)?;
        Ok(Self { job, study, control: *control, files, outputs, folders })
    }

    /// Writes a map that has NaN for nodata, if there is a path for it.
    pub fn map(&mut self, path: Option<&Path>, holds: &str, values: &[f64]) -> Result<()> {
        let (Some(path), map) = (path, self.study.map) else { return Ok(()) };
        let grid = Grid::new(map.shape().rows(), map.shape().cols(), values)?;
        self.outputs.write_raster(path, &grid, map.georef(), &description(holds), &self.control)
    }

    /// Writes rows of numbers with spaces between them, and -1 for infinity.
    pub fn table(&mut self, path: &Path, rows: impl IntoIterator<Item: IntoIterator<Item = f64>>) -> Result<()> {
        let text = |number: f64| if number.is_finite() { number.to_string() } else { "-1".into() };
        self.outputs.write(path, |file| {
            let mut lines = rows.into_iter().map(|row| Vec::from_iter(row.into_iter().map(text)).join(" "));
            Ok(lines.try_for_each(|line| -> io::Result<()> { writeln!(file, "{line}") })?)
        })
    }

    /// Writes the files that were asked for beside the job's own. They need the `current`.
    pub fn finish(mut self, mut figures: Figures, current: Option<Vec<f64>>, notes: Vec<Message>) -> Result<Staged> {
        if let Some(current) = current {
            figures.measure(&current);
            if !self.job.outputs.is_empty() {
                let report = Arc::new(Found::new(self.study.map.shape(), figures.clone(), current)?);
                let answer = Answer { command: "current", report, notes: Vec::new(), story: None };
                for path in self.job.outputs {
                    disk::save(self.study, &answer, path, self.job.made_by, &mut self.outputs, &self.control)?;
                }
            }
        }
        let Self { outputs, folders, files, .. } = self;
        Ok(Staged { outputs, folders, notes, report: JobReport { figures, files } })
    }
}
