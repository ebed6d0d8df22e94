//! "Solve it yourself": judging the user's marks, and hinting at the next.
//!
//! The marks are the cells to pay for: water to fill or to cross, or land to remove.

use landbridge::verify::{self, Claim, verify};
use landbridge::{Cell, Control, Place, patches};
use landbridge_study::Result;
use landbridge_view::words::{at, counted, grouped};
use serde::Serialize;

use crate::board::{Board, Goal, Point, WATER, cells, point};
use crate::outcome::{Outcome, solve};
use crate::refuse;

/// Sums that differ by less than this share are equal but for rounding.
const ROUNDING: f64 = 1e-9;

pub struct Puzzle {
    board: Board,
    effort: u32,
    best: Outcome,
    best_cost: f64,
    /// The marks of an answer as cheap as the best, which the hints lead to.
    plan: Vec<Cell>,
    hints_given: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// The marks do not do the job.
    Unfinished,
    /// They do, and cheaper ones would.
    Works,
    /// They do, and the engine knows of none cheaper, but has not proven that there are none.
    Unbeaten,
    /// They do, and none are cheaper.
    Optimal,
}

#[derive(Debug, Serialize)]
pub struct Verdict {
    pub grade: Grade,
    pub cost: f64,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct Hint {
    pub text: String,
    /// The cell to mark or, if it is marked, to clear.
    pub cell: Option<Point>,
}

impl Puzzle {
    pub fn new(board: Board, effort: u32) -> Result<Self> {
        let best = solve(&board, effort)?;
        let Some(best_cost) = best.cost else { refuse!("this grid has no answer to find. {}", best.summary) };
        let plan = cells(best.cells.clone());
        Ok(Self { board, effort, best, best_cost, plan, hints_given: 0 })
    }

    pub fn judge(&self, marks: &[Cell]) -> Result<Verdict> {
        self.check(marks)?;
        let cost = self.price(marks);
        if !self.works(marks, cost)? {
            return Ok(Verdict { grade: Grade::Unfinished, cost, text: self.shortfall().into() });
        }
        let lower_bound = self.best.lower_bound.unwrap_or(self.best_cost);
        let (grade, comparison) = if !is_at_most(cost, self.best_cost) {
            (Grade::Works, "But a cheaper answer exists.".into())
        } else if self.best.optimal || is_at_most(cost, lower_bound) {
            (Grade::Optimal, "No answer is cheaper.".into())
        } else {
            let engine = if is_at_most(self.best_cost, cost) { "matches" } else { "beats" };
            let bound = grouped(lower_bound);
            (
                Grade::Unbeaten,
                format!("It {engine} the engine's best. All that is proven is that none costs under {bound}."),
            )
        };
        let text =
            format!("That works: {} for a cost of {}. {comparison}", counted(marks.len(), "cell"), grouped(cost));
        Ok(Verdict { grade, cost, text })
    }

    /// First an idea, next the cost to aim for, and then a cell at a time. Following the hints always ends on a best answer.
    pub fn hint(&mut self, marks: &[Cell]) -> Result<Hint> {
        if matches!(self.judge(marks)?.grade, Grade::Optimal | Grade::Unbeaten) {
            return Ok(Hint { text: "You have it: there is nothing left to hint at.".into(), cell: None });
        }
        self.hints_given += 1;
        if self.hints_given == 1 {
            return Ok(Hint { text: idea(self.board.goal).into(), cell: None });
        }
        if self.hints_given == 2 {
            let which = if self.best.optimal { "The cheapest answer" } else { "The best answer that the engine found" };
            let text = format!("{which} costs {}. The next hint gives a cell.", grouped(self.best_cost));
            return Ok(Hint { text, cell: None });
        }
        if marks.iter().any(|mark| !self.plan.contains(mark))
            && let Some(plan) = self.completion(marks)?
        {
            self.plan = plan;
        }
        if let Some(&stray) = marks.iter().rfind(|mark| !self.plan.contains(mark)) {
            let text = format!("The engine finds no best answer with all your marks. Do without {}.", at(stray));
            return Ok(Hint { text, cell: Some(point(stray)) });
        }
        let missing = Vec::from_iter(self.plan.iter().copied().filter(|cell| !marks.contains(cell)));
        let nearest = missing.iter().copied().min_by_key(|cell| marks.last().map(|&last| cell.span(last)));
        let Some(next) = nearest else { refuse!("the engine has no further cell to give") };
        let text = format!("Take {}. That leaves {} to find.", at(next), counted(missing.len() - 1, "cell"));
        Ok(Hint { text, cell: Some(point(next)) })
    }

