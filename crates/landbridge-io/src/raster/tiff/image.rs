//! One band of one image in a TIFF. Its blocks are checked against the file when it is opened, and decoded when read.

use std::ops::Range;
use std::sync::Arc;

use landbridge::{Grid, Shape};
use tiff_core::ByteOrder;
use tiff_reader::TiffFile;

use super::unreadable;
use crate::Result;
use crate::band::Window;
use crate::error::refuse;
use crate::memory::Budget;
use crate::raster::png::DEFLATE_RATIO;
use crate::raster::samples::{self, Class, Stored};

const LERC: u16 = 34887;
/// The decoder holds a block as stored, as decoded in a list that doubles, and as unpacked.
const COPIES_OF_A_BLOCK: u64 = 3;

pub(super) struct Image {
    file: Arc<TiffFile>,
    index: usize,
    band: usize,
    pub whole: Window,
    pub stored: Stored,
    pub block_rows: usize,
    block_cols: usize,
    /// What decoding one block takes.
    block_memory: u64,
    /// The blocks of this band that the file leaves out, counted row by row.
    absent: Vec<usize>,
    budget: Budget,
}

impl Image {
    pub fn new(file: &Arc<TiffFile>, index: usize, band: usize, budget: Budget) -> Result<Self> {
        let ifd = file.ifd(index).map_err(unreadable)?;
        let (height, width) = (ifd.height() as usize, ifd.width() as usize);
        let whole = Window::whole(height, width);
        // Only its windows are held to the limit of cells.
        if whole.cells() == 0 || height.max(width) as u64 > Shape::MAX_SIDE {
            whole.shape()?;
        }
        let ratio = greatest_ratio(ifd.compression())?;
        let layout = ifd.raster_layout().map_err(unreadable)?;
        let class =
            [Class::Unsigned, Class::Signed, Class::Float].get(usize::from(layout.sample_format).wrapping_sub(1));
        let Some(stored) = class.and_then(|&class| Stored::new(class, layout.bytes_per_sample)) else {
            refuse!("its values are not plain integers or floats of 8, 16, 32 or 64 bits")
        };
        let tile = ifd.tile_height().zip(ifd.tile_width());
        let (block_rows, block_cols, offsets, counts) = match tile {
            Some((rows, cols)) => (rows, cols, ifd.tile_offsets(), ifd.tile_byte_counts()),
            None => (ifd.rows_per_strip().min(ifd.height()), ifd.width(), ifd.strip_offsets(), ifd.strip_byte_counts()),
        };
        let offsets = offsets.unwrap_or_default();
        let counts = counts.unwrap_or_default();
        let block = Shape::new(block_rows as usize, block_cols as usize)?;
        let blocks = height.div_ceil(block.rows()) as u64 * width.div_ceil(block.cols()) as u64;
        let planes = if layout.planar_configuration == 2 { layout.samples_per_pixel } else { 1 };
        let needed = blocks.saturating_mul(planes as u64);
        if offsets.len() as u64 != needed || counts.len() != offsets.len() {
            let shape = whole.shape()?;
            refuse!("{shape} need {needed} blocks, but the file lists {}", offsets.len().min(counts.len()));
        }

        let blocks = blocks as usize;
        let samples = layout.samples_per_pixel / planes;
        // Subsampled colour stores one whole sample a pixel at least.
        let least_samples = if ifd.photometric_interpretation() == Some(6) { 1 } else { samples };
        let row_bytes = (block.cols() as u64 * least_samples as u64 * u64::from(layout.bits_per_sample)).div_ceil(8);
        let own_blocks = band % planes * blocks..(band % planes + 1) * blocks;
        let mut absent = Vec::new();
        let file_len = file.source().len();
        for (number, (&offset, &count)) in offsets.iter().zip(&counts).enumerate() {
            let rows = if tile.is_some() { block.rows() } else { height - number % blocks * block.rows() };
            if offset == 0 || count == 0 {
                absent.extend(own_blocks.contains(&number).then(|| number - own_blocks.start));
            } else if offset.saturating_add(count) > file_len {
                refuse!("the file is cut short: it has {file_len} bytes, and block {number} ends after them");
            } else if count.saturating_mul(ratio) < row_bytes * rows.min(block.rows()) as u64 {
                refuse!("the header promises more than the file holds: {count} bytes cannot fill a block of {block}");
            }
        }
        let block_memory = block.size() as u64 * samples as u64 * stored.size as u64 * COPIES_OF_A_BLOCK;
        budget.probe(block_memory)?;
        let (block_rows, block_cols) = (block.rows().min(height), block.cols());
        Ok(Self {
            file: file.clone(),
            index,
            band,
            whole,
            stored,
            block_rows,
            block_cols,
            block_memory,
            absent,
            budget,
        })
    }

