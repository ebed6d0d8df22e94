//! What a bridge answers.

use crate::grid::Cell;

/// The cells to fill, and how near to the best they are proven to be.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Bridge {
    /// What the cells cost together.
    pub cost: f64,
    /// The water to build on, row by row, that of cost 0 included.
    pub cells: Vec<Cell>,
    /// No join costs less. Under a budget it is 0, and says nothing.
    pub lower_bound: f64,
    /// Whether the cost is proven least: exactly for whole costs that sum to under 2^52, else to one part in 10^11.
    /// Under a budget, whether the connected area is proven greatest.
    pub optimal: bool,
    /// The cost of a minimum spanning tree of least-cost links, each paid in full. `cost` is never more.
    pub spanning_tree: f64,
    /// How many patches or places were to be joined.
    pub patches: usize,
    /// Their numbers, from 1, by the group that they are joined in. Only barriers and limits make more than one.
    pub groups: Vec<Vec<usize>>,
    /// The cells again, by connected stretch.
    pub links: Vec<Link>,
    /// Whether a cancel cut the work short. The answer is valid all the same.
    pub interrupted: bool,
    /// Whether the memory budget left out some of the search, so that more memory might give a better cost or bound.
    pub limited_by_memory: bool,
    /// Under a budget, what each of the [`corridors`](Self::corridors) gains.
    pub schedule: Option<Schedule>,
    /// `None` where they are the links.
    pub(crate) corridors: Option<Vec<Link>>,
}

impl Bridge {
    /// The cells again, by whole connection, each with the patches or places that it joins without the others.
    ///
    /// Links that share a stepping stone or a portal are one corridor. Under a width, strips are one if they share a new
    /// cell or meet outside the patches. Under a budget they come in the order to build them, and otherwise in that of
    /// their first cells.
    pub fn corridors(&self) -> &[Link] {
        self.corridors.as_ref().unwrap_or(&self.links)
    }
}

/// What a budget buys, stage by stage.
///
/// The *connected area* is the square root of the sum, over groups, of the square of the cells of the patches or places
/// in each. It is the size of the one patch in which two cells drawn at random would as often be joined.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[doc(alias("ECA", "equivalent connected area"))]
pub struct Schedule {
    /// The connected area with nothing built.
    pub connected_area_before: f64,
    /// One for each corridor. None would gain more for its cost than the one before it, if it took that one's place.
    pub stages: Vec<Stage>,
}

impl Schedule {
    /// The connected area with every stage built.
    pub fn connected_area(&self) -> f64 {
        self.stages.last().map_or(self.connected_area_before, |stage| stage.connected_area)
    }
}

/// A plan's figures once one more corridor is built.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Stage {
    /// The cost so far.
    pub cost: f64,
    /// The connected area so far.
    pub connected_area: f64,
    /// What this stage adds to the connected area.
    pub gain: f64,
}

/// A connected stretch of a bridge's cells, or a whole corridor.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The numbers of the patches that it touches, or of the places that it touches or whose land it touches.
    /// Portals and patches that are too small to count have no number.
    pub patches: Vec<usize>,
    /// What its cells cost.
    pub cost: f64,
    /// Its cells, row by row.
    pub cells: Vec<Cell>,
}
