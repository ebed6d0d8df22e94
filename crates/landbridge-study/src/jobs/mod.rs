//! Jobs of Circuitscape and Omniscape: the settings files that their users have, and the files that they expect.

mod advanced;
mod circuitscape;
mod focal;
mod inputs;
mod omniscape;
mod paths;
mod settings;
mod staging;

use std::path::{Path, PathBuf};

use landbridge::{Control, Grid, Message};
use landbridge_io::{Outputs, RasterFile};
use serde::Serialize;

use self::inputs::Inputs;
pub use self::paths::NewFolders;
use self::paths::Paths;
use self::settings::Settings;
use self::staging::Staging;
use crate::answer::places_json;
use crate::disk::Disk;
use crate::questions::current::Figures;
use crate::report::{count, some_of};
use crate::{Costs, Error, Format, Map, Options, Result, Source, Study};

/// A job, with what is asked for beside its own settings.
pub struct Job<'a> {
    /// Its settings file.
    pub path: &'a Path,
    /// How its rasters are read and aligned.
    pub options: Options,
    /// More files to write, as for any answer.
    pub outputs: &'a [PathBuf],
    /// The command, which a page shows.
    pub made_by: &'a str,
}

/// A job that has run. Its files are in place once `outputs` is committed; dropped before that, it leaves nothing.
pub struct Staged {
    /// Its files.
    pub outputs: Outputs,
    /// The folders that were made for them.
    pub folders: NewFolders,
    /// What the user should hear of.
    pub notes: Vec<Message>,
    /// What it found.
    pub report: JobReport,
}

/// The figures of a job, and the files that it writes.
pub struct JobReport {
    figures: Figures,
    files: Vec<PathBuf>,
}

impl JobReport {
    /// The object that `--json` prints.
    pub fn json(&self) -> impl Serialize {
        let places = places_json(&self.figures.places, &|path| path.to_string_lossy().into_owned());
        let files = Vec::from_iter(self.files.iter().map(|path| path.to_string_lossy()));
        self.figures.json().with_any("places", places).with_any("files", files)
    }

    /// A few lines for people.
    pub fn summary(&self) -> String {
        let files = match self.files.len() {
            0 => "its settings ask for no file".into(),
            1 => format!("wrote {}", self.files[0].display()),
            many => {
                format!("wrote {} files:\n  {}", count(many), some_of(self.files.iter().map(|it| it.display()), "\n  "))
            }
        };
        Vec::from_iter(self.figures.words().into_iter().chain([files])).join("\n")
    }
}

impl Job<'_> {
    /// Whether a file's name says that it is a job.
    pub fn is_named(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ini"))
    }

    /// Runs it, and stages its files.
    pub fn run(&self, control: &Control) -> Result<Staged> {
        for path in self.outputs {
            if Format::of(path)? == Format::Json {
                return Err(Error::file(path, "a job saves no answer to verify, as its map is made by its settings"));
            }
        }
        let (settings, control) = (Settings::read(self.path)?, &control.typed_errors());
        if settings.has("resistance_file") {
            omniscape::run(self, settings, control)
        } else if settings.has("habitat_file") {
            circuitscape::run(self, settings, control)
        } else {
            Err(settings.blame("it has neither Circuitscape's habitat_file nor Omniscape's resistance_file".into()))
        }
    }

    /// The job's map as it is in its file.
    fn open(&self, path: &Path, control: &Control) -> Result<Map<'static>> {
        let raster = RasterFile::open(path, &self.options.of_other_files())?;
        Map::open(&path.display().to_string(), raster.into(), None, self.options.clone(), &Disk, control)
    }
}

/// How a job takes its map's values.
struct Wiring {
    are_conductances: bool,
    has_four_neighbours: bool,
}

impl Wiring {
    /// The map of some values that lie where `original` does.
    fn map<'a>(&self, original: &'a Map, values: &'a Grid, control: &Control) -> Result<Map<'a>> {
        let options = Options {
            costs: Costs::Own,
            conductance: self.are_conductances,
            neighbours: Some(if self.has_four_neighbours { 4 } else { 8 }),
            corners: Some("squeeze".into()),
            title: original.options().title.clone(),
            ..Options::default()
        };
        Map::open(original.name(), Source::Array(values, original.georef()), None, options, &Disk, control)
    }

    /// Reads such a map. Both tools refuse a resistance of 0, which is often meant as nodata, so it gets a note.
    fn study<'m>(&self, map: &'m Map, inputs: &mut Inputs) -> Result<Study<'m>> {
        let study = Study::new(map, 0, &inputs.control).map_err(|error| error.in_file(Path::new(map.name())))?;
        if let Some(cell) = map.shape().cells().find(|&cell| study.terrain().cost(cell) == 0.0) {
            let name = map.name();
            inputs.notes.push(format!("{name}: a resistance of 0, as at {cell}, is free to cross, not nodata").into());
        }
        inputs.control = inputs.control.holding(study.bytes);
        Ok(study)
    }
}
