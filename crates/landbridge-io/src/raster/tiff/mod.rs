//! GeoTIFF, as GDAL reads it: the first image, with its nodata value, and its mask or alpha band.

mod image;
mod metadata;

use std::sync::Arc;

use image::Image;
use landbridge::{Cell, Grid, Mask, Sample, with_values};
use tiff_reader::{Ifd, OpenOptions, TiffError, TiffFile};

use super::pam::Pam;
use super::{Origin, RasterFile, band_index, samples, sidecar};
use crate::band::{Band, Window};
use crate::error::refuse;
use crate::geo::GeoTags;
use crate::memory::Budget;
use crate::source::Bytes;
use crate::{Error, Georef, ReadOptions, Result};

const NEW_SUBFILE_TYPE: u16 = 254;
/// The subfile type of a mask at full resolution.
const MASK: u32 = 4;
const IMAGE_DESCRIPTION: u16 = 270;
const GDAL_NODATA: u16 = 42113;

struct Tiff {
    image: Image,
    mask: Option<Image>,
    nodata: Option<f64>,
}

pub(super) fn open(bytes: Bytes, origin: &Origin, options: &ReadOptions) -> Result<RasterFile> {
    let file = match bytes {
        Bytes::Owned(bytes) => TiffFile::from_bytes_with_options(bytes, settings()),
        // Blocks are fetched as they are needed, so that the file's pages never count as this program's.
        Bytes::Mapped(_) => TiffFile::open_with_options(origin.name, settings()),
    };
    let file = Arc::new(file.map_err(unreadable)?);
    let ifd = file.ifd(0).map_err(unreadable)?;
    let bands = usize::from(ifd.samples_per_pixel());
    let budget = Budget::of(options);
    let band = band_index(options, bands)?;
    let image = Image::new(&file, 0, band, budget)?;
    let pam = Pam::beside(origin, band, bands)?;
    let text = |code| ifd.tag(code).and_then(|tag| tag.value.as_str());
    let dtype = image.stored.dtype;
    let nodata = pam.nodata.or(text(GDAL_NODATA).map_or(Ok(None), samples::parse_nodata)?);
    let nodata = nodata.map(|nodata| if dtype == "float32" { nearest_f32(nodata) } else { nodata });
    let mut mask = mask(&file, origin, budget)?;
    if mask.as_ref().is_some_and(|mask| mask.whole != image.whole) {
        refuse!("its mask does not have its {} rows by {} columns", image.whole.rows.end, image.whole.cols.end);
    }
    // These are the only cases in which GDAL takes alpha for a mask.
    let may_have_alpha = matches!(bands, 2 | 4) && band < bands - 1 && matches!(dtype, "uint8" | "uint16");
    if mask.is_none() && nodata.is_none() && may_have_alpha && pam.ends_in_alpha.unwrap_or(metadata::ends_in_alpha(ifd))
    {
        mask = Some(Image::new(&file, 0, bands - 1, budget)?);
    }
    let scaling = pam.scaling.map_or_else(|| metadata::scaling(ifd, band), |scaling| Ok(Some(scaling)))?;
    let georef = georef(geo_tags(ifd), pam, origin)?;
    let description = text(IMAGE_DESCRIPTION).map(str::to_owned);
    let file =
        RasterFile { bands, georef, description, ..RasterFile::new(Tiff { image, mask, nodata }, dtype, nodata) };
    Ok(file.with_scaling(scaling, options))
}

/// The transform and the system each come from the first that has one: the `.aux.xml`, the tags, the files beside it.
fn georef(tags: GeoTags, pam: Pam, origin: &Origin) -> Result<Option<Georef>> {
    if let Some(own) = Georef::from_tags(tags.clone()) {
        return Ok(pam.georef(Some(own)));
    }
    let placed = sidecar::world_file(origin)?.or_else(|| pam.placed.clone());
    Ok(pam.georef(placed.map(|placed| placed.with_keys(tags))))
}

/// Readers take whole rows of blocks, once each, so the cache is small. The budget limits the output.
fn settings() -> OpenOptions {
    OpenOptions { block_cache_bytes: 16 << 20, decode_output_bytes: usize::MAX, ..OpenOptions::default() }
}

fn unreadable(cause: TiffError) -> Error {
    Error::Input(format!("the TIFF is damaged, cut short or of a kind that is not read ({cause})"))
}

/// The mask inside the file, or else the one in a `.msk` beside it.
fn mask(file: &Arc<TiffFile>, origin: &Origin, budget: Budget) -> Result<Option<Image>> {
    let is_mask = |ifd: &Ifd| ifd.tag(NEW_SUBFILE_TYPE).and_then(|tag| tag.value.as_u32()) == Some(MASK);
    if let Some(index) = file.ifds().iter().position(is_mask).filter(|&index| index > 0) {
        return Image::new(file, index, 0, budget).map(Some);
    }
    let Some(path) = sidecar::appended(origin, "msk") else { return Ok(None) };
    let file = TiffFile::open_with_options(&path, settings()).map_err(unreadable);
    file.and_then(|file| Image::new(&Arc::new(file), 0, 0, budget)).map(Some).map_err(|error| error.in_file(&path))
}

/// The largest `f32`, rounded up in print, is still that number.
fn nearest_f32(number: f64) -> f64 {
    let largest = f64::from(f32::MAX);
    f64::from(if number.is_finite() { number.clamp(-largest, largest) } else { number } as f32)
}

fn geo_tags(ifd: &Ifd) -> GeoTags {
    let value = |code| ifd.tag(code).map(|tag| &tag.value);
    let reals = |code| value(code).and_then(|value| value.as_f64_vec()).unwrap_or_default();
    GeoTags {
        pixel_scale: reals(33550),
        tiepoints: reals(33922),
        matrix: reals(34264),
        keys: value(34735).and_then(|value| value.as_u16_slice()).unwrap_or_default().to_vec(),
        doubles: reals(34736),
        ascii: value(34737).and_then(|value| value.as_str()).unwrap_or_default().to_owned(),
    }
}

impl Band for Tiff {
    fn whole(&self) -> Window {
        self.image.whole.clone()
    }

    fn block_height(&self) -> usize {
        self.image.block_rows
    }

    fn read_window(&self, window: &Window) -> Result<Grid<'_>> {
        let grid = samples::with_nodata(self.image.read(window, self.nodata)?, self.nodata)?;
        let Some(mask) = &self.mask else { return Ok(grid) };
        let shown = mask.read(window, None)?;
        let shape = grid.shape();
        Ok(grid.with_masked(with_values!(shown.values(), shown => {
            Mask::from_fn(shape, |cell: Cell| shown[shape.index(cell)].to_f64() == 0.0)
        }))?)
    }
}
