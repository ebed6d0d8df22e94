//! Local search on a dual, for many terminals.
//!
//! An ascent is greedy, and each unlucky choice in it is local. So the map is cut into tiles, some of the balls that lie
//! within one are taken back, and its terminals ascend again in another order. Old and new balls that charge the same arc
//! are *rivals*. Each connected set of rivals keeps its new balls, unless its old ones charged more. Those sets share no
//! arc, so one pass makes thousands of such choices.

use fastrand::Rng;

use super::ball::{Guide, charge_on_arc};
use super::dual::{Dual, ShowBall, Tiling};
use super::graph::{Graph, NONE};
use super::meter::Meter;
use crate::union_find;

/// One pass in this many has no tiles and takes nothing back, so that large balls can use what small ones have freed.
const PASSES_FOR_A_WHOLE_ASCENT: usize = 16;
/// A tile holds about this many terminals, give or take this factor.
const TERMINALS_IN_A_TILE: f64 = if cfg!(test) { 20.0 } else { 150.0 };
const SPREAD_OF_TILES: f64 = 6.0;
/// A terminal's rank is multiplied or divided by up to this.
const MOST_BIAS: f64 = 6.0;
/// Each pass leaves a share of the balls alone. Land cover does best with a small one, and circuit layouts with a large.
const MOST_SHARE_LEFT: f64 = 0.9;

/// The charges of one turn of a terminal.
struct Charge {
    terminal: u32,
    radius: f64,
    /// The nodes inside, with their depths.
    nodes: Vec<(u32, f64)>,
}

/// A dual, with the balls that it is made of.
pub(super) struct Reascent {
    pub(super) dual: Dual,
    charges: Vec<Charge>,
    passes: usize,
    /// Room for one ball's depths. It is infinite between uses.
    depths: Vec<f64>,
}

impl Charge {
    /// Calls `visit` with each arc that it charges, and how much.
    #[inline]
    fn for_each_arc(&self, graph: &Graph, depths: &mut [f64], mut visit: impl FnMut(usize, f64)) {
        self.nodes.iter().for_each(|&(node, depth)| depths[node as usize] = depth);
        for &(node, depth) in &self.nodes {
            for (arc, &tail) in graph.arcs(node).zip(graph.neighbours(node)) {
                if depths[tail as usize] > depth {
                    visit(arc, charge_on_arc([depths[tail as usize], depth], self.radius));
                }
            }
        }
        self.nodes.iter().for_each(|&(node, _)| depths[node as usize] = f64::INFINITY);
    }
}

impl Reascent {
    /// No charges at all.
    pub(super) fn new(graph: &Graph, root: u32) -> Self {
        Self {
            dual: Dual::new(graph, root, false),
            charges: Vec::new(),
            passes: 0,
            depths: vec![f64::INFINITY; graph.len()],
        }
    }

    /// Never lowers the bound.
    pub(super) fn pass(&mut self, graph: &Graph, guide: &Guide, rng: &mut Rng, meter: &mut Meter) {
        if self.passes.is_multiple_of(PASSES_FOR_A_WHOLE_ASCENT) {
            let charges = self.ascend(graph, guide, None, meter);
            self.charges.extend(charges);
        } else {
            self.retry(graph, guide, rng, meter);
        }
        self.passes += 1;
    }

    pub(super) fn show(&self, show: ShowBall) {
        for Charge { terminal, radius, nodes } in &self.charges {
            show([self.dual.root, *terminal], *radius, &mut nodes.iter().copied());
        }
    }

    fn ascend(&mut self, graph: &Graph, guide: &Guide, tiling: Option<&Tiling>, meter: &mut Meter) -> Vec<Charge> {
        let mut charges = Vec::new();
        self.dual.go_on(graph, guide, tiling, meter, &mut |[_, terminal], radius, nodes| {
            charges.push(Charge { terminal, radius, nodes: nodes.collect() });
        });
        charges
    }

