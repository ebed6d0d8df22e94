//! What each event draws. A number on a cell is that cell's cost, and other labels begin with a letter or have a slash.

use std::collections::BTreeMap;

use landbridge::{Algorithm, Cell, Detail, Event, Patches, Run, Terrain};

use super::paint::{MAX_STROKES, Paint, Stroke, Style, area};
use crate::map::tone;
use crate::words::{marked_if_rounded, rounded};

/// The jumps drawn for one step.
const MAX_ARCS: usize = 8;
/// The labels of a step that comes once in a story.
const MAX_LABELS: usize = 500;

const REACHED: Style = Style::wash(tone::REACHED);
const WAITING: Style = Style::wash(tone::FRONTIER);
const CLEARED: Style = Style::wash(tone::CLEARED);

pub(super) struct Painter<'a> {
    pub terrain: &'a Terrain<'a>,
    pub algorithm: Option<Algorithm>,
    /// Whether a frontier's cells show their cost.
    pub labelled: bool,
}

impl Painter<'_> {
    pub fn paint(&self, event: &Event) -> Paint {
        let mut paint = Paint::default();
        match event {
            Event::Flooded { patch, runs } => {
                paint.runs_of(Style::wash(tone::patch(*patch)), &format!("P{patch}"), runs.clone())
            }
            Event::WaterBody { body, runs } => {
                paint.runs_of(Style::wash(tone::body(*body)), &format!("W{body}"), runs.clone())
            }
            Event::Frontier { cost, cells, .. } => self.frontier(*cost, cells, &mut paint),
            Event::PortalsOpened { from, cells, .. } => {
                paint.cells(WAITING, "", cells.iter().copied());
                paint.arcs.extend(cells.iter().filter(|&to| to != from).take(MAX_ARCS).map(|&to| [*from, to]));
            }
            // The costs of the layer before may no longer be the least.
            Event::JumpLayer { jumps: 1.. } => paint.wipes.extend([tone::REACHED, tone::FRONTIER]),
            Event::Touched { cell, .. } => paint.cells(Style::FOCUS, "", [*cell]),
            Event::TracedBack { path } => paint.cells(Style::LAID.passing(), "", path.iter().copied()),
            Event::Compared { from, nearest, .. } => {
                paint.cells(Style::FOCUS, "", [*from, *nearest]);
                paint.arcs.push([*from, *nearest]);
            }
            Event::Linked { cells, .. } => {
                paint.cells(Style::LAID, "", cells.iter().copied());
                paint.cells(Style::FOCUS, "", cells.iter().copied());
            }
            Event::Improved { cells, .. } => {
                paint.wipes.push(tone::ANSWER);
                paint.cells(Style::LAID, "", cells.iter().copied());
            }
            Event::Tried { cell, pieces } => {
                split(pieces, &mut paint);
                paint.cells(Style::FOCUS.removing(), "", [*cell]);
            }
            Event::Examined { cell, .. } => {
                paint.cells(CLEARED, "", [*cell]);
                paint.cells(Style::FOCUS, "", [*cell]);
            }
            Event::Removed { cells, pieces } => {
                split(pieces, &mut paint);
                paint.cells(Style::LAID.removing(), "", cells.iter().copied());
            }
            Event::Detail(detail) => self.detail(detail, &mut paint),
            _ => {}
        }
        paint
    }

    fn frontier(&self, cost: f64, cells: &[Cell], paint: &mut Paint) {
        if self.terrain.has_portals() && self.terrain.moves().max_jumps.is_some() {
            // This shows once the next layer has rubbed out the costs.
            paint.cells(CLEARED, "", cells.iter().copied());
        }
        // A jump point is reported when it is queued, and a cheaper way to it may yet be found.
        let is_final = self.algorithm != Some(Algorithm::JumpPoints);
        let label = if self.labelled && is_final { label(cost) } else { String::new() };
        paint.cells(REACHED, &label, cells.iter().copied());
    }

    fn detail(&self, detail: &Detail, paint: &mut Paint) {
        match detail {
            Detail::Started(offers) => paint.cells(WAITING, "", offers.iter().map(|offer| offer.cell)),
            Detail::Queued { from, offers } => {
                paint.cells(WAITING, "", offers.iter().map(|offer| offer.cell));
                paint.cells(Style::FOCUS, "", [*from]);
            }
            Detail::NoJump { from: cell, .. } | Detail::Arrived { cell, .. } => paint.cells(Style::FOCUS, "", [*cell]),
            Detail::OutOfJumps { portals, .. } => paint.cells(Style::FOCUS, "", portals.iter().copied()),
            Detail::SearchFrom { .. } => paint.wipes.push(tone::REACHED),
            Detail::Summed { totals } => {
                paint.wipes.push(tone::REACHED);
                paint.labelled(REACHED, totals.iter().map(|&(cell, total)| (cell, label(total))), MAX_LABELS);
            }
            Detail::Met { junction, .. } => paint.cells(Style::FOCUS, "", junction.map(|(cell, _)| cell)),
            Detail::Posed { spared } => paint.runs_of(Style::wash(tone::PLACE), "", spared.clone()),
            Detail::Augmented { path, loads, .. } => {
                let share =
                    |&(cell, load)| (cell, format!("{}/{}", label(load), label(self.terrain.removal_cost(cell))));
                paint.labelled(CLEARED, loads.iter().map(share), MAX_STROKES);
                paint.cells(Style::FOCUS, "", path.iter().copied());
            }
            Detail::Saturated { reached: runs, .. } | Detail::Pushed { draining: runs, .. } => {
                paint.wipes.push(tone::FRONTIER);
                paint.runs_of(Style::wash(tone::FRONTIER), "", runs.clone());
            }
            Detail::Seam { path } => paint.cells(CLEARED, "", path.iter().copied()),
            Detail::Looped { cells, .. } => {
                paint.wipes.push(tone::ANSWER);
                paint.cells(Style::LAID, "", cells.iter().copied());
            }
            Detail::Narrowed { cells, .. } => paint.cells(Style::FOCUS, "", cells.iter().copied()),
            Detail::Separated { cells, .. } => {
                paint.wipes.push(tone::ANSWER);
                paint.cells(Style::LAID.removing(), "", cells.iter().copied());
            }
            Detail::Chose(_) | Detail::Waiting { .. } | Detail::Estimated { .. } | Detail::Parted { .. } => {}
        }
    }
}

