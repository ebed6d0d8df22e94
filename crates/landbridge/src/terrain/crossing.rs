//! A terrain as a raster of what each cell costs to cross.

use std::ops::Range;

use super::Terrain;
use super::reprice::fill_row;
use crate::Result;
use crate::grid::{Grid, Layer, Sample, Shape, strips, zeroed};

/// Each cell's [`cost`](Terrain::cost) as an `f64`: 0 on land and portals, and infinity on barriers.
impl Layer for Terrain<'_> {
    fn shape(&self) -> Shape {
        Terrain::shape(self)
    }

    fn read(&self, rows: Range<usize>) -> Result<Grid<'_>> {
        self.crossing_costs(rows, |cost| cost)
    }
}

struct Bytes<'a>(&'a Terrain<'a>);

impl Layer for Bytes<'_> {
    fn shape(&self) -> Shape {
        self.0.shape()
    }

    fn read(&self, rows: Range<usize>) -> Result<Grid<'_>> {
        // The cast turns infinity into 255.
        Ok(self.0.crossing_costs(rows, |cost| cost as u8)?.with_nodata(Some(u8::MAX.into())))
    }
}

impl Terrain<'_> {
    /// Each cell's [`cost`](Self::cost) as a byte, with the nodata value 255 on barriers, if that is sure to hold them.
    pub fn as_bytes(&self) -> Option<Box<dyn Layer + '_>> {
        let range = self.cost_range();
        (range.whole && range.most < u8::MAX.into()).then(|| Box::new(Bytes(self)) as _)
    }

    fn crossing_costs<T: Sample>(&self, rows: Range<usize>, store: impl Fn(f64) -> T + Sync) -> Result<Grid<'static>> {
        let part = self.shape().part(&rows)?;
        let (height, cols) = (strips::height(part), part.cols());
        let mut costs = zeroed(part.size());
        strips::map(costs.chunks_mut(height * cols).zip(rows.step_by(height)), |(costs, top)| {
            self.costs.spell_out(top * cols, costs, &store);
            for (costs, row) in costs.chunks_mut(cols).zip(top..) {
                for free in self.portals.iter().map(|portals| portals.mask()).chain([self.land()]) {
                    fill_row(costs, free.row(row), store(0.0));
                }
                fill_row(costs, self.barrier.row(row), store(f64::INFINITY));
            }
        });
        Grid::new(part.rows(), cols, costs)
    }
}
