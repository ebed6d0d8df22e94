//! Numbers as binary files store them.

use std::borrow::Cow;

use landbridge::{Grid, Sample, Values, with_values};

use crate::error::refuse;
use crate::memory::Budget;
use crate::{Result, text};

/// A little under the largest `f32`.
const VAST: f64 = 3.39e38;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Class {
    Unsigned,
    Signed,
    Float,
}

/// A type of stored number that is read.
#[derive(Clone, Copy)]
pub(super) struct Stored {
    pub size: usize,
    /// NumPy's name for the type that it is read as.
    pub dtype: &'static str,
    cast: for<'a> fn(Cow<'a, [u8]>, Budget) -> Result<Values<'a>>,
}

impl Stored {
    pub fn new(class: Class, size: usize) -> Option<Self> {
        let cast = match (class, size) {
            (Class::Unsigned, 1) => cast::<u8>,
            (Class::Unsigned, 2) => cast::<u16>,
            (Class::Unsigned, 4) => cast::<u32>,
            (Class::Unsigned, 8) => cast::<u64>,
            (Class::Signed, 1) => cast::<i8>,
            (Class::Signed, 2) => cast::<i16>,
            (Class::Signed, 4) => cast::<i32>,
            (Class::Signed, 8) => cast::<i64>,
            (Class::Float, 2) => widen_halves,
            (Class::Float, 4) => cast::<f32>,
            (Class::Float, 8) => cast::<f64>,
            _ => return None,
        };
        Some(Self { size, dtype: cast(Cow::Borrowed(&[]), Budget::default()).ok()?.dtype(), cast })
    }

    /// Bytes in this machine's order as numbers, with no copy where they are aligned.
    pub fn values(self, bytes: Cow<'_, [u8]>, budget: Budget) -> Result<Values<'_>> {
        (self.cast)(bytes, budget)
    }
}

fn cast<T: Sample>(bytes: Cow<'_, [u8]>, budget: Budget) -> Result<Values<'_>> {
    let in_place = match bytes {
        Cow::Borrowed(bytes) => bytemuck::try_cast_slice(bytes).map(Cow::Borrowed).map_err(|_| bytes.into()),
        Cow::Owned(bytes) => bytemuck::try_cast_vec(bytes).map(Cow::Owned).map_err(|(_, bytes)| bytes.into()),
    };
    in_place.map(T::wrap).or_else(|bytes: Cow<[u8]>| {
        let mut values = budget.zeroed::<T>(bytes.len() / size_of::<T>())?;
        bytemuck::cast_slice_mut(&mut values).copy_from_slice(&bytes);
        Ok(values.into())
    })
}

fn widen_halves(bytes: Cow<'_, [u8]>, budget: Budget) -> Result<Values<'_>> {
    let mut values = budget.zeroed::<f32>(bytes.len() / 2)?;
    for (value, &half) in values.iter_mut().zip(bytes.as_chunks().0) {
        *value = half::f16::from_ne_bytes(half).to_f32();
    }
    Ok(values.into())
}

/// A nodata value as GDAL and its forerunners write it.
pub(super) fn parse_nodata(word: &str) -> Result<Option<f64>> {
    let word = word.trim();
    match word.replace(',', ".").parse::<f64>() {
        // The largest `f64`, rounded up in print, is still that number.
        Ok(nodata) if word.ends_with(|c: char| c.is_ascii_digit()) => Ok(Some(nodata.clamp(f64::MIN, f64::MAX))),
        Ok(nodata) => Ok(Some(nodata)),
        Err(_) if word.is_empty() => Ok(None),
        Err(_) if text::is_missing(word) => Ok(Some(f64::NAN)),
        Err(_) => refuse!("its nodata value {} is not a number", text::quoted(word)),
    }
}

/// Names a grid's nodata value. As in GDAL, a real value within a few `f32` steps of it is nodata too, since headers
/// often hold it rounded. Programs round the largest `f32` more coarsely, so all that is past [`VAST`] is alike.
pub(super) fn with_nodata(grid: Grid<'_>, nodata: Option<f64>) -> Result<Grid<'_>> {
    let Some(nodata) = nodata.filter(|nodata| nodata.is_finite()) else { return Ok(grid.with_nodata(nodata)) };
    let reach = 4.0 * f64::from(f32::EPSILON) * nodata.abs();
    let (low, high) = match nodata {
        _ if nodata > VAST => (VAST, f64::INFINITY),
        _ if nodata < -VAST => (f64::NEG_INFINITY, -VAST),
        _ => (nodata - reach, nodata + reach),
    };
    let near = |value: f64| low < value && value < high;
    let shape = grid.shape();
    let masked = grid.masked().cloned();
    let mut values = grid.into_values();
    match &mut values {
        Values::F32(list) => replace(list.to_mut(), near, nodata as f32),
        Values::F64(list) => replace(list.to_mut(), near, nodata),
        _ => {}
    }
    let grid = Grid::new(shape.rows(), shape.cols(), values)?.with_nodata(Some(nodata));
    Ok(match masked {
        Some(masked) => grid.with_masked(masked)?,
        None => grid,
    })
}

fn replace<T: Sample>(values: &mut [T], wanted: impl Fn(f64) -> bool, with: T) {
    values.iter_mut().for_each(|value| *value = if wanted(value.to_f64()) { with } else { *value });
}

/// Sets some ranges of cells to a number, or to the nearest that their type holds.
pub(super) fn fill(values: &mut Values, ranges: impl Iterator<Item = std::ops::Range<usize>>, number: f64) {
    with_values!(values, list => ranges.for_each(|range| list.to_mut()[range].fill(number as _)));
}
