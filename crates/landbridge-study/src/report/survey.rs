//! Measures on a map, as the rows of tables. What cannot be known is null.

use landbridge::{Cell, Mask, Moves, Neighbours, Place, Route, Run, Shape, Spacing, union_find};
use serde_json::Value;

use super::{Geometry, Plane, Row, Table, number};
use crate::{Map, Result, Study};

/// The columns that say where a row is: a cell, or the mean of an area's cells.
const POSITION: [&str; 4] = ["row", "col", "x", "y"];
const SIZE: [&str; 2] = ["cells", "area_m2"];

pub(crate) struct Survey {
    transform: Option<[f64; 6]>,
    spacing: Option<Spacing>,
}

impl Survey {
    pub fn of(study: &Study) -> Self {
        Self::on(study.map)
    }

    pub fn on(map: &Map) -> Self {
        let georef = map.georef();
        let spacing = georef.map_or(Some(Spacing::default()), |georef| georef.spacing(map.shape()).ok());
        Self { transform: georef.map(|georef| georef.transform()), spacing }
    }

    /// A row for each of `count` cells: where it is, and its value in `column`.
    pub fn points<'a>(
        self,
        column: &'static str,
        count: usize,
        cells: impl Iterator<Item = (Cell, Value)> + 'a,
    ) -> Table<'a> {
        let row = move |(cell, value): (Cell, Value)| Row {
            values: self.position(cell.row as f64, cell.col as f64).into_iter().chain([value]).collect(),
            geometry: Geometry::Point(cell),
        };
        Table::new(&[&POSITION[..], &[column]].concat(), count, cells.map(row))
    }

    /// A row for each of the `count` cells of a surface that have a cost.
    pub fn surface_points(self, surface: &Plane, count: usize) -> Result<Table<'_>> {
        let costs = surface.whole()?;
        let reached = costs.shape().cells().filter_map(move |cell| Some((cell, number(costs.value(cell)?))));
        Ok(self.points("cost", count, reached))
    }

    /// A row for each area: its values in `columns`, its size, and where it is.
    pub fn areas<'a>(
        self,
        columns: &[&'static str],
        areas: impl ExactSizeIterator<Item = (Vec<Value>, Vec<Run>)> + 'a,
    ) -> Table<'a> {
        let row = move |(mut values, runs): (Vec<Value>, Vec<Run>)| {
            let (row, col) = centre(&runs);
            values.extend(self.size(&runs).into_iter().chain(self.position(row, col)));
            Row { values, geometry: Geometry::Area(runs) }
        };
        Table::new(&[columns, &SIZE, &POSITION].concat(), areas.len(), areas.map(row))
    }

    /// One row for all of a place, with a figure and its size.
    pub fn one_area<'a>(&self, column: &'static str, figure: Option<f64>, place: &Place) -> Table<'a> {
        let values = [number(figure)].into_iter().chain(self.size(place.runs())).collect();
        let row = Row { values, geometry: Geometry::Area(place.runs().to_vec()) };
        Table::new(&[&[column][..], &SIZE].concat(), 1, [row].into_iter())
    }

    /// One row for all the cells of a surface that have a cost.
    pub fn surface_area<'a>(&self, column: &'static str, figure: Option<f64>, surface: &Plane) -> Result<Table<'a>> {
        let costs = surface.whole()?;
        let reached = Mask::from_fn(costs.shape(), |cell| costs.value(cell).is_some());
        Ok(self.one_area(column, figure, &Place::from(&reached)))
    }

    /// The length of a path's steps. Jumps have none.
    pub fn length(&self, route: &Route) -> Value {
        let Some(spacing) = self.spacing.as_ref().filter(|_| route.cost.is_some()) else { return Value::Null };
        let walked = |(at, step)| route.takeoffs.binary_search(&at).is_err().then_some(step);
        let steps = route.path.windows(2).enumerate().filter_map(walked);
        number(steps.filter_map(|step| spacing.length_from(step[0], offset(step))).sum::<f64>())
    }

    /// The same for a path that jumps wherever it goes from a portal to another of its group, other than sideways.
    #[cfg(feature = "circuits")]
    pub fn length_of_path(&self, path: &[Cell], terrain: &landbridge::Terrain) -> Option<f64> {
        let spacing = self.spacing.as_ref()?;
        let is_jump = |step: &[Cell]| {
            let is_sideways = matches!(offset(step), (0, -1 | 1) | (-1 | 1, 0));
            !is_sideways && terrain.portal(step[0]).is_some_and(|group| terrain.portal(step[1]) == Some(group))
        };
        let steps = path.windows(2).filter(|step| !is_jump(step));
        Some(steps.filter_map(|step| spacing.length_from(step[0], offset(step))).fold(0.0, |sum, step| sum + step))
    }

    /// The length of a corridor, from its new cells, which come row by row.
    ///
    /// A wide one's is its area over its width. Otherwise it is that of the shortest steps that join its cells, and of
    /// one more for each stretch, since a stretch reaches from edge to edge.
    pub fn length_along(&self, cells: &[Cell], moves: Moves) -> Option<f64> {
        let spacing = self.spacing.as_ref()?;
        let sides = |cell| Some([spacing.length_from(cell, (0, 1))?, spacing.length_from(cell, (1, 0))?]);
        if moves.brush.is_wide() {
            // The width is measured by a cell's shorter side.
            let longer = |&cell: &Cell| sides(cell).map(|[across, down]| across.max(down));
            return Some(cells.iter().map(longer).sum::<Option<f64>>()? / moves.brush.width() as f64);
        }
        let steps = [(0, 1), (1, 0), (1, 1), (1, -1)];
        let mut stretches = Vec::from_iter(0..cells.len() as u32);
        let mut last_steps = vec![None; cells.len()];
        let mut length = 0.0;
        for &(down, right) in &steps[..if moves.neighbours == Neighbours::Four { 2 } else { 4 }] {
            for (at, &cell) in cells.iter().enumerate() {
                let next = cells.binary_search(&Cell::new(cell.row + down, cell.col.wrapping_add_signed(right)));
                if next.is_ok_and(|next| union_find::union(&mut stretches, at as u32, next as u32)) {
                    last_steps[at] = spacing.length_from(cell, (down as isize, right));
                    length += last_steps[at]?;
                }
            }
        }
        for at in (0..cells.len()).filter(|&at| stretches[at] as usize == at) {
            length += last_steps[at].or_else(|| sides(cells[at]).map(|[across, down]| across.midpoint(down)))?;
        }
        Some(length)
    }

    /// The length of a cell's shorter side.
    pub fn shorter_side(&self, cell: Cell) -> Option<f64> {
        let spacing = self.spacing.as_ref()?;
        Some(spacing.length_from(cell, (0, 1))?.min(spacing.length_from(cell, (1, 0))?))
    }

    /// The square metres in a cell, if all cells are alike.
    pub fn cell_area(&self, shape: Shape) -> Option<f64> {
        let area = |row: usize, col: usize| self.spacing.as_ref()?.area_of(Place::from(Cell::new(row, col)).runs()[0]);
        let others = [area(shape.rows() / 2, shape.cols() / 2), area(shape.rows() - 1, shape.cols() - 1)];
        area(0, 0).filter(|&first| others == [Some(first); 2])
    }

    /// A number of cells, and their area in square metres.
    pub fn size(&self, runs: &[Run]) -> [Value; 2] {
        let cells: usize = runs.iter().map(|run| run.cols().len()).sum();
        [cells.into(), number(self.area(runs))]
    }

    /// In square metres.
    pub fn area(&self, runs: &[Run]) -> Option<f64> {
        runs.iter().map(|&run| self.spacing.as_ref()?.area_of(run)).sum()
    }

    fn position(&self, row: f64, col: f64) -> [Value; 4] {
        let along = |[origin, by_col, by_row]: [f64; 3]| origin + (col + 0.5) * by_col + (row + 0.5) * by_row;
        let (x, y) = self.transform.map(|[x, a, b, y, c, d]| (along([x, a, b]), along([y, c, d]))).unzip();
        [number(row), number(col), number(x), number(y)]
    }
}

fn offset(step: &[Cell]) -> (isize, isize) {
    (step[1].row as isize - step[0].row as isize, step[1].col as isize - step[0].col as isize)
}

/// The mean row and column of some cells.
pub(crate) fn centre(runs: &[Run]) -> (f64, f64) {
    let sum = |of: fn(&Run) -> f64| runs.iter().map(|run| of(run) * run.cols().len() as f64).sum::<f64>();
    let cells = sum(|_| 1.0);
    (sum(|run| run.row.into()) / cells, sum(|run| (f64::from(run.start) + f64::from(run.end) - 1.0) / 2.0) / cells)
}
