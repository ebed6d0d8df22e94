//! One wave: each advance floods the land that its front touches, and then takes one more ring of water.

use super::tiles::{Board, Code, Piece, Tile, step};
use crate::control::{BATCH, Control};
use crate::error::{Error, Result};
use crate::grid::Shape;
use crate::terrain::{Place, Terrain};

/// A front runs across the rows of tiles, so each piece would wait for memory.
const PIECES_AHEAD: usize = 8;

/// The tiles that have waiting cells, in the order that they got them.
#[derive(Debug, Default)]
pub(super) struct Agenda {
    /// Longer than `len`, so that adding a tile needs no branch.
    tiles: Vec<u32>,
    len: usize,
}

impl Agenda {
    /// Lets the cells wait that are one step from a piece, and among those that `enter` picks from their tile.
    #[inline(always)]
    pub(super) fn spread<const DIAGONAL: bool>(
        &mut self,
        board: &mut Board,
        piece: Piece,
        enter: impl Fn(&Tile) -> u64,
    ) {
        let centre = piece.tile as usize;
        let width = board.width;
        let moved = step(piece.cells, board.diagonals::<DIAGONAL>(centre));
        self.make_room();
        let room = &mut self.tiles[self.len..][..16];
        let mut added = 0;
        for row in 0..3 {
            let first = centre + row * width - width - 1;
            let tiles = &mut board.tiles[first..][..3];
            for col in 0..3 {
                if DIAGONAL || row == 1 || col == 1 {
                    let before = tiles[col].waiting;
                    let new = moved[3 * row + col] & enter(&tiles[col]);
                    tiles[col].waiting = before | new;
                    room[added] = (first + col) as u32;
                    added += usize::from((before == 0) & (new != 0));
                }
            }
        }
        self.len += added;
    }

    #[inline(always)]
    fn make_room(&mut self) {
        if self.tiles.len() < self.len + 16 {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.tiles.resize(2 * self.len + 16, 0);
    }

    #[inline(always)]
    pub(super) fn tiles(&self) -> &[u32] {
        &self.tiles[..self.len]
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }
}

/// A search from one place.
#[derive(Debug)]
#[repr(align(128))] // Two threads work on two waves, which must not share a cache line.
pub(super) struct Wave {
    pub(super) board: Board,
    pub(super) agenda: Agenda,
    /// What the cells of the front cost.
    pub(super) cost: usize,
    /// The water and the land reached since the last [`forget`](Self::forget). The front is the end of the water.
    pub(super) water: Vec<Piece>,
    pub(super) land: Vec<Piece>,
    front_start: usize,
    /// The cost and the length of the front at the last `forget`.
    remembered: (usize, usize),
}

impl Wave {
    pub(super) fn new(shape: Shape) -> Self {
        let board = Board::new(shape);
        let agenda = Agenda::default();
        Self { board, agenda, cost: 0, water: Vec::new(), land: Vec::new(), front_start: 0, remembered: (0, 0) }
    }

    /// Starts again, with those cells of a place waiting that `enter` picks from their tile.
    pub(super) fn start(&mut self, terrain: &Terrain, place: &Place, enter: impl Fn(&Tile) -> u64) {
        self.board.reset(terrain);
        self.agenda.clear();
        self.cost = 0;
        self.front_start = self.water.len();
        self.forget();
        self.add(terrain, place, enter);
    }

    /// Lets those cells of a place wait that `enter` picks from their tile.
    pub(super) fn add(&mut self, terrain: &Terrain, place: &Place, enter: impl Fn(&Tile) -> u64) {
        let width = self.board.width;
        for piece in place.runs().iter().flat_map(|&run| Board::pieces(width, run)) {
            self.board.load_around(terrain, piece.tile as usize);
            let tile = &mut self.board.tiles[piece.tile as usize];
            let new = piece.cells & enter(tile);
            if tile.waiting == 0 && new != 0 {
                self.agenda.make_room();
                self.agenda.tiles[self.agenda.len] = piece.tile;
                self.agenda.len += 1;
            }
            tile.waiting |= new;
        }
    }

