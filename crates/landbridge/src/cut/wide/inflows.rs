//! The flow into each cell, by the cell that it came from. Few of a cell's many arcs carry any, so each has a list.

use crate::grid::{bytes_of, zeroed};

/// The end of a list. The first entry of the pool is never used.
const NONE: u32 = 0;

#[derive(Clone, Copy, Default)]
struct Entry {
    from: u32,
    to: u32,
    next: u32,
    next_by_source: u32,
    amount: f64,
}

pub(super) struct Inflows {
    firsts: Vec<u32>,
    firsts_by_source: Vec<u32>,
    pool: Vec<Entry>,
    /// A list of the entries that were emptied.
    spare: u32,
}

impl Inflows {
    pub fn new(cells: usize) -> Self {
        Self { firsts: zeroed(cells), firsts_by_source: zeroed(cells), pool: vec![Entry::default()], spare: NONE }
    }

    pub fn bytes(&self) -> u64 {
        bytes_of(&self.pool)
    }

    /// Each arc that carries flow: from, to and how much.
    pub fn all(&self) -> impl Iterator<Item = (u32, u32, f64)> + '_ {
        self.pool.iter().filter(|entry| entry.amount > 0.0).map(|entry| (entry.from, entry.to, entry.amount))
    }

    /// Makes [`targets`](Self::targets) true, until the flow next changes.
    pub fn list_by_source(&mut self) {
        self.firsts_by_source.fill(NONE);
        for (entry, at) in self.pool.iter_mut().zip(0..).filter(|(entry, _)| entry.amount > 0.0) {
            entry.next_by_source = std::mem::replace(&mut self.firsts_by_source[entry.from as usize], at);
        }
    }

    /// The cells that this one's flow enters.
    #[inline(always)]
    pub fn targets(&self, from: u32) -> impl Iterator<Item = u32> + '_ {
        let entry = |at: u32| (at != NONE).then(|| &self.pool[at as usize]);
        let first = entry(self.firsts_by_source[from as usize]);
        std::iter::successors(first, move |this| entry(this.next_by_source)).map(|this| this.to)
    }

    #[inline(always)]
    pub fn add(&mut self, cell: u32, from: u32, amount: f64) {
        let next = self.firsts[cell as usize];
        let mut at = next;
        while at != NONE {
            let entry = &mut self.pool[at as usize];
            if entry.from == from {
                entry.amount += amount;
                return;
            }
            at = entry.next;
        }
        if self.spare == NONE {
            self.spare = self.pool.len() as u32;
            self.pool.push(Entry::default());
        }
        self.firsts[cell as usize] = self.spare;
        let entry = Entry { from, to: cell, next, next_by_source: NONE, amount };
        self.spare = std::mem::replace(&mut self.pool[self.spare as usize], entry).next;
    }

    /// Offers each flow into a cell to `take`, which says how much of it to turn back.
    #[inline(always)]
    pub fn turn_back(&mut self, cell: u32, mut take: impl FnMut(u32, f64) -> f64) {
        let mut before = NONE;
        let mut at = self.firsts[cell as usize];
        while at != NONE {
            let entry = &mut self.pool[at as usize];
            let next = entry.next;
            entry.amount -= take(entry.from, entry.amount);
            if entry.amount > 0.0 {
                before = at;
            } else {
                entry.next = std::mem::replace(&mut self.spare, at);
                match before {
                    NONE => self.firsts[cell as usize] = next,
                    _ => self.pool[before as usize].next = next,
                }
            }
            at = next;
        }
    }
}
