mod burning;
#[cfg(feature = "geopackage")]
mod geopackage;
mod sources;

use std::collections::HashSet;

use landbridge::Cell;
use serde_json::{Value, json};

use super::lines::Band;
use super::*;

fn shape() -> Shape {
    Shape::new(6, 8).unwrap()
}

/// Longitude is the column, and latitude the row.
fn degrees(west: f64) -> Georef {
    Georef::new([west, 1.0, 0.0, 0.0, 0.0, 1.0], Some(Crs::wgs84().clone())).unwrap()
}

fn file(content: &Value) -> Result<VectorFile> {
    VectorFile::from_bytes("test.geojson", content.to_string().as_bytes())
}

fn geometry(kind: &str, coordinates: Value) -> Value {
    json!({"type": kind, "coordinates": coordinates})
}

fn places_on(georef: &Georef, file: &VectorFile) -> Result<Vec<Vec<(usize, usize)>>> {
    let cells = |place: Place| place.cells().map(|cell| (cell.row, cell.col)).collect();
    Ok(file.places(shape(), Some(georef), &Control::default())?.into_iter().map(cells).collect())
}

fn places(content: Value) -> Result<Vec<Vec<(usize, usize)>>> {
    places_on(&degrees(0.0), &file(&content)?)
}

fn burnt(content: Value) -> Result<Mask> {
    let mut mask = Mask::new(shape());
    file(&content)?.burn(&mut mask, Some(&degrees(0.0)), &Control::default())?;
    Ok(mask)
}

fn square(left: f64, top: f64, side: f64) -> Value {
    json!([[left, top], [left + side, top], [left + side, top + side], [left, top + side], [left, top]])
}

/// Reads a source as it is typed, with the field that gives names or costs.
fn source(typed: &str, field: Option<&str>) -> Result<VectorFile> {
    let (path, mut selection) = Selection::split(typed);
    selection.field = field.map(String::from);
    match SourceFile::open(path.as_ref(), &selection, true, &ReadOptions::default())? {
        SourceFile::Vector(file) => Ok(*file),
        SourceFile::Raster(_) => Err(Error::Input("a raster".into())),
    }
}

/// Each place as its name and its first cell, and then the notes.
fn told(file: VectorFile) -> (Vec<String>, String) {
    let footprint = file.lay(shape(), Some(&degrees(0.0)), &Control::default()).unwrap();
    let tell = |(name, place): (Option<String>, Place)| {
        format!("{} {}", name.unwrap_or_default(), place.cells().next().unwrap()).trim().to_owned()
    };
    let notes = Vec::from_iter(footprint.notes().iter().map(Message::to_string));
    (footprint.places(&Control::default()).unwrap().into_iter().map(tell).collect(), notes.join("\n"))
}

#[test]
fn each_point_is_a_place_and_a_multipolygon_is_one() {
    let points = geometry("MultiPoint", json!([[1.5, 0.5, 99], [0, 2]]));
    let squares = geometry("MultiPolygon", json!([[square(0.4, 0.4, 0.2)], [square(6.9, 4.9, 5.0)]]));
    let all = json!({"type": "GeometryCollection", "geometries": [points, squares]});
    assert_eq!(places(all).unwrap(), [vec![(0, 1)], vec![(2, 0)], vec![(0, 0), (5, 7)]]);
}

#[test]
fn a_polygon_that_holds_no_centre_takes_one_cell_under_itself() {
    assert_eq!(places(geometry("Polygon", json!([square(2.1, 3.1, 0.1)]))).unwrap(), [[(3, 2)]]);
    let ring = places(geometry("Polygon", json!([square(1.0, 1.0, 3.0), square(1.1, 1.1, 2.8)]))).unwrap();
    assert!(ring == [[(2, 1)]] || ring == [[(2, 3)]], "{ring:?}");
}

#[test]
fn what_misses_the_grid_or_is_not_lonlat_is_refused() {
    for content in [geometry("Point", json!([8.1, 1])), geometry("Polygon", json!([square(-2.0, 1.0, 2.0)]))] {
        assert!(places(content.clone()).unwrap_err().to_string().contains("longitude 0 to 8 and latitude 0 to 6"));
        assert!(burnt(content).is_err());
    }
    assert!(places(geometry("Point", json!([500_015, 3_999_985]))).unwrap_err().to_string().contains("crs"));
    assert!(places(json!({"type": "FeatureCollection", "features": []})).is_err());
}

#[test]
fn an_empty_geometry_is_no_place() {
    let members = [geometry("Polygon", json!([])), geometry("Point", json!([1.5, 0.5]))];
    let saved = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&saved, format!("\u{feff}{}", json!({"type": "GeometryCollection", "geometries": members})))
        .unwrap();
    assert_eq!(places_on(&degrees(0.0), &VectorFile::open(&saved).unwrap()).unwrap(), [[(0, 1)]]);
}

