//! The maximum flow across a width, by push-relabel on a bipartite graph (Ahuja, Orlin, Stein and Tarjan 1994).
//!
//! Each cell is a way in and a way out, joined by an arc that carries at most its cost. A way out leads to the way in of
//! every cell in its window, its own included. Only ways out hold excess: a push goes through a way in and on to the
//! next way out at once. A *level* counts such pushes to the sink.
//!
//! The ways in of each level are marked in a plane of bits. So a way out finds those that it can push to by reading a
//! word or two in each row of its window, and the time grows with the width, not with its square.

mod levels;

use super::inflows::Inflows;
use super::{Sides, both};
use crate::control::BATCH;
use crate::cut::TakeFlow;
use crate::grid::{Cell, Mask, Shape, bytes_for, filled, ones, word_spans, zeroed};
use crate::terrain::{Place, Terrain};
use crate::trace::Detail;
use crate::{Control, Result};

/// The level of a node that cannot reach the sink: water, the source, and what is cut off.
const DEAD: u32 = u32::MAX;
/// Levels this far apart share a plane. Within one window they are seldom so far apart.
const PLANES: usize = 4;
/// Levels are measured again after a raise for every so many live cells, which takes about as long.
const CELLS_A_RAISE: usize = 10;

struct Network<'a> {
    sides: &'a Sides,
    shape: Shape,
    /// A way out is one level above the lowest way in of its window. A way in is on the level of its lowest way out.
    levels_in: Vec<u32>,
    levels_out: Vec<u32>,
    planes: [Mask; PLANES],
    /// The nodes that were live when levels were last measured, outside the sink.
    live_in: Mask,
    live_out: Mask,
    /// What more can pass from each cell's way in to its way out.
    room: Vec<f64>,
    excess: Vec<f64>,
    inflows: Inflows,
    /// The ways out that have excess, and wait for their turn.
    active: Vec<u32>,
    arrived: f64,
    raises: usize,
}

/// The cells of a cheapest cut, where no cell costs more than `ceiling`. `take` is given the flow.
pub(super) fn cheapest(
    terrain: &Terrain,
    sides: &Sides,
    ceiling: f64,
    take: Option<TakeFlow>,
    control: &Control,
) -> Result<Vec<Cell>> {
    let size = terrain.shape().size();
    let bytes = bytes_for::<([u32; 4], [f64; 2])>(size) + 24 * size_of_val(sides.land.words()) as u64;
    control.reserve(bytes)?;
    let mut network = Network::new(terrain, sides, ceiling, control)?;
    let mut turns = 0usize;
    let mut batch = Vec::new();
    // The work left is unknown, so progress only ever approaches the end.
    let report = |turns: usize| control.advance("sending flow", turns, turns.saturating_add(8 * size));
    loop {
        let live_cells = network.measure_levels(|| report(turns))?;
        network.active.retain(|&cell| network.levels_out[cell as usize] != DEAD);
        control.detail(|| network.round());
        if network.active.is_empty() {
            if let Some(take) = take {
                let cell = |index: u32| network.shape.cell(index as usize);
                network.inflows.all().for_each(|(from, to, amount)| take(cell(from), cell(to), amount));
            }
            let mut severed = network.live_out;
            severed.combine(&network.live_in, |way_out, way_in| way_out & !way_in);
            return Ok(severed.cells().collect());
        }
        network.raises = 0;
        while network.raises <= live_cells / CELLS_A_RAISE && !network.active.is_empty() {
            std::mem::swap(&mut batch, &mut network.active);
            for cell in batch.drain(..) {
                network.discharge(cell);
                turns += 1;
                if turns.is_multiple_of(BATCH) {
                    report(turns)?;
                    control.reserve(bytes + 2 * network.inflows.bytes())?;
                }
            }
        }
    }
}

