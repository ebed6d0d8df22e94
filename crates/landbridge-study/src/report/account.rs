//! What a page says first: what was asked, what was found, and how sure that is.

use landbridge::Message;

/// Each part is whole sentences.
pub(crate) struct Account {
    pub heading: &'static str,
    pub asked: String,
    pub found: String,
    pub certainty: String,
    /// Why there is no answer, or only part of one.
    pub failure: Option<String>,
}

impl Account {
    pub fn new(heading: &'static str, asked: String) -> Self {
        Self { heading, asked, found: String::new(), certainty: String::new(), failure: None }
    }

    pub fn found(self, found: String, certainty: impl Into<String>) -> Self {
        Self { found, certainty: certainty.into(), ..self }
    }

    pub fn failed(self, failure: String) -> Self {
        Self { failure: Some(failure), ..self }
    }

    pub fn paragraph(&self) -> String {
        let parts = [&self.asked, &self.found, &self.certainty].into_iter().filter(|part| !part.is_empty());
        Vec::from_iter(parts.map(String::as_str)).join(" ")
    }
}

/// A line of the command's as a sentence.
pub(crate) fn sentence(line: impl Into<Message>) -> String {
    let line = line.into().to_string();
    let mut letters = line.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
