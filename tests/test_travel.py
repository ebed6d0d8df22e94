"""Widths, slopes and backlinks, in the command and in Python."""

import csv
import doctest
import json
import math
import re
import shutil
from pathlib import Path

import dask.array as da
import numpy as np
import pytest
import rasterio
from rasterio.transform import from_origin

import landbridge as lb

pytestmark = pytest.mark.usefixtures("_in_scratch")

ACROSS = ("--from", "2,1", "--to", "2,7")
WALKED = ("--metric", "distance", "--walk", "langmuir")


def raster(name, values, size=30, crs="EPSG:32617", west=0, scale=1, **more):
    values = np.asarray(values)
    place = from_origin(500_000 + west, 4_000_000, size, size)
    with rasterio.open(name, "w", "GTiff", *values.shape[::-1], 1, crs, place, values.dtype, **more) as file:
        file.write(values, 1)
        file.scales = [scale]
    return name


@pytest.fixture
def strait(command):
    """Two shores, with three columns of water between them."""
    raster(command.folder / "strait.tif", np.tile(np.array([1, 1, 1, 0, 0, 0, 1, 1, 1], np.int8), (5, 1)))
    return "strait.tif"


@pytest.fixture
def ramp(command):
    """It rises by 3 m a column."""
    raster(command.folder / "ramp.tif", np.tile(np.arange(9, dtype=np.int16) * 3 - 1, (5, 1)))
    return "ramp.tif"


@pytest.mark.parametrize(("width", "cells"), [("1", 1), ("2.1", 3), ("90m", 3), ("91m", 4), ("0.15km", 5), ("1ft", 1)])
def test_a_width_is_rounded_up(command, strait, width, cells):
    answer = command.ask("route", strait, *ACROSS, "--width", width, "--brush", "square")
    assert (answer["width"], answer["cost"], len(answer["cells"])) == (cells, 3 * cells, 3 * cells)


def test_a_wide_route_writes_its_cells_and_its_line(command, strait):
    outputs = [word for name in ("way.npy", "way.geojson", "way.json", "way.png", "way.html") for word in ("-o", name)]
    said = command.run("route", strait, *ACROSS, "--width", 3, *outputs).stdout
    assert "it is 3 cells wide, and covers 27 cells, 9 of them water" in said
    saved = json.loads((command.folder / "way.json").read_text())
    assert np.argwhere(np.load("way.npy")).tolist() == saved["cells"] == [[r, c] for r in (1, 2, 3) for c in (3, 4, 5)]
    (line,) = json.loads((command.folder / "way.geojson").read_text())["features"]
    assert line["properties"] == {"cost": 9, "length": 180, "jumps": 0, "width": 3, "cells": 9, "area_m2": 8100}

    assert command.ask("verify", strait, "way.json")["valid"]
    for cells, reason in ((saved["cells"][1:], "not among its cells"), ([*saved["cells"], [0, 3]], "does not cover")):
        (command.folder / "way.json").write_text(json.dumps(saved | {"cells": cells}))
        assert reason in command.ask("verify", strait, "way.json", status=1)["reason"]


def test_each_of_many_routes_has_its_cells(command, strait):
    (command.folder / "pairs.csv").write_text("2,1,2,7\n2,1,2,3\n")
    routes = command.ask("route", strait, "--pairs", "pairs.csv", "--width", 3, "-o", "all.json")["routes"]
    assert [(route["cost"], len(route["cells"])) for route in routes] == [(9, 9), (6, 6)]
    assert command.ask("verify", strait, "all.json")["valid"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("route --from 0,0 --to 0,6 --width 4", "no path: a width of 4 cells fits nowhere on the grid"),
        ("route --from 0,0 --to 0,6 --width 2", "no path 2 cells wide leads from 0,0 to 0,6"),
        ("corridor --from 0,0 --to 1,3 --width 2 --metric distance", "a width of 2 cells fits nowhere over 1,3"),
        ("distance --from 0,0 --width 900 --metric distance", "reaches no cell: a width of 900 cells fits nowhere"),
    ],
)
def test_a_width_without_room_is_an_answer(command, words, said):
    door = np.zeros((3, 7), np.int8)
    door[[0, 2], 3] = -1
    name, *flags = words.split()
    assert said in command.run(name, command.grid(door), *flags, "-o", "none.json", status=1).stdout
    assert command.ask("verify", "grid.npy", "none.json")["valid"]


