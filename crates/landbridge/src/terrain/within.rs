//! The cells within a distance of others, from centre to centre: a threshold on the Euclidean distance transform.

use super::Spacing;
use crate::grid::{Cell, Mask, Reach, Shape};
use crate::{Control, Result};

/// A distance that passes the limit by this share of it has only been rounded.
const ROUNDING: f64 = 1e-9;

impl Spacing {
    /// The cells whose centres are at most `distance` from that of one of `cells`, those included.
    ///
    /// Where cells differ from row to row, the way between two rows is measured by the geometric mean of their widths,
    /// as the haversine formula does. It takes time in proportion to the cells times the rows in the distance, over 64.
    pub(crate) fn within(&self, cells: &Mask, distance: f64, control: &Control) -> Result<Mask> {
        let limit = distance * (1.0 + ROUNDING);
        let length = |cell, step| self.length_from(cell, step).expect("a step has a length");
        if self.is_uniform() {
            let [right, down, diagonal] = [(0, 1), (1, 0), (1, 1)].map(|step| length(Cell::new(0, 0), step));
            return within_ellipses(cells, limit, [right, down, diagonal], control);
        }
        if self.is_by_column() {
            let sides = |col| [(1, 0), (0, 1)].map(|step| length(Cell::new(0, col), step));
            return transposed(&within_by_row(&transposed(cells)?, limit, sides, control)?);
        }
        within_by_row(cells, limit, |row| [(0, 1), (1, 0)].map(|step| length(Cell::new(row, 0), step)), control)
    }
}

/// For cells of one shape, which may be sheared, with these lengths of their steps.
fn within_ellipses(cells: &Mask, limit: f64, [right, down, diagonal]: [f64; 3], control: &Control) -> Result<Mask> {
    // Each row lies `height` below the one before, and `slant` columns to its right.
    let along = if right > 0.0 { (diagonal.powi(2) - right.powi(2) - down.powi(2)) / (2.0 * right) } else { 0.0 };
    let height = (down.powi(2) - along.powi(2)).max(0.0).sqrt();
    let slant = if right > 0.0 { along / right } else { 0.0 };
    let rows = cells.shape().rows();
    let farthest = if height > 0.0 { ((limit / height) as usize).min(rows) } else { rows };
    let reaches_into = |row: usize| {
        let reach = |other: usize| {
            let below = row as f64 - other as f64;
            reach_of(other, -below * slant, limit, below.abs() * height, right)
        };
        (row.saturating_sub(farthest)..rows.min(row + farthest + 1)).map(reach).collect()
    };
    cells.dilated(reaches_into, control)
}

/// `sides(row)` is the width of a row's cells, and the way from it to the next row.
fn within_by_row(
    cells: &Mask,
    limit: f64,
    sides: impl Fn(usize) -> [f64; 2] + Sync,
    control: &Control,
) -> Result<Mask> {
    let rows = cells.shape().rows();
    let mut depths = vec![0.0];
    (1..rows).for_each(|row| depths.push(depths[row - 1] + sides(row - 1)[1]));
    let reaches_into = |row: usize| {
        let first = depths.partition_point(|depth| depths[row] - depth > limit);
        let end = depths.partition_point(|depth| depth - depths[row] <= limit);
        let reach = |other: usize| {
            let width = (sides(row)[0] * sides(other)[0]).sqrt();
            reach_of(other, 0.0, limit, (depths[row] - depths[other]).abs(), width)
        };
        (first..end).map(reach).collect()
    };
    cells.dilated(reaches_into, control)
}

/// The columns round `middle` that are within the limit, in a row that lies `apart` and has cells of this `width`.
fn reach_of(row: usize, middle: f64, limit: f64, apart: f64, width: f64) -> Reach {
    let half = if width > 0.0 { ((limit - apart) * (limit + apart)).max(0.0).sqrt() / width } else { f64::INFINITY };
    Reach { row, first: (middle - half).ceil() as isize, last: (middle + half).floor() as isize }
}

fn transposed(mask: &Mask) -> Result<Mask> {
    let shape = Shape::new(mask.shape().cols(), mask.shape().rows())?;
    Ok(Mask::from_cells(shape, mask.cells().map(|cell| Cell::new(cell.col, cell.row))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{on_every_backend, pick, random_shape};

    /// Measures from every cell to every other.
    fn plain(cells: &Mask, distance: f64, between: impl Fn(Cell, Cell) -> f64) -> Mask {
        Mask::from_fn(cells.shape(), |cell| cells.cells().any(|other| between(cell, other) <= distance * (1.0 + 1e-9)))
    }

    fn apart(one: usize, other: usize) -> f64 {
        one as f64 - other as f64
    }

    #[test]
    fn every_shape_of_cell_agrees_with_measuring_each_pair() {
        on_every_backend(|rng| {
            for _ in 0..300 {
                let shape = random_shape(rng, 14);
                let share = 0.1 * rng.f64().powi(2);
                let cells = Mask::from_fn(shape, |_| rng.f64() < share);
                let distance = pick(rng, [0.0, 1.0, 2.0, 2.5, 5.0, 13.0, 70.0, 1e300]);
                let found = |spacing: Spacing| spacing.within(&cells, distance, &Control::default()).unwrap();

                let steps = [[1.0, 0.0, 0.0, 1.0], [2.0, 0.0, 0.0, -0.7], [0.6, 0.8, -0.8, 0.6], [1.0, 0.3, 9.0, -0.4]];
                let [right_x, right_y, down_x, down_y] = pick(rng, steps);
                let sheared = |a: Cell, b: Cell| {
                    let (rows, cols) = (apart(a.row, b.row), apart(a.col, b.col));
                    (cols * right_x + rows * down_x).hypot(cols * right_y + rows * down_y)
                };
                let spacing = Spacing::uniform((right_x, right_y), (down_x, down_y), None);
                assert_eq!(found(spacing), plain(&cells, distance, sheared), "{right_x} {down_x} {distance}");

                let widths = Vec::from_iter((0..shape.rows().max(shape.cols())).map(|_| f64::from(rng.u8(..7)) / 2.0));
                let narrowing = |[a, b]: [usize; 2], across: f64| {
                    (1.5 * apart(a, b)).hypot(across * (widths[a] * widths[b]).sqrt())
                };
                let length =
                    |line: usize, along: isize, onward: isize| (1.5 * onward as f64).hypot(along as f64 * widths[line]);
                let by_row = Spacing::by_row(shape.rows(), |row, (down, right)| length(row, right, down), |_| 1.0);
                assert_eq!(
                    found(by_row),
                    plain(&cells, distance, |a, b| narrowing([a.row, b.row], apart(a.col, b.col)))
                );
                let by_column =
                    Spacing::by_column(shape.cols(), |col, (down, right)| length(col, down, right), |_| 1.0);
                assert_eq!(
                    found(by_column),
                    plain(&cells, distance, |a, b| narrowing([a.col, b.col], apart(a.row, b.row)))
                );
            }
        });
    }
}
