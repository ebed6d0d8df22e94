//! Lowering totals until no step lowers any, by whichever of two methods suits the ground.
//!
//! Sweeps are many times quicker than Dijkstra's queue on open ground, and slower where paths wind. They run while
//! they keep ahead of what the queue would need for the same cells. Then the queue takes their frontier, and hands it
//! back after a spell that doubles each time. So the whole is never more than a few times the queue's work.

use super::Starts;
use crate::control::BATCH;
use crate::grid::{Cell, Shape, prefetch};
use crate::search::{PortalIndex, Queue, Sweeps, Travel, passage};
use crate::{Control, Result};

pub(super) const STAGE: &str = "spreading";
/// How far sweeps may fall behind at first, in cells.
const FIRST_ALLOWANCE: usize = if cfg!(test) { 8 } else { 1 << 13 };
/// The queue runs for this many times as long as a failed trial of sweeps takes.
const SPELL_PER_TRIAL: usize = if cfg!(test) { 2 } else { 32 };
/// A thinner grid leaves most of each vector empty.
const LEAST_SIDE_TO_SWEEP: usize = 4;
const STEPS_AHEAD: usize = 6;
const BYTES_A_QUEUED_CELL: u64 = 16;

/// Lowers `totals`, at first infinite, to the cost of each cell that costs less than `ceiling`.
pub(super) fn settle(
    travel: &Travel,
    starts: Starts,
    totals: &mut [f64],
    ceiling: f64,
    control: &Control,
) -> Result<()> {
    let terrain = travel.ground;
    let shape = terrain.shape();
    let sweepable = travel.can_be_swept() && shape.rows().min(shape.cols()) >= LEAST_SIDE_TO_SWEEP;
    let mut sweeps = sweepable.then(|| Sweeps::new(travel));
    if !sweepable {
        let queued = starts.sources.iter().map(|source| source.count() as u64).sum::<u64>() + starts.seeds.len() as u64;
        control.reserve(size_of_val(totals) as u64 + queued * BYTES_A_QUEUED_CELL)?;
    }
    let mut search = Search { travel, shape, totals, ceiling, queue: Queue::new(), reached: 0, control };
    starts.for_each(terrain, |cell, cost, _| {
        if search.lower(cell, cost) {
            match &mut sweeps {
                Some(sweeps) => sweeps.wake(cell, cost),
                None => search.push(cell, cost),
            }
        }
        if search.reached.is_multiple_of(BATCH) { search.report() } else { Ok(()) }
    })?;
    let Some(mut sweeps) = sweeps else { return search.run(usize::MAX) };

    let mut allowance = first_allowance(shape);
    loop {
        sweeps.crew.allow(allowance);
        while !sweeps.crew.settled() && !sweeps.crew.behind() {
            search.reached += sweeps.run(search.totals, ceiling);
            search.take_shortcuts_for(&mut sweeps);
            search.report()?;
        }
        if sweeps.crew.settled() {
            return Ok(());
        }
        let mut handed = 0;
        sweeps.hand_over(|cell| {
            search.push(cell, search.totals[shape.index(cell)]);
            handed += 1;
        });
        allowance = allowance.saturating_mul(2).max(handed).min(shape.size());
        search.run(allowance.saturating_mul(SPELL_PER_TRIAL))?;
        while let Some((cell, total)) = search.pop() {
            sweeps.wake(cell, total);
        }
        search.queue.clear();
    }
}

pub(super) fn first_allowance(shape: Shape) -> usize {
    FIRST_ALLOWANCE.min(shape.size() / 64)
}

/// Dijkstra's method, from totals that are upper bounds.
struct Search<'a> {
    travel: &'a Travel<'a>,
    shape: Shape,
    totals: &'a mut [f64],
    ceiling: f64,
    /// Each cell as its row above its column.
    queue: Queue<u64>,
    reached: usize,
    control: &'a Control<'a>,
}

