//! Mazes and their legends, pasted puzzles, PGM and PBM, Tiled maps, and gzip.
#![no_main]

use landbridge::Layer;

libfuzzer_sys::fuzz_target!(init: landbridge_fuzz::use_one_thread(), |file: &[u8]| {
    let [plain, _] = landbridge_fuzz::settings(file);
    let mut maze = plain.clone();
    maze.maze = Some(true);
    // The first line is the legend of the rest.
    let (legend, rest) = file.split_at(file.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    let mut keyed = plain.clone();
    keyed.legend = Some(String::from_utf8_lossy(legend).into_owned());
    for (file, options) in [(file, plain), (file, maze), (rest, keyed)] {
        if let Some(raster) = landbridge_fuzz::read_with("grid", file, &options) {
            assert!(raster.legend_costs().iter().all(|(value, cost)| value.is_finite() && !cost.is_nan()));
            assert!(options.maze.is_none() || raster.start().is_none_or(|start| raster.shape().contains(start)));
        }
    }
});
