use std::fs;
use std::io::Write;
use std::path::Path;

use landbridge::{Cell, Control, Grid, Layer, Mask, Place};
use serde_json::{Value, json};

use super::asc::write_asc;
use super::geotiff::write_geotiff;
use super::npy::write_npy;
use super::*;
use crate::{Error, Georef, Raster, ReadOptions, Result};

const NO_INPUTS: [&str; 0] = [];

fn georef(transform: [f64; 6], crs: &str) -> Georef {
    Georef::new(transform, crs.parse().ok()).unwrap()
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn geometry(georef: &Georef, add: impl FnOnce(&mut FeatureWriter<Vec<u8>>) -> Result<()>) -> Value {
    let mut features = FeatureWriter::new(Vec::new(), Some(georef), &Control::default()).unwrap();
    add(&mut features).unwrap();
    serde_json::from_slice::<Value>(&features.finish().unwrap()).unwrap()["features"][0]["geometry"].take()
}

#[test]
fn a_geotiff_reads_back_cell_for_cell() {
    let mut rng = fastrand::Rng::with_seed(1);
    let place = georef([5.0, 3.0, 1.0, 7.0, 1.0, -3.0], "EPSG:3035");
    for (rows, cols) in [(1, 1), (1, 70), (70, 1), (16, 32), (75, 41)] {
        let cells = 0..rows * cols;
        let reals = cells.clone().map(|_| if rng.bool() { rng.f64() } else { f64::INFINITY }).collect::<Vec<_>>();
        let wide = cells.clone().map(|_| rng.u32(..u32::MAX)).collect::<Vec<_>>();
        let bytes = cells.map(|_| rng.u8(..)).collect::<Vec<_>>();
        let grids = [Grid::new(rows, cols, reals), Grid::new(rows, cols, wide), Grid::new(rows, cols, bytes)];
        for (grid, (given, written)) in
            grids.into_iter().zip([(None, -9999.0), (None, 4_294_967_295.0), (Some(0.0), 0.0)])
        {
            let grid = grid.unwrap().with_nodata(given);
            let mut file = std::io::Cursor::new(Vec::new());
            let shape = grid.shape();
            let grid = grid.with_masked(Mask::from_fn(shape, |_| rng.u8(..5) == 0)).unwrap();
            write_geotiff(&mut file, &grid, Some(&place), "test", &Control::default()).unwrap();
            let raster = Raster::from_bytes("out.tif", file.into_inner(), &ReadOptions::default()).unwrap();
            let back = raster.read(0..rows).unwrap();
            let lies = raster.georef().unwrap();
            assert_eq!((back.nodata(), lies.transform(), lies.epsg()), (Some(written), place.transform(), Some(3035)));
            assert_eq!(raster.description(), Some("test"));
            assert!(shape.cells().all(|cell| back.value(cell) == grid.value(cell)));
        }
    }
}

#[test]
fn an_ascii_grid_has_north_at_the_top() {
    let grid = Grid::from_rows(&[[0.1, f64::INFINITY], [1e10, 2.0]]).unwrap();
    let text = |transform| {
        let mut out = Vec::new();
        write_asc(&mut out, &grid, Some(&georef(transform, "")), &Control::default())
            .map(|()| String::from_utf8(out).unwrap())
    };
    let head = "ncols 2\nnrows 2\nxllcorner 5\nyllcorner 7\n";
    let north_up = format!("{head}cellsize 2\nNODATA_value -9999.0\n0.1 -9999\n10000000000 2\n");
    let south_up = format!("{head}dx 2\ndy 3\nNODATA_value -9999.0\n10000000000 2\n0.1 -9999\n");
    assert_eq!(text([5.0, 2.0, 0.0, 11.0, 0.0, -2.0]).unwrap(), north_up);
    assert_eq!(text([5.0, 2.0, 0.0, 7.0, 0.0, 3.0]).unwrap(), south_up);
    assert!(text([5.0, 2.0, 1.0, 7.0, 1.0, -2.0]).is_err());
}

#[test]
fn an_ascii_grid_has_every_digit_of_a_large_cost() {
    let mut file = Vec::new();
    write_asc(&mut file, &Grid::from_rows(&[[2f64.powi(60)]]).unwrap(), None, &Control::default()).unwrap();
    assert!(file.ends_with(b"\n1152921504606846976\n"));
    let raster = Raster::from_bytes("out.asc", file, &ReadOptions::default()).unwrap();
    assert_eq!(raster.read(0..1).unwrap().value(Cell::new(0, 0)), Some(2f64.powi(60)));
}

#[test]
fn a_numpy_array_is_whole_across_strips() {
    let values: Vec<f64> = (0..2000).map(f64::from).collect();
    let grid = Grid::new(50, 40, &values[..]).unwrap().with_nodata(Some(0.0));
    let mut out = Vec::new();
    write_npy(&mut out, &grid, &Control::default()).unwrap();
    let file = npyz::NpyFile::new(&out[..]).unwrap();
    assert_eq!(file.shape(), [50, 40]);
    assert_eq!(file.into_vec::<f64>().unwrap(), [&[f64::INFINITY], &values[1..]].concat());
}

#[test]
fn shells_run_anticlockwise_either_way_up() {
    for (top, step) in [(3.0, -1.0), (0.0, 1.0)] {
        let ring = (0..9).filter(|&at| at != 4).map(|at| Cell::new(at / 3, at % 3));
        let polygon = geometry(&georef([0.0, 1.0, 0.0, top, 0.0, step], "EPSG:4326"), |out| {
            out.area(&Place::from_cells(ring), &json!({}))
        });
        let rings: Vec<Vec<[f64; 2]>> = serde_json::from_value(polygon["coordinates"].clone()).unwrap();
        assert_eq!(rings.iter().map(|ring| crate::vector::signed_area(ring)).collect::<Vec<_>>(), [18.0, -2.0]);
        assert!(rings.iter().all(|ring| ring.len() == 5 && ring[0] == ring[4]));
    }
}

#[test]
fn longitudes_start_in_range_and_never_jump() {
    let longitudes = |georef: Georef| {
        let line = geometry(&georef, |out| out.line(&[Cell::new(0, 0), Cell::new(0, 1)], &json!({})));
        [0, 1].map(|at| line["coordinates"][at][0].as_f64().unwrap().round())
    };
    assert_eq!(longitudes(georef([189.0, 2.0, 0.0, 0.0, 0.0, -1.0], "EPSG:4326")), [-170.0, -168.0]);
    assert_eq!(longitudes(georef([611_000.0, 222_000.0, 0.0, 0.0, 0.0, -1.0], "EPSG:32660")), [179.0, 181.0]);
}

#[test]
fn outlines_heed_the_budget_and_stop_when_cancelled() {
    let place = georef([0.0, 1.0, 0.0, 0.0, 0.0, -1.0], "EPSG:4326");
    let stop = true.into();
    for control in [Control::default().max_memory(100), Control::default().cancel_on(&stop)] {
        let mut features = FeatureWriter::new(Vec::new(), Some(&place), &control).unwrap();
        assert!(matches!(features.area(&(0, 0).into(), &json!({})), Err(Error::Engine(_))));
    }
}

#[test]
fn geojson_needs_longitude_and_latitude() {
    let folder = tempfile::tempdir().unwrap();
    let outputs = Outputs::new([folder.path().join("a.GeoJSON")], NO_INPUTS).unwrap();
    let bare = georef([0.0, 30.0, 0.0, 0.0, 0.0, -30.0], "");
    assert!(outputs.check_georef(Some(&bare)).unwrap_err().to_string().contains("--crs"));
    assert!(outputs.check_georef(None).is_err());
}

#[test]
fn a_failed_run_leaves_earlier_output_whole_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first.json", "second.json"].map(|name| folder.path().join(name));
    fs::write(&first, "earlier").unwrap();
    let mut outputs = Outputs::new([&first, &second], NO_INPUTS).unwrap();
    outputs.write(&first, |file| Ok(file.write_all(b"new")?)).unwrap();
    let failure = outputs.write(&second, |_| Err(Error::Io(std::io::ErrorKind::StorageFull.into()))).unwrap_err();
    assert!(failure.to_string().contains("second.json"));
    drop(outputs);
    assert_eq!((names(folder.path()), fs::read(first).unwrap()), (vec!["first.json".to_owned()], b"earlier".to_vec()));
}

