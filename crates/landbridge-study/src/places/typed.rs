//! The typed places that need only a grid's size and georeferencing.

use std::str::FromStr;

use landbridge::{Cell, Edge, Place, Shape};
use landbridge_io::Georef;

use crate::{Error, Result, refuse};

const FORMS: &str = "ROW,COL, xy:X,Y, lonlat:LON,LAT, patch:N, value:V, edge:north, or a file such as parks.gpkg";
/// The words before a colon.
pub(super) const KINDS: [&str; 5] = ["xy", "lonlat", "patch", "value", "edge"];

/// The cells of a place that needs no values to be found: `ROW,COL`, `xy:`, `lonlat:` or `edge:`.
pub fn locate_on_grid(text: &str, shape: Shape, georef: Option<&Georef>) -> Result<Place> {
    let (kind, rest) = kind_of(text);
    let point =
        || pair::<f64>(rest).filter(|point| point.iter().all(|part| part.is_finite())).ok_or_else(|| unknown(text));
    let on_map = || {
        georef
            .ok_or_else(|| Error::Input(format!("{text} needs map coordinates, and this grid has none; write ROW,COL")))
    };
    match kind.as_str() {
        "" => match pair::<i128>(rest).ok_or_else(|| unknown(text))?.map(usize::try_from) {
            [Ok(row), Ok(col)] if shape.contains(Cell::new(row, col)) => Ok((row, col).into()),
            _ => Err(shape.off_grid(text).into()),
        },
        "xy" => Ok(on_map()?.cell_at_xy(shape, point()?)?.into()),
        "lonlat" => {
            let point = on_map().and(point())?;
            on_map()?.check_lonlat()?;
            Ok(on_map()?.cell_at_lonlat(shape, point)?.into())
        }
        "edge" if rest.eq_ignore_ascii_case("all") => {
            let sides = [Edge::North, Edge::South, Edge::East, Edge::West].map(|side| Place::edge(shape, side));
            Ok(Place::from_runs(sides.iter().flat_map(Place::runs).copied()))
        }
        "edge" => match side_facing(&rest.to_lowercase(), georef) {
            Some(side) => Ok(Place::edge(shape, side)),
            None => refuse!("'{text}' is not a place; the edges are north, south, east and west, or all"),
        },
        _ => Err(unknown(text)),
    }
}

/// The side of the grid that faces a point of the compass. The engine's own north is always row 0.
fn side_facing(point: &str, georef: Option<&Georef>) -> Option<Edge> {
    const NORTH_UP: [f64; 6] = [0.0, 1.0, 0.0, 0.0, 0.0, -1.0];
    let [_, east_by_col, east_by_row, _, north_by_col, north_by_row] = georef.map_or(NORTH_UP, Georef::transform);
    let rows = |grows: f64| if grows > 0.0 { [Edge::South, Edge::North] } else { [Edge::North, Edge::South] };
    let cols = |grows: f64| if grows > 0.0 { [Edge::East, Edge::West] } else { [Edge::West, Edge::East] };
    let is_transposed = (north_by_col * east_by_row).abs() > (north_by_row * east_by_col).abs();
    let [north, south] = if is_transposed { cols(north_by_col) } else { rows(north_by_row) };
    let [east, west] = if is_transposed { rows(east_by_row) } else { cols(east_by_col) };
    match point {
        "north" => Some(north),
        "south" => Some(south),
        "east" => Some(east),
        "west" => Some(west),
        _ => None,
    }
}

/// The word before a colon in lower case, or none, and what follows it.
pub(super) fn kind_of(text: &str) -> (String, &str) {
    let (kind, rest) = text.split_once(':').unwrap_or(("", text));
    (kind.trim().to_lowercase(), rest.trim())
}

pub(super) fn unknown(text: &str) -> Error {
    Error::Input(format!("'{text}' is not a place; write {FORMS}"))
}

/// Two numbers, as `1,2`, `1 2`, `[1, 2]` or `(1; 2)`.
fn pair<T: FromStr>(text: &str) -> Option<[T; 2]> {
    let text = text.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']).trim();
    let (first, second) = text.split_once([',', ';']).or_else(|| text.split_once(' '))?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_is_the_side_that_lies_furthest_that_way() {
        let shape = Shape::new(3, 5).unwrap();
        for (x, y) in [(10.0, 30.0), (10.0, -30.0), (-10.0, 30.0), (-10.0, -30.0)] {
            for transform in [[0.0, x, 0.0, 0.0, 0.0, y], [0.0, 0.0, x, 0.0, y, 0.0]] {
                let georef = Georef::new(transform, None).unwrap();
                for (name, axis, sign) in [("north", 1, 1.0), ("south", 1, -1.0), ("east", 0, 1.0), ("west", 0, -1.0)] {
                    let along = |cell| sign * georef.xy(cell)[axis];
                    let furthest = shape.cells().map(along).fold(f64::MIN, f64::max);
                    let expected = Place::from_cells(shape.cells().filter(|&cell| along(cell) == furthest));
                    assert_eq!(locate_on_grid(&format!("edge:{name}"), shape, Some(&georef)).unwrap(), expected);
                }
            }
        }
    }
}
