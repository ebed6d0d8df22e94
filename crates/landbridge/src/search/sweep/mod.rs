//! Lowering a surface by vector sweeps over tiles, on every thread.
//!
//! A sweep lowers a whole line of a tile from the line before it, so it needs no queue and few branches. A tile is
//! swept in the four directions until nothing falls, and then wakes the neighbours whose cells it lowered. Tiles are
//! taken cheapest first, as in the heap-cell method (Chacon and Vladimirsky 2012), so most are visited a few times.
//!
//! Rounded addition is monotone, so the totals fall to one fixed point in whatever order the steps are taken. Neither
//! the threads nor the instruction set can change a bit of it.

#![allow(clippy::needless_range_loop, reason = "loops to a constant unroll, which keeps a line in registers")]

mod agenda;
mod crew;
mod lanes;
mod listed;
mod plane;
mod prices;
#[cfg(test)]
mod tests;
mod tiling;
#[cfg(target_arch = "x86_64")]
mod whole;
mod window;

use std::sync::Mutex;

use agenda::News;
use crew::Crew;
use prices::Prices;
use tiling::Tiling;
#[cfg(target_arch = "x86_64")]
pub(crate) use whole::WholeSweeps;
use window::{Ground, Window};

use crate::grid::{Cell, ones};
use crate::search::{Tariff, Travel};
use crate::terrain::Terrain;

/// Cells along a tile's window. Tests use small tiles, so that small grids have seams.
const SIDE: usize = if cfg!(test) { 16 } else { 32 };
/// A bit for each line of a window.
const ALL: u32 = u32::MAX >> (32 - SIDE);

/// The tiles of a terrain without portals, and which of them hold totals that have not been passed on.
pub(crate) struct Sweeps<'a> {
    terrain: &'a Terrain<'a>,
    tariff: &'a Tariff<'a>,
    prices: Prices<'a, f64>,
    tiling: Tiling,
    pub crew: Crew,
    /// A tile and its window's first cell. The cells of a large source come in runs, so this spares most divisions.
    last_woken: (usize, Cell),
}

impl<'a> Sweeps<'a> {
    pub fn new(travel: &'a Travel<'a>) -> Self {
        let (terrain, tariff) = (travel.ground, &travel.tariff);
        let tiling = Tiling::new(terrain);
        let crew = Crew::new(tiling.count());
        Self { terrain, tariff, prices: Prices::new(terrain), tiling, crew, last_woken: (0, Cell::new(0, 0)) }
    }

    /// Notes that a cell's total fell.
    #[inline]
    pub fn wake(&mut self, cell: Cell, total: f64) {
        let core = self.tiling.rim..SIDE - self.tiling.rim;
        let inside = |corner: Cell| [cell.row.wrapping_sub(corner.row), cell.col.wrapping_sub(corner.col)];
        if !inside(self.last_woken.1).iter().all(|at| core.contains(at)) {
            let tile = self.tiling.home(cell);
            let [rows, cols] = self.tiling.window(tile);
            self.last_woken = (tile, Cell::new(rows.start, cols.start));
        }
        let [row, col] = inside(self.last_woken.1);
        self.crew.agenda.tell(self.last_woken.0, News { least: total, rows: 1 << row, cols: 1 << col });
    }

    /// Puts every tile to sleep, and gives the cells whose totals may not have been passed on.
    pub fn hand_over(&mut self, mut take: impl FnMut(Cell)) {
        while let Some((tile, news)) = self.crew.agenda.take() {
            let [rows, cols] = self.tiling.window(tile);
            for row in ones(news.rows.into()) {
                ones(news.cols.into()).for_each(|col| take(Cell::new(rows.start + row, cols.start + col)));
            }
        }
    }

    /// Sweeps for a moment, writing only totals below `ceiling`. Returns how many cells it was the first to reach.
    pub fn run(&mut self, totals: &mut [f64], ceiling: f64) -> usize {
        let Self { terrain, tariff, ref prices, tiling, ref mut crew, .. } = *self;
        let bands = totals.chunks_mut(tiling.pitch() * terrain.shape().cols()).map(Mutex::new).collect();
        let ground = Ground { terrain, tariff, prices, tiling, bands, ceiling };
        // On a very tall grid, a run must last long enough to pay for its bands.
        crew.run(tiling.tiles[0] / 16, &|work| {
            let mut window = Window::new(tariff);
            work(&mut |tile, news, visit| window.visit(&ground, tile, news, visit));
        })
    }
}
