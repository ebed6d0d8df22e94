//! What flows through a network at given voltages.
//!
//! Every flow is a conductance times a difference of voltages. A stored diagonal would lose a weak step beside a
//! strong one to rounding.

use std::ops::Range;

use rayon::prelude::*;

use super::cells::CHUNK;
use super::network::Network;
use crate::grid::{simd, zeroed};

impl Network {
    /// Sets `sums` to the sum, over the resistors of each of some inner slots or of some hubs, of a `term` of the
    /// conductance and the drop in voltage.
    #[inline(always)]
    pub fn sum_around(&self, nodes: Range<usize>, volts: &[f64], sums: &mut [f64], term: impl Fn(f64, f64) -> f64) {
        let (first, len) = (nodes.start, sums.len());
        let here = &volts[first..][..len];
        if first < self.layout.slots() {
            let offsets = self.layout.offsets();
            let both_ways = |direction: usize| {
                let (steps, offset) = (&self.steps[direction], offsets[direction]);
                let (ahead, behind) = (first + offset, first - offset);
                (&steps[first..][..len], &volts[ahead..][..len], &steps[behind..][..len], &volts[behind..][..len])
            };
            let (a, b, c, d) = (both_ways(0), both_ways(1), both_ways(2), both_ways(3));
            for at in 0..len {
                let own = here[at];
                sums[at] = (term(a.0[at], own - a.1[at]) + term(a.2[at], own - a.3[at]))
                    + (term(b.0[at], own - b.1[at]) + term(b.2[at], own - b.3[at]))
                    + (term(c.0[at], own - c.1[at]) + term(c.2[at], own - c.3[at]))
                    + (term(d.0[at], own - d.1[at]) + term(d.2[at], own - d.3[at]));
            }
        } else {
            sums.fill(0.0);
        }
        for link in self.hubs.links_from(nodes.clone()) {
            let from = link.from as usize;
            sums[from - first] += term(link.conductance, volts[from] - volts[link.to as usize]);
        }
        if let Some(leaks) = self.leaks.get(nodes) {
            sums.iter_mut().zip(leaks).zip(here).for_each(|((sum, &leak), &own)| *sum += term(leak, own));
        }
    }

    /// Calls a kernel in parallel with each chunk of nodes and its part of `values`. Its results come in order.
    ///
    /// Mark the kernel `#[inline(always)]`, so that it is compiled for each set of vector instructions.
    pub fn for_chunks<T: Send, R: Send>(
        &self,
        values: &mut [T],
        kernel: impl Fn(Range<usize>, &mut [T]) -> R + Sync,
    ) -> Vec<R> {
        let run = |nodes: Range<usize>, values: &mut [T]| {
            simd::dispatch(
                #[inline(always)]
                || kernel(nodes, values),
            )
        };
        let mut results = self.layout.for_inner(values, run);
        if !self.hub_nodes().is_empty() {
            results.push(run(self.hub_nodes(), &mut values[self.hub_nodes()]));
        }
        results
    }

    /// The least and the greatest conductance of any resistor.
    pub fn span(&self) -> [f64; 2] {
        #[inline(always)]
        fn span_of(conductances: impl Iterator<Item = f64>) -> [u64; 2] {
            // Positive numbers sort as their bits do, and 0 wraps round to the top.
            let widen = |[least, most]: [u64; 2], bits: u64| [least.min(bits.wrapping_sub(1)), most.max(bits)];
            conductances.map(f64::to_bits).fold([u64::MAX, 0], widen)
        }
        let chunks = self.steps.par_iter().chain([&self.leaks]).flat_map(|steps| steps.par_chunks(CHUNK));
        let spans = chunks.map(|chunk| {
            simd::dispatch(
                #[inline(always)]
                || span_of(chunk.iter().copied()),
            )
        });
        let of_links = span_of(self.hubs.links.iter().map(|link| link.conductance));
        let [least, most] = spans.reduce(|| of_links, |a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        [least.wrapping_add(1), most].map(f64::from_bits)
    }

    /// Each node's current: the greater of what flows in and what flows out.
    pub fn currents(&self, volts: &[f64]) -> Vec<f64> {
        let mut currents = zeroed(self.len());
        self.for_chunks(
            &mut currents,
            #[inline(always)]
            |nodes, currents| {
                let mut net = vec![0.0; currents.len()];
                self.sum_around(nodes.clone(), volts, &mut net, |conductance, drop| conductance * drop);
                self.sum_around(nodes, volts, currents, |conductance, drop| conductance * drop.abs());
                currents.iter_mut().zip(net).for_each(|(current, net)| *current = 0.5 * (*current + net.abs()));
            },
        );
        currents
    }

    /// The power that a network without leaks takes. Between 1 and 0 volts it equals the current, and its error is
    /// only the square of the voltages'.
    pub fn power(&self, volts: &[f64]) -> f64 {
        let parts = self.for_chunks(
            &mut vec![(); self.len()],
            #[inline(always)]
            |nodes, _| {
                let mut powers = vec![0.0; nodes.len()];
                self.sum_around(nodes, volts, &mut powers, |conductance, drop| conductance * drop * drop);
                sum_of(&powers, &powers, |power, _| power)
            },
        );
        0.5 * parts.iter().sum::<f64>()
    }
}

/// The sum of a term of each two values, in an order that is the same for every width of vector.
#[inline(always)]
pub(super) fn sum_of<A: Copy, B: Copy>(a: &[A], b: &[B], term: impl Fn(A, B) -> f64) -> f64 {
    const WIDTH: usize = 16;
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<WIDTH>(), b.as_chunks::<WIDTH>());
    let mut sums = [0.0; WIDTH];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..WIDTH {
            sums[lane] += term(a[lane], b[lane]);
        }
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(&a, &b)| term(a, b)).sum::<f64>()
}

/// The greatest magnitude. NaN is greater than any number.
#[inline(always)]
pub(super) fn greatest(values: &[f64]) -> f64 {
    // Magnitudes sort as their bits do, and those compare as vectors.
    f64::from_bits(values.iter().fold(0, |most, value| value.abs().to_bits().max(most)))
}
