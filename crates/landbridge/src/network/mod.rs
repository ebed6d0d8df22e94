//! A linkage network: the least-cost links between nodes on a map, and how much each node and link matters.

mod graph;
mod links;
mod matrix;
mod mosaic;
#[cfg(test)]
mod tests;
mod workers;

pub use graph::{Centrality, Importance, ImportanceOptions, Index, LinkGraph, Loss, centrality, importance};
pub use links::{NetworkLink, NetworkOptions, network};
pub use matrix::cost_matrix;
pub use mosaic::corridor_mosaic;

use crate::terrain::{Place, Terrain};
use crate::{Control, Message, Result, Setting, message};

/// Refuses nodes that are off the grid, and moves whose cost depends on more than the two ends of a step.
fn check(terrain: &Terrain, nodes: &[Place], control: &Control) -> Result<()> {
    nodes.iter().try_for_each(|node| node.check(terrain.shape()))?;
    terrain.refuse_shortcuts("network", control)?;
    let refusal = if terrain.moves().max_jumps.is_some() {
        message!("only a route can limit its jumps (", Setting::new("max_jumps"), "); a network cannot")
    } else if terrain.moves().brush.is_wide() {
        message!("a network's links are one cell wide; leave ", Setting::new("width"), " out")
    } else if terrain.slopes().is_some() {
        message!("a network's links cost the same both ways, so it takes no ", Setting::new("elevation"))
    } else {
        return Ok(());
    };
    Err(control.refusal(refusal))
}

/// Warns of a job of so many seconds on one thread, if the wait will be long.
fn warn_if_long(seconds: f64, job: &str, remedy: Message, control: &Control) {
    const LONG: f64 = if cfg!(test) { 1e-3 } else { 600.0 };
    let seconds = seconds / rayon::current_num_threads() as f64;
    if seconds > LONG {
        let time = match seconds / 60.0 {
            minutes if minutes < 120.0 => format!("{minutes:.0} minutes"),
            minutes => format!("{:.0} hours", minutes / 60.0),
        };
        control.warn(&message!("{job} may take about {time}; ", remedy));
    }
}
