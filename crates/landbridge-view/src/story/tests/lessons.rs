//! Real solvers' runs, as they are told.

use std::collections::BTreeMap;

use landbridge::{Cell, Control, Grid, Terrain, TerrainBuilder, plain};

use crate::story::*;

const METHODS: [Method; 2] = [Method::Plain, Method::Fast];

fn grid(rows: &[&[i8]]) -> Grid<'static> {
    Grid::from_rows(rows).unwrap()
}

/// A route or a cut between places runs from the first cell to the last.
fn watched(builder: TerrainBuilder, question: Question, method: Method) -> Story {
    let terrain = &builder.build(&Control::default()).unwrap();
    let recorder = Recorder::new(question, method, terrain);
    let record = |event| recorder.record(event);
    let control = &Control::default().on_event(&record);
    let (first, last) = (&(0, 0).into(), &terrain.shape().cells().last().unwrap().into());
    let cost = match (question, method) {
        (Question::Route, Method::Plain) => plain::route(terrain, first, last, control).unwrap().cost,
        (Question::Route, _) => landbridge::route(terrain, first, last, control).unwrap().cost,
        (Question::Cut, Method::Plain) => plain::cut(terrain, control).unwrap().cost,
        (Question::Cut, _) => landbridge::cut(terrain, control).unwrap().cost,
        (Question::CutBetween, Method::Plain) => plain::cut_between(terrain, first, last, 0, control).unwrap().cost,
        (Question::CutBetween, _) => landbridge::cut_between(terrain, first, last, 0, control).unwrap().cost,
        (_, Method::Plain) => Some(plain::bridge(terrain, &Default::default(), control).unwrap().cost),
        _ => Some(landbridge::bridge(terrain, &Default::default(), control).unwrap().cost),
    };
    recorder.finish(cost)
}

fn of(rows: &[&[i8]], question: Question, method: Method) -> Story {
    watched(Terrain::builder(&grid(rows)).portals("2-9".parse().unwrap()), question, method)
}

fn lines(story: &Story) -> Vec<usize> {
    story.steps.iter().map(|step| step.line).collect()
}

fn closing(story: &Story) -> &str {
    &story.steps.last().unwrap().text
}

/// The last label that each cell was given, row by row.
fn labels(story: &Story) -> BTreeMap<Cell, &str> {
    let strokes = story.steps.iter().flat_map(|step| &step.paint.strokes).filter(|stroke| !stroke.label.is_empty());
    strokes
        .flat_map(|stroke| stroke.runs.iter().flat_map(|run| run.cells()).map(|cell| (cell, &*stroke.label)))
        .collect()
}

#[test]
fn the_plain_cut_of_a_square_takes_eight_steps() {
    let story = of(&[&[1, 1], &[1, 1]], Question::Cut, Method::Plain);
    assert_eq!(lines(&story), [1, 2, 4, 4, 4, 4, 6, 7]);
    assert!(story.steps[3].text.starts_with("Take (0,1) away: its two neighbours still link up, so this cell is not"));
    assert_eq!(closing(&story), "Remove (0,1) and (1,0): 2 pieces are left, of sizes 1 and 1.");
}

#[test]
fn the_fast_cut_says_why_a_cell_is_one() {
    let story = of(&[&[1, 1, 1]], Question::Cut, Method::Fast);
    assert_eq!(lines(&story), [2, 4, 6, 7, 8]);
    assert!(story.idea.contains("a stretch is the water"));
    assert!(story.steps[2].text.starts_with("(0,1) has 2 stretches of water round it, and two belong to body 0."));
    assert_eq!(story.steps[3].text, "(0,1) alone is a cut, so the answer is 1.");
}

#[test]
fn a_bridge_is_told_by_the_method_that_ran() {
    let told = |row: &[i8], method| lines(&of(&[row], Question::Bridge, method));
    assert_eq!(told(&[1, 0, 0, 1], Method::Fast), [1, 2, 4, 4, 6, 7, 8]);
    assert_eq!(told(&[1, 0, 0, 1], Method::Plain), [1, 2, 2, 4, 5, 6]);
    assert_eq!(told(&[1, 0, 0, 1, -1], Method::Plain), [1, 2, 4, 4, 6, 7, 8]);
    assert_eq!(told(&[1, 0, 1, 0, 1, 0, 1], Method::Plain), [1, 5, 5, 5, 6]);
    assert_eq!(told(&[1, 0, 1, 0, 1, 0, 1], Method::Fast)[..5], [1, 3, 3, 3, 4]);
}

