//! Cost distance: the least cost from some sources to every cell, and least-cost corridors made of two such surfaces.

mod backlink;
mod corridor;
mod downhill;
mod flow_field;
mod limit;
mod nearest;
mod retrace;
mod settle;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod whole;

use std::borrow::Cow;

pub use backlink::follow_backlinks;
pub use corridor::{Corridor, Slack, corridor};
pub use flow_field::FlowField;
pub use retrace::{Trail, retrace};

pub(crate) use self::limit::Limit;
use crate::error::{Result, refuse};
use crate::grid::{Cell, Shape, filled, simd, strips, zeroed};
use crate::search::Travel;
use crate::terrain::{Metric, Place, Terrain};
use crate::{Control, Setting, message};

/// A step that overflows has a cell of over 1e307, or a length to match, and no total below this includes either.
const FAR_FROM_OVERFLOW: f64 = 1e100;

/// What [`distance`] is asked for.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct DistanceOptions {
    /// Leaves the cells that cost more than this unreached.
    ///
    /// A sum that passes it by rounding alone, under 1e-9 of it, is within it. A whole sum is exact, and is held to it.
    pub max_cost: Option<f64>,
    /// Also finds which source gives each cell its cost.
    pub nearest: bool,
    /// Also finds each cell's first move on the way back to its source.
    pub backlink: bool,
}

impl DistanceOptions {
    /// Sets [`max_cost`](Self::max_cost).
    pub fn with_max_cost(self, max_cost: Option<f64>) -> Self {
        Self { max_cost, ..self }
    }

    /// Sets [`nearest`](Self::nearest).
    pub fn with_nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }

    /// Sets [`backlink`](Self::backlink).
    pub fn with_backlink(self, backlink: bool) -> Self {
        Self { backlink, ..self }
    }
}

/// The answer of [`distance`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Each cell's cost, row by row; infinity where it is unreached.
    pub cost: Vec<f64>,
    /// If asked for, the source that gives each cost: numbered from 1, the first of any tie, and 0 where unreached.
    pub nearest: Option<Vec<u32>>,
    /// If asked for, each cell's first move on a cheapest way back to its source, where east is the next column: 0 on a
    /// source, 1 to 8 clockwise from east, 9 to 16 for knight's moves likewise, 17 for a jump, and 255 where unreached.
    ///
    /// Following it always ends. It retraces the way from the nearest source, unless it meets another source first.
    /// So it takes a shortcut backward; a [`FlowField`] takes it forward.
    #[doc(alias("flow field", "back direction"))]
    pub backlink: Option<Vec<u8>>,
    /// Each cell whose backlink is a jump, in order, and the cell that it leads back to.
    pub jumps: Vec<[Cell; 2]>,
    /// The number of cells reached.
    pub reached: usize,
    /// The cost of the most costly of them.
    pub max: Option<f64>,
    pub(crate) shape: Shape,
}

impl Surface {
    /// The cells from this one along the backlinks to its source, both included.
    ///
    /// There are none if the cell is unreached or off the grid, or if backlinks were not asked for.
    pub fn path_from(&self, cell: impl Into<Cell>) -> impl Iterator<Item = Cell> {
        follow_backlinks(self.shape, self.backlink.as_deref().unwrap_or_default(), &self.jumps, cell.into())
    }

    /// One that has no cells, and holds no memory.
    fn empty(shape: Shape) -> Self {
        Self { cost: Vec::new(), nearest: None, backlink: None, jumps: Vec::new(), reached: 0, max: None, shape }
    }
}

/// The cost distance: what the least-cost path from any of `sources` to each cell costs.
///
/// Whole costs are exact up to 2<sup>53</sup>; others are summed in `f64`, with one rounding a step. A terrain that
/// limits the number of jumps is refused. So is a sum too large for an `f64`, unless it lies beyond `max_cost`.
///
/// With heights it is the way out from a source. A wide brush needs [`Metric::Distance`]: each cell then costs the mean
/// of the brush there, and paths start at each source's [ends](Terrain::ends).
///
/// Beyond filling the answer, time is about linear in the cells reached. The answer takes 8 bytes a cell, 4 more with
/// `nearest` and 1 with `backlink`, and the search little more than its frontier.
///
/// ```
/// use landbridge::{Control, DistanceOptions, Grid, Terrain, distance};
///
/// let control = Control::default();
/// let costs = Grid::from_rows(&[[1, 5, 1], [2, 2, 1]])?;
/// let terrain = Terrain::builder(&costs).costs_from_values().build(&control)?;
/// let surface = distance(&terrain, &[(0, 0).into()], &DistanceOptions::default(), &control)?;
/// assert_eq!(surface.cost, [1.0, 6.0, 7.0, 3.0, 5.0, 6.0]);
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias("cost distance", "accumulated cost", "cost surface", "Dijkstra map", "cost allocation"))]
pub fn distance(terrain: &Terrain, sources: &[Place], options: &DistanceOptions, control: &Control) -> Result<Surface> {
    if sources.is_empty() {
        refuse!("a distance needs at least one source");
    }
    sources.iter().try_for_each(|source| source.check(terrain.shape()))?;
    relax(terrain, sources, &[], options, control)
}

