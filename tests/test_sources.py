"""Sources as GDAL writes them, names in every output, and GeoPackages as GDAL reads them."""

import csv
import json
import os
import sqlite3
import threading
from pathlib import Path

import numpy as np
import pyogrio
import pytest
import rasterio
import shapely
from rasterio.features import rasterize
from rasterio.transform import Affine
from shapely import LineString, Point, box
from sources import CRS, SEA, SHAPE, TRANSFORM, box_text, costs, placed, save_raster, save_vector

pytestmark = [pytest.mark.usefixtures("_in_scratch"), pytest.mark.filterwarnings("error::RuntimeWarning")]

NAMES = ['=Œuvre, "upper"', "</script>Łęg", "Ash"]
RESERVES = [box(1, 1, 3, 3), box(20, 14, 22, 16), box(2, 14, 4, 16)]


@pytest.mark.parametrize("name", ["a.gpkg", "a.shp", "a.geojson"])
def test_polygons_and_lines_burn_the_cells_that_gdal_burns(command, name):
    rng, grid = np.random.default_rng(2), save_raster("sea.tif", SEA)
    woods = [Point(rng.uniform(0, 18, 2)).buffer(6) - Point(9, 9).buffer(2.2) for _ in range(3)]
    save_vector(name, woods, "EPSG:4326", toll=[3, 0.7, 900])
    right = rasterize(zip(woods, [3, 0.7, 900], strict=True), SHAPE, fill=1, dtype=float)
    assert np.array_equal(costs(command, grid, "--burn", name, "field:toll"), right)
    reached = rasterize(woods, SHAPE, all_touched=True) > 0
    assert (np.isinf(costs(command, grid, "--burn", name, "barrier")) != reached).sum() <= 1

    roads = [LineString(rng.uniform(-3, 26, (3, 2))) for _ in range(4)]
    save_vector(f"b{name}", roads, "EPSG:3857", kind=["a", "b", "a", "c"])
    burnt = costs(command, grid, "--burn", f"b{name}|kind=a,c", "land") == 0
    assert np.array_equal(burnt, rasterize([roads[0], *roads[2:]], SHAPE, all_touched=True) > 0)


def test_a_table_without_geometry_is_no_layer(command):
    save_vector("a.gpkg", [Point(2.5, 1.5)], layer="dens")
    pyogrio.raw.write("a.gpkg", None, [np.array([1])], ["n"], layer="styles")
    assert np.argwhere(costs(command, save_raster("sea.tif", SEA), "--burn", "a.gpkg", 0) == 0).tolist() == [[1, 2]]


def test_a_raster_is_a_source_of_named_places_and_of_costs(command):
    cores = SEA.astype(np.float32)
    cores[0, :3], cores[4, 4], cores[9, 9], cores[12] = [12, 0.1, 12], 3, -5, 77
    grid, source = save_raster("sea.tif", SEA), save_raster("cores.tif", cores, nodata=77)
    places = command.ask("distance", grid, "--from", source)["places"]
    assert [(place["name"], place["cells"]) for place in places] == [("0.1", 1), ("3", 1), ("12", 2)]
    assert costs(command, grid, "--burn", f"{source}|value=1-20|value=>5", "field:value")[0, :4].tolist() == [
        12,
        1,
        12,
        1,
    ]
    assert "0.1, 3, 12" in command.refusal("terrain", grid, "--burn", f"{source}|value=4", "land")
    assert '"value"' in command.refusal("terrain", grid, "--burn", f"{source}|class=4", "land")
    assert (
        "no coordinate system"
        in command.run("terrain", grid, "--burn", save_raster("bare.tif", cores, crs=None), 2).stderr
    )