#[test]
fn paths_that_cannot_be_written_are_refused_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &&str| folder.path().join(name);
    fs::write(at(&"map.tif"), "").unwrap();
    fs::write(at(&"roads.prj"), "").unwrap();
    fs::hard_link(at(&"map.tif"), at(&"link.tif")).unwrap();
    fs::create_dir(at(&"sub")).unwrap();
    let cases: [(&[&str], &str); 7] = [
        (&["none/a.tif"], "does not exist"),
        (&["sub"], "folder"),
        (&["a.tif/"], "folder"),
        (&["sub/../map.tif"], "input"),
        (&["link.tif"], "input"),
        (&["roads.asc"], "input"),
        (&["a.tif", "sub/../a.tif"], "twice"),
    ];
    for (paths, cause) in cases {
        let refusal = Outputs::new(paths.iter().map(at), ["map.tif", "roads.shp"].iter().map(at)).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
    assert_eq!(names(folder.path()), ["link.tif", "map.tif", "roads.prj", "sub"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_modes_are_the_usual_ones() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [usual, private, link, new] = ["usual", "private", "link", "new"].map(|name| folder.path().join(name));
    fs::write(&usual, "").unwrap();
    fs::write(&private, "").unwrap();
    fs::set_permissions(&private, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&private, &link).unwrap();
    let mut outputs = Outputs::new([&link, &new], NO_INPUTS).unwrap();
    [&link, &new].iter().for_each(|path| outputs.write(path, |file| Ok(file.write_all(b"new")?)).unwrap());
    outputs.commit().unwrap();
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&new), mode(&private), fs::read(&private).unwrap()), (mode(&usual), 0o600, b"new".to_vec()));
    assert!(link.is_symlink());
}

