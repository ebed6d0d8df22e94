//! The numbers that give a cell no cost, and the cells that hold them.

use super::ambiguity::Ambiguous;
use super::intervals::Intervals;
use super::keys::Keys;
use super::select::{Pick, select};
use crate::error::refuse;
use crate::grid::{Grid, Layer, Mask};
use crate::{Control, Error, Result};

/// The cost that a number stands for, or `None` for a barrier.
#[inline]
pub(super) fn price(given: f64, is_conductance: bool) -> Result<Option<f64>> {
    Ok(match given {
        -1.0 => None,
        0.0 if is_conductance => None,
        0.0..=f64::MAX => Some(if is_conductance { inverse(given) } else { given + 0.0 }),
        _ => refuse!("{given} is no cost; a cost is 0 or more, or -1 for a barrier"),
    })
}

/// The cost of a conductance. Only that of 0 is infinite.
pub(super) fn inverse(conductance: f64) -> f64 {
    if conductance > 0.0 { conductance.recip().min(f64::MAX) } else { f64::INFINITY }
}

/// The values that give a cell no cost: nodata, -1, and a conductance of 0.
fn no_cost(sample: &Grid, has_conductances: bool) -> Intervals {
    let values = sample.nodata().into_iter().chain([-1.0]).chain(has_conductances.then_some(0.0));
    Intervals::of(values, Keys::of(sample.values()))
}

/// The cells of a cost raster that have no cost, any negative ones among them.
pub(super) fn unpriced(costs: &dyn Layer, has_conductances: bool, control: &Control) -> Result<Option<Mask>> {
    let priced = no_cost(&costs.read(0..1)?, has_conductances).or(&Intervals::negatives()).others();
    select(costs, [Pick::NotIn(priced)], control).map(|[unpriced]| unpriced)
}

/// The cells of a cost raster that have no cost. Refuses any negative cost but -1.
pub(super) fn find(costs: &Grid, has_conductances: bool, control: &Control) -> Result<Option<Mask>> {
    let no_cost = no_cost(costs, has_conductances);
    let negative = Intervals::negatives().less(&no_cost);
    let ambiguous = Ambiguous::among(costs, std::iter::empty());
    let picks = [Pick::NotIn(no_cost.others()), Pick::In(negative), Pick::In(ambiguous.suspects.clone())];
    let [holes, negative, suspect] = select(costs, picks, control)?;
    if suspect.is_some() {
        ambiguous.check(costs)?;
    }
    negative.map_or(Ok(holes), |negative| Err(negative_cost(costs, &negative)))
}

pub(super) fn negative_cost(layer: &dyn Layer, negative: &Mask) -> Error {
    let cell = negative.cells().next().expect("a selected mask has a cell");
    layer.read(cell.row..cell.row + 1).map_or_else(std::convert::identity, |row| {
        let value = row.spell((0, cell.col).into());
        Error::Input(format!(
            "cell {cell} has the negative cost {value}; a cost is 0 or more, or -1 or nodata for a barrier"
        ))
    })
}
