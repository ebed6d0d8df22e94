//! Looking places up on one map.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::Path;

use landbridge::{Control, Message, Patches, Place, Run, Terrain, message, patches};
use landbridge_view::words::counted;

use super::named::{Located, NamedCells, Origin, Where};
use super::typed::{kind_of, locate_on_grid, unknown};
use crate::prepare::Marks;
use crate::report::some_of;
use crate::{Map, Result, Study, refuse};

/// The most places on barriers that get a note each.
const NOTED: usize = 10;
const PATCHES_FOUND_SINGLY: usize = 4;

/// A place of a source, with its name if it has one.
type Named = (Option<String>, Place);

pub(crate) struct Gazetteer<'a> {
    map: &'a Map<'a>,
    terrain: &'a Terrain<'a>,
    control: Control<'a>,
    patches: OnceCell<landbridge::Result<Patches>>,
    patches_asked: Cell<usize>,
    every_patch: OnceCell<Vec<Place>>,
    /// The names of the places that lie wholly on barriers.
    blocked: RefCell<Vec<String>>,
    of_sources: RefCell<Vec<Message>>,
}

impl<'a> Gazetteer<'a> {
    pub fn new(study: &'a Study, control: Control<'a>) -> Self {
        Self {
            map: study.map,
            terrain: study.terrain(),
            control,
            patches: OnceCell::new(),
            patches_asked: Cell::new(0),
            every_patch: OnceCell::new(),
            blocked: RefCell::default(),
            of_sources: RefCell::default(),
        }
    }

    /// Every place named. A source may hold many.
    pub fn each(&self, named: &[Where]) -> Result<Vec<Located>> {
        self.each_of(named, |given, source| self.places_in(given, source))
    }

    /// The same for places whose names do not matter, so that their sources may lack the field of names.
    #[cfg(feature = "circuits")]
    pub fn each_maybe_named(&self, named: &[Where]) -> Result<Vec<Located>> {
        let field = self.map.options().name_field.as_deref();
        self.each_of(named, |given, source| match self.marks(given, source, field) {
            // Any other fault comes up again.
            Err(_) if field.is_some() => self.places_of(&self.marks(given, source, None)?),
            marks => self.places_of(&marks?),
        })
    }

    /// Each patch as a place.
    #[cfg(feature = "circuits")]
    pub fn all_patches(&self) -> Result<Vec<Located>> {
        let numbered = |(number, place)| Located { name: format!("patch:{number}"), place, origin: Origin::Typed };
        Ok((1_usize..).zip(patches(self.terrain, &self.control)?.places()).map(numbered).collect())
    }

    fn each_of(&self, named: &[Where], places_in: impl Fn(&Where, &str) -> Result<Vec<Named>>) -> Result<Vec<Located>> {
        let mut found = Vec::new();
        for given in named {
            let Some(source) = given.source() else {
                found.push(self.one(given)?);
                continue;
            };
            for ((name, place), number) in places_in(given, source)?.into_iter().zip(1..) {
                let origin = Origin::of(given, name.is_some());
                found.push(self.located(name.unwrap_or_else(|| format!("{source} #{number}")), place, origin));
            }
        }
        Ok(found)
    }

    /// One place. All the places of a source make it together.
    pub fn one(&self, named: &Where) -> Result<Located> {
        Ok(match named {
            Where::Text(text) if named.file().is_none() => self.located(text.clone(), self.typed(text)?, Origin::Typed),
            Where::Text(source) | Where::Features(source, _) => {
                let parts = self.places_in(named, source)?;
                let place = Place::from_runs(parts.iter().flat_map(|(_, place)| place.runs()).copied());
                let names = Vec::from_iter(parts.iter().filter_map(|(name, _)| name.as_ref()));
                let name = if names.is_empty() { source.clone() } else { some_of(names.iter(), "; ") };
                self.located(name, place, Origin::of(named, !names.is_empty()))
            }
            Where::Cells(NamedCells { name, runs }) => {
                let place = Place::from_runs(runs.iter().map(|&[row, start, end]| Run { row, start, end }));
                self.located(name.clone(), place, Origin::Cells)
            }
        })
    }

