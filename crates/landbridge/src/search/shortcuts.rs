//! The shortcuts that a search may take, and what they cost.

use super::{Tariff, Travel};
use crate::grid::Cell;
use crate::terrain::{Metric, Shortcut};

impl Travel<'_> {
    /// Whether a shortcut starts or ends at a cell.
    #[inline(always)]
    pub fn has_shortcut_at(&self, cell: Cell) -> bool {
        self.shortcuts.is_some_and(|shortcuts| shortcuts.has_end_at(cell))
    }

    /// Each shortcut, the way that the search takes it, though an end may be a barrier.
    pub fn shortcuts(&self) -> &[Shortcut] {
        self.shortcuts.map_or(&[], |shortcuts| shortcuts.all(self.is_reversed))
    }

    /// Where each shortcut from a cell lands, and what a path pays to get there.
    pub fn shortcuts_from(&self, from: Cell) -> impl Iterator<Item = (Cell, f64)> {
        self.open_shortcuts(from, self.is_reversed).map(|&shortcut| (shortcut.to, self.price_of(shortcut)))
    }

    /// Where each shortcut to a cell leaves from, and what a path pays from there.
    pub fn shortcuts_into(&self, to: Cell) -> impl Iterator<Item = (Cell, f64)> {
        let shortcuts = self.open_shortcuts(to, !self.is_reversed);
        shortcuts.map(move |back| (back.to, self.price_of(Shortcut::new(back.to, to, back.cost))))
    }

    /// Its own cost, and that of what a path newly holds where it lands. Infinity if it cannot be taken.
    pub fn price_of(&self, Shortcut { from, to, cost }: Shortcut) -> f64 {
        let barriers = self.ground.barriers();
        match &self.tariff {
            _ if barriers.contains(from) || barriers.contains(to) => f64::INFINITY,
            Tariff::Swept(crescents) => cost + crescents.cost_of_jump(from, to),
            _ if self.ground.moves().metric == Metric::Cells => cost + self.ground.cost_unchecked(to),
            _ => cost,
        }
    }

    fn open_shortcuts(&self, cell: Cell, is_backward: bool) -> impl Iterator<Item = &Shortcut> {
        let leaving = self.shortcuts.map_or(&[][..], |shortcuts| shortcuts.leaving(cell, is_backward));
        leaving.iter().filter(|shortcut| !self.ground.barriers().contains(shortcut.to))
    }

    /// Whether a sum too large for an `f64` is all that keeps a shortcut from reaching a cell.
    pub(super) fn has_lost_shortcut(&self, total_at: impl Fn(usize) -> f64) -> bool {
        let is_reached = |cell| total_at(self.ground.shape().index(cell)).is_finite();
        self.shortcuts().iter().any(|&shortcut| {
            let is_wanted = is_reached(shortcut.from) && !self.ground.barriers().contains(shortcut.to);
            is_wanted
                && !is_reached(shortcut.to)
                && (total_at(self.ground.shape().index(shortcut.from)) + self.price_of(shortcut)).is_infinite()
        })
    }
}
