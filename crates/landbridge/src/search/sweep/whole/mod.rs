//! Sweeps for the default moves over small whole costs, which are summed in 32 bits and so take twice the lanes.
//!
//! Such totals also take half the room of the answer. So each tile is kept whole in the answer's own memory, where it is
//! swept in place, and a last pass lays the totals out row by row. Tiles do not overlap, but show each other their edges.

mod square;
#[cfg(test)]
mod tests;
mod tiles;
mod visit;

use std::sync::{Mutex, PoisonError};

use bytemuck::cast_slice_mut;
use pulp::x86::V3;
use square::{LANES, NEVER, Square, widen};
use tiles::{Edge, Lazy, Slot, Tiles};
use visit::Desk;

use super::SIDE;
use super::agenda::News;
use super::crew::{Crew, lock};
use super::lanes::Lanes;
use super::prices::Prices;
use crate::Result;
use crate::control::BATCH;
use crate::grid::{Cell, Shape, bytes_for, simd, strips, zeroed};
use crate::search::Travel;
use crate::terrain::{Metric, Neighbours, Terrain};

/// Even at this cost, a path may have 16,000 cells before its total is too large.
const MOST_COST: u32 = if cfg!(test) { 1 << 28 } else { 1 << 16 };
/// From this height, copies of bands are little beside the answer.
const LEAST_ROWS: usize = if cfg!(test) { 1 } else { 8 * SIDE };
/// Tiles start on a cache line, since a vector that lies across two is slow.
const CACHE_LINE: usize = 64;

/// The search of one terrain.
pub(crate) struct WholeSweeps<'a> {
    cpu: V3,
    terrain: &'a Terrain<'a>,
    across: usize,
}

impl<'a> WholeSweeps<'a> {
    /// `None` unless the moves, the costs and the processor suit it.
    pub fn new(travel: &Travel<'a>) -> Option<Self> {
        let (terrain, shape) = (travel.ground, travel.ground.shape());
        let is_default = terrain.moves().neighbours == Neighbours::Four && terrain.moves().metric == Metric::Cells;
        let across = shape.cols().div_ceil(SIDE);
        let has_room = bytes_for::<(Square, [Edge; 4])>(across) + CACHE_LINE as u64 <= band_bytes(shape);
        let suits = is_default && has_room && shape.rows() >= LEAST_ROWS && travel.is_level() && !travel.has_jumps();
        let cpu = simd::avx2().filter(|_| suits)?;
        let range = terrain.cost_range();
        (range.whole && range.most <= MOST_COST.into()).then_some(Self { cpu, terrain, across })
    }

    /// Its memory, with the totals: a spare band, a copy of a band's tiles for each thread, and the locks.
    pub fn bytes(&self) -> u64 {
        let (shape, bands) = (self.terrain.shape(), self.terrain.shape().rows().div_ceil(SIDE));
        let copies = bytes_for::<Square>(self.across * rayon::current_num_threads().min(bands));
        let locks = bytes_for::<(Mutex<Slot>, Mutex<Lazy<Edge>>, News)>(self.across * bands);
        bytes_for::<f64>(shape.size()) + band_bytes(shape) + copies + locks
    }

    /// Sets `totals` to the cost of each cell that costs less than `ceiling`, and the others to infinity. Gives their
    /// number and the greatest; or `None`, and leaves `totals` to be set afresh, if paths wind or sums grow too large.
    ///
    /// `starts` hold no barrier. `report` is told now and then how many cells are reached.
    pub fn spread(
        &self,
        starts: impl Iterator<Item = Cell>,
        totals: &mut [f64],
        (ceiling, allowance): (f64, usize),
        report: impl Fn(usize) -> Result<()>,
    ) -> Result<Option<(usize, f64)>> {
        let shape = self.terrain.shape();
        let (full, rest) = totals.split_at_mut(shape.rows() / SIDE * SIDE * shape.cols());
        let mut spare: Vec<f64> = zeroed(if rest.is_empty() { 0 } else { SIDE * shape.cols() });
        let bands = full.chunks_mut(SIDE * shape.cols()).chain(spare.chunks_mut(SIDE * shape.cols()));
        let mut tiles = self.lay_out(bands, ceiling);
        let Some(reached) = self.search(&mut tiles, starts, allowance, report)? else { return Ok(None) };
        let ceiling = tiles.ceiling;
        let is_filled = Vec::from_iter(tiles.slots.iter().map(|slot| lock(slot).square.is_filled));
        drop(tiles);
        let in_place = full.chunks_mut(SIDE * shape.cols()).map(|rows| (rows, None));
        let bands = in_place.chain([(rest, Some(&mut spare[..]))]).zip(is_filled.chunks(self.across));
        let greatest =
            strips::map(bands, |((rows, apart), is_filled)| self.write_rows(rows, apart, is_filled, ceiling));
        let greatest = greatest.into_iter().max().unwrap_or(0);
        Ok((greatest < NEVER - MOST_COST).then_some((reached, greatest.into())))
    }

