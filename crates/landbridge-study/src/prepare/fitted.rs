//! A raster on the study's own grid: whole, cut to a window, or resampled.

use std::ops::Range;
use std::sync::Arc;

use landbridge::{Control, Grid, Layer, Mask, Message, Run, Shape};
use landbridge_io::{Georef, Raster, Resampling, crop, warp};

use super::{Source, Window, description};
use crate::{Error, Result};

#[derive(Clone)]
pub(crate) struct Fitted<'a> {
    cells: Cells<'a>,
    /// What is read in place of `cells`, once they have been edited.
    edited: Option<&'a dyn Layer>,
    /// The cells outside the study area, which are missing whatever they hold.
    outside: Option<Arc<Mask>>,
    /// How many of a file's notes it had before it was resampled, if it was.
    first_notes: Option<usize>,
}

#[derive(Clone)]
enum Cells<'a> {
    File(Arc<Raster>),
    Array(&'a dyn Layer),
    Copy(Arc<Grid<'a>>),
}

impl<'a> Fitted<'a> {
    pub fn whole(source: &Source<'a>) -> Result<Self> {
        Ok(Self::of(match source {
            Source::File(raster) => Cells::File(Arc::clone(raster)),
            Source::AnySize(file) => Cells::File(Arc::new((**file).clone().whole()?)),
            Source::Array(layer, _) => Cells::Array(*layer),
        }))
    }

    pub fn window(source: &Source<'a>, [rows, cols]: Window) -> Result<Self> {
        Ok(Self::of(match source {
            _ if source.size() == [rows.len(), cols.len()] => return Self::whole(source),
            Source::File(raster) => Cells::File(Arc::new(raster.file().window(rows, cols)?)),
            Source::AnySize(file) => Cells::File(Arc::new(file.window(rows, cols)?)),
            Source::Array(layer, _) => Cells::Copy(Arc::new(crop(*layer, rows, cols)?)),
        }))
    }

    /// Messages call the raster `name`.
    pub fn warped(
        (name, source): (&str, &Source<'a>),
        (shape, onto): (Shape, &Georef),
        resampling: Resampling,
        control: &Control,
    ) -> Result<Self> {
        let file = match source {
            Source::File(raster) => raster.file(),
            Source::AnySize(file) => file,
            Source::Array(layer, Some(from)) => {
                return Ok(Self::of(Cells::Copy(Arc::new(warp(*layer, from, shape, onto, resampling, control)?))));
            }
            Source::Array(_, None) => return Err(Error::file(name, "no map coordinates say where to lay them")),
        };
        let first_notes = Some(file.window(0..1, 0..1)?.typed_notes().len());
        Ok(Self { first_notes, ..Self::of(Cells::File(Arc::new(file.warp(shape, onto, resampling, control)?))) })
    }

    pub fn without(self, outside: Option<Arc<Mask>>) -> Self {
        Self { outside, ..self }
    }

    pub fn edited(&self, values: &'a dyn Layer) -> Self {
        Self { edited: Some(values), ..self.clone() }
    }

    pub fn layer(&self) -> &dyn Layer {
        if self.outside.is_some() { self } else { self.unmasked() }
    }

    pub fn outside(&self) -> Option<&Arc<Mask>> {
        self.outside.as_ref()
    }

    pub fn was_resampled(&self) -> bool {
        self.first_notes.is_some()
    }

    pub fn file(&self) -> Option<&Raster> {
        if let Cells::File(raster) = &self.cells { Some(raster) } else { None }
    }

    /// The choices that were made in reading it, and then those in resampling it.
    pub fn notes(&self) -> (&[Message], &[Message]) {
        let all = self.file().map_or(&[][..], Raster::typed_notes);
        all.split_at(self.first_notes.unwrap_or(all.len()))
    }

    /// GIS tools copy the description to what they derive, so the type must be a corridor's too.
    pub fn is_corridor(&self) -> bool {
        self.file().is_some_and(|it| it.description() == Some(&description("corridor")) && it.dtype() == "float64")
    }

    /// What keeping its values takes for each cell. An array is borrowed.
    pub fn bytes_a_cell(&self) -> u64 {
        let dtype = match &self.cells {
            Cells::File(raster) => raster.dtype(),
            Cells::Copy(grid) => grid.values().dtype(),
            Cells::Array(_) => return 0,
        };
        dtype.trim_start_matches(char::is_alphabetic).parse().map_or(1, |bits: u64| bits / 8)
    }

    fn of(cells: Cells<'a>) -> Self {
        Self { cells, edited: None, outside: None, first_notes: None }
    }

    fn unmasked(&self) -> &dyn Layer {
        match (self.edited, &self.cells) {
            (Some(layer), _) | (_, &Cells::Array(layer)) => layer,
            (_, Cells::File(raster)) => &**raster,
            (_, Cells::Copy(grid)) => &**grid,
        }
    }
}

impl Layer for Fitted<'_> {
    fn shape(&self) -> Shape {
        self.unmasked().shape()
    }

    fn block_rows(&self) -> usize {
        self.unmasked().block_rows()
    }

    fn read(&self, rows: Range<usize>) -> landbridge::Result<Grid<'_>> {
        let grid = self.unmasked().read(rows.clone())?;
        let Some(outside) = &self.outside else { return Ok(grid) };
        let mut masked = grid.masked().cloned().unwrap_or_else(|| Mask::new(grid.shape()));
        for (row, own_row) in rows.zip(0..) {
            outside.runs_in(row).for_each(|run| masked.insert_run(Run { row: own_row, ..run }));
        }
        grid.with_masked(masked)
    }
}
