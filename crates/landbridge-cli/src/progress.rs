//! Progress: a bar on a terminal, for a run that takes more than a second, or lines for a supervisor.

use std::io::{IsTerminal, Write, stderr};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use landbridge::Progress;
use landbridge_view::words::grouped;

use crate::supervisor;

const QUIET_START: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

/// Draws the latest report from a thread of its own, until it is finished or dropped.
pub struct Bar {
    latest: Arc<Mutex<Option<Progress>>>,
    shown: Arc<OnceLock<ProgressBar>>,
    /// The thread stops when the sender is dropped.
    drawing: Mutex<Option<(Sender<()>, JoinHandle<()>)>>,
}

impl Bar {
    pub fn start() -> Self {
        let latest = Arc::<Mutex<Option<Progress>>>::default();
        let shown = Arc::<OnceLock<ProgressBar>>::default();
        let as_lines = supervisor::is_present();
        let drawing = (as_lines || stderr().is_terminal()).then(|| {
            let (stop, stopped) = mpsc::channel();
            let (latest, bar) = (Arc::clone(&latest), Arc::clone(&shown));
            let draw = move || {
                let mut wait = if as_lines { REDRAW } else { QUIET_START };
                let mut last_line = String::new();
                while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    let progress = *latest.lock().unwrap_or_else(PoisonError::into_inner);
                    if as_lines {
                        write_line(progress, &mut last_line);
                    } else {
                        show(bar.get_or_init(new_bar), progress);
                    }
                    wait = REDRAW;
                }
                bar.get().into_iter().for_each(ProgressBar::finish_and_clear);
            };
            // A run that has no room for this thread goes on without it.
            Some((stop, thread::Builder::new().spawn(draw).ok()?))
        });
        Self { latest, shown, drawing: drawing.flatten().into() }
    }

    pub fn report(&self, progress: Progress) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress);
    }

    /// Takes the bar off the terminal while a line is printed.
    pub fn aside(&self, print: impl FnOnce()) {
        match self.shown.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Clears the bar from the terminal.
    pub fn finish(&self) {
        if let Some((stop, thread)) = self.drawing.lock().unwrap_or_else(PoisonError::into_inner).take() {
            drop(stop);
            thread.join().ok();
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.finish();
    }
}

/// Writes a line like `progress: 42% joining`, unless it is the same as the last.
fn write_line(progress: Option<Progress>, last: &mut String) {
    let (stage, done) = progress.map_or(("reading", 0.0), |progress| (progress.stage, progress.done));
    let line = format!("progress: {:.0}% {stage}\n", 100.0 * done);
    if line != *last {
        stderr().write_all(line.as_bytes()).ok();
        *last = line;
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {prefix:10} [{bar:28}] {percent:>3}% {wide_msg}");
    ProgressBar::new(STEPS)
        .with_style(style.expect("the template is valid").progress_chars("=> "))
        .with_prefix("reading")
}

fn show(bar: &ProgressBar, progress: Option<Progress>) {
    if let Some(Progress { stage, done, best, .. }) = progress {
        bar.set_prefix(stage);
        bar.set_position((done * STEPS as f64) as u64);
        if let Some((cost, bound)) = best.filter(|&(cost, _)| cost > 0.0) {
            bar.set_message(format!("cost {}, gap {:.2}%", grouped(cost), 100.0 * (cost - bound) / cost));
        }
    }
    bar.tick();
}