impl Search<'_> {
    /// Settles about `cells` cells, or all that are left.
    fn run(&mut self, cells: usize) -> Result<()> {
        let (travel, shape) = (self.travel, self.shape);
        let mut jumps = PortalIndex::new(travel.ground);
        let has_passages = travel.ground.has_barriers() && travel.is_level() && !travel.has_jumps();
        let mut settled = 0;
        while settled < cells
            && let Some((mut from, mut total)) = self.pop()
        {
            // Along a lone passage, the cheapest cell is always the one just reached, and need not be queued.
            let mut last_step = 0;
            loop {
                let mut cheapest = (from, f64::INFINITY);
                let costs_more = |search: &Self, to| search.totals[shape.index(to)] > total;
                travel.for_each_step(
                    from,
                    self,
                    costs_more,
                    #[inline(always)]
                    |search, to, step| {
                        let mut reached = (to, total + step);
                        if search.lower(to, reached.1) {
                            if reached.1 < cheapest.1 {
                                std::mem::swap(&mut reached, &mut cheapest);
                            }
                            search.push(reached.0, reached.1);
                        }
                    },
                );
                if jumps.may_jump(from) || travel.has_shortcut_at(from) {
                    self.jump(&mut jumps, from, total);
                }
                settled += 1;
                let step = shape.index(cheapest.0).wrapping_sub(shape.index(from));
                if has_passages && std::mem::replace(&mut last_step, step) == step && cheapest.1 < f64::INFINITY {
                    cheapest = self.follow_passage(from, cheapest)?;
                }
                let pause = settled.is_multiple_of(BATCH);
                if pause {
                    self.report()?;
                }
                if pause || cheapest.1 >= self.queue.lower_bound() {
                    self.push(cheapest.0, cheapest.1);
                    break;
                }
                (from, total) = cheapest;
            }
        }
        Ok(())
    }

    /// Goes straight on while there is no other way and no cheaper cell. Gives the cell that is left to settle, at
    /// infinity if there is none. This is quicker than sweeps, so it does not use up the queue's spell.
    #[inline(never)]
    fn follow_passage(&mut self, before: Cell, (mut from, mut total): (Cell, f64)) -> Result<(Cell, f64)> {
        let (cheapest_queued, reached_before) = (self.queue.lower_bound(), self.reached);
        let ahead = self.shape.index(from).wrapping_sub(self.shape.index(before)).wrapping_mul(STEPS_AHEAD);
        for (to, step) in passage(self.travel.ground, before, from).take(BATCH) {
            if total >= cheapest_queued {
                break;
            }
            // A passage down the rows would wait for memory at every step.
            prefetch(self.totals, self.shape.index(to).wrapping_add(ahead));
            (from, total) = (to, if self.lower(to, total + step) { total + step } else { f64::INFINITY });
        }
        if self.reached / BATCH > reached_before / BATCH {
            self.report()?;
        }
        Ok((from, total))
    }

    #[inline(never)]
    fn jump(&mut self, jumps: &mut PortalIndex, from: Cell, total: f64) {
        jumps.jump(from, 1, |to| {
            if self.lower(to, total) {
                self.push(to, total);
            }
        });
        for (to, price) in self.travel.shortcuts_from(from) {
            if self.lower(to, total + price) {
                self.push(to, total + price);
            }
        }
    }

    /// Sweeps take only steps, so every shortcut is tried after each of their runs.
    fn take_shortcuts_for(&mut self, sweeps: &mut Sweeps) {
        for &shortcut in self.travel.shortcuts() {
            let total = self.totals[self.shape.index(shortcut.from)] + self.travel.price_of(shortcut);
            if self.lower(shortcut.to, total) {
                sweeps.wake(shortcut.to, total);
            }
        }
        sweeps.crew.charge(self.travel.shortcuts().len());
    }

    #[inline(always)]
    fn lower(&mut self, cell: Cell, total: f64) -> bool {
        let known = &mut self.totals[self.shape.index(cell)];
        let lower = total < *known && total < self.ceiling;
        if lower {
            self.reached += usize::from(*known == f64::INFINITY);
            *known = total;
        }
        lower
    }

    /// Queues a cell, unless it is unreached.
    #[inline(always)]
    fn push(&mut self, cell: Cell, total: f64) {
        if total < f64::INFINITY {
            self.queue.push(total, (cell.row as u64) << 32 | cell.col as u64);
        }
    }

    /// The cheapest queued cell that has not been lowered since.
    #[inline(always)]
    fn pop(&mut self) -> Option<(Cell, f64)> {
        loop {
            let (total, packed) = self.queue.pop()?;
            let cell = Cell::new((packed >> 32) as usize, packed as u32 as usize);
            if self.totals[self.shape.index(cell)] == total {
                return Some((cell, total));
            }
        }
    }

    fn report(&self) -> Result<()> {
        self.control.advance(STAGE, self.reached, self.totals.len())
    }
}
