//! The cells that a question is asked about.

use smallvec::SmallVec;

use super::ambiguity::Ambiguous;
use super::intervals::Intervals;
use super::keys::Keys;
use super::select::{Pick, select};
use super::value_set::ValueSet;
use crate::Control;
use crate::error::{Error, Result, refuse};
use crate::grid::{Cell, Layer, Mask, Run, Shape};

/// One side of a grid, where row 0 is north.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    /// The first row.
    North,
    /// The last row.
    South,
    /// The last column.
    East,
    /// The first column.
    West,
}

/// A set of cells: one, an edge, a patch or any other. Solvers leave out its barrier cells.
///
/// ```
/// use landbridge::Place;
///
/// assert_eq!(Place::from((2, 3)), Place::from_cells([(2, 3).into()]));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    /// In order, and apart. One cell needs no allocation.
    runs: SmallVec<[Run; 1]>,
}

impl Place {
    /// The cells of some runs, which may overlap.
    pub fn from_runs(runs: impl IntoIterator<Item = Run>) -> Self {
        let mut runs: SmallVec<[Run; 1]> = runs.into_iter().filter(|run| run.start < run.end).collect();
        runs.sort_unstable();
        runs.dedup_by(|next, last| {
            let touches = next.row == last.row && next.start <= last.end;
            if touches {
                last.end = last.end.max(next.end);
            }
            touches
        });
        Self { runs }
    }

    /// The cells given.
    pub fn from_cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::from_runs(cells.into_iter().map(run_of))
    }

    /// The cells along one side.
    pub fn edge(shape: Shape, edge: Edge) -> Self {
        let (rows, cols) = (shape.rows(), shape.cols());
        let (rows, cols) = match edge {
            Edge::North => (0..1, 0..cols),
            Edge::South => (rows - 1..rows, 0..cols),
            Edge::East => (0..rows, cols - 1..cols),
            Edge::West => (0..rows, 0..1),
        };
        Self { runs: rows.map(|row| Run::new(row, cols.clone())).collect() }
    }

    /// Every cell that holds one of some values, unless it is missing.
    pub fn holding(layer: &dyn Layer, values: &ValueSet) -> Result<Self> {
        Ok(Self::from(&Mask::holding(layer, [values], &Control::default())?))
    }

    /// The cells as runs, in order and apart.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.runs.iter().flat_map(|run| run.cells())
    }

    /// The number of cells.
    pub fn count(&self) -> usize {
        self.runs.iter().map(|run| run.cols().len()).sum()
    }

    /// The one cell of a place that has no other.
    pub fn single(&self) -> Option<Cell> {
        match self.runs[..] {
            [run] if run.cols().len() == 1 => run.cells().next(),
            _ => None,
        }
    }

    /// Whether a cell is in the place.
    pub fn contains(&self, cell: Cell) -> bool {
        let at = self.runs.partition_point(|run| (run.row as usize, run.end as usize) <= (cell.row, cell.col));
        self.runs.get(at).is_some_and(|run| run.row as usize == cell.row && run.start as usize <= cell.col)
    }

    /// Refuses a place that has no cell, or one off the grid. Every solver calls this first.
    pub(crate) fn check(&self, shape: Shape) -> Result<()> {
        if self.runs.is_empty() {
            refuse!("a place holds no cell");
        }
        let mut ends = self.runs.iter().map(|run| Cell::new(run.row as usize, run.end as usize - 1));
        if let Some(cell) = ends.find(|&cell| !shape.contains(cell)) {
            return Err(shape.off_grid(cell));
        }
        Ok(())
    }

    /// All its cells, barriers too.
    pub(crate) fn to_mask(&self, shape: Shape) -> Mask {
        let mut mask = Mask::new(shape);
        self.runs.iter().for_each(|&run| mask.insert_run(run));
        mask
    }
}