def test_the_places_of_a_raster_that_a_clip_or_resampling_loses_are_told(command):
    cores = SEA.copy()
    cores[0, 0], cores[1, 1], cores[10, 10] = 4, 5, 6
    question = ["distance", save_raster("sea.tif", SEA), "--from"]
    assert not command.run(*question, save_raster("cores.tif", cores)).stderr
    assert command.run(*question, "cores.tif", "--clip", box_text(0, 0, 5, 5)).stderr.endswith("no places: 6\n")
    finer = save_raster("finer.tif", cores, TRANSFORM @ Affine.scale(1 / 3))
    assert command.run(*question, finer, "--align", "max").stderr.endswith("no places: 4\n")


def test_what_is_left_out_of_a_source_is_told(command):
    grid = save_raster("sea.tif", SEA)
    save_vector("some.gpkg", [None, box(1, 1, 2, 2), box(90, 1, 92, 2)])
    told = command.run("terrain", grid, "--burn", "some.gpkg", "land").stderr
    assert "some.gpkg: 1 feature has no geometry" in told
    assert "some.gpkg: 1 of its 2 geometries is off the grid" in told
    far = ["terrain", grid, "--burn", save_vector("far.gpkg", [box(90, 1, 92, 2)]), "land"]
    assert "far.gpkg: all of it is off the grid" in command.refusal(*far)
    assert "far.gpkg: all of it is off the grid" in command.run(*far, "--clip", "some.gpkg").stderr
    Path("dens.csv").write_text("east,north\n400100,5499900\n")
    assert "x and y" in command.refusal("terrain", grid, "--burn", "dens.csv", "land")
    assert "would replace the input" in command.refusal(*far[:3], "some.gpkg|fid=2", "land", "-o", "some.gpkg")


@pytest.mark.parametrize("question", ["bridge", "route", "cut", "distance", "corridor"])
def test_names_reach_every_table_vector_file_and_page(command, question):
    source = save_vector("reserves.gpkg", RESERVES, site=NAMES, n=[1, 2, 3])
    first, second = f"{source}|n=1", f"{source}|n=2"
    places = {"bridge": ["--at", source], "cut": ["--between", first, second], "distance": ["--from", source]}
    flags = [*places.get(question, ["--from", first, "--to", second]), "--name-field", "site"]
    outputs = [word for kind in ("csv", "geojson", "gpkg", "html", "png", "json") for word in ("-o", f"out.{kind}")]
    grid = save_raster("map.tif", SEA + (question == "cut"))
    names = [place["name"] for place in command.ask(question, grid, *flags, *outputs)["places"]]
    assert names == NAMES[: len(names)]

    table = list(csv.DictReader(Path("out.csv").read_text("utf-8").splitlines()))
    features = [feature["properties"] for feature in json.loads(Path("out.geojson").read_bytes())["features"]]
    about, _, _, columns = pyogrio.raw.read("out.gpkg")
    package = [dict(zip(about["fields"], row, strict=True)) for row in zip(*columns, strict=True)]
    assert package == features
    for rows in (table, features):
        texts = {text for row in rows for column, text in row.items() if "name" in column}
        assert {name.removeprefix("'") for text in texts for name in text.split("; ")} == set(names)
    assert not [row for row in table for text in row.values() if text.startswith("=")]
    page = Path("out.html").read_text("utf-8")
    assert "Łęg" in page
    assert "</script>Łęg" not in page
    assert command.ask("verify", grid, "out.json")["valid"]


def test_each_cell_of_a_distance_table_names_its_source(command):
    source = save_vector("reserves.shp", RESERVES, site=["a", "b", "c"])
    question = ["distance", save_raster("sea.tif", SEA), "--from", source, "--name-field", "site", "--max-cost", 5]
    command.ask(*question, "-o", "out.csv")
    command.ask(*question, "--nearest", "near.npy")
    near = np.load("near.npy")
    assert [row["from_name"] for row in csv.DictReader(Path("out.csv").read_text().splitlines())] == [
        "-abc"[n] for n in near[near > 0]
    ]


