//! Added to the copy of the engine under test: turns on the mutant that `MUTANT` numbers.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

const UNREAD: usize = usize::MAX;
/// No mutant: the run prints the number of the first mutant at each site that it reaches.
const SURVEY: usize = usize::MAX - 1;

static ACTIVE: AtomicUsize = AtomicUsize::new(UNREAD);
static REACHED: [AtomicBool; 1 << 16] = [const { AtomicBool::new(false) }; 1 << 16];

/// The active mutant's number, as seen from the site whose first mutant is `site`.
#[inline(always)]
pub fn active(site: usize) -> usize {
    match ACTIVE.load(Relaxed) {
        SURVEY.. => survey(site),
        active => active,
    }
}

#[cold]
#[inline(never)]
fn survey(site: usize) -> usize {
    if ACTIVE.load(Relaxed) == UNREAD {
        ACTIVE.store(std::env::var("MUTANT").map_or(SURVEY, |number| number.parse().unwrap()), Relaxed);
    }
    if ACTIVE.load(Relaxed) == SURVEY && !REACHED[site].load(Relaxed) {
        REACHED[site].store(true, Relaxed);
        println!("reached {site}");
    }
    ACTIVE.load(Relaxed)
}

/// Lets a function that returns `impl Iterator` return a mutant's items too.
#[derive(Clone)]
pub enum Items<I: Iterator> {
    Own(I),
    Mutant(std::vec::IntoIter<I::Item>),
}

impl<I: Iterator> Iterator for Items<I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        match self {
            Self::Own(items) => items.next(),
            Self::Mutant(items) => items.next(),
        }
    }
}
