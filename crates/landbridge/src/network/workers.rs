//! Sharing many jobs between threads that each keep their working memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::grid::strips;
use crate::{Control, Result};

/// Jobs that are numbered from 0.
#[derive(Clone, Copy)]
pub(super) struct Jobs {
    pub stage: &'static str,
    pub count: usize,
    /// The most that one thread's memory takes. Fewer threads work if the budget holds fewer.
    pub bytes_a_thread: u64,
}

impl Jobs {
    /// Each job's result, in order. The first failure stops them all.
    pub fn run<M, R: Send>(
        self,
        control: &Control,
        memory: impl Fn() -> M + Sync,
        work: impl Fn(&mut M, usize) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let fits = |threads: &usize| control.reserve(*threads as u64 * self.bytes_a_thread).is_ok();
        let threads = (1..=rayon::current_num_threads().min(self.count)).take_while(fits).count().max(1);
        let next = AtomicUsize::new(0);
        let shares = strips::map(0..threads, |_| -> Result<Vec<(usize, R)>> {
            let mut memory = memory();
            let jobs = std::iter::from_fn(|| Some(next.fetch_add(1, Relaxed)).filter(|&job| job < self.count));
            let done = jobs.map(|job| {
                control.advance(self.stage, job, self.count)?;
                Ok((job, work(&mut memory, job)?))
            });
            done.collect::<Result<_>>().inspect_err(|_| next.store(self.count, Relaxed))
        });
        let mut results = Vec::with_capacity(self.count);
        for share in shares {
            results.append(&mut share?);
        }
        results.sort_by_key(|&(job, _)| job);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
