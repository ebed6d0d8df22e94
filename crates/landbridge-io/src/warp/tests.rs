//! Warping against its plain twin, which projects every cell and looks at every cell of the source.

use fastrand::Rng;
use landbridge::{Cell, Control, Grid, Mask, Shape, Values};

use super::mapping::Mapping;
use super::patch::{GREATEST_ERROR, Patch};
use super::{Resampling, warp};
use crate::band::Window;
use crate::geo::Point;
use crate::{Crs, Georef};

const METHODS: [Resampling; 4] = [Resampling::Nearest, Resampling::Mean, Resampling::Min, Resampling::Max];
const SYSTEMS: [&str; 6] = ["EPSG:32617", "EPSG:32616", "EPSG:4326", "EPSG:3857", "EPSG:5070", "EPSG:3413"];

fn georef(transform: [f64; 6], crs: &str) -> Georef {
    Georef::new(transform, Some(crs.parse().unwrap())).unwrap()
}

fn values(grid: &Grid) -> Vec<Option<f64>> {
    grid.shape().cells().map(|cell| grid.value(cell)).collect()
}

fn warped(source: &Grid, from: &Georef, (rows, cols): (usize, usize), onto: &Georef, how: Resampling) -> Grid<'static> {
    warp(source, from, Shape::new(rows, cols).unwrap(), onto, how, &Control::default()).unwrap()
}

/// One cell's value, from the positions in the source of its first corner, its centre and its last corner.
fn plain(source: &Grid, [first, centre, last]: [Point; 3], how: Resampling) -> Option<f64> {
    if how == Resampling::Nearest {
        let [col, row] = centre.map(|at| at + 1e-7);
        return source.value(Cell::new(row as usize, col as usize)).filter(|_| col >= 0.0 && row >= 0.0);
    }
    let overlap = |axis: usize, at: usize| {
        first[axis].max(last[axis]).min(at as f64 + 1.0) - first[axis].min(last[axis]).max(at as f64)
    };
    let covered = source.shape().cells().filter(|cell| overlap(0, cell.col) > 1e-7 && overlap(1, cell.row) > 1e-7);
    let (values, areas): (Vec<f64>, Vec<f64>) =
        covered.filter_map(|cell| Some((source.value(cell)?, overlap(0, cell.col) * overlap(1, cell.row)))).unzip();
    let weighted: f64 = values.iter().zip(&areas).map(|(value, area)| value * area).sum();
    match how {
        Resampling::Min => values.into_iter().reduce(f64::min),
        Resampling::Max => values.into_iter().reduce(f64::max),
        _ => (!areas.is_empty()).then(|| weighted / areas.iter().sum::<f64>()),
    }
}

fn random_source(rng: &mut Rng) -> Grid<'static> {
    let shape = Shape::new(rng.usize(1..60), rng.usize(1..25)).unwrap();
    let numbers: Vec<u8> = shape.cells().map(|_| rng.u8(0..10)).collect();
    let values: Values = match rng.u8(0..4) {
        0 => numbers.into(),
        1 => Vec::from_iter(numbers.into_iter().map(|number| i64::from(number) - 3)).into(),
        2 => Vec::from_iter(numbers.into_iter().map(|number| 9.0 / f32::from(number))).into(),
        _ => Vec::from_iter(numbers.into_iter().map(|number| (f64::from(number) - 1.0).sqrt())).into(),
    };
    let nodata = [None, Some(3.0), Some(-9999.0), Some(f64::NAN)][rng.usize(0..4)];
    let grid = Grid::new(shape.rows(), shape.cols(), values).unwrap().with_nodata(nodata);
    if rng.bool() { grid } else { grid.with_masked(Mask::from_fn(shape, |_| rng.u8(0..6) == 0)).unwrap() }
}

/// A grid with cells of about so many metres, whose middle is near 82° W, 40° N. It may be sheared or upside down.
fn random_georef(rng: &mut Rng, shape: Shape, metres: f64, crs: &str) -> Georef {
    let crs: Crs = crs.parse().unwrap();
    let [x, y] = Crs::wgs84().to(&crs).unwrap()([-82.0, 40.0]).unwrap();
    let size = if crs.is_geographic() { metres / 1e5 } else { metres };
    let shear = if rng.u8(0..4) == 0 { size * 0.3 } else { 0.0 };
    let height = if rng.u8(0..4) == 0 { size } else { -size };
    let [across, down] = [shape.cols(), shape.rows()].map(|side| (side / 2 + rng.usize(0..3)) as f64);
    Georef::new([x - across * size, size, shear, y - down * height, 0.0, height], Some(crs)).unwrap()
}

