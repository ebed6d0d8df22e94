//! Writing runs' labels out to their cells, eight cells at a time and without a branch for each run.

use std::ops::Range;

use super::components::Components;
use super::contacts::{room_for_labels, run_starts};
use super::eights::{Eights, with_eights};
use crate::grid::{Mask, parts, strips, zeroed_then};

/// A row that is done. A cell has the label of the one above it, so what repeats that row is copied.
#[derive(Clone, Copy)]
struct Painted<'a> {
    words: &'a [u64],
    cells: &'a [u32],
}

/// The label of each cell of some rows, and 0 outside the mask.
pub(super) fn paint(components: &Components, mask: &Mask, rows: Range<usize>) -> Vec<u32> {
    let cols = mask.shape().cols();
    // This share of a strip's labels stays in the cache, between their zeroing and their painting.
    let height = strips::height(mask.shape()).div_ceil(32);
    let paint_part = |number, part: &mut [u32]| {
        // A row's labels come after one for "no run yet".
        let mut labels = room_for_labels(mask).into_flattened();
        let mut above = Painted { words: &[], cells: &[] };
        for (cells, row) in part.chunks_exact_mut(cols).zip(rows.start + number * height..) {
            let (words, own) = (mask.row(row), components.labels_in(row));
            if !own.is_empty() && words == above.words {
                cells.copy_from_slice(above.cells);
            } else {
                labels[1..][..own.len()].copy_from_slice(own);
                with_eights!(cpu => paint_row(cpu, words, &labels, above, cells));
            }
            above = Painted { words, cells };
        }
    };
    zeroed_then(&parts(rows.len() * cols, height * cols), paint_part).0
}

/// The cells are zeroed already.
#[inline(always)]
fn paint_row(cpu: impl Eights, words: &[u64], labels: &[u32], above: Painted, cells: &mut [u32]) {
    let (chunks, rest) = cells.as_chunks_mut::<64>();
    let mut run = 0;
    for (at, &word) in words.iter().enumerate().filter(|(_, word)| **word != 0) {
        let starts = run_starts(words, at);
        if let Some(chunk) = chunks.get_mut(at) {
            if above.words.get(at) == Some(&word) {
                *chunk = above.cells.as_chunks().0[at];
            } else if word == u64::MAX {
                *chunk = [labels[run + starts as usize]; 64];
            } else {
                paint_word(cpu, word, starts, &labels[run..], chunk);
            }
        } else {
            let mut chunk = [0; 64];
            paint_word(cpu, word, starts, &labels[run..], &mut chunk);
            rest.copy_from_slice(&chunk[..rest.len()]);
        }
        run += starts.count_ones() as usize;
    }
}

/// The labels begin with that of the run before the word's `starts`.
#[inline(always)]
fn paint_word(cpu: impl Eights, word: u64, starts: u64, mut labels: &[u32], cells: &mut [u32; 64]) {
    for (at, cells) in cells.as_chunks_mut().0.iter_mut().enumerate() {
        let land = (word >> (8 * at)) as u8;
        let starts = (starts >> (8 * at)) as u8;
        *cells = cpu.choose(land, cpu.spread(labels, starts), [0; 8]);
        labels = &labels[starts.count_ones() as usize..];
    }
}
