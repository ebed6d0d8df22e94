//! The data that a page's script reads. `web/payload.d.ts` describes it from the other side.

use landbridge::{Cell, Corners, Result};
use serde::Serialize;

use super::graph::{GraphPayload, RegionsPayload};
use super::pack::Integers;
use super::plane::{Packed, Plane, pack_within};
use crate::map::tone::{self, Rgba, Theme, Tone};
use crate::map::{self, Geography, Ground, Map, Pool};
use crate::scene::Overlay;
use crate::story::{Story, Style, Waiting};
use crate::words::{marked_if_rounded, rounded};

const IN_PLACE: u32 = 4;
const MAX_CLASSES: usize = 2000;
/// Few, so that several cells of a queue fit on a phone.
const QUEUE_DIGITS: usize = 4;

pub(super) type Point = [usize; 2];

pub(super) fn point(cell: Cell) -> Point {
    [cell.row, cell.col]
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct MapPayload<'a> {
    rows: usize,
    cols: usize,
    block: usize,
    transform: Option<[f64; 6]>,
    geography: Geography,
    kind_names: [&'a str; 4],
    classes: &'a [(f64, String)],
    #[serde(flatten)]
    colours: ColourPayload,
    classified: bool,
    diagonals: bool,
    barrier_corners: u8,
    shade_land: bool,
    shade_heights: bool,
    kinds: Integers,
    values: Packed,
    costs: Option<Packed>,
    overlay: Option<OverlayPayload<'a>>,
    pins: Vec<Pin<'a>>,
    rings: Vec<Point>,
    jumps: Vec<[Point; 2]>,
    ends: Vec<[Point; 2]>,
    regions: Option<RegionsPayload<'a>>,
    graph: Option<GraphPayload<'a>>,
}

/// The palettes of both themes, and the tones that scripts ask for by name.
#[derive(Serialize)]
pub struct ColourPayload {
    palettes: Palettes,
    tones: tone::Named,
}

impl Default for ColourPayload {
    fn default() -> Self {
        let palettes = Palettes { light: Theme::Light.palette(), dark: Theme::Dark.palette() };
        Self { palettes, tones: tone::NAMED }
    }
}

#[derive(Serialize)]
struct Palettes {
    light: Vec<Rgba>,
    dark: Vec<Rgba>,
}

#[derive(Serialize)]
struct OverlayPayload<'a> {
    name: &'a str,
    bold: bool,
    numbered: bool,
    removes: bool,
    plane: Packed,
}

#[derive(Serialize)]
struct Pin<'a> {
    label: &'a str,
    cell: Point,
}

impl<'a> MapPayload<'a> {
    /// Its planes take at most about `budget` bytes.
    pub fn new(map: &Map<'a>, budget: usize) -> Result<Self> {
        let scene = map.scene;
        let blocks = map.blocks;
        let overlay = map.overlay;
        let kinds =
            map.grounds.iter().zip(&map.in_place).map(|(&ground, &held)| ground as u32 + IN_PLACE * u32::from(held));
        let kinds = Integers::new(kinds.collect(), false);

        let shade = |cost| map.shade(cost);
        let number_tone = |number| map.number_tone(number);
        let region_tone = |number| map.region_tone(number);
        let values = blocks.sample(scene.values, Pool::Corner)?;
        let own_costs = map.costs.iter().zip(&values).any(|(cost, value)| !cost.is_nan() && cost != value);
        let mut planes = vec![Plane::new(&values, &shade)];
        drop(values);
        planes.extend(own_costs.then(|| Plane::new(&map.costs, &shade)));
        let own_regions = map.regions.as_ref().and_then(|regions| regions.numbers.as_ref());
        planes.extend(own_regions.map(|numbers| Plane::new(numbers, &region_tone)));
        planes.extend(map.number_scale.as_ref().map(|_| Plane::new(&map.numbers, &number_tone)));
        let graph = map.network.as_ref().map(GraphPayload::new);
        let regions = RegionsPayload::of(map);
        let spent = kinds.data.len()
            + graph.as_ref().map_or(0, GraphPayload::size)
            + regions.as_ref().map_or(0, RegionsPayload::size);
        let mut packed = pack_within(&planes, budget.saturating_sub(spent)).into_iter();

        let mut colours = ColourPayload::default();
        [colours.tones.water, colours.tones.land] = map.first_tones();
        Ok(Self {
            rows: blocks.shape.rows(),
            cols: blocks.shape.cols(),
            block: blocks.side,
            transform: scene.transform.filter(|transform| transform.iter().all(|term| term.is_finite())),
            geography: Geography::of(scene),
            kind_names: [Ground::Water, Ground::Land, Ground::Barrier, Ground::Portal].map(|it| map.kind_name(it)),
            classes: &scene.classes[..scene.classes.len().min(MAX_CLASSES)],
            colours,
            classified: scene.terrain.is_some(),
            diagonals: scene.terrain.is_some_and(|terrain| terrain.moves().neighbours.count() > 4),
            barrier_corners: match scene.terrain.map(|terrain| terrain.moves().corners) {
                Some(Corners::Squeeze) => 2,
                Some(Corners::Avoid) => 0,
                _ => 1,
            },
            shade_land: map.shades_land(),
            shade_heights: map.shades_heights,
            kinds,
            values: packed.next().expect("the values come first"),
            costs: if own_costs { packed.next() } else { None },
            regions: regions.map(|regions| regions.with_plane(own_regions.and_then(|_| packed.next()))),
            graph,
            overlay: packed.next().map(|plane| OverlayPayload {
                name: map.overlay_name(),
                bold: overlay.is_bold(),
                numbered: overlay.is_numbered(),
                removes: matches!(overlay, Overlay::Cut(_)),
                plane,
            }),
            pins: map::pins(scene).map(|(label, cell)| Pin { label, cell: point(cell) }).collect(),
            rings: map::rings(scene).into_iter().map(point).collect(),
            ends: map::way_ends(scene).into_iter().map(|ends| ends.map(point)).collect(),
            jumps: map::jumps(scene).into_iter().map(|ends| ends.map(point)).collect(),
        })
    }

