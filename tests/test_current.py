"""The command `current`, against dense solves and sums by hand."""

import csv
import itertools
import json

import numpy as np
import pytest
from circuits import marked, read, rough, same, solve, write

COST = rough((7, 9), barriers=[(3, 4), (2, 4), (6, 0)])
CELLS = [(0, 0), (6, 8), (1, 7)]
AT = [word for row, col in CELLS for word in ("--at", f"{row},{col}")]
PAIR = ["--from", "0,0", "--to", "6,8"]


@pytest.fixture
def ask(command):
    """Gives the answer on `COST`, and its grid."""
    write(command.folder / "cost.tif", COST)

    def ask(*flags):
        answer = command.ask("current", "cost.tif", "--gis", *flags, "-o", "current.tif")
        current = read(command.folder / "current.tif")
        assert answer["max"] == pytest.approx(np.nanmax(current))
        assert 0 <= answer["residual"] < 1e-5
        return answer, current

    return ask


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ([], {}),
        (["--neighbours", 4, "--average", "resistance"], {"four": True, "by_resistance": True}),
        (["--short", "edge:north"], {"ties": [[(0, col) for col in range(9)]]}),
    ],
)
def test_one_pair(command, ask, flags, rules):
    answer, current = ask(*PAIR, *flags, "--voltage", "volts.asc")
    right, volts = solve(COST, {(0, 0): 1}, {(6, 8): 0}, **rules)
    assert answer["resistance"] == pytest.approx(volts[0, 0])
    same(current, right)
    same(read(command.folder / "volts.asc"), volts)


def test_all_pairs_with_their_matrix_and_table(command, ask):
    answer, current = ask(*AT, "--matrix", "matrix.npy", "-o", "pairs.csv")
    ohms, total = np.zeros((3, 3)), 0
    for i, j in itertools.combinations(range(3), 2):
        run, volts = solve(COST, {CELLS[i]: 1}, {CELLS[j]: 0})
        ohms[i, j] = ohms[j, i] = volts[CELLS[i]]
        total += run
    same(current, total)
    same(answer["resistances"], ohms)
    same(np.load(command.folder / "matrix.npy"), ohms)
    rows = list(csv.DictReader((command.folder / "pairs.csv").read_text().splitlines()))
    assert [(row["from_name"], row["to_name"]) for row in rows] == [("0,0", "6,8"), ("0,0", "1,7"), ("6,8", "1,7")]
    same([row["resistance"] for row in rows], ohms[np.triu_indices(3, 1)])


def test_one_to_all_and_all_to_one(ask):
    others = [[other for other in CELLS if other != cell] for cell in CELLS]
    runs = [solve(COST, {cell: 1}, dict.fromkeys(rest, 0)) for cell, rest in zip(CELLS, others, strict=True)]
    answer, current = ask(*AT, "--mode", "one-to-all")
    same(current, sum(run[0] for run in runs))
    same(answer["resistances"], [run[1][cell] for run, cell in zip(runs, CELLS, strict=True)])
    runs = [solve(COST, dict.fromkeys(rest, 1), {cell: 0}) for cell, rest in zip(CELLS, others, strict=True)]
    same(ask(*AT, "--mode", "All_To_One")[1], sum(run[0] for run in runs))


def test_patches_are_the_places_by_default(command):
    grid = command.grid([[1, 0, 0, 1, -1, 1]])
    answer = command.ask("current", grid, "-o", "current.npy")
    assert answer["resistances"] == [[0, pytest.approx(2), None], [pytest.approx(2), 0, None], [None, None, 0]]
    assert [place["name"] for place in answer["places"]] == ["patch:1", "patch:2", "patch:3"]
    assert np.load(command.folder / "current.npy")[0] == pytest.approx([1, 1, 1, 1, np.inf, 0])
    assert "patch:1 to patch:3: not joined" in command.run("current", grid).stdout


