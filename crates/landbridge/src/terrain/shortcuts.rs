//! One-way jumps between cells.

use std::sync::Arc;

use super::Terrain;
use crate::error::{Result, refuse};
use crate::grid::{Cell, Mask, Shape};
use crate::{Control, Setting, message};

/// A one-way jump, such as a ledge or a lift. It is not taken while either end is a barrier.
#[doc(alias("off-mesh link", "teleport", "one-way"))]
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Shortcut {
    /// Where it leaves from.
    pub from: Cell,
    /// Where it lands.
    pub to: Cell,
    /// What taking it costs. Under [`Metric::Cells`](super::Metric::Cells), the cell landed on is paid too.
    pub cost: f64,
}

impl Shortcut {
    /// A jump from one cell to another.
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>, cost: f64) -> Self {
        Self { from: from.into(), to: to.into(), cost }
    }
}

/// At least one shortcut, to be looked up by either end.
#[derive(Debug)]
pub(crate) struct Shortcuts {
    /// The cheapest between each two cells, in order; and the same with their ends swapped.
    ways: [Vec<Shortcut>; 2],
    ends: Mask,
    pub most_cost: f64,
}

impl Shortcuts {
    pub(super) fn new(mut forward: Vec<Shortcut>, shape: Shape) -> Result<Option<Arc<Self>>> {
        for Shortcut { from, to, cost } in &mut forward {
            if let Some(end) = [*from, *to].into_iter().find(|&end| !shape.contains(end)) {
                refuse!("the shortcut from {from} to {to}: {}", shape.off_grid(end));
            } else if !(0.0..=f64::MAX).contains(cost) {
                refuse!("the shortcut from {from} to {to} costs {cost}; a cost is a number of 0 or more");
            }
            *cost = cost.abs();
        }
        forward.retain(|shortcut| shortcut.from != shortcut.to);
        if forward.is_empty() {
            return Ok(None);
        }
        let ends = Mask::from_cells(shape, forward.iter().flat_map(|shortcut| [shortcut.from, shortcut.to]));
        let most_cost = forward.iter().fold(0.0, |most, shortcut| shortcut.cost.max(most));
        let backward = forward.iter().map(|&Shortcut { from, to, cost }| Shortcut::new(to, from, cost)).collect();
        let mut ways = [forward, backward];
        for way in &mut ways {
            way.sort_unstable_by_key(|it| (shape.index(it.from), shape.index(it.to), it.cost.to_bits()));
            way.dedup_by_key(|shortcut| (shortcut.from, shortcut.to));
        }
        Ok(Some(Arc::new(Self { ways, ends, most_cost })))
    }

    /// All of them in order, with their ends swapped if `is_backward`.
    pub fn all(&self, is_backward: bool) -> &[Shortcut] {
        &self.ways[usize::from(is_backward)]
    }

    /// Those of [`all`](Self::all) that leave from a cell.
    pub fn leaving(&self, cell: Cell, is_backward: bool) -> &[Shortcut] {
        let all = self.all(is_backward);
        let rest = &all[all.partition_point(|shortcut| shortcut.from < cell)..];
        &rest[..rest.partition_point(|shortcut| shortcut.from == cell)]
    }

    #[inline(always)]
    pub fn has_end_at(&self, cell: Cell) -> bool {
        self.ends.contains(cell)
    }
}

impl Terrain<'_> {
    /// The shortcuts, in the order of their cells. Of several between the same two cells, only the cheapest is kept.
    pub fn shortcuts(&self) -> &[Shortcut] {
        self.shortcuts.as_ref().map_or(&[], |shortcuts| shortcuts.all(false))
    }

    /// The cost of the shortcut from one cell to another, if there is one.
    pub fn shortcut(&self, from: Cell, to: Cell) -> Option<f64> {
        let leaving = self.shortcuts.as_ref()?.leaving(from, false);
        leaving.binary_search_by_key(&to, |shortcut| shortcut.to).ok().map(|at| leaving[at].cost)
    }

    /// Replaces all the shortcuts. One that is off the grid or has a negative cost is refused, and nothing changes.
    pub fn set_shortcuts(&mut self, shortcuts: impl IntoIterator<Item = Shortcut>) -> Result<()> {
        self.shortcuts = Shortcuts::new(shortcuts.into_iter().collect(), self.shape())?;
        self.derived.forget_jumps();
        if let Some(room) = self.room.get_mut() {
            let positions = &mut Arc::make_mut(room).positions;
            positions.shortcuts = self.shortcuts.clone();
            positions.derived.forget_jumps();
        }
        Ok(())
    }

    /// `None` where there are none, or no jump is allowed.
    #[inline]
    pub(crate) fn usable_shortcuts(&self) -> Option<&Shortcuts> {
        self.shortcuts.as_deref().filter(|_| self.moves.max_jumps != Some(0))
    }

    /// For a question whose answer would be wrong without them.
    pub(crate) fn refuse_shortcuts(&self, question: &str, control: &Control) -> Result<()> {
        if self.shortcuts.is_some() {
            let shortcuts = Setting::new("shortcuts");
            return Err(control.refusal(message!(shortcuts, " is for route and distance, not {question}")));
        }
        Ok(())
    }
}
