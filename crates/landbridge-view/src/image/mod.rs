//! The answer on its map, as a PNG.

mod canvas;
mod caption;
mod graph;
mod labels;
mod plot;
#[cfg(test)]
mod tests;

use canvas::{Canvas, Position};
use landbridge::{Cell, Error, Result};
pub use plot::{Plot, plot};
use rayon::prelude::*;

use crate::map::{self, Blocks, Ground, Map, tone};
use crate::scene::Scene;

/// A longer map is scaled down.
const MAX_SIDE: usize = if cfg!(test) { 600 } else { 2400 };
/// A shorter one is scaled up, to about this.
const GOOD_SIDE: usize = MAX_SIDE / 2;
const MAX_CELL: usize = 64;
/// A thinner map is stretched.
const MIN_SIDE: usize = 16;
/// The caption needs this much.
const MIN_WIDTH: usize = 480;
/// The side of a cell from which it is drawn with a border.
const ROOMY: usize = 12;

/// The scene as a PNG file, with its figures and legend under the map.
///
/// A map is scaled by a whole factor, up if it is small, and down to at most 2,400 pixels a side; the answer's cells
/// stay visible. It takes one pass over the overlay, and at most about 250 MB whatever the size of the grid.
///
/// ```
/// let grid = landbridge::Grid::from_rows(&[[1, 0, 1]])?;
/// let file = landbridge_view::png(&landbridge_view::Scene::new(&grid, None))?;
/// assert!(file.starts_with(b"\x89PNG"));
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn png(scene: &Scene) -> Result<Vec<u8>> {
    file_of(&draw(scene)?)
}

fn file_of(canvas: &Canvas) -> Result<Vec<u8>> {
    encode(canvas).map_err(|error| Error::Input(format!("cannot make the PNG: {error}")))
}

fn draw(scene: &Scene) -> Result<Canvas> {
    let shape = scene.values.shape();
    let map = Map::new(scene, Blocks::new(shape, shape.rows().max(shape.cols()).div_ceil(MAX_SIDE)))?;
    let mut drawing = Drawing::new(&map);
    drawing.all_but_text();
    drawing.labels();
    let mut canvas = drawing.canvas;
    canvas.pixels.extend(caption::caption(&map, canvas.width).pixels);
    Ok(canvas)
}

fn encode(canvas: &Canvas) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, canvas.width as u32, canvas.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    // A map has few colours, which repeat exactly: filters would only hide that from deflate.
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    encoder.set_filter(png::Filter::NoFilter);
    let bytes: Vec<u8> = canvas.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    writer.finish()?;
    Ok(file)
}

struct Drawing<'a> {
    map: &'a Map<'a>,
    canvas: Canvas,
    /// The image's pixels across and down one of the map's.
    zoom: (usize, usize),
    /// The margin that centres a narrow map.
    left: usize,
}

impl<'a> Drawing<'a> {
    fn new(map: &'a Map<'a>) -> Self {
        let Blocks { width, height, .. } = map.blocks;
        let zoom = (GOOD_SIDE / width.max(height)).clamp(1, MAX_CELL);
        let zoom = (zoom.max(MIN_SIDE / width), zoom.max(MIN_SIDE / height));
        let canvas = Canvas::new(MIN_WIDTH.max(width * zoom.0), height * zoom.1);
        Self { map, left: (canvas.width - width * zoom.0) / 2, canvas, zoom }
    }

    fn all_but_text(&mut self) {
        self.ground();
        self.lattice();
        self.jumps();
        self.marks();
        self.graph();
        self.rings();
    }

    fn centre(&self, cell: Cell) -> Position {
        let along = |index: usize, zoom: usize| ((index / self.map.blocks.side) as f64 + 0.5) * zoom as f64;
        (self.left as f64 + along(cell.col, self.zoom.0), along(cell.row, self.zoom.1))
    }

    /// The side of the smallest mark that is seen when the whole image is on a screen.
    fn dot(&self) -> f64 {
        (self.canvas.width.max(self.canvas.height()) / 320).max(4) as f64
    }

