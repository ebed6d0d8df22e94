//! What a width and slopes add to the report of a route.

use landbridge::{Cell, Kind, Place, Route, Terrain};
use landbridge_view::words::{counted, grouped};

use super::asking::Asking;
use crate::Result;

/// What a route's brush covers.
pub(super) struct Strip {
    pub width: usize,
    /// Land too.
    pub all: Place,
    pub water: Vec<Cell>,
}

impl Strip {
    /// `None` unless a width was given.
    pub fn of(route: &Route, asking: &Asking) -> Result<Option<Self>> {
        let terrain = asking.terrain;
        if asking.map.options().width.is_none() {
            return Ok(None);
        }
        let all = terrain.covered(&route.path);
        // The water is listed, and all the cells are drawn.
        asking.control.reserve(2 * size_of::<Cell>() as u64 * all.count() as u64)?;
        let water = all.cells().filter(|&cell| terrain.kind(cell) == Kind::Water).collect();
        Ok(Some(Self { width: terrain.moves().brush.width(), all, water }))
    }

    pub fn is_wide(&self) -> bool {
        self.width > 1
    }

    pub fn summary(&self) -> String {
        let (width, all) = (counted(self.width, "cell"), counted(self.all.count(), "cell"));
        format!("it is {width} wide, and covers {all}, {} of them water", grouped(self.water.len() as f64))
    }
}

/// The cells that show a route.
pub(super) fn drawn(route: &Route, strip: Option<&Strip>) -> Vec<Cell> {
    strip.filter(|strip| strip.is_wide()).map_or_else(|| route.cells().collect(), |strip| strip.all.cells().collect())
}

/// How far a route rises and falls in all, in metres.
#[derive(Clone, Copy)]
pub(super) struct Climb {
    pub ascent: f64,
    pub descent: f64,
}

impl Climb {
    /// `None` without heights, or without a path. Jumps do not count.
    pub fn of(route: &Route, terrain: &Terrain) -> Option<Self> {
        terrain.height(*route.path.first()?)?;
        let mut climb = Self { ascent: 0.0, descent: 0.0 };
        for (at, step) in route.path.windows(2).enumerate() {
            if route.takeoffs.binary_search(&at).is_err() {
                let rise = terrain.height(step[1])? - terrain.height(step[0])?;
                *if rise > 0.0 { &mut climb.ascent } else { &mut climb.descent } += rise.abs();
            }
        }
        Some(climb)
    }

    pub fn summary(self, seconds: f64) -> String {
        let [up, down] = [self.ascent, self.descent].map(metres);
        format!("that is {}, with {up} up and {down} down", duration(seconds))
    }
}

pub(super) fn metres(length: f64) -> String {
    format!("{} m", grouped(if length < 10.0 { (length * 10.0).round() / 10.0 } else { length.round() }))
}

/// `45 s`, `12 min` or `3 h 5 min`.
pub(super) fn duration(seconds: f64) -> String {
    let minutes = (seconds / 60.0).round();
    match seconds {
        ..120.0 => format!("{} s", seconds.round()),
        _ if minutes < 60.0 => format!("{minutes} min"),
        _ => format!("{} h {} min", grouped((minutes / 60.0).floor()), minutes % 60.0),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_duration_is_rounded_to_its_last_unit() {
        assert_eq!([3.72, 125.0, 3599.0, 11_111.0].map(super::duration), ["4 s", "2 min", "1 h 0 min", "3 h 5 min"]);
    }
}
