//! The path of fewest steps among those within a budget: a resource-constrained shortest path.
//!
//! A cell may be worth reaching again in more steps, if that costs less or takes fewer jumps. So the search keeps
//! every such label that no other dominates. Two searches from the target steer it: the cost still to pay drops each
//! label that cannot keep to the budget, and the steps still to take order the rest, as in A*.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use super::{Route, open_cells};
use crate::control::BATCH;
use crate::distance::cost_to;
use crate::grid::Cell;
use crate::terrain::{Kind, Metric, Place, Shortcut, Terrain};
use crate::{Control, Result, Setting, message};

const UNREACHED: u32 = u32::MAX;
const NO_LABEL: usize = usize::MAX;

/// The path with the fewest steps and jumps among those that cost at most `budget`; of several, the cheapest.
///
/// Costs must be whole, and paid [by the cell](Metric::Cells). With water of cost 1, this is the shortest path that
/// removes at most `budget` obstacles.
///
/// It takes two searches of the grid and 12 bytes a cell. Then it visits a cell once for each trade between steps and
/// cost that helps: at most `budget + 1` times, times any limit on jumps, and usually far fewer.
///
/// ```
/// use landbridge::{Control, Grid, Terrain, route_within};
///
/// let chart = Grid::from_rows(&[[1, 0, 1], [1, 1, 1]])?;
/// let terrain = Terrain::new(&chart)?;
/// for (budget, steps) in [(0.0, 4), (1.0, 2)] {
///     let found = route_within(&terrain, &(0, 0).into(), &(0, 2).into(), budget, &Control::default())?;
///     assert_eq!(found.steps(), Some(steps));
/// }
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias = "resource-constrained shortest path")]
pub fn route_within(terrain: &Terrain, from: &Place, to: &Place, budget: f64, control: &Control) -> Result<Route> {
    from.check(terrain.shape())?;
    to.check(terrain.shape())?;
    check(terrain, budget, control)?;
    let held = 12 * terrain.shape().size() as u64;
    control.reserve(held)?;
    let cost_to_go = cost_to(&terrain.with_jump_limit(None), to, budget, control)?;
    let steps_to_go = steps_to(terrain, to, &cost_to_go, control)?;
    let mut search = Search {
        terrain,
        budget,
        cost_to_go,
        steps_to_go,
        waiting: BinaryHeap::new(),
        taken: Vec::new(),
        cheapest: FxHashMap::default(),
        takeoffs: FxHashMap::default(),
    };
    for cell in open_cells(terrain, from) {
        search.offer(Label::default(), cell, NO_LABEL, None);
    }
    search.run(to, &control.holding(held))
}

fn check(terrain: &Terrain, budget: f64, control: &Control) -> Result<()> {
    let is_fraction = |&cell: &Cell| terrain.kind(cell) == Kind::Water && terrain.cost(cell).fract() != 0.0;
    let fault = if budget.is_nan() || budget < 0.0 {
        message!(" must be 0 or more, not {budget}")
    } else if terrain.moves().metric != Metric::Cells {
        message!(" counts the cost of cells, so it takes ", Setting::new("metric").is("cells"), " only")
    } else if terrain.moves().brush.is_wide() {
        message!(" is for a route one cell wide, so it takes no ", Setting::new("width"), " above 1")
    } else if !terrain.cost_range().whole
        && let Some(cell) = terrain.shape().cells().find(is_fraction)
    {
        format!(" needs whole costs, and cell {cell} costs {}", terrain.cost(cell)).into()
    } else if let Some(Shortcut { from, to, cost }) = terrain.shortcuts().iter().find(|it| it.cost.fract() != 0.0) {
        message!(" needs whole costs, and the shortcut from {from} to {to} costs {cost}")
    } else {
        return Ok(());
    };
    Err(control.refusal(message!(Setting::new("budget"), fault)))
}

/// No path from a cell to the target has fewer steps. It keeps to the cells in reach, and lets any jump be taken.
fn steps_to(terrain: &Terrain, target: &Place, cost_to_go: &[f64], control: &Control) -> Result<Vec<u32>> {
    let shape = terrain.shape();
    let mut steps = vec![UNREACHED; shape.size()];
    let mut is_opened = vec![false; terrain.portals().map_or(0, |portals| portals.group_count())];
    let mut queue = VecDeque::new();
    let mut reach = |cell: Cell, count: u32, queue: &mut VecDeque<(Cell, u32)>| {
        let index = shape.index(cell);
        if steps[index] == UNREACHED && cost_to_go[index].is_finite() {
            steps[index] = count;
            queue.push_back((cell, count));
        }
    };
    target.cells().for_each(|cell| reach(cell, 0, &mut queue));
    let mut done = 0usize;
    while let Some((cell, count)) = queue.pop_front() {
        for next in neighbours(terrain, cell) {
            reach(next, count + 1, &mut queue);
        }
        if let Some((group, members)) = group_at(terrain, cell)
            && !std::mem::replace(&mut is_opened[group], true)
        {
            members.iter().for_each(|&index| reach(shape.cell(index as usize), count + 1, &mut queue));
        }
        shortcuts_at(terrain, cell, true).iter().for_each(|back| reach(back.to, count + 1, &mut queue));
        done += 1;
        if done.is_multiple_of(BATCH) {
            control.advance("counting steps", done, shape.size())?;
        }
    }
    Ok(steps)
}

