//! Two patches in open water of one cost, with four neighbours: the nearest pair of their cells, in one sweep.
//!
//! The nearest pair shares a row, or shares a column, or is two convex corners that face each other. So only shores
//! matter. Each patch keeps its lowest cell so far in every column, and its lower corners in two Fenwick trees of
//! prefix maxima, which give the nearest corner up and to the left, or up and to the right.

use std::ops::Range;

use super::{Bridge, Ends, Link};
use crate::grid::{Cell, Mask, Run, ones, strips, word_spans};
use crate::patches::{Components, Patches};
use crate::terrain::{Costs, Terrain};
use crate::{Control, Result};

const DIAGONALS: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
/// With more runs, looking at each costs about as much as the sweep that it might spare.
const MOST_RUNS_A_ROW: usize = if cfg!(test) { 1 } else { 32 };

/// The cheapest join, where this method applies.
pub(super) fn join(terrain: &Terrain, ends: &Ends, control: &Control) -> Result<Option<Bridge>> {
    let Ends::Patches(patches) = ends else { return Ok(None) };
    if patches.count() != 2 || !in_open_water(terrain, patches) {
        return Ok(None);
    }
    let mut cells = crossing(terrain.land(), patches.components(), control)?;
    cells.sort_unstable();
    let cost = cells.len() as f64;
    Ok(Some(Bridge {
        cost,
        links: vec![Link { patches: vec![1, 2], cost, cells: cells.clone() }],
        cells,
        lower_bound: cost,
        optimal: true,
        spanning_tree: cost,
        patches: 2,
        groups: vec![vec![1, 2]],
        interrupted: false,
        limited_by_memory: false,
        schedule: None,
        corridors: None,
    }))
}

/// Whether a link between patches costs just the rows and columns between its ends.
pub(super) fn in_open_water(terrain: &Terrain, patches: &Patches) -> bool {
    let is_even = matches!(terrain.costs(), Costs::Unit) && !terrain.has_barriers() && terrain.portals().is_none();
    let has_stepping_stones = || terrain.min_patch().is_some() && patches.components().labels().contains(&0);
    is_even && !terrain.moves().neighbours.diagonal() && !has_stepping_stones()
}

/// The water between the nearest cells of a mask's two components, from the upper cell to the lower.
fn crossing(land: &Mask, components: &Components, control: &Control) -> Result<Vec<Cell>> {
    let (from, to) = nearest_pair(land, components, control)?;
    let down = (from.row..to.row).map(|row| Cell::new(row, from.col));
    let across =
        (0..from.col.abs_diff(to.col)).map(|step| if from.col < to.col { from.col + step } else { from.col - step });
    Ok(down.chain(across.map(|col| Cell::new(to.row, col))).skip(1).collect())
}

fn nearest_pair(land: &Mask, components: &Components, control: &Control) -> Result<(Cell, Cell)> {
    let (rows, cols) = (land.shape().rows(), land.shape().cols());
    control.reserve(40 * cols as u64)?;
    let mut shores = [Shore::new(cols), Shore::new(cols)];
    let no_land = vec![0; land.stride()];
    let mut best = (usize::MAX, Cell::new(0, 0), Cell::new(0, 0));
    for (done, row) in facing_rows(land, components).into_iter().enumerate() {
        if done % 256 == 0 {
            control.advance("joining", row, rows)?;
        }
        let above = if row > 0 { land.row(row - 1) } else { &no_land };
        let below = if row + 1 < rows { land.row(row + 1) } else { &no_land };
        let mut previous: Option<(Run, u32)> = None;
        for (run, &label) in land.runs_in(row).zip(components.labels_in(row)) {
            let other = &shores[2 - label as usize];
            let may_be_nearer = other.gap_to(run) < best.0;
            let mut consider = |from: Option<Cell>, col: usize| {
                if let Some(from) = from.filter(|from| from.span(Cell::new(row, col)) < best.0) {
                    best = (from.span(Cell::new(row, col)), from, Cell::new(row, col));
                }
            };
            let (first, last) = (run.start as usize, run.end as usize - 1);
            let beside = previous.replace((run, label)).filter(|&(_, other)| other != label);
            consider(beside.map(|(run, _)| Cell::new(row, run.end as usize - 1)), first);
            if may_be_nearer {
                for_each_exposed(run, above, |col| {
                    consider(other.lowest[col].checked_sub(1).map(|row| Cell::new(row as usize, col)), col);
                    if col == first {
                        consider(other.right_corners.nearest(col), col);
                    }
                    if col == last {
                        let mirrored = other.left_corners.nearest(cols - 1 - col);
                        consider(mirrored.map(|cell| Cell::new(cell.row, cols - 1 - cell.col)), col);
                    }
                });
            }
            let own = &mut shores[label as usize - 1];
            own.cover(run);
            for_each_exposed(run, below, |col| {
                own.lowest[col] = row as u32 + 1;
                if col == last {
                    own.right_corners.add(Cell::new(row, col));
                }
                if col == first {
                    own.left_corners.add(Cell::new(row, cols - 1 - col));
                }
            });
        }
        // Two patches are never nearer than one cell apart.
        if best.0 == 2 {
            break;
        }
    }
    Ok((best.1, best.2))
}

