//! The cheapest water to fill so that patches or places are joined: a node-weighted Steiner tree.
//!
//! [`spanning`] gives a first tree, which is the best for two ends, and [`star`] makes it the best for three. Both
//! search the grid itself. For more ends, [`improve`] builds a graph on which [`steiner`] closes in from both sides.

mod chains;
mod corners;
mod ends;
mod flood;
mod front;
mod ground;
mod improve;
mod legs;
mod links;
mod network;
mod plan;
mod rings;
mod shores;
mod spanning;
mod star;
mod steiner;
mod straighten;
#[cfg(test)]
mod tests;

pub use self::corners::shut_corner;
pub(crate) use self::ends::Ends;
use self::ground::Ground;
pub(crate) use self::links::links;
use crate::grid::Cell;
use crate::terrain::{Place, Terrain};
use crate::trace::Detail;
use crate::{Control, Error, Event, Result};

/// What to join, and how hard to work at it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct BridgeOptions {
    /// The places to join. With none, all patches are joined.
    ///
    /// A place of one cell is paid for if it is water. A place of more is free, and already joined in itself.
    pub at: Vec<Place>,
    /// Work to spend on more than three patches or places. 0 gives the quickest tree, and more never gives a worse
    /// cost or bound. It is counted in steps and not seconds, so runs repeat.
    pub effort: u32,
}

impl BridgeOptions {
    /// The effort that takes a second or two on a map of half a million cells.
    const DEFAULT_EFFORT: u32 = 10;

    /// Joins these places, and not all patches.
    pub fn with_places(self, at: Vec<Place>) -> Self {
        Self { at, ..self }
    }

    /// Sets [`effort`](Self::effort).
    pub fn with_effort(self, effort: u32) -> Self {
        Self { effort, ..self }
    }
}

impl Default for BridgeOptions {
    fn default() -> Self {
        Self { at: Vec::new(), effort: Self::DEFAULT_EFFORT }
    }
}

/// The cells to fill, and how near to the best they are proven to be.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Bridge {
    /// What the cells cost together.
    pub cost: f64,
    /// The water to build on, row by row, that of cost 0 included.
    pub cells: Vec<Cell>,
    /// No join costs less.
    pub lower_bound: f64,
    /// Whether the cost is proven least: exactly for whole costs that sum to under 2^52, else to one part in 10^11.
    pub optimal: bool,
    /// The cost of a minimum spanning tree of least-cost links, each paid in full. `cost` is never more.
    pub spanning_tree: f64,
    /// How many patches or places were to be joined.
    pub patches: usize,
    /// Their numbers, from 1, by the group that they are joined in. Only barriers make more than one group.
    pub groups: Vec<Vec<usize>>,
    /// The cells again, by connected stretch.
    pub links: Vec<Link>,
    /// Whether a cancel cut the work short. The answer is valid all the same.
    pub interrupted: bool,
}

/// A connected stretch of a bridge's cells.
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

/// Finds the cheapest water cells to fill so that all patches, or the places given, are joined.
///
/// This is the node-weighted Steiner tree problem. A link does not bend where a straight one costs the same.
///
/// Two or three are joined exactly, in time close to linear in the cells. For more, the problem is NP-hard: the answer
/// comes with a proven bound, and the time grows with the cells times the effort. The first tree takes 6 bytes a cell
/// under whole costs up to 2000, and 14 otherwise. Improving it takes about 250 for each water cell, of at most 2^24
/// near the tree. [`Metric::Distance`](crate::Metric) is refused, as is a limit on jumps if there are portals.
///
/// ```
/// use landbridge::{BridgeOptions, Control, Grid, Terrain, bridge};
///
/// let grid = Grid::from_rows(&[[0, 0, 1, 0, 0], [0, 0, 0, 0, 0], [1, 0, 0, 0, 1]])?;
/// let joined = bridge(&Terrain::new(&grid)?, &BridgeOptions::default(), &Control::default())?;
/// assert_eq!((joined.cost, joined.optimal, joined.spanning_tree), (4.0, true, 6.0));
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias = "Steiner tree")]
pub fn bridge(terrain: &Terrain, options: &BridgeOptions, control: &Control) -> Result<Bridge> {
    let ends = Ends::of(terrain, &options.at, control)?;
    if options.at.is_empty() {
        control.emit(|| Event::Counted { patches: ends.count() });
    }
    join(terrain, &ends, options.effort, control)
}

/// [`bridge`], for ends that were already found and checked.
pub(crate) fn join(terrain: &Terrain, ends: &Ends, effort: u32, control: &Control) -> Result<Bridge> {
    if let Some(joined) = shores::join(terrain, ends, control)? {
        if control.listening() {
            rings::tell_crossing(&Ground::new(terrain, ends, control)?, &joined, control)?;
        }
        return Ok(joined);
    }
    let ground = Ground::new(terrain, ends, control)?;
    let mut plan = spanning::join(&ground, None, control)?;
    if ends.count() > 2 {
        control.emit(|| Event::Bounded { bound: plan.totals().1 });
    }
    let is_proven = plan.groups.iter().all(plan::Group::is_proven);
    let are_three_joined = ends.count() == 3 && plan.groups.len() == 1;
    let outcome = if are_three_joined && (!is_proven || control.listening()) {
        star::solve(&ground, &mut plan, control)
    } else if !is_proven && effort > 0 {
        improve::improve(&ground, &mut plan, effort, control)
    } else {
        Ok(())
    };
    let interrupted = outcome == Err(Error::Cancelled);
    outcome.or_else(|error| if interrupted { Ok(()) } else { Err(error) })?;

    if plan.groups.len() > 1 {
        control.detail(|| Detail::Parted { groups: plan.groups.iter().map(|group| group.ends.clone()).collect() });
    }
    let cells = plan.cells(&ground);
    let (cost, lower_bound) = plan.totals();
    Ok(Bridge {
        cost,
        links: links(terrain, ends, &cells)?,
        cells,
        lower_bound,
        optimal: plan.groups.iter().all(plan::Group::is_proven),
        // The two are summed in different orders, and may differ by rounding.
        spanning_tree: plan.spanning_tree.max(cost),
        patches: ends.count(),
        groups: plan.groups.into_iter().map(|group| group.ends).collect(),
        interrupted,
    })
}