    #[inline]
    pub(super) fn front(&self) -> &[Piece] {
        &self.water[self.front_start..]
    }

    /// The front as it was at the last `forget`.
    pub(super) fn remembered_front(&self) -> &[Piece] {
        &self.water[..self.remembered.1]
    }

    /// Keeps the present front as the one to [`retreat`](Self::retreat) to.
    #[inline]
    pub(super) fn forget(&mut self) {
        self.water.drain(..self.front_start);
        self.land.clear();
        self.front_start = 0;
        self.remembered = (self.cost, self.water.len());
    }

    /// Undoes every advance since the last `forget`.
    pub(super) fn retreat(&mut self) {
        for piece in self.water.drain(self.remembered.1..).chain(self.land.drain(..)) {
            self.board.tiles[piece.tile as usize].unreach(piece.cells);
        }
        self.cost = self.remembered.0;
        self.front_start = 0;
    }

    /// Whether any of these cells have been reached.
    #[inline]
    pub(super) fn has_reached(&self, pieces: &[Piece]) -> bool {
        pieces.iter().any(|piece| piece.cells & self.board.get(piece.tile as usize).reached() != 0)
    }

    /// Raises the cost by one.
    pub(super) fn advance<const DIAGONAL: bool>(&mut self, terrain: &Terrain, control: &Control) -> Result<()> {
        self.advance_within::<DIAGONAL>(terrain, |_| !0, |_| false, control).map(drop)
    }

    /// The same, but enters a tile only by the cells that `allowed` gives for it.
    ///
    /// If it floods a piece that is `sought`, it says so at once, and the wave must then start again.
    #[inline(always)]
    pub(super) fn advance_within<const DIAGONAL: bool>(
        &mut self,
        terrain: &Terrain,
        allowed: impl Fn(usize) -> u64,
        sought: impl Fn(Piece) -> bool,
        control: &Control,
    ) -> Result<bool> {
        let front = &self.water[self.front_start..];
        for (at, &piece) in front.iter().enumerate() {
            front.get(at + PIECES_AHEAD).into_iter().for_each(|soon| self.board.prefetch_around(soon.tile as usize));
            self.agenda.spread::<DIAGONAL>(&mut self.board, piece, |tile| tile.ahead);
        }
        self.front_start = self.water.len();
        self.cost += 1;
        let code = Code::of(self.cost);
        let mut next = 0;
        while let Some(&at) = self.agenda.tiles().get(next) {
            next += 1;
            self.board.load_around(terrain, at as usize);
            let tile = &mut self.board.tiles[at as usize];
            let cells = std::mem::take(&mut tile.waiting) & allowed(at as usize);
            let water = cells & !tile.land;
            let land = cells & tile.land;
            tile.reach(water, code);
            if water != 0 {
                self.water.push(Piece { cells: water, tile: at });
            }
            if land != 0 && sought(self.flood::<DIAGONAL>(Piece { cells: land, tile: at }, control)?) {
                return Ok(true);
            }
        }
        self.agenda.clear();
        Ok(false)
    }

    /// Takes all of a tile's land that is connected to a piece, at the cost of the ring before.
    #[inline(always)]
    fn flood<const DIAGONAL: bool>(&mut self, mut piece: Piece, control: &Control) -> Result<Piece> {
        let diagonals = self.board.diagonals::<DIAGONAL>(piece.tile as usize);
        let tile = &mut self.board.tiles[piece.tile as usize];
        let room = tile.land & tile.ahead;
        if room == !0 {
            piece.cells = room;
        }
        let grow = |cells| cells | step(cells, diagonals)[4] & room;
        loop {
            let once = grow(grow(piece.cells));
            piece.cells = grow(once);
            if piece.cells == once {
                break;
            }
        }
        tile.reach(piece.cells, Code::of(self.cost - 1));
        self.agenda.spread::<DIAGONAL>(&mut self.board, piece, |tile| tile.ahead);
        self.land.push(piece);
        if self.land.len().is_multiple_of(BATCH) && control.cancelled() {
            return Err(Error::Cancelled);
        }
        Ok(piece)
    }
}
