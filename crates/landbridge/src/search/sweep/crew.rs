//! Threads that take tiles from one agenda, and count their work against what a queue would need.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::SIDE;
use super::agenda::{Agenda, News};

/// Work is counted in lines lowered. Reading and writing a window takes about as long as this many.
pub(super) const WORK_OF_A_VISIT: i64 = 150;
/// About what is swept while a queue settles one cell.
const WORK_OF_A_QUEUED_CELL: i64 = if cfg!(test) { 2 } else { 5 };
/// Visits by each thread before [`Crew::run`] returns, which take a few hundredths of a second.
pub(super) const VISITS_IN_A_RUN: usize = if cfg!(test) { 20 } else { 4096 };
const TILES_FOR_A_THREAD: usize = if cfg!(test) { 2 } else { 32 };
/// More would wait for the agenda.
const MOST_THREADS: usize = 16;

/// What a visit to a tile did.
#[derive(Default)]
pub(super) struct Visit {
    /// Cells reached for the first time.
    pub reached: usize,
    /// In lines of floats lowered.
    pub work: i64,
    /// The tiles that need a visit in turn.
    pub told: Vec<(usize, News)>,
}

/// One thread's means to visit tiles.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(usize, News, &mut Visit);

/// One thread's part of a run, which it does with the visitor that it is given.
type Work<'a> = &'a dyn Fn(Visitor);

pub(crate) struct Crew {
    pub(super) agenda: Agenda,
    tiles: usize,
    /// The work that a queue would have needed for the cells reached, less the work done.
    lead: i64,
    reached: usize,
    visits_left: usize,
    busy: usize,
    idle: usize,
}

impl Crew {
    pub(super) fn new(tiles: usize) -> Self {
        Self { agenda: Agenda::new(tiles), tiles, lead: 0, reached: 0, visits_left: 0, busy: 0, idle: 0 }
    }

    /// Whether no tile waits.
    pub fn settled(&self) -> bool {
        self.agenda.waiting() == 0
    }

    /// Lets it fall behind a queue by the time that takes for `cells`, and by a visit to each waiting tile.
    pub fn allow(&mut self, cells: usize) {
        self.lead = cells as i64 * WORK_OF_A_QUEUED_CELL + self.agenda.waiting() as i64 * WORK_OF_A_VISIT;
    }

    /// Counts against its allowance some other work, as much as a queue does for `cells`.
    pub fn charge(&mut self, cells: usize) {
        self.lead -= cells as i64 * WORK_OF_A_QUEUED_CELL;
    }

    /// Whether it has used up its allowance, as it does where paths wind.
    pub fn behind(&self) -> bool {
        self.lead < 0
    }

    /// Visits tiles for a moment, and for `more_visits`. Returns how many cells it was the first to reach.
    ///
    /// `on_each_thread` makes a visitor, and does the work with it.
    pub(super) fn run(&mut self, more_visits: usize, on_each_thread: &(dyn Fn(Work) + Sync)) -> usize {
        let threads = match self.tiles / TILES_FOR_A_THREAD {
            ..2 => 1,
            useful => useful.min(rayon::current_num_threads()).min(MOST_THREADS),
        };
        self.visits_left = threads * VISITS_IN_A_RUN + more_visits;
        self.reached = 0;
        let (shared, more_to_do) = (Mutex::new(&mut *self), Condvar::new());
        let work = || on_each_thread(&|visitor| work(visitor, &shared, &more_to_do));
        if threads == 1 {
            work();
        } else {
            rayon::in_place_scope(|scope| {
                (1..threads).for_each(|_| scope.spawn(|_| work()));
                work();
            });
        }
        self.reached
    }
}

fn work(visitor: Visitor, shared: &Mutex<&mut Crew>, more_to_do: &Condvar) {
    let mut visit = Visit::default();
    let _leaving = Leaving { shared, more_to_do };
    let mut crew = lock(shared);
    while crew.visits_left > 0 && crew.lead >= 0 {
        let Some((tile, news)) = crew.agenda.take() else {
            if crew.busy == 0 {
                break;
            }
            crew.idle += 1;
            crew = more_to_do.wait(crew).unwrap_or_else(PoisonError::into_inner);
            crew.idle -= 1;
            continue;
        };
        if crew.idle > 0 && crew.agenda.waiting() > 0 {
            more_to_do.notify_one();
        }
        crew.visits_left -= 1;
        crew.busy += 1;
        drop(crew);

        visitor(tile, news, &mut visit);

        crew = lock(shared);
        visit.told.drain(..).for_each(|(tile, news)| crew.agenda.tell(tile, news));
        crew.busy -= 1;
        crew.reached += visit.reached;
        // A lone line of cells is a passage, which the queue's search follows for next to nothing.
        let is_passage = visit.reached <= SIDE && crew.agenda.waiting() + crew.busy <= 1;
        let spared = if is_passage { 0 } else { visit.reached as i64 * WORK_OF_A_QUEUED_CELL };
        crew.lead += spared - visit.work;
    }
}

/// Ends the run for all when one thread leaves it, even by a panic, which would otherwise leave the rest waiting.
struct Leaving<'a, 'b> {
    shared: &'a Mutex<&'b mut Crew>,
    more_to_do: &'a Condvar,
}

impl Drop for Leaving<'_, '_> {
    fn drop(&mut self) {
        let mut crew = lock(self.shared);
        crew.visits_left = 0;
        if crew.idle > 0 {
            self.more_to_do.notify_all();
        }
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
