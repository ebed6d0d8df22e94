//! The dual solution behind a bridge's bound, found again and told in cells, for [`verify`](crate::verify) to check.

use super::ends::Ends;
use super::ground::Ground;
use super::improve::{Problem, Problems};
use super::steiner::Solver;
use super::{BridgeOptions, spanning};
use crate::grid::Cell;
use crate::terrain::Terrain;
use crate::{Control, Error, Result};

/// A false bound would otherwise be sought for as long as its question says.
const MOST_EFFORT: u32 = 50;

/// Some of the dual's charges, as a potential that is highest at one end and is 0 at its group's root.
pub(crate) struct Hill<'a> {
    pub root: Cell,
    pub end: Cell,
    /// The water above 0, and one cell for each connected piece of free cells that is.
    pub heights: &'a [(Cell, f64)],
}

/// Gives `take` each group's best dual on its whole graph. It stops seeking better ones once they add up to `enough`.
pub(crate) fn dual_solution(
    terrain: &Terrain,
    options: &BridgeOptions,
    mut enough: f64,
    control: &Control,
    take: &mut dyn FnMut(Hill),
) -> Result<()> {
    let control = &control.unheard();
    let ends = Ends::of(terrain, &options.at, control)?;
    let ground = Ground::new(terrain, &ends, control)?;
    let plan = spanning::join(&ground, None, control)?;
    let mut firsts = vec![None; ends.count() + 1];
    for (run, end) in ends.runs() {
        firsts[end as usize] = firsts[end as usize].or_else(|| run.cells().find(|&cell| ground.is_open(cell)));
    }
    let mut problems = Problems::new(&ground, &plan, ground.shape.size(), control)?;
    for (at, group) in plan.groups.iter().enumerate().filter(|(_, group)| group.cost > 0.0) {
        let Some(Problem { network, standing, scale }) = problems.of(at, group, control)? else { continue };
        let mut cells = network.graph.cells.clone();
        cells.extend(network.ends.iter().map(|&end| firsts[end].expect("an end that is joined has an open cell")));
        let effort = options.effort.clamp(1, MOST_EFFORT);
        let Some(solver) = Solver::on_whole_graph(network.graph, &standing, scale.step(), effort, control) else {
            continue;
        };
        let mut heights = Vec::new();
        let found = solver.best_dual(|bound| scale.bound(bound) >= enough, &mut |[root, terminal], radius, nodes| {
            heights.clear();
            heights.extend(nodes.map(|(node, depth)| (cells[node as usize], scale.cost(radius - depth))));
            take(Hill { root: cells[root as usize], end: cells[terminal as usize], heights: &heights });
        });
        enough -= scale.cost(found);
    }
    if control.cancelled() { Err(Error::Cancelled) } else { Ok(()) }
}
