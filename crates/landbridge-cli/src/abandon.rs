//! Ending a run from where no error can be returned: the allocator, or a fault in a mapped file.
//!
//! The outcome is that of any other refusal: one message, exit status 2, and every file as it was.

use std::cell::Cell;
use std::fmt::Arguments;
use std::io::{IsTerminal, Write, stderr};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use landbridge_io::temporaries;

use crate::BAD_INPUT;

static HAS_BEGUN: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_ON_THIS_THREAD: Cell<bool> = const { Cell::new(false) };
}

/// Gets ready to abandon the run, and does so if a mapped input is cut short.
pub fn prepare() {
    temporaries::track();
    #[cfg(unix)]
    catch_bus_errors();
}

/// Whether this thread is tidying up, and so must not be stopped again.
pub fn is_under_way() -> bool {
    IS_ON_THIS_THREAD.get()
}

/// Removes the temporary files, gives the reason, and exits. It allocates only for a very long path.
pub fn abandon(reason: Arguments) -> ! {
    if HAS_BEGUN.swap(true, Ordering::SeqCst) {
        loop {
            thread::sleep(Duration::from_secs(1));
        }
    }
    IS_ON_THIS_THREAD.set(true);
    temporaries::remove_before_exit();
    let clear_progress_bar = if cfg!(unix) && stderr().is_terminal() { "\r\x1b[2K" } else { "" };
    writeln!(stderr(), "{clear_progress_bar}landbridge: {reason}").ok();
    #[cfg(unix)]
    signal_hook::low_level::exit(BAD_INPUT.into());
    #[cfg(not(unix))]
    std::process::exit(BAD_INPUT.into());
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn catch_bus_errors() {
    extern "C" fn on_bus_error(_: libc::c_int) {
        abandon(format_args!("an input file was cut short, or its disk failed, while it was being read"));
    }
    // SAFETY: the signal comes to a thread as it reads a mapped file, which it does under no lock that the handler
    // takes, and the handler never returns. signal-hook would first call Rust's own handler, which restores the default
    // action, and a second thread's fault would then kill the process.
    unsafe { libc::signal(libc::SIGBUS, on_bus_error as extern "C" fn(libc::c_int) as libc::sighandler_t) };
}
