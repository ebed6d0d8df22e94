//! How paths move and pay on a terrain, once its brush and its slopes are taken into account.
//!
//! A wide path is searched as a narrow one, on the ground of its brush's positions. What remains is a step whose cost
//! depends on its direction, which is the [`Tariff`].

use std::borrow::Cow;

use super::overflow::check_overflow;
use super::steps::for_each_step;
use crate::grid::{Cell, Mask};
use crate::terrain::{BrushSums, Crescents, Gait, Metric, Neighbours, Place, Shortcuts, Slopes, Stride, Terrain};
use crate::{Control, Error, Result, Setting, message};

/// What a step costs.
#[derive(Debug, Clone)]
pub(crate) enum Tariff<'a> {
    /// What the ground's metric says.
    Level,
    /// That, times the seconds that each metre takes.
    Sloped(&'a Slopes<'a>, Gait),
    /// The cells that the brush newly holds.
    Swept(Crescents<'a>),
}

/// A terrain as searches see it.
#[derive(Debug, Clone)]
pub(crate) struct Travel<'a> {
    terrain: &'a Terrain<'a>,
    /// Where a wide brush fits.
    fits: Option<&'a Mask>,
    /// Its barriers, portals and moves say which steps there are.
    pub ground: &'a Terrain<'a>,
    pub tariff: Tariff<'a>,
    pub(super) shortcuts: Option<&'a Shortcuts>,
    /// Whether shortcuts are taken from their far ends.
    pub(super) is_reversed: bool,
}

impl<'a> Travel<'a> {
    pub fn new(terrain: &'a Terrain<'a>, control: &Control) -> Result<Self> {
        let room = terrain.moves().brush.is_wide().then(|| terrain.room(control)).transpose()?;
        let is_swept = terrain.moves().metric == Metric::Cells && room.is_some_and(|room| room.fits_somewhere);
        let tariff = match terrain.slopes() {
            Some(slopes) => Tariff::Sloped(slopes, slopes.gait),
            None if is_swept => Tariff::Swept(Crescents::new(terrain)),
            None => Tariff::Level,
        };
        let ground = room.map_or(terrain, |room| &room.positions);
        Ok(Self {
            terrain,
            fits: room.map(|room| &room.fits),
            ground,
            tariff,
            shortcuts: ground.usable_shortcuts(),
            is_reversed: false,
        })
    }

    /// The memory that the terrain keeps for it.
    pub fn bytes(terrain: &Terrain) -> u64 {
        if terrain.moves().brush.is_wide() { terrain.bytes_of_room() } else { 0 }
    }

    /// For a search from a target: each step up a slope costs what the step down it does, and shortcuts go backward.
    pub fn reversed(&self) -> Self {
        let tariff = match self.tariff {
            Tariff::Sloped(slopes, gait) => Tariff::Sloped(slopes, gait.reversed()),
            _ => self.tariff.clone(),
        };
        Self { tariff, is_reversed: !self.is_reversed, ..*self }
    }

    pub fn is_level(&self) -> bool {
        matches!(self.tariff, Tariff::Level)
    }

    /// Whether there are portals or shortcuts.
    pub fn has_jumps(&self) -> bool {
        self.ground.portals().is_some() || self.shortcuts.is_some()
    }

    /// Whether vector sweeps can search it.
    pub fn can_be_swept(&self) -> bool {
        /// A tile's window holds the square of the brush's width, which past this outweighs the sums over it.
        const WIDEST_SWEPT: usize = if cfg!(test) { 5 } else { 1024 };
        let is_too_wide = matches!(self.tariff, Tariff::Swept(_)) && self.terrain.moves().brush.width() > WIDEST_SWEPT;
        self.ground.can_be_swept() && !is_too_wide
    }

