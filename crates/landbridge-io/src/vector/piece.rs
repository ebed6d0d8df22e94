//! A geometry as it lies on a grid.

use std::ops::Range;

use landbridge::{Run, Shape};

use super::geometry::Geometry;
use super::lines::{Band, span};
use crate::geo::{Point, bounds};

/// A geometry that has cells. On a lon/lat grid it may have some at each of two turns of longitude.
#[derive(Debug, Clone)]
pub(super) struct Piece {
    geometry: u32,
    /// It has no cell outside these.
    pub rows: Range<u32>,
    turns: i8,
    /// Whether it is polygons that hold no centre, and take a cell under an inner point.
    takes_inner_cell: bool,
}

impl Piece {
    /// Its geometry's position in the file.
    pub fn geometry(&self) -> usize {
        self.geometry as usize
    }
}

/// The grid that pieces lie on.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ground {
    pub shape: Shape,
    /// What a full turn of longitude adds to a position, where the file may count them in another way than the grid.
    pub turn: Option<Point>,
}

impl Ground {
    /// The pieces of the geometry at `index`, which is counted in cells: none if it misses the grid.
    pub fn pieces_of(self, whole: Geometry, index: usize) -> [Option<Piece>; 3] {
        let [low, high] = bounds(whole.points.iter().copied());
        let near = |turns: i8| {
            let [right, down] = if turns == 0 { [0.0; 2] } else { self.shift(turns).filter(|_| !whole.is_point())? };
            span(low[0] + right, high[0] + right, self.shape.cols())?;
            // An outline is drawn a little inside its polygon, which may be past the other side of a sliver.
            let (first, last) = span(low[1] + down - 1.0, high[1] + down + 1.0, self.shape.rows())?;
            Some(Piece { geometry: index as u32, rows: first..last + 1, turns, takes_inner_cell: false })
        };
        let mut pieces = [0, 1, -1].map(near);
        if !pieces.iter().flatten().any(|piece| self.turned(whole, piece, |it| it.covers_any(self.shape))) {
            let reaches = |piece: &&mut Piece| self.turned(whole, piece, |it| it.inner_cell(self.shape)).is_some();
            let Some(piece) = pieces.iter_mut().flatten().find(reaches) else { return Default::default() };
            piece.takes_inner_cell = true;
        }
        pieces
    }

    /// Gives a piece's runs in some rows. With `all_touched`, polygons take every cell that they reach.
    #[inline]
    pub fn draw(self, whole: Geometry, piece: &Piece, band: Band, all_touched: bool, add: &mut impl FnMut(Run)) {
        self.turned(whole, piece, |geometry| {
            if piece.takes_inner_cell {
                let in_band = |run: &Run| (band.top..band.end).contains(&run.row);
                geometry.inner_cell(self.shape).filter(in_band).into_iter().for_each(&mut *add);
            } else {
                geometry.cover(band, add);
            }
            if all_touched {
                geometry.outline(band, add);
            }
        });
    }

    /// Does some work on a geometry where its piece lies.
    #[inline]
    pub fn turned<T>(self, whole: Geometry, piece: &Piece, work: impl FnOnce(Geometry) -> T) -> T {
        let moved: Vec<Point>;
        let mut geometry = whole;
        if let Some([right, down]) = self.shift(piece.turns).filter(|_| piece.turns != 0) {
            moved = geometry.points.iter().map(|[x, y]| [x + right, y + down]).collect();
            geometry.points = &moved;
        }
        work(geometry)
    }

    fn shift(self, turns: i8) -> Option<Point> {
        Some(self.turn?.map(|step| f64::from(turns) * step))
    }
}
