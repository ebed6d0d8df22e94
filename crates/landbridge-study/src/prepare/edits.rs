//! The values that edits lay over a map's own.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use landbridge::{Error, Grid, Layer, Place, Sample, Shape, Values, with_values};

/// The cells of one chunk, row by row.
const CHUNK: usize = 256;
/// Whole numbers below this are exact as `f64`s.
const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

type Chunk = [Option<f64>; CHUNK];

/// The cells that were set, with their values. A copy shares the chunks that neither has changed since.
#[derive(Debug, Clone, Default)]
pub(super) struct Edits {
    chunks: BTreeMap<usize, Arc<Chunk>>,
    /// Whether some value does not fit the grid's own type, so that it is read as `f64`.
    pub is_widened: bool,
}

impl Edits {
    pub fn set(&mut self, shape: Shape, cells: &Place, value: f64) {
        for mut rest in indices(shape, cells) {
            while !rest.is_empty() {
                let chunk = self.chunks.entry(rest.start / CHUNK).or_insert_with(|| Arc::new([None; CHUNK]));
                let count = rest.len().min(CHUNK - rest.start % CHUNK);
                Arc::make_mut(chunk)[rest.start % CHUNK..][..count].fill(Some(value));
                rest.start += count;
            }
        }
    }

    /// The most memory that they take once these cells are set too.
    pub fn bytes_with(&self, shape: Shape, cells: &Place) -> u64 {
        let touched: usize = indices(shape, cells).map(|run| run.end.div_ceil(CHUNK) - run.start / CHUNK).sum();
        (self.chunks.len() + touched.min(shape.size().div_ceil(CHUNK))) as u64 * size_of::<Chunk>() as u64
    }
}

fn indices(shape: Shape, cells: &Place) -> impl Iterator<Item = Range<usize>> {
    cells.runs().iter().map(move |run| {
        let row_start = run.row as usize * shape.cols();
        row_start + run.start as usize..row_start + run.end as usize
    })
}

/// Some values with the edits in them. A cell that was set is no longer masked.
pub(super) struct Edited<'a> {
    pub values: &'a dyn Layer,
    pub edits: &'a Edits,
}

impl Layer for Edited<'_> {
    fn shape(&self) -> Shape {
        self.values.shape()
    }

    fn block_rows(&self) -> usize {
        self.values.block_rows()
    }

    fn read(&self, rows: Range<usize>) -> landbridge::Result<Grid<'_>> {
        let strip = self.values.read(rows.clone())?;
        let (shape, nodata, mut masked) = (strip.shape(), strip.nodata(), strip.masked().cloned());
        let mut values = if self.edits.is_widened { widened(&strip)? } else { strip.into_values() };
        let cells = rows.start * shape.cols()..rows.end * shape.cols();
        for (number, chunk) in self.edits.chunks.range(cells.start / CHUNK..cells.end.div_ceil(CHUNK)) {
            let edited = (number * CHUNK..).zip(chunk.iter()).filter(|(index, _)| cells.contains(index));
            for (index, value) in edited.filter_map(|(index, value)| Some((index - cells.start, (*value)?))) {
                with_values!(&mut values, array => array.to_mut()[index] = value as _);
                masked.iter_mut().for_each(|masked| masked.remove(shape.cell(index)));
            }
        }
        let grid = Grid::new(shape.rows(), shape.cols(), values)?.with_nodata(nodata);
        match masked {
            Some(masked) => grid.with_masked(masked),
            None => Ok(grid),
        }
    }
}

/// Whether values of this type can hold a number. Floats take the nearest, as they do in NumPy.
pub(super) fn can_hold(like: &Values, number: f64) -> bool {
    fn read_back<T: Sample>(_: &[T], stored: T) -> f64 {
        stored.to_f64()
    }
    matches!(like, Values::F32(_) | Values::F64(_))
        || number.abs() < EXACT_BELOW && with_values!(like, array => read_back(array, number as _)) == number
}

/// A number so many times, in the type of some values.
pub(super) fn repeated(like: &Values, number: f64, count: usize) -> Values<'static> {
    fn typed<T: Clone>(_: &[T], stored: T, count: usize) -> Vec<T> {
        vec![stored; count]
    }
    with_values!(like, array => typed(array, number as _, count).into())
}

fn widened(grid: &Grid) -> landbridge::Result<Values<'static>> {
    let wide: Vec<f64> = with_values!(grid.values(), array => array.iter().map(|value| value.to_f64()).collect());
    if wide.iter().any(|&value| value.abs() >= EXACT_BELOW && Some(value) != grid.nodata()) {
        let dtype = grid.values().dtype();
        let fault = format!("the value needs a grid of float64, which cannot hold this one's {dtype} values past 2^53");
        return Err(Error::Input(fault));
    }
    Ok(wide.into())
}
