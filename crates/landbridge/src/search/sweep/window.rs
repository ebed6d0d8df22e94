//! One visit to a tile: copy its window, sweep it until nothing falls, and write back what fell.

use std::ops::Range;
use std::sync::Mutex;

use pulp::Scalar128b;

use super::agenda::News;
use super::crew::{Visit, WORK_OF_A_VISIT, lock};
use super::lanes::Lanes;
use super::listed::Listed;
use super::plane::{AS_LISTED, BY_CELL, BY_MEAN, Fallen, Line, ORIGINS, Plane, load, store, transpose};
use super::prices::{Prices, convert};
use super::tiling::Tiling;
use super::{ALL, SIDE};
use crate::grid::{ones, simd};
use crate::search::Tariff;
use crate::search::steps::step_factor;
use crate::terrain::{Corners, Metric, Neighbours, Terrain};

/// What all threads work on.
pub(super) struct Ground<'a> {
    pub terrain: &'a Terrain<'a>,
    pub tariff: &'a Tariff<'a>,
    pub prices: &'a Prices<'a, f64>,
    pub tiling: Tiling,
    /// The totals, in bands of one pitch of rows.
    pub bands: Vec<Mutex<&'a mut [f64]>>,
    /// No total from this on is written.
    pub ceiling: f64,
}

/// One thread's copy of a tile.
pub(super) struct Window {
    /// By rows, and by columns.
    planes: Box<[Plane; 2]>,
    /// The first row of the window that the planes' factors are for.
    factors_top: Option<usize>,
    listed: Listed,
}

impl Window {
    pub fn new(tariff: &Tariff) -> Self {
        Self { planes: Box::new([Plane::BLANK; 2]), factors_top: None, listed: Listed::new(tariff) }
    }

    pub fn visit(&mut self, ground: &Ground, tile: usize, news: News, visit: &mut Visit) {
        match simd::arch() {
            #[cfg(target_arch = "x86_64")]
            pulp::Arch::V4(simd) => self.visit_with::<_, { SIDE / 8 }>(simd, ground, tile, news, visit),
            #[cfg(target_arch = "x86_64")]
            pulp::Arch::V3(simd) => self.visit_with::<_, { SIDE / 4 }>(simd, ground, tile, news, visit),
            #[cfg(target_arch = "aarch64")]
            pulp::Arch::Neon(simd) => self.visit_with::<_, { SIDE / 2 }>(simd, ground, tile, news, visit),
            _ => self.visit_with::<_, { SIDE / 2 }>(Scalar128b, ground, tile, news, visit),
        }
    }

    fn visit_with<S: Lanes, const N: usize>(
        &mut self,
        simd: S,
        ground: &Ground,
        tile: usize,
        news: News,
        visit: &mut Visit,
    ) {
        let window = ground.tiling.window(tile);
        let moves = ground.terrain.moves();
        let any_barrier = simd.run(
            #[inline(always)]
            || self.read(simd, ground, &window),
        );
        let is_listed = !matches!(ground.tariff, Tariff::Level);
        if is_listed {
            self.listed.fill(simd, ground.terrain, ground.tariff, &window, self.planes[0].prices.as_flattened());
        } else if moves.metric == Metric::Distance {
            self.measure(ground.terrain, window[0].start);
        }
        let settle = match (moves.metric, moves.neighbours) {
            (_, Neighbours::Four) if is_listed => Self::settle::<S, N, 1, AS_LISTED>,
            (_, Neighbours::Eight) if is_listed => Self::settle::<S, N, 3, AS_LISTED>,
            (_, Neighbours::Sixteen) if is_listed => Self::settle::<S, N, 5, AS_LISTED>,
            (Metric::Cells, Neighbours::Four) => Self::settle::<S, N, 1, BY_CELL>,
            (Metric::Cells, _) => Self::settle::<S, N, 3, BY_CELL>,
            (Metric::Distance, Neighbours::Four) => Self::settle::<S, N, 1, BY_MEAN>,
            (Metric::Distance, Neighbours::Eight) => Self::settle::<S, N, 3, BY_MEAN>,
            (Metric::Distance, Neighbours::Sixteen) => Self::settle::<S, N, 5, BY_MEAN>,
        };
        let (fallen_rows, lines) = settle(self, simd, news, if any_barrier { moves.corners } else { Corners::Squeeze });
        let (written, reached) = simd.run(
            #[inline(always)]
            || self.write(simd, ground, &window, fallen_rows),
        );
        (visit.reached, visit.work) = (reached, WORK_OF_A_VISIT + lines as i64);
        self.tell_neighbours(ground.tiling, tile, &written, &mut visit.told);
    }

