//! The new grid, while threads fill it.

use std::sync::{Mutex, PoisonError};

use landbridge::{Mask, Run, Sample, Shape};

use super::block::SIDE;
use crate::band::Window;

pub(super) trait Number: Sample {
    /// The nearest that the type holds.
    fn from_f64(value: f64) -> Self;
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as Self
            }
        }
    )*};
}

numbers!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64);

pub(super) struct Canvas<'a, T> {
    shape: Shape,
    /// Each has the rows of one row of blocks.
    strips: Vec<Mutex<&'a mut [T]>>,
    masked: Mutex<Option<Mask>>,
    /// What a missing cell holds.
    pub blank: T,
    /// Whether the type has no value that says so, and missing cells must be masked.
    pub needs_mask: bool,
}

impl<'a, T: Number> Canvas<'a, T> {
    pub fn new(values: &'a mut [T], shape: Shape, nodata: Option<f64>) -> Self {
        let blank = T::from_f64(nodata.unwrap_or(f64::NAN));
        let needs_mask = blank.to_f64().is_finite() && Some(blank.to_f64()) != nodata;
        let strips = values.chunks_mut(SIDE.min(shape.rows()) * shape.cols()).map(Mutex::new).collect();
        Self { shape, strips, masked: Mutex::new(None), blank, needs_mask }
    }

    pub fn put(&self, cells: &Window, values: &[T], masked: &[Run]) {
        let mut strip = self.strips[cells.rows.start / SIDE].lock().unwrap_or_else(PoisonError::into_inner);
        for (row, values) in cells.rows.clone().zip(values.chunks_exact(cells.cols.len())) {
            strip[row % SIDE * self.shape.cols()..][cells.cols.clone()].copy_from_slice(values);
        }
        drop(strip);
        if !masked.is_empty() {
            let mut mask = self.masked.lock().unwrap_or_else(PoisonError::into_inner);
            let mask = mask.get_or_insert_with(|| Mask::new(self.shape));
            masked.iter().for_each(|&run| mask.insert_run(run));
        }
    }

    pub fn into_masked(self) -> Option<Mask> {
        self.masked.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