/// Three digits, or all those before the point.
pub(super) fn label(cost: f64) -> String {
    marked_if_rounded(rounded(if cost >= 100.0 { cost.round() } else { cost }, 3), cost)
}

/// Each patch in its colour, with its number if they are few.
pub(super) fn numbered(patches: &Patches) -> Paint {
    let labelled = patches.count() <= MAX_LABELS;
    let mut strokes = BTreeMap::new();
    for (run, patch) in patches.runs() {
        let style = Style::wash(tone::patch(patch));
        let stroke = strokes.entry(if labelled { patch } else { style.tone.into() }).or_insert_with(|| Stroke {
            style,
            label: if labelled { format!("P{patch}") } else { String::new() },
            runs: Vec::new(),
        });
        stroke.runs.push(run);
    }
    Paint { strokes: strokes.into_values().collect(), ..Paint::default() }
}

fn split(pieces: &[Vec<Run>], paint: &mut Paint) {
    paint.pieces = true;
    let largest = (0..pieces.len()).rev().max_by_key(|&piece| area(&pieces[piece]));
    for (other, piece) in (0..pieces.len()).filter(|&piece| Some(piece) != largest).enumerate() {
        paint.runs_of(Style::wash(tone::patch(2 + other % 5)).passing(), "", pieces[piece].clone());
    }
}
