//! The mosaic of normalised corridors: in each cell, the least that any link's corridor gives.
//!
//! A link's corridor is the sum of its two nodes' cost distances, less their best path. No cell's value is usually more
//! than its way to the nearest node and back, so each search stops at that. Where some cell turns out to need more, the
//! mosaic is made again with the bound that the first pass found. A surface is kept, as the box of cells that it
//! reached, until its last link is done.

use std::ops::Range;

use super::NetworkLink;
use super::matrix::SECONDS_A_CELL;
use crate::distance::Limit;
use crate::error::refuse;
use crate::grid::{bytes_for, bytes_of, filled, simd, strips};
use crate::terrain::{Metric, Place, Terrain};
use crate::{Control, DistanceOptions, Result, Setting, distance, message};

/// The mosaic, the way to the nearest node, and the two surfaces of a link, one of them twice while it is cropped.
const WORKING_SURFACES: u64 = 5;
/// The memory for surfaces that are kept: this, or as much as the working ones take.
const KEPT_BYTES: u64 = if cfg!(test) { 1 } else { 256 << 20 };
/// A value under this share of the most costly link is left by rounding alone.
const ROUNDING: f64 = 1e-12;

/// Row by row, the least that [`corridor`](crate::corridor()) gives between the two nodes of any of the links.
///
/// It is 0 along each link's best path, and infinite where it would be more than `slack`. This takes one
/// [`distance`](crate::distance()) for each node, if the memory budget holds the surfaces that are still needed, and
/// otherwise up to one more for each link. It needs 40 bytes a cell.
///
/// ```
/// use landbridge::{Control, Grid, NetworkOptions, Terrain, corridor_mosaic, network};
///
/// let control = Control::default();
/// let grid = Grid::from_rows(&[[1, 0, 1], [0, 0, 0]])?;
/// let (terrain, nodes) = (Terrain::new(&grid)?, [(0, 0).into(), (0, 2).into()]);
/// let links = network(&terrain, &nodes, &NetworkOptions::default(), &control)?;
/// assert_eq!(corridor_mosaic(&terrain, &nodes, &links, None, &control)?, [0.0, 0.0, 0.0, 1.0, 2.0, 1.0]);
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias = "normalized least-cost corridors")]
pub fn corridor_mosaic(
    terrain: &Terrain,
    nodes: &[Place],
    links: &[NetworkLink],
    slack: Option<f64>,
    control: &Control,
) -> Result<Vec<f64>> {
    super::check(terrain, nodes, control)?;
    let slack = slack.unwrap_or(f64::INFINITY);
    if slack.is_nan() || slack < 0.0 {
        return Err(control.refusal(message!(
            "the slack must be 0 or more, not {slack} (",
            Setting::new("slack"),
            ")"
        )));
    } else if let Some(link) = links.iter().find(|link| link.to >= nodes.len()) {
        refuse!("a link leads to node {}, and there are only {}", link.to + 1, nodes.len());
    }
    let cells = terrain.shape().size();
    let working = WORKING_SURFACES * bytes_for::<f64>(cells);
    control.reserve(working)?;
    let mosaic = Mosaic::new(terrain, nodes, links, working, control);
    let linked = Vec::from_iter(mosaic.linked_nodes().map(|node| nodes[node].clone()));
    if linked.is_empty() {
        return Ok(filled(cells, f64::INFINITY));
    }
    let seconds = (linked.len() + links.len()) as f64 * cells as f64 * SECONDS_A_CELL / 4.0;
    let remedy = message!("a small ", Setting::new("slack"), " makes it quicker");
    super::warn_if_long(seconds, &format!("the grid of {} corridors", links.len()), remedy, control);

    let nearest = distance(terrain, &linked, &DistanceOptions::default(), control)?;
    let bound = slack.min(2.0 * nearest.max.unwrap_or(0.0) + mosaic.longest);
    let mut values = mosaic.up_to(bound)?;
    let in_reach = values.iter().zip(&nearest.cost).filter(|(_, nearest)| nearest.is_finite());
    let needed = slack.min(in_reach.map(|(&value, _)| value).fold(0.0, f64::max));
    if needed > bound {
        drop(values);
        values = mosaic.up_to(needed)?;
    }

    let is_exact = terrain.moves().metric == Metric::Cells && terrain.cost_range().whole;
    let drift = if is_exact { 0.0 } else { mosaic.longest * ROUNDING };
    let limit = Limit::new(slack).allowing(drift);
    for value in &mut values {
        *value = match *value {
            value if value <= drift => 0.0,
            value if limit.admits(value) => value.min(slack),
            _ => f64::INFINITY,
        };
    }
    Ok(values)
}

struct Mosaic<'a> {
    terrain: &'a Terrain<'a>,
    nodes: &'a [Place],
    /// The nodes from the top of the map down, so that a node's neighbours come soon after it.
    order: Vec<usize>,
    /// For each node, its neighbours that come before it, and the last node that needs its surface.
    earlier: Vec<Vec<usize>>,
    last_use: Vec<Option<usize>>,
    /// The cost of each node's most costly link, and of any.
    reach: Vec<f64>,
    longest: f64,
    working: u64,
    control: &'a Control<'a>,
}

impl<'a> Mosaic<'a> {
    fn new(
        terrain: &'a Terrain,
        nodes: &'a [Place],
        links: &[NetworkLink],
        working: u64,
        control: &'a Control,
    ) -> Self {
        let position = |node: usize| (nodes[node].runs()[0], node);
        let mut order = Vec::from_iter(0..nodes.len());
        order.sort_by_key(|&node| position(node));
        let mut earlier = vec![Vec::new(); nodes.len()];
        let mut last_use = vec![None; nodes.len()];
        let mut reach = vec![0.0f64; nodes.len()];
        for link in links {
            let mut ends = [link.from, link.to];
            ends.sort_by_key(|&node| position(node));
            earlier[ends[1]].push(ends[0]);
            for node in ends {
                last_use[node] = last_use[node].into_iter().chain([ends[1]]).max_by_key(|&user| position(user));
                reach[node] = reach[node].max(link.cost);
            }
        }
        let longest = reach.iter().copied().fold(0.0, f64::max);
        Self { terrain, nodes, order, earlier, last_use, reach, longest, working, control }
    }