    fn retry(&mut self, graph: &Graph, guide: &Guide, rng: &mut Rng, meter: &mut Meter) {
        let (tiling, share_left) = (tiling(graph, rng), MOST_SHARE_LEFT * rng.f64());
        let tile_of = |node: u32| tiling.tiles[node as usize];
        let is_retried = |charge: &mut Charge| {
            rng.f64() >= share_left && charge.nodes.iter().all(|&(node, _)| tile_of(node) == tile_of(charge.terminal))
        };
        let mut tried = Vec::from_iter(self.charges.extract_if(.., is_retried));
        let old = tried.len();
        tried.iter().for_each(|charge| self.book(graph, charge, -1.0));
        tried.extend(self.ascend(graph, guide, Some(&tiling), meter));
        meter.count(graph.len() + 2 * tried.iter().map(|charge| charge.nodes.len()).sum::<usize>());

        let sets = self.sets_of_rivals(graph, &tried);
        let mut gains = vec![0.0; tried.len() + 1];
        for (at, (charge, &set)) in tried.iter().zip(&sets).enumerate() {
            gains[set as usize] += if at < old { -charge.radius } else { charge.radius };
        }
        for (at, (charge, set)) in tried.into_iter().zip(sets).enumerate() {
            // A tie is taken too, since it often opens the way to a gain.
            let (is_new, is_taken) = (at >= old, gains[set as usize] >= 0.0);
            if !is_taken {
                self.book(graph, &charge, if is_new { -1.0 } else { 1.0 });
            }
            self.charges.extend((is_new == is_taken).then_some(charge));
        }
    }

    /// The number of each charge's set, from 1.
    fn sets_of_rivals(&mut self, graph: &Graph, charges: &[Charge]) -> Vec<u32> {
        let mut sets = Vec::from_iter(0..charges.len() as u32);
        let mut last_on = vec![NONE; graph.arc_count()];
        for (number, charge) in (0..).zip(charges) {
            let mut known_rival = NONE;
            charge.for_each_arc(graph, &mut self.depths, |arc, _| {
                let rival = std::mem::replace(&mut last_on[arc], number);
                if rival != NONE && std::mem::replace(&mut known_rival, rival) != rival {
                    union_find::union(&mut sets, rival, number);
                }
            });
        }
        union_find::number_sets(&mut sets);
        sets
    }

    /// Makes a charge, or with a `sign` of -1 takes it back. Sums are exact, so the order does not matter.
    fn book(&mut self, graph: &Graph, charge: &Charge, sign: f64) {
        self.dual.bound += sign * charge.radius;
        charge.for_each_arc(graph, &mut self.depths, |arc, amount| self.dual.left[arc] -= sign * amount);
    }
}

/// Square tiles of a random size and offset.
fn tiling(graph: &Graph, rng: &mut Rng) -> Tiling {
    let mut spread = |most: f64| most.powf(2.0 * rng.f64() - 1.0);
    let biases = graph.terminals().map(|_| spread(MOST_BIAS)).collect();
    let (last_row, last_col) =
        graph.cells.iter().fold((0, 0), |(row, col), cell| (cell.row.max(row), cell.col.max(col)));
    let cells_a_terminal = graph.len() as f64 / graph.terminals().len() as f64;
    let side = (cells_a_terminal * TERMINALS_IN_A_TILE * spread(SPREAD_OF_TILES)).sqrt() as usize + 1;
    let [bands, columns] = [last_row, last_col].map(|last| {
        let offset = rng.u32(..side as u32) as usize;
        Vec::from_iter((0..=last).map(|line| ((line + offset) / side) as u32))
    });
    let across = columns[last_col] + 1;
    let mut tiles = Vec::from_iter(graph.cells.iter().map(|cell| bands[cell.row] * across + columns[cell.col]));
    graph.terminals().for_each(|terminal| tiles.push(tiles[graph.neighbours(terminal)[0] as usize]));
    Tiling { tiles, biases }
}
