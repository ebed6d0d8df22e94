//! Random terrains and places for the differential tests. Each option is drawn apart from the others, so that every
//! combination occurs.

use fastrand::Rng;

use super::{built, grid_of, random_cell};
use crate::grid::{Cell, Grid, Run, Shape};
use crate::terrain::{
    Brush, BrushShape, Corners, Edge, Metric, MinPatch, Moves, Neighbours, Place, Shortcut, Spacing, Terrain,
    TerrainBuilder, Walk,
};

/// The makings of a terrain. A test changes what its question refuses, and then calls [`terrain`](Self::terrain).
#[derive(Debug, Clone)]
pub(crate) struct Recipe {
    shape: Shape,
    /// The chance that a cell is of each kind.
    pub barriers: f64,
    pub land: f64,
    pub portals: f64,
    pub costs: CostKind,
    pub moves: Moves,
    pub spacing: Spacing,
    pub min_patch: Option<MinPatch>,
    /// With it there are heights, and perhaps a greatest slope.
    pub walking: Option<(Walk, Option<f64>)>,
}

/// Between them, these give every form of [`Costs`](crate::terrain::Costs) and both sides of each solver's limits.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum CostKind {
    Unit,
    /// One cost for all water, from a table.
    Even,
    /// 0, 1 or 2, so that free cells and ties are common.
    Tiny,
    Bytes,
    /// Whole costs up to the most that a bridge's buckets take.
    Thousands,
    /// Whole costs whose sums pass 2^32.
    Billions,
    /// Ties that rounding breaks.
    Tenths,
    Single,
    SevenDecades,
}

impl CostKind {
    const ALL: [Self; 9] = [
        Self::Unit,
        Self::Even,
        Self::Tiny,
        Self::Bytes,
        Self::Thousands,
        Self::Billions,
        Self::Tenths,
        Self::Single,
        Self::SevenDecades,
    ];

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Unit | Self::Tiny | Self::Bytes | Self::Thousands | Self::Billions)
    }

    fn layer(self, rng: &mut Rng, shape: Shape) -> Option<Grid<'static>> {
        Some(match self {
            Self::Unit | Self::Even => return None,
            Self::Tiny => grid_of(shape, |_| rng.u8(..3)),
            Self::Bytes => grid_of(shape, |_| rng.u8(1..)),
            Self::Thousands => grid_of(shape, |_| pick(rng, [1u16, 700, 2000])),
            Self::Billions => grid_of(shape, |_| rng.u64(..1 << 34)),
            Self::Tenths => grid_of(shape, |_| f64::from(rng.u8(1..4)) / 10.0),
            Self::Single => grid_of(shape, |_| 1.0 + rng.f32()),
            Self::SevenDecades => grid_of(shape, |_| 10f64.powf(7.0 * rng.f64() - 3.0)),
        })
    }
}

impl Recipe {
    pub fn draw(rng: &mut Rng, shape: Shape) -> Self {
        let [barriers, land, portals] = [0.45, 0.5, 0.3].map(|most| if rng.bool() { most * rng.f64() } else { 0.0 });
        let metric = pick(rng, [Metric::Cells, Metric::Distance]);
        let neighbours = match metric {
            Metric::Cells => pick(rng, [Neighbours::Four, Neighbours::Eight]),
            Metric::Distance => pick(rng, [Neighbours::Four, Neighbours::Eight, Neighbours::Sixteen]),
        };
        let moves = Moves {
            neighbours,
            metric,
            corners: pick(rng, [Corners::Squeeze, Corners::Graze, Corners::Avoid]),
            max_jumps: rng.bool().then(|| rng.usize(..3)),
            jump_range: rng.bool().then(|| rng.usize(..8)),
            ..Moves::default()
        };
        Self {
            shape,
            barriers,
            land,
            portals,
            costs: pick(rng, CostKind::ALL),
            moves,
            spacing: random_spacing(rng, shape),
            min_patch: (rng.u8(..4) == 0).then_some(MinPatch::Cells(2)),
            walking: None,
        }
    }

    /// Without what `bridge` refuses.
    pub fn for_bridge(mut self) -> Self {
        self.moves.metric = Metric::Cells;
        if self.moves.neighbours == Neighbours::Sixteen {
            self.moves.neighbours = Neighbours::Eight;
        }
        if self.portals > 0.0 {
            self.moves.max_jumps = None;
        }
        self
    }

    /// Now and then with a wide brush or with heights, and without what those refuse.
    pub fn perhaps_wide_or_hilly(mut self, rng: &mut Rng) -> Self {
        if self.moves.metric == Metric::Distance && rng.u8(..5) == 0 {
            self.walking = Some((pick(rng, [Walk::Tobler, Walk::Langmuir]), pick(rng, [None, Some(20.0)])));
        }
        if self.moves.neighbours != Neighbours::Sixteen && rng.u8(..4) == 0 {
            let width = pick(rng, [2, 2, 3, 4, 5]);
            self.moves.brush = Brush::new(width, pick(rng, [BrushShape::Disc, BrushShape::Square])).unwrap();
            self.barriers /= (width * width) as f64;
            self.portals = 0.0;
        }
        self
    }

