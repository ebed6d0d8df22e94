//! Turns the ground around one group into a [`Graph`]: a node for each water cell, and one for each free region.

use std::collections::VecDeque;

use super::ground::Ground;
use super::steiner::{Graph, NONE};
use crate::control::BATCH;
use crate::grid::{Cell, Mask, Run};
use crate::terrain::Kind;
use crate::union_find;
use crate::{Control, Result};

/// Set in the mark of a water cell that is a node, whose number is the rest.
const WATER: u32 = 1 << 31;

/// Water that covers more of the grid than one cell in this many is put in order sooner through a mask.
const CELLS_FOR_ONE_SORTED: usize = 64;

/// Numbers the cells of group after group. Groups share no cell, so nothing is ever reset.
pub(super) struct GraphBuilder<'a> {
    ground: &'a Ground<'a>,
    /// For each cell: 0 if unseen, a [`WATER`] mark, or its free region. The first regions are the ends.
    marks: Vec<u32>,
    /// A [`union_find`] forest of regions, joined where they touch, and the node that each root became.
    regions: Vec<u32>,
    region_nodes: Vec<u32>,
}

/// One group's graph, whose weights are still the cells' costs.
pub(super) struct Network {
    pub(super) graph: Graph,
    /// The cells of the first nodes. The nodes after them are free regions.
    pub(super) water: Vec<u32>,
    /// An end of each terminal.
    pub(super) ends: Vec<usize>,
}

/// What the search for a graph has found so far.
struct Found {
    water: Vec<u32>,
    most_water: usize,
    /// A cell of each region that it started.
    regions: Vec<(u32, Cell)>,
    /// Cells with a neighbour for which there was no room.
    rim: Vec<u32>,
    waiting: VecDeque<u32>,
}

impl<'a> GraphBuilder<'a> {
    pub(super) fn new(ground: &'a Ground, control: &Control) -> Result<Self> {
        let (marks, regions) = ground.seeds(control)?;
        Ok(Self { ground, marks, regions, region_nodes: Vec::new() })
    }

    /// The graph around some ends, which have these `runs` and are joined by `tree`. It has the tree's cells, and
    /// then those fewest steps away, up to `most_water`.
    pub(super) fn build(
        &mut self,
        ends: &[usize],
        runs: &[Run],
        tree: &[u32],
        most_water: usize,
        control: &Control,
    ) -> Result<Network> {
        let ground = self.ground;
        tree.iter().for_each(|&index| self.marks[index as usize] = WATER);
        let water = tree.to_vec();
        let waiting = tree.to_vec().into();
        let mut found = Found { water, most_water, regions: Vec::new(), rim: Vec::new(), waiting };
        let mut starts = runs.iter().flat_map(|run| run.cells()).filter(|&cell| ground.is_open(cell));
        let mut done = 0usize;
        while let Some(cell) = starts.next().or_else(|| found.waiting.pop_front().map(|index| ground.cell(index))) {
            if done.is_multiple_of(BATCH) {
                control.advance("building the graph", done, ground.shape.size())?;
            }
            done += 1;
            self.look_around(cell, &mut found);
        }
        self.number(ends, found, control)
    }

    fn look_around(&mut self, from: Cell, found: &mut Found) {
        let ground = self.ground;
        let at = self.ground.shape.index(from);
        let own = self.marks[at];
        ground.moves(from, |_, next, cell| {
            let mark = &mut self.marks[next as usize];
            if *mark != 0 {
                if *mark != own && (*mark | own) & WATER == 0 {
                    union_find::union(&mut self.regions, own, *mark);
                }
                return;
            }
            *mark = match ground.terrain.kind_unchecked(cell) {
                Kind::Barrier => return,
                Kind::Water if found.water.len() >= found.most_water => return found.rim.push(at as u32),
                Kind::Water => {
                    found.water.push(next);
                    WATER
                }
                _ if own & WATER == 0 => own,
                _ => {
                    let region = self.regions.len() as u32;
                    self.regions.push(region);
                    found.regions.push((region, cell));
                    region
                }
            };
            found.waiting.push_back(next);
        });
    }

    fn number(&mut self, ends: &[usize], found: Found, control: &Control) -> Result<Network> {
        let ground = self.ground;
        let Found { mut water, regions: mut stones, rim, .. } = found;
        // In the order of the rows, neighbours lie near each other in memory.
        if water.len() * CELLS_FOR_ONE_SORTED < ground.shape.size() {
            water.sort_unstable();
        } else {
            water = Mask::from_cells(ground.shape, water.into_iter().map(|index| ground.cell(index)))
                .cells()
                .map(|cell| ground.shape.index(cell) as u32)
                .collect();
        }
        (0..).zip(&water).for_each(|(node, &index)| self.marks[index as usize] = WATER | node);
        stones.retain(|&(region, _)| self.regions[region as usize] == region);
        let terminals: Vec<_> = ends.iter().copied().filter(|&end| self.regions[end] as usize == end).collect();
        self.region_nodes.resize(self.regions.len(), NONE);
        let roots = stones.iter().map(|&(region, _)| region as usize).chain(terminals.iter().copied());
        (water.len() as u32..).zip(roots).for_each(|(node, region)| self.region_nodes[region] = node);

        let mut node_at = |index: u32| match self.marks[index as usize] {
            0 => NONE,
            mark @ WATER.. => mark ^ WATER,
            region => self.region_nodes[union_find::find(&mut self.regions, region) as usize],
        };
        let priced =
            water.iter().map(|&index| ground.cell(index)).map(|cell| (cell, ground.terrain.cost_unchecked(cell)));
        let nodes = priced.chain(stones.iter().map(|&(_, cell)| (cell, 0.0)));
        let mut going = Ok(());
        let mut graph = Graph::assemble(nodes, terminals.len(), water.len(), |node, neighbours| {
            if node.is_multiple_of(BATCH) {
                going = control.advance("linking the graph", node, water.len());
            }
            if going.is_ok() {
                ground.moves(ground.cell(water[node]), |_, next, _| neighbours.push(node_at(next)));
            }
        });
        going?;
        graph.rim = rim.into_iter().map(node_at).filter(|&node| node != NONE).collect();
        Ok(Network { graph, water, ends: terminals })
    }
}
