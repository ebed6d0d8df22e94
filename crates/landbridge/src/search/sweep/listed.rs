//! The cost of every step in a window, where that depends on the step's direction.
//!
//! A window is swept many times in a visit, so each cost is worked out once, as the window is read.

use std::ops::Range;

use super::lanes::Lanes;
use super::plane::{Fallen, Line, ORIGINS, Square, load, store, transpose};
use super::{ALL, SIDE};
use crate::grid::{Cell, Run, zeroed};
use crate::search::Tariff;
use crate::search::steps::step_factor;
use crate::terrain::{Crescents, Gait, Neighbours, Slopes, Stride, Terrain, Walk, passed};

/// For one plane and one way through it, what the step into each cell costs from each of [`ORIGINS`].
pub(super) type Arrivals = [Square; ORIGINS.len()];

pub(super) struct Listed {
    /// By rows forward and backward, then by columns.
    arrivals: Vec<Arrivals>,
    /// One move's costs, on their way to the plane of columns.
    spare: Vec<Square>,
    /// Heights in the layout of a plane's prices, or the costs of every cell that the window's brushes hold.
    cells: Vec<f64>,
}

impl Listed {
    pub fn new(tariff: &Tariff) -> Self {
        let count = usize::from(!matches!(tariff, Tariff::Level));
        Self { arrivals: zeroed(4 * count), spare: zeroed(count), cells: Vec::new() }
    }

    /// `None` where the ground's prices say what a step costs.
    #[inline(always)]
    pub fn arrivals(&self, axis: usize, way: usize) -> Option<&Arrivals> {
        self.arrivals.get(2 * axis + way)
    }

    /// Lists the steps of a window whose cells have these `prices`, between two spare lines.
    ///
    /// A step from beyond the window is given any cost that is not negative, since it starts from infinity.
    pub fn fill<S: Lanes>(
        &mut self,
        simd: S,
        ground: &Terrain,
        tariff: &Tariff,
        window: &[Range<usize>; 2],
        prices: &[f64],
    ) {
        let Self { arrivals, spare, cells } = self;
        match tariff {
            Tariff::Level => return,
            Tariff::Sloped(slopes, _) => read_heights(slopes, window, cells),
            Tariff::Swept(crescents) => read_held(simd, crescents.terrain(), window, cells),
        }
        for (number, &(down, right)) in ground.moves().neighbours.steps().iter().enumerate() {
            let by_rows = slot(down, right);
            let costs = by_rows.map_or(&mut spare[0], |(way, origin)| &mut arrivals[way][origin]);
            match tariff {
                Tariff::Level => {}
                Tariff::Sloped(_, gait) => {
                    let walked = Walked { ground, number, top: window[0].start, prices, heights: cells };
                    walked.price(simd, *gait, costs);
                }
                Tariff::Swept(crescents) => sum_crescents(simd, crescents, number, cells, costs),
            }
            if let Some((way, origin)) = slot(right, down) {
                let (row_planes, col_planes) = arrivals.split_at_mut(2);
                let costs = by_rows.map_or(&spare[0], |(way, origin)| &row_planes[way][origin]);
                simd.run(
                    #[inline(always)]
                    || transpose(simd, costs, &mut col_planes[way][origin], Fallen { lines: ALL, lanes: ALL }),
                );
            }
        }
    }
}

/// The way and the origin under which a plane takes a move of so many lines and lanes, if it takes it.
fn slot(lines: isize, lanes: isize) -> Option<(usize, usize)> {
    Some((usize::from(lines < 0), ORIGINS.iter().position(|&origin| origin == (lines.abs(), -lanes))?))
}

fn read_heights(slopes: &Slopes, [rows, cols]: &[Range<usize>; 2], heights: &mut Vec<f64>) {
    heights.resize((SIDE + 2) * SIDE, 0.0);
    for (line, row) in heights.chunks_exact_mut(SIDE).skip(1).zip(rows.clone()) {
        slopes.read(slopes.heights.shape().index(Cell::new(row, cols.start)), &mut line[..cols.len()]);
    }
}

/// One move over a window's slopes.
struct Walked<'a> {
    ground: &'a Terrain<'a>,
    number: usize,
    /// The window's first row.
    top: usize,
    prices: &'a [f64],
    heights: &'a [f64],
}

