//! Ctrl-C, which asks for the best answer so far; and the other requests to stop, which ask for none.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::{io, process};

use crate::INTERRUPTED;

/// Until [`catch`](Self::catch), a request to stop ends the process at once, which is safe while no file is being
/// written.
#[derive(Clone, Default)]
pub struct Interrupt {
    asked: Arc<AtomicBool>,
    /// The exit status of a request that is not Ctrl-C, or 0.
    ending: Arc<AtomicUsize>,
    is_caught: Arc<AtomicBool>,
}

impl Interrupt {
    /// From now on a request only sets the flag, so that the work can stop and tidy up.
    pub fn catch(&self) -> io::Result<()> {
        self.is_caught.store(true, Ordering::SeqCst);
        self.listen()
    }

    /// Asks for the run to end with no answer.
    pub fn end(&self) {
        self.ending.store(INTERRUPTED.into(), Ordering::SeqCst);
        self.asked.store(true, Ordering::SeqCst);
        if !self.is_caught.load(Ordering::SeqCst) {
            self.exit_if_ended();
        }
    }

    pub fn flag(&self) -> &AtomicBool {
        &self.asked
    }

    /// Forgets a Ctrl-C that has had its effect. Any other request stands.
    pub fn clear(&self) {
        self.asked.store(false, Ordering::SeqCst);
        self.asked.fetch_or(self.ending.load(Ordering::SeqCst) != 0, Ordering::SeqCst);
    }

    /// For when cancelled work has tidied up.
    pub fn exit_if_ended(&self) {
        if let status @ 1.. = self.ending.load(Ordering::SeqCst) {
            process::exit(status as i32);
        }
    }

    #[cfg(unix)]
    fn listen(&self) -> io::Result<()> {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
        use signal_hook::flag;
        // Where that cannot be told, SIGHUP is left alone, since `nohup` may have set it aside.
        let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
        for signal in [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0) {
            if signal != SIGINT {
                flag::register_usize(signal, Arc::clone(&self.ending), 128 + signal as usize)?;
            }
            flag::register(signal, Arc::clone(&self.asked))?;
        }
        // Past a limit on file size, the write should fail and not the process.
        flag::register(SIGXFSZ, Arc::default()).map(drop)
    }

    #[cfg(windows)]
    fn listen(&self) -> io::Result<()> {
        let asked = Arc::clone(&self.asked);
        ctrlc::set_handler(move || asked.store(true, Ordering::SeqCst)).map_err(io::Error::other)
    }
}

/// A bit for each signal that this process ignores, from signal 1, as Linux lists them.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    u128::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()
}
