//! Running jobs, and digesting what they do.

use std::fmt::Debug;
use std::hash::Hasher;
use std::sync::Mutex;

use fastrand::Rng;
use rustc_hash::FxHasher;

use crate::testing::{heard, on_any_machine};
use crate::{Control, Error, Progress, Result};

/// The cases that are also run with a listener, and under one budget after another.
pub(super) const CLOSELY_WATCHED: usize = 40;

#[derive(Default)]
pub(super) struct Record {
    case: usize,
    answers: FxHasher,
    steps: FxHasher,
    progress: FxHasher,
    memory: FxHasher,
}

fn note(digest: &mut FxHasher, what: &dyn Debug) {
    digest.write(format!("{what:?}").as_bytes());
}

impl Record {
    /// Records the answer and the progress.
    pub(super) fn briefly<T: Debug>(&mut self, job: impl Fn(&Control) -> Result<T>) -> T {
        let reports = Mutex::new(&mut self.progress);
        let report = |Progress { stage, done, best }| {
            let (digest, (cost, bound)) = (&mut *reports.lock().unwrap(), best.unwrap_or_default());
            digest.write(stage.as_bytes());
            [done, cost, bound].iter().for_each(|number| digest.write_u64(number.to_bits()));
        };
        let answer = job(&Control::default().on_progress(&report)).unwrap();
        note(&mut self.answers, &answer);
        answer
    }

    pub(super) fn of<T: Debug>(&mut self, job: impl Fn(&Control) -> Result<T>) -> T {
        if self.case < CLOSELY_WATCHED {
            note(&mut self.steps, &heard(&job));
            let mut budget = 0;
            for _ in 0..8 {
                let outcome = job(&Control::default().max_memory(budget));
                note(&mut self.memory, &outcome);
                let Err(Error::Memory { needed, .. }) = outcome else { break };
                budget = needed;
            }
        }
        self.briefly(job)
    }
}

/// Compares the digests of the answers, the steps, the progress and the memory.
#[track_caller]
pub(super) fn assert_recorded(cases: usize, digests: &str, case: impl Fn(&mut Rng, &mut Record) + Sync) {
    let record = on_any_machine(|| {
        let mut record = Record::default();
        for number in 0..cases {
            record.case = number;
            case(&mut Rng::with_seed(number as u64), &mut record);
        }
        record
    });
    let found = [record.answers, record.steps, record.progress, record.memory];
    assert_eq!(found.map(|digest| format!("{:08x}", digest.finish() as u32)).join(" "), digests);
}