#[test]
fn a_prj_comes_and_goes_with_its_grid() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.asc");
    let grid = Grid::from_rows(&[[1u8]]).unwrap();
    for (crs, files) in [("EPSG:32617", &["a.asc", "a.prj"][..]), ("", &["a.asc"])] {
        let mut outputs = Outputs::new([&path], NO_INPUTS).unwrap();
        let georef = georef([0.0, 1.0, 0.0, 0.0, 0.0, -1.0], crs);
        outputs.write_raster(&path, &grid, Some(&georef), "test", &Control::default()).unwrap();
        outputs.commit().unwrap();
        assert_eq!(names(folder.path()), files);
    }
}

#[test]
fn a_raster_loses_the_side_files_of_the_one_that_it_replaces() {
    let folder = tempfile::tempdir().unwrap();
    let old = ["a.tfw", "a.tif", "a.tif.OVR", "a.tif.aux.xml", "a.tif.msk", "a.tif.txt", "b.tif.ovr"];
    old.iter().for_each(|name| fs::write(folder.path().join(name), "old").unwrap());
    let path = folder.path().join("a.tif");
    let written = |inputs: &[&str]| {
        let mut outputs = Outputs::new([&path], inputs.iter().map(|name| folder.path().join(name))).unwrap();
        outputs.write_raster(&path, &Grid::from_rows(&[[1u8]]).unwrap(), None, "", &Control::default()).unwrap();
        outputs
    };
    drop(written(&[]));
    assert_eq!(names(folder.path()), old);
    written(&["a.tiff", "a.tif.msk"]).commit().unwrap();
    assert_eq!(names(folder.path()), ["a.tfw", "a.tif", "a.tif.msk", "a.tif.txt", "b.tif.ovr"]);
    written(&[]).commit().unwrap();
    assert_eq!(names(folder.path()), ["a.tif", "a.tif.txt", "b.tif.ovr"]);
}
