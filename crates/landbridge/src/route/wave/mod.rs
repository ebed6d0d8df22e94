//! Routes where land is free and all water has one cost: wavefronts on bit tiles, from both ends.
//!
//! A wave takes one ring of water at a time, 64 cells to an instruction, and floods the land that it touches. It keeps
//! each cell's cost modulo 3. When waves that have come `a` and `b` rings first share a water cell, the cheapest path
//! has `a + b - 1` water cells. The first wave then runs on, down the second's costs, so that it alone knows every
//! cheapest path; `walk` picks one. The pick depends on the costs alone, and not on where the waves met.
//!
//! On a large map the waves run on two threads, in rounds, blind to each other. The round in which they overlap is
//! undone, and done again ring by ring.

mod front;
mod tiles;
mod walk;

use front::Wave;
use tiles::{Board, Code, Piece, Tile};
use walk::{Rings, downhill};

use super::pace::Pace;
use super::{Route, sole_cost};
use crate::grid::{Shape, bytes_for};
use crate::terrain::{Metric, Neighbours, Place, Terrain};
use crate::{Control, Event, Result};

/// The pieces that each wave takes in a round: enough to outweigh waking a thread, and little to do twice.
const ROUND: usize = if cfg!(test) { 6 } else { 1 << 14 };
/// From this size, clearing a board takes longer than waking a thread.
const TILES_TO_CLEAR_APART: usize = 1 << 16;
/// About how often a tile is on a front.
const VISITS_TO_A_TILE: usize = 10;

/// What a path pays for each water cell, and how many of them are not charged.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct StepCost {
    each: f64,
    waived: usize,
}

impl StepCost {
    fn of(self, cells: usize) -> f64 {
        self.each * cells.saturating_sub(self.waived) as f64
    }
}

#[derive(Debug)]
pub(super) struct Waves {
    near: Wave,
    far: Wave,
    rings: Rings,
    step_cost: StepCost,
}

impl Waves {
    /// The cost of a step, if a path's cost on this terrain follows from its number of water cells.
    pub(super) fn step_cost(terrain: &Terrain) -> Option<StepCost> {
        let each = sole_cost(terrain)?;
        let moves = terrain.moves();
        let spacing = terrain.spacing();
        let side = spacing.length_of((0, 0).into(), 0);
        let even_steps =
            moves.neighbours == Neighbours::Four && spacing.is_uniform() && side == spacing.length_of((0, 0).into(), 2);
        match moves.metric {
            Metric::Cells => Some(StepCost { each, waived: 0 }),
            Metric::Distance => {
                (even_steps && !terrain.has_land()).then_some(StepCost { each: each * side, waived: 1 })
            }
        }
    }

    pub(super) fn new(shape: Shape, control: &Control) -> Result<Self> {
        control.reserve(2 * bytes_for::<Tile>(Board::tile_count(shape)))?;
        let new = || Wave::new(shape);
        let (near, far) =
            if Board::tile_count(shape) < TILES_TO_CLEAR_APART { (new(), new()) } else { rayon::join(new, new) };
        Ok(Self { near, far, rings: Rings::default(), step_cost: StepCost::default() })
    }

    pub(super) fn route(
        &mut self,
        terrain: &Terrain,
        step_cost: StepCost,
        ends: [&Place; 2],
        found: &mut Route,
        control: &Control,
    ) -> Result<()> {
        self.step_cost = step_cost;
        match terrain.moves().neighbours.diagonal() {
            true => self.solve::<true>(terrain, ends, found, control),
            false => self.solve::<false>(terrain, ends, found, control),
        }
    }

    fn solve<const DIAGONAL: bool>(
        &mut self,
        terrain: &Terrain,
        [from, to]: [&Place; 2],
        found: &mut Route,
        control: &Control,
    ) -> Result<()> {
        let Some(cost) = self.cost::<DIAGONAL>(terrain, from, to, control)? else { return Ok(()) };
        if terrain.has_land() {
            self.far.start(terrain, from, |tile| tile.ahead);
            let boards = (&mut self.near, &self.far.board);
            self.rings.shortest::<DIAGONAL>(terrain, boards, to, cost, &mut found.path, control)?;
        } else {
            downhill::<DIAGONAL>(&self.near.board, to, cost, &mut found.path);
        }
        found.cost = Some(self.step_cost.of(cost));
        Ok(())
    }

