//! Saying what a raster's values mean.

use super::rules::{CostSource, Rules};
use super::slopes::Elevation;
use super::tiles::{Tile, Tiles};
use super::{Brush, Corners, Draft, Metric, MinPatch, Moves, Neighbours, Shortcut, Spacing, Terrain, ValueSet, Walk};
use crate::grid::{Cell, Layer, Mask, Shape};
use crate::{Control, Error, Result};

/// The rules that make a [`Terrain`] of a raster, or of a game's tiles. See [`Terrain::builder`] and
/// [`from_fn`](Self::from_fn).
#[must_use]
pub struct TerrainBuilder<'a> {
    pub(super) cells: Cells<'a>,
    pub(super) rules: Rules<'a>,
    pub(super) walls: Vec<Mask>,
    /// Where missing cells are water, those that are not.
    pub(super) missing_as_water: Option<Option<Mask>>,
    pub(super) shortcuts: Vec<Shortcut>,
    pub(super) moves: Moves,
    pub(super) spacing: Spacing,
    pub(super) min_patch: Option<MinPatch>,
}

pub(super) enum Cells<'a> {
    Raster(&'a dyn Layer),
    /// Any fault in them is told when the terrain is built.
    Tiles(Result<Tiles>),
}

impl<'a> TerrainBuilder<'a> {
    pub(super) fn new(cells: Cells<'a>) -> Self {
        Self {
            cells,
            rules: Rules::default(),
            walls: Vec::new(),
            missing_as_water: None,
            shortcuts: Vec::new(),
            moves: Moves::default(),
            spacing: Spacing::default(),
            min_patch: None,
        }
    }

    /// Asks a function for each cell's [`Tile`], row by row. The terrain borrows nothing.
    ///
    /// Tiles have their meaning already, so the rules on values and costs are refused.
    ///
    /// ```
    /// use landbridge::{Control, Kind, TerrainBuilder};
    ///
    /// let map = [b".#.", b"..."];
    /// let level = TerrainBuilder::from_fn(2, 3, |cell| map[cell.row][cell.col] != b'#').build(&Control::default())?;
    /// assert_eq!(level.kind((0, 1).into()), Kind::Barrier);
    /// # Ok::<(), landbridge::Error>(())
    /// ```
    pub fn from_fn<T: Into<Tile>>(rows: usize, cols: usize, mut tile: impl FnMut(Cell) -> T) -> Self {
        let tiles = Shape::new(rows, cols).and_then(|shape| Tiles::from_fn(shape, |cell| tile(cell).into()));
        Self::new(Cells::Tiles(tiles))
    }

    /// The same for rows of one length.
    pub fn from_rows<T: Clone + Into<Tile>>(rows: &[impl AsRef<[T]>]) -> Self {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some((number, row)) = rows.iter().map(AsRef::as_ref).enumerate().find(|(_, row)| row.len() != cols) {
            let fault = format!("row {number} has {} tiles, but row 0 has {cols}", row.len());
            return Self::new(Cells::Tiles(Err(Error::Input(fault))));
        }
        Self::from_fn(rows.len(), cols, |cell| rows[cell.row].as_ref()[cell.col].clone())
    }

    /// These values are land, and all others water.
    pub fn land(mut self, values: ValueSet) -> Self {
        self.rules.land = Some(values);
        self
    }

    /// These cells are land, as if [`land`](Self::land) named their values, and all others that it does not name are water.
    pub fn land_cells(mut self, cells: Mask) -> Self {
        self.rules.land_cells = Some(cells);
        self
    }

    /// These values are barriers, as missing cells always are, and -1 unless another rule names it.
    pub fn barrier(mut self, values: ValueSet) -> Self {
        self.rules.barrier = Some(values);
        self
    }

    /// These cells are barriers, whatever they hold.
    pub fn barrier_cells(mut self, cells: Mask) -> Self {
        self.walls.push(cells);
        self
    }

    /// Each of these values is one group of portals.
    pub fn portals(mut self, values: ValueSet) -> Self {
        self.rules.portals = Some(values);
        self
    }

    /// Another raster gives each cell's cost. Where it is missing or -1, land costs 1 and any other cell is a barrier.
    pub fn costs(mut self, costs: &'a dyn Layer) -> Self {
        self.rules.costs = CostSource::Layer(costs);
        self
    }

    /// The raster's own values are the costs. There is no land unless [`land`](Self::land) names some.
    pub fn costs_from_values(mut self) -> Self {
        self.rules.costs = CostSource::Values;
        self
    }

