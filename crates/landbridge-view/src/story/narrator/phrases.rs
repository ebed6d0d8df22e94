//! Phrases that several narrators use.

use landbridge::{Cell, Event, Run};

use crate::story::paint::area;
use crate::words::{at, counted, listed, number};

/// The sentence for an event that its question has no words of its own for.
pub(in crate::story) fn in_general(event: &Event) -> String {
    match event {
        Event::Counted { patches } => format!("The land has {}.", counted(*patches, "patch")),
        Event::Frontier { cost, cells, .. } => {
            format!("At cost {}, the search reaches {}.", number(*cost), some(cells))
        }
        _ => "The solver goes on.".into(),
    }
}

/// `(0,1) and (1,0)`.
pub(super) fn named(cells: &[Cell]) -> String {
    listed(cells.iter().copied().map(at))
}

/// `2 cells: (0,1) and (1,0)`.
pub(super) fn some(cells: &[Cell]) -> String {
    match cells {
        [] => "no new cell".into(),
        [cell] => at(*cell),
        _ => format!("{} cells: {}", cells.len(), named(cells)),
    }
}

/// `5 cells, from (0,1) to (2,2)`.
pub(super) fn region(runs: &[Run]) -> String {
    let first = runs.iter().min().and_then(|run| run.cells().next());
    let last = runs.iter().max().map(|run| Cell::new(run.row as usize, run.cols().end.saturating_sub(1)));
    match first.zip(last) {
        None => "no cell".into(),
        Some((first, last)) if first == last => format!("the cell {}", at(first)),
        Some((first, last)) => format!("{} cells, from {} to {}", area(runs), at(first), at(last)),
    }
}

/// The first form for one thing, and the second for any other count.
pub(super) fn agree(count: usize, one: &'static str, many: &'static str) -> &'static str {
    if count == 1 { one } else { many }
}
