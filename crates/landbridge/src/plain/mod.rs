//! The obvious solvers. They share no search with the fast ones, which are tested against them.

mod bridge;
mod cut;
#[cfg(test)]
mod cut_between;
#[cfg(test)]
pub(crate) mod distance;
#[cfg(test)]
mod pinch;
mod route;
#[cfg(test)]
mod steiner;
#[cfg(test)]
mod tests;

pub use bridge::bridge;
pub use cut::cut;
pub use route::route;
#[cfg(test)]
pub(crate) use steiner::{cheapest_join, cheapest_tree};
#[cfg(test)]
pub(crate) use {cut::pieces_without, cut_between::cut_between, pinch::pinch};
