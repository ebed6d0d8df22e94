"""`current` in Python, in memory and on Dask."""

import pickle

import dask
import dask.array as da
import numpy as np
import pytest
import xarray
from circuits import marked, read, rough, same, solve, write
from distributed import Client

import landbridge as lb

COST = rough((7, 9), barriers=[(3, 4), (2, 4)])
WIDE = np.where(rough((33, 41), seed=1) < 1.5, np.nan, rough((33, 41), seed=2))
GRIDS = ("current", "potential", "normalised")


def labelled(values):
    rows, cols = values.shape
    coords = {"y": -30.0 * np.arange(rows), "x": 30.0 * np.arange(cols)}
    return xarray.DataArray(values, coords, attrs={"crs": "EPSG:32617"})


def test_one_pair():
    answer = lb.current(COST, (0, 0), (6, 8), gis=True, voltage=True)
    current, volts = solve(COST, {(0, 0): 1}, {(6, 8): 0})
    same(answer.current, current)
    same(answer.voltage, volts)
    assert (answer.resistance, answer.max) == pytest.approx((volts[0, 0], 1))
    assert answer.resistances is answer.potential is answer.matrix is None
    assert [place["cell"] for place in answer.places] == [[0, 0], [6, 8]]
    assert lb.verify(COST, answer)
    assert not lb.verify(2 * COST, answer)
    assert lb.current(COST, (0, 0), (6, 8), gis=True).voltage is None


def test_resistances_are_infinite_where_not_joined():
    answer = lb.current([[1, 0, 1, -1, 1]], matrix=True)
    assert answer.matrix == pytest.approx(np.array([[0, 1, np.inf], [1, 0, np.inf], [np.inf, np.inf, 0]]))
    assert lb.Terrain([[1, 0, 1, -1, 1]]).current(mode="one-to-all").resistances == pytest.approx([1, 1, np.inf])
    assert "resistance=None" in repr(lb.current([[0, -1, 0]], (0, 0), (0, 2)))


def test_sources_as_an_array_a_masked_array_a_file_or_a_labelled_array(tmp_path):
    amperes = {(0, 0): 2, (5, 5): -1}
    given, right = marked(COST.shape, amperes), solve(COST, amperes, {(6, 8): 0})[0]
    masked = np.ma.masked_array(np.nan_to_num(given, nan=5).astype(int), np.isnan(given))
    path = write(tmp_path / "sources.tif", given)
    for sources in (given, masked, path, lb.read(path)):
        answer = lb.current(COST, sources=sources, ground=(6, 8), gis=True)
        assert answer.amperes == pytest.approx(1)
        same(answer.current, right)
    answer = lb.current(labelled(COST), sources=labelled(given).T[::-1], ground=(6, 8), gis=True)
    assert answer.current.dims == ("y", "x")
    same(answer.current, right)


def test_an_answer_is_saved_plotted_and_pickled(tmp_path):
    answer = lb.current(write(tmp_path / "cost.tif", COST), at=[(0, 0), (6, 8), "edge:south"], gis=True)
    answer.save(tmp_path / "current.tif")
    same(read(tmp_path / "current.tif"), answer.current)
    kept = pickle.loads(pickle.dumps(answer))
    same(kept.resistances, answer.resistances)
    assert np.array_equal(kept.mask, np.isfinite(COST))
    assert len(kept.places) == 3
    peak = kept.__geo_interface__["features"][0]["properties"]
    assert peak["current"] == answer.current[peak["row"], peak["col"]]
    assert "pairs" in kept.plot().get_title()
    assert len(repr(answer)) <= 300


def test_an_options_file_gives_arguments(tmp_path):
    (tmp_path / "flags.toml").write_text("gis = true\n[current]\nradius = 3\nblock = 3\n[cut]\nbuffer = 9")
    answer = lb.current(COST, options=tmp_path / "flags.toml", radius=2)
    same(answer.current, lb.current(COST, gis=True, radius=2, block=3).current)


@pytest.mark.parametrize(
    ("arguments", "naming"),
    [
        ({"start": (0, 0)}, "start= needs target="),
        ({"at": []}, "at= is empty"),
        ({"radius": 2, "voltage": True}, "voltage=True is only for"),
        ({"radius": 2, "potential": "p.tif"}, "True or False"),
        ({"radius": 2, "sources": np.ones((2, 2))}, "<sources> has 2 rows"),
        ({"radius": 2, "average": "median"}, "average= is one of"),
    ],
)
def test_refusals(arguments, naming):
    with pytest.raises(ValueError, match=naming):
        lb.current(COST, gis=True, **arguments)


@pytest.mark.parametrize("seed", range(8))
def test_dask_gives_the_windows_of_memory(seed):
    rng = np.random.default_rng(seed)
    arguments = {"radius": rng.integers(4, 9), "block": rng.integers(3, 8), "buffer": rng.integers(3), "costs": "self"}
    arguments |= {"neighbours": rng.choice([4, 8]), "potential": True, "normalised": True}
    layers = {"grid": WIDE} | ({"sources": np.ma.masked_less(rough(WIDE.shape, seed), 20)} if seed % 2 else {})
    right = lb.current(**layers, **arguments)
    tiled = {name: da.from_array(layer, tuple(rng.integers(5, 30, 2))) for name, layer in layers.items()}
    answer = lb.current(**(tiled | {"grid": WIDE} if seed == 3 else tiled), **arguments)
    for name, grid in zip(GRIDS, dask.compute(*(getattr(answer, name) for name in GRIDS)), strict=True):
        np.testing.assert_allclose(grid, getattr(right, name), 1e-9, strict=True)
    assert (answer.windows, answer.max) == pytest.approx((right.windows, right.max), rel=1e-12)


def test_dask_solves_nothing_until_it_is_asked():
    def fail(*_, **__):
        raise AssertionError("it was computed")

    with dask.config.set(scheduler=fail):
        answer = lb.current(da.from_array(WIDE, 16), gis=True, radius=5, block=5, normalised=True)
        assert isinstance(answer.mask, da.Array)
        assert answer.potential is None
        assert "33 × 41" in repr(answer)


def test_a_labelled_array_on_a_cluster():
    arguments = {"gis": True, "radius": "150m", "block": 5}
    with Client(n_workers=2, threads_per_worker=1, processes=False, dashboard_address=None):
        answer = lb.current(labelled(WIDE).chunk(16), **arguments).persist()
        right = lb.current(labelled(WIDE), **arguments)
        assert answer.windows == right.windows
        xarray.testing.assert_allclose(answer.current.compute(), right.current, rtol=1e-12)


def test_what_dask_refuses():
    grid = da.from_array(COST, 4)
    for arguments in ({"start": (0, 0), "target": (1, 1)}, {"radius": 2, "short": "edge:north"}):
        with pytest.raises(lb.NotDistributedError):
            lb.current(grid, gis=True, **arguments)
    with pytest.raises(ValueError, match="radius= must"):
        lb.current(grid, gis=True, radius=0)
    with pytest.raises(ValueError, match="the sources"):
        lb.current(grid, gis=True, radius=2, sources=np.ones((2, 2)))
