//! The words for the search for a route.

use landbridge::{Algorithm, Cell, Detail, Event, Offer, Terrain};

use super::Narrator;
use super::phrases::{agree, named, some};
use crate::words::{at, counted, listed, number};

#[derive(Debug)]
pub(super) struct Route<'a> {
    terrain: &'a Terrain<'a>,
    algorithm: Algorithm,
    frontiers: usize,
    /// Under A*, the cost plus the estimate of the cells being taken.
    total: f64,
    /// Under a limit, the jumps that the present layer allows.
    layer: Option<usize>,
    /// The target's least cost so far.
    best: Option<f64>,
    /// The cost with any number of jumps, if the limit stopped one.
    unlimited: Option<f64>,
}

impl<'a> Route<'a> {
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        let algorithm = Algorithm::Frontiers;
        Self { terrain, algorithm, frontiers: 0, total: 0.0, layer: None, best: None, unlimited: None }
    }

    fn has_deque(&self) -> bool {
        self.algorithm == Algorithm::Deque
    }

    fn queue(&self) -> &'static str {
        if self.has_deque() { "deque" } else { "priority queue" }
    }

    fn limit(&self) -> String {
        counted(self.terrain.moves().max_jumps.unwrap_or(0), "jump")
    }

    fn frontier(&self, cost: f64, free: bool, cells: &[Cell]) -> String {
        let taken = some(cells);
        let its = agree(cells.len(), "its", "their");
        let paid = number(cost);
        let is_final = if self.layer.is_some() { "is final for this layer" } else { "is final" };
        match self.algorithm {
            Algorithm::Deque => format!(
                "From the front of the deque, take {taken}. Nothing behind is cheaper, so {its} cost of {paid} {is_final}."
            ),
            Algorithm::PriorityQueue => format!(
                "From the priority queue, take {taken}. Nothing that waits is cheaper, so {its} cost of {paid} {is_final}."
            ),
            Algorithm::JumpPoints if self.frontiers == 1 => format!("Start at {taken}."),
            Algorithm::JumpPoints => format!(
                "Scanning on from the most promising jump point finds {taken}. No shortest path needs to turn on the way \
                 there, so the cells between are passed over."
            ),
            Algorithm::AStar => format!(
                "Take {taken}, at cost {paid}. With the estimate of {} still to pay, that is {}, and no cell that waits \
                 promises less.",
                number((self.total - cost).max(0.0)),
                number(self.total)
            ),
            _ if self.frontiers == 1 => format!("The search starts at cost {paid}, on {taken}."),
            _ if free => {
                format!("Still at cost {paid}, free moves reach {taken}. They come before any move that is paid for.")
            }
            Algorithm::Waves => {
                format!("One more step over water reaches {taken}. No earlier wave did, so {its} cost is {paid}.")
            }
            _ => format!(
                "The search reaches {taken}. Nothing that waits is cheaper, so {its} cost of {paid} {is_final}."
            ),
        }
    }

    fn started(&self, offers: &[Offer]) -> String {
        let cells = Vec::from_iter(offers.iter().map(|offer| offer.cell));
        let why = match offers {
            [Offer { cost: 0.0, .. }] => " It costs nothing to begin there.".into(),
            [Offer { cost, .. }] => format!(" A path pays for its first cell too, so it costs {}.", number(*cost)),
            _ => " A path may begin on any of them.".into(),
        };
        format!("The {} begins with the start, {}.{why}", self.queue(), some(&cells))
    }

    fn queued(&self, from: Cell, offers: &[Offer]) -> String {
        let from = at(from);
        if !self.has_deque() {
            let costs = offers.iter().map(|offer| {
                let cheaper = if offer.improves { " (less than before)" } else { "" };
                format!("{} for {}{cheaper}", at(offer.cell), number(offer.cost))
            });
            let waits = agree(offers.len(), "It waits", "Each waits");
            return format!("A move from {from} reaches {}. {waits} at its cost's place in the queue.", listed(costs));
        }
        let end = |is_free: bool, price: &str, side: &str| {
            let offers = Vec::from_iter(offers.iter().filter(|offer| (offer.price == 0.0) == is_free));
            let cells = Vec::from_iter(offers.iter().map(|offer| offer.cell));
            let (each, go) = if cells.len() == 1 { ("The", "it goes") } else { ("Each", "they go") };
            let cost = number(offers.first()?.cost);
            Some(format!("{each} move to {} {price}, so {go} to the {side}, at cost {cost}.", named(&cells)))
        };
        let ends = [end(true, "is free", "front"), end(false, "costs 1", "back")];
        format!("Look round {from}. {}", Vec::from_iter(ends.into_iter().flatten()).join(" "))
    }

    fn portals_opened(&self, value: f64, from: Cell, cells: &[Cell]) -> String {
        let opened =
            format!("Portal group {} opens at {}: a free jump reaches {}", number(value), at(from), some(cells));
        let front = match self.has_deque() {
            true => agree(cells.len(), ", which goes to the front", ", which go to the front"),
            false => "",
        };
        match self.terrain.moves().jump_range {
            Some(range) => format!("{opened}{front}. No other portal within the range of {range} gets cheaper by it."),
            None if self.layer.is_some() => format!("{opened}{front}. The group is marked as used for this layer."),
            None => format!("{opened}{front}. The group is marked as used, since no later way into it can be cheaper."),
        }
    }

    fn no_jump(&self, value: f64, from: Cell, used: bool) -> String {
        let portal = format!("{} is a portal of group {}", at(from), number(value));
        match (used, self.terrain.moves().jump_range) {
            (true, _) => format!("{portal}, which is already used. Opening it again would make nothing cheaper."),
            (_, Some(range)) => format!("{portal}, but a jump makes no portal within the range of {range} cheaper."),
            (_, None) => {
                format!("{portal}, but a jump makes no other portal of it cheaper. The group is marked as used.")
            }
        }
    }

    fn layer(&self, jumps: usize) -> String {
        match jumps {
            0 => format!("A route may take {}. Layer 0 allows none, so portals are only walked over.", self.limit()),
            _ => format!(
                "Layer {jumps} allows {}. It starts where a jump leads from the portals that layer {} took, and takes \
                 only the cells that this makes cheaper.",
                counted(jumps, "jump"),
                jumps - 1
            ),
        }
    }

    fn out_of_jumps(&self, portals: &[Cell]) -> String {
        let stopped =
            format!("The limit of {} is used up, so no jump may leave from {}.", self.limit(), named(portals));
        match self.unlimited.filter(|&unlimited| self.best.is_none_or(|best| unlimited < best)) {
            Some(unlimited) => format!("{stopped} Without the limit, a route would cost {}.", number(unlimited)),
            None => format!("{stopped} That loses nothing: more jumps would give no cheaper route."),
        }
    }

    fn touched(&self, cell: Cell, cost: f64) -> String {
        let (cell, cost) = (at(cell), number(cost));
        match self.algorithm {
            _ if self.layer.is_some() => format!(
                "Of all layers, the cheapest way to the target costs {cost}, and ends at {cell}. No route within the \
                 limit costs less."
            ),
            Algorithm::AStar | Algorithm::JumpPoints => format!(
                "The search takes the target, {cell}, at cost {cost}. No cell that waits promises less, so no route is \
                 cheaper."
            ),
            _ => format!(
                "The search has taken the target, {cell}, at cost {cost}. Cells are taken cheapest first, so no route \
                 costs less."
            ),
        }
    }

    fn traced_back(&self, path: &[Cell]) -> String {
        let cost = self.best.map(|cost| format!(", at cost {}", number(cost))).unwrap_or_default();
        match path {
            [first, .., last] => format!(
                "Trace back from {} to {}, always to a cell that gives the present one its cost: a path of {} cells{cost}.",
                at(*last),
                at(*first),
                path.len()
            ),
            cells => format!("The start is the target, so the path is just {}{cost}.", some(cells)),
        }
    }
}

