//! The engine's answer to a board: as the page draws it, or as a page of steps.

use landbridge::{Cell, Control};
use landbridge_study::{Entry, Method, Object, Result};
use serde::Serialize;

use crate::board::{Board, FIRST_PORTAL, Point, point};
use crate::spelling::sentences;

#[derive(Debug, Clone, Serialize)]
pub struct Outcome {
    /// None where there is no solution.
    pub cost: Option<f64>,
    /// No answer costs less.
    #[serde(skip)]
    pub lower_bound: Option<f64>,
    /// False only for a join that is not proven to be the cheapest.
    pub optimal: bool,
    /// How many groups a join leaves, which barriers can make more than one.
    pub groups: usize,
    /// The cells that are paid for: filled, crossed or removed.
    pub cells: Vec<Point>,
    /// A route's steps between neighbours.
    pub moves: Vec<[Point; 2]>,
    pub jumps: Vec<[Point; 2]>,
    pub summary: String,
    pub notes: Vec<String>,
}

pub fn solve(board: &Board, effort: u32) -> Result<Outcome> {
    board.study(|study| {
        let answer = study.ask(&board.question(effort)?, &Control::default())?;
        let fields = answer.fields();
        let path = listed(&fields, "path");
        let taken = path.or(listed(&fields, "cells")).unwrap_or_default().iter().copied();
        let steps = path.unwrap_or_default().array_windows().map(|ends: &[Cell; 2]| ends.map(point));
        let (jumps, moves) = steps.partition(|&ends| is_jump(board, ends));
        let cost = number(&fields, "cost");
        Ok(Outcome {
            cost,
            lower_bound: number(&fields, "lower_bound").or(cost),
            optimal: !matches!(fields.get("optimal"), Some(Entry::Switch(false))),
            groups: if let Some(&Entry::Count(groups)) = fields.get("groups") { groups } else { 1 },
            cells: taken.filter(|&cell| board.is_markable(cell)).map(point).collect(),
            moves,
            jumps,
            summary: sentences(&answer.summary(study)),
            notes: answer.notes().iter().map(sentences).collect(),
        })
    })
}

pub fn lesson(board: &Board, method: Method, effort: u32) -> Result<String> {
    board.study(|study| study.explain(&board.question(effort)?, method, &Control::default())?.html(study, ""))
}

fn number(fields: &Object, key: &str) -> Option<f64> {
    if let Some(&Entry::Number(number)) = fields.get(key) { Some(number) } else { None }
}

fn listed<'a>(fields: &Object<'a>, key: &str) -> Option<&'a [Cell]> {
    if let Some(&Entry::Cells(cells)) = fields.get(key) { Some(cells) } else { None }
}

/// Whether a step leads from one portal to another of its group that is not beside it.
fn is_jump(board: &Board, ends: [Point; 2]) -> bool {
    let [from, to] = ends.map(|[row, col]| Cell::new(row, col));
    let [group, other] = [from, to].map(|cell| board.values[board.index(cell)]);
    let is_beside = from.span(to) == 1 || (board.diagonals && from.span(to) == 2 && from.row.abs_diff(to.row) == 1);
    !is_beside && group >= FIRST_PORTAL && group == other
}
