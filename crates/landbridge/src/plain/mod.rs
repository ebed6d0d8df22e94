//! The obvious solvers. They share no search with the fast ones, which are tested against them.

mod bridge;
#[cfg(all(test, feature = "circuits"))]
pub(crate) mod current;
mod cut;
mod cut_between;
#[cfg(test)]
pub(crate) mod distance;
#[cfg(all(test, feature = "circuits"))]
pub(crate) mod network;
#[cfg(test)]
mod pinch;
#[cfg(test)]
pub(crate) mod plans;
mod route;
#[cfg(test)]
mod steiner;
#[cfg(test)]
mod tests;
mod walking;
pub(crate) mod wide;
#[cfg(test)]
mod within;

use crate::{Control, Error, Setting, message};

pub use bridge::bridge;
pub use cut::cut;
pub use cut_between::cut_between;
pub use route::route;
#[cfg(test)]
pub(crate) use route::swept_cost;
#[cfg(test)]
pub(crate) use steiner::{cheapest_join, cheapest_tree};
#[cfg(test)]
pub(crate) use {cut::pieces_without, cut_between::steps_to_neighbours, pinch::pinch, within::fewest_steps};

/// The refusal of a job that a listener would wait too long for.
fn too_slow(why: String, control: &Control) -> Error {
    let fast = Setting::new("method").is("fast");
    control.refusal(message!("the plain method would take too long: {why}; use ", fast, ", or a smaller grid"))
}