#[test]
fn a_warp_agrees_with_its_plain_twin() {
    let mut compared = 0;
    for seed in 0..160 {
        let rng = &mut Rng::with_seed(seed);
        let source = random_source(rng);
        let shape = Shape::new(rng.usize(1..40), rng.usize(1..24)).unwrap();
        let metres = [30.0, 1000.0, 40_000.0][rng.usize(0..3)];
        let ratio = [0.13, 0.5, 1.0, 1.3, 3.0][rng.usize(0..5)];
        let own = SYSTEMS[rng.usize(0..SYSTEMS.len())];
        let other = if rng.u8(0..3) == 0 { own } else { SYSTEMS[rng.usize(0..SYSTEMS.len())] };
        let from = random_georef(rng, source.shape(), metres, own);
        let onto = random_georef(rng, shape, metres * ratio, other);
        let how = METHODS[seed as usize % 4];
        let got = warp(&source, &from, shape, &onto, how, &Control::default()).unwrap();
        let convert = onto.crs().unwrap().to(from.crs().unwrap()).unwrap();
        let error = if own == other { 0.0 } else { GREATEST_ERROR };
        for cell in shape.cells() {
            let at = |share: f64| convert(onto.on_map([cell.col as f64 + share, cell.row as f64 + share])).unwrap();
            let positions = [0.0, 0.5, 1.0].map(|share| from.on_grid(at(share)));
            // Near an edge of a source cell, the error allowed in a position may change the value.
            if positions.as_flattened().iter().any(|at| (at - at.round()).abs() < 10.0 * error) {
                continue;
            }
            let (got, right) = (got.value(cell), plain(&source, positions, how));
            let slack = if how == Resampling::Mean { 1e-5 + 100.0 * error } else { 0.0 };
            let agree = got.zip(right).map_or(got == right, |(got, right)| (got - right).abs() <= slack);
            assert!(agree, "seed {seed}, cell {cell}: {got:?} is not {right:?}");
            compared += usize::from(right.is_some());
        }
    }
    assert!(compared > 10_000, "{compared}");
}

#[test]
fn a_patch_is_within_its_error_everywhere() {
    let mut fitted = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let shape = Shape::new(rng.usize(1..256), rng.usize(1..256)).unwrap();
        let metres = 10f64.powf(1.0 + 3.0 * rng.f64());
        let [from, onto] = [(); 2].map(|()| {
            let crs = SYSTEMS[rng.usize(0..SYSTEMS.len())];
            random_georef(rng, shape, metres, crs)
        });
        let cells = Window::whole(shape.rows(), shape.cols());
        let mapping = Mapping::new(&onto, &from, cells.clone(), Resampling::Nearest).unwrap();
        let Some(patch) = Patch::fit(&cells, &mapping) else { continue };
        fitted += 1;
        let [low, high] = patch.bounds();
        for _ in 0..50 {
            let at = [shape.cols(), shape.rows()].map(|side| side as f64 * rng.f64());
            let mut got = [[0.0; 2]];
            patch.fill(at, [0.0; 2], &mut got);
            for (axis, right) in mapping.at(at).unwrap().into_iter().enumerate() {
                assert!((got[0][axis] - right).abs() <= GREATEST_ERROR, "seed {seed}");
                assert!((low[axis]..=high[axis]).contains(&got[0][axis]), "seed {seed}");
            }
        }
    }
    assert!((100..390).contains(&fitted), "{fitted}");
}

#[test]
fn a_world_from_0_to_360_fills_a_grid_from_180_west() {
    let source = Grid::new(1, 36, Vec::from_iter(0u8..36)).unwrap();
    let [from, onto] = [0.0, -180.0].map(|west| georef([west, 10.0, 0.0, 10.0, 0.0, -10.0], "EPSG:4326"));
    let right: Vec<_> = (18..36).chain(0..18).map(|value| Some(f64::from(value))).collect();
    for how in METHODS {
        assert_eq!(values(&warped(&source, &from, (1, 36), &onto, how)), right, "{how:?}");
    }
}

#[test]
fn a_cell_on_the_seam_does_not_cover_the_whole_world() {
    let source = Grid::from_rows(&[[1u8, 9, 9, 9, 9, 9, 9, 2]]).unwrap();
    let from = georef([-180.0, 45.0, 0.0, 45.0, 0.0, -90.0], "EPSG:4326");
    let onto = georef([800_000.0, 20_000.0, 0.0, 0.0, 0.0, -20_000.0], "EPSG:32660");
    assert_eq!(values(&warped(&source, &from, (1, 3), &onto, Resampling::Max)), [2.0, 2.0, 1.0].map(Some));
}

#[test]
fn cells_off_the_earth_are_missing() {
    let source = Grid::from_rows(&[[7u8]]).unwrap();
    let from = georef([-180.0, 360.0, 0.0, 90.0, 0.0, -180.0], "EPSG:4326");
    let onto = georef([-8e6, 4e6, 0.0, 2e6, 0.0, -4e6], "+proj=ortho +R=5000000");
    for how in METHODS {
        assert_eq!(values(&warped(&source, &from, (1, 4), &onto, how)), [None, Some(7.0), Some(7.0), None]);
    }
}

#[test]
fn the_nearest_value_is_exact_and_so_is_a_mean_of_equal_values() {
    let [from, onto] = [13.0, 30.0].map(|size| georef([0.0, size, 0.0, 0.0, 0.0, -size], "EPSG:32617"));
    let vast = Grid::new(9, 9, vec![u64::MAX - 1; 81]).unwrap();
    assert_eq!(warped(&vast, &from, (1, 2), &onto, Resampling::Nearest).values(), &vec![u64::MAX - 1; 2].into());
    let tenths = Grid::new(9, 9, vec![0.1; 81]).unwrap();
    assert_eq!(values(&warped(&tenths, &from, (3, 3), &onto, Resampling::Mean)), [Some(0.1); 9]);
}
