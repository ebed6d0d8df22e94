//! An answer's parts (patches, links, cells) as rows with geometry, for CSV, vector files and pages.

use landbridge::{Cell, Run};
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
}
