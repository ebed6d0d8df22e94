//! An answer's parts (patches, links, cells) as rows with geometry, for CSV, vector files and pages.

use landbridge::{Cell, Place, Run};
use landbridge_view::Field;
use serde_json::Value;

/// Rows that are made as they are taken.
pub(crate) struct Table<'a> {
    pub columns: Vec<Column>,
    pub count: usize,
    pub rows: Box<dyn Iterator<Item = Row<'a>> + 'a>,
    /// Whether its rows are lines, for a format that must say so even if there are none.
    #[cfg_attr(not(feature = "disk"), allow(dead_code))]
    pub has_lines: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Column {
    pub name: &'static str,
    /// Whether it only spells the geometry out, for a format that has none.
    pub repeats_geometry: bool,
}

impl Column {
    /// Whether it holds real numbers, although all may be whole in one table.
    #[cfg(feature = "disk")]
    pub fn is_measure(self) -> bool {
        const OF_STAGES: [&str; 5] = ["cost_so_far", "connected_area", "connected_area_m2", "gain", "gain_per_cost"];
        const OF_NODES: [&str; 7] = ["weight", "centrality", "d_iic", "d_pc", "intra", "flux", "connector"];
        ["cost", "cell_cost", "max", "length", "area_m2", "x", "y", "current"].contains(&self.name)
            || OF_STAGES.contains(&self.name)
            || OF_NODES.contains(&self.name)
    }
}

pub(crate) struct Row<'a> {
    /// One for each column.
    pub values: Vec<Value>,
    pub geometry: Geometry<'a>,
}

pub(crate) enum Geometry<'a> {
    Point(Cell),
    Line(&'a [Cell]),
    Area(Vec<Run>),
}

impl<'a> Table<'a> {
    pub fn new(names: &[&'static str], count: usize, rows: impl Iterator<Item = Row<'a>> + 'a) -> Self {
        let columns = names.iter().map(|&name| Column { name, repeats_geometry: false }).collect();
        Self { columns, count, rows: Box::new(rows), has_lines: false }
    }

    #[cfg(feature = "circuits")]
    pub fn of_lines(self) -> Self {
        Self { has_lines: true, ..self }
    }

    /// Adds a column, with a value for each row.
    pub fn with_column(mut self, name: &'static str, values: impl Iterator<Item = Value> + 'a) -> Self {
        self.columns.push(Column { name, repeats_geometry: false });
        let rows = self.rows.zip(values).map(|(mut row, value)| {
            row.values.push(value);
            row
        });
        Self { rows: Box::new(rows), ..self }
    }

    /// The rows with the most in the column `rank_by`, or else the first. The columns `shown` come first, and
    /// the page has the others on request.
    pub fn for_page(self, title: &str, rank_by: Option<&str>, shown: &[&str]) -> landbridge_view::Table {
        const KEPT: usize = landbridge_view::Table::MAX_ROWS;
        let position = |name: &str| self.columns.iter().position(|column| column.name == name).expect("a column");
        let rank_at = rank_by.map(position);
        let is_left = |column: &&Column| !column.repeats_geometry && !shown.contains(&column.name);
        let others = self.columns.iter().filter(is_left).map(|column| column.name);
        let names = Vec::from_iter(shown.iter().copied().chain(others));
        let order = Vec::from_iter(names.iter().map(|name| position(name)));

        let rank = |row: &Row| rank_at.and_then(|at| row.values[at].as_f64()).unwrap_or(0.0);
        let keep_first = |rows: &mut Vec<Row>| {
            rows.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
            rows.truncate(KEPT);
        };
        let mut first = Vec::new();
        for row in self.rows {
            first.push(row);
            if first.len() == 4 * KEPT {
                keep_first(&mut first);
            }
        }
        keep_first(&mut first);

        let mut table = landbridge_view::Table::new(title, &names, first.into_iter().map(|row| row.for_page(&order)));
        table.columns[shown.len()..].iter_mut().for_each(|column| column.is_detail = true);
        table.total = self.count;
        table
    }
}

impl Row<'_> {
    fn for_page(self, columns: &[usize]) -> landbridge_view::Row {
        let field = |value: &Value| match value {
            Value::String(text) => Field::Text(text.clone()),
            Value::Bool(is_so) => Field::Text(is_so.to_string()),
            other => other.as_f64().map_or(Field::Empty, Field::Number),
        };
        let fields = columns.iter().map(|&column| field(&self.values[column])).collect();
        let place = match self.geometry {
            Geometry::Point(cell) => cell.into(),
            Geometry::Line(cells) => Place::from_cells(cells.iter().copied()),
            Geometry::Area(runs) => Place::from_runs(runs),
        };
        landbridge_view::Row::of(fields, &place)
    }
}