#[test]
fn a_crs_member_is_honoured() {
    let utm = Georef::new([5e5, 30.0, 0.0, 4e6, 0.0, -30.0], Some("EPSG:32617".parse().unwrap())).unwrap();
    let mut point = geometry("Point", json!([500_075, 3_999_955]));
    point["crs"] = json!({"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32617"}});
    assert_eq!(places_on(&utm, &file(&point).unwrap()).unwrap(), [[(1, 2)]]);
}

#[test]
fn western_longitudes_find_a_grid_that_counts_to_360() {
    let west = file(&geometry("Polygon", json!([square(-169.0, 1.0, 1.0)]))).unwrap();
    assert_eq!(places_on(&degrees(190.0), &west).unwrap(), [[(1, 1)]]);
}

#[test]
fn a_shapefile_without_a_prj_is_in_the_rasters_coordinates() {
    use ::shapefile::{Point, Polygon, PolygonRing, ShapeWriter};
    let ring =
        |low: f64, high: f64| [(low, low), (low, high), (high, high), (high, low)].map(|(x, y)| Point::new(x, y));
    let polygon =
        Polygon::with_rings(vec![PolygonRing::Outer(ring(0.0, 3.0).into()), PolygonRing::Inner(ring(1.0, 2.0).into())]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ring.shp");
    ShapeWriter::from_path(&path).unwrap().write_shapes([&polygon]).unwrap();
    let cells = &places_on(&degrees(0.0), &VectorFile::open(&path).unwrap()).unwrap()[0];
    assert!(cells.len() == 8 && !cells.contains(&(1, 1)));
    std::fs::write(path.with_extension("prj"), "EPSG:3857").unwrap();
    assert_eq!(places_on(&degrees(0.0), &VectorFile::open(&path).unwrap()).unwrap(), [[(0, 0)]]);
    std::fs::write(&path, &std::fs::read(&path).unwrap()[..150]).unwrap();
    assert!(VectorFile::open(&path).is_err());
}

#[test]
fn a_polygon_along_cell_edges_burns_no_more_than_its_cells() {
    let mask = burnt(geometry("Polygon", json!([square(1.0, 1.0, 3.0), square(2.0, 2.0, 1.0)]))).unwrap();
    let inside = |cell: Cell| (1..4).contains(&cell.row) && (1..4).contains(&cell.col) && cell != Cell::new(2, 2);
    assert_eq!(mask, Mask::from_fn(shape(), inside));
}

#[test]
fn no_diagonal_step_crosses_a_line_or_a_sliver() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..600 {
        // Halves put many vertices on the edges, corners and centres of cells.
        let mut x = || if round % 2 == 0 { f64::from(rng.u8(3..14)) / 2.0 } else { 1.5 + 5.0 * rng.f64() };
        let line = [[x(), -1.0], [x(), 2.0], [x(), 3.5], [x(), 7.0]];
        let sliver: Vec<_> = line.into_iter().chain(line.into_iter().rev().map(|[x, y]| [x + 1e-5, y])).collect();
        for content in [geometry("LineString", json!(line)), geometry("Polygon", json!([sliver]))] {
            let mut seen = burnt(content).unwrap();
            let mut pending: Vec<_> = (0..6).map(|row| Cell::new(row, 0)).collect();
            while let Some(cell) = pending.pop() {
                assert!(cell.col < 7, "{line:?} leaks");
                for next in (0..9).filter_map(|step| shape().step(cell, (step / 3 - 1, step % 3 - 1))) {
                    if !seen.contains(next) {
                        seen.insert(next);
                        pending.push(next);
                    }
                }
            }
        }
    }
}

#[test]
fn outlines_are_simple_rings_that_fill_back_to_their_cells() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..1000 {
        let share = rng.f64();
        let mask = Mask::from_fn(shape(), |_| rng.f64() < share);
        let mut filled = Vec::new();
        for polygon in outlines(&mask.runs().collect::<Vec<_>>()) {
            let mut rings = Geometries::default();
            for (index, corners) in polygon.iter().enumerate() {
                assert_eq!(corners.iter().collect::<HashSet<_>>().len(), corners.len(), "a ring touches itself");
                let points = Vec::from_iter(corners.iter().map(|corner| corner.map(f64::from)));
                assert_eq!(signed_area(&points) < 0.0, index == 0, "only the first ring is a shell");
                rings.add_path(Role::ring(index), points);
            }
            rings.end_geometry();
            fill::centres(rings.get(0), Band::whole(shape()), &mut |run| filled.extend(run.cells()));
        }
        filled.sort();
        assert_eq!(filled, mask.cells().collect::<Vec<_>>());
    }
}
