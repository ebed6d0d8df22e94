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
mod lanes;
mod listed;
mod plane;
mod prices;
#[cfg(test)]
mod tests;
mod tiling;
mod window;

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use agenda::{Agenda, News};
use prices::Prices;
use tiling::Tiling;
use window::{Ground, Window};

use crate::grid::{Cell, ones};
use crate::search::{Tariff, Travel};
use crate::terrain::Terrain;

/// Cells along a tile's window. Tests use small tiles, so that small grids have seams.
const SIDE: usize = if cfg!(test) { 16 } else { 32 };
/// A bit for each line of a window.
const ALL: u32 = u32::MAX >> (32 - SIDE);

/// Work is counted in lines lowered. Reading and writing a window takes about as long as this many.
const WORK_OF_A_VISIT: i64 = 150;
/// About what is swept while a queue settles one cell.
const WORK_OF_A_QUEUED_CELL: i64 = if cfg!(test) { 2 } else { 5 };
/// Visits by each thread before [`Sweeps::run`] returns, which take a few hundredths of a second.
const VISITS_IN_A_RUN: usize = if cfg!(test) { 20 } else { 4096 };
const TILES_FOR_A_THREAD: usize = if cfg!(test) { 2 } else { 32 };
/// More would wait for the agenda.
const MOST_THREADS: usize = 16;

/// The tiles of a terrain without portals, and which of them hold totals that have not been passed on.
pub(crate) struct Sweeps<'a> {
    terrain: &'a Terrain<'a>,
    tariff: &'a Tariff<'a>,
    prices: Prices<'a>,
    tiling: Tiling,
    books: Books,
    /// A tile and its window's first cell. The cells of a large source come in runs, so this spares most divisions.
    last_woken: (usize, Cell),
}

struct Books {
    agenda: Agenda,
    /// The work that a queue would have needed for the cells reached, less the work done.
    lead: i64,
    reached: usize,
    visits_left: usize,
    busy: usize,
    idle: usize,
}

impl<'a> Sweeps<'a> {
    pub fn new(travel: &'a Travel<'a>) -> Self {
        let (terrain, tariff) = (travel.ground, &travel.tariff);
        let tiling = Tiling::new(terrain);
        let books =
            Books { agenda: Agenda::new(tiling.count()), lead: 0, reached: 0, visits_left: 0, busy: 0, idle: 0 };
        Self { terrain, tariff, prices: Prices::new(terrain), tiling, books, last_woken: (0, Cell::new(0, 0)) }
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
        self.books.agenda.tell(self.last_woken.0, News { least: total, rows: 1 << row, cols: 1 << col });
    }

    /// Whether no step lowers any total.
    pub fn settled(&self) -> bool {
        self.books.agenda.waiting() == 0
    }

    /// Lets sweeps fall behind a queue by the time it takes for `cells`, and by a visit to each waiting tile.
    pub fn allow(&mut self, cells: usize) {
        self.books.lead = cells as i64 * WORK_OF_A_QUEUED_CELL + self.books.agenda.waiting() as i64 * WORK_OF_A_VISIT;
    }

    /// Counts against their allowance some work beside them, as much as a queue does for `cells`.
    pub fn charge(&mut self, cells: usize) {
        self.books.lead -= cells as i64 * WORK_OF_A_QUEUED_CELL;
    }

    /// Whether sweeps have used up their allowance, as they do where paths wind.
    pub fn behind(&self) -> bool {
        self.books.lead < 0
    }

    /// Puts every tile to sleep, and gives the cells whose totals may not have been passed on.
    pub fn hand_over(&mut self, mut take: impl FnMut(Cell)) {
        while let Some((tile, news)) = self.books.agenda.take() {
            let [rows, cols] = self.tiling.window(tile);
            for row in ones(news.rows.into()) {
                ones(news.cols.into()).for_each(|col| take(Cell::new(rows.start + row, cols.start + col)));
            }
        }
    }

    /// Sweeps for a moment, writing only totals below `ceiling`. Returns how many cells it was the first to reach.
    pub fn run(&mut self, totals: &mut [f64], ceiling: f64) -> usize {
        let Self { terrain, tariff, ref prices, tiling, ref mut books, .. } = *self;
        let bands = totals.chunks_mut(tiling.pitch() * terrain.shape().cols()).map(Mutex::new).collect();
        let ground = Ground { terrain, tariff, prices, tiling, bands, ceiling };
        let threads = match tiling.count() / TILES_FOR_A_THREAD {
            ..2 => 1,
            useful => useful.min(rayon::current_num_threads()).min(MOST_THREADS),
        };
        // On a very tall grid, a run must last long enough to pay for its bands.
        books.visits_left = threads * VISITS_IN_A_RUN + tiling.tiles[0] / 16;
        books.reached = 0;
        let shared = Mutex::new(&mut *books);
        let more_to_do = Condvar::new();
        let work = || work(&ground, &shared, &more_to_do);
        if threads == 1 {
            work();
        } else {
            rayon::in_place_scope(|scope| {
                (1..threads).for_each(|_| scope.spawn(|_| work()));
                work();
            });
        }
        books.reached
    }
}

/// One thread's part of a run.
fn work(ground: &Ground, shared: &Mutex<&mut Books>, more_to_do: &Condvar) {
    let mut window = Window::new(ground.tariff);
    let _leaving = Leaving { shared, more_to_do };
    let mut books = lock(shared);
    while books.visits_left > 0 && books.lead >= 0 {
        let Some((tile, news)) = books.agenda.take() else {
            if books.busy == 0 {
                break;
            }
            books.idle += 1;
            books = more_to_do.wait(books).unwrap_or_else(PoisonError::into_inner);
            books.idle -= 1;
            continue;
        };
        if books.idle > 0 && books.agenda.waiting() > 0 {
            more_to_do.notify_one();
        }
        books.visits_left -= 1;
        books.busy += 1;
        drop(books);

        window.visit(ground, tile, news);

        books = lock(shared);
        let visit = &mut window.visit;
        visit.told.drain(..).for_each(|(tile, news)| books.agenda.tell(tile, news));
        books.busy -= 1;
        books.reached += visit.reached;
        // A lone line of cells is a passage, which the queue's search follows for next to nothing.
        let is_passage = visit.reached <= SIDE && books.agenda.waiting() + books.busy <= 1;
        let spared = if is_passage { 0 } else { visit.reached as i64 * WORK_OF_A_QUEUED_CELL };
        books.lead += spared - WORK_OF_A_VISIT - visit.lines as i64;
    }
}

/// Ends the run for all when one thread leaves it, even by a panic, which would otherwise leave the rest waiting.
struct Leaving<'a, 'b> {
    shared: &'a Mutex<&'b mut Books>,
    more_to_do: &'a Condvar,
}

impl Drop for Leaving<'_, '_> {
    fn drop(&mut self) {
        let mut books = lock(self.shared);
        books.visits_left = 0;
        if books.idle > 0 {
            self.more_to_do.notify_all();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
