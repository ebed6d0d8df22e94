//! The strip under an image's map: its scale, its heading and account, its figures, its legend and any curve.

use super::canvas::{Canvas, LETTER_HEIGHT, LETTER_WIDTH, Position, text_width};
use crate::curve::Curve;
use crate::map::legend::{Entry, Symbol, legend};
use crate::map::tone::{self, Tone};
use crate::map::{Geography, Map};
use crate::words::brief;

const MARGIN: f64 = 12.0;
const LINE: f64 = LETTER_HEIGHT as f64 + 6.0;
const SWATCH: f64 = 16.0;
const RAMP: f64 = 450.0;
const LONGEST_SCALE_BAR: f64 = 200.0;
const CURVE_LINES: f64 = 5.0;

/// `cell` is the length on the image of a cell's shorter side.
pub(super) fn caption(map: &Map, width: usize, cell: f64) -> Canvas {
    let (scene, geography) = (map.scene, Geography::of(map.scene));
    let mut caption = Caption { canvas: Canvas::new(width, MARGIN as usize), top: MARGIN };
    caption.scale(&geography, cell);
    caption.paragraph(&scene.title, tone::ANSWER);
    scene.failure.iter().for_each(|failure| caption.paragraph(failure, tone::ANSWER));
    caption.paragraph(&scene.account, tone::INK);
    caption.take(0.4);
    let figures = scene.figures.iter().map(|(label, value)| Entry::new(format!("{label}: {value}"), []));
    let (ramps, plain): (Vec<_>, Vec<_>) = legend(map).into_iter().partition(|entry| !entry.ticks.is_empty());
    caption.flow(figures);
    caption.take(0.4);
    caption.flow(plain);
    ramps.iter().for_each(|ramp| caption.ramp(ramp));
    scene.curve.iter().filter(|curve| curve.stages() > 0).for_each(|curve| caption.curve(curve));
    caption.take(0.4);
    caption.paragraph(&geography.in_words(scene), tone::QUIET);
    caption.take(0.2);
    caption.canvas
}

/// It grows downwards.
struct Caption {
    canvas: Canvas,
    top: f64,
}

impl Caption {
    /// Makes room for so many lines, and gives their top.
    fn take(&mut self, lines: f64) -> f64 {
        let top = self.top;
        self.top = (top + lines * LINE).round();
        self.canvas.grow_to(self.top as usize);
        top
    }

    fn scale(&mut self, geography: &Geography, cell: f64) {
        let top = self.take(1.3);
        let (sides, words) = geography.scale_bar(LONGEST_SCALE_BAR / cell);
        let length = sides * cell;
        self.canvas.rectangle((MARGIN, top + 12.0), (length, 2.0), tone::INK, 1.0);
        for end in [MARGIN, MARGIN + length - 2.0] {
            self.canvas.rectangle((end, top + 5.0), (2.0, 9.0), tone::INK, 1.0);
        }
        self.canvas.text((MARGIN + length + 8.0, top), &words, tone::INK);
        if geography.has_north {
            let tip = (self.canvas.width as f64 - MARGIN - 6.0, top - 2.0);
            for (right, down) in [(0.0, 22.0), (-5.0, 8.0), (5.0, 8.0)] {
                self.canvas.line(tip, (tip.0 + right, tip.1 + down), 2.0, tone::INK);
            }
            self.canvas.text((tip.0 - 22.0, top), "N", tone::INK);
        }
    }

    fn paragraph(&mut self, text: &str, tone: Tone) {
        let letters = (self.canvas.width - 2 * MARGIN as usize) / LETTER_WIDTH;
        for line in textwrap::wrap(text, letters).iter().filter(|line| !line.is_empty()) {
            let top = self.take(0.9);
            self.canvas.text((MARGIN, top), line, tone);
        }
    }

    /// Sets entries side by side, on as many lines as they need.
    fn flow(&mut self, entries: impl IntoIterator<Item = Entry>) {
        let (mut left, mut top) = (f64::INFINITY, 0.0);
        for entry in entries {
            let length = swatch_width(&entry) + text_width(&entry.label);
            if left + length > self.canvas.width as f64 - MARGIN {
                (left, top) = (MARGIN, self.take(1.0));
            }
            swatch(&mut self.canvas, &entry, (left, top + 2.0), swatch_width(&entry) - MARGIN / 2.0);
            self.canvas.text((left + swatch_width(&entry), top), &entry.label, tone::INK);
            left += length + 2.0 * MARGIN;
        }
    }

    fn ramp(&mut self, ramp: &Entry) {
        let top = self.take(3.0);
        self.canvas.text((MARGIN, top), &ramp.label, tone::INK);
        swatch(&mut self.canvas, ramp, (MARGIN, top + LINE), RAMP);
        for (at, tick) in ramp.ticks.iter().enumerate() {
            let share = at as f64 / (ramp.ticks.len() - 1) as f64;
            self.canvas.text((MARGIN + share * (RAMP - text_width(tick)), top + 1.8 * LINE), tick, tone::INK);
        }
    }

    fn curve(&mut self, curve: &Curve) {
        self.take(0.4);
        let [cost, gain] = curve.titles();
        self.paragraph(&format!("{gain} against {cost}, stage by stage"), tone::INK);
        let [[least_cost, least_gain], [most_cost, most_gain]] = curve.ends().map(|point| point.map(brief));
        let (left, top) = (2.0 * MARGIN + text_width(&most_gain), self.take(CURVE_LINES + 1.5) + LINE / 2.0);
        let (width, height) = (MARGIN + RAMP - left, CURVE_LINES * LINE);
        let (canvas, bottom) = (&mut self.canvas, top + height);
        canvas.rectangle((left, top), (1.0, height), tone::QUIET, 1.0);
        canvas.rectangle((left, bottom), (width, 1.0), tone::QUIET, 1.0);
        canvas.text((MARGIN, top - 10.0), &most_gain, tone::INK);
        canvas.text((left - MARGIN - text_width(&least_gain), bottom - 14.0), &least_gain, tone::INK);
        canvas.text((left, bottom + 4.0), &least_cost, tone::INK);
        canvas.text((left + width - text_width(&most_cost), bottom + 4.0), &most_cost, tone::INK);
        let points = curve.within((left, top), (width, height));
        points.array_windows().for_each(|&[from, to]| canvas.line(from, to, 2.0, tone::ANSWER));
        points.into_iter().for_each(|point| canvas.disc(point, 3.0, tone::ANSWER));
    }
}

/// With the gap after it.
fn swatch_width(entry: &Entry) -> f64 {
    match entry.tones.len() {
        0 => 0.0,
        tones => SWATCH.max(10.0 * tones as f64) + MARGIN / 2.0,
    }
}

fn swatch(canvas: &mut Canvas, entry: &Entry, (left, top): Position, length: f64) {
    let centre = (left + SWATCH / 2.0, top + SWATCH / 2.0);
    for x in 0..length as usize {
        let share = x as f64 / length;
        let height = match entry.symbol {
            Symbol::Ring => return canvas.ring(centre, 5.0, 2.0, entry.tones[0]),
            Symbol::Dot => return canvas.disc(centre, 6.0, entry.tones[0]),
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
