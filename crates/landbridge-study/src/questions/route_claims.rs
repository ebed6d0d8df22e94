//! What a saved answer says of one route or of many.

use landbridge::Cell;
use landbridge::verify::{Proof, RouteClaim, Verdict, prove_routes, verify_covered};
use landbridge_view::words::counted;
use serde::Deserialize;

use super::asking::Asking;
use super::claims::{ClaimedCell, present, to_cells, with_cells};
use crate::Result;
use crate::places::Located;

#[derive(Deserialize)]
pub(super) struct Claimed {
    cost: Option<f64>,
    path: Vec<ClaimedCell>,
    jumps: usize,
    /// Format version 1 lacks it.
    #[serde(default, deserialize_with = "present")]
    steps: Option<Option<usize>>,
    /// Only with a width.
    cells: Option<Vec<ClaimedCell>>,
    width: Option<usize>,
    /// Only in a list of pairs.
    from: Option<ClaimedCell>,
    to: Option<ClaimedCell>,
}

/// Checks a route for each pair of places.
pub(super) fn prove(
    mut routes: Vec<Claimed>,
    pairs: &[[Located; 2]],
    budget: Option<f64>,
    asking: &Asking,
) -> Result<Proof> {
    let refuted = |route: usize, reason| match pairs.len() {
        1 => Proof::Refuted(reason),
        _ => Proof::Refuted(format!("route {}: {reason}", route + 1)),
    };
    let mut paths = Vec::new();
    for (at, (route, ends)) in routes.iter_mut().zip(pairs).enumerate() {
        match route.contradiction(ends, asking).map_or_else(|| to_cells(std::mem::take(&mut route.path)), Err) {
            Ok(path) => paths.push(path),
            Err(reason) => return Ok(refuted(at, reason)),
        }
    }
    let claims =
        routes.iter().zip(&paths).zip(pairs).map(|((route, path), [from, to])| {
            RouteClaim::new([&from.place, &to.place], route.cost, path, route.jumps)
        });
    let proof = prove_routes(asking.terrain, &Vec::from_iter(claims), budget, &asking.control)?;
    if asking.map.options().width.is_none() || matches!(proof, Proof::Refuted(_)) {
        return Ok(proof);
    }
    for (at, (route, path)) in routes.into_iter().zip(&paths).enumerate() {
        let check = |cells: &[Cell]| Ok(verify_covered(asking.terrain, path, cells, &asking.control)?);
        if let Verdict::Invalid(reason) = with_cells(route.cells.unwrap_or_default(), check)? {
            return Ok(refuted(at, reason));
        }
    }
    Ok(proof)
}

impl Claimed {
    /// Where its keys disagree with each other or with the question, whatever the map.
    fn contradiction(&self, ends: &[Located; 2], asking: &Asking) -> Option<String> {
        let width = asking.map.options().width.as_ref().map(|_| asking.terrain.moves().brush.width());
        let is_end = |(said, end): (Option<ClaimedCell>, &Located)| {
            said.is_none_or(|said| end.first_cell().is_some_and(|cell| said == [cell.row as i64, cell.col as i64]))
        };
        if let Some(steps) = self.steps.filter(|&steps| steps != self.path.len().checked_sub(1)) {
            let steps = steps.map_or("null".into(), |steps| steps.to_string());
            Some(format!("a path of {} has no {steps} steps", counted(self.path.len(), "cell")))
        } else if self.path.is_empty() && self.jumps > 0 {
            Some("there are jumps, but no path".into())
        } else if self.width != width || self.cells.is_some() && width.is_none() {
            Some("its width is not the question's".into())
        } else {
            (![self.from, self.to].into_iter().zip(ends).all(is_end)).then(|| "its ends are not the question's".into())
        }
    }
}
