//! Whether a plan has left two groups apart that a path within the greatest gap would join.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::layout::Layout;
use crate::grid::Cell;
use crate::verify::jumps::Unreached;
use crate::verify::{Checked, require};

impl Layout<'_> {
    /// One search from all ends, by swept cost. The cheapest path between two groups shows where their fronts meet.
    pub fn leaves_no_gap(&mut self, gap: Option<f64>) -> Checked {
        let shape = self.judge.terrain.shape();
        self.lanes.control.reserve(64 * shape.size() as u64)?;
        let most = gap.unwrap_or(f64::INFINITY);
        let roots: Vec<_> = (0..self.sets.len() as u32).map(|part| self.root(part)).collect();
        let brush_cost = |position| self.held(position).map(|cell| self.cost(cell)).sum::<f64>();
        let mut front = BinaryHeap::new();
        for &(door, end) in &self.doors {
            front.push(Reverse((brush_cost(door).to_bits(), door, roots[end as usize])));
        }
        for position in self.homes.cells() {
            front.extend(self.part_at(position).map(|part| Reverse((0, position, roots[part as usize]))));
        }

        let crescents = self.crescents();
        let step_cost = |from: Cell, to: Cell| {
            let step = (to.row as isize - from.row as isize, to.col as isize - from.col as isize);
            let cells = crescents.get(&step).into_iter().flatten().filter_map(|&offset| shape.step(to, offset));
            cells.fold(0.0, |sum, cell| sum + self.cost(cell))
        };
        let mut reached: Vec<Option<(f64, u32)>> = vec![None; shape.size()];
        let mut portals = Unreached::new(self.lanes.terrain);
        let mut done = 0;
        while let Some(Reverse((bits, position, group))) = front.pop() {
            let cost = f64::from_bits(bits);
            if cost > most {
                break;
            }
            if let Some((known, other)) = reached[shape.index(position)] {
                // Both paths paid for the brush here.
                let whole = if other == group { f64::NAN } else { cost + known - brush_cost(position) };
                let [one, other] = [group.min(other), group.max(other)];
                require!(
                    whole.is_nan() || whole > most,
                    "{one} and {other} are left apart, but a path of cost {whole} joins them"
                );
                continue;
            }
            self.judge.visited(&mut done)?;
            reached[shape.index(position)] = Some((cost, group));
            for next in self.around(position).chain(portals.take(position)) {
                if reached[shape.index(next)].is_none_or(|(_, other)| other != group) {
                    front.push(Reverse(((cost + step_cost(position, next)).to_bits(), next, group)));
                }
            }
        }
        Ok(())
    }

    /// For each step, the brush's cells that it did not hold before.
    fn crescents(&self) -> BTreeMap<(isize, isize), Vec<(isize, isize)>> {
        let held = BTreeSet::from_iter(self.offsets.iter().copied());
        let steps = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)));
        let crescent = |step: (isize, isize)| {
            held.iter().copied().filter(|cell| !held.contains(&(cell.0 + step.0, cell.1 + step.1))).collect()
        };
        steps.map(|step| (step, crescent(step))).collect()
    }
}
