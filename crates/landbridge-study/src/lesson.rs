//! The steps of an explained answer, as JSON and in words.

use landbridge_view::words::{at, number};
use landbridge_view::{Step, Story, Waiting};
use serde_json::{Value, json};

use crate::report::{List, Object, pair};

/// Columns of the paragraph that gives the idea.
const WIDTH: usize = 100;

pub(crate) fn json(story: &Story) -> Object<'_> {
    Object::new()
        .with_any("method", story.method)
        .with_any("idea", &story.idea)
        .with_any("time", story.time)
        .with_any("space", story.space)
        .with_any("pseudocode", &story.pseudocode)
        .with_any("steps", List(story.steps.iter().map(step_json)))
}

fn step_json(step: &Step) -> Value {
    let mut object = json!({"line": step.line, "text": step.text});
    if let Some(Waiting { entries, left_out, .. }) = &step.waiting {
        let entries = entries.iter().map(|&(cell, cost)| json!({"cell": pair(cell), "cost": cost}));
        object["waiting"] = entries.collect();
        object["more_waiting"] = json!(left_out);
    }
    object
}

pub(crate) fn text(story: &Story) -> String {
    let heading = format!("{} (time: {}; space: {})", story.method, story.time, story.space);
    let mut lines = vec![heading, String::new(), textwrap::fill(&story.idea, WIDTH), String::new()];
    lines.extend(story.pseudocode.iter().zip(1..).map(|(line, number)| format!("{number:>3}  {line}")));
    lines.push(String::new());
    for (step, number) in story.steps.iter().zip(1..) {
        lines.push(format!("step {number} / {}, line {}: {}", story.steps.len(), step.line, step.text));
        lines.extend(step.waiting.as_ref().map(queue));
    }
    lines.extend(story.merging());
    lines.join("\n")
}

/// `deque: front [(0,1)=1 (1,0)=2] back`.
fn queue(Waiting { name, entries, left_out, .. }: &Waiting) -> String {
    let mut cells = Vec::from_iter(entries.iter().map(|&(cell, cost)| format!("{}={}", at(cell), number(cost))));
    cells.extend((*left_out > 0).then(|| format!("and {left_out} more")));
    format!("    {name}: front [{}] back", cells.join(" "))
}
