//! The hubs of a plan: its patches or places, taken together where they are joined before anything is built.

use std::collections::BTreeMap;

use super::field::Site;
use crate::bridge::ends::Ends;
use crate::bridge::ground::Ground;
use crate::control::BATCH;
use crate::grid::{Cell, Mask, Run, bytes_for, zeroed};
use crate::terrain::Place;
use crate::{Control, Result, union_find};

/// Hubs are numbered from 0, in the order of their first ends.
pub(super) struct Hubs {
    /// The numbers of each one's ends, and the cells in them.
    pub ends: Vec<Vec<usize>>,
    pub sizes: Vec<u64>,
    /// The positions that fit and are part of no hub.
    pub open: Mask,
    /// Each open position from which a strip ends for a hub at no more cost, and that hub, in order.
    pub contacts: Vec<(u32, u32)>,
    /// The positions in `contacts`.
    shore: Mask,
    /// Those of them that are ends of a strip themselves. The others are one move from such an end.
    pub doors: Mask,
}

/// What is known while the hubs are found. It numbers ends, from 1.
struct Draft<'a> {
    ground: &'a Ground<'a>,
    /// The positions where the brush holds no water to build on.
    dry: Mask,
    /// The end that each dry position is part of, or 0.
    homes: Vec<u32>,
    open: Mask,
    doors: Mask,
    contacts: Vec<(u32, u32)>,
    /// A [`union_find`] forest of the ends.
    sets: Vec<u32>,
}

impl Hubs {
    /// `ground` gives the brush's moves.
    pub fn new(site: &Site, ground: &Ground, control: &Control) -> Result<Self> {
        let shape = ground.shape;
        control.reserve(bytes_for::<u32>(shape.size()) + 64 * site.ends.count() as u64)?;
        let (sizes, sets) = measure(site, control)?;
        let mut draft = Draft {
            ground,
            dry: site.ready(&[], control)?,
            homes: zeroed(shape.size()),
            open: site.fits.clone(),
            doors: Mask::new(shape),
            contacts: Vec::new(),
            sets,
        };
        draft.place_doors(site, control)?;
        if matches!(site.ends, Ends::Places(_)) {
            draft.claim_land(site.terrain.land(), control)?;
        }
        draft.find_shores(site, control)?;
        if matches!(site.ends, Ends::Places(_)) || site.terrain.has_portals() {
            draft.cross_stones(control)?;
        }
        Ok(draft.number(&sizes))
    }

    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    pub fn size(&self) -> u64 {
        bytes_for::<(u32, u32)>(self.contacts.capacity()) + 64 * self.count() as u64
    }

    /// The hubs that an open position is in contact with.
    #[inline(always)]
    pub fn at(&self, at: u32, cell: Cell) -> impl Iterator<Item = u32> + '_ {
        let rest = if self.shore.contains(cell) { from_position(&self.contacts, at) } else { &[] };
        rest.iter().take_while(move |contact| contact.0 == at).map(|contact| contact.1)
    }
}

fn from_position(contacts: &[(u32, u32)], at: u32) -> &[(u32, u32)] {
    &contacts[contacts.partition_point(|contact| contact.0 < at)..]
}

/// The cells of each end, and a forest that joins those that overlap. A cell in two places counts for one.
fn measure(site: &Site, control: &Control) -> Result<(Vec<u64>, Vec<u32>)> {
    let (owners, sets) = Ground::new(site.terrain, site.ends, control)?.seeds(control)?;
    let mut sizes = vec![0; sets.len()];
    owners.into_iter().filter(|&end| end != 0).for_each(|end| sizes[end as usize] += 1);
    Ok((sizes, sets))
}

