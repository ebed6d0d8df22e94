//! Coordinates and lengths here are as PROJ gives them.

use landbridge::{Cell, Shape};

use super::*;

const UTM: [f64; 6] = [500_000.0, 30.0, 0.0, 4_000_000.0, 0.0, -30.0];

fn georef(transform: [f64; 6], crs: &str) -> Georef {
    Georef::new(transform, Some(crs.parse().unwrap())).unwrap()
}

fn shape(rows: usize, cols: usize) -> Shape {
    Shape::new(rows, cols).unwrap()
}

#[track_caller]
fn assert_near(got: f64, right: f64, tolerance: f64) {
    assert!((got - right).abs() <= tolerance, "{got} is not {right}");
}

/// Tags whose keys hold the short and the real values given.
fn tags(shorts: &[(u16, u16)], reals: &[(u16, f64)]) -> GeoTags {
    let mut keys = vec![1, 1, 0, (shorts.len() + reals.len()) as u16];
    keys.extend(shorts.iter().flat_map(|&(key, value)| [key, 0, 1, value]));
    keys.extend(reals.iter().zip(0..).flat_map(|(&(key, _), at)| [key, 34736, 1, at]));
    let pixel_scale = vec![30.0, 20.0, 0.0];
    let tiepoints = vec![2.0, 1.0, 0.0, 75.0, -10.0, 0.0];
    GeoTags { pixel_scale, tiepoints, keys, doubles: reals.iter().map(|real| real.1).collect(), ..GeoTags::default() }
}

#[test]
fn a_tiepoint_marks_a_corner_or_a_centre() {
    let transform = |raster_type| Georef::from_tags(tags(&[(1025, raster_type)], &[])).unwrap().transform();
    assert_eq!(transform(1), [15.0, 30.0, 0.0, 10.0, 0.0, -20.0]);
    assert_eq!(transform(2), [0.0, 30.0, 0.0, 20.0, 0.0, -20.0]);
    assert!(Georef::from_tags(GeoTags::default()).is_none());
}

#[test]
fn a_user_defined_albers_is_built_from_its_keys() {
    let shorts = [(1024, 1), (1025, 2), (2048, 4269), (3072, 32767), (3075, 11), (3076, 9001)];
    let reals = [(3078, 29.5), (3079, 45.5), (3080, -96.0), (3081, 23.0)];
    let ours = Georef::from_tags(tags(&shorts, &reals)).unwrap();
    let far = Cell::new(9_000, 40_000);
    let listed = georef(ours.transform(), "EPSG:5070");
    assert_near(ours.lonlat(far).unwrap()[0], listed.lonlat(far).unwrap()[0], 1e-9);
    assert_near(ours.lonlat(far).unwrap()[1], listed.lonlat(far).unwrap()[1], 1e-9);
}

#[test]
fn an_unknown_projection_keeps_its_unit_and_gives_no_lonlat() {
    let ours = Georef::from_tags(tags(&[(1024, 1), (2048, 4326), (3075, 25), (3076, 9002)], &[])).unwrap();
    assert!(ours.lonlat(Cell::new(0, 0)).unwrap_err().to_string().contains("--crs"));
    assert_near(ours.spacing(shape(1, 1)).unwrap().area(0).unwrap(), 600.0 * 0.3048 * 0.3048, 1e-9);
}

#[test]
fn a_system_may_count_south_and_west() {
    let lonlat =
        |origin: [f64; 2], crs| georef([origin[0], 30.0, 0.0, origin[1], 0.0, -30.0], crs).lonlat(Cell::new(0, 0));
    for crs in ["EPSG:2065", "EPSG:5513"] {
        assert_near(lonlat([1_050_000.0, 700_000.0], crs).unwrap()[0], 15.0273, 1e-3);
    }
    assert_near(lonlat([-700_000.0, -1_050_000.0], "EPSG:5514").unwrap()[0], 15.0273, 1e-3);
}

