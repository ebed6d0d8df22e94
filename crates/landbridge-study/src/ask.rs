//! The boundary that every front end crosses: a question in, an answer out.

use std::sync::{Mutex, PoisonError};

use landbridge::{Control, Pathfinder, Place, Route, Setting};
use landbridge_view::Recorder;

use crate::questions::{Asking, FindRoute};
use crate::{Answer, Method, Question, Result, Study, refuse};

/// The memory that a study's routes keep from one question to the next. Threads that route at once take one each.
#[derive(Default)]
pub struct Routers(Mutex<Vec<Pathfinder>>);

impl Study<'_> {
    /// Answers a question.
    pub fn ask(&self, question: &Question, control: &Control) -> Result<Answer> {
        self.answer(question, Asking::new(self, control))
    }

    /// The same, with the memory that earlier routes left.
    pub fn ask_again(&self, question: &Question, routers: &Routers, control: &Control) -> Result<Answer> {
        let idle = || routers.0.lock().unwrap_or_else(PoisonError::into_inner);
        let find_route: FindRoute = &|from: &Place, to: &Place, control: &Control| {
            let (mut pathfinder, mut route) = (idle().pop().unwrap_or_default(), Route::default());
            pathfinder.route_into(&self.terrain, from, to, &mut route, control)?;
            idle().push(pathfinder);
            Ok(route)
        };
        self.answer(question, Asking { router: Some(find_route), ..Asking::new(self, control) })
    }

    /// Answers a question while listening to its solver, so that the answer has its steps.
    pub fn explain(&self, question: &Question, method: Method, control: &Control) -> Result<Answer> {
        let lesson = question.module().lesson()?;
        if self.map.options().elevation.is_some() {
            refuse!("explain has no steps for slopes; leave ", Setting::new("elevation"), " out");
        } else if self.map.options().shortcuts.is_some() {
            refuse!("explain has no steps for shortcuts; leave ", Setting::new("shortcuts"), " out");
        } else if self.terrain.moves().brush.is_wide() && matches!(question, Question::Route(_) | Question::Bridge(_)) {
            refuse!("explain has no steps for a wide path; leave ", Setting::new("width"), " out");
        }
        let recorder = Recorder::new(lesson, method, &self.terrain);
        let record = |event| recorder.record(event);
        let asking = Asking::new(self, control);
        let mut answer =
            self.answer(question, Asking { method, control: asking.control.on_event(&record), ..asking })?;
        answer.story = Some(recorder.finish(answer.report.cost()));
        Ok(answer)
    }

    fn answer(&self, question: &Question, asking: Asking) -> Result<Answer> {
        question.check_terrain(self)?;
        let by_cells = self.terrain_by_cells(question);
        let mut asking = Asking { terrain: by_cells.as_ref().unwrap_or(asking.terrain), ..asking };
        let report = question.module().ask(&mut asking)?;
        let mut notes = self.notes.clone();
        notes.extend(question.unused_options(self.map.options()));
        notes.extend(asking.places.notes());
        notes.extend(asking.notes);
        Ok(Answer { command: question.module().command(), report: report.into(), notes, story: None })
    }
}
