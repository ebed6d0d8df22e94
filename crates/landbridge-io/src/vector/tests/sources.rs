//! Layers, filters and fields, in each format.

use std::path::PathBuf;

use ::shapefile::{Point, ShapeWriter};
use tempfile::TempDir;

use super::*;

fn saved(folder: &TempDir, name: &str, content: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    std::fs::write(&path, content).unwrap();
    path.display().to_string()
}

fn refusal(typed: &str, field: Option<&str>) -> String {
    source(typed, field).unwrap_err().to_string()
}

#[test]
fn options_follow_the_path_and_a_bar_without_one_is_part_of_it() {
    let (path, selection) = Selection::split("a|b.gpkg | kind = x=y,z|LayerName=main|n=2");
    assert_eq!((path, selection.layer.as_deref()), ("a|b.gpkg", Some("main")));
    assert_eq!(selection.filters, [("kind".into(), "x=y,z".into()), ("n".into(), "2".into())]);
}

#[test]
fn filters_take_words_numbers_and_ranges_and_tell_what_there_is() {
    let folder = tempfile::tempdir().unwrap();
    let rows = "x,y,Kind,n\n0,0,lane,2.0\n1,0,\"Birch, upper\",4\n2,0,trunk,007\n3,0,,9\n";
    let path = saved(&folder, "a.csv", rows);
    let kept = |options: &str| told(source(&format!("{path}|{options}"), Some("n")).unwrap());
    assert_eq!(kept("kind=lane, trunk"), (vec!["2 0,0".into(), "007 0,2".into()], String::new()));
    assert_eq!(kept("Kind=Birch, upper"), (vec!["4 0,1".into()], String::new()));
    assert_eq!(kept("n=2").0, ["2 0,0"]);
    assert_eq!(kept("n=007").0, ["007 0,2"]);
    assert_eq!(kept("n=>3|kind=").0, ["9 0,3"]);
    assert_eq!(kept("n=1-4|layername=a").0, ["2 0,0", "4 0,1"]);
    assert!(kept("kind=lane,trunck").1.contains(r#"no feature has "trunck"; the field "kind" holds "lane", "Birch"#));
    assert!(refusal(&format!("{path}|kind=lane|n=4"), None).contains(r#"the field "n" holds "2", "4", "007", "9""#));
    assert!(refusal(&path, Some("name")).ends_with(r#"its fields are "x", "y", "Kind", "n""#));
    assert!(refusal(&format!("{path}|layername=b"), None).ends_with(r#"its layers are "a""#));
}

#[test]
fn lists_of_points_read_as_they_are_saved() {
    let folder = tempfile::tempdir().unwrap();
    for text in [
        "id,x,y\n7,1.5,2.5\n8,3.5,4.5\n",
        "\u{feff}Y;X;ID\r\n2,5;1,5;7\r\n\r\n;;\r\n4,5;3,5;8\r\n",
        "Dens, by x and y\n\nid\tLongitude\tLatitude\n7\t1.5\t2.5\n8\t3.5\t4.5",
        "Dens by x y\nid,lon,lat\n7,1.5,2.5\n8,3.5,4.5",
        "\"id\" \"x\" \"y\"\n\"1\" 7 1.5 2.5\n\"2\" 8 3.5 4.5\n",
        "\"\",\"id\",\"x\",\"y\"\n\"1\",7,1.5,2.5\n\"2\",8,3.5,4.5\n",
        "sep=;\nid;POINT_X;POINT_Y\n7.0;1.5;2.5\n8.0;3.5;4.5\n",
        "# dens\n7  1.5\t2.5\n8 3.5 4.5\n",
        "7,1.5,2.5\n8,3.5,4.5\n",
        "7 1,5 2,5\n8 3,5 4,5\n",
    ] {
        let file = source(&saved(&folder, "a.txt", text), Some("id"));
        assert_eq!(told(file.unwrap_or_else(|error| panic!("{text:?}: {error}"))).0, ["7 2,1", "8 4,3"], "{text:?}");
    }
    let blank = source(&saved(&folder, "a.csv", "x,y,n\n1,2,a\nNA,NA,b\n,,c\n"), None).unwrap();
    assert!(told(blank).1.ends_with("a.csv: 2 features have no geometry, and are passed over"));
    for (text, cause) in [
        ("x,y\n1,2\n3", "line 3: this row has no number under \"y\""),
        ("x,y\n1,2\n3,4,5", "line 3: this row has 3 values"),
        ("x,y\n1,north\n", "\"north\" is not a number"),
        ("lon,lat\n500000,4000000\n", "not a longitude and latitude"),
        ("1,0\n0,1\n", "a raster"),
    ] {
        let refusal = refusal(&saved(&folder, "a.csv", text), None);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn features_of_one_name_are_one_place_and_the_rest_are_noted() {
    let feature = |name: Value, x: f64| json!({"type": "Feature", "properties": {"name": name}, "geometry": geometry("Point", json!([x, 1]))});
    let features =
        [(json!(3.0), 5.0), (json!(null), 1.0), (json!(3), 2.0), (json!(3), 70.0), (json!(9007199254740993u64), 4.0)];
    let mut features = Vec::from_iter(features.map(|(name, x)| feature(name, x)));
    let folder = tempfile::tempdir().unwrap();
    let read = |features: &[Value]| {
        let content = json!({"type": "FeatureCollection", "features": features});
        source(&saved(&folder, "a.json", content.to_string()), Some("name")).unwrap()
    };
    let (places, notes) = told(read(&features));
    assert_eq!(places, ["3 1,2", "1,1", "9007199254740993 1,4"]);
    assert!(
        notes.contains("is empty in 1 of its 5 features") && notes.contains("1 of its 5 geometries is off the grid")
    );
    features.push(feature(json!("Far"), 80.0));
    let refusal = read(&features).places(shape(), Some(&degrees(0.0)), &Control::default()).unwrap_err();
    assert!(refusal.to_string().contains("place \"Far\", at 80,1, is off the grid"), "{refusal}");
}

/// Points at columns 0, 1 and 2, with a field of text and a float field. The second record is deleted.
fn shapefile(folder: &TempDir, name: &[u8], mark: u8) -> PathBuf {
    let path = folder.path().join("a.shp");
    ShapeWriter::from_path(&path).unwrap().write_shapes(&[0.5, 1.5, 2.5].map(|x| Point::new(x, 0.5))).unwrap();
    let mut table = vec![0; 32 * 3];
    table[..12].copy_from_slice(&[3, 120, 1, 1, 3, 0, 0, 0, 97, 0, 28, 0]);
    table[29] = mark;
    for (at, name, kind, length) in [(32, &b"name"[..], b'C', 8), (64, b"id", b'F', 19)] {
        table[at..][..name.len()].copy_from_slice(name);
        (table[at + 11], table[at + 16]) = (kind, length);
    }
    table.push(13);
    for (flag, name, id) in [(b' ', name, "1.23456789000e+08"), (b'*', b"gone", "2"), (b' ', b"Elm", "2.5")] {
        table.extend([&[flag], name, &b"        "[name.len()..], format!("{id:>19}").as_bytes()].concat());
    }
    std::fs::write(path.with_extension("dbf"), table).unwrap();
    path
}

#[test]
fn a_shapefile_has_its_fields_in_their_encoding_and_no_deleted_record() {
    let folder = tempfile::tempdir().unwrap();
    for (bytes, mark, cpg, name) in [
        (&b"For\xeat"[..], 0x57, None, "Forêt"),
        (b"For\xeat", 0, None, "Forêt"),
        ("Forêt".as_bytes(), 0, None, "Forêt"),
        (b"For\x88t", 2, None, "Forêt"),
        ("Forêt".as_bytes(), 0x57, Some("UTF-8\r\n"), "Forêt"),
        (b"\xa3\xf3d\xbc", 0, Some("88592"), "Łódź"),
        (b"\xcb\xe5\xf1", 0, Some("ANSI 1251"), "Лес"),
        (b"\x90\x58", 0, Some("932"), "森"),
    ] {
        let path = shapefile(&folder, bytes, mark);
        cpg.map(|label| saved(&folder, "a.cpg", label));
        let (places, notes) = told(source(path.to_str().unwrap(), Some("NAME")).unwrap());
        assert_eq!(places, [format!("{name} 0,0"), "Elm 0,2".into()]);
        assert!(notes.contains("a.shp: it has no .prj"));
        assert_eq!(told(source(path.to_str().unwrap(), Some("id")).unwrap()).0, ["123456789 0,0", "2.5 0,2"]);
    }
}

#[test]
fn a_shapefile_follows_its_index_and_each_part_must_be_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = shapefile(&folder, b"Ash", 0);
    let typed = path.to_str().unwrap();
    let mut index = std::fs::read(path.with_extension("shx")).unwrap();
    index[100..].rotate_right(8);
    saved(&folder, "a.shx", index);
    assert_eq!(told(source(typed, Some("name")).unwrap()).0, ["Ash 0,2", "Elm 0,1"]);
    for part in ["dbf", "shx", "shp"] {
        let whole = std::fs::read(path.with_extension(part)).unwrap();
        saved(&folder, &format!("a.{part}"), &whole[..whole.len() - 8]);
        assert!(refusal(typed, None).contains("is cut short"), "{part}");
        saved(&folder, &format!("a.{part}"), whole);
    }
    std::fs::remove_file(path.with_extension("dbf")).unwrap();
    assert!(refusal(typed, Some("name")).contains("no .dbf"));
    assert_eq!(told(source(typed, None).unwrap()).0.len(), 3);
}
