//! How many cells each pinch cell cuts off.
//!
//! Land between pinch cells stays whole whichever of them is lost, so each such piece shrinks to one weighted node.
//! A depth-first search of that small graph (Hopcroft and Tarjan 1973) weighs the subtrees that hang on a cell alone.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::control::BATCH;
use crate::grid::{CLOCKWISE, Cell, Mask, SIDES, ones, simd, strips, with_room, zeroed};
use crate::patches::{Components, Cursor};
use crate::terrain::Neighbours;
use crate::{Control, Result};

const STAGE: &str = "weighing pinch cells";
/// The links, the search's arrays and its stack, at their largest.
const BYTES_A_PINCH: u64 = 120;

/// Nodes are the pinch cells, in order, and then the pieces between them.
struct Graph {
    pinches: usize,
    piece_sizes: Vec<u32>,
    /// Where each node's neighbours start in `links`, and lastly their end.
    starts: Vec<usize>,
    links: Vec<u32>,
}

/// Where the nodes lie on the grid.
#[derive(Clone, Copy)]
struct Nodes<'a> {
    land: &'a Mask,
    /// The land less its pinch cells.
    between: &'a Mask,
    pieces: &'a Components,
    cells: &'a [Cell],
}

/// The links from some pinch cells, and where those of each end.
struct Batch {
    ends: Vec<u32>,
    links: Vec<u32>,
}

/// A node on the search's stack.
struct Visit {
    node: u32,
    links_done: u32,
    /// The earliest node that its subtree links to.
    earliest: u32,
    /// Cells in its subtree.
    size: u32,
}

/// The subtrees that hang on a pinch cell alone.
#[derive(Clone, Copy, Default)]
struct Hanging {
    total: u32,
    largest: u32,
}

/// The cut-off of each of the land's pinch cells, which come row by row.
pub(super) fn cut_offs(land: &Mask, cells: &[Cell], neighbours: Neighbours, control: &Control) -> Result<Vec<u32>> {
    control.reserve(size_of_val(land.words()) as u64 + BYTES_A_PINCH * cells.len() as u64)?;
    let mut graph = Graph::from_pinches(land, cells, neighbours, control)?;
    graph.link_pieces();
    graph.search(control)
}

impl Nodes<'_> {
    fn piece_sizes(&self, control: &Control) -> Result<Vec<u32>> {
        let mut sizes = vec![0; self.pieces.count()];
        for row in 0..self.land.shape().rows() {
            if row % 1024 == 0 {
                control.advance(STAGE, 1, 2)?;
            }
            for (run, &piece) in self.between.runs_in(row).zip(self.pieces.labels_in(row)) {
                sizes[piece as usize - 1] += run.end - run.start;
            }
        }
        Ok(sizes)
    }

    /// The links that leave some of the pinch cells.
    fn links_from(&self, pinches: Range<usize>, neighbours: Neighbours) -> Batch {
        let Self { land, between, pieces, cells } = *self;
        let mut ends = Vec::with_capacity(pinches.len());
        let mut links = Vec::with_capacity(pinches.len() * neighbours.count());
        let mut cursor = Cursor::new(between, pieces);
        // The pinch cells one step from successive cells come in order too, so each step keeps its place in the list.
        let mut places = [cells.partition_point(|cell| cell.row + 1 < cells[pinches.start].row); 8];
        simd::dispatch(
            #[inline(always)]
            || {
                for &cell in &cells[pinches] {
                    let start = links.len();
                    for heading in
                        ones((land.around(cell) & if neighbours.diagonal() { u8::MAX } else { SIDES }).into())
                    {
                        let (down, right) = CLOCKWISE[heading];
                        let next = Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right));
                        let node = if between.contains(next) {
                            cells.len() as u32 + cursor.label(next) - 1
                        } else {
                            places[heading] = position_from(cells, places[heading], next);
                            places[heading] as u32
                        };
                        if links[start..].last() != Some(&node) {
                            links.push(node);
                        }
                    }
                    ends.push(links.len() as u32);
                }
            },
        );
        links.shrink_to_fit();
        Batch { ends, links }
    }
}

/// Where a cell is in a sorted list, at or after `first`, in time that grows with the logarithm of how far after.
#[inline(always)]
fn position_from(cells: &[Cell], mut first: usize, wanted: Cell) -> usize {
    let mut leap = 1;
    while cells[first] != wanted {
        if cells.get(first + leap).is_some_and(|&cell| cell <= wanted) {
            first += leap;
            leap *= 2;
        } else {
            leap = 1;
        }
    }
    first
}

