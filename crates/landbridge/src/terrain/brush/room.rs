//! The room that a wide path has, which a terrain works out once and keeps.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::BrushSums;
use crate::grid::{Cell, Mask, Run, bytes_for, strips, zeroed};
use crate::terrain::{Costs, Metric, Place, Terrain};
use crate::{Control, Error, Result};

/// Means are made in bands of about this many columns, so that the lines of one brush stay in the cache.
const BAND: usize = if cfg!(test) { 5 } else { 512 };

#[derive(Debug, Clone)]
pub(crate) struct Room {
    pub fits: Mask,
    pub fits_somewhere: bool,
    /// What the brush's position moves over. Under [`Metric::Distance`], each cell costs the mean of the brush there.
    pub positions: Terrain<'static>,
}

impl Terrain<'_> {
    /// Whether the brush fits anywhere: on the grid, and clear of barriers.
    ///
    /// The first question about a wide path finds where it does, and under [`Metric::Distance`] its mean cost there,
    /// which takes 8 bytes a cell unless all cells cost 1. The terrain keeps both.
    pub fn has_room(&self, control: &Control) -> Result<bool> {
        Ok(self.room(control)?.fits_somewhere)
    }

    /// Where a path starts or ends for a place: on those of its cells where the brush fits or, if it fits on none of
    /// them, wherever it fits and covers one. The result may be empty.
    pub fn ends(&self, place: &Place, control: &Control) -> Result<Place> {
        place.check(self.shape())?;
        Ok(self.moves.brush.ends(place, &self.room(control)?.fits))
    }

    /// The cells of the grid that the brush holds at any of some positions, such as a route's.
    pub fn covered(&self, positions: &[Cell]) -> Place {
        let brush = self.moves.brush;
        if brush.exceeds(self.shape()) {
            return Place::from_cells([]);
        }
        brush.covered_from(&Place::from_cells(positions.iter().copied()), self.shape())
    }

    pub(crate) fn room(&self, control: &Control) -> Result<&Room> {
        if let Some(room) = self.room.get() {
            return Ok(room);
        }
        control.reserve(self.bytes_of_room())?;
        let fits = self.fits(control)?;
        let fits_somewhere = fits.any();
        let costs = match fits_somewhere && self.needs_means() {
            true => Costs::Double(self.means(&fits, control)?.into()),
            false => Costs::Unit,
        };
        // The work is shared between threads, so it cannot be done while the cell is locked.
        Ok(self.room.get_or_init(|| Arc::new(Room { positions: self.positions(&fits, costs), fits, fits_somewhere })))
    }

    pub(crate) fn bytes_of_room(&self) -> u64 {
        let means = if self.needs_means() { bytes_for::<f64>(self.shape().size()) } else { 0 };
        means + 3 * size_of_val(self.barrier.words()) as u64
    }

    pub(super) fn needs_means(&self) -> bool {
        let is_even = || matches!(self.costs, Costs::Unit) && !self.has_land();
        self.moves.brush.is_wide() && self.moves.metric == Metric::Distance && !is_even()
    }

    /// The mean cost under the brush at each cell where it fits.
    fn means(&self, fits: &Mask, control: &Control) -> Result<Vec<f64>> {
        let (shape, brush) = (self.shape(), self.moves.brush);
        let count = brush.count() as f64;
        let height = strips::height(shape);
        let band = BAND.max(2 * brush.width());
        let last_col = shape.cols() - brush.after();
        let done = AtomicUsize::new(0);
        let mut means = zeroed(shape.size());
        let jobs = strips::of(shape, height).zip(means.chunks_mut(height * shape.cols()));
        let outcomes = strips::map(jobs, |(rows, means)| {
            let mut sums = BrushSums::new(self);
            let mut has_infinity = false;
            for left in (brush.before()..last_col).step_by(band) {
                control.advance("measuring the brush", done.load(Ordering::Relaxed), shape.rows())?;
                let cols = left..last_col.min(left + band);
                for row in rows.start.max(brush.before())..rows.end.min(shape.rows() - brush.after()) {
                    let means = &mut means[(row - rows.start) * shape.cols()..][cols.clone()];
                    sums.along(Run::new(row, cols.clone()), means);
                    for mean in means {
                        *mean /= count;
                        has_infinity |= *mean == f64::INFINITY;
                    }
                }
            }
            done.fetch_add(rows.len(), Ordering::Relaxed);
            // Where the brush fits, only overflow makes a sum infinite.
            let mut fitting = rows.clone().flat_map(|row| fits.runs_in(row));
            let overflows =
                |run: Run| means[(run.row as usize - rows.start) * shape.cols()..][run.cols()].contains(&f64::INFINITY);
            if has_infinity && fitting.any(overflows) { Err(Error::overflow()) } else { Ok(()) }
        });
        outcomes.into_iter().collect::<Result<()>>()?;
        Ok(means)
    }
}
