//! The direct method: a multifrontal Cholesky factoring, in the grid's nested dissection.
//!
//! Eliminating a node of a circuit leaves a circuit: its neighbours are joined in pairs (the star-mesh transform).
//! So the factoring keeps conductances alone, with the ground as one more node, and takes each pivot as the sum of
//! its node's conductances, as Grassmann, Taksar and Heyman do for Markov chains. Nothing is ever subtracted, so no
//! range of costs can make it break down or lose a weak step.

mod dense;
mod dissection;
mod factor;
mod substitute;

pub(super) use dense::Dense;
pub(super) use dissection::Dissection;
pub(super) use factor::Factors;

/// The problems that are solved at once, one in each lane of a vector.
pub(super) const LANES: usize = 8;

pub(super) type Lanes = [f64; LANES];

/// Subtrees of fewer nodes stay on one thread.
const PARALLEL_NODES: usize = if cfg!(test) { 30 } else { 4096 };

/// Runs two jobs, in parallel if they are large.
fn both<A: Send, B: Send>(nodes: usize, a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    if nodes >= PARALLEL_NODES { rayon::join(a, b) } else { (a(), b()) }
}

/// Adds `factor` times some lanes to others.
#[inline(always)]
pub(super) fn add_scaled(sum: &mut Lanes, factor: f64, lanes: &Lanes) {
    for lane in 0..LANES {
        sum[lane] += factor * lanes[lane];
    }
}
