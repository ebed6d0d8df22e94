"""Clipping, aligning, burning and core areas together, in the command and in Python, against NumPy and SciPy."""

import json
import shutil
from pathlib import Path

import dask.array as da
import numpy as np
import pytest
import rasterio
import xarray
from rasterio.features import rasterize
from rasterio.transform import Affine, from_origin
from scipy import ndimage
from shapely import LineString, Point, box
from sources import CRS, SEA, SHAPE, TRANSFORM, box_text, costs, placed, save_raster, save_vector

import landbridge as lb

pytestmark = pytest.mark.usefixtures("_in_scratch")

FOREST, FIELD, TOWN, NODATA = 1, 2, 3, 9


def flags_of(options):
    words = []
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        uses = value if name == "burn" else [[]] if value is True else [[value]]
        words += [word for values in uses for word in (flag, *values)]
    return words


def labelled(values, nodata=None):
    x, y = TRANSFORM @ (np.arange(SHAPE[1]) + 0.5, 0.5), TRANSFORM @ (0.5, np.arange(SHAPE[0]) + 0.5)
    return xarray.DataArray(values, {"y": y[1], "x": x[0]}, attrs={"crs": CRS, "nodata": nodata})


def random_study(rng):
    """Land cover, a random choice of options with their files, and the cost of each cell under them."""
    cover = rng.choice(np.array([FOREST, FIELD, TOWN, NODATA], np.uint8), SHAPE, p=[0.85, 0.06, 0.03, 0.06])
    options, is_on = {"land": FOREST, "barrier": TOWN}, iter(rng.random(9) < 0.5)
    given, missing, inside = np.ones(SHAPE), cover == NODATA, np.ones(SHAPE, bool)
    if next(is_on):
        given = rng.integers(0, 9, SHAPE).astype(float)
        options["costs"] = save_raster("costs.tif", given)
        if next(is_on):
            save_raster("costs.tif", given.repeat(2, 0).repeat(2, 1), TRANSFORM @ Affine.scale(0.5))
            options["align"] = "mean"
    if next(is_on):
        options["nodata_as"], missing = "water", ~inside
    if next(is_on):
        area = Point(rng.uniform(5, 15, 2)).buffer(8.3)
        options["clip"], inside = save_vector("area.gpkg", [area], "EPSG:4326"), rasterize([area], SHAPE) > 0
    land, barrier = cover == FOREST, cover == TOWN
    if next(is_on):
        road, wood = LineString(rng.uniform(0, 20, (4, 2))), Point(rng.uniform(5, 15, 2)).buffer(3.1)
        save_vector("works.gpkg", [road, wood], kind=["road", "wood"])
        options["burn"] = [("works.gpkg|kind=wood", "land"), ("works.gpkg|kind=road", 40)]
        road, wood = rasterize([road], SHAPE, all_touched=True) > 0, rasterize([wood], SHAPE) > 0
        land, barrier, given = (land | wood) & ~road, barrier & ~wood & ~road, np.where(road, 40, given)
    if next(is_on):
        options["conductance"], barrier = True, barrier | (given == 0) & ~land
        given = 1 / np.where(given == 0, 1, given)
    missing = missing | ~inside
    if next(is_on):
        options["core_depth"] = "40m"
        land = land & (ndimage.distance_transform_edt(land | missing, 25) > 40)
    cost = np.where(missing | barrier, np.inf, np.where(land, 0, given))
    return cover, options, cost, ndimage.find_objects(inside * 1)[0]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(24))
