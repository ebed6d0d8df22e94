//! The rules on steps, stated again apart from the solvers' own.

use super::Judge;
use crate::grid::Cell;
use crate::terrain::{Corners, Metric, Neighbours, Walk};

impl Judge<'_> {
    /// The cells that share a side with a cell or, with more than four neighbours, a corner.
    pub(super) fn touching(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        const AROUND: [(isize, isize); 8] = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
        let shape = self.terrain.shape();
        let count = self.terrain.moves().neighbours.count();
        AROUND.into_iter().take(count).filter_map(move |offset| shape.step(cell, offset))
    }

    /// Every allowed step from a cell, with its cost.
    pub(super) fn steps(&self, from: Cell) -> impl Iterator<Item = (Cell, f64)> {
        self.within_a_step(from).filter_map(move |to| Some((to, self.step_cost(from, to)?)))
    }

    /// The cells that a step would lead to, if nothing forbade it.
    #[inline]
    pub(super) fn within_a_step(&self, from: Cell) -> impl Iterator<Item = Cell> + use<> {
        const KNIGHT: [(isize, isize); 8] = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
        let knights = if self.terrain.moves().neighbours == Neighbours::Sixteen { &KNIGHT[..] } else { &[] };
        let shape = self.terrain.shape();
        self.touching(from).chain(knights.iter().filter_map(move |&offset| shape.step(from, offset)))
    }

    /// What a path pays to begin at a cell.
    pub(super) fn start_cost(&self, cell: Cell) -> f64 {
        if self.terrain.moves().metric == Metric::Cells { self.terrain.cost(cell) } else { 0.0 }
    }

    /// What a step adds to a path, if it is allowed.
    pub(super) fn step_cost(&self, from: Cell, to: Cell) -> Option<f64> {
        let moves = self.terrain.moves();
        let cost = |row, col| self.terrain.cost(Cell::new(row, col));
        // A midpoint never overflows, so a mean is infinite only if one of its cells is a barrier.
        let ends = cost(from.row, from.col).midpoint(cost(to.row, to.col));
        let (middle_row, middle_col) = ((from.row + to.row) / 2, (from.col + to.col) / 2);
        let mean = match (from.row.abs_diff(to.row), from.col.abs_diff(to.col), moves.neighbours) {
            (0, 1, _) | (1, 0, _) => ends,
            (1, 1, Neighbours::Eight | Neighbours::Sixteen) => {
                let blocked =
                    [cost(from.row, to.col), cost(to.row, from.col)].into_iter().filter(|cost| cost.is_infinite());
                match (moves.corners, blocked.count()) {
                    (Corners::Avoid, 1..) | (Corners::Graze, 2) => return None,
                    _ => ends,
                }
            }
            (1, 2, Neighbours::Sixteen) => ends.midpoint(cost(from.row, middle_col).midpoint(cost(to.row, middle_col))),
            (2, 1, Neighbours::Sixteen) => ends.midpoint(cost(middle_row, from.col).midpoint(cost(middle_row, to.col))),
            _ => return None,
        };
        if mean.is_infinite() || self.is_too_steep(from, to) {
            return None;
        }
        match moves.metric {
            Metric::Cells => Some(cost(to.row, to.col)),
            Metric::Distance if mean == 0.0 => Some(0.0),
            Metric::Distance => Some(self.time(from, to).or_else(|| self.length(from, to))? * mean),
        }
    }

    fn length(&self, from: Cell, to: Cell) -> Option<f64> {
        let offset = (to.row as isize - from.row as isize, to.col as isize - from.col as isize);
        self.terrain.spacing().length_from(from, offset)
    }

    /// A step's level length and its rise, where there are heights.
    fn run_and_rise(&self, from: Cell, to: Cell) -> Option<(f64, f64)> {
        let rise = self.terrain.height(to)? - self.terrain.height(from)?;
        Some((self.length(from, to)?, rise))
    }

    pub(super) fn is_too_steep(&self, from: Cell, to: Cell) -> bool {
        let Some(most) = self.terrain.slopes().map(|slopes| slopes.max_slope).filter(|&most| most < 90.0) else {
            return false;
        };
        self.run_and_rise(from, to).is_some_and(|(run, rise)| rise.abs().atan2(run).to_degrees() > most + most * 1e-9)
    }

    /// A step's seconds, where there are heights.
    fn time(&self, from: Cell, to: Cell) -> Option<f64> {
        let walk = self.terrain.slopes()?.gait.walk;
        let (run, rise) = self.run_and_rise(from, to).filter(|&(run, _)| run > 0.0)?;
        Some(match walk {
            Walk::Tobler => run * 3.6 / 6.0 * (3.5 * (rise / run + 0.05).abs()).exp(),
            Walk::Langmuir if rise >= 0.0 => 0.72 * run + 6.0 * rise,
            Walk::Langmuir if -rise <= 0.2125 * run * (1.0 + 1e-9) => 0.72 * run - 1.9998 * -rise,
            Walk::Langmuir => 0.72 * run + 1.9998 * -rise,
        })
    }

    /// What a jump costs of itself, if there is one: nothing between portals, and otherwise a shortcut's cost.
    pub(super) fn fare(&self, from: Cell, to: Cell) -> Option<f64> {
        if self.is_portal_jump(from, to) { Some(0.0) } else { self.terrain.shortcut(from, to) }
    }

    /// Where each shortcut from a cell leads, with what it adds to a path.
    pub(super) fn shortcuts(&self, from: Cell) -> impl Iterator<Item = (Cell, f64)> {
        let all = self.terrain.shortcuts();
        let own = all[all.partition_point(|it| it.from < from)..].iter().take_while(move |it| it.from == from);
        own.filter(|it| self.terrain.cost(it.to).is_finite()).map(|it| (it.to, it.cost + self.start_cost(it.to)))
    }

    pub(super) fn is_portal_jump(&self, from: Cell, to: Cell) -> bool {
        let in_range = self.terrain.moves().jump_range.is_none_or(|range| from.span(to) <= range);
        from != to
            && in_range
            && self.terrain.portal_group(from).is_some_and(|group| self.terrain.portal_group(to) == Some(group))
    }
}
