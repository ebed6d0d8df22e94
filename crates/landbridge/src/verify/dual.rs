//! A lower bound on a join of many ends, from a dual solution that a solver proposes.
//!
//! Direct a join away from one end, its root. It holds a path to each other end, and that path climbs any *hill*: a
//! potential that is 0 at the root. Let each step bear what all the hills rise by along it. If no step bears more than the
//! cell that it enters costs, a join costs at least the sum of the hills' heights at their ends.

use super::bridge::Ends;
use super::jumps::Unreached;
use super::{Checked, Judge};
use crate::BridgeOptions;
use crate::bridge::{Hill, dual_solution};
use crate::grid::{Cell, Mask, bytes_for, zeroed};
use crate::terrain::Kind;

/// The solver's loads are exact, but for costs too small to scale.
const ROUNDING: f64 = 1e-12;

/// A connected piece of free cells. It costs nothing to enter, so no hill may rise into it.
#[derive(Clone, Copy, Default)]
struct Piece {
    /// The steps into it from water.
    steps_in: usize,
    /// The group of the ends on it, if there are any.
    group: Option<usize>,
    /// Its height on the present hill, and how many of those steps do not rise.
    height: f64,
    level_steps_in: usize,
}

struct Ledger<'a> {
    judge: &'a Judge<'a>,
    /// For each cell, its piece; or 0 for water and barriers.
    piece_of: Vec<u32>,
    pieces: Vec<Piece>,
    /// The piece that is each group's root, once a hill has named it.
    roots: Vec<Option<u32>>,
    /// The water's height on the present hill.
    heights: Vec<f64>,
    /// For each cell, what the step into it from each neighbour bears.
    loads: Vec<f64>,
    total: f64,
    holds: bool,
}

impl Judge<'_> {
    /// What a dual solution proves that the water between the ends costs, sought up to `enough`. `groups` has a cell of
    /// each end.
    pub(super) fn dual_bound(
        &self,
        options: &BridgeOptions,
        ends: &Ends,
        groups: &[Vec<Cell>],
        enough: f64,
    ) -> Checked<f64> {
        let size = self.terrain.shape().size();
        let bytes = bytes_for::<f64>(size) * (2 + self.terrain.moves().neighbours.count() as u64);
        self.control.reserve(bytes)?;
        let mut ledger = Ledger::new(self, ends, groups)?;
        dual_solution(self.terrain, options, enough, &self.control.holding(bytes), &mut |hill| ledger.enter(&hill))?;
        Ok(if ledger.holds { ledger.total } else { 0.0 })
    }
}

impl<'a> Ledger<'a> {
    fn new(judge: &'a Judge<'a>, ends: &Ends, groups: &[Vec<Cell>]) -> Checked<Self> {
        let (terrain, shape) = (judge.terrain, judge.terrain.shape());
        let is_free = |cell| {
            matches!(terrain.kind(cell), Kind::Land | Kind::Portal)
                || ends.free.contains(cell)
                || ends.is_first.contains(cell)
        };
        let (mut piece_of, mut pieces) = (zeroed(shape.size()), vec![Piece::default()]);
        let (mut seen, mut portals, mut areas) = (Mask::new(shape), Unreached::new(terrain), ends.unreached_areas());
        for first in shape.cells().filter(|&cell| is_free(cell)) {
            if !seen.contains(first) {
                let mut piece = Piece::default();
                judge.flood(&mut seen, [first], |cell, found| {
                    piece_of[shape.index(cell)] = pieces.len() as u32;
                    for next in judge.touching(cell).filter(|&next| judge.joins(cell, next)) {
                        if is_free(next) { found.push(next) } else { piece.steps_in += 1 }
                    }
                    found.extend(portals.take(cell).into_iter().chain(areas.take(cell)));
                })?;
                pieces.push(piece);
            }
        }
        for (group, cells) in groups.iter().enumerate() {
            cells.iter().for_each(|&cell| pieces[piece_of[shape.index(cell)] as usize].group = Some(group));
        }
        let (heights, loads) = (zeroed(shape.size()), zeroed(shape.size() * terrain.moves().neighbours.count()));
        Ok(Self { judge, piece_of, pieces, roots: vec![None; groups.len()], heights, loads, total: 0.0, holds: true })
    }

    fn enter(&mut self, hill: &Hill) {
        self.holds = self.holds && self.raise(hill) && self.bear(hill) && self.count(hill);
        if self.holds {
            for &(cell, _) in hill.heights {
                let (index, piece) = self.locate(cell);
                self.heights[index] = 0.0;
                (self.pieces[piece].height, self.pieces[piece].level_steps_in) = (0.0, 0);
            }
        }
    }

