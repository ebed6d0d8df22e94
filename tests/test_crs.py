"""Coordinate systems in each way that files spell them, against PROJ and GDAL."""

import json

import numpy as np
import pyproj
import pytest
import rasterio
import shapely
from rasterio.transform import Affine

PLACES = {
    "EPSG:3021": (15, 60),
    "EPSG:20255": (146, -37),
    "EPSG:2169": (6.1, 49.8),
    "EPSG:27572": (2, 47),
    "EPSG:31467": (9, 50),
    "EPSG:2100": (23, 39),
    "EPSG:2263": (-73.5, 40.8),
    "EPSG:3035": (12, 50),
    "EPSG:3857": (12, 50),
    "EPSG:9473": (140, -30),
    "ESRI:102003": (-90, 40),
    "ESRI:54009": (20, 10),
    "+proj=laea +lat_0=5 +lon_0=20 +datum=WGS84 +units=ft": (22, 3),
    "+proj=tmerc +lon_0=14 +ellps=bessel +towgs84=414,41,603,-0.8,2.1,-7,1.5": (15, 60),
}
CONE = " 29 30 0.0 /* 1st parallel\n 45 30 0.0\n-96 0 0.0\n 23 0 0.0\n0.0 /* false easting\n0.0\n"
ARC_INFO = {
    "EPSG:5070": f"Projection ALBERS\nDatum NAD83\nUnits METERS\nSpheroid GRS1980\nParameters\n{CONE}",
    "EPSG:26917": "Projection UTM\r\nZone 17\r\nDatum NAD83\r\nZunits NO\r\nParameters\r\n",
    "EPSG:32717": "projection utm\nzone 17\nyshift 10000000\ndatum wgs84\nparameters\n",
    "EPSG:2248": "Projection STATEPLANE\nFipszone 1900\nDatum NAD83\nUnits FEET\nParameters\n",
    "+proj=laea +lat_0=45 +lon_0=-100 +R=6370997": (
        "Projection LAMBERT_AZIMUTHAL\nUnits METERS\nParameters\n6370997.0\n-100 0 0\n45 0 0\n0\n0\n"
    ),
}


def around(command, crs, lon, lat, prj):
    """Water in cells of 20 units, with that point in the middle of cell 20,20."""
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(lon, lat)
    header = f"ncols 41\nnrows 41\nxllcorner {x - 410}\nyllcorner {y - 410}\ncellsize 20\n"
    (command.folder / "grid.asc").write_text(header + ("0 " * 41 + "\n") * 41)
    (command.folder / "grid.prj").write_text(prj)
    return ["route", "grid.asc", "--from", f"lonlat:{lon},{lat}", "--to", "0,0"]


@pytest.mark.parametrize("dialect", ["WKT1_ESRI", "WKT1_GDAL", "WKT2_2019", "flag"])
@pytest.mark.parametrize("crs", PLACES)
def test_a_system_places_points_as_proj_does_and_is_written_for_gdal(command, crs, dialect):
    if dialect == "WKT1_ESRI" and "towgs84" in crs:
        pytest.skip("ESRI's dialect cannot hold a shift")
    question = around(command, crs, *PLACES[crs], "" if dialect == "flag" else pyproj.CRS(crs).to_wkt(dialect))
    flags = ["--crs", crs] if dialect == "flag" else []
    done = command.run(*question, *flags, "--json", "-o", "out.asc", "-o", "out.tif")
    assert (json.loads(done.stdout)["path"][0], done.stderr) == ([20, 20], "")
    for name in ("out.asc", "out.tif"):
        with rasterio.open(command.folder / name) as out:
            to_map = pyproj.Transformer.from_crs(4326, out.crs.to_wkt(), always_xy=True)
            assert out.index(*to_map.transform(*PLACES[crs])) == (20, 20), name


@pytest.mark.parametrize("code", ["EPSG:27700+5701", "EPSG:7405", "urn:ogc:def:crs,crs:EPSG::27700,crs:EPSG::5701"])
def test_a_compound_code_gives_its_horizontal_part(command, code):
    assert command.ask(*around(command, 27700, -2, 53, ""), "--crs", code)["path"][0] == [20, 20]


@pytest.mark.parametrize("crs", ARC_INFO)
def test_the_prj_of_arc_info(command, crs):
    lon, lat = (-80, -5) if crs == "EPSG:32717" else (-78, 39)
    assert command.ask(*around(command, crs, lon, lat, ARC_INFO[crs]))["path"][0] == [20, 20]


def test_a_projection_of_its_own_keeps_its_datums_shift(command):
    prj = pyproj.CRS(3021).to_wkt("WKT1_ESRI").replace("1500000.0", "1234567.0")
    assert command.ask(*around(command, prj, 15, 60, prj))["path"][0] == [20, 20]


@pytest.mark.parametrize(
    ("code", "lon", "lat", "names"), [(23030, -3, 40, "European_1950"), (2100, 23, 39, "GGRS_1987")]
)
def test_an_unknown_datum_shift_gets_a_note(command, code, lon, lat, names):
    prj = pyproj.CRS(code).to_wkt("WKT1_ESRI").replace(names, "Isle_1911")
    assert "datum (D_Isle_1911)" in command.run(*around(command, code, lon, lat, prj)).stderr


@pytest.mark.parametrize("crs", ["EPSG:3413", "EPSG:3031", "EPSG:6931"])
@pytest.mark.parametrize("pole", [(10, 10), (10.12, 9.84), (10.5, 10), (0, 7), (20, 20), (-0.3, 9.5), (10.01, 23)])
def test_polygons_round_a_pole_are_valid_and_hold_their_cells(command, crs, pole):
    rng = np.random.default_rng(1)
    far = np.hypot(*np.indices((20, 20)) - 9.5)
    grid = Affine(25e3, 0, -25e3 * pole[0], 0, -25e3, 25e3 * pole[1])
    rows, cols = np.indices(far.shape) + 0.45
    lon, lat = pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform(*grid @ (cols, rows))
    for land in (far < 99, far < 8, (far > 3) & (far < 8), *(rng.random((4, 20, 20)) < 0.7)):
        with rasterio.open(command.folder / "grid.tif", "w", "GTiff", 20, 20, 1, crs, grid, "uint8") as file:
            file.write(land.astype(np.uint8), 1)
        command.ask("patches", "grid.tif", "--neighbours", 8, "-o", "out.geojson")
        shapes = shapely.get_parts(shapely.from_geojson((command.folder / "out.geojson").read_text()))
        assert set(shapely.is_valid_reason(shapes)) == {"Valid Geometry"}
        held = sum(shapely.intersects_xy(shape, lon + turn, lat) for shape in shapes for turn in (-360, 0, 360))
        assert np.array_equal(held, land)
