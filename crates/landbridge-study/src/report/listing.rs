//! A table as a page lists it.

use landbridge::Place;
use landbridge_view::Field;
use serde_json::Value;

use super::{Geometry, Row, Table};

const KEPT: usize = landbridge_view::Table::MAX_ROWS;
/// The columns that hold the numbers of the patches, nodes or places that a row is or joins.
const OF_REGIONS: [&str; 6] = ["patch", "node", "place", "from", "to", "patches"];

impl Table<'_> {
    /// The rows with the most in the column `rank_by`, or else the first. The columns `shown` come first, and the page
    /// has the others on request. A column that is empty throughout is left out.
    pub fn for_page(self, title: &str, rank_by: Option<&str>, shown: &[&str]) -> landbridge_view::Table {
        let position = |name: &str| self.columns.iter().position(|column| column.name == name);
        let rows = highest(self.rows, rank_by.and_then(position));

        let is_filled = |&at: &usize| rows.iter().any(|row| !row.values[at].is_null());
        let main = Vec::from_iter(shown.iter().filter_map(|name| position(name)).filter(is_filled));
        let is_left = |at: &usize| !self.columns[*at].repeats_geometry && !main.contains(at);
        let order =
            Vec::from_iter(main.iter().copied().chain((0..self.columns.len()).filter(is_left).filter(is_filled)));
        let names = Vec::from_iter(order.iter().map(|&at| self.columns[at].name));
        let of_regions = Vec::from_iter(OF_REGIONS.into_iter().filter_map(position));

        let rows = rows.into_iter().map(|row| row.for_page(&order, &of_regions));
        let mut table = landbridge_view::Table::new(title, &names, rows);
        table.columns[main.len()..].iter_mut().for_each(|column| column.is_detail = true);
        table.total = self.count;
        table
    }
}

/// As many rows as a page keeps, by the value in a column. Ties stay in their order.
fn highest<'a>(rows: impl Iterator<Item = Row<'a>>, column: Option<usize>) -> Vec<Row<'a>> {
    let rank = |row: &Row| column.and_then(|at| row.values[at].as_f64()).unwrap_or(0.0);
    let keep_first = |rows: &mut Vec<Row>| {
        rows.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        rows.truncate(KEPT);
    };
    let mut first = Vec::new();
    for row in rows {
        first.push(row);
        if first.len() == 4 * KEPT {
            keep_first(&mut first);
        }
    }
    keep_first(&mut first);
    first
}

impl Row<'_> {
    fn for_page(self, columns: &[usize], of_regions: &[usize]) -> landbridge_view::Row {
        let field = |value: &Value| match value {
            Value::String(text) => Field::Text(text.clone()),
            Value::Bool(is_so) => Field::Text(is_so.to_string()),
            other => other.as_f64().map_or(Field::Empty, Field::Number),
        };
        let numbers_in = |value: &Value| match value {
            Value::String(spaced) => {
                Vec::from_iter(spaced.split(' ').filter_map(|number| number.parse::<usize>().ok()))
            }
            other => Vec::from_iter(other.as_u64().map(|number| number as usize)),
        };
        let fields = columns.iter().map(|&column| field(&self.values[column])).collect();
        let (place, middle) = match self.geometry {
            Geometry::Point(cell) => (cell.into(), None),
            Geometry::Line(cells) => (Place::from_cells(cells.iter().copied()), cells.get(cells.len() / 2).copied()),
            Geometry::Area(runs) => (Place::from_runs(runs), None),
        };
        let mut row = landbridge_view::Row::of(fields, &place);
        row.anchor = middle.unwrap_or(row.anchor);
        row.regions = of_regions.iter().flat_map(|&column| numbers_in(&self.values[column])).collect();
        row
    }
}