impl Mask {
    /// Every cell whose value is in all of some sets, unless it is missing.
    pub fn holding<'a>(
        layer: &dyn Layer,
        sets: impl IntoIterator<Item = &'a ValueSet>,
        control: &Control,
    ) -> Result<Self> {
        let sample = layer.read(0..1)?;
        let mut common: Option<Intervals> = None;
        for set in sets {
            let own = set.intervals(sample.values()).map_err(Error::Input)?;
            common = Some(match common {
                Some(common) => common.less(&own.others()),
                None => own,
            });
        }
        let nodata = Intervals::of(sample.nodata(), Keys::of(sample.values()));
        let values = common.map_or_else(|| nodata.others(), |common| common.less(&nodata));
        let ambiguous = Ambiguous::among(&sample, std::iter::empty());
        let [cells, suspect] = select(layer, [Pick::In(values), Pick::In(ambiguous.suspects.clone())], control)?;
        if suspect.is_some() {
            ambiguous.check(layer)?;
        }
        Ok(cells.unwrap_or_else(|| Self::new(layer.shape())))
    }
}

/// A cell too far out for a run is still off every grid.
#[inline]
fn run_of(cell: Cell) -> Run {
    let near = |coordinate: usize| coordinate.min(u32::MAX as usize - 1);
    Run::new(near(cell.row), near(cell.col)..near(cell.col) + 1)
}

impl From<Cell> for Place {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self { runs: [run_of(cell)].into() }
    }
}

impl From<(usize, usize)> for Place {
    fn from(cell: (usize, usize)) -> Self {
        Cell::from(cell).into()
    }
}

impl From<&Mask> for Place {
    fn from(mask: &Mask) -> Self {
        Self { runs: mask.runs().collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;
    use crate::testing::{random_cell, random_shape};

    #[test]
    fn each_edge_is_its_row_or_column() {
        let shape = Shape::new(2, 3).unwrap();
        let cells = |edge| Vec::from_iter(Place::edge(shape, edge).cells().map(|cell| (cell.row, cell.col)));
        assert_eq!(cells(Edge::North), [(0, 0), (0, 1), (0, 2)]);
        assert_eq!(cells(Edge::South), [(1, 0), (1, 1), (1, 2)]);
        assert_eq!(cells(Edge::East), [(0, 2), (1, 2)]);
        assert_eq!(cells(Edge::West), [(0, 0), (1, 0)]);
    }

    #[test]
    fn overlapping_and_empty_runs_make_the_same_place_as_a_mask_of_them() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let shape = random_shape(rng, 5);
            let run = |_| {
                let Cell { row, col } = random_cell(rng, shape);
                Run::new(row, col..shape.cols().min(col + rng.usize(..4)))
            };
            let runs: Vec<_> = (0..4).map(run).collect();
            let mask = Mask::from_cells(shape, runs.iter().flat_map(|run| run.cells()));
            let place = Place::from_runs(runs);
            assert_eq!(
                (&place, place.count(), place.to_mask(shape)),
                (&Place::from(&mask), mask.count(), mask.clone())
            );
            assert!(shape.cells().all(|cell| place.contains(cell) == mask.contains(cell)));
            assert_eq!(place.single(), mask.cells().next().filter(|_| mask.count() == 1));
        }
    }

    #[test]
    fn a_cell_too_far_out_for_a_run_is_still_off_the_grid() {
        let refusal = Place::from((0, usize::MAX)).check(Shape::new(1, 1).unwrap()).unwrap_err();
        assert!(refusal.to_string().contains("is off the grid"), "{refusal}");
    }

    #[test]
    fn a_missing_cell_holds_no_value() {
        let grid = Grid::from_rows(&[[7.0, 9.0, f64::INFINITY, 1.0]]).unwrap().with_nodata(Some(9.0));
        assert_eq!(Place::holding(&grid, &">5".parse().unwrap()), Ok((0, 0).into()));
    }
}
