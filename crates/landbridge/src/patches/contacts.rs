//! Which runs of two neighbouring rows touch, found 64 cells at a time.
//!
//! Labelling by runs gives each run the label of the first run that it touches in the row above. That run is its
//! *donor*, and it is an *heir*. A run that touches none gets a new label, and any further run that it touches has to
//! be joined to it by union-find. Walking both rows run by run would cost a mispredicted branch for each, so this
//! works it all out in bit operations.
//!
//! ```text
//! upper row      ##.##..###..
//! lower row      .####...#..#
//! contacts       .x.x....x...   where two runs begin to touch
//! lower marks    .x......x...x  each lower run's first contact, or else the cell just past its end
//! first          .x......x...   the contacts that are marked; the other one is a *later* contact
//! upper marks    .x...x..x...   each upper run's first such contact, or else the cell just past its end
//! ```
//!
//! Each run has exactly one mark, and one addition finds all the marks of a word (see [`marks`]). So the bits of
//! `first` that lie under a row's marks, packed together, are a flag for each of its runs: here 1, 0, 1 for the upper
//! runs that are donors, and 1, 1, 0 for the lower runs that are heirs. Those flags steer vector shuffles, which pass
//! labels down eight at a time. Only the later contacts, which are few, are listed one by one.

use super::eights::{Eight, Eights};
use crate::grid::{Mask, ones};

/// Runs are parted by gaps, so a word of 64 cells starts at most this many groups of eight.
const EIGHTS_IN_A_WORD: usize = 4;

/// The contacts of a lower row with an upper. At first both are empty.
pub(super) struct Contacts {
    upper: Row,
    lower: Row,
    /// For each upper run, whether some lower run takes its label.
    is_donor: Flags,
    /// For each lower run, whether it takes a label from above, and whether it is the first to take that one.
    is_heir: Flags,
    is_first_heir: Flags,
    /// The donors' labels side by side, from position 1.
    donor_labels: Vec<u32>,
    later: LaterContacts,
}

#[derive(Clone)]
struct Row {
    cells: Vec<u64>,
    /// The cells that differ from the one to their left: a run starts there, or has just ended.
    changes: Vec<u64>,
    runs: usize,
}

/// How far the scan of one row has come.
#[derive(Default)]
struct Progress {
    /// Whether a run that is not yet marked goes on into the next word.
    carry: bool,
    runs_started: u32,
    runs_marked: u32,
}

/// Room for the labels of a row of this mask, in whole eights, and for reading past the last.
pub(super) fn room_for_labels(mask: &Mask) -> Vec<Eight> {
    vec![[0; 8]; EIGHTS_IN_A_WORD * mask.stride() + 2]
}

impl Contacts {
    pub fn new(mask: &Mask) -> Self {
        let words = mask.stride();
        let row = Row { cells: vec![0; words], changes: vec![0; words], runs: 0 };
        Self {
            upper: row.clone(),
            lower: row,
            is_donor: Flags::new(words),
            is_heir: Flags::new(words),
            is_first_heir: Flags::new(words),
            donor_labels: room_for_labels(mask).into_flattened(),
            later: LaterContacts { runs: vec![[0; 2]; 64 * words + 1], count: 0 },
        }
    }

