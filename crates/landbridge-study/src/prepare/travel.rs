//! The options that make paths wide, and that give the ground slopes.

use std::path::{Path, PathBuf};

use landbridge::{Brush, BrushShape, Message, Setting, Shape, Spacing, TerrainBuilder, Walk, message};
use landbridge_io::Georef;
use serde::{Deserialize, Serialize};

use super::Map;
use super::options::choice;
use crate::{Result, refuse};

/// Where each cell's height comes from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Heights {
    /// The input's own values.
    #[serde(rename = "self")]
    Own,
    /// A raster file.
    File(PathBuf),
    /// A raster given to [`Map::with_heights`].
    Array,
}

impl Heights {
    /// What `--elevation` names: the word `self`, or a file.
    pub fn named(name: &Path) -> Self {
        if name.as_os_str().eq_ignore_ascii_case("self") { Self::Own } else { Self::File(name.into()) }
    }
}

/// Sets the brush, if a width was given.
pub(super) fn with_brush<'a>(rules: TerrainBuilder<'a>, map: &Map) -> Result<TerrainBuilder<'a>> {
    let options = map.options();
    let shape = choice("brush", &options.brush, &[("disc", BrushShape::Disc), ("square", BrushShape::Square)])?;
    let Some(width) = &options.width else { return Ok(rules) };
    match width.cells_to_hold(map, "width")? {
        0 => refuse!(Setting::new("width"), " must be more than 0"),
        cells if cells as u64 > Shape::MAX_SIDE => {
            refuse!(Setting::new("width"), format!(" is past the limit of {} cells", Shape::MAX_SIDE))
        }
        cells => Ok(rules.brush(Brush::new(cells, shape.unwrap_or_default())?)),
    }
}

/// Sets the heights and how they are walked, if there are any.
pub(super) fn with_slopes<'m>(mut rules: TerrainBuilder<'m>, map: &'m Map) -> Result<TerrainBuilder<'m>> {
    let (options, elevation) = (map.options(), Setting::new("elevation"));
    let walk = choice("walk", &options.walk, &[("tobler", Walk::Tobler), ("langmuir", Walk::Langmuir)])?;
    let heights = match (&map.heights, &options.elevation) {
        (Some(heights), _) => heights.layer(),
        (_, Some(Heights::Own)) => {
            rules = rules.values_as_water();
            map.values()
        }
        (_, Some(_)) => refuse!("the heights were an array, which is not saved; give them again with ", elevation),
        _ if walk.is_some() => refuse!(Setting::new("walk"), " needs heights; give ", elevation),
        _ if options.max_slope.is_some() => refuse!(Setting::new("max_slope"), " needs heights; give ", elevation),
        _ => return Ok(rules),
    };
    if let Some(georef) = map.georef() {
        rules = rules.spacing(in_metres(georef, map.shape())?);
    }
    Ok(rules.elevation(heights, walk.unwrap_or_default(), options.max_slope))
}

/// A slope is wrong, and not just scaled, if its two lengths are in different units.
pub(super) fn unit_note(map: &Map) -> Option<Message> {
    let lacks_unit = map.georef().is_some_and(|georef| georef.crs().is_none());
    (map.options().elevation.is_some() && lacks_unit).then(|| {
        let (name, crs) = (map.name(), Setting::new("crs"));
        message!("{name} has no coordinate system, so slopes take its cell size as metres; if it is not, give ", crs)
    })
}

fn in_metres(georef: &Georef, shape: Shape) -> Result<Spacing> {
    let spacing = georef.typed_spacing(shape)?;
    // Only a projected grid has another unit, and its cells are all alike.
    let Some(unit) = georef.metres_a_unit().filter(|&unit| unit != 1.0) else { return Ok(spacing) };
    let [_, right_x, down_x, _, right_y, down_y] = georef.transform().map(|part| part * unit);
    Ok(Spacing::uniform((right_x, right_y), (down_x, down_y), spacing.area(0)))
}
