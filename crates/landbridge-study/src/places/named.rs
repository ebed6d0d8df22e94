//! A place before and after it is looked up.

use std::fmt;
use std::path::{Path, PathBuf};

use landbridge::{Cell, Kind, Place, Terrain};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::typed::{KINDS, kind_of};
use crate::prepare::{Features, split_source};

/// How a saved answer names a file.
pub type Naming<'a> = &'a dyn Fn(&Path) -> String;

/// A place that has not been looked up yet.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Where {
    /// As it is typed after a flag.
    Text(String),
    /// By its cells.
    Cells(NamedCells),
    /// A source that a front end holds in memory, and what to call it.
    Features(String, Box<Features>),
}

/// Cells, and what to call them.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct NamedCells {
    pub(super) name: String,
    /// Each run's row, first column, and the column after its last.
    pub(super) runs: Vec<[u32; 3]>,
}

/// A place that is given as an object.
#[derive(Deserialize)]
struct Given {
    name: String,
    #[serde(default, deserialize_with = "listed_or_packed")]
    runs: Option<Vec<[u32; 3]>>,
    geojson: Option<String>,
    crs: Option<String>,
}

impl Where {
    /// The file of the source that it names, if it does: text with an extension that is no other form of place.
    pub fn file(&self) -> Option<&Path> {
        let Self::Text(text) = self else { return None };
        // Most places are cells, which are quickly told.
        let file = split_source(Path::new(Some(text).filter(|text| text.contains('.'))?)).0;
        let has_extension = file.extension()?.as_encoded_bytes().first().is_some_and(u8::is_ascii_alphabetic);
        (has_extension && !KINDS.contains(&kind_of(text).0.as_str())).then_some(file)
    }

    /// What a source is called, if it is one: a file as it was typed, or features in memory.
    pub(crate) fn source(&self) -> Option<&str> {
        match self {
            Self::Text(source) => self.file().map(|_| source.as_str()),
            Self::Cells(_) => None,
            Self::Features(name, _) => Some(name),
        }
    }

    /// Whether it is `patch:N`.
    pub(crate) fn is_numbered_patch(&self) -> bool {
        matches!(self, Self::Text(text) if kind_of(text).0 == "patch")
    }
}

impl From<Cell> for Where {
    fn from(cell: Cell) -> Self {
        Self::Text(cell.to_string())
    }
}

impl From<String> for Where {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

/// A place with its cells.
#[derive(Debug, Clone)]
pub(crate) struct Located {
    /// Its own, or else as it was typed.
    pub name: String,
    pub place: Place,
    pub(super) origin: Origin,
}

#[derive(Debug, Clone)]
pub(super) enum Origin {
    /// The name alone finds the cells again.
    Typed,
    Cells,
    /// A file, whose path starts the name.
    File(PathBuf),
    /// A source that gave the name: its file unless it is in memory, and the source as it was typed.
    Named(Option<PathBuf>, String),
}

impl Origin {
    /// That of a place from a source, which may have named it.
    pub fn of(source: &Where, is_named: bool) -> Self {
        let file = source.file().map(PathBuf::from);
        match source.source().filter(|_| is_named) {
            Some(typed) => Self::Named(file, typed.into()),
            None => file.map_or(Self::Cells, Self::File),
        }
    }
}

impl Located {
    /// A place that a file names.
    #[cfg(all(feature = "circuits", feature = "disk"))]
    pub fn in_file(path: &Path, name: String, place: Place) -> Self {
        Self { name, place, origin: Origin::Named(Some(path.into()), path.to_string_lossy().into()) }
    }

    pub fn first_cell(&self) -> Option<Cell> {
        self.place.cells().next()
    }

    pub fn is_all_barrier(&self, terrain: &Terrain) -> bool {
        self.place.cells().all(|cell| terrain.shape().contains(cell) && terrain.kind(cell) == Kind::Barrier)
    }

    /// Its name, with any path in it as a saved answer writes paths.
    pub fn saved_name(&self, naming: Naming) -> String {
        match &self.origin {
            Origin::File(path) => self.name.replacen(&*path.to_string_lossy(), &naming(path), 1),
            Origin::Typed | Origin::Cells | Origin::Named(..) => self.name.clone(),
        }
    }

    /// The same for the place or source that was typed.
    pub fn saved_source(&self, naming: Naming) -> String {
        match &self.origin {
            Origin::Named(Some(path), source) => source.replacen(&*path.to_string_lossy(), &naming(path), 1),
            Origin::Named(None, source) => source.clone(),
            _ => self.saved_name(naming),
        }
    }

    /// Whether its source gave it a name.
    pub fn is_named(&self) -> bool {
        matches!(self.origin, Origin::Named(..))
    }

    /// The place in a form that needs no other file.
    pub fn saved(&self, naming: Naming) -> Where {
        match self.origin {
            Origin::Typed => Where::Text(self.name.clone()),
            _ => Where::Cells(NamedCells { name: self.saved_name(naming), runs: runs_of(&self.place).collect() }),
        }
    }
}

fn runs_of(place: &Place) -> impl Iterator<Item = [u32; 3]> {
    place.runs().iter().map(|run| [run.row, run.start, run.end])
}

/// A place's runs as bytes, which a front end may give as the `runs` of a [`Where`]. A mask may have millions.
pub fn pack_runs(place: &Place) -> Vec<u8> {
    bytemuck::cast_slice(&Vec::from_iter(runs_of(place))).to_vec()
}

fn listed_or_packed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<[u32; 3]>>, D::Error> {
    struct Runs;

    impl<'de> Visitor<'de> for Runs {
        type Value = Vec<[u32; 3]>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("runs of cells")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, runs: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(runs))
        }

        fn visit_bytes<E: de::Error>(self, packed: &[u8]) -> Result<Self::Value, E> {
            Ok(bytemuck::pod_collect_to_vec(packed))
        }
    }

    deserializer.deserialize_any(Runs).map(Some)
}

/// Written out, since `untagged` would copy the runs of a large place and hide the cause of an error.
impl<'de> Deserialize<'de> for Where {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextOrCells;

        impl<'de> Visitor<'de> for TextOrCells {
            type Value = Where;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a place")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Where, E> {
                Ok(Where::Text(text.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Where, A::Error> {
                let Given { name, runs, geojson, crs } = Given::deserialize(MapAccessDeserializer::new(fields))?;
                match (runs, geojson) {
                    (Some(runs), _) => Ok(Where::Cells(NamedCells { name, runs })),
                    (_, Some(geojson)) => Ok(Where::Features(name, Box::new(Features { geojson, crs }))),
                    _ => Err(de::Error::missing_field("runs")),
                }
            }
        }

        deserializer.deserialize_any(TextOrCells)
    }
}
