//! Improves a tree one window of the map at a time.
//!
//! With the tree outside a window fixed, each of its pieces is one terminal, and a small window is a problem that can
//! be solved exactly. Windows come from halving the map again and again, at places that differ from pass to pass.

use fastrand::Rng;

use super::graph::Graph;
use super::meter::Meter;
use super::paths::trim;
use super::search::Search;

/// A window whose proof takes more work than this is halved instead.
const PROOF_WORK_PER_ARC: u64 = if cfg!(test) { 10 } else { 100 };
/// The most terminals in a window, pass by pass. A proof's time grows exponentially with them, and small windows are
/// enough at first. Each pass draws a number from half of this up, so that its windows differ from the last one's.
const MOST_TERMINALS: [u32; 4] = if cfg!(test) { [4, 6, 8, 10] } else { [12, 16, 20, 24] };
/// A border leaves at least one node in this many on either side, so the depth of the halving is logarithmic.
const MOST_UNEVEN_SPLIT: usize = 4;
/// A part is split across its width if that is more than its height times a ratio drawn from this range. So windows
/// stay roughly square, and a square is not always split the same way.
const LEAST_RATIO: f64 = 0.5;
const RATIO_RANGE: f64 = 1.2;

/// The search's tree after a pass over the map. They are numbered from 1.
pub(super) fn pass(search: &Search, number: usize, mut rng: Rng, meter: &mut Meter) -> Option<Vec<u32>> {
    let most = MOST_TERMINALS[number.min(MOST_TERMINALS.len()) - 1];
    let mut windows = Windows { terminals: rng.u32(most / 2..=most) as usize, step: search.step, rng, meter };
    let tree = windows.improve(&search.graph, search.tree.clone());
    // A window cannot see that a branch outside it no longer leads anywhere.
    trim(&search.graph, &tree, meter)
}

struct Windows<'a, 'm> {
    /// The most terminals in a window that is solved and not halved.
    terminals: usize,
    step: f64,
    rng: Rng,
    meter: &'a mut Meter<'m>,
}

impl Windows<'_, '_> {
    /// A tree that costs no more than `tree`.
    fn improve(&mut self, graph: &Graph, mut tree: Vec<u32>) -> Vec<u32> {
        let inner = tree.iter().filter(|&&node| !graph.is_terminal(node));
        let mut spots: Vec<_> = inner.map(|&node| graph.cells[node as usize]).map(|at| (at.row, at.col)).collect();
        if spots.len() < MOST_UNEVEN_SPLIT {
            return tree;
        }
        let extent = |along: fn(&(usize, usize)) -> usize| {
            let (least, most) = spots.iter().map(along).fold((usize::MAX, 0), |(a, b), at| (a.min(at), b.max(at)));
            (most - least) as f64
        };
        let wide = extent(|at| at.1) > extent(|at| at.0) * (LEAST_RATIO + self.rng.f64() * RATIO_RANGE);
        let key = |(row, col): (usize, usize)| if wide { (col, row) } else { (row, col) };
        let least = spots.len().div_ceil(MOST_UNEVEN_SPLIT);
        let most = spots.len() / MOST_UNEVEN_SPLIT * (MOST_UNEVEN_SPLIT - 1);
        let middle = self.rng.u32(least as u32..=most as u32) as usize;
        let border = key(*spots.select_nth_unstable_by_key(middle, |&at| key(at)).1);
        for before in [true, false] {
            if self.meter.is_cancelled() {
                break;
            }
            let mut part = graph.part(&tree, |node| {
                let at = graph.cells[node as usize];
                (key((at.row, at.col)) < border) == before
            });
            self.meter.count(graph.len() + part.graph.arc_count());
            let inside = part.lower(&tree);
            if inside.len() == tree.len() {
                continue;
            }
            let better = if part.graph.terminals().len() > self.terminals {
                self.improve(&part.graph, inside)
            } else {
                self.solve(std::mem::take(&mut part.graph), inside)
            };
            tree = part.lift(&better);
        }
        tree
    }

    /// The best tree in a window, or where that is hard to prove, one that is best in smaller windows.
    fn solve(&mut self, graph: Graph, tree: Vec<u32>) -> Vec<u32> {
        let mut search = Search::new(graph, tree, self.step);
        let meter = &mut *self.meter;
        for last in [false, true] {
            let mut dual = search.ascend(last, &mut self.rng, meter);
            search.learn_from(&mut dual, true, meter);
            if search.is_proven() {
                return search.answer();
            }
            if last {
                search.finish(&dual, PROOF_WORK_PER_ARC * search.graph.arc_count() as u64, meter);
            }
        }
        if !search.is_proven() {
            search.tree = self.improve(&search.graph, search.tree.clone());
        }
        search.answer()
    }
}
