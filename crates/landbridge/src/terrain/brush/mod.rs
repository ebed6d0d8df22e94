//! The cells that a wide path holds at each of its positions.

mod cover;
mod refit;
mod room;
mod sums;
#[cfg(test)]
mod tests;

pub(super) use room::Room;
pub(crate) use sums::{BrushSums, Crescents};

use crate::error::{Result, refuse};
use crate::grid::Shape;

/// Which cells of its block a [`Brush`] keeps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BrushShape {
    /// Those whose centres are within half the width of the block's centre.
    #[default]
    Disc,
    /// All of them.
    Square,
}

/// The cells that a wide path holds around each of its positions. The default is one cell.
///
/// Its block is `width` cells a side, and starts `(width - 1) / 2` rows above and columns left of the position. It
/// *fits* where it holds no barrier and stays on the grid.
///
/// ```
/// use landbridge::{Brush, BrushShape};
///
/// assert_eq!(Brush::new(5, BrushShape::Disc)?.count(), 21);
/// assert_eq!(Brush::new(5, BrushShape::Square)?.count(), 25);
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias("structuring element", "clearance", "width"))]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Brush {
    width: u32,
    shape: BrushShape,
}

/// One row of a brush: the columns from `first` to `last` right of its position, `down` rows below it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub down: isize,
    pub first: isize,
    pub last: isize,
}

impl Default for Brush {
    fn default() -> Self {
        Self { width: 1, shape: BrushShape::Disc }
    }
}

impl Brush {
    /// Refuses a width of 0, and one past [`Shape::MAX_SIDE`].
    pub fn new(width: usize, shape: BrushShape) -> Result<Self> {
        if !(1..=Shape::MAX_SIDE).contains(&(width as u64)) {
            refuse!("a width is from 1 to {} cells, not {width}", Shape::MAX_SIDE);
        }
        Ok(Self { width: width as u32, shape })
    }

    /// The cells along a side of its block.
    #[inline]
    pub fn width(self) -> usize {
        self.width as usize
    }

    /// Which cells of the block it keeps.
    pub fn shape(self) -> BrushShape {
        self.shape
    }

    /// Whether it is more than one cell.
    #[inline]
    pub fn is_wide(self) -> bool {
        self.width > 1
    }

    /// The number of its cells.
    pub fn count(self) -> u64 {
        self.spans().map(|span| (span.last - span.first + 1) as u64).sum()
    }

    /// The rows of its block above its position, and the columns to the left.
    #[inline]
    pub(crate) fn before(self) -> usize {
        (self.width() - 1) / 2
    }

    /// The rows of its block below its position, and the columns to the right.
    #[inline]
    pub(crate) fn after(self) -> usize {
        self.width() / 2
    }

    /// Whether its block is too large for a grid. Ask this before listing its rows, which may be very many.
    pub(crate) fn exceeds(self, shape: Shape) -> bool {
        self.width() > shape.rows().min(shape.cols())
    }

    /// Its rows, from the top. None is empty, and its columns are the same as its rows.
    pub(crate) fn spans(self) -> impl DoubleEndedIterator<Item = Span> + ExactSizeIterator + Clone {
        let width = u64::from(self.width);
        (0..self.width).map(move |row| {
            // In half cells from the block's centre, every distance is whole.
            let height = (2 * u64::from(row) + 1).abs_diff(width);
            let inset = match self.shape {
                BrushShape::Disc => ((width - (width * width - height * height).isqrt()) / 2) as isize,
                BrushShape::Square => 0,
            };
            let before = self.before() as isize;
            Span { down: row as isize - before, first: inset - before, last: self.after() as isize - inset }
        })
    }

    /// Its cells, as `(down, right)` from its position.
    #[cfg(test)]
    pub(crate) fn offsets(self) -> impl Iterator<Item = (isize, isize)> {
        self.spans().flat_map(|span| (span.first..=span.last).map(move |right| (span.down, right)))
    }

    /// The cells that it holds after a step and did not hold before, as `(down, right)` from where the step ends.
    pub(crate) fn crescent(self, step: (isize, isize)) -> Vec<(isize, isize)> {
        let spans: Vec<_> = self.spans().collect();
        let mut cells = Vec::new();
        for (row, span) in spans.iter().enumerate() {
            let held = row.checked_add_signed(step.0).and_then(|row| spans.get(row));
            let (held_first, held_last) =
                held.map_or((span.last + 1, span.last), |held| (held.first - step.1, held.last - step.1));
            let left = span.first..held_first.min(span.last + 1);
            let right = (held_last + 1).max(span.first)..span.last + 1;
            cells.extend(left.chain(right).map(|right| (span.down, right)));
        }
        cells
    }
}
