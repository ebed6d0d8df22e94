//! What a picture shows.

use landbridge::{Cell, Layer, Place, Terrain};

use crate::curve::Curve;
use crate::graph::Graph;
use crate::table::Table;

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
    /// The name of those coordinates' system.
    pub crs: Option<String>,
    /// The metres in one unit of x and of y at the map's middle, where they are known.
    pub metres_a_unit: Option<[f64; 2]>,
    /// What land and water stand for.
    pub kind_names: KindNames,
    /// The names of some values, such as classes of land cover.
    pub classes: Vec<(f64, String)>,
    /// A page's heading.
    pub title: String,
    /// A paragraph on what was asked and found.
    pub account: String,
    /// Why there is no answer, or only part of one.
    pub failure: Option<String>,
    /// The command that made the picture.
    pub command: String,
    /// The answer.
    pub overlay: Overlay<'a>,
    /// What the overlay is called, in place of its own name.
    pub overlay_name: Option<String>,
    /// The routes of an [`Overlay::Route`], where it is not one whole path. Their ends and jumps are drawn.
    pub ways: Vec<Way<'a>>,
    /// A plan's gain against its cost.
    pub curve: Option<Curve>,
    /// Where the pins of the first places stand, instead of at their middles.
    pub pinned_at: Vec<Cell>,
    /// The places asked about, each with a short label such as `A`.
    pub places: Vec<(String, &'a Place)>,
    /// Short labels for parts of the answer, such as its stages, each at a cell.
    pub labels: Vec<(String, Cell)>,
    /// Headline figures, as label and value.
    pub figures: Vec<(String, String)>,
    /// The parts of the answer, listed beside a report's map.
    pub table: Option<Table>,
    /// Further tables, such as a graph's nodes beside its links.
    pub more_tables: Vec<Table>,
    /// Nodes and links, drawn over the map. An [`Overlay::Surface`] under them is a glow where it is least.
    pub graph: Option<Graph<'a>>,
    /// The numbers of the patches, and 0 elsewhere, to label them by.
    pub patches: Option<&'a dyn Layer>,
}

impl<'a> Scene<'a> {
    /// The map alone.
    pub fn new(values: &'a dyn Layer, terrain: Option<&'a Terrain<'a>>) -> Self {
        Self {
            values,
            terrain,
            transform: None,
            crs: None,
            metres_a_unit: None,
            kind_names: KindNames::at_sea("land", "water"),
            classes: Vec::new(),
            title: "Map".into(),
            account: String::new(),
            failure: None,
            overlay_name: None,
            ways: Vec::new(),
            curve: None,
            pinned_at: Vec::new(),
            command: String::new(),
            overlay: Overlay::None,
            places: Vec::new(),
            labels: Vec::new(),
            figures: Vec::new(),
            table: None,
            more_tables: Vec::new(),
            graph: None,
            patches: None,
        }
    }

    /// The tables that have rows.
    pub(crate) fn tables(&self) -> impl Iterator<Item = &Table> {
        self.table.iter().chain(&self.more_tables).filter(|table| !table.rows.is_empty())
    }
}

/// What a map calls its land and its water, which also sets their colours.
#[derive(Debug, Clone, PartialEq)]
pub struct KindNames {
    pub(crate) land: String,
    pub(crate) water: String,
    pub(crate) is_ashore: bool,
}

impl KindNames {
    /// Land is drawn as sand, and water in blues.
    pub fn at_sea(land: &str, water: &str) -> Self {
        Self { land: land.into(), water: water.into(), is_ashore: false }
    }

    /// Land is drawn in green, as habitat, and water in browns, as other ground.
    pub fn ashore(land: &str, water: &str) -> Self {
        Self { is_ashore: true, ..Self::at_sea(land, water) }
    }
}

/// One route of a [`Scene`].
#[derive(Debug, Clone, PartialEq)]
pub struct Way<'a> {
    pub(crate) ends: [Cell; 2],
    pub(crate) path: &'a [Cell],
}

impl<'a> Way<'a> {
    /// A route between two cells. Its path is empty if there is none.
    pub fn new(ends: [Cell; 2], path: &'a [Cell]) -> Self {
        Self { ends, path }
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
    /// A number for each cell that matters where it is high, such as its current. It is drawn with a quantile stretch,
    /// so that each colour covers as many cells, and the legend gives the true values.
    #[doc(alias("current", "quantile stretch"))]
    Flow {
        /// What the numbers are, such as `current (A)`.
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
            Self::Surface { name, .. } | Self::Flow { name, .. } => name,
        }
    }

    /// Whether it is some cells, each of which must be seen, and not a wash over the map.
    pub(crate) fn is_bold(self) -> bool {
        matches!(self, Self::Bridge(_) | Self::Route(_) | Self::Cut(_) | Self::Ranked { .. })
    }

    /// Whether each of its cells has a number.
    pub(crate) fn is_numbered(self) -> bool {
        self.layer().is_some() || matches!(self, Self::Ranked { cut_off: [_, ..], .. })
    }

    pub(crate) fn layer(self) -> Option<&'a dyn Layer> {
        match self {
            Self::Patches(layer) | Self::Surface { layer, .. } | Self::Flow { layer, .. } => Some(layer),
            _ => None,
        }
    }
}
