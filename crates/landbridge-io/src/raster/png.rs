//! PNG: the grey level or palette index, or one channel of a colour picture.

use std::io::Cursor;

use landbridge::{Grid, Sample, Setting, Shape, message};

use super::pam::Pam;
use super::{Origin, RasterFile, band_index, sidecar};
use crate::error::refuse;
use crate::memory::Budget;
use crate::{Error, ReadOptions, Result};

/// No Deflate stream grows more than this.
pub(super) const DEFLATE_RATIO: u64 = 1032;

pub(super) fn read(bytes: &[u8], origin: &Origin, options: &ReadOptions) -> Result<RasterFile> {
    let damaged = |cause| Error::Input(format!("the PNG is damaged or cut short ({cause})"));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let shape = Shape::new(header.height as usize, header.width as usize)?;
    let bands = header.color_type.samples();
    let bits = header.bit_depth as usize;
    let band = band_index(options, bands)?;
    let budget = Budget::of(options);
    let row_bytes = (shape.cols() as u64 * (bands * bits) as u64).div_ceil(8);
    let pixel_bytes = row_bytes * shape.rows() as u64;
    if pixel_bytes > bytes.len() as u64 * DEFLATE_RATIO {
        refuse!("the file is cut short: its {} bytes cannot hold {shape}", bytes.len());
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = budget.zeroed(budget.length(pixel_bytes)?)?;
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    if (frame.height as usize, frame.width as usize) != (shape.rows(), shape.cols()) {
        refuse!("the first frame of this animation does not fill the picture");
    }

    let mut notes = Vec::new();
    if options.band.is_none() && bands > 1 && other_channels_matter(&pixels, bands, bits / 8) {
        let channels = if bands == 2 { "grey and alpha" } else { "red, green, blue and any alpha" };
        let band = Setting::new("band");
        notes.push(message!("its channels ({channels}) differ, and only the first is read; ", band, " picks another"));
    }
    if reader.info().trns.is_some() {
        notes.push(message!(
            "its transparent values are read as any others; if they mean no data, name them with ",
            Setting::new("barrier")
        ));
    }
    let rows = pixels.chunks_exact(pixels.len() / shape.rows());
    let grid = match bits {
        8 if bands == 1 => Grid::new(shape.rows(), shape.cols(), pixels)?,
        8 => gather(shape, rows, budget, |row, col| row[col * bands + band])?,
        16 => gather(shape, rows, budget, |row, col| u16::from_be_bytes(row.as_chunks().0[col * bands + band]))?,
        _ => gather(shape, rows, budget, |row, col| row[col * bits / 8] << (col * bits % 8) >> (8 - bits))?,
    };
    let mut pam = Pam::beside(origin, band, bands)?;
    let world_file = sidecar::world_file(origin)?;
    // GDAL places a PNG by its world file first.
    pam.placed.take_if(|_| world_file.is_some());
    let grid = grid.with_nodata(pam.nodata);
    let scaling = pam.scaling;
    Ok(RasterFile { bands, notes, ..RasterFile::from_grid(grid, pam.georef(world_file)) }
        .with_scaling(scaling, options))
}

/// Whether the picture has colours other than greys, or an alpha that varies.
fn other_channels_matter(pixels: &[u8], bands: usize, size: usize) -> bool {
    let colours = if bands < 3 { size } else { 3 * size };
    let alpha = &pixels[colours..bands * size];
    pixels
        .chunks_exact(bands * size)
        .any(|pixel| pixel[size..colours].iter().ne(&pixel[..colours - size]) || pixel[colours..].iter().ne(alpha))
}

fn gather<'a, T: Sample>(
    shape: Shape,
    rows: impl Iterator<Item = &'a [u8]>,
    budget: Budget,
    sample: impl Fn(&[u8], usize) -> T,
) -> Result<Grid<'static>> {
    let mut values = budget.zeroed(shape.size())?;
    for (values, row) in values.chunks_exact_mut(shape.cols()).zip(rows) {
        values.iter_mut().enumerate().for_each(|(col, value)| *value = sample(row, col));
    }
    Ok(Grid::new(shape.rows(), shape.cols(), values)?)
}
