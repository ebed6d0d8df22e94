//! The best join of three ends. It is their spanning tree, or three least-cost paths from one junction.

use super::flood::{Flood, Step};
use super::ground::Ground;
use super::plan::Plan;
use super::rings::Rings;
use super::spanning;
use crate::grid::zeroed;
use crate::trace::Detail;
use crate::{Control, Result};

/// Makes optimal a plan of one group with three ends, in four more floods. One that is proven is only told again.
pub(super) fn solve(ground: &Ground, plan: &mut Plan, control: &Control) -> Result<()> {
    let best = best_junction(ground, plan, control)?;
    control.detail(|| Detail::Met {
        junction: best.map(|(index, cost)| (ground.cell(index), cost + plan.paid_cost)),
        links: plan.totals().0,
    });
    let group = &plan.groups[0];
    if group.is_proven() {
        return Ok(());
    }
    let mut cells = None;
    if let Some((junction, _)) = best.filter(|&(_, cost)| cost < group.cost) {
        cells = spanning::join(ground, Some(junction), &control.unheard())?.groups.pop().map(|group| group.cells);
    }
    plan.revise(ground, 0, cells, f64::INFINITY, control);
    Ok(())
}

/// The cell from which three arms, one to each end, cost least; and that cost.
fn best_junction(ground: &Ground, plan: &Plan, control: &Control) -> Result<Option<(u32, f64)>> {
    let size = ground.shape.size();
    control.reserve(Flood::size(ground) + 9 * size as u64)?;
    let mut sums = zeroed::<f64>(size);
    let mut counts = zeroed::<u8>(size);
    let mut least = f64::INFINITY;
    let mut junction = None;
    for end in 1..=3 {
        let mut flood = Flood::new(ground, |other| other == end, None, control)?;
        let mut rings = control.listening().then(|| Rings::from_end(end, ground, control));
        while let Some(step) = flood.next() {
            let Step::Reached(index, depth) = step else { continue };
            let cell = ground.cell(index);
            let at = index as usize;
            rings.iter_mut().for_each(|rings| rings.add(cell, depth));
            counts[at] += 1;
            sums[at] += if counts[at] == 1 { depth } else { depth - ground.open_cost(index, cell) };
            if counts[at] == 3 && sums[at] < least {
                least = sums[at];
                junction = Some(index);
            }
            // A longer arm would cost more than a link of the spanning tree that could take its place.
            if depth <= plan.groups[0].longest_link {
                flood.spread(cell, depth, control)?;
            }
        }
        rings.iter_mut().for_each(Rings::flush);
    }
    control.detail(|| {
        let reached_by_all = (0..size).filter(|&at| counts[at] == 3);
        Detail::summed(ground.shape, reached_by_all.map(|at| (ground.shape.cell(at), sums[at] + plan.paid_cost)))
    });
    Ok(junction.map(|index| (index, least)))
}
