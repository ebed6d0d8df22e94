//! What a page's script needs of the tables: their exact fields, and the cells of each row.

use landbridge::Run;
use serde::Serialize;

use super::pack::Integers;
use super::payload::{Point, point};
use crate::table::{Field, Row, Table};

/// The most runs of cells in all rows. A row whose runs no longer fit is shown by its box.
const MAX_RUNS: usize = 400_000;
/// About the bytes that a field takes, as JSON and as markup, beside any text.
const FIELD_BYTES: usize = 60;

#[derive(Serialize)]
pub(super) struct TablesPayload<'a> {
    tables: Vec<TablePayload<'a>>,
    rows: Integers,
    starts: Integers,
    lengths: Integers,
}

#[derive(Serialize)]
struct TablePayload<'a> {
    title: &'a str,
    keys: Vec<&'a str>,
    rows: Vec<RowPayload<'a>>,
}

#[derive(Serialize)]
struct RowPayload<'a> {
    fields: &'a [Field],
    bounds: Option<[usize; 4]>,
    anchor: Point,
    runs: usize,
    regions: &'a [usize],
}

impl<'a> TablesPayload<'a> {
    pub fn new(tables: &[&'a Table]) -> Self {
        let mut runs: Vec<Run> = Vec::new();
        let mut row = |row: &'a Row| {
            let kept = if runs.len() + row.runs.len() <= MAX_RUNS { &row.runs[..] } else { &[] };
            runs.extend(kept);
            let bounds = row.bounds.map(|(first, last)| [first.row, first.col, last.row, last.col]);
            RowPayload {
                fields: &row.fields,
                bounds,
                anchor: point(row.anchor),
                runs: kept.len(),
                regions: &row.regions,
            }
        };
        let table = |table: &&'a Table| TablePayload {
            title: &table.title,
            keys: table.columns.iter().map(|column| column.key.as_str()).collect(),
            rows: table.rows.iter().map(&mut row).collect(),
        };
        Self {
            tables: tables.iter().map(table).collect(),
            rows: Integers::new(runs.iter().map(|run| run.row).collect(), true),
            starts: Integers::new(runs.iter().map(|run| run.start).collect(), true),
            lengths: Integers::new(runs.iter().map(|run| run.end - run.start).collect(), false),
        }
    }

    /// About the bytes that the tables take on the page.
    pub fn size(&self) -> usize {
        let fields = self.tables.iter().flat_map(|table| &table.rows).flat_map(|row| row.fields);
        let size = |field: &Field| FIELD_BYTES + if let Field::Text(text) = field { 3 * text.len() } else { 0 };
        fields.map(size).sum::<usize>() + self.rows.data.len() + self.starts.data.len() + self.lengths.data.len()
    }
}
