//! A coarse level: any circuit, with its resistors listed node by node.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use rayon::prelude::*;

use super::Level;
use crate::grid::bytes_of;

/// The least nodes that are worth a thread's while.
const BLOCK_NODES: usize = if cfg!(test) { 4 } else { 2048 };
/// A level of more blocks has half as many on the next, so that they do not get thin.
const MANY_BLOCKS: usize = 16;
const BUNDLE: usize = 4;

/// A vector that several threads read and write, though never one value at the same time.
pub(super) struct Shared(Vec<AtomicU32>);

impl Shared {
    pub fn zeros(len: usize) -> Self {
        Self(std::iter::repeat_with(AtomicU32::default).take(len).collect())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> f32 {
        f32::from_bits(self.0[at].load(Ordering::Relaxed))
    }

    #[inline(always)]
    pub fn set(&self, at: usize, value: f32) {
        self.0[at].store(value.to_bits(), Ordering::Relaxed);
    }
}

/// Some resistors of one node, made up to a fixed number with some that conduct nothing. Loops over so few resistors
/// would otherwise mispredict their ends.
#[derive(Clone, Copy)]
struct Bundle {
    to: [u32; BUNDLE],
    conductances: [f32; BUNDLE],
}

/// Some nodes' resistors.
#[derive(Default)]
pub(super) struct Rows {
    /// Where each node's bundles end.
    ends: Vec<u32>,
    bundles: Vec<Bundle>,
    leaks: Vec<f32>,
    inverses: Vec<f32>,
}

impl Rows {
    pub fn with_capacity(nodes: usize) -> Self {
        let [leaks, inverses] = [(); 2].map(|()| Vec::with_capacity(nodes));
        Self { ends: Vec::with_capacity(nodes), bundles: Vec::with_capacity(nodes * 9 / BUNDLE), leaks, inverses }
    }

    #[inline]
    pub fn push(&mut self, node: u32, leak: f32, resistors: &[(u32, f32)]) {
        for resistors in resistors.chunks(BUNDLE) {
            let resistor = |at: usize| resistors.get(at).copied().unwrap_or((node, 0.0));
            let to = std::array::from_fn(|at| resistor(at).0);
            self.bundles.push(Bundle { to, conductances: std::array::from_fn(|at| resistor(at).1) });
        }
        self.ends.push(self.bundles.len() as u32);
        self.leaks.push(leak);
        self.inverses.push(1.0 / resistors.iter().fold(leak, |sum, resistor| sum + resistor.1));
    }
}

pub(super) struct Graph {
    /// Where each node's bundles start, and where the last's end.
    starts: Vec<u32>,
    bundles: Vec<Bundle>,
    leaks: Vec<f32>,
    inverses: Vec<f32>,
    blocks: Vec<Range<usize>>,
    /// The blocks again, in sets that share no resistor and so can be swept at once.
    colours: Vec<Vec<Range<usize>>>,
}

impl Graph {
    /// About the most that making a graph of so many nodes takes.
    pub fn bytes_to_make(nodes: usize) -> u64 {
        2 * (9 * 8 + 12) * nodes as u64
    }

    /// From the rows that each block of the finer level gave.
    pub fn new(parts: Vec<Rows>) -> Self {
        let len: usize = parts.iter().map(|rows| rows.ends.len()).sum();
        let least =
            if parts.len() > MANY_BLOCKS { (3 * len / (2 * parts.len())).max(BLOCK_NODES) } else { BLOCK_NODES };
        let [mut leaks, mut inverses] = [(); 2].map(|()| Vec::with_capacity(len));
        let mut bundles = Vec::with_capacity(parts.iter().map(|rows| rows.bundles.len()).sum());
        let (mut starts, mut blocks) = (Vec::with_capacity(len + 1), Vec::<Range<usize>>::new());
        starts.push(0);
        for rows in parts {
            starts.extend(rows.ends.iter().map(|end| end + bundles.len() as u32));
            bundles.extend(rows.bundles);
            leaks.extend(rows.leaks);
            inverses.extend(rows.inverses);
            match blocks.last_mut() {
                Some(block) if block.len() < least => block.end = leaks.len(),
                _ => blocks.push(leaks.len() - rows.ends.len()..leaks.len()),
            }
        }
        let mut graph = Self { starts, bundles, leaks, inverses, blocks, colours: Vec::new() };
        graph.colours = graph.find_colours();
        graph
    }

