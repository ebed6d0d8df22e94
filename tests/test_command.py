"""The command's flags, places, words and files."""

import csv
import json

import numpy as np
import pytest
import rasterio
from rasterio.transform import Affine


def geotiff(command, rows, name="grid.tif", west=500_000, down=-30, **profile):
    rows = np.asarray(rows, profile.pop("dtype", np.int32))
    place = {"crs": "EPSG:32617", "transform": Affine(30, 0, west, 0, down, 4_000_000)}
    with rasterio.open(
        command.folder / name, "w", "GTiff", *rows.shape[::-1], 1, dtype=rows.dtype, **place, **profile
    ) as out:
        out.write(rows, 1)
    return name


def table(command, *arguments):
    command.run(*arguments, "-o", "table.csv")
    return list(csv.DictReader((command.folder / "table.csv").read_text().splitlines()))


def test_standard_input(command):
    assert command.ask("bridge", "-", input="[[1,0,0,1]]")["cells"] == [[0, 1], [0, 2]]


@pytest.mark.parametrize("typed", ["0,2", " 0, 2", "[0,2]", "(0; 2)", "0 2", "PATCH:2", "value:7", "Edge:East"])
def test_one_place_typed_many_ways(command, typed):
    answer = command.ask("route", command.grid([[1, 0, 7]]), "--land", 1, "--land", 7, "--from", "0,0", "--to", typed)
    assert (answer["cost"], answer["places"][1]["cell"]) == (1, [0, 2])


@pytest.mark.parametrize(
    ("flags", "naming"),
    [
        (["--to", "-1,0"], "-1,0 is off the grid, whose cells go from 0,0 to 0,2"),
        (["--to", "0,3"], "0,3 is off the grid"),
        (["--to", "patch:3"], "from 1 to 2"),
        (["--to", "value:9"], "no cell holds"),
        (["--to", "edge:up"], "north, south, east and west"),
        (["--to", "xy:1,2"], "needs map coordinates"),
        (["--to", "home"], "'home' is not a place"),
        ([], "route needs --to"),
        (["--to", "0,2", "--land", "forest"], "--land: 'forest'"),
        (["--to", "0,2", "--neighbours", "6"], "4, 8 or 16"),
        (["--to", "0,2", "--neighbours", "16"], "--metric distance"),
        (["--to", "0,2", "--min-patch", "5 furlongs"], "5 furlongs"),
        (["--to", "0,2", "--min-patch", "5ha"], "size of this grid's cells is not known"),
    ],
)
def test_a_wrong_flag_is_named(command, flags, naming):
    assert naming in command.refusal("route", command.grid([[1, 0, 1]]), "--from", "0,0", *flags)


def test_north_is_the_last_row_of_a_south_up_grid(command):
    answer = command.ask("route", geotiff(command, [[0], [0]], down=30), "--from", "edge:north", "--to", "edge:south")
    assert answer["path"] == [[1, 0], [0, 0]]


@pytest.mark.parametrize(("least", "count"), [("2", 2), ("0.18ha", 2), ("0.19 HA", 1), ("0.0027km2", 1), ("2701m2", 0)])
def test_min_patch_in_cells_or_area(command, least, count):
    assert (
        command.ask("patches", geotiff(command, [[1, 0, 1, 1, 0, 1, 1, 1]]), "--min-patch", least)["patches"] == count
    )


def test_patches_left_apart_are_listed_by_group(command):
    grid = command.grid([[1, 0, 1, -1, 1]])
    assert command.ask("bridge", grid, status=1)["apart"] == [[1, 2], [3]]
    assert "group 1: patch 1, 2\n  group 2: patch 3" in command.run("bridge", grid, status=1).stdout


def test_links_as_a_table(command):
    rows = table(command, "bridge", geotiff(command, [[1, 0, 0, 1, 0, 1]]))
    shown = [[row[key] for key in ("patches", "cost", "area_m2", "x", "cell_list")] for row in rows]
    assert shown == [["1 2", "2", "1800", "500060", "0,1 0,2"], ["2 3", "1", "900", "500135", "0,4"]]


def test_pinch_filters_and_necks(command):
    grid = command.grid([[1] * 7])
    assert [len(command.ask("pinch", grid, *flag)["pinches"]) for flag in (["--top", 2], ["--min-cut-off", 2])] == [
        2,
        3,
    ]
    assert command.run("pinch", grid).stdout.endswith(
        "5 pinch cells\n  cell 0,3 cuts off 3 cells, in a neck of 5 cells\n"
    )
    command.run("pinch", grid, "-o", "out.npy")
    assert np.load(command.folder / "out.npy").tolist() == [[0, 1, 2, 3, 2, 1, 0]]


def test_places_that_touch_have_no_cut(command):
    done = command.run("cut", command.grid([[1, 1]]), "--between", "0,0", "0,1", status=1)
    assert "touch at 0,0 and 0,1" in done.stdout


def test_a_slip_through_a_road_is_told(command):
    question = [
        "route",
        command.grid([[1, 50], [50, 1]]),
        "--costs",
        "self",
        "--neighbours",
        8,
        "--from",
        "0,0",
        "--to",
        "1,1",
    ]
    assert command.ask(*question)["slips"] == [{"from": [0, 0], "to": [1, 1], "avoided": 50}]
    assert "1 step slips" in command.run(*question).stdout