impl<'a> Network<'a> {
    /// The source floods its neighbours: each is sent all that it can pass, and its way in joins the source.
    fn new(terrain: &Terrain, sides: &'a Sides, ceiling: f64, control: &Control) -> Result<Self> {
        let shape = terrain.shape();
        let [source, sink] = &sides.places;
        let mut live_out = sides.land.clone();
        [source, sink].into_iter().for_each(|place| live_out.combine(place, |land, place| land & !place));
        let flooded = both(&live_out, &sides.window.around(source, control)?);
        let mut live_in = live_out.clone();
        live_in.combine(&flooded, |land, flooded| land & !flooded);

        let mut room = zeroed::<f64>(shape.size());
        for row in 0..shape.rows() {
            control.advance("preparing", row, shape.rows())?;
            for cell in live_out.runs_in(row).flat_map(|run| run.cells()) {
                let index = shape.index(cell);
                room[index] =
                    if sides.spared.contains(cell) { f64::INFINITY } else { terrain.costs().at(index).min(ceiling) };
            }
        }
        let mut excess = zeroed::<f64>(shape.size());
        flooded.cells().for_each(|cell| excess[shape.index(cell)] = std::mem::take(&mut room[shape.index(cell)]));
        let active =
            flooded.cells().map(|cell| shape.index(cell) as u32).filter(|&at| excess[at as usize] > 0.0).collect();
        Ok(Self {
            sides,
            shape,
            levels_in: filled(shape.size(), DEAD),
            levels_out: filled(shape.size(), DEAD),
            planes: std::array::from_fn(|_| Mask::new(shape)),
            live_in,
            live_out,
            room,
            excess,
            inflows: Inflows::new(shape.size()),
            active,
            arrived: 0.0,
            raises: 0,
        })
    }

    /// Pushes a way out's excess to the level below. If some is left, the way out rises and waits for another turn.
    fn discharge(&mut self, from: u32) {
        let below = self.levels_out[from as usize] - 1;
        let mut excess = std::mem::take(&mut self.excess[from as usize]);
        if below == 0 {
            self.arrived += excess;
            return;
        }
        let Self { sides, shape, .. } = *self;
        let Cell { row, col } = shape.cell(from as usize);
        for (row, half) in sides.window.rows(row) {
            for (at, span) in word_spans(sides.window.cols(col..col + 1, half)) {
                for bit in ones(self.planes[below as usize % PLANES].row(row)[at] & span) {
                    let through = Cell::new(row, at * 64 + bit);
                    if self.levels_in[shape.index(through)] == below {
                        excess = self.push(from, through, excess);
                        if excess == 0.0 {
                            return;
                        }
                    }
                }
            }
        }
        self.levels_out[from as usize] += 1;
        self.raises += 1;
        self.excess[from as usize] = excess;
        self.active.push(from);
    }

    /// Pushes through a way in to the ways out on its level, and returns what is left. If any is, the way in rises.
    #[inline(always)]
    fn push(&mut self, from: u32, through: Cell, mut left: f64) -> f64 {
        let Self { levels_out, excess, active, .. } = self;
        let index = self.shape.index(through);
        let level = self.levels_in[index];
        let mut sent = 0.0;
        let mut lowest = DEAD;
        let mut pass_on = |to: u32, room: f64| {
            if levels_out[to as usize] != level {
                lowest = lowest.min(levels_out[to as usize]);
                return 0.0;
            }
            let amount = room.min(left);
            if amount > 0.0 && excess[to as usize] == 0.0 {
                active.push(to);
            }
            excess[to as usize] += amount;
            (left, sent) = (left - amount, sent + amount);
            amount
        };
        if self.room[index] > 0.0 {
            self.room[index] -= pass_on(index as u32, self.room[index]);
        }
        self.inflows.turn_back(index as u32, pass_on);
        if sent > 0.0 {
            lowest = level + 1;
            if from as usize == index {
                self.room[index] += sent;
            } else {
                self.inflows.add(index as u32, from, sent);
            }
        }
        if left > 0.0 {
            self.planes[level as usize % PLANES].remove(through);
            self.levels_in[index] = lowest;
            if lowest != DEAD {
                self.planes[lowest as usize % PLANES].insert(through);
            }
        }
        left
    }

    /// What a listener is told once the levels are exact.
    fn round(&self) -> Detail {
        let draining = Place::from_runs(self.live_in.runs().chain(self.sides.places[1].runs()));
        Detail::Pushed { arrived: self.arrived, draining: draining.runs().to_vec(), is_last: self.active.is_empty() }
    }
}