/// [`distance`] on one tile of a larger grid, given what is known from outside the tile.
///
/// Each of `seeds` is a cell, the whole cost of some path to it, and the number of that path's source. `sources` are
/// the parts of the sources that lie in the tile, and may be empty.
///
/// Give each tile a halo of one cell, or two for sixteen neighbours, and seed the halo from the tiles around it until
/// nothing changes. The costs are then those of the whole grid, bit for bit. Portals and shortcuts jump only within
/// the tile, and a wide brush must fit within it.
///
/// ```
/// use landbridge::{Control, DistanceOptions, Grid, Terrain, relax};
///
/// let water = Grid::from_rows(&[[0, 0, 0]])?;
/// let seeds = [((0, 0).into(), 40.0, 1)];
/// let surface = relax(&Terrain::new(&water)?, &[], &seeds, &DistanceOptions::default(), &Control::default())?;
/// assert_eq!(surface.cost, [40.0, 41.0, 42.0]);
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn relax(
    terrain: &Terrain,
    sources: &[Place],
    seeds: &[(Cell, f64, u32)],
    options: &DistanceOptions,
    control: &Control,
) -> Result<Surface> {
    let shape = terrain.shape();
    sources.iter().filter(|source| !source.runs().is_empty()).try_for_each(|source| source.check(shape))?;
    for &(cell, cost, source) in seeds {
        if !shape.contains(cell) {
            refuse!("the seed at {cell} is off the grid, which has {shape}");
        } else if cost.is_nan() || cost < 0.0 {
            refuse!("the seed at {cell} has the cost {cost}; a cost is 0 or more");
        } else if options.nearest && source == 0 && cost.is_finite() {
            refuse!("the seed at {cell} comes from source 0; sources are numbered from 1");
        }
    }
    let limit = options.max_cost.unwrap_or(f64::INFINITY);
    if limit.is_nan() || limit < 0.0 {
        let max_cost = Setting::new("max_cost");
        return Err(control.refusal(message!("the maximum cost must be 0 or more, not {limit} (", max_cost, ")")));
    }
    let travel = &prepare(terrain, 8 + 4 * u64::from(options.nearest) + u64::from(options.backlink), control)?;
    spread(travel, sources, seeds, options, Surface::empty(shape), &control.holding(Travel::bytes(terrain)))
}

/// What the way from each cell to a place costs, up to `max_cost`.
pub(crate) fn cost_to(terrain: &Terrain, target: &Place, max_cost: f64, control: &Control) -> Result<Vec<f64>> {
    let homeward = prepare(terrain, 8, control)?.reversed();
    let options = DistanceOptions::default().with_max_cost(Some(max_cost));
    let memory = Surface::empty(terrain.shape());
    Ok(spread(&homeward, std::slice::from_ref(target), &[], &options, memory, control)?.cost)
}

/// Each cell's cost from the nearest source, where a path starts at its source's number times `tag`.
pub(crate) fn tagged_totals(terrain: &Terrain, sources: &[Place], tag: f64, control: &Control) -> Result<Vec<f64>> {
    let travel = &prepare(terrain, 8, control)?;
    let sources = &Vec::from_iter(sources.iter().map(Cow::Borrowed));
    Ok(totals(travel, Starts { sources, seeds: &[], tag }, f64::INFINITY, Vec::new(), control)?.0)
}

/// [`relax`] once its arguments are checked. It uses the arrays of `memory` again, if they are of the right size.
fn spread(
    travel: &Travel,
    sources: &[Place],
    seeds: &[(Cell, f64, u32)],
    options: &DistanceOptions,
    memory: Surface,
    control: &Control,
) -> Result<Surface> {
    let shape = travel.ground.shape();
    let sources = &Vec::from_iter(sources.iter().map(|source| travel.ends(source)));
    let starts = Starts { sources, seeds, tag: 0.0 };
    let limit = Limit::new(options.max_cost.unwrap_or(f64::INFINITY));
    let strip = strips::height(shape) * shape.cols();
    let (mut cost, known) = totals(travel, starts, limit.most, memory.cost, control)?;
    let (mut reached, mut max) = known.unwrap_or_else(|| tally(&cost, strip));
    // The look at the terrain may read every cost, so it is left out where the totals show that nothing was lost.
    let is_complete = reached + travel.ground.barriers().count() == shape.size() && max < Some(FAR_FROM_OVERFLOW);
    if !is_complete {
        travel.check_overflow(|index| cost[index], limit.most, control)?;
    }
    let mut nearest = options.nearest.then(|| nearest::label(travel, starts, &cost, control)).transpose()?;
    let (mut backlink, mut jumps) = (None, Vec::new());
    if options.backlink {
        let links = memory.backlink.filter(|links| links.len() == shape.size()).unwrap_or_else(|| zeroed(shape.size()));
        jumps = backlink::link(travel, starts, (&cost, reached), backlink.insert(links), control)?;
    }
    if !limit.is_plain() {
        for (index, cost) in cost.iter_mut().enumerate().filter(|(_, cost)| !limit.admits(**cost)) {
            *cost = f64::INFINITY;
            nearest.iter_mut().for_each(|nearest| nearest[index] = 0);
            backlink.iter_mut().for_each(|links| links[index] = backlink::UNREACHED);
        }
        jumps.retain(|&[cell, _]| cost[shape.index(cell)].is_finite());
        (reached, max) = tally(&cost, strip);
    }
    Ok(Surface { cost, nearest, backlink, jumps, reached, max, shape })
}

