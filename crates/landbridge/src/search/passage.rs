//! Straight passages one cell wide, in which a path has no choice and a search needs no look round.

use super::steps::{price, step_factor};
use crate::grid::Cell;
use crate::terrain::{Metric, Neighbours, Terrain};

/// The cells that lie straight on from `from`, which was reached from `before`, and what the step to each costs.
///
/// It ends at the first cell from which a step other than straight on or back may be open. There must be no portals.
#[inline(always)]
pub(crate) fn passage<'a>(terrain: &'a Terrain, before: Cell, from: Cell) -> impl Iterator<Item = (Cell, f64)> + 'a {
    let (shape, barriers) = (terrain.shape(), terrain.barriers());
    let number = Neighbours::number_of(before, from);
    let (down, right) = Neighbours::Sixteen.steps()[number];
    let is_inside = (1..shape.rows() - 1).contains(&from.row) && (1..shape.cols() - 1).contains(&from.col);
    let steps_to_edge = match (down, right) {
        _ if !is_inside => 0,
        (0, 1) => shape.cols() - 1 - from.col,
        (0, -1) => from.col,
        (1, 0) => shape.rows() - 1 - from.row,
        (-1, 0) => from.row,
        _ => 0,
    };
    let moved =
        |cell: Cell, down, right| Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right));
    let is_walled =
        move |cell| barriers.contains(moved(cell, right, down)) & barriers.contains(moved(cell, -right, -down));
    // Walls beside the cell before and the cell after rule out diagonal steps and knight's moves.
    let length = if steps_to_edge > 0 && is_walled(from) && is_walled(before) { steps_to_edge } else { 0 };
    let by_mean = terrain.moves().metric == Metric::Distance;
    let mut last = (from, price(terrain, from));
    (0..length).map_while(move |_| {
        let to = moved(last.0, down, right);
        if barriers.contains(to) | !is_walled(to) {
            return None;
        }
        let own = price(terrain, to);
        let cost = if by_mean { (own + last.1) * step_factor(terrain, last.0, number) } else { own };
        last = (to, own);
        Some((to, cost))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;
    use crate::testing::{built, grid_of};

    #[test]
    fn a_passage_runs_to_the_edge_or_to_a_gap_in_its_wall() {
        // A cross, whose arms lead from its middle to the four edges.
        let grid = grid_of(Shape::new(9, 9).unwrap(), |cell| if cell.row == 4 || cell.col == 4 { 2i8 } else { -1 });
        let terrain = built(Terrain::builder(&grid).costs_from_values());
        for (down, right) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
            let out = |steps: isize| Cell::new((4 + down * steps) as usize, (4 + right * steps) as usize);
            let follow = |before, from| Vec::from_iter(passage(&terrain, out(before), out(from)));
            assert_eq!(follow(1, 2), [(out(3), 2.0), (out(4), 2.0)]);
            assert_eq!(follow(4, 3), [(out(2), 2.0), (out(1), 2.0)]);
            assert_eq!(follow(0, 1), []);
        }
    }
}
