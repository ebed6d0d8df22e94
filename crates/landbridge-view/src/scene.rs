//! What a picture shows.

use landbridge::{Cell, Layer, Place, Terrain};

/// An answer on its map. Start from [`Scene::new`] and set the fields that apply. All text is shown as text.
#[non_exhaustive]
pub struct Scene<'a> {
    /// The input's values.
    pub values: &'a dyn Layer,
    /// What the values mean. Without it, the values themselves are drawn.
    pub terrain: Option<&'a Terrain<'a>>,
    /// From columns and rows to map coordinates, in GDAL's order.
    #[doc(alias = "geotransform")]
    pub transform: Option<[f64; 6]>,
    /// A page's heading.
    pub title: String,
    /// The command that made the picture.
    pub command: String,
    /// The answer.
    pub overlay: Overlay<'a>,
    /// The places asked about, each with a short label such as `A`.
    pub places: Vec<(String, &'a Place)>,
    /// Short labels for parts of the answer, such as its stages, each at a cell.
    pub labels: Vec<(String, Cell)>,
    /// Headline figures, as label and value.
    pub figures: Vec<(String, String)>,
    /// The parts of the answer, listed beside a report's map.
    pub table: Option<Table>,
}

impl<'a> Scene<'a> {
    /// The map alone.
    pub fn new(values: &'a dyn Layer, terrain: Option<&'a Terrain<'a>>) -> Self {
        Self {
            values,
            terrain,
            transform: None,
            title: "Map".into(),
            command: String::new(),
            overlay: Overlay::None,
            places: Vec::new(),
            labels: Vec::new(),
            figures: Vec::new(),
            table: None,
        }
    }
}

/// An answer, as it is drawn over the map.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Overlay<'a> {
    /// Nothing.
    None,
    /// Cells to fill.
    Bridge(&'a [Cell]),
    /// The cells of a path in order. Two portals of one group that follow each other from afar are a jump.
    #[doc(alias = "least-cost path")]
    Route(&'a [Cell]),
    /// Cells to remove.
    #[doc(alias = "minimum cut")]
    Cut(&'a [Cell]),
    /// The numbers of the patches, or connected components, and 0 elsewhere.
    #[doc(alias = "connected components")]
    Patches(&'a dyn Layer),
    /// Pinch cells: the articulation points of the land.
    #[doc(alias("articulation points", "cut vertices"))]
    Ranked {
        /// The cells.
        cells: &'a [Cell],
        /// How many cells each cuts off. Where it is empty, all are drawn alike.
        cut_off: &'a [u32],
    },
    /// A number for each cell, such as its cost distance, which is infinite or missing where there is none.
    #[doc(alias = "cost distance")]
    Surface {
        /// What the numbers are, such as `cost to reach`.
        name: &'a str,
        /// The numbers.
        layer: &'a dyn Layer,
    },
}

impl<'a> Overlay<'a> {
    pub(crate) fn name(self) -> &'a str {
        match self {
            Self::None => "",
            Self::Bridge(_) => "bridge",
            Self::Route(_) => "route",
            Self::Cut(_) => "cut",
            Self::Patches(_) => "patch",
            Self::Ranked { cut_off: [], .. } => "pinch cell",
            Self::Ranked { .. } => "cells cut off",
            Self::Surface { name, .. } => name,
        }
    }

    /// Whether it is some cells, each of which must be seen, and not a wash over the map.
    pub(crate) fn is_bold(self) -> bool {
        matches!(self, Self::Bridge(_) | Self::Route(_) | Self::Cut(_) | Self::Ranked { .. })
    }

    /// Whether each of its cells has a number.
    pub(crate) fn is_numbered(self) -> bool {
        matches!(self, Self::Patches(_) | Self::Surface { .. } | Self::Ranked { cut_off: [_, ..], .. })
    }
}

/// The links, pinch cells or patches of an answer, the most important first.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Table {
    pub(crate) title: String,
    /// The heading of each column.
    pub(crate) columns: Vec<String>,
    /// The rows, or the first [`MAX_ROWS`](Self::MAX_ROWS) of them.
    pub(crate) rows: Vec<Row>,
    /// How many rows there are in all. Raise it where only the first were given.
    pub total: usize,
}

impl Table {
    /// The most rows that a page shows.
    pub const MAX_ROWS: usize = 1000;

    /// Makes only the rows that a page shows, and counts the rest.
    pub fn new(title: &str, columns: &[&str], rows: impl ExactSizeIterator<Item = Row>) -> Self {
        let columns = columns.iter().map(|&column| column.into()).collect();
        Self { title: title.into(), columns, total: rows.len(), rows: rows.take(Self::MAX_ROWS).collect() }
    }
}

/// One row of a [`Table`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The text in each column.
    pub(crate) texts: Vec<String>,
    /// The top left and bottom right cells of what a click zooms to.
    pub(crate) bounds: (Cell, Cell),
}

impl Row {
    /// A row with a text for each column, that zooms to the box around some cells.
    pub fn new(texts: Vec<String>, cells: impl IntoIterator<Item = Cell>) -> Self {
        let bounds = cells.into_iter().map(|cell| (cell, cell)).reduce(|(first, last), (cell, _)| {
            let first = Cell::new(first.row.min(cell.row), first.col.min(cell.col));
            (first, Cell::new(last.row.max(cell.row), last.col.max(cell.col)))
        });
        Self { texts, bounds: bounds.unwrap_or((Cell::new(0, 0), Cell::new(0, 0))) }
    }
}
