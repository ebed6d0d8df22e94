//! Keeping a wide path's room right when one cell changes.

use std::sync::Arc;

use super::{BrushSums, Room};
use crate::grid::{Cell, Run, word_spans};
use crate::terrain::tiles::Content;
use crate::terrain::{Kind, Terrain};
use crate::{Error, Result};

/// Mending visits the square of the width, so the room of a wider brush is found again when it is next needed.
const WIDEST_MENDED: usize = if cfg!(test) { 4 } else { 32 };

impl Terrain<'_> {
    pub(in crate::terrain) fn refit_brush_around(&mut self, changed: Cell) {
        let Some(mut room) = self.room.take() else { return };
        // Without a room, the next question finds any fault again, and tells of it.
        let can_mend = self.moves.brush.width() <= WIDEST_MENDED && room.fits_somewhere && !self.has_portals();
        if can_mend && self.refit(Arc::make_mut(&mut room), changed).is_ok() {
            self.room = room.into();
        }
    }

    /// Measures again each position whose block holds a cell.
    fn refit(&self, room: &mut Room, changed: Cell) -> Result<()> {
        let (shape, brush) = (self.shape(), self.moves.brush);
        let around = |at: usize, side: usize| {
            at.saturating_sub(brush.after()).max(brush.before())..(at + brush.before() + 1).min(side - brush.after())
        };
        let cols = around(changed.col, shape.cols());
        let count = brush.count() as f64;
        let mut summer = self.needs_means().then(|| BrushSums::new(self));
        let mut sums = [count; WIDEST_MENDED];
        for row in around(changed.row, shape.rows()) {
            if let Some(summer) = &mut summer {
                summer.along(Run::new(row, cols.clone()), &mut sums[..cols.len()]);
            }
            for (at, sum) in Run::new(row, cols.clone()).cells().zip(sums) {
                if !self.is_clear_at(at) {
                    room.fits.remove(at);
                    room.positions.put(at, Content::BARRIER)?;
                } else if sum.is_finite() {
                    room.fits.insert(at);
                    room.positions.put(at, Content { kind: Kind::Water, cost: sum / count, portal: None })?;
                } else {
                    return Err(Error::overflow());
                }
            }
        }
        room.fits_somewhere = room.positions.has_open_cell();
        Ok(())
    }

    /// Whether the brush holds no barrier at a position where it stays on the grid.
    fn is_clear_at(&self, at: Cell) -> bool {
        self.moves.brush.spans().all(|span| {
            let words = self.barrier.row(at.row.wrapping_add_signed(span.down));
            let cols = at.col.wrapping_add_signed(span.first)..at.col.wrapping_add_signed(span.last + 1);
            word_spans(cols).all(|(word, bits)| words[word] & bits == 0)
        })
    }
}