#[test]
fn new_tags_say_what_the_georef_does() {
    for transform in [UTM, [5.0, 3.0, 1.0, 7.0, 1.0, -3.0], [5.0, 1.0, 0.0, 7.0, 0.0, 2.0]] {
        for crs in ["EPSG:32617", "+proj=laea +lat_0=5 +lon_0=20 +datum=WGS84 +units=ft"] {
            let ours = georef(transform, crs);
            let back = Georef::from_tags(ours.tags()).unwrap();
            assert_eq!((back.transform(), back.epsg()), (transform, ours.epsg()));
            assert_eq!(back.lonlat(Cell::new(3, 4)).unwrap(), ours.lonlat(Cell::new(3, 4)).unwrap());
        }
    }
}

#[test]
fn an_esri_prj_finds_its_code() {
    let prj = |meridian: i32| {
        let text = format!(
            r#"PROJCS["ETRS_1989_UTM_Zone_32N",GEOGCS["GCS_ETRS_1989",DATUM["D_ETRS_1989",
            SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],
            PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],
            PARAMETER["Central_Meridian",{meridian}],PARAMETER["Scale_Factor",0.9996],UNIT["Meter",1.0]],VERTCS["x"]"#
        );
        Crs::from_prj(&text).unwrap().epsg()
    };
    assert_eq!((prj(9), prj(10)), (Some(25832), None));
}

#[test]
fn what_is_no_system_is_refused() {
    for text in ["EPSG:1", "EPSG:999999", "ESRI:4326", "+proj=nothing", "Mercator", &"A[".repeat(100_000)] {
        assert!(text.parse::<Crs>().is_err());
    }
    let old_style = Georef::new(UTM, Crs::from_prj("Projection PEEL\nUnits METERS")).unwrap();
    assert!(old_style.spacing(shape(1, 1)).unwrap_err().to_string().contains("--crs"));
}

#[test]
fn a_point_just_off_the_map_gives_the_extent() {
    let utm = georef(UTM, "EPSG:32617");
    let size = shape(2, 3);
    assert_eq!(utm.cell_at_xy(size, [500_030.0, 3_999_940.0]).unwrap(), Cell::new(1, 1));
    for point in [[499_999.9, 3_999_985.0], [500_090.1, 3_999_985.0], [500_015.0, 4_000_000.1], [f64::NAN, 0.0]] {
        let message = utm.cell_at_xy(size, point).unwrap_err().to_string();
        assert!(message.contains("x 500000 to 500090 and y 3999940 to 4000000"), "{message}");
    }
    assert!(utm.cell_at_lonlat(size, [-80.9995, 36.1445]).is_ok());
    for point in [[-81.0001, 36.1445], [279.0005, 36.1445], [36.1445, -80.9995], [-81.0, 95.0]] {
        assert!(utm.cell_at_lonlat(size, point).unwrap_err().to_string().contains("longitude -81 to -80.999"));
    }
}

#[test]
fn longitudes_may_count_to_360_only_on_a_grid_that_does() {
    let world = |west| georef([west, 1.0, 0.0, 90.0, 0.0, -1.0], "EPSG:4326");
    let col = |west, lon| world(west).cell_at_lonlat(shape(180, 360), [lon, 0.5]).ok().map(|cell| cell.col);
    assert_eq!([col(0.0, -169.5), col(0.0, 190.5), col(0.0, 360.5)], [Some(190), Some(190), None]);
    assert_eq!([col(-180.0, 180.0), col(-180.0, 180.5)], [Some(359), None]);
    assert_eq!(world(0.0).lonlat(Cell::new(0, 190)).unwrap(), [-169.5, 89.5]);
}