    /// Makes the lower row the upper, and `cells` the lower, and finds their contacts. Returns its number of runs.
    #[inline(always)]
    pub fn move_down(&mut self, cpu: impl Eights, cells: &[u64], diagonal: bool) -> usize {
        let Self { upper, lower, is_donor, is_heir, is_first_heir, later, .. } = self;
        std::mem::swap(upper, lower);
        lower.read(cells);
        is_donor.clear();
        is_heir.clear();
        is_first_heir.clear();
        let corners_count = if diagonal { u64::MAX } else { 0 };
        let mut above = Progress::default();
        let mut below = Progress::default();
        let mut later_count = 0;

        let words = cells.len();
        for start in (0..words).step_by(64) {
            // With all four slices of one length, a word's position is checked once.
            let block = start..words.min(start + 64);
            let [upper_block, upper_changes] = [&upper.cells[block.clone()], &upper.changes[block.clone()]];
            let [lower_block, lower_changes] = [&lower.cells[block.clone()], &lower.changes[block]];
            for word in ones(words_with_changes(upper_changes, lower_changes)) {
                let upper_cells = upper_block[word];
                let lower_cells = lower_block[word];
                let upper_starts = upper_cells & upper_changes[word];
                let lower_starts = lower_cells & lower_changes[word];

                // Two runs begin to touch where one starts beside the other, or at a corner where it has just ended.
                let at_sides = upper_cells & lower_starts | lower_cells & upper_starts;
                let at_corners = (upper_cells ^ lower_cells) & upper_changes[word] & lower_changes[word];
                let contacts = at_sides | at_corners & corners_count;

                let lower_marks = marks(lower_starts, lower_cells & !contacts, &mut below.carry);
                let first = contacts & lower_marks;
                let upper_marks = marks(upper_starts, upper_cells & !first, &mut above.carry);
                is_donor.append(above.runs_marked, cpu.extract(first, upper_marks));
                is_heir.append(below.runs_marked, cpu.extract(first, lower_marks));
                is_first_heir.append(below.runs_marked, cpu.extract(first & upper_marks, lower_marks));
                above.runs_marked += upper_marks.count_ones();
                below.runs_marked += lower_marks.count_ones();

                // A contact belongs to the last run of either row to start at or before it. Only a spare has none.
                let runs_within = |cells: u64| {
                    let upper_run = above.runs_started + (upper_starts & cells).count_ones();
                    let lower_run = below.runs_started + (lower_starts & cells).count_ones();
                    [upper_run.wrapping_sub(1), lower_run.wrapping_sub(1)]
                };
                later_count = later.append(later_count, contacts & !first, runs_within);
                above.runs_started += upper_starts.count_ones();
                below.runs_started += lower_starts.count_ones();
            }
        }
        later.count = later_count;
        lower.runs = below.runs_started as usize;
        lower.runs
    }

    /// Gives each heir its donor's label, and each other lower run a new one from `next`. Returns the label after
    /// those.
    #[inline(always)]
    pub fn pass_down(&mut self, cpu: impl Eights, above: &[Eight], below: &mut [Eight], mut next: u32) -> u32 {
        // Position 0 stands for the donor before the first.
        let mut donors = 1;
        for (&labels, &is_donor) in above[..self.upper.runs.div_ceil(8)].iter().zip(&self.is_donor.0) {
            // Eight runs that simply go on down, as in stripes, need no shuffle here or below.
            let gathered = if is_donor == u8::MAX { labels } else { cpu.gather(labels, is_donor) };
            self.donor_labels[donors..][..8].copy_from_slice(&gathered);
            donors += is_donor.count_ones() as usize;
        }

        // Donors and heirs come in the same order, so each first heir moves on to the next donor.
        let below = &mut below[..self.lower.runs.div_ceil(8)];
        let mut donor = 0;
        let flags = self.is_heir.0.iter().zip(&self.is_first_heir.0);
        for (labels, (&is_heir, &is_first_heir)) in below.iter_mut().zip(flags) {
            if is_first_heir == u8::MAX {
                labels.copy_from_slice(&self.donor_labels[donor + 1..][..8]);
                donor += 8;
                continue;
            }
            let inherited = cpu.spread(&self.donor_labels[donor..], is_first_heir);
            let new = cpu.number(!is_heir, next);
            *labels = cpu.choose(is_heir, inherited, new);
            donor += is_first_heir.count_ones() as usize;
            next += is_heir.count_zeros();
        }
        // The padding of the last eight took new labels too.
        let padding = 8 * below.len() - self.lower.runs;
        next - padding as u32
    }

    /// The upper and the lower run of each later contact, counted from 0.
    #[inline(always)]
    pub fn later(&self) -> impl Iterator<Item = [usize; 2]> {
        self.later.runs[..self.later.count].iter().map(|runs| runs.map(|run| run as usize))
    }
}

impl Row {
    #[inline(always)]
    fn read(&mut self, cells: &[u64]) {
        self.cells.copy_from_slice(cells);
        self.changes[0] = cells[0] ^ cells[0] << 1;
        for ((changes, &before), &word) in self.changes[1..].iter_mut().zip(cells).zip(&cells[1..]) {
            let left_neighbours = word << 1 | before >> 63;
            *changes = word ^ left_neighbours;
        }
    }
}