fn neighbours<'a>(terrain: &'a Terrain, cell: Cell) -> impl Iterator<Item = Cell> + 'a {
    terrain.moves().neighbours.steps().iter().filter_map(move |&step| terrain.step(cell, step))
}

fn shortcuts_at<'a>(terrain: &'a Terrain, cell: Cell, is_backward: bool) -> &'a [Shortcut] {
    terrain.usable_shortcuts().map_or(&[], |shortcuts| shortcuts.leaving(cell, is_backward))
}

/// A portal's group, and the indices of its cells.
fn group_at<'a>(terrain: &'a Terrain, cell: Cell) -> Option<(usize, &'a [u32])> {
    let portals = terrain.portals()?;
    portals.group_of(cell).map(|group| (group, portals.members(group)))
}

/// A path to a cell. Labels sort by these fields, so those of one cell are taken by rising steps, then cost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    /// No path to the target that starts with this one has fewer steps.
    least_steps: u64,
    /// The cells on the path.
    cells: u64,
    /// The bits of the cost, which sort as it does.
    cost: u64,
    jumps: u32,
    index: u32,
    /// The position in `taken` of the label that it came from.
    before: usize,
    by_jump: bool,
}

struct Search<'a> {
    terrain: &'a Terrain<'a>,
    budget: f64,
    /// What the cheapest path from each cell to the target costs, that cell included.
    cost_to_go: Vec<f64>,
    steps_to_go: Vec<u32>,
    waiting: BinaryHeap<Reverse<Label>>,
    taken: Vec<Label>,
    /// The least cost that each cell was taken at, for each number of jumps where those are limited.
    cheapest: FxHashMap<(u32, u32), u64>,
    /// The labels that have jumped from each group, and so reached all of it.
    takeoffs: FxHashMap<usize, Vec<Label>>,
}