    fn linked_nodes(&self) -> impl Iterator<Item = usize> {
        self.order.iter().copied().filter(|&node| self.last_use[node].is_some())
    }

    /// The mosaic where it is at most `bound`. Elsewhere its values may be too high.
    fn up_to(&self, bound: f64) -> Result<Vec<f64>> {
        let shape = self.terrain.shape();
        let mut values = filled(shape.size(), f64::INFINITY);
        let mut kept = Vec::from_iter(self.nodes.iter().map(|_| None::<Cropped>));
        let mut kept_bytes = 0;
        let count = self.linked_nodes().count();
        for (done, node) in self.linked_nodes().enumerate() {
            self.control.advance("making the corridors", done, count)?;
            let surface = self.surface(node, bound)?;
            for &other in &self.earlier[node] {
                let best = surface.least_in(&self.nodes[other]);
                match &kept[other] {
                    Some(kept) => surface.lower(&mut values, shape.cols(), kept, best),
                    None => surface.lower(&mut values, shape.cols(), &self.surface(other, bound)?, best),
                }
                if self.last_use[other] == Some(node) {
                    kept_bytes -= kept[other].take().map_or(0, |done| bytes_of(&done.costs));
                }
            }
            let with_it = kept_bytes + bytes_of(&surface.costs);
            let fits = with_it <= KEPT_BYTES.max(self.working) && self.control.reserve(self.working + with_it).is_ok();
            if fits && self.last_use[node] != Some(node) {
                (kept[node], kept_bytes) = (Some(surface), with_it);
            }
        }
        if self.terrain.moves().metric == Metric::Cells {
            // Both surfaces paid for the cell itself.
            for (cell, value) in shape.cells().zip(&mut values).filter(|(_, value)| value.is_finite()) {
                *value -= self.terrain.cost_unchecked(cell);
            }
        }
        Ok(values)
    }

    fn surface(&self, node: usize, bound: f64) -> Result<Cropped> {
        /// Far more than rounding moves a sum.
        const MARGIN: f64 = 1.0 + 1e-6;
        let options = DistanceOptions::default().with_max_cost(Some((self.reach[node] + bound) * MARGIN));
        let surface = distance(self.terrain, &self.nodes[node..=node], &options, &self.control.unreported())?;
        Ok(Cropped::new(surface.cost, self.terrain.shape().cols()))
    }
}

/// A surface within the box of the cells that it reached.
struct Cropped {
    rows: Range<usize>,
    cols: Range<usize>,
    costs: Vec<f64>,
}

impl Cropped {
    fn new(whole: Vec<f64>, width: usize) -> Self {
        let reached = |costs: &[f64]| {
            // Without an early end, the look at a row is vectorised.
            costs.iter().fold(false, |any, cost| any | (*cost < f64::INFINITY)).then_some(())?;
            Some(costs.iter().position(|cost| cost.is_finite())?..costs.iter().rposition(|cost| cost.is_finite())? + 1)
        };
        let spans = whole.chunks(width).enumerate().filter_map(|(row, costs)| Some([row..row + 1, reached(costs)?]));
        let around = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        let [rows, cols] = spans.reduce(|a, b| [around(&a[0], &b[0]), around(&a[1], &b[1])]).unwrap_or_default();
        if rows.len() * cols.len() == whole.len() {
            return Self { rows, cols, costs: whole };
        }
        let costs = Vec::from_iter(rows.clone().map(|row| &whole[row * width..][cols.clone()])).concat();
        Self { rows, cols, costs }
    }

    /// The costs of those of a row's columns that are in the box.
    fn part(&self, row: usize, cols: &Range<usize>) -> &[f64] {
        let cols = common(&self.cols, cols);
        if !self.rows.contains(&row) || cols.is_empty() {
            return &[];
        }
        &self.costs[(row - self.rows.start) * self.cols.len() + (cols.start - self.cols.start)..][..cols.len()]
    }

    fn least_in(&self, place: &Place) -> f64 {
        let costs = place.runs().iter().flat_map(|run| self.part(run.row as usize, &run.cols()));
        costs.copied().fold(f64::INFINITY, f64::min)
    }

    /// Lowers the mosaic, whose rows have `width` cells, to the sum of two surfaces less their `best` path.
    fn lower(&self, mosaic: &mut [f64], width: usize, other: &Self, best: f64) {
        const CELLS_IN_A_STRIP: usize = if cfg!(test) { 8 } else { 1 << 17 };
        let (rows, cols) = (common(&self.rows, &other.rows), common(&self.cols, &other.cols));
        if rows.is_empty() || cols.is_empty() {
            return;
        }
        let height = CELLS_IN_A_STRIP.div_ceil(cols.len());
        let parts = mosaic[rows.start * width..rows.end * width].chunks_mut(height * width);
        strips::map(rows.step_by(height).zip(parts), |(top, part)| {
            simd::dispatch(
                #[inline(always)]
                || {
                    for (row, values) in (top..).zip(part.chunks_mut(width)) {
                        let ways = self.part(row, &cols).iter().zip(other.part(row, &cols));
                        for (value, (there, back)) in values[cols.clone()].iter_mut().zip(ways) {
                            *value = value.min((there - best) + back);
                        }
                    }
                },
            );
        });
    }
}

fn common(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}
