//! Keeping a run's events within a budget, as they come.
//!
//! Each event starts as a step. Past the budget of steps, the lightest neighbours are merged, those of one stage
//! first. Past the budget of runs, all paint is redrawn in blocks twice as wide. So memory does not grow with the run.

use std::sync::{Mutex, PoisonError};

use landbridge::{Algorithm, Control, Detail, Event, Terrain};

use super::fact::{Fact, Topic};
use super::narrator::{Narrator, in_general, narrator, sum_up};
use super::paint::Paint;
use super::painter::{self, Painter};
use super::{Method, Question, Step, Story, Waiting, methods};

/// The most runs of cells in all steps together. One packs to at most about 6 bytes.
pub(super) const MAX_RUNS: usize = if cfg!(test) { 200 } else { 500_000 };
/// So many steps at the end are never merged: they give the answer.
const KEPT: usize = 4;
/// A run of more events has too many to a step for its cells to show their costs.
const MAX_LABELLED_EVENTS: usize = 20 * Story::MAX_STEPS;

/// Listens to a solver through [`Control::on_event`](landbridge::Control::on_event), and ends as a [`Story`].
///
/// It holds at most [`Story::MAX_STEPS`] steps and about 50 MB, beside the event in hand.
///
/// ```
/// use landbridge::{Event, Grid, Terrain};
/// use landbridge_view::{Method, Question, Recorder};
///
/// let grid = Grid::from_rows(&[[1, 0, 1]])?;
/// let terrain = Terrain::new(&grid)?;
/// let recorder = Recorder::new(Question::Cut, Method::Fast, &terrain);
/// recorder.record(Event::Counted { patches: 2 });
/// assert_eq!(recorder.finish(Some(0.0)).steps[0].text, "The land has 2 patches.");
/// # Ok::<(), landbridge::Error>(())
/// ```
#[derive(Debug)]
pub struct Recorder<'a>(Mutex<Tape<'a>>);

impl<'a> Recorder<'a> {
    /// A recorder for one run on this terrain.
    pub fn new(question: Question, method: Method, terrain: &'a Terrain<'a>) -> Self {
        Self(Mutex::new(Tape {
            question,
            method,
            terrain,
            algorithm: None,
            narrator: narrator(question, method, terrain),
            drafts: Vec::new(),
            events: 0,
            grain: 1,
            runs: 0,
        }))
    }

    /// Takes the next event.
    pub fn record(&self, event: Event) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).record(&event);
    }

    /// Ends the story, for an answer of this cost; `None` if there is no solution. It has at least one step.
    pub fn finish(self, cost: Option<f64>) -> Story {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).finish(cost)
    }
}

#[derive(Debug)]
struct Tape<'a> {
    question: Question,
    method: Method,
    terrain: &'a Terrain<'a>,
    algorithm: Option<Algorithm>,
    narrator: Box<dyn Narrator + 'a>,
    drafts: Vec<Draft>,
    events: usize,
    grain: u32,
    /// At least as many as the drafts hold.
    runs: usize,
}

/// A step that may yet be merged.
#[derive(Debug)]
struct Draft {
    /// One for each topic, in the order that they came.
    facts: Vec<Fact>,
    events: usize,
    /// The sentence of a step that is one event.
    text: Option<String>,
    waiting: Option<Waiting>,
    paint: Paint,
}

impl Draft {
    fn family(&self) -> Topic {
        self.facts[0].topic.family()
    }

    fn absorb(&mut self, next: Self) {
        for later in next.facts {
            match self.facts.iter_mut().find(|fact| fact.topic == later.topic) {
                Some(fact) => fact.absorb(later),
                None => self.facts.push(later),
            }
        }
        self.events += next.events;
        self.text = None;
        self.waiting = next.waiting;
        self.paint.absorb(next.paint);
    }
}

