//! Whether a bridge's cells join what it says.

use super::jumps::Unreached;
use super::{Checked, Judge, distinct, listed_under, require, same_cost};
use crate::grid::{Cell, Mask};
use crate::terrain::{Kind, Place};

/// What is to be joined.
pub(super) struct Ends {
    /// A cell of each patch or place; `None` for a place that is all barrier.
    pub firsts: Vec<Option<Cell>>,
    pub is_first: Mask,
    /// The cells of the places of many cells, which are free and already joined.
    areas: Vec<Vec<Cell>>,
    pub free: Mask,
    /// Each of those cells with its area, in order.
    members: Vec<(Cell, usize)>,
}

/// The places of many cells that a search has yet to enter.
pub(super) struct UnreachedAreas<'a> {
    ends: &'a Ends,
    areas: Vec<&'a [Cell]>,
}

impl Ends {
    pub fn unreached_areas(&self) -> UnreachedAreas<'_> {
        UnreachedAreas { ends: self, areas: self.areas.iter().map(Vec::as_slice).collect() }
    }
}

impl UnreachedAreas<'_> {
    /// Takes the cells of those that hold this cell.
    pub fn take(&mut self, cell: Cell) -> impl Iterator<Item = Cell> {
        let members = if self.ends.free.contains(cell) { &self.ends.members[..] } else { &[] };
        listed_under(members, cell).flat_map(|area| std::mem::take(&mut self.areas[area])).copied()
    }
}

impl Judge<'_> {
    /// Gives the ends, from 1, by the group that they are joined in.
    pub(super) fn bridge(&self, at: &[Place], cost: f64, cells: &[Cell], groups: usize) -> Checked<Vec<Vec<usize>>> {
        let terrain = self.terrain;
        let ends = self.ends(at)?;
        let built = distinct(terrain.shape(), cells.iter().copied())?;
        for &cell in cells {
            require!(terrain.kind(cell) == Kind::Water && !ends.free.contains(cell), "{cell} is not water to build on");
        }
        let price: f64 = cells.iter().map(|&cell| terrain.cost(cell)).sum();
        require!(same_cost(cost, price), "the cells cost {}, not {cost}", price + 0.0);

        let standing = |cell| terrain.kind(cell) != Kind::Water || built.contains(cell) || ends.free.contains(cell);
        for &cell in ends.firsts.iter().flatten() {
            require!(standing(cell), "the place at {cell} is on water, and is not built on");
        }
        let left = self.groups(&ends, standing)?;
        require!(left.len() == groups, "the cells leave {} groups, not {groups}", left.len());
        if groups > 1 {
            let fewest = self.groups(&ends, |_| true)?.len();
            require!(fewest == groups, "the cells leave {groups} groups, but more cells would leave {fewest}");
        }
        Ok(left)
    }

    pub(super) fn ends(&self, at: &[Place]) -> Checked<Ends> {
        let shape = self.terrain.shape();
        let (mut firsts, mut areas) = (Vec::new(), Vec::new());
        if at.is_empty() {
            firsts.extend(self.counted_patches()?.iter().map(|patch| Some(patch.first)));
        }
        for place in at {
            let cells = self.open_cells(place)?;
            firsts.push(cells.first().copied());
            areas.extend(place.single().is_none().then_some(cells));
        }
        let members = areas.iter().enumerate().flat_map(|(area, cells)| cells.iter().map(move |&cell| (cell, area)));
        let mut members = Vec::from_iter(members);
        members.sort_unstable();
        let is_first = Mask::from_cells(shape, firsts.iter().flatten().copied());
        let free = Mask::from_cells(shape, members.iter().map(|member| member.0));
        Ok(Ends { firsts, is_first, areas, free, members })
    }

    /// Whether two cells that touch are joined once both stand. Land is joined at any corner.
    pub(super) fn joins(&self, cell: Cell, next: Cell) -> bool {
        let land = self.terrain.land();
        land.contains(cell) && land.contains(next) || self.step_cost(cell, next).is_some()
    }

    /// The groups that the ends fall in, when paths keep to the cells that are `standing`.
    fn groups(&self, ends: &Ends, standing: impl Fn(Cell) -> bool) -> Checked<Vec<Vec<usize>>> {
        let mut by_cell = Vec::from_iter(ends.firsts.iter().copied().zip(1..));
        by_cell.sort_unstable();
        let mut seen = Mask::new(self.terrain.shape());
        let (mut portals, mut areas) = (Unreached::new(self.terrain), ends.unreached_areas());
        let mut groups = Vec::new();
        for (&first, end) in ends.firsts.iter().zip(1..) {
            let mut group = Vec::from_iter(first.is_none().then_some(end));
            self.flood(&mut seen, first, |cell, found| {
                if ends.is_first.contains(cell) {
                    group.extend(listed_under(&by_cell, Some(cell)));
                }
                found.extend(self.touching(cell).filter(|&next| standing(next) && self.joins(cell, next)));
                found.extend(portals.take(cell).into_iter().chain(areas.take(cell)));
            })?;
            group.sort_unstable();
            groups.extend((!group.is_empty()).then_some(group));
        }
        Ok(groups)
    }
}

pub(super) fn bound(cost: f64, lower_bound: f64, optimal: bool) -> Checked {
    let meets = same_cost(lower_bound, cost);
    require!(meets || lower_bound < cost, "the lower bound {lower_bound} is above the cost {cost}");
    require!(meets || !optimal, "the cost {cost} is called optimal, but the lower bound is only {lower_bound}");
    Ok(())
}