impl Draft<'_> {
    /// A strip ends on a cell of its end or, if the brush fits on none, wherever it fits and covers one.
    fn place_doors(&mut self, site: &Site, control: &Control) -> Result<()> {
        let mut has_door = vec![false; self.sets.len()];
        for (done, (run, end)) in site.ends.runs().enumerate() {
            if done.is_multiple_of(BATCH) {
                control.advance("marking", run.row as usize, self.ground.shape.rows())?;
            }
            for cell in run.cells().filter(|&cell| site.fits.contains(cell)) {
                has_door[end as usize] = true;
                self.add_door(cell, end);
            }
        }
        let mut cramped = BTreeMap::<u32, Vec<Run>>::new();
        for (run, end) in site.ends.runs().filter(|&(_, end)| !has_door[end as usize]) {
            cramped.entry(end).or_default().push(run);
        }
        for (end, runs) in cramped {
            control.advance("marking", end as usize, has_door.len())?;
            site.brush.ends(&Place::from_runs(runs), &site.fits).cells().for_each(|cell| self.add_door(cell, end));
            control.reserve(bytes_for::<u32>(self.homes.len()) + 2 * bytes_for::<(u32, u32)>(self.contacts.len()))?;
        }
        Ok(())
    }

    fn add_door(&mut self, cell: Cell, end: u32) {
        let at = self.ground.shape.index(cell);
        if !self.dry.contains(cell) {
            self.doors.insert(cell);
            self.contacts.push((at as u32, end));
        } else if self.homes[at] == 0 {
            self.homes[at] = end;
            self.open.remove(cell);
        } else {
            union_find::union(&mut self.sets, self.homes[at], end);
        }
    }

    /// Adds to each place the land that it stands on, so that this is no stepping stone.
    fn claim_land(&mut self, land: &Mask, control: &Control) -> Result<()> {
        let Self { ground, dry, homes, open, .. } = self;
        let index = |cell| ground.shape.index(cell);
        let mut front: Vec<_> = land.cells().filter(|&cell| homes[index(cell)] != 0).collect();
        while !front.is_empty() {
            control.advance("marking", front[0].row, ground.shape.rows())?;
            for from in std::mem::take(&mut front) {
                ground.moves(from, |_, next, cell| {
                    if land.contains(cell) && dry.contains(cell) && open.contains(cell) {
                        homes[next as usize] = homes[index(from)];
                        open.remove(cell);
                        front.push(cell);
                    }
                });
            }
        }
        Ok(())
    }

    fn find_shores(&mut self, site: &Site, control: &Control) -> Result<()> {
        let Self { ground, homes, open, contacts, sets, .. } = self;
        let mut inside = site.fits.clone();
        inside.combine(open, |fits, open| fits & !open);
        for (done, from) in inside.cells().enumerate() {
            if done.is_multiple_of(BATCH) {
                control.advance("finding shores", from.row, ground.shape.rows())?;
                control.reserve(bytes_for::<u32>(homes.len()) + 2 * bytes_for::<(u32, u32)>(contacts.len()))?;
            }
            let end = homes[ground.shape.index(from)];
            ground.moves(from, |_, next, cell| match homes[next as usize] {
                0 => contacts.extend(open.contains(cell).then_some((next, end))),
                other if other != end => _ = union_find::union(sets, end, other),
                _ => {}
            });
        }
        contacts.sort_unstable();
        Ok(())
    }

    /// Joins the ends that touch the same stepping stones or portals.
    fn cross_stones(&mut self, control: &Control) -> Result<()> {
        let Self { ground, dry, open, contacts, sets, .. } = self;
        dry.combine(open, |dry, open| dry & open);
        let mut done = 0usize;
        for &(first, end) in contacts.iter() {
            let mut waiting = Vec::from_iter(Some(first).filter(|&at| dry.contains(ground.cell(at))));
            while let Some(at) = waiting.pop() {
                if done.is_multiple_of(BATCH) {
                    control.advance("finding shores", done, ground.shape.size())?;
                }
                done += 1;
                dry.remove(ground.cell(at));
                for contact in from_position(contacts, at).iter().take_while(|contact| contact.0 == at) {
                    union_find::union(sets, end, contact.1);
                }
                ground.moves(ground.cell(at), |_, next, cell| {
                    if dry.contains(cell) {
                        dry.remove(cell);
                        waiting.push(next);
                    }
                });
            }
        }
        Ok(())
    }

    fn number(self, end_sizes: &[u64]) -> Hubs {
        let Self { ground, open, doors, mut contacts, mut sets, .. } = self;
        // The number 0 is no end, and takes the first set.
        let count = union_find::number_sets(&mut sets) as usize - 1;
        let hub_of = |end: usize| sets[end] - 2;
        let mut ends = vec![Vec::new(); count];
        let mut sizes = vec![0; count];
        for (end, size) in end_sizes.iter().enumerate().skip(1) {
            ends[hub_of(end) as usize].push(end);
            sizes[hub_of(end) as usize] += size;
        }
        contacts.iter_mut().for_each(|contact| contact.1 = hub_of(contact.1 as usize));
        contacts.sort_unstable();
        contacts.dedup();
        contacts.shrink_to_fit();
        let shore = Mask::from_cells(ground.shape, contacts.iter().map(|contact| ground.cell(contact.0)));
        Hubs { ends, sizes, open, contacts, shore, doors }
    }
}