    /// Each value has a cost, or `None` for a barrier. There is no land unless [`land`](Self::land) names some.
    ///
    /// A value past 2<sup>53</sup> is refused if the raster holds two integers that round to it, as is such a nodata.
    pub fn cost_table(mut self, rows: impl IntoIterator<Item = (f64, Option<f64>)>) -> Self {
        let no_barrier = |&cost: &f64| cost != -1.0 && cost != f64::INFINITY;
        self.rules.costs =
            CostSource::Table(rows.into_iter().map(|(value, cost)| (value, cost.filter(no_barrier))).collect());
        self
    }

    /// Costs, burnt ones too, are given as conductances or speeds: a cost is 1 over each, and 0 is a barrier.
    pub fn conductances(mut self) -> Self {
        self.rules.has_conductances = true;
        self
    }

    /// The raster's missing cells are water, but for those of `except`. They cost 1, unless a layer or table gives more.
    pub fn missing_as_water(mut self, except: Option<Mask>) -> Self {
        self.missing_as_water = Some(except);
        self
    }

    /// Which cells are next to a cell.
    pub fn neighbours(mut self, neighbours: Neighbours) -> Self {
        self.moves.neighbours = neighbours;
        self
    }

    /// How many barrier corners a diagonal step may pass.
    pub fn corners(mut self, corners: Corners) -> Self {
        self.moves.corners = corners;
        self
    }

    /// What a path costs.
    pub fn metric(mut self, metric: Metric) -> Self {
        self.moves.metric = metric;
        self
    }

    /// How wide paths, bridges and cuts between places are.
    pub fn brush(mut self, brush: Brush) -> Self {
        self.moves.brush = brush;
        self.moves.is_brush_given = true;
        self
    }

    /// Heights in metres. A step then costs its time in seconds times the mean cost of its cells, so the way there and
    /// the way back differ. No step may be steeper than `max_slope` degrees, up or down.
    ///
    /// It needs [`Metric::Distance`], and a [`spacing`](Self::spacing) in metres. A missing height is a barrier. Routes,
    /// distances and corridors use it.
    ///
    /// ```
    /// use landbridge::{Control, Grid, Metric, Terrain, Walk, route};
    ///
    /// let (heights, control) = (Grid::from_rows(&[[0.0, 0.5]])?, Control::default());
    /// let hill = Terrain::builder(&heights).values_as_water().metric(Metric::Distance);
    /// let hill = hill.elevation(&heights, Walk::Langmuir, None).build(&control)?;
    /// assert_eq!(route(&hill, &(0, 0).into(), &(0, 1).into(), &control)?.cost, Some(0.72 + 6.0 * 0.5));
    /// # Ok::<(), landbridge::Error>(())
    /// ```
    #[doc(alias("DEM", "slope", "anisotropic", "hiking", "r.walk"))]
    pub fn elevation(mut self, heights: &'a dyn Layer, walk: Walk, max_slope: Option<f64>) -> Self {
        self.rules.elevation = Some(Elevation { heights, walk, max_slope });
        self
    }

    /// No value has a meaning of its own, as where the raster holds heights: all are water, -1 too, unless a rule names
    /// them.
    pub fn values_as_water(mut self) -> Self {
        self.rules.are_values_water = true;
        self
    }

    /// Adds one-way jumps, for routes and distances. They join no patches, and every other question refuses them.
    pub fn shortcuts(mut self, shortcuts: impl IntoIterator<Item = Shortcut>) -> Self {
        self.shortcuts.extend(shortcuts);
        self
    }

    /// The most jumps in a route, by portals and shortcuts together.
    pub fn max_jumps(mut self, jumps: Option<usize>) -> Self {
        self.moves.max_jumps = jumps;
        self
    }

    /// The most that one portal jump spans, as a Manhattan distance: rows plus columns.
    pub fn jump_range(mut self, range: Option<usize>) -> Self {
        self.moves.jump_range = range;
        self
    }

    /// The lengths of steps and the areas of cells.
    pub fn spacing(mut self, spacing: Spacing) -> Self {
        self.spacing = spacing;
        self
    }

    /// Smaller patches are not counted and need not be joined. They stay free to cross.
    pub fn min_patch(mut self, least: MinPatch) -> Self {
        self.min_patch = Some(least);
        self
    }

    /// Reads the raster once, in time linear in its cells. Costs held as bytes, `f32` or `f64` are borrowed.
    pub fn build(self, control: &Control) -> Result<Terrain<'a>> {
        self.draft(control)?.finish()
    }

    /// Reads the raster as [`build`](Self::build) does, for its cells to be edited.
    pub fn draft(self, control: &Control) -> Result<Draft<'a>> {
        self.read(control)
    }
}