    #[inline(always)]
    fn read<S: Lanes>(&mut self, simd: S, ground: &Ground, window: &[Range<usize>; 2]) -> bool {
        let [by_rows, by_cols] = &mut *self.planes;
        ground.for_rows(
            window,
            ALL,
            #[inline(always)]
            |line, totals| convert(&mut by_rows.totals[line], totals, |total| total),
        );
        by_rows.totals[window[0].len()..].fill([f64::INFINITY; SIDE]);
        let any_barrier = ground.prices.read(window, &mut by_rows.prices[1..]);
        let whole = Fallen { lines: ALL, lanes: ALL };
        transpose(simd, &by_rows.totals, &mut by_cols.totals, whole);
        transpose(simd, &by_rows.prices[1..], &mut by_cols.prices[1..], whole);
        any_barrier
    }

    /// Sets the factors for a window that starts at row `top`.
    fn measure(&mut self, terrain: &Terrain, top: usize) {
        let top = if terrain.spacing().is_uniform() { 0 } else { top };
        if self.factors_top.replace(top) == Some(top) {
            return;
        }
        let steps = terrain.moves().neighbours.steps();
        for (axis, plane) in self.planes.iter_mut().enumerate() {
            for (factors, sign) in plane.factors.iter_mut().zip([-1, 1]) {
                for (factors, (back, aside)) in factors.iter_mut().zip(ORIGINS) {
                    let step = if axis == 0 { (sign * back, aside) } else { (aside, sign * back) };
                    if let Some(number) = steps.iter().position(|&known| known == step) {
                        *factors = std::array::from_fn(|row| step_factor(terrain, (top + row, 0).into(), number));
                    }
                }
            }
        }
    }

    /// Sweeps down and up, then right and left, until nothing falls. Returns the rows that fell, and the lines lowered.
    fn settle<S: Lanes, const N: usize, const MOVES: usize, const PRICING: u8>(
        &mut self,
        simd: S,
        news: News,
        corners: Corners,
    ) -> (u32, usize) {
        simd.run(
            #[inline(always)]
            || {
                let [by_rows, by_cols] = &mut *self.planes;
                let mut pending = [[news.rows; 2], [news.cols; 2]];
                // News from the side is best carried across first.
                let mut axis = usize::from(news.cols.count_ones() < news.rows.count_ones());
                let mut fallen_rows = 0;
                let mut lines = 0;
                while pending != [[0; 2]; 2] {
                    let mut fallen = Fallen::default();
                    for way in 0..2 {
                        let due = std::mem::take(&mut pending[axis][way]);
                        let arrivals = self.listed.arrivals(axis, way);
                        let swept = match axis {
                            0 => by_rows.sweep::<S, N, MOVES, PRICING, true>(simd, way == 1, due, corners, arrivals),
                            _ => by_cols.sweep::<S, N, MOVES, PRICING, false>(simd, way == 1, due, corners, arrivals),
                        };
                        // With four neighbours, the way back leads only to where a cell was lowered from.
                        if MOVES > 1 {
                            pending[axis][1 - way] |= swept.lines;
                        }
                        fallen = Fallen { lines: fallen.lines | swept.lines, lanes: fallen.lanes | swept.lanes };
                        lines += swept.lines.count_ones() as usize;
                    }
                    let (from, to) = if axis == 0 { (&*by_rows, &mut *by_cols) } else { (&*by_cols, &mut *by_rows) };
                    transpose(simd, &from.totals, &mut to.totals, fallen);
                    fallen_rows |= if axis == 0 { fallen.lines } else { fallen.lanes };
                    axis = 1 - axis;
                    pending[axis] = [pending[axis][0] | fallen.lanes, pending[axis][1] | fallen.lanes];
                }
                (fallen_rows, lines)
            },
        )
    }