impl Tape<'_> {
    fn record(&mut self, event: &Event) {
        self.narrator.note(event);
        let Some(fact) = Fact::of(event) else { return self.annotate(event) };
        self.events += 1;
        // A search may report millions of frontiers, and words for each would take most of the time.
        let worded = self.events < 2 * Story::MAX_STEPS || fact.topic.family() != Topic::Paid;
        let labelled = self.events < MAX_LABELLED_EVENTS;
        let mut paint = Painter { terrain: self.terrain, algorithm: self.algorithm, labelled }.paint(event);
        paint.tidy(self.grain);
        self.runs += paint.runs();
        let text = worded.then(|| self.narrator.tell(event).unwrap_or_else(|| in_general(event)));
        self.drafts.push(Draft { facts: vec![fact], events: 1, text, waiting: None, paint });
        // One step is left for the closing sentence.
        if self.drafts.len() >= Story::MAX_STEPS {
            self.merge_two();
        }
        if self.runs > 4 * MAX_RUNS {
            self.fit_runs();
        }
    }

    /// Takes in an event that is no step of its own.
    fn annotate(&mut self, event: &Event) {
        match (event, self.drafts.last_mut()) {
            (Event::Detail(Detail::Chose(algorithm)), _) => self.algorithm = Some(*algorithm),
            (Event::Detail(Detail::Waiting { first, count }), Some(draft)) => {
                let name = if self.algorithm == Some(Algorithm::Deque) { "deque" } else { "priority queue" };
                draft.waiting = Some(Waiting { name, entries: first.clone(), left_out: count - first.len() });
            }
            _ => {}
        }
    }

    fn merge_two(&mut self) {
        let usual = self.events.div_ceil(Story::MAX_STEPS);
        let weight = |index: usize| {
            let (first, second) = (&self.drafts[index - 1], &self.drafts[index]);
            first.events + second.events + if first.family() == second.family() { 0 } else { 4 * usual }
        };
        // Most events join the step that is being filled, with no search.
        let newest = self.drafts.len() - KEPT - 1;
        let lightest = || (1..=newest).rev().min_by_key(|&index| weight(index)).unwrap_or(newest);
        let index = if weight(newest) <= usual { newest } else { lightest() };
        let second = self.drafts.remove(index);
        self.drafts[index - 1].absorb(second);
    }

    fn fit_runs(&mut self) {
        if self.runs > MAX_RUNS {
            // Cells of different costs then join in one run, which may spare the blocks.
            self.drafts.iter_mut().filter(|draft| draft.events > 1).for_each(|draft| draft.paint.drop_labels());
        }
        let mut factor = 1;
        loop {
            self.drafts.iter_mut().for_each(|draft| draft.paint.tidy(factor));
            self.grain *= factor;
            self.runs = self.drafts.iter().map(|draft| draft.paint.runs()).sum();
            if self.runs <= MAX_RUNS || self.grain >= 1 << 30 {
                return;
            }
            factor = 2;
        }
    }

    /// Shows the patches where they are counted, for a solver that speaks of them by number but floods none.
    fn show_patches(&mut self) {
        let Some(draft) = self.drafts.iter_mut().find(|draft| draft.facts[0].topic == Topic::Counted) else { return };
        let land = self.terrain.land();
        if land.runs().nth(MAX_RUNS / 2).is_none()
            && let Ok(patches) = landbridge::patches(self.terrain, &Control::default())
        {
            let mut paint = painter::numbered(&patches);
            paint.tidy(self.grain);
            draft.paint.strokes.splice(..0, paint.strokes);
        }
    }

    fn finish(mut self, cost: Option<f64>) -> Story {
        let topics: Vec<Topic> = self.drafts.iter().flat_map(|draft| &draft.facts).map(|fact| fact.topic).collect();
        if !topics.contains(&Topic::Flooded) {
            self.show_patches();
        }
        self.fit_runs();
        let listing = methods::listing(self.question, self.method, self.algorithm, self.terrain, &topics);
        let mut seen = Vec::new();
        let step = |draft: Draft| {
            // A merged step stands at the line that ran most.
            let main = draft.facts.iter().max_by_key(|fact| fact.events).map_or(Topic::End, |fact| fact.topic);
            let line = listing.line_of(main, seen.contains(&main));
            seen.push(main);
            let summed = || draft.facts.iter().map(|&fact| sum_up(self.question, fact)).collect::<Vec<_>>().join(" ");
            Step { line, text: draft.text.unwrap_or_else(summed), waiting: draft.waiting, paint: draft.paint }
        };
        let mut steps: Vec<Step> = self.drafts.into_iter().map(step).collect();
        if !matches!(topics.last(), Some(Topic::Removed | Topic::Separated | Topic::Traced)) || cost.is_none() {
            steps.push(Step {
                line: listing.line_of(Topic::End, false),
                text: self.narrator.close(cost),
                waiting: None,
                paint: Paint::default(),
            });
        }
        Story {
            method: listing.name,
            pseudocode: listing.lines.iter().map(|&(line, _)| line).collect(),
            idea: listing.idea,
            time: listing.time,
            space: listing.space,
            steps,
            events: self.events,
            grain: self.grain,
            question: self.question,
        }
    }
}
