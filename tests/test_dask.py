"""Dask arrays give the answers of the same arrays in memory."""

import os
from functools import partial

import dask
import dask.array as da
import numpy as np
import pytest
import xarray
from distributed import Client, LocalCluster

import landbridge as lb

MOVES = [
    {},
    {"neighbours": 8},
    {"neighbours": 8, "corners": "avoid", "metric": "distance"},
    {"neighbours": 16, "metric": "distance"},
]


@pytest.fixture
def in_this_thread():
    with dask.config.set(scheduler="synchronous"):
        yield


@pytest.fixture(scope="module")
def cluster():
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **loopback) as local:
        yield local


@pytest.fixture
def client(cluster):
    with Client(cluster) as connected:
        yield connected


def unevenly(values, random):
    """Up to 4 by 4 chunks, some of them one cell thin or empty."""
    cuts = (np.sort(random.integers(0, length + 1, 3)) for length in values.shape)
    chunks = tuple(tuple(np.diff([0, *at, length]).tolist()) for at, length in zip(cuts, values.shape, strict=True))
    return da.from_array(values, chunks, asarray=False)


def assert_same_route(grid, tiled, start, target, **options):
    found, expected = lb.route(tiled, start, target, **options), lb.route(grid, start, target, **options)
    assert found.cost == (expected.cost and pytest.approx(expected.cost, rel=1e-14))
    assert lb.verify(grid, expected.as_dict() | {"path": found.path.tolist()})
    return found, expected


def spiral(side):
    """Water one cell wide that winds between barriers from the first cell to the middle."""
    grid, (row, col), (down, right) = np.full((side, side), -1, np.int8), (0, 0), (0, 1)
    for length in [side - 1, *np.repeat(np.arange(side - 1, 0, -2), 2)]:
        for _ in range(length):
            grid[row, col], row, col = 0, row + down, col + right
        down, right = right, -down
    grid[row, col] = 0
    return grid, (int(row), int(col))


@pytest.mark.parametrize("seed", range(24))
def test_label(seed, in_this_thread):
    random = np.random.default_rng(seed)
    land = random.random(random.integers(1, 40, 2)) < random.uniform(0.3, 0.7)
    options = {"neighbours": [4, 8][seed % 2], "min_patch": [None, 2, 6][seed % 3]}
    (labels, count), expected = lb.label(unevenly(land, random), **options), lb.label(land, **options)
    assert (count, labels.dtype) == (expected[1], np.uint32)
    assert np.array_equal(labels.compute(), expected[0])


@pytest.mark.parametrize("seed", range(12))
def test_distance(seed, in_this_thread):
    random = np.random.default_rng(seed)
    costs = np.ma.masked_equal(random.integers(0, 6, (19, 23)), 5) * [1, 0.1, 1 / 3][seed % 3]
    sources = [(3, 4), "edge:south", random.random(costs.shape) < 0.02]
    options = {"costs": "self", "nearest": True, "max_cost": 4 if seed % 5 == 0 else None, **MOVES[seed % 4]}
    found, expected = (lb.distance(grid, sources, **options) for grid in (unevenly(costs, random), costs))
    assert (found.reached, found.max) == (expected.reached, expected.max)
    assert np.array_equal(found.cost.compute(), expected.cost)
    assert np.array_equal(found.nearest.compute(), expected.nearest)


@pytest.mark.parametrize("seed", range(16))
def test_route_is_cheapest_and_makes_no_detour(seed, in_this_thread):
    random = np.random.default_rng(seed)
    grid = random.choice([1, 0, -1], (17, 21), p=[0.5, 0.35, 0.15])
    start, target = [((0, 0), (16, 20)), ("edge:west", "patch:3"), ((8, 8), "value:1")][seed % 3]
    found, expected = assert_same_route(grid, unevenly(grid, random), start, target, **MOVES[seed % 2])
    assert len(found.path) == len(expected.path)


@pytest.mark.parametrize("seed", range(8))
def test_route_over_real_costs(seed, in_this_thread):
    random = np.random.default_rng(seed)
    costs = random.uniform(0, 9, (17, 21))
    assert_same_route(costs, unevenly(costs, random), (0, 0), (16, 20), costs="self", **MOVES[seed % 4])


