//! The search that a listener is shown under a limit on jumps: one layer for each number of jumps.
//!
//! The two passes that give the answer never learn what a cell costs within the limit, so they have no true number to
//! show on it. Each layer here starts where one more jump leads, and takes only the cells that it makes cheaper.

use super::bytes;
use crate::grid::{Cell, filled};
use crate::route::pace::Pace;
use crate::search::{PortalIndex, Queue, Travel, for_each_step};
use crate::terrain::{Place, Terrain};
use crate::trace::{Detail, Narrator};
use crate::{Control, Event, Result};

/// The portals that a jump from one of this cost makes cheaper.
struct Jump {
    from: Cell,
    cost: f64,
    landings: Vec<Cell>,
}

struct Layers<'a> {
    terrain: &'a Terrain<'a>,
    target: &'a Place,
    /// The least found so far for each cell, and for the target.
    costs: Vec<f64>,
    best: f64,
    queue: Queue,
    narrator: Narrator<'a>,
    control: &'a Control<'a>,
}

/// Tells of each layer. Returns the portals from which one more jump would have made some cell cheaper.
pub(super) fn tell(
    terrain: &Terrain,
    portals: &mut PortalIndex,
    limit: usize,
    [from, target]: [&Place; 2],
    control: &Control,
) -> Result<Vec<Cell>> {
    let size = terrain.shape().size();
    control.reserve(bytes(terrain) + 8 * size as u64)?;
    let costs = filled(size, f64::INFINITY);
    let narrator = Narrator::new(control);
    let mut layers = Layers { terrain, target, costs, best: f64::INFINITY, queue: Queue::new(), narrator, control };
    Travel::new(terrain, control)?.for_each_start(from, |cell, cost| layers.offer(cell, cost));
    let mut next_jumps = Vec::new();
    for jumps in 0..=limit {
        layers.narrator.tell(Event::JumpLayer { jumps });
        next_jumps.into_iter().for_each(|jump| layers.land(jump));
        let takeoffs = layers.search()?;
        next_jumps = layers.jumps_from(takeoffs, portals);
        if next_jumps.is_empty() {
            break;
        }
    }
    Ok(next_jumps.into_iter().map(|jump| jump.from).collect())
}

impl Layers<'_> {
    /// Searches until the target is taken, or nothing cheaper is left. Returns the portals taken, cheapest first.
    fn search(&mut self) -> Result<Vec<Cell>> {
        let terrain = self.terrain;
        let mut pace = Pace::new("routing", self.costs.len(), self.control);
        let mut takeoffs = Vec::new();
        let mut done = 0;
        while let Some((cost, index)) = self.queue.pop().filter(|&(cost, _)| cost < self.best) {
            if cost > self.costs[index as usize] {
                continue;
            }
            let cell = terrain.shape().cell(index as usize);
            self.narrator.took(cell, cost, terrain.cost(cell) == 0.0);
            if self.target.contains(cell) {
                self.best = cost;
                self.narrator.tell(Event::Detail(Detail::Arrived { cell, cost }));
                break;
            }
            takeoffs.extend(terrain.portal(cell).map(|_| cell));
            for_each_step(terrain, cell, self, |_, _| true, |layers, next, price| layers.offer(next, cost + price));
            done += 1;
            pace.check(done, || 0)?;
        }
        self.queue.clear();
        self.narrator.flush();
        Ok(takeoffs)
    }

    fn jumps_from(&self, takeoffs: Vec<Cell>, portals: &mut PortalIndex) -> Vec<Jump> {
        let cost_of = |cell| self.costs[self.terrain.shape().index(cell)];
        portals.reset();
        let jumps = takeoffs.into_iter().filter(|&from| cost_of(from) < self.best).map(|from| {
            let mut jump = Jump { from, cost: cost_of(from), landings: Vec::new() };
            portals.jump(from, 1, |cell| jump.landings.extend((jump.cost < cost_of(cell)).then_some(cell)));
            jump
        });
        jumps.filter(|jump| !jump.landings.is_empty()).collect()
    }

    fn land(&mut self, Jump { from, cost, landings }: Jump) {
        landings.iter().for_each(|&cell| self.offer(cell, cost));
        let value = self.terrain.portal(from).expect("a jump leaves from a portal");
        self.narrator.tell(Event::PortalsOpened { value, from, cells: landings });
    }

    fn offer(&mut self, cell: Cell, cost: f64) {
        let index = self.terrain.shape().index(cell);
        if cost < self.costs[index] {
            self.costs[index] = cost;
            self.queue.push(cost, index as u32);
        }
    }
}
