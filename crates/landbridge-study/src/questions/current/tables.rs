//! The rows of an answer: its resistances, its cells, and the cells where current crowds.

use landbridge::{Cell, CurrentMode, Mask};
use serde_json::Value;

use super::crowding::{Role, crowded_cells, tile_side};
use super::{Found, Outcome};
use crate::report::{Geometry, Row, Survey, Table, number};
use crate::{Result, Study};

impl Found {
    /// A row for each pair, whose area is both its places, or under one-to-all for each place.
    pub(super) fn resistance_table(&self) -> Option<Table<'_>> {
        let places = &self.figures.places;
        let name = |at: usize| Value::from(&*places[at].name);
        let area =
            |own: &[usize]| Geometry::Area(own.iter().flat_map(|&at| places[at].place.runs()).copied().collect());
        match &self.figures.outcome {
            Outcome::Places { mode: CurrentMode::Pairs, .. } => {
                let row = move |([from, to], ohms): ([usize; 2], f64)| Row {
                    values: vec![(from + 1).into(), (to + 1).into(), name(from), name(to), number(ohms)],
                    geometry: area(&[from, to]),
                };
                let pairs = self.figures.pairs();
                Some(Table::new(
                    &["from", "to", "from_name", "to_name", "resistance"],
                    pairs.clone().count(),
                    pairs.map(row),
                ))
            }
            Outcome::Places { mode: CurrentMode::OneToAll, resistances } => {
                let row = move |(at, &ohms): (usize, &f64)| Row {
                    values: vec![(at + 1).into(), name(at), number(ohms)],
                    geometry: area(&[at]),
                };
                Some(Table::new(
                    &["place", "name", "resistance"],
                    places.len(),
                    resistances.iter().enumerate().map(row),
                ))
            }
            _ => None,
        }
    }

    /// A row for each cell that is not nodata.
    pub(super) fn cell_table<'a>(&'a self, study: &Study) -> Result<Table<'a>> {
        let current = self.current.whole()?;
        let count = current.shape().cells().filter(|&cell| current.value(cell).is_some()).count();
        let cells = current.shape().cells().filter_map(move |cell| Some((cell, number(current.value(cell)?))));
        Ok(Survey::of(study).points("current", count, cells))
    }

    pub(super) fn crowded_table<'a>(&self, study: &Study) -> Result<Table<'a>> {
        let cells = self.crowded_cells(study)?.into_iter().map(|(cell, amperes)| (cell, number(amperes)));
        Ok(Survey::of(study).points("current", cells.len(), cells))
    }

    /// The pinch points with their current, the greatest first.
    pub(super) fn crowded_cells(&self, study: &Study) -> Result<Vec<(Cell, f64)>> {
        let (terrain, shape) = (study.terrain(), study.map.shape());
        let (mut small, mut merged) = (Mask::new(shape), Mask::new(shape));
        for located in &self.figures.places {
            let cells = if located.place.count() <= tile_side(shape).pow(2) { &mut small } else { &mut merged };
            located.place.runs().iter().for_each(|&run| cells.insert_run(run));
        }
        self.shorts.iter().flat_map(|short| short.place.runs()).for_each(|&run| merged.insert_run(run));
        let role = |cell| match cell {
            _ if small.contains(cell) => Role::Terminal,
            _ if merged.contains(cell) || terrain.cost(cell) == 0.0 => Role::Merged,
            _ => Role::Ordinary,
        };
        Ok(crowded_cells(&self.current.whole()?, self.figures.max.unwrap_or(0.0), role))
    }
}