impl Graph {
    /// The nodes, and the links that leave pinch cells.
    fn from_pinches(land: &Mask, cells: &[Cell], neighbours: Neighbours, control: &Control) -> Result<Self> {
        let mut between = land.clone();
        cells.iter().for_each(|&cell| between.remove(cell));
        let pieces = Components::of(&between, neighbours.diagonal(), control)?;
        let nodes = Nodes { land, between: &between, pieces: &pieces, cells };
        let cells_done = AtomicUsize::new(0);
        let link_batch = |first: usize| {
            control.advance(STAGE, cells_done.fetch_add(BATCH, Ordering::Relaxed), 2 * cells.len())?;
            Ok(nodes.links_from(first..cells.len().min(first + BATCH), neighbours))
        };
        let batches = strips::map((0..cells.len()).step_by(BATCH), link_batch);
        let batches = batches.into_iter().collect::<Result<Vec<_>>>()?;

        let mut starts = with_room(cells.len() + pieces.count() + 1);
        let mut links = with_room(2 * batches.iter().map(|batch| batch.links.len()).sum::<usize>());
        starts.push(0);
        for batch in batches {
            starts.extend(batch.ends.iter().map(|&end| links.len() + end as usize));
            links.extend(batch.links);
        }
        Ok(Self { pinches: cells.len(), piece_sizes: nodes.piece_sizes(control)?, starts, links })
    }

    /// Adds the links that lead back from pieces, by a counting sort.
    fn link_pieces(&mut self) {
        let Self { pinches, piece_sizes, starts, links } = self;
        let piece_of = |node: u32| (node as usize).checked_sub(*pinches);
        let mut free = vec![0; piece_sizes.len()];
        links.iter().filter_map(|&node| piece_of(node)).for_each(|piece| free[piece] += 1);
        let mut end = links.len();
        for slot in &mut free {
            (*slot, end) = (end, end + *slot);
            starts.push(end);
        }
        links.resize(end, 0);
        for pinch in 0..*pinches {
            for link in starts[pinch]..starts[pinch + 1] {
                if let Some(piece) = piece_of(links[link]) {
                    links[free[piece]] = pinch as u32;
                    free[piece] += 1;
                }
            }
        }
    }

    fn search(&self, control: &Control) -> Result<Vec<u32>> {
        let nodes = self.starts.len() - 1;
        // When each node was reached, from 1.
        let mut reached: Vec<u32> = zeroed(nodes);
        let mut clock: u32 = 0;
        let mut hanging = vec![Hanging::default(); self.pinches];
        let mut cut_offs = zeroed(self.pinches);
        let mut stack = Vec::new();
        let mut in_patch = Vec::new();
        for root in 0..self.pinches {
            let mut fresh = (reached[root] == 0).then_some(root);
            let mut patch_size = 0;
            loop {
                if let Some(node) = fresh.take() {
                    clock += 1;
                    reached[node] = clock;
                    let size = node.checked_sub(self.pinches).map_or(1, |piece| self.piece_sizes[piece]);
                    patch_size += size;
                    stack.push(Visit { node: node as u32, links_done: 0, earliest: clock, size });
                    in_patch.extend((node < self.pinches).then_some(node as u32));
                    if (clock as usize).is_multiple_of(BATCH) {
                        control.advance(STAGE, nodes + clock as usize, 2 * nodes)?;
                    }
                }
                let Some(visit) = stack.last_mut() else { break };
                let links = &self.links[self.starts[visit.node as usize]..self.starts[visit.node as usize + 1]];
                for &next in &links[visit.links_done as usize..] {
                    visit.links_done += 1;
                    if reached[next as usize] == 0 {
                        fresh = Some(next as usize);
                        break;
                    }
                    visit.earliest = visit.earliest.min(reached[next as usize]);
                }
                if fresh.is_none()
                    && let (Some(child), Some(parent)) = (stack.pop(), stack.last_mut())
                {
                    parent.size += child.size;
                    parent.earliest = parent.earliest.min(child.earliest);
                    if child.earliest >= reached[parent.node as usize]
                        && let Some(hanging) = hanging.get_mut(parent.node as usize)
                    {
                        hanging.total += child.size;
                        hanging.largest = hanging.largest.max(child.size);
                    }
                }
            }
            for pinch in in_patch.drain(..) {
                let Hanging { total, largest } = hanging[pinch as usize];
                cut_offs[pinch as usize] = patch_size - 1 - largest.max(patch_size - 1 - total);
            }
        }
        Ok(cut_offs)
    }
}
