//! What every command runs within: threads, a memory budget, progress and Ctrl-C.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::Path;

use landbridge::{Control, Message, message};
use landbridge_io::{Outputs, RasterFile};
use landbridge_study::disk::{Disk, machine_memory};
use landbridge_study::{Error, Map, Options, Result, write_json};
use serde::Serialize;

use crate::console::{print, tell};
use crate::flags::Running;
use crate::interrupt::Interrupt;
use crate::progress::Bar;
use crate::{abandon, memory, supervisor};

pub struct Session<'a> {
    pub control: Control<'a>,
    pub interrupt: &'a Interrupt,
    /// The command, as a shell would take it.
    pub typed: &'a str,
    bar: &'a Bar,
    budget: u64,
    json: bool,
}

impl Session<'_> {
    /// Does the work in a session with these flags.
    pub fn run<T: Send>(running: &Running, typed: &str, work: impl FnOnce(&Session) -> Result<T> + Send) -> Result<T> {
        abandon::prepare();
        memory::guard(running.max_memory);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(running.threads.map_or(0, usize::from)).build();
        let pool = pool.map_err(cannot_start)?;
        let bar = Bar::start();
        let interrupt = Interrupt::default();
        if supervisor::is_present() {
            supervisor::stop_at_end_of_input(interrupt.clone()).map_err(cannot_start)?;
        }
        let budget = running.max_memory.unwrap_or_else(machine_memory);
        let report = |progress| bar.report(progress);
        let warn = |warning: &Message| bar.aside(|| tell(&message!("note: ", warning.clone())));
        let control = Control::default().max_memory(budget).cancel_on(interrupt.flag());
        let control = control.on_progress(&report).on_warning(&warn);
        let session = Session { control, interrupt: &interrupt, typed, bar: &bar, budget, json: running.json };
        pool.install(|| work(&session)).inspect_err(|_| {
            memory::release();
            bar.finish();
            interrupt.exit_if_ended();
        })
    }

    /// The options, with files to be read within this session's budget.
    pub fn reading(&self, mut options: Options) -> Options {
        options.read.max_memory = Some(self.budget);
        options.read.typed_errors = true;
        options
    }

    /// Opens the input, and the files that its options name.
    pub fn open(&self, path: &Path, options: Options) -> Result<Map<'static>> {
        let options = self.reading(options);
        let (name, raster) = if path == "-" {
            if supervisor::is_present() {
                return Err(Error::Input(format!("under {}, the input must be a file", supervisor::VARIABLE)));
            }
            let mut bytes = Vec::new();
            io::stdin().take(self.budget.saturating_add(1)).read_to_end(&mut bytes)?;
            self.control.reserve(bytes.len() as u64)?;
            ("standard input".into(), RasterFile::from_bytes("standard input", bytes, &options.read)?)
        } else {
            (path.display().to_string(), RasterFile::open(path, &options.read)?)
        };
        Map::open(&name, raster.into(), None, options, &Disk, &self.control)
    }

    /// Prints the notes, and the object or the words, as `--json` says. Only if that works are the files put in place.
    pub fn finish<'n>(
        &self,
        outputs: Outputs,
        notes: impl Iterator<Item = &'n Message>,
        object: &impl Serialize,
        words: impl FnOnce() -> String,
    ) -> Result<()> {
        self.control.advance("writing", 1, 1)?;
        outputs.check()?;
        self.bar.finish();
        notes.for_each(|note| tell(&message!("note: ", note.clone())));
        print(|out| if self.json { write_json(out, object) } else { writeln!(out, "{}", words()) })?;
        memory::release();
        outputs.commit()
    }
}

fn cannot_start(cause: impl Display) -> Error {
    Error::Input(format!("the threads cannot be started: {cause}"))
}
