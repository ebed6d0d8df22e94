//! The text of a `.prj` file in every form, and a small warp onto a grid in that system.
#![no_main]

use landbridge::{Cell, Control, Grid, Shape};
use landbridge_io::{Crs, Georef, Resampling, warp};

libfuzzer_sys::fuzz_target!(init: landbridge_fuzz::use_one_thread(), |file: &[u8]| {
    let Some(crs) = Crs::from_prj(&String::from_utf8_lossy(file)) else { return };
    let shape = Shape::new(2, 3).unwrap();
    let grid = Georef::new([-3e5, 2e5, 0.0, 9e5, 0.0, -2e5], Some(crs)).unwrap();
    grid.notes("grid", shape);
    assert!(grid.lonlat(Cell::new(0, 0)).map_or(true, |point| point.iter().all(|part| part.is_finite())));
    let world = Georef::new([-180.0, 180.0, 0.0, 90.0, 0.0, -180.0], "EPSG:4326".parse().ok()).unwrap();
    let source = Grid::from_rows(&[[2u8, 4]]).unwrap();
    if let Ok(warped) = warp(&source, &world, shape, &grid, Resampling::Mean, &Control::default()) {
        assert!(shape.cells().filter_map(|cell| warped.value(cell)).all(|mean| (2.0..=4.0).contains(&mean)));
    }
});
