//! Whether a bridge's links are the connected stretches of its cells, each with its cost and all that it touches.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::CorridorClaim;
use super::{Checked, Judge, distinct, listed_under, require, same_cost};
use crate::grid::{Cell, Mask};
use crate::terrain::Place;

/// The links that lie on or beside each cell.
struct Contacts {
    cells: Mask,
    links: BTreeMap<Cell, Vec<usize>>,
}

impl Contacts {
    fn at(&self, cell: Cell) -> &[usize] {
        if self.cells.contains(cell) { &self.links[&cell] } else { &[] }
    }
}

impl Judge<'_> {
    pub(super) fn links(&self, at: &[Place], cells: &[Cell], links: &[CorridorClaim]) -> Checked {
        let shape = self.terrain.shape();
        let built = distinct(shape, cells.iter().copied())?;
        let listed = distinct(shape, links.iter().flat_map(|link| link.2.iter().copied()))?;
        require!(listed == built, "the links' cells are not the plan's");

        let steps = |cell| self.touching(cell).filter(move |&next| self.step_cost(cell, next).is_some());
        let mut contacts = Contacts { cells: Mask::new(shape), links: BTreeMap::new() };
        let mut seen = Mask::new(shape);
        for (link, (_, cost, cells)) in links.iter().enumerate() {
            let stretch = self.flood(&mut seen, cells.first().copied(), |cell, found| {
                found.extend(steps(cell).filter(|&next| built.contains(next)));
            })?;
            let is_whole = stretch == cells.len() && stretch > 0 && cells.iter().all(|&cell| seen.contains(cell));
            require!(is_whole, "link {} is not one whole stretch of new cells", link + 1);
            let price: f64 = cells.iter().map(|&cell| self.terrain.cost(cell)).sum();
            require!(same_cost(*cost, price), "link {} costs {}, not {cost}", link + 1, price + 0.0);
            for near in
                cells.iter().flat_map(|&cell| steps(cell).chain([cell])).filter(|&near| self.may_be_an_end(at, near))
            {
                contacts.cells.insert(near);
                contacts.links.entry(near).or_default().push(link);
            }
        }
        let mut touched = vec![BTreeSet::new(); links.len()];
        self.touches(at, &contacts, |link, end| _ = touched[link].insert(end))?;
        for (number, ((said, ..), touched)) in (1..).zip(links.iter().zip(touched)) {
            let is_right = said.len() == touched.len() && BTreeSet::from_iter(said.iter().copied()) == touched;
            require!(is_right, "link {number} touches {:?}, not {said:?}", Vec::from_iter(touched));
        }
        Ok(())
    }

    fn may_be_an_end(&self, at: &[Place], cell: Cell) -> bool {
        !at.is_empty() || self.terrain.land().contains(cell)
    }

    /// Calls `touch` with each link and the number of an end that it touches, or whose land it touches.
    fn touches(&self, at: &[Place], contacts: &Contacts, mut touch: impl FnMut(usize, usize)) -> Checked {
        let land = self.terrain.land();
        let mut on_land = Vec::new();
        if at.is_empty() {
            on_land.extend(self.counted_patches()?.iter().map(|patch| patch.first).zip(1..));
        }
        for (place, end) in at.iter().zip(1..) {
            place.cells().flat_map(|cell| contacts.at(cell)).for_each(|&link| touch(link, end));
            on_land.extend(place.cells().filter(|&cell| land.contains(cell)).map(|cell| (cell, end)));
        }
        on_land.sort_unstable();
        let holds_an_end = Mask::from_cells(land.shape(), on_land.iter().map(|&(cell, _)| cell));
        let mut seen = Mask::new(land.shape());
        for &(first, _) in &on_land {
            let (mut links, mut ends) = (BTreeSet::new(), BTreeSet::new());
            self.flood(&mut seen, [first], |cell, found| {
                links.extend(contacts.at(cell).iter().copied());
                if holds_an_end.contains(cell) {
                    ends.extend(listed_under(&on_land, cell));
                }
                found.extend(self.touching(cell).filter(|&next| land.contains(next)));
            })?;
            links.iter().for_each(|&link| ends.iter().for_each(|&end| touch(link, end)));
        }
        Ok(())
    }
}
