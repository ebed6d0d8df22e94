//! A raster's values as rectangles, which is how windows and warping read them.

use std::ops::Range;

use landbridge::{Grid, Layer, Mask, Run, Sample, Shape, Values, with_values};

use crate::Result;
use crate::error::refuse;
use crate::memory::Budget;

/// A rectangle of cells.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Window {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Window {
    pub fn whole(rows: usize, cols: usize) -> Self {
        Self { rows: 0..rows, cols: 0..cols }
    }

    pub fn shape(&self) -> Result<Shape> {
        Ok(Shape::new(self.rows.len(), self.cols.len())?)
    }

    pub fn cells(&self) -> u64 {
        self.rows.len() as u64 * self.cols.len() as u64
    }

    /// Fails unless it has a cell, and lies within a whole raster.
    pub fn check_within(&self, whole: &Self) -> Result<()> {
        let Self { rows, cols } = self;
        if self.cells() == 0 || rows.end > whole.rows.end || cols.end > whole.cols.end {
            refuse!(
                "rows {rows:?} and columns {cols:?} are not in a grid of {} rows by {} columns",
                whole.rows.end,
                whole.cols.end
            );
        }
        Ok(())
    }
}

/// Like a [`Layer`], but it reads any rectangle, and may be past the limit of cells.
pub(crate) trait Band: Sync {
    fn whole(&self) -> Window;

    /// Reads are cheapest when they start and end at multiples of this many rows.
    fn block_height(&self) -> usize;

    /// Every read gives the same type and nodata value.
    fn read_window(&self, window: &Window) -> Result<Grid<'_>>;
}

impl Band for Grid<'_> {
    fn whole(&self) -> Window {
        Window::whole(self.shape().rows(), self.shape().cols())
    }

    fn block_height(&self) -> usize {
        1
    }

    fn read_window(&self, window: &Window) -> Result<Grid<'_>> {
        columns(self.read(window.rows.clone())?, &window.cols)
    }
}

/// Any layer as a band.
pub(crate) struct LayerBand<'a>(pub &'a dyn Layer);

impl Band for LayerBand<'_> {
    fn whole(&self) -> Window {
        Window::whole(self.0.shape().rows(), self.0.shape().cols())
    }

    fn block_height(&self) -> usize {
        self.0.block_rows()
    }

    fn read_window(&self, window: &Window) -> Result<Grid<'_>> {
        columns(self.0.read(window.rows.clone())?, &window.cols)
    }
}

/// Some rows and columns of a layer in memory. For a file, use [`RasterFile::window`](crate::RasterFile::window).
///
/// ```
/// let grid = landbridge::Grid::from_rows(&[[1, 2, 3], [4, 5, 6]])?;
/// assert_eq!(landbridge_io::crop(&grid, 1..2, 1..3)?, landbridge::Grid::from_rows(&[[5, 6]])?);
/// # Ok::<(), landbridge_io::Error>(())
/// ```
#[doc(alias("clip", "window"))]
pub fn crop(layer: &dyn Layer, rows: Range<usize>, cols: Range<usize>) -> Result<Grid<'_>> {
    let window = Window { rows, cols };
    window.check_within(&LayerBand(layer).whole())?;
    columns(layer.read(window.rows)?, &window.cols)
}

fn columns<'a>(grid: Grid<'a>, cols: &Range<usize>) -> Result<Grid<'a>> {
    let (rows, width) = (grid.shape().rows(), grid.shape().cols());
    if cols.len() == width {
        return Ok(grid);
    }
    let values: Values = with_values!(grid.values(), values => {
        let mut kept = Vec::new();
        Budget::default().grow(&mut kept, rows * cols.len())?;
        values.chunks_exact(width).for_each(|row| kept.extend_from_slice(&row[cols.clone()]));
        kept.into()
    });
    let part = Grid::new(rows, cols.len(), values)?.with_nodata(grid.nodata());
    if grid.masked().is_none() {
        return Ok(part);
    }
    let mut masked = Mask::new(part.shape());
    for row in 0..rows {
        for run in masked_in(&grid, row, cols.clone()) {
            masked.insert_run(Run { row: row as u32, start: run.start as u32, end: run.end as u32 });
        }
    }
    Ok(part.with_masked(masked)?)
}

/// The stretches of masked cells among some columns of a row, counted from the first of those columns.
pub(crate) fn masked_in(grid: &Grid, row: usize, cols: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let within = move |col: u32| (col as usize).clamp(cols.start, cols.end) - cols.start;
    let runs = grid.masked().into_iter().flat_map(move |masked| masked.runs_in(row));
    runs.map(move |run| within(run.start)..within(run.end)).filter(|run| !run.is_empty())
}

/// Appends some columns of a row as real numbers, with NaN for each missing cell.
pub(crate) fn extend_with_reals(reals: &mut Vec<f64>, grid: &Grid, row: usize, cols: Range<usize>) {
    let nodata = grid.nodata().unwrap_or(f64::NAN);
    let known = |value: f64| if value.is_finite() && value != nodata { value } else { f64::NAN };
    let start = reals.len();
    with_values!(grid.values(), values => {
        reals.extend(values[row * grid.shape().cols()..][cols.clone()].iter().map(|value| known(value.to_f64())));
    });
    masked_in(grid, row, cols).for_each(|run| reals[start..][run].fill(f64::NAN));
}
