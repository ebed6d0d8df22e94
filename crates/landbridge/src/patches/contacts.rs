//! Where the runs of two neighbouring rows touch, found a word at a time.
//!
//! A contact is the cell where two runs begin to touch. Adding a run's first cell to its cells carries a 1 along it, as
//! far as its first contact or else to just past its end. So each run gets one mark, and the bits under the marks are
//! flags, one for each run. Flags pass labels down eight at a time. Only a run's later contacts are taken one by one.

use super::eights::{Eight, Eights};
use crate::grid::{Mask, ones};

/// The contacts of a lower row with an upper. At first both are empty.
pub(super) struct Contacts {
    rows: [Row; 2],
    /// Whether each upper run feeds a lower one, by being its first contact.
    feeds: Flags,
    /// Whether each lower run is fed, and whether it is the first that its feeder feeds.
    fed: Flags,
    fed_first: Flags,
    /// The feeders' labels, after a spare.
    feeders: Vec<u32>,
    later: Vec<[u32; 2]>,
    later_count: usize,
}

#[derive(Clone)]
struct Row {
    cells: Vec<u64>,
    /// The cells that differ from the one to their left.
    changes: Vec<u64>,
    runs: usize,
}

/// Room for the labels of a row of this mask, in whole eights.
pub(super) fn room_for_labels(mask: &Mask) -> Vec<Eight> {
    vec![[0; 8]; 4 * mask.stride() + 2]
}

impl Contacts {
    pub fn new(mask: &Mask) -> Self {
        let row = Row { cells: vec![0; mask.stride()], changes: vec![0; mask.stride()], runs: 0 };
        let [feeds, fed, fed_first] = [(); 3].map(|()| Flags(vec![0; 4 * mask.stride() + 8]));
        let (feeders, later) = (room_for_labels(mask).into_flattened(), vec![[0; 2]; 64 * mask.stride() + 1]);
        Self { rows: [row.clone(), row], feeds, fed, fed_first, feeders, later, later_count: 0 }
    }

    /// Makes the lower row the upper, and `cells` the lower. Returns its number of runs.
    #[inline(always)]
    pub fn move_down(&mut self, cpu: impl Eights, cells: &[u64], diagonal: bool) -> usize {
        self.rows.swap(0, 1);
        let Self { rows: [upper, lower], feeds, fed, fed_first, later, .. } = self;
        lower.read(cells);
        let corners = if diagonal { u64::MAX } else { 0 };
        let (mut carries, mut marked, mut started, mut later_count) = ([false; 2], [0; 2], [0; 2], 0);
        (feeds.0[0], fed.0[0], fed_first.0[0]) = (0, 0, 0);
        for (block, (upper_changes, lower_changes)) in
            upper.changes.chunks(64).zip(lower.changes.chunks(64)).enumerate()
        {
            // A bit for each word with changes spares a guess at each of the many with none.
            let mut busy = 0;
            for (bit, (a, b)) in upper_changes.iter().zip(lower_changes).enumerate() {
                busy |= u64::from(a | b != 0) << bit;
            }
            for word in ones(busy) {
                let (a, b) = (upper.cells[64 * block + word], lower.cells[64 * block + word]);
                let starts = [a & upper_changes[word], b & lower_changes[word]];
                let at_corners = (a ^ b) & upper_changes[word] & lower_changes[word];
                let contacts = a & starts[1] | b & starts[0] | corners & at_corners;
                let lower_marks = marks(b & !contacts, starts[1], &mut carries[1]);
                let first = contacts & lower_marks;
                let upper_marks = marks(a & !first, starts[0], &mut carries[0]);
                feeds.put(marked[0], cpu.extract(first, upper_marks));
                fed.put(marked[1], cpu.extract(first, lower_marks));
                fed_first.put(marked[1], cpu.extract(first & upper_marks, lower_marks));
                marked = [marked[0] + upper_marks.count_ones(), marked[1] + lower_marks.count_ones()];

                // Most words have two later contacts at most, and writing two costs less than a guess at how many.
                let mut rest = contacts & !first;
                loop {
                    for _ in 0..2 {
                        // A contact belongs to the last run of either row to start at or before it.
                        let so_far = rest ^ rest.wrapping_sub(1);
                        later[later_count] = [0, 1].map(|row| started[row] + (starts[row] & so_far).count_ones());
                        later_count += usize::from(rest != 0);
                        rest &= !so_far;
                    }
                    if rest == 0 {
                        break;
                    }
                }
                started = [0, 1].map(|row| started[row] + starts[row].count_ones());
            }
        }
        (self.later_count, lower.runs) = (later_count, started[1] as usize);
        lower.runs
    }

