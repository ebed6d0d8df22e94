//! An answer, as front ends show it.

use std::sync::Arc;

use landbridge::{Control, Layer, Message, message};
use landbridge_view::Story;
use landbridge_view::words::counted;
use serde::Serialize;
use serde_json::json;

use crate::places::Located;
use crate::questions::Report;
use crate::report::{List, Object, Plane, SHOWN, pair};
use crate::{Naming, Result, Study, lesson};

/// An answered question, with its steps if it was explained. It borrows nothing, so what needs the map takes the study.
pub struct Answer {
    pub(crate) command: &'static str,
    pub(crate) report: Arc<dyn Report>,
    pub(crate) notes: Vec<Message>,
    pub(crate) story: Option<Story>,
}

impl Answer {
    /// The name of the command that asks its question.
    pub fn command(&self) -> &'static str {
        self.command
    }

    /// False where there is no solution, and the command exits with status 1.
    pub fn is_solved(&self) -> bool {
        self.report.is_solved()
    }

    /// Whether the search was cancelled, and this is the best that it had found.
    pub fn was_interrupted(&self) -> bool {
        self.report.was_interrupted()
    }

    /// What the user should hear of, beside the answer.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// The object that `--json` prints.
    pub fn json(&self) -> Object<'_> {
        let answer = self.json_with_paths(&|path| path.to_string_lossy().into_owned());
        match &self.story {
            Some(story) => lesson::json(story).with_any("answer", answer),
            None => answer,
        }
    }

    /// The question's own keys, and the columns of their lists, for a front end that has arrays.
    pub fn fields(&self) -> Object<'_> {
        self.report.json().and(self.report.arrays())
    }

    /// The answer alone, as if it had not been explained.
    pub fn without_steps(&self) -> Self {
        Self { command: self.command, report: Arc::clone(&self.report), notes: self.notes.clone(), story: None }
    }

    /// The whole grids that it holds, by name. No question that can be explained has any.
    pub fn planes(&mut self) -> Vec<(&'static str, &mut Plane)> {
        Arc::get_mut(&mut self.report).map(|report| report.planes()).unwrap_or_default()
    }

    /// What a raster file of it holds.
    pub fn grid<'a>(&'a self, study: &'a Study) -> Box<dyn Layer + 'a> {
        self.report.grid(study)
    }

    /// What it holds instead, where that takes a search of its own. [`grid`](Self::grid) then only marks the answer.
    pub fn searched_grid(&self, study: &Study, control: &Control) -> Result<Option<&dyn Layer>> {
        self.report.searched_grid(study, &control.typed_errors().holding(study.bytes))
    }

    /// A grid that was asked for beside the main one, such as `nearest`.
    pub fn extra_grid(&self, name: &str) -> Option<&dyn Layer> {
        self.report.extra_grid(name)
    }

    /// A few lines for people.
    pub fn summary(&self, study: &Study) -> Message {
        let mut lines = Vec::from_iter(self.report.places().iter().filter_map(describe));
        if lines.len() > SHOWN {
            let more = counted(lines.len() - SHOWN, "more place");
            lines.truncate(SHOWN);
            lines.push(message!("and {more}"));
        }
        lines.extend(self.report.summary(study));
        lines.into_iter().reduce(|text, line| text.then("\n").then(line)).unwrap_or_default()
    }

    /// The pseudocode and the steps in words, if it was explained.
    pub fn steps(&self) -> Option<String> {
        self.story.as_ref().map(lesson::text)
    }

    pub(crate) fn json_with_paths<'a>(&'a self, naming: Naming<'a>) -> Object<'a> {
        self.report.json().with_any("places", places_json(self.report.places(), naming))
    }
}

/// The JSON's list of places.
pub(crate) fn places_json<'a>(places: &'a [Located], naming: Naming<'a>) -> impl Serialize + 'a {
    List(places.iter().map(move |located| {
        json!({
            "place": located.saved_source(naming),
            "name": located.saved_name(naming),
            "cell": located.first_cell().map(pair),
            "cells": located.place.count(),
        })
    }))
}

/// Where a place lies, unless its name says so.
fn describe(Located { name, place, .. }: &Located) -> Option<Message> {
    match place.single() {
        Some(cell) => (*name != cell.to_string()).then(|| message!("{name} is cell {cell}")),
        None => Some(format!("{name} is {}, from {}", counted(place.count(), "cell"), place.cells().next()?).into()),
    }
}
