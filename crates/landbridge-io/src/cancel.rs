//! Stopping a read. Readers take no [`Control`](landbridge::Control), and each parses on one thread, so the flag goes by
//! thread.

use std::sync::atomic::{AtomicBool, Ordering};

use scoped_tls::scoped_thread_local;

use crate::Result;

scoped_thread_local!(static FLAG: AtomicBool);

/// Does a job, in which a file that this thread parses fails soon after `flag` is set.
pub fn cancel_reading_on<T>(flag: &AtomicBool, job: impl FnOnce() -> T) -> T {
    FLAG.set(flag, job)
}

/// Fails if the job was cancelled.
pub(crate) fn check() -> Result<()> {
    match FLAG.is_set() && FLAG.with(|flag| flag.load(Ordering::Relaxed)) {
        true => Err(landbridge::Error::Cancelled.into()),
        false => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Raster, ReadOptions};

    #[test]
    fn each_text_format_heeds_the_flag() {
        let header = "ncols 2\nnrows 1\n1 0\n";
        for text in ["1,0\n0,1\n", "1 0\n0 1\n", "[[1, 0], [0, 1]]", "#.\n.#\n", header, "P2 2 1 1\n1 0\n"] {
            let read = || Raster::from_bytes("grid", text.into(), &ReadOptions::default()).is_ok();
            let outcomes = [false, true].map(|is_set| cancel_reading_on(&AtomicBool::new(is_set), read));
            assert_eq!(outcomes, [true, false], "{text}");
        }
    }
}
