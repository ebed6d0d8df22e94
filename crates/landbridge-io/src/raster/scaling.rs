//! The scale and offset with which a file packs real values into small integers.

use std::sync::Arc;

use landbridge::{Grid, Setting, message};

use super::RasterFile;
use crate::band::{Band, Window, extend_with_reals};
use crate::error::refuse;
use crate::memory::Budget;
use crate::text::quoted;
use crate::{ReadOptions, Result};

/// A value is the stored number times `scale`, plus `offset`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Scaling {
    scale: f64,
    offset: f64,
}

impl Scaling {
    /// None if neither is given.
    pub fn parse(scale: Option<&str>, offset: Option<&str>) -> Result<Option<Self>> {
        let number = |what: &str, word: &str| match word.trim().replace(',', ".").parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number),
            _ => refuse!("its {what} {} is not a number", quoted(word)),
        };
        if scale.is_none() && offset.is_none() {
            return Ok(None);
        }
        Ok(Some(Self {
            scale: number("scale", scale.unwrap_or("1"))?,
            offset: number("offset", offset.unwrap_or("0"))?,
        }))
    }
}

impl RasterFile {
    /// Applies the file's scaling if the options ask for that, and otherwise notes it.
    pub(super) fn with_scaling(mut self, scaling: Option<Scaling>, options: &ReadOptions) -> Self {
        let Some(scaling @ Scaling { scale, offset }) = scaling.filter(|it| (it.scale, it.offset) != (1.0, 0.0)) else {
            return self;
        };
        if !options.unscale {
            self.notes.push(message!(
                "it has a scale of {scale} and an offset of {offset}, but its values are read as stored; ",
                Setting::new("unscale"),
                " applies them"
            ));
            return self;
        }
        let band = Arc::new(Unscaled { stored: self.band, scaling, budget: Budget::of(options) });
        Self { band, dtype: "float64", nodata: self.nodata.map(|_| f64::NAN), ..self }
    }
}

/// Missing cells are NaN, since a scaled value may equal the stored nodata value.
struct Unscaled {
    stored: Arc<dyn Band + Send>,
    scaling: Scaling,
    budget: Budget,
}

impl Band for Unscaled {
    fn whole(&self) -> Window {
        self.stored.whole()
    }

    fn block_height(&self) -> usize {
        self.stored.block_height()
    }

    fn read_window(&self, window: &Window) -> Result<Grid<'_>> {
        let stored = self.stored.read_window(window)?;
        let (rows, cols) = (window.rows.len(), window.cols.len());
        let mut values = Vec::new();
        self.budget.grow(&mut values, rows * cols)?;
        for row in 0..rows {
            extend_with_reals(&mut values, &stored, row, 0..cols);
            values[row * cols..].iter_mut().for_each(|it| *it = *it * self.scaling.scale + self.scaling.offset);
        }
        Ok(Grid::new(rows, cols, values)?)
    }
}