    pub fn terrain(&self, rng: &mut Rng) -> Terrain<'static> {
        let kinds = grid_of(self.shape, |_| match [self.barriers, self.land, self.portals].map(|p| rng.f64() < p) {
            [true, _, _] => -1,
            [_, true, _] => 1,
            [_, _, true] => rng.i8(2..5),
            _ => 0,
        });
        let layer = self.costs.layer(rng, self.shape);
        let heights = self.walking.map(|_| random_heights(rng, self.shape));
        let mut builder = Terrain::builder(&kinds).land("1".parse().unwrap()).portals("2-9".parse().unwrap());
        if let Some(layer) = &layer {
            builder = builder.costs(layer);
        } else if self.costs == CostKind::Even {
            builder = builder.cost_table([(0.0, Some(2.5))]);
        }
        built(self.with_moves(builder, heights.as_ref())).into_owned()
    }

    /// Sets all that does not depend on a grid's values. The heights are used only if it has a walk.
    pub fn with_moves<'a>(&self, builder: TerrainBuilder<'a>, heights: Option<&'a Grid>) -> TerrainBuilder<'a> {
        let mut builder = builder
            .neighbours(self.moves.neighbours)
            .corners(self.moves.corners)
            .metric(self.moves.metric)
            .max_jumps(self.moves.max_jumps)
            .jump_range(self.moves.jump_range)
            .spacing(self.spacing.clone());
        if let Some((heights, (walk, max_slope))) = heights.zip(self.walking) {
            builder = builder.elevation(heights, walk, max_slope);
        }
        if self.moves.brush.is_wide() {
            builder = builder.brush(self.moves.brush);
        }
        if let Some(least) = self.min_patch {
            builder = builder.min_patch(least);
        }
        builder
    }
}

/// None, or a few. Some are free, some join the same cells or neighbours, and either end may be a barrier.
pub(crate) fn random_shortcuts(rng: &mut Rng, shape: Shape) -> Vec<Shortcut> {
    let mut shortcuts = Vec::<Shortcut>::new();
    for _ in 0..pick(rng, [0, 1, 4, 12]) {
        let (from, to) = (random_cell(rng, shape), random_cell(rng, shape));
        let (from, to) = match (rng.u8(..6), shortcuts.last()) {
            (0, Some(last)) => (last.from, last.to),
            (1, Some(last)) => (last.to, last.from),
            (2, _) => (from, shape.step(from, (rng.isize(-1..2), 1)).unwrap_or(to)),
            _ => (from, to),
        };
        shortcuts.push(Shortcut::new(from, to, pick(rng, [0.0, 0.0, 1.0, 2.5, 40.0])));
    }
    shortcuts
}

/// One cell, a side, scattered cells or a few short runs. Any of its cells may be a barrier.
pub(crate) fn random_place(rng: &mut Rng, shape: Shape) -> Place {
    let short_run = |rng: &mut Rng| {
        let Cell { row, col } = random_cell(rng, shape);
        Run::new(row, col..shape.cols().min(col + rng.usize(1..4)))
    };
    match rng.u8(..6) {
        0 => Place::edge(shape, pick(rng, [Edge::North, Edge::South, Edge::East, Edge::West])),
        1 => Place::from_cells((0..rng.usize(2..5)).map(|_| random_cell(rng, shape))),
        2 => Place::from_runs((0..rng.usize(1..3)).map(|_| short_run(rng))),
        _ => random_cell(rng, shape).into(),
    }
}

/// Squares, oblongs, sheared cells, or cells that differ by row or column and may have no width, as at a pole.
fn random_spacing(rng: &mut Rng, shape: Shape) -> Spacing {
    match rng.u8(..6) {
        0 => Spacing::uniform((20.0, 0.0), (0.0, -7.0), None),
        1 => Spacing::uniform((3.0, 1.0), (2.5, -1.0), None),
        2 => {
            let widths: Vec<_> = (0..shape.rows()).map(|_| f64::from(rng.u8(..9)) / 3.0).collect();
            let length = |row, (down, right): (isize, isize)| (down as f64).hypot((right + down) as f64 * widths[row]);
            Spacing::by_row(shape.rows(), length, |_| 1.0)
        }
        3 => {
            let heights: Vec<_> = (0..shape.cols()).map(|_| f64::from(rng.u8(..9)) / 3.0).collect();
            let length =
                |col, (down, right): (isize, isize)| (right as f64).hypot((right + down) as f64 * heights[col]);
            Spacing::by_column(shape.cols(), length, |_| 1.0)
        }
        _ => Spacing::default(),
    }
}

/// Gentle ground, or whole metres with many ties. A few heights are missing.
fn random_heights(rng: &mut Rng, shape: Shape) -> Grid<'static> {
    match rng.bool() {
        true => grid_of(shape, |_| if rng.u8(..) == 0 { f32::NAN } else { 4000.0 + rng.f32() * 0.6 }),
        false => grid_of(shape, |_| if rng.u8(..) == 0 { -99 } else { rng.i16(-1..2) }).with_nodata(Some(-99.0)),
    }
}

pub(crate) fn pick<T: Copy, const N: usize>(rng: &mut Rng, choices: [T; N]) -> T {
    choices[rng.usize(..N)]
}