def test_a_pair_that_is_not_joined_has_no_solution(command):
    words = ["current", command.grid([[0, -1, 0]]), "--from", "0,0", "--to", "0,2", "-o", "answer.json"]
    assert command.ask(*words, status=1)["resistance"] is None
    assert command.ask("verify", "grid.npy", "answer.json")["valid"]


def test_sources_and_grounds(command, ask):
    amperes = {(0, 0): 2.5, (5, 5): -1}
    write(command.folder / "sources.tif", marked(COST.shape, amperes | {(3, 4): 7, (6, 8): 9}))
    answer, current = ask("--sources", "sources.tif", "--ground", "6,8", "--ground", "0,8", "--voltage", "volts.tif")
    right, volts = solve(COST, amperes, {(6, 8): 0, (0, 8): 0}, ties=[[(6, 8), (0, 8)]])
    assert answer["amperes"] == pytest.approx(1.5)
    same(current, right)
    same(read(command.folder / "volts.tif"), volts)


def test_slack_keeps_to_the_corridor(command, ask):
    command.run("corridor", "cost.tif", "--gis", *PAIR, "--slack", "40%", "-o", "corridor.tif")
    kept = np.isfinite(read(command.folder / "corridor.tif"))
    answer, current = ask(*PAIR, "--slack", "40%")
    assert answer["corridor_cells"] == kept.sum() < COST.size - 3
    same(current, solve(np.where(kept, COST, np.nan), {(0, 0): 1}, {(6, 8): 0})[0])


def test_a_moving_window(command, ask):
    """Two cells have any strength, so each is the one source of the other's window."""
    write(command.folder / "sources.tif", marked(COST.shape, {(4, 2): 2, (4, 4): 3}))
    flags = ["--sources", "sources.tif", "--radius", "70m", "--buffer", 0.6, "--potential", "even.tif"]
    answer, current = ask(*flags, "--normalized", "ratio.tif")
    total, even = np.where(np.isnan(COST), np.nan, np.zeros((2, *COST.shape)))
    for ground, source, amperes in [((4, 2), (4, 4), 2), ((4, 4), (4, 2), 3)]:
        down, across = abs(np.indices(COST.shape) - np.reshape(ground, (2, 1, 1)))
        disc, square = np.hypot(down, across) <= 3, np.maximum(down, across) <= 3
        total += np.nan_to_num(solve(np.where(disc, COST, np.nan), {source: amperes}, {ground: 0})[0])
        even += np.nan_to_num(solve(np.where(square, 1, np.nan), {source: amperes}, {ground: 0})[0])
    assert [answer[key] for key in ("windows", "radius", "block", "buffer")] == [2, 2, 1, 1]
    same(current, total)
    same(read(command.folder / "even.tif"), even)
    same(read(command.folder / "ratio.tif") * even, total)


@pytest.mark.parametrize(
    ("flags", "note"),
    [
        ("--radius 2 --block 5", "--radius reaches no cell outside"),
        ("--radius 9 --block 8", "no whole --block fits"),
        ("--from 0,0 --to 6,8 --metric cells", "--metric has no effect"),
    ],
)
def test_notes(command, flags, note):
    assert note in command.run("current", command.grid(COST), "--gis", *flags.split()).stderr


def test_the_pinch_point_is_the_gap_in_a_wall(command):
    cost = np.ones((21, 31))
    cost[:, 15], cost[6, 15] = np.nan, 1
    words = ["current", write(command.folder / "cost.tif", cost), "--gis", "--from", "10,0", "--to", "10,30"]
    assert "crowds most at 6,15, with 1 A" in command.run(*words, "-o", "points.geojson", "-o", "cells.csv").stdout
    first = json.loads((command.folder / "points.geojson").read_text())["features"][0]
    assert [first["geometry"]["type"], first["properties"]["row"], first["properties"]["col"]] == ["Point", 6, 15]
    assert len((command.folder / "cells.csv").read_text().splitlines()) == 1 + np.isfinite(cost).sum()