    /// Gives each lower run the label of the first run that it touches above, or else a new one from `next`.
    /// Returns the label after the new ones.
    #[inline(always)]
    pub fn pass_down(&mut self, cpu: impl Eights, above: &[Eight], below: &mut [Eight], next: u32) -> u32 {
        let (mut count, [upper, lower]) = (1, &self.rows);
        for (&labels, &feeds) in above[..upper.runs.div_ceil(8)].iter().zip(&self.feeds.0) {
            self.feeders[count..][..8].copy_from_slice(&cpu.gather(labels, feeds));
            count += feeds.count_ones() as usize;
        }
        let (below, mut taken, mut new) = (&mut below[..lower.runs.div_ceil(8)], 0, next);
        for (labels, (&fed, &fed_first)) in below.iter_mut().zip(self.fed.0.iter().zip(&self.fed_first.0)) {
            *labels = cpu.choose(fed, cpu.spread(&self.feeders[taken..], fed_first), cpu.number(!fed, new));
            taken += fed_first.count_ones() as usize;
            new += fed.count_zeros();
        }
        new - (8 * below.len() - lower.runs) as u32
    }

    /// The upper and the lower run of each contact but a lower run's first, counted from 0.
    #[inline(always)]
    pub fn later(&self) -> impl Iterator<Item = [usize; 2]> {
        self.later[..self.later_count].iter().map(|runs| runs.map(|run| run as usize - 1))
    }
}

impl Row {
    #[inline(always)]
    fn read(&mut self, cells: &[u64]) {
        self.cells.copy_from_slice(cells);
        self.changes[0] = cells[0] ^ cells[0] << 1;
        for ((changes, &before), &word) in self.changes[1..].iter_mut().zip(cells).zip(&cells[1..]) {
            *changes = word ^ (word << 1 | before >> 63);
        }
    }
}

/// Where each of `starts` comes to the first cell that is not on the `way`. One may `carry` on into the next word.
#[inline(always)]
fn marks(way: u64, starts: u64, carry: &mut bool) -> u64 {
    let sum;
    (sum, *carry) = way.carrying_add(starts, *carry);
    sum & !way
}

/// A bit for each run of a row.
struct Flags(Vec<u8>);

impl Flags {
    /// Writes a word's flags after the first `known`, and then zeros.
    #[inline(always)]
    fn put(&mut self, known: u32, flags: u64) {
        let bytes: &mut [u8; 8] = self.0[known as usize / 8..].first_chunk_mut().expect("the flags are padded");
        *bytes = (u64::from(bytes[0]) | flags << (known % 8)).to_le_bytes();
    }
}

/// The cells of a word that begin a run.
#[inline(always)]
pub(super) fn run_starts(row: &[u64], at: usize) -> u64 {
    row[at] & !(row[at] << 1 | if at == 0 { 0 } else { row[at - 1] >> 63 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Terrain;
    use crate::testing::drawn;

    #[test]
    fn only_the_later_contacts_of_a_run_are_listed() {
        let grid = drawn("#.#.#..###.# .#####.#.#..");
        let (terrain, cpu) = (Terrain::new(&grid).unwrap(), pulp::Scalar);
        for (diagonal, later) in [(false, vec![[2, 0]]), (true, vec![[1, 0], [2, 0]])] {
            let mut contacts = Contacts::new(terrain.land());
            let runs = [0, 1].map(|row| contacts.move_down(cpu, terrain.land().row(row), diagonal));
            assert_eq!((runs, contacts.later().collect()), ([5, 3], later));
        }
    }
}
