//! Arrays and features that a front end holds in memory, and gives in place of files and values.
//!
//! An option names each in angle brackets, like `<land>`. A saved answer keeps only that name.

use std::path::Path;
use std::sync::Arc;

use landbridge::Setting;
use landbridge_io::{Crs, RasterFile, ReadOptions, Selection, SourceFile};
use serde::{Deserialize, Serialize};

use crate::{Result, refuse};

/// A source or a mask that is in memory.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "each is behind an `Arc`")]
pub enum Held {
    /// An array.
    Raster(RasterFile),
    /// Points, lines and polygons.
    Features(Features),
}

/// Points, lines and polygons with their fields.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Features {
    /// A feature collection, in the system `crs`.
    pub geojson: String,
    /// With none, they are in the raster's.
    pub crs: Option<String>,
}

/// All that options hold, by name.
#[derive(Debug, Clone, Default)]
pub struct Holdings(pub Vec<(String, Arc<Held>)>);

impl PartialEq for Holdings {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().map(|(_, held)| Arc::as_ptr(held)).eq(other.0.iter().map(|(_, held)| Arc::as_ptr(held)))
    }
}

impl Holdings {
    /// What an option's value names, unless it is a file or some values.
    pub(crate) fn named(&self, name: &Path) -> Result<Option<&Held>> {
        let Some(keyword) = keyword_in(name) else { return Ok(None) };
        match self.0.iter().find(|(own, _)| Path::new(own) == name) {
            Some((_, held)) => Ok(Some(held)),
            None => {
                let name = name.display();
                refuse!("{name} was in memory, and is not saved; give it again with ", Setting::new(keyword))
            }
        }
    }
}

impl Held {
    pub(super) fn open(&self, name: &str, selection: &Selection, options: &ReadOptions) -> Result<SourceFile> {
        match (self, &selection.field) {
            (Self::Features(features), _) => features.open(name, selection, options),
            (Self::Raster(_), Some(field)) if !field.eq_ignore_ascii_case("value") => {
                refuse!("{name}: an array has the one field \"value\", not {field:?}")
            }
            (Self::Raster(raster), _) => Ok(SourceFile::Raster(Box::new(raster.clone()))),
        }
    }
}

impl Features {
    pub(super) fn open(&self, name: &str, selection: &Selection, options: &ReadOptions) -> Result<SourceFile> {
        SourceFile::of_features((name, &self.geojson), self.crs.as_deref().and_then(Crs::from_prj), selection, options)
    }
}

/// Whether an option's value names something that is, or was, in memory.
pub(crate) fn is_held(name: impl AsRef<Path>) -> bool {
    keyword_in(name.as_ref()).is_some()
}

/// The option in a name like `<burn 2>`.
fn keyword_in(name: &Path) -> Option<&'static str> {
    let first_word = name.to_str()?.strip_prefix('<')?.strip_suffix('>')?.split(' ').next()?;
    ["land", "barrier", "burn", "barrier_file", "clip", "sources"].into_iter().find(|&keyword| keyword == first_word)
}
