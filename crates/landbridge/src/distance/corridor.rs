//! Least-cost corridors: how much more the best path through each cell costs, from the sum of two cost distances.

use std::slice;

use super::limit::Limit;
use super::{Starts, prepare, totals};
use crate::grid::{Cell, bytes_for, strips};
use crate::search::Travel;
use crate::terrain::{Metric, Place, Terrain};
use crate::{Control, Error, Result, Setting, message};

/// How much more than the best path a corridor's paths may cost.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Slack {
    /// This much.
    Cost(f64),
    /// This many hundredths of the best path's cost.
    Percent(f64),
}

/// The answer of [`corridor`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Corridor {
    /// The cost of the best path, if there is a path.
    pub cost: Option<f64>,
    /// Row by row, how much more the best path through each cell costs: exactly 0 on a best path, and infinity outside
    /// the corridor.
    pub extra: Vec<f64>,
    /// The number of cells in the corridor.
    pub cells: usize,
}

/// The least-cost corridor: the cells through which a path between two places costs at most `slack` more than the best.
///
/// Without a slack, that is every cell joined to both. A difference that rounding alone could make counts as none,
/// and one that passes the slack by under 1e-9 of it is within it, unless it is whole. A sum too large for an `f64` is
/// refused, unless it lies beyond the slack.
/// With heights, paths go from `from` to `to`. A wide brush is as for [`distance`](crate::distance()).
///
/// This takes the time of two calls of [`distance`](crate::distance()), and 16 bytes a cell.
///
/// ```
/// use landbridge::{Control, Grid, Slack, Terrain, corridor};
///
/// let control = Control::default();
/// let costs = Grid::from_rows(&[[1, 2, 3], [4, 5, 6]])?;
/// let terrain = Terrain::builder(&costs).costs_from_values().build(&control)?;
/// let found = corridor(&terrain, &(0, 0).into(), &(1, 2).into(), Some(Slack::Percent(25.0)), &control)?;
/// assert_eq!(found.cost, Some(12.0));
/// assert_eq!(found.extra, [0.0, 0.0, 0.0, f64::INFINITY, 2.0, 0.0]);
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias = "least-cost corridor")]
pub fn corridor(
    terrain: &Terrain,
    from: &Place,
    to: &Place,
    slack: Option<Slack>,
    control: &Control,
) -> Result<Corridor> {
    let shape = terrain.shape();
    from.check(shape)?;
    to.check(shape)?;
    if let Some(Slack::Cost(amount) | Slack::Percent(amount)) = slack
        && (amount.is_nan() || amount < 0.0)
    {
        let slack = Setting::new("slack");
        return Err(control.refusal(message!("the slack must be 0 or more, not {amount} (", slack, ")")));
    }
    terrain.refuse_shortcuts("corridor", control)?;
    let outward = &prepare(terrain, 16, control)?;
    let control = &control.holding(Travel::bytes(terrain));
    let (terrain, from, to) = (outward.ground, outward.ends(from), outward.ends(to));
    let surface = |travel, end, limit| {
        let starts = Starts { sources: slice::from_ref(end), seeds: &[], tag: 0.0 };
        let beside_the_other = control.holding(bytes_for::<f64>(shape.size()));
        totals(travel, starts, limit, Vec::new(), &beside_the_other).map(|(totals, _)| totals)
    };

    let there = surface(outward, &from, f64::INFINITY)?;
    let best = to.cells().map(|cell| there[shape.index(cell)]).fold(f64::INFINITY, f64::min);
    let slack = match slack {
        Some(Slack::Cost(cost)) => cost,
        Some(Slack::Percent(percent)) if percent.is_finite() && best.is_finite() => share_of(best, percent),
        _ => f64::INFINITY,
    };
    let limit = Limit::new(slack);
    let drift = Drift::new(terrain, best);
    let loosest = limit.most + drift.of(best + slack, shape.size());
    outward.check_overflow(|index| there[index], best + loosest, control)?;
    let mut extra = there;
    if best.is_infinite() {
        extra.fill(f64::INFINITY);
        return Ok(Corridor { cost: None, extra, cells: 0 });
    }
    let homeward = &outward.reversed();
    let back = surface(homeward, &to, best + loosest)?;
    homeward.check_overflow(|index| back[index], best + loosest, control)?;
    let may_overflow = !outward.is_level() || terrain.may_overflow();
    if may_overflow && (best + loosest).is_infinite() && some_path_overflows(terrain, &extra, &back) {
        return Err(Error::overflow());
    }

    // A path within the slack has no more cells than lie within the slack, which is far fewer than the grid has.
    let [near_best, near_slack] =
        add_surfaces(terrain, &mut extra, &back, best, [drift.of(best, shape.size()), loosest]);
    let none = drift.of(best, near_best);
    let limit = limit.allowing(drift.of(best + slack, near_slack));
    let cells = strips::map(extra.chunks_mut(strips::height(shape) * shape.cols()), |extra| {
        if !limit.is_plain() {
            extra.iter_mut().filter(|extra| !limit.admits(**extra)).for_each(|extra| *extra = f64::INFINITY);
        }
        for extra in extra.iter_mut() {
            *extra = if *extra > limit.most {
                f64::INFINITY
            } else if *extra <= none {
                0.0
            } else {
                extra.min(slack)
            };
        }
        extra.iter().filter(|extra| extra.is_finite()).count()
    });
    Ok(Corridor { cost: Some(best), extra, cells: cells.into_iter().sum() })
}

