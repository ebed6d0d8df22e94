//! The parts of a scene that must be seen however far it is scaled down.

use landbridge::{Cell, Terrain};

use super::Blocks;
use crate::scene::{Overlay, Scene};
use crate::table::middle_cell;

pub(super) const MAX_PINS: usize = 60;
const MAX_JUMPS: usize = 2000;
const MAX_ENDS: usize = 2000;

/// For each pixel, the largest number of the overlay's cells in it, or NaN.
pub(super) fn plane(overlay: Overlay, blocks: Blocks) -> Vec<f64> {
    let mut numbers = vec![f64::NAN; blocks.count()];
    let mut mark = |cell: Cell, number: f64| {
        if let Some(pixel) = blocks.pixel(cell) {
            numbers[pixel] = numbers[pixel].max(number);
        }
    };
    match overlay {
        Overlay::Ranked { cells, cut_off: cut_off @ [_, ..] } => {
            cells.iter().zip(cut_off).for_each(|(&cell, &cut_off)| mark(cell, cut_off.into()));
        }
        Overlay::Bridge(cells) | Overlay::Cut(cells) | Overlay::Route(cells) | Overlay::Ranked { cells, .. } => {
            cells.iter().for_each(|&cell| mark(cell, 1.0));
        }
        _ => {}
    }
    numbers
}

fn is_jump(terrain: Option<&Terrain>, from: Cell, to: Cell) -> bool {
    let group = |cell| terrain.filter(|terrain| terrain.shape().contains(cell))?.portal(cell);
    let is_shortcut = || terrain.is_some_and(|terrain| terrain.shortcut(from, to).is_some());
    from.span(to) > 1 && (group(from).is_some() && group(from) == group(to) || is_shortcut())
}

/// Both ends of each jump of the routes.
pub(crate) fn jumps(scene: &Scene) -> Vec<[Cell; 2]> {
    let Overlay::Route(path) = scene.overlay else { return Vec::new() };
    let paths = scene.ways.iter().map(|way| way.path).chain(scene.ways.is_empty().then_some(path));
    let steps = paths.flat_map(|path| path.array_windows().copied());
    steps.filter(|&[from, to]| is_jump(scene.terrain, from, to)).take(MAX_JUMPS).collect()
}

/// The start and the target of each of several routes. One alone has its places' pins.
pub(crate) fn way_ends(scene: &Scene) -> Vec<[Cell; 2]> {
    scene.ways.iter().filter(|_| scene.ways.len() > 1).take(MAX_ENDS).map(|way| way.ends).collect()
}

/// Each place's label, and the cell of its pin; and then the scene's other labels.
pub(crate) fn pins<'a>(scene: &'a Scene) -> impl Iterator<Item = (&'a str, Cell)> {
    let places = scene.places.iter().take(MAX_PINS).enumerate().filter_map(|(at, (label, place))| {
        Some((label.as_str(), scene.pinned_at.get(at).copied().or_else(|| middle_cell(place))?))
    });
    places.chain(scene.labels.iter().take(MAX_PINS).map(|(label, cell)| (label.as_str(), *cell)))
}

/// The middles of the answer's parts that are a speck on the whole map, and so get a ring.
pub(crate) fn rings(scene: &Scene) -> Vec<Cell> {
    let parts: Vec<(Cell, Cell)> = match (scene.overlay, &scene.table) {
        (Overlay::Bridge(cells) | Overlay::Cut(cells), _) if cells.len() <= 4 => {
            cells.iter().map(|&cell| (cell, cell)).collect()
        }
        (Overlay::Bridge(_), Some(table)) if table.total <= 40 => {
            table.rows.iter().filter_map(|row| row.bounds).collect()
        }
        (Overlay::Ranked { .. }, Some(table)) => table.rows.iter().take(10).filter_map(|row| row.bounds).collect(),
        _ => Vec::new(),
    };
    let shape = scene.values.shape();
    let speck = shape.rows().max(shape.cols()) / 100;
    let middle = |(first, last): (Cell, Cell)| Cell::new(first.row.midpoint(last.row), first.col.midpoint(last.col));
    parts.into_iter().filter(|&(first, last)| first.span(last) < speck).map(middle).collect()
}
