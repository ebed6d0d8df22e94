"""Labelled arrays lie where rioxarray puts them, and are matched by their coordinates."""

import numpy as np
import pyproj
import pytest
import rasterio
import tifffile
import xarray
from labelled import ROTATED, UTM, centre, opened
from rasterio.transform import Affine

import landbridge as lb

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning", "ignore:Transform that is non-rectilinear")

RANDOM = np.random.default_rng(1)
NUMBERS, MASK = RANDOM.uniform(1, 9, (8, 8)), RANDOM.random((8, 8)) < 0.2
MASK[0, 0] = False
ZEROS = np.zeros((8, 8), np.uint8)
ROLES = {
    "land": (MASK, lambda layer: {"land": layer}),
    "barrier": (MASK, lambda layer: {"barrier": layer}),
    "costs": (NUMBERS, lambda layer: {"costs": layer}),
    "sources": (MASK, lambda layer: {"sources": [layer]}),
    "elevation": (NUMBERS, lambda layer: {"elevation": layer, "metric": "distance"}),
    "burn": (NUMBERS * MASK, lambda layer: {"burn": [(layer, "field:value")]}),
    "barrier_file": (MASK, lambda layer: {"barrier_file": layer}),
}
TURNS = {
    "flipped": lambda array: array[::-1],
    "mirrored and transposed": lambda array: array[:, ::-1].T,
    "shuffled": lambda array: array[[3, 1, 2, 0, 7, 5, 6, 4]],
    "renamed": lambda array: array.rename(x="easting", y="northing").T,
    "rounded": lambda array: array.assign_coords(x=array.x + 0.2)[::-1],
    "with a band": lambda array: array[::-1].expand_dims("band"),
    "without coordinates": lambda array: array.drop_vars(["x", "y"]),
}


def surface(grid, role, layer, **more):
    return np.asarray(lb.distance(grid, **{"sources": [(0, 0)]} | ROLES[role][1](layer) | more).cost)


@pytest.mark.parametrize("turn", TURNS)
@pytest.mark.parametrize("role", ROLES)
def test_the_order_of_dimensions_and_coordinates_does_not_matter(role, turn, tmp_path):
    values, grid = ROLES[role][0], opened(ZEROS)
    right, layer = surface(ZEROS, role, values, transform=UTM), TURNS[turn](opened(values))
    grid.rio.to_raster(tmp_path / "grid.tif")
    assert np.array_equal(surface(grid, role, layer), right)
    assert np.array_equal(surface(tmp_path / "grid.tif", role, layer), right)
    assert np.array_equal(surface(ZEROS, role, layer, transform=UTM), right)
    if role in ("land", "barrier", "costs", "sources"):
        assert np.array_equal(surface(grid.chunk(3), role, layer.chunk(5)), right)
        assert np.array_equal(surface(grid.chunk(3), role, layer), right)


@pytest.mark.parametrize("role", ROLES)
def test_other_coordinates_are_refused_or_aligned(role):
    values, grid = ROLES[role][0], opened(ZEROS)
    finer = opened(values.repeat(3, 0).repeat(3, 1), UTM * Affine.scale(1 / 3))
    for layer in (finer, opened(values, UTM * Affine.translation(0.02, 0)), opened(values)[1:]):
        with pytest.raises(ValueError, match=r"are not the grid's.*align="):
            surface(grid, role, layer)
    with pytest.raises(ValueError, match="32618"):
        surface(grid, role, opened(values, crs=32618))
    assert np.array_equal(surface(grid, role, finer[::-1], align="nearest"), surface(grid, role, values))


@pytest.mark.parametrize("role", ROLES)
def test_under_a_clip_an_array_covers_the_grid_or_the_window(role):
    values, clip = ROLES[role][0], (*centre(6.3, 1.7), *centre(0.7, 7.3))
    right = surface(ZEROS[1:7, 2:], role, values[1:7, 2:], transform=UTM)
    for layer in (opened(values)[::-1], opened(values)[1:7, 2:].T[::-1], values, values[1:7, 2:]):
        assert np.array_equal(surface(opened(ZEROS), role, layer, clip=clip), right)
    with pytest.raises(ValueError, match="same grid"):
        surface(opened(ZEROS), role, opened(values)[:6, 2:], clip=clip)


