//! The study area: the smallest window of the input that holds it, and the cells of that window outside it.

use std::path::Path;

use landbridge::{Cell, Control, Mask, Message, Run, Setting, Shape};
use landbridge_io::{Georef, RasterFile, SourceFile, VectorFile};

use super::files::split_source;
use super::marks::{Marks, Opened};
use super::{Files, Options, Site, Source, Window};
use crate::{Error, Result, refuse};

/// An area is first sought on a grid of at most so many cells, each of which may stand for a block of the input's.
const MOST_CELLS: u64 = 1 << 28;

pub(super) struct Area {
    pub window: Window,
    /// `None` where the area fills its window.
    pub outside: Option<Mask>,
    pub notes: Vec<Message>,
}

/// Whether a study area is typed as a box, and not as a source.
pub fn is_box(clip: &Path) -> bool {
    box_of(clip).is_some()
}

fn box_of(clip: &Path) -> Option<Vec<f64>> {
    let parts = clip.to_str()?.trim_matches(['[', ']', '(', ')']).split([',', ';', ' ']).filter(|it| !it.is_empty());
    parts.map(|part| part.parse().ok()).collect()
}

/// The whole input, whose cells may be too many for a [`Shape`].
pub(super) struct Whole<'s> {
    pub name: &'s str,
    pub input: &'s Source<'s>,
    /// In the system that the options name.
    pub georef: Option<&'s Georef>,
    pub options: &'s Options,
    pub files: &'s dyn Files,
}

impl Whole<'_> {
    pub fn area(&self, clip: &Path, control: &Control) -> Result<Area> {
        let (around, marks) = match box_of(clip) {
            Some(numbers) => {
                let outline = self.outline_of_box(clip, &numbers)?;
                let around = self.around(outline.clone(), control)?;
                let footprint = self.on(&around, |site| outline.lay(site.shape, site.georef, control))?;
                (around, Marks::Vector(Box::new(footprint)))
            }
            None => {
                let opened = self.on(&[0..1, 0..1], |site| Opened::read(clip, None, site))?;
                let around = match &opened.file {
                    SourceFile::Vector(file) => self.around((**file).clone(), control)?,
                    SourceFile::Raster(raster) => self.around_raster(raster, control),
                };
                let marks = self.on(&around, |site| opened.lay(site, control))?;
                (around, marks)
            }
        };
        marks.check_on_grid()?;
        let Some((window, outside)) = tighten(&marks.cells(false, control)?) else {
            return Err(Error::file(split_source(clip).0, "it marks no cell of the grid, so nothing is left to study"));
        };
        let window = [0, 1].map(|axis| around[axis].start + window[axis].start..around[axis].start + window[axis].end);
        Ok(Area { window, outside, notes: marks.notes() })
    }

    fn outline_of_box(&self, clip: &Path, numbers: &[f64]) -> Result<VectorFile> {
        let typed = clip.display();
        match *numbers {
            [west, south, east, north] if west < east && south < north && numbers.iter().all(|it| it.is_finite()) => {
                let ring = [[west, south], [east, south], [east, north], [west, north]];
                Ok(VectorFile::from_ring(&format!("the box {typed}"), ring, None))
            }
            _ => refuse!(
                Setting::new("clip"),
                " takes a source, or a box as XMIN,YMIN,XMAX,YMAX with each least below its greatest, not '{typed}'"
            ),
        }
    }

    /// Does some work on a window as a grid of its own.
    fn on<T>(&self, window: &Window, work: impl FnOnce(&Site) -> Result<T>) -> Result<T> {
        let Self { name, input, options, files, .. } = *self;
        let georef = self.georef.map(|georef| georef.starting_at(Cell::new(window[0].start, window[1].start)));
        let shape = Shape::new(window[0].len(), window[1].len())?;
        work(&Site { name, input, window: window.clone(), shape, georef: georef.as_ref(), options, files })
    }

    /// A window that holds all the cells of some geometries, and a few more.
    fn around(&self, file: VectorFile, control: &Control) -> Result<Window> {
        let size = self.input.size();
        let block = (size[0] as f64 * size[1] as f64 / MOST_CELLS as f64).sqrt().ceil();
        let enlarge = |georef: &Georef| {
            let [x, a, b, y, d, e] = georef.transform();
            Georef::new([x, a * block, b * block, y, d * block, e * block], georef.crs().cloned())
        };
        let block = block as usize;
        let blocks = Shape::new(size[0].div_ceil(block), size[1].div_ceil(block))?;
        let footprint = file.lay(blocks, self.georef.map(enlarge).transpose()?.as_ref(), control)?;
        footprint.check_on_grid()?;
        let bounds = footprint.bounds().unwrap_or([0..1, 0..1]);
        Ok([0, 1]
            .map(|axis| (bounds[axis].start * block).saturating_sub(1)..size[axis].min(bounds[axis].end * block + 1)))
    }

    /// The whole grid, unless it is large, and the raster's rim can be found on it.
    fn around_raster(&self, raster: &RasterFile, control: &Control) -> Window {
        const STEPS: usize = 64;
        let [rows, cols] = self.input.size();
        let by_rim = |georef: &Georef| {
            let [x, a, b, y, d, e] = georef.transform();
            let side = |side: usize| {
                let along = (0..STEPS).map(|step| step as f64 / STEPS as f64);
                along.map(move |t| [[t, 0.0], [1.0, t], [1.0 - t, 1.0], [0.0, 1.0 - t]][side])
            };
            let corners = (0..4).flat_map(side).map(|[u, v]| [u * raster.cols() as f64, v * raster.rows() as f64]);
            let rim = corners.map(|[col, row]| [x + col * a + row * b, y + col * d + row * e]);
            self.around(VectorFile::from_ring("", rim, georef.crs().cloned()), control).ok()
        };
        let is_large = rows as u64 * cols as u64 > MOST_CELLS;
        raster.georef().filter(|_| is_large).and_then(by_rim).unwrap_or([0..rows, 0..cols])
    }
}

/// The smallest window that holds some cells, and its other cells if it has any.
fn tighten(inside: &Mask) -> Option<(Window, Option<Mask>)> {
    let span = |run: Run| [run.row, run.row + 1, run.start, run.end];
    let join = |a: [u32; 4], b: [u32; 4]| [a[0].min(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].max(b[3])];
    let [top, bottom, left, right] = inside.runs().map(span).reduce(join)?;
    let window = [top as usize..bottom as usize, left as usize..right as usize];
    let shape = Shape::new(window[0].len(), window[1].len()).ok()?;
    let outside = (inside.count() < shape.size()).then(|| {
        let mut outside = Mask::new(shape);
        for row in top..bottom {
            let mut start = left;
            for run in inside.runs_in(row as usize).chain([Run { row, start: right, end: right }]) {
                outside.insert_run(Run { row: row - top, start: start - left, end: run.start - left });
                start = run.end;
            }
        }
        outside
    });
    Some((window, outside))
}
