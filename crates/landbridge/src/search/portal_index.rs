//! Finding where a jump leads, without looking at every portal again and again.
//!
//! On the diagonals `row + col` and `row - col`, the cells within a jump's range form a square. Each group is a k-d
//! tree on those two (Bentley 1975), and each node knows the most jumps with which any portal below it was reached. A
//! jump enters only the nodes that it improves, so it takes each portal once for each number of jumps that helps.

use std::ops::Range;
use std::sync::Arc;

use crate::grid::Cell;
use crate::terrain::{Moves, Portals, Terrain};

const LEAF: usize = if cfg!(test) { 2 } else { 8 };
const NEVER: u32 = u32::MAX;

/// The portals of every group, and the fewest jumps with which a jump has landed on each.
#[derive(Debug)]
pub(crate) struct PortalIndex<'a> {
    /// `None` where no jump can be made.
    portals: Option<&'a Portals>,
    trees: PortalTrees,
    range: u32,
    limit: Option<usize>,
}

/// An index's memory, which outlives the borrow of its terrain.
#[derive(Debug, Default)]
pub(crate) struct PortalTrees {
    /// Whose they are, and whether jumps have a range.
    made_for: Option<(Arc<Portals>, bool)>,
    of_groups: Vec<Tree>,
    opened: Vec<usize>,
}

impl<'a> PortalIndex<'a> {
    pub(crate) fn new(terrain: &'a Terrain) -> Self {
        Self::reusing(terrain, PortalTrees::default())
    }

    /// Keeps the trees of an earlier index, with its jumps, if they are of the same portals.
    pub(crate) fn reusing(terrain: &'a Terrain, mut trees: PortalTrees) -> Self {
        let Moves { max_jumps, jump_range, .. } = terrain.moves();
        let portals = terrain.shared_portals().filter(|_| max_jumps != Some(0));
        let is_ranged = jump_range.is_some();
        if let Some(portals) = portals
            && !trees.made_for.as_ref().is_some_and(|old| Arc::ptr_eq(&old.0, portals) && old.1 == is_ranged)
        {
            let point = |&index: &u32| diagonals(terrain.shape().cell(index as usize));
            let tree = |group| Tree::new(portals.members(group).iter().map(point).collect(), is_ranged);
            let of_groups = (0..portals.group_count()).map(tree).collect();
            trees = PortalTrees { made_for: Some((Arc::clone(portals), is_ranged)), of_groups, opened: Vec::new() };
        }
        let range = jump_range.and_then(|range| u32::try_from(range).ok()).unwrap_or(u32::MAX);
        let limit = terrain.jump_limit().filter(|&limit| limit > 0);
        Self { portals: portals.map(|portals| &**portals), trees, range, limit }
    }

    pub(crate) fn into_trees(self) -> PortalTrees {
        self.trees
    }

    /// The most jumps in a path, if any can be made and they are limited.
    pub(crate) fn limit(&self) -> Option<usize> {
        self.limit
    }

    #[inline(always)]
    pub(crate) fn may_jump(&self, from: Cell) -> bool {
        self.portals.is_some_and(|portals| portals.mask().contains(from))
    }

    /// Forgets every jump.
    pub(crate) fn reset(&mut self) {
        for group in self.trees.opened.drain(..) {
            let tree = &mut self.trees.of_groups[group];
            tree.landed.fill(NEVER);
            tree.nodes.iter_mut().for_each(|node| *node = Node::unreached(node.bounds));
            tree.opened = false;
        }
    }

    /// Makes jump number `jumps` from a portal, to each other portal that it is the first to reach so soon.
    pub(crate) fn jump(&mut self, from: Cell, jumps: u32, mut land: impl FnMut(Cell)) {
        let Some(group) = self.portals.and_then(|portals| portals.group_of(from)) else { return };
        let tree = &mut self.trees.of_groups[group];
        if !std::mem::replace(&mut tree.opened, true) {
            self.trees.opened.push(group);
        }
        let centre = diagonals(from);
        let square = Bounds {
            low: centre.map(|at| at.saturating_sub_unsigned(self.range)),
            high: centre.map(|at| at.saturating_add_unsigned(self.range)),
        };
        if tree.nodes[0].may_gain(square, jumps) {
            tree.visit(0, 0..tree.points.len(), square, jumps, &mut |point| {
                if point != centre {
                    let [sum, difference] = point.map(i64::from);
                    land(Cell::new((sum + difference) as usize / 2, (sum - difference) as usize / 2));
                }
            });
        }
    }
}

type Point = [i32; 2];

fn diagonals(cell: Cell) -> Point {
    [(cell.row + cell.col) as i32, cell.row as i32 - cell.col as i32]
}

#[derive(Debug, Clone, Copy, Default)]
struct Bounds {
    low: Point,
    high: Point,
}

impl Bounds {
    const EMPTY: Self = Self { low: [i32::MAX; 2], high: [i32::MIN; 2] };

    fn of(point: Point) -> Self {
        Self { low: point, high: point }
    }

    #[inline(always)]
    fn and(self, Self { low, high }: Self) -> Self {
        Self {
            low: [self.low[0].min(low[0]), self.low[1].min(low[1])],
            high: [self.high[0].max(high[0]), self.high[1].max(high[1])],
        }
    }

    #[inline(always)]
    fn meets(self, Self { low, high }: Self) -> bool {
        (low[0] <= self.high[0]) & (low[1] <= self.high[1]) & (high[0] >= self.low[0]) & (high[1] >= self.low[1])
    }
}

