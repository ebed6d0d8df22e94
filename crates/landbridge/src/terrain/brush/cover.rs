//! Where a brush fits, where it starts and ends, and what it covers.

use std::sync::{Arc, OnceLock};

use super::{Brush, Span};
use crate::grid::{Grid, Mask, Reach, Run, Shape};
use crate::terrain::{Costs, Derived, Moves, Neighbours, Place, Terrain};
use crate::{Control, Result, Setting, message};

impl Brush {
    /// The positions at which it stays on the grid and holds no cell of `obstacles`: an erosion of the other cells.
    pub(crate) fn clear_of(self, obstacles: &Mask, control: &Control) -> Result<Mask> {
        let shape = obstacles.shape();
        control.reserve(2 * size_of_val(obstacles.words()) as u64)?;
        let mut clear = Mask::new(shape);
        if self.exceeds(shape) {
            return Ok(clear);
        }
        for row in self.before()..shape.rows() - self.after() {
            clear.insert_run(Run::new(row, self.before()..shape.cols() - self.after()));
        }
        if obstacles.any() {
            let blocked = spread(obstacles, self.spans().map(Span::mirrored).collect(), control)?;
            clear.combine(&blocked, |clear, blocked| clear & !blocked);
        }
        Ok(clear)
    }

    /// The cells that it holds at any of some positions, such as a path's. It takes their runs times the width.
    pub(crate) fn covered_from(self, positions: &Place, shape: Shape) -> Place {
        spread_runs(positions, self.spans(), shape)
    }

    /// Where a path starts or ends for a place: on those of its cells that are in `fits`, or, if none is, wherever the
    /// brush fits and covers one. The place is on the grid, and the result may be empty.
    pub(crate) fn ends(self, place: &Place, fits: &Mask) -> Place {
        let fitting = |place: &Place| Place::from_runs(place.runs().iter().flat_map(|&run| parts_within(run, fits)));
        let own = fitting(place);
        if !own.runs().is_empty() || self.exceeds(fits.shape()) {
            return own;
        }
        fitting(&spread_runs(place, self.spans().map(Span::mirrored), fits.shape()))
    }
}

impl Span {
    /// The positions whose brush holds a cell in this row, from that cell.
    fn mirrored(self) -> Self {
        Self { down: -self.down, first: -self.last, last: -self.first }
    }
}

fn spread(cells: &Mask, spans: Vec<Span>, control: &Control) -> Result<Mask> {
    let reaches_into = |row: usize| {
        let reach = |&Span { down, first, last }| {
            let row = row.checked_add_signed(-down).filter(|&row| row < cells.shape().rows())?;
            Some(Reach { row, first, last })
        };
        spans.iter().filter_map(reach).collect()
    };
    cells.dilated(reaches_into, control)
}

/// The runs are merged each time that they double, so that their memory follows the result's.
fn spread_runs(cells: &Place, spans: impl Iterator<Item = Span>, shape: Shape) -> Place {
    let mut runs = Vec::new();
    let mut merged = cells.runs().len();
    for span in spans {
        runs.extend(cells.runs().iter().filter_map(|run| {
            let row = (run.row as usize).checked_add_signed(span.down).filter(|&row| row < shape.rows())?;
            let start = run.cols().start.saturating_add_signed(span.first);
            Some(Run::new(row, start..run.cols().end.saturating_add_signed(span.last).min(shape.cols())))
        }));
        if runs.len() > 2 * merged + 1024 {
            runs = Place::from_runs(runs).runs().to_vec();
            merged = runs.len();
        }
    }
    Place::from_runs(runs)
}

/// The parts of a run that are in a mask. Neighbouring parts may touch.
fn parts_within(run: Run, mask: &Mask) -> impl Iterator<Item = Run> {
    let words = mask.row(run.row as usize);
    let mut rest = run.cols();
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            let bits = words[rest.start / 64] >> (rest.start % 64);
            if bits == 0 {
                rest.start = (rest.start / 64 + 1) * 64;
                continue;
            }
            let start = rest.start + bits.trailing_zeros() as usize;
            rest.start = start + (bits >> bits.trailing_zeros()).trailing_ones() as usize;
            return (start < rest.end).then(|| Run::new(run.row as usize, start..rest.start.min(rest.end)));
        }
        None
    })
}

impl Terrain<'_> {
    /// Where the brush fits. It refuses the moves that a wide brush cannot make.
    pub(crate) fn fits(&self, control: &Control) -> Result<Mask> {
        self.check_brush(control)?;
        self.moves.brush.clear_of(&self.barrier, control)
    }

    pub(crate) fn check_brush(&self, control: &Control) -> Result<()> {
        let brush = self.moves.brush;
        let width = Setting::new("width");
        if brush.is_wide() && self.has_portals() {
            return Err(control.refusal(message!(width, " above 1 takes no portals: a wide path cannot jump")));
        }
        if brush.is_wide() && self.moves.neighbours == Neighbours::Sixteen {
            let eight = Setting::new("neighbours").is(8);
            return Err(control.refusal(message!(width, " above 1 takes no knight's moves; use ", eight)));
        }
        Ok(())
    }

    /// A terrain one cell wide with the same moves, shortcuts and slopes, whose costs are a grid's values. The plain solvers and
    /// `verify` bring means of their own.
    pub(crate) fn narrow_with<'c>(&'c self, costs: &'c Grid, control: &Control) -> Result<Terrain<'c>> {
        let Moves { neighbours, corners, metric, max_jumps, .. } = self.moves;
        let builder = Terrain::builder(costs).costs_from_values().spacing(self.spacing.clone());
        let mut builder = builder.neighbours(neighbours).corners(corners).metric(metric);
        if self.shortcuts.is_some() {
            builder = builder.shortcuts(self.shortcuts().iter().copied()).max_jumps(max_jumps);
        }
        if let Some(slopes) = self.slopes() {
            builder = builder.elevation(&slopes.heights, slopes.gait.walk, Some(slopes.max_slope));
        }
        builder.build(control)
    }

    /// The terrain that the brush's position moves over, one cell wide: a barrier outside `fits`, and elsewhere water
    /// of these costs. Its [`step`](Self::step) gives the brush's moves.
    pub(crate) fn positions<'c>(&self, fits: &Mask, costs: Costs<'c>) -> Terrain<'c> {
        let barrier = fits.complement();
        Terrain {
            land: Arc::new(Mask::new(self.shape())),
            has_barriers: barrier.any(),
            barrier,
            portals: None,
            shortcuts: self.shortcuts.clone(),
            costs,
            cost_range: OnceLock::new(),
            moves: Moves { brush: Brush::default(), ..self.moves },
            spacing: self.spacing.clone(),
            min_patch: None,
            slopes: None,
            room: OnceLock::new(),
            derived: Derived::default(),
        }
    }
}
