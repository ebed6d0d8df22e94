//! The links of a spanning tree from the shores alone, for patches in open water of one cost with four neighbours.
//!
//! A link then costs its rows and columns. The nearest cells of two sets of patches share a row, or share a column, or
//! are convex corners. Among corners, each need only be tried against its nearest in each octant, which a sweep finds
//! (Zhou, Shenoy and Nicholls 2002). So nothing is kept for a cell of water, and the time follows the length of the shores.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::ends::Ends;
use super::ground::Ground;
use super::legs::{dog_legs, inner_cells};
use super::shores::{for_each_exposed, in_open_water};
use super::spanning::Forest;
use crate::control::BATCH;
use crate::grid::{Cell, Mask, bytes_for, strips};
use crate::patches::Components;
use crate::{Control, Result};

/// The other methods share more cells between links, so this one waits until their arrays would be a burden.
const LEAST_CELLS: usize = if cfg!(test) { 60 } else { 1 << 26 };
/// With more runs of land than this, the corners would take as much memory as those arrays.
const LEAST_CELLS_A_RUN: usize = if cfg!(test) { 4 } else { 64 };

/// A corner's row and column, and its patch.
type Corner = ([i32; 2], u32);

/// For some pairs of patches, the steps between the nearest cells seen, and those cells.
#[derive(Default)]
struct Gaps(FxHashMap<[u32; 2], (usize, [Cell; 2])>);

impl Gaps {
    fn offer(&mut self, (one, patch): (Cell, u32), (other, other_patch): (Cell, u32)) {
        if patch != other_patch {
            let gap = (one.span(other), [one.min(other), one.max(other)]);
            let known = self.0.entry([patch.min(other_patch), patch.max(other_patch)]).or_insert(gap);
            *known = gap.min(*known);
        }
    }
}

/// The labels of the land's runs, if this method applies and is likely the best.
pub(super) fn suited<'a>(ground: &Ground<'a>) -> Option<&'a Components> {
    let Ends::Patches(patches) = ground.ends else { return None };
    let components = patches.components();
    let is_sparse = ground.shape.size() >= LEAST_CELLS.max(LEAST_CELLS_A_RUN * components.labels().len());
    (is_sparse && patches.count() > 2 && in_open_water(ground.terrain, patches)).then_some(components)
}

pub(super) fn forest(ground: &Ground, components: &Components, control: &Control) -> Result<Forest> {
    // A run has two corners at most, and two sweeps at a time each have a copy.
    control.reserve(6 * bytes_for::<Corner>(components.labels().len()) + ground.shape.size() as u64 / 4)?;
    let (straight, corners) = straight_gaps_and_corners(ground.terrain.land(), components, control)?;
    let turns: [fn([i32; 2]) -> [i32; 2]; 4] = [|[y, x]| [x, y], |[y, x]| [y, x], |[y, x]| [-x, y], |[y, x]| [y, -x]];
    let mut gaps = Vec::from_iter(straight.0);
    for slanting in strips::map(turns, |turn| gaps_in_an_octant(&corners, turn, control)) {
        gaps.extend(slanting?.0);
    }
    gaps.sort_unstable_by_key(|&(_, gap)| gap);

    let mut forest = Forest::apart(ground.ends.count());
    let mut built = Mask::new(ground.shape);
    for (patches, (steps, [from, to])) in gaps {
        // Land between the two cells would have joined them by shorter links, so either way round is all water.
        forest.link(patches, (steps - 1) as f64, |cells| {
            let new_cells = |way: &[Cell; 3]| inner_cells(way).filter(|&cell| !built.contains(cell)).count();
            let way = dog_legs(from, to, false).into_iter().min_by_key(new_cells).expect("there are two ways");
            for cell in inner_cells(&way) {
                cells.extend((!built.contains(cell)).then(|| ground.shape.index(cell) as u32));
                built.insert(cell);
            }
        });
    }
    Ok(forest)
}

/// The gaps along rows and down columns, and the convex corners.
fn straight_gaps_and_corners(land: &Mask, components: &Components, control: &Control) -> Result<(Gaps, Vec<Corner>)> {
    let (rows, no_land) = (land.shape().rows(), vec![0; land.stride()]);
    let (mut gaps, mut corners) = (Gaps::default(), Vec::new());
    let mut lowest = vec![None; land.shape().cols()];
    for row in 0..rows {
        control.advance("joining", row, 2 * rows)?;
        let above = if row > 0 { land.row(row - 1) } else { &no_land };
        let below = if row + 1 < rows { land.row(row + 1) } else { &no_land };
        let mut before = None;
        for (run, &patch) in land.runs_in(row).zip(components.labels_in(row)) {
            let (first, last) = (run.start as usize, run.end as usize - 1);
            let at = |col| (Cell::new(row, col), patch);
            before.replace(at(last)).into_iter().for_each(|before| gaps.offer(before, at(first)));
            for_each_exposed(run, above, |col| lowest[col].into_iter().for_each(|upper| gaps.offer(upper, at(col))));
            for_each_exposed(run, below, |col| lowest[col] = Some(at(col)));
            for col in std::iter::once(first).chain((last > first).then_some(last)) {
                if (above[col / 64] & below[col / 64]) >> (col % 64) & 1 == 0 {
                    corners.push(([row as i32, col as i32], patch));
                }
            }
        }
    }
    Ok((gaps, corners))
}

/// The gap from each corner to its nearest in one octant. Once `turn` has made a corner an x and a y, that is the octant
/// where both are greater, and x by more.
fn gaps_in_an_octant(corners: &[Corner], turn: fn([i32; 2]) -> [i32; 2], control: &Control) -> Result<Gaps> {
    let mut order = corners.to_vec();
    order.sort_unstable_by_key(|&(at, _)| (turn(at)[0] + turn(at)[1], at));
    let placed = |([row, col], patch): Corner| (Cell::new(row as usize, col as usize), patch);
    let mut gaps = Gaps::default();
    // The corners that have yet to find their nearest, by their y.
    let mut waiting = BTreeMap::<i32, Corner>::new();
    for (done, corner) in order.into_iter().enumerate() {
        if done.is_multiple_of(BATCH) {
            control.advance("joining", 1, 2)?;
        }
        let [x, y] = turn(corner.0);
        while let Some((&other_y, &other)) = waiting.range(..=y).next_back()
            && x - turn(other.0)[0] >= y - other_y
        {
            gaps.offer(placed(corner), placed(other));
            waiting.remove(&other_y);
        }
        waiting.insert(y, corner);
    }
    Ok(gaps)
}
