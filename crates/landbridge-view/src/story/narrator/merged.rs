//! The words for events that were merged into one step.

use crate::story::Question;
use crate::story::fact::{Fact, Topic};
use crate::words::{at, counted, number};

/// One sentence for the events of a topic in a merged step.
pub(in crate::story) fn sum_up(question: Question, fact: Fact) -> String {
    let Fact { events, cells, .. } = fact;
    let part = if question == Question::Bridge { "patch" } else { "place" };
    let [first, last] = fact.numbers.map(number);
    let span = if first == last { last.clone() } else { format!("{first} to {last}") };
    let stretch = format!("{}, from {} to {}", counted(events, "cell"), at(fact.ends[0]), at(fact.ends[1]));
    let taken = counted(cells, "cell");
    let times = counted(events, "time");
    let cuts = if cells == 0 { "none is a cut".into() } else { format!("{} found", counted(cells, "cut")) };
    match fact.topic {
        Topic::Counted => format!("The count of patches is {last}."),
        Topic::Flooded => format!("Take {} ({span}): {taken}.", counted(events, part)),
        Topic::Started => format!("Start from {taken}."),
        Topic::Free => format!("Free moves reach {taken}."),
        Topic::Paid => format!("At cost {span}, the search reaches {taken}."),
        Topic::Queued => format!("The queue gains {taken}."),
        Topic::Portals => format!("Portals open {times}, and reach {taken}."),
        Topic::NoJump => format!("A jump would not help from {}.", counted(events, "portal")),
        Topic::Layer => format!("The jumps allowed go up to {last}."),
        Topic::Arrived => format!("A layer reaches the target, at cost {last}."),
        Topic::OutOfJumps => format!("The limit forbids a jump from {}.", counted(cells, "portal")),
        Topic::Touched => format!("The search touches a target {times}, last at {}.", at(fact.ends[1])),
        Topic::Traced => format!("Trace {} back: {taken}.", counted(events, "path")),
        Topic::Compared => format!("Compare {stretch}, with the other {part}. The best so far is {last}."),
        Topic::Linked => format!("Lay {}: {taken}, at cost {}.", counted(events, "link"), number(fact.sum)),
        Topic::Search => format!("Search from {part} {span}."),
        Topic::Summed => "Add the three costs at each cell.".into(),
        Topic::Met => format!("The best join of the three costs {last}."),
        Topic::Improved => format!("A cheaper join is found {times}, the last at cost {last}."),
        Topic::Bounded => format!("The bound rises to {last}."),
        Topic::Graph => format!("Read the land as a graph of {}.", counted(cells, "node")),
        Topic::Tried => format!("Take away {stretch}, one at a time: {cuts}."),
        Topic::Body => format!("Gather {} of water ({span}): {taken}.", counted(events, "body")),
        Topic::Examined => format!("Look at the water round {stretch}: {cuts}."),
        Topic::Posed => format!("Spare {taken}."),
        Topic::Augmented => format!("Send flow along {}. It is now {last}.", counted(events, "path")),
        Topic::Saturated => format!("No path has room, so {last} is the greatest flow."),
        Topic::Pushed => format!("After {} of pushing, a flow of {last} has reached B.", counted(events, "round")),
        Topic::Seam => format!("The seam has {taken}."),
        Topic::Looped => format!("A cheaper loop is found {times}, the last at cost {last}."),
        Topic::Narrowed => format!("Cells of the seam are tried against the best loop {times}."),
        Topic::Concluded | Topic::End => format!("The answer is {last}."),
        Topic::Removed | Topic::Separated => format!("Remove {taken}."),
    }
}
