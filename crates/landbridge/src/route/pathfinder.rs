//! The memory of routes, apart from any terrain, and the choice of a method.

use super::jump_points::{self, JumpPoints};
use super::wave::Waves;
use super::weighted::Weighted;
use super::{Route, open_cells};
use crate::grid::Shape;
use crate::search::{Tariff, Travel};
use crate::terrain::{Place, Terrain};
use crate::trace::{Algorithm, Detail};
use crate::{Control, Result};

/// Sweeps allocate, so a map as small as a game's does without them.
const MOST_CELLS_UNSWEPT: usize = if cfg!(test) { 40 } else { 1 << 20 };

/// Finds [`route`](super::route)s, and keeps its memory from one to the next.
///
/// It borrows nothing and remembers nothing of a terrain. So it can live in one struct with its terrain, needs no word
/// of [edits](Terrain::set), and may serve several terrains, best of one size. Give each thread its own.
///
/// Once its memory has grown to fit, a route allocates nothing. The exceptions are a wide brush under
/// [`Metric::Cells`](crate::Metric::Cells), and a long route over varied costs on more than a million cells.
///
/// ```
/// use landbridge::{Control, Pathfinder, TerrainBuilder};
///
/// let mut level = TerrainBuilder::from_fn(2, 3, |_| true).build(&Control::default())?;
/// let mut pathfinder = Pathfinder::new();
/// assert_eq!(pathfinder.route(&level, (0, 0), (0, 2))?.cost, Some(3.0));
/// level.set((0, 1), false)?;
/// assert_eq!(pathfinder.route(&level, (0, 0), (0, 2))?.cost, Some(5.0));
/// # Ok::<(), landbridge::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Pathfinder {
    searches: Searches,
    route: Route,
}

impl Pathfinder {
    /// One that has not taken any memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cheapest route between two cells or places, which it lends until it is next asked.
    pub fn route(&mut self, terrain: &Terrain, from: impl Into<Place>, to: impl Into<Place>) -> Result<&Route> {
        self.searches.route(terrain, [&from.into(), &to.into()], &mut self.route, &Control::default())?;
        Ok(&self.route)
    }

    /// The same, into a route of the caller's, whose memory is used again. After an error that has no path.
    pub fn route_into(
        &mut self,
        terrain: &Terrain,
        from: &Place,
        to: &Place,
        route: &mut Route,
        control: &Control,
    ) -> Result<()> {
        self.searches.route(terrain, [from, to], route, control)
    }
}

/// Each method's memory, from the first time that it is chosen.
#[derive(Debug, Default)]
pub(super) struct Searches {
    /// For one route alone, sweeps are worth their memory on any map.
    is_for_one_route: bool,
    shape: Option<Shape>,
    waves: Option<Box<Waves>>,
    jump_points: Option<jump_points::Memory>,
    weighted: Option<Box<Weighted>>,
}

impl Searches {
    pub fn for_one_route() -> Self {
        Self { is_for_one_route: true, ..Self::default() }
    }

    pub fn route(&mut self, terrain: &Terrain, ends: [&Place; 2], found: &mut Route, control: &Control) -> Result<()> {
        found.clear();
        self.search(terrain, ends, found, control).inspect_err(|_| found.clear())?;
        found.tell(control);
        Ok(())
    }

    fn search(
        &mut self,
        terrain: &Terrain,
        [from, to]: [&Place; 2],
        found: &mut Route,
        control: &Control,
    ) -> Result<()> {
        let shape = terrain.shape();
        from.check(shape)?;
        to.check(shape)?;
        if self.shape.replace(shape) != Some(shape) {
            (self.waves, self.jump_points, self.weighted) = (None, None, None);
        }
        let travel = Travel::new(terrain, control)?;
        let control = &control.holding(Travel::bytes(terrain));
        let (ground, from, to) = (travel.ground, &*travel.ends(from), &*travel.ends(to));
        if [from, to].iter().any(|place| open_cells(ground, place).next().is_none()) {
            return Ok(());
        }
        if travel.is_level()
            && let Some(step_cost) = Waves::step_cost(ground)
        {
            control.detail(|| Detail::Chose(Algorithm::Waves));
            let waves = prepared(&mut self.waves, || Waves::new(shape, control).map(Box::new))?;
            waves.route(ground, step_cost, [from, to], found, control)?;
        } else if travel.is_level()
            && let (Some(step_costs), Some(target)) = (JumpPoints::step_costs(ground), to.single())
        {
            control.detail(|| Detail::Chose(Algorithm::JumpPoints));
            let memory = self.jump_points.take().map_or_else(|| jump_points::Memory::new(shape, control), Ok)?;
            let mut search = JumpPoints::new(ground, step_costs, target, memory);
            search.route(open_cells(ground, from), found, control)?;
            self.jump_points = Some(search.memory);
        } else {
            let may_sweep = self.is_for_one_route || shape.size() > MOST_CELLS_UNSWEPT;
            let weighted = prepared(&mut self.weighted, || Weighted::new(ground, control).map(Box::new))?;
            weighted.route(&travel, may_sweep, [from, to], found, control)?;
        }
        if let (Tariff::Swept(_), Some(cost)) = (&travel.tariff, &mut found.cost) {
            let covered = terrain.covered(&found.path);
            let fares = found.takeoffs.iter().filter_map(|&at| terrain.shortcut(found.path[at], found.path[at + 1]));
            *cost = covered.cells().map(|cell| terrain.cost_unchecked(cell)).chain(fares).fold(0.0, |sum, it| sum + it);
        }
        Ok(())
    }
}

fn prepared<T>(slot: &mut Option<T>, prepare: impl FnOnce() -> Result<T>) -> Result<&mut T> {
    Ok(match slot {
        Some(ready) => ready,
        None => slot.insert(prepare()?),
    })
}
