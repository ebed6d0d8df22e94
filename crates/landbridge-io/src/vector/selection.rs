//! Which part of a source is wanted.

use landbridge::ValueSet;

use super::value::Value;
use crate::error::{Result, refuse};
use crate::text::quoted;

/// The most names or values that a message lists.
pub(super) const LISTED: usize = 30;

/// A layer, the features of it that are wanted, and a field to read.
///
/// ```
/// let (path, selection) = landbridge_io::Selection::split("roads.gpkg|layername=main|type=motorway,trunk");
/// assert_eq!((path, selection.layer.as_deref()), ("roads.gpkg", Some("main")));
/// assert_eq!(selection.filters, [("type".to_owned(), "motorway,trunk".to_owned())]);
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Selection {
    /// A GeoPackage's layer. It is needed where there are several.
    pub layer: Option<String>,
    /// Fields, each with the values that it may hold, between commas. All must hold. Numbers take ranges and tests too.
    pub filters: Vec<(String, String)>,
    /// The field that gives names or costs.
    pub field: Option<String>,
}

impl Selection {
    /// Parts a source's path from the options after it, each of which follows a bar and has an equals sign.
    pub fn split(source: &str) -> (&str, Self) {
        let mut path = source;
        let mut selection = Self::default();
        while let Some((before, option)) = path.rsplit_once('|')
            && let Some((key, value)) = option.split_once('=')
        {
            match key.trim() {
                key if key.eq_ignore_ascii_case("layername") && selection.layer.is_none() => {
                    selection.layer = Some(value.trim().to_owned());
                }
                field => selection.filters.insert(0, (field.to_owned(), value.trim().to_owned())),
            }
            path = before.trim_end();
        }
        (path, selection)
    }

    /// The position of the layer among those of a file.
    pub(super) fn layer_among(&self, layers: &[String]) -> Result<usize> {
        let all = listed(layers.iter().map(|layer| quoted(layer)));
        match (&self.layer, layers) {
            (None, [_]) => Ok(0),
            (None, _) => refuse!("it has the layers {all}; name one after the path, as in |layername={}", layers[0]),
            (Some(layer), _) => match position_of(layer, layers) {
                Some(position) => Ok(position),
                None => refuse!("it has no layer {}; its layers are {all}", quoted(layer)),
            },
        }
    }

    /// The positions among a layer's fields of those that are read: each filter's, and then the selected one.
    pub(super) fn columns_among(&self, fields: &[String]) -> Result<Vec<usize>> {
        let find = |name: &String| match position_of(name, fields) {
            Some(position) => Ok(position),
            None if fields.is_empty() => refuse!("it has no field {}, nor any other", quoted(name)),
            None => {
                let all = listed(fields.iter().map(|field| quoted(field)));
                refuse!("it has no field {}; its fields are {all}", quoted(name))
            }
        };
        self.filters.iter().map(|(field, _)| field).chain(&self.field).map(find).collect()
    }
}

/// Letter case counts only where it tells two names apart.
fn position_of(wanted: &str, names: &[String]) -> Option<usize> {
    let same_letters = |name: &String| name.to_lowercase() == wanted.to_lowercase();
    names.iter().position(|name| name == wanted).or_else(|| names.iter().position(same_letters))
}

/// The first few items, and how many are left out.
pub(super) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = (items.len() > LISTED).then(|| format!("and {} more", items.len() - LISTED));
    Vec::from_iter(items.take(LISTED).chain(more)).join(", ")
}

/// One filter, and what it has met.
pub(super) struct Filter<'a> {
    pub field: &'a str,
    /// All the values together, since one may have a comma in it.
    pub wanted: &'a str,
    terms: Vec<Term<'a>>,
    has_met_whole: bool,
    /// The first distinct values, and one more than is listed.
    seen: Vec<Value>,
}

struct Term<'a> {
    text: &'a str,
    numbers: Option<ValueSet>,
    was_met: bool,
}

impl<'a> Filter<'a> {
    pub fn new((field, wanted): &'a (String, String)) -> Self {
        let term = |text: &'a str| Term { text: text.trim(), numbers: text.parse().ok(), was_met: false };
        Self { field, wanted, terms: wanted.split(',').map(term).collect(), has_met_whole: false, seen: Vec::new() }
    }

    pub fn admits(&mut self, value: &Value) -> bool {
        if self.seen.len() <= LISTED && *value != Value::Null && !self.seen.contains(value) {
            self.seen.push(value.clone());
        }
        let mut is_met = matches!(value, Value::Text(text) if text.trim() == self.wanted);
        self.has_met_whole |= is_met;
        for term in &mut self.terms {
            let holds = match value {
                Value::Null => self.wanted.is_empty(),
                Value::Number(number) => term.numbers.as_ref().is_some_and(|numbers| numbers.contains(*number)),
                Value::Text(text) => text.trim() == term.text,
            };
            term.was_met |= holds;
            is_met |= holds;
        }
        is_met
    }

    /// The values that were asked for, and that no feature has.
    pub fn unmet(&self) -> Vec<String> {
        let unmet = self.terms.iter().filter(|term| !term.was_met && !self.has_met_whole && !term.text.is_empty());
        unmet.map(|term| quoted(term.text)).collect()
    }

    /// What the field holds, in words.
    pub fn what_there_is(&self) -> String {
        let values = Vec::from_iter(self.seen.iter().take(LISTED).map(|value| quoted(&value.to_string())));
        let more = if self.seen.len() > LISTED { ", and more" } else { "" };
        match values.is_empty() {
            true => format!("the field {} is empty", quoted(self.field)),
            false => format!("the field {} holds {}{more}", quoted(self.field), values.join(", ")),
        }
    }
}
