//! What the property tests share: seeded grids, and every way of running a solver.

mod recipe;

use std::cell::RefCell;
use std::sync::{LazyLock, Mutex};

use fastrand::Rng;
use pulp::Arch;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) use self::recipe::{Recipe, pick, random_place, random_shortcuts};
use crate::grid::{Cell, Grid, Mask, Shape, simd};
use crate::{Control, Error, Event, Terrain, TerrainBuilder};

/// Scalar code and each vector width that this processor has, on 1, 2 and 7 threads.
static BACKENDS: LazyLock<Vec<ThreadPool>> = LazyLock::new(|| {
    let narrow = [Arch::Scalar, narrow_vectors()];
    let pairs = [(Arch::new(), 1), (narrow[0], 1), (narrow[1], 2), (Arch::new(), 2), (narrow[0], 7), (Arch::new(), 7)];
    let pool = |(arch, threads)| {
        let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20);
        builder.start_handler(move |_| simd::FORCED.set(Some(arch))).build().unwrap()
    };
    pairs.map(pool).into()
});

fn narrow_vectors() -> Arch {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = simd::avx2() {
        return Arch::V3(cpu);
    }
    Arch::new()
}

/// Runs a test six times, on each backend with another seed.
pub(crate) fn on_every_backend(test: impl Fn(&mut Rng) + Sync) {
    for (seed, pool) in BACKENDS.iter().enumerate() {
        pool.install(|| test(&mut Rng::with_seed(seed as u64)));
    }
}

/// Checks that every backend gives one answer, and returns it.
pub(crate) fn same_on_every_backend<T: PartialEq + std::fmt::Debug + Send>(solve: impl Fn() -> T + Sync) -> T {
    let first = BACKENDS[0].install(&solve);
    BACKENDS[1..].iter().for_each(|pool| assert_eq!(pool.install(&solve), first));
    first
}

/// Runs many tiny cases on one thread, which spares them the hand-offs between threads.
pub(crate) fn on_one_thread(test: impl FnOnce() + Send) {
    ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(test);
}

/// Runs a test just as any other machine would: in scalar code, on one thread.
pub(crate) fn on_any_machine<T: Send>(test: impl FnOnce() -> T + Send) -> T {
    BACKENDS[1].install(test)
}

pub(crate) fn built(builder: TerrainBuilder) -> Terrain {
    builder.build(&Control::default()).unwrap()
}

/// What a job gives while somebody listens, and what it tells them.
pub(crate) fn heard<T>(job: impl FnOnce(&Control) -> T) -> (T, Vec<Event>) {
    let events = Mutex::new(Vec::new());
    let outcome = job(&Control::default().on_event(&|event| events.lock().unwrap().push(event)));
    (outcome, events.into_inner().unwrap())
}

/// The names of the options that an error carries.
pub(crate) fn settings_in(error: &Error) -> Vec<&'static str> {
    let names = RefCell::new(Vec::new());
    error.message().spell(|setting| {
        names.borrow_mut().push(setting.name);
        String::new()
    });
    names.into_inner()
}

/// Up to `most` a side, but one in five is a strip that crosses a 64-cell word.
pub(crate) fn random_shape(rng: &mut Rng, most: usize) -> Shape {
    let (rows, cols) = match rng.u8(..10) {
        0 => (rng.usize(1..5), rng.usize(62..70)),
        1 => (rng.usize(1..4), rng.usize(126..132)),
        _ => (rng.usize(1..=most), rng.usize(1..=most)),
    };
    Shape::new(rows, cols).unwrap()
}

pub(crate) fn random_cell(rng: &mut Rng, shape: Shape) -> Cell {
    Cell::new(rng.usize(..shape.rows()), rng.usize(..shape.cols()))
}

pub(crate) fn grid_of<T: crate::Sample>(shape: Shape, value: impl FnMut(Cell) -> T) -> Grid<'static> {
    Grid::new(shape.rows(), shape.cols(), shape.cells().map(value).collect::<Vec<_>>()).unwrap()
}

/// Ones and zeros, from sparse to solid.
pub(crate) fn random_land(rng: &mut Rng, most: usize) -> Grid<'static> {
    let shape = random_shape(rng, most);
    let share = 0.1 + rng.f64();
    grid_of(shape, |_| u8::from(rng.f64() < share))
}

/// Every grid of ones and zeros up to 4 by 4.
pub(crate) fn every_small_grid() -> impl Iterator<Item = Grid<'static>> {
    let shapes = (1..=4).flat_map(|rows| (1..=4).map(move |cols| Shape::new(rows, cols).unwrap()));
    shapes.flat_map(|shape| {
        (0..1u32 << shape.size()).map(move |bits| grid_of(shape, |cell| (bits >> shape.index(cell) & 1) as u8))
    })
}

/// A grid drawn in rows apart by spaces: `#` is 1, `.` is 0, `X` is -1, and a digit is itself.
pub(crate) fn drawn(picture: &str) -> Grid<'static> {
    let value = |symbol| match symbol {
        b'#' => 1,
        b'.' => 0,
        b'X' => -1,
        digit => (digit - b'0') as i8,
    };
    Grid::from_rows(&picture.split_whitespace().map(|row| row.bytes().map(value).collect()).collect::<Vec<Vec<_>>>())
        .unwrap()
}

/// A mask as a grid of ones and zeros.
pub(crate) fn grid_from(mask: &Mask) -> Grid<'static> {
    grid_of(mask.shape(), |cell| u8::from(mask.contains(cell)))
}