def test_options_combine_alike_in_the_command_in_python_and_in_verify(command, seed):
    Path("study").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir("study")
        patch.setattr(command, "folder", Path.cwd())
        cover, options, right, window = random_study(np.random.default_rng(seed))
        grid = save_raster("cover.tif", cover, nodata=NODATA)
        assert costs(command, grid, *flags_of(options), "-o", "a.json", "-o", "a.tif") == pytest.approx(right[window])
        with rasterio.open("a.tif") as written:
            assert written.transform == TRANSFORM @ Affine.translation(window[1].start, window[0].start)
            assert written.read(1, masked=True).astype(float).filled(np.inf) == pytest.approx(right[window])
        shown = lb.terrain(labelled(cover, NODATA), **options).cost
        xarray.testing.assert_allclose(shown, labelled(right)[window])
        lb.distance(grid, "edge:all", **options).save("b.json")
    shutil.move("study", "moved")
    assert command.ask("verify", "moved/cover.tif", "moved/b.json")["valid"]
    assert lb.verify("moved/cover.tif", "moved/a.json")
    saved = json.loads(Path("moved/a.json").read_text())
    Path("moved/a.json").write_text(json.dumps(saved | {"land_cells": saved["land_cells"] + 1}))
    assert "land_cells" in command.ask("verify", "moved/cover.tif", "moved/a.json", status=1)["reason"]


def test_what_lies_outside_the_study_area_needs_no_meaning(command):
    values = SEA.copy()
    values[2, 7], values[3, 3] = 55, 1
    grid, area = save_raster("map.tif", values), save_vector("area.shp", [box(2, 2, 8, 8) - box(6, 0, 9, 4)])
    assert command.ask("terrain", grid, "--clip", area)["barrier_cells"] == 4
    facts = command.ask("info", grid, "--clip", area)
    assert (facts["rows"], facts["valid_cells"], facts["max"]) == (6, 32, 1)
    assert "55" in command.refusal("terrain", grid, "--clip", box_text(2, 2, 8, 8))
    assert "XMIN" in command.refusal("terrain", grid, "--clip", "9,1,2,3")


def test_another_raster_may_lie_on_the_window_or_be_resampled_onto_it(command):
    depth = np.arange(1.0, 1 + SEA.size).reshape(SHAPE)
    flags = [save_raster("sea.tif", SEA), "--clip", box_text(3, 2, 9, 7), "--costs"]
    save_raster("part.tif", depth[2:7, 3:9], TRANSFORM @ Affine.translation(3, 2))
    assert np.array_equal(costs(command, *flags, "part.tif"), depth[2:7, 3:9])
    save_raster("more.tif", depth[1:, 1:], TRANSFORM @ Affine.translation(1, 1))
    assert "--align" in command.refusal("terrain", *flags, "more.tif")
    assert np.array_equal(costs(command, *flags, "more.tif", "--align", "max"), depth[2:7, 3:9])
    far = save_raster("far.tif", depth, from_origin(0, 0, 25, 25))
    with pytest.warns(UserWarning, match="far.tif: it lies wholly off the grid"):
        assert lb.terrain("sea.tif", costs=far, align="min").water_cells == 0


def test_a_window_of_a_file_past_the_limit_of_cells(command):
    values, corner = np.arange(1, 61, dtype=np.uint8).reshape(6, 10), Affine.translation(-70_000, -65_000)
    profile = {"tiled": True, "blockxsize": 1024, "blockysize": 1024, "sparse_ok": True, "compress": "deflate"}
    with rasterio.open(
        "vast.tif", "w", "GTiff", 80_000, 70_000, 1, CRS, TRANSFORM @ corner, "uint8", **profile
    ) as file:
        file.write(values, 1, window=((65_000, 65_006), (70_000, 70_010)))
    assert "--clip" in command.refusal("terrain", "vast.tif")
    area = ["--clip", save_raster("area.tif", values), "--align", "nearest"]
    assert np.array_equal(costs(command, "vast.tif", "--costs", "self", *area), values)
    bounds = placed(box(0, 0, 10, 6)).bounds
    assert np.array_equal(lb.terrain("vast.tif", land=0, costs="vast.tif", clip=bounds).cost, values)
    for refused in (lb.read, lb.terrain, lb.min_days):
        with pytest.raises(ValueError, match="past the limit"):
            refused("vast.tif")


