//! The cheapest water to fill so that patches or places are joined: a node-weighted Steiner tree.
//!
//! [`spanning`] gives a first tree, which is the best for two ends, and [`star`] makes it the best for three. Both
//! search the grid itself. For more ends, [`improve`] builds a graph on which [`steiner`] closes in from both sides.
//! A width, a budget or a greatest gap is for [`planning`].

mod answer;
mod certificate;
mod chains;
mod corners;
mod corridors;
mod ends;
mod flood;
mod front;
mod ground;
mod improve;
mod legs;
mod links;
mod network;
mod options;
mod plan;
mod planning;
mod rectilinear;
mod regions;
mod rings;
mod shores;
mod spanning;
mod star;
mod steiner;
mod straighten;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicBool;

pub use self::answer::{Bridge, Link, Schedule, Stage};
pub(crate) use self::certificate::{Hill, dual_solution};
pub use self::corners::shut_corner;
pub(crate) use self::corridors::corridors;
pub(crate) use self::ends::Ends;
use self::ground::Ground;
pub(crate) use self::links::links;
pub use self::options::BridgeOptions;
use crate::terrain::Terrain;
use crate::trace::Detail;
use crate::{Control, Error, Event, Result};

/// Finds the cheapest water cells to fill so that all patches, or the places given, are joined.
///
/// This is the node-weighted Steiner tree problem. A link does not bend where a straight one costs the same.
///
/// Two or three are joined exactly, in time close to linear in the cells. For more, the problem is NP-hard: the answer
/// comes with a proven bound, and the time grows with the cells times the effort. The first tree takes 6 to 14 bytes a
/// cell. Improving it takes about 250 for each water cell, or 130 past 4 million of them, for at most 2^26 near the
/// tree. [`Metric::Distance`](crate::Metric) is refused, as is a limit on jumps if there are portals.
///
/// Under a wide [`Brush`](crate::Brush), patches are joined by strips along which the brush lies wholly on land and new
/// cells. That, [`with_budget`](BridgeOptions::with_budget) and [`with_max_gap`](BridgeOptions::with_max_gap) go
/// together. They take about 30 bytes a cell, and time linear in the width, and they tell a listener nothing. A budget's
/// plan is proven best for up to 8 patches on 30,000 cells, at width 1 and with no gap.
///
/// ```
/// use landbridge::{BridgeOptions, Control, Grid, Terrain, bridge};
///
/// let grid = Grid::from_rows(&[[0, 0, 1, 0, 0], [0, 0, 0, 0, 0], [1, 0, 0, 0, 1]])?;
/// let joined = bridge(&Terrain::new(&grid)?, &BridgeOptions::default(), &Control::default())?;
/// assert_eq!((joined.cost, joined.optimal, joined.spanning_tree), (4.0, true, 6.0));
///
/// let grid = Grid::from_rows(&[[1, 0, 1, 1, 0, 0, 1, 1]])?;
/// let options = BridgeOptions::default().with_budget(Some(2.0));
/// let plan = bridge(&Terrain::new(&grid)?, &options, &Control::default())?;
/// assert_eq!(plan.corridors()[0].patches, [2, 3]);
/// assert_eq!(plan.schedule.map(|schedule| schedule.connected_area()), Some(17f64.sqrt()));
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias = "Steiner tree")]
pub fn bridge(terrain: &Terrain, options: &BridgeOptions, control: &Control) -> Result<Bridge> {
    options.check_limits(control)?;
    let ends = Ends::of(terrain, &options.at, control)?;
    let shortfall = AtomicBool::new(false);
    let control = &control.on_shortfall(&shortfall);
    let mut bridge = if options.first_limit(terrain).is_some() {
        planning::plan(terrain, &ends, options, control)?
    } else {
        if options.at.is_empty() {
            control.emit(|| Event::Counted { patches: ends.count() });
        }
        join(terrain, &ends, options.effort, control)?
    };
    bridge.limited_by_memory = shortfall.into_inner();
    Ok(bridge)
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
    let links = links(terrain, ends, &cells)?;
    Ok(Bridge {
        cost,
        corridors: corridors(terrain, ends, &links)?,
        links,
        schedule: None,
        cells,
        lower_bound,
        optimal: plan.groups.iter().all(plan::Group::is_proven),
        // The two are summed in different orders, and may differ by rounding.
        spanning_tree: plan.spanning_tree.max(cost),
        patches: ends.count(),
        groups: plan.groups.into_iter().map(|group| group.ends).collect(),
        interrupted,
        limited_by_memory: false,
    })
}
