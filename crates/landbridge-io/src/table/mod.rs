//! Small tables: the cost of each class, pairs of cells to route between, and shortcuts.

mod costs;
mod pairs;
mod places;
mod shortcuts;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use costs::{NamedCosts, parse_cost_table, read_cost_table, read_named_costs};
pub use pairs::{parse_pairs, read_pairs};
pub use shortcuts::{parse_shortcuts, read_shortcuts};

use crate::Result;
use crate::error::refuse;
use crate::memory::Budget;
use crate::source::Bytes;
use crate::text::{self, Row, Sheet};

const MOST_ROWS: usize = 1_000_000;
const MOST_COLUMNS: usize = 1_000;

fn read_file<T>(path: &Path, budget: Budget, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    Bytes::open(path, budget).and_then(|bytes| parse(&bytes)).map_err(|error| error.in_file(path))
}

/// Every row that holds something.
fn rows(sheet: Sheet, budget: Budget) -> Result<Vec<Row>> {
    // A row costs about this much beyond its text, and a field this much.
    budget.probe(text::lines(sheet.text).take(MOST_ROWS).count() as u64 * 200 + sheet.text.len() as u64 * 10)?;
    let mut records = sheet.rows_from(0);
    let mut rows = Vec::new();
    while let Some(row) = records.next()? {
        let Some(filled) = row.filled() else { continue };
        if rows.len() == MOST_ROWS || filled.end > MOST_COLUMNS {
            refuse!("the table is past the limit of {MOST_ROWS} rows and {MOST_COLUMNS} columns");
        }
        // A copy would be as large as the longest row so far.
        rows.push(Row { fields: row.fields.iter().take(filled.end).collect(), ..*row });
    }
    Ok(rows)
}

/// The words of a column's name, in lower case: `fromRow` and `from_row` are both `from`, `row`.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    let mut previous = ' ';
    for c in name.chars() {
        let goes_on = previous.is_alphanumeric()
            && previous.is_numeric() == c.is_numeric()
            && !(previous.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(c.to_lowercase()),
            _ => words.push(c.to_lowercase().collect()),
        }
        previous = c;
    }
    words
}
