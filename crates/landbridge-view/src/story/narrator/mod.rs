//! A sentence for each event, with its reason. Each question has a narrator of its own.

mod between;
mod bridge;
mod merged;
mod phrases;
mod route;
mod split;

use std::fmt::Debug;

use landbridge::{Event, Terrain};
pub(super) use merged::sum_up;
pub(super) use phrases::in_general;

use super::{Method, Question};

/// Tells one run, and remembers what later sentences refer to.
pub(super) trait Narrator: Debug + Send {
    /// Takes in every event, before it is told.
    fn note(&mut self, event: &Event);

    /// `None` for an event that has no place in this question.
    fn tell(&self, event: &Event) -> Option<String>;

    /// The closing sentence, for an answer of this cost.
    fn close(&self, cost: Option<f64>) -> String;
}

pub(super) fn narrator<'a>(question: Question, method: Method, terrain: &'a Terrain<'a>) -> Box<dyn Narrator + 'a> {
    match question {
        Question::Bridge | Question::BridgePlaces => Box::new(bridge::Bridge::new(question, method)),
        Question::Route => Box::new(route::Route::new(terrain)),
        Question::Cut => Box::new(split::Split::new(terrain.land())),
        Question::CutBetween => Box::new(between::Between::default()),
    }
}
