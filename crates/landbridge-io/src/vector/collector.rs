//! Gathers the selected features from the reader of any format.

use landbridge::{Message, message};

use super::geometry::Geometries;
use super::selection::Filter;
use super::value::Value;
use super::{Selection, VectorFile};
use crate::error::{Result, refuse};
use crate::geo::Crs;
use crate::memory::Budget;
use crate::text::quoted;

/// A feature that was kept, where a field is selected.
#[derive(Debug, Clone)]
pub(super) struct Feature {
    /// Its position in the file, from 1.
    pub number: usize,
    pub value: Value,
}

pub(super) struct Collector<'a> {
    pub selection: &'a Selection,
    pub budget: Budget,
    filters: Vec<Filter<'a>>,
    geometries: Geometries,
    features: Vec<Feature>,
    offered: usize,
    admitted: usize,
    without_geometry: usize,
    notes: Vec<Message>,
}

impl<'a> Collector<'a> {
    pub fn new(selection: &'a Selection, budget: Budget) -> Self {
        Self {
            selection,
            budget,
            filters: selection.filters.iter().map(Filter::new).collect(),
            geometries: Geometries::default(),
            features: Vec::new(),
            offered: 0,
            admitted: 0,
            without_geometry: 0,
            notes: Vec::new(),
        }
    }

    /// Offers the next feature, with its values in the [columns that are read](Selection::columns_among). Its geometry
    /// is read only if it is wanted.
    pub fn offer(&mut self, mut values: Vec<Value>, read: impl FnOnce(&mut Geometries) -> Result<()>) -> Result<()> {
        crate::cancel::check()?;
        self.offered += 1;
        let refusals = self.filters.iter_mut().zip(&values).map(|(filter, value)| filter.admits(value));
        // Every filter sees every feature, so that it can tell what there is.
        if refusals.filter(|is_admitted| !is_admitted).count() > 0 {
            return Ok(());
        }
        self.admitted += 1;
        let before = self.geometries.len();
        self.geometries.feature = self.features.len();
        read(&mut self.geometries).map_err(|error| error.at(format_args!("feature {}", self.offered)))?;
        if self.geometries.points.len() >= Geometries::MOST_POINTS {
            refuse!("it is past the limit of {} vertices", Geometries::MOST_POINTS);
        }
        if self.geometries.len() == before {
            self.without_geometry += 1;
        } else if let Some(value) = values.pop().filter(|_| self.selection.field.is_some()) {
            self.features.push(Feature { number: self.offered, value });
        }
        self.budget.length(self.geometries.bytes()).map(drop)
    }

    pub fn points(&self) -> &[[f64; 2]] {
        &self.geometries.points
    }

    pub fn note(&mut self, note: impl Into<Message>) {
        self.notes.push(note.into());
    }

    pub fn finish(mut self, name: String, crs: Option<Crs>) -> Result<VectorFile> {
        if self.admitted == 0 && !self.filters.is_empty() {
            let asked = Vec::from_iter(self.filters.iter().map(|it| format!("{}={}", it.field, it.wanted)));
            let found = Vec::from_iter(self.filters.iter().map(Filter::what_there_is));
            refuse!("no feature has {}; {}", asked.join(" and "), found.join("; "));
        }
        if !self.geometries.points.as_flattened().iter().all(|coordinate| coordinate.is_finite()) {
            refuse!("a coordinate is not a number");
        }
        for filter in self.filters.iter().filter(|filter| !filter.unmet().is_empty()) {
            self.notes
                .push(format!("no feature has {}; {}", filter.unmet().join(" or "), filter.what_there_is()).into());
        }
        match self.without_geometry {
            0 => {}
            1 => self.note("1 feature has no geometry, and is passed over"),
            many => self.note(format!("{many} features have no geometry, and are passed over")),
        }
        let field = self.selection.field.clone();
        let unnamed = self.features.iter().filter(|feature| feature.value == Value::Null).count();
        if let Some(field) = field.as_deref().filter(|_| unnamed > 0) {
            let (field, all) = (quoted(field), self.features.len());
            self.note(format!("the field {field} is empty in {unnamed} of its {all} features"));
        }
        let notes = self.notes.into_iter().map(|note| message!("{name}: ", note)).collect();
        Ok(VectorFile { name, crs, geometries: self.geometries, field, features: self.features, notes })
    }
}
