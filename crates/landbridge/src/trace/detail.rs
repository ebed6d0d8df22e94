//! The events that only a lesson needs. They follow the methods closely, so they are no part of the kept interface.

use crate::grid::{Cell, Run, Shape};

/// One of the methods that can answer a question.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Algorithm {
    /// A route by 0-1 breadth-first search.
    Deque,
    /// A route by Dijkstra's search, cell by cell.
    PriorityQueue,
    /// A route by wavefronts on bit tiles.
    Waves,
    /// A route by jump point search.
    JumpPoints,
    /// A route by A*.
    AStar,
    /// A route by Dijkstra's search, a cost at a time.
    Frontiers,
    /// A cut by augmenting paths.
    AugmentingPaths,
    /// A cut as the cheapest separating loop.
    SeparatingLoop,
    /// A cut by push-relabel.
    PushRelabel,
}

/// A cell that a search put in its queue.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Offer {
    /// The cell.
    pub cell: Cell,
    /// The cost of the way found to it.
    pub cost: f64,
    /// What the last move adds to that.
    pub price: f64,
    /// Whether a more costly way to it was known.
    pub improves: bool,
}

/// One thing that a solver did.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Detail {
    /// The solver chose its method.
    Chose(Algorithm),

    /// A search queued the cells of its start.
    Started(Vec<Offer>),
    /// A search queued neighbours of the cell that it had just taken.
    Queued { from: Cell, offers: Vec<Offer> },
    /// The queue now holds `count` cells, and begins with these, each at its cost.
    Waiting { first: Vec<(Cell, f64)>, count: usize },
    /// The frontiers that follow have this sum of their cost and the estimate of what is left to pay.
    Estimated { total: f64 },
    /// A portal led nowhere new, perhaps since its group was `used` before.
    NoJump { value: f64, from: Cell, used: bool },
    /// One layer of a search with limited jumps reached the target.
    Arrived { cell: Cell, cost: f64 },
    /// The limit forbade jumps from these portals. Without it, the route would cost `unlimited`.
    OutOfJumps { portals: Vec<Cell>, unlimited: Option<f64> },

    /// The frontiers that follow are those of a search from this one of three ends.
    SearchFrom { end: usize },
    /// The three searches were added up: each cell that all reached, with the cost of a join that meets there.
    /// The list is empty on a large grid.
    Summed { totals: Vec<(Cell, f64)> },
    /// The best cell for three paths to meet at, if there is any, beside the cost of two links with no junction.
    Met { junction: Option<(Cell, f64)>, links: f64 },
    /// Barriers keep these groups of ends apart.
    Parted { groups: Vec<Vec<usize>> },

    /// Land joins two places. The cells of `spared` must stay.
    Posed { spared: Vec<Run> },
    /// Flow was sent along a path. `loads` has what each of its removable cells now carries.
    Augmented { path: Vec<Cell>, amount: f64, total: f64, loads: Vec<(Cell, f64)>, diverts: bool },
    /// No more flow can be sent. Only these cells can still be reached from the first place.
    Saturated { total: f64, reached: Vec<Run> },
    /// A round of push-relabel ended. These cells can still pass flow on to the second place.
    Pushed { arrived: f64, draining: Vec<Run>, is_last: bool },
    /// The least-cost path between the places, which every separating loop crosses. It may leave the grid.
    Seam { path: Vec<Cell> },
    /// A separating loop was found that is cheaper than any before. Its cells leave out those off the grid.
    Looped { cells: Vec<Cell>, cost: f64 },
    /// Of some sites of the seam, only those `left` may lie on a loop that costs less than `best`. These are their cells.
    Narrowed { tried: usize, left: usize, cells: Vec<Cell>, best: f64 },
    /// These cells are the cut.
    Separated { cells: Vec<Cell>, cost: f64 },
}

impl Detail {
    /// The most cells of a grid on which a search is told in full. No page could show each step on a larger one.
    pub(crate) const MOST_CELLS: usize = 64 * 64;

    pub(crate) fn summed(shape: Shape, totals: impl Iterator<Item = (Cell, f64)>) -> Self {
        Self::Summed { totals: if shape.size() <= Self::MOST_CELLS { totals.collect() } else { Vec::new() } }
    }
}