def test_rotated_arrays_are_matched_by_the_coordinates_of_each_cell():
    grid, mask = opened(ZEROS, ROTATED), opened(MASK, ROTATED)
    assert np.array_equal(lb.patches(grid, land=mask[::-1].T).mask, MASK)
    with pytest.raises(ValueError, match="same grid"):
        lb.patches(grid, land=opened(MASK, Affine.translation(50, 0) * ROTATED))


def test_beside_a_bare_grid_labelled_arrays_are_matched_to_each_other():
    found = lb.distance(ZEROS, (0, 0), costs=opened(NUMBERS), barrier=opened(MASK)[::-1]).cost
    assert np.array_equal(found, lb.distance(ZEROS, (0, 0), costs=NUMBERS, barrier=MASK).cost)


def test_uneven_and_textual_coordinates():
    grid = xarray.DataArray([[0, 0, 0], [0, 0, 0]], {"site": ["a", "b"], "x": [0, 1, 5]})
    land = grid.copy(data=[[True, False, False], [False, False, False]])
    assert lb.patches(grid, land=land[::-1, ::-1]).mask.equals(land)
    with pytest.raises(ValueError, match="its x has 3 from 0 to 6"):
        lb.patches(grid, land=land.assign_coords(x=[0, 1, 6]))


def by_cf_parameters(array):
    attrs = {key: value for key, value in pyproj.CRS(32617).to_cf().items() if key != "crs_wkt"}
    return array.drop_vars("spatial_ref").assign_coords(utm=((), 0, attrs)).rio.write_grid_mapping("utm")


PLACED = {
    "one column": lambda: opened(NUMBERS[:, :1]),
    "one cell of many": lambda: opened(NUMBERS)[2:3, 3:4],
    "rotated": lambda: opened(NUMBERS, ROTATED),
    "thinned and flipped": lambda: opened(NUMBERS)[::-2, 1::3],
    "no coordinates": lambda: opened(NUMBERS).drop_vars(["x", "y"]),
    "attributes": lambda: xarray.DataArray(NUMBERS, dims=("y", "x"), attrs={"transform": UTM, "crs": "EPSG:32617"}),
    "the second mapping": lambda: opened(NUMBERS, crs=4326).rio.write_crs(32617, grid_mapping_name="utm"),
    "CF parameters": lambda: by_cf_parameters(opened(NUMBERS)),
}


def lies_at(answer, transform, folder):
    answer.save(folder / "ours.tif")
    answer.cost.rio.to_raster(folder / "theirs.tif")
    for name in ("ours.tif", "theirs.tif"):
        with rasterio.open(folder / name) as file:
            assert file.transform.almost_equals(transform) and file.crs.to_epsg() == 32617, name
    assert answer.mask.rio.transform().almost_equals(transform)


@pytest.mark.parametrize("form", PLACED)
def test_results_lie_where_rioxarray_puts_the_input(form, tmp_path):
    grid = PLACED[form]()
    before = grid.copy(deep=True)
    lies_at(lb.terrain(grid, costs="self"), grid.rio.transform(recalc=True), tmp_path)
    assert grid.identical(before)


@pytest.mark.parametrize("form", ["rotated", "no coordinates", "attributes"])
def test_clipped_results_lie_on_their_window(form, tmp_path):
    grid, area = PLACED[form](), ZEROS.astype(bool)
    area[2:5, 3:7] = True
    lies_at(lb.terrain(grid, costs="self", clip=area), grid.rio.transform() * Affine.translation(3, 2), tmp_path)


@pytest.mark.parametrize("transform", [UTM, tuple(UTM), np.reshape(UTM, (3, 3)), UTM.to_gdal()])
def test_keywords_place_the_results(transform, tmp_path):
    grid = xarray.DataArray(NUMBERS, dims=("y", "x"))
    lies_at(lb.terrain(grid, costs="self", transform=transform, crs=32617), UTM, tmp_path)


def test_tifffile_needs_no_further_codec(tmp_path):
    surface, patches = lb.distance(NUMBERS, (0, 0), costs="self"), lb.patches(MASK)
    for answer, values in [(surface, surface.cost), (patches, patches.labels), (lb.cut(MASK), lb.cut(MASK).mask)]:
        answer.save(tmp_path / "out.tif")
        with tifffile.TiffFile(tmp_path / "out.tif") as file:
            assert file.pages[0].predictor != tifffile.PREDICTOR.FLOATINGPOINT
            assert np.array_equal(file.asarray(), values)
