"""Everything that the package takes as a grid, a place or an option."""

import tracemalloc

import numpy as np
import pytest
import xarray

import landbridge as lb

LAND = (np.random.default_rng(1).random((70, 131)) < 0.6).astype(np.uint8)


@pytest.mark.parametrize("dtype", [*"?bBhHiIlLqQefdgFDO", ">i2", ">f8"])
def test_every_type_of_number(dtype):
    assert np.array_equal(lb.label(LAND.astype(dtype))[0], lb.label(LAND)[0])


def unaligned(values):
    records = np.zeros(values.shape, "u1,f8")
    records["f1"] = values
    return records["f1"]


@pytest.mark.parametrize(
    "arrange",
    [
        np.asfortranarray,
        unaligned,
        lambda values: values[::-1, ::-2],
        lambda values: values[3:, 5:-1],
        lambda values: np.broadcast_to(values[0], values.shape),
        lambda values: values.tolist(),
    ],
)
def test_every_layout(arrange):
    costs = np.random.default_rng(2).uniform(1, 9, LAND.shape)
    given = [arrange(LAND), arrange(costs)]
    ordinary = [np.array(values, order="C") for values in given]
    found, expected = (lb.distance(land, (0, 0), costs=costs).cost for land, costs in (given, ordinary))
    assert np.array_equal(found, expected)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", [bool, np.float32])
def test_a_contiguous_array_is_not_copied(order, dtype):
    land = np.ones((1000, 1000), dtype, order)
    tracemalloc.start()
    assert lb.patches(land).patches == 1
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < land.size / 10


@pytest.mark.parametrize(
    ("grid", "options"),
    [
        (np.ma.masked_equal([[1, 7, 1]], 7), {}),
        ([[1, np.nan, 1]], {}),
        ([[1, None, 1]], {}),
        ([[1, 7, 1]], {"nodata": 7}),
        ([[1, 7, 1]], {"barrier": range(5, 9)}),
        (xarray.DataArray([[1, 7, 1]], attrs={"_FillValue": 7}), {}),
        ([[1, 0, 1]], {"costs": np.ma.masked_equal([[1, 7, 1]], 7)}),
        ([[1, 7, 1]], {"land": 1, "costs": {7: "barrier"}}),
    ],
)
def test_every_kind_of_barrier(grid, options):
    assert lb.bridge(grid, **options).groups == 2


@pytest.mark.parametrize("land", [41, [41], {41, 43}, range(41, 44), np.array([41.0]), "41-43", ["<0", 41]])
def test_every_way_to_name_values(land):
    assert lb.bridge([[41, 7, 41]], land=land, barrier=[]).cost == 1


@pytest.mark.parametrize("place", [(0, 2), [0, 2], np.array([0, 2]), "0,2", "edge:east", [[False, False, True]]])
def test_every_way_to_name_a_place(place):
    assert lb.route([[1, 2, 4]], (0, 0), place, costs="self").cost == 7
    assert lb.distance([[1, 2, 4]], [place], costs="self").max == 7


def test_a_data_array_brings_its_cell_size_and_gets_its_coordinates_back():
    coords = {"band": [1], "y": [50.0, 30.0], "x": [5.0, 15.0, 25.0]}
    costs = xarray.DataArray(np.ones((1, 2, 3)), coords)
    surface = lb.distance(costs, "xy:5,50", costs="self", metric="distance").cost
    assert surface.sel(y=30, x=25) == 40
    assert surface.dims == lb.label(costs)[0].dims == ("y", "x")
    assert lb.distance(costs[0].T, "xy:5,50", costs="self", metric="distance").cost.sel(y=30, x=15) == 30
    with pytest.raises(ValueError, match="evenly"):
        lb.distance(costs.assign_coords(x=[0, 1, 5]), (0, 0), costs="self", metric="distance")


def test_longitude_and_latitude_are_measured_in_metres():
    costs = xarray.DataArray(np.ones((2, 2)), {"lat": [1.0, 0.0], "lon": [0.0, 1.0]})
    assert lb.route(costs, (1, 0), (1, 1), costs="self", metric="distance").cost == pytest.approx(111_319.49)


@pytest.mark.parametrize(
    ("call", "naming"),
    [
        (lambda: lb.label([]), "empty"),
        (lambda: lb.label([1, 0]), "dimensions"),
        (lambda: lb.label([[1, 0], [1]]), "row 1"),
        (lambda: lb.label([["a"]]), "numbers"),
        (lambda: lb.label([[1j]]), "real"),
        (lambda: lb.label([[41]]), "41.* land=, barrier="),
        (lambda: lb.label("absent.tif"), "absent.tif"),
        (lambda: lb.label(LAND, neighbours=6), "neighbours"),
        (lambda: lb.label(LAND, threads=0), "threads"),
        (lambda: lb.label(LAND, min_patch=-1), "min_patch"),
        (lambda: lb.route(LAND, (0, 0), (-1, 0)), "off the grid"),
        (lambda: lb.route(LAND, (0, 0), (0.5, 0)), "a place is"),
        (lambda: lb.route(LAND, (0, 0), LAND), "boolean"),
        (lambda: lb.route(LAND, (0, 0), LAND.T > 0), "shape"),
        (lambda: lb.route(LAND, (0, 0), LAND > 1), "no cell"),
        (lambda: lb.route(LAND, (0, 0), (1, 1), costs=-2.5 * np.ones(LAND.shape)), "-2.5"),
        (lambda: lb.route(LAND, (0, 0), (1, 1), costs=[[1]]), "costs"),
        (lambda: lb.cut(LAND, between=[(0, 0)]), "two places"),
        (lambda: lb.bridge(LAND, at=[]), "empty"),
        (lambda: lb.distance(LAND, []), "source"),
        (lambda: lb.cut(LAND).save("answer.bmp"), "extension"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(call, naming):
    with pytest.raises(ValueError, match=naming):
        call()


def test_a_misspelt_option_and_a_job_past_its_memory():
    with pytest.raises(TypeError, match="neighbour"):
        lb.label(LAND, neighbour=8)
    with pytest.raises(MemoryError, match="max_memory="):
        lb.distance(LAND, (0, 0), max_memory=LAND.size)
