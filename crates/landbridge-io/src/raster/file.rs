//! An open raster file, from which a window or a warped copy is taken.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use landbridge::{Cell, Control, Grid, Message, Setting, Shape, message};

use super::{Origin, Raster, format};
use crate::band::{Band, Window};
use crate::memory::Budget;
use crate::source::Bytes;
use crate::{Error, Georef, ReadOptions, Resampling, Result, warp};

/// One band of a raster file, of which only a part may be wanted. A clone shares the open file.
///
/// A GeoTIFF or a `.npy` file may be past [the limit of cells](Shape::MAX_CELLS), and only the blocks that a window or
/// a warp needs are decoded. The other formats are read whole on opening.
///
/// ```
/// use landbridge::Layer;
/// use landbridge_io::{RasterFile, ReadOptions};
///
/// let file = RasterFile::from_bytes("floes.csv", b"5,3,3\n4,8,6\n".to_vec(), &ReadOptions::default())?;
/// let window = file.window(1..file.rows(), 1..file.cols())?;
/// assert_eq!(window.read(0..1)?.value((0, 0).into()), Some(8.0));
/// # Ok::<(), landbridge_io::Error>(())
/// ```
#[derive(Clone)]
pub struct RasterFile {
    pub(super) name: String,
    pub(super) band: Arc<dyn Band + Send>,
    pub(super) bands: usize,
    pub(super) dtype: &'static str,
    pub(super) nodata: Option<f64>,
    pub(super) georef: Option<Georef>,
    pub(super) description: Option<String>,
    pub(super) start: Option<Cell>,
    pub(super) target: Option<Cell>,
    /// What a legend says of the values.
    pub(super) portals: Vec<f64>,
    pub(super) costs: Vec<(f64, f64)>,
    pub(super) is_drawn: bool,
    pub(super) notes: Vec<Message>,
}

