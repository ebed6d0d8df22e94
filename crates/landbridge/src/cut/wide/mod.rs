//! The cheapest break of a set width between two places.
//!
//! Land cells whose edges are less than the width apart are neighbours, whatever lies between them. A minimum cut of
//! that graph is the cheapest break. The graph is not planar, so [`flow`] finds the cut as a maximum flow, and
//! [`window`] stands in for its arcs, which are never stored.

mod flow;
mod inflows;
mod window;

use std::ops::ControlFlow;

use window::Window;

use super::between::{concluded, under_a_falling_ceiling};
use super::sides::{land_and_places, near};
use super::{Cut, TakeFlow};
use crate::grid::{Cell, Mask};
use crate::terrain::{Brush, Place, Terrain};
use crate::trace::{Algorithm, Detail};
use crate::{Control, Result};

/// Two places that no land joins without a cell that may be removed.
struct Sides {
    window: Window,
    /// The land that the first place is joined to.
    land: Mask,
    /// Each place within that land, with the spared land that is joined to it.
    places: [Mask; 2],
    spared: Mask,
}

pub(super) fn cut_between(
    terrain: &Terrain,
    places: [&Place; 2],
    buffer: usize,
    brush: Brush,
    control: &Control,
) -> Result<Cut> {
    let sides = match Sides::new(terrain, places, buffer, brush, control)? {
        ControlFlow::Continue(sides) => sides,
        ControlFlow::Break(settled) => return Ok(settled),
    };
    control.detail(|| Detail::Chose(Algorithm::PushRelabel));
    control.detail(|| Detail::Posed { spared: sides.spared.runs().collect() });
    let solve = |ceiling, control: &Control| flow::cheapest(terrain, &sides, ceiling, None, control);
    let cells = under_a_falling_ceiling(terrain, solve, control)?;
    concluded(terrain, cells, |cells| sides.trim(cells, control), control)
}

pub(super) fn maximum_flow(
    terrain: &Terrain,
    places: [&Place; 2],
    buffer: usize,
    brush: Brush,
    ceiling: f64,
    control: &Control,
    take: TakeFlow,
) -> Result<()> {
    match Sides::new(terrain, places, buffer, brush, control)? {
        ControlFlow::Continue(sides) => flow::cheapest(terrain, &sides, ceiling, Some(take), control).map(drop),
        ControlFlow::Break(_) => Ok(()),
    }
}

impl Sides {
    /// Or else the answer, if it needs no search.
    fn new(
        terrain: &Terrain,
        places: [&Place; 2],
        buffer: usize,
        brush: Brush,
        control: &Control,
    ) -> Result<ControlFlow<Cut, Self>> {
        control.reserve(12 * size_of_val(terrain.land().words()) as u64)?;
        let window = Window::new(brush, terrain.shape());
        let (land, places) = land_and_places(terrain, places);
        let land = window.flood(&places[0], &land, control)?;
        if !both(&land, &places[1]).any() {
            return Ok(ControlFlow::Break(Cut::counted(Vec::new())));
        }
        let buffers =
            [both(&land, &near(&places[0], buffer, control)?), both(&land, &near(&places[1], buffer, control)?)];
        let mut spared = buffers[0].clone();
        spared.combine(&buffers[1], |first, second| first | second);
        let first = window.flood(&places[0], &spared, control)?;
        if both(&first, &places[1]).any() {
            let touching = match window.contact(&places, control)? {
                None => window.contact(&buffers.map(|buffer| both(&buffer, &first)), control)?,
                found => found,
            };
            return Ok(ControlFlow::Break(Cut { cost: None, cells: Vec::new(), touching }));
        }
        let second = window.flood(&both(&land, &places[1]), &spared, control)?;
        Ok(ControlFlow::Continue(Self { window, land, places: [first, second], spared }))
    }

    /// Drops the cells that a cut can do without: those that are not neighbours of both places' sides of it.
    fn trim(&self, cells: &mut Vec<Cell>, control: &Control) -> Result<()> {
        for place in &self.places {
            let mut left = self.land.clone();
            cells.iter().for_each(|&cell| left.remove(cell));
            let beside = self.window.around(&self.window.flood(place, &left, control)?, control)?;
            cells.retain(|&cell| beside.contains(cell));
        }
        Ok(())
    }
}

fn both(one: &Mask, other: &Mask) -> Mask {
    let mut both = one.clone();
    both.combine(other, |one, other| one & other);
    both
}
