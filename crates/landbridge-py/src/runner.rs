//! Running a job without the interpreter lock, so that Ctrl-C stops it.
//!
//! Python handles a signal only when its main thread asks. So a job goes to a pool of threads while its caller waits
//! and asks. A brief job is not worth that hand-off: it stays on the caller's thread, which asks as progress is made.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, process, thread};

use landbridge::{Control, Message, Shape};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{spell, to_python};

const BETWEEN_CHECKS: Duration = Duration::from_millis(50);
/// A job on a small grid ends within so many reports, and never reads the clock.
const UNTIMED_REPORTS: usize = 8;

/// The `threads` and `max_memory` arguments.
#[derive(Clone, Copy, Default, FromPyObject)]
pub struct Runner(Option<usize>, Option<u64>);

/// Whether a job on every cell of a grid is brief.
pub fn is_small(shape: Shape) -> bool {
    shape.size() <= 1 << 16
}

impl Runner {
    /// The most bytes that a job may take.
    pub fn budget(self) -> u64 {
        static MACHINE: LazyLock<u64> = LazyLock::new(landbridge_study::disk::machine_memory);
        self.1.unwrap_or_else(|| *MACHINE)
    }

    /// Does the job, unless a signal's handler raises an exception first.
    pub fn run<T: Send>(
        self,
        py: Python,
        brief: bool,
        job: impl FnOnce(&Control) -> landbridge_study::Result<T> + Send,
    ) -> PyResult<T> {
        let signals = Signals::default();
        let control = Control::default().max_memory(self.budget()).cancel_on(&signals.cancel).typed_errors();
        let keep_warning = |warning: &Message| signals.warnings().push(spell(warning));
        let control = control.on_warning(&keep_warning);
        let job = |control: &Control| landbridge_io::cancel_reading_on(&signals.cancel, || job(control));
        let result = if !is_forked() && brief && self.0.is_none() {
            py.detach(|| signals.watch_from_within(control, job))
        } else {
            let pool = pool(self.0.unwrap_or(0))?;
            py.detach(|| signals.watch_from_outside(&pool, || job(&control)))
        };
        signals.raised.into_inner().map_or_else(|| result.map_err(to_python), Err)
    }
}

#[derive(Default)]
struct Signals {
    cancel: AtomicBool,
    raised: OnceLock<PyErr>,
    /// Warnings wait for the caller's thread, so that they point at its line.
    warnings: Mutex<Vec<String>>,
}

impl Signals {
    fn warnings(&self) -> MutexGuard<'_, Vec<String>> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn check(&self) {
        let attend = |py: Python| {
            let warnings = mem::take(&mut *self.warnings());
            if !warnings.is_empty() {
                py.import("landbridge._notes")?.call_method1("warn", (warnings,))?;
            }
            py.check_signals()
        };
        if let Some(Err(raised)) = Python::try_attach(attend) {
            self.raised.get_or_init(|| raised);
            self.cancel.store(true, Ordering::Relaxed);
        }
    }

    fn watch_from_within<T>(&self, control: Control, job: impl FnOnce(&Control) -> T) -> T {
        let caller = thread::current().id();
        let (reports, checked) = (AtomicUsize::new(0), Mutex::new(None));
        job(&control.on_progress(&|_| {
            if reports.fetch_add(1, Ordering::Relaxed) >= UNTIMED_REPORTS
                && thread::current().id() == caller
                && let Ok(mut checked) = checked.try_lock()
                && let checked = checked.get_or_insert_with(Instant::now)
                && checked.elapsed() > BETWEEN_CHECKS
            {
                self.check();
                *checked = Instant::now();
            }
        }))
    }

    fn watch_from_outside<T: Send>(&self, pool: &ThreadPool, job: impl FnOnce() -> T + Send) -> T {
        let mut result = None;
        pool.in_place_scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let result = &mut result;
            scope.spawn(move |_| {
                *result = Some(job());
                drop(running);
            });
            while ended.recv_timeout(BETWEEN_CHECKS) == Err(RecvTimeoutError::Timeout) {
                self.check();
            }
        });
        result.expect("the scope passes a job's panic on")
    }
}

/// A forked process inherits pools without their threads, rayon's global one too, and must not wait on them.
static IS_FORKED: AtomicBool = AtomicBool::new(false);

pub fn is_forked() -> bool {
    IS_FORKED.load(Ordering::Relaxed)
}

/// Python calls this in the child of a fork. Asking for the process's id instead would slow every call.
#[pyfunction]
pub fn note_fork() {
    IS_FORKED.store(true, Ordering::Relaxed);
}

/// A pool of so many threads, or of one a core for 0. The last one is kept.
fn pool(threads: usize) -> PyResult<Arc<ThreadPool>> {
    static LAST: Mutex<Option<(u32, usize, Arc<ThreadPool>)>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    match &*last {
        Some((owner, ..)) if *owner != process::id() => mem::forget(last.take()),
        Some((_, count, pool)) if *count == threads => return Ok(Arc::clone(pool)),
        _ => {}
    }
    let built = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = Arc::new(built.map_err(|cause| PyRuntimeError::new_err(format!("threads cannot start: {cause}")))?);
    *last = Some((process::id(), threads, Arc::clone(&pool)));
    Ok(pool)
}
