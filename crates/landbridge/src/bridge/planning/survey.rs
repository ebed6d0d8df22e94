//! Finds what some new cells really join, and divides them into corridors.
//!
//! A *strand* is a connected set of open positions where the brush lies wholly on land and new cells. Strands whose
//! brushes share a new cell are one corridor, so a corridor joins the same hubs whichever others are built.

use super::field::Field;
use super::order::Offer;
use crate::control::BATCH;
use crate::grid::{Cell, Mask};
use crate::{Control, Result, union_find};

/// A whole connection.
#[derive(Default)]
pub(super) struct Connection {
    pub cells: Vec<Cell>,
    pub cost: f64,
    /// The hubs that it joins, two by two.
    pub pairs: Vec<[u32; 2]>,
}

impl Connection {
    pub fn offer(&self) -> Offer<'_> {
        Offer { pairs: &self.pairs, cost: self.cost }
    }

    /// Whether it costs at most `gap` for each of its hubs but the first.
    pub fn keeps_to(&self, gap: f64) -> bool {
        gap.is_infinite() || self.cost <= gap * self.hubs().len().saturating_sub(1) as f64
    }

    pub fn hubs(&self) -> Vec<u32> {
        let mut hubs = self.pairs.as_flattened().to_vec();
        hubs.sort_unstable();
        hubs.dedup();
        hubs
    }
}

/// The corridors of some cells, which come row by row, in the order of their first cells.
pub(super) fn survey(field: &Field, cells: &[Cell], control: &Control) -> Result<Vec<Connection>> {
    if cells.is_empty() {
        return Ok(Vec::new());
    }
    let site = field.site;
    let mut unseen = site.ready(cells, control)?;
    unseen.combine(&field.hubs.open, |ready, open| ready & open);
    let mut wet = site.ready(&[], control)?;
    wet.combine(&unseen, |dry, ready| ready & !dry);

    let mut sets = Vec::from_iter(0..cells.len() as u32);
    // The cells in one row of a brush are neighbours in `cells`. This is the end of the longest such range from each.
    let mut range_ends = vec![0; cells.len()];
    let mut strands = Vec::new();
    for (done, start) in wet.cells().enumerate() {
        if done.is_multiple_of(BATCH) {
            control.advance("finding corridors", start.row, wet.shape().rows())?;
        }
        let mut first = None;
        let hubs = follow(field, start, &mut unseen, |position| {
            for span in site.brush.spans().filter(|_| wet.contains(position)) {
                let row = position.row.wrapping_add_signed(span.down);
                let rank = |right| {
                    cells.partition_point(|&cell| cell < Cell::new(row, position.col.wrapping_add_signed(right)))
                };
                let (from, to) = (rank(span.first), rank(span.last + 1));
                if from < to {
                    union_find::union(&mut sets, *first.get_or_insert(from as u32), from as u32);
                    range_ends[from] = to.max(range_ends[from]);
                }
            }
        });
        strands.extend(first.map(|first| (first, hubs)));
    }
    let mut range_end = 0;
    for (rank, &end) in range_ends.iter().enumerate() {
        if rank < range_end {
            union_find::union(&mut sets, rank as u32 - 1, rank as u32);
        }
        range_end = range_end.max(end);
    }

    let mut corridors = Vec::new();
    corridors.resize_with(union_find::number_sets(&mut sets) as usize, Connection::default);
    cells.iter().zip(&sets).for_each(|(&cell, &number)| corridors[number as usize - 1].cells.push(cell));
    corridors.iter_mut().for_each(|corridor| corridor.cost = field.price(&corridor.cells));
    for (first, hubs) in strands {
        corridors[sets[first as usize] as usize - 1].pairs.extend(hubs.array_windows());
    }
    Ok(corridors)
}

/// Takes the strand through `start` out of `unseen`, if it is still there. It visits its positions and gives its hubs.
fn follow(field: &Field, start: Cell, unseen: &mut Mask, mut visit: impl FnMut(Cell)) -> Vec<u32> {
    let hubs = &field.hubs;
    let mut touched = Vec::new();
    let mut waiting = Vec::from_iter(unseen.contains(start).then_some(start));
    unseen.remove(start);
    while let Some(from) = waiting.pop() {
        let at = field.ground.shape.index(from) as u32;
        visit(from);
        touched.extend(hubs.at(at, from));
        let is_door = |cell| field.is_wide() && hubs.doors.contains(cell);
        field.moves(from, |_, next, cell| {
            // Strips that meet only inside a patch are two corridors.
            let shares_hub = || hubs.at(at, from).any(|hub| hubs.at(next, cell).any(|other| other == hub));
            if unseen.contains(cell) && !(is_door(from) && is_door(cell) && shares_hub()) {
                unseen.remove(cell);
                waiting.push(cell);
            }
        });
    }
    touched.sort_unstable();
    touched.dedup();
    touched
}
