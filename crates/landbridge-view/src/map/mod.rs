//! A scene as planes of pixels: the one source of the image, the pages and the sketch.

mod blocks;
pub(crate) mod legend;
mod marks;
mod scale;
pub(crate) mod tone;

pub(crate) use blocks::{Blocks, Pool};
use landbridge::{Cell, Error, Kind, Result, Terrain};
pub(crate) use marks::{jumps, pins, rings};
use rayon::prelude::*;
pub(crate) use scale::Scale;
use tone::Tone;

use crate::scene::{Overlay, Scene};

/// The kinds of cell, numbered as the page's script knows them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Ground {
    Water,
    Land,
    Barrier,
    Portal,
}

pub(crate) struct Map<'a> {
    pub scene: &'a Scene<'a>,
    pub overlay: Overlay<'a>,
    pub blocks: Blocks,
    pub grounds: Vec<Ground>,
    /// Whether each pixel holds a cell of a place.
    pub in_place: Vec<bool>,
    /// What each pixel costs: water to cross, and land to remove where that is the question. NaN for the rest.
    pub costs: Vec<f64>,
    pub cost_scale: Option<Scale>,
    /// Whether `costs` holds heights instead, as it does where there are any and all water costs the same.
    pub shades_heights: bool,
    /// The overlay's number for each pixel, or NaN.
    pub numbers: Vec<f64>,
    pub number_scale: Option<Scale>,
}

impl<'a> Map<'a> {
    pub fn new(scene: &'a Scene<'a>, blocks: Blocks) -> Result<Self> {
        let overlay = match (scene.terrain, scene.overlay) {
            (None, Overlay::None) => Overlay::Surface { name: "value", layer: scene.values },
            (_, overlay) => overlay,
        };
        let layer = match overlay {
            Overlay::Patches(layer) | Overlay::Surface { layer, .. } => Some(layer.shape()),
            _ => None,
        };
        let mut others = scene.terrain.map(Terrain::shape).into_iter().chain(layer);
        if let Some(other) = others.find(|&other| other != blocks.shape) {
            return Err(Error::Input(format!("a layer of {other} cannot be drawn on a map of {}", blocks.shape)));
        }

        let numbers = match overlay {
            Overlay::Patches(layer) => {
                let numbers = blocks.sample(layer, Pool::Corner)?;
                numbers.into_iter().map(|patch| if patch > 0.0 { patch } else { f64::NAN }).collect()
            }
            Overlay::Surface { layer, .. } => blocks.sample(layer, Pool::Least)?,
            _ => marks::plane(overlay, blocks),
        };
        let removing = matches!(overlay, Overlay::Cut(_));
        let (grounds, mut costs): (Vec<_>, Vec<_>) = (0..blocks.count())
            .into_par_iter()
            .map(|pixel| match scene.terrain {
                Some(terrain) => ground_at(terrain, blocks.corner(pixel), removing),
                None => (if numbers[pixel].is_nan() { Ground::Barrier } else { Ground::Water }, f64::NAN),
            })
            .unzip();
        let mut in_place = vec![false; blocks.count()];
        for &run in scene.places.iter().flat_map(|(_, place)| place.runs()) {
            blocks.pixels(run).for_each(|pixel| in_place[pixel] = true);
        }
        let mut cost_scale = Scale::of(costs.iter().copied(), 0.05);
        let heights = scene.terrain.filter(|_| cost_scale.is_some_and(Scale::is_flat)).and_then(|terrain| {
            let height = |(pixel, cost): (usize, &f64)| match cost.is_nan() {
                true => Some(f64::NAN),
                false => terrain.height(blocks.corner(pixel)),
            };
            costs.iter().enumerate().map(height).collect::<Option<Vec<_>>>()
        });
        let shades_heights = heights.is_some();
        if let Some(heights) = heights {
            cost_scale = Scale::of(heights.iter().copied(), 2.0);
            costs = heights;
        }
        let bend = if overlay.is_bold() { 0.01 } else { 2.0 };
        let number_scale = Scale::of(numbers.iter().copied(), bend);
        Ok(Self { scene, overlay, blocks, grounds, in_place, costs, cost_scale, shades_heights, numbers, number_scale })
    }

    /// Whether land, too, has a cost.
    pub fn shades_land(&self) -> bool {
        matches!(self.overlay, Overlay::Cut(_))
    }

    pub fn has(&self, ground: Ground) -> bool {
        self.grounds.contains(&ground)
    }

    pub fn shade(&self, cost: f64) -> u8 {
        self.cost_scale.map_or(0, |scale| scale.shade(cost, tone::SHADES))
    }

    pub fn ground_tone(&self, pixel: usize) -> Tone {
        match self.grounds[pixel] {
            Ground::Water => tone::WATER + self.shade(self.costs[pixel]),
            Ground::Land => tone::LAND + self.shade(self.costs[pixel]),
            Ground::Barrier => tone::BARRIER,
            Ground::Portal => tone::PORTAL,
        }
    }

    /// The tone of one of the overlay's numbers.
    pub fn number_tone(&self, number: f64) -> Tone {
        let along = || self.number_scale.map_or(0, |scale| scale.shade(number, tone::RAMP));
        match self.overlay {
            _ if number.is_nan() => tone::CLEAR,
            Overlay::Patches(_) => tone::patch(number as usize),
            Overlay::Surface { .. } => tone::SURFACE + along(),
            overlay if overlay.is_numbered() => tone::RANK + along(),
            _ => tone::ANSWER,
        }
    }
}

fn ground_at(terrain: &Terrain, cell: Cell, removing: bool) -> (Ground, f64) {
    match terrain.kind(cell) {
        Kind::Land => (Ground::Land, if removing { terrain.removal_cost(cell) } else { f64::NAN }),
        Kind::Barrier => (Ground::Barrier, f64::NAN),
        Kind::Portal => (Ground::Portal, f64::NAN),
        _ => (Ground::Water, terrain.cost(cell)),
    }
}
