//! A vector file laid on a grid.

use std::ops::Range;

use landbridge::{Control, Message, Run, Shape, message};
use rayon::prelude::*;

use super::VectorFile;
use super::frame::Frame;
use super::geometry::Geometry;
use super::lines::{Band, span};
use crate::error::{Error, Result};
use crate::geo::{Georef, Point, bounds};

/// Geometries laid between two looks at the control.
const BATCH: usize = 1 << 13;

/// The geometries of a [`VectorFile`], counted in the cells of one grid. It takes memory linear in their vertices.
///
/// A point takes its cell, and a line the cells that it passes through, joined side to side. A polygon takes the cells
/// whose centres it holds or, failing any, the cell under a point inside it.
#[derive(Debug)]
pub struct Footprint {
    pub(super) file: VectorFile,
    pub(super) shape: Shape,
    /// In the file's order.
    pub(super) pieces: Vec<Piece>,
    /// Each geometry that has no cell, with its first point as the file gives it.
    pub(super) missed: Vec<(usize, Point)>,
    /// The grid's, in the file's coordinates.
    pub(super) extent: String,
    turn: Point,
}

/// A geometry that has cells. On a lon/lat grid it may have some at each of two turns of longitude.
#[derive(Debug, Clone)]
pub(super) struct Piece {
    pub geometry: usize,
    /// It has no cell outside these.
    pub rows: Range<u32>,
    turns: i8,
    /// The one cell of polygons that hold no centre.
    inner_cell: Option<Run>,
}

impl Footprint {
    pub(super) fn new(mut file: VectorFile, shape: Shape, georef: &Georef, control: &Control) -> Result<Self> {
        control.reserve(file.geometries.bytes() + (file.geometries.len() * size_of::<Piece>()) as u64)?;
        let frame = Frame::new(file.crs.as_ref(), shape, georef)?;
        let (extent, turn) = (frame.extent(), frame.turn());
        let count = file.geometries.len();
        let lay = |(points, is_point): (&mut [Point], bool)| {
            let first = points[0];
            Ok((first, if is_point { frame.lay_point(&mut points[0])? } else { frame.lay(points)? }))
        };
        let mut laid = Vec::with_capacity(count);
        let mut unlaid = file.geometries.each_mut();
        while laid.len() < count {
            control.advance("placing", laid.len(), count)?;
            let batch: Vec<Result<_>> = Vec::from_iter(unlaid.by_ref().take(BATCH)).into_par_iter().map(lay).collect();
            laid.extend(batch.into_iter().collect::<Result<Vec<_>>>()?);
        }
        drop(unlaid);
        drop(frame);

        let mut footprint =
            Self { file, shape, pieces: Vec::new(), missed: Vec::new(), extent, turn: turn.unwrap_or_default() };
        let turns: &[i8] = if turn.is_some() { &[0, 1, -1] } else { &[0] };
        let near = (0..count).into_par_iter().filter(|&index| laid[index].1);
        footprint.pieces = near.flat_map_iter(|index| footprint.pieces_of(index, turns)).collect();
        let mut has_cells = vec![false; count];
        footprint.pieces.iter().for_each(|piece| has_cells[piece.geometry] = true);
        footprint.missed = (0..count).filter(|&index| !has_cells[index]).map(|index| (index, laid[index].0)).collect();
        Ok(footprint)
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
        self.file.notes.iter().cloned().chain(left_out).collect()
    }

    /// Rows and columns that hold all its cells, and perhaps more, or `None` if it has none.
    pub fn bounds(&self) -> Option<[Range<usize>; 2]> {
        let corners = |piece: &Piece| self.turned(piece.geometry, piece.turns, |it| bounds(it.points.iter().copied()));
        let [low, high] = bounds(self.pieces.iter().flat_map(corners));
        let along = |axis: usize, size| span(low[axis], high[axis], size).map(|(a, b)| a as usize..b as usize + 1);
        Some([along(1, self.shape.rows())?, along(0, self.shape.cols())?])
    }

    /// Gives a piece's runs in some rows. With `all_touched`, polygons take every cell that they reach.
    #[inline]
    pub(super) fn draw(&self, piece: &Piece, band: Band, all_touched: bool, add: &mut impl FnMut(Run)) {
        self.turned(piece.geometry, piece.turns, |geometry| {
            geometry.cover(band, add);
            if all_touched {
                geometry.outline(band, add);
            }
        });
        piece.inner_cell.filter(|run| (band.top..band.end).contains(&run.row)).into_iter().for_each(add);
    }

    pub(super) fn blame(&self, cause: String) -> Error {
        Error::file(&self.file.name, cause)
    }

    fn pieces_of(&self, index: usize, turns: &[i8]) -> Vec<Piece> {
        let whole = self.file.geometries.get(index);
        let [low, high] = bounds(whole.points.iter().copied());
        let near = |&turns: &i8| {
            let [right, down] = self.turn.map(|step| f64::from(turns) * step);
            span(low[0] + right, high[0] + right, self.shape.cols())?;
            // An outline is drawn a little inside its polygon, which may be past the other side of a sliver.
            let (first, last) = span(low[1] + down - 1.0, high[1] + down + 1.0, self.shape.rows())?;
            Some(Piece { geometry: index, rows: first..last + 1, turns, inner_cell: None })
        };
        let mut pieces =
            Vec::from_iter(turns[..if whole.is_point() { 1 } else { turns.len() }].iter().filter_map(near));
        if !pieces.iter().any(|piece| self.turned(index, piece.turns, |it| it.covers_any(self.shape))) {
            let inner_cell = |piece: &Piece| self.turned(index, piece.turns, |it| it.inner_cell(self.shape));
            let Some((at, cell)) = pieces.iter().enumerate().find_map(|(at, it)| Some((at, inner_cell(it)?))) else {
                return Vec::new();
            };
            pieces[at].inner_cell = Some(cell);
        }
        pieces
    }

    #[inline]
    fn turned<T>(&self, index: usize, turns: i8, work: impl FnOnce(Geometry) -> T) -> T {
        let mut geometry = self.file.geometries.get(index);
        let moved: Vec<Point>;
        if turns != 0 {
            let [right, down] = self.turn.map(|step| f64::from(turns) * step);
            moved = geometry.points.iter().map(|[x, y]| [x + right, y + down]).collect();
            geometry.points = &moved;
        }
        work(geometry)
    }
}
