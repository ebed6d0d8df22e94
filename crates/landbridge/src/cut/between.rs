//! The minimum cut between two places: the choice of method.

use std::ops::ControlFlow;

use super::lattice::Site;
use super::sides::{Settled, Sides};
use super::wires::wires;
use super::{Cut, TakeFlow, flow, loops, wide};
use crate::error::refuse;
use crate::grid::Cell;
use crate::pinch::joining;
use crate::terrain::{Neighbours, Place, Terrain};
use crate::trace::{Algorithm, Detail};
use crate::{Control, Result};

/// A cell that costs this share of a cut or less may be in it only through rounding, or because it is free.
const NEGLIGIBLE: f64 = 1e-9;
/// Sums of costs this many times a cut's may round away the digits that choose it.
const DROWNING: f64 = 1e4;
/// Whole numbers up to here are summed exactly.
const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// Finds a minimum cut: the cheapest land cells, outside both places, whose removal leaves no land path between them.
///
/// A place is land that cannot be removed, whatever lies under it, less its barrier cells. The land within a
/// Manhattan distance of `buffer` from a place cannot be removed either. Places that are already apart cost 0, and
/// those that nothing can part have no cost and say where they [touch](Cut::touching). Small patches are land like any
/// other, and portals are refused.
///
/// If the terrain was given a [`Brush`](crate::Brush), even of width 1, the cut is the cheapest break that leaves the two
/// sides that width apart, edge to edge: in a straight line for a disc, and in rows or in columns for a square. That
/// takes a maximum flow, in time that grows at most with the width, and about 80 bytes a cell.
///
/// Otherwise, if each place is connected, or only water parts its pieces, the cut is a shortest loop, which usually takes two or three searches of the grid and
/// 12 to 19 bytes a cell. If not, it comes from a maximum flow, which usually takes some dozens of searches and 30
/// bytes a cell on whole costs up to 8,191, or 80 on others. Eight neighbours add 8 or 32. A grid of more than about 2³¹ cells is refused.
///
/// ```
/// use landbridge::{Cell, Control, Grid, Terrain, cut_between};
///
/// let grid = Grid::from_rows(&[[1, 1, 0, 1, 1], [1, 1, 1, 1, 1]])?;
/// let found = cut_between(&Terrain::new(&grid)?, &(0, 0).into(), &(0, 4).into(), 2, &Control::default())?;
/// assert_eq!((found.cost, found.cells), (Some(1.0), vec![Cell::new(1, 2)]));
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias("minimum cut", "min-cut", "minimum separator", "max-flow"))]
pub fn cut_between(terrain: &Terrain, a: &Place, b: &Place, buffer: usize, control: &Control) -> Result<Cut> {
    a.check(terrain.shape())?;
    b.check(terrain.shape())?;
    let neighbours = neighbours_of(terrain, control)?;
    if let Some(brush) = terrain.given_brush().filter(|brush| brush.is_wide()) {
        return wide::cut_between(terrain, [a, b], buffer, brush, control);
    }
    let sides = match Sides::new(terrain, [a, b], buffer, neighbours, control)? {
        ControlFlow::Continue(sides) => sides,
        ControlFlow::Break(Settled::Apart) => return Ok(Cut::counted(Vec::new())),
        ControlFlow::Break(Settled::Touching(first, second)) => {
            return Ok(Cut { cost: None, cells: Vec::new(), touching: Some((first, second)) });
        }
    };
    let wires = wires(&sides, control)?;
    control.detail(|| Detail::Chose(if wires.is_some() { Algorithm::SeparatingLoop } else { Algorithm::PushRelabel }));
    control.detail(|| Detail::Posed { spared: sides.spared().runs().collect() });
    let cells = cheapest(terrain, &sides, wires.as_deref(), control)?;
    concluded(terrain, cells, |cells| sides.trim(cells, control), control)
}

/// A loop if there are `wires` that leave each place connected, and otherwise the cut of a flow.
pub(super) fn cheapest(
    terrain: &Terrain,
    sides: &Sides,
    wires: Option<&[Site]>,
    control: &Control,
) -> Result<Vec<Cell>> {
    let solve = |ceiling, control: &Control| match wires {
        Some(wires) => loops::cheapest(terrain, sides, wires, ceiling, control),
        None => flow::cheapest(terrain, sides, ceiling, None, control),
    };
    under_a_falling_ceiling(terrain, solve, control)
}

/// Gives `take` a maximum preflow of the question of [`cut_between`], in which no cell passes more than `ceiling`.
pub(crate) fn maximum_flow(
    terrain: &Terrain,
    places: [&Place; 2],
    buffer: usize,
    ceiling: f64,
    control: &Control,
    take: TakeFlow,
) -> Result<()> {
    let control = &control.unheard();
    if let Some(brush) = terrain.given_brush().filter(|brush| brush.is_wide()) {
        return wide::maximum_flow(terrain, places, buffer, brush, ceiling, control, take);
    }
    match Sides::new(terrain, places, buffer, neighbours_of(terrain, control)?, control)? {
        ControlFlow::Continue(sides) => flow::cheapest(terrain, &sides, ceiling, Some(take), control).map(drop),
        ControlFlow::Break(_) => Ok(()),
    }
}

/// Under a brush of width 1, land that touches at a corner is less than a cell apart.
fn neighbours_of(terrain: &Terrain, control: &Control) -> Result<Neighbours> {
    let own = joining(terrain, "cut", control)?;
    Ok(if terrain.given_brush().is_some() { Neighbours::Eight } else { own })
}

/// The answer that some cells give. `trim` drops those that are needless, of which there may be some if any is free.
pub(super) fn concluded(
    terrain: &Terrain,
    mut cells: Vec<Cell>,
    trim: impl FnOnce(&mut Vec<Cell>) -> Result<()>,
    control: &Control,
) -> Result<Cut> {
    let price = |&cell: &Cell| terrain.removal_cost(cell);
    let total: f64 = cells.iter().map(price).sum();
    if cells.iter().any(|cell| price(cell) <= total * NEGLIGIBLE) {
        trim(&mut cells)?;
    }
    let cost = cells.iter().map(price).fold(0.0, |sum, price| sum + price);
    control.detail(|| Detail::Separated { cells: cells.clone(), cost });
    Ok(Cut { cost: Some(cost), cells, touching: None })
}

/// Solves with costs held under a ceiling, which falls until none is large enough to drown the cut's in rounding.
/// A cell that costs more than some whole cut is in no cheapest one, so the ceiling changes nothing else.
pub(super) fn under_a_falling_ceiling(
    terrain: &Terrain,
    solve: impl Fn(f64, &Control) -> Result<Vec<Cell>>,
    control: &Control,
) -> Result<Vec<Cell>> {
    let range = terrain.cost_range();
    let most_summed = 8.0 * terrain.shape().size() as f64;
    let mut ceiling = range.most.min(f64::MAX / most_summed);
    let mut control = *control;
    loop {
        let mut cells = solve(ceiling, &control)?;
        cells.sort_unstable();
        cells.dedup();
        let prices = cells.iter().map(|&cell| terrain.removal_cost(cell));
        if let Some(price) = prices.clone().find(|&price| price > ceiling) {
            refuse!("the cut needs a cell of cost {price:e}, which is too large to be summed over this grid");
        }
        let cost: f64 = prices.sum();
        if cost == 0.0 || ceiling <= DROWNING * cost || range.whole && ceiling * most_summed <= EXACT {
            return Ok(cells);
        }
        ceiling = 2.0 * cost;
        control = control.unheard();
    }
}
