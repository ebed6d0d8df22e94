//! The coarse levels, each of which solves roughly by up to two steps of conjugate gradients: a K-cycle.

use super::Level;
use super::aggregates::{Aggregates, WORST_QUALITY, coarsen};
use super::coarsest::Coarsest;
use super::graph::{Graph, Shared};
use crate::grid::bytes_for;
use crate::{Control, Result};

pub(super) struct Coarse {
    graph: Graph,
    below: Below,
    /// Whether it is so much smaller than the level above that it can afford a second step.
    steps_twice: bool,
    amperes: Shared,
    /// Each step's voltages, and what flows out at the first's.
    volts: [Shared; 2],
    outflows: Shared,
}

enum Below {
    Level(Aggregates, Box<Coarse>),
    Nothing(Coarsest),
}

impl Coarse {
    /// Builds this level and all below it. `above` counts the nodes of the last level that took two steps.
    pub fn new(mut graph: Graph, above: usize, control: &Control) -> Result<Self> {
        let len = graph.len();
        let control = &control.holding(graph.bytes() + 5 * bytes_for::<f32>(len));
        let steps_twice = 5 * len <= 2 * above;
        let below = if len <= Coarsest::MOST_NODES {
            Below::Nothing(Coarsest::new(&graph, control)?)
        } else {
            let mut worst = WORST_QUALITY;
            let (aggregates, coarser) = loop {
                let (aggregates, coarser) = coarsen(&graph, worst, control)?;
                // With any quality allowed, a node stays single only beside grounded ones, and is then grounded itself.
                if 4 * coarser.len() <= 3 * len || worst == f32::INFINITY {
                    break (aggregates, coarser);
                }
                (graph, worst) = (graph.into_one_block(), if worst < 1e3 { 4.0 * worst } else { f32::INFINITY });
            };
            Below::Level(aggregates, Box::new(Self::new(coarser, if steps_twice { len } else { above }, control)?))
        };
        let [amperes, first, second, outflows] = [len; 4].map(Shared::zeros);
        Ok(Self { graph, below, steps_twice, amperes, volts: [first, second], outflows })
    }

    pub fn bytes(&self) -> u64 {
        let below = if let Below::Level(_, coarser) = &self.below { coarser.bytes() } else { 0 };
        self.graph.bytes() + 5 * bytes_for::<f32>(self.graph.len()) + below
    }

    /// Where the level above puts the amperes to solve for.
    pub fn amperes(&self) -> &Shared {
        &self.amperes
    }

    /// Gives about the voltages that drive off those amperes, which it uses up.
    pub fn solve(&self) -> &Shared {
        let (graph, amperes, [first, second]) = (&self.graph, &self.amperes, &self.volts);
        self.cycle(first);
        if matches!(self.below, Below::Nothing(_)) {
            return first;
        }
        let [power, gain] = self.sums(|node| {
            let outflow = graph.outflow(node, first);
            self.outflows.set(node, outflow);
            [outflow, amperes.get(node)].map(|amperes| f64::from(amperes) * f64::from(first.get(node)))
        });
        let step = quotient(gain, power);
        if !self.steps_twice {
            self.for_nodes(|node| first.set(node, step as f32 * first.get(node)));
            return first;
        }
        self.for_nodes(|node| amperes.set(node, amperes.get(node) - step as f32 * self.outflows.get(node)));
        self.cycle(second);
        let [own_power, overlap, gain] = self.sums(|node| {
            let flows = [graph.outflow(node, second), self.outflows.get(node), amperes.get(node)];
            flows.map(|amperes| f64::from(amperes) * f64::from(second.get(node)))
        });
        let shared = quotient(overlap, power);
        // What is new in the second step must be more than rounding.
        let new_power = own_power - shared * overlap;
        let next = if new_power > 1e-5 * own_power { quotient(gain, new_power) } else { 0.0 };
        let [step, next] = [(step - shared * next) as f32, next as f32];
        self.for_nodes(|node| first.set(node, step * first.get(node) + next * second.get(node)));
        first
    }

    fn cycle(&self, volts: &Shared) {
        let (graph, amperes) = (&self.graph, &self.amperes);
        match &self.below {
            Below::Nothing(coarsest) => coarsest.solve(amperes, volts),
            Below::Level(aggregates, coarser) => {
                self.for_nodes(|node| volts.set(node, 0.0));
                graph.sweep(amperes, volts, false);
                aggregates.clear(&coarser.amperes);
                graph.for_blocks(|nodes| {
                    let left = nodes.clone().map(|node| amperes.get(node) - graph.outflow(node, volts));
                    aggregates.restrict(nodes.start, left, &coarser.amperes);
                });
                let coarse_volts = coarser.solve();
                graph.for_blocks(|nodes| {
                    let more = aggregates.prolong(nodes.clone(), coarse_volts);
                    nodes.zip(more).for_each(|(node, more)| volts.set(node, volts.get(node) + more));
                });
                graph.sweep(amperes, volts, true);
            }
        }
    }

    fn for_nodes(&self, work: impl Fn(usize) + Sync) {
        self.graph.for_blocks(|nodes| nodes.for_each(&work));
    }

    fn sums<const N: usize>(&self, terms: impl Fn(usize) -> [f64; N] + Sync) -> [f64; N] {
        let add = |a: [f64; N], b: [f64; N]| std::array::from_fn(|at| a[at] + b[at]);
        self.graph.for_blocks(|nodes| nodes.map(&terms).fold([0.0; N], add)).into_iter().fold([0.0; N], add)
    }
}

/// 0 unless the power is positive, as it is for any voltages but zeros.
pub(super) fn quotient(amount: f64, power: f64) -> f64 {
    if power > 0.0 { amount / power } else { 0.0 }
}
