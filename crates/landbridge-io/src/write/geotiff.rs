//! Tiled GeoTIFF, compressed with Deflate, which every GIS reads.

use std::io::{self, Seek, Write};

use flate2::write::ZlibEncoder;
use landbridge::{Control, Grid, Layer, Shape, Values};
use rayon::prelude::*;
use tiff_core::{ByteOrder, Compression, Predictor, Tag, TagValue};
use tiff_writer::{ImageBuilder, TiffVariant, TiffWriter, WriteOptions};

use super::predictor::Predicted;
use super::strips::{self, NODATA};
use crate::error::{Error, Result, refuse};
use crate::geo::Georef;

const TILE_SIDE: usize = if cfg!(test) { 16 } else { 256 };

/// Writes a layer of `u8`, `u32` or `f64` as a GeoTIFF that lies exactly where `georef` does; as BigTIFF past 4 GiB.
///
/// `description` says what it holds. Missing cells, infinity among them, become nodata: the layer's own value if it
/// has one, and otherwise -9999 for `f64` and the type's largest number for the others. One row of tiles is in memory
/// at a time, and its tiles are compressed on every thread.
pub(super) fn write_geotiff(
    out: impl Write + Seek,
    layer: &dyn Layer,
    georef: Option<&Georef>,
    description: &str,
    control: &Control,
) -> Result<()> {
    let first = layer.read(0..1)?;
    let nodata = first.nodata();
    match first.values() {
        Values::U8(_) => write(out, layer, georef, description, nodata.map_or(u8::MAX, |value| value as u8), control),
        Values::U32(_) => {
            write(out, layer, georef, description, nodata.map_or(u32::MAX, |value| value as u32), control)
        }
        Values::F64(_) => {
            write(out, layer, georef, description, nodata.filter(|value| value.is_finite()).unwrap_or(NODATA), control)
        }
        other => refuse!("a GeoTIFF is written from uint8, uint32 or float64, not {}", other.dtype()),
    }
}

fn write<T: Predicted>(
    out: impl Write + Seek,
    layer: &dyn Layer,
    georef: Option<&Georef>,
    description: &str,
    nodata: T,
    control: &Control,
) -> Result<()> {
    let shape = layer.shape();
    let (height, width) = tile_size(shape);
    let image = ImageBuilder::new(shape.cols() as u32, shape.rows() as u32)
        .sample_type::<T>()
        .compression(Compression::Deflate)
        .predictor(T::PREDICTOR)
        .tiles(width as u32, height as u32);
    let image = tags(georef, description, nodata.to_f64()).fold(image, ImageBuilder::tag);
    let byte_order = if cfg!(target_endian = "big") { ByteOrder::BigEndian } else { ByteOrder::LittleEndian };
    let mut file = TiffWriter::new(out, WriteOptions { byte_order, variant: TiffVariant::Auto }).map_err(failed)?;
    let handle = file.add_image(image).map_err(failed)?;
    let across = shape.cols().div_ceil(width);
    let mut written = 0;
    for rows in strips::of(shape, height) {
        control.advance("writing", rows.start, shape.rows())?;
        let tiles = rows.len().div_ceil(height) * across;
        let strip = layer.read(rows)?;
        let packed = (0..tiles).into_par_iter().map(|index| {
            let corner = (index / across * height, index % across * width);
            tile(&strip, corner, (height, width), nodata)
        });
        for bytes in packed.collect::<Vec<_>>() {
            file.write_block_raw(&handle, written, &bytes?).map_err(failed)?;
            written += 1;
        }
    }
    Ok(file.finish().map_err(failed)?.flush()?)
}

/// Tiles are square, unless the grid is thinner than one. Their sides must be multiples of 16.
fn tile_size(shape: Shape) -> (usize, usize) {
    let [rows, cols] = [shape.rows(), shape.cols()].map(|side| side.next_power_of_two().max(16));
    let fit = |side: usize, other: usize| side.min(TILE_SIDE * TILE_SIDE / other.min(TILE_SIDE));
    (fit(rows, cols), fit(cols, rows))
}

/// A tile's compressed bytes. On differences, `fdeflate` is five times as fast as zlib's fastest level, for files a fifth
/// larger. It finds only runs of zeros, so it would enlarge anything else.
fn tile<T: Predicted>(
    strip: &Grid,
    (top, left): (usize, usize),
    (height, width): (usize, usize),
    nodata: T,
) -> io::Result<Vec<u8>> {
    let values: &[T] = landbridge::with_values!(strip.values(), array => bytemuck::cast_slice(array));
    let mut line = vec![nodata; width];
    let used = width.min(strip.shape().cols() - left);
    let mut bytes = vec![0; height * width * size_of::<T>()];
    for (row, out) in (top..strip.shape().rows()).zip(bytes.chunks_exact_mut(width * size_of::<T>())) {
        strips::copy_row(strip, values, (row, left), nodata, &mut line[..used]);
        T::predict(&line, out);
    }
    if T::PREDICTOR != Predictor::None {
        return Ok(fdeflate::compress_to_vec(&bytes));
    }
    let mut packed = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&bytes)?;
    packed.finish()
}

fn tags(georef: Option<&Georef>, description: &str, nodata: f64) -> impl Iterator<Item = Tag> {
    let geo = georef.map(Georef::tags).unwrap_or_default();
    let ascii = to_ascii(geo.ascii.trim_end_matches('\0'));
    let reals = [(33550, geo.pixel_scale), (33922, geo.tiepoints), (34264, geo.matrix), (34736, geo.doubles)];
    let reals = reals
        .into_iter()
        .filter(|(_, values)| !values.is_empty())
        .map(|(code, values)| (code, TagValue::Double(values)));
    reals
        .chain((!geo.keys.is_empty()).then_some((34735, TagValue::Short(geo.keys))))
        .chain((!ascii.is_empty()).then_some((34737, TagValue::Ascii(ascii))))
        .chain([(270, TagValue::Ascii(to_ascii(description))), (42113, TagValue::Ascii(nodata.to_string()))])
        .map(|(code, value)| Tag::new(code, value))
}

/// Keys point into their text by byte, so each byte that is not ASCII gets one stand-in.
fn to_ascii(text: &str) -> String {
    text.bytes().map(|byte| if (1..128).contains(&byte) { byte as char } else { '?' }).collect()
}

fn failed(error: tiff_writer::Error) -> Error {
    match error {
        tiff_writer::Error::Io(error) => error.into(),
        other => Error::Input(other.to_string()),
    }
}
