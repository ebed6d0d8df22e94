//! A method's idea and pseudocode, and which of its lines each step stands at.

use super::fact::Topic;

#[derive(Debug)]
pub(super) struct Listing {
    pub name: &'static str,
    /// Why the method works. It explains each term that the lines and the steps use.
    pub idea: String,
    pub time: &'static str,
    pub space: &'static str,
    pub lines: Vec<(&'static str, &'static [Topic])>,
}

impl Listing {
    pub fn new(name: &'static str, idea: &str) -> Self {
        Self { name, idea: idea.into(), time: "", space: "", lines: Vec::new() }
    }

    pub fn takes(self, time: &'static str, space: &'static str) -> Self {
        Self { time, space, ..self }
    }

    /// Adds a sentence to the idea, where it applies.
    pub fn idea_if(mut self, applies: bool, sentence: &str) -> Self {
        if applies {
            self.idea = format!("{} {sentence}", self.idea);
        }
        self
    }

    /// Adds a line, with the kinds of event that the solver reports there.
    pub fn line(self, text: &'static str, topics: &'static [Topic]) -> Self {
        self.line_if(true, text, topics)
    }

    pub fn line_if(mut self, applies: bool, text: &'static str, topics: &'static [Topic]) -> Self {
        self.lines.extend(applies.then_some((text, topics)));
        self
    }

    /// A topic's line, from 1: if it has two, the first, or the second once it has come `again`.
    pub fn line_of(&self, topic: Topic, again: bool) -> usize {
        let mut lines = (1..).zip(&self.lines).filter(|(_, (_, topics))| topics.contains(&topic)).map(|(line, _)| line);
        if again { lines.last() } else { lines.next() }.unwrap_or(self.lines.len())
    }
}