@pytest.mark.parametrize(
    ("words", "note"),
    [
        ("patches --width 3", "--width has no effect on patches"),
        ("pinch --width 3 --brush square", "--brush has no effect on pinch"),
        ("route --from 2,1 --to 2,7 --brush square", "--brush has no effect without a width"),
    ],
)
def test_an_idle_width_or_brush_gets_a_note(command, strait, words, note):
    name, *flags = words.split()
    assert note in command.run(name, strait, *flags).stderr


@pytest.mark.parametrize(
    ("words", "naming"),
    [
        ("route --width 0", "--width must be more than 0"),
        ("route --width -2", "--width is a number of cells"),
        ("route --width 1e10", "--width is past the limit"),
        ("route --width 2 --budget 9", "--width"),
        ("corridor --width 2", "--metric distance"),
        ("route --walk tobler", "--walk needs heights"),
        ("route --elevation ramp.tif", "--metric distance"),
        ("route --elevation ramp.tif --gis --land 1 --budget 9", "takes no --elevation"),
        ("route --elevation ramp.tif --metric distance --max-slope -1", "--max-slope is from 0 to 90"),
        ("route --elevation ramp.tif --metric distance -o ramp.tif", "would replace the input"),
        ("explain route --width 2", "leave --width out"),
        ("explain route --elevation ramp.tif --metric distance", "leave --elevation out"),
    ],
)
@pytest.mark.usefixtures("ramp")
def test_what_makes_no_sense_is_refused(command, strait, words, naming):
    names, _, flags = words.partition(" --")
    assert naming in command.refusal(*names.split(), strait, *ACROSS, *f"--{flags}".split())


def test_a_wide_cut_needs_two_places(command, strait):
    assert "--between" in command.refusal("cut", strait, "--width", 2)


def test_the_way_there_and_the_way_back_differ(command, ramp):
    flags = ("--elevation", "self", *WALKED)
    said = command.run("route", ramp, *ACROSS, *flags, "-o", "way.csv", "-o", "way.geojson").stdout
    assert "costs 237.6, over 7 cells\nthat is 4 min, with 18 m up and 0 m down" in said
    rows = csv.DictReader((command.folder / "way.csv").read_text().splitlines())
    assert [int(row["height"]) for row in rows] == list(range(2, 21, 3))
    assert json.loads((command.folder / "way.geojson").read_text())["features"][0]["properties"]["ascent"] == 18
    back = command.ask("route", ramp, "--from", "2,7", "--to", "2,1", *flags)
    assert back["cost"] == pytest.approx(6 * (0.72 * 30 - 1.9998 * 3))
    said = command.run("route", ramp, *ACROSS, *flags, "--max-slope", 5, status=1).stdout
    assert "on slopes of at most 5 degrees" in said


def test_heights_are_clipped_aligned_and_unscaled(command):
    water = raster("water.tif", np.zeros((6, 8), np.uint8))
    # In decimetres, on cells half as wide that start a cell further west: each of the grid's columns is 6 m higher.
    raster("fine.tif", np.tile(np.arange(20, dtype=np.int16) * 30, (12, 1)), size=15, west=-30, scale=0.1)
    words = ("route", water, "--elevation", "fine.tif", *WALKED, "--from", "0,0", "--to", "0,3")
    assert "--align" in command.refusal(*words)
    assert "--unscale" in command.run(*words, "--align", "mean").stderr
    clip = ("--clip", "500060,3999880,500180,4000000")
    answer = command.ask(*words, "--align", "mean", "--unscale", *clip, "-o", "way.json")
    assert answer["cost"] == pytest.approx(3 * (0.72 * 30 + 6 * 6))
    assert command.ask("verify", water, "way.json")["valid"]


def test_lengths_are_in_metres_whatever_the_unit(command):
    level = np.zeros((1, 2), np.int16)
    flags = ("--elevation", "self", *WALKED, "--from", "0,0", "--to", "0,1")
    feet = command.ask("route", raster("feet.tif", level, 100, "EPSG:2263"), *flags)
    assert feet["cost"] == pytest.approx(0.72 * 100 * 1200 / 3937)
    assert "take its cell size as metres" in command.run("route", raster("bare.tif", level, crs=None), *flags).stderr