impl Search<'_> {
    fn run(&mut self, target: &Place, control: &Control) -> Result<Route> {
        let shape = self.terrain.shape();
        while let Some(Reverse(label)) = self.waiting.pop() {
            if self.is_dominated(label) {
                continue;
            }
            self.cheapest.insert((label.index, self.counted(label.jumps)), label.cost);
            self.taken.push(label);
            let cell = shape.cell(label.index as usize);
            if target.contains(cell) {
                return Ok(self.traced_back(label));
            }
            for next in neighbours(self.terrain, cell) {
                self.offer(label, next, self.taken.len() - 1, None);
            }
            self.jump(label, cell);
            if self.taken.len().is_multiple_of(BATCH) {
                control.reserve(self.bytes())?;
                control.advance("routing", self.cheapest.len(), shape.size())?;
            }
        }
        Ok(Route::default())
    }

    fn jump(&mut self, label: Label, from: Cell) {
        let moves = self.terrain.moves();
        if moves.max_jumps.is_some_and(|limit| label.jumps as usize >= limit) {
            return;
        }
        for shortcut in shortcuts_at(self.terrain, from, false) {
            self.offer(label, shortcut.to, self.taken.len() - 1, Some(shortcut.cost));
        }
        let Some((group, members)) = group_at(self.terrain, from) else { return };
        if moves.jump_range.is_none() {
            let jumps_count = moves.max_jumps.is_some();
            let dominates = |other: &Label| {
                other.cells <= label.cells && other.cost <= label.cost && (!jumps_count || other.jumps <= label.jumps)
            };
            let earlier = self.takeoffs.entry(group).or_default();
            if earlier.iter().any(dominates) {
                return;
            }
            earlier.push(label);
        }
        // Members are in row order, so those in range lie in one stretch.
        let shape = self.terrain.shape();
        let range = moves.jump_range.unwrap_or(usize::MAX);
        let first = members.partition_point(|&index| shape.cell(index as usize).row < from.row.saturating_sub(range));
        let below = members[first..].iter().map(|&index| shape.cell(index as usize));
        for to in below.take_while(|to| to.row <= from.row.saturating_add(range)) {
            if to != from && from.span(to) <= range {
                self.offer(label, to, self.taken.len() - 1, Some(0.0));
            }
        }
    }

    /// Queues the path of `from` with one more cell, unless it cannot keep to the budget or a better one was taken.
    /// A jump has a `fare`.
    fn offer(&mut self, from: Label, cell: Cell, before: usize, fare: Option<f64>) {
        let index = self.terrain.shape().index(cell);
        let (paid, by_jump) = (f64::from_bits(from.cost) + fare.unwrap_or(0.0), fare.is_some());
        if self.steps_to_go[index] == UNREACHED || paid + self.cost_to_go[index] > self.budget {
            return;
        }
        let label = Label {
            least_steps: from.cells + u64::from(self.steps_to_go[index]),
            cells: from.cells + 1,
            cost: (paid + self.terrain.cost(cell)).to_bits(),
            jumps: from.jumps + u32::from(by_jump),
            index: index as u32,
            before,
            by_jump,
        };
        if !self.is_dominated(label) {
            self.waiting.push(Reverse(label));
        }
    }

    fn is_dominated(&self, label: Label) -> bool {
        let is_as_cheap = |jumps| self.cheapest.get(&(label.index, jumps)).is_some_and(|&cost| cost <= label.cost);
        (0..=self.counted(label.jumps)).any(is_as_cheap)
    }

    /// Jumps tell labels apart only where they are limited.
    fn counted(&self, jumps: u32) -> u32 {
        if self.terrain.moves().max_jumps.is_some() { jumps } else { 0 }
    }

    fn bytes(&self) -> u64 {
        let labels = self.waiting.capacity() as u64 + self.taken.capacity() as u64;
        labels * size_of::<Label>() as u64 + 20 * self.cheapest.capacity() as u64
    }

    fn traced_back(&self, last: Label) -> Route {
        let mut labels = Vec::from_iter(std::iter::successors(Some(&last), |label| self.taken.get(label.before)));
        labels.reverse();
        let takeoffs = Vec::from_iter((1..labels.len()).filter(|&at| labels[at].by_jump).map(|at| at - 1));
        Route {
            cost: Some(f64::from_bits(last.cost)),
            path: labels.iter().map(|label| self.terrain.shape().cell(label.index as usize)).collect(),
            jumps: takeoffs.len(),
            takeoffs,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Recipe, built, drawn, grid_of, on_one_thread, random_place, random_shape};
    use crate::verify::{Claim, Verdict, verify};
    use crate::{Shape, plain, route};

    #[test]
    fn every_combination_of_options_agrees_with_the_plain_search() {
        on_one_thread(|| {
            let mut rng = fastrand::Rng::with_seed(1);
            let control = Control::default();
            let mut longer_than_the_shortest = 0;
            for _ in 0..4000 {
                let shape = random_shape(&mut rng, 9);
                let mut recipe = Recipe::draw(&mut rng, shape);
                recipe.moves.metric = Metric::Cells;
                if !recipe.costs.is_whole() || recipe.moves.neighbours.count() == 16 || shape.size() > 100 {
                    continue;
                }
                let terrain = recipe.terrain(&mut rng);
                let [from, to] = [(); 2].map(|()| random_place(&mut rng, shape));
                let least = route(&terrain, &from, &to, &control).unwrap().cost.unwrap_or(0.0);
                let budget = [(least - 1.0).max(0.0), least, least + 1.5, (1.3 * least).floor()][rng.usize(..4)];

                let found = route_within(&terrain, &from, &to, budget, &control).unwrap();
                let expected = plain::fewest_steps(&terrain, &from, &to, budget);
                assert_eq!(found.steps().zip(found.cost), expected, "{recipe:?}, budget {budget}");
                if found.cost.is_some() {
                    let cost = found.cost;
                    let jumps = found.jumps;
                    let claim = Claim::Route { from: &from, to: &to, cost, path: &found.path, jumps };
                    assert_eq!(verify(&terrain, &claim, &control), Ok(Verdict::Valid));
                    let shortest = route_within(&terrain, &from, &to, f64::INFINITY, &control).unwrap();
                    longer_than_the_shortest += usize::from(found.steps() > shortest.steps());
                }
            }
            assert!(longer_than_the_shortest > 50, "{longer_than_the_shortest}");
        });
    }

    #[test]
    fn a_fraction_is_refused_only_on_water() {
        let kinds = drawn("#.#");
        let ask = |fraction_at: usize| {
            let costs = grid_of(Shape::new(1, 3).unwrap(), |cell| if cell.col == fraction_at { 0.5 } else { 2.0 });
            let terrain = built(Terrain::builder(&kinds).costs(&costs));
            route_within(&terrain, &(0, 0).into(), &(0, 2).into(), 9.0, &Control::default()).map(|found| found.cost)
        };
        assert_eq!(ask(0), Ok(Some(2.0)));
        assert_eq!(ask(1).unwrap_err().to_string(), "--budget needs whole costs, and cell 0,1 costs 0.5");
    }
}
