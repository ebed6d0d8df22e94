//! Each cell's first move on the way back to its source.
//!
//! As for the nearest source, each source in turn floods along the steps of cheapest paths. A cell points to the one
//! that took it, so the links have no loop even where cells are free, and lead to the source that is called nearest.
//! Where cells are free, the flood is breadth first, so that they make no needless detour. Elsewhere no cheapest path
//! makes one, and the flood keeps to one block at a time, which is kinder to the cache.

use std::collections::VecDeque;

use super::Starts;
use super::nearest::BLOCK;
use crate::control::BATCH;
use crate::grid::{Cell, filled};
use crate::search::{PortalIndex, Travel};
use crate::terrain::Neighbours;
use crate::{Control, Result};

const SOURCE: u8 = 0;
const JUMP: u8 = 17;
pub(super) const UNREACHED: u8 = u8::MAX;
/// The code of each of [`Neighbours::steps`]: clockwise from east, and then the knight's moves likewise.
const CODES: [u8; 16] = [1, 5, 3, 7, 2, 6, 4, 8, 9, 13, 12, 16, 10, 14, 11, 15];

pub(super) fn link(travel: &Travel, starts: Starts, totals: &[f64], control: &Control) -> Result<Vec<u8>> {
    let shape = travel.ground.shape();
    let mut flood = Flood {
        travel,
        totals,
        links: filled(shape.size(), UNREACHED),
        keeps_to_blocks: !travel.ground.land().any() && travel.ground.cost_range().least > 0.0,
        here: Vec::new(),
        later: VecDeque::new(),
        jumps: PortalIndex::new(travel.ground),
        taken: 0,
    };
    let mut flooding = 0;
    starts.for_each(travel.ground, |start, cost, source| {
        if std::mem::replace(&mut flooding, source) != source {
            flood.spread(control)?;
        }
        flood.offer(start, start, cost, SOURCE);
        Ok(())
    })?;
    flood.spread(control)?;
    // A source that an earlier one reaches for nothing is still a source.
    let mut links = flood.links;
    starts.for_each(travel.ground, |start, cost, _| {
        if cost <= totals[shape.index(start)] && links[shape.index(start)] != UNREACHED {
            links[shape.index(start)] = SOURCE;
        }
        Ok(())
    })?;
    Ok(links)
}

struct Flood<'a> {
    travel: &'a Travel<'a>,
    totals: &'a [f64],
    links: Vec<u8>,
    keeps_to_blocks: bool,
    /// The indices of linked cells whose steps are yet to be tried, in the present block and in others.
    here: Vec<u32>,
    later: VecDeque<u32>,
    jumps: PortalIndex<'a>,
    taken: usize,
}

impl Flood<'_> {
    fn spread(&mut self, control: &Control) -> Result<()> {
        let (travel, totals) = (self.travel, self.totals);
        let shape = travel.ground.shape();
        let mut landings = Vec::new();
        while let Some(index) = self.here.pop().or_else(|| self.later.pop_front()) {
            let (from, total) = (shape.cell(index as usize), totals[index as usize]);
            let is_open =
                |flood: &Self, to| (flood.links[shape.index(to)] == UNREACHED) & (totals[shape.index(to)] >= total);
            travel.for_each_step(from, self, is_open, |flood, to, step| {
                flood.offer(from, to, total + step, CODES[Neighbours::number_of(to, from)]);
            });
            if self.jumps.may_jump(from) {
                self.jumps.jump(from, 1, |to| landings.push(to));
                landings.drain(..).for_each(|to| self.offer(from, to, total, JUMP));
            }
            self.taken += 1;
            if self.taken.is_multiple_of(BATCH) {
                control.advance("finding the backlinks", self.taken, shape.size())?;
            }
        }
        Ok(())
    }

    /// Links a cell that is reached for `total`, if that is its cost and it has no link yet.
    #[inline(always)]
    fn offer(&mut self, from: Cell, cell: Cell, total: f64, code: u8) {
        let index = self.travel.ground.shape().index(cell);
        if self.totals[index] == total && self.links[index] == UNREACHED && total < f64::INFINITY {
            self.links[index] = code;
            match self.keeps_to_blocks && (from.row ^ cell.row | from.col ^ cell.col) < BLOCK {
                true => self.here.push(index as u32),
                false => self.later.push_back(index as u32),
            }
        }
    }
}
