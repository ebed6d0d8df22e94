//! How `route` and `bridge` report their diagonal slips between costly cells.

use landbridge::{Message, Setting, Slip, message};
use landbridge_view::words::{at, grouped};
use serde::Serialize;
use serde_json::json;

use crate::report::{List, count, number, pair, some_of};

pub(super) fn json(slips: &[Slip]) -> impl Serialize {
    List(
        slips.iter().map(|slip| json!({"from": pair(slip.from), "to": pair(slip.to), "avoided": number(slip.avoided)})),
    )
}

pub(super) fn figure(slips: &[Slip]) -> Option<(&'static str, String)> {
    (!slips.is_empty()).then(|| ("diagonal slips", count(slips.len())))
}

/// A sentence to end an account with, or nothing.
pub(super) fn caveat(slips: &[Slip]) -> String {
    let places = landbridge_view::words::counted(slips.len(), "place");
    let caveat = format!(" In {places} it slips diagonally through a line of costly cells, and does not pay for them.");
    if slips.is_empty() { String::new() } else { caveat }
}

pub(super) fn summary(slips: &[Slip]) -> Option<Message> {
    let avoided = grouped(slips.iter().map(|slip| slip.avoided).reduce(|sum, cost| sum + cost)?);
    let steps = if slips.len() == 1 { "1 step slips".into() } else { format!("{} steps slip", count(slips.len())) };
    let cells = some_of(slips.iter().map(|slip| at(slip.from)), " ");
    Some(message!(
        "note: {steps} diagonally between costly cells, which would cost {avoided} to cross, at {cells}; ",
        Setting::new("neighbours").is(4),
        " pays for them"
    ))
}
