//! Maps from the Tiled editor. Each tile layer is a band, whose values are its tile numbers.

mod layer;
mod tmj;
mod tmx;

use super::{RasterFile, band_index};
use crate::error::refuse;
use crate::memory::Budget;
use crate::{ReadOptions, Result};

pub(super) fn is_map(text: &str) -> bool {
    tmx::is_map(text) || tmj::is_map(text)
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<RasterFile> {
    let budget = Budget::of(options);
    let map = if tmx::is_map(text) { tmx::parse(text, budget) } else { tmj::parse(text, budget) }?;
    if map.is_infinite {
        refuse!("this Tiled map is infinite, so it has no rows and columns; turn Infinite off in its properties");
    }
    if !["orthogonal", "isometric"].contains(&map.orientation.as_str()) {
        refuse!("this Tiled map is {}, so its tiles do not meet as a grid's cells do", map.orientation.escape_debug());
    }
    if map.layers.is_empty() {
        refuse!("this Tiled map has no tile layer");
    }
    let bands = map.layers.len();
    let grid = map.layers[band_index(options, bands)?].decode(budget)?;
    Ok(RasterFile { bands, ..RasterFile::from_grid(grid, None) })
}