/// Multiplies first, which keeps whole shares of whole costs exact, unless that overflows.
fn share_of(cost: f64, percent: f64) -> f64 {
    if (cost * percent).is_finite() { cost * percent / 100.0 } else { cost / 100.0 * percent }
}

/// How far rounding may move the cost of a path.
#[derive(Clone, Copy)]
struct Drift {
    is_exact: bool,
}

impl Drift {
    fn new(terrain: &Terrain, best: f64) -> Self {
        let fits = best <= (1u64 << f64::MANTISSA_DIGITS) as f64;
        Self { is_exact: terrain.moves().metric == Metric::Cells && fits && terrain.cost_range().whole }
    }

    /// The most, for a path of this cost and so many cells. Each step rounds once, by half a unit at most.
    fn of(self, cost: f64, cells: usize) -> f64 {
        if self.is_exact { 0.0 } else { cost.min(f64::MAX) * (f64::EPSILON * (cells as f64 + 4.0)) }
    }
}

/// Whether the best path through some cell costs more than an `f64` holds, though neither half does.
fn some_path_overflows(terrain: &Terrain, there: &[f64], back: &[f64]) -> bool {
    let paid_twice = |cell| if terrain.moves().metric == Metric::Cells { terrain.cost(cell) } else { 0.0 };
    terrain.shape().cells().zip(there.iter().zip(back)).any(|(cell, (&there, &back))| {
        there.is_finite() && back.is_finite() && (there + (back - paid_twice(cell))).is_infinite()
    })
}

/// Turns the totals in `extra` into what each cell's path costs beyond `best`. Counts those within each of `bounds`.
fn add_surfaces(terrain: &Terrain, extra: &mut [f64], back: &[f64], best: f64, bounds: [f64; 2]) -> [usize; 2] {
    let shape = terrain.shape();
    let height = strips::height(shape);
    let strip = height * shape.cols();
    let pays_cells = terrain.moves().metric == Metric::Cells;
    let parts = strips::of(shape, height).zip(extra.chunks_mut(strip).zip(back.chunks(strip)));
    let counts = strips::map(parts, |(rows, (extra, back))| {
        let mut within = [0, 0];
        for (row, (extra, back)) in rows.zip(extra.chunks_mut(shape.cols()).zip(back.chunks(shape.cols()))) {
            for (col, (extra, &back)) in extra.iter_mut().zip(back).enumerate() {
                let paid_twice =
                    if pays_cells && back.is_finite() { terrain.cost_unchecked(Cell::new(row, col)) } else { 0.0 };
                *extra = (*extra - best) + (back - paid_twice);
                within = [0, 1].map(|which| within[which] + usize::from(*extra <= bounds[which]));
            }
        }
        within
    });
    [0, 1].map(|which| counts.iter().map(|counts| counts[which]).sum())
}
