//! The hard limit behind `--max-memory`, and the refusal when the system has no more to give.
//!
//! Solvers and readers refuse a job by estimates, early and with the size that it needs. Those leave out what depends on
//! the run, such as queues, tables and pages, and this catches the rest.

mod allocator;
mod system;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64};

use crate::abandon::{self, abandon};

/// Of the 32 MiB that a run may take beyond its budget, this much is for the heap. The rest is for code and stacks.
const SPARE: u64 = 8 << 20;
/// The system is asked what is resident after so many bytes of requests.
const BYTES_BETWEEN_LOOKS: u64 = 1 << 20;
const NO_BUDGET: u64 = u64::MAX;

static IS_GUARDED: AtomicBool = AtomicBool::new(false);
static BUDGET: AtomicU64 = AtomicU64::new(NO_BUDGET);
/// Signed, since blocks from before the count began are freed too.
static HELD: AtomicI64 = AtomicI64::new(0);
static REQUESTED: AtomicU64 = AtomicU64::new(0);
static RESIDENT_AT_START: AtomicU64 = AtomicU64::new(0);

/// Until [`release`], a failed allocation abandons the run, and so does one that passes the `budget`.
///
/// The default budget is not held to, since zeroed pages that are never touched would count against it.
pub fn guard(budget: Option<u64>) {
    system::tune(budget.is_some());
    if let Some(budget) = budget {
        RESIDENT_AT_START.store(system::start_weighing(), Relaxed);
        BUDGET.store(budget, Relaxed);
    }
    IS_GUARDED.store(true, Relaxed);
}

/// For when files are about to be replaced, after which a refusal would be untrue.
pub fn release() {
    IS_GUARDED.store(false, Relaxed);
    BUDGET.store(NO_BUDGET, Relaxed);
}

/// Counts a change in the heap's size, before it is made.
#[inline]
fn count(change: i64) {
    let budget = BUDGET.load(Relaxed);
    if budget != NO_BUDGET {
        let held = HELD.fetch_add(change, Relaxed).saturating_add(change);
        if change > 0 {
            hold_to(budget, held.max(0) as u64, change as u64);
        }
    }
}

fn hold_to(budget: u64, held: u64, request: u64) {
    let limit = budget.saturating_add(SPARE);
    let is_time_to_look = REQUESTED.fetch_add(request, Relaxed) % BYTES_BETWEEN_LOOKS + request >= BYTES_BETWEEN_LOOKS;
    // The count misses what C libraries take, and the holes between blocks.
    let is_too_resident = || system::resident().saturating_sub(RESIDENT_AT_START.load(Relaxed)) + request > limit;
    let stays_too_resident = || {
        system::return_free_pages();
        is_too_resident()
    };
    if (held > limit || is_time_to_look && is_too_resident() && stays_too_resident()) && !abandon::is_under_way() {
        let mebibytes = budget as f64 / f64::from(1 << 20);
        abandon(format_args!("this needs more memory than the budget of {mebibytes:.1} MiB (--max-memory)"));
    }
}

#[cold]
fn was_refused(request: usize) {
    if IS_GUARDED.load(Relaxed) && !abandon::is_under_way() {
        abandon(format_args!("this needs {} MiB more memory, which the system refuses", request.div_ceil(1 << 20)));
    }
}