/// The rows that may hold a cell of the nearest pair.
///
/// A distance is at least its part along either diagonal. So the patches' outermost cells on the diagonals give a pair, and
/// rule out each row whose cells lie farther from the other patch than that pair.
fn facing_rows(land: &Mask, components: &Components) -> Vec<usize> {
    let shape = land.shape();
    let with_land = |row: &usize| !components.labels_in(*row).is_empty();
    if components.labels().len() > MOST_RUNS_A_ROW * shape.rows() {
        return shared_rows(land, components).filter(with_land).collect();
    }
    let by_strip = strips::map(strips::of(shape, 4 * strips::height(shape)), |rows| {
        Vec::from_iter(rows.filter(with_land).flat_map(|row| spans_in(land, components, row)))
    });
    let spans = by_strip.concat();
    let along = |(down, right): (isize, isize), cell: Cell| down * cell.row as isize + right * cell.col as isize;
    let outermost = |patch: u32, heading| {
        let cells = spans.iter().filter(|span| span.1 == patch).flat_map(|span| span.0);
        cells.max_by_key(|&cell| along(heading, cell)).expect("each patch has a cell")
    };
    let tips = [1, 2].map(|patch| DIAGONALS.map(|heading| outermost(patch, heading)));
    let known =
        tips[0].iter().flat_map(|one| tips[1].map(|other| one.span(other))).min().unwrap_or(usize::MAX) as isize;
    let is_near = |&&([first, last], patch): &&([Cell; 2], u32)| {
        let mut others = DIAGONALS.into_iter().zip(tips[2 - patch as usize]);
        others.all(|(heading, tip)| along(heading, first).min(along(heading, last)) - along(heading, tip) <= known)
    };
    let mut rows = Vec::from_iter(spans.iter().filter(is_near).map(|span| span.0[0].row));
    rows.dedup();
    rows
}

/// The rows that hold both patches, and so many more on either side as one pair of their cells is apart.
fn shared_rows(land: &Mask, components: &Components) -> Range<usize> {
    let rows = 0..land.shape().rows();
    let holds = |row: usize, patch: u32| components.labels_in(row).contains(&patch);
    let runs_of = |row: usize, patch: u32| {
        land.runs_in(row).zip(components.labels_in(row)).filter(move |&(_, &label)| label == patch).map(|(run, _)| run)
    };
    let top = rows.clone().find(|&row| holds(row, 2)).expect("each patch has a cell");
    let feet = [1, 2].map(|patch| rows.clone().rfind(|&row| holds(row, patch)).expect("each patch has a cell"));
    let tip = runs_of(top, 2).flat_map(Run::cells).next().expect("the row holds the patch");
    let nearest_row = top.min(feet[0]);
    let nearest_in = |run: Run| Cell::new(nearest_row, tip.col.clamp(run.start as usize, run.end as usize - 1));
    let known = runs_of(nearest_row, 1).map(|run| tip.span(nearest_in(run))).min().expect("the row holds the patch");
    top.saturating_sub(known)..(feet[0].min(feet[1]) + known + 1).min(rows.end)
}

/// The first and the last cell of each patch in a row, with its label.
fn spans_in(land: &Mask, components: &Components, row: usize) -> impl Iterator<Item = ([Cell; 2], u32)> + use<> {
    let mut spans = [None; 2];
    for (run, &label) in land.runs_in(row).zip(components.labels_in(row)) {
        let [_, last] = spans[label as usize - 1].get_or_insert([Cell::new(row, run.start as usize); 2]);
        last.col = run.end as usize - 1;
    }
    spans.into_iter().zip(1..).filter_map(|(span, label)| Some((span?, label)))
}

