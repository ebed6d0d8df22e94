//! All that a search has to know of a site, in one byte, so that a step touches little memory.

use bytemuck::Zeroable;

/// Three flags, and above them how the present search came to the site.
#[derive(Clone, Copy, PartialEq, Zeroable)]
pub(super) struct Mark(u8);

/// The present search may still enter the site. It is the lowest bit, so that it can serve as a count.
const OPEN: u8 = 1;
const GOAL: u8 = 2;
/// A fence has stood by the site at some time. Only then need its fences be looked up.
const FENCED: u8 = 4;
/// Above the flags is one more than the heading by which the site was entered, or than `NO_HEADING` at a start.
const HEADING_SHIFT: u32 = 3;
const NO_HEADING: usize = 8;

/// The bits that change as a site is entered.
#[inline(always)]
const fn closing(heading: usize) -> u8 {
    OPEN | (heading as u8 + 1) << HEADING_SHIFT
}

impl Mark {
    /// A site that no loop may hold. It is zero, which no other mark ever becomes.
    pub const IMPASSABLE: Self = Self(0);
    pub const OPEN: Self = Self(OPEN);

    #[inline(always)]
    pub fn is_goal(self) -> bool {
        self.0 & GOAL != 0
    }

    #[inline(always)]
    pub fn is_fenced(self) -> bool {
        self.0 & FENCED != 0
    }

    pub fn set_goal(&mut self) {
        self.0 |= GOAL;
    }

    pub fn set_fenced(&mut self) {
        self.0 |= FENCED;
    }

    /// Forgets the last search.
    #[inline(always)]
    pub fn reopen(&mut self) {
        self.0 = self.0 & FENCED | OPEN;
    }

    /// Starts a search here, if the site is open, and tells whether it was.
    pub fn start(&mut self) -> bool {
        // Multiplying by the comparison, to save this branch, is miscompiled by optimised builds of Rust 1.95.
        if self.0 & OPEN == 0 {
            return false;
        }
        self.0 ^= closing(NO_HEADING);
        true
    }

    /// Enters those of the first three sites that are open and have a 1 in their byte of `allowed`. Gives those 1s.
    #[inline(always)]
    pub fn enter_three(marks: &mut [Self; 4], headings: [usize; 3], allowed: u32) -> u32 {
        let word = u32::from_le_bytes(marks.map(|mark| mark.0));
        let entered = word & allowed;
        let closings = u32::from_le_bytes([closing(headings[0]), closing(headings[1]), closing(headings[2]), 0]);
        *marks = (word ^ (entered * 0xFF) & closings).to_le_bytes().map(Self);
        entered
    }

    /// The heading by which the search entered the site, unless it started there.
    pub fn heading(self) -> Option<usize> {
        Some(usize::from(self.0 >> HEADING_SHIFT) - 1).filter(|&heading| heading != NO_HEADING)
    }
}
