//! The files beside a job's map: rasters, and Circuitscape's lists of `value x y`.

use std::collections::BTreeMap;
use std::path::Path;

use landbridge::{Cell, Control, Layer, Message, Place, Run, Shape};
use landbridge_io::{Georef, Raster, RasterFile};

use super::Paths;
use crate::prepare::numbers::numbers;
use crate::{Error, Map, Result};

/// Both tools take it for nodata, whatever a file's header says.
pub(super) const NODATA: f64 = -9999.0;
/// What a region takes for each of its runs, at most.
const BYTES_A_RUN: u64 = 100;

/// Lays a job's files on its map.
pub(super) struct Inputs<'a> {
    pub map: &'a Map<'a>,
    pub control: Control<'a>,
    pub notes: Vec<Message>,
}

impl<'a> Inputs<'a> {
    /// Starts with the notes on the job's settings and paths, and on the reading of its map.
    pub fn new(map: &'a Map<'a>, paths: &Paths, unknown: Option<Message>, control: &Control<'a>) -> Self {
        let notes = unknown.into_iter().chain(paths.note()).chain(map.reading_notes().cloned()).collect();
        Self { map, control: *control, notes }
    }

    /// The map's own values, row by row, with NaN where they are missing. They count against the budget from now on.
    pub fn own_values(&mut self) -> Result<Vec<f64>> {
        let values = numbers(self.map.values(), &self.control)?;
        self.control = self.control.holding(size_of_val(&*values) as u64);
        Ok(without_nodata(values))
    }

    /// The same for another raster, or for a list of points. Of two points in a cell, the later wins.
    pub fn values(&mut self, path: &Path) -> Result<Vec<f64>> {
        let shape = self.map.shape();
        Ok(without_nodata(match self.open(path)? {
            Opened::Raster(values) => values,
            Opened::Points(points) => {
                let mut values = vec![f64::NAN; shape.size()];
                points.into_iter().for_each(|(value, cell)| values[shape.index(cell)] = value);
                values
            }
        }))
    }

    /// The cells of each value above 0, lowest first. In a list, a cell may have several values.
    pub fn regions(&mut self, path: &Path) -> Result<Vec<(f64, Place)>> {
        let mut regions = BTreeMap::<u64, Vec<Run>>::new();
        let (mut runs, control) = (0, self.control);
        let mut add = |value: f64, first: Cell, length: usize| {
            if value > 0.0 {
                let run = Run { row: first.row as u32, start: first.col as u32, end: (first.col + length) as u32 };
                regions.entry(value.to_bits()).or_default().push(run);
                runs += 1;
            }
            control.reserve(runs * BYTES_A_RUN)
        };
        match self.open(path)? {
            Opened::Points(points) => points.into_iter().try_for_each(|(value, cell)| add(value, cell, 1))?,
            Opened::Raster(values) => {
                for (row, line) in values.chunks(self.map.shape().cols()).enumerate() {
                    let mut col = 0;
                    for same in line.chunk_by(|a, b| a == b) {
                        add(same[0], Cell::new(row, col), same.len())?;
                        col += same.len();
                    }
                }
            }
        }
        Ok(regions.into_iter().map(|(value, runs)| (f64::from_bits(value), Place::from_runs(runs))).collect())
    }

    fn open(&mut self, path: &Path) -> Result<Opened> {
        let mut read = self.map.options().of_other_files();
        // A list's ids often count up from 1, as the labels of rows do.
        read.row_labels = Some(false);
        let file = RasterFile::open(path, &read)?;
        let is_list = file.georef().is_none() && file.cols() == 3 && is_text(path);
        match self.map.georef() {
            Some(georef) if is_list => self.points(&file.whole()?, georef).map_err(|error| error.in_file(path)),
            _ => {
                let named = (&*path.to_string_lossy(), &file.into());
                self.map.numbers_of(named, &mut self.notes, &self.control).map(Opened::Raster)
            }
        }
    }

    fn points(&self, list: &Raster, georef: &Georef) -> Result<Opened> {
        let rows = numbers(list, &self.control)?;
        let point = |(index, &[value, x, y]): (usize, &[f64; 3])| {
            let (number, count) = (index + 1, list.shape().rows());
            let blame = |cause: String| Error::Input(format!("point {number} of {count}: {cause}"));
            if x.is_nan() || y.is_nan() {
                return Err(blame("it lacks a coordinate; each row is a value, x and y".into()));
            }
            Ok((value, cell_under(georef, self.map.shape(), [x, y]).map_err(|cause| blame(cause.to_string()))?))
        };
        rows.as_chunks().0.iter().enumerate().map(point).collect::<Result<_>>().map(Opened::Points)
    }
}

enum Opened {
    Raster(Vec<f64>),
    Points(Vec<(f64, Cell)>),
}

/// Circuitscape gives a point on the border between two cells to the western or the northern one.
fn cell_under(georef: &Georef, shape: Shape, [x, y]: [f64; 2]) -> Result<Cell> {
    /// In cells.
    const NUDGE: f64 = 1e-7;
    let [_, width, _, _, _, height] = georef.transform();
    let own = georef.cell_at_xy(shape, [x, y])?;
    let west = georef.cell_at_xy(shape, [x - NUDGE * width.abs(), y]).unwrap_or(own);
    let north = georef.cell_at_xy(shape, [x, y + NUDGE * height.abs()]).unwrap_or(own);
    Ok(Cell::new(north.row, west.col))
}

/// A grid that is three cells wide and has no coordinates is no list.
fn is_text(path: &Path) -> bool {
    !path.extension().is_some_and(|own| ["npy", "tif", "tiff", "png"].iter().any(|it| own.eq_ignore_ascii_case(it)))
}

fn without_nodata(mut values: Vec<f64>) -> Vec<f64> {
    values.iter_mut().filter(|value| **value == NODATA).for_each(|value| *value = f64::NAN);
    values
}
