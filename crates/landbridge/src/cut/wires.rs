//! Joining the pieces of a place by *wires*, so that a loop can part it from the other as if it were connected.
//!
//! A wire runs through water, or just outside the grid, and touches no land but its own place's. Taken as more of the
//! place, it opens no new way between the places, so the cheapest cut is the same.

use std::collections::VecDeque;

use super::lattice::{HALF_TURN, Lattice, Site};
use super::sides::Sides;
use crate::control::BATCH;
use crate::grid::zeroed;
use crate::{Control, Result};

/// What lies at a site. Above these bits, a site that the search has entered holds one more than its heading.
const WATER: u8 = 0;
const OWN: u8 = 1;
const FOREIGN: u8 = 2;
const WIRE: u8 = 3;
const KIND: u8 = 3;
const HEADING_SHIFT: u32 = 2;

/// The sites of wires that leave both places connected, if some are found.
pub(super) fn wires(sides: &Sides, control: &Control) -> Result<Option<Vec<Site>>> {
    let (land, diagonal) = (&sides.land, sides.neighbours.diagonal());
    let lattice = Lattice::new(land.shape())?;
    let mut wires = Vec::new();
    for (place, _) in sides.places.iter().zip(sides.pieces).filter(|&(_, pieces)| pieces > 1) {
        control.reserve(lattice.sites() as u64)?;
        let mut board = Board { lattice, stride: if diagonal { 1 } else { 2 }, sites: zeroed(lattice.sites()) };
        land.runs().for_each(|run| board.sites[lattice.span(run)].fill(FOREIGN));
        place.runs().for_each(|run| board.sites[lattice.span(run)].fill(OWN));
        wires.iter().for_each(|&site| board.sites[site as usize] = FOREIGN);
        let first = place.runs().next().map_or(0, |run| lattice.span(run).start as Site);
        if !board.connect(first, place.count(), &mut wires, control)? {
            return Ok(None);
        }
    }
    Ok(Some(wires))
}

struct Board {
    lattice: Lattice,
    /// From one heading in which land is joined to the next.
    stride: usize,
    sites: Vec<u8>,
}

impl Board {
    /// Searches breadth first from one of the place's `cells`, and lays a wire to each further piece that it comes to.
    fn connect(&mut self, first: Site, mut cells: usize, wires: &mut Vec<Site>, control: &Control) -> Result<bool> {
        let mut waiting = VecDeque::from([first]);
        self.enter(first, 0);
        let mut taken = 0usize;
        while let Some(site) = waiting.pop_front() {
            if taken.is_multiple_of(BATCH) {
                control.advance("preparing", 0, 1)?;
            }
            taken += 1;
            cells -= usize::from(self.sites[site as usize] & KIND == OWN);
            if cells == 0 {
                return Ok(true);
            }
            for heading in (0..8).step_by(self.stride) {
                let next = self.lattice.step(site, heading);
                match self.sites[next as usize] {
                    // A piece goes first, so that all of it is entered before more water comes to it.
                    OWN => {
                        self.lay_back_from(site, wires);
                        waiting.push_front(next);
                    }
                    WATER if self.may_hold_a_wire(next) => waiting.push_back(next),
                    _ => continue,
                }
                self.enter(next, heading);
            }
        }
        Ok(false)
    }

    fn enter(&mut self, site: Site, heading: usize) {
        self.sites[site as usize] |= (heading as u8 + 1) << HEADING_SHIFT;
    }

    fn may_hold_a_wire(&self, site: Site) -> bool {
        let is_foreign = |heading| self.sites[self.lattice.step(site, heading) as usize] == FOREIGN;
        self.lattice.is_within_a_step(site) && !(0..8).step_by(self.stride).any(is_foreign)
    }

    /// Makes a wire of the water by which the search came to a site.
    fn lay_back_from(&mut self, mut site: Site, wires: &mut Vec<Site>) {
        while self.sites[site as usize] & KIND == WATER {
            self.sites[site as usize] |= WIRE;
            wires.push(site);
            site = self.lattice.step(site, usize::from(self.sites[site as usize] >> HEADING_SHIFT) - 1 + HALF_TURN);
        }
    }
}
