//! The finest level: a system's steps in `f32`, with those to held nodes turned into leaks.

use std::ops::Range;

use super::Level;
use crate::current::cells::Layout;
use crate::current::network::Network;
use crate::current::solve::System;
use crate::grid::{simd, strips, zeroed};

/// The least rows and slots of a strip. Strips are this level's blocks.
const STRIP_ROWS: usize = if cfg!(test) { 3 } else { 64 };
const STRIP_SLOTS: usize = if cfg!(test) { 1 } else { 1 << 14 };
/// The widest span of conductances whose voltages, and the products of those, are safely within an `f32`.
const WIDEST_SPAN: f64 = 1e18;

pub(super) struct Stencil<'a> {
    pub system: System<'a>,
    /// What every conductance was multiplied by.
    pub scale: f64,
    /// By slot, as a network's.
    steps: [Vec<f32>; 4],
    /// By node.
    leaks: Vec<f32>,
    inverses: Vec<f32>,
    strip_rows: usize,
    /// The slots of each strip, from its first cell to its last.
    strips: Vec<Range<usize>>,
    /// The unknown hubs that begin in each strip.
    hubs: Vec<Vec<u32>>,
}

impl<'a> Stencil<'a> {
    pub fn new(system: System<'a>) -> Option<Self> {
        let (network, layout) = (system.network, system.network.layout);
        let [least, most] = network.span();
        if most > WIDEST_SPAN * least {
            return None;
        }
        let scale = 1.0 / most;
        let steps = std::array::from_fn(|direction| {
            let (mut steps, offset) = (zeroed(layout.slots()), layout.offsets()[direction]);
            layout.for_inner(&mut steps, |slots, steps| {
                let ends = system.unknown[slots.clone()].iter().zip(&system.unknown[slots.start + offset..]);
                for ((to, &from), (&here, &there)) in steps.iter_mut().zip(&network.steps[direction][slots]).zip(ends) {
                    *to = (from * scale) as f32 * f32::from(here & there);
                }
            });
            steps
        });
        let mut leaks = zeroed(network.len());
        network.for_chunks(
            &mut leaks,
            #[inline(always)]
            |nodes, leaks| find_leaks(system, scale, nodes, leaks),
        );
        let strip_rows = STRIP_SLOTS.div_ceil(layout.stride()).next_multiple_of(STRIP_ROWS);
        let slots_from = |top: usize| layout.row(top).start..layout.row(layout.rows.min(top + strip_rows) - 1).end;
        let strips: Vec<_> = (0..layout.rows).step_by(strip_rows).map(slots_from).collect();
        let mut hubs = vec![Vec::new(); strips.len()];
        for (hub, bounds) in network.hub_nodes().zip(&network.hubs.bounds).filter(|&(hub, _)| system.unknown[hub]) {
            hubs[bounds[0] as usize / strip_rows].push(hub as u32);
        }
        let mut stencil = Self { system, scale, steps, leaks, inverses: Vec::new(), strip_rows, strips, hubs };
        stencil.inverses = stencil.find_inverses();
        Some(stencil)
    }

