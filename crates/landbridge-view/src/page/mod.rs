//! The two pages. Each is one file, made of a template, the scripts and styles in `web/`, and packed data.

mod curve;
mod graph;
mod pack;
mod payload;
mod plane;
mod tables;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use askama::Template;
use curve::CurveDrawing;
use landbridge::{Error, Result};
pub use payload::ColourPayload;
use payload::{MapPayload, StoryPayload};
use tables::TablesPayload;

use crate::map::legend::{Entry, legend};
use crate::map::tone::{Theme, Tone};
use crate::map::{Blocks, Geography, Map};
use crate::scene::Scene;
use crate::story::Story;
use crate::table::Table;

/// A map of more cells is scaled down.
const MAX_PIXELS: usize = if cfg!(test) { 1 << 14 } else { 1 << 24 };
/// The bytes of packed data for a map of up to [`BUDGET_PIXELS`]. A larger one has more, in proportion.
const BUDGET: usize = if cfg!(test) { 16_000 } else { 8_400_000 };
const BUDGET_PIXELS: usize = if cfg!(test) { 10_000 } else { 6_000_000 };
/// Steps a second.
const SPEEDS: [f64; 6] = [0.5, 1.0, 2.0, 5.0, 15.0, 40.0];
/// The sentence of most letters may not be the one of most lines.
const MEASURED_SENTENCES: usize = 20;

macro_rules! web {
    ($($file:literal),*) => { [$(include_str!(concat!("../../web/", $file))),*] };
}

/// A page that shows the scene, to pan and zoom. It opens from disk and makes no request.
///
/// Up to 2²⁴ cells are shown singly; a larger map is scaled down, and the page says so. Up to 6 million cells take
/// under 10 MB, and numbers that would not fit are given as ranges. Time and memory are about linear in the cells shown.
///
/// ```
/// let grid = landbridge::Grid::from_rows(&[[1, 0, 1]])?;
/// let page = landbridge_view::report(&landbridge_view::Scene::new(&grid, None))?;
/// assert!(page.contains("<canvas"));
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn report(scene: &Scene) -> Result<String> {
    let tables = Vec::from_iter(scene.tables());
    let rows = TablesPayload::new(&tables);
    let mut frame = Frame::new(scene, rows.size())?;
    frame.styles.extend(web!("report.css"));
    frame.scripts.extend(web!(
        "draw-network.js",
        "draw-names.js",
        "draw-surround.js",
        "cursor.js",
        "printing.js",
        "stages.js",
        "parts.js",
        "tables.js",
        "report-view.js",
        "report.js"
    ));
    frame.notes.insert(0, Geography::of(scene).in_words(scene) + ".");
    let curve = scene.curve.as_ref().filter(|curve| curve.stages() > 0 && !tables.is_empty()).map(CurveDrawing::new);
    render(&ReportPage { frame, curve, tables, rows })
}

/// A page that replays a story on the scene's map, and ends on its overlay. It has the limits of a [`report`].
///
/// ```
/// use landbridge::{Control, Grid, Terrain, cut};
/// use landbridge_view::{Method, Overlay, Question, Recorder, Scene, steps_page};
///
/// let grid = Grid::from_rows(&[[1, 1, 1]])?;
/// let terrain = Terrain::new(&grid)?;
/// let recorder = Recorder::new(Question::Cut, Method::Fast, &terrain);
/// let found = cut(&terrain, &Control::default().on_event(&|event| recorder.record(event)))?;
/// let mut scene = Scene::new(&grid, Some(&terrain));
/// scene.overlay = Overlay::Cut(&found.cells);
/// assert!(steps_page(&recorder.finish(found.cost), &scene)?.contains("<canvas"));
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn steps_page(story: &Story, scene: &Scene) -> Result<String> {
    let replay = StoryPayload::new(story);
    let mut frame = Frame::new(scene, replay.size())?;
    frame.styles.extend(web!("steps.css"));
    frame.scripts.extend(web!("replay.js", "player.js", "waiting.js", "steps.js"));
    frame.legend.extend(story.legend());
    render(&StepsPage { frame, story, replay })
}

