//! Backlinks without a flood, where there is one source and every step costs something.
//!
//! A cell can then point to any cheaper neighbour whose step to it costs the whole gap between them. That makes no loop
//! and no detour, and depends on no other link, so whole rows are linked at once, in vectors and on every thread.

use super::backlink::{CODES, UNREACHED};
use crate::grid::{Cell, Run, simd, strips};
use crate::search::step_factor;
use crate::terrain::{Corners, Metric, Neighbours, Terrain, passed};

/// The longest move, in rows or in columns.
const REACH: usize = 2;
const LINES: usize = 2 * REACH + 1;

/// Gives each cell that has such a neighbour its link, and counts those cells. The terrain can be swept.
pub(super) fn link(terrain: &Terrain, totals: &[f64], links: &mut [u8]) -> usize {
    let shape = terrain.shape();
    let (height, cols) = (strips::height(shape), shape.cols());
    let counts = strips::map(strips::of(shape, height).zip(links.chunks_mut(height * cols)), |(rows, links)| {
        simd::dispatch(
            #[inline(always)]
            || {
                let mut prices = Prices { terrain, lines: vec![f64::INFINITY; LINES * (cols + 2 * REACH)] };
                (rows.start..rows.start + 2 * REACH).for_each(|row| prices.read(row));
                for (row, links) in rows.zip(links.chunks_mut(cols)) {
                    prices.read(row + 2 * REACH);
                    links.fill(UNREACHED);
                    // The last to fit is kept, so sides win over corners.
                    for number in (0..terrain.moves().neighbours.count()).rev() {
                        link_by(number, row, &prices, totals, links);
                    }
                }
                links.iter().map(|&link| usize::from(link != UNREACHED)).sum::<usize>()
            },
        )
    });
    counts.into_iter().sum()
}

/// What the cells cost in the rows around one, with infinity off the grid.
struct Prices<'a> {
    terrain: &'a Terrain<'a>,
    lines: Vec<f64>,
}

impl Prices<'_> {
    /// Rows count from [`REACH`] above the grid.
    #[inline(always)]
    fn read(&mut self, line: usize) {
        let shape = self.terrain.shape();
        let prices = &mut self.lines[line % LINES * (shape.cols() + 2 * REACH) + REACH..][..shape.cols()];
        match line.checked_sub(REACH).filter(|&row| row < shape.rows()) {
            Some(row) => self.terrain.read_costs(Run::new(row, 0..shape.cols()), prices),
            None => prices.fill(f64::INFINITY),
        }
    }

    /// So many, from the cell at an offset from `first`.
    #[inline(always)]
    fn line(&self, first: Cell, (down, right): (isize, isize), count: usize) -> &[f64] {
        let line = (first.row + REACH).wrapping_add_signed(down) % LINES;
        let start = line * (self.terrain.shape().cols() + 2 * REACH) + (first.col + REACH).wrapping_add_signed(right);
        &self.lines[start..][..count]
    }
}

/// Links the cells of a row whose way back may start with move `number`.
#[inline(always)]
fn link_by(number: usize, row: usize, prices: &Prices, totals: &[f64], links: &mut [u8]) {
    let terrain = prices.terrain;
    let (shape, moves) = (terrain.shape(), terrain.moves());
    let back = Neighbours::Sixteen.steps()[number];
    let first = Cell::new(row, (-back.1).max(0) as usize);
    let Some(first_before) = shape.step(first, back).filter(|_| shape.contains(first)) else { return };
    let count = shape.cols() - back.1.unsigned_abs();
    let [one, other] = passed(back);
    let mut line = Line {
        links: &mut links[first.col..][..count],
        code: CODES[number],
        totals: [first, first_before].map(|cell| &totals[shape.index(cell)..][..count]),
        prices: [(0, 0), back, one, other].map(|offset| prices.line(first, offset, count)),
    };
    let factor = step_factor(terrain, first_before, number ^ 1);
    let is_diagonal = (4..8).contains(&number);
    let most_barriers = match moves.corners {
        Corners::Graze if is_diagonal && terrain.has_barriers() => 1,
        Corners::Avoid if is_diagonal && terrain.has_barriers() => 0,
        _ => 2,
    };
    let passes =
        |one: f64, other: f64| u64::from(one == f64::INFINITY) + u64::from(other == f64::INFINITY) <= most_barriers;
    let unless_shut = |cost: f64, one, other| if passes(one, other) { cost } else { f64::INFINITY };
    match (moves.metric, most_barriers) {
        _ if number >= 8 => line.link(|[to, from, one, other]| ((to + from) + (one + other)) * factor),
        (Metric::Cells, 2) => line.link(|[to, ..]| to),
        (Metric::Cells, _) => line.link(|[to, _, one, other]| unless_shut(to, one, other)),
        (Metric::Distance, 2) => line.link(|[to, from, ..]| (to + from) * factor),
        (Metric::Distance, _) => line.link(|[to, from, one, other]| unless_shut((to + from) * factor, one, other)),
    }
}

/// Some cells of a row, and one move back from each.
struct Line<'a> {
    links: &'a mut [u8],
    code: u8,
    /// Of the cells, and of those that the move leads to.
    totals: [&'a [f64]; 2],
    /// The same, and then of the two cells that it passes.
    prices: [&'a [f64]; 4],
}

impl Line<'_> {
    /// `step` must round as the search did.
    #[inline(always)]
    fn link(&mut self, step: impl Fn([f64; 4]) -> f64) {
        let count = self.links.len();
        let (here, before) = (&self.totals[0][..count], &self.totals[1][..count]);
        let [to, from, one, other] = self.prices;
        let (to, from, one, other) = (&to[..count], &from[..count], &one[..count], &other[..count]);
        for at in 0..count {
            let is_tight = before[at] + step([to[at], from[at], one[at], other[at]]) == here[at];
            let fits = is_tight & (before[at] < here[at]) & (here[at] < f64::INFINITY);
            self.links[at] = if fits { self.code } else { self.links[at] };
        }
    }
}
