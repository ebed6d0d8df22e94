"""The package's questions and answers."""

import doctest
import json
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest
import rasterio
from rasterio.transform import Affine
from scipy import ndimage

import landbridge as lb

SHORES = np.array([[1, 0, 0, 1], [1, 0, 0, 1], [1, 1, 0, 1]], np.uint8)
UTM = {"transform": Affine(30, 0, 500_000, 0, -20, 4_000_000), "crs": 32617}


@pytest.mark.parametrize("neighbours", [4, 8])
def test_label_numbers_patches_as_scipy_does(neighbours):
    land = np.random.default_rng(1).random((700, 900)) < 0.5
    expected, count = ndimage.label(land, ndimage.generate_binary_structure(2, neighbours // 4))
    for threads in (None, 1, 3):
        labels, found = lb.label(land, neighbours=neighbours, threads=threads)
        assert (found, labels.dtype) == (count, np.uint32)
        assert np.array_equal(labels, expected)


def test_classic_problems():
    assert lb.min_planks([[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 1]]) == 4
    assert [lb.min_days(grid) for grid in ([[1, 1]], [[1]], [[1, 0, 1]])] == [2, 1, 0]
    assert lb.min_bridge_cells([[1, 0, -1], [0, 2, 0], [-1, 0, 2]], [0, 0], (2, 2)) == 1
    assert lb.min_bridge_cells([[0, -1], [-1, 1]], [0, 0], [1, 1]) == -1
    with pytest.raises(ValueError, match="two"):
        lb.min_planks([[1, 0, 1, 0, 1]])
    with pytest.raises(ValueError, match="off the grid"):
        lb.min_bridge_cells([[0]], (0, 0), (-1, 0))


@pytest.mark.parametrize(
    "ask",
    [
        lambda terrain: terrain.patches(),
        lambda terrain: terrain.bridge(),
        lambda terrain: terrain.route((0, 0), "edge:east"),
        lambda terrain: terrain.cut(),
        lambda terrain: terrain.cut(between=[(0, 0), (2, 1)]),
        lambda terrain: terrain.pinch(),
        lambda terrain: terrain.distance(SHORES == 1),
        lambda terrain: terrain.corridor("patch:1", "patch:2", slack="5%"),
    ],
)
def test_an_answer_has_its_json_keys_verifies_saves_and_pickles(ask, tmp_path):
    answer = ask(lb.Terrain(SHORES, **UTM))
    for key, value in answer.as_dict().items():
        if key not in {"question", "format_version", "links", "corridors", "interrupted"}:
            found = getattr(answer, key)
            assert (found.tolist() if isinstance(found, np.ndarray) else found) == value, key
    for extension in ("json", "csv", "geojson", "tif", "asc", "npy", "png", "html"):
        if not (isinstance(answer, lb.Surface) and extension == "geojson"):
            answer.save(tmp_path / f"answer.{extension}")
    assert (tmp_path / "answer.png").read_bytes() == answer._repr_png_()
    with rasterio.open(tmp_path / "answer.tif") as saved:
        assert (saved.transform, saved.crs.to_epsg()) == (UTM["transform"], UTM["crs"])
    assert lb.verify(SHORES, answer, transform=UTM["transform"])
    assert lb.verify(SHORES, tmp_path / "answer.json", transform=UTM["transform"])
    assert pickle.loads(pickle.dumps(answer)).as_dict() == answer.as_dict()


def test_bridge_lists_its_links():
    answer = lb.bridge(SHORES)
    assert (answer.cost, answer.cells.tolist(), answer.optimal, answer.groups) == (1, [[2, 2]], True, 1)
    assert [(link.patches, link.cost, link.cells.tolist()) for link in answer.links] == [([1, 2], 1, [[2, 2]])]
    assert lb.bridge([[1, -1, 1]]).apart == [[1], [2]]


def test_no_solution_is_none_with_no_cells():
    answer = lb.route([[1, -1, 1]], (0, 0), (0, 2))
    assert (answer.cost, answer.path.shape) == (None, (0, 2))
    answer = lb.cut([[1, 1]], between=[(0, 0), (0, 1)])
    assert (answer.cost, answer.cells.shape, answer.touching.tolist()) == (None, (0, 2), [[0, 0], [0, 1]])


def test_a_surface_is_saved_as_it_is_returned(tmp_path):
    answer = lb.distance([[1, 2, -1, 4]], [(0, 0), (0, 1)], costs="self", nearest=True)
    answer.save(tmp_path / "costs.npy")
    assert answer.cost.tolist() == np.load(tmp_path / "costs.npy").tolist() == [[1, 2, np.inf, np.inf]]
    assert answer.nearest.tolist() == [[1, 2, 0, 0]]


def test_verify_gives_its_reason_and_takes_the_costs_again():
    costs = np.full(SHORES.shape, 7)
    answer = lb.bridge(SHORES, costs=costs)
    assert lb.verify(SHORES, answer, costs=costs) == lb.Verdict(True, None)
    verdict = lb.verify(SHORES, answer, costs=costs + 1)
    assert not verdict
    assert "8" in verdict.reason
    with pytest.raises(ValueError, match="costs="):
        lb.verify(SHORES, answer)


def test_a_terrain_keeps_its_own_costs():
    costs = np.array([[1, 5, 1], [1, 1, 1]], np.uint8)
    terrain = lb.Terrain(costs, costs="self")
    costs[:] = 9
    assert [terrain.route((0, 0), (0, 2)).cost for _ in range(2)] == [5, 5]


def test_read_gives_values_and_place_and_save_spares_the_input(tmp_path):
    path = tmp_path / "map.tif"
    with rasterio.open(path, "w", "GTiff", 3, 1, 1, dtype="uint8", nodata=9, **UTM) as file:
        file.write(np.array([[1, 9, 1]], np.uint8), 1)
    raster = lb.read(path)
    assert (raster.shape, raster.epsg, raster.transform) == ((1, 3), 32617, UTM["transform"].to_gdal())
    assert (raster.values.tolist(), np.asarray(raster).tolist()) == ([[1, None, 1]], [[1, 9, 1]])
    answer = lb.bridge(raster, at=["xy:500010,3999990", (0, 2)])
    assert answer.groups == lb.bridge(path).groups == 2
    before = path.read_bytes()
    with pytest.raises(ValueError, match="input"):
        answer.save(path)
    assert path.read_bytes() == before


def test_the_package_runs_the_command():
    words = [sys.executable, "-m", "landbridge", "bridge", "-", "--json"]
    done = subprocess.run(words, input="[[1, -1, 1]]", capture_output=True, text=True, check=False)
    assert (done.returncode, json.loads(done.stdout)["groups"]) == (1, 2)


def test_the_examples_in_docstrings_hold():
    modules = [module for name, module in sys.modules.items() if re.fullmatch(r"landbridge(\._\w+)?", name)]
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)


def test_the_stubs_match_the_native_module(tmp_path):
    words = [sys.executable, "-m", "mypy.stubtest", "landbridge._native"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


def test_a_refusal_names_a_keyword_that_settles_it_and_the_answer_keeps_it(command):
    grid, table, saved = (command.folder / name for name in ("grid.csv", "table.csv", "saved.json"))
    grid.write_text("0,1,2\n5,7,5\n")
    table.write_text("class,lynx,otter\n5,1,2\n7,1,30\n")
    with pytest.raises(ValueError, match="use header=True or header=False"):
        lb.route(grid, (0, 0), (0, 2), cost_table=table)
    for given, options in ((grid, {"header": True}), (lb.read(grid, header=True), {})):
        answer = lb.route(given, (0, 0), (0, 2), cost_table=table, table_columns="class,otter", **options)
        answer.save(saved)
        assert answer.cost == 34
        assert lb.verify(grid, saved)
        assert command.ask("verify", grid, saved)["valid"]
    with pytest.raises(ValueError, match="none is given"):
        lb.label([[0, 1]], header=True)


def test_an_answer_never_replaces_the_file_of_a_place(tmp_path):
    den = tmp_path / "den.geojson"
    den.write_text('{"type": "Point", "coordinates": [0.5, 0.5]}')
    answer = lb.route([[0, 0]], den, (0, 1), transform=(0, 1, 0, 1, 0, -1), crs="EPSG:4326")
    with pytest.raises(ValueError, match="replace the input"):
        answer.save(den)