    fn check(&self, marks: &[Cell]) -> Result<()> {
        for &mark in marks {
            if mark.row >= self.board.rows || mark.col >= self.board.cols || !self.board.is_markable(mark) {
                refuse!("{} cannot be marked", at(mark));
            }
        }
        Ok(())
    }

    fn price(&self, marks: &[Cell]) -> f64 {
        marks.iter().fold(0.0, |sum, &mark| sum + self.board.price(mark))
    }

    fn works(&self, marks: &[Cell], cost: f64) -> Result<bool> {
        let control = Control::default();
        let holds = |claim: Claim| {
            self.board.study(|study| Ok(verify(study.terrain(), &claim, &control)? == verify::Verdict::Valid))
        };
        let ends = self.board.end_cells().map(Place::from);
        let joins = |at| {
            holds(Claim::Bridge { at, cost, cells: marks, lower_bound: 0.0, optimal: false, groups: self.best.groups })
        };
        match self.board.goal {
            Goal::Join => joins(&[]),
            Goal::Places => joins(&ends),
            Goal::Separate => {
                holds(Claim::CutBetween { between: [&ends[0], &ends[1]], buffer: 0, cost: Some(cost), cells: marks })
            }
            // Marks have no order, so the engine looks for a route that takes no other water.
            Goal::Route => {
                let even = Board { costs: vec![1.0; self.board.costs.len()], ..self.board.clone() };
                Ok(solve(&with_marks_paid(even, marks), 0)?.cost == Some(0.0))
            }
            Goal::Split => with_marks_paid(self.board.clone(), marks)
                .study(|study| Ok(patches(study.terrain(), &control)?.count() != 1)),
        }
    }

    fn shortfall(&self) -> &'static str {
        match self.board.goal {
            Goal::Join => "Not yet: some islands that could be joined are still apart.",
            Goal::Places => "Not yet: A, B and C are not all joined. One that lies on water needs a mark too.",
            Goal::Route => {
                "Not yet: no way leads from A to B over land, portals and your marks. An end on water needs a mark too."
            }
            Goal::Split => "Not yet: the land is still one island.",
            Goal::Separate => "Not yet: land still leads from A to B.",
        }
    }

    /// The marks with the cheapest cells that finish the job, if together they are as cheap as the best answer.
    fn completion(&self, marks: &[Cell]) -> Result<Option<Vec<Cell>>> {
        let rest = solve(&with_marks_paid(self.board.clone(), marks), self.effort)?;
        let mut plan = marks.to_vec();
        plan.extend(cells(rest.cells).into_iter().filter(|cell| !marks.contains(cell)));
        Ok((rest.cost.is_some() && is_at_most(self.price(&plan), self.best_cost)).then_some(plan))
    }
}

fn idea(goal: Goal) -> &'static str {
    match goal {
        Goal::Join => "Look for the narrowest water. Where three islands lie close, their bridges can share cells.",
        Goal::Places => "The three ways meet at one cell, which may be none of A, B and C. Land on the way is free.",
        Goal::Route => "Land and jumps are free, so the cheapest route is often not the shortest.",
        Goal::Split => "Look for one cell that holds two parts together. If there is none, look at a corner.",
        Goal::Separate => "Count the ways from A to B that share no cell: a cut must take a cell from each.",
    }
}

/// The board once the marked land is gone, or the marked water is free.
fn with_marks_paid(mut board: Board, marks: &[Cell]) -> Board {
    for &mark in marks {
        let index = board.index(mark);
        (board.values[index], board.costs[index]) = (WATER, 0.0);
    }
    board
}

fn is_at_most(cost: f64, limit: f64) -> bool {
    let is_exact = cost.fract() == 0.0 && limit.fract() == 0.0;
    cost <= if is_exact { limit } else { limit * (1.0 + ROUNDING) }
}
