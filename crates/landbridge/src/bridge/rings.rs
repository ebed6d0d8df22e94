//! Telling a listener of a flood from one end, a ring of equal cost at a time.

use super::Bridge;
use super::flood::{Flood, Step};
use super::ground::Ground;
use crate::grid::Cell;
use crate::trace::{Detail, Narrator};
use crate::{Control, Event, Result};

pub(super) struct Rings<'a> {
    ground: &'a Ground<'a>,
    narrator: Narrator<'a>,
}

impl<'a> Rings<'a> {
    /// For the search between two ends.
    pub fn from_first_end(ground: &'a Ground, control: &'a Control) -> Self {
        control.emit(|| ground.ends.flooded(1));
        Self { ground, narrator: Narrator::new(control) }
    }

    /// For the search from one end of three.
    pub fn from_end(end: u32, ground: &'a Ground, control: &'a Control) -> Self {
        control.detail(|| Detail::SearchFrom { end: end as usize });
        Self { ground, narrator: Narrator::new(control) }
    }

    pub fn add(&mut self, cell: Cell, depth: f64) {
        self.narrator.took(cell, depth, self.ground.terrain.cost_unchecked(cell) == 0.0);
    }

    pub fn flush(&mut self) {
        self.narrator.flush();
    }

    pub fn touch(&mut self, cell: Cell, cost: f64) {
        self.narrator.tell(Event::Touched { cell, cost });
    }
}

/// Tells of the rings that lead to a crossing between two patches in open water, which was found without them.
pub(super) fn tell_crossing(ground: &Ground, crossing: &Bridge, control: &Control) -> Result<()> {
    let mut flood = Flood::new(ground, |end| end == 1, None, control)?;
    let mut rings = Rings::from_first_end(ground, control);
    while let Some(step) = flood.next() {
        let Step::Reached(index, depth) = step else { continue };
        if depth > crossing.cost {
            break;
        }
        rings.add(ground.cell(index), depth);
        flood.spread(ground.cell(index), depth, control)?;
    }
    let steps = ground.terrain.moves().neighbours.steps();
    let mut beside =
        crossing.cells.iter().flat_map(|&cell| steps.iter().filter_map(move |&to| ground.shape.step(cell, to)));
    let landing = beside.find(|&cell| flood.owners[ground.shape.index(cell)] == 2).expect("a crossing ends at patch 2");
    rings.touch(landing, crossing.cost);
    control.emit(|| Event::Linked { patches: vec![1, 2], cells: crossing.cells.clone(), cost: crossing.cost });
    Ok(())
}
