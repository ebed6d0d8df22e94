//! A grid that grows a value at a time, in the narrowest type that holds every value so far.

use landbridge::{Cell, Grid, Mask, Sample, Values};

use crate::Result;
use crate::error::refuse;
use crate::memory::Budget;

#[derive(Debug)]
enum Store {
    U8(Vec<u8>),
    I16(Vec<i16>),
    I32(Vec<i32>),
    F64(Vec<f64>),
}

macro_rules! with_store {
    ($store:expr, $list:pat => $body:expr) => {
        match $store {
            Store::U8($list) => $body,
            Store::I16($list) => $body,
            Store::I32($list) => $body,
            Store::F64($list) => $body,
        }
    };
}

#[derive(Debug)]
pub(super) struct Cells {
    store: Store,
    /// A bit for each cell up to the last that is missing. Such a cell holds 0, so that it widens nothing.
    missing: Vec<u64>,
    /// The length of the first row, and the cells in the rows that are ended.
    ended: Option<(usize, usize)>,
    budget: Budget,
}

impl Cells {
    pub fn new(budget: Budget) -> Self {
        Self { store: Store::U8(Vec::new()), missing: Vec::new(), ended: None, budget }
    }

    pub fn len(&self) -> usize {
        with_store!(&self.store, list => list.len())
    }

    #[inline]
    pub fn push(&mut self, value: f64) -> Result<()> {
        let whole = value as i32;
        let exact = f64::from(whole) == value;
        match &mut self.store {
            Store::U8(list) if exact && u8::try_from(whole).is_ok() => append(list, whole as u8, self.budget),
            Store::I16(list) if exact && i16::try_from(whole).is_ok() => append(list, whole as i16, self.budget),
            Store::I32(list) if exact => append(list, whole, self.budget),
            Store::F64(list) if value.is_finite() => append(list, value, self.budget),
            _ => self.push_misfit(value),
        }
    }

    #[inline(never)]
    fn push_misfit(&mut self, value: f64) -> Result<()> {
        if !value.is_finite() {
            let index = self.len();
            while self.missing.len() <= index / 64 {
                append(&mut self.missing, 0, self.budget)?;
            }
            self.missing[index / 64] |= 1 << (index % 64);
            return self.push(0.0);
        }
        self.store = match &self.store {
            Store::U8(list) if f64::from(value as i16) == value => Store::I16(widen(list, self.budget)?),
            Store::U8(list) if f64::from(value as i32) == value => Store::I32(widen(list, self.budget)?),
            Store::I16(list) if f64::from(value as i32) == value => Store::I32(widen(list, self.budget)?),
            store => Store::F64(with_store!(store, list => widen(list, self.budget)?)),
        };
        self.push(value)
    }

    /// NaN for a missing cell.
    pub fn get(&self, index: usize) -> f64 {
        if has_bit(&self.missing, index) { f64::NAN } else { with_store!(&self.store, list => list[index].to_f64()) }
    }

    pub fn values(&self) -> impl Iterator<Item = f64> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Ends a row, which must be as long as the first.
    pub fn end_row(&mut self) -> Result<()> {
        let len = self.len();
        let (cols, before) = self.ended.unwrap_or((len, 0));
        if cols == 0 {
            refuse!("row 0 is empty");
        }
        if len - before != cols {
            refuse!("row {} has {} values, but row 0 has {cols}", before / cols, len - before);
        }
        self.ended = Some((cols, len));
        Ok(())
    }

    /// The rows that were ended.
    pub fn into_rows(self) -> Result<Grid<'static>> {
        let Some((cols, _)) = self.ended else { refuse!("the grid is empty: it has no row of values") };
        self.into_grid(cols)
    }

    pub fn into_grid(self, cols: usize) -> Result<Grid<'static>> {
        let rows = self.len() / cols;
        let values: Values = with_store!(self.store, mut list => {
            list.shrink_to_fit();
            list.into()
        });
        let grid = Grid::new(rows, cols, values)?;
        if self.missing.is_empty() {
            return Ok(grid);
        }
        self.budget.probe(rows as u64 * cols.div_ceil(64) as u64 * 8)?;
        let masked = Mask::from_fn(grid.shape(), |Cell { row, col }| has_bit(&self.missing, row * cols + col));
        Ok(grid.with_masked(masked)?)
    }
}

#[inline]
pub(super) fn append<T>(list: &mut Vec<T>, item: T, budget: Budget) -> Result<()> {
    /// A few milliseconds of parsing.
    const BETWEEN_CHECKS: usize = 1 << 16;
    if list.len() == list.capacity() {
        budget.grow(list, 1)?;
    }
    if list.len().is_multiple_of(BETWEEN_CHECKS) {
        crate::cancel::check()?;
    }
    list.push(item);
    Ok(())
}

fn widen<T: Copy, Wide: From<T>>(list: &[T], budget: Budget) -> Result<Vec<Wide>> {
    let mut wide = Vec::new();
    budget.grow(&mut wide, list.len())?;
    wide.extend(list.iter().map(|&value| Wide::from(value)));
    Ok(wide)
}

fn has_bit(words: &[u64], index: usize) -> bool {
    words.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
}
