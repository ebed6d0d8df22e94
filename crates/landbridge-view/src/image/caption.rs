//! The strip under an image's map: its figures, then its legend.

use super::canvas::{Canvas, LETTER_HEIGHT, Position, text_width};
use crate::map::legend::{Entry, Symbol, legend};
use crate::map::{Map, tone};

const MARGIN: f64 = 12.0;
const LINE: f64 = LETTER_HEIGHT as f64 + 6.0;
const SWATCH: f64 = 16.0;

pub(super) fn caption(map: &Map, width: usize) -> Canvas {
    let figures = map.scene.figures.iter().map(|(label, value)| Entry::new(format!("{label}: {value}"), []));
    let mut placed: Vec<(Position, Entry)> = Vec::new();
    let mut top = MARGIN - LINE;
    let (ramps, plain): (Vec<_>, Vec<_>) = legend(map).into_iter().partition(|entry| !entry.ticks.is_empty());
    for paragraph in [figures.collect(), plain] {
        let mut left = f64::INFINITY;
        for entry in paragraph {
            let length = swatch_width(&entry) + text_width(&entry.label);
            if left + length > width as f64 - MARGIN {
                (left, top) = (MARGIN, top + LINE);
            }
            placed.push(((left, top), entry));
            left += length + 2.0 * MARGIN;
        }
    }

    let mut canvas = Canvas::new(width, (top + LINE + 3.0 * LINE * ramps.len() as f64 + MARGIN / 2.0) as usize);
    for (index, ramp) in ramps.iter().enumerate() {
        let (top, length) = (top + LINE * (1 + 3 * index) as f64, 450.0);
        canvas.text((MARGIN, top), &ramp.label, tone::INK);
        swatch(&mut canvas, ramp, (MARGIN, top + LINE), length);
        for (at, tick) in ramp.ticks.iter().enumerate() {
            let share = at as f64 / (ramp.ticks.len() - 1) as f64;
            canvas.text((MARGIN + share * (length - text_width(tick)), top + 1.8 * LINE), tick, tone::INK);
        }
    }
    for ((left, top), entry) in placed {
        swatch(&mut canvas, &entry, (left, top + 2.0), swatch_width(&entry) - MARGIN / 2.0);
        canvas.text((left + swatch_width(&entry), top), &entry.label, tone::INK);
    }
    canvas
}

/// With the gap after it.
fn swatch_width(entry: &Entry) -> f64 {
    match entry.tones.len() {
        0 => 0.0,
        tones => SWATCH.max(10.0 * tones as f64) + MARGIN / 2.0,
    }
}

fn swatch(canvas: &mut Canvas, entry: &Entry, (left, top): Position, length: f64) {
    for x in 0..length as usize {
        let share = x as f64 / length;
        let height = match entry.symbol {
            Symbol::Area => SWATCH,
            Symbol::Line => 4.0,
            Symbol::Dashes => {
                if x % 6 < 4 {
                    2.0
                } else {
                    0.0
                }
            }
            Symbol::Wedge => 2.0 + share * (SWATCH - 2.0),
        };
        let tone = entry.tones[(share * entry.tones.len() as f64) as usize];
        canvas.rectangle((left + x as f64, top + (SWATCH - height) / 2.0), (1.0, height), tone, 1.0);
    }
}
