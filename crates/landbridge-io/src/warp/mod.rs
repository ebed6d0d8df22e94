//! Reprojecting and resampling a raster onto another grid, as `gdalwarp` does.
//!
//! The new grid is cut into blocks, each with the window of the source that it needs. The source is then read once,
//! from the top, and a block is resampled as soon as its window is in memory.

mod block;
mod canvas;
mod mapping;
mod patch;
mod resample;
mod sweep;
#[cfg(test)]
mod tests;

use landbridge::{Control, Grid, Layer, Shape, Values};
use serde::{Deserialize, Serialize};

use self::canvas::{Canvas, Number};
use self::mapping::Mapping;
use self::sweep::Sweep;
use crate::band::{Band, LayerBand};
use crate::memory::Budget;
use crate::{Georef, Result};

/// How a cell of the new grid takes its value. It parses from its name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Resampling {
    /// The value under its centre.
    #[serde(alias = "near")]
    Nearest,
    /// The mean of the values that it covers, weighted by area. It is `f32` for a source of `f32`, and otherwise `f64`.
    #[serde(alias = "average")]
    Mean,
    /// The least value that it covers.
    Min,
    /// The greatest value that it covers.
    Max,
}

/// A layer that lies at `from`, reprojected and resampled onto the grid of `shape` that lies at `onto`. For a file,
/// use [`RasterFile::warp`](crate::RasterFile::warp).
///
/// As in `gdalwarp`, a cell covers the upright box, in the source, between its first and its last corner. Missing
/// values are left out, and a cell that covers no value is missing. If either side has no coordinate system, the two are
/// taken to share one. Positions are interpolated, to a thousandth of a source cell.
///
/// It uses every thread, and holds only some strips of the source beside the result.
///
/// ```
/// use landbridge::{Control, Grid, Shape};
/// use landbridge_io::{Georef, Resampling, warp};
///
/// let fine = Grid::from_rows(&[[1u8, 2], [3, 8]])?;
/// let [from, onto] = [10.0, 20.0].map(|size| Georef::new([0.0, size, 0.0, 0.0, 0.0, -size], None));
/// let coarse = warp(&fine, &from?, Shape::new(1, 2)?, &onto?, Resampling::Mean, &Control::default())?;
/// assert_eq!([0, 1].map(|col| coarse.value((0, col).into())), [Some(3.5), None]);
/// # Ok::<(), landbridge_io::Error>(())
/// ```
#[doc(alias("align", "reproject", "resample", "gdalwarp"))]
pub fn warp(
    layer: &dyn Layer,
    from: &Georef,
    shape: Shape,
    onto: &Georef,
    resampling: Resampling,
    control: &Control,
) -> Result<Grid<'static>> {
    let warped = warp_band(&LayerBand(layer), from, shape, onto, resampling, control);
    warped.map(|warped| warped.grid).map_err(|error| error.for_control(control))
}

pub(crate) struct Warped {
    pub grid: Grid<'static>,
    /// Whether the source reaches the grid at all.
    pub overlaps: bool,
}

pub(crate) fn warp_band(
    source: &dyn Band,
    from: &Georef,
    shape: Shape,
    onto: &Georef,
    resampling: Resampling,
    control: &Control,
) -> Result<Warped> {
    let mapping = Mapping::new(onto, from, source.whole(), resampling)?;
    let sweep = Sweep::new(source, block::plan(shape, &mapping, control)?);
    let overlaps = sweep.first_cell().is_some();
    let sample = match sweep.first_cell() {
        Some(cell) => source.read_window(&cell)?,
        None => Grid::new(1, 1, vec![0u8])?,
    };
    let job = Job { sweep, mapping, shape, control };
    let grid = match (resampling, sample.values()) {
        (Resampling::Mean, Values::F32(_)) => job.run::<f32>(&[], None),
        (Resampling::Mean, _) => job.run::<f64>(&[], None),
        (_, values) => landbridge::with_values!(values, like => job.run(like, sample.nodata())),
    }?;
    Ok(Warped { grid, overlaps })
}

struct Job<'a> {
    sweep: Sweep<'a>,
    mapping: Mapping<'a>,
    shape: Shape,
    control: &'a Control<'a>,
}

impl Job<'_> {
    /// Makes a grid of the same type as `_like`.
    fn run<T: Number>(&self, _like: &[T], nodata: Option<f64>) -> Result<Grid<'static>> {
        let bytes = self.shape.size() as u64 * size_of::<T>() as u64;
        self.control.reserve(bytes)?;
        let mut values = Budget::default().zeroed::<T>(self.shape.size())?;
        let canvas = Canvas::new(&mut values, self.shape, nodata);
        self.sweep.run(bytes, self.control, &|block, strips| resample::block(block, strips, &self.mapping, &canvas))?;
        let masked = canvas.into_masked();
        let grid = Grid::new(self.shape.rows(), self.shape.cols(), values)?.with_nodata(nodata);
        Ok(match masked {
            Some(masked) => grid.with_masked(masked)?,
            None => grid,
        })
    }
}
