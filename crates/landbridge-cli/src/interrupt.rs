//! Ctrl-C, and the other ways to ask the command to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, process};

/// Until [`catch`](Self::catch), a request to stop ends the process at once, which is safe while no file is being
/// written.
#[derive(Clone, Default)]
pub struct Interrupt {
    asked: Arc<AtomicBool>,
    is_caught: Arc<AtomicBool>,
}

impl Interrupt {
    /// From now on a request only sets the flag, so that the work can stop and tidy up.
    pub fn catch(&self) -> io::Result<()> {
        self.is_caught.store(true, Ordering::SeqCst);
        self.listen()
    }

    /// Does what Ctrl-C does.
    pub fn ask(&self) {
        self.asked.store(true, Ordering::SeqCst);
        if !self.is_caught.load(Ordering::SeqCst) {
            process::exit(crate::INTERRUPTED.into());
        }
    }

    pub fn flag(&self) -> &AtomicBool {
        &self.asked
    }

    /// Forgets a request that has had its effect.
    pub fn clear(&self) {
        self.asked.store(false, Ordering::Relaxed);
    }

    #[cfg(unix)]
    fn listen(&self) -> io::Result<()> {
        use signal_hook::{consts, flag};
        for signal in [consts::SIGINT, consts::SIGTERM, consts::SIGHUP] {
            flag::register(signal, Arc::clone(&self.asked))?;
        }
        // Past a limit on file size, the write should fail and not the process.
        flag::register(consts::SIGXFSZ, Arc::default()).map(drop)
    }

    #[cfg(windows)]
    fn listen(&self) -> io::Result<()> {
        let interrupt = self.clone();
        ctrlc::set_handler(move || interrupt.ask()).map_err(io::Error::other)
    }
}