/// Calls `visit` with each column of a run where a neighbouring row has no land.
#[inline]
pub(super) fn for_each_exposed(run: Run, neighbour: &[u64], mut visit: impl FnMut(usize)) {
    for (at, span) in word_spans(run.cols()) {
        ones(!neighbour[at] & span).for_each(|bit| visit(at * 64 + bit));
    }
}

/// The lower shore of one patch, in the rows swept so far.
struct Shore {
    /// One more than the row of the lowest cell in each column, or 0.
    lowest: Vec<u32>,
    right_corners: CornerTree,
    /// With columns counted from the right.
    left_corners: CornerTree,
    /// The last row with a run, and the columns that hold all runs.
    reach: Option<Run>,
}

impl Shore {
    fn new(cols: usize) -> Self {
        Self {
            lowest: vec![0; cols],
            right_corners: CornerTree(vec![0; cols]),
            left_corners: CornerTree(vec![0; cols]),
            reach: None,
        }
    }

    fn cover(&mut self, run: Run) {
        let before = self.reach.unwrap_or(run);
        self.reach = Some(Run { start: run.start.min(before.start), end: run.end.max(before.end), ..run });
    }

    /// No cell so far is nearer to a run than this.
    fn gap_to(&self, run: Run) -> usize {
        self.reach.map_or(usize::MAX, |reach| {
            (run.row - reach.row + run.start.saturating_sub(reach.end) + reach.start.saturating_sub(run.end)) as usize
        })
    }
}

/// A Fenwick tree over columns. An entry is `row + col + 1` in its upper half and `col` in its lower, or 0.
struct CornerTree(Vec<u64>);

impl CornerTree {
    fn add(&mut self, cell: Cell) {
        let entry = ((cell.row + cell.col + 1) as u64) << 32 | cell.col as u64;
        let mut at = cell.col;
        while self.0.get(at).is_some_and(|&held| held < entry) {
            self.0[at] = entry;
            at |= at + 1;
        }
    }

    /// Of the corners at or left of a column, the one with the greatest `row + col`.
    fn nearest(&self, col: usize) -> Option<Cell> {
        let mut entry = 0;
        let mut end = col + 1;
        while end > 0 {
            entry = entry.max(self.0[end - 1]);
            end &= end - 1;
        }
        let sum = ((entry >> 32) as usize).checked_sub(1)?;
        let col = entry as u32 as usize;
        Some(Cell::new(sum - col, col))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{on_every_backend, random_shape};

    #[test]
    fn the_crossing_is_as_short_as_the_nearest_of_all_pairs() {
        let control = Control::default();
        on_every_backend(|rng| {
            for _ in 0..500 {
                let shape = random_shape(rng, 20);
                let share = 0.1 + 0.5 * rng.f64();
                let all = Mask::from_fn(shape, |_| rng.f64() < share);
                let labels = Components::of(&all, false, &control).unwrap();
                let kept = [(); 2].map(|()| rng.u32(1..=labels.count().max(1) as u32));
                let [a, b] =
                    kept.map(|label| Vec::from_iter(all.cells().filter(|&cell| labels.label_at(&all, cell) == label)));
                if kept[0] == kept[1] {
                    continue;
                }
                let least = a.iter().flat_map(|a| b.iter().map(|&b| a.span(b) - 1)).min();
                let mut land = Mask::from_cells(shape, a.into_iter().chain(b));
                let cells = crossing(&land, &Components::of(&land, false, &control).unwrap(), &control).unwrap();
                assert_eq!(Some(cells.len()), least);
                cells.into_iter().for_each(|cell| land.insert(cell));
                assert_eq!(Components::of(&land, false, &control).unwrap().count(), 1);
            }
        });
    }

    #[test]
    fn a_shore_reaches_as_far_as_its_widest_runs() {
        let mut shore = Shore::new(30);
        assert_eq!(shore.gap_to(Run::new(0, 0..1)), usize::MAX);
        [Run::new(0, 10..20), Run::new(1, 14..16)].into_iter().for_each(|run| shore.cover(run));
        assert_eq!([0..7, 12..13, 24..25].map(|cols| shore.gap_to(Run::new(3, cols))), [5, 2, 6]);
    }
}
