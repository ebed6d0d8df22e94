//! The iterative method: flexible conjugate gradients, preconditioned by aggregation multigrid with a K-cycle, after
//! Napov and Notay (2012). Its time and memory grow in step with the cells.
//!
//! Each level merges the nodes of the one below into *aggregates* of about eight, and only where they are well joined.
//! So no aggregate spans a thin wall. The finest level is the grid, with vector kernels, and the others are graphs.
//! All of that is in `f32`. Only the voltages, and the residual that judges them, are in `f64`.

mod aggregates;
mod coarse;
mod coarsest;
mod graph;
mod iterate;
mod stencil;

use std::ops::Range;

use self::aggregates::Aggregates;
use self::coarse::Coarse;
use self::stencil::Stencil;
use super::solve::System;
use crate::grid::bytes_for;
use crate::{Control, Result};

/// A circuit whose nodes can be merged.
trait Level: Sync {
    fn len(&self) -> usize;

    /// Runs of nodes that threads take one at a time. No aggregate spans two.
    fn blocks(&self) -> &[Range<usize>];

    /// The nodes that are in no block, but lie near this one. Each is an aggregate of its own.
    fn strays(&self, _block: usize) -> &[u32] {
        &[]
    }

    /// Calls `visit` with each neighbour and its conductance, and perhaps with other nodes and 0.
    fn for_neighbours(&self, node: usize, visit: impl FnMut(usize, f32));

    /// A node's conductance to the ground.
    fn leak(&self, node: usize) -> f32;

    /// 1 over the sum of a node's conductances, or 0 where there is no node.
    fn inverse(&self, node: usize) -> f32;
}

pub(super) struct Multigrid<'a> {
    stencil: Stencil<'a>,
    aggregates: Aggregates,
    coarse: Coarse,
}

impl<'a> Multigrid<'a> {
    /// The bytes for each node of the finest level: its stencil, its aggregate, and the vectors of a solve.
    const BYTES_PER_NODE: u64 = 24 + 4 + 24;

    /// `None` if the conductances span more than an `f32` can work with.
    pub fn new(system: System<'a>, control: &Control) -> Result<Option<Self>> {
        let control = &control.holding(Self::BYTES_PER_NODE * system.network.len() as u64);
        control.reserve(bytes_for::<u32>(system.network.len()))?;
        control.advance("coarsening", 0, 4)?;
        let Some(stencil) = Stencil::new(system) else { return Ok(None) };
        control.advance("coarsening", 1, 4)?;
        let (aggregates, graph) = aggregates::coarsen(&stencil, aggregates::WORST_QUALITY, control)?;
        control.advance("coarsening", 3, 4)?;
        let coarse = Coarse::new(graph, system.unknowns(), control)?;
        Ok(Some(Self { stencil, aggregates, coarse }))
    }

    /// What it holds between solves.
    pub fn bytes(&self) -> u64 {
        Self::BYTES_PER_NODE * self.stencil.len() as u64 + self.coarse.bytes()
    }

    /// Sets `volts` to about what drives off `amperes`. It leaves anything in `scratch`.
    fn cycle(&self, amperes: &[f32], volts: &mut [f32], scratch: &mut [f32]) {
        let (stencil, aggregates) = (&self.stencil, &self.aggregates);
        stencil.for_blocks(volts, |_, volts| volts.fill(0.0));
        stencil.sweep(amperes, volts, false);
        aggregates.clear(self.coarse.amperes());
        stencil.for_blocks(
            scratch,
            #[inline(always)]
            |nodes, outflows| {
                for (first, outflows) in nodes.step_by(1024).zip(outflows.chunks_mut(1024)) {
                    stencil.outflows(first, volts, outflows);
                    outflows.iter_mut().zip(&amperes[first..]).for_each(|(left, fed)| *left = fed - *left);
                    aggregates.restrict(first, outflows.iter().copied(), self.coarse.amperes());
                }
            },
        );
        let coarse_volts = self.coarse.solve();
        stencil.for_blocks(volts, |nodes, volts| {
            volts.iter_mut().zip(aggregates.prolong(nodes, coarse_volts)).for_each(|(volts, more)| *volts += more);
        });
        stencil.sweep(amperes, volts, true);
    }
}
