//! The heuristic: a lower bound on the cost still to pay, for A* (Hart, Nilsson and Raphael 1968).

use crate::grid::Cell;
use crate::search::{Tariff, Travel};
use crate::terrain::{Metric, Neighbours, Place, Shortcut};

/// No move costs less than `scale` times its longer side plus `slant` times its shorter, so no path does.
#[derive(Debug, Clone, Copy)]
pub(super) struct Estimate {
    scale: f64,
    slant: f64,
    /// Opposite corners of the box around the target.
    first: Cell,
    last: Cell,
    /// No path that takes a shortcut costs less.
    by_shortcut: f64,
}

impl Estimate {
    /// `None` if a step may be free, or a limit on jumps may call for the costs of cells off the cheapest path.
    pub(super) fn new(travel: &Travel) -> Option<Self> {
        let terrain = travel.ground;
        let limits_shortcuts = terrain.jump_limit().is_some() && !travel.shortcuts().is_empty();
        let pace = match travel.tariff {
            _ if terrain.has_land() || terrain.has_portals() || limits_shortcuts => return None,
            Tariff::Level => 1.0,
            Tariff::Sloped(_, gait) => gait.least_pace(),
            Tariff::Swept(_) => return None,
        };
        let moves = terrain.moves();
        let spacing = terrain.spacing();
        let slant = match (moves.neighbours, moves.metric) {
            (Neighbours::Four, _) => 1.0,
            (_, Metric::Cells) => 0.0,
            (Neighbours::Eight, _) => 2f64.sqrt() - 1.0,
            (Neighbours::Sixteen, _) => 5f64.sqrt() - 2.0,
        };
        let mut estimate =
            Self { scale: 1.0, slant, first: Cell::new(0, 0), last: Cell::new(0, 0), by_shortcut: f64::INFINITY };
        if moves.metric == Metric::Distance {
            let steps = || moves.neighbours.steps().iter().enumerate();
            let ratios = spacing.one_cell_a_line().flat_map(|cell| {
                steps().map(move |(number, &(down, right))| {
                    spacing.length_of(cell, number) / estimate.across(down.unsigned_abs(), right.unsigned_abs())
                })
            });
            estimate.scale = terrain.least_length(|| ratios.fold(f64::INFINITY, f64::min));
        }
        estimate.scale *= terrain.cost_range().least;
        (estimate.scale > 0.0 && estimate.scale.is_finite())
            .then_some(Self { scale: estimate.scale * pace, ..estimate })
    }

    pub(super) fn towards(self, target: &Place, shortcuts: &[Shortcut]) -> Self {
        let (mut first, mut last) = (Cell::new(usize::MAX, usize::MAX), Cell::new(0, 0));
        for run in target.runs() {
            first = Cell::new(first.row.min(run.row as usize), first.col.min(run.start as usize));
            last = Cell::new(last.row.max(run.row as usize), last.col.max(run.end as usize - 1));
        }
        let on_foot = Self { first, last, ..self };
        let by_each = shortcuts.iter().map(|shortcut| shortcut.cost + on_foot.from(shortcut.to));
        Self { by_shortcut: by_each.fold(f64::INFINITY, f64::min), ..on_foot }
    }

    #[inline(always)]
    pub(super) fn from(&self, cell: Cell) -> f64 {
        let gap = |at: usize, first: usize, last: usize| first.saturating_sub(at) + at.saturating_sub(last);
        let on_foot =
            self.across(gap(cell.row, self.first.row, self.last.row), gap(cell.col, self.first.col, self.last.col));
        if on_foot < self.by_shortcut { on_foot } else { self.by_shortcut }
    }

    #[inline(always)]
    fn across(&self, rows: usize, cols: usize) -> f64 {
        self.scale * (f64::from(rows.max(cols) as u32) + self.slant * f64::from(rows.min(cols) as u32))
    }
}
