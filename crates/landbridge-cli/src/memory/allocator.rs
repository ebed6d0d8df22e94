//! The system's allocator, with each request counted.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

use super::{count, was_refused};

/// About what an allocator keeps beside each block. Millions of small ones are mostly this.
const HEADER: i64 = 16;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[inline]
fn granted(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        was_refused(size);
    }
    block
}

#[inline]
fn with_header(layout: Layout) -> i64 {
    (layout.size() as i64).saturating_add(HEADER)
}

// SAFETY: each method passes its arguments to `System` unchanged and returns its result. The counting never unwinds.
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(with_header(layout));
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(with_header(layout));
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as i64 - layout.size() as i64);
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-with_header(layout));
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}
