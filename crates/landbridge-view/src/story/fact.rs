//! An event boiled down to a few numbers, which add up when steps are merged.

use landbridge::{Cell, Detail, Event};

use super::paint::area;

/// The kinds of event that a line of pseudocode may stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Counted,
    Flooded,
    Started,
    Free,
    Paid,
    Queued,
    Portals,
    NoJump,
    Layer,
    Arrived,
    OutOfJumps,
    Touched,
    Traced,
    Compared,
    Linked,
    Search,
    Summed,
    Met,
    Improved,
    Bounded,
    Graph,
    Tried,
    Body,
    Examined,
    Concluded,
    Removed,
    Posed,
    Augmented,
    Saturated,
    Pushed,
    Seam,
    Looped,
    Narrowed,
    Separated,
    /// The closing step of a run whose last event does not give the answer.
    End,
}

impl Topic {
    /// Topics that take turns within one stage of a method are of one family, and are merged before others.
    pub fn family(self) -> Self {
        match self {
            Self::Free | Self::Queued | Self::Portals | Self::NoJump => Self::Paid,
            Self::Narrowed => Self::Looped,
            Self::Improved | Self::Bounded => Self::Linked,
            other => other,
        }
    }
}

/// One or more events of one topic.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Fact {
    pub topic: Topic,
    pub events: usize,
    /// The cells that they took in; for trials, those that proved to be cuts.
    pub cells: usize,
    /// The cost or number that the first of them gave, and the last; for frontiers, the least and the most.
    pub numbers: [f64; 2],
    pub sum: f64,
    /// The cell that the first was about, and the last.
    pub ends: [Cell; 2],
}

impl Fact {
    /// `None` for an event that is no step: one that adds to another, or that this crate does not know.
    pub fn of(event: &Event) -> Option<Self> {
        let nowhere = Cell::new(0, 0);
        let (topic, cells, number, cell) = match event {
            Event::Counted { patches } => (Topic::Counted, 0, *patches as f64, nowhere),
            Event::Flooded { patch, runs } => (Topic::Flooded, area(runs), *patch as f64, nowhere),
            Event::Frontier { cost, free: true, cells } => (Topic::Free, cells.len(), *cost, nowhere),
            Event::Frontier { cost, cells, .. } => (Topic::Paid, cells.len(), *cost, nowhere),
            Event::PortalsOpened { value, from, cells } => (Topic::Portals, cells.len(), *value, *from),
            Event::JumpLayer { jumps } => (Topic::Layer, 0, *jumps as f64, nowhere),
            Event::Touched { cell, cost } => (Topic::Touched, 0, *cost, *cell),
            Event::TracedBack { path } => (Topic::Traced, path.len(), 0.0, nowhere),
            Event::Compared { from, best, .. } => (Topic::Compared, 0, *best, *from),
            Event::Linked { cells, cost, .. } => (Topic::Linked, cells.len(), *cost, nowhere),
            Event::Improved { cells, cost } => (Topic::Improved, cells.len(), *cost, nowhere),
            Event::Bounded { bound } => (Topic::Bounded, 0, *bound, nowhere),
            Event::Graph { nodes, .. } => (Topic::Graph, *nodes, 0.0, nowhere),
            Event::Tried { cell, pieces } => (Topic::Tried, usize::from(pieces.len() != 1), 0.0, *cell),
            Event::WaterBody { body, runs } => (Topic::Body, area(runs), *body as f64, nowhere),
            Event::Examined { cell, arcs } => (Topic::Examined, usize::from(repeated(arcs).is_some()), 0.0, *cell),
            Event::Concluded { cost } => (Topic::Concluded, 0, *cost as f64, nowhere),
            Event::Removed { cells, .. } => (Topic::Removed, cells.len(), 0.0, nowhere),
            Event::Detail(detail) => match detail {
                Detail::Started(offers) => (Topic::Started, offers.len(), 0.0, nowhere),
                Detail::Queued { from, offers } => (Topic::Queued, offers.len(), 0.0, *from),
                Detail::NoJump { value, from, .. } => (Topic::NoJump, 0, *value, *from),
                Detail::Arrived { cell, cost } => (Topic::Arrived, 0, *cost, *cell),
                Detail::OutOfJumps { portals, .. } => (Topic::OutOfJumps, portals.len(), 0.0, nowhere),
                Detail::SearchFrom { end } => (Topic::Search, 0, *end as f64, nowhere),
                Detail::Summed { totals } => (Topic::Summed, totals.len(), 0.0, nowhere),
                Detail::Met { junction, links } => {
                    (Topic::Met, 0, junction.map_or(*links, |(_, cost)| cost.min(*links)), nowhere)
                }
                Detail::Posed { spared } => (Topic::Posed, area(spared), 0.0, nowhere),
                Detail::Augmented { total, .. } => (Topic::Augmented, 0, *total, nowhere),
                Detail::Saturated { total, .. } => (Topic::Saturated, 0, *total, nowhere),
                Detail::Pushed { arrived, .. } => (Topic::Pushed, 0, *arrived, nowhere),
                Detail::Seam { path } => (Topic::Seam, path.len(), 0.0, nowhere),
                Detail::Looped { cost, .. } => (Topic::Looped, 0, *cost, nowhere),
                Detail::Narrowed { best, .. } => (Topic::Narrowed, 0, *best, nowhere),
                Detail::Separated { cells, cost } => (Topic::Separated, cells.len(), *cost, nowhere),
                Detail::Chose(_) | Detail::Waiting { .. } | Detail::Estimated { .. } | Detail::Parted { .. } => {
                    return None;
                }
            },
            _ => return None,
        };
        Some(Self { topic, events: 1, cells, numbers: [number; 2], sum: number, ends: [cell; 2] })
    }

    /// Adds later events of the same topic.
    pub fn absorb(&mut self, later: Self) {
        self.events += later.events;
        self.cells += later.cells;
        self.sum += later.sum;
        self.numbers = match (self.topic, self.numbers, later.numbers) {
            // A search that aims at its target does not take cells in the order of their cost.
            (Topic::Paid, [least, most], [low, high]) => [least.min(low), most.max(high)],
            (_, [first, _], [_, last]) => [first, last],
        };
        self.ends[1] = later.ends[1];
    }
}

/// The body of water that touches a cell in two separate stretches, if one does.
pub(super) fn repeated(bodies: &[usize]) -> Option<usize> {
    bodies.iter().enumerate().find(|&(index, body)| bodies[..index].contains(body)).map(|(_, &body)| body)
}