#[test]
fn three_patches_show_what_a_join_costs_at_each_junction() {
    for method in METHODS {
        let story = of(&[&[1, 0, 1], &[-1, 0, -1], &[-1, 1, -1]], Question::Bridge, method);
        assert!(story.steps.iter().any(|step| step.text.starts_with("The least sum is 2, at (0,")));
        assert_eq!([(0, 1), (1, 1)].map(|cell| labels(&story)[&cell.into()]), ["2", "3"]);
    }
}

#[test]
fn a_bridge_that_barriers_stop_is_a_failure() {
    for method in METHODS {
        assert_eq!(
            closing(&of(&[&[1, 0, 1, -1, 1]], Question::Bridge, method)),
            "The join fails: barriers keep the patches in 2 groups, {1 and 2} and {3}. Joining what can be joined costs 1."
        );
    }
}

#[test]
fn the_deque_takes_a_free_move_at_the_front_and_a_paid_one_at_the_back() {
    let story = of(&[&[1, 0], &[1, 0]], Question::Route, Method::Plain);
    let Waiting { name, entries, left_out } = story.steps[2].waiting.clone().unwrap();
    assert_eq!((name, entries, left_out), ("deque", vec![(Cell::new(1, 0), 0.0), (Cell::new(0, 1), 1.0)], 0));
    assert!(story.pseudocode.iter().all(|line| !line.contains("portal")));
}

#[test]
fn a_cell_shows_its_own_cost_though_the_search_aims_at_its_target() {
    let costs = grid(&[&[1, 3, 1, 2, 5], &[2, 9, 4, 1, 1], &[1, 1, 7, 8, 2], &[4, 2, 1, 1, 3]]);
    let least = [[1, 4, 5, 7, 12], [3, 12, 9, 8, 9], [4, 5, 12, 16, 11], [8, 7, 8, 9, 12]];
    for method in METHODS {
        let story = watched(Terrain::builder(&costs).costs_from_values(), Question::Route, method);
        assert!(labels(&story).len() >= 14);
        labels(&story).into_iter().for_each(|(cell, label)| assert_eq!(label, least[cell.row][cell.col].to_string()));
    }
}

#[test]
fn a_route_that_fails_names_its_cause() {
    for method in METHODS {
        let cause = |row: &[i8], max_jumps, range| {
            let row = grid(&[row]);
            let builder = Terrain::builder(&row).portals("2-9".parse().unwrap()).max_jumps(max_jumps).jump_range(range);
            closing(&watched(builder, Question::Route, method)).to_owned()
        };
        assert!(cause(&[1, 2, -1, 2, 3, -1, 3, 1], Some(1), None).contains("more than the 1 jump allowed"));
        assert!(cause(&[2, -1, 2, -1, 1], Some(0), None).starts_with("Barriers keep the start from the target"));
        assert!(cause(&[2, -1, 2], None, Some(1)).contains("no jumps within the range of 1"));
        assert!(cause(&[0, 0, -1], None, None).starts_with("The start or the target is a barrier"));
    }
}

#[test]
fn a_cut_between_places_ends_in_its_cells_or_says_why_there_are_none() {
    let (land, costs) = (grid(&[&[1, 1, 1, 1]]), grid(&[&[1, 5, 2, 1]]));
    let told = |method| watched(Terrain::builder(&land).costs(&costs), Question::CutBetween, method);
    assert_eq!(Vec::from_iter(labels(&told(Method::Plain)).into_values()), ["2/5", "2/2"]);
    for method in METHODS {
        assert!(closing(&told(method)).starts_with("Remove (0,2). That parts A from B, at cost 2."));
        assert!(closing(&of(&[&[1, 1]], Question::CutBetween, method)).starts_with("A and B touch"));
        assert!(closing(&of(&[&[1, 0, 1]], Question::CutBetween, method)).starts_with("No land joins A and B"));
    }
}

#[test]
fn a_label_keeps_every_digit_before_the_point() {
    assert_eq!([0.12345, 12.345, 1234.5678, 123456.0].map(painter::label), ["≈0.123", "≈12.3", "≈1235", "123456"]);
}
