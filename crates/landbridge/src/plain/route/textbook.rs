//! The search that a lesson shows: 0-1 BFS where every move costs 0 or 1, and otherwise Dijkstra's.
//!
//! With a limit on jumps it runs in layers. Each starts where one more jump leads, and takes only the cells that it
//! makes cheaper.

use std::collections::{BTreeSet, VecDeque};

use super::queue::Queue;
use super::{start_cost, step_cost};
use crate::grid::Cell;
use crate::terrain::{Kind, Place, Terrain};
use crate::trace::{Algorithm, Detail, Narrator, Offer};
use crate::{Control, Event, Result};

/// The cells of the queue that a listener is shown.
const MOST_SHOWN: usize = 24;

/// A portal that a layer took, and its cost there.
type Takeoff = (Cell, f64);

struct Search<'a> {
    terrain: &'a Terrain<'a>,
    target: &'a Place,
    /// The least found so far for each cell, and for the target.
    costs: Vec<f64>,
    best: f64,
    queue: Queue,
    is_queued: Vec<bool>,
    used_groups: BTreeSet<usize>,
    taken: usize,
    narrator: Narrator<'a>,
    control: &'a Control<'a>,
}

/// Tells a listener of the search for the target's cost.
pub(super) fn tell(terrain: &Terrain, from: &Place, target: &Place, control: &Control) -> Result<()> {
    let starts: Vec<Cell> = from.cells().filter(|&cell| terrain.kind(cell) != Kind::Barrier).collect();
    let (algorithm, queue) = if has_only_zeros_and_ones(terrain, &starts) {
        (Algorithm::Deque, Queue::Deque(VecDeque::new()))
    } else {
        (Algorithm::PriorityQueue, Queue::Priority(BTreeSet::new()))
    };
    control.detail(|| Detail::Chose(algorithm));
    if starts.is_empty() || target.cells().all(|cell| terrain.kind(cell) == Kind::Barrier) {
        return Ok(());
    }
    let size = terrain.shape().size();
    let mut search = Search {
        terrain,
        target,
        costs: vec![f64::INFINITY; size],
        best: f64::INFINITY,
        queue,
        is_queued: vec![false; size],
        used_groups: BTreeSet::new(),
        taken: 0,
        narrator: Narrator::new(control),
        control,
    };
    let offers = starts.into_iter().filter_map(|cell| search.offer(cell, 0.0, start_cost(terrain, cell))).collect();
    search.tell_in_detail(Detail::Started(offers));
    match terrain.jump_limit() {
        None => _ = search.run(None)?,
        Some(limit) => {
            let portals = search.run_in_layers(limit)?;
            if !portals.is_empty() {
                let unlimited = super::route(&terrain.with_jump_limit(None), from, target, &control.unheard())?.cost;
                search.narrator.tell(Event::Detail(Detail::OutOfJumps { portals, unlimited }));
            }
        }
    }
    search.narrator.flush();
    Ok(())
}

fn has_only_zeros_and_ones(terrain: &Terrain, starts: &[Cell]) -> bool {
    let open = terrain.shape().cells().filter(|&cell| terrain.kind(cell) != Kind::Barrier);
    let prices = open.flat_map(|cell| steps_from(terrain, cell)).map(|(_, price)| price);
    prices.chain(starts.iter().map(|&cell| start_cost(terrain, cell))).all(|price| price == 0.0 || price == 1.0)
}

fn steps_from<'a>(terrain: &'a Terrain, cell: Cell) -> impl Iterator<Item = (Cell, f64)> + 'a {
    terrain.moves().neighbours.steps().iter().filter_map(move |&step| {
        let next = terrain.step(cell, step)?;
        Some((next, step_cost(terrain, cell, next, step)))
    })
}