def test_unscale_reaches_every_raster_and_is_repeated_by_verify(command):
    with rasterio.open(save_raster("packed.tif", SEA + 4), "r+") as packed:
        packed.scales = [0.5]
    question = ["route", save_raster("sea.tif", SEA), "--from", "0,0", "--to", "0,2", "--unscale", "-o", "a.json"]
    for flags in (["--costs", "packed.tif"], ["--burn", "packed.tif", "field:value"]):
        assert command.ask(*question, *flags)["cost"] == 6
        assert command.ask("verify", "sea.tif", "a.json")["valid"]
    array = labelled(SEA + 4).assign_attrs(scale_factor=0.5)
    answer = lb.route(array, (0, 0), (0, 2), costs="self", unscale=True)
    assert answer.cost == 6
    assert lb.verify(array, answer)
    with pytest.warns(UserWarning, match="unscale=True"), pytest.raises(ValueError, match="already open"):
        lb.terrain(lb.read("packed.tif"), costs="self", unscale=True)


def test_a_mask_has_the_shape_of_the_grid_or_of_its_window():
    mask = np.zeros(SHAPE, bool)
    mask[4, 5:7] = True
    clip = placed(box(3, 2, 9, 7)).bounds
    for place in (mask, mask[2:7, 3:9], labelled(mask)):
        assert np.argwhere(lb.distance(labelled(SEA), [place], clip=clip).cost.values == 1).tolist() == [[2, 2], [2, 3]]


def test_a_map_of_habitat_and_nodata_is_told_of_nodata_as(command):
    habitat = np.eye(*SHAPE, dtype=np.uint8)
    question = ["bridge", save_raster("habitat.tif", habitat, nodata=0), "--costs", save_raster("costs.tif", SEA + 2)]
    assert "--nodata-as water" in command.run(*question, status=1).stderr
    assert not command.run(*question, "--nodata-as", "water").stderr
    assert not command.run(*question, "--clip", box_text(0, 0, 1, 1)).stderr


def test_gis_gives_each_question_the_metric_that_it_takes(command):
    values = np.array([[1, 3, 3], [3, 3, 3], [3, 3, 1]], np.uint8)
    grid, ends = save_raster("map.tif", values), ["--from", "0,0", "--to", "2,2"]
    assert command.ask("route", grid, "--gis", *ends)["cost"] == pytest.approx(4 * 25 * 2**0.5)
    assert command.ask("route", grid, "--gis", *ends, "--budget", 9)["cost"] == 5
    assert command.ask("explain", "bridge", grid, "--gis", "--land", 1)["answer"]["cost"] == 1
    assert not command.run("patches", grid, "--gis", "--land", 1).stderr
    level = lb.Terrain(grid, gis=True, land=1)
    assert (level.bridge().cost, level.route((0, 0), (2, 2)).cost) == (1, pytest.approx(25 * 2**0.5))
    assert lb.verify(grid, level.bridge())


def test_lengths_take_units(command):
    grid = save_raster("land.tif", SEA + 1)
    question = ["cut", grid, "--between", "9,9", "edge:all", "--buffer"]
    assert [command.ask(*question, length)["cost"] for length in ("2", "50m", "74 M", "0.075km", "165ft")] == [
        12,
        12,
        12,
        16,
        12,
    ]
    assert lb.cut(grid, ["9,9", "edge:all"], buffer="75m").as_dict()["question"]["buffer"] == 3
    assert "3 leagues" in command.refusal(*question, "3 leagues")
    assert "--crs" in command.refusal("terrain", save_raster("bare.tif", SEA, crs=None), "--core-depth", "60m")
    with pytest.raises(ValueError, match="core_depth= is a number of cells"):
        lb.terrain(SEA, core_depth=-1)


def test_core_depth_is_in_metres_on_a_lonlat_grid(command):
    land = np.ones((9, 9), np.uint8)
    land[4, 4] = 0
    # At 60° north, these cells are 111 m tall and 56 m wide.
    grid = save_raster("land.tif", land, from_origin(10, 60.0045, 0.001, 0.001), "EPSG:4326")
    lost = costs(command, grid, "--core-depth", "120m") > 0
    assert (lost.sum(axis=1).tolist(), lost[4].sum()) == ([0, 0, 0, 1, 5, 1, 0, 0, 0], 5)