    pub fn is_exact(&self) -> bool {
        let overlay = self.overlay.as_ref().map(|overlay| &overlay.plane);
        [Some(&self.values), self.costs.as_ref(), overlay].into_iter().flatten().all(Packed::is_exact)
    }
}

#[derive(Serialize)]
pub(super) struct StoryPayload<'a> {
    grain: u32,
    rows: Integers,
    starts: Integers,
    lengths: Integers,
    steps: Vec<StepPayload<'a>>,
}

#[derive(Serialize)]
struct StepPayload<'a> {
    line: usize,
    wipes: &'a [Tone],
    strokes: Vec<StrokePayload<'a>>,
    pieces: bool,
    arcs: Vec<[Point; 2]>,
    waiting: Option<WaitingPayload>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WaitingPayload {
    entries: Vec<(Point, String)>,
    left_out: usize,
}

impl WaitingPayload {
    fn new(waiting: &Waiting) -> Self {
        let entries = waiting
            .entries
            .iter()
            .map(|&(cell, cost)| (point(cell), marked_if_rounded(rounded(cost, QUEUE_DIGITS), cost)));
        Self { entries: entries.collect(), left_out: waiting.left_out }
    }
}

#[derive(Serialize)]
struct StrokePayload<'a> {
    #[serde(flatten)]
    style: Style,
    runs: usize,
    label: &'a str,
}

impl<'a> StoryPayload<'a> {
    pub fn new(story: &'a Story) -> Self {
        let runs = || story.steps.iter().flat_map(|step| &step.paint.strokes).flat_map(|stroke| &stroke.runs);
        let steps = story.steps.iter().map(|step| StepPayload {
            line: step.line,
            wipes: &step.paint.wipes,
            strokes: (step.paint.strokes.iter())
                .map(|stroke| StrokePayload { style: stroke.style, runs: stroke.runs.len(), label: &stroke.label })
                .collect(),
            pieces: step.paint.pieces,
            arcs: step.paint.arcs.iter().map(|ends| ends.map(point)).collect(),
            waiting: step.waiting.as_ref().map(WaitingPayload::new),
        });
        Self {
            grain: story.grain,
            rows: Integers::new(runs().map(|run| run.row).collect(), true),
            starts: Integers::new(runs().map(|run| run.start).collect(), true),
            lengths: Integers::new(runs().map(|run| run.end - run.start).collect(), false),
            steps: steps.collect(),
        }
    }

    /// The bytes that its runs take.
    pub fn size(&self) -> usize {
        self.rows.data.len() + self.starts.data.len() + self.lengths.data.len()
    }
}