    /// Sets the hill's heights, each above 0 and each once.
    fn raise(&mut self, hill: &Hill) -> bool {
        let shape = self.judge.terrain.shape();
        [hill.root, hill.end].into_iter().all(|cell| shape.contains(cell))
            && hill.heights.iter().all(|&(cell, height)| {
                shape.contains(cell) && height > 0.0 && {
                    let (index, piece) = self.locate(cell);
                    let slot = if piece == 0 { &mut self.heights[index] } else { &mut self.pieces[piece].height };
                    std::mem::replace(slot, height) == 0.0
                }
            })
    }

    /// Adds the hill's rises to the loads, and tells whether every step can bear them.
    fn bear(&mut self, hill: &Hill) -> bool {
        let judge = self.judge;
        let neighbours = judge.terrain.moves().neighbours.count();
        for &(cell, height) in hill.heights {
            let (index, 0) = self.locate(cell) else { continue };
            let most = judge.terrain.cost(cell) * (1.0 + ROUNDING);
            for (side, near) in judge.touching(cell).enumerate().filter(|&(_, near)| judge.joins(near, cell)) {
                let (other, piece) = self.locate(near);
                let beside = if piece == 0 { self.heights[other] } else { self.pieces[piece].height };
                self.pieces[piece].level_steps_in +=
                    usize::from(piece != 0 && beside > 0.0 && height >= beside && most.is_finite());
                let load = &mut self.loads[index * neighbours + side];
                *load += (height - beside).max(0.0);
                if *load > most {
                    return false;
                }
            }
        }
        let mut pieces = hill.heights.iter().map(|&(cell, _)| self.locate(cell).1).filter(|&piece| piece != 0);
        pieces.all(|piece| self.pieces[piece].level_steps_in == self.pieces[piece].steps_in)
    }

    /// Adds the hill's height at its end, if that must be joined to its root, and the root is its group's only one.
    fn count(&mut self, hill: &Hill) -> bool {
        let [root, end] = [hill.root, hill.end].map(|cell| self.locate(cell).1);
        self.total += self.pieces[end].height;
        self.pieces[end].group.is_some_and(|group| {
            let is_root = *self.roots[group].get_or_insert(root as u32) == root as u32;
            is_root && self.pieces[root].group == Some(group) && self.pieces[root].height == 0.0
        })
    }

    /// A cell's index and its piece.
    fn locate(&self, cell: Cell) -> (usize, usize) {
        let index = self.judge.terrain.shape().index(cell);
        (index, self.piece_of[index] as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::drawn;
    use crate::{Control, Terrain};

    /// Each hill is the columns of its root and its end, and a height for each column.
    fn bound_of(hills: &[(usize, usize, [f64; 7])]) -> Option<f64> {
        let grid = drawn("#..#..#");
        let judge = Judge { terrain: &Terrain::new(&grid).unwrap(), control: &Control::default() };
        let at = |col| Cell::new(0, col);
        let mut ledger = Ledger::new(&judge, &judge.ends(&[]).ok()?, &[[0, 3, 6].map(at).into()]).ok()?;
        for &(root, end, heights) in hills {
            let heights = &Vec::from_iter((0..).map(at).zip(heights).filter(|&(_, height)| height > 0.0));
            ledger.enter(&Hill { root: at(root), end: at(end), heights });
        }
        ledger.holds.then_some(ledger.total)
    }

    #[test]
    fn hills_count_only_while_every_step_can_bear_them() {
        let middle = (0, 3, [0.0, 1.0, 2.0, 2.0, 2.0, 2.0, 2.0]);
        let last = (0, 6, [0.0, 0.0, 0.0, 0.0, 1.0, 2.0, 2.0]);
        assert_eq!(bound_of(&[middle, last]), Some(4.0));
        for wrong in [
            last,
            // Too steep; a rise into land; above 0 at the root; from another root; and on no end.
            (0, 3, [0.0, 1.0, 2.5, 2.5, 2.5, 2.5, 2.5]),
            (0, 3, [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]),
            (0, 3, [1.0; 7]),
            (3, 0, [2.0, 2.0, 1.0, 0.0, 0.0, 0.0, 0.0]),
            (0, 1, [0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0]),
        ] {
            assert_eq!(bound_of(&[last, wrong]), None, "{wrong:?}");
        }
    }
}