    /// The same circuit as one block, in which any two nodes may be paired.
    pub fn into_one_block(self) -> Self {
        let blocks: Vec<_> = std::iter::once(0..self.len()).collect();
        Self { colours: vec![blocks.clone()], blocks, ..self }
    }

    fn find_colours(&self) -> Vec<Vec<Range<usize>>> {
        let earlier = self.for_blocks(|nodes| {
            let bundles = &self.bundles[self.starts[nodes.start] as usize..self.starts[nodes.end] as usize];
            let others = bundles.iter().flat_map(|bundle| bundle.to).filter(|&other| (other as usize) < nodes.start);
            BTreeSet::from_iter(others.map(|other| self.blocks.partition_point(|block| block.end <= other as usize)))
        });
        let (mut colours, mut colour_of) = (Vec::<Vec<_>>::new(), Vec::new());
        for (block, earlier) in self.blocks.iter().zip(earlier) {
            let is_free = |colour: &usize| earlier.iter().all(|&other| colour_of[other] != *colour);
            let colour = (0..colours.len()).find(is_free).unwrap_or(colours.len());
            colours.resize_with(colours.len().max(colour + 1), Vec::new);
            colours[colour].push(block.clone());
            colour_of.push(colour);
        }
        colours
    }

    pub fn bytes(&self) -> u64 {
        bytes_of(&self.bundles) + 3 * bytes_of(&self.starts)
    }

    /// Calls `work` with each block in parallel. Its results come in order.
    pub fn for_blocks<R: Send>(&self, work: impl Fn(Range<usize>) -> R + Sync) -> Vec<R> {
        self.blocks.par_iter().map(|nodes| work(nodes.clone())).collect()
    }

    #[inline(always)]
    fn bundles(&self, node: usize) -> &[Bundle] {
        &self.bundles[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// The sum over a node's resistors of the conductance times a value of the other end.
    #[inline(always)]
    fn weighted_sum(&self, node: usize, value: impl Fn(usize) -> f32) -> f32 {
        let mut sums = [0.0; BUNDLE];
        for bundle in self.bundles(node) {
            for (at, sum) in sums.iter_mut().enumerate() {
                *sum += bundle.conductances[at] * value(bundle.to[at] as usize);
            }
        }
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }

    #[inline(always)]
    pub fn outflow(&self, node: usize, volts: &Shared) -> f32 {
        let own = volts.get(node);
        self.leaks[node] * own + self.weighted_sum(node, |other| own - volts.get(other))
    }

    /// One sweep of Gauss-Seidel, or the same backward.
    pub fn sweep(&self, amperes: &Shared, volts: &Shared, is_backward: bool) {
        let relax = |node: usize| {
            volts.set(node, self.inverses[node] * (amperes.get(node) + self.weighted_sum(node, |at| volts.get(at))));
        };
        let sweep_block = |nodes: &Range<usize>| {
            // Going through both halves at once, no node waits for the one just before.
            let half = nodes.len().div_ceil(2);
            for step in 0..nodes.len() {
                let step = if is_backward { nodes.len() - 1 - step } else { step };
                relax(nodes.start + step / 2 + step % 2 * half);
            }
        };
        for step in 0..self.colours.len() {
            self.colours[if is_backward { self.colours.len() - 1 - step } else { step }]
                .par_iter()
                .for_each(sweep_block);
        }
    }
}

impl Level for Graph {
    fn len(&self) -> usize {
        self.leaks.len()
    }

    fn blocks(&self) -> &[Range<usize>] {
        &self.blocks
    }

    #[inline(always)]
    fn for_neighbours(&self, node: usize, mut visit: impl FnMut(usize, f32)) {
        for bundle in self.bundles(node) {
            (0..BUNDLE).for_each(|at| visit(bundle.to[at] as usize, bundle.conductances[at]));
        }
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
