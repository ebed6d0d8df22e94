//! The words for the fewest cells whose loss leaves the land as anything but one patch.

use landbridge::{Cell, Event, Mask, Run};

use super::Narrator;
use super::phrases::{named, region};
use crate::story::fact::repeated;
use crate::story::paint::area;
use crate::words::{at, counted, listed, number};

#[derive(Debug)]
pub(super) struct Split<'a> {
    land: &'a Mask,
    /// The cells tried or examined, and the first that was a cut.
    tried: usize,
    cut: Option<Cell>,
}

impl<'a> Split<'a> {
    pub fn new(land: &'a Mask) -> Self {
        Self { land, tried: 0, cut: None }
    }

    /// `its two neighbours`.
    fn neighbours(&self, cell: Cell) -> Option<&'static str> {
        let Cell { row, col } = cell;
        let sides = [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
        let is_land = |&side: &Cell| self.land.shape().contains(side) && self.land.contains(side);
        match sides.into_iter().map(Cell::from).filter(is_land).count() {
            0 | 1 => None,
            2 => Some("its two neighbours"),
            3 => Some("its three neighbours"),
            _ => Some("its four neighbours"),
        }
    }

    fn tried(&self, cell: Cell, pieces: &[Vec<Run>]) -> String {
        let outcome = match (pieces.len(), self.neighbours(cell)) {
            (1, Some(neighbours)) => format!("{neighbours} still link up, so this cell is not the answer. Put it back"),
            (1, None) => {
                "it was a dead end, and the rest holds together, so this cell is not the answer. Put it back".into()
            }
            (_, Some(neighbours)) => {
                format!("{neighbours} no longer all link up, and {}. So it is a cut", left(pieces))
            }
            (_, None) => format!("{}. So it is a cut", left(pieces)),
        };
        format!("Take {} away: {outcome}.", at(cell))
    }

    fn examined(&self, cell: Cell, bodies: &[usize]) -> String {
        let stretches = format!("{} has {} of water round it", at(cell), counted(bodies.len(), "stretch"));
        let neighbours = self.neighbours(cell).unwrap_or("its neighbours");
        match repeated(bodies) {
            Some(body) => format!(
                "{stretches}, and two belong to body {body}. Losing it would close a ring of water round some land, so it \
                 is a cut."
            ),
            None if bodies.len() < 2 => {
                format!("{stretches}: {neighbours} link up beside it, so it is not the answer.")
            }
            None => format!(
                "{stretches}, of the different bodies {}. Land keeps those apart, and by that land {neighbours} still \
                 link up, so this cell is not the answer.",
                listed(bodies.iter().map(usize::to_string))
            ),
        }
    }

    fn conclusion(&self, cost: usize) -> String {
        match (cost, self.cut) {
            (0, _) => "The land is not one patch as it is, so the answer is 0.".into(),
            (1, Some(cell)) => format!("{} alone is a cut, so the answer is 1.", at(cell)),
            (1, None) => "The patch is one cell, and without it there is no land, so the answer is 1.".into(),
            _ if self.tried == 0 => "No cell has two stretches of water round it, so each one's neighbours link up \
                                     beside it, and none is a cut. Two cells are always enough, so the answer is 2."
                .into(),
            _ => format!(
                "No single cell is a cut ({} looked at). Two cells are always enough, so the answer is 2.",
                self.tried
            ),
        }
    }
}

impl Narrator for Split<'_> {
    fn note(&mut self, event: &Event) {
        let (cell, is_cut) = match event {
            Event::Tried { cell, pieces } => (cell, pieces.len() != 1),
            Event::Examined { cell, arcs } => (cell, repeated(arcs).is_some()),
            _ => return,
        };
        self.tried += 1;
        self.cut = self.cut.or(is_cut.then_some(*cell));
    }

    fn tell(&self, event: &Event) -> Option<String> {
        Some(match event {
            Event::Graph { nodes, edges } => format!(
                "Read the land as a graph: {}, one for each land cell, and {}, one for each shared side.",
                counted(*nodes, "node"),
                counted(*edges, "edge")
            ),
            Event::Tried { cell, pieces } => self.tried(*cell, pieces),
            Event::WaterBody { body: 0, runs } if runs.is_empty() => {
                "Body of water 0 is the outside of the grid alone.".into()
            }
            Event::WaterBody { body: 0, runs } => {
                format!(
                    "Body of water 0 is the outside of the grid, with the water that leads to it: {}.",
                    region(runs)
                )
            }
            Event::WaterBody { body, runs } => format!("Body of water {body} is enclosed by land: {}.", region(runs)),
            Event::Examined { cell, arcs } => self.examined(*cell, arcs),
            Event::Concluded { cost } => self.conclusion(*cost),
            Event::Removed { cells, pieces } if cells.is_empty() => format!("Remove nothing: {}.", left(pieces)),
            Event::Removed { cells, pieces } => format!("Remove {}: {}.", named(cells), left(pieces)),
            _ => return None,
        })
    }

    fn close(&self, cost: Option<f64>) -> String {
        cost.map_or("There is no cut.".into(), |cost| format!("The smallest cut costs {}.", number(cost)))
    }
}

fn left(pieces: &[Vec<Run>]) -> String {
    match pieces {
        [] => "no land is left".into(),
        [piece] => format!("1 piece is left, of {}", counted(area(piece), "cell")),
        [_, _, _, _, _, _, ..] => {
            let largest = pieces.iter().map(|piece| area(piece)).max().unwrap_or(0);
            format!("{} pieces are left, the largest of {}", pieces.len(), counted(largest, "cell"))
        }
        _ => {
            let sizes = listed(pieces.iter().map(|piece| area(piece).to_string()));
            format!("{} pieces are left, of sizes {sizes}", pieces.len())
        }
    }
}