    /// Lowers the grid's totals, which other threads may have lowered too. Returns the lanes written in each row, and
    /// the cells reached for the first time.
    #[inline(always)]
    fn write<S: Lanes>(
        &mut self,
        simd: S,
        ground: &Ground,
        window: &[Range<usize>; 2],
        rows: u32,
    ) -> ([u32; SIDE], usize) {
        let never = simd.splat_f64s(f64::INFINITY);
        let ceiling = simd.splat_f64s(ground.ceiling);
        let mut written = [0; SIDE];
        let mut reached = 0;
        let mut padded = [0.0; SIDE];
        ground.for_rows(
            window,
            rows,
            #[inline(always)]
            |line, totals| {
                let short = totals.len() < SIDE;
                if short {
                    convert(&mut padded, totals, |total| total);
                }
                let whole: &mut Line = totals.first_chunk_mut().unwrap_or(&mut padded);
                let mut lanes = 0;
                let mut known = 0;
                for part in 0..SIDE / S::F64_LANES {
                    let at = part * S::F64_LANES;
                    let old = load::<S>(whole, at);
                    let new = load::<S>(&self.planes[0].totals[line], at);
                    let bar = simd.min_f64s(old, ceiling);
                    store::<S>(whole, at, simd.select_f64s(simd.less_than_f64s(new, bar), new, old));
                    lanes |= simd.below(new, bar) << at;
                    known |= simd.below(old, never) << at;
                }
                if short {
                    totals.copy_from_slice(&padded[..totals.len()]);
                }
                written[line] = lanes;
                reached += (lanes & !known).count_ones() as usize;
            },
        );
        (written, reached)
    }

    /// Makes news of the cells written in the rim.
    fn tell_neighbours(&self, tiling: Tiling, tile: usize, written: &[u32; SIDE], told: &mut Vec<(usize, News)>) {
        let as_seen_from = |side: usize, lines: u32| match side {
            0 => lines << tiling.pitch(),
            1 => lines,
            _ => lines >> tiling.pitch(),
        };
        let [row_shares, col_shares] = [0, 1].map(|axis| tiling.shares(tile, axis));
        for (down, across) in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)] {
            let mut least = u64::MAX;
            let mut rows = 0;
            let mut cols = 0;
            for row in ones(row_shares[down].into()) {
                let lanes = written[row] & col_shares[across];
                for col in ones(lanes.into()) {
                    least = least.min(self.planes[0].totals[row][col].to_bits());
                }
                rows |= u32::from(lanes != 0) << row;
                cols |= lanes;
            }
            if rows != 0 {
                let neighbour = tile + down * tiling.tiles[1] + across - tiling.tiles[1] - 1;
                let news = News {
                    least: f64::from_bits(least),
                    rows: as_seen_from(down, rows),
                    cols: as_seen_from(across, cols),
                };
                told.push((neighbour, news));
            }
        }
    }
}

impl Ground<'_> {
    /// Lends the totals of some lines of a window, holding one band at a time.
    #[inline(always)]
    fn for_rows(&self, [rows, cols]: &[Range<usize>; 2], lines: u32, mut work: impl FnMut(usize, &mut [f64])) {
        let pitch = self.tiling.pitch();
        let stride = self.terrain.shape().cols();
        let lines = u64::from(lines) & ((1 << rows.len()) - 1);
        for (band, lines) in [(0, lines & ((1 << pitch) - 1)), (1, lines >> pitch)] {
            if lines != 0 {
                let mut totals = lock(&self.bands[rows.start / pitch + band]);
                for line in ones(lines) {
                    work(band * pitch + line, &mut totals[line * stride + cols.start..][..cols.len()]);
                }
            }
        }
    }
}
