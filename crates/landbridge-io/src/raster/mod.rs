//! Rasters in every format that is read. The format is told from the content.

mod asc;
mod cells;
mod file;
mod foreign;
mod format;
mod gzip;
mod json;
mod legend;
mod maze;
mod movingai;
mod netpbm;
mod npy;
mod pam;
mod pasted;
mod picture;
mod png;
mod printed;
mod samples;
mod scaling;
mod sheet;
mod sidecar;
mod sizes;
mod summary;
#[cfg(test)]
mod tests;
mod tiff;
mod tiled;

use std::fmt;
use std::ops::Range;
use std::path::Path;

pub use file::RasterFile;
use landbridge::{Cell, Grid, Layer, Message, Shape};
pub use summary::Summary;

use crate::band::Window;
use crate::error::refuse;
use crate::{Georef, ReadOptions, Result};

/// One band of a raster file, as a [`Layer`] for the engine.
///
/// A GeoTIFF is decoded block by block as it is read, and a `.npy` file is mapped, so opening either takes little time
/// or memory. The other formats are read whole, in time and memory linear in the file.
///
/// ```
/// use landbridge::Layer;
/// use landbridge_io::{Raster, ReadOptions};
///
/// let raster = Raster::from_bytes("floes.csv", b"a;b\n1;0\n2,5;NA\n".to_vec(), &ReadOptions::default())?;
/// assert_eq!(raster.shape().rows(), 2);
/// assert_eq!(raster.read(1..2)?.value((0, 0).into()), Some(2.5));
/// # Ok::<(), landbridge_io::Error>(())
/// ```
#[doc(alias("dataset", "GeoTIFF", "ASCII grid"))]
pub struct Raster {
    file: RasterFile,
    shape: Shape,
    /// The notes, with their options spelled as flags.
    spelled_notes: Vec<String>,
}

impl Raster {
    /// Opens a file, with what lies beside it: a `.prj`, a world file, GDAL's `.aux.xml`, or a GeoTIFF's `.msk`.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        RasterFile::open(path, options)?.whole().map_err(|error| error.for_options(options))
    }

    /// Reads a file's content, such as standard input. Messages call it `name`.
    pub fn from_bytes(name: &str, bytes: Vec<u8>, options: &ReadOptions) -> Result<Self> {
        RasterFile::from_bytes(name, bytes, options)?.whole().map_err(|error| error.for_options(options))
    }

    /// The same cells, to take a window of or to warp.
    pub fn file(&self) -> &RasterFile {
        &self.file
    }

    /// How many bands the file has.
    pub fn bands(&self) -> usize {
        self.file.bands
    }

    /// NumPy's name for the type of the values that [`read`](Layer::read) gives.
    pub fn dtype(&self) -> &'static str {
        self.file.dtype
    }

    /// The value that the file names as no data. It may be NaN.
    #[doc(alias("fill value", "missing value"))]
    pub fn nodata(&self) -> Option<f64> {
        self.file.nodata
    }

    /// Where the raster lies, if the file says.
    pub fn georef(&self) -> Option<&Georef> {
        self.file.georef.as_ref()
    }

    /// What a GeoTIFF says that it holds, in its ImageDescription tag.
    pub fn description(&self) -> Option<&str> {
        self.file.description.as_deref()
    }

    /// The start that a JSON object, a pasted puzzle or a maze names.
    pub fn start(&self) -> Option<Cell> {
        self.file.start
    }

    /// The target that it names.
    pub fn target(&self) -> Option<Cell> {
        self.file.target
    }

    /// The values that stand for the portal characters of a [legend](ReadOptions::legend).
    pub fn legend_portals(&self) -> &[f64] {
        &self.file.portals
    }

    /// Each value of water with its cost, where a [legend](ReadOptions::legend) gives costs other than 1. Land is 1.
    pub fn legend_costs(&self) -> &[(f64, f64)] {
        &self.file.costs
    }

    /// Whether it was drawn with only `#`, which is read as land, and `.`.
    pub fn is_drawn(&self) -> bool {
        self.file.is_drawn
    }

    /// Choices made in reading that the user should hear of, such as an empty row that was left out.
    pub fn notes(&self) -> &[String] {
        &self.spelled_notes
    }

    /// The [`notes`](Self::notes), with the options that they name kept apart.
    pub fn typed_notes(&self) -> &[Message] {
        &self.file.notes
    }

    fn new(file: RasterFile, shape: Shape) -> Self {
        Self { spelled_notes: file.notes.iter().map(Message::to_string).collect(), file, shape }
    }
}

impl Layer for Raster {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn block_rows(&self) -> usize {
        self.file.band.block_height()
    }

    fn read(&self, rows: Range<usize>) -> landbridge::Result<Grid<'_>> {
        let grid = if rows.is_empty() || rows.end > self.shape().rows() {
            Err(crate::Error::Input(format!("rows {rows:?} are not in a grid of {}", self.shape())))
        } else {
            self.file.band.read_window(&Window { rows, cols: 0..self.shape.cols() })
        };
        grid.map_err(|error| error.in_file(Path::new(&self.file.name)).into())
    }
}

impl fmt::Debug for Raster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Raster").field("name", &self.file.name).field("shape", &self.shape()).finish_non_exhaustive()
    }
}

/// Where some bytes came from.
#[derive(Clone, Copy)]
struct Origin<'a> {
    name: &'a Path,
    /// Whether `name` is a plain file, which can be opened again and may have others beside it.
    on_disk: bool,
}

impl Origin<'_> {
    fn has_extension(&self, extension: &str) -> bool {
        self.name.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }
}

/// The band asked for, from 0.
fn band_index(options: &ReadOptions, bands: usize) -> Result<usize> {
    match options.band.unwrap_or(1) {
        band if (1..=bands).contains(&band) => Ok(band - 1),
        band if bands == 1 => refuse!("there is no band {band}: the file has only band 1"),
        band => refuse!("there is no band {band}: the file has bands 1 to {bands}"),
    }
}
