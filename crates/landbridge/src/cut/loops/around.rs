//! Entering all of a site's open neighbours at once: three marks of a row to a word, and no branch.

use super::mark::Mark;
use crate::cut::lattice::{Lattice, Site};

/// The heading of each of the nine sites round a site, by row. The middle one is never open, since it was entered.
const HEADINGS: [[usize; 3]; 3] = [[7, 0, 1], [6, 0, 2], [5, 4, 3]];

/// For each set of headings, a 1 in the byte of each row that a step may lead to.
static ALLOWED: [[u32; 3]; 256] = {
    let mut allowed = [[0; 3]; 256];
    let mut at = 0;
    while at < 256 * 9 {
        let (headings, row, col) = (at / 9, at / 3 % 3, at % 3);
        allowed[headings][row] |= (headings as u32 >> HEADINGS[row][col] & 1) << (8 * col);
        at += 1;
    }
    allowed
};

pub(super) struct Around {
    width: usize,
    /// For each set of the nine sites, a bit for each by column: what to add for each of them, and how many they are.
    offsets: Box<[([u32; 8], u32); 512]>,
}

impl Around {
    pub fn new(lattice: Lattice) -> Self {
        let mut offsets = Box::new([([0; 8], 0); 512]);
        for set in 1..512usize {
            let last = set.ilog2() as usize;
            let (mut listed, count) = offsets[set ^ 1 << last];
            listed[count as usize % 8] = lattice.step(0, HEADINGS[last % 3][last / 3]);
            offsets[set] = (listed, count + 1);
        }
        Self { width: lattice.width, offsets }
    }

    /// Enters the open neighbours at some headings, lists them at the start of `slots`, and counts them.
    #[inline(always)]
    pub fn enter(&self, site: Site, headings: u8, marks: &mut [Mark], slots: &mut [Site; 8]) -> usize {
        let mut entered = 0;
        for (row, allowed) in ALLOWED[usize::from(headings)].into_iter().enumerate() {
            let first = site as usize + row * self.width - self.width - 1;
            let marks = marks[first..].first_chunk_mut().expect("the lattice has a margin");
            entered |= Mark::enter_three(marks, HEADINGS[row], allowed) << row;
        }
        let (offsets, count) = &self.offsets[(entered & 0o7 | entered >> 5 & 0o70 | entered >> 10 & 0o700) as usize];
        *slots = offsets.map(|offset| site.wrapping_add(offset));
        *count as usize
    }
}
