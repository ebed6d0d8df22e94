//! Pinch points: the cells that carry more current than any other near them.
//!
//! The grid is cut into tiles. A tile's greatest cell is a pinch point if none of the eight tiles around has a greater.

use std::cmp::Reverse;

use landbridge::{Cell, Grid, Shape};

/// Along the grid's longer side.
const TILES: usize = 60;
const MOST_LISTED: usize = 50;
/// Currents are compared in so many steps up to the greatest, so that the solver's last digits break no tie.
const STEPS: f64 = 1e5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Part of a large node, which shows the whole node's current.
    Merged,
    /// Part of a small place. Current crowds around it whatever the landscape, so it hides the cells near it.
    Terminal,
    Ordinary,
}

/// A cell after its level of current, so that the greatest is the first of the highest.
type Peak = (u64, Role, Reverse<Cell>);

pub(super) fn tile_side(shape: Shape) -> usize {
    shape.rows().max(shape.cols()).div_ceil(TILES)
}

/// The pinch points with their current, the greatest first. `max` is the greatest current of any cell.
pub(super) fn crowded_cells(current: &Grid, max: f64, role: impl Fn(Cell) -> Role) -> Vec<(Cell, f64)> {
    let (shape, side) = (current.shape(), tile_side(current.shape()));
    let [down, across] = [shape.rows(), shape.cols()].map(|length| length.div_ceil(side));
    let mut greatest = vec![vec![None::<Peak>; across]; down];
    for cell in shape.cells() {
        let level = (current.value(cell).unwrap_or(0.0) / max * STEPS).round() as u64;
        let best = &mut greatest[cell.row / side][cell.col / side];
        if level >= best.map_or(1, |(most, ..)| most) && role(cell) != Role::Merged {
            *best = Some((level, role(cell), Reverse(cell))).max(*best);
        }
    }
    let around = |at: usize, count: usize| at.saturating_sub(1)..count.min(at + 2);
    let mut peaks = Vec::new();
    for (row, col) in (0..down).flat_map(|row| (0..across).map(move |col| (row, col))) {
        let near = greatest[around(row, down)].iter().flat_map(|line| &line[around(col, across)]);
        peaks.extend(greatest[row][col].filter(|own| own.1 == Role::Ordinary && near.max() == Some(&Some(*own))));
    }
    peaks.sort_unstable_by_key(|&peak| Reverse(peak));
    let with_current = |&(_, _, Reverse(cell)): &Peak| Some((cell, current.value(cell)?));
    peaks.iter().take(MOST_LISTED).filter_map(with_current).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pinch_point_is_a_peak_that_no_terminal_explains() {
        let current = Grid::from_rows(&[[1.0, 0.7, 0.3, 0.6, 0.6, 0.2, 0.9, 5.0, 0.1, f64::NAN, 0.0]]).unwrap();
        let role = |cell: Cell| match cell.col {
            0 => Role::Terminal,
            7 => Role::Merged,
            _ => Role::Ordinary,
        };
        let found = crowded_cells(&current, 5.0, role);
        assert_eq!(found, [(Cell::new(0, 6), 0.9), (Cell::new(0, 3), 0.6), (Cell::new(0, 8), 0.1)]);
    }
}
