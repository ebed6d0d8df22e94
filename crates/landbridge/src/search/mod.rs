//! Queues, sweeps and union-find that several questions share.

pub(crate) mod forest;
mod portal_index;
mod queue;
mod queue_ring;
mod steps;
mod sweep;

pub(crate) use portal_index::PortalIndex;
pub(crate) use queue::Queue;
pub(crate) use queue_ring::Ring;
pub(crate) use steps::for_each_step;
pub(crate) use sweep::Sweeps;