/// Refuses a job that cannot be done, before anything is allocated.
fn prepare<'a>(terrain: &'a Terrain, bytes_a_cell: u64, control: &Control) -> Result<Travel<'a>> {
    if terrain.moves().max_jumps.is_some() {
        return Err(control.refusal(message!(
            "only a route can limit its jumps (",
            Setting::new("max_jumps"),
            "); a distance or a corridor cannot"
        )));
    }
    if terrain.moves().brush.is_wide() && terrain.moves().metric != Metric::Distance {
        let [width, metric] = [Setting::new("width"), Setting::new("metric").is("distance")];
        return Err(control.refusal(message!("a distance or a corridor with ", width, " above 1 needs ", metric)));
    }
    let cells = terrain.shape().size() as u64;
    let portals = terrain.portals().map_or(0, |portals| portals.count());
    control.reserve(cells * bytes_a_cell + cells / 4 + portals as u64 * 48 + Travel::bytes(terrain))?;
    Travel::new(terrain, control)
}

/// Where paths begin.
#[derive(Clone, Copy)]
struct Starts<'a> {
    sources: &'a [Cow<'a, Place>],
    seeds: &'a [(Cell, f64, u32)],
    /// What each unit of a source's number adds to its paths.
    tag: f64,
}

impl Starts<'_> {
    /// Calls `take` with each cell that is not a barrier, its cost and its source's number, by rising number.
    fn for_each(self, terrain: &Terrain, mut take: impl FnMut(Cell, f64, u32) -> Result<()>) -> Result<()> {
        let mut seeds = self.seeds.to_vec();
        seeds.sort_by_key(|&(.., source)| source);
        let mut seeds = seeds.into_iter().peekable();
        let mut take = |(cell, cost, source): (Cell, f64, u32)| match terrain.barriers().contains(cell) {
            true => Ok(()),
            // Without a sign on zero, the bits of costs sort as the costs do.
            false => take(cell, cost.abs(), source),
        };
        let first_cost =
            |cell| if terrain.moves().metric == Metric::Cells { terrain.cost_unchecked(cell) } else { 0.0 };
        for (place, number) in self.sources.iter().zip(1..) {
            std::iter::from_fn(|| seeds.next_if(|&(.., source)| source < number)).try_for_each(&mut take)?;
            place.cells().try_for_each(|cell| take((cell, first_cost(cell) + f64::from(number) * self.tag, number)))?;
        }
        seeds.try_for_each(take)
    }
}

/// Each cell's cost, or infinity where that is more than `limit`; and their tally, if the method made one.
/// It takes `totals` for their memory.
fn totals(
    travel: &Travel,
    starts: Starts,
    limit: f64,
    mut totals: Vec<f64>,
    control: &Control,
) -> Result<(Vec<f64>, Option<Tally>)> {
    let shape = travel.ground.shape();
    #[cfg(target_arch = "x86_64")]
    if let Some(tally) = whole::settle(travel, starts, &mut totals, limit.next_up(), control)? {
        return Ok((totals, Some(tally)));
    }
    if totals.len() == shape.size() {
        strips::map(totals.chunks_mut(strips::height(shape) * shape.cols()), |totals| totals.fill(f64::INFINITY));
    } else {
        totals = filled(shape.size(), f64::INFINITY);
    }
    settle::settle(travel, starts, &mut totals, limit.next_up(), control)?;
    Ok((totals, None))
}

/// The number of finite totals, and the greatest.
type Tally = (usize, Option<f64>);

fn tally(totals: &[f64], strip: usize) -> Tally {
    let parts = strips::map(totals.chunks(strip), |totals| {
        simd::dispatch(
            #[inline(always)]
            || {
                let mut count = 0;
                let mut most = 0;
                for &total in totals {
                    count += usize::from(total < f64::INFINITY);
                    most = most.max(if total < f64::INFINITY { total.to_bits() as i64 } else { 0 });
                }
                (count, most)
            },
        )
    });
    let (count, most) = parts.into_iter().fold((0, 0), |all, part| (all.0 + part.0, all.1.max(part.1)));
    (count, (count > 0).then(|| f64::from_bits(most as u64)))
}
