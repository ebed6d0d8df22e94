//! Shapes and text on an image in the light theme.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::map::tone::{self, Rgba, Theme, Tone};

pub(super) const LETTER_WIDTH: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size20);
pub(super) const LETTER_HEIGHT: usize = RasterHeight::Size20.val();

/// From the top left, as `(x, y)`.
pub(super) type Position = (f64, f64);

pub(super) struct Canvas {
    pub width: usize,
    pub pixels: Vec<Rgba>,
    pub palette: Vec<Rgba>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        let palette = Theme::Light.palette();
        Self { width, pixels: vec![palette[usize::from(tone::PAPER)]; width * height], palette }
    }

    /// Adds blank rows at the bottom.
    pub fn grow_to(&mut self, height: usize) {
        self.pixels.resize(self.width * height, self.palette[usize::from(tone::PAPER)]);
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// Lays a tone on a box, as strongly as `cover` says, from 0 to 1, for each position in it. The rest is clipped.
    fn paint(&mut self, (left, top): Position, (width, height): Position, tone: Tone, cover: impl Fn(f64, f64) -> f64) {
        let colour = self.palette[usize::from(tone)];
        for y in top.round() as usize..((top + height).round() as usize).min(self.height()) {
            for x in left.round() as usize..((left + width).round() as usize).min(self.width) {
                let alpha =
                    f64::from(colour[3]) * cover(x as f64 - left.round(), y as f64 - top.round()).clamp(0.0, 1.0);
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = tone::over(tone::with_alpha(colour, alpha as u8), *pixel);
            }
        }
    }

    pub fn rectangle(&mut self, corner: Position, size: Position, tone: Tone, strength: f64) {
        self.paint(corner, size, tone, |_, _| strength);
    }

    pub fn centred(&mut self, (x, y): Position, (width, height): Position, tone: Tone) {
        self.rectangle((x - width / 2.0, y - height / 2.0), (width, height), tone, 1.0);
    }

    pub fn ring(&mut self, (x, y): Position, radius: f64, thickness: f64, tone: Tone) {
        let reach = (radius + thickness).ceil();
        self.paint((x - reach, y - reach), (2.0 * reach, 2.0 * reach), tone, |x, y| {
            (thickness + 1.0) / 2.0 - ((x + 0.5 - reach).hypot(y + 0.5 - reach) - radius).abs()
        });
    }

    pub fn disc(&mut self, centre: Position, radius: f64, tone: Tone) {
        self.line(centre, centre, 2.0 * radius, tone);
    }

    /// A straight line with round ends.
    pub fn line(&mut self, from: Position, to: Position, thickness: f64, tone: Tone) {
        let reach = thickness / 2.0 + 1.0;
        let corner = ((from.0.min(to.0) - reach).floor(), (from.1.min(to.1) - reach).floor());
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        let size = (across.abs() + 2.0 * reach + 1.0, down.abs() + 2.0 * reach + 1.0);
        self.paint(corner, size, tone, |x, y| {
            let (x, y) = (corner.0 + x + 0.5 - from.0, corner.1 + y + 0.5 - from.1);
            let along = ((x * across + y * down) / (across * across + down * down).max(1e-9)).clamp(0.0, 1.0);
            (thickness + 1.0) / 2.0 - (x - along * across).hypot(y - along * down)
        });
    }

    /// Writes a line, with `?` for each letter that the font lacks.
    pub fn text(&mut self, (left, top): Position, text: &str, tone: Tone) {
        let glyph = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size20);
        for (index, glyph) in text.chars().filter_map(|letter| glyph(letter).or_else(|| glyph('?'))).enumerate() {
            let corner = (left.round() + (index * LETTER_WIDTH) as f64, top.round());
            self.paint(corner, (LETTER_WIDTH as f64, LETTER_HEIGHT as f64), tone, |x, y| {
                f64::from(glyph.pixel(x as usize, y as usize).unwrap_or(0)) / 255.0
            });
        }
    }
}

pub(super) fn text_width(text: &str) -> f64 {
    (text.chars().count() * LETTER_WIDTH) as f64
}
