//! Each node's links, in one array.

use crate::grid::{bytes_for, strips};

/// Below so many links for each node, looking for needless ones takes longer than it saves.
const CROWDED: usize = if cfg!(test) { 2 } else { 16 };

pub(super) struct Adjacency {
    /// Where each node's links begin, and where the last node's end.
    starts: Vec<usize>,
    /// The other node and the cost, cheapest first.
    links: Vec<(u32, f64)>,
}

impl Adjacency {
    pub fn new(nodes: usize, links: impl Iterator<Item = (usize, usize, f64)>) -> Self {
        let mut lists = vec![Vec::new(); nodes];
        for (from, to, cost) in links {
            lists[from].push((to as u32, cost));
            lists[to].push((from as u32, cost));
        }
        lists.iter_mut().for_each(|list| list.sort_by(|a, b| a.1.total_cmp(&b.1)));
        Self::from_lists(lists)
    }

    /// The most that making one takes.
    pub fn bytes(nodes: usize, links: usize) -> u64 {
        bytes_for::<[usize; 4]>(nodes) + 6 * bytes_for::<(u32, f64)>(links)
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn link_count(&self) -> usize {
        self.links.len() / 2
    }

    #[inline(always)]
    pub fn of(&self, node: u32) -> &[(u32, f64)] {
        &self.links[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    /// Drops each link that has cheaper detours through two different nodes. Whichever node is lost, one of them stays.
    pub fn without_needless_links(self) -> Self {
        const NODES_IN_A_PART: usize = 64;
        let count = self.node_count();
        if self.links.len() < CROWDED * count {
            return self;
        }
        let parts = strips::map((0..count).step_by(NODES_IN_A_PART), |first| {
            let mut direct = vec![f64::INFINITY; count];
            Vec::from_iter(
                (first..count.min(first + NODES_IN_A_PART)).map(|node| self.needed(node as u32, &mut direct)),
            )
        });
        Self::new(count, parts.into_iter().flatten().flatten())
    }

    /// The links from a node to later ones that stay. `direct` is infinite before and after.
    fn needed(&self, from: u32, direct: &mut [f64]) -> Vec<(usize, usize, f64)> {
        self.of(from).iter().rev().for_each(|&(to, cost)| direct[to as usize] = cost);
        let is_needed = |&&(to, cost): &&(u32, f64)| {
            let cheaper = self.of(to).iter().take_while(|&&(_, last)| last < cost);
            let mut detours = cheaper.filter(|&&(via, last)| direct[via as usize] + last < cost).map(|&(via, _)| via);
            detours.next().is_none_or(|first| detours.all(|via| via == first))
        };
        let needed = self.of(from).iter().filter(|&&(to, _)| to > from).filter(is_needed);
        let needed = needed.map(|&(to, cost)| (from as usize, to as usize, cost)).collect();
        self.of(from).iter().for_each(|&(to, _)| direct[to as usize] = f64::INFINITY);
        needed
    }

    fn from_lists(lists: Vec<Vec<(u32, f64)>>) -> Self {
        let mut starts = vec![0];
        lists.iter().for_each(|list| starts.push(starts[starts.len() - 1] + list.len()));
        Self { starts, links: lists.concat() }
    }
}
