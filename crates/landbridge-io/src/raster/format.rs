//! Tells a raster's format from its content.

use landbridge::Setting;

use super::sizes::Sizes;
use super::{
    Origin, RasterFile, asc, band_index, foreign, gzip, json, maze, movingai, netpbm, npy, pasted, picture, png,
    printed, sheet, tiff, tiled,
};
use crate::error::advise;
use crate::memory::Budget;
use crate::source::{Binary, Bytes};
use crate::{ReadOptions, Result, text};

pub(super) fn parse(mut bytes: Bytes, origin: &Origin, options: &ReadOptions) -> Result<RasterFile> {
    let budget = Budget::of(options);
    let mut origin = *origin;
    let unpacked_name = origin.name.with_extension("");
    if gzip::is_gzip(&bytes) {
        bytes = Bytes::Owned(gzip::unpack(&bytes, budget)?);
        // `a.csv.gz` reads as `a.csv` would, and `a.asc.gz` has its system in `a.prj`.
        if origin.has_extension("gz") {
            origin.name = &unpacked_name;
        }
    }
    let origin = &origin;
    foreign::refuse_raster(&bytes, origin)?;
    let raster = match (Binary::of(&bytes), netpbm::header(&bytes)) {
        (None, None) => parse_text(&text::decode(&bytes, budget)?, origin, options),
        _ if options.maze == Some(true) || options.legend.is_some() => {
            let [maze, legend] = ["maze", "legend"].map(Setting::new);
            advise!(maze, " and ", legend, " are for rows of characters, and this file holds numbers")
        }
        (None, Some(header)) => Ok(RasterFile::from_grid(netpbm::read(header, budget)?, None)),
        (Some(Binary::Tiff), _) => tiff::open(bytes, origin, options),
        (Some(Binary::Png), _) => png::read(&bytes, origin, options),
        (Some(Binary::Npy), _) => npy::open(bytes, budget),
    }?;
    band_index(options, raster.bands)?;
    Ok(raster)
}

fn parse_text(text: &str, origin: &Origin, options: &ReadOptions) -> Result<RasterFile> {
    let unplaced = |grid| RasterFile::from_grid(grid, None);
    if maze::is_maze(text, options) {
        maze::read(text, options)
    } else if tiled::is_map(text) {
        tiled::read(text, options)
    } else if let Some(arguments) = pasted::arguments(text) {
        pasted::read(text, &arguments, options)
    } else if json::is_object(text) {
        json::read(text, options)
    } else if let Some(header) = asc::find_header(text) {
        asc::read(text, header, origin, options)
    } else if movingai::is_map(text) {
        movingai::read(text, Budget::of(options)).map(unplaced)
    } else if printed::is_array(text) {
        json::read_list(text, options)
    } else {
        parse_rows(text, origin, options)
    }
}

/// Rows of characters or of numbers, perhaps under a line of sizes.
fn parse_rows(mut text: &str, origin: &Origin, options: &ReadOptions) -> Result<RasterFile> {
    let mut is_picture = picture::is_picture(text, origin, options);
    if let Some(sizes) = Sizes::find(text).filter(|_| options.header.is_none() && options.separator.is_none())
        && sizes.head_rows(origin.has_extension("csv") || origin.has_extension("tsv"))?
    {
        text = sizes.below;
        is_picture =
            text::lines(text).all(|line| !line.contains([' ', '\t'])) || picture::is_picture(text, origin, options);
    }
    if !is_picture {
        return sheet::read(text, origin, options);
    }
    let grid = picture::read(text, Budget::of(options))?;
    Ok(RasterFile { is_drawn: picture::is_drawn(text), ..RasterFile::from_grid(grid, None) })
}
