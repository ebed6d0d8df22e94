//! The link between two patches in open water, by comparing every pair of their cells.

use super::search::{Span, next_to};
use crate::grid::Cell;
use crate::terrain::{Place, Terrain};
use crate::{Control, Event, Result};

pub(super) fn compare_pairs(terrain: &Terrain, patches: &[Place], control: &Control) -> Result<Span> {
    (1..)
        .zip(patches)
        .for_each(|(patch, place)| control.emit(|| Event::Flooded { patch, runs: place.runs().to_vec() }));
    let diagonal = terrain.moves().neighbours.diagonal();
    let steps = |a: Cell, b: Cell| if diagonal { a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) } else { a.span(b) };
    let mut best = (usize::MAX, Cell::new(0, 0), Cell::new(0, 0));
    let cells = patches[0].count();
    for (done, from) in patches[0].cells().enumerate() {
        control.advance("comparing", done, cells)?;
        let nearest = patches[1].cells().min_by_key(|&to| steps(from, to)).expect("a patch has a cell");
        let cost = steps(from, nearest) - 1;
        best = best.min((cost, from, nearest));
        control.emit(|| Event::Compared { from, nearest, cost: cost as f64, best: best.0 as f64 });
    }
    let (cost, from, to) = best;
    let onward = |&cell: &Cell| next_to(terrain, cell).find(|&next| steps(next, to) < steps(cell, to));
    Ok(Span { from: 0, cost: cost as f64, path: std::iter::successors(Some(from), onward).collect() })
}
