use landbridge::{Grid, Terrain};

use super::*;
use crate::map::tone::{Theme, Tone};
use crate::scene::Overlay;

fn count(canvas: &Canvas, rows: usize, tone: Tone) -> usize {
    canvas.pixels[..rows * canvas.width].iter().filter(|&&pixel| pixel == Theme::Light.colour(tone)).count()
}

#[test]
fn a_small_grid_is_scaled_up_with_each_kind_in_its_colour() {
    let grid = Grid::from_rows(&[[1, 5, -1, 50, 7, 5]]).unwrap();
    let terrain = Terrain::builder(&grid).costs_from_values().land("1".parse().unwrap()).portals("7".parse().unwrap());
    let terrain = terrain.build(&Default::default()).unwrap();
    let mut scene = Scene::new(&grid, Some(&terrain));
    let cells = [Cell::new(0, 5)];
    scene.overlay = Overlay::Bridge(&cells);

    let mut reader = png::Decoder::new(std::io::Cursor::new(png(&scene).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    let left = (width - 6 * 50) / 2;
    let tones = [tone::LAND, tone::WATER, tone::BARRIER, tone::WATER + tone::SHADES - 1, tone::PORTAL, tone::ANSWER];
    for (col, tone) in tones.into_iter().enumerate() {
        assert_eq!(bytes[(25 * width + left + col * 50 + 25) * 3..][..3], Theme::Light.colour(tone)[..3], "{col}");
    }
}

#[test]
fn one_cell_is_seen_on_a_map_that_is_scaled_down() {
    let grid = Grid::new(200, 3000, vec![0u8; 600_000]).unwrap();
    let terrain = Terrain::new(&grid).unwrap();
    let mut scene = Scene::new(&grid, Some(&terrain));
    let cells = [Cell::new(101, 1502)];
    scene.overlay = Overlay::Cut(&cells);
    let canvas = draw(&scene).unwrap();
    assert_eq!((canvas.width, count(&canvas, 40, tone::ANSWER)), (MAX_SIDE, 16));
    assert_eq!(canvas.pixels[20 * canvas.width + 300], Theme::Light.colour(tone::ANSWER));
    assert!(count(&canvas, 40, tone::INK) > 30, "it has a ring");
}

#[test]
fn pinch_cells_are_coloured_by_what_they_cut_off() {
    let grid = Grid::from_rows(&[[1; 5]]).unwrap();
    let terrain = Terrain::new(&grid).unwrap();
    let mut scene = Scene::new(&grid, Some(&terrain));
    let cells = [2, 1, 3].map(|col| Cell::new(0, col));
    scene.overlay = Overlay::Ranked { cells: &cells, cut_off: &[2, 1, 1] };
    let canvas = draw(&scene).unwrap();
    assert_eq!([tone::RANK, Tone::MAX].map(|tone| count(&canvas, 60, tone)), [2 * 48 * 48, 48 * 48]);
}

#[test]
fn a_thin_map_is_stretched() {
    let grid = Grid::new(5000, 1, vec![1u8; 5000]).unwrap();
    let terrain = Terrain::new(&grid).unwrap();
    let canvas = draw(&Scene::new(&grid, Some(&terrain))).unwrap();
    assert_eq!(count(&canvas, 556, tone::LAND), 556 * 16);
}

#[test]
fn a_layer_of_another_shape_is_refused() {
    let grid = Grid::from_rows(&[[1, 0]]).unwrap();
    let other = Grid::from_rows(&[[1]]).unwrap();
    let mut scene = Scene::new(&grid, None);
    scene.overlay = Overlay::Patches(&other);
    assert!(png(&scene).unwrap_err().to_string().contains("cannot be drawn on a map of 1 rows by 2 columns"));
}
