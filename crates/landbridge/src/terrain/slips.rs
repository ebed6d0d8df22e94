//! Where an answer slips diagonally through a line of costly cells, such as a road one cell wide, without paying for
//! it.

use super::{Costs, Kind, Metric, Terrain};
use crate::grid::Cell;

/// Both cells beside a diagonal step must cost more than this many times its more costly end.
const LEAST_RATIO: f64 = 2.0;

/// A diagonal step between two much more costly cells.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Slip {
    /// One end of the step.
    pub from: Cell,
    /// The other end.
    pub to: Cell,
    /// What it would cost to cross the cheaper of the two cells that it passes between, in the units of a path's cost.
    ///
    /// Under [`Metric::Distance`] that is the cell's cost times the length across it: half a step in, and half out.
    /// With heights, it is the time for that length on the level.
    pub avoided: f64,
}

impl Terrain<'_> {
    /// The diagonal steps of a path that pass between two cells, each over twice as costly as either of the step's
    /// ends.
    ///
    /// ```
    /// use landbridge::{Control, Grid, Neighbours, Terrain};
    ///
    /// let road = Grid::from_rows(&[[1, 500], [500, 1]])?;
    /// let terrain = Terrain::builder(&road).costs_from_values().neighbours(Neighbours::Eight);
    /// let slips = terrain.build(&Control::default())?.slips_along(&[(0, 0).into(), (1, 1).into()]);
    /// assert_eq!(slips[0].avoided, 500.0);
    /// # Ok::<(), landbridge::Error>(())
    /// ```
    pub fn slips_along(&self, path: &[Cell]) -> Vec<Slip> {
        if !self.can_slip() {
            return Vec::new();
        }
        path.windows(2).filter_map(|step| self.slip(step[0], step[1])).collect()
    }

    /// The same for the cells of a bridge: the diagonal steps from one to another, or to land, with none beside them.
    pub fn slips_among(&self, built: &[Cell]) -> Vec<Slip> {
        if !self.can_slip() {
            return Vec::new();
        }
        let mut built = built.to_vec();
        built.sort_unstable();
        let is_built = |cell: Cell| built.binary_search(&cell).is_ok();
        let corners = built.iter().flat_map(|&from| {
            let steps = self.moves.neighbours.steps()[4..8].iter();
            steps.filter_map(move |&step| self.slip(from, self.shape().step(from, step)?))
        });
        let joins = |&Slip { from, to, .. }: &Slip| {
            let beside = is_built(Cell::new(from.row, to.col)) || is_built(Cell::new(to.row, from.col));
            !beside && if is_built(to) { from < to } else { matches!(self.kind(to), Kind::Land | Kind::Portal) }
        };
        corners.filter(joins).collect()
    }

    fn can_slip(&self) -> bool {
        // A wide path pays for the cells on both sides of a corner.
        self.moves.neighbours.diagonal() && !matches!(self.costs, Costs::Unit) && !self.moves.brush.is_wide()
    }

    fn slip(&self, from: Cell, to: Cell) -> Option<Slip> {
        if from.row.abs_diff(to.row) != 1 || from.col.abs_diff(to.col) != 1 {
            return None;
        }
        self.step(from, (to.row as isize - from.row as isize, to.col as isize - from.col as isize))?;
        let beside = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
        let cheaper = self.cost(beside[0]).min(self.cost(beside[1]));
        // Between two free cells, ordinary water is no road.
        let paid = self.cost(from).max(self.cost(to));
        let usual = if paid > 0.0 { paid } else { self.cost_range().least };
        (cheaper.is_finite() && cheaper > LEAST_RATIO * usual).then(|| {
            let [one, other] =
                beside.map(|cell| self.cost(cell) * self.length_across(cell, from.min(to).row, from.col.min(to.col)));
            let pace = self.slopes().map_or(1.0, |slopes| slopes.gait.pace(0.0));
            Slip { from, to, avoided: (one.min(other) * pace).min(f64::MAX) }
        })
    }

    /// The length inside a cell of a way round a corner: a step right from `left_col`, and one down from `upper_row`.
    fn length_across(&self, cell: Cell, upper_row: usize, left_col: usize) -> f64 {
        let length = |row, col, step| {
            self.spacing.length_from(Cell::new(row, col), step).expect("a step to a side has a length")
        };
        match self.moves.metric {
            Metric::Cells => 1.0,
            Metric::Distance => length(cell.row, left_col, (0, 1)).midpoint(length(upper_row, cell.col, (1, 0))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::drawn;
    use crate::{Control, Grid, Neighbours, Spacing};

    #[test]
    fn only_steps_between_two_costly_cells_are_slips() {
        let grid = drawn("2722 8242 2422 2229 2291");
        let builder = Terrain::builder(&grid).land("1".parse().unwrap()).costs_from_values();
        let terrain = builder.neighbours(Neighbours::Eight).build(&Control::default()).unwrap();
        let path = [(0, 0), (1, 1), (2, 2), (3, 2), (4, 3)].map(Cell::from);
        let slips =
            [Slip { from: path[0], to: path[1], avoided: 7.0 }, Slip { from: path[3], to: path[4], avoided: 9.0 }];
        assert_eq!(terrain.slips_along(&path), slips);
        assert_eq!(terrain.slips_among(&path[..4]), slips);
        assert_eq!(terrain.slips_among(&[path[0], path[1], Cell::new(0, 1)]), []);
    }

    #[test]
    fn what_a_slip_avoids_is_in_the_units_of_the_metric() {
        let road = Grid::from_rows(&[[1, 500], [600, 1]]).unwrap();
        let avoided = |metric, spacing| {
            let rules = Terrain::builder(&road).costs_from_values().neighbours(Neighbours::Eight);
            let terrain = rules.metric(metric).spacing(spacing).build(&Control::default()).unwrap();
            terrain.slips_along(&[(1, 1).into(), (0, 0).into()])[0].avoided
        };
        let cells = |width, height| Spacing::uniform((width, 0.0), (0.0, height), None);
        assert_eq!(avoided(Metric::Cells, cells(30.0, 30.0)), 500.0);
        assert_eq!(avoided(Metric::Distance, cells(30.0, 30.0)), 15_000.0);
        assert_eq!(avoided(Metric::Distance, cells(10.0, 30.0)), 10_000.0);
        // The lower row is so much narrower that its cell is the cheaper to cross.
        let narrowing =
            Spacing::by_row(2, |row, (down, _)| [[30.0, 10.0], [2.0, 99.0]][row][down.min(1) as usize], |_| 1.0);
        assert_eq!(avoided(Metric::Distance, narrowing), 600.0 * 6.0);
    }
}