#[test]
fn grids_match_by_shape_place_and_system() {
    let utm = georef(UTM, "EPSG:32617");
    let size = shape(2, 3);
    let check = |shape, other: Option<Georef>| check_same_grid(("a", size, Some(&utm)), ("b", shape, other.as_ref()));
    let moved = |by| Some(georef([500_000.0 + by, 30.0, 0.0, 4e6, 0.0, -30.0], "EPSG:32617"));
    for other in [None, moved(1e-4), Georef::new(UTM, None).ok(), Some(georef(UTM, "EPSG:26917"))] {
        check(size, other).unwrap();
    }
    assert!(check(shape(2, 4), None).unwrap_err().to_string().contains("b has 2 rows by 4 columns"));
    let shifted = check(size, moved(1.0)).unwrap_err().to_string();
    assert!(shifted.contains("x 500000 to 500090") && shifted.contains("x 500001 to 500091"));
    assert!(check(size, Some(georef(UTM, "EPSG:32618"))).unwrap_err().to_string().contains("EPSG:32618"));
}

#[test]
fn a_rotated_grid_in_feet_is_measured_on_the_map() {
    let spacing = georef([0.0, 3.0, 8.0, 0.0, 4.0, -6.0], "EPSG:2263").spacing(shape(2, 2)).unwrap();
    assert_eq!([(0, 1), (1, 0)].map(|step| spacing.length(0, step)), [Some(5.0), Some(10.0)]);
    assert_near(spacing.area(1).unwrap(), 50.0 * (1200.0f64 / 3937.0).powi(2), 1e-9);
    assert_eq!(Georef::new(UTM, None).unwrap().spacing(shape(1, 1)).unwrap().area(0), None);
}

#[test]
fn degrees_are_measured_on_the_ellipsoid_either_way_up() {
    for (top, step) in [(90.0, -1.0), (-90.0, 1.0)] {
        let spacing = georef([0.0, 1.0, 0.0, top, 0.0, step], "EPSG:4326").spacing(shape(180, 360)).unwrap();
        assert_near(spacing.length(89, (1, 0)).unwrap(), 110_574.3, 0.1);
        assert_near((0..180).map(|row| 360.0 * spacing.area(row).unwrap()).sum(), 5.100_656_217e14, 1e5);
    }
    assert!(georef(UTM, "EPSG:4326").spacing(shape(1, 1)).is_err());
    assert!(georef([0.0, 1.0, 0.1, 0.0, 0.1, -1.0], "EPSG:4326").spacing(shape(1, 1)).is_err());
}

#[test]
fn a_point_on_the_outer_border_is_on_the_grid() {
    for size in [0.1, 1.0 / 120.0, 1e-5] {
        for (west, north, crs) in [(10.1, 60.3, "EPSG:4326"), (-179.3, 51.7, "EPSG:4269")] {
            let grid = georef([west, size, 0.0, north, 0.0, -size], crs);
            for side in 1..40 {
                let far = [west + size * side as f64, north - size * side as f64];
                assert_eq!(grid.cell_at_lonlat(shape(side, side), far).unwrap(), Cell::new(side - 1, side - 1));
                assert_eq!(grid.cell_at_xy(shape(side, side), far).unwrap(), Cell::new(side - 1, side - 1));
                assert_eq!(grid.cell_at_lonlat(shape(side, side), [west, north]).unwrap(), Cell::new(0, 0));
                assert!(grid.cell_at_lonlat(shape(side, side), [far[0] + size * 1e-5, far[1]]).is_err());
            }
        }
    }
}

#[test]
fn a_grid_that_spans_the_globe_gets_a_note() {
    let is_noted = |west: f64, size: f64, crs, cols| {
        georef([west, size, 0.0, size, 0.0, -size], crs)
            .notes("a", shape(2, cols))
            .iter()
            .any(|it| it.to_string().contains("wrap"))
    };
    assert!(is_noted(-180.0, 10.0, "EPSG:4326", 36) && is_noted(0.0, 0.008333, "EPSG:4326", 43_200));
    assert!(is_noted(-20_037_500.0, 400_750.0, "EPSG:3857", 100) && is_noted(-18_040_000.0, 1e3, "ESRI:54009", 36_080));
    assert!(!is_noted(-180.0, 10.0, "EPSG:4326", 35) && !is_noted(-20_037_500.0, 400_750.0, "EPSG:3857", 90));
    assert!(!is_noted(-5e6, 1e5, "EPSG:3413", 100) && !is_noted(5e5, 30.0, "EPSG:32617", 1));
}