    /// For each of the places that [`each`](Self::each) gives, the sum of a field over its features.
    #[cfg(feature = "circuits")]
    pub fn weights(&self, named: &[Where], field: &str) -> Result<Vec<f64>> {
        let mut weights = Vec::new();
        for given in named {
            let Some(source) = given.source() else {
                let name = self.one(given)?.name;
                refuse!("{name} is not from a file of features, so it has no field '{field}' to give its weight");
            };
            let places = self.marks(given, source, self.map.options().name_field.as_deref())?;
            weights.extend(places.weights(&self.marks(given, source, Some(field))?, &self.control)?);
        }
        Ok(weights)
    }

    /// Lays a source on the grid, with the `field` that gives names or weights. `source` is what it is called.
    pub fn marks(&self, given: &Where, source: &str, field: Option<&str>) -> Result<Marks> {
        match given {
            Where::Features(_, features) => {
                Marks::of_features((source, features), field, &self.map.site(), &self.control)
            }
            _ => Marks::of(Path::new(source), field, &self.map.site(), &self.control),
        }
    }

    /// What the user should hear of the places looked up so far.
    pub fn notes(&self) -> Vec<Message> {
        let mut notes = self.source_notes();
        notes.extend(blocked_notes(&self.blocked.borrow()));
        notes
    }

    /// The same, but for which of them lie on barriers.
    pub fn source_notes(&self) -> Vec<Message> {
        self.of_sources.take()
    }

    fn located(&self, name: String, place: Place, origin: Origin) -> Located {
        let located = Located { name, place, origin };
        if located.is_all_barrier(self.terrain) {
            self.blocked.borrow_mut().push(located.name.clone());
        }
        located
    }

    fn places_in(&self, given: &Where, source: &str) -> Result<Vec<Named>> {
        self.places_of(&self.marks(given, source, self.map.options().name_field.as_deref())?)
    }

    fn places_of(&self, marks: &Marks) -> Result<Vec<Named>> {
        let places = marks.places(&self.control)?;
        let mut notes = self.of_sources.borrow_mut();
        for note in marks.notes().into_iter().chain(marks.lost_places(&self.control)?) {
            // Two places are often parts of one file.
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        Ok(places)
    }

    /// Finding one patch's cells takes a pass over all runs, so after a few, one pass finds every patch's.
    fn patch(&self, number: usize) -> Result<Place> {
        let found = self.patches.get_or_init(|| patches(self.terrain, &self.control)).as_ref().map_err(Clone::clone)?;
        self.patches_asked.set(self.patches_asked.get() + 1);
        if self.patches_asked.get() <= PATCHES_FOUND_SINGLY || !(1..=found.count()).contains(&number) {
            return Ok(found.place(number)?);
        }
        Ok(self.every_patch.get_or_init(|| found.places())[number - 1].clone())
    }

    fn typed(&self, text: &str) -> Result<Place> {
        match kind_of(text) {
            (kind, number) if kind == "patch" => self.patch(number.parse().map_err(|_| unknown(text))?),
            (kind, values) if kind == "value" => match Place::holding(self.map.values(), &values.parse()?)? {
                place if place.runs().is_empty() => refuse!("{text} is no place: no cell holds that value"),
                place => Ok(place),
            },
            _ => locate_on_grid(text, self.map.shape(), self.map.georef()),
        }
    }
}

/// The notes on the places of these names, which lie wholly on barriers.
pub fn blocked_notes(names: &[String]) -> Vec<Message> {
    let note = |name| message!("{name} lies wholly on barriers or nodata, so no path starts or ends there");
    let more = (names.len() > NOTED).then(|| counted(names.len() - NOTED, "more place"));
    names.iter().take(NOTED).map(note).chain(more.map(|more| message!("the same holds for {more}"))).collect()
}
