"""Boolean arrays, and labelled arrays whose axes run in any order."""

import dask.array as da
import numpy as np
import pytest
import xarray

import landbridge as lb


def test_true_is_one_whatever_byte_holds_it():
    white = np.array([[255, 1, 255, 7, 255], [0, 0, 0, 0, 0]], np.uint8).view(bool)
    assert lb.route(white, (0, 0), (0, 4), costs="self", barrier=False).cost == 5
    assert lb.route(np.zeros((2, 5), int), (0, 0), (0, 1), costs=white).cost == 2
    assert lb.route(white[:, ::2].T, (0, 1), "value:1").cost == 1
    assert lb.label(white, barrier=True, land=False)[0].tolist() == [[0] * 5, [1] * 5]


@pytest.mark.parametrize("attrs", [{"_FillValue": 0}, {"nodata": 1}])
def test_a_boolean_array_has_no_nodata(attrs):
    assert lb.bridge(xarray.DataArray([[True, False, False, True]], dims=("y", "x"), attrs=attrs)).cost == 2


def test_whole_values_past_2_to_the_53():
    big = 576460752303423489
    assert lb.label(np.array([[big, big + 1, big - 1]]), land=big)[0].tolist() == [[1, 0, 0]]
    with pytest.raises(ValueError, match="past 2"):
        lb.label(np.array([[big]]), costs={big: 1})


@pytest.mark.parametrize("tiled", [False, True])
@pytest.mark.parametrize("dims", [("y", "x"), ("x", "y")])
@pytest.mark.parametrize("xs", [[0, 10, 20], [20, 10, 0], [0, 10, 50], [50, 10, 0]])
@pytest.mark.parametrize("ys", [[5, 0], [0, 5]])
def test_edges_follow_the_compass(tiled, dims, xs, ys):
    ones = (da if tiled else np).ones((2, 3))
    grid = xarray.DataArray(ones, {"y": ys, "x": xs}).transpose(*dims)
    sides = {"north": {"y": 5}, "south": {"y": 0}, "west": {"x": 0}, "east": {"x": max(xs)}}
    for side, where in sides.items():
        cost = lb.distance(grid, f"edge:{side}", costs="self").cost
        assert (cost.sel(where) == 1).all() and (cost == 1).sum() == cost.sel(where).size, side


def test_arc_seconds_in_32_bits_are_even():
    second = 1 / 3600
    lon, lat = 170 + second * np.arange(400), 45 - second * np.arange(3)

    def length(dtype):
        grid = xarray.DataArray(np.ones((3, 400)), {"lat": lat.astype(dtype), "lon": lon.astype(dtype)})
        return lb.route(grid, (0, 0), (0, 399), costs="self", metric="distance").cost

    assert length(np.float32) == pytest.approx(length(np.float64), rel=1e-3)
    lon[200:] += second / 2
    with pytest.raises(ValueError, match="not evenly spaced"):
        length(np.float32)


@pytest.mark.parametrize("neighbours", [4, 8, 16])
def test_metres_and_areas_with_longitude_first(neighbours):
    random = np.random.default_rng(neighbours)
    grid = xarray.DataArray(random.integers(1, 9, (30, 40)), {"lat": 70.0 - np.arange(30), "lon": 2.0 * np.arange(40)})
    options = {"costs": "self", "metric": "distance", "neighbours": neighbours}
    upright, turned = (lb.distance(given, "lonlat:10,60", **options).cost for given in (grid, grid.T))
    assert turned.T.values == pytest.approx(upright.values, rel=1e-9)
    route = lb.route(grid.T, "lonlat:10,60", "lonlat:70,45", **options)
    assert route.cost == pytest.approx(float(upright.sel(lon=70, lat=45)), rel=1e-9)
    assert lb.verify(grid.T, route)
    upright, turned = (lb.patches(given, land="1-3", min_patch="30000km2") for given in (grid, grid.T))
    assert 0 < upright.patches == turned.patches and upright.land_cells == turned.land_cells


@pytest.mark.parametrize("chunks", [None, 2])
def test_scale_and_offset_are_applied_once_and_only_when_asked(chunks):
    attrs = {"scale_factor": 0.5, "add_offset": 2, "_FillValue": 3}
    packed = xarray.DataArray(np.array([[2, 4, 3]], np.int16), dims=("y", "x"), attrs=attrs)
    packed = packed.chunk(chunks) if chunks else packed
    for grid in (packed, xarray.decode_cf(packed.to_dataset(name="cost"))["cost"]):
        cost = lb.distance(grid, [(0, 0)], costs="self", unscale=True).cost
        assert np.asarray(cost).tolist() == [[3, 7, np.inf]]
    assert np.asarray(lb.distance(np.zeros((1, 3)), [(0, 0)], costs=packed, unscale=True).cost)[0, 1] == 7
    with pytest.warns(UserWarning, match="unscale=True"):
        assert np.asarray(lb.distance(packed, [(0, 0)], costs="self").cost).tolist() == [[2, 6, np.inf]]


def test_a_vast_fill_value_stands_for_all_on_its_side():
    values = np.array([[1, np.finfo(np.float32).min, -3.4e38]], np.float32)
    grid = xarray.DataArray(values, dims=("y", "x"), attrs={"_FillValue": -3.4e38})
    assert lb.distance(grid, [(0, 0)], costs="self").reached == 1
