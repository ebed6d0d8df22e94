//! A source on the grid: the cells that a vector file, a list of points or a raster marks.

use std::path::Path;

use landbridge::{Control, Mask, Message, Place, message};
use landbridge_io::{Footprint, Selection, SourceFile};

use super::files::{is_named_as_table, split_source};
use super::marked_raster::MarkedRaster;
use super::{Features, Site, Source};
use crate::{Error, Result};

pub(crate) enum Marks {
    Vector(Box<Footprint>),
    Raster(MarkedRaster),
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
        let read = &site.options.of_other_files();
        let file = match site.options.held.named(source)? {
            Some(held) => held.open(&source.to_string_lossy(), &selection, read),
            None => site.files.source(path, &selection, site.input.georef().is_some(), read),
        }?;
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
        MarkedRaster::new((name, raster), values, &selection.filters, site, control).map(Marks::Raster)
    }
}

impl Marks {
    /// Lays a source on the grid, with the `field` that gives names or costs.
    pub fn of(source: &Path, field: Option<&str>, site: &Site, control: &Control) -> Result<Self> {
        Opened::read(source, field, site)?.lay(site, control)
    }

    /// The same for features that are in memory. Messages call them `name`.
    pub fn of_features(
        (name, features): (&str, &Features),
        field: Option<&str>,
        site: &Site,
        control: &Control,
    ) -> Result<Self> {
        let mut selection = Selection::default();
        selection.field = field.map(String::from);
        let file = features.open(name, &selection, &site.options.of_other_files())?;
        Opened { path: Path::new(name), selection, file }.lay(site, control)
    }

    /// What was assumed of the source, and what of it was left out.
    pub fn notes(&self) -> Vec<Message> {
        match self {
            Self::Vector(footprint) => footprint.notes(),
            Self::Raster(raster) => raster.notes(),
        }
    }

    /// A note on the places that are left out. One of a vector file never is: it is an error.
    pub fn lost_places(&self, control: &Control) -> Result<Option<Message>> {
        if let Self::Raster(raster) = self { raster.lost_places(control) } else { Ok(None) }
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

    /// Each place's sum of the field that `weighed`, the same source, was read with. A raster's one field is its value.
    #[cfg(feature = "circuits")]
    pub fn weights(&self, weighed: &Self, control: &Control) -> Result<Vec<f64>> {
        if let (Self::Vector(footprint), Self::Vector(weighed)) = (self, weighed) {
            return footprint.weights(weighed);
        }
        Ok(self.places(control)?.into_iter().filter_map(|(value, _)| value?.parse().ok()).collect())
    }
}
