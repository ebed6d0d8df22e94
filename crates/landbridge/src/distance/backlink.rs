//! Each cell's first move on the way back to its source.
//!
//! As for the nearest source, each source in turn floods along the steps of cheapest paths. A cell points to the one
//! that took it, so the links have no loop even where cells are free, and lead to the source that is called nearest.
//! Where cells are free, the flood is breadth first, so that they make no needless detour. Elsewhere no cheapest path
//! makes one, and the flood keeps to one block at a time, which is kinder to the cache.
//!
//! A game's usual field, with one source and no free cell, needs no flood: see [`downhill`].

use std::collections::VecDeque;

use super::nearest::BLOCK;
use super::{Starts, downhill};
use crate::control::BATCH;
use crate::grid::{Cell, Shape};
use crate::search::{PortalIndex, Travel};
use crate::terrain::Neighbours;
use crate::{Control, Result};

const SOURCE: u8 = 0;
const JUMP: u8 = 17;
pub(super) const UNREACHED: u8 = u8::MAX;
/// The code of each of [`Neighbours::steps`]: clockwise from east, and then the knight's moves likewise.
pub(super) const CODES: [u8; 16] = [1, 5, 3, 7, 2, 6, 4, 8, 9, 13, 12, 16, 10, 14, 11, 15];
/// The move of each code from 1 to 16.
#[rustfmt::skip]
const MOVES: [(isize, isize); 16] = [
    (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1),
    (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2),
];

/// [`Surface::path_from`](super::Surface::path_from), for a front end that holds the arrays. It ends whatever they hold.
pub fn follow_backlinks(shape: Shape, links: &[u8], jumps: &[[Cell; 2]], from: Cell) -> impl Iterator<Item = Cell> {
    let is_reached = shape.contains(from) && links.get(shape.index(from)).is_some_and(|&link| link != UNREACHED);
    let next = move |&cell: &Cell| link_at(shape, links, jumps, cell);
    std::iter::successors(is_reached.then_some(from), next).take(shape.size())
}

/// Where a cell's backlink leads.
#[inline]
pub(super) fn link_at(shape: Shape, links: &[u8], jumps: &[[Cell; 2]], cell: Cell) -> Option<Cell> {
    match *shape.contains(cell).then(|| links.get(shape.index(cell)))?? {
        JUMP => jumps.binary_search_by_key(&cell, |jump| jump[0]).ok().map(|at| jumps[at][1]),
        code => shape.step(cell, *MOVES.get(usize::from(code).checked_sub(1)?)?),
    }
}

/// Fills `links`, given the totals and how many of them are finite. Returns the two ends of each link that is a jump.
pub(super) fn link(
    travel: &Travel,
    starts: Starts,
    (totals, reached): (&[f64], usize),
    links: &mut [u8],
    control: &Control,
) -> Result<Vec<[Cell; 2]>> {
    let ground = travel.ground;
    let has_one_source = starts.sources.len() == 1 && starts.seeds.is_empty();
    let may_go_downhill = has_one_source && travel.is_level() && ground.can_be_swept() && !ground.has_land();
    let mut jumps = Vec::new();
    if !may_go_downhill || link_downhill(travel, starts, totals, links, &mut jumps)? < reached {
        jumps = flood(travel, starts, totals, links, control)?;
    }
    jumps.retain(|&[cell, _]| links[ground.shape().index(cell)] == JUMP);
    jumps.sort_unstable_by_key(|&[cell, _]| ground.shape().index(cell));
    Ok(jumps)
}

/// Returns how many cells it linked, which falls short where a step is free.
fn link_downhill(
    travel: &Travel,
    starts: Starts,
    totals: &[f64],
    links: &mut [u8],
    jumps: &mut Vec<[Cell; 2]>,
) -> Result<usize> {
    let shape = travel.ground.shape();
    let mut linked = downhill::link(travel.ground, totals, links);
    starts.for_each(travel.ground, |start, _, _| {
        if totals[shape.index(start)].is_finite() {
            linked += usize::from(std::mem::replace(&mut links[shape.index(start)], SOURCE) == UNREACHED);
        }
        Ok(())
    })?;
    for &shortcut in travel.shortcuts() {
        let [from, to] = [shortcut.from, shortcut.to].map(|cell| shape.index(cell));
        let is_tight = totals[to].is_finite() && totals[from] + travel.price_of(shortcut) == totals[to];
        // Free shortcuts could make a loop, but not if each leads back to a cell that was linked before it.
        if is_tight && links[to] == UNREACHED && (totals[from] < totals[to] || links[from] != UNREACHED) {
            links[to] = JUMP;
            jumps.push([shortcut.to, shortcut.from]);
            linked += 1;
        }
    }
    Ok(linked)
}

fn flood(
    travel: &Travel,
    starts: Starts,
    totals: &[f64],
    links: &mut [u8],
    control: &Control,
) -> Result<Vec<[Cell; 2]>> {
    let shape = travel.ground.shape();
    links.fill(UNREACHED);
    let mut flood = Flood {
        travel,
        totals,
        links,
        jumps: Vec::new(),
        keeps_to_blocks: !travel.ground.has_land() && travel.ground.cost_range().least > 0.0,
        here: Vec::new(),
        later: VecDeque::new(),
        portals: PortalIndex::new(travel.ground),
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
    let Flood { links, jumps, .. } = flood;
    starts.for_each(travel.ground, |start, cost, _| {
        if cost <= totals[shape.index(start)] && links[shape.index(start)] != UNREACHED {
            links[shape.index(start)] = SOURCE;
        }
        Ok(())
    })?;
    Ok(jumps)
}

struct Flood<'a> {
    travel: &'a Travel<'a>,
    totals: &'a [f64],
    links: &'a mut [u8],
    jumps: Vec<[Cell; 2]>,
    keeps_to_blocks: bool,
    /// The indices of linked cells whose steps are yet to be tried, in the present block and in others.
    here: Vec<u32>,
    later: VecDeque<u32>,
    portals: PortalIndex<'a>,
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
            if self.portals.may_jump(from) || travel.has_shortcut_at(from) {
                self.portals.jump(from, 1, |to| landings.push((to, 0.0)));
                landings.extend(travel.shortcuts_from(from));
                landings.drain(..).for_each(|(to, price)| self.offer(from, to, total + price, JUMP));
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
            if code == JUMP {
                self.jumps.push([cell, from]);
            }
            match self.keeps_to_blocks && (from.row ^ cell.row | from.col ^ cell.col) < BLOCK {
                true => self.here.push(index as u32),
                false => self.later.push_back(index as u32),
            }
        }
    }
}
