//! A scene as planes of pixels: the one source of the image, the pages and the sketch.

mod blocks;
mod classes;
mod geography;
pub(crate) mod legend;
mod marks;
mod network;
mod regions;
mod scale;
pub(crate) mod tone;

pub(crate) use blocks::{Blocks, Pool};
pub(crate) use geography::Geography;
use landbridge::{Cell, Error, Kind, Layer, Result, Terrain};
pub(crate) use marks::{jumps, pins, rings, way_ends};
pub(crate) use network::Network;
use rayon::prelude::*;
pub(crate) use regions::Regions;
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
    pub network: Option<Network<'a>>,
    pub regions: Option<Regions<'a>>,
    classes: Vec<classes::Class>,
}

impl<'a> Map<'a> {
    pub fn new(scene: &'a Scene<'a>, blocks: Blocks) -> Result<Self> {
        let overlay = match (scene.terrain, scene.overlay) {
            (None, Overlay::None) => Overlay::Surface { name: "value", layer: scene.values },
            (_, overlay) => overlay,
        };
        let layers = [overlay.layer(), scene.patches, scene.graph.as_ref().map(|graph| graph.layer)];
        let mut others = layers.into_iter().flatten().map(Layer::shape).chain(scene.terrain.map(Terrain::shape));
        if let Some(other) = others.find(|&other| other != blocks.shape) {
            return Err(Error::Input(format!("a layer of {other} cannot be drawn on a map of {}", blocks.shape)));
        }

        let numbers = match overlay {
            Overlay::Patches(layer) => regions::numbered(layer, blocks)?,
            Overlay::Flow { layer, .. } => blocks.sample(layer, Pool::Most)?,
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
        // Named classes must be told apart, however near their costs.
        let by_class = (!scene.classes.is_empty()).then(|| Scale::ranked(&costs, tone::SHADES.into())).flatten();
        let mut cost_scale = by_class.or_else(|| Scale::of(costs.iter().copied(), 0.05));
        let heights = scene.terrain.filter(|_| cost_scale.as_ref().is_some_and(Scale::is_flat)).and_then(|terrain| {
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
        let number_scale = match overlay {
            Overlay::Flow { .. } => Scale::quantiles(&numbers),
            Overlay::Surface { .. } if scene.graph.is_some() => Scale::quantiles(&numbers),
            _ => Scale::of(numbers.iter().copied(), if overlay.is_bold() { 0.01 } else { 2.0 }),
        };
        let network = scene.graph.as_ref().map(Network::new);
        let regions = Regions::of(scene, blocks)?;
        let map = Self {
            scene,
            overlay,
            blocks,
            grounds,
            in_place,
            costs,
            cost_scale,
            shades_heights,
            numbers,
            number_scale,
            network,
            regions,
            classes: Vec::new(),
        };
        Ok(Self { classes: classes::on_map(&map)?, ..map })
    }

    pub fn overlay_name(&self) -> &'a str {
        self.scene.overlay_name.as_deref().unwrap_or(self.overlay.name())
    }

    pub fn kind_name(&self, ground: Ground) -> &'a str {
        match ground {
            Ground::Water => &self.scene.kind_names.water,
            Ground::Land => &self.scene.kind_names.land,
            Ground::Barrier => "barrier",
            Ground::Portal => "portal",
        }
    }

    /// The tones of the cheapest water and the cheapest land.
    pub fn first_tones(&self) -> [Tone; 2] {
        if self.scene.kind_names.is_ashore { [tone::FIELD, tone::HABITAT] } else { [tone::WATER, tone::LAND] }
    }

    /// For each pixel, the number of its patch, node or place, or NaN. It is empty where the map has none.
    pub fn region_numbers(&self) -> &[f64] {
        self.regions.as_ref().map_or(&[], |regions| regions.numbers.as_deref().unwrap_or(&self.numbers))
    }

    /// The tone that fills a region, which only a graph's nodes have.
    pub fn region_tone(&self, number: f64) -> Tone {
        let node = |network: &Network| {
            Some(network.node_tone(network.graph.nodes.get((number as usize).checked_sub(1)?)?.number))
        };
        self.network.as_ref().and_then(node).unwrap_or(tone::CLEAR)
    }

    /// Whether land, too, has a cost.
    pub fn shades_land(&self) -> bool {
        matches!(self.overlay, Overlay::Cut(_))
    }

    pub fn has(&self, ground: Ground) -> bool {
        self.grounds.contains(&ground)
    }

    pub fn shade(&self, cost: f64) -> u8 {
        self.cost_scale.as_ref().map_or(0, |scale| scale.shade(cost, tone::SHADES))
    }

    pub fn ground_tone(&self, pixel: usize) -> Tone {
        match self.grounds[pixel] {
            Ground::Water => self.first_tones()[0] + self.shade(self.costs[pixel]),
            Ground::Land => self.first_tones()[1] + self.shade(self.costs[pixel]),
            Ground::Barrier => tone::BARRIER,
            Ground::Portal => tone::PORTAL,
        }
    }

    /// The tone of one of the overlay's numbers.
    pub fn number_tone(&self, number: f64) -> Tone {
        let along = |shades| self.number_scale.as_ref().map_or(0, |scale| scale.shade(number, shades));
        match self.overlay {
            _ if number.is_nan() => tone::CLEAR,
            Overlay::Patches(_) => tone::patch(number as usize),
            Overlay::Surface { .. } if self.network.is_some() => tone::GLOW + along(tone::SHADES),
            Overlay::Surface { .. } => tone::SURFACE + along(tone::RAMP),
            Overlay::Flow { .. } => tone::SURFACE + (tone::RAMP - 1 - along(tone::RAMP)),
            overlay if overlay.is_numbered() => tone::RANK + along(tone::RAMP),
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
