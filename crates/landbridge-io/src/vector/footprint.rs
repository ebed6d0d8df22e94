//! A vector file laid on a grid.

use std::ops::Range;

use landbridge::{Control, Message, Run, Shape, message};
use rayon::prelude::*;

use super::VectorFile;
use super::frame::Frame;
use super::geometry::{Geometry, Path, Role};
use super::lines::{Band, span};
use super::piece::{Ground, Piece};
use crate::error::{Error, Result};
use crate::geo::{Georef, Point, bounds};

/// Geometries laid between two looks at the control.
const BATCH: usize = 1 << 12;

/// The geometries of a [`VectorFile`], counted in the cells of one grid. It takes memory linear in their vertices.
///
/// A point takes its cell, and a line the cells that it passes through, joined side to side. A polygon takes the cells
/// whose centres it holds or, failing any, the cell under a point inside it.
#[derive(Debug)]
pub struct Footprint {
    pub(super) file: VectorFile,
    pub(super) ground: Ground,
    /// In the file's order.
    pub(super) pieces: Vec<Piece>,
    /// Each geometry that has no cell, with its first point as the file gives it.
    pub(super) missed: Vec<(usize, Point)>,
    /// The grid's, in the file's coordinates.
    pub(super) extent: String,
}

impl Footprint {
    pub(super) fn new(mut file: VectorFile, shape: Shape, georef: &Georef, control: &Control) -> Result<Self> {
        let count = file.geometries.len();
        control.reserve(file.geometries.bytes() + (count * size_of::<Piece>()) as u64)?;
        let frame = Frame::new(file.crs.as_ref(), shape, georef)?;
        let ground = Ground { shape, turn: frame.turn() };
        let lay = |(index, (points, paths)): (usize, (&mut [Point], &[Path]))| {
            let (first, is_point) = (points[0], paths[0].role == Role::Point);
            let is_near = if is_point { frame.lay_point(&mut points[0])? } else { frame.lay(points)? };
            Ok((first, if is_near { ground.pieces_of(Geometry { points, paths }, index) } else { Default::default() }))
        };
        let (mut pieces, mut missed) = (Vec::with_capacity(count), Vec::new());
        let mut unlaid = file.geometries.each_mut().enumerate();
        for done in (0..count).step_by(BATCH) {
            control.advance("placing", done, count)?;
            let batch: Vec<Result<_>> = Vec::from_iter(unlaid.by_ref().take(BATCH)).into_par_iter().map(lay).collect();
            for (laid, index) in batch.into_iter().zip(done..) {
                match laid? {
                    (first, [None, None, None]) => missed.push((index, first)),
                    (_, own) => pieces.extend(own.into_iter().flatten()),
                }
            }
        }
        let extent = frame.extent();
        drop((unlaid, frame));
        Ok(Self { file, ground, pieces, missed, extent })
    }

    /// Fails if the file has geometries, and all miss the grid.
    pub fn check_on_grid(&self) -> Result<()> {
        match self.pieces.is_empty() && !self.missed.is_empty() {
            true => Err(self.blame(format!("all of it is off the grid, which spans {}", self.extent))),
            false => Ok(()),
        }
    }

    /// What was assumed of the file, and what of it was left out.
    pub fn notes(&self) -> Vec<Message> {
        let (name, missed, count) = (&self.file.name, self.missed.len(), self.file.geometries.len());
        let left_out = match missed {
            _ if count == 0 => Some(message!("{name}: it holds no point, line or polygon")),
            0 => None,
            _ if missed == count => Some(message!("{name}: all of it is off the grid, which spans ", &*self.extent)),
            1 => Some(message!("{name}: 1 of its {count} geometries is off the grid")),
            _ => Some(message!("{name}: {missed} of its {count} geometries are off the grid")),
        };
        let datum = self.file.crs.as_ref().and_then(|crs| crs.datum_note(name));
        self.file.notes.iter().cloned().chain(datum).chain(left_out).collect()
    }

    /// Rows and columns that hold all its cells, and perhaps more, or `None` if it has none.
    pub fn bounds(&self) -> Option<[Range<usize>; 2]> {
        let corners = |piece: &Piece| {
            let whole = self.file.geometries.get(piece.geometry());
            self.ground.turned(whole, piece, |geometry| bounds(geometry.points.iter().copied()))
        };
        let [low, high] = bounds(self.pieces.iter().flat_map(corners));
        let along = |axis: usize, size| span(low[axis], high[axis], size).map(|(a, b)| a as usize..b as usize + 1);
        Some([along(1, self.ground.shape.rows())?, along(0, self.ground.shape.cols())?])
    }

    #[inline]
    pub(super) fn draw(&self, piece: &Piece, band: Band, all_touched: bool, add: &mut impl FnMut(Run)) {
        self.ground.draw(self.file.geometries.get(piece.geometry()), piece, band, all_touched, add);
    }

    pub(super) fn blame(&self, cause: String) -> Error {
        Error::file(&self.file.name, cause)
    }
}