impl Narrator for Route<'_> {
    fn note(&mut self, event: &Event) {
        match *event {
            Event::Frontier { .. } => self.frontiers += 1,
            Event::JumpLayer { jumps } => self.layer = Some(jumps),
            Event::Touched { cost, .. } | Event::Detail(Detail::Arrived { cost, .. }) => self.best = Some(cost),
            Event::Detail(Detail::Chose(algorithm)) => self.algorithm = algorithm,
            Event::Detail(Detail::Estimated { total }) => self.total = total,
            Event::Detail(Detail::OutOfJumps { unlimited, .. }) => self.unlimited = unlimited,
            _ => {}
        }
    }

    fn tell(&self, event: &Event) -> Option<String> {
        Some(match event {
            Event::Frontier { cost, free, cells } => self.frontier(*cost, *free, cells),
            Event::PortalsOpened { value, from, cells } => self.portals_opened(*value, *from, cells),
            Event::JumpLayer { jumps } => self.layer(*jumps),
            Event::Touched { cell, cost } => self.touched(*cell, *cost),
            Event::TracedBack { path } => self.traced_back(path),
            Event::Detail(Detail::Started(offers)) => self.started(offers),
            Event::Detail(Detail::Queued { from, offers }) => self.queued(*from, offers),
            Event::Detail(Detail::NoJump { value, from, used }) => self.no_jump(*value, *from, *used),
            Event::Detail(Detail::OutOfJumps { portals, .. }) => self.out_of_jumps(portals),
            Event::Detail(Detail::Arrived { cell, cost }) => format!(
                "This layer reaches the target, {}, at cost {}. Only a layer with more jumps could do better.",
                at(*cell),
                number(*cost)
            ),
            _ => return None,
        })
    }

    fn close(&self, cost: Option<f64>) -> String {
        if let Some(cost) = cost {
            return format!("The cheapest route costs {}.", number(cost));
        }
        if self.frontiers == 0 {
            return "The start or the target is a barrier, so there is no route.".into();
        }
        if self.unlimited.is_some() {
            return format!("Every way to the target takes more than the {} allowed: there is no route.", self.limit());
        }
        let jumps = match self.terrain.moves().jump_range {
            _ if !self.terrain.has_portals() => String::new(),
            Some(range) => format!(", and no jumps within the range of {range} get past them"),
            None => ", and no portal leads past them".into(),
        };
        format!("Barriers keep the start from the target{jumps}: there is no route.")
    }
}