/// The most jumps that any of some portals took, where those that took so many lie, and the most that the rest took.
#[derive(Debug, Clone, Copy, Default)]
struct Worst {
    jumps: u32,
    bounds: Bounds,
    runner_up: u32,
}

impl Worst {
    const NONE: Self = Self { jumps: 0, bounds: Bounds::EMPTY, runner_up: 0 };

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        let (worse, better) = if self.jumps < other.jumps { (other, self) } else { (self, other) };
        if worse.jumps == better.jumps {
            Self { bounds: worse.bounds.and(better.bounds), runner_up: worse.runner_up.max(better.runner_up), ..worse }
        } else {
            Self { runner_up: worse.runner_up.max(better.jumps), ..worse }
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Node {
    bounds: Bounds,
    worst: Worst,
}

impl Node {
    fn unreached(bounds: Bounds) -> Self {
        Self { bounds, worst: Worst { jumps: NEVER, bounds, runner_up: 0 } }
    }

    #[inline(always)]
    fn may_gain(&self, square: Bounds, jumps: u32) -> bool {
        self.worst.jumps > jumps
            && square.meets(if self.worst.runner_up > jumps { self.bounds } else { self.worst.bounds })
    }
}

/// Node `n` has the children `2n + 1` and `2n + 2`, which share its points half and half.
#[derive(Debug)]
struct Tree {
    points: Vec<Point>,
    landed: Vec<u32>,
    nodes: Vec<Node>,
    opened: bool,
}

impl Tree {
    /// Without a range every jump takes the whole group, so one leaf will do.
    fn new(points: Vec<Point>, ranged: bool) -> Self {
        let leaves = if ranged { points.len().div_ceil(LEAF).next_power_of_two() } else { 1 };
        let nodes = vec![Node::default(); 2 * leaves - 1];
        let mut tree = Self { landed: vec![NEVER; points.len()], points, nodes, opened: false };
        tree.split(0, 0..tree.points.len());
        tree
    }

    /// This and `visit` go at most 32 calls deep.
    fn split(&mut self, node: usize, part: Range<usize>) {
        let points = &mut self.points[part.clone()];
        let bounds = points.iter().fold(Bounds::EMPTY, |bounds, &point| bounds.and(Bounds::of(point)));
        self.nodes[node] = Node::unreached(bounds);
        if 2 * node + 1 < self.nodes.len() {
            let axis = usize::from(bounds.high[1].abs_diff(bounds.low[1]) > bounds.high[0].abs_diff(bounds.low[0]));
            points.select_nth_unstable_by_key(part.len() / 2, |point| point[axis]);
            children(node, part).into_iter().for_each(|(child, part)| self.split(child, part));
        }
    }

    /// Whether it landed anywhere.
    fn visit(
        &mut self,
        node: usize,
        part: Range<usize>,
        square: Bounds,
        jumps: u32,
        land: &mut impl FnMut(Point),
    ) -> bool {
        let mut gained = false;
        if 2 * node + 1 < self.nodes.len() {
            for (child, part) in children(node, part) {
                gained |= self.nodes[child].may_gain(square, jumps) && self.visit(child, part, square, jumps, land);
            }
            if gained {
                self.nodes[node].worst = self.nodes[2 * node + 1].worst.and(self.nodes[2 * node + 2].worst);
            }
            return gained;
        }
        let points = &self.points[part.clone()];
        let landed = &mut self.landed[part];
        for (&point, landed) in points.iter().zip(&mut *landed) {
            if (*landed > jumps) & square.meets(Bounds::of(point)) {
                *landed = jumps;
                gained = true;
                land(point);
            }
        }
        if gained {
            let each = points.iter().zip(&*landed).map(|(&point, &jumps)| Worst {
                jumps,
                bounds: Bounds::of(point),
                runner_up: 0,
            });
            self.nodes[node].worst = each.fold(Worst::NONE, Worst::and);
        }
        gained
    }
}

#[inline(always)]
fn children(node: usize, part: Range<usize>) -> [(usize, Range<usize>); 2] {
    let middle = part.start + part.len() / 2;
    [(2 * node + 1, part.start..middle), (2 * node + 2, middle..part.end)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid_of;
    use crate::{Control, Shape};

    #[test]
    fn a_jump_takes_the_portals_in_range_that_it_improves() {
        let mut rng = fastrand::Rng::with_seed(1);
        for range in [Some(0), Some(1), Some(5), Some(usize::MAX), None] {
            let grid = grid_of(Shape::new(20, 20).unwrap(), |_| rng.u8(1..3));
            let terrain = Terrain::builder(&grid).portals("2".parse().unwrap()).jump_range(range);
            let terrain = terrain.build(&Control::default()).unwrap();
            let cells: Vec<_> = terrain.portals().unwrap().mask().cells().collect();
            let mut index = PortalIndex::new(&terrain);
            for _ in 0..3 {
                let mut landed = vec![NEVER; cells.len()];
                for _ in 0..40 {
                    let from = cells[rng.usize(..cells.len())];
                    let jumps = rng.u32(1..6);
                    let mut expected = Vec::new();
                    let mut found = Vec::new();
                    for (&cell, landed) in cells.iter().zip(&mut landed) {
                        if *landed > jumps && range.is_none_or(|range| cell.span(from) <= range) {
                            *landed = jumps;
                            expected.extend((cell != from).then_some(cell));
                        }
                    }
                    index.jump(from, jumps, |cell| found.push(cell));
                    found.sort();
                    assert_eq!(found, expected);
                }
                index.reset();
            }
        }
    }
}
