//! Reads the source once, from the top, and keeps each strip only while a block needs it.

use std::collections::BTreeMap;
use std::ops::Range;

use landbridge::{Control, Grid};
use rayon::prelude::*;

use super::block::{Block, SIDE};
use crate::Result;
use crate::band::{Band, Window};

/// Strips decoded in one round, for each thread.
const STRIPS_A_THREAD: usize = 2;
/// The widest type of value.
const MOST_BYTES_A_CELL: u64 = 8;

pub(super) struct Sweep<'a> {
    source: &'a dyn Band,
    /// The rows in a strip.
    height: usize,
    /// In the order in which their windows end.
    blocks: Vec<Block>,
    /// What the blocks need of each strip, by its number.
    needs: BTreeMap<usize, Need>,
}

struct Need {
    window: Window,
    /// The last row of any window that reaches into the strip.
    until: usize,
}

/// The strips that are in memory, by their numbers.
pub(super) struct Strips<'a> {
    height: usize,
    held: BTreeMap<usize, (&'a Need, Grid<'a>)>,
}

impl Strips<'_> {
    /// Each row of a block's window, as a strip and the row and columns in it.
    pub fn rows(&self, window: &Window) -> impl Iterator<Item = (&Grid<'_>, usize, Range<usize>)> {
        window.rows.clone().map(|row| {
            let (Need { window: held, .. }, grid) = &self.held[&(row / self.height)];
            (grid, row - held.rows.start, window.cols.start - held.cols.start..window.cols.end - held.cols.start)
        })
    }
}

impl<'a> Sweep<'a> {
    pub fn new(source: &'a dyn Band, mut blocks: Vec<Block>) -> Self {
        let height = (SIDE / 2).next_multiple_of(source.block_height());
        blocks.sort_by_key(end_row);
        let mut needs = BTreeMap::new();
        let hull = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        for Window { rows, cols } in blocks.iter().filter_map(|block| block.source.as_ref()) {
            for number in rows.start / height..rows.end.div_ceil(height) {
                let inside = rows.start.max(number * height)..rows.end.min((number + 1) * height);
                let first = Need { window: Window { rows: inside.clone(), cols: cols.clone() }, until: 0 };
                let Need { window, until } = needs.entry(number).or_insert(first);
                *window = Window { rows: hull(&window.rows, &inside), cols: hull(&window.cols, cols) };
                *until = rows.end - 1;
            }
        }
        Self { source, height, blocks, needs }
    }

    /// One of the source's cells that will be read, if any will.
    pub fn first_cell(&self) -> Option<Window> {
        let Window { rows, cols } = &self.needs.values().next()?.window;
        Some(Window { rows: rows.start..rows.start + 1, cols: cols.start..cols.start + 1 })
    }

    /// Calls `resample` once for each block, on any thread. The caller holds `held_bytes` meanwhile.
    pub fn run(&self, held_bytes: u64, control: &Control, resample: &(dyn Fn(&Block, &Strips) + Sync)) -> Result<()> {
        let needs: Vec<_> = self.needs.iter().collect();
        let mut rounds = needs.chunks(STRIPS_A_THREAD * rayon::current_num_threads());
        let mut strips = Strips { height: self.height, held: BTreeMap::new() };
        let mut done = 0;
        while done < self.blocks.len() {
            let round = rounds.next().unwrap_or_default();
            let wanted = round.iter().map(|(_, need)| *need).chain(strips.held.values().map(|(need, _)| *need));
            control.reserve(held_bytes + wanted.map(|need| need.window.cells() * MOST_BYTES_A_CELL).sum::<u64>())?;
            let read = round.par_iter().map(|&(&number, need)| {
                control.advance("aligning", done, self.blocks.len())?;
                Ok((number, (need, self.source.read_window(&need.window)?)))
            });
            strips.held.extend(read.collect::<Result<Vec<_>>>()?);

            let rows_read = round.last().map_or(usize::MAX, |(_, need)| need.window.rows.end);
            let ready = self.blocks.partition_point(|block| end_row(block) <= rows_read);
            self.blocks[done..ready].par_iter().with_max_len(1).try_for_each(|block| {
                control.advance("aligning", done, self.blocks.len()).map(|()| resample(block, &strips))
            })?;
            strips.held.retain(|_, (need, _)| need.until >= rows_read);
            done = ready;
        }
        Ok(())
    }
}

fn end_row(block: &Block) -> usize {
    block.source.as_ref().map_or(0, |window| window.rows.end)
}