    /// Absent blocks hold `nodata`, or 0 without it.
    pub fn read(&self, window: &Window, nodata: Option<f64>) -> Result<Grid<'static>> {
        let Window { rows, cols } = window;
        self.budget.probe(window.cells() * self.stored.size as u64 + self.block_memory)?;
        let ifd = &self.file.ifds()[self.index];
        let bytes = if ifd.samples_per_pixel() == 1 {
            // This copies whole rows, where the call for one band copies each sample.
            self.file.read_window_bytes(self.index, rows.start, cols.start, rows.len(), cols.len())
        } else {
            self.file.read_band_window_bytes(self.index, self.band, rows.start, cols.start, rows.len(), cols.len())
        };
        let mut bytes = bytes.map_err(unreadable)?;
        // libtiff swaps the bytes of a big-endian file before LERC packs them, and the decoder does not swap them back.
        if ifd.compression() == LERC && self.file.byte_order() == ByteOrder::BigEndian {
            bytes.chunks_exact_mut(self.stored.size).for_each(<[u8]>::reverse);
        }
        let mut values = self.stored.values(bytes.into(), self.budget)?;
        if let Some(nodata) = nodata {
            samples::fill(&mut values, self.absent_cells(window), nodata);
        }
        Ok(Grid::new(rows.len(), cols.len(), values)?)
    }

    /// The stretches of a window that lie in absent blocks, as positions among its cells.
    fn absent_cells(&self, Window { rows, cols }: &Window) -> impl Iterator<Item = Range<usize>> {
        let across = self.whole.cols.end.div_ceil(self.block_cols);
        rows.clone().enumerate().flat_map(move |(place, row)| {
            let first = row / self.block_rows * across;
            let [from, to] = [cols.start / self.block_cols, cols.end.div_ceil(self.block_cols)]
                .map(|number| self.absent.partition_point(|&block| block < first + number));
            let position = move |col: usize| place * cols.len() + col.clamp(cols.start, cols.end) - cols.start;
            self.absent[from..to].iter().map(move |block| {
                let left = (block - first) * self.block_cols;
                position(left)..position(left + self.block_cols)
            })
        })
    }
}

/// How many times its size a block can grow to under a compression. Refuses one that is not read.
fn greatest_ratio(compression: u16) -> Result<u64> {
    let name = match compression {
        1 => return Ok(1),
        // PackBits: 128 bytes from 2.
        32773 => return Ok(64),
        8 | 32946 => return Ok(DEFLATE_RATIO),
        // LZW: a code takes over a byte, and stands for under 4096.
        5 => return Ok(4096),
        // Zstandard: 128 KiB from 4 bytes.
        50000 => return Ok(1 << 15),
        // JPEG, LERC and WebP state their own size, which the decoder checks.
        7 | LERC | 50001 => return Ok(u64::MAX),
        2 => "CCITT run-length",
        3 => "CCITT Group 3 (Fax3)",
        4 => "CCITT Group 4 (Fax4)",
        6 => "old-style JPEG",
        34712 => "JPEG 2000",
        34925 => "LZMA",
        50002 | 52546 => "JPEG XL",
        _ => "unknown",
    };
    refuse!(
        "its compression, {name} (code {compression}), is not supported; \
         convert it with gdal_translate -co COMPRESS=DEFLATE"
    )
}
