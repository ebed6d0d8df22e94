//! What a bridge has to join: its ends, which are the terminals of the Steiner tree.

use crate::grid::{Cell, Run};
use crate::patches::{Patches, patches};
use crate::terrain::{Kind, Metric, Neighbours, Place, Terrain};
use crate::{Control, Event, Result, Setting, message};

/// The patches or the places, numbered from 1.
pub(crate) enum Ends<'a> {
    Patches(Patches),
    Places(&'a [Place]),
}

impl<'a> Ends<'a> {
    /// The places given, or else the patches.
    pub(super) fn of(terrain: &Terrain, at: &'a [Place], control: &Control) -> Result<Self> {
        Self::check(terrain, at, control)?;
        Ok(if at.is_empty() { Self::Patches(patches(terrain, control)?) } else { Self::Places(at) })
    }

    /// Refuses a question that `bridge` does not answer.
    pub(crate) fn check(terrain: &Terrain, at: &[Place], control: &Control) -> Result<()> {
        let moves = terrain.moves();
        if moves.neighbours == Neighbours::Sixteen {
            return Err(control.refusal(message!(
                "bridge takes 4 or 8 neighbours, not 16 (",
                Setting::new("neighbours"),
                "): a knight's move joins no cells"
            )));
        }
        if moves.metric == Metric::Distance {
            return Err(control.refusal(message!(
                "bridge pays for each cell once, so it takes the metric cells, not distance (",
                Setting::new("metric"),
                ")"
            )));
        }
        if moves.max_jumps.is_some() && terrain.has_portals() {
            return Err(control.refusal(message!(
                "only a route can limit its jumps (",
                Setting::new("max_jumps"),
                "); a bridge over portals cannot"
            )));
        }
        terrain.refuse_shortcuts("bridge", control)?;
        at.iter().try_for_each(|place| place.check(terrain.shape()))
    }

    pub(super) fn count(&self) -> usize {
        match self {
            Self::Patches(patches) => patches.count(),
            Self::Places(places) => places.len(),
        }
    }

    /// Each run of each end, with that end's number. Those of places may overlap, and hold barriers.
    pub(super) fn runs(&self) -> Box<dyn Iterator<Item = (Run, u32)> + '_> {
        match self {
            Self::Patches(patches) => Box::new(patches.runs().map(|(run, number)| (run, number as u32))),
            Self::Places(places) => Box::new(
                places.iter().zip(1..).flat_map(|(place, end)| place.runs().iter().map(move |&run| (run, end))),
            ),
        }
    }

    /// The cell of an end that is a place of one cell.
    pub(super) fn single(&self, end: u32) -> Option<Cell> {
        let Self::Places(places) = self else { return None };
        places.get(end as usize - 1)?.single()
    }

    /// The event that shows one end's cells.
    pub(super) fn flooded(&self, end: u32) -> Event {
        let runs = self.runs().filter(|&(_, number)| number == end).map(|(run, _)| run).collect();
        Event::Flooded { patch: end as usize, runs }
    }

    /// The places of one cell that have to be built on, in order: those on water, outside every larger place.
    pub(super) fn paid_cells(&self, terrain: &Terrain) -> Vec<Cell> {
        let Self::Places(places) = self else { return Vec::new() };
        let mut cells: Vec<_> = places.iter().filter_map(Place::single).collect();
        let areas = places.iter().filter(|place| place.single().is_none());
        let free = Place::from_runs(areas.flat_map(|place| place.runs().iter().copied()));
        cells.retain(|&cell| terrain.kind(cell) == Kind::Water && !free.contains(cell));
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
