//! Allocations whose size a file dictates. They fail with a message, where a plain one would end the process.
//!
//! Bytes are counted in `u64`, since rows × columns × bytes can wrap a 32-bit `usize`.

use std::io::Read;

use bytemuck::Zeroable;
use landbridge::Control;

use crate::{Error, ReadOptions, Result};

const PIECE: usize = 1 << 16;

/// The most bytes that one step of reading may take.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Budget(Option<u64>);

impl Budget {
    pub fn of(options: &ReadOptions) -> Self {
        Self(options.max_memory)
    }

    /// Makes room for `more` items at the end of a list that grows by doubling.
    pub fn grow<T>(self, list: &mut Vec<T>, more: usize) -> Result<()> {
        let bytes = (list.len() as u64).saturating_add(more as u64).saturating_mul(size_of::<T>() as u64);
        self.allow(bytes)?;
        list.try_reserve(more).map_err(|_| exhausted(bytes))
    }

    /// Appends all that a reader gives.
    pub fn read(self, mut reader: impl Read, bytes: &mut Vec<u8>) -> Result<()> {
        loop {
            crate::cancel::check()?;
            // The budget counts what was read, not the room made for the next piece.
            self.grow(bytes, 0)?;
            Self::default().grow(bytes, PIECE)?;
            if (&mut reader).take(PIECE as u64).read_to_end(bytes)? < PIECE {
                return Ok(());
            }
        }
    }

    /// Checks `bytes` against the budget and the address space, and gives them as a length.
    pub fn length(self, bytes: u64) -> Result<usize> {
        self.allow(bytes)?;
        usize::try_from(bytes).map_err(|_| exhausted(bytes))
    }

    pub fn zeroed<T: Zeroable>(self, len: usize) -> Result<Vec<T>> {
        let bytes = (len as u64).saturating_mul(size_of::<T>() as u64);
        self.allow(bytes)?;
        bytemuck::try_zeroed_vec(len).map_err(|()| exhausted(bytes))
    }

    /// Checks that a library could allocate `bytes`. The trial touches no page.
    pub fn probe(self, bytes: u64) -> Result<()> {
        let mut trial = Vec::<u8>::new();
        self.grow(&mut trial, self.length(bytes)?)?;
        std::hint::black_box(&trial);
        Ok(())
    }

    fn allow(self, bytes: u64) -> Result<()> {
        Ok(Control::default().max_memory(self.0.unwrap_or(u64::MAX)).reserve(bytes)?)
    }
}

fn exhausted(bytes: u64) -> Error {
    Error::Input(format!(
        "reading it needs {} MiB of memory or more, which the system refuses",
        bytes.div_ceil(1 << 20)
    ))
}
