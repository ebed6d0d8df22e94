//! Places as people name them, and the cells that they come to.

use std::cell::OnceCell;
use std::path::Path;
use std::str::FromStr;

use landbridge::{Cell, Control, Edge, Patches, Place, Run, Shape, patches};
use landbridge_io::{Georef, VectorFile};
use serde::{Deserialize, Serialize};

use crate::{Error, Result, Study, refuse};

const FORMS: &str = "ROW,COL, xy:X,Y, lonlat:LON,LAT, patch:N, value:V, edge:north, or a .geojson or .shp file";

/// A place that has not been looked up yet.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Where {
    /// As it is typed after a flag.
    Text(String),
    /// By its cells.
    Cells {
        /// What to call it.
        name: String,
        /// Each run's row, first column, and the column after its last.
        runs: Vec<[u32; 3]>,
    },
}

impl Where {
    /// The cells of a place.
    pub fn cells(name: impl Into<String>, place: &Place) -> Self {
        Self::Cells { name: name.into(), runs: place.runs().iter().map(|run| [run.row, run.start, run.end]).collect() }
    }

    /// The vector file that it names, if it does.
    pub fn file(&self) -> Option<&Path> {
        let Self::Text(text) = self else { return None };
        let extension = Path::new(text).extension()?;
        ["geojson", "json", "shp"].iter().any(|known| extension.eq_ignore_ascii_case(known)).then(|| Path::new(text))
    }
}

impl From<Cell> for Where {
    fn from(cell: Cell) -> Self {
        Self::Text(cell.to_string())
    }
}

/// A place with its cells. It is saved as a [`Where`] that needs no other file.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(into = "Where")]
pub struct Located {
    /// What it was called.
    pub name: String,
    /// Its cells.
    pub place: Place,
    /// Whether the name alone finds the cells again.
    typed: bool,
}

impl From<Located> for Where {
    fn from(located: Located) -> Self {
        if located.typed { Self::Text(located.name) } else { Self::cells(located.name, &located.place) }
    }
}

/// Looks places up on one map.
pub(crate) struct Gazetteer<'a> {
    study: &'a Study<'a>,
    control: &'a Control<'a>,
    patches: OnceCell<landbridge::Result<Patches>>,
}

impl<'a> Gazetteer<'a> {
    pub fn new(study: &'a Study<'a>, control: &'a Control<'a>) -> Self {
        Self { study, control, patches: OnceCell::new() }
    }

    /// Every place named. Each point or polygon of a vector file is one.
    pub fn each(&self, named: &[Where]) -> Result<Vec<Located>> {
        let mut found = Vec::new();
        for place in named {
            let Some(path) = place.file() else {
                found.push(self.one(place)?);
                continue;
            };
            let located =
                |(place, number)| Located { name: format!("{} #{number}", path.display()), place, typed: false };
            found.extend(self.features(path)?.into_iter().zip(1..).map(located));
        }
        Ok(found)
    }

    /// One place. All the features of a vector file make it together.
    pub fn one(&self, named: &Where) -> Result<Located> {
        let (name, place) = match (named, named.file()) {
            (Where::Text(text), Some(path)) => {
                (text, Place::from_runs(self.features(path)?.iter().flat_map(Place::runs).copied()))
            }
            (Where::Text(text), None) => {
                return Ok(Located { name: text.clone(), place: self.typed(text)?, typed: true });
            }
            (Where::Cells { name, runs }, _) => {
                (name, Place::from_runs(runs.iter().map(|&[row, start, end]| Run { row, start, end })))
            }
        };
        Ok(Located { name: name.clone(), place, typed: false })
    }

    fn features(&self, path: &Path) -> Result<Vec<Place>> {
        let map = self.study.map;
        VectorFile::open(path)?.places(map.shape(), map.georef(), self.control)
    }

    fn typed(&self, text: &str) -> Result<Place> {
        let map = self.study.map;
        match kind_of(text) {
            (kind, number) if kind == "patch" => {
                let found = self.patches.get_or_init(|| patches(&self.study.terrain, self.control));
                Ok(found.as_ref().map_err(Clone::clone)?.place(number.parse().map_err(|_| unknown(text))?)?)
            }
            (kind, values) if kind == "value" => match Place::holding(map.values(), &values.parse()?)? {
                place if place.runs().is_empty() => refuse!("{text} is no place: no cell holds that value"),
                place => Ok(place),
            },
            _ => locate_on_grid(text, map.shape(), map.georef()),
        }
    }
}

/// The cells of a place that needs no values to be found: `ROW,COL`, `xy:`, `lonlat:` or `edge:`.
pub fn locate_on_grid(text: &str, shape: Shape, georef: Option<&Georef>) -> Result<Place> {
    let (kind, rest) = kind_of(text);
    let point =
        || pair::<f64>(rest).filter(|point| point.iter().all(|part| part.is_finite())).ok_or_else(|| unknown(text));
    let on_map = || {
        georef
            .ok_or_else(|| Error::Input(format!("{text} needs map coordinates, and this grid has none; write ROW,COL")))
    };
    match kind.as_str() {
        "" => match pair::<i128>(rest).ok_or_else(|| unknown(text))?.map(usize::try_from) {
            [Ok(row), Ok(col)] if shape.contains(Cell::new(row, col)) => Ok((row, col).into()),
            _ => Err(shape.off_grid(text).into()),
        },
        "xy" => Ok(on_map()?.cell_at_xy(shape, point()?)?.into()),
        "lonlat" => Ok(on_map()?.cell_at_lonlat(shape, point()?)?.into()),
        "edge" => {
            // On a south-up grid, north is the last row.
            let (mirrored, south_up) =
                georef.map(Georef::transform).map_or((false, false), |to_map| (to_map[1] < 0.0, to_map[5] > 0.0));
            let edge = match (rest.to_lowercase().as_str(), south_up, mirrored) {
                ("north", false, _) | ("south", true, _) => Edge::North,
                ("north" | "south", ..) => Edge::South,
                ("east", _, false) | ("west", _, true) => Edge::East,
                ("east" | "west", ..) => Edge::West,
                _ => refuse!("'{text}' is not a place; the edges are north, south, east and west"),
            };
            Ok(Place::edge(shape, edge))
        }
        _ => Err(unknown(text)),
    }
}

/// The word before a colon in lower case, or none, and what follows it.
fn kind_of(text: &str) -> (String, &str) {
    let (kind, rest) = text.split_once(':').unwrap_or(("", text));
    (kind.trim().to_lowercase(), rest.trim())
}

fn unknown(text: &str) -> Error {
    Error::Input(format!("'{text}' is not a place; write {FORMS}"))
}

/// Two numbers, as `1,2`, `1 2`, `[1, 2]` or `(1; 2)`.
fn pair<T: FromStr>(text: &str) -> Option<[T; 2]> {
    let text = text.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']).trim();
    let (first, second) = text.split_once([',', ';']).or_else(|| text.split_once(' '))?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}