fn render(page: &impl Template) -> Result<String> {
    page.render().map_err(|error| Error::Input(format!("cannot make the page: {error}")))
}

/// What both pages have.
struct Frame<'a> {
    scene: &'a Scene<'a>,
    map: MapPayload<'a>,
    legend: Vec<Entry>,
    notes: Vec<String>,
    styles: Vec<&'static str>,
    scripts: Vec<&'static str>,
}

impl<'a> Frame<'a> {
    /// `spent` bytes of the budget are gone already.
    fn new(scene: &'a Scene<'a>, spent: usize) -> Result<Self> {
        let blocks = Blocks::at_most(scene.values.shape(), MAX_PIXELS);
        let map = Map::new(scene, blocks)?;
        let budget = (BUDGET as f64 * (blocks.count() as f64 / BUDGET_PIXELS as f64).max(1.0)) as usize;
        let payload = MapPayload::new(&map, budget.saturating_sub(spent))?;
        let mut notes = Vec::new();
        if blocks.side > 1 {
            notes.push(format!(
                "This map is past a page's limit of {MAX_PIXELS} cells. Each square stands for {0} by {0} cells: it \
                 shows the ground of the first, and the answer if any of them is in it.",
                blocks.side
            ));
        }
        if !payload.is_exact() {
            notes.push("To keep the page small, some numbers are given as the range that holds them.".into());
        }
        let scripts = web!(
            "dom.js",
            "unpack.js",
            "ground.js",
            "camera.js",
            "gestures.js",
            "colours.js",
            "draw-cells.js",
            "draw-graph.js",
            "draw-marks.js",
            "map.js"
        );
        Ok(Self {
            scene,
            map: payload,
            legend: legend(&map),
            notes,
            styles: web!("page.css").into(),
            scripts: scripts.into(),
        })
    }

    fn css(&self, tone: &Tone) -> String {
        let [light, dark] = [Theme::Light, Theme::Dark].map(|theme| u32::from_be_bytes(theme.colour(*tone)));
        format!("light-dark(#{light:08x},#{dark:08x})")
    }
}

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    frame: Frame<'a>,
    curve: Option<CurveDrawing>,
    tables: Vec<&'a Table>,
    rows: TablesPayload<'a>,
}

#[derive(Template)]
#[template(path = "steps.html")]
struct StepsPage<'a> {
    frame: Frame<'a>,
    story: &'a Story,
    replay: StoryPayload<'a>,
}

impl StepsPage<'_> {
    /// Each line of pseudocode, with its indent apart so that a wrapped line keeps it.
    fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.story.pseudocode.iter().map(|line| (line.len() - line.trim_start().len(), line.trim_start()))
    }

    /// What the search's queue is called, if any step shows it.
    fn queue_name(&self) -> Option<&str> {
        self.story.steps.iter().find_map(|step| Some(step.waiting.as_ref()?.name))
    }

    /// The page keeps room for these, so that every sentence is whole and the buttons stay where they are.
    fn longest_sentences(&self) -> Vec<&str> {
        let mut sentences = Vec::from_iter(self.story.steps.iter().map(|step| step.text.as_str()));
        sentences.sort_by_key(|sentence| Reverse(sentence.len()));
        sentences.truncate(MEASURED_SENTENCES);
        sentences
    }

    /// Each speed, and whether it is the one to start at: the slowest, from 1, that ends within half a minute.
    fn speeds(&self) -> impl Iterator<Item = (f64, bool)> {
        let enough = (self.story.steps.len() as f64 / 30.0).max(1.0);
        let first = SPEEDS.into_iter().find(|&speed| speed >= enough);
        SPEEDS.into_iter().map(move |speed| (speed, Some(speed) == first))
    }
}
