//! An array that takes memory, and time to clear, only for the blocks that were written.

use bytemuck::Zeroable;

use crate::grid::{bytes_for, bytes_of, zeroed};

const BLOCK: usize = if cfg!(test) { 16 } else { 64 };

/// Values that start as zero.
#[derive(Debug)]
pub(super) struct Sparse<T> {
    /// Each block's position in `blocks`. The first there is never written, and stands for all that were not.
    slots: Vec<u32>,
    blocks: Vec<[T; BLOCK]>,
    written: Vec<u32>,
}

impl<T: Zeroable + Copy> Sparse<T> {
    pub(super) fn new(len: usize) -> Self {
        Self { slots: zeroed(len.div_ceil(BLOCK)), blocks: vec![[T::zeroed(); BLOCK]], written: Vec::new() }
    }

    /// What an array of this length takes before anything is written.
    pub(super) fn least_bytes(len: usize) -> u64 {
        bytes_for::<u32>(len.div_ceil(BLOCK)) + bytes_for::<T>(BLOCK)
    }

    /// What the written blocks take.
    pub(super) fn bytes(&self) -> u64 {
        bytes_of(&self.blocks) + bytes_of(&self.written)
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> T {
        self.blocks[self.slots[index / BLOCK] as usize][index % BLOCK]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, value: T) {
        if self.slots[index / BLOCK] == 0 {
            self.add(index / BLOCK);
        }
        self.blocks[self.slots[index / BLOCK] as usize][index % BLOCK] = value;
    }

    #[inline(never)]
    fn add(&mut self, block: usize) {
        self.slots[block] = self.blocks.len() as u32;
        self.blocks.push([T::zeroed(); BLOCK]);
        self.written.push(block as u32);
    }

    pub(super) fn clear(&mut self) {
        self.written.drain(..).for_each(|block| self.slots[block as usize] = 0);
        self.blocks.truncate(1);
    }
}
