//! The first pass: Dijkstra's search from the start, or A* where no move is free.

use super::estimate::Estimate;
use super::sparse::Sparse;
use crate::grid::{Cell, Shape};
use crate::route::open_cells;
use crate::route::pace::Pace;
use crate::search::{PortalIndex, Queue, Travel};
use crate::terrain::{Place, Terrain};
use crate::trace::Narrator;
use crate::{Control, Event, Result};

/// How a first pass ended.
#[derive(Debug, Clone, Copy)]
pub(super) enum Outcome {
    /// With the least cost of a cell of the target.
    Reached(f64),
    Unreachable,
    /// Early, since another method is likely to be quicker.
    Long,
}

/// A cell's cost so far, and in the highest bit whether that is final. Zero is infinity, and cheaper is greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, bytemuck::Zeroable)]
struct Label(u64);

impl Label {
    const FINAL: u64 = 1 << 63;
    const UNREACHED: Self = Self(0);

    #[inline(always)]
    fn new(cost: f64) -> Self {
        Self(f64::INFINITY.to_bits() - cost.abs().to_bits())
    }

    #[inline(always)]
    fn cost(self) -> f64 {
        f64::from_bits(f64::INFINITY.to_bits() - (self.0 & !Self::FINAL))
    }

    #[inline(always)]
    fn is_final(self) -> bool {
        self.0 & Self::FINAL != 0
    }
}

#[derive(Debug)]
pub(super) struct Outward {
    shape: Shape,
    labels: Sparse<Label>,
    queue: Queue<(u32, u32)>,
    estimate: Option<Estimate>,
    /// No cell that Dijkstra's search has left costs less.
    horizon: Label,
}

impl Outward {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            shape,
            labels: Sparse::new(shape.size()),
            queue: Queue::new(),
            estimate: None,
            horizon: Label::UNREACHED,
        }
    }

    /// What the last search found a cell to cost. Past the target it is a lower bound, or after A* an upper one.
    /// For a start it is exact, since the way back ends there and pays no more than this says.
    #[inline(always)]
    pub(super) fn cost(&self, index: usize) -> f64 {
        self.labels.get(index).max(self.horizon).cost()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.labels.bytes()
    }

    /// Without an estimate, every cell as cheap as the target is reached too.
    ///
    /// It gives up after `patience` cells, though not before a listener has heard the whole search.
    pub(super) fn search(
        &mut self,
        travel: &Travel,
        portals: &mut PortalIndex,
        estimate: Option<Estimate>,
        [from, to]: [&Place; 2],
        patience: usize,
        control: &Control,
    ) -> Result<Outcome> {
        let terrain = travel.ground;
        self.labels.clear();
        self.queue.clear();
        portals.reset();
        self.estimate = estimate.map(|estimate| estimate.towards(to, travel.shortcuts()));
        self.horizon = Label::UNREACHED;
        travel.for_each_start(from, |cell, cost| self.offer(cell, cost));

        let mut narrator = Narrator::new(control);
        let mut pace = Pace::new("routing", self.shape.size(), control);
        let mut least = None;
        let mut done = 0;
        while let Some((key, (row, col))) = self.queue.pop() {
            let cell = Cell::new(row as usize, col as usize);
            let label = self.labels.get(self.shape.index(cell));
            if label.is_final() {
                continue;
            }
            if least.is_some_and(|least| key > least) {
                self.horizon = Label::new(key);
                break;
            }
            self.make_final(self.shape.index(cell));
            let cost = label.cost();
            if control.listening() {
                match self.estimate {
                    Some(_) => narrator.took_by_estimate(cell, cost, key),
                    None => narrator.took(cell, cost, terrain.cost(cell) == 0.0),
                }
            }
            if to.contains(cell) {
                least = Some(cost);
                if self.estimate.is_some() {
                    break;
                }
            }
            let is_open = |search: &Self, next| !search.labels.get(search.shape.index(next)).is_final();
            travel.for_each_step(cell, self, is_open, |search, next, price| search.offer(next, cost + price));
            if portals.may_jump(cell) {
                self.jump(terrain, portals, cell, cost, &mut narrator, control);
            }
            if travel.has_shortcut_at(cell) {
                travel.shortcuts_from(cell).for_each(|(next, price)| self.offer(next, cost + price));
            }
            done += 1;
            if done > patience && !control.listening() {
                break;
            }
            pace.check(done, || super::bytes(terrain) + self.bytes())?;
        }
        narrator.flush();
        // No way into a start costs less than starting there, so its label is final even if its turn never came.
        open_cells(terrain, from).for_each(|cell| self.make_final(self.shape.index(cell)));
        Ok(if done > patience { Outcome::Long } else { least.map_or(Outcome::Unreachable, Outcome::Reached) })
    }

    fn jump(
        &mut self,
        terrain: &Terrain,
        portals: &mut PortalIndex,
        from: Cell,
        cost: f64,
        narrator: &mut Narrator,
        control: &Control,
    ) {
        let mut cells = Vec::new();
        portals.jump(from, 1, |cell| {
            if control.listening() && Label::new(cost) > self.labels.get(self.shape.index(cell)) {
                cells.push(cell);
            }
            self.offer(cell, cost);
        });
        if let (false, Some(value)) = (cells.is_empty(), terrain.portal(from)) {
            narrator.tell(Event::PortalsOpened { value, from, cells });
        }
    }

    #[inline(always)]
    fn make_final(&mut self, index: usize) {
        self.labels.set(index, Label(self.labels.get(index).0 | Label::FINAL));
    }

    #[inline(always)]
    fn offer(&mut self, cell: Cell, cost: f64) {
        let index = self.shape.index(cell);
        let label = Label::new(cost);
        if label > self.labels.get(index) {
            self.labels.set(index, label);
            let key = self.estimate.as_ref().map_or(cost, |estimate| cost + estimate.from(cell));
            self.queue.push(key, (cell.row as u32, cell.col as u32));
        }
    }
}
