//! A plan on the skeleton: rooted trees, listed in preorder.

use super::groups::Groups;
use super::skeleton::Skeleton;

/// The parent and the edge of a root.
pub(super) const NONE: u32 = u32::MAX;

/// A node of a tree, with the edge from its parent. Its parent and its root are places in the list.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub node: u32,
    pub edge: u32,
    pub parent: u32,
    pub root: u32,
    /// The swept cost of the edge and the node.
    pub cost: f64,
    /// The cells of its hub, or 0.
    pub size: u64,
}

/// Every root and every leaf is a hub. A hub that is joined to none is left out.
#[derive(Clone, Default)]
pub(super) struct Forest {
    pub branches: Vec<Branch>,
}

impl Forest {
    /// The trees of the `chosen` edges, without their loops and dead ends. Each hangs from its first hub in `roots`.
    pub fn new(graph: &Skeleton, sizes: &[u64], chosen: &[bool], roots: impl Iterator<Item = u32>) -> Self {
        let mut seen = vec![false; graph.len()];
        let mut branches = Vec::new();
        let mut waiting = Vec::new();
        let size_of = |node: u32| sizes.get(node as usize).copied().unwrap_or(0);
        for node in roots {
            if std::mem::replace(&mut seen[node as usize], true) {
                continue;
            }
            let root = branches.len() as u32;
            waiting.push(Branch { node, edge: NONE, parent: NONE, root, cost: 0.0, size: size_of(node) });
            while let Some(branch) = waiting.pop() {
                let parent = branches.len() as u32;
                branches.push(branch);
                for &arc in graph.arcs(branch.node) {
                    if chosen[arc.edge as usize] && !std::mem::replace(&mut seen[arc.to as usize], true) {
                        let (cost, size) = (graph.cost(arc), size_of(arc.to));
                        waiting.push(Branch { node: arc.to, edge: arc.edge, parent, root, cost, size });
                    }
                }
            }
        }
        Self { branches }.keeping(|_| true)
    }

    /// The hubs at the places to `keep`, and the paths from their roots to them.
    pub fn keeping(&self, keep: impl Fn(usize) -> bool) -> Self {
        let mut is_needed = vec![false; self.branches.len()];
        for (at, branch) in self.branches.iter().enumerate().rev().filter(|(_, branch)| branch.parent != NONE) {
            is_needed[at] |= branch.size > 0 && keep(at);
            is_needed[branch.parent as usize] |= is_needed[at];
        }
        let mut places = vec![NONE; self.branches.len()];
        let mut branches = Vec::new();
        for (at, branch) in self.branches.iter().enumerate().filter(|&(at, _)| is_needed[at]) {
            places[at] = branches.len() as u32;
            let parent = places.get(branch.parent as usize).copied().unwrap_or(NONE);
            branches.push(Branch { parent, root: places[branch.root as usize], ..*branch });
        }
        Self { branches }
    }

    pub fn trees(&self) -> impl Iterator<Item = &[Branch]> {
        self.branches.chunk_by(|one, next| one.root == next.root)
    }

    /// Every branch but the roots.
    pub fn limbs(&self) -> impl Iterator<Item = &Branch> {
        self.branches.iter().filter(|branch| branch.parent != NONE)
    }

    /// The swept cost, which is never below the cost of the cells.
    pub fn swept_cost(&self) -> f64 {
        self.branches.iter().map(|branch| branch.cost).sum()
    }

    /// What it adds to the sum of the squares of the groups' sizes.
    pub fn gain(&self) -> u64 {
        let of_tree = |tree: &[Branch]| {
            let sizes = tree.iter().map(|branch| branch.size);
            sizes.clone().sum::<u64>().pow(2) - sizes.map(|size| size * size).sum::<u64>()
        };
        self.trees().map(of_tree).sum()
    }

    /// Each hub but the roots, with its root.
    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        let hubs = self.limbs().filter(|branch| branch.size > 0);
        hubs.map(|branch| [self.branches[branch.root as usize].node, branch.node])
    }

    /// Whether it joins only hubs of one group in `joinable`, by corridors that cost at most `gap` for each hub gained.
    pub fn keeps_to(&self, gap: f64, joinable: &Groups) -> bool {
        // A corridor is known by the place of its first branch.
        let mut corridor_of = Vec::from_iter(0..self.branches.len());
        let mut to_spare = vec![0.0; self.branches.len()];
        for (at, branch) in self.branches.iter().enumerate().filter(|(_, branch)| branch.parent != NONE) {
            if self.branches[branch.parent as usize].size == 0 {
                corridor_of[at] = corridor_of[branch.parent as usize];
            }
            to_spare[corridor_of[at]] += if branch.size > 0 { gap } else { 0.0 } - branch.cost;
        }
        to_spare.iter().all(|&left| left >= 0.0)
            && self.pairs().all(|[root, hub]| joinable.root(root) == joinable.root(hub))
    }

    /// For each edge of the graph, whether it is in the forest.
    pub fn chosen(&self, graph: &Skeleton) -> Vec<bool> {
        let mut chosen = vec![false; graph.edges.len()];
        self.limbs().for_each(|branch| chosen[branch.edge as usize] = true);
        chosen
    }

    pub fn positions(&self, graph: &Skeleton) -> Vec<u32> {
        let of_branch = |branch: &Branch| graph.chain(branch.edge).iter().copied().chain(graph.position(branch.node));
        self.limbs().flat_map(of_branch).collect()
    }
}
