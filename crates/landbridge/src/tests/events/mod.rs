//! The events of a search tell the truth about it, and end in its answer.

mod bridge;
mod cut;
mod route;

fn close(one: f64, other: f64) -> bool {
    one == other || (one - other).abs() <= 1e-9 * one.max(other)
}
