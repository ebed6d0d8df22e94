//! The links of a spanning tree from one cost distance, where costs are whole and patches are few.
//!
//! Each end starts at a fraction that is its number. A cell's total then holds its depth above the point and its nearest
//! end below it, so the vector sweeps of [`distance`](crate::distance()) give the Voronoi regions on every thread. Where
//! two regions meet, their ways home are a link, and those links hold a minimum spanning tree (Mehlhorn 1988).

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::ends::Ends;
use super::ground::Ground;
use super::spanning::Forest;
use crate::distance::tagged_totals;
use crate::grid::{Cell, Mask, bytes_for, simd, strips};
use crate::terrain::{Corners, Kind, Place};
use crate::{Control, Result};

/// On smaller grids, and where ends lie closer, a flood is as quick.
const LEAST_CELLS: usize = if cfg!(test) { 30 } else { 1 << 17 };
const LEAST_CELLS_AN_END: usize = if cfg!(test) { 6 } else { 256 };
/// A flood stops at its last link, and sweeps do not. So the ends must span at least one cell in this many.
const CELLS_FOR_ONE_SPANNED: usize = 4;

/// The cheapest meeting of two regions: its cost, and the indices of its two cells.
type Meetings = FxHashMap<[u32; 2], (u64, [u32; 2])>;

struct Regions<'a> {
    ground: &'a Ground<'a>,
    totals: Vec<f64>,
    /// A power of two above every end's number.
    scale: f64,
    /// The cells of the ends.
    homes: &'a Mask,
}

/// Whether this method applies, and is likely the quicker.
pub(super) fn suits(ground: &Ground) -> bool {
    let (terrain, size, count) = (ground.terrain, ground.shape.size(), ground.ends.count());
    let moves = terrain.moves();
    let has_shut_corners = moves.neighbours.diagonal() && moves.corners != Corners::Squeeze && terrain.has_barriers();
    if size < LEAST_CELLS.max(LEAST_CELLS_AN_END * count) || count < 4 || terrain.has_portals() || has_shut_corners {
        return false;
    }
    let range = terrain.cost_range();
    let is_exact = range.whole && range.most * size as f64 * scale(ground) < (1u64 << 52) as f64;
    is_exact && range.least > 0.0 && moves.max_jumps.is_none() && CELLS_FOR_ONE_SPANNED * spanned(ground.ends) >= size
}

pub(super) fn bytes(ground: &Ground) -> u64 {
    bytes_for::<f64>(ground.shape.size()) + ground.shape.size() as u64 + 400 * ground.ends.count() as u64
}

fn scale(ground: &Ground) -> f64 {
    (ground.ends.count() + 1).next_power_of_two() as f64
}

/// The cells of the smallest box that holds the ends.
fn spanned(ends: &Ends) -> usize {
    let widen = |[top, bottom, left, right]: [u32; 4], (run, _): (crate::Run, u32)| {
        [top.min(run.row), bottom.max(run.row + 1), left.min(run.start), right.max(run.end)]
    };
    let [top, bottom, left, right] = ends.runs().fold([u32::MAX, 0, u32::MAX, 0], widen);
    bottom.saturating_sub(top) as usize * right.saturating_sub(left) as usize
}

pub(super) fn forest(ground: &Ground, control: &Control) -> Result<Forest> {
    let (terrain, scale) = (ground.terrain, scale(ground));
    let mut homes = Mask::new(ground.shape);
    ground.ends.runs().for_each(|(run, _)| homes.insert_run(run));
    let (places, free): (Cow<[Place]>, _) = match ground.ends {
        Ends::Patches(patches) => (patches.places().into(), None),
        Ends::Places(places) => ((*places).into(), Some(terrain.with_more_land(&homes))),
    };
    let totals = tagged_totals(free.as_ref().unwrap_or(terrain), &places, 1.0 / scale, control)?;
    let regions = Regions { ground, totals, scale, homes: &homes };

    let mut forest = Forest::apart(ground.ends.count());
    // An end that touches an earlier one has lost its cells to it, all or some.
    for (run, end) in ground.ends.runs().filter(|_| matches!(ground.ends, Ends::Places(_))) {
        for cell in run.cells().filter(|&cell| ground.is_open(cell)) {
            forest.link([end, regions.owner_and_depth(ground.shape.index(cell)).0], 0.0, |_| ());
        }
    }
    let by_strip =
        strips::map(strips::of(ground.shape, strips::height(ground.shape).div_ceil(4)), |rows| regions.meetings(rows));
    let meetings = by_strip.into_iter().flatten().map(|(ends, (cost, cells))| (cost, cells, ends));
    let mut meetings = Vec::from_iter(meetings);
    meetings.sort_unstable();
    let mut walked = Mask::new(ground.shape);
    for (cost, pair, ends) in meetings {
        forest.link(ends, cost as f64, |cells| {
            pair.into_iter().for_each(|index| regions.walk_home(index, &mut walked, cells))
        });
    }
    Ok(forest)
}

