//! The options that say what a raster means, as they were typed.

use std::path::{Path, PathBuf};

use landbridge::{Corners, Metric, MinPatch, Neighbours, Setting, TerrainBuilder, ValueSet, message};
use landbridge_io::{ReadOptions, Resampling};
use serde::{Deserialize, Serialize};

use super::clip::is_box;
use super::files::split_source;
use super::held::is_held;
use super::{Heights, Holdings, Length, Shortcuts};
use crate::{Result, refuse};

/// Each field is the flag of the same name. Saved answers hold these, so fields are only ever added.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct Options {
    pub land: Option<String>,
    pub barrier: Option<String>,
    pub portals: Option<String>,
    pub costs: Costs,
    pub barrier_files: Vec<PathBuf>,
    pub min_patch: Option<String>,
    pub neighbours: Option<usize>,
    pub metric: Option<String>,
    pub corners: Option<String>,
    pub max_jumps: Option<usize>,
    pub jump_range: Option<usize>,
    pub crs: Option<String>,
    pub read: ReadOptions,
    /// The masks and sources that other fields name, and that are in memory.
    #[serde(skip)]
    pub held: Holdings,
    /// Each source, and what its cells become.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub burn: Vec<(PathBuf, String)>,
    /// A source, or a box as four numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clip: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub align: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodata_as: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub core_depth: Option<Length>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name_field: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub conductance: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub gis: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<Length>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brush: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elevation: Option<Heights>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walk: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_slope: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortcuts: Option<Shortcuts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub land_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub water_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_unit: Option<String>,
}

/// Where each cell's cost comes from.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Costs {
    /// It is 1.
    #[default]
    Unit,
    /// The input's own values.
    #[serde(rename = "self")]
    Own,
    /// A raster file.
    File(PathBuf),
    /// A raster given to [`Map::with_costs`](crate::Map::with_costs).
    Array,
    /// A file with a cost table. A [`Map`](crate::Map) replaces it with its rows.
    TableFile(PathBuf),
    /// Rows of value and cost, with `None` for a barrier.
    Table(Vec<(f64, Option<f64>)>),
}

impl Costs {
    /// What `--costs` names: the word `self`, or a file.
    pub fn named(name: &Path) -> Self {
        if name.as_os_str().eq_ignore_ascii_case("self") { Self::Own } else { Self::File(name.into()) }
    }
}

