//! From the costs that a wave left to the cheapest path with the fewest steps.
//!
//! A step is tight if the cell that it enters costs exactly that cell's price more. Every path of tight steps is
//! cheapest, so a breadth-first search back from the target over tight steps alone finds the shortest of them. A
//! path that costs nothing needs no costs: its steps are those over land.

use super::front::Wave;
use super::tiles::{Board, Code, Piece, Tile};
use crate::control::Control;
use crate::error::Result;
use crate::grid::{Cell, bytes_of};
use crate::route::pace::Pace;
use crate::terrain::{Place, Terrain};

/// Sides come first, so that a path goes straight where it can. The diagonals are in the order of `Diagonals`.
const STEPS: [(isize, isize); 8] = [(0, 1), (0, -1), (1, 0), (-1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];

/// The cells at each number of steps from the target.
#[derive(Debug, Default)]
pub(super) struct Rings {
    pieces: Vec<Piece>,
    starts: Vec<u32>,
}

impl Rings {
    /// The path to a cell of `target` that costs `cost`, from a cell that waits on `sources`.
    pub(super) fn shortest<const DIAGONAL: bool>(
        &mut self,
        terrain: &Terrain,
        (wave, sources): (&mut Wave, &Board),
        target: &Place,
        cost: usize,
        path: &mut Vec<Cell>,
        control: &Control,
    ) -> Result<()> {
        let overland = cost == 0;
        if overland {
            wave.start(terrain, target, |tile| tile.land)
        } else {
            wave.add(terrain, target, |tile| tile.with(Code::of(cost)))
        }
        let mut at = self.search::<DIAGONAL>(terrain, wave, sources, overland, control)?;
        let board = &wave.board;
        path.reserve(self.starts.len());
        path.push(at);
        for ring in self.starts.windows(2).rev() {
            let ring = &self.pieces[ring[0] as usize..ring[1] as usize];
            let here = board.piece(at);
            let code = board.tiles[here.tile as usize].code_of(here.cells);
            at = neighbour::<DIAGONAL>(board, at, |tile, Piece { cells, tile: index }| {
                (overland || cells & tile.before().with(code) != 0)
                    && ring.iter().any(|piece| piece.tile == index && piece.cells & cells != 0)
            });
            path.push(at);
        }
        Ok(())
    }

    /// Spreads from the waiting cells, and gives the first source met. Cells change sides in `ahead` once seen.
    fn search<const DIAGONAL: bool>(
        &mut self,
        terrain: &Terrain,
        wave: &mut Wave,
        sources: &Board,
        overland: bool,
        control: &Control,
    ) -> Result<Cell> {
        let Wave { board, agenda, .. } = wave;
        let mut pace = Pace::new("tracing back", board.tiles.len(), control);
        self.pieces.clear();
        self.starts.clear();
        loop {
            let start = self.pieces.len();
            let mut source = None::<Cell>;
            self.starts.push(start as u32);
            assert!(!agenda.tiles().is_empty(), "tight steps lead to a source");
            for &at in agenda.tiles() {
                let tile = &mut board.tiles[at as usize];
                let cells = std::mem::take(&mut tile.waiting);
                tile.ahead ^= cells;
                self.pieces.push(Piece { cells, tile: at });
                let found = cells & sources.get(at as usize).waiting;
                if found != 0 {
                    source = board.cells(Piece { cells: found, tile: at }).chain(source).min();
                }
            }
            agenda.clear();
            if let Some(source) = source {
                return Ok(source);
            }
            for &piece in &self.pieces[start..] {
                if overland {
                    board.load_around(terrain, piece.tile as usize);
                    agenda.spread::<DIAGONAL>(board, piece, |tile| tile.land & tile.ahead);
                    continue;
                }
                let before = board.tiles[piece.tile as usize].before();
                let mut left = piece.cells;
                while left != 0 {
                    let code = before.code_of(left);
                    let cells = left & before.with(code);
                    agenda.spread::<DIAGONAL>(board, Piece { cells, ..piece }, |tile| tile.with(code) & !tile.ahead);
                    left ^= cells;
                }
            }
            pace.check(self.pieces.len(), || 2 * bytes_of(&board.tiles) + bytes_of(&self.pieces))?;
        }
    }
}

/// Without land every cheapest path has `cost` cells, so any way down the costs from the target will do.
pub(super) fn downhill<const DIAGONAL: bool>(board: &Board, target: &Place, cost: usize, path: &mut Vec<Cell>) {
    let is_end = |piece: Piece| piece.cells & board.get(piece.tile as usize).with(Code::of(cost)) != 0;
    path.reserve(cost);
    let mut at = target.cells().find(|&cell| is_end(board.piece(cell))).expect("the wave reached the target");
    path.push(at);
    for cost in (1..cost).rev() {
        let code = Code::of(cost);
        at = neighbour::<DIAGONAL>(board, at, |tile, piece| piece.cells & tile.with(code) != 0);
        path.push(at);
    }
    path.reverse();
}

/// The first cell one step from a reached cell that `fits`.
#[inline(always)]
fn neighbour<const DIAGONAL: bool>(board: &Board, from: Cell, fits: impl Fn(&Tile, Piece) -> bool) -> Cell {
    for (direction, &(down, right)) in STEPS[..if DIAGONAL { 8 } else { 4 }].iter().enumerate() {
        let to = Cell::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(right));
        let here = board.piece(from);
        let there = board.piece(to);
        if fits(&board.tiles[there.tile as usize], there)
            && (direction < 4 || board.diagonals::<DIAGONAL>(here.tile as usize)[direction - 4] & here.cells != 0)
        {
            return to;
        }
    }
    unreachable!("a cell was reached from a neighbour")
}