impl Regions<'_> {
    #[inline(always)]
    fn owner_and_depth(&self, index: usize) -> (u32, u64) {
        let total = self.totals[index];
        let depth = total as i64;
        (((total - depth as f64) * self.scale) as u32, depth as u64)
    }

    /// The meetings of the cells of some rows with those to their right and below.
    fn meetings(&self, rows: Range<usize>) -> Meetings {
        let shape = self.ground.shape;
        let (cols, diagonal) = (shape.cols(), self.ground.terrain.moves().neighbours.diagonal());
        let mut meetings = Meetings::default();
        let (mut owners, mut below) = (vec![0.0; cols], vec![0.0; cols]);
        self.read_owners(rows.start, &mut below);
        for row in rows {
            std::mem::swap(&mut owners, &mut below);
            let mut meet = |[one, other]: [&[f64]; 2], [first, offset]: [usize; 2]| {
                for_each_border(one, other, |col| {
                    self.meet([row * cols + first + col, row * cols + first + col + offset], &mut meetings)
                });
            };
            meet([&owners, &owners[1..]], [0, 1]);
            if row + 1 < shape.rows() {
                self.read_owners(row + 1, &mut below);
                meet([&owners, &below], [0, cols]);
                if diagonal {
                    meet([&owners, &below[1..]], [0, cols + 1]);
                    meet([&owners[1..], &below], [1, cols - 1]);
                }
            }
        }
        meetings
    }

    /// Each cell's fraction, or NaN where it is unreached.
    fn read_owners(&self, row: usize, owners: &mut [f64]) {
        let totals = &self.totals[row * owners.len()..][..owners.len()];
        simd::dispatch(
            #[inline(always)]
            || owners.iter_mut().zip(totals).for_each(|(owner, total)| *owner = total - total.floor()),
        );
    }

    fn meet(&self, pair: [usize; 2], meetings: &mut Meetings) {
        let [(one, depth), (other, other_depth)] = pair.map(|index| self.owner_and_depth(index));
        let meeting = (depth + other_depth, pair.map(|index| index as u32));
        let known = meetings.entry([one.min(other), one.max(other)]).or_insert(meeting);
        *known = meeting.min(*known);
    }

    /// Adds the water on a cell's way home, as far as the first cell that was walked before.
    fn walk_home(&self, index: u32, walked: &mut Mask, cells: &mut Vec<u32>) {
        let ground = self.ground;
        let mut next = Some(index);
        while let Some(index) = next.filter(|&index| !walked.contains(ground.cell(index))) {
            let cell = ground.cell(index);
            if self.homes.contains(cell) || self.totals[index as usize] < 1.0 {
                return;
            }
            walked.insert(cell);
            next = if ground.terrain.kind_unchecked(cell) == Kind::Water {
                cells.push(index);
                self.step_back(cell, walked)
            } else {
                self.way_off_land(cell, walked)
            };
        }
    }

    /// The neighbour that gave some water its total. One that was walked before is best, since the way is then shared.
    fn step_back(&self, cell: Cell, walked: &Mask) -> Option<u32> {
        let index = self.ground.shape.index(cell);
        let before = self.totals[index] - self.ground.terrain.costs().at(index);
        let mut found = None;
        self.ground.moves(cell, |_, next, near| {
            if self.totals[next as usize] == before && (found.is_none() || walked.contains(near)) {
                found = Some(next);
            }
        });
        found
    }

    /// The water from which a stepping stone was reached. All its land counts as walked from then on.
    fn way_off_land(&self, cell: Cell, walked: &mut Mask) -> Option<u32> {
        let total = self.totals[self.ground.shape.index(cell)];
        let (mut waiting, mut shore) = (VecDeque::from([cell]), None);
        while let Some(cell) = waiting.pop_front() {
            self.ground.moves(cell, |_, next, near| {
                if !self.ground.terrain.land().contains(near) {
                    shore = shore.or((self.totals[next as usize] == total).then_some(next));
                } else if !walked.contains(near) {
                    walked.insert(near);
                    waiting.push_back(near);
                }
            });
        }
        shore
    }
}

/// Calls `visit` with each position at which two lists of owners have different ones.
fn for_each_border(one: &[f64], other: &[f64], mut visit: impl FnMut(usize)) {
    const CHUNK: usize = 16;
    let differ = |(one, other): (&f64, &f64)| (one - other).abs() > 0.0;
    for (number, (one, other)) in one.chunks(CHUNK).zip(other.chunks(CHUNK)).enumerate() {
        if one.iter().zip(other).fold(false, |any, pair| any | differ(pair)) {
            one.iter()
                .zip(other)
                .enumerate()
                .filter(|&(_, pair)| differ(pair))
                .for_each(|(at, _)| visit(number * CHUNK + at));
        }
    }
}
