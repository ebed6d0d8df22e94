//! What a solver reports as it works, for those who watch through [`Control::on_event`](crate::Control::on_event).

mod detail;
mod narrator;

pub use detail::{Algorithm, Detail, Offer};
pub(crate) use narrator::Narrator;

use crate::grid::{Cell, Run};

/// One thing that a solver did.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The land was labelled.
    Counted {
        /// Patches found.
        patches: usize,
    },
    /// The cells of one patch, or of one place to be joined, were gathered.
    Flooded {
        /// Its number, from 1.
        patch: usize,
        /// Its cells.
        runs: Vec<Run>,
    },
    /// A search reached more cells.
    Frontier {
        /// What each of them costs to reach, with the jumps allowed so far. In jump point search, an upper bound.
        cost: f64,
        /// Whether they were reached by free moves from cells already reached.
        free: bool,
        /// The cells.
        cells: Vec<Cell>,
    },
    /// A search stepped on a portal, and jumped from it.
    PortalsOpened {
        /// The group's value.
        value: f64,
        /// The portal stepped on.
        from: Cell,
        /// The portals jumped to.
        cells: Vec<Cell>,
    },
    /// A search with limited jumps started, with none, or started again from where one more jump leads.
    JumpLayer {
        /// Jumps used so far.
        jumps: usize,
    },
    /// A search reached its target.
    Touched {
        /// Where.
        cell: Cell,
        /// At what cost.
        cost: f64,
    },
    /// The way back from the target was followed.
    TracedBack {
        /// The path, from the start to the target.
        path: Vec<Cell>,
    },
    /// One cell of a patch was compared with every cell of another.
    Compared {
        /// The cell.
        from: Cell,
        /// The nearest cell of the other patch.
        nearest: Cell,
        /// The cost of a bridge between the two.
        cost: f64,
        /// The least such cost so far.
        best: f64,
    },
    /// New cells joined patches.
    Linked {
        /// The numbers of the patches that they touch.
        patches: Vec<usize>,
        /// The cells.
        cells: Vec<Cell>,
        /// Their cost.
        cost: f64,
    },
    /// A cheaper join replaced all the links so far.
    Improved {
        /// Its cells.
        cells: Vec<Cell>,
        /// Their cost.
        cost: f64,
    },
    /// The proven lower bound rose.
    Bounded {
        /// No join costs less.
        bound: f64,
    },
    /// The land was read as a graph.
    Graph {
        /// Land cells.
        nodes: usize,
        /// Sides that two land cells share.
        edges: usize,
    },
    /// A land cell was taken away on trial, and the land counted again.
    Tried {
        /// The cell.
        cell: Cell,
        /// The cells of each piece left.
        pieces: Vec<Vec<Run>>,
    },
    /// A body of water was gathered, joined at corners too.
    WaterBody {
        /// Its number. Body 0 is the one that holds the outside of the grid.
        body: usize,
        /// Its cells.
        runs: Vec<Run>,
    },
    /// The water around a land cell was looked at.
    Examined {
        /// The cell.
        cell: Cell,
        /// The body of each separate arc of water around it. The cell is a cut if a body comes twice.
        arcs: Vec<usize>,
    },
    /// The size of the smallest cut became known.
    Concluded {
        /// 0, 1 or 2 cells.
        cost: usize,
    },
    /// The cut's cells were taken away.
    Removed {
        /// The cells.
        cells: Vec<Cell>,
        /// The cells of each piece left.
        pieces: Vec<Vec<Run>>,
    },
    #[doc(hidden)]
    Detail(Detail),
}
