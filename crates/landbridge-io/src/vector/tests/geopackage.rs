//! GeoPackages, written and read back.

use fastrand::Rng;
use rusqlite::Connection;

use super::*;

fn package(path: &Path, fill: impl FnOnce(&mut GeoPackageWriter) -> Result<()>) -> String {
    let georef = degrees(0.0);
    let mut package = GeoPackageWriter::new(Some(&georef), &Control::default()).unwrap();
    fill(&mut package).unwrap();
    std::fs::write(path, package.finish(Vec::new()).unwrap()).unwrap();
    path.display().to_string()
}

#[test]
fn what_is_written_reads_back_as_its_cells_and_names() {
    let (rng, folder) = (&mut Rng::with_seed(5), tempfile::tempdir().unwrap());
    for _ in 0..30 {
        let area = Place::from(&Mask::from_fn(shape(), |cell| cell.row == 0 || rng.bool()));
        let odd = "it's \"odd\"; DROP";
        let path = package(&folder.path().join("a %3F#?.gpkg"), |package| {
            package.layer(odd, GeometryType::MultiPolygon, &[(odd, FieldType::Text)])?;
            package.area(&area, &[odd.into()])?;
            package.layer("ways", GeometryType::LineString, &[("n", FieldType::Real)])?;
            package.line(&[Cell::new(2, 1), Cell::new(2, 2)], &[4.into()])
        });
        let laid = source(&format!("{path}|layername={odd}"), Some(odd)).unwrap();
        let laid = laid.lay(shape(), Some(&degrees(0.0)), &Control::default()).unwrap();
        assert_eq!(laid.places(&Control::default()).unwrap(), [(Some(odd.into()), area)]);
        assert_eq!(told(source(&format!("{path}|layername=Ways|n=4"), Some("n")).unwrap()).0, ["4 2,1"]);
        assert!(source(&path, None).unwrap_err().to_string().contains(r#", "ways"; name one"#));
    }
}

#[test]
fn changes_in_a_log_are_read_and_nothing_is_left_beside_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = package(&folder.path().join("a.gpkg"), |package| {
        package.layer("dens", GeometryType::Point, &[("name", FieldType::Text)])?;
        package.point(Cell::new(1, 2), &["Oak".into()])
    });
    let editor = Connection::open(&path).unwrap();
    editor.execute_batch("PRAGMA journal_mode = WAL; UPDATE dens SET name = 'Elm'").unwrap();
    assert_eq!(told(source(&path, Some("name")).unwrap()).0, ["Elm 1,2"]);
    drop(editor);
    assert_eq!(told(source(&path, Some("name")).unwrap()).0, ["Elm 1,2"]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    let bytes = std::fs::read(&path).unwrap();
    assert_eq!(told(VectorFile::from_bytes("a.gpkg", &bytes).unwrap()).0, ["1,2"]);
    for length in [10, 50, bytes.len() - 1] {
        assert!(VectorFile::from_bytes("a.gpkg", &bytes[..length]).unwrap_err().to_string().contains("cut short"));
    }
}

#[test]
fn curves_are_followed_and_damaged_or_deep_geometry_is_refused() {
    let head = |kind: u32, count: u32| [&[1][..], &kind.to_le_bytes(), &count.to_le_bytes()].concat();
    let line = |kind, points: &[f64]| [&head(kind, points.len() as u32 / 2), bytemuck::cast_slice(points)].concat();
    let folder = tempfile::tempdir().unwrap();
    let read = |wkb: Vec<u8>| {
        let path = package(&folder.path().join("a.gpkg"), |package| package.layer("a", GeometryType::Point, &[]));
        let blob = [&b"GP\0\x01\0\0\0\0"[..], &wkb].concat();
        Connection::open(&path).unwrap().execute("INSERT INTO a (geom) VALUES (?)", [blob]).unwrap();
        source(&path, None)
    };
    // Half a disc of radius 3: a CurvePolygon whose ring is a CompoundCurve of an arc and a line.
    let half_disc = [head(10, 1), head(9, 2), line(8, &[1.0, 0.0, 4.0, 3.0, 7.0, 0.0]), line(2, &[7.0, 0.0, 1.0, 0.0])];
    let inside = shape().cells().filter(|cell| (cell.col as f64 - 3.5).hypot(cell.row as f64 + 0.5) < 3.0);
    let cells = places_on(&degrees(0.0), &read(half_disc.concat()).unwrap()).unwrap();
    assert_eq!(cells, [Vec::from_iter(inside.map(|cell| (cell.row, cell.col)))]);
    assert!(read(head(2, u32::MAX)).unwrap_err().to_string().contains("feature 1: its geometry is damaged"));
    assert!(read(head(7, 1).repeat(100_000)).unwrap_err().to_string().contains("nest past the limit"));
}
