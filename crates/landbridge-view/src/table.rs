//! The parts of an answer, as a report lists them.

use landbridge::{Cell, Place, Run};
use serde::Serialize;

use crate::words::{brief, grouped};

/// The links, pinch cells or patches of an answer, the most important first. A page sorts and saves them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Table {
    pub(crate) title: String,
    /// The columns.
    pub columns: Vec<Column>,
    /// The rows, or the first [`MAX_ROWS`](Self::MAX_ROWS) of them.
    pub rows: Vec<Row>,
    /// How many rows there are in all. Raise it where only the first were given.
    pub total: usize,
}

impl Table {
    /// The most rows that a page shows.
    pub const MAX_ROWS: usize = 1000;

    /// Makes only the rows that a page shows, and counts the rest.
    pub fn new(title: &str, columns: &[&str], rows: impl ExactSizeIterator<Item = Row>) -> Self {
        let columns = columns.iter().map(|key| Column::new(key)).collect();
        Self { title: title.into(), columns, total: rows.len(), rows: rows.take(Self::MAX_ROWS).collect() }
    }

    pub(crate) fn has_details(&self) -> bool {
        self.columns.iter().any(|column| column.is_detail)
    }

    /// `The first 1,000 of 1,234.`, if it is cut short.
    pub(crate) fn shortening(&self) -> Option<String> {
        let [shown, total] = [self.rows.len(), self.total].map(|count| grouped(count as f64));
        (self.rows.len() < self.total).then(|| format!("The first {shown} of {total}."))
    }
}

/// One column of a [`Table`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Column {
    /// Its name in a saved table, which holds each number as it was given.
    pub key: String,
    /// Its name on the page, with any unit.
    pub heading: String,
    /// What a number is multiplied by to be in the heading's unit.
    pub factor: f64,
    /// For coordinates, the decimals to show. Other numbers have a few digits.
    pub decimals: Option<usize>,
    /// Whether its text is numbers with spaces between, which are shown with commas.
    pub is_list: bool,
    /// Whether it is shown only on request, and in print.
    pub is_detail: bool,
}

impl Column {
    fn new(key: &str) -> Self {
        Self {
            key: key.into(),
            heading: key.replace('_', " "),
            factor: 1.0,
            decimals: None,
            is_list: false,
            is_detail: false,
        }
    }

    pub(crate) fn text(&self, field: &Field) -> String {
        match (field, self.decimals) {
            (Field::Empty, _) => "none".into(),
            (Field::Text(text), _) if self.is_list => text.replace(' ', ", "),
            (Field::Text(text), _) => text.clone(),
            (Field::Number(number), Some(decimals)) => format!("{:.decimals$}", number * self.factor),
            (Field::Number(number), None) => brief(number * self.factor),
        }
    }
}

/// What a [`Row`] holds in one column.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Field {
    /// Nothing.
    Empty,
    /// Text, which stays text.
    Text(String),
    /// A number, which is sorted as one.
    Number(f64),
}

/// One row of a [`Table`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// One for each column.
    pub fields: Vec<Field>,
    /// The cell that is read out when it is chosen.
    pub anchor: Cell,
    /// The numbers of the patches, nodes or places that it is or joins, which are highlighted with it.
    pub regions: Vec<usize>,
    pub(crate) runs: Vec<Run>,
    /// The top left and bottom right cells of what a click zooms to.
    pub(crate) bounds: Option<(Cell, Cell)>,
}

impl Row {
    /// A row with a text for each column, that zooms to the box around some cells.
    pub fn new(texts: Vec<String>, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::of(texts.into_iter().map(Field::Text).collect(), &Place::from_cells(cells))
    }

    /// A row that, when it is chosen, highlights a place and zooms to it.
    pub fn of(fields: Vec<Field>, place: &Place) -> Self {
        let runs = place.runs();
        let ends = |run: &Run| [run.start, run.end - 1].map(|col| Cell::new(run.row as usize, col as usize));
        let bounds = runs.iter().flat_map(ends).map(|cell| (cell, cell)).reduce(|(first, last), (cell, _)| {
            let first = Cell::new(first.row.min(cell.row), first.col.min(cell.col));
            (first, Cell::new(last.row.max(cell.row), last.col.max(cell.col)))
        });
        let anchor = middle_cell(place).unwrap_or(Cell::new(0, 0));
        Self { fields, anchor, regions: Vec::new(), runs: runs.to_vec(), bounds }
    }
}

/// The middle of a place's middle run, which unlike its centre is one of its cells.
pub(crate) fn middle_cell(place: &Place) -> Option<Cell> {
    let run = place.runs().get(place.runs().len() / 2)?;
    Some(Cell::new(run.row as usize, run.start.midpoint(run.end - 1) as usize))
}
