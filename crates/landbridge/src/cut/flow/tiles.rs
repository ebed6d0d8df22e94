//! A network's nodes and arcs as bits, in tiles of eight rows of eight sites.
//!
//! A level of a breadth-first search runs across the rows, where each site would wait for memory. The sites of a tile
//! share a word, and move together.

use super::Signs;
use crate::cut::lattice::{Lattice, Site};
use crate::grid::bit_tile::moved;
use crate::grid::{CLOCKWISE, ones, simd, strips};

const SIDE: usize = 8;
const TILE_ROWS_IN_A_STRIP: usize = if cfg!(test) { 1 } else { 16 };

/// Where sites lie in tiles. A ring of empty tiles surrounds them, and a tile's bits go row by row.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    width: usize,
    across: usize,
    pub count: usize,
}

impl Tiling {
    pub fn new(lattice: Lattice) -> Self {
        let [down, across] = [lattice.sites() / lattice.width, lattice.width].map(|sites| sites.div_ceil(SIDE) + 2);
        Self { width: lattice.width, across, count: down * across }
    }

    /// A site's tile, and its bit there.
    pub fn locate(self, site: Site) -> (usize, u64) {
        let (row, col) = (site as usize / self.width, site as usize % self.width);
        ((row / SIDE + 1) * self.across + col / SIDE + 1, 1 << (row % SIDE * SIDE + col % SIDE))
    }

    /// The sites of some bits of a tile inside the ring.
    #[inline(always)]
    pub fn sites(self, tile: u32, bits: u64) -> impl Iterator<Item = usize> {
        let (down, across) = ((tile / self.across as u32) as usize, (tile % self.across as u32) as usize);
        let corner = ((down - 1) * self.width + across - 1) * SIDE;
        ones(bits).map(move |bit| corner + bit / SIDE * self.width + bit % SIDE)
    }

    /// Calls `take` with a tile and its `N` neighbours, and the sites of each that are one step from those `leaving`
    /// by each side. The tile's also include `staying`.
    #[inline(always)]
    pub fn spread<const N: usize>(
        self,
        tile: usize,
        staying: u64,
        leaving: [u64; N],
        mut take: impl FnMut(usize, u64),
    ) {
        let by_heading =
            std::array::from_fn(|heading| if heading % (8 / N) == 0 { leaving[heading / (8 / N)] } else { 0 });
        let around = moved(by_heading);
        take(tile, around[4] | staying);
        for side in 0..N {
            let (down, right) = CLOCKWISE[side * (8 / N)];
            let next = tile.wrapping_add_signed(down * self.across as isize + right);
            take(next, around[(4 + 3 * down + right) as usize]);
        }
    }

    /// Calls `take`, on every thread, with each of `tiles` inside the ring and the signs of its sites.
    pub fn gather<T: Send>(self, values: &[Signs], tiles: &mut [T], take: impl Fn(&mut T, &Square) + Sync) {
        let rows_of_tiles = tiles[self.across..].chunks_mut(TILE_ROWS_IN_A_STRIP * self.across);
        strips::map(rows_of_tiles.zip(values.chunks(TILE_ROWS_IN_A_STRIP * SIDE * self.width)), |(tiles, values)| {
            simd::dispatch(
                #[inline(always)]
                || {
                    for (tiles, values) in tiles.chunks_mut(self.across).zip(values.chunks(SIDE * self.width)) {
                        for (tile, left) in tiles[1..].iter_mut().zip((0..self.width).step_by(SIDE)) {
                            take(tile, &Square::read(values, self.width, left));
                        }
                    }
                },
            );
        });
    }
}

/// The signs of one tile's sites.
pub(super) struct Square([[Signs; SIDE]; SIDE]);

impl Square {
    /// From up to eight rows of this width, starting at column `left`. Sites beyond them have no signs.
    #[inline(always)]
    fn read(rows: &[Signs], width: usize, left: usize) -> Self {
        let mut lines = [[0; SIDE]; SIDE];
        for (line, row) in lines.iter_mut().zip(rows.chunks_exact(width)) {
            match row[left..].first_chunk() {
                Some(whole) => *line = *whole,
                None => line[..width - left].copy_from_slice(&row[left..]),
            }
        }
        Self(lines)
    }

    /// The sites that have a sign.
    #[inline(always)]
    pub fn having(&self, sign: Signs) -> u64 {
        let mut bits = 0;
        for (at, signs) in self.0.as_flattened().iter().enumerate() {
            bits |= u64::from(signs & sign != 0) << at;
        }
        bits
    }
}
