"""The command's files as GDAL reads them, its places as GDAL burns them, and its surfaces beside scikit-image's."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
import rasterio
import shapely
from rasterio.crs import CRS
from rasterio.features import rasterize
from rasterio.transform import Affine, from_origin, xy
from rasterio.warp import transform, transform_geom
from scipy import ndimage
from skimage.graph import MCP, MCP_Geometric

UTM = ("EPSG:32617", from_origin(500_000, 4_000_000, 30, 30))
FRAMES = {
    "utm": UTM,
    "oblong": ("EPSG:3035", from_origin(4_321_000, 3_210_000, 10, 25)),
    "feet": ("EPSG:2263", from_origin(1_000_000, 200_000, 100, 100)),
    "datum shift": ("EPSG:27700", from_origin(400_000, 300_000, 25, 25)),
    "user-defined": (
        "+proj=aea +lat_0=20 +lon_0=-100 +lat_1=25 +lat_2=44 +datum=WGS84",
        from_origin(1_500_000, 2_000_000, 30, 30),
    ),
    "lonlat": ("EPSG:4326", from_origin(22, 54, 0.01, 0.01)),
    "south-up": (UTM[0], Affine(30, 0, 500_000, 0, 30, 4_000_000)),
    "rotated": (UTM[0], UTM[1] @ Affine.rotation(25)),
}
SURFACE = ["--costs", "self", "--metric", "distance", "--neighbours", "8", "--corners", "squeeze"]

pytestmark = pytest.mark.usefixtures("_in_scratch")


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture(params=FRAMES)
def frame(request):
    return FRAMES[request.param]


def save(values, frame=UTM, name="in.tif", driver="GTiff", **tags):
    with rasterio.open(name, "w", driver, *values.shape[::-1], 1, *frame, values.dtype) as file:
        file.update_tags(**tags)
        file.write(values, 1)
    return name


def read(name):
    with rasterio.open(name) as file:
        return file.read(1, masked=True).astype(float).filled(np.inf)


def features(name="out.geojson"):
    return json.loads(Path(name).read_text())["features"]


def save_shape(geometry, crs):
    Path("shape.geojson").write_text(json.dumps(transform_geom(crs, "EPSG:4326", geometry)))
    return "shape.geojson"


def on_map(frame, points):
    return [frame[1] @ tuple(point) for point in points]


def burn(geometry, frame, shape):
    return rasterize([transform_geom("EPSG:4326", frame[0], geometry)], shape, transform=frame[1]) == 1


@pytest.mark.parametrize("raster_type", ["Area", "Point"])
def test_a_geotiff_lies_on_its_input(command, rng, frame, raster_type):
    land = (rng.random((300, 530)) < 0.5).astype(np.uint8)
    command.ask("patches", save(land, frame, AREA_OR_POINT=raster_type), "-o", "out.tif")
    with rasterio.open("in.tif") as source, rasterio.open("out.tif") as out:
        assert (out.crs, out.transform, out.shape) == (source.crs, source.transform, source.shape)
        assert (out.profile["tiled"], out.profile["compress"], out.nodata) == (True, "deflate", 2**32 - 1)
    assert np.array_equal(read("out.tif"), ndimage.label(land)[0])


def test_every_grid_format_holds_the_same_surface(command, rng):
    costs = np.where(rng.random((270, 300)) < 0.2, np.nan, rng.uniform(1, 9, (270, 300)))
    costs[5, 5] = costs[200, 200] = 1
    sources = ["--from", "5,5", "--from", "200,200", "--nearest", "near.tif"]
    command.ask("distance", save(costs), *SURFACE, *sources, "-o", "out.tif", "-o", "out.npy", "-o", "out.asc")
    surface = np.load("out.npy")
    assert np.array_equal(read("out.tif"), surface)
    assert read("out.asc") == pytest.approx(surface, rel=1e-6)
    assert np.array_equal(np.isinf(read("near.tif")), np.isinf(surface))
    assert np.isinf(surface[np.isnan(costs)]).all()


@pytest.mark.parametrize("name", ["utm", "oblong", "feet", "datum shift", "user-defined", "lonlat"])
def test_an_ascii_grid_keeps_its_system_in_and_out(command, name):
    crs, affine = FRAMES[name]
    command.ask("bridge", save(np.eye(3, dtype=np.uint8), (crs, affine), "in.asc", "AAIGrid"), "-o", "out.tif")
    assert command.ask("info", "in.asc")["epsg"] == CRS.from_user_input(crs).to_epsg()
    command.ask("patches", save(np.eye(3, dtype=np.uint8), (crs, affine)), "-o", "out.asc")
    corner = affine @ (3, 3)
    for written in ("out.tif", "out.asc"):
        with rasterio.open(written) as out:
            assert out.transform.almost_equals(affine)
            assert np.ravel(transform(out.crs, crs, *np.transpose([corner]))) == pytest.approx(corner, abs=1e-3)


@pytest.mark.parametrize(("name", "driver"), [("in.tif", "GTiff"), ("in.png", "PNG")])
@pytest.mark.parametrize(
    "amendment",
    [
        "<SRS>EPSG:3035</SRS>",
        "<GeoTransform>10, 2, 0, 30, 0, -2</GeoTransform>",
        '<PAMRasterBand band="1"><NoDataValue>9.00000000000000E+00</NoDataValue></PAMRasterBand>',
        None,
    ],
)
def test_an_aux_xml_overrides_its_raster_as_in_gdal(command, name, driver, amendment):
    save(np.array([[1, 9, 0]], np.uint8), UTM, name, driver)
    if amendment:
        Path("in.pgw").write_text("5\n0\n0\n-5\n100\n200\n")
        Path(f"{name}.aux.xml").write_text(f"<PAMDataset>{amendment}</PAMDataset>")
    facts = command.ask("info", name)
    with rasterio.open(name) as file:
        assert (facts["nodata"], facts["epsg"]) == (file.nodata, file.crs and file.crs.to_epsg())
        assert (facts["transform"], facts["sum"]) == (list(file.transform.to_gdal()), file.read(masked=True).sum())


@pytest.mark.parametrize("crs", ["EPSG:3035", "+proj=laea +lat_0=40 +lon_0=7 +datum=WGS84 +units=ft"])
def test_a_named_system_reaches_the_outputs(command, crs):
    bare = save(np.ones((1, 2), np.uint8), (None, UTM[1]))
    ends = ["--from", "0,0", "--to", "0,1", "-o", "out.geojson"]
    assert "--crs" in command.refusal("route", bare, *ends)
    command.ask("route", bare, "--crs", crs, *ends, "-o", "out.tif")
    with rasterio.open("out.tif") as out:
        for system in (crs, out.crs):
            right = np.ravel(transform(system, "EPSG:4326", [500_015], [3_999_985]))
            assert features()[0]["geometry"]["coordinates"][0] == pytest.approx(right, abs=1e-7)


def test_a_route_runs_through_cell_centres(command, frame):
    xs, ys = xy(frame[1], [1, 7], [2, 2])
    lons, lats = transform(frame[0], "EPSG:4326", xs, ys)
    ends = ["--from", f"xy:{xs[0]},{ys[0]}", "--to", f"lonlat:{lons[1]},{lats[1]}"]
    answer = command.ask("route", save(np.ones((9, 9)), frame), *SURFACE, *ends, "-o", "out.geojson")
    assert [place["cell"] for place in answer["places"]] == [[1, 2], [7, 2]]
    (line,) = features()
    assert np.array(line["geometry"]["coordinates"])[[0, -1]] == pytest.approx(np.transpose([lons, lats]), abs=1e-6)
    assert line["properties"]["length"] == pytest.approx(answer["cost"])


@pytest.mark.parametrize("neighbours", [4, 8])
def test_patches_are_valid_polygons_over_their_cells(command, rng, frame, neighbours):
    land = (rng.random((14, 200)) < 0.65).astype(np.uint8)
    land[0] = 1
    command.ask("patches", save(land, frame), "--neighbours", neighbours, "-o", "out.geojson", "-o", "out.npy")
    labels = np.load("out.npy")
    assert len(features()) == labels.max()
    for patch in features():
        outline = shapely.geometry.shape(patch["geometry"])
        assert outline.is_valid
        assert outline.equals_exact(shapely.orient_polygons(outline), 0)
        assert np.array_equal(burn(patch["geometry"], frame, land.shape), labels == patch["properties"]["patch"])


@pytest.mark.parametrize(("name", "tolerance"), [("rotated", 1e-3), ("feet", 1e-3), ("oblong", 1e-6), ("lonlat", 1e-6)])
def test_areas_are_in_square_metres(command, name, tolerance):
    command.ask("patches", save(np.ones((4, 5), np.uint8), FRAMES[name]), "-o", "out.csv", "-o", "out.geojson")
    equal_area = transform_geom("EPSG:4326", "EPSG:6933", features()[0]["geometry"])
    (row,) = csv.DictReader(Path("out.csv").read_text().splitlines())
    assert float(row["area_m2"]) == pytest.approx(shapely.geometry.shape(equal_area).area, rel=tolerance)
    assert np.array([row["x"], row["y"]], float) == pytest.approx(FRAMES[name][1] @ (2.5, 2))


def test_a_polygon_takes_the_cells_that_gdal_burns(command, rng, frame):
    source = save(np.ones((30, 40)), frame)
    for _ in range(5):
        angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
        spokes = np.transpose([np.cos(angles), np.sin(angles)])
        rings = [on_map(frame, (20, 15) + spokes * rng.uniform(*radii, (12, 1))) for radii in ((8, 26), (2, 6))]
        polygon = {"type": "Polygon", "coordinates": [[*ring, ring[0]] for ring in rings]}
        command.ask("distance", source, *SURFACE, "--from", save_shape(polygon, frame[0]), "-o", "out.npy")
        assert np.array_equal(np.load("out.npy") == 0, rasterize([polygon], (30, 40), transform=frame[1]) == 1)


def test_a_barrier_line_takes_the_cells_that_it_touches_and_does_not_leak(command, rng, frame):
    source = save(np.ones((30, 40)), frame)
    for _ in range(5):
        points = np.transpose([rng.uniform(3, 37, 4), [-1.3, 9.4, 20.7, 31.1]])
        line = {"type": "LineString", "coordinates": on_map(frame, points)}
        fenced = [source, *SURFACE, "--barrier-file", save_shape(line, frame[0]), "--from", "edge:west"]
        command.ask("distance", *fenced, "-o", "out.npy")
        regions = ndimage.label(rasterize([line], (30, 40), transform=frame[1], all_touched=True) == 0)[0]
        assert np.array_equal(np.isfinite(np.load("out.npy")), regions == regions[0, 0])


def test_surfaces_match_scikit_image(command, rng):
    costs = np.where(rng.random((60, 70)) < 0.25, np.inf, rng.uniform(0, 9, (60, 70)))
    costs[30, 30] = 1
    source = save(costs, FRAMES["oblong"])
    for peer, flags in (
        (MCP_Geometric(costs, sampling=(25, 10)), SURFACE),
        (MCP_Geometric(costs, fully_connected=False, sampling=(25, 10)), ["--costs", "self", "--metric", "distance"]),
        (MCP(costs), ["--costs", "self", "--neighbours", "8", "--corners", "squeeze"]),
    ):
        command.ask("distance", source, *flags, "--from", "30,30", "-o", "out.npy")
        assert np.load("out.npy") == pytest.approx(peer.find_costs([(30, 30)])[0], rel=1e-6)


def test_a_corridor_is_known_by_its_description(command):
    ends = ["--from", "1,0", "--to", "1,4"]
    command.ask("corridor", save(np.ones((3, 5))), "--costs", "self", *ends, "-o", "out.tif")
    with rasterio.open("out.tif") as out:
        assert out.tags()["TIFFTAG_IMAGEDESCRIPTION"] == "landbridge corridor"
    assert "is a corridor" in command.run("patches", "out.tif").stderr
    counts = [command.ask("patches", "out.tif", *flags) for flags in ([], ["--land", "0"], ["--barrier", ">1"])]
    assert [count["land_cells"] for count in counts] == [15, 5, 5]
    assert command.ask("route", "out.tif", "--costs", "self", "--from", "0,0", "--to", "1,0")["cost"] == 2
