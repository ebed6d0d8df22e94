//! What a raster holds, in a few figures.

use std::sync::atomic::{AtomicUsize, Ordering};

use landbridge::{Cell, Control, Grid, Layer, Sample, with_values};
use rayon::prelude::*;

use super::Raster;
use crate::Result;

const CELLS_IN_A_STRIP: usize = if cfg!(test) { 8 } else { 1 << 20 };

/// Figures over the cells that are not nodata, NaN, infinite or masked.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// How many such cells there are.
    pub valid_cells: u64,
    /// Their least value.
    pub min: Option<f64>,
    /// Their greatest value.
    pub max: Option<f64>,
    /// The sum of their values.
    pub sum: f64,
}

impl Raster {
    /// Reads the raster once, holding a strip of it on each thread.
    #[doc(alias("statistics", "gdalinfo"))]
    pub fn summary(&self, control: &Control) -> Result<Summary> {
        Summary::of_layer(self, control)
    }
}

impl Summary {
    /// Reads any layer as [`Raster::summary`] does.
    pub fn of_layer(layer: &dyn Layer, control: &Control) -> Result<Self> {
        let rows = layer.shape().rows();
        let done = AtomicUsize::new(0);
        let height = CELLS_IN_A_STRIP.div_ceil(layer.shape().cols()).next_multiple_of(layer.block_rows());
        let strips = (0..rows).into_par_iter().step_by(height).map(|top| {
            let strip = layer.read(top..(top + height).min(rows))?;
            control.advance("reading", done.fetch_add(height, Ordering::Relaxed) + height, rows)?;
            Ok(with_values!(strip.values(), values => Summary::of(values, &strip)))
        });
        Ok(strips.collect::<Result<Vec<_>>>()?.into_iter().fold(Summary::default(), Summary::join))
    }

    fn of<T: Sample>(values: &[T], grid: &Grid) -> Self {
        let cols = grid.shape().cols();
        let nodata = grid.nodata().unwrap_or(f64::NAN);
        let mut valid_cells = 0;
        let mut min = f64::INFINITY;
        let mut max = f64::NEG_INFINITY;
        let mut sum = 0.0;
        for (row, values) in values.chunks_exact(cols).enumerate() {
            for (col, value) in values.iter().map(|value| value.to_f64()).enumerate() {
                let masked = grid.masked().is_some_and(|masked| masked.contains(Cell::new(row, col)));
                if value.is_finite() && value != nodata && !masked {
                    valid_cells += 1;
                    min = if value < min { value } else { min };
                    max = if value > max { value } else { max };
                    sum += value;
                }
            }
        }
        let found = |value| (valid_cells > 0).then_some(value);
        Self { valid_cells, min: found(min), max: found(max), sum }
    }

    fn join(self, other: Self) -> Self {
        Self {
            valid_cells: self.valid_cells + other.valid_cells,
            min: self.min.into_iter().chain(other.min).reduce(f64::min),
            max: self.max.into_iter().chain(other.max).reduce(f64::max),
            sum: self.sum + other.sum,
        }
    }
}
