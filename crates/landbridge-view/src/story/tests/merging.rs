//! Keeping a run within its budgets.

use landbridge::{Cell, Event, Grid, Terrain};

use crate::story::painter::Painter;
use crate::story::*;

fn told(question: Question, events: impl IntoIterator<Item = Event>, cost: Option<f64>) -> Story {
    let grid = Grid::from_rows(&[[0]]).unwrap();
    let terrain = Terrain::new(&grid).unwrap();
    let recorder = Recorder::new(question, Method::Plain, &terrain);
    events.into_iter().for_each(|event| recorder.record(event));
    recorder.finish(cost)
}

fn ring(cost: usize, cells: impl IntoIterator<Item = (usize, usize)>) -> Event {
    Event::Frontier { cost: cost as f64, free: false, cells: cells.into_iter().map(Cell::from).collect() }
}

#[test]
fn a_run_with_no_events_has_a_step() {
    let story = told(Question::Route, [], None);
    assert_eq!((story.steps.len(), story.steps[0].line), (1, story.pseudocode.len()));
    assert!(story.steps[0].text.contains("no route"));
}

#[test]
fn events_within_the_budget_are_a_step_each() {
    let story = told(Question::Route, (1..Story::MAX_STEPS).map(|cost| ring(cost, [(0, cost)])), None);
    assert_eq!((story.steps.len(), story.merging()), (Story::MAX_STEPS, None));
    assert_eq!(
        story.steps[2].text,
        "The search reaches (0,3). Nothing that waits is cheaper, so its cost of 3 is final."
    );
}

#[test]
fn a_long_run_is_merged_evenly_and_loses_no_cell() {
    let ending = [Event::Touched { cell: Cell::new(0, 0), cost: 999.0 }, Event::TracedBack { path: vec![] }];
    let rings = (0..1000).map(|cost| ring(cost, [(0, cost)]));
    let story =
        told(Question::Route, [Event::Counted { patches: 2 }].into_iter().chain(rings).chain(ending), Some(9.0));
    assert_eq!(story.steps.len(), Story::MAX_STEPS - 1);
    assert_eq!(story.steps[0].text, "The land has 2 patches.");
    assert!(story.steps[story.steps.len() - 2].text.starts_with("The search has taken the target"));

    let mut next = 0;
    for step in &story.steps[1..story.steps.len() - 4] {
        let painted = |stroke: &paint::Stroke| {
            let cols = Vec::from_iter(stroke.runs.iter().flat_map(|run| run.cols()));
            assert!(stroke.label.is_empty() || cols == [stroke.label.parse::<usize>().unwrap()]);
            cols
        };
        let mut cols = Vec::from_iter(step.paint.strokes.iter().flat_map(painted));
        cols.sort_unstable();
        let cells = cols.len();
        assert!(cols.into_iter().eq(next..next + cells) && cells < 200);
        assert_eq!(step.text, format!("At cost {next} to {}, the search reaches {cells} cells.", next + cells - 1));
        next += cells;
    }
    assert_eq!(next, 998);
}

#[test]
fn scattered_cells_are_painted_in_blocks() {
    let rings = (0..60).map(|row| ring(row, (0..50).map(move |col| (row, 3 * col))));
    let story = told(Question::Route, rings, None);
    assert!(story.steps.iter().flat_map(|step| &step.paint.strokes).all(|stroke| stroke.label.is_empty()));
    assert!(story.steps.iter().map(|step| step.paint.runs()).sum::<usize>() <= recorder::MAX_RUNS);
    assert!(
        story
            .merging()
            .unwrap()
            .contains("60 events are merged to a budget of 20 steps. Steps are drawn in blocks of 4")
    );
}

#[test]
fn a_cheaper_join_rubs_out_the_links_merged_with_it() {
    let grid = Grid::from_rows(&[[0]]).unwrap();
    let painter = Painter { terrain: &Terrain::new(&grid).unwrap(), algorithm: None, labelled: true };
    let mut paint = painter.paint(&Event::Linked { patches: vec![1, 2], cells: vec![Cell::new(0, 0)], cost: 2.0 });
    let improved = painter.paint(&Event::Improved { cells: vec![Cell::new(5, 5)], cost: 1.0 });
    paint.absorb(improved.clone());
    assert_eq!(paint, improved);
}
