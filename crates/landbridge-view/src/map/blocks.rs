//! Scaling a grid down to pixels, each a square block of cells, without holding the grid.

use landbridge::{Cell, Layer, Result, Run, Shape};

/// Cells read from a layer at a time.
const STRIP: usize = if cfg!(test) { 16 } else { 1 << 22 };

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Blocks {
    pub shape: Shape,
    /// Cells along a block's side.
    pub side: usize,
    pub width: usize,
    pub height: usize,
}

/// Which of a block's numbers its pixel takes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pool {
    /// That of its top left cell.
    Corner,
    /// The least, so that a corridor one cell wide is not lost.
    Least,
    /// The greatest, so that a narrow stream of current is not lost.
    Most,
}

impl Blocks {
    pub fn new(shape: Shape, side: usize) -> Self {
        Self { shape, side, width: shape.cols().div_ceil(side), height: shape.rows().div_ceil(side) }
    }

    /// The smallest blocks that make at most `pixels`.
    pub fn at_most(shape: Shape, pixels: usize) -> Self {
        let mut blocks = Self::new(shape, (shape.size() / pixels).isqrt().max(1));
        while blocks.count() > pixels {
            blocks = Self::new(shape, blocks.side + 1);
        }
        blocks
    }

    pub fn count(self) -> usize {
        self.width * self.height
    }

    /// The pixel that holds a cell, if it is on the grid.
    pub fn pixel(self, cell: Cell) -> Option<usize> {
        self.shape.contains(cell).then(|| cell.row / self.side * self.width + cell.col / self.side)
    }

    /// The pixels that hold a run.
    pub fn pixels(self, run: Run) -> impl Iterator<Item = usize> {
        let end = run.cols().end.min(self.shape.cols());
        let first = self.pixel(Cell::new(run.row as usize, run.cols().start));
        first.into_iter().flat_map(move |first| first..first - first % self.width + end.div_ceil(self.side))
    }

    /// A pixel's top left cell.
    pub fn corner(self, pixel: usize) -> Cell {
        Cell::new(pixel / self.width * self.side, pixel % self.width * self.side)
    }

    /// A layer's number for each pixel, or NaN.
    pub fn sample(self, layer: &dyn Layer, pool: Pool) -> Result<Vec<f64>> {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let strip = (STRIP / cols).max(1).next_multiple_of(layer.block_rows());
        let stride = if pool == Pool::Corner { self.side } else { 1 };
        let keep = if pool == Pool::Most { f64::max } else { f64::min };
        let mut numbers = vec![f64::NAN; self.count()];
        for top in (0..rows).step_by(strip) {
            let bottom = rows.min(top + strip);
            if top.next_multiple_of(stride) >= bottom {
                continue;
            }
            let grid = layer.read(top..bottom)?;
            for row in (top.next_multiple_of(stride)..bottom).step_by(stride) {
                let pixels = &mut numbers[row / self.side * self.width..][..self.width];
                for (kept, left) in pixels.iter_mut().zip((0..).step_by(self.side)) {
                    let cells = (left..left + self.side / stride).map(|col| Cell::new(row - top, col));
                    *kept = cells.filter_map(|cell| grid.value(cell)).fold(*kept, keep);
                }
            }
        }
        Ok(numbers)
    }
}

#[cfg(test)]
mod tests {
    use landbridge::Grid;

    use super::*;

    #[test]
    fn blocks_take_their_corner_or_their_least() {
        let grid = Grid::new(7, 5, (0..35).rev().collect::<Vec<u8>>()).unwrap().with_nodata(Some(0.0));
        let blocks = Blocks::new(grid.shape(), 4);
        assert_eq!(blocks.sample(&grid, Pool::Corner).unwrap(), [34.0, 30.0, 14.0, 10.0]);
        assert_eq!(blocks.sample(&grid, Pool::Least).unwrap(), [16.0, 15.0, 1.0, 5.0]);
        assert_eq!(blocks.sample(&grid, Pool::Most).unwrap(), [34.0, 30.0, 14.0, 10.0]);
        assert_eq!(blocks.pixels(Run { row: 5, start: 3, end: 9 }).collect::<Vec<_>>(), [2, 3]);
        assert_eq!((blocks.corner(3), blocks.pixel(Cell::new(0, 5))), (Cell::new(4, 4), None));
    }

    #[test]
    fn blocks_are_as_small_as_the_limit_allows() {
        let side = |rows, cols| Blocks::at_most(Shape::new(rows, cols).unwrap(), 100).side;
        assert_eq!([side(10, 10), side(10, 11), side(30, 30), side(1, 1000)], [1, 2, 3, 10]);
    }
}
