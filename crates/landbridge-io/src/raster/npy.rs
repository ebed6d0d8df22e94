//! NumPy's `.npy`. Rows are lent straight from the file where its layout is this machine's, and else converted as read.

use std::borrow::Cow;

use landbridge::{Grid, Shape};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::RasterFile;
use super::samples::{Class, Stored};
use crate::band::{Band, Window};
use crate::error::refuse;
use crate::memory::Budget;
use crate::source::Bytes;
use crate::{Error, Result};

/// NumPy's own limit.
const LONGEST_HEADER: usize = 10_000;
/// Reading this many rows of a column-major array at once uses whole cache lines.
const ROWS_TRANSPOSED: usize = 64;

struct Npy {
    bytes: Bytes,
    /// Where the values start.
    start: usize,
    whole: Window,
    stored: Stored,
    by_column: bool,
    swapped: bool,
    is_boolean: bool,
    budget: Budget,
}

pub(super) fn open(bytes: Bytes, budget: Budget) -> Result<RasterFile> {
    screen_header(&bytes)?;
    let mut data = &*bytes;
    let header = NpyHeader::from_reader(&mut data).map_err(|_| damaged())?;
    let DType::Plain(dtype) = header.dtype() else { return Err(structured()) };
    let class = match dtype.type_char() {
        TypeChar::Bool | TypeChar::Uint => Some(Class::Unsigned),
        TypeChar::Int => Some(Class::Signed),
        TypeChar::Float => Some(Class::Float),
        _ => None,
    };
    let Some(stored) = class.zip(dtype.num_bytes()).and_then(|(class, size)| Stored::new(class, size)) else {
        refuse!("the array's dtype is {dtype}, but a grid holds booleans, or integers or floats of up to 64 bits")
    };
    let whole = match *header.shape() {
        [rows, cols] | [1, rows, cols] | [rows, cols, 1] => Window::whole(side(rows)?, side(cols)?),
        ref other => refuse!("a grid has 2 dimensions, but this array has {}: its shape is {other:?}", other.len()),
    };
    let needed = whole.cells() * stored.size as u64;
    if needed == 0 || needed > data.len() as u64 {
        let shape = whole.shape()?;
        refuse!("the file is cut short: {shape} need {needed} bytes, and it holds {}", data.len());
    }
    let swapped = ![Endianness::Irrelevant, Endianness::of_machine()].contains(&dtype.endianness());
    let start = bytes.len() - data.len();
    let by_column = header.order() == Order::Fortran;
    let is_boolean = dtype.type_char() == TypeChar::Bool;
    Ok(RasterFile::new(Npy { bytes, start, whole, stored, by_column, swapped, is_boolean, budget }, stored.dtype, None))
}

/// The header's parser trusts its stated length, backtracks on nested brackets, and multiplies sizes unchecked.
fn screen_header(bytes: &[u8]) -> Result<()> {
    let (len, rest) = match bytes[6..] {
        [1, _, a, b, ref rest @ ..] => (usize::from(u16::from_le_bytes([a, b])), rest),
        [_, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]) as usize, rest),
        _ => return Err(damaged()),
    };
    let header = rest.get(..len).filter(|_| len <= LONGEST_HEADER).and_then(|header| str::from_utf8(header).ok());
    let header = header.ok_or_else(damaged)?;
    if header.matches(['{', '(', '[']).count() > 2 {
        return Err(structured());
    }
    let shape = header.split(['(', '[', ')', ']']).nth(1).ok_or_else(damaged)?;
    let mut sides = shape.split(',').map(str::trim).filter(|side| !side.is_empty());
    match sides.try_fold(1u64, |size, side| size.checked_mul(side.parse::<u64>().ok()?.max(1))) {
        Some(_) if header.matches(['+', '-']).count() < 2 => Ok(()),
        Some(_) => Err(damaged()),
        None => Err(too_large()),
    }
}

fn side(length: u64) -> Result<usize> {
    if length > Shape::MAX_SIDE { Err(too_large()) } else { Ok(length as usize) }
}

fn too_large() -> Error {
    Error::Input(format!(
        "the array's shape is not within the limit of {} cells, or {} a side",
        Shape::MAX_CELLS,
        Shape::MAX_SIDE
    ))
}

fn damaged() -> Error {
    Error::Input("the .npy header is damaged or cut short".to_owned())
}

fn structured() -> Error {
    Error::Input("this is a structured array; save one of its fields".to_owned())
}

impl Npy {
    fn bytes_of(&self, window: &Window) -> Result<Cow<'_, [u8]>> {
        let data = &self.bytes[self.start..];
        let Window { rows, cols } = window;
        let size = self.stored.size;
        let row_bytes = self.whole.cols.end * size;
        let in_order = &data[rows.start * row_bytes..rows.end * row_bytes];
        if *cols == self.whole.cols && self.is_ready(in_order) {
            return Ok(in_order.into());
        }
        let mut bytes = self.budget.zeroed(rows.len() * cols.len() * size)?;
        let height = self.whole.rows.end;
        match (self.by_column, size) {
            (false, _) => {
                for (part, row) in bytes.chunks_exact_mut(cols.len() * size).zip(in_order.chunks_exact(row_bytes)) {
                    part.copy_from_slice(&row[cols.start * size..cols.end * size]);
                }
            }
            (true, 1) => transpose::<1>(data, height, window, &mut bytes),
            (true, 2) => transpose::<2>(data, height, window, &mut bytes),
            (true, 4) => transpose::<4>(data, height, window, &mut bytes),
            (true, _) => transpose::<8>(data, height, window, &mut bytes),
        }
        if self.swapped {
            bytes.chunks_exact_mut(size).for_each(<[u8]>::reverse);
        }
        if self.is_boolean {
            bytes.iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
        }
        Ok(bytes.into())
    }

    /// Whether some rows can be lent as they are stored. NumPy takes any byte but 0 for True, and Pillow writes 255.
    fn is_ready(&self, rows: &[u8]) -> bool {
        let has_other_trues = || self.is_boolean && rows.iter().fold(0, |bits, byte| bits | byte) > 1;
        !self.by_column && !self.swapped && !has_other_trues()
    }
}

/// Fills `rows` with a window of a column-major array that has `height` rows, a square at a time.
fn transpose<const SIZE: usize>(columns: &[u8], height: usize, window: &Window, rows: &mut [u8]) {
    let columns = &columns.as_chunks::<SIZE>().0[window.cols.start * height..];
    let rows = rows.as_chunks_mut::<SIZE>().0;
    let width = window.cols.len();
    for (band, rows) in rows.chunks_mut(ROWS_TRANSPOSED * width).enumerate() {
        for left in (0..width).step_by(ROWS_TRANSPOSED) {
            for (row, values) in (window.rows.start + band * ROWS_TRANSPOSED..).zip(rows.chunks_exact_mut(width)) {
                for (col, value) in values.iter_mut().enumerate().skip(left).take(ROWS_TRANSPOSED) {
                    *value = columns[col * height + row];
                }
            }
        }
    }
}

impl Band for Npy {
    fn whole(&self) -> Window {
        self.whole.clone()
    }

    fn block_height(&self) -> usize {
        if self.by_column { ROWS_TRANSPOSED } else { 1 }
    }

    fn read_window(&self, window: &Window) -> Result<Grid<'_>> {
        let values = self.stored.values(self.bytes_of(window)?, self.budget)?;
        Ok(Grid::new(window.rows.len(), window.cols.len(), values)?)
    }
}