def test_an_options_file_serves_every_command_and_python(command):
    Path("study").mkdir()
    Path("study/costs.csv").write_text("1,2\n3,5\n")
    save_vector("study/dens.gpkg", [Point(0.5, 0.5), Point(2.5, 0.5)], n=[1, 2])
    Path("study/a.toml").write_text(
        '\ufeffcost_table = "costs.csv"\nfrom = "dens.gpkg|n=1"\nto = [0, 2]\nmax-memory = "1GiB"\nmax-cost = 7\n'
        'burn = [["dens.gpkg|n=2", 100]]\n[distance]\ncosts = "self"\nburn = []\n[route]\no = "route.csv"\n'
    )
    grid = save_raster("map.tif", np.array([[1, 3, 3, 3]], np.uint8))
    options = ["--options", "study/a.toml"]
    assert command.ask("route", grid, *options)["cost"] == 107
    assert Path("study/route.csv").exists()
    assert command.ask("route", *options, grid, "--costs", "self", "--burn", "study/dens.gpkg|n=1", 9)["cost"] == 15
    assert command.ask("explain", "route", grid, "--options=study/a.toml")["answer"]["cost"] == 107
    assert command.ask("distance", grid, *options)["reached"] == 3
    assert command.ask("info", grid, *options)["cols"] == 4
    assert lb.route(grid, (0, 0), (0, 2), options="study/a.toml").cost == 107
    assert lb.route(grid, (0, 0), (0, 2), options="study/a.toml", costs="self", burn=[]).cost == 7
    assert [lb.distance(grid, (0, 0), options="study/a.toml", max_cost=most).reached for most in (None, 4)] == [3, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("colour = 1", "colour"),
        ("[route]\ncolour = 1", "colour"),
        ("[rout]", "[rout]"),
        ("gis = 'yes'", "true or false"),
        ("neighbours = 'many'", "many"),
        ("align = 'cubic'", "nearest, mean"),
        ("burn = [['a.gpkg']]", "2 values"),
        ("options = 'a.toml'", "options"),
        ("land = ", "line 1"),
    ],
)
def test_a_wrong_options_file_is_named_with_the_cause(command, text, cause):
    Path("a.toml").write_text(text)
    refusal = command.refusal("patches", command.grid(SEA), "--options", "a.toml")
    assert "a.toml" in refusal
    assert cause in refusal


def test_an_option_with_nothing_to_act_on_gets_a_note(command):
    told = command.run("patches", command.grid(SEA), "--name-field", "site", "--align", "mean", "--conductance").stderr
    assert [line.split()[2] for line in told.splitlines()] == ["--name-field", "--align", "--conductance"]


def test_dask_takes_the_options_that_need_no_neighbouring_tile():
    values = np.random.default_rng(1).choice([0, 1, 2, 4, np.nan], SHAPE)
    tiled, options = da.from_array(values, (7, 9)), {"gis": True, "conductance": True, "nodata_as": "water"}
    whole = lb.distance(values, "edge:all", **options).cost
    assert np.array_equal(lb.distance(tiled, "edge:all", **options).cost.compute(), whole)
    assert np.array_equal(lb.label(tiled, land=1, gis=True)[0].compute(), lb.label(values, land=1, neighbours=8)[0])
    assert lb.bridge(da.from_array(np.diag([1, 0, 0, 1]), 2), land=1, gis=True).cost == 2
    for name, value in {"burn": [("a.gpkg", 1)], "clip": (0, 0, 1, 1), "core_depth": 2, "align": "min"}.items():
        with pytest.raises(lb.NotDistributedError, match=name):
            lb.label(tiled, **{name: value})
    with pytest.raises(lb.NotDistributedError, match="file"):
        lb.distance(tiled, "a.gpkg|n=1", gis=True)