    fn ground(&mut self) {
        let Self { map, zoom, left, canvas: Canvas { width, pixels, palette } } = self;
        pixels.par_chunks_mut(*width * zoom.1).enumerate().for_each(|(row, lines)| {
            for (col, span) in lines[*left..*width].chunks_mut(zoom.0).take(map.blocks.width).enumerate() {
                let pixel = row * map.blocks.width + col;
                let node = map.region_numbers().get(pixel).map_or(tone::CLEAR, |&number| map.region_tone(number));
                let wash = match map.number_tone(map.numbers[pixel]) {
                    _ if map.grounds[pixel] == Ground::Barrier => tone::CLEAR,
                    _ if node != tone::CLEAR => node,
                    wash if wash != tone::CLEAR && !map.overlay.is_bold() => wash,
                    _ if map.in_place[pixel] => tone::PLACE,
                    _ => tone::CLEAR,
                };
                span.fill(tone::over(palette[usize::from(wash)], palette[usize::from(map.ground_tone(pixel))]));
            }
            (1..zoom.1).for_each(|line| lines.copy_within(..*width, line * *width));
        });
    }

    fn lattice(&mut self) {
        let Blocks { width, height, .. } = self.map.blocks;
        let zoom = self.zoom.0;
        let left = self.left as f64;
        if zoom.min(self.zoom.1) < ROOMY {
            return;
        }
        for row in 1..height {
            self.canvas.rectangle((left, (row * zoom) as f64), ((width * zoom) as f64, 1.0), tone::INK, 0.15);
        }
        for col in 1..width {
            self.canvas.rectangle((left + (col * zoom) as f64, 0.0), (1.0, (height * zoom) as f64), tone::INK, 0.15);
        }
    }

    fn marks(&mut self) {
        let map = self.map;
        if !map.overlay.is_bold() {
            return;
        }
        let mut marks: Vec<usize> = (0..map.blocks.count()).filter(|&pixel| !map.numbers[pixel].is_nan()).collect();
        marks.sort_by(|&a, &b| map.numbers[a].total_cmp(&map.numbers[b]));
        // Marks shrink where they would hide the map, the least important first.
        let room = (self.canvas.pixels.len() as f64 / 8.0 / marks.len() as f64).sqrt().floor();
        let dot = self.dot();
        let zoom = self.zoom;
        let size = |rank: usize| {
            let is_important = map.overlay.is_numbered() && marks.len() - rank <= 200;
            let least = if is_important { dot * 1.5 } else { dot.min(room) };
            let side = |zoom: usize| if zoom >= ROOMY { zoom as f64 * 0.8 } else { least.max(zoom as f64) };
            ((side(zoom.0), side(zoom.1)), least >= dot || zoom.0.min(zoom.1) >= ROOMY)
        };
        for (rank, &pixel) in marks.iter().enumerate() {
            if let ((width, height), true) = size(rank) {
                let rim = (dot / 2.0).max(3.0);
                self.canvas.centred(self.centre(map.blocks.corner(pixel)), (width + rim, height + rim), tone::HALO);
            }
        }
        for (rank, &pixel) in marks.iter().enumerate() {
            let centre = self.centre(map.blocks.corner(pixel));
            self.canvas.centred(centre, size(rank).0, map.number_tone(map.numbers[pixel]));
        }
    }

    fn jumps(&mut self) {
        for [from, to] in map::jumps(self.map.scene) {
            let ((x, y), (last_x, last_y)) = (self.centre(from), self.centre(to));
            let dots = ((last_x - x).hypot(last_y - y) / (2.0 * self.dot())).ceil();
            for share in (1..dots as usize).map(|dot| dot as f64 / dots) {
                let centre = (x + (last_x - x) * share, y + (last_y - y) * share);
                self.canvas.ring(centre, 0.0, self.dot() + 2.0, tone::HALO);
                self.canvas.ring(centre, 0.0, self.dot(), tone::INK);
            }
        }
    }

    fn rings(&mut self) {
        for cell in map::rings(self.map.scene) {
            let centre = self.centre(cell);
            let dot = self.dot();
            self.canvas.ring(centre, 3.5 * dot, dot, tone::HALO);
            self.canvas.ring(centre, 3.5 * dot, dot / 2.0, tone::INK);
        }
    }
}
