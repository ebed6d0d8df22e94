"""`bridge` with a width, a budget or a greatest gap, and its corridors, through the command and Python."""

import csv
import json
import math
import pickle

import dask.array
import numpy as np
import pyogrio
import pytest

import landbridge as lb

VALLEY = "examples/valley.tif", "--land", "1", "--min-patch", "20ha", "--cost-table", "examples/valley_costs.csv"
STONES = [[1, 1, 0, 1, 0, 0, 1, 1, 0, 1, 1, 1]]
BANDS = np.tile([1, 1, 1, 0, 0, 1, 1, 0, 0, 0, 1], (6, 1))


def rows_of(command, *words):
    command.run("bridge", *words, "-o", "plan.csv")
    return list(csv.DictReader((command.folder / "plan.csv").read_text().splitlines()))


def test_a_row_is_a_link_unless_corridors_are_asked_for_or_there_is_a_limit(command):
    words = command.grid(STONES), "--min-patch", 2
    links = [("1", "1"), ("2", "2"), ("2 3", "1")]
    for flags in [(), ("--max-gap", 3, "--rows", "links")]:
        assert [(row["patches"], row["cost"]) for row in rows_of(command, *words, *flags)] == links
    for flags in [("--rows", "Corridors"), ("--max-gap", 3)]:
        found = [(row["patches"], row["cost"], row["length"], row["stage"]) for row in rows_of(command, *words, *flags)]
        assert found == [("1 2", "3", "3", ""), ("2 3", "1", "1", "")]
    assert "--rows" in command.refusal("bridge", *words, "--rows", "cells")


def test_a_length_follows_diagonals_and_a_wide_one_is_area_over_width(command):
    corners = command.grid(np.diag([1, 0, 0, 0, 1]))
    (row,) = rows_of(command, corners, "--neighbours", 8, "--rows", "corridors")
    assert float(row["length"]) == pytest.approx(3 * math.sqrt(2))
    assert [row["length"] for row in rows_of(command, command.grid(BANDS), "--width", 2)] == ["2", "3"]


def test_a_costed_plan_is_the_same_in_every_file_and_verifies(command):
    outputs = [word for kind in ("json", "gpkg", "html", "png") for word in ("-o", f"plan.{kind}")]
    rows = rows_of(command, *VALLEY, "--width", "90m", "--budget", 1500, *outputs)
    plan = json.loads((command.folder / "plan.json").read_text())
    assert len(rows) > 1 and plan["cost"] <= 1500 and plan["lower_bound"] is None
    for number, (row, stage) in enumerate(zip(rows, plan["stages"], strict=True), 1):
        assert (int(row["stage"]), float(row["cost_so_far"])) == (number, stage["cost"])
        assert float(row["gain_per_cost"]) == pytest.approx(stage["gain"] / float(row["cost"]))
        assert float(row["connected_area_m2"]) == pytest.approx(900 * stage["connected_area"])
        assert float(row["area_m2"]) == pytest.approx(90 * float(row["length"]))
    assert pyogrio.read_info(command.folder / "plan.gpkg")["features"] == len(rows)
    assert "in the order to build them" in (command.folder / "plan.html").read_text()
    assert command.ask("verify", VALLEY[0], "plan.json")["valid"]
    for change in ({"stages": plan["stages"][::-1]}, {"corridors": plan["corridors"][1:]}, {"lower_bound": 0}):
        (command.folder / "false.json").write_text(json.dumps(plan | change))
        assert not command.ask("verify", VALLEY[0], "false.json", status=1)["valid"]


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (("--width", 7), 1, "no strip 7 cells wide fits"),
        (("--width", 7, "--budget", 100), 0, "no strip 7 cells wide fits"),
        (("--budget", 1), 0, "a budget of 1 buys nothing: every corridor costs more"),
        (("--max-gap", 1), 0, "builds nothing"),
        (("--max-gap", 2), 0, "no path that costs 2 or less joins these groups"),
    ],
)
def test_what_cannot_be_built_is_an_answer(command, flags, status, words):
    assert words in command.run("bridge", command.grid(BANDS), *flags, "-o", "plan.html", status=status).stdout


@pytest.mark.parametrize("flag", ["--width", "--budget", "--max-gap"])
def test_explain_and_dask_refuse_a_limit_by_name(command, flag):
    assert flag in command.refusal("explain", "bridge", command.grid(BANDS), flag, 2)
    keyword = flag[2:].replace("-", "_")
    with pytest.raises(ValueError, match=keyword):
        lb.explain("bridge", BANDS, **{keyword: 2})
    with pytest.raises(ValueError, match=keyword):
        lb.bridge(dask.array.from_array(BANDS[:, :7], 4), **{keyword: 2})


def test_python_has_the_stages_and_a_pickle_keeps_them():
    plan = pickle.loads(pickle.dumps(lb.Terrain(BANDS, width=2).bridge(budget=5)))
    before, after = math.hypot(18, 12, 6), math.hypot(30, 6)
    assert (plan.lower_bound, plan.connected_area_before, plan.connected_area) == (None, before, after)
    ((patches, cost, area, gain, ratio, cells),) = plan.stages
    assert (patches, cost, area, cells.shape) == ([1, 2], 4, after, (4, 2))
    assert (gain, ratio) == pytest.approx((after - before, (after - before) / 4))
    whole = lb.bridge(STONES, min_patch=2)
    assert (whole.stages, whole.connected_area, [one.cost for one in whole.corridors]) == (None, None, [3, 1])


def test_a_free_stage_gains_without_end():
    assert lb.bridge([[1, 0, 1]], costs=np.zeros((1, 3)), budget=0).stages[0].gain_per_cost == math.inf
