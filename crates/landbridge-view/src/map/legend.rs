//! What the tones of a map mean.

use super::tone::{self, Tone};
use super::{Ground, Map, Network, Scale};
use crate::scene::Overlay;
use crate::words::{brief, rounded};

/// How many tones show a ramp that has ticks, and how many ticks it has.
const RAMP_SAMPLES: usize = 32;
const TICKS: usize = 5;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Entry {
    pub label: String,
    /// One tone, or samples of a ramp.
    pub tones: Vec<Tone>,
    /// The numbers that lie evenly along a ramp, from end to end.
    pub ticks: Vec<String>,
    pub symbol: Symbol,
}

/// The shape that an entry's tones fill.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Symbol {
    Area,
    Line,
    Dashes,
    /// A line that widens along its ramp.
    Wedge,
    Ring,
    Dot,
}

impl Symbol {
    pub fn class(self) -> &'static str {
        match self {
            Self::Area => "area",
            Self::Line => "line",
            Self::Dashes => "dashes",
            Self::Wedge => "wedge",
            Self::Ring => "ring",
            Self::Dot => "dot",
        }
    }
}

impl Entry {
    pub fn new(label: impl Into<String>, tones: impl IntoIterator<Item = Tone>) -> Self {
        Self { label: label.into(), tones: tones.into_iter().collect(), ticks: Vec::new(), symbol: Symbol::Area }
    }

    /// A ramp with the true numbers along it.
    fn scaled(name: &str, scale: &Scale, tone: impl Fn(f64) -> Tone) -> Self {
        if scale.is_flat() {
            return Self::new(format!("{name}: {}", scale.range()), [tone(scale.number_at(0.0))]);
        }
        let tones = (0..RAMP_SAMPLES).map(|at| tone(scale.number_at((at as f64 + 0.5) / RAMP_SAMPLES as f64)));
        let tick = |at: usize| match scale.number_at(at as f64 / (TICKS - 1) as f64) {
            number if number.abs() >= 1e7 || (0.0..1e-3).contains(&number) && number > 0.0 => format!("{number:.1e}"),
            number if number.abs() >= 100.0 => brief(number.round()),
            number => rounded(number, 3),
        };
        Self { ticks: (0..TICKS).map(tick).collect(), ..Self::new(name, tones) }
    }

    fn drawn_as(self, symbol: Symbol) -> Self {
        Self { symbol, ..self }
    }

    fn ramp(label: String, first: Tone, count: u8) -> Self {
        Self::new(label, (0..6).map(|sample| first + (sample * u32::from(count - 1) / 5) as u8))
    }
}

/// An entry for each thing that is on the map.
pub(crate) fn legend(map: &Map) -> Vec<Entry> {
    let mut entries = Vec::from_iter(answer(map).into_iter().chain(map.network.iter().flat_map(graph)));
    if map.scene.terrain.is_none() {
        entries.extend(map.has(Ground::Barrier).then(|| Entry::new("no data", [tone::BARRIER])));
        return entries;
    }
    let costs = map.cost_scale.as_ref().filter(|scale| !scale.is_flat());
    let shaded = |name: &str, first, costs: Option<&Scale>| match costs {
        Some(scale) if map.shades_heights => Entry::ramp(format!("height {} m", scale.range()), first, tone::SHADES),
        Some(scale) => Entry::ramp(format!("{name}, cost {}", scale.range()), first, tone::SHADES),
        None => Entry::new(name, [first]),
    };
    let [water, land] = map.first_tones();
    let grounds = [
        (Ground::Land, land, costs.filter(|_| map.shades_land())),
        (Ground::Water, water, costs),
        (Ground::Barrier, tone::BARRIER, None),
        (Ground::Portal, tone::PORTAL, None),
    ];
    let is_bare = |pixel: usize| map.overlay.is_bold() || map.network.is_some() || map.numbers[pixel].is_nan();
    for (ground, first, costs) in grounds {
        let is_seen = |pixel: usize| map.grounds[pixel] == ground && (ground == Ground::Barrier || is_bare(pixel));
        if (0..map.blocks.count()).any(is_seen) {
            let classes = map.classes.iter().filter(|class| class.ground == ground).map(|class| class.entry(map));
            let mut classes = Vec::from_iter(classes);
            if classes.is_empty() {
                classes.push(shaded(map.kind_name(ground), first, costs));
            }
            entries.extend(classes);
        }
    }
    let shows_place = (0..map.blocks.count()).any(|pixel| map.in_place[pixel] && is_bare(pixel));
    entries.extend(shows_place.then(|| Entry::new("place", [tone::PLACE])));
    if map.scene.ways.len() > 1 {
        let ends = [("start", Symbol::Ring), ("target", Symbol::Dot)];
        entries.extend(ends.map(|(name, symbol)| Entry::new(name, [tone::INK]).drawn_as(symbol)));
    }
    entries
}

fn answer(map: &Map) -> Option<Entry> {
    let scale = map.number_scale.as_ref()?;
    let name = map.overlay_name();
    Some(match map.overlay {
        Overlay::Patches(_) => Entry::new("patches", (1..=4).map(tone::patch)),
        Overlay::Flow { .. } if !scale.is_flat() => {
            Entry::scaled(&format!("{name}, by quantile"), scale, |number| map.number_tone(number))
        }
        overlay if overlay.is_numbered() => Entry::scaled(name, scale, |number| map.number_tone(number)),
        _ => Entry::new(name, [tone::ANSWER]),
    })
}

fn graph(network: &Network) -> Vec<Entry> {
    let Network { graph, link_scale, node_scale, .. } = network;
    let links = link_scale.iter().map(|scale| {
        let entry = Entry::scaled(&format!("links, by {}", graph.link_measure), scale, |it| network.link_tone(it));
        entry.drawn_as(if scale.is_flat() { Symbol::Line } else { Symbol::Wedge })
    });
    let nodes = node_scale.iter().map(|scale| {
        Entry::scaled(&format!("nodes, by {}", graph.node_measure), scale, |number| network.node_tone(number))
    });
    let kinds = [(true, "link of the spanning tree", Symbol::Line), (false, "other link", Symbol::Dashes)];
    let kinds = kinds.into_iter().filter(|kind| graph.links.iter().any(|link| link.in_tree == kind.0));
    links.chain(nodes).chain(kinds.map(|(_, name, symbol)| Entry::new(name, [tone::INK]).drawn_as(symbol))).collect()
}