    #[inline(always)]
    fn network(&self) -> &'a Network {
        self.system.network
    }

    #[inline(always)]
    fn layout(&self) -> Layout {
        self.network().layout
    }

    fn find_inverses(&self) -> Vec<f32> {
        let mut inverses = zeroed(self.len());
        self.network().for_chunks(
            &mut inverses,
            #[inline(always)]
            |nodes, sums: &mut [f32]| {
                sums.copy_from_slice(&self.leaks[nodes.clone()]);
                if nodes.start < self.layout().slots() {
                    for (steps, offset) in self.steps.iter().zip(self.layout().offsets()) {
                        let both_ways = steps[nodes.start..].iter().zip(&steps[nodes.start - offset..]);
                        sums.iter_mut().zip(both_ways).for_each(|(sum, (ahead, behind))| *sum += ahead + behind);
                    }
                }
                self.for_links(nodes.clone(), |from, _, conductance| sums[from - nodes.start] += conductance);
                sums.iter_mut().for_each(|sum| *sum = if *sum > 0.0 { 1.0 / *sum } else { 0.0 });
            },
        );
        inverses
    }

    /// Calls `visit` with the ends and the conductance of each link from some nodes, if both ends are unknown.
    #[inline(always)]
    fn for_links(&self, nodes: Range<usize>, mut visit: impl FnMut(usize, usize, f32)) {
        for link in self.network().hubs.links_from(nodes) {
            let (from, to) = (link.from as usize, link.to as usize);
            if self.system.unknown[from] && self.system.unknown[to] {
                visit(from, to, (link.conductance * self.scale) as f32);
            }
        }
    }

    /// Calls a kernel with each strip in parallel, and then with the hubs. Its results come in order.
    pub fn for_blocks<T: Send, R: Send>(
        &self,
        values: &mut [T],
        kernel: impl Fn(Range<usize>, &mut [T]) -> R + Sync,
    ) -> Vec<R> {
        let run = |(nodes, values): (Range<usize>, &mut [T])| {
            simd::dispatch(
                #[inline(always)]
                || kernel(nodes, values),
            )
        };
        let mut results = strips::map(pieces(values, self.strips.iter().cloned()), run);
        let hubs = self.network().hub_nodes();
        if !hubs.is_empty() {
            results.push(run((hubs.clone(), &mut values[hubs])));
        }
        results
    }

    /// Writes what flows out of some slots, or some hubs, from the `first` on.
    #[inline(always)]
    pub fn outflows(&self, first: usize, volts: &[f32], outflows: &mut [f32]) {
        let len = outflows.len();
        let here = &volts[first..][..len];
        outflows.iter_mut().zip(here).zip(&self.leaks[first..]).for_each(|((out, own), leak)| *out = leak * own);
        if first < self.layout().slots() {
            for (steps, offset) in self.steps.iter().zip(self.layout().offsets()) {
                let (ahead, behind) = (&steps[first..][..len], &steps[first - offset..][..len]);
                let (next, last) = (&volts[first + offset..][..len], &volts[first - offset..][..len]);
                for at in 0..len {
                    outflows[at] += ahead[at] * (here[at] - next[at]) + behind[at] * (here[at] - last[at]);
                }
            }
        }
        self.for_links(first..first + len, |from, to, conductance| {
            outflows[from - first] += conductance * (volts[from] - volts[to]);
        });
    }

    /// One sweep of Gauss-Seidel: the even strips, the odd strips and the hubs, or all that backward.
    pub fn sweep(&self, amperes: &[f32], volts: &mut [f32], is_backward: bool) {
        let layout = self.layout();
        if is_backward {
            self.hubs.iter().flatten().rev().for_each(|&hub| self.relax_hub(hub as usize, amperes, volts));
        }
        let (slots, hub_volts) = volts.split_at_mut(layout.slots());
        for parity in [is_backward, !is_backward] {
            // A strip takes the rows above and below it too, which belong to strips that are at rest.
            let tops = (usize::from(parity) * self.strip_rows..layout.rows).step_by(2 * self.strip_rows);
            let held =
                |top: usize| top * layout.stride()..(layout.rows.min(top + self.strip_rows) + 2) * layout.stride();
            strips::map(pieces(slots, tops.map(held)), |(held, volts)| {
                let (top, rows) = (held.start / layout.stride(), held.len() / layout.stride() - 2);
                let mut scratch = [(); 2].map(|()| vec![0.0; layout.stride()]);
                simd::dispatch(
                    #[inline(always)]
                    || {
                        for step in 0..rows {
                            let row = if is_backward { rows - 1 - step } else { step };
                            let lines = &mut volts[row * layout.stride()..][..3 * layout.stride()];
                            self.relax_row(top + row, amperes, lines, hub_volts, &mut scratch, is_backward);
                        }
                    },
                );
            });
        }
        if !is_backward {
            self.hubs.iter().flatten().for_each(|&hub| self.relax_hub(hub as usize, amperes, volts));
        }
    }

    /// Balances a row's even cells and then its odd ones, or the reverse. `lines` is that row between its neighbours.
    #[inline(always)]
    fn relax_row(
        &self,
        row: usize,
        amperes: &[f32],
        lines: &mut [f32],
        hub_volts: &[f32],
        [pulls, halfway]: &mut [Vec<f32>; 2],
        is_backward: bool,
    ) {
        let (slots, stride) = (self.layout().row(row), self.layout().stride());
        let (first, len) = (slots.start, slots.len());
        let pulls = &mut pulls[..len];
        pulls.copy_from_slice(&amperes[slots.clone()]);
        for (steps, offset) in self.steps.iter().zip(self.layout().offsets()).skip(1) {
            let (down, up) = (&steps[first..][..len], &steps[first - offset..][..len]);
            let (below, above) = (&lines[stride + 1 + offset..][..len], &lines[stride + 1 - offset..][..len]);
            for at in 0..len {
                pulls[at] += down[at] * below[at] + up[at] * above[at];
            }
        }
        self.for_links(slots, |from, hub, conductance| {
            pulls[from - first] += conductance * hub_volts[hub - self.layout().slots()];
        });
        let line = &mut lines[stride..2 * stride];
        self.relax_alternate(first, pulls, line, halfway, is_backward);
        self.relax_alternate(first, pulls, halfway, line, !is_backward);
    }

    /// Copies a row with its border, but balances its odd cells, or its even ones.
    #[inline(always)]
    fn relax_alternate(&self, first: usize, pulls: &[f32], from: &[f32], to: &mut [f32], is_odd: bool) {
        let len = pulls.len();
        let (east, west) = (&self.steps[0][first..][..len], &self.steps[0][first - 1..][..len]);
        let (last, own, next) = (&from[..len], &from[1..][..len], &from[2..][..len]);
        let (inverses, to) = (&self.inverses[first..][..len], &mut to[1..][..len]);
        for at in 0..len {
            let balanced = inverses[at] * (pulls[at] + east[at] * next[at] + west[at] * last[at]);
            to[at] = std::hint::select_unpredictable(at as u32 & 1 == u32::from(is_odd), balanced, own[at]);
        }
    }

    /// It sums differences, since a hub may have more links than an `f32` could add up well.
    fn relax_hub(&self, hub: usize, amperes: &[f32], volts: &mut [f32]) {
        let mut left = amperes[hub] - self.leaks[hub] * volts[hub];
        self.for_links(hub..hub + 1, |_, other, conductance| left += conductance * (volts[other] - volts[hub]));
        volts[hub] += self.inverses[hub] * left;
    }
}

