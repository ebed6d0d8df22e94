//! How a path may move.

use super::Brush;
use crate::grid::Cell;

/// Which cells are next to a cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbours {
    /// Those that share a side.
    #[default]
    Four,
    /// Those that share a side or a corner.
    Eight,
    /// Those, and a knight's moves, with [`Metric::Distance`] only. Patches are as under `Eight`.
    Sixteen,
}

impl Neighbours {
    /// Each move as `(down, right)`: sides, then corners, then knight's moves. Move `i ^ 1` undoes move `i`.
    #[inline]
    pub(crate) fn steps(self) -> &'static [(isize, isize)] {
        #[rustfmt::skip]
        const STEPS: [(isize, isize); 16] = [
            (0, 1), (0, -1), (1, 0), (-1, 0),
            (1, 1), (-1, -1), (1, -1), (-1, 1),
            (1, 2), (-1, -2), (1, -2), (-1, 2), (2, 1), (-2, -1), (2, -1), (-2, 1),
        ];
        &STEPS[..self.count()]
    }

    /// The position in [`steps`](Self::steps) of the move between two cells, which must be one of the sixteen.
    #[inline]
    pub(crate) fn number_of(from: Cell, to: Cell) -> usize {
        const NUMBERS: [[u8; 5]; 5] =
            [[0, 13, 0, 15, 0], [9, 5, 3, 7, 11], [0, 1, 0, 0, 0], [10, 6, 2, 4, 8], [0, 14, 0, 12, 0]];
        NUMBERS[to.row + 2 - from.row][to.col + 2 - from.col].into()
    }

    /// 4, 8 or 16.
    #[inline]
    pub fn count(self) -> usize {
        match self {
            Self::Four => 4,
            Self::Eight => 8,
            Self::Sixteen => 16,
        }
    }

    /// Whether land that touches at a corner is one patch.
    #[inline]
    pub(crate) fn diagonal(self) -> bool {
        self != Self::Four
    }
}

/// How many barrier corners a diagonal step may pass.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Corners {
    /// Two, as in GRASS and scikit-image.
    Squeeze,
    /// One, so that a diagonal fence does not leak.
    #[default]
    Graze,
    /// None, as in the Moving AI benchmarks.
    Avoid,
}

impl Corners {
    /// Whether a diagonal step may pass between two cells, given which of them are barriers.
    #[inline]
    pub(crate) fn allow(self, one: bool, other: bool) -> bool {
        match self {
            Self::Squeeze => true,
            Self::Graze => !(one && other),
            Self::Avoid => !(one || other),
        }
    }
}

/// What a path costs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// The sum of its cells, the first included.
    #[default]
    Cells,
    /// The sum, over its steps, of the step's length times the mean cost of its two cells (four, for a knight's move).
    Distance,
}

/// Every rule on moves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moves {
    /// Which steps there are.
    pub neighbours: Neighbours,
    /// Which diagonal steps barriers forbid.
    pub corners: Corners,
    /// What steps cost.
    pub metric: Metric,
    /// The most jumps in a route, by portals and shortcuts together.
    pub max_jumps: Option<usize>,
    /// The most that one portal jump spans, as a Manhattan distance: rows plus columns.
    pub jump_range: Option<usize>,
    /// How wide a path is.
    pub brush: Brush,
    /// A cut of width 1 is not the same as one of no width: its sides may not touch at a corner.
    pub(crate) is_brush_given: bool,
}

/// The two cells beside a diagonal step, or that a knight's move passes through, as offsets from its start.
#[inline]
pub(crate) fn passed((down, right): (isize, isize)) -> [(isize, isize); 2] {
    let half_down = down / 2;
    let half_right = right / 2;
    if half_down == 0 && half_right == 0 {
        [(0, right), (down, 0)]
    } else {
        [(half_down, half_right), (down - half_down, right - half_right)]
    }
}
