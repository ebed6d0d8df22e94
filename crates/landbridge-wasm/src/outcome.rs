//! The engine's answer to a board: as the page draws it, or as a page of steps.

use landbridge::{Cell, Control};
use landbridge_study::{Entry, Error, Format, Method, Object, Provenance, Result};
use serde::Serialize;

use crate::board::{Board, FIRST_PORTAL, Point, point};
use crate::spelling::sentences;

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// None where there is no solution.
    pub cost: Option<f64>,
    /// No answer costs less.
    pub lower_bound: Option<f64>,
    /// False only for a join that is not proven to be the cheapest.
    pub optimal: bool,
    /// How many groups a join leaves, which barriers can make more than one.
    pub groups: usize,
    /// The cells to fill or remove, or the route in order.
    pub cells: Vec<Point>,
    pub jumps: Vec<[Point; 2]>,
    pub summary: String,
    pub notes: Vec<String>,
}

pub fn solve(board: &Board, effort: u32) -> Result<Outcome> {
    board.study(|study| {
        let answer = study.ask(&board.question(effort)?, &Control::default())?;
        let fields = answer.fields();
        let path = listed(&fields, "path");
        let cost = number(&fields, "cost");
        Ok(Outcome {
            cost,
            lower_bound: number(&fields, "lower_bound").or(cost),
            optimal: !matches!(fields.get("optimal"), Some(Entry::Switch(false))),
            groups: if let Some(&Entry::Count(groups)) = fields.get("groups") { groups } else { 1 },
            cells: path.or(listed(&fields, "cells")).unwrap_or_default().iter().copied().map(point).collect(),
            jumps: jumps(board, path.unwrap_or_default()),
            summary: sentences(&answer.summary(study)),
            notes: answer.notes().iter().map(sentences).collect(),
        })
    })
}

pub fn lesson(board: &Board, method: Method, effort: u32) -> Result<String> {
    board.study(|study| {
        let control = Control::default();
        let answer = study.explain(&board.question(effort)?, method, &control)?;
        let provenance = Provenance { made_by: "", naming: &|path| path.display().to_string() };
        let mut page = Vec::new();
        answer.write(study, Format::Html, provenance, &mut page, &control)?;
        String::from_utf8(page).map_err(|cause| Error::Input(cause.to_string()))
    })
}

fn number(fields: &Object, key: &str) -> Option<f64> {
    if let Some(&Entry::Number(number)) = fields.get(key) { Some(number) } else { None }
}

fn listed<'a>(fields: &Object<'a>, key: &str) -> Option<&'a [Cell]> {
    if let Some(&Entry::Cells(cells)) = fields.get(key) { Some(cells) } else { None }
}

/// The moves of a path from one portal to another that is not beside it.
fn jumps(board: &Board, path: &[Cell]) -> Vec<[Point; 2]> {
    let is_jump = |[from, to]: &[Cell; 2]| {
        let [group, other] = [from, to].map(|&cell| board.values[board.index(cell)]);
        from.span(*to) > 1 && group >= FIRST_PORTAL && group == other
    };
    path.array_windows().copied().filter(is_jump).map(|ends| ends.map(point)).collect()
}
