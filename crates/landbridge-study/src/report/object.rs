//! A JSON object whose long lists are borrowed, not copied.

use erased_serde::Serialize as Erased;
use landbridge::Cell;
use serde::{Serialize, Serializer};
use serde_json::Value;

/// Keys in order, with their values.
#[derive(Default)]
pub struct Object<'a>(Vec<(&'static str, Entry<'a>)>);

/// A value of an [`Object`]. Cells and numbers keep their types, so that a front end can make arrays of them.
pub enum Entry<'a> {
    /// No value.
    Null,
    /// Yes or no.
    Switch(bool),
    /// A number of things.
    Count(usize),
    /// A cost or a measure.
    Number(f64),
    /// Rows and columns.
    Cells(&'a [Cell]),
    /// A count for each of some cells.
    Counts(&'a [u32]),
    /// A number for each pair of some places, row by row.
    Square(&'a [f64]),
    /// Anything else.
    Other(Box<dyn Erased + 'a>),
}

impl<'a> Object<'a> {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&Entry<'a>> {
        self.0.iter().find(|(own, _)| *own == key).map(|(_, entry)| entry)
    }

    pub(crate) fn with(mut self, key: &'static str, value: impl Into<Entry<'a>>) -> Self {
        /// Enough for most answers, so that a small call allocates once.
        const USUAL_KEYS: usize = 13;
        self.0.reserve(USUAL_KEYS.saturating_sub(self.0.len()));
        self.0.push((key, value.into()));
        self
    }

    /// Adds the key only if it has a value.
    #[cfg(feature = "circuits")]
    pub(crate) fn with_some(self, key: &'static str, value: Option<impl Into<Entry<'a>>>) -> Self {
        value.into_iter().fold(self, |object, value| object.with(key, value))
    }

    pub(crate) fn with_any(self, key: &'static str, value: impl Serialize + 'a) -> Self {
        self.with(key, Entry::Other(Box::new(value)))
    }

    /// These keys, and then those of another object.
    pub(crate) fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl Serialize for Entry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Switch(is_on) => serializer.serialize_bool(*is_on),
            Self::Count(count) => Serialize::serialize(count, serializer),
            Self::Number(value) => Serialize::serialize(&number(*value), serializer),
            Self::Cells(cells) => serializer.collect_seq(cells.iter().copied().map(pair)),
            Self::Counts(counts) => serializer.collect_seq(*counts),
            Self::Square(values) => {
                let rows = values.chunks(values.len().isqrt().max(1));
                serializer.collect_seq(rows.map(|row| List(row.iter().copied().map(number))))
            }
            Self::Other(value) => Serialize::serialize(value, serializer),
        }
    }
}

impl From<bool> for Entry<'_> {
    fn from(is_on: bool) -> Self {
        Self::Switch(is_on)
    }
}

impl From<usize> for Entry<'_> {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<f64> for Entry<'_> {
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}

impl<'a> From<&'a [Cell]> for Entry<'a> {
    fn from(cells: &'a [Cell]) -> Self {
        Self::Cells(cells)
    }
}

impl<'a, T: Into<Entry<'a>>> From<Option<T>> for Entry<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// A JSON array of an iterator's items, which are made as they are written.
pub(crate) struct List<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A whole number is written without a fraction.
pub(crate) fn number(value: impl Into<Option<f64>>) -> Value {
    match value.into() {
        Some(value) if value.fract() == 0.0 && value.abs() < 2f64.powi(63) => (value as i64).into(),
        value => value.into(),
    }
}

pub(crate) fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}
