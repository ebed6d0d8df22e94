//! A source on the grid: the cells that a vector file, a list of points or a raster marks.

use std::collections::BTreeMap;
use std::path::Path;

use landbridge::{Control, Layer, Mask, Message, Place, Run, Sample, ValueSet, message, with_values};
use landbridge_io::{Footprint, Georef, Raster, Selection, SourceFile};

use super::files::{is_named_as_table, split_source};
use super::{Fitted, Site, Source};
use crate::{Error, Result};

/// The most values that a message lists.
const LISTED: usize = 30;
/// The cells of a raster that are read at a time.
const STRIP: usize = 1 << 20;
/// What a place takes beside its runs.
const BYTES_A_PLACE: u64 = 300;

pub(crate) enum Marks {
    Vector(Box<Footprint>),
    Raster(MarkedRaster),
}

pub(crate) struct MarkedRaster {
    name: String,
    pub values: Fitted<'static>,
    /// Those above 0 that pass the filters.
    pub cells: Mask,
    /// Whether it is taken to be in the grid's system, as it names none.
    lacks_crs: bool,
}

/// A source that has been read, and not yet laid on a grid.
pub(super) struct Opened<'p> {
    path: &'p Path,
    selection: Selection,
    pub file: SourceFile,
}

impl<'p> Opened<'p> {
    /// Reads a source as it was typed, with the `field` that gives names or costs.
    pub fn read(source: &'p Path, field: Option<&str>, site: &Site) -> Result<Self> {
        let (path, mut selection) = split_source(source);
        selection.field = field.map(String::from);
        let file =
            site.files.source(path, &selection, site.input.georef().is_some(), &site.options.of_other_files())?;
        Ok(Self { path, selection, file })
    }

    pub fn lay(self, site: &Site, control: &Control) -> Result<Marks> {
        let Self { path, selection, file } = self;
        let raster = match file {
            SourceFile::Vector(file) => {
                return Ok(Marks::Vector(Box::new(file.lay(site.shape, site.georef, control)?)));
            }
            SourceFile::Raster(raster) => Source::from(*raster),
        };
        let name = path.display().to_string();
        let values = site.fit(&name, &raster, true, control).map_err(|error| match error {
            Error::Setting { .. } | Error::File { .. } if is_named_as_table(path) && raster.georef().is_none() => {
                message!(error.message(), "; if it is a list of points, call its columns x and y, or lon and lat")
                    .into()
            }
            other => other,
        })?;
        let filters = selection.filters.iter().map(|(_, values)| values.as_str());
        let sets: landbridge::Result<Vec<ValueSet>> = [">0"].into_iter().chain(filters).map(str::parse).collect();
        let sets = sets.map_err(|cause| Error::file(path, cause))?;
        let has_crs = |georef: Option<&Georef>| georef.and_then(Georef::crs).is_some();
        let lacks_crs = has_crs(site.input.georef()) && !has_crs(values.file().and_then(Raster::georef));
        let mut marked =
            MarkedRaster { name, cells: Mask::holding(values.layer(), &sets, control)?, values, lacks_crs };
        if sets.len() > 1 && marked.cells.count() == 0 {
            marked.cells = Mask::holding(marked.values.layer(), &sets[..1], control)?;
            let asked = Vec::from_iter(selection.filters.iter().map(|(field, values)| format!("{field}={values}")));
            let (asked, found) = (asked.join(" and "), marked.values_in_words()?);
            return Err(Error::file(path, format!("no cell on the grid has {asked}; its values above 0 are {found}")));
        }
        Ok(Marks::Raster(marked))
    }
}

impl Marks {
    /// Lays a source on the grid, with the `field` that gives names or costs.
    pub fn of(source: &Path, field: Option<&str>, site: &Site, control: &Control) -> Result<Self> {
        Opened::read(source, field, site)?.lay(site, control)
    }

