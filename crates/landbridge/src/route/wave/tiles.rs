//! The grid as tiles of 8 by 8 cells, each a `u64` whose bit `8 * row + col` is one cell.

use std::ops::Range;

use crate::grid::bit_tile::{EAST, WEST, moved};
use crate::grid::{Cell, Run, Shape, ones, prefetch, transposed, zeroed};
use crate::terrain::{Corners, Terrain};

/// Some cells of one tile.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(super) struct Piece {
    pub(super) cells: u64,
    pub(super) tile: u32,
}

/// One tile's cells, and what a wave knows of them. A barrier is in none of the sets.
#[derive(Debug, Clone, Copy, Default, bytemuck::Zeroable)]
pub(super) struct Tile {
    /// Not reached yet.
    pub(super) ahead: u64,
    /// Stepped on, and waiting for their tile's turn.
    pub(super) waiting: u64,
    pub(super) land: u64,
    /// The two bits of each reached cell's [`Code`].
    code: [u64; 2],
}

/// A cost modulo 3, as two masks that are not both empty. Neighbours differ by at most 1, so this tells them apart.
#[derive(Debug, Clone, Copy)]
pub(super) struct Code([u64; 2]);

impl Code {
    #[inline]
    pub(super) fn of(cost: usize) -> Self {
        const CODES: [Code; 3] = [Code([!0, 0]), Code([0, !0]), Code([!0, !0])];
        CODES[cost % 3]
    }
}

impl Tile {
    #[inline(always)]
    pub(super) fn reached(&self) -> u64 {
        self.code[0] | self.code[1]
    }

    #[inline(always)]
    pub(super) fn with(&self, Code(code): Code) -> u64 {
        !((self.code[0] ^ code[0]) | (self.code[1] ^ code[1]))
    }

    /// This tile, with each cell's code that of the cell before it on a cheapest path: one less on water.
    #[inline(always)]
    pub(super) fn before(&self) -> Self {
        let [low, high] = self.code;
        let water = !self.land;
        Self { code: [low ^ high & water, high & self.land | low & water], ..*self }
    }

    /// The code of the first of some reached cells.
    #[inline(always)]
    pub(super) fn code_of(&self, cells: u64) -> Code {
        Code(self.code.map(|bits| (bits >> cells.trailing_zeros() & 1).wrapping_neg()))
    }

    #[inline(always)]
    pub(super) fn reach(&mut self, cells: u64, Code(code): Code) {
        self.ahead &= !cells;
        self.code = [self.code[0] | cells & code[0], self.code[1] | cells & code[1]];
    }

    pub(super) fn unreach(&mut self, cells: u64) {
        self.ahead |= cells;
        self.code = self.code.map(|bits| bits & !cells);
    }

    #[inline(always)]
    fn open(&self) -> u64 {
        self.ahead | self.land | self.reached()
    }
}

/// The cells of a tile that may step north-west, north-east, south-west and south-east.
pub(super) type Diagonals = [u64; 4];

/// The cells one step from `cells`, in each tile of the 3 by 3 around theirs, row by row.
#[inline(always)]
pub(super) fn step(cells: u64, diagonals: Diagonals) -> [u64; 9] {
    let [north_west, north_east, south_west, south_east] = diagonals.map(|allowed| cells & allowed);
    moved([cells, north_east, cells, south_east, cells, south_west, cells, north_west])
}

/// The tiles of a grid, inside a frame of barrier tiles. A band of tiles is read when a wave first comes near it.
#[derive(Debug)]
pub(super) struct Board {
    pub(super) tiles: Vec<Tile>,
    pub(super) width: usize,
    loaded: Range<usize>,
    corners: Corners,
}

impl Board {
    pub(super) fn tile_count(shape: Shape) -> usize {
        (shape.rows().div_ceil(8) + 2) * (shape.cols().div_ceil(8) + 2)
    }

    pub(super) fn new(shape: Shape) -> Self {
        let width = shape.cols().div_ceil(8) + 2;
        Self { tiles: zeroed(Self::tile_count(shape)), width, loaded: 0..0, corners: Corners::Squeeze }
    }

    /// Forgets what was read and reached.
    pub(super) fn reset(&mut self, terrain: &Terrain) {
        self.loaded = 0..0;
        self.corners = if terrain.has_barriers() { terrain.moves().corners } else { Corners::Squeeze };
    }

