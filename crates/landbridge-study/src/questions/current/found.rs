//! The report of `current`.

use landbridge::{Cell, CurrentMode, Grid, Layer, Message, Shape};
use landbridge_view::{Overlay, Scene};
use serde::{Serialize, Serializer};

use super::outcome::shown;
use super::{Current, Figures, Outcome};
use crate::answer::places_json;
use crate::places::Located;
use crate::questions::Report;
use crate::report::{Account, Borrowed, List, Matrix, Object, Plane, Table, Terms, lettered, numbered};
use crate::{Holdings, Naming, Question, Result, Study};

pub(crate) struct Found {
    asked: Current,
    pub figures: Figures,
    pub(super) shorts: Vec<Located>,
    pub(super) current: Plane,
    /// Those that were asked for, and a pair's voltages, which a saved answer holds.
    grids: Vec<(&'static str, Plane)>,
}

impl Found {
    pub fn new(shape: Shape, mut figures: Figures, current: Vec<f64>) -> Result<Self> {
        figures.measure(&current);
        let current = Plane::new(shape, current, Some(f64::NAN))?;
        Ok(Self { asked: Current::default(), figures, shorts: Vec::new(), current, grids: Vec::new() })
    }

    pub(super) fn with_grid(mut self, name: &'static str, values: Option<Vec<f64>>) -> Result<Self> {
        if let Some(values) = values {
            self.grids.push((name, Plane::new(self.current.layer().shape(), values, Some(f64::NAN))?));
        }
        Ok(self)
    }

    pub(super) fn asked_as(self, asked: Current, shorts: Vec<Located>) -> Self {
        Self { asked: Current { held: Holdings::default(), ..asked }, shorts, ..self }
    }

    fn plane(&self, name: &str) -> Option<&Plane> {
        self.grids.iter().find(|(own, _)| *own == name).map(|(_, plane)| plane)
    }
}

/// A grid as a list of rows, with null for nodata.
struct Rows<'a>(&'a Plane);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let grid: &Grid = &self.0.whole().map_err(serde::ser::Error::custom)?;
        let row = |row| List((0..grid.shape().cols()).map(move |col| grid.value(Cell::new(row, col))));
        serializer.collect_seq((0..grid.shape().rows()).map(row))
    }
}

impl Report for Found {
    fn question(&self, naming: Naming) -> Question {
        let saved = |places: &[Located]| Vec::from_iter(places.iter().map(|place| place.saved(naming)));
        let mut asked = self.asked.clone();
        let places = &self.figures.places;
        match self.figures.outcome {
            Outcome::Pair { .. } => [asked.from, asked.to] = [0, 1].map(|end| Some(places[end].saved(naming))),
            Outcome::Places { .. } if !asked.at.is_empty() => asked.at = saved(places),
            Outcome::Ground { .. } => asked.ground = saved(places),
            _ => {}
        }
        asked.short = saved(&self.shorts);
        Question::Current(Box::new(asked.with_sources_at(|path| naming(path).into())))
    }

    fn places(&self) -> &[Located] {
        &self.figures.places
    }

    fn is_solved(&self) -> bool {
        !matches!(self.figures.outcome, Outcome::Pair { resistance: None, .. })
    }

    fn json(&self) -> Object<'_> {
        self.figures.json()
    }

    fn evidence(&self) -> Object<'_> {
        match (&self.figures.outcome, self.plane("voltage")) {
            (Outcome::Pair { resistance: Some(_), .. }, Some(volts)) => Object::new().with_any("voltages", Rows(volts)),
            _ => Object::new(),
        }
    }

    /// The places are here too, since the saved answer that has them may be as large as the grid.
    fn arrays(&self) -> Object<'_> {
        Object::new().with_any("places", places_json(self.places(), &|path| path.to_string_lossy().into_owned()))
    }

    fn summary(&self, study: &Study) -> Vec<Message> {
        let crowded = self.crowded_cells(study).ok().and_then(|cells| cells.first().copied());
        let crowded =
            crowded.map(|(cell, amperes)| format!("current crowds most at {cell}, with {} A", shown(amperes)));
        self.figures.words().into_iter().chain(crowded).map(Message::from).collect()
    }

    fn figures(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        self.figures.headline(terms)
    }

    fn account(&self, terms: &Terms) -> Account {
        self.account_in(terms)
    }

    fn table<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        self.resistance_table().map_or_else(|| self.cell_table(study), Ok)
    }

    fn features<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        self.crowded_table(study)
    }

    fn page_table(&self, study: &Study) -> Result<Option<landbridge_view::Table>> {
        Ok(Some(self.crowded_table(study)?.for_page("Pinch points", Some("current"), &["current", "row", "col"])))
    }

    fn more_page_tables(&self, _: &Study) -> Result<Vec<landbridge_view::Table>> {
        let shown: &[&str] = match self.figures.outcome {
            Outcome::Places { mode: CurrentMode::Pairs, .. } => &["from_name", "to_name", "resistance"],
            _ => &["name", "resistance"],
        };
        Ok(Vec::from_iter(self.resistance_table().map(|table| table.for_page("Effective resistances", None, shown))))
    }

    fn matrix(&self) -> Option<Matrix<'_>> {
        let Outcome::Places { mode: CurrentMode::Pairs, resistances } = &self.figures.outcome else { return None };
        Some(Matrix { values: resistances, names: self.places().iter().map(|place| &*place.name).collect() })
    }

    fn grid<'a>(&'a self, _: &'a Study) -> Box<dyn Layer + 'a> {
        Box::new(Borrowed(self.current.layer()))
    }

    fn planes(&mut self) -> Vec<(&'static str, &mut Plane)> {
        let is_asked = |name: &str| name != "voltage" || self.asked.voltage;
        let others = self.grids.iter_mut().filter(|(name, _)| is_asked(name)).map(|(name, plane)| (*name, plane));
        [("current", &mut self.current)].into_iter().chain(others).collect()
    }

    fn extra_grid(&self, name: &str) -> Option<&dyn Layer> {
        self.plane(name).map(Plane::layer)
    }

    fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.overlay = Overlay::Flow { name: "current (A)", layer: self.current.layer() };
        scene.places = match (&self.figures.outcome, self.places().try_into()) {
            (Outcome::Pair { .. }, Ok(ends)) => lettered(ends),
            _ => numbered(self.places()),
        };
    }
}
