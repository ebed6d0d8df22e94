//! The words for joining patches or places.

use landbridge::{Cell, Detail, Event};

use super::Narrator;
use super::phrases::{agree, region, some};
use crate::story::{Method, Question};
use crate::words::{at, counted, listed, number};

#[derive(Debug)]
pub(super) struct Bridge {
    /// What the things to be joined are called: one, and many.
    part: &'static str,
    parts: &'static str,
    method: Method,
    patches: Option<usize>,
    /// The end that the rings spread from.
    source: Option<usize>,
    has_met: bool,
    /// The cost of the links laid so far.
    laid: Option<f64>,
    bounds: usize,
    bound: f64,
    groups: Vec<Vec<usize>>,
}

impl Bridge {
    pub fn new(question: Question, method: Method) -> Self {
        let (part, parts) = if question == Question::Bridge { ("patch", "patches") } else { ("place", "places") };
        let groups = Vec::new();
        Self {
            part,
            parts,
            method,
            patches: None,
            source: None,
            has_met: false,
            laid: None,
            bounds: 0,
            bound: 0.0,
            groups,
        }
    }

    fn ring(&self, cost: f64, free: bool, cells: &[Cell]) -> String {
        let from = format!("From {} {}", self.part, self.source.unwrap_or(1));
        let (cost, taken) = (number(cost), some(cells));
        if free {
            return format!("{from}, still at cost {cost}, the search crosses {taken}. Nothing needs filling there.");
        }
        format!("{from}, the next cheapest water is {taken}. The way there costs {cost}, and none can cost less.")
    }

    fn linked(&self, ends: &[usize], cells: &[Cell], cost: f64) -> String {
        let joined = format!("{} {}", self.parts, listed(ends.iter().map(usize::to_string)));
        let why = match ends {
            [_, _, _] => "Follow each search back from the junction.".into(),
            _ if self.has_met => "Lay a link.".into(),
            _ if self.source.is_some() => "Walk back by the cheapest way.".into(),
            _ if self.method == Method::Plain => "This is the cheapest link that leads out of the tree.".into(),
            _ => format!("This is the cheapest link between {} that are still apart.", self.parts),
        };
        let so_far = self.laid.filter(|&laid| laid != cost).map(|laid| format!(" That is {} in all.", number(laid)));
        format!(
            "{why} Join {joined} at cost {}, by filling {}.{}",
            number(cost),
            some(cells),
            so_far.unwrap_or_default()
        )
    }

    fn bounded(&self, bound: f64) -> String {
        let parts = self.parts;
        let why = match self.bounds {
            _ if self.has_met => "Every cell was tried as the junction".into(),
            1 => format!(
                "Any join has to cross the widest gap between {parts}. And a walk round it, along each way and back, \
                 visits them all, so it costs no less than these links"
            ),
            _ if self.laid == Some(bound) => "Every cheaper join has now been ruled out".into(),
            _ => format!("Any join has to cross a band of water round each group of {parts}, and the bands add up"),
        };
        format!("{why}. That gives a lower bound: no join can cost less than {}.", number(bound))
    }

    fn met(&self, junction: Option<(Cell, f64)>, links: f64) -> String {
        let Some((cell, cost)) = junction else {
            return format!("No cell is near all three, so the two links, at {}, are the best join.", number(links));
        };
        let verdict = match number(cost) == number(links) {
            true => "no more and no less than",
            false if cost < links => "less than",
            false => "more than",
        };
        format!(
            "The least sum is {}, at {}, so that is the best cell to meet at. It is {verdict} the {} that two links cost.",
            number(cost),
            at(cell),
            number(links)
        )
    }

    fn failure(&self, cost: f64) -> String {
        let groups = self.groups.iter().map(|ends| format!("{{{}}}", listed(ends.iter().map(usize::to_string))));
        let rest = match self.laid {
            Some(_) => format!("Joining what can be joined costs {}.", number(cost)),
            None => format!("No {} can reach another.", self.part),
        };
        let count = self.groups.len();
        format!("The join fails: barriers keep the {} in {count} groups, {}. {rest}", self.parts, listed(groups))
    }
}

impl Narrator for Bridge {
    fn note(&mut self, event: &Event) {
        match event {
            Event::Counted { patches } => self.patches = Some(*patches),
            Event::Flooded { .. } => self.source = Some(1),
            Event::Linked { cost, .. } => self.laid = Some(self.laid.unwrap_or(0.0) + cost),
            Event::Improved { cost, .. } => self.laid = Some(*cost),
            Event::Bounded { bound } => (self.bounds, self.bound) = (self.bounds + 1, *bound),
            Event::Detail(Detail::SearchFrom { end }) => self.source = Some(*end),
            Event::Detail(Detail::Met { .. }) => self.has_met = true,
            Event::Detail(Detail::Parted { groups }) => self.groups.clone_from(groups),
            _ => {}
        }
    }

    fn tell(&self, event: &Event) -> Option<String> {
        let part = self.part;
        Some(match event {
            Event::Flooded { patch, runs } => {
                format!("Take {part} {patch}: {}. A bridge may leave from anywhere on it.", region(runs))
            }
            Event::Frontier { cost, free, cells } => self.ring(*cost, *free, cells),
            Event::Touched { cell, cost } => format!(
                "The ring touches {part} 2 at {}, for a bridge of cost {}. No cheaper ring did, so no bridge costs less.",
                at(*cell),
                number(*cost)
            ),
            Event::Compared { from, nearest, cost, best } => format!(
                "From {}, the nearest cell of the other {part} is {}, with {} of water between. {} {}.",
                at(*from),
                at(*nearest),
                counted(*cost as usize, "cell"),
                if cost == best { "No pair so far is closer, so the best is" } else { "That is no better than" },
                number(*best)
            ),
            Event::Linked { patches, cells, cost } => self.linked(patches, cells, *cost),
            Event::Improved { cells, cost } => format!(
                "{}, so {} {} the join, at cost {}.",
                if self.has_met { "The junction is cheaper" } else { "Ways that share cells can cost less" },
                counted(cells.len(), "cell"),
                agree(cells.len(), "replaces", "replace"),
                number(*cost)
            ),
            Event::Bounded { bound } => self.bounded(*bound),
            Event::Detail(Detail::SearchFrom { end }) => {
                format!("Search from {part} {end}, to learn what its way to each cell costs.")
            }
            Event::Detail(Detail::Summed { .. }) => {
                "Add the three costs at each cell. All three ways end on that cell, but it is filled and paid for once. \
                 The sum is the cost of a join that meets there."
                    .into()
            }
            Event::Detail(Detail::Met { junction, links }) => self.met(*junction, *links),
            _ => return None,
        })
    }

    fn close(&self, cost: Option<f64>) -> String {
        let cost = cost.unwrap_or(0.0);
        let paid = number(cost);
        match self.laid {
            _ if !self.groups.is_empty() => self.failure(cost),
            Some(_) if self.has_met => format!("The bridge costs {paid}, and no junction gives a cheaper one."),
            Some(_) if self.bounds == 0 => format!("The bridge costs {paid}."),
            Some(_) if number(self.bound) == paid => {
                format!("The bridge costs {paid}, which meets the bound, so none is cheaper.")
            }
            Some(_) => format!("The bridge costs {paid}. The best one costs at least {}.", number(self.bound)),
            None if self.patches.is_some_and(|patches| patches < 2) => {
                "There is nothing to join, so the cost is 0.".into()
            }
            None => format!("The {} need no link, and the cost is {paid}.", self.parts),
        }
    }
}
