//! Whether a cut between places is the cheapest: no cut costs less than any flow between them.
//!
//! A solver proposes what passes from cell to cell. Each cell is then held to its cost and to what it receives, and what
//! it sends beyond that is taken off the total. So the bound is true whatever the solver proposes.

use super::{Checked, Judge, Stop, require, same_cost};
use crate::cut::{cut_between, maximum_flow};
use crate::grid::{Cell, Mask, Run};
use crate::terrain::{Neighbours, Place};

/// The cells of a cut's question.
struct Banks {
    land: Mask,
    spared: Mask,
    /// Each place, with the spared land that is joined to it.
    sides: [Mask; 2],
    /// For each number of rows between two cells, the most columns at which they are neighbours.
    reach: Vec<usize>,
}

impl Judge<'_> {
    /// Tells whether a cut of this cost, which parts the places, is proven the cheapest.
    pub(super) fn is_least_cut(&self, between: [&Place; 2], buffer: usize, cost: f64) -> Checked<bool> {
        let is_carried = if cost == 0.0 { Ok(true) } else { self.has_flow_of(between, buffer, cost) };
        if matches!(is_carried, Ok(true)) {
            return Ok(true);
        }
        // A cheaper cut may take less memory to find than the flow did.
        let rival = cut_between(self.terrain, between[0], between[1], buffer, self.control)?;
        if let Some(less) = rival.cost.filter(|&less| less < cost && !same_cost(cost, less)) {
            let parts_them = self.cut_between(between, buffer, rival.cost, &rival.cells);
            require!(parts_them.is_err(), "the cut costs {cost}, and there is one that costs {less}");
            if let Err(failure @ Stop::Failed(_)) = parts_them {
                return Err(failure);
            }
        }
        is_carried
    }

    fn has_flow_of(&self, between: [&Place; 2], buffer: usize, cost: f64) -> Checked<bool> {
        let banks = self.banks(between, buffer)?;
        let shape = self.terrain.shape();
        let control = self.control.holding(16 * shape.size() as u64);
        control.reserve(0)?;
        let mut passing = vec![[0.0; 2]; shape.size()];
        maximum_flow(self.terrain, between, buffer, 2.0 * cost, &control, &mut |from, to, amount| {
            if banks.allow(from, to) && amount > 0.0 {
                passing[shape.index(from)][1] += amount;
                passing[shape.index(to)][0] += amount;
            }
        })?;
        let carried = self.carried(&banks, &passing, 2.0 * cost);
        Ok(carried >= cost || same_cost(carried, cost))
    }

    fn banks(&self, between: [&Place; 2], buffer: usize) -> Checked<Banks> {
        let places = between.map(|place| self.open_among(place));
        let mut land = self.terrain.land().clone();
        places.iter().flatten().for_each(|&cell| land.insert(cell));
        let near = self.within(buffer, places.iter().flatten().copied());
        let spared = Mask::from_cells(land.shape(), near.cells().filter(|&cell| land.contains(cell)));
        let reach = match (self.terrain.given_brush(), self.terrain.moves().neighbours) {
            (Some(brush), _) => self.reach_of(brush),
            (None, Neighbours::Four) => vec![1, 0],
            (None, _) => vec![1, 1],
        };
        let side = |place: &[Cell]| self.chained(&reach, place, spared.cells());
        let sides = [side(&places[0])?, side(&places[1])?];
        Ok(Banks { land, spared, sides, reach })
    }

    /// What reaches the second side, given what each cell receives and sends. None passes more than `ceiling`.
    fn carried(&self, banks: &Banks, passing: &[[f64; 2]], ceiling: f64) -> f64 {
        let [by_source, by_sink] = banks.sides.each_ref().map(|side| banks.beside(side));
        let mut carried = 0.0;
        for cell in banks.land.cells().filter(|&cell| banks.is_between(cell)) {
            let [received, sent] = passing[self.terrain.shape().index(cell)];
            let cost =
                if banks.spared.contains(cell) { f64::INFINITY } else { self.terrain.removal_cost(cell).min(ceiling) };
            let left = if by_source.contains(cell) { cost } else { received.min(cost) } - sent;
            carried += if by_sink.contains(cell) { left } else { left.min(0.0) };
        }
        carried
    }
}

impl Banks {
    fn is_between(&self, cell: Cell) -> bool {
        self.land.shape().contains(cell)
            && self.land.contains(cell)
            && !self.sides.iter().any(|side| side.contains(cell))
    }

    fn allow(&self, from: Cell, to: Cell) -> bool {
        let are_neighbours =
            self.reach.get(from.row.abs_diff(to.row)).is_some_and(|&cols| from.col.abs_diff(to.col) <= cols);
        are_neighbours && self.is_between(from) && self.is_between(to)
    }

    /// The neighbours of some cells.
    fn beside(&self, cells: &Mask) -> Mask {
        let (shape, most_rows) = (cells.shape(), self.reach.len() - 1);
        let mut beside = Mask::new(shape);
        for run in cells.runs() {
            let (middle, cols) = (run.row as usize, run.cols());
            for row in middle.saturating_sub(most_rows)..shape.rows().min(middle + most_rows + 1) {
                let reach = self.reach[row.abs_diff(middle)];
                beside.insert_run(Run::new(row, cols.start.saturating_sub(reach)..shape.cols().min(cols.end + reach)));
            }
        }
        beside
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::drawn;
    use crate::{Control, Terrain};

    #[test]
    fn a_flow_counts_only_for_what_its_cells_can_pass() {
        let grid = drawn("#####");
        let judge = Judge { terrain: &Terrain::new(&grid).unwrap(), control: &Control::default() };
        let Ok(banks) = judge.banks([&(0, 0).into(), &(0, 4).into()], 0) else { panic!("nothing can fail") };
        let carried = |first: f64, second: f64| {
            judge.carried(&banks, &[[0.0; 2], [0.0, first], [first, second], [second, 0.0], [0.0; 2]], 9.0)
        };
        assert_eq!([carried(1.0, 1.0), carried(0.5, 0.5), carried(0.0, 1.0), carried(5.0, 5.0)], [1.0, 0.5, 0.0, -7.0]);
        assert!(banks.allow((0, 1).into(), (0, 2).into()) && !banks.allow((0, 1).into(), (0, 3).into()));
    }
}