/// A bit for each of up to 64 words in which either row changes. Most have none, and this skips them without a branch.
#[inline(always)]
fn words_with_changes(upper: &[u64], lower: &[u64]) -> u64 {
    let mut words = 0;
    for (bit, (upper, lower)) in upper.iter().zip(lower).enumerate() {
        words |= u64::from(upper | lower != 0) << bit;
    }
    words
}

/// From each of `starts`, the first cell that is not on the `way`.
///
/// Adding a 1 to a stretch of 1s carries along it, and leaves a 1 just past its end. That may be in the next word,
/// which the `carry` takes it to.
#[inline(always)]
fn marks(starts: u64, way: u64, carry: &mut bool) -> u64 {
    let (sum, carries_on) = way.carrying_add(starts, *carry);
    *carry = carries_on;
    sum & !way
}

/// A bit for each run of a row.
struct Flags(Vec<u8>);

impl Flags {
    /// For a row of so many words, with room to write eight bytes from the last.
    fn new(words: usize) -> Self {
        Self(vec![0; EIGHTS_IN_A_WORD * words + 8])
    }

    /// The first byte is enough, since [`append`](Self::append) zeroes those after it.
    #[inline(always)]
    fn clear(&mut self) {
        self.0[0] = 0;
    }

    /// Writes a word's flags after the first `known`, and then zeros.
    #[inline(always)]
    fn append(&mut self, known: u32, flags: u64) {
        let bytes: &mut [u8; 8] = self.0[known as usize / 8..].first_chunk_mut().expect("the flags are padded");
        *bytes = (u64::from(bytes[0]) | flags << (known % 8)).to_le_bytes();
    }
}

/// The contacts that are not the first of their lower run.
struct LaterContacts {
    /// The upper and the lower run of each, counted from 0. There is room for one to each cell, and a spare.
    runs: Vec<[u32; 2]>,
    count: usize,
}

impl LaterContacts {
    /// Writes a word's contacts after the first `count`, and returns the new count. `runs_within` is given the cells of
    /// the word up to a contact, and names its two runs.
    #[inline(always)]
    fn append(&mut self, mut count: usize, mut contacts: u64, runs_within: impl Fn(u64) -> [u32; 2]) -> usize {
        loop {
            // Most words have two at most. Writing two, and counting only the real ones, costs less than a branch.
            for _ in 0..2 {
                let up_to_contact = contacts ^ contacts.wrapping_sub(1);
                self.runs[count] = runs_within(up_to_contact);
                count += usize::from(contacts != 0);
                contacts &= !up_to_contact;
            }
            if contacts == 0 {
                return count;
            }
        }
    }
}

/// The cells of a word that begin a run.
#[inline(always)]
pub(super) fn run_starts(row: &[u64], at: usize) -> u64 {
    let from_word_before = if at == 0 { 0 } else { row[at - 1] >> 63 };
    row[at] & !(row[at] << 1 | from_word_before)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Terrain;
    use crate::testing::drawn;

    #[test]
    fn the_flags_are_those_in_the_picture_above() {
        let grid = drawn("##.##..###.. .####...#..#");
        let terrain = Terrain::new(&grid).unwrap();
        let mut contacts = Contacts::new(terrain.land());
        for row in 0..2 {
            contacts.move_down(pulp::Scalar, terrain.land().row(row), false);
        }
        assert_eq!([contacts.is_donor.0[0], contacts.is_heir.0[0]], [0b101, 0b011]);
        assert_eq!(Vec::from_iter(contacts.later()), [[1, 0]]);
    }

    #[test]
    fn only_the_later_contacts_of_a_run_are_listed() {
        let grid = drawn("#.#.#..###.# .#####.#.#..");
        let terrain = Terrain::new(&grid).unwrap();
        let cpu = pulp::Scalar;
        for (diagonal, later) in [(false, vec![[2, 0]]), (true, vec![[1, 0], [2, 0]])] {
            let mut contacts = Contacts::new(terrain.land());
            let runs = [0, 1].map(|row| contacts.move_down(cpu, terrain.land().row(row), diagonal));
            assert_eq!((runs, contacts.later().collect()), ([5, 3], later));
        }
    }
}
