//! Wide paths: where the brush fits and what it costs, worked out apart from the solvers' own ways.

use std::ops::Range;

use super::route::Price;
use super::{Checked, Judge, distinct, require, same_cost};
use crate::grid::{Cell, Grid, Mask, Run};
use crate::terrain::{BrushShape, Kind, Metric, Place};
use crate::{Setting, message};

impl Judge<'_> {
    /// Runs a check of places' paths on the terrain that the brush's position moves over, with where they end there.
    pub(super) fn on_positions<T>(
        &self,
        places: &[&Place],
        check: impl FnOnce(&Judge, &[Place]) -> Checked<T>,
    ) -> Checked<T> {
        self.terrain.check_brush(self.control)?;
        let means = self.brush_means()?;
        let control = &self.control.holding(8 * means.shape().size() as u64);
        let terrain = &self.terrain.narrow_with(&means, control)?;
        let ends: Vec<_> = places.iter().map(|place| self.brush_ends(place, terrain.barriers())).collect();
        check(&Judge { terrain, control }, &ends)
    }

    /// [`on_positions`](Self::on_positions) for a surface, which has no swept cost.
    pub(super) fn on_means(&self, places: &[&Place], check: impl FnOnce(&Judge, &[Place]) -> Checked) -> Checked {
        if self.terrain.moves().metric != Metric::Distance {
            let [width, metric] = [Setting::new("width"), Setting::new("metric").is("distance")];
            return Err(self.control.refusal(message!("a surface with ", width, " above 1 needs ", metric)).into());
        }
        self.on_positions(places, check)
    }

    pub(super) fn wide_route(&self, ends: [&Place; 2], cost: Option<f64>, path: &[Cell], jumps: usize) -> Checked {
        self.on_positions(&ends, |narrow, ends| match cost {
            Some(cost) => self.wide_path(narrow, [&ends[0], &ends[1]], cost, path, jumps),
            None => narrow.no_route(&ends[0], &ends[1], path),
        })
    }

    /// `narrow` is the terrain that the brush's position moves over, and the places are where it may start and end.
    pub(super) fn wide_path(
        &self,
        narrow: &Judge,
        [from, to]: [&Place; 2],
        cost: f64,
        path: &[Cell],
        jumps: usize,
    ) -> Checked {
        for &cell in path.iter().filter(|&&cell| self.terrain.shape().contains(cell)) {
            require!(narrow.terrain.kind(cell) != Kind::Barrier, "the brush does not fit at {cell}");
        }
        let Price { whole: mut price, fares } = narrow.price_of_path(from, to, path, jumps)?;
        if self.terrain.moves().metric == Metric::Cells {
            price = self.held_along(path).cells().map(|cell| self.terrain.cost(cell)).sum::<f64>() + fares;
        }
        require!(same_cost(cost, price), "the path costs {}, not {cost}", price.abs());
        Ok(())
    }

    /// `cells` must be the water that the brush holds at some position of `path`.
    pub(super) fn covered(&self, path: &[Cell], cells: &[Cell]) -> Checked {
        let shape = self.terrain.shape();
        for &cell in path {
            require!(shape.contains(cell), "{cell} is off the grid");
        }
        let (listed, held) = (distinct(shape, cells.iter().copied())?, self.held_along(path));
        for cell in held.cells().filter(|&cell| self.terrain.kind(cell) == Kind::Water) {
            require!(listed.contains(cell), "the path covers the water at {cell}, which is not among its cells");
        }
        for &cell in cells {
            require!(held.contains(cell), "the path does not cover {cell}");
            require!(self.terrain.kind(cell) == Kind::Water, "{cell} is not water");
        }
        Ok(())
    }

    /// The columns of its block that the brush keeps in each row. There are none if the grid cannot hold the block.
    pub(super) fn brush_rows(&self) -> Vec<Range<usize>> {
        let (brush, shape) = (self.terrain.moves().brush, self.terrain.shape());
        let width = if brush.width() <= shape.rows().min(shape.cols()) { brush.width() } else { 0 };
        let from_middle = |at: usize| at as f64 + 0.5 - width as f64 / 2.0;
        let kept = |row| {
            let is_outside = |&col: &usize| from_middle(row).hypot(from_middle(col)) > width as f64 / 2.0;
            let inset = if brush.shape() == BrushShape::Disc { (0..width).take_while(is_outside).count() } else { 0 };
            inset..width - inset
        };
        (0..width).map(kept).collect()
    }

    /// Each position's mean cost, or infinity where the brush does not fit.
    ///
    /// Each row of the grid is summed over ever wider windows, and each width is added to the brushes that have a row
    /// so wide there.
    fn brush_means(&self) -> Checked<Grid<'static>> {
        let shape = self.terrain.shape();
        self.control.reserve(8 * shape.size() as u64)?;
        let mut means = vec![f64::INFINITY; shape.size()];
        let mut spans: Vec<_> = self.brush_rows().into_iter().enumerate().collect();
        spans.sort_by_key(|(_, cols)| cols.len());
        let (width, count) = (spans.len(), spans.iter().map(|(_, cols)| cols.len()).sum::<usize>() as f64);
        let back = width.saturating_sub(1) / 2;
        for row in (0..shape.rows()).take_while(|_| width > 0) {
            self.control.advance("verifying", row, shape.rows())?;
            let costs: Vec<_> = (0..shape.cols()).map(|col| self.terrain.cost(Cell::new(row, col)) / count).collect();
            let mut windows = vec![0.0; shape.cols()];
            let mut summed = 0;
            for (down, cols) in &spans {
                for next in std::mem::replace(&mut summed, cols.len())..cols.len() {
                    windows.iter_mut().zip(&costs[next..]).for_each(|(window, cost)| *window += cost);
                }
                let Some(top) = row.checked_sub(*down).filter(|top| top + width <= shape.rows()) else { continue };
                let means = &mut means[shape.index(Cell::new(top + back, back))..][..=shape.cols() - width];
                for (mean, window) in means.iter_mut().zip(&windows[cols.start..]) {
                    *mean = if *down == 0 { *window } else { *mean + window };
                }
            }
        }
        Ok(Grid::new(shape.rows(), shape.cols(), means)?)
    }

    /// Where a path may start or end for a place, given where the brush does not fit.
    fn brush_ends(&self, place: &Place, unfit: &Mask) -> Place {
        let mut ends = Mask::from_cells(unfit.shape(), place.cells().filter(|&cell| !unfit.contains(cell)));
        if ends.count() == 0 {
            // The brush covers a cell from the positions of the brush turned about that cell.
            let width = self.terrain.moves().brush.width();
            ends = self.stamped(place.cells(), width / 2);
            unfit.cells().for_each(|cell| ends.remove(cell));
        }
        Place::from(&ends)
    }

    fn held_along(&self, path: &[Cell]) -> Mask {
        self.stamped(path.iter().copied(), (self.terrain.moves().brush.width() - 1) / 2)
    }

    /// The cells of the grid under brushes whose blocks start `back` rows above and columns left of some cells.
    pub(super) fn stamped(&self, cells: impl Iterator<Item = Cell>, back: usize) -> Mask {
        let (shape, spans) = (self.terrain.shape(), self.brush_rows());
        let mut stamped = Mask::new(shape);
        for cell in cells {
            for (down, cols) in spans.iter().enumerate() {
                if let Some(row) = (cell.row + down).checked_sub(back).filter(|&row| row < shape.rows()) {
                    let [start, end] = [cols.start, cols.end].map(|col| (cell.col + col).saturating_sub(back));
                    stamped.insert_run(Run::new(row, start..end.min(shape.cols())));
                }
            }
        }
        stamped
    }
}
