//! The join of three ends that meet at one cell: search from each, and add the three costs at every cell.

use super::Problem;
use super::search::search;
use crate::grid::Cell;
use crate::trace::Detail;
use crate::{Control, Result};

/// The cells on three least-cost paths from the best junction, unless two links that cost `links` are cheaper.
pub(super) fn cheaper_star(problem: &Problem, links: f64, control: &Control) -> Result<Option<Vec<Cell>>> {
    let Problem { terrain, places, free, .. } = problem;
    control.reserve(160 * terrain.shape().size() as u64)?;
    let mut searches = Vec::new();
    for (end, place) in (1..).zip(places) {
        let found = search(terrain, free, place, control)?;
        control.detail(|| Detail::SearchFrom { end });
        found.tell(terrain, |_, _| true, control);
        searches.push(found);
    }
    let paid = problem.price(&problem.paid);
    let total = |cell: Cell| {
        // Each search has paid for the junction, and it is built once.
        let own = if free.contains(cell) { 0.0 } else { terrain.cost(cell) };
        let arms = searches.iter().map(|found| Some(found.cost(terrain, cell)? - own));
        Some((cell, arms.sum::<Option<f64>>()? + own + paid))
    };
    let totals = || terrain.shape().cells().filter_map(total);
    control.detail(|| Detail::summed(terrain.shape(), totals()));
    // Of equal junctions, the one whose arms go straightest.
    let diagonals = |cell| searches.iter().map(|found| found.diagonals(terrain, cell)).sum::<usize>();
    let junction = totals().min_by(|a, b| a.1.total_cmp(&b.1).then_with(|| diagonals(a.0).cmp(&diagonals(b.0))));
    control.detail(|| Detail::Met { junction, links });
    let arms = |(cell, _)| searches.iter().flat_map(|found| found.way_back(terrain, cell)).collect();
    Ok(junction.filter(|&(_, cost)| cost <= links).map(arms))
}