    /// The fewest water cells on a path. Unless that is 0, the near wave is left with the cost of each cell of each
    /// such path.
    fn cost<const DIAGONAL: bool>(
        &mut self,
        terrain: &Terrain,
        from: &Place,
        to: &Place,
        control: &Control,
    ) -> Result<Option<usize>> {
        self.near.start(terrain, from, |tile| tile.ahead);
        self.far.start(terrain, to, |tile| tile.ahead);
        let at_target = |piece: Piece| piece.cells & self.far.board.get(piece.tile as usize).waiting != 0;
        if self.near.advance_within::<DIAGONAL>(terrain, |_| !0, at_target, control)? {
            self.tell(&self.near.land, true, control);
            return Ok(Some(0));
        }
        self.tell_advance(control);
        self.far.advance::<DIAGONAL>(terrain, control)?;
        if !self.meet::<DIAGONAL>(terrain, control)? {
            return Ok(None);
        }
        let cost = self.near.cost + self.far.cost - 1;
        let far = &self.far.board;
        let mut pace = Pace::new("joining the halves", self.far.cost, control);
        let mut done = 0;
        for left in (0..self.far.cost).rev() {
            self.near.forget();
            let code = Code::of(left);
            self.near.advance_within::<DIAGONAL>(terrain, |tile| far.get(tile).with(code), |_| false, control)?;
            done += self.near.front().len();
            pace.check(done, || 0)?;
        }
        self.tell(&self.near.land, true, control);
        Ok(Some(cost))
    }

    /// Advances until the fronts share a cell, or one dies. A listener is told of the near wave, so only that moves.
    fn meet<const DIAGONAL: bool>(&mut self, terrain: &Terrain, control: &Control) -> Result<bool> {
        let mut pace = Pace::new("routing", VISITS_TO_A_TILE * self.near.board.tiles.len(), control);
        let mut done = 0;
        let mut may_race = !control.listening();
        let mut met = self.far.has_reached(self.near.front());
        while !met {
            if self.near.front().is_empty() || self.far.front().is_empty() {
                return Ok(false);
            }
            if may_race && done > ROUND {
                // Inside the pool, a round needs no hand-off from this thread.
                rayon::scope(|_| self.race::<DIAGONAL>(terrain, &mut done, &mut pace, control))?;
                may_race = false;
                continue;
            }
            let (wave, other) = match control.listening() || self.near.front().len() <= self.far.front().len() {
                true => (&mut self.near, &self.far),
                false => (&mut self.far, &self.near),
            };
            wave.forget();
            wave.advance::<DIAGONAL>(terrain, control)?;
            met = other.has_reached(wave.front());
            done += wave.front().len();
            self.tell_advance(control);
            pace.check(done, || 0)?;
        }
        Ok(true)
    }

    /// Runs both waves at once, and stops before they meet or when one dies.
    fn race<const DIAGONAL: bool>(
        &mut self,
        terrain: &Terrain,
        done: &mut usize,
        pace: &mut Pace,
        control: &Control,
    ) -> Result<()> {
        let round = |wave: &mut Wave| {
            wave.forget();
            loop {
                wave.advance::<DIAGONAL>(terrain, control)?;
                if wave.front().is_empty() || wave.water.len() + wave.land.len() >= ROUND {
                    return Ok(wave.water.len());
                }
            }
        };
        let Self { near, far, .. } = self;
        while !near.front().is_empty() && !far.front().is_empty() {
            let taken: (Result<usize>, Result<usize>) = rayon::join(|| round(near), || round(far));
            *done += taken.0? + taken.1?;
            // A cheapest path crosses the near front, unless that has passed the target, and so the old far front too.
            if far.has_reached(near.front()) || near.has_reached(far.remembered_front()) {
                near.retreat();
                far.retreat();
                break;
            }
            pace.check(*done, || 0)?;
        }
        Ok(())
    }

    #[inline]
    fn tell_advance(&self, control: &Control) {
        if control.listening() {
            self.tell(&self.near.land, true, control);
            self.tell(self.near.front(), false, control);
        }
    }

    fn tell(&self, pieces: &[Piece], free: bool, control: &Control) {
        if !pieces.is_empty() {
            let cost = self.step_cost.of(self.near.cost - usize::from(free));
            let cells = || pieces.iter().flat_map(|&piece| self.near.board.cells(piece)).collect();
            control.emit(|| Event::Frontier { cost, free, cells: cells() });
        }
    }
}
