//! Whether a cut's cells part what it says.

use std::collections::{BTreeSet, VecDeque};

use super::{Checked, Judge, distinct, require, same_cost};
use crate::grid::{Cell, Mask};
use crate::terrain::{Brush, BrushShape, Place};

impl Judge<'_> {
    pub(super) fn cut(&self, cost: Option<f64>, cells: &[Cell]) -> Checked {
        let patches = self.counted_patches()?;
        let all_land = self.terrain.land();
        let mut land = Mask::new(self.terrain.shape());
        self.flood(&mut land, patches.iter().map(|patch| patch.first), |cell, found| {
            found.extend(self.touching(cell).filter(|&next| all_land.contains(next)))
        })?;
        let left = self.without(&land, cells)?;
        require!(cost == Some(cells.len() as f64), "the cost is not {}, the number of cells", cells.len());
        require!(self.pieces(&left, None)?.len() != 1, "without these cells the land is still one patch");
        if !cells.is_empty() {
            require!(patches.len() == 1, "no cell need go: the land is not one patch");
        }
        if cells.len() > 1 {
            require!(cells.len() == 2, "two cells always do");
            require!(self.pinch_cells()?.is_empty(), "one cell would do");
        }
        Ok(())
    }

    pub(super) fn cut_between(
        &self,
        between: [&Place; 2],
        buffer: usize,
        cost: Option<f64>,
        cells: &[Cell],
    ) -> Checked {
        let (a, b) = (self.open_cells(between[0])?, self.open_cells(between[1])?);
        let mut land = self.terrain.land().clone();
        a.iter().chain(&b).for_each(|&cell| land.insert(cell));
        let spared = self.within(buffer, a.iter().chain(&b).copied());
        let joined = |through: &dyn Fn(Cell) -> bool| -> Checked<bool> {
            if let Some(brush) = self.terrain.given_brush() {
                self.control.reserve(16 * land.count() as u64)?;
                let seen = self.chained(&self.reach_of(brush), &a, land.cells().filter(|&cell| through(cell)))?;
                return Ok(b.iter().any(|&cell| seen.contains(cell)));
            }
            let mut seen = Mask::new(land.shape());
            self.flood(&mut seen, a.iter().copied(), |cell, found| {
                found.extend(self.touching(cell).filter(|&next| through(next)))
            })?;
            Ok(b.iter().any(|&cell| seen.contains(cell)))
        };
        let Some(cost) = cost else {
            require!(cells.is_empty(), "there are cells, but no cost");
            require!(
                joined(&|cell| land.contains(cell) && spared.contains(cell))?,
                "it gives no cut, but there is one"
            );
            return Ok(());
        };
        let left = self.without(&land, cells)?;
        for &cell in cells {
            require!(!spared.contains(cell), "{cell} is in a place, or in its buffer");
        }
        let price: f64 = cells.iter().map(|&cell| self.terrain.removal_cost(cell)).sum();
        require!(same_cost(cost, price), "the cells cost {}, not {cost}", price + 0.0);
        require!(!joined(&|cell| left.contains(cell))?, "without these cells the places are still joined");
        Ok(())
    }

    /// For each number of rows between two cells, the most columns at which they are less than the brush's width apart,
    /// edge to edge.
    pub(super) fn reach_of(&self, brush: Brush) -> Vec<usize> {
        let (shape, width) = (self.terrain.shape(), brush.width());
        let is_near = |rows: usize, cols: usize| {
            let [rows, cols, width] = [rows.saturating_sub(1), cols.saturating_sub(1), width].map(|side| side as u64);
            if brush.shape() == BrushShape::Square {
                rows.max(cols) < width
            } else {
                rows * rows + cols * cols < width * width
            }
        };
        let farthest_col = |rows| (1..=width.min(shape.cols())).take_while(|&cols| is_near(rows, cols)).count();
        (0..=width.min(shape.rows())).map(farthest_col).collect()
    }

    /// The cells that a chain of `land` leads to from `starts`, each within [reach](Self::reach_of) of the last.
    pub(super) fn chained(&self, reach: &[usize], starts: &[Cell], land: impl Iterator<Item = Cell>) -> Checked<Mask> {
        let (shape, most_rows) = (self.terrain.shape(), reach.len() - 1);
        // The columns of the land in each row that no chain has come to yet.
        let mut unseen = vec![BTreeSet::new(); shape.rows()];
        land.for_each(|cell| _ = unseen[cell.row].insert(cell.col as u32));
        let mut seen = Mask::new(shape);
        self.flood(&mut seen, starts.iter().copied(), |cell, found| {
            for row in cell.row.saturating_sub(most_rows)..shape.rows().min(cell.row + most_rows + 1) {
                let cols = reach[row.abs_diff(cell.row)];
                let near = cell.col.saturating_sub(cols) as u32..=(cell.col + cols) as u32;
                found.extend(unseen[row].extract_if(near, |_| true).map(|col| Cell::new(row, col as usize)));
            }
        })?;
        Ok(seen)
    }

    fn without(&self, land: &Mask, cells: &[Cell]) -> Checked<Mask> {
        let mut left = land.clone();
        for cell in distinct(land.shape(), cells.iter().copied())?.cells() {
            require!(land.contains(cell), "{cell} is not land");
            left.remove(cell);
        }
        Ok(left)
    }

    /// The cells within a Manhattan distance of some others.
    pub(super) fn within(&self, span: usize, cells: impl Iterator<Item = Cell>) -> Mask {
        let shape = self.terrain.shape();
        let mut near = Mask::from_cells(shape, cells);
        let mut queue: VecDeque<_> = near.cells().map(|cell| (cell, span)).collect();
        while let Some((cell, left @ 1..)) = queue.pop_front() {
            for next in self.touching(cell).filter(|next| next.span(cell) == 1) {
                if !near.contains(next) {
                    near.insert(next);
                    queue.push_back((next, left - 1));
                }
            }
        }
        near
    }
}