@pytest.mark.parametrize("seed", range(8))
def test_bridge(seed, in_this_thread):
    random = np.random.default_rng(seed)
    grid = random.choice([0, -1], (15, 18), p=[0.75, 0.25])
    grid[:2, :5] = grid[-4:, -2:] = grid[7, 8] = 1
    costs, options = random.integers(0, 9, grid.shape), {"min_patch": 2, "corners": "squeeze", **MOVES[seed % 2]}
    found, expected = (lb.bridge(given, costs=costs, **options) for given in (unevenly(grid, random), grid))
    assert (found.cost, found.groups, found.optimal) == (expected.cost, expected.groups, expected.optimal)
    claim = expected.as_dict() | {"cells": found.cells.tolist()}
    del claim["corridors"], claim["links"]  # They are made of the other answer's cells, which may tie with these.
    assert lb.verify(grid, claim, costs=costs)


def test_a_data_array_keeps_its_coordinates_and_stays_lazy(in_this_thread):
    costs = xarray.DataArray(np.arange(1.0, 37).reshape(6, 6), {"y": np.arange(6) * -20.0, "x": np.arange(6) * 10.0})
    ask = partial(lb.distance, sources="xy:30,-40", costs="self", metric="distance", neighbours=8)
    surface = ask(costs.chunk(4)).cost
    assert isinstance(surface.data, da.Array)
    assert surface.equals(ask(costs).cost)


@pytest.mark.parametrize(
    "call",
    [
        lb.cut,
        lb.pinch,
        lb.patches,
        lb.bridge,
        lb.min_days,
        lb.Terrain,
        lambda grid: lb.corridor(grid, (0, 0), (0, 1)),
        lambda grid: lb.bridge(grid, at=[(0, 0), (0, 1)]),
        lambda grid: lb.bridge(grid, min_patch=2, neighbours=8),
        lambda grid: lb.route(grid, (0, 0), (0, 1), portals=2),
        lambda grid: lb.route(grid, (0, 0), "town.geojson"),
        lambda grid: lb.route(np.eye(4), (0, 0), grid > 0),
        lambda grid: lb.label(grid, min_patch="5ha"),
    ],
)
def test_what_is_not_distributed_says_so(call, in_this_thread):
    with pytest.raises(lb.NotDistributedError, match="not distributed"):
        call(da.eye(4, chunks=2))


def test_bad_input_is_refused_as_in_memory(in_this_thread):
    with pytest.raises(ValueError, match="1, 255"):
        lb.label(da.from_array(np.array([[1, 0, 255, 0]]), 2))
    with pytest.raises(ValueError, match=r"cell 0,3 .* -7"):
        lb.route(da.from_array(np.array([[1, 1, 1, -7]]), 2), (0, 0), (0, 0), costs="self")
    with pytest.raises(ValueError, match="off the grid"):
        lb.distance(da.eye(4, chunks=2), (4, 0))
    with pytest.raises(ValueError, match="rechunk"):
        lb.label(da.zeros((4000, 4000), chunks=(2, 4000)))


def test_a_spiral_on_a_cluster(client):
    grid, middle = spiral(15)
    tiled = da.from_array(grid, ((6, 9), (8, 1, 6)))
    found, _ = assert_same_route(grid, tiled, (0, 0), middle)
    assert found.cost == np.count_nonzero(grid == 0)
    assert np.array_equal(lb.distance(tiled, middle).cost.compute(), lb.distance(grid, middle).cost)
    assert np.array_equal(lb.label(tiled, land=0)[0].compute(), grid == 0)


def test_a_worker_dies_in_mid_run(client, tmp_path):
    def read_or_die(block, block_id):
        # The first read of this chunk is the survey's, and the second belongs to the search.
        if block_id == (1, 1):
            with (tmp_path / "reads").open("a") as reads:
                reads.write(".")
            if (tmp_path / "reads").read_text() == "..":
                os._exit(1)
        return block

    costs = np.random.default_rng(1).integers(1, 9, (30, 30))
    tiled = da.from_array(costs, 11).map_blocks(read_or_die, meta=costs[:0, :0])
    before = set(client.run(os.getpid).values())
    surface = lb.distance(tiled, (0, 0), costs="self").cost.compute()
    assert np.array_equal(surface, lb.distance(costs, (0, 0), costs="self").cost)
    assert before - set(client.run(os.getpid).values())