    /// What was assumed of the source, and what of it was left out.
    pub fn notes(&self) -> Vec<Message> {
        match self {
            Self::Vector(footprint) => footprint.notes(),
            Self::Raster(MarkedRaster { name, values, cells, lacks_crs }) => {
                let assumed =
                    lacks_crs.then(|| message!("{name}: it has no coordinate system, so it is read in the raster's"));
                let none = (cells.count() == 0).then(|| message!("{name}: it has no value above 0 on the grid"));
                let (reading, resampling) = values.notes();
                reading.iter().chain(resampling).cloned().chain(assumed).chain(none).collect()
            }
        }
    }

    /// Fails if it has geometries, and all miss the grid.
    pub fn check_on_grid(&self) -> Result<()> {
        if let Self::Vector(footprint) = self { footprint.check_on_grid() } else { Ok(()) }
    }

    /// With `all_touched`, a polygon takes every cell that it reaches.
    pub fn cells(&self, all_touched: bool, control: &Control) -> Result<Mask> {
        match self {
            Self::Vector(footprint) => footprint.cells(all_touched, control),
            Self::Raster(raster) => Ok(raster.cells.clone()),
        }
    }

    /// The places, with their names if they have any.
    pub fn places(&self, control: &Control) -> Result<Vec<(Option<String>, Place)>> {
        match self {
            Self::Vector(footprint) => footprint.places(control),
            Self::Raster(raster) => raster.places(control),
        }
    }
}

/// Sorts as its value does. The bytes tell apart the large integers that one `f64` stands for.
type Key = (u64, [u8; 8]);

fn key_of<T: Sample>(value: T) -> Key {
    let mut bytes = [0; 8];
    bytes[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
    bytes.reverse();
    (value.to_f64().to_bits(), bytes)
}

impl MarkedRaster {
    /// A place for each value, lowest first.
    fn places(&self, control: &Control) -> Result<Vec<(Option<String>, Place)>> {
        let mut places = BTreeMap::<Key, (String, Vec<Run>)>::new();
        let mut runs = 0;
        self.for_each_run(&mut |run, key, name| {
            places.entry(key).or_insert_with(|| (name(), Vec::new())).1.push(run);
            runs += 1;
            control.reserve(places.len() as u64 * BYTES_A_PLACE + runs * size_of::<Run>() as u64)?;
            Ok(control.advance("placing", run.row as usize, self.cells.shape().rows())?)
        })?;
        if places.is_empty() {
            return Err(Error::file(&self.name, "it has no value above 0 on the grid, so it holds no place"));
        }
        Ok(places.into_values().map(|(name, runs)| (Some(name), Place::from_runs(runs))).collect())
    }

    fn values_in_words(&self) -> Result<String> {
        let mut lowest = BTreeMap::new();
        let mut more = "";
        self.for_each_run(&mut |_, key, name| {
            lowest.entry(key).or_insert_with(name);
            if lowest.len() > LISTED {
                lowest.pop_last();
                more = ", and more";
            }
            Ok(())
        })?;
        Ok(if lowest.is_empty() { "none".into() } else { Vec::from_iter(lowest.into_values()).join(", ") + more })
    }

    /// Visits each run of marked cells that have one value, with the value's key and a way to spell it.
    fn for_each_run(&self, visit: &mut dyn FnMut(Run, Key, &dyn Fn() -> String) -> Result<()>) -> Result<()> {
        let (layer, shape) = (self.values.layer(), self.cells.shape());
        let height = STRIP.div_ceil(shape.cols()).next_multiple_of(layer.block_rows());
        for top in (0..shape.rows()).step_by(height) {
            let rows = top..shape.rows().min(top + height);
            let strip = Layer::read(layer, rows.clone())?;
            for mut run in rows.flat_map(|row| self.cells.runs_in(row)) {
                let first = (run.row as usize - top) * shape.cols();
                with_values!(strip.values(), values => {
                    for same in values[first..][run.cols()].chunk_by(|a, b| a == b) {
                        run.end = run.start + same.len() as u32;
                        visit(run, key_of(same[0]), &|| same[0].to_string())?;
                        run.start = run.end;
                    }
                });
            }
        }
        Ok(())
    }
}