impl Options {
    /// The files that these options read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let costs = match &self.costs {
            Costs::File(path) | Costs::TableFile(path) => Some(path),
            _ => None,
        };
        let heights = if let Some(Heights::File(path)) = &self.elevation { Some(path) } else { None };
        let shortcuts = if let Some(Shortcuts::File(path)) = &self.shortcuts { Some(path) } else { None };
        costs
            .into_iter()
            .chain(heights)
            .chain(shortcuts)
            .map(PathBuf::as_path)
            .chain(self.sources().filter(|source| !is_held(source)).map(|source| split_source(source).0))
    }

    /// The sources that they name, with any layer and filters.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &PathBuf> {
        let area = self.clip.as_ref().filter(|clip| !is_box(clip));
        self.barrier_files.iter().chain(self.burn.iter().map(|(source, _)| source)).chain(area)
    }

    /// Changes where each of those files is sought. A source keeps its layer and filters.
    pub fn move_files(&mut self, moved: impl Fn(&Path) -> PathBuf) {
        if let Costs::File(path) | Costs::TableFile(path) = &mut self.costs {
            *path = moved(path);
        }
        if let Some(Heights::File(path)) = &mut self.elevation {
            *path = moved(path);
        }
        if let Some(Shortcuts::File(path)) = &mut self.shortcuts {
            *path = moved(path);
        }
        let area = self.clip.as_mut().filter(|clip| !is_box(clip));
        let sources = self.barrier_files.iter_mut().chain(self.burn.iter_mut().map(|(source, _)| source)).chain(area);
        for source in sources.filter(|source| !is_held(source)) {
            let file = split_source(source).0;
            let mut new = moved(file).into_os_string();
            new.push(source.to_str().map_or("", |typed| &typed[file.as_os_str().len()..]));
            *source = new.into();
        }
    }

    /// Whether the lengths of steps or the areas of cells matter.
    pub(crate) fn needs_spacing(&self) -> Result<bool> {
        Ok(self.metric()? == Metric::Distance || matches!(self.min_patch()?, Some(MinPatch::SquareMetres(_))))
    }

    /// Sets every rule that needs no file or mask.
    pub(crate) fn apply<'a>(&self, mut rules: TerrainBuilder<'a>) -> Result<TerrainBuilder<'a>> {
        if let Some(land) = values("land", &self.land)? {
            rules = rules.land(land);
        }
        if let Some(barrier) = values("barrier", &self.barrier)? {
            rules = rules.barrier(barrier);
        }
        if let Some(portals) = values("portals", &self.portals)? {
            rules = rules.portals(portals);
        }
        if let Some(least) = self.min_patch()? {
            rules = rules.min_patch(least);
        }
        self.resampling()?;
        let neighbours = match self.neighbours() {
            4 => Neighbours::Four,
            8 => Neighbours::Eight,
            16 => Neighbours::Sixteen,
            other => refuse!(Setting::new("neighbours"), " is 4, 8 or 16, not {other}"),
        };
        let corners = [("graze", Corners::Graze), ("squeeze", Corners::Squeeze), ("avoid", Corners::Avoid)];
        let corners = choice("corners", &self.corners, &corners)?;
        let usual_corners = if self.gis { Corners::Squeeze } else { Corners::Graze };
        rules = rules.neighbours(neighbours).corners(corners.unwrap_or(usual_corners));
        if self.conductance {
            rules = rules.conductances();
        }
        Ok(rules.metric(self.metric()?).max_jumps(self.max_jumps).jump_range(self.jump_range))
    }

    pub(crate) fn neighbours(&self) -> usize {
        self.neighbours.unwrap_or(if self.gis { 8 } else { 4 })
    }

    pub(crate) fn has_nodata_as_water(&self) -> Result<bool> {
        Ok(choice("nodata_as", &self.nodata_as, &[("water", true), ("barrier", false)])? == Some(true))
    }

    pub(crate) fn resampling(&self) -> Result<Option<Resampling>> {
        use Resampling::{Max, Mean, Min, Nearest};
        choice("align", &self.align, &[("nearest", Nearest), ("mean", Mean), ("min", Min), ("max", Max)])
    }

    /// How the files beside the input are read.
    pub(crate) fn of_other_files(&self) -> ReadOptions {
        let mut read = self.read.clone();
        (read.band, read.maze, read.legend) = (None, None, None);
        read.conductance = self.conductance;
        read.typed_errors = true;
        read
    }

    fn metric(&self) -> Result<Metric> {
        let given = choice("metric", &self.metric, &[("cells", Metric::Cells), ("distance", Metric::Distance)])?;
        Ok(given.unwrap_or(if self.gis { Metric::Distance } else { Metric::Cells }))
    }

    fn min_patch(&self) -> Result<Option<MinPatch>> {
        const AREAS: [(&str, f64); 7] =
            [("km2", 1e6), ("km²", 1e6), ("m2", 1.0), ("m²", 1.0), ("ha", 1e4), ("acres", ACRE), ("acre", ACRE)];
        const ACRE: f64 = 4_046.856_422_4;
        let Some(typed) = &self.min_patch else { return Ok(None) };
        let text = typed.trim().to_lowercase();
        let area = |(unit, metres): (&str, f64)| Some(amount(text.strip_suffix(unit)?)? * metres);
        match (text.parse(), AREAS.into_iter().find_map(area)) {
            (Ok(cells), _) => Ok(Some(MinPatch::Cells(cells))),
            (_, Some(area)) => Ok(Some(MinPatch::SquareMetres(area))),
            _ => refuse!(
                Setting::new("min_patch"),
                " is a whole number of cells, or an area like 5ha, 2km2 or 900m2, not '{typed}'"
            ),
        }
    }
}

/// A finite number that is not negative.
pub(crate) fn amount(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|amount| (0.0..=f64::MAX).contains(amount))
}

fn values(option: &'static str, text: &Option<String>) -> Result<Option<ValueSet>> {
    let text = text.as_deref().filter(|text| !is_held(text));
    text.map(str::parse).transpose().map_err(|cause| message!(Setting::new(option), ": {cause}").into())
}

/// The choice that a word names, if one was given.
pub(crate) fn choice<T: Copy>(option: &'static str, word: &Option<String>, choices: &[(&str, T)]) -> Result<Option<T>> {
    let Some(word) = word else { return Ok(None) };
    match choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())) {
        Some(&(_, chosen)) => Ok(Some(chosen)),
        None => {
            let names = Vec::from_iter(choices.iter().map(|choice| choice.0)).join(", ");
            refuse!(Setting::new(option), " is one of {names}, not '{word}'")
        }
    }
}