impl Walked<'_> {
    fn price<S: Lanes>(&self, simd: S, gait: Gait, costs: &mut Square) {
        // Each walk gets a loop of its own, with no choice in it.
        simd.run(
            #[inline(always)]
            || match gait.walk {
                Walk::Tobler => self.price_by(gait.with(Walk::Tobler), costs),
                Walk::Langmuir => self.price_by(gait.with(Walk::Langmuir), costs),
            },
        );
    }

    #[inline(always)]
    fn price_by(&self, gait: Gait, costs: &mut Square) {
        let step @ (down, right) = Neighbours::Sixteen.steps()[self.number];
        for (row, costs) in costs.iter_mut().enumerate() {
            let Some(row_before) = row.checked_add_signed(-down).filter(|&row| row < SIDE) else { continue };
            let from = Cell::new(self.top + row_before, 0);
            let stride = Stride::new(self.ground.spacing().length_of(from, self.number));
            let factor = step_factor(self.ground, from, self.number);
            let to = (row + 1) * SIDE;
            let from = ((row_before + 1) * SIDE).wrapping_add_signed(-right);
            let mut sums = added(line(self.prices, to), line(self.prices, from));
            if self.number >= Neighbours::Eight.count() {
                let [one, other] = passed(step).map(|(down, right)| down * SIDE as isize + right);
                let between = |offset| line(self.prices, from.wrapping_add_signed(offset));
                sums = added(&sums, &added(between(one), between(other)));
            }
            let (heights, heights_before) = (line(self.heights, to), line(self.heights, from));
            for lane in 0..SIDE {
                costs[lane] = gait.cost(sums[lane] * factor, stride, heights[lane] - heights_before[lane]);
            }
        }
    }
}

#[inline(always)]
fn line(values: &[f64], start: usize) -> &Line {
    values[start..].first_chunk().expect("a plane has a spare line at each end")
}

#[inline(always)]
fn added(one: &Line, other: &Line) -> Line {
    let mut sums = *one;
    for lane in 0..SIDE {
        sums[lane] += other[lane];
    }
    sums
}

/// The side of the square that the brushes of a window lie in.
fn side_held(terrain: &Terrain) -> usize {
    SIDE + terrain.moves().brush.width() - 1
}

/// Cells off the grid cost infinity, as barriers do, so a step to where the brush does not fit is never taken.
fn read_held<S: Lanes>(simd: S, terrain: &Terrain, [rows, cols]: &[Range<usize>; 2], held: &mut Vec<f64>) {
    let (shape, side, before) = (terrain.shape(), side_held(terrain), terrain.moves().brush.before());
    let on_grid = |start: usize, end: usize| start.saturating_sub(before)..end.min(start + side - before);
    let [rows_held, cols_held] = [on_grid(rows.start, shape.rows()), on_grid(cols.start, shape.cols())];
    if rows_held.len() < side || cols_held.len() < side {
        held.clear();
    }
    held.resize(side * side, f64::INFINITY);
    simd.run(
        #[inline(always)]
        || {
            for row in rows_held {
                let start = (row + before - rows.start) * side + cols_held.start + before - cols.start;
                terrain.read_costs(Run::new(row, cols_held.clone()), &mut held[start..]);
            }
        },
    );
}

/// Adds the cells up in the order that [`Crescents::cost`] does, so that the two round alike.
fn sum_crescents<S: Lanes>(simd: S, crescents: &Crescents, number: usize, held: &[f64], costs: &mut Square) {
    let side = side_held(crescents.terrain());
    let before = crescents.terrain().moves().brush.before();
    simd.run(
        #[inline(always)]
        || {
            for (row, costs) in costs.iter_mut().enumerate() {
                let mut sums = [simd.splat_f64s(0.0); SIDE / 2];
                for &(down, right) in crescents.offsets(number) {
                    let start = (row + before).wrapping_add_signed(down) * side + before.wrapping_add_signed(right);
                    let cells = line(held, start);
                    for part in 0..SIDE / S::F64_LANES {
                        sums[part] = simd.add_f64s(sums[part], load::<S>(cells, part * S::F64_LANES));
                    }
                }
                for part in 0..SIDE / S::F64_LANES {
                    store::<S>(costs, part * S::F64_LANES, sums[part]);
                }
            }
        },
    );
}
