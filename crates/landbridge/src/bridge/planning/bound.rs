//! A lower bound on the cost of joining hubs into given groups, from the moats of Goemans and Williamson (1995).
//!
//! Moats grow around all hubs and merge in the order of Kruskal's method. A plan must cross each moat that parts a
//! group. A wide plan is also a plan one cell wide, so the moats are always those of width 1.

use fastrand::Rng;

use super::field::Field;
use super::voronoi::Candidate;
use crate::union_find;

/// More than the relative error of summing costs in another order.
const ROUNDING: f64 = 1e-9;

/// `field` is one cell wide, `links` are its candidates, and `groups` hold the numbers of ends.
pub(super) fn lower_bound(field: &Field, links: &[Candidate], groups: &[Vec<usize>]) -> f64 {
    // Each end is marked so that a group's marks cancel. Marks that cancel by chance would only weaken the bound.
    let mut rng = Rng::with_seed(0);
    let mut marks = vec![0; field.site.ends.count() + 1];
    for &[one, next] in groups.iter().flat_map(|group| group.array_windows()) {
        let mark = rng.u64(..);
        marks[one] ^= mark;
        marks[next] ^= mark;
    }
    let of_hub = |ends: &Vec<usize>| ends.iter().fold(0, |mark, &end| mark ^ marks[end]);
    let mut marks: Vec<u64> = field.hubs.ends.iter().map(of_hub).collect();
    let leaves = marks.iter().filter(|&&mark| mark != 0).count();

    let mut sets = Vec::from_iter(0..marks.len() as u32);
    let (mut parting, mut longest, mut moats) = (leaves, 0.0, 0.0);
    for link in links {
        let [one, other] = link.ends.map(|hub| union_find::find(&mut sets, hub) as usize);
        if parting > 0 && union_find::union(&mut sets, one as u32, other as u32) {
            moats += (link.cost - longest) / 2.0 * parting as f64;
            longest = link.cost;
            parting -= usize::from(marks[one] != 0) + usize::from(marks[other] != 0);
            marks[one.min(other)] = marks[one] ^ marks[other];
            parting += usize::from(marks[one.min(other)] != 0);
        }
    }

    // The moats charge a cell half its cost for each branch there, which is too much at a junction.
    let terrain = field.site.terrain;
    let range = terrain.cost_range();
    let branches = terrain.moves().neighbours.count() + usize::from(field.hubs.doors.any());
    let by_junctions = moats - leaves.saturating_sub(2) as f64 * range.most / 2.0;
    let bound = by_junctions.max(moats / (branches as f64 / 2.0)) * (1.0 - ROUNDING);
    let bound = if range.whole { bound.ceil() } else { bound };
    if bound.is_finite() { bound.max(longest) } else { longest }
}