impl Search<'_> {
    /// Returns the portals from which one more jump would have made some cell cheaper.
    fn run_in_layers(&mut self, limit: usize) -> Result<Vec<Cell>> {
        let mut takeoffs = VecDeque::new();
        for jumps in 0..=limit {
            self.narrator.tell(Event::JumpLayer { jumps });
            self.show_queue();
            self.used_groups.clear();
            takeoffs = self.run(Some(takeoffs))?;
            takeoffs.retain(|&(portal, cost)| cost < self.best && !self.landings(portal, cost).is_empty());
            if takeoffs.is_empty() {
                break;
            }
        }
        Ok(takeoffs.into_iter().map(|(portal, _)| portal).collect())
    }

    /// Searches until the target is taken, or nothing cheaper is left.
    ///
    /// A layer jumps only from the `takeoffs` of the one before, and returns its own.
    fn run(&mut self, mut takeoffs: Option<VecDeque<Takeoff>>) -> Result<VecDeque<Takeoff>> {
        let mut portals_taken = VecDeque::new();
        loop {
            if let Some(takeoffs) = &mut takeoffs {
                self.jump_when_due(takeoffs);
            }
            let Some((cell, cost)) = self.pop().filter(|&(_, cost)| cost < self.best) else { break };
            self.control.advance("routing", self.taken, self.costs.len())?;
            self.taken += 1;
            self.narrator.took(cell, cost, self.terrain.cost(cell) == 0.0);
            self.show_queue();
            if self.target.contains(cell) {
                self.best = cost;
                if takeoffs.is_some() {
                    self.narrator.tell(Event::Detail(Detail::Arrived { cell, cost }));
                }
                break;
            }
            let steps = steps_from(self.terrain, cell);
            let offers: Vec<Offer> = steps.filter_map(|(next, price)| self.offer(next, cost, price)).collect();
            if !offers.is_empty() {
                self.tell_in_detail(Detail::Queued { from: cell, offers });
            }
            match (self.terrain.kind(cell), &takeoffs) {
                (Kind::Portal, None) => self.jump(cell, cost),
                (Kind::Portal, Some(_)) => portals_taken.push_back((cell, cost)),
                _ => {}
            }
        }
        while self.pop().is_some() {}
        Ok(portals_taken)
    }

    /// A jump's landings go to the front, so it waits until nothing in the queue is cheaper.
    fn jump_when_due(&mut self, takeoffs: &mut VecDeque<Takeoff>) {
        while let Some(&(portal, cost)) = takeoffs.front()
            && self.queue.first(1).iter().all(|&(_, front)| cost <= front)
        {
            takeoffs.pop_front();
            self.jump(portal, cost);
        }
    }

    fn jump(&mut self, from: Cell, cost: f64) {
        let (Some(group), Some(value)) = (self.terrain.portal_group(from), self.terrain.portal(from)) else { return };
        // With a range, another portal of the group may lead farther, so the group is never used up.
        let used = self.terrain.moves().jump_range.is_none() && !self.used_groups.insert(group);
        let cells = if used { Vec::new() } else { self.landings(from, cost) };
        if cells.is_empty() {
            return self.tell_in_detail(Detail::NoJump { value, from, used });
        }
        cells.iter().for_each(|&cell| _ = self.offer(cell, cost, 0.0));
        self.narrator.tell(Event::PortalsOpened { value, from, cells });
        self.show_queue();
    }

    /// The portals that a jump from one of this cost would make cheaper.
    fn landings(&self, from: Cell, cost: f64) -> Vec<Cell> {
        let shape = self.terrain.shape();
        let group = self.terrain.portals().and_then(|portals| Some(portals.members(portals.group_of(from)?)));
        let cheaper = group.into_iter().flatten().filter(|&&index| cost < self.costs[index as usize]);
        let in_range = |to: &Cell| self.terrain.moves().jump_range.is_none_or(|range| from.span(*to) <= range);
        cheaper.map(|&index| shape.cell(index as usize)).filter(in_range).collect()
    }

    /// Queues a cell, if a move of this `price` from a cell of cost `before` is the cheapest way to it so far.
    fn offer(&mut self, cell: Cell, before: f64, price: f64) -> Option<Offer> {
        let index = self.terrain.shape().index(cell);
        let (cost, known) = (before + price, self.costs[index]);
        if cost >= known {
            return None;
        }
        if std::mem::replace(&mut self.is_queued[index], true) {
            self.queue.remove(cell, known);
        }
        self.costs[index] = cost;
        self.queue.push(cell, cost, price);
        Some(Offer { cell, cost, price, improves: known.is_finite() })
    }

    fn pop(&mut self) -> Option<(Cell, f64)> {
        self.queue.pop().inspect(|&(cell, _)| self.is_queued[self.terrain.shape().index(cell)] = false)
    }

    fn is_small(&self) -> bool {
        self.costs.len() <= Detail::MOST_CELLS
    }

    fn tell_in_detail(&mut self, detail: Detail) {
        if self.is_small() {
            self.narrator.tell(Event::Detail(detail));
            self.show_queue();
        }
    }

    fn show_queue(&mut self) {
        if self.is_small() {
            let waiting = Detail::Waiting { first: self.queue.first(MOST_SHOWN), count: self.queue.len() };
            self.narrator.tell(Event::Detail(waiting));
        }
    }
}
