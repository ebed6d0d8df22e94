//! The cheapest move between each two regions that meet, and which of the two searches for a cheaper path.

use rustc_hash::FxHashMap;

use super::regions::{NOBODY, Regions};
use crate::grid::Cell;
use crate::network::workers::Jobs;
use crate::search::PortalIndex;
use crate::terrain::Metric;
use crate::{Control, Error, Result};

/// Of moves that tie, at most so many have their paths measured.
const MOST_TIES: usize = 1024;

/// A move between two regions.
#[derive(Debug, Clone, Copy)]
pub(super) struct Meeting {
    pub nodes: [u32; 2],
    /// The index of its cell in each.
    pub cells: [u32; 2],
    /// What the path costs that goes home from both.
    pub cost: f64,
}

impl Meeting {
    fn reverse(&mut self) {
        self.nodes.reverse();
        self.cells.reverse();
    }
}

/// One meeting for each two regions that meet, with the earlier node first.
pub(super) fn cheapest(regions: &Regions, control: &Control) -> Result<Vec<Meeting>> {
    let jobs = Jobs { stage: "finding neighbours", count: regions.node_count(), bytes_a_thread: 0 };
    let jumps = || PortalIndex::new(regions.terrain());
    let mut meetings = jobs.run(control, jumps, |jumps, node| cheapest_of(regions, node as u32, jumps))?.concat();
    meetings.sort_by(|a, b| a.nodes.cmp(&b.nodes).then(a.cost.total_cmp(&b.cost)));
    meetings.dedup_by_key(|meeting| meeting.nodes);
    meetings.shrink_to_fit();
    Ok(meetings)
}

fn cheapest_of(regions: &Regions, node: u32, jumps: &mut PortalIndex) -> Result<Vec<Meeting>> {
    let shape = regions.shape;
    let mut best = FxHashMap::<u32, (f64, Vec<[Cell; 2]>)>::default();
    let mut has_overflowed = false;
    regions.for_each_way_out(node, jumps, |from, to, step| {
        let other = regions.node[shape.index(to)];
        // A step is seen from both sides, and a jump perhaps from one.
        if other < node && regions.terrain().portal_group(from).is_none() {
            return;
        }
        let cost = regions.cost[shape.index(from)] + regions.fare(step) + regions.cost[shape.index(to)];
        has_overflowed |= other == NOBODY;
        let (least, ties) = best.entry(other).or_insert((cost, Vec::new()));
        if cost < *least {
            *least = cost;
            ties.clear();
        }
        if cost == *least {
            ties.push([from, to]);
        }
    });
    if has_overflowed {
        return Err(Error::overflow());
    }
    let meeting = |(other, (cost, ties)): (u32, (f64, Vec<[Cell; 2]>))| {
        let cells = straightest(regions, &ties).map(|cell| shape.index(cell) as u32);
        let mut meeting = Meeting { nodes: [node, other], cells, cost };
        if other < node {
            meeting.reverse();
        }
        meeting
    };
    Ok(best.into_iter().map(meeting).collect())
}

/// Where a diagonal step costs no more than a straight one, many paths tie, and most of them have a needless bend.
fn straightest(regions: &Regions, ties: &[[Cell; 2]]) -> [Cell; 2] {
    let moves = regions.terrain().moves();
    if ties.len() == 1 || moves.metric != Metric::Cells || !moves.neighbours.diagonal() {
        return ties[ties.len() / 2];
    }
    let span_home =
        |start: Cell| regions.way_home(start).fold((0, start), |(sum, at), next| (sum + at.span(next), next)).0;
    let measured = ties.iter().step_by(ties.len().div_ceil(MOST_TIES));
    *measured.min_by_key(|&&[from, to]| span_home(from) + from.span(to) + span_home(to)).expect("there is a move")
}

/// Puts first the node that searches for each link.
///
/// A search spreads as far as its most costly link needs. So a link goes to a node that already spreads so far, or else
/// to the more remote of the two, whose search has the least way to go once it has left its own region.
pub(super) fn choose_searching_ends(meetings: &mut [Meeting], node_count: usize) {
    meetings.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    let mut cheapest_link = vec![0.0; node_count];
    for meeting in &*meetings {
        meeting.nodes.iter().for_each(|&node| cheapest_link[node as usize] = meeting.cost);
    }
    let mut is_searching = vec![false; node_count];
    for meeting in meetings {
        let [first, second] = meeting.nodes.map(|node| (is_searching[node as usize], cheapest_link[node as usize]));
        if second > first {
            meeting.reverse();
        }
        is_searching[meeting.nodes[0] as usize] = true;
    }
}
