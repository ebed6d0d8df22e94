//! The answer on its map, as a PNG.

mod canvas;
mod caption;
mod graph;
mod labels;
mod plot;
mod projection;
#[cfg(test)]
mod tests;

use canvas::{Canvas, Position};
use landbridge::{Cell, Error, Result};
pub use plot::{Plot, plot};
use projection::Projection;
use rayon::prelude::*;

use crate::map::{self, Blocks, Geography, Ground, Map, tone};
use crate::scene::Scene;

/// A longer map is scaled down.
const MAX_SIDE: usize = if cfg!(test) { 600 } else { 2400 };
/// A shorter one is scaled up, to about this.
const GOOD_SIDE: usize = MAX_SIDE / 2;
/// The caption needs this much.
const MIN_WIDTH: usize = 480;
/// The side of a cell from which it is drawn with a border.
const ROOMY: f64 = 12.0;

/// The scene as a PNG file, with north up, and its scale, account, figures and legend under the map.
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
    let mut drawing = Drawing::new(&map, Geography::of(scene), MIN_WIDTH);
    drawing.all_but_text();
    drawing.labels();
    let (mut canvas, cell) = (drawing.canvas, drawing.projection.shorter_side() / map.blocks.side as f64);
    canvas.pixels.extend(caption::caption(&map, canvas.width, cell).pixels);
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
    projection: Projection,
}

impl<'a> Drawing<'a> {
    /// A map that is narrower than `least_width` is centred.
    fn new(map: &'a Map<'a>, geography: Geography, least_width: usize) -> Self {
        let projection = Projection::new(map.blocks, geography.axes);
        let (width, height) = projection.size;
        let canvas = Canvas::new(least_width.max(width), height);
        Self { map, projection: projection.shifted((canvas.width - width) / 2), canvas }
    }

    fn all_but_text(&mut self) {
        self.ground();
        self.lattice();
        self.jumps();
        self.marks();
        self.way_ends();
        self.graph();
        self.rings();
    }

    fn centre(&self, cell: Cell) -> Position {
        let [row, col] = [cell.row, cell.col].map(|index| (index / self.map.blocks.side) as f64 + 0.5);
        self.projection.project(row, col)
    }

    /// The side of the smallest mark that is seen when the whole image is on a screen.
    fn dot(&self) -> f64 {
        (self.canvas.width.max(self.canvas.height()) / 320).max(4) as f64
    }

    fn ground(&mut self) {
        let Self { map, projection, canvas: Canvas { width, pixels, palette } } = self;
        let (rows, cols) = (0.0..map.blocks.height as f64, 0.0..map.blocks.width as f64);
        pixels.par_chunks_mut(*width).enumerate().for_each(|(y, line)| {
            for (x, colour) in line.iter_mut().enumerate() {
                let (row, col) = projection.at((x as f64 + 0.5, y as f64 + 0.5));
                if !rows.contains(&row) || !cols.contains(&col) {
                    continue;
                }
                let pixel = row as usize * map.blocks.width + col as usize;
                let node = map.region_numbers().get(pixel).map_or(tone::CLEAR, |&number| map.region_tone(number));
                let wash = match map.number_tone(map.numbers[pixel]) {
                    _ if map.grounds[pixel] == Ground::Barrier => tone::CLEAR,
                    _ if node != tone::CLEAR => node,
                    wash if wash != tone::CLEAR && !map.overlay.is_bold() => wash,
                    _ if map.in_place[pixel] => tone::PLACE,
                    _ => tone::CLEAR,
                };
                *colour = tone::over(palette[usize::from(wash)], palette[usize::from(map.ground_tone(pixel))]);
            }
        });
    }

    fn lattice(&mut self) {
        let Self { map, projection, canvas } = self;
        if projection.shorter_side() < ROOMY || !projection.is_level() {
            return;
        }
        let (width, height) = (map.blocks.width as f64, map.blocks.height as f64);
        let rows = (1..map.blocks.height).map(|row| [(row as f64, 0.0), (row as f64, width)]);
        let cols = (1..map.blocks.width).map(|col| [(0.0, col as f64), (height, col as f64)]);
        for ends in rows.chain(cols) {
            let [(x, y), (last_x, last_y)] = ends.map(|(row, col)| projection.project(row, col));
            let size = ((last_x - x).abs().max(1.0), (last_y - y).abs().max(1.0));
            canvas.rectangle((x.min(last_x), y.min(last_y)), size, tone::INK, 0.15);
        }
    }

    fn way_ends(&mut self) {
        let radius = (1.3 * self.dot()).max(0.25 * self.projection.shorter_side());
        for [start, target] in map::way_ends(self.map.scene) {
            for (cell, is_hollow) in [(start, true), (target, false)] {
                let centre = self.centre(cell);
                self.canvas.disc(centre, radius + 1.5, tone::HALO);
                self.canvas.disc(centre, radius, tone::INK);
                if is_hollow {
                    self.canvas.disc(centre, 0.6 * radius, tone::HALO);
                }
            }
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
        let zoom = self.projection.pixel_size();
        let size = |rank: usize| {
            let is_important = map.overlay.is_numbered() && marks.len() - rank <= 200;
            let least = if is_important { dot * 1.5 } else { dot.min(room) };
            let side = |zoom: f64| if zoom >= ROOMY { zoom * 0.8 } else { least.max(zoom) };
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
