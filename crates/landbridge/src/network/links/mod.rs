//! The cheapest paths between nodes that enter no third one.
//!
//! One search from all nodes divides the map into [regions](regions). Where two meet, their ways home make a path,
//! whose cost bounds the link's. A cheaper path must cross some other region, and a [search](search) that is held to
//! that bound looks for it.

mod meetings;
mod pages;
mod regions;
mod search;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use self::meetings::Meeting;
use self::regions::Regions;
use self::search::{Bounds, Search, Target};
use super::graph::spanning_forest;
use super::workers::Jobs;
use crate::distance::Limit;
use crate::grid::{Cell, bytes_for, bytes_of};
use crate::terrain::{Place, Terrain};
use crate::{Control, Result, Setting, message};

/// Which nodes [`network`] links.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct NetworkOptions {
    /// Links every pair that a path joins, and not only neighbours.
    pub all_pairs: bool,
    /// Leaves out the links that cost more than this.
    pub max_cost: Option<f64>,
}

impl NetworkOptions {
    /// Sets [`all_pairs`](Self::all_pairs).
    pub fn with_all_pairs(self, all_pairs: bool) -> Self {
        Self { all_pairs, ..self }
    }

    /// Sets [`max_cost`](Self::max_cost).
    pub fn with_max_cost(self, max_cost: Option<f64>) -> Self {
        Self { max_cost, ..self }
    }
}

/// The cheapest path between two nodes that enters no third one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct NetworkLink {
    /// The position of the earlier node among those given, from 0.
    pub from: usize,
    /// The position of the later one.
    pub to: usize,
    /// What the path costs.
    pub cost: f64,
    /// Its cells, from one in `from` to one in `to`.
    pub path: Vec<Cell>,
    /// Whether it is in the minimum spanning forest of the links.
    pub in_tree: bool,
}

/// The least-cost links between neighbouring nodes, in the order of their nodes.
///
/// A node's region is its own cells, and the cells of no node that it reaches most cheaply. Nodes are neighbours if one
/// move leads from one's region to the other's. Nodes that share a cell are refused, as are heights, a wide brush and a
/// limit on jumps.
///
/// This takes a few times as long as one [`distance`](crate::distance()), and at most 32 bytes a cell on two threads,
/// beside the answer. For all pairs it takes one search from each node.
///
/// ```
/// use landbridge::{Control, Grid, NetworkOptions, Terrain, network, patches};
///
/// let control = Control::default();
/// let grid = Grid::from_rows(&[[1, 0, 1, 1, 0, 0, 1]])?;
/// let terrain = Terrain::new(&grid)?;
/// let nodes = patches(&terrain, &control)?.places();
/// let links = network(&terrain, &nodes, &NetworkOptions::default(), &control)?;
/// assert_eq!(Vec::from_iter(links.iter().map(|link| (link.from, link.to, link.cost))), [(0, 1, 1.0), (1, 2, 2.0)]);
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias("linkage", "Linkage Mapper", "minimum planar graph", "Voronoi"))]
pub fn network(
    terrain: &Terrain,
    nodes: &[Place],
    options: &NetworkOptions,
    control: &Control,
) -> Result<Vec<NetworkLink>> {
    super::check(terrain, nodes, control)?;
    let limit = options.max_cost.unwrap_or(f64::INFINITY);
    if limit.is_nan() || limit < 0.0 {
        let max_cost = Setting::new("max_cost");
        return Err(control.refusal(message!("the maximum cost must be 0 or more, not {limit} (", max_cost, ")")));
    } else if nodes.len() < 2 {
        return Ok(Vec::new());
    }
    let regions = Regions::new(terrain, nodes, control)?;
    let control = &control.holding(regions.bytes());
    let bounds = match options.all_pairs {
        true => Bounds::nearest(&regions, Limit::new(limit)),
        false => Bounds::second_nearest(&regions, nodes, Limit::new(limit), control)?,
    };
    let control = &control.holding(bounds.bytes());
    let meetings = meetings::cheapest(&regions, control)?;
    let control = &control.holding(bytes_of(&meetings));

    let mut links = search_all(&regions, &bounds, meetings, options.all_pairs, control)?;
    links.sort_unstable_by_key(|link| (link.from, link.to));
    for at in spanning_forest(nodes.len(), links.iter().map(|link| (link.from, link.to, link.cost))) {
        links[at].in_tree = true;
    }
    Ok(links)
}

fn search_all(
    regions: &Regions,
    bounds: &Bounds,
    mut meetings: Vec<Meeting>,
    all_pairs: bool,
    control: &Control,
) -> Result<Vec<NetworkLink>> {
    let count = regions.node_count();
    if !all_pairs {
        meetings::choose_searching_ends(&mut meetings, count);
    }
    meetings.sort_unstable_by_key(|meeting| meeting.nodes);
    let held = AtomicU64::new(0);
    let jobs = Jobs { stage: "linking", count, bytes_a_thread: Search::most_bytes(regions) };
    let found = jobs.run(
        control,
        || Search::new(regions, bounds, &held, control),
        |search, node| {
            let [first, end] =
                [node, node + 1].map(|node| meetings.partition_point(|it| (it.nodes[0] as usize) < node));
            let neighbours = &meetings[first..end];
            let mut targets = Vec::from_iter(neighbours.iter().map(Target::from));
            if all_pairs {
                let is_stranger = |other: &u32| neighbours.binary_search_by_key(other, |it| it.nodes[1]).is_err();
                targets.extend((node as u32 + 1..count as u32).filter(is_stranger).map(Target::unmet));
            }
            let links = search.link(node as u32, &targets)?;
            let bytes = bytes_of(&links) + bytes_for::<Cell>(links.iter().map(|link| link.path.len()).sum());
            control.reserve(held.fetch_add(bytes, Relaxed) + bytes)?;
            Ok(links)
        },
    )?;
    drop(meetings);
    let mut links = Vec::with_capacity(found.iter().map(Vec::len).sum());
    found.into_iter().for_each(|part| links.extend(part));
    Ok(links)
}
