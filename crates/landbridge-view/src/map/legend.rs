//! What the tones of a map mean.

use super::tone::{self, Tone};
use super::{Ground, Map};
use crate::scene::Overlay;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Entry {
    pub label: String,
    /// One tone, or samples of a ramp.
    pub tones: Vec<Tone>,
}

impl Entry {
    pub fn new(label: impl Into<String>, tones: impl IntoIterator<Item = Tone>) -> Self {
        Self { label: label.into(), tones: tones.into_iter().collect() }
    }

    fn ramp(label: String, first: Tone, count: u8) -> Self {
        Self::new(label, (0..6).map(|sample| first + (sample * u32::from(count - 1) / 5) as u8))
    }
}

/// An entry for each thing that is on the map.
pub(crate) fn legend(map: &Map) -> Vec<Entry> {
    let mut entries = Vec::from_iter(answer(map));
    if map.scene.terrain.is_none() {
        entries.extend(map.has(Ground::Barrier).then(|| Entry::new("no data", [tone::BARRIER])));
        return entries;
    }
    let costs = map.cost_scale.filter(|scale| !scale.is_flat());
    let shaded = |name: &str, first, costs: Option<super::Scale>| match costs {
        Some(scale) if map.shades_heights => Entry::ramp(format!("height {} m", scale.range()), first, tone::SHADES),
        Some(scale) => Entry::ramp(format!("{name}, cost {}", scale.range()), first, tone::SHADES),
        None => Entry::new(name, [first]),
    };
    let grounds = [
        (Ground::Land, shaded("land", tone::LAND, costs.filter(|_| map.shades_land()))),
        (Ground::Water, shaded("water", tone::WATER, costs)),
        (Ground::Barrier, Entry::new("barrier", [tone::BARRIER])),
        (Ground::Portal, Entry::new("portal", [tone::PORTAL])),
    ];
    entries.extend(grounds.into_iter().filter(|&(ground, _)| map.has(ground)).map(|(_, entry)| entry));
    entries.extend((!map.scene.places.is_empty()).then(|| Entry::new("place", [tone::PLACE])));
    entries
}

fn answer(map: &Map) -> Option<Entry> {
    let scale = map.number_scale?;
    let name = map.overlay.name();
    let ramp = |first| {
        let label = format!("{name}: {}", scale.range());
        if scale.is_flat() { Entry::new(label, [first]) } else { Entry::ramp(label, first, tone::RAMP) }
    };
    Some(match map.overlay {
        Overlay::Patches(_) => Entry::new("patches", (1..=4).map(tone::patch)),
        Overlay::Surface { .. } => ramp(tone::SURFACE),
        overlay if overlay.is_numbered() => ramp(tone::RANK),
        _ => Entry::new(name, [tone::ANSWER]),
    })
}
