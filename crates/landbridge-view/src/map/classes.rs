//! The legend's entries for named classes, such as those of a cost table.

use std::collections::HashMap;

use landbridge::Result;

use super::legend::Entry;
use super::tone::Tone;
use super::{Ground, Map, Pool};
use crate::words::brief;

/// With more classes on the map, the legend shows the ramp of costs instead.
const MOST_CLASSES: usize = 24;

/// A class as most of its pixels show it. Burns may give the others another kind or cost.
pub(crate) struct Class {
    name: usize,
    pub ground: Ground,
    tone: Tone,
    cost: f64,
}

/// The classes that are on the map, by their kinds and then their costs. Values of one name and cost are one class.
pub(super) fn on_map(map: &Map) -> Result<Vec<Class>> {
    let named = &map.scene.classes;
    if named.is_empty() || map.shades_heights || map.scene.terrain.is_none() {
        return Ok(Vec::new());
    }
    let position_of = HashMap::<_, _>::from_iter(named.iter().zip(0..).map(|((value, _), at)| (value.to_bits(), at)));
    // For each class and tone, how many pixels have them, and one of those.
    let mut seen = HashMap::<(usize, Tone), (usize, usize)>::new();
    let (values, mut pixel) = (map.blocks.sample(map.scene.values, Pool::Corner)?, 0);
    for same in values.chunk_by(|a, b| a == b) {
        if let Some(&name) = position_of.get(&same[0].to_bits()) {
            seen.entry((name, map.ground_tone(pixel))).or_insert((0, pixel)).0 += same.len();
        }
        pixel += same.len();
    }
    let mut seen = Vec::from_iter(seen);
    seen.sort_unstable_by_key(|&((name, tone), (count, _))| (name, std::cmp::Reverse(count), tone));
    seen.dedup_by_key(|((name, _), _)| *name);
    let class = |((name, tone), (_, pixel))| Class { name, ground: map.grounds[pixel], tone, cost: map.costs[pixel] };
    let mut classes: Vec<Class> = seen.into_iter().map(class).collect();
    let rank = |class: &Class| if class.ground == Ground::Land { 0 } else { 1 + class.ground as u8 };
    classes.sort_by(|a, b| rank(a).cmp(&rank(b)).then(a.cost.total_cmp(&b.cost)));
    classes.dedup_by(|a, b| named[a.name].1 == named[b.name].1 && a.tone == b.tone);
    Ok(if classes.len() <= MOST_CLASSES { classes } else { Vec::new() })
}

impl Class {
    pub fn entry(&self, map: &Map) -> Entry {
        let name = &map.scene.classes[self.name].1;
        let label = match self.cost.is_nan() {
            true => format!("{name} ({})", map.kind_name(self.ground)),
            false => format!("{name}, cost {}", brief(self.cost)),
        };
        Entry::new(label, [self.tone])
    }
}
