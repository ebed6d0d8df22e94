//! Solves one window as a circuit of its own. This serves any window.

use super::window::{Landscape, Medium, Solved, Window};
use crate::current::cells::{Cells, Layout, Rules};
use crate::current::drain::{Care, drain};
use crate::current::network::{NO_NODE, Network};
use crate::{Cell, Control, Place, Result};

/// How many windows to solve at once.
pub(super) fn at_once(landscape: &Landscape, control: &Control) -> usize {
    const BYTES_PER_CELL: u64 = 1000;
    let (layout, side) = (landscape.cells.layout, 2 * landscape.extent.reach + 1);
    let bytes = BYTES_PER_CELL * (side.min(layout.rows) * side.min(layout.cols)) as u64;
    let fits = |count: &usize| control.reserve(*count as u64 * bytes).is_ok();
    (1..=4 * rayon::current_num_threads()).take_while(fits).last().unwrap_or(1)
}

pub(super) fn solve(landscape: &Landscape, window: &Window, medium: Medium, control: &Control) -> Result<Solved> {
    let layout = Layout::new(window.rows.len(), window.cols.len())?;
    control.reserve(Network::BYTES_PER_SLOT * layout.slots() as u64)?;
    let (top, left) = (window.rows.start, window.cols.start);
    let cells = Cells::from_fn(layout, |at| landscape.cost(window, Cell::new(top + at.row, left + at.col), medium));
    let slot = |cell: Cell| layout.slot(Cell::new(cell.row - top, cell.col - left));
    let shorts = if medium == Medium::Costs { landscape.shorts } else { &[] };
    let ties: Vec<_> =
        shorts.iter().map(|short| within(short, window).map(|cell| slot(cell) as u32).collect()).collect();
    drain_to(&cells, landscape.rules, &ties, &landscape.amperes(window), slot(window.centre), Care::Usual, control)
}

/// The currents from some amperes, row by row, to the slot of a ground.
pub(super) fn drain_to(
    cells: &Cells,
    rules: Rules,
    ties: &[Vec<u32>],
    amperes: &[f64],
    ground: usize,
    care: Care,
    control: &Control,
) -> Result<Solved> {
    let network = Network::new(cells, rules, ties, control)?;
    let held = Some(network.nodes[ground]).filter(|&node| node != NO_NODE);
    let control = &control.holding(network.bytes() + 2 * network.vector_bytes());
    let run = drain(&network, cells.layout.cell_slots().zip(amperes.iter().copied()), held.as_slice(), care, control)?;
    let by_node = network.currents(&run.volts);
    let currents = cells.layout.map(|slot| by_node.get(network.nodes[slot] as usize).copied().unwrap_or(0.0));
    Ok(Solved { currents, residual: run.residual })
}

/// A place's cells in a window's bounding square.
fn within(place: &Place, window: &Window) -> impl Iterator<Item = Cell> {
    let first = place.runs().partition_point(|run| (run.row as usize) < window.rows.start);
    let runs = place.runs()[first..].iter().take_while(|run| (run.row as usize) < window.rows.end);
    runs.flat_map(|run| {
        let cols = run.cols().start.max(window.cols.start)..run.cols().end.min(window.cols.end);
        cols.map(|col| Cell::new(run.row as usize, col))
    })
}