    /// A tile, blank if no wave has come near it.
    #[inline(always)]
    pub(super) fn get(&self, tile: usize) -> &Tile {
        const BLANK: &Tile = &Tile { ahead: 0, waiting: 0, land: 0, code: [0; 2] };
        if self.loaded.contains(&tile) { &self.tiles[tile] } else { BLANK }
    }

    /// One cell. A row or column that has wrapped to -1 lies in the frame.
    #[inline(always)]
    pub(super) fn piece(&self, cell: Cell) -> Piece {
        let tile = cell.row.wrapping_add(8) / 8 * self.width + cell.col.wrapping_add(8) / 8;
        Piece { cells: 1 << (cell.row % 8 * 8 + cell.col % 8), tile: tile as u32 }
    }

    /// The cells of a run, on a board of this width.
    pub(super) fn pieces(width: usize, run: Run) -> impl Iterator<Item = Piece> {
        let row = run.row as usize;
        let Range { start, end } = run.cols();
        (start / 8..end.div_ceil(8)).map(move |across| {
            let first = start.saturating_sub(8 * across);
            let past = (end - 8 * across).min(8);
            let tile = (row / 8 + 1) * width + across + 1;
            Piece { cells: ((1 << past) - (1 << first)) << (row % 8 * 8), tile: tile as u32 }
        })
    }

    pub(super) fn cells(&self, Piece { cells, tile }: Piece) -> impl Iterator<Item = Cell> + use<> {
        let band = tile as usize / self.width - 1;
        let across = tile as usize % self.width - 1;
        ones(cells).map(move |bit| Cell::new(band * 8 + bit / 8, across * 8 + bit % 8))
    }

    /// Which cells of a tile the corner rule lets step diagonally.
    #[inline(always)]
    pub(super) fn diagonals<const DIAGONAL: bool>(&self, tile: usize) -> Diagonals {
        if !DIAGONAL {
            return [0; 4];
        }
        if self.corners == Corners::Squeeze {
            return [!0; 4];
        }
        let open = |tile: usize| self.tiles[tile].open();
        let north = open(tile) << 8 | open(tile - self.width) >> 56;
        let south = open(tile) >> 8 | open(tile + self.width) << 56;
        let west = (open(tile) & !EAST) << 1 | (open(tile - 1) & EAST) >> 7;
        let east = (open(tile) & !WEST) >> 1 | (open(tile + 1) & WEST) << 7;
        let passes = |a, b| if self.corners == Corners::Avoid { a & b } else { a | b };
        [passes(north, west), passes(north, east), passes(south, west), passes(south, east)]
    }

    #[inline(always)]
    pub(super) fn prefetch_around(&self, tile: usize) {
        [tile - self.width, tile - 1, tile + 1, tile + self.width].into_iter().for_each(|at| prefetch(&self.tiles, at));
    }

    /// Makes sure that a tile and those around it are read.
    #[inline(always)]
    pub(super) fn load_around(&mut self, terrain: &Terrain, tile: usize) {
        if tile < self.loaded.start + self.width || tile + self.width >= self.loaded.end {
            self.load(terrain, tile / self.width);
        }
    }

    #[cold]
    fn load(&mut self, terrain: &Terrain, band: usize) {
        let old = if self.loaded.is_empty() {
            band..band
        } else {
            self.loaded.start / self.width..self.loaded.end / self.width
        };
        let new = old.start.min(band - 1)..old.end.max(band + 2);
        (new.start..old.start).chain(old.end..new.end).for_each(|band| self.load_band(terrain, band));
        self.loaded = new.start * self.width..new.end * self.width;
    }

    fn load_band(&mut self, terrain: &Terrain, band: usize) {
        let land = terrain.land();
        let barriers = terrain.has_barriers().then(|| terrain.barriers());
        let rows = (band * 8).saturating_sub(8)..(band * 8).min(land.shape().rows());
        let tiles = &mut self.tiles[band * self.width + 1..][..self.width - 2];
        for (word, tiles) in tiles.chunks_mut(8).enumerate() {
            let on_grid = if word + 1 == land.stride() { land.last_word_bits() } else { !0 };
            let mut open_rows = [0; 8];
            let mut land_rows = [0; 8];
            for ((row, open), free) in rows.clone().zip(&mut open_rows).zip(&mut land_rows) {
                let at = row * land.stride() + word;
                *open = on_grid & !barriers.map_or(0, |barriers| barriers.words()[at]);
                *free = land.words()[at];
            }
            for ((tile, ahead), land) in tiles.iter_mut().zip(transposed(open_rows)).zip(transposed(land_rows)) {
                *tile = Tile { ahead, land, ..Tile::default() };
            }
        }
    }
}
