//! The runs of one tile: which of them touch, and which are its ports.

use super::area::Area;
use super::{PITCH, Regions, SIDE};
use crate::grid::{Cell, Mask, ones, simd};
use crate::union_find::{make_sets, union};

impl Regions {
    /// Leaves the tile's runs in `parents`, and those at its ports in `ports`.
    pub(super) fn label_tile(&mut self, tile: Area, barriers: &Mask) {
        let open: [u64; SIDE] = std::array::from_fn(|row| open_in(tile, row, barriers));
        let number = self.number_of(tile);
        let Self { whole, joins_corners, parents, ports, runs_above, .. } = self;
        let runs_above = &mut runs_above[number];
        simd::dispatch(
            #[inline(always)]
            || {
                let mut runs = 0;
                for (above, &open) in runs_above.iter_mut().zip(&open) {
                    *above = runs;
                    runs += starts(open).count_ones() as u16;
                }
                parents.resize(runs.into(), 0);
                make_sets(parents);
                let run_at = |row: usize, col: usize| u32::from(runs_above[row]) + run_in(open[row], col);
                for row in 1..SIDE {
                    let (upper, lower) = (open[row - 1], open[row]);
                    for col in ones(starts(upper & lower)) {
                        union(parents, run_at(row - 1, col), run_at(row, col));
                    }
                    if *joins_corners {
                        let (upper_only, lower_only) = (upper & !lower, lower & !upper);
                        for col in ones(upper_only & lower_only >> 1) {
                            union(parents, run_at(row - 1, col), run_at(row, col + 1));
                        }
                        for col in ones(lower_only & upper_only >> 1) {
                            union(parents, run_at(row - 1, col + 1), run_at(row, col));
                        }
                    }
                }

                ports.numbers.clear();
                for (side, (axis, line)) in [(0, 0), (0, PITCH), (1, 0), (1, PITCH)].into_iter().enumerate() {
                    let is_border = tile.start[axis] == if line == 0 { 0 } else { whole.size[axis] - 1 };
                    let cells = match axis {
                        _ if is_border => 0,
                        0 => open[line],
                        _ => (0..SIDE).fold(0, |column, row| column | (open[row] >> line & 1) << row),
                    };
                    for along in ones(starts(cells)) {
                        ports.numbers.push(if axis == 0 { run_at(line, along) } else { run_at(along, line) });
                    }
                    ports.ends[side] = ports.numbers.len();
                }
            },
        );
    }

    /// The number of the tile's run that holds an open cell.
    pub(super) fn run_at(&self, tile: Area, cell: Cell, barriers: &Mask) -> u32 {
        let (row, col) = (cell.row - tile.start[0] * PITCH, cell.col - tile.start[1] * PITCH);
        u32::from(self.runs_above[self.number_of(tile)][row]) + run_in(open_in(tile, row, barriers), col)
    }

    fn number_of(&self, tile: Area) -> usize {
        tile.start[0] * self.whole.size[1] + tile.start[1]
    }
}

/// A bit for each open cell in one row of a tile.
#[inline(always)]
fn open_in(tile: Area, row: usize, barriers: &Mask) -> u64 {
    let (row, left) = (tile.start[0] * PITCH + row, tile.start[1] * PITCH);
    if row >= barriers.shape().rows() {
        return 0;
    }
    let words = &barriers.row(row)[left / 64..];
    let pair = u128::from(words[0]) | u128::from(words.get(1).copied().unwrap_or(0)) << 64;
    !(pair >> (left % 64)) as u64 & ((1 << SIDE.min(barriers.shape().cols() - left)) - 1)
}

/// The first bit of each run.
#[inline(always)]
fn starts(cells: u64) -> u64 {
    cells & !(cells << 1)
}

/// Which of a row's runs holds a column.
#[inline(always)]
fn run_in(cells: u64, col: usize) -> u32 {
    (starts(cells) << (63 - col)).count_ones() - 1
}
