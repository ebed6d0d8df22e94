"""Rasters as GDAL writes them, read and aligned as GDAL does."""

import numpy as np
import pyproj
import pytest
import rasterio
from rasterio.transform import Affine
from rasterio.warp import Resampling, reproject
from scipy import ndimage

GRID = ("EPSG:32617", Affine(30, 0, 500_000, 0, -30, 4_000_000))
METHODS = {"nearest": Resampling.nearest, "mean": Resampling.average, "min": Resampling.min, "max": Resampling.max}


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def save(path, values, grid=GRID, driver="GTiff", **profile):
    bands = values.reshape(-1, *values.shape[-2:])
    with rasterio.open(path, "w", driver, *bands.shape[:0:-1], len(bands), *grid, values.dtype, **profile) as file:
        file.write(bands)
    return path


def assert_reads_as_gdal_does(command, path):
    with rasterio.open(path) as file:
        right = file.read(1, masked=True).astype(float)
    got = command.ask("info", path)
    assert (got["valid_cells"], got["sum"]) == (right.count(), pytest.approx(right.sum()))


@pytest.mark.parametrize("dtype", ["uint8", "int16", "uint32", "float32", "float64"])
@pytest.mark.parametrize("order", ["big", "little"])
@pytest.mark.parametrize("compress", ["lerc", "lerc_deflate", "lerc_zstd"])
def test_lerc_in_either_byte_order(command, rng, dtype, order, compress):
    values = rng.uniform(1, 200, (20, 30)).astype(dtype)
    assert_reads_as_gdal_does(command, save(command.folder / "a.tif", values, compress=compress, endianness=order))


@pytest.mark.parametrize("dtype", ["uint8", "uint16", "int16"])
@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("profile", [{}, {"alpha": "yes"}, {"alpha": "yes", "nodata": 5, "interleave": "band"}])
def test_alpha(command, rng, dtype, count, profile):
    values = rng.integers(0, 9, (count, 20, 30)).astype(dtype)
    assert_reads_as_gdal_does(command, save(command.folder / "a.tif", values, **profile))


@pytest.mark.parametrize(
    ("driver", "name"),
    [
        ("GSAG", "a.grd"),
        ("GSBG", "a.grd"),
        ("GS7BG", "a.grd"),
        ("RRASTER", "a.grd"),
        ("SAGA", "a.sdat"),
        ("RST", "a.rst"),
        ("EHdr", "a.bil"),
        ("ZMap", "a.dat"),
        ("HFA", "a.img"),
    ],
)
def test_another_programs_grid_is_refused_with_the_remedy(command, rng, driver, name):
    path = save(command.folder / name, rng.integers(1, 9, (20, 30)).astype("float32"), driver=driver)
    for part in [path, *(path.with_suffix(suffix) for suffix in (".hdr", ".sgrd", ".rdc", ".gri"))]:
        assert not part.exists() or "to GeoTIFF" in command.refusal("info", part)


def aligned(command, values, grid, method):
    """What landbridge and GDAL make of a layer on GRID, with infinity for nodata."""
    save(command.folder / "layer.tif", values, grid, nodata=0)
    save(command.folder / "grid.tif", np.zeros((300, 280), np.uint8))
    command.ask("terrain", "grid.tif", "--costs", "layer.tif", "--align", method, "-o", "out.npy")
    frames = {"src_crs": grid[0], "src_transform": grid[1], "dst_crs": GRID[0], "dst_transform": GRID[1]}
    right = np.empty((300, 280))
    reproject(values * 1.0, right, src_nodata=0, dst_nodata=np.inf, resampling=METHODS[method], **frames)
    return np.load(command.folder / "out.npy"), right


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("step", [10, 13, 15, 30, 70])
def test_aligning_in_one_crs_is_gdalwarp(command, rng, method, step):
    values = rng.integers(0, 20, (9600 // step,) * 2, np.uint8)
    got, right = aligned(command, values, (GRID[0], Affine(step, 0, 499_880, 0, -step, 4_000_090)), method)
    assert np.allclose(got, right, rtol=1e-6)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("crs", "step"), [("EPSG:4326", 2e-4), ("EPSG:3857", 25), ("EPSG:5070", 22)])
def test_aligning_from_another_crs_is_close_to_gdalwarp(command, rng, method, crs, step):
    """GDAL's positions are up to an eighth of a cell off, so the layer is smooth."""
    x, y = pyproj.Transformer.from_crs(GRID[0], crs, always_xy=True).transform(504_200, 3_995_500)
    smooth = ndimage.gaussian_filter(rng.random((700, 700)), 15)
    smooth = 100 + 100 * (smooth - smooth.min()) / np.ptp(smooth)
    got, right = aligned(command, smooth, (crs, Affine(step, 0, x - 350 * step, 0, -step, y + 350 * step)), method)
    assert abs(got - right).max() < 4
    assert (abs(got - right) > 0.2).mean() < 0.05