    /// The cells of the ground that stand for a place on the grid. There may be none.
    pub fn ends<'p>(&self, place: &'p Place) -> Cow<'p, Place> {
        self.fits.map_or(Cow::Borrowed(place), |fits| Cow::Owned(self.terrain.moves().brush.ends(place, fits)))
    }

    /// Calls `take` with each of some [`ends`](Self::ends) that is not a barrier, and what a path pays to start there.
    pub fn for_each_start(&self, ends: &Place, mut take: impl FnMut(Cell, f64)) {
        if let Tariff::Swept(_) = self.tariff {
            return BrushSums::new(self.terrain).for_each(ends, take);
        }
        let by_cell = self.ground.moves().metric == Metric::Cells;
        for cell in ends.cells().filter(|&cell| !self.ground.barriers().contains(cell)) {
            take(cell, if by_cell { self.ground.cost_unchecked(cell).abs() } else { 0.0 });
        }
    }

    /// Calls `take` with each cell one step from `from` that is `wanted`, and the cost of that step. It is infinite for
    /// a step that is too steep.
    #[inline(always)]
    pub fn for_each_step<T: ?Sized>(
        &self,
        from: Cell,
        state: &mut T,
        wanted: impl Fn(&T, Cell) -> bool,
        mut take: impl FnMut(&mut T, Cell, f64),
    ) {
        let is_level = self.is_level();
        for_each_step(
            self.ground,
            from,
            state,
            wanted,
            #[inline(always)]
            |state, to, cost| take(state, to, if is_level { cost } else { self.price(from, to, cost) }),
        );
    }

    /// As [`for_each_step`](Self::for_each_step), but with the cost of each step the other way.
    #[inline(always)]
    pub fn for_each_step_into<T>(
        &self,
        to: Cell,
        state: &mut T,
        wanted: impl Fn(&T, Cell) -> bool,
        mut take: impl FnMut(&mut T, Cell, f64),
    ) {
        let by_cell = (self.ground.moves().metric == Metric::Cells).then(|| self.ground.cost_unchecked(to));
        for_each_step(self.ground, to, state, wanted, |state, from, cost| {
            take(state, from, self.price(from, to, by_cell.unwrap_or(cost)));
        });
    }

    /// What a step costs, given what it costs on the ground alone.
    #[inline]
    fn price(&self, from: Cell, to: Cell, level_cost: f64) -> f64 {
        match &self.tariff {
            Tariff::Level => level_cost,
            Tariff::Sloped(slopes, gait) => {
                let (length, rise) = self.measure(slopes, from, to);
                gait.cost(level_cost, Stride::new(length), rise)
            }
            Tariff::Swept(crescents) => crescents.cost(to, Neighbours::number_of(from, to)),
        }
    }

    pub fn is_too_steep(&self, from: Cell, to: Cell) -> bool {
        let Tariff::Sloped(slopes, gait) = self.tariff else { return false };
        let (length, rise) = self.measure(slopes, from, to);
        gait.forbids(Stride::new(length), rise)
    }

    /// A step's level length and its rise.
    #[inline(always)]
    fn measure(&self, slopes: &Slopes, from: Cell, to: Cell) -> (f64, f64) {
        let shape = self.ground.shape();
        let length = self.ground.spacing().length_of(from, Neighbours::number_of(from, to));
        (length, slopes.height(shape.index(to)) - slopes.height(shape.index(from)))
    }

    /// Fails if a sum too large for an `f64` kept a search from lowering some total to `limit` or less. `total_at`
    /// gives what it found for each cell index.
    pub fn check_overflow(&self, total_at: impl Fn(usize) -> f64, limit: f64, control: &Control) -> Result<()> {
        if limit == f64::INFINITY && self.has_lost_shortcut(&total_at) {
            return Err(Error::overflow());
        } else if self.is_level() {
            return if self.ground.may_overflow() { check_overflow(self.ground, total_at, limit) } else { Ok(()) };
        }
        // A sum that overflows loses to any other, so it matters only for a cell that nothing else reaches.
        let shape = self.ground.shape();
        let is_reached = |cell| total_at(shape.index(cell)).is_finite();
        for row in (0..shape.rows()).take_while(|_| limit == f64::INFINITY) {
            let mut lost = None;
            for to in (0..shape.cols()).map(|col| Cell::new(row, col)) {
                if !is_reached(to) && !self.ground.barriers().contains(to) {
                    let wanted = |lost: &Option<Error>, from| lost.is_none() && is_reached(from);
                    for_each_step(self.ground, to, &mut lost, wanted, |lost, from, _| {
                        *lost = self.overflow_between(from, to, control);
                    });
                }
            }
            lost.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Why a step from a reached cell did not reach another, unless that is because it is too steep.
    fn overflow_between(&self, from: Cell, to: Cell, control: &Control) -> Option<Error> {
        let Tariff::Sloped(slopes, gait) = self.tariff else { return Some(Error::overflow()) };
        if self.is_too_steep(from, to) {
            return None;
        }
        let (length, rise) = self.measure(slopes, from, to);
        if gait.cost(1.0, Stride::new(length), rise).is_finite() {
            return Some(Error::overflow());
        }
        let heights = [from, to].map(|cell| slopes.height(self.ground.shape().index(cell)));
        let [one, other, length] = [heights[0], heights[1], length].map(|metres| metres as f32);
        Some(
            control.refusal(
                message!("the time of the step between {from} and {to} is too large for a number: their heights are ")
                    .then(message!(
                        "{one:?} and {other:?} m, and they are {length} m apart; check the heights' nodata and "
                    ))
                    .then(message!("the size of the cells, or forbid such steps with ", Setting::new("max_slope"))),
            ),
        )
    }
}
