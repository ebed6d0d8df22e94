//! A small map in text.

use crate::map::{Blocks, Ground, Map};
use crate::scene::{Overlay, Scene};

const MAX_ROWS: usize = 40;
const MAX_COLS: usize = 80;
const PATCH_SIGNS: &[u8] = b"123456789abcdefghijklmnopqrstuvwxyz";

/// The scene in ASCII, with a line of legend; `None` past 40 rows or 80 columns, or if a layer cannot be read.
pub fn sketch(scene: &Scene) -> Option<String> {
    let shape = scene.values.shape();
    if shape.rows() > MAX_ROWS || shape.cols() > MAX_COLS {
        return None;
    }
    let map = Map::new(scene, Blocks::new(shape, 1)).ok()?;
    // A space after each cell makes it about square.
    let gap = if shape.cols() * 2 <= MAX_COLS { " " } else { "" };
    let row = |row: usize| {
        let signs = (0..shape.cols()).map(|col| sign(&map, row * shape.cols() + col).to_string());
        signs.collect::<Vec<_>>().join(gap) + "\n"
    };
    Some((0..shape.rows()).map(row).chain([legend(&map) + "\n"]).collect())
}

fn sign(map: &Map, pixel: usize) -> char {
    let number = map.numbers[pixel];
    match (map.overlay, map.number_scale.as_ref().filter(|_| !number.is_nan())) {
        (overlay, Some(_)) if overlay.is_bold() => '*',
        _ if map.in_place[pixel] && map.grounds[pixel] != Ground::Barrier => '@',
        (Overlay::Patches(_), Some(_)) => PATCH_SIGNS.get((number as usize).wrapping_sub(1)).map_or('+', |&s| s.into()),
        (_, Some(_)) if shows_digits(map) => char::from(b'0' + number as u8),
        (_, Some(scale)) => char::from(b'0' + scale.shade(number, 10)),
        (_, None) => ground_sign(map.grounds[pixel]),
    }
}

fn ground_sign(ground: Ground) -> char {
    match ground {
        Ground::Water => '.',
        Ground::Land => '#',
        Ground::Barrier => 'X',
        Ground::Portal => 'O',
    }
}

/// Whether each number is its own sign.
fn shows_digits(map: &Map) -> bool {
    map.numbers.iter().all(|number| number.is_nan() || (number.fract() == 0.0 && (0.0..10.0).contains(number)))
}

fn legend(map: &Map) -> String {
    let mut entries = Vec::new();
    let mut explain = |sign: char, name: &str| entries.push(format!("{sign} {name}"));
    if map.scene.terrain.is_some() {
        explain(ground_sign(Ground::Land), map.kind_name(Ground::Land));
        explain(ground_sign(Ground::Water), map.kind_name(Ground::Water));
    }
    let barrier = if map.scene.terrain.is_some() { "barrier" } else { "no data" };
    for (ground, name) in [(Ground::Barrier, barrier), (Ground::Portal, "portal")] {
        if map.has(ground) {
            explain(ground_sign(ground), name);
        }
    }
    if (0..map.blocks.count()).any(|pixel| sign(map, pixel) == '@') {
        explain('@', "place");
    }
    let name = map.overlay.name();
    entries.extend(map.number_scale.as_ref().map(|scale| match map.overlay {
        Overlay::Ranked { .. } => "* pinch cell".into(),
        overlay if overlay.is_bold() => format!("* {name}"),
        Overlay::Patches(_) => "1-9, a-z, + patch".into(),
        _ if shows_digits(map) => format!("0-9 {name}"),
        _ => format!("0-9 {name}, scaled from {}", scale.range()),
    }));
    entries.join("   ")
}

#[cfg(test)]
mod tests {
    use landbridge::{Cell, Grid, Place, Terrain};

    use super::*;

    fn sketched(overlay: Overlay) -> String {
        let grid = Grid::from_rows(&[[1, 0, 0], [-1, 0, 0], [1, 0, 1]]).unwrap();
        let terrain = Terrain::new(&grid).unwrap();
        let place = Place::from((2, 2));
        let mut scene = Scene::new(&grid, Some(&terrain));
        scene.overlay = overlay;
        scene.places.push(("A".into(), &place));
        sketch(&scene).unwrap()
    }

    #[test]
    fn the_answer_is_marked() {
        let drawn = sketched(Overlay::Route(&[(0, 1), (1, 1), (1, 2), (2, 2)].map(Cell::from)));
        assert_eq!(drawn, "# * .\nX * *\n# . *\n# land   . water   X barrier   * route\n");
    }

    #[test]
    fn small_numbers_are_their_own_signs_and_others_are_scaled() {
        let surface = |far: f64| {
            let layer = Grid::from_rows(&[[0.0, 1.0, far], [f64::INFINITY; 3], [f64::INFINITY; 3]]).unwrap();
            sketched(Overlay::Surface { name: "cost", layer: &layer })
        };
        assert_eq!(surface(2.0), "0 1 2\nX . .\n# . @\n# land   . water   X barrier   @ place   0-9 cost\n");
        assert!(surface(50.0).starts_with("0 0 9\n") && surface(50.0).ends_with("0-9 cost, scaled from 0 to 50\n"));
    }

    #[test]
    fn a_large_grid_has_no_sketch() {
        let fits =
            |rows, cols| sketch(&Scene::new(&Grid::new(rows, cols, vec![0u8; rows * cols]).unwrap(), None)).is_some();
        assert_eq!([fits(40, 80), fits(41, 1), fits(1, 81)], [true, false, false]);
    }
}
