//! The least cost between every two nodes, from one cost distance for each.

use super::workers::Jobs;
use crate::grid::{Shape, bytes_for};
use crate::terrain::{Place, Terrain};
use crate::{Control, DistanceOptions, Result, Setting, distance, message};

/// About what a cost distance takes for each cell, on one thread.
pub(super) const SECONDS_A_CELL: f64 = 1.2e-8;

/// What the least-cost path from each node to each costs, row by row: 0 to itself, and infinity where there is none.
///
/// These paths may pass through other nodes. This takes one [`distance`](crate::distance()) for each node.
///
/// ```
/// use landbridge::{Control, Grid, Terrain, cost_matrix};
///
/// let grid = Grid::from_rows(&[[1, 0, 0, 1]])?;
/// let costs = cost_matrix(&Terrain::new(&grid)?, &[(0, 0).into(), (0, 3).into()], &Control::default())?;
/// assert_eq!(costs, [0.0, 2.0, 2.0, 0.0]);
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias("distance matrix", "origin-destination matrix"))]
pub fn cost_matrix(terrain: &Terrain, nodes: &[Place], control: &Control) -> Result<Vec<f64>> {
    super::check(terrain, nodes, control)?;
    let (count, shape) = (nodes.len(), terrain.shape());
    // The upper half is held twice while it is copied.
    let control = &control.holding(count as u64 * bytes_for::<f64>(count) * 3 / 2);
    let bytes_a_thread = bytes_for::<f64>(shape.size()) + shape.size() as u64 / 4;
    control.reserve(bytes_a_thread)?;
    let seconds = count as f64 * shape.size() as f64 * SECONDS_A_CELL;
    let remedy = message!("it is made only for ", Setting::new("matrix"));
    super::warn_if_long(seconds, &format!("the matrix of {count} nodes"), remedy, control);

    let jobs = Jobs { stage: "filling the matrix", count: count.saturating_sub(1), bytes_a_thread };
    let rows = jobs.run(
        control,
        || (),
        |(), node| {
            let surface = distance(terrain, &nodes[node..=node], &DistanceOptions::default(), &control.unreported())?;
            Ok(Vec::from_iter(nodes[node + 1..].iter().map(|other| least_in(other, &surface.cost, shape))))
        },
    )?;
    let mut matrix = vec![0.0; count * count];
    for (from, costs) in rows.into_iter().enumerate() {
        for (to, cost) in (from + 1..).zip(costs) {
            (matrix[from * count + to], matrix[to * count + from]) = (cost, cost);
        }
    }
    Ok(matrix)
}

fn least_in(place: &Place, surface: &[f64], shape: Shape) -> f64 {
    let runs = place.runs().iter().map(|run| &surface[run.row as usize * shape.cols()..][run.cols()]);
    runs.flatten().copied().fold(f64::INFINITY, f64::min)
}
