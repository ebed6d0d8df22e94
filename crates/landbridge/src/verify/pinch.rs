//! Pinch cells found again, by Hopcroft and Tarjan's depth-first search over every land cell.

use std::collections::BTreeMap;

use super::{Checked, Judge, distinct, require};
use crate::grid::Cell;

/// A cell on the search's stack.
struct Visit {
    cell: Cell,
    neighbours_tried: u8,
    /// The earliest visit that the cell's subtree touches.
    low: u32,
    /// The cells in the subtrees that hang on this cell alone, and in the largest of them.
    hanging: u32,
    largest: u32,
}

impl Judge<'_> {
    /// Gives what each pinch cell cuts off, the worst first.
    pub(super) fn pinch(&self, count: usize, pinches: &[(Cell, Option<u32>)]) -> Checked<Vec<u32>> {
        distinct(self.terrain.shape(), pinches.iter().map(|pinch| pinch.0))?;
        let found = self.pinch_cells()?;
        require!(found.len() == count, "there are {} pinch cells, not {count}", found.len());
        let mut worst_first: Vec<u32> = found.values().copied().collect();
        worst_first.sort_unstable_by(|a, b| b.cmp(a));
        for (rank, &(cell, claimed)) in pinches.iter().enumerate() {
            require!(found.contains_key(&cell), "{cell} is not a pinch cell");
            if let Some(claimed) = claimed {
                require!(claimed == found[&cell], "{cell} cuts off {} cells, not {claimed}", found[&cell]);
                require!(claimed == worst_first[rank], "{cell} is listed before a worse cell");
            }
        }
        Ok(worst_first)
    }

    /// Each pinch cell, with the cells that it cuts off.
    pub(super) fn pinch_cells(&self) -> Checked<BTreeMap<Cell, u32>> {
        let shape = self.terrain.shape();
        let land = self.terrain.land();
        self.control.reserve(4 * shape.size() as u64 + size_of::<Visit>() as u64 * land.count() as u64)?;
        let mut order = vec![0u32; shape.size()];
        let mut visits = 0;
        let mut found = BTreeMap::new();
        for patch in self.counted_patches()? {
            let mut stack = Vec::<Visit>::new();
            let mut entering = Some(patch.first);
            loop {
                if let Some(cell) = entering.take() {
                    self.visited(&mut visits)?;
                    order[shape.index(cell)] = visits as u32;
                    stack.push(Visit { cell, neighbours_tried: 0, low: visits as u32, hanging: 0, largest: 0 });
                }
                let Some(top) = stack.last_mut() else { break };
                if let Some(next) = self.touching(top.cell).nth(top.neighbours_tried.into()) {
                    top.neighbours_tried += 1;
                    match order[shape.index(next)] {
                        0 => entering = Some(next).filter(|&next| land.contains(next)),
                        earlier => top.low = top.low.min(earlier),
                    }
                    continue;
                }
                let others = patch.cells as u32 - 1;
                let subtree = visits as u32 + 1 - order[shape.index(top.cell)];
                let low = top.low;
                let cut_off = others - top.largest.max(others - top.hanging);
                if cut_off > 0 {
                    found.insert(top.cell, cut_off);
                }
                stack.pop();
                if let Some(parent) = stack.last_mut() {
                    parent.low = parent.low.min(low);
                    if low >= order[shape.index(parent.cell)] {
                        parent.hanging += subtree;
                        parent.largest = parent.largest.max(subtree);
                    }
                }
            }
        }
        Ok(found)
    }
}