def test_many_routes_keep_their_order(command):
    (command.folder / "pairs.csv").write_text("".join(f"0,0,0,{col}\n" for col in (3, 0, 5, 2, 1)))
    answer = command.ask("route", command.grid([[0, 0, 0, 0, -1, 0]]), "--pairs", "pairs.csv", "--threads", 2, status=1)
    assert [route["cost"] for route in answer["routes"]] == [4, 1, None, 3, 2]


def test_threads_change_nothing(command):
    question = [
        "bridge",
        "examples/valley.tif",
        "--land",
        "41-43",
        "--cost-table",
        "examples/valley_costs.csv",
        "--effort",
        1,
    ]
    assert len({command.run(*question, "--json", "--threads", threads).stdout for threads in (1, 2, 7)}) == 1


def test_faults_met_in_other_tools(command):
    ends = ["--from", "0,0", "--to", "0,2"]
    assert "cell 0,0 has the negative cost -5" in command.refusal(
        "route", command.grid([[-5, 1, 1]]), "--costs", "self", *ends
    )

    holed = geotiff(command, [[1, 1, 0, 1]], dtype=np.uint8, nodata=0)
    command.run("distance", holed, "--costs", "self", "--metric", "distance", "--from", "0,0", "-o", "out.tif")
    with rasterio.open(command.folder / "out.tif") as out:
        assert out.nodata != 0
        assert out.read(1, masked=True).tolist() == [[0, 30, None, None]]

    path = command.ask("route", command.grid(np.ones((5, 9))), "--from", "2,0", "--to", "2,8")["path"]
    assert path == [[2, col] for col in range(9)]

    assert command.ask("patches", command.grid(np.kron(np.ones((300, 300)), [[1, 0], [0, 0]])))["patches"] == 90_000
    costly = command.run(
        "route", command.grid([[2_000_000_001] * 5]), "--costs", "self", "--from", "0,0", "--to", "0,4", "--json"
    )
    assert '"cost":10000000005,' in costly.stdout

    grid = geotiff(command, [[1, 0, 1]])
    message = command.refusal("route", grid, "--from", "xy:499999.9,3999985", "--to", "0,2")
    assert all(number in message for number in ("499999.9", "500000", "500090"))
    message = command.refusal("bridge", grid, "--costs", geotiff(command, [[1, 1, 1, 1]], "wider.tif"))
    assert all(size in message for size in ("3 columns", "4 columns"))
    message = command.refusal("bridge", grid, "--costs", geotiff(command, [[1, 1, 1]], "shifted.tif", west=500_030))
    assert all(west in message for west in ("500000", "500030"))

    (command.folder / "table.csv").write_text("1,1\n")
    assert "the value 77" in command.refusal("route", command.grid([[1, 77, 1]]), "--cost-table", "table.csv", *ends)


def test_a_corridor_goes_straight_to_pinch_and_cut(command):
    costs = geotiff(command, [[1, 1, 9, 1, 1], [1, 1, 1, 1, 1], [1, 1, 9, 1, 1]])
    for name in ("corridor.tif", "corridor.asc", "corridor.npy"):
        command.run("corridor", costs, "--costs", "self", "--from", "1,0", "--to", "1,4", "--slack", 2, "-o", name)
        land = [] if name.endswith(".tif") else ["--land", ">=0"]
        assert command.ask("pinch", name, *land)["pinches"][0] == {"cell": [1, 2], "cut_off": 6}
        assert command.ask("cut", name, *land, "--between", "1,0", "1,4", "--buffer", 1)["cells"] == [[1, 2]]


def test_info_as_a_file(command):
    command.run("info", command.grid([[-1.0, np.nan, 2.5]]), "-o", "info.json", "-o", "info.png")
    facts = json.loads((command.folder / "info.json").read_text())
    assert [facts[key] for key in ("valid_cells", "min", "max", "sum", "transform")] == [2, -1, 2.5, 1.5, None]


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell"])
def test_completions_know_the_flags(command, shell):
    assert "cost-table" in command.run("completions", shell).stdout


def test_mistakes_with_a_cost_table_name_the_flag(command):
    valley, table = "examples/valley.tif", "examples/valley_costs.csv"
    assert "--cost-table" in command.refusal("bridge", valley, "--land", 1, "--costs", table)
    assert "--costs" in command.refusal("bridge", valley, "--land", 1, "--cost-table", valley)
    assert "--land" in command.run("bridge", valley, "--cost-table", table).stdout


def test_the_tutorials_plan_costs_the_same_on_every_system(command):
    study = ["--gis", "--land", 1, "--min-patch", "20ha", "--cost-table", "examples/valley_planting.csv"]
    plan = command.ask("bridge", "examples/valley.tif", *study, "--width", "90m", "--budget", 250_000, "-o", "a.json")
    assert plan["cost"] == 233_800
    assert command.ask("verify", "examples/valley.tif", "a.json")["valid"]