impl Level for Stencil<'_> {
    fn len(&self) -> usize {
        self.network().len()
    }

    fn blocks(&self) -> &[Range<usize>] {
        &self.strips
    }

    fn strays(&self, block: usize) -> &[u32] {
        &self.hubs[block]
    }

    #[inline(always)]
    fn for_neighbours(&self, node: usize, mut visit: impl FnMut(usize, f32)) {
        if node < self.layout().slots() {
            for (steps, offset) in self.steps.iter().zip(self.layout().offsets()) {
                visit(node + offset, steps[node]);
                visit(node - offset, steps[node - offset]);
            }
        }
        self.for_links(node..node + 1, |_, other, conductance| visit(other, conductance));
    }

    #[inline(always)]
    fn leak(&self, node: usize) -> f32 {
        self.leaks[node]
    }

    #[inline(always)]
    fn inverse(&self, node: usize) -> f32 {
        self.inverses[node]
    }
}

/// Writes the conductance from each unknown one of some nodes to the ground and to held nodes.
#[inline(always)]
fn find_leaks(System { network, unknown }: System, scale: f64, nodes: Range<usize>, leaks: &mut [f32]) {
    let (first, len) = (nodes.start, nodes.len());
    let mut sums = network.leaks.get(nodes.clone()).map_or_else(|| vec![0.0; len], <[f64]>::to_vec);
    if first < network.layout.slots() {
        for (steps, offset) in network.steps.iter().zip(network.layout.offsets()) {
            for (steps, unknown) in [(first, first + offset), (first - offset, first - offset)]
                .map(|(step, other)| (&steps[step..][..len], &unknown[other..][..len]))
            {
                for ((sum, step), &is_unknown) in sums.iter_mut().zip(steps).zip(unknown) {
                    *sum += step * f64::from(!is_unknown);
                }
            }
        }
    }
    for link in network.hubs.links_from(nodes.clone()).iter().filter(|link| !unknown[link.to as usize]) {
        sums[link.from as usize - first] += link.conductance;
    }
    for ((leak, sum), &is_unknown) in leaks.iter_mut().zip(sums).zip(&unknown[nodes]) {
        *leak = (sum * scale) as f32 * f32::from(is_unknown);
    }
}

/// The parts of an array in some ranges, which are in order and do not overlap.
pub(super) fn pieces<T>(
    mut values: &mut [T],
    ranges: impl Iterator<Item = Range<usize>>,
) -> impl Iterator<Item = (Range<usize>, &mut [T])> {
    let mut taken = 0;
    ranges.map(move |range| {
        let piece = values.split_off_mut(..range.end - taken).expect("the ranges lie in the array");
        let skipped = range.start - std::mem::replace(&mut taken, range.end);
        (range, &mut piece[skipped..])
    })
}
