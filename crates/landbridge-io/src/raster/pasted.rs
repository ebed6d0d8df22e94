//! A puzzle as its statement gives it: `Input: grid = [["1","0"],["0","1"]], start = [0,0], target = [1,1]`.

use landbridge::{Cell, message};

use super::{RasterFile, json};
use crate::error::refuse;
use crate::text::{self, quoted};
use crate::{ReadOptions, Result};

const START_NAMES: [&str; 5] = ["start", "source", "src", "begin", "entrance"];
const TARGET_NAMES: [&str; 6] = ["target", "end", "destination", "dest", "goal", "finish"];
/// No statement names more values than this.
const MOST_ARGUMENTS: usize = 16;

/// A name and its value, as slices of the text.
pub(super) struct Argument<'a> {
    name: &'a str,
    value: &'a str,
}

impl Argument<'_> {
    fn is_grid(&self) -> bool {
        self.value.strip_prefix('[').is_some_and(|inner| inner.trim_start().starts_with(['[', '"', '\'']))
    }

    fn is_named(&self, names: &[&str]) -> bool {
        names.iter().any(|name| name.eq_ignore_ascii_case(self.name))
    }

    fn cell(&self) -> Result<Cell> {
        let parts = self.value.trim_matches(['[', ']', '(', ')']).split(',');
        match Vec::from_iter(parts.take(3).map(|part| text::trim(part).parse()))[..] {
            [Ok(row), Ok(col)] => Ok(Cell::new(row, col)),
            _ => refuse!("{} must be [row, col], two whole numbers from 0, not {}", self.name, quoted(self.value)),
        }
    }
}

/// The arguments, if the text is nothing else and one of them is a list of rows.
pub(super) fn arguments(text: &str) -> Option<Vec<Argument<'_>>> {
    let mut rest = text.trim_start();
    if after_word(rest, "example").is_some() {
        rest = rest.split_once([':', '\n'])?.1.trim_start();
    }
    rest = after_word(rest, "input").and_then(|rest| rest.trim_start().strip_prefix(':')).unwrap_or(rest);
    let mut arguments = Vec::new();
    while arguments.len() < MOST_ARGUMENTS {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        // The statement's own answer is often copied along.
        if rest.is_empty() || after_word(rest, "output").is_some_and(|rest| !rest.trim_start().starts_with('=')) {
            return arguments.iter().any(Argument::is_grid).then_some(arguments);
        }
        let (name, after_name) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_')?);
        let after_sign = after_name.trim_start().strip_prefix('=').filter(|_| !name.is_empty())?.trim_start();
        let (value, after_value) = after_sign.split_at(value_length(after_sign)?);
        arguments.push(Argument { name, value });
        rest = after_value;
    }
    None
}

pub(super) fn read(text: &str, arguments: &[Argument], options: &ReadOptions) -> Result<RasterFile> {
    let [grid] = Vec::from_iter(arguments.iter().filter(|argument| argument.is_grid()))[..] else {
        refuse!("more than one value here is a list of rows; keep only the grid");
    };
    // The lines above are kept empty, so that messages count lines as the file does.
    let lines_above = "\n".repeat(text::line_at(text, text::offset(text, grid.value)) - 1);
    let mut raster = json::read_list(&(lines_above + grid.value), options)?;
    for argument in arguments.iter().filter(|argument| !argument.is_grid()) {
        let end = if argument.is_named(&START_NAMES) {
            &mut raster.start
        } else if argument.is_named(&TARGET_NAMES) {
            &mut raster.target
        } else {
            let name = argument.name;
            raster.notes.push(message!("{name} is left out, as only the grid, the start and the target are read"));
            continue;
        };
        if end.replace(argument.cell()?).is_some() {
            refuse!("{} gives an end that was already given", argument.name);
        }
    }
    Ok(raster)
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

/// A value is a list, to its closing bracket, or one word.
fn value_length(text: &str) -> Option<usize> {
    if !text.starts_with(['[', '(']) {
        return Some(text.find(|c: char| c.is_whitespace() || c == ',' || c == ';').unwrap_or(text.len()));
    }
    let mut depth = 0usize;
    let closes = |byte: u8| {
        depth = depth + usize::from(matches!(byte, b'[' | b'(')) - usize::from(matches!(byte, b']' | b')'));
        depth == 0
    };
    text.bytes().position(closes).map(|last| last + 1)
}