impl RasterFile {
    /// Opens a file as [`Raster::open`] does, but of any size.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        let file = Bytes::open(path, Budget::of(options))
            .and_then(|bytes| format::parse(bytes, &Origin { name: path, on_disk: path.is_file() }, options));
        Self::named(file, path, options)
    }

    /// Reads a file's content, such as standard input. Messages call it `name`.
    pub fn from_bytes(name: &str, bytes: Vec<u8>, options: &ReadOptions) -> Result<Self> {
        let name = Path::new(name);
        Self::named(format::parse(Bytes::Owned(bytes), &Origin { name, on_disk: false }, options), name, options)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.band.whole().rows.end
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.band.whole().cols.end
    }

    /// Where the raster lies, if the file says.
    pub fn georef(&self) -> Option<&Georef> {
        self.georef.as_ref()
    }

    /// All of it. Past the limit of cells, this fails with an [`Error::Setting`].
    pub fn whole(self) -> Result<Raster> {
        match self.band.whole().shape() {
            Ok(shape) => Ok(Raster::new(self, shape)),
            Err(cause) => {
                let advice = message!("{cause}; take a part of it with ", Setting::new("clip"));
                Err(Error::from(advice).in_file(Path::new(&self.name)))
            }
        }
    }

    /// Some rows and columns, which are decoded as they are read. The georeference, the start and the target count
    /// from the window's corner; a start or a target outside it is left out.
    #[doc(alias("clip", "crop", "srcwin"))]
    pub fn window(&self, rows: Range<usize>, cols: Range<usize>) -> Result<Raster> {
        let window = Window { rows, cols };
        let shape = window.check_within(&self.band.whole()).and_then(|()| window.shape());
        let shape = shape.map_err(|error| error.in_file(Path::new(&self.name)))?;
        let corner = Cell::new(window.rows.start, window.cols.start);
        let within = |cell: Cell| {
            let moved = Cell::new(cell.row.checked_sub(corner.row)?, cell.col.checked_sub(corner.col)?);
            shape.contains(moved).then_some(moved)
        };
        let file = Self {
            band: Arc::new(Part { of: self.band.clone(), corner, shape }),
            georef: self.georef().map(|georef| georef.starting_at(corner)),
            start: self.start.and_then(within),
            target: self.target.and_then(within),
            ..self.clone()
        };
        Ok(Raster::new(file, shape))
    }

    /// The raster on another grid, in memory, as [`warp`](fn@crate::warp) makes it.
    ///
    /// It fails if the file has no georeference. The result has a note if the file misses the grid, if only one of the
    /// two has a coordinate system, or if the way between them lacks a datum shift.
    #[doc(alias("align", "reproject", "resample", "gdalwarp"))]
    pub fn warp(&self, shape: Shape, onto: &Georef, resampling: Resampling, control: &Control) -> Result<Raster> {
        let name = &self.name;
        let Some(own) = self.georef() else {
            return Err(Error::file(name, "it has no map coordinates, so it cannot be laid on another grid"));
        };
        let warped = warp::warp_band(&*self.band, own, shape, onto, resampling, control);
        let warped = warped.map_err(|error| error.in_file(Path::new(name)).for_control(control))?;
        let mut notes = self.notes.clone();
        match (own.crs(), onto.crs()) {
            (None, Some(crs)) => notes.push(message!("{name}: it has no coordinate system, and is read as in {crs}")),
            (Some(crs), None) => notes.push(message!("{name}: it is in {crs}, and the grid is taken to be so too")),
            _ => {}
        }
        notes.extend(own.crs().and_then(|crs| crs.datum_note(name)));
        if !warped.overlaps {
            notes.push(message!("{name}: it lies wholly off the grid, so every cell is nodata"));
        }
        let file = Self {
            name: name.clone(),
            bands: self.bands,
            description: self.description.clone(),
            notes,
            ..Self::from_grid(warped.grid, Some(onto.clone()))
        };
        Ok(Raster::new(file, shape))
    }

    pub(super) fn new(band: impl Band + Send + 'static, dtype: &'static str, nodata: Option<f64>) -> Self {
        Self {
            name: "the grid".to_owned(),
            band: Arc::new(band),
            bands: 1,
            dtype,
            nodata,
            georef: None,
            description: None,
            start: None,
            target: None,
            portals: Vec::new(),
            costs: Vec::new(),
            is_drawn: false,
            notes: Vec::new(),
        }
    }

    /// A grid that is in memory. Messages call it `name`.
    #[doc(hidden)]
    pub fn in_memory(name: &str, grid: Grid<'static>, georef: Option<Georef>) -> Self {
        Self { name: name.into(), ..Self::from_grid(grid, georef) }
    }

    pub(super) fn from_grid(grid: Grid<'static>, georef: Option<Georef>) -> Self {
        let dtype = grid.values().dtype();
        let nodata = grid.nodata();
        Self { georef, ..Self::new(grid, dtype, nodata) }
    }

    fn named(file: Result<Self>, name: &Path, options: &ReadOptions) -> Result<Self> {
        let mut file = file.map_err(|error| error.in_file(name).for_options(options))?;
        file.name = name.display().to_string();
        file.notes = file.notes.into_iter().map(|note| message!(file.name.as_str(), ": ", note)).collect();
        Ok(file)
    }
}

impl fmt::Debug for RasterFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = (self.rows(), self.cols());
        f.debug_struct("RasterFile").field("name", &self.name).field("size", &size).finish_non_exhaustive()
    }
}

/// A window of a band, as a band of its own.
struct Part {
    of: Arc<dyn Band + Send>,
    corner: Cell,
    shape: Shape,
}

impl Band for Part {
    fn whole(&self) -> Window {
        Window::whole(self.shape.rows(), self.shape.cols())
    }

    fn block_height(&self) -> usize {
        self.of.block_height().min(self.shape.rows())
    }

    fn read_window(&self, Window { rows, cols }: &Window) -> Result<Grid<'_>> {
        let Cell { row, col } = self.corner;
        self.of.read_window(&Window { rows: row + rows.start..row + rows.end, cols: col + cols.start..col + cols.end })
    }
}