    /// Gives the number of cells reached, unless it falls behind.
    fn search(
        &self,
        tiles: &mut Tiles,
        starts: impl Iterator<Item = Cell>,
        allowance: usize,
        report: impl Fn(usize) -> Result<()>,
    ) -> Result<Option<usize>> {
        let mut crew = Crew::new(tiles.slots.len());
        for (cell, count) in starts.zip(0usize..) {
            let (tile, row, col) = (cell.row / SIDE * self.across + cell.col / SIDE, cell.row % SIDE, cell.col % SIDE);
            let slot = tiles.slots[tile].get_mut().unwrap_or_else(PoisonError::into_inner);
            let news = News { least: self.terrain.cost_unchecked(cell).abs(), rows: 1 << row, cols: 1 << col };
            slot.square.filled().0[row][col] = news.least as u32;
            slot.starts = [slot.starts[0] | news.rows, slot.starts[1] | news.cols];
            crew.agenda.tell(tile, news);
            if count.is_multiple_of(BATCH) {
                report(0)?;
            }
        }
        crew.allow(allowance);
        let (tiles, mut reached) = (&*tiles, 0);
        while !crew.settled() && !crew.behind() {
            reached += crew.run(0, &|work| {
                let mut desk = bytemuck::zeroed_box::<Desk>();
                work(&mut |tile, news, visit| {
                    self.cpu.run(
                        #[inline(always)]
                        || desk.visit(self.cpu, tiles, tile, news, visit),
                    );
                });
            });
            report(reached)?;
        }
        Ok(crew.settled().then_some(reached))
    }

    fn lay_out<'t>(&'t self, bands: impl Iterator<Item = &'t mut [f64]>, ceiling: f64) -> Tiles<'t> {
        let (mut slots, mut edges) = (Vec::new(), Vec::new());
        for band in bands {
            let (squares, shown) = self.split(band);
            slots.extend(
                squares
                    .iter_mut()
                    .map(|square| Mutex::new(Slot { square: Lazy::new(square), starts: [0; 2], reached: 0 })),
            );
            edges.extend(shown.iter_mut().map(|edges| Mutex::new(Lazy::new(edges))));
        }
        let ceiling = ceiling.ceil().min(NEVER.into()) as u32;
        Tiles {
            shape: self.terrain.shape(),
            across: self.across,
            prices: Prices::new(self.terrain),
            ceiling,
            slots,
            edges,
        }
    }

    /// The tiles that a band's memory holds, and their edges.
    fn split<'t>(&self, band: &'t mut [f64]) -> (&'t mut [Square], &'t mut [[Edge; 4]]) {
        let bytes = cast_slice_mut::<f64, u8>(band);
        let skipped = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let (squares, rest) = bytes[skipped..].split_at_mut(self.across * size_of::<Square>());
        (cast_slice_mut(squares), cast_slice_mut(&mut rest[..self.across * size_of::<[Edge; 4]>()]))
    }

    /// Turns a band's tiles, which lie in its `rows` unless they are `apart`, into those rows. Gives the greatest total.
    fn write_rows(&self, rows: &mut [f64], apart: Option<&mut [f64]>, is_filled: &[bool], ceiling: u32) -> u32 {
        let squares = self.split(apart.unwrap_or(&mut *rows)).0.iter().zip(is_filled);
        let mut copies = Vec::with_capacity(is_filled.iter().filter(|&&is_filled| is_filled).count());
        copies.extend(squares.filter(|&(_, &is_filled)| is_filled).map(|(square, _)| *square));
        self.cpu.run(
            #[inline(always)]
            || {
                let mut greatest = [0; LANES];
                for (line, row) in rows.chunks_mut(self.terrain.shape().cols()).enumerate() {
                    let mut copies = copies.iter();
                    for (cells, &is_filled) in row.chunks_mut(SIDE).zip(is_filled) {
                        let totals = if is_filled && let Some(square) = copies.next() {
                            &square.0[line]
                        } else {
                            &[NEVER; SIDE]
                        };
                        widen(self.cpu, totals, ceiling, cells, &mut greatest);
                    }
                }
                greatest.into_iter().max().unwrap_or(0)
            },
        )
    }
}

/// The memory of the answer's rows that one row of tiles covers.
fn band_bytes(shape: Shape) -> u64 {
    SIDE as u64 * bytes_for::<f64>(shape.cols())
}
