//! Queues, sweeps and the portal look-up that several questions share.

mod overflow;
mod passage;
mod portal_index;
mod queue;
mod queue_ring;
mod shortcuts;
mod steps;
mod sweep;
mod travel;

pub(crate) use passage::passage;
pub(crate) use portal_index::{PortalIndex, PortalTrees};
pub(crate) use queue::Queue;
pub(crate) use queue_ring::Ring;
pub(crate) use steps::{for_each_step, step_factor};
pub(crate) use sweep::Sweeps;
#[cfg(target_arch = "x86_64")]
pub(crate) use sweep::WholeSweeps;
pub(crate) use travel::{Tariff, Travel};
