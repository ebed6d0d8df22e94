//! Where a position on the new grid lies in the source, by exact projection.

use super::Resampling;
use crate::band::Window;
use crate::geo::{Point, turn};
use crate::{Georef, Result};

/// A position that no source cell holds.
pub(super) const NOWHERE: Point = [-1.0, -1.0];

type Convert<'a> = Box<dyn Fn(Point) -> Option<Point> + Sync + 'a>;

pub(super) struct Mapping<'a> {
    grid: &'a Georef,
    source: &'a Georef,
    convert: Convert<'a>,
    /// For a lon/lat source, its middle longitude and a full turn.
    longitudes: Option<(f64, f64)>,
    pub source_cells: Window,
    pub resampling: Resampling,
}

impl<'a> Mapping<'a> {
    pub fn new(grid: &'a Georef, source: &'a Georef, source_cells: Window, resampling: Resampling) -> Result<Self> {
        let convert: Convert = match grid.crs().zip(source.crs()) {
            Some((from, to)) => Box::new(from.to(to)?),
            None => Box::new(Some),
        };
        let [middle, _] = source.on_map([source_cells.cols.end as f64 / 2.0, source_cells.rows.end as f64 / 2.0]);
        let longitudes = source.crs().and_then(turn).map(|turn| (middle, turn));
        Ok(Self { grid, source, convert, longitudes, source_cells, resampling })
    }

    /// From `col, row` on the grid to `col, row` in the source. None where a projection is undefined.
    pub fn at(&self, position: Point) -> Option<Point> {
        let [mut x, y] = (self.convert)(self.grid.on_map(position))?;
        if let Some((middle, turn)) = self.longitudes {
            x -= turn * ((x - middle) / turn).round_ties_even();
        }
        Some(self.source.on_grid([x, y]))
    }

    /// Two opposite corners of what a cell covers in the source. For the nearest value, both are its centre.
    pub fn footprint(&self, row: usize, col: usize) -> [Point; 2] {
        let along_diagonal = |share: f64| self.at([col as f64 + share, row as f64 + share]);
        let Some(centre) = along_diagonal(0.5) else { return [NOWHERE; 2] };
        if self.resampling == Resampling::Nearest {
            return [centre; 2];
        }
        // A corner may lie off the Earth, or across the source's seam. The other corner's mirror image stands for it.
        let reach = |[x, y]: Point| (x - centre[0]).hypot(y - centre[1]);
        let mirrored = |[x, y]: Point| [[x, y], [2.0 * centre[0] - x, 2.0 * centre[1] - y]];
        let is_astray = |corner, other| reach(corner) > 4.0 * reach(other) + 1.0;
        match [0.0, 1.0].map(along_diagonal) {
            [Some(first), Some(last)] if is_astray(first, last) => mirrored(last),
            [Some(first), Some(last)] if is_astray(last, first) => mirrored(first),
            [Some(first), Some(last)] => [first, last],
            [Some(only), None] | [None, Some(only)] => mirrored(only),
            [None, None] => [centre; 2],
        }
    }
}