def test_a_short_needs_no_field_of_names(command, ask):
    write(command.folder / "lake.tif", marked(COST.shape, {(0, 0): 1, (6, 8): 1}))
    (command.folder / "points.txt").write_text("7 500015 3999985\n4 500255 3999805\n")
    answer, _ = ask("--at", "points.txt", "--name-field", "id", "--short", "lake.tif")
    assert answer["resistances"] == [[0, 0], [0, 0]]


def test_the_page_lists_pinch_points_and_resistances(make, visit):
    page = visit(make("current", COST, "--gis", *AT))
    assert all(words in page.content() for words in ("Pinch points", "Effective resistances", "greatest current"))


@pytest.mark.parametrize(
    ("flags", "key"),
    [
        ([*PAIR, "--short", "edge:north", "--average", "resistance"], "resistance"),
        ([*PAIR, "--slack", "40%"], "corridor_cells"),
        (AT, "resistances"),
        ([*AT, "--mode", "all-to-one"], "max"),
        (["--sources", "cost.tif", "--ground", "edge:east"], "amperes"),
        (["--radius", 3, "--block", 3, "--potential", "even.tif"], "windows"),
    ],
)
def test_verify(command, ask, flags, key):
    (command.folder / "saved").mkdir()
    answer, _ = ask(*flags, "-o", saved := command.folder / "saved/answer.json")
    assert "voltages" not in answer
    assert command.ask("verify", "cost.tif", saved)["valid"]
    # These two are what the sources give, whatever the ground costs.
    if key not in {"max", "amperes"}:
        write(command.folder / "changed.tif", COST * (1 + np.arange(9) % 2))
        assert not command.ask("verify", "changed.tif", saved, status=1)["valid"]
    forged = answer[key] + 1 if type(answer[key]) is int else np.multiply(answer[key], 1.001).tolist()
    saved.write_text(json.dumps(json.loads(saved.read_text()) | {key: forged}))
    assert command.ask("verify", "cost.tif", saved, status=1)["reason"]


@pytest.mark.parametrize(
    ("flags", "naming"),
    [
        ("", "--land"),
        ("--from 0,0", "--from needs --to"),
        ("--to 0,0", "--to needs --from"),
        ("--at 0,0", "--at gives only one"),
        ("--from 0,0 --to 1,1 --at 2,2", "--from asks for one pair, and --at"),
        ("--at 0,0 --at 1,1 --radius 2", "--radius for a moving window"),
        ("--ground 0,0 --sources grid.npy --radius 2", "--ground asks for"),
        ("--ground 0,0", "--ground needs --sources"),
        ("--sources grid.npy", "--ground"),
        ("--at 0,0 --at 1,1 --slack 3", "--slack is only for"),
        ("--at 0,0 --at 1,1 --voltage v.tif", "--voltage is only for"),
        ("--at 0,0 --at 1,1 --mode one-to-all --matrix m.npy", "--matrix is only for"),
        ("--at 0,0 --at 1,1 --mode sideways", "--mode is one of"),
        ("--from 0,0 --to 1,1 --mode pairs", "--mode is only for"),
        ("--from 0,0 --to 1,1 --block 3", "--block is only for"),
        ("--from 0,0 --to 1,1 --potential p.tif", "--potential is only for"),
        ("--from 0,0 --to 1,1 --voltage v.csv", "--voltage writes"),
        ("--from 0,0 --to 1,1 --neighbours 16", "--neighbours"),
        ("--radius 0.4", "--radius must"),
        ("--radius 2 --block 0", "--block must"),
        ("--radius 2 --buffer -1", "--buffer is"),
        ("--radius 2 --sources other.npy -o other.npy", "replace the input"),
        ("--radius 2 --max-memory 1kB", "--max-memory"),
    ],
)
def test_refusals(command, flags, naming):
    command.grid(COST, "other.npy")
    assert naming in command.refusal("current", command.grid(COST), "--gis", *flags.split())
