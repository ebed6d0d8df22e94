//! A raster, together with the other files that its options name.

use std::path::Path;
use std::sync::Arc;

use landbridge::{Control, Layer, Mask, Shape, Terrain};
use landbridge_io::{Crs, Georef, Raster, ReadOptions, VectorFile, check_same_grid, read_cost_table};

use crate::output::description;
use crate::{Costs, Error, Options, Result, refuse};

/// Where a raster's values are.
#[derive(Clone)]
pub enum Source<'a> {
    /// In a file that is open.
    File(Arc<Raster>),
    /// In memory, perhaps with a place on the Earth.
    Array(&'a dyn Layer, Option<&'a Georef>),
}

impl Source<'_> {
    fn layer(&self) -> &dyn Layer {
        match self {
            Self::File(raster) => &**raster,
            Self::Array(layer, _) => *layer,
        }
    }

    fn georef(&self) -> Option<&Georef> {
        match self {
            Self::File(raster) => raster.georef(),
            Self::Array(_, georef) => *georef,
        }
    }

    fn notes(&self) -> &[String] {
        match self {
            Self::File(raster) => raster.notes(),
            Self::Array(..) => &[],
        }
    }

    /// GIS tools copy the description to what they derive, so the type must be a corridor's too.
    fn is_corridor(&self) -> bool {
        let Self::File(raster) = self else { return false };
        raster.description() == Some(&description("corridor")) && raster.dtype() == "float64"
    }

    /// What keeping its values takes for each cell. An array is borrowed.
    fn bytes_a_cell(&self) -> u64 {
        let Self::File(raster) = self else { return 0 };
        raster.dtype().trim_start_matches(char::is_alphabetic).parse().map_or(1, |bits: u64| bits / 8)
    }
}

impl From<Raster> for Source<'_> {
    fn from(raster: Raster) -> Self {
        Self::File(Arc::new(raster))
    }
}

/// The inputs of a [`Study`](crate::Study), opened and checked against each other.
#[derive(Clone)]
pub struct Map<'a> {
    name: String,
    values: Source<'a>,
    /// Where `--crs` replaces the raster's own.
    georef: Option<Georef>,
    costs: Option<Source<'a>>,
    options: Options,
    note: Option<String>,
}

impl<'a> Map<'a> {
    /// Opens the cost raster or table that the options name. `name` stands for the raster in messages and pages.
    pub fn new(name: &str, values: Source<'a>, mut options: Options) -> Result<Self> {
        let georef = match (&options.crs, values.georef()) {
            (Some(crs), Some(georef)) => Some(georef.clone().with_crs(crs.parse::<Crs>()?)),
            (Some(_), None) => refuse!("--crs was given, but {name} has no map coordinates for it to apply to"),
            (None, _) => None,
        };
        let mut note = None;
        if values.is_corridor() && options.land.is_none() && matches!(options.costs, Costs::Unit | Costs::File(_)) {
            options.land = Some(">=0".to_owned());
            note = Some(format!("{name} is a corridor, so all its cells are land (--land '>=0')"));
        }
        let mut map = Self { name: name.into(), values, georef, costs: None, options, note };
        let mut read = map.options.read.clone();
        read.band = None;
        match &map.options.costs {
            Costs::File(path) => {
                let path = path.clone();
                let set =
                    Raster::open(&path, &read).and_then(|costs| map.set_costs(&path.to_string_lossy(), costs.into()));
                set.map_err(|error| with_table_hint(error, &path, &read))?;
            }
            Costs::TableFile(path) => map.options.costs = Costs::Table(read_cost_table(path, &read)?),
            _ => {}
        }
        Ok(map)
    }

    /// Takes the costs from a raster on the same grid that has no path.
    pub fn with_costs(mut self, costs: Source<'a>) -> Result<Self> {
        self.options.costs = Costs::Array;
        self.set_costs("the costs", costs).map(|()| self)
    }

    /// The raster's size.
    pub fn shape(&self) -> Shape {
        self.values().shape()
    }

    /// Where the raster lies.
    pub fn georef(&self) -> Option<&Georef> {
        self.georef.as_ref().or(self.values.georef())
    }

    /// The choices that were made in reading the files, for the user to see.
    pub fn notes(&self) -> impl Iterator<Item = &String> {
        self.values.notes().iter().chain(self.costs.iter().flat_map(Source::notes)).chain(&self.note)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn values(&self) -> &dyn Layer {
        self.values.layer()
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// The memory that the terrain takes: its masks, and any costs that it keeps.
    pub(crate) fn terrain_bytes(&self) -> u64 {
        let costs = match (&self.costs, &self.options.costs) {
            (Some(costs), _) => costs.bytes_a_cell(),
            (_, Costs::Own | Costs::Table(_)) => self.values.bytes_a_cell(),
            _ => 0,
        };
        let (rows, cols) = (self.shape().rows() as u64, self.shape().cols() as u64);
        rows * (cols * costs + 4 * 8 * cols.div_ceil(64))
    }

    pub(crate) fn terrain(&self, control: &Control) -> Result<Terrain<'_>> {
        let mut rules = self.options.apply(Terrain::builder(self.values()))?;
        rules = match (&self.costs, &self.options.costs) {
            (Some(costs), _) => rules.costs(costs.layer()),
            (_, Costs::Own) => rules.costs_from_values(),
            (_, Costs::Table(rows)) => rules.cost_table(rows.iter().copied()),
            (_, Costs::Array) => refuse!("the costs were an array, which is not saved; give them again with --costs"),
            _ => rules,
        };
        if let Some(georef) = self.georef()
            && self.options.needs_spacing()?
        {
            rules = rules.spacing(georef.spacing(self.shape())?);
        }
        if !self.options.barrier_files.is_empty() {
            let mut walls = Mask::new(self.shape());
            for path in &self.options.barrier_files {
                VectorFile::open(path)?.burn(&mut walls, self.georef(), control)?;
            }
            rules = rules.barrier_cells(walls);
        }
        Ok(rules.build(control)?)
    }

    fn set_costs(&mut self, name: &str, costs: Source<'a>) -> Result<()> {
        check_same_grid(
            (&self.name, self.shape(), self.values.georef()),
            (name, costs.layer().shape(), costs.georef()),
        )?;
        self.costs = Some(costs);
        Ok(())
    }
}

/// A cost table is easily given where a raster of costs is meant.
fn with_table_hint(error: Error, path: &Path, read: &ReadOptions) -> Error {
    let is_text =
        path.extension().is_some_and(|own| ["csv", "tsv", "txt"].iter().any(|it| own.eq_ignore_ascii_case(it)));
    if is_text && path.is_file() && read_cost_table(path, read).is_ok() {
        return Error::Input(format!("{error}; if it is rows of value,cost, give it with --cost-table"));
    }
    error
}
