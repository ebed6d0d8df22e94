//! The grid that other rasters are brought onto.

use std::borrow::Cow;
use std::ops::Range;

use landbridge::{Cell, Control, Setting, Shape};
use landbridge_io::{Georef, Resampling, check_same_grid};

use super::{Files, Fitted, Options, Source};
use crate::{Result, refuse};

/// Rows, and columns.
pub type Window = [Range<usize>; 2];

/// A window of the input, or all of it.
pub(crate) struct Site<'s> {
    /// The input's.
    pub name: &'s str,
    pub input: &'s Source<'s>,
    pub window: Window,
    pub shape: Shape,
    /// Where the window lies, in the system that the options name.
    pub georef: Option<&'s Georef>,
    pub options: &'s Options,
    pub files: &'s dyn Files,
}

impl Site<'_> {
    /// Another raster's cells on this grid. It may lie on the whole input or on the window, and elsewhere if the options
    /// let it be resampled: a source that `marks` cells by nearest, and costs as they say.
    pub fn fit<'a>(&self, name: &str, other: &Source<'a>, marks: bool, control: &Control) -> Result<Fitted<'a>> {
        let resampling = self.options.resampling()?;
        let own = self.input.georef();
        let matches = |theirs: Option<&Georef>| {
            let ours = own.map(|georef| self.on_window(georef));
            check_same_grid((self.name, self.shape, ours.as_deref()), (name, self.shape, theirs)).is_ok()
        };
        if other.size() == self.input.size() && matches(other.georef().map(|it| self.on_window(it)).as_deref()) {
            return Fitted::window(other, self.window.clone());
        }
        if other.size() == [self.shape.rows(), self.shape.cols()] && matches(other.georef()) {
            return Fitted::whole(other);
        }
        let (align, input) = (Setting::new("align"), self.name);
        let (Some(onto), Some(_)) = (self.georef, other.georef()) else {
            let bare = if self.georef.is_none() { input } else { name };
            refuse!(self.mismatch(name, other), "; ", align, " cannot mend that without map coordinates for {bare}")
        };
        match resampling {
            Some(_) if marks => Fitted::warped((name, other), (self.shape, onto), Resampling::Nearest, control),
            Some(resampling) => Fitted::warped((name, other), (self.shape, onto), resampling, control),
            None => refuse!(self.mismatch(name, other), "; ", align.is("nearest"), " resamples it onto {input}"),
        }
    }

    fn on_window<'g>(&self, georef: &'g Georef) -> Cow<'g, Georef> {
        match Cell::new(self.window[0].start, self.window[1].start) {
            Cell { row: 0, col: 0 } => Cow::Borrowed(georef),
            corner => Cow::Owned(georef.starting_at(corner)),
        }
    }

    /// Both grids, in words.
    fn mismatch(&self, name: &str, other: &Source) -> String {
        let ([rows, cols], [other_rows, other_cols]) = (self.input.size(), other.size());
        let shapes = Shape::new(rows, cols).ok().zip(Shape::new(other_rows, other_cols).ok());
        let compare =
            |(ours, theirs)| check_same_grid((self.name, ours, self.input.georef()), (name, theirs, other.georef()));
        shapes.and_then(|shapes| compare(shapes).err()).map_or_else(
            || {
                format!(
                    "the rasters are not on the same grid: {} has {rows} rows by {cols} columns, and {name} has \
                     {other_rows} by {other_cols}, or lies elsewhere",
                    self.name
                )
            },
            |error| error.to_string(),
        )
    }
}
