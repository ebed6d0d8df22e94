//! One visit to a tile: take its neighbours' edges, sweep it until nothing falls, and show its own edges to them.

use bytemuck::Zeroable;
use pulp::x86::V3;

use super::super::agenda::News;
use super::super::crew::{Visit, WORK_OF_A_VISIT, lock};
use super::super::plane::Fallen;
use super::super::{ALL, SIDE};
use super::square::{Line, NEVER, Square};
use super::tiles::{Edge, Tiles};

/// Than a visit in floats.
const TIMES_QUICKER: i64 = 2;
const WHOLE: Fallen = Fallen { lines: ALL, lanes: ALL };

/// One thread's room for a tile.
#[derive(Zeroable)]
#[repr(align(64))]
pub(super) struct Desk {
    by_cols: Square,
    /// By rows, and by columns.
    prices: [Square; 2],
}

impl Desk {
    #[inline(always)]
    pub fn visit(&mut self, cpu: V3, tiles: &Tiles, tile: usize, news: News, visit: &mut Visit) {
        let (window, neighbours) = (tiles.window(tile), tiles.neighbours(tile));
        tiles.prices.prefetch(&window);
        let mut slot = lock(&tiles.slots[tile]);
        let mut facing = [Edge::UNREACHED; 4];
        for side in 0..4 {
            if let Some(shown) = neighbours[side].map(|next| lock(&tiles.edges[next])).filter(|shown| shown.is_filled) {
                facing[side] = shown.value[side ^ 1];
            }
        }
        let starts = std::mem::take(&mut slot.starts);
        if slot.square.is_filled {
            slot.square.value.transpose_to(cpu, &mut self.by_cols, WHOLE);
        } else {
            self.by_cols.0.as_flattened_mut().fill(NEVER);
        }
        let by_rows = slot.square.filled();
        let [prices, prices_by_cols] = &mut self.prices;
        tiles.prices.read(&window, &mut prices.0);
        prices.transpose_to(cpu, prices_by_cols, WHOLE);

        // News from the side is best carried across first.
        let axis = usize::from(news.cols.count_ones() < news.rows.count_ones());
        let lines = self.settle(cpu, by_rows, &facing, starts, axis);
        visit.work = (WORK_OF_A_VISIT + lines as i64) / TIMES_QUICKER;
        let mut own = [Edge::UNREACHED; 4];
        for side in 0..4 {
            let (totals, line) = (if side < 2 { &*by_rows } else { &self.by_cols }, side % 2 * (SIDE - 1));
            own[side] = Edge::of(&totals.0[line], &self.prices[side / 2].0[line]);
        }
        let mut reached = 0;
        for &total in by_rows.0.as_flattened() {
            reached += u32::from(total < tiles.ceiling);
        }
        visit.reached = (reached - std::mem::replace(&mut slot.reached, reached)) as usize;
        lock(&tiles.edges[tile]).fill(own);

        for side in 0..4 {
            let least = own[side].least_offer(&facing[side]);
            if let Some(next) = neighbours[side].filter(|_| least < tiles.ceiling) {
                visit.told.push((next, news_from(side ^ 1, least.into())));
            }
        }
    }

    /// Sweeps along each axis in turn, from the `facing` edges and the `pending` rows and columns, until nothing falls.
    /// Returns the lines lowered.
    #[inline(always)]
    fn settle(
        &mut self,
        cpu: V3,
        by_rows: &mut Square,
        facing: &[Edge; 4],
        mut pending: [u32; 2],
        mut axis: usize,
    ) -> usize {
        let mut is_new = [true; 2];
        let mut lines = 0;
        while pending != [0; 2] || is_new != [false; 2] {
            let (totals, other) =
                if axis == 0 { (&mut *by_rows, &mut self.by_cols) } else { (&mut self.by_cols, &mut *by_rows) };
            let (due, from_outside) = (std::mem::take(&mut pending[axis]), std::mem::take(&mut is_new[axis]));
            let mut fallen = Fallen::default();
            for way in 0..2 {
                let outside: Option<&Line> = from_outside.then_some(&facing[2 * axis + way].totals);
                let swept = totals.sweep(cpu, &self.prices[axis], way == 1, outside, due);
                fallen = Fallen { lines: fallen.lines | swept.lines, lanes: fallen.lanes | swept.lanes };
                lines += swept.lines.count_ones() as usize;
            }
            totals.transpose_to(cpu, other, fallen);
            axis = 1 - axis;
            pending[axis] |= fallen.lanes;
        }
        lines
    }
}

impl Edge {
    const UNREACHED: Self = Self { totals: [NEVER; SIDE], wanted: [NEVER; SIDE] };

    #[inline(always)]
    fn of(totals: &Line, prices: &Line) -> Self {
        let mut wanted = [0; SIDE];
        for lane in 0..SIDE {
            wanted[lane] = totals[lane].saturating_sub(prices[lane]);
        }
        Self { totals: *totals, wanted }
    }

    /// The least of its totals that would lower the cell beside it, or [`NEVER`].
    #[inline(always)]
    fn least_offer(&self, facing: &Self) -> u32 {
        let mut least = NEVER;
        for lane in 0..SIDE {
            least = least.min(if self.totals[lane] < facing.wanted[lane] { self.totals[lane] } else { NEVER });
        }
        least
    }
}

/// That the line has fallen which lies outside a tile's top, foot, left or right.
fn news_from(side: usize, least: f64) -> News {
    let edge = 1 << (side % 2 * (SIDE - 1));
    if side < 2 { News { least, rows: edge, cols: ALL } } else { News { least, rows: ALL, cols: edge } }
}
