//! The time of a step over slopes, as the walking models state it.

use crate::grid::Cell;
use crate::terrain::{Terrain, Walk};

/// What a step's mean cost is multiplied by: its length or, with heights, its time. `None` if it is too steep.
pub(super) fn effort(terrain: &Terrain, from: Cell, to: Cell) -> Option<f64> {
    let step = (to.row as isize - from.row as isize, to.col as isize - from.col as isize);
    let length = terrain.spacing().length_from(from, step)?;
    let Some(slopes) = terrain.slopes() else { return Some(length) };
    let rise = terrain.height(to)? - terrain.height(from)?;
    if rise.abs().atan2(length).to_degrees() > slopes.max_slope * (1.0 + 1e-9) {
        return None;
    }
    Some(match slopes.gait.walk {
        _ if length == 0.0 => 0.0,
        Walk::Tobler => length / (6.0 / 3.6 * (-3.5 * (rise / length + 0.05).abs()).exp()),
        Walk::Langmuir if rise > 0.0 => 0.72 * length + 6.0 * rise,
        Walk::Langmuir if rise / length >= -0.2125 * (1.0 + 1e-9) => 0.72 * length + 1.9998 * rise,
        Walk::Langmuir => 0.72 * length - 1.9998 * rise,
    })
}