def test_heights_move_with_an_answer_and_an_options_file(command, strait, ramp):
    (command.folder / "study").mkdir()
    shutil.move(ramp, "study/heights.tif")
    (command.folder / "study/flags.toml").write_text('elevation = "heights.tif"\nmetric = "distance"\nmax-slope = 30')
    command.run("corridor", strait, *ACROSS, "--options", "study/flags.toml", "-o", "study/way.json")
    with pytest.warns(UserWarning, match="metric"):
        assert lb.patches(strait, options="study/flags.toml").patches == 2
    shutil.move("study", "moved")
    assert command.ask("verify", strait, "moved/way.json")["valid"]
    other = raster("other.tif", np.zeros((5, 9), np.int16))
    assert not command.ask("verify", strait, "moved/way.json", "--elevation", other, status=1)["valid"]
    assert [lb.verify(strait, "moved/way.json", elevation=file).valid for file in (None, other)] == [True, False]


def test_backlinks_run_clockwise_from_east(command):
    grid = command.grid([[0, 0, 0, -1]] * 3)
    command.run("distance", grid, "--from", "1,1", "--neighbours", 8, "--metric", "distance", "--backlink", "back.npy")
    arrows = [[2, 3, 4, 255], [1, 0, 5, 255], [8, 7, 6, 255]]
    assert np.load("back.npy").tolist() == arrows
    field = lb.distance(np.load(grid), [(1, 1)], neighbours=8, metric="distance", backlink=True)
    assert (field.backlink.dtype, field.backlink.tolist()) == (np.uint8, arrows)


def test_python_takes_a_width(strait):
    route = lb.route(strait, (2, 1), (2, 7), width="60m", brush="square")
    assert (route.cost, route.cells.shape, lb.verify(strait, route).valid) == (6, (6, 2), True)
    assert lb.route(strait, (2, 1), (2, 7)).cells is None
    with pytest.raises(ValueError, match="width="):
        lb.route(strait, (2, 1), (2, 7), width=0)
    walled = np.array([[0, -1, 0, 0], [0, -1, 0, 0]])
    with pytest.warns(UserWarning, match="fits nowhere over 0,0, so nothing is reached from there"):
        assert lb.distance(walled, [(0, 0), (0, 3)], width=2, metric="distance", nearest=True).nearest[0, 2] == 2


def test_python_takes_heights_as_an_array():
    water, heights = np.zeros((1, 3)), np.array([[0, 0.5, 9]])
    options = {"metric": "distance", "walk": "langmuir", "max_slope": 45}
    surface = lb.distance(water, [(0, 0)], elevation=heights, **options)
    assert surface.cost[0].tolist() == pytest.approx([0, 3.72, math.inf])
    assert lb.verify(water, surface, elevation=heights)
    with pytest.raises(ValueError, match="give them again with elevation="):
        lb.verify(water, surface)

    prepared = [lb.Terrain(water, elevation=heights, **options), lb.Terrain(heights, elevation="self", **options)]
    heights[:] = 0
    assert [terrain.route((0, 0), (0, 1)).cost for terrain in prepared] == pytest.approx([3.72, 3.72])
    for bridge in (prepared[0].bridge, lambda: lb.bridge(water, elevation=heights)):
        with pytest.raises(ValueError, match="elevation= is for route, distance and corridor"):
            bridge()


@pytest.mark.parametrize("options", [{"width": 2}, {"elevation": "self"}, {"backlink": True}], ids=str)
def test_dask_refuses_them(options):
    with pytest.raises(lb.NotDistributedError, match=next(iter(options))):
        lb.distance(da.zeros((4, 4), chunks=2), [(0, 0)], metric="distance", **options)


def test_the_examples_in_the_manual_hold():
    manual = (Path(__file__).parent.parent / "docs/width-and-slopes.md").read_text()
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "manual", None, 0))
    assert result.attempted > 5
    assert not result.failed


def test_a_break_of_a_width_is_the_cheapest_band_or_says_why_there_is_none(command):
    land, costs = command.grid([[1] * 8]), command.grid([[1, 1, 9, 2, 3, 9, 1, 1]], "costs.npy")
    question = ["cut", land, "--costs", costs, "--between", "0,0", "0,7", "--width"]
    assert command.ask(*question, 2, "-o", "break.json")["cells"] == [[0, 3], [0, 4]]
    assert command.ask("verify", land, "break.json")["valid"]
    assert "parts the places by 2 cells for 5" in command.run(*question, 2).stdout
    assert "less than 7 cells apart" in command.run(*question, 7, status=1).stdout


def test_a_break_of_width_one_leaves_no_corner(command):
    question = ["cut", command.grid([[1, 0, 0], [0, 1, 0], [0, 0, 1]]), "--between", "0,0", "2,2"]
    assert [command.ask(*question, *flags)["cost"] for flags in ([], ["--width", 1])] == [0, 1]
