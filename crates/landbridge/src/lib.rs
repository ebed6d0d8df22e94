//! The cheapest cells that join, cross or cut the patches of a grid.
//!
//! A [`Grid`] holds values. A [`Terrain`] says what they mean: land, water with its costs, barriers and portals.
//! Each question is a function of a terrain, and its answer lists its cells.
//!
//! ```
//! use landbridge::{BridgeOptions, Control, Grid, Terrain, bridge, route};
//!
//! let grid = Grid::from_rows(&[[1, 0, 0, 1], [0, 0, -1, 0], [1, 0, 0, 0]])?;
//! let terrain = Terrain::new(&grid)?;
//! let control = Control::default();
//!
//! let joins = bridge(&terrain, &BridgeOptions::default(), &control)?;
//! assert_eq!((joins.cost, joins.optimal), (3.0, true));
//!
//! let way = route(&terrain, &(2, 0).into(), &(0, 3).into(), &control)?;
//! assert_eq!(way.cost, Some(3.0));
//! # Ok::<(), landbridge::Error>(())
//! ```
//!
//! | to find | call |
//! |---|---|
//! | the connected components of the land | [`patches()`] |
//! | a Steiner tree: the cheapest water to fill to join patches or places, with a proven bound | [`bridge()`] |
//! | the same by wide strips, or the most connected area for a budget, in stages | [`bridge()`], [`Schedule`] |
//! | the least-cost path, once or many times | [`route()`], [`Router`] |
//! | the same for a wide path, or by walking time over slopes | [`TerrainBuilder::brush`], [`TerrainBuilder::elevation`] |
//! | the path of fewest steps within a budget | [`route_within`] |
//! | in a game: routes between edits, whether there is one, and a flow field | [`Pathfinder`], [`Terrain::set`], [`connected`], [`FlowField`] |
//! | the fewest cells that break the land | [`cut()`] |
//! | a minimum cut: the cheapest cells that part two places | [`cut_between`] |
//! | the articulation points, or cut vertices: cells whose loss alone splits a patch | [`pinch()`] |
//! | the cost distance to every cell, on a whole grid or tile by tile | [`distance()`], [`relax`], [`retrace()`] |
//! | a least-cost corridor: the cells near the best path | [`corridor()`] |
//! | current flow and effective resistance, between places or in a moving window | `Circuit`, with the feature `circuits` |
//! | a linkage network: least-cost links between nodes, all their costs, and their corridors | [`network()`], [`cost_matrix`], [`corridor_mosaic`] |
//! | how much each node and link matters: IIC, PC and current-flow centrality | [`importance`], [`centrality`] |
//! | the answers to the three classic puzzles | [`min_planks`], [`min_days`], [`min_bridge_cells`] |
//! | whether a bridge or a cut depends on the rule for corners | [`shut_corner`], [`cut_leaks`] |
//! | whether an answer is right | [`verify`] |
//! | the same answers by the obvious methods | [`plain`] |
//!
//! A [`Control`] gives progress, cancelling, a memory budget and each step as an [`Event`]. Files and coordinate
//! systems are in the crate `landbridge-io`, and pictures in `landbridge-view`.

mod bridge;
mod classic;
mod control;
#[cfg(feature = "circuits")]
mod current;
mod cut;
mod distance;
mod error;
mod grid;
mod message;
#[cfg(feature = "circuits")]
mod network;
mod patches;
mod pinch;
pub mod plain;
mod route;
mod search;
mod terrain;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod trace;
#[doc(hidden)]
pub mod union_find;
pub mod verify;

pub use bridge::{Bridge, BridgeOptions, Link, Schedule, Stage, bridge, shut_corner};
pub use classic::{min_bridge_cells, min_days, min_planks};
pub use control::{Control, Progress};
#[cfg(feature = "circuits")]
pub use current::{
    Average, Circuit, CurrentMode, CurrentRun, DrainedCurrent, Grounds, PairCurrent, PlacesCurrent, PlacesOptions,
    WindowCurrent, WindowOptions, WindowTile,
};
pub use cut::{Cut, cut, cut_between, cut_leaks};
#[doc(hidden)]
pub use distance::follow_backlinks;
pub use distance::{Corridor, DistanceOptions, FlowField, Slack, Surface, Trail, corridor, distance, relax, retrace};
pub use error::{Error, Result};
pub use grid::{Cell, Grid, Layer, Mask, Run, Sample, Shape, Values};
pub use message::{Message, Setting, SettingValue};
#[cfg(feature = "circuits")]
pub use network::{
    Centrality, Importance, ImportanceOptions, Index, LinkGraph, Loss, NetworkLink, NetworkOptions, centrality,
    corridor_mosaic, cost_matrix, importance, network,
};
pub use patches::{Patches, patches};
pub use pinch::{Neck, PinchOptions, Pinches, pinch};
pub use route::{Pathfinder, Route, Router, connected, route, route_within};
pub use terrain::{
    Brush, BrushShape, Burn, Corners, Draft, Edge, Kind, Metric, MinPatch, Moves, Neighbours, Place, Shortcut, Slip,
    Spacing, Terrain, TerrainBuilder, Tile, ValueSet, Walk,
};
pub use trace::Event;
#[doc(hidden)]
pub use trace::{Algorithm, Detail, Offer};