@pytest.mark.parametrize("crs", [CRS, "+proj=aea +lat_0=40 +lon_0=12 +lat_1=35 +lat_2=60 +datum=WGS84", None])
def test_gdal_reads_a_geopackage_in_the_rasters_own_system(command, crs):
    land = (np.random.default_rng(3).random(SHAPE) < 0.55).astype(np.uint8)
    grid = save_raster("map.tif", land, crs=crs)
    command.ask("patches", grid, "--neighbours", 8, "-o", "out.gpkg", "-o", "out.npy")
    about, _, wkb, columns = pyogrio.raw.read("out.gpkg")
    shapes = shapely.from_wkb(wkb)
    assert shapely.is_valid(shapes).all()
    assert np.array_equal(
        rasterize(zip(shapes, columns[0], strict=True), SHAPE, transform=TRANSFORM), np.load("out.npy")
    )
    assert pyogrio.read_info("out.gpkg")["total_bounds"] == tuple(shapely.total_bounds(shapes))
    assert dict(zip(about["fields"], about["dtypes"], strict=True)).items() >= {("patch", "int64"), ("x", "float64")}
    if crs:
        corner = rasterio.warp.transform(about["crs"], crs, [TRANSFORM.c], [TRANSFORM.f])
        assert np.ravel(corner) == pytest.approx([TRANSFORM.c, TRANSFORM.f], abs=1e-3)
    assert np.array_equal(costs(command, save_raster("sea.tif", SEA, crs=crs), "--burn", "out.gpkg", "land"), 1 - land)


def test_a_geopackage_of_lines_points_or_nothing(command):
    grid = save_raster("map.tif", np.array([[1, 1, 1]], np.uint8))
    for question, shapes in [
        (["route", "--from", "0,0", "--to", "0,1"], [LineString([(0.5, 0.5), (1.5, 0.5)])]),
        (["pinch"], [Point(1.5, 0.5)]),
        (["bridge"], []),
    ]:
        command.ask(question[0], grid, *question[1:], "-o", "out.gpkg")
        assert list(shapely.from_wkb(pyogrio.raw.read("out.gpkg")[2])) == [placed(shape) for shape in shapes]
    assert "georeferencing" in command.refusal("patches", command.grid(SEA), "-o", "out.gpkg")


def test_a_geopackage_that_is_replaced_loses_the_log_of_the_old_one(command):
    question = ["patches", save_raster("map.tif", SEA + 1), "-o", "out.gpkg"]
    command.ask(*question)
    editor = sqlite3.connect("out.gpkg")
    editor.executescript("PRAGMA journal_mode = WAL; DELETE FROM patches")
    log = Path("out.gpkg-wal").read_bytes()
    editor.close()
    Path("out.gpkg-wal").write_bytes(log)
    command.ask(*question)
    assert len(pyogrio.raw.read("out.gpkg")[2]) == 1


def test_a_source_on_an_unknown_datum_gets_a_note(command):
    prj = Path(save_vector("a.shp", RESERVES)).with_suffix(".prj")
    prj.write_text(prj.read_text().replace("WGS_1984", "Atoll_1903"))
    told = command.run("terrain", save_raster("sea.tif", SEA), "--burn", "a.shp", "land").stderr
    assert told.count("a.shp: the shift from its datum") == 1


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")
@pytest.mark.parametrize(
    ("flags", "text", "status"),
    [
        (["--costs", "pipe.csv"], "7,2\n9,5\n", 2),
        (["--burn", "pipe.csv", "land"], "x,y\n400010,5499990\n", 0),
        (["--burn", "pipe.csv", "land"], ("5," * 23 + "5\n") * 18, 0),
    ],
    ids=["table", "points", "raster"],
)
@pytest.mark.unix
def test_a_named_pipe_is_read_once(command, flags, text, status):
    os.mkfifo("pipe.csv")
    threading.Thread(target=Path("pipe.csv").write_text, args=[text], daemon=True).start()
    command.run("terrain", save_raster("sea.tif", SEA), *flags, status=status)
