//! The grid that the user paints, with its question.

use landbridge::{Cell, Control, Grid, Shape};
use landbridge_study::{Map, NoFiles, Options, Question, Result, Source, Study};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{from_json, refuse};

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 600;

pub const BARRIER: i32 = -1;
pub const WATER: i32 = 0;
pub const LAND: i32 = 1;
/// Each value from here up is a group of portals.
pub const FIRST_PORTAL: i32 = 2;

/// A row and a column.
pub type Point = [usize; 2];

pub fn point(cell: Cell) -> Point {
    [cell.row, cell.col]
}

pub fn cells(points: Vec<Point>) -> Vec<Cell> {
    points.into_iter().map(|[row, col]| Cell::new(row, col)).collect()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// Join all patches.
    Join,
    /// Join the three ends.
    Places,
    /// Go from the first end to the second.
    Route,
    /// Leave the land other than one patch.
    Split,
    /// Leave no land path between the first two ends.
    Separate,
}

impl Goal {
    pub fn removes_land(self) -> bool {
        matches!(self, Self::Split | Self::Separate)
    }

    pub fn paid_value(self) -> i32 {
        if self.removes_land() { LAND } else { WATER }
    }
}

/// Shared addresses hold this, so fields are only ever added.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    pub goal: Goal,
    pub diagonals: bool,
    /// The most jumps of a route.
    pub max_jumps: Option<usize>,
    pub rows: usize,
    pub cols: usize,
    /// A, B and C.
    pub ends: [Point; 3],
    /// Row by row.
    pub values: Vec<i32>,
    /// What each cell costs: water to fill or cross, and land to remove.
    pub costs: Vec<f64>,
}

pub fn check_size(rows: usize, cols: usize) -> Result<Shape> {
    if rows > MAX_SIDE || cols > MAX_SIDE {
        refuse!(
            "this grid is {rows} by {cols}, and the playground takes at most {MAX_SIDE} by {MAX_SIDE}; the landbridge \
             command takes larger ones"
        );
    }
    Ok(Shape::new(rows, cols)?)
}

impl Board {
    pub fn parse(json: &str) -> Result<Self> {
        let board: Self = from_json(json)?;
        let shape = check_size(board.rows, board.cols)?;
        if [board.values.len(), board.costs.len()] != [shape.size(); 2] {
            refuse!("the cells do not fill a grid of {shape}");
        }
        if let Some(end) = board.end_cells().into_iter().find(|&end| !shape.contains(end)) {
            return Err(shape.off_grid(end).into());
        }
        if board.values.iter().any(|&value| value < BARRIER) || board.costs.iter().any(|&cost| cost < 0.0) {
            refuse!("a cell has an unknown kind or a negative cost");
        }
        Ok(board)
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    pub fn end_cells(&self) -> [Cell; 3] {
        self.ends.map(|[row, col]| Cell::new(row, col))
    }

    /// Whether an answer may take this cell, and pay for it.
    pub fn is_markable(&self, cell: Cell) -> bool {
        let is_spared = self.goal == Goal::Separate && self.end_cells()[..2].contains(&cell);
        self.values[self.index(cell)] == self.goal.paid_value() && !is_spared
    }

    /// What a cell adds to the cost of an answer that takes it.
    pub fn price(&self, cell: Cell) -> f64 {
        if self.goal == Goal::Split { 1.0 } else { self.costs[self.index(cell)] }
    }

    pub fn question(&self, effort: u32) -> Result<Question> {
        let [a, b, c] = self.end_cells().map(|end| end.to_string());
        // In the form of a saved answer's question, which stays valid as questions gain arguments.
        let question = match self.goal {
            Goal::Join => json!({"command": "bridge", "at": [], "effort": effort}),
            Goal::Places => json!({"command": "bridge", "at": [a, b, c], "effort": effort}),
            Goal::Route => json!({"command": "route", "from": a, "to": b}),
            Goal::Split => json!({"command": "cut"}),
            Goal::Separate => json!({"command": "cut_between", "between": [a, b], "buffer": 0}),
        };
        from_json(&question.to_string())
    }

    /// Calls `work` with the board as a study.
    pub fn study<T>(&self, work: impl FnOnce(&Study) -> Result<T>) -> Result<T> {
        let has_portals = self.values.iter().any(|&value| value >= FIRST_PORTAL);
        if has_portals && self.goal.removes_land() {
            refuse!("a cut takes no portals; paint over them, or ask another question");
        }
        let options = Options {
            portals: has_portals.then(|| format!(">={FIRST_PORTAL}")),
            // The classic cut is defined for four neighbours only.
            neighbours: (self.diagonals && self.goal != Goal::Split).then_some(8),
            max_jumps: self.max_jumps.filter(|_| has_portals && self.goal == Goal::Route),
            ..Options::default()
        };
        let values = Grid::new(self.rows, self.cols, &self.values[..])?;
        let costs = self.cost_layer()?;
        let mut map = Map::new("your grid", Source::Array(&values, None), options, &NoFiles)?;
        if let Some(costs) = &costs {
            map = map.with_costs(Source::Array(costs, None))?;
        }
        work(&Study::new(&map, 0, &Control::default())?)
    }

    /// None where every cell that the question pays for costs 1, which has simpler methods.
    fn cost_layer(&self) -> Result<Option<Grid<'_>>> {
        let paid = self.goal.paid_value();
        let is_even = self.values.iter().zip(&self.costs).all(|(&value, &cost)| value != paid || cost == 1.0);
        if is_even || self.goal == Goal::Split {
            return Ok(None);
        }
        Ok(Some(Grid::new(self.rows, self.cols, &self.costs[..])?))
    }
}
