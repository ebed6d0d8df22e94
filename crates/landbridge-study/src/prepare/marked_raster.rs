//! A raster as a source: each of its values above 0 is a feature.

use std::collections::{BTreeMap, BTreeSet};

use landbridge::{Control, Layer, Mask, Message, Place, Run, Sample, ValueSet, message, with_values};
use landbridge_io::{Georef, Raster};

use super::held::is_held;
use super::{Fitted, Site, Source};
use crate::report::some_of;
use crate::{Error, Result};

/// The most values that an error lists.
const LISTED: usize = 30;
/// The cells that are read at a time.
const STRIP: usize = 1 << 20;
/// A larger raster is not read whole just to tell which of its values miss the grid.
const MOST_SEARCHED: u64 = 1 << 28;
/// What a place takes beside its runs.
const BYTES_A_PLACE: u64 = 300;

pub(crate) struct MarkedRaster {
    name: String,
    pub values: Fitted<'static>,
    /// The values that mark a cell are in all of these.
    sets: Vec<ValueSet>,
    pub cells: Mask,
    /// The raster as it came, if it was cut or resampled.
    whole: Option<Source<'static>>,
    /// Whether it is taken to be in the grid's system, as it names none.
    lacks_crs: bool,
}

/// Sorts as its value does. The bytes tell apart the large integers that one `f64` stands for.
type Key = (u64, [u8; 8]);
/// Spells a value, in the digits that its type holds.
type Spelling<'a> = &'a dyn Fn() -> String;

fn key_of<T: Sample>(value: T) -> Key {
    let mut bytes = [0; 8];
    bytes[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
    bytes.reverse();
    (value.to_f64().to_bits(), bytes)
}

impl MarkedRaster {
    /// `values` is `raster` on the site's grid. Each of the `filters` is a field and the values that it may hold.
    pub fn new(
        (name, raster): (String, Source<'static>),
        values: Fitted<'static>,
        filters: &[(String, String)],
        site: &Site,
        control: &Control,
    ) -> Result<Self> {
        let typed = [">0"].into_iter().chain(filters.iter().map(|(_, values)| values.as_str()));
        let sets =
            typed.map(str::parse).collect::<landbridge::Result<Vec<_>>>().map_err(|it| Error::file(&name, it))?;
        let cells = Mask::holding(values.layer(), &sets, control)?;
        if !filters.is_empty() && cells.count() == 0 {
            let asked = Vec::from_iter(filters.iter().map(|(field, values)| format!("{field}={values}"))).join(" and ");
            let found = lowest_values(values.layer(), &Mask::holding(values.layer(), &sets[..1], control)?)?;
            return Err(Error::file(name, format!("no cell on the grid has {asked}; its values above 0 are {found}")));
        }
        let has_crs = |georef: Option<&Georef>| georef.and_then(Georef::crs).is_some();
        let is_bare_array = is_held(&name) && raster.georef().is_none();
        let lacks_crs =
            has_crs(site.input.georef()) && !has_crs(values.file().and_then(Raster::georef)) && !is_bare_array;
        let is_changed = values.was_resampled() || raster.size() != [site.shape.rows(), site.shape.cols()];
        Ok(Self { name, values, sets, cells, whole: is_changed.then_some(raster), lacks_crs })
    }

    pub fn notes(&self) -> Vec<Message> {
        let name = &self.name;
        let assumed =
            self.lacks_crs.then(|| message!("{name}: it has no coordinate system, so it is read in the raster's"));
        let none = (self.cells.count() == 0).then(|| message!("{name}: it has no value above 0 on the grid"));
        let (reading, resampling) = self.values.notes();
        reading.iter().chain(resampling).cloned().chain(assumed).chain(none).collect()
    }

    /// A place for each value, lowest first.
    pub fn places(&self, control: &Control) -> Result<Vec<(Option<String>, Place)>> {
        let mut places = BTreeMap::<Key, (String, Vec<Run>)>::new();
        let mut runs = 0;
        for_each_run(self.values.layer(), &self.cells, &mut |run, key, name| {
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

    /// A note on the values that are no place, since cutting or resampling the raster left them no cell.
    pub fn lost_places(&self, control: &Control) -> Result<Option<Message>> {
        let (Some(whole), name) = (&self.whole, &self.name) else { return Ok(None) };
        if whole.size().map(|side| side as u64).iter().product::<u64>() > MOST_SEARCHED {
            return Ok(Some(message!("{name}: only its values that lie on the grid are places")));
        }
        let mut kept = BTreeSet::new();
        for_each_run(self.values.layer(), &self.cells, &mut |_, key, _| Ok(_ = kept.insert(key)))?;
        let whole = Fitted::whole(whole)?;
        let mut lost = BTreeMap::new();
        for_each_run(whole.layer(), &Mask::holding(whole.layer(), &self.sets, control)?, &mut |_, key, name| {
            if !kept.contains(&key) {
                lost.entry(key).or_insert_with(name);
            }
            Ok(control.reserve(lost.len() as u64 * BYTES_A_PLACE)?)
        })?;
        let values = (!lost.is_empty()).then(|| some_of(lost.values(), ", "));
        Ok(values.map(|values| message!("{name}: these values have no cell on the grid, and are no places: {values}")))
    }
}

/// The lowest values of some cells, in words.
fn lowest_values(layer: &dyn Layer, cells: &Mask) -> Result<String> {
    let mut lowest = BTreeMap::new();
    let mut more = "";
    for_each_run(layer, cells, &mut |_, key, name| {
        lowest.entry(key).or_insert_with(name);
        if lowest.len() > LISTED {
            lowest.pop_last();
            more = ", and more";
        }
        Ok(())
    })?;
    Ok(if lowest.is_empty() { "none".into() } else { Vec::from_iter(lowest.into_values()).join(", ") + more })
}

/// Visits each run of some cells that have one value.
fn for_each_run(
    layer: &dyn Layer,
    cells: &Mask,
    visit: &mut dyn FnMut(Run, Key, Spelling) -> Result<()>,
) -> Result<()> {
    let shape = cells.shape();
    let height = STRIP.div_ceil(shape.cols()).next_multiple_of(layer.block_rows());
    for top in (0..shape.rows()).step_by(height) {
        let rows = top..shape.rows().min(top + height);
        let strip = layer.read(rows.clone())?;
        for mut run in rows.flat_map(|row| cells.runs_in(row)) {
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
