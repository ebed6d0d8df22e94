//! What a step draws on the map.

use std::collections::BTreeMap;

use landbridge::{Cell, Run};
use serde::Serialize;

use crate::map::tone::{self, Tone};

/// Each label takes a stroke, and a page numbers the strokes of all its steps in 16 bits.
pub(super) const MAX_STROKES: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Style {
    pub tone: Tone,
    /// Whether it stays after its own step.
    lasting: bool,
    /// Whether it is a mark, visible at any zoom, and not a wash.
    bold: bool,
    /// Whether its cells are out of the graph.
    removes: bool,
}

impl Style {
    pub(super) const LAID: Self = Self { bold: true, ..Self::wash(tone::ANSWER) };
    pub(super) const FOCUS: Self = Self { tone: tone::FOCUS, ..Self::LAID }.passing();

    pub(super) const fn wash(tone: Tone) -> Self {
        Self { tone, lasting: true, bold: false, removes: false }
    }

    pub(super) const fn passing(self) -> Self {
        Self { lasting: false, ..self }
    }

    pub(super) const fn removing(self) -> Self {
        Self { removes: true, ..self }
    }

    /// Within a step, a cell that was queued and then taken shows as taken.
    fn depth(self) -> u8 {
        match self.tone {
            _ if self.bold => 3,
            tone::REACHED => 2,
            tone::FRONTIER => 1,
            _ => 0,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Stroke {
    pub style: Style,
    /// Written in each of its cells.
    pub label: String,
    /// In units of the story's grain.
    pub runs: Vec<Run>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Paint {
    /// Tones whose earlier strokes are rubbed out.
    pub wipes: Vec<Tone>,
    pub strokes: Vec<Stroke>,
    /// Whether the land is shown as pieces. The largest takes no stroke: it is the rest of the land.
    pub pieces: bool,
    pub arcs: Vec<[Cell; 2]>,
}

impl Paint {
    pub fn runs_of(&mut self, style: Style, label: &str, runs: Vec<Run>) {
        match self.strokes.iter_mut().find(|stroke| stroke.style == style && stroke.label == label) {
            Some(stroke) => stroke.runs.extend(runs),
            None => self.strokes.push(Stroke { style, label: label.into(), runs }),
        }
    }

    pub fn cells(&mut self, style: Style, label: &str, cells: impl IntoIterator<Item = Cell>) {
        let run = |cell: Cell| Run { row: cell.row as u32, start: cell.col as u32, end: cell.col as u32 + 1 };
        self.runs_of(style, label, cells.into_iter().map(run).collect());
    }

    /// Gives each cell a label of its own, unless that would take more than `most` strokes.
    pub fn labelled(&mut self, style: Style, cells: impl Iterator<Item = (Cell, String)>, most: usize) {
        let mut by_label = BTreeMap::<String, Vec<Cell>>::new();
        cells.for_each(|(cell, label)| by_label.entry(label).or_default().push(cell));
        let fits = by_label.len() <= most;
        by_label.into_iter().for_each(|(label, cells)| self.cells(style, if fits { &label } else { "" }, cells));
    }

    /// Becomes what this step and the next draw together.
    pub fn absorb(&mut self, next: Self) {
        self.strokes.retain(|stroke| stroke.style.lasting && !next.wipes.contains(&stroke.style.tone));
        next.strokes.into_iter().for_each(|Stroke { style, label, runs }| self.runs_of(style, &label, runs));
        // A cell's flow changes from step to step, so the labels of two steps may disagree.
        let is_flow = |stroke: &Stroke| stroke.style.tone == tone::CLEARED && !stroke.label.is_empty();
        if self.strokes.len() > MAX_STROKES || self.strokes.iter().any(is_flow) {
            self.drop_labels();
        }
        self.wipes.extend(next.wipes);
        self.wipes.sort_unstable();
        self.wipes.dedup();
        self.pieces = next.pieces;
        self.arcs = next.arcs;
    }

    pub fn drop_labels(&mut self) {
        std::mem::take(&mut self.strokes).into_iter().for_each(|stroke| self.runs_of(stroke.style, "", stroke.runs));
    }

    /// Redraws the runs in units `factor` times as large, joining those that touch.
    pub fn tidy(&mut self, factor: u32) {
        if factor > 1 {
            // No one number is true of a block.
            self.drop_labels();
        }
        self.strokes.sort_by_key(|stroke| stroke.style.depth());
        for Stroke { runs, .. } in &mut self.strokes {
            for run in runs.iter_mut() {
                *run = Run { row: run.row / factor, start: run.start / factor, end: run.end.div_ceil(factor) };
            }
            runs.sort_unstable();
            runs.dedup_by(|next, run| {
                let touches = next.row == run.row && next.start <= run.end;
                run.end = if touches { run.end.max(next.end) } else { run.end };
                touches
            });
            runs.shrink_to_fit();
        }
    }

    pub fn runs(&self) -> usize {
        self.strokes.iter().map(|stroke| stroke.runs.len()).sum()
    }
}

pub(super) fn area(runs: &[Run]) -> usize {
    runs.iter().map(|run| run.cols().len()).sum()
}
