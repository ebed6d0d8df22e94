//! The answer on its map for a plotting library, which sets the axes, the text and the legend itself.

use landbridge::Result;
use serde::Serialize;

use super::{Drawing, GOOD_SIDE, file_of};
use crate::map::legend::legend;
use crate::map::tone::{self, Rgba, Theme, Tone};
use crate::map::{self, Blocks, Geography, Map};
use crate::scene::{Overlay, Scene};

/// What a plot shows around and over its image.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Plot {
    /// The grid's rows and columns.
    shape: [usize; 2],
    /// Those that the image covers, which are a few more where its last pixels overhang.
    covered: [usize; 2],
    transform: Option<[f64; 6]>,
    figures: Vec<(String, String)>,
    /// Each label, with its row and column.
    pins: Vec<(String, [usize; 2])>,
    /// Each label, with its colours.
    legend: Vec<(String, Vec<Rgba>)>,
    ramp: Option<Ramp>,
}

/// A colour bar, which takes the place of the answer's entry in the legend.
#[derive(Debug, Clone, PartialEq, Serialize)]
struct Ramp {
    name: String,
    colours: Vec<Rgba>,
    /// The number at which each colour starts, and that at which the last ends.
    bounds: Vec<f64>,
}

/// The scene's map as a PNG file with no margin or text, and the rest of what it shows.
pub fn plot(scene: &Scene) -> Result<(Vec<u8>, Plot)> {
    let shape = scene.values.shape();
    let map = Map::new(scene, Blocks::new(shape, shape.rows().max(shape.cols()).div_ceil(GOOD_SIDE)))?;
    let mut drawing = Drawing::new(&map, Geography::BY_CELLS, 0);
    drawing.all_but_text();
    let Blocks { width, height, side, .. } = map.blocks;

    let ramp = ramp(&map);
    let entries = legend(&map).into_iter().skip(usize::from(ramp.is_some()));
    let plot = Plot {
        shape: [shape.rows(), shape.cols()],
        covered: [height * side, width * side],
        transform: scene.transform,
        figures: scene.figures.clone(),
        pins: map::pins(scene).map(|(label, cell)| (label.into(), [cell.row, cell.col])).collect(),
        legend: entries.map(|entry| (entry.label, colours(entry.tones))).collect(),
        ramp,
    };
    Ok((file_of(&drawing.canvas)?, plot))
}

fn ramp(map: &Map) -> Option<Ramp> {
    let is_ramp = map.overlay.is_numbered() && !matches!(map.overlay, Overlay::Patches(_));
    let scale = map.number_scale.as_ref().filter(|scale| is_ramp && !scale.is_flat())?;
    let bounds =
        Vec::from_iter((0..=tone::RAMP).map(|shade| scale.number_at(f64::from(shade) / f64::from(tone::RAMP))));
    let tones = bounds.array_windows().map(|&[low, high]| map.number_tone(low.midpoint(high)));
    Some(Ramp { name: map.overlay_name().into(), colours: colours(tones), bounds })
}

fn colours(tones: impl IntoIterator<Item = Tone>) -> Vec<Rgba> {
    tones.into_iter().map(|tone| Theme::Light.colour(tone)).collect()
}
