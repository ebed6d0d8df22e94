"""Notes, and how each front end spells the options that a message names."""

import re
import warnings

import dask.array as da
import numpy as np
import pytest

import landbridge as lb

FENCE = [[1, 1, -1, -1], [-1, -1, 1, 1]]
STRIP = [[1, 1, 1, 1]]


def notes(command, *words):
    return command.run(*words).stderr.splitlines()


def warned(ask):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        ask()
    assert all(warning.filename == __file__ for warning in caught)
    return [str(warning.message) for warning in caught]


@pytest.mark.parametrize(
    ("words", "note"),
    [
        ("cut --between 0,0 0,3 --metric distance", "--metric has no effect on cut"),
        ("cut --between 0,0 0,3 --min-patch 2", "--min-patch has no effect on cut"),
        ("pinch --neighbours 8 --corners avoid", "--corners has no effect on pinch"),
        ("patches --costs grid.npy", "--costs has no effect on patches"),
        ("patches --jump-range 2", "--jump-range has no effect on patches"),
        ("bridge --corners avoid", "--corners has no effect with 4 neighbours, as no step is diagonal"),
        ("route --from 0,0 --to 0,3 --max-jumps 1", "--max-jumps has no effect without portals or shortcuts"),
        ("route --from 0,0 --to 0,3 --table-columns a,b", "--table-columns has no effect without --cost-table"),
        ("route --from patch:1 --to 0,3 --min-patch 2", None),
        ("route --from 0,0 --to 0,3 --metric distance --neighbours 8 --corners avoid", None),
        ("cut --between 0,0 0,3 --costs grid.npy", None),
    ],
)
def test_an_option_without_effect(command, words, note):
    question, *flags = words.split()
    assert notes(command, question, command.grid(STRIP), *flags) == ([f"landbridge: note: {note}"] if note else [])


def test_a_join_through_a_shut_corner(command):
    question = ["bridge", command.grid(FENCE), "--neighbours", 8]
    [note] = notes(command, *question)
    assert "0,1 and 1,2" in note and "--corners squeeze" in note
    assert notes(command, *question, "--corners", "squeeze") == []


def test_a_cut_that_leaks_at_a_corner(command):
    question = ["cut", command.grid([[1, 1, 0], [0, 0, 1]]), "--between", "0,0", "1,2"]
    [note] = notes(command, *question)
    assert "--neighbours 8" in note
    assert notes(command, *question, "--neighbours", 8) == []


def test_a_place_on_barriers(command):
    done = command.run("cut", command.grid([[-1, 1, 1]]), "--between", "0,0", "0,2")
    assert "0,0 lies wholly on barriers" in done.stderr and "0,2" not in done.stderr
    assert "cost 0: 0,0 is a barrier" in done.stdout and "already apart" not in done.stdout


def test_long_lists_of_places_say_what_they_leave_out(command):
    sources = [word for col in range(13) for word in ("--from", f"value:{col + 2}")]
    done = command.run("distance", command.grid([range(2, 16)]), "--costs", "self", "--barrier", "2-13", *sources)
    assert "and 3 more places" in done.stdout
    assert done.stderr.count("lies wholly") == 10 and "2 more places" in done.stderr


@pytest.mark.parametrize("form", [np.array, lambda rows: da.from_array(np.array(rows), 2)], ids=["numpy", "dask"])
def test_notes_are_warnings_at_the_callers_line(form):
    grid = form([[-1, 0, 0, 0], [0, 0, 0, 1]])
    assert warned(lambda: lb.distance(grid, [(0, 0), (1, 3)], jump_range=1)) == [
        "jump_range= has no effect without portals",
        "0,0 lies wholly on barriers or nodata, so no path starts or ends there",
    ]
    assert warned(lambda: lb.label(grid, metric="distance")) == ["metric= has no effect on patches"]
    assert warned(lambda: lb.route(grid, "edge:west", (1, 3))) == []
    costs = form([[1, 2, 3, 4], [1, 2, 3, 4]])
    assert warned(lambda: lb.label(grid, costs=costs)) == ["costs= has no effect on patches"]
    assert warned(lambda: lb.route(grid, (1, 0), (1, 3), costs=costs, conductance=True)) == []


def test_a_bridge_over_portals_refuses_a_limit_on_jumps():
    with pytest.raises(ValueError, match="max_jumps="):
        lb.bridge([[1, 2, 0, 2, 1]], portals=2, max_jumps=0)
    assert warned(lambda: lb.bridge([[1, 0, 1]], max_jumps=0)) == ["max_jumps= has no effect on bridge"]


@pytest.mark.parametrize(
    ("ask", "spelled"),
    [
        (lambda: lb.bridge([[7]]), 'portals=, costs="self" or cost_table='),
        (lambda: lb.bridge(STRIP, neighbours=16), 'metric="distance"'),
        (lambda: lb.bridge(STRIP, min_patch="1ha"), "min_patch= is an area"),
        (lambda: lb.cut(STRIP, neighbours=8), "(between=)"),
        (lambda: lb.pinch(STRIP, impact=False, top=1), "impact=False"),
        (lambda: lb.distance(STRIP, (0, 0), max_jumps=1), "(max_jumps=)"),
        (lambda: lb.distance(STRIP, (0, 0), max_memory=1), "(max_memory=)"),
        (lambda: lb.corridor(STRIP, (0, 0), (0, 1), slack="wide"), "slack= is a cost"),
        (lambda: lb.route(STRIP, "lonlat:1,1", (0, 0), transform=(0, 1, 0, 0, 0, -1)), "name it with crs="),
        (lambda: lb.route(STRIP, "den.geojson", (0, 0), transform=(0, 1, 0, 0, 0, -1)), "name it with crs="),
        (lambda: lb.bridge(STRIP, transform=(0, 1, 0, 0, 0, -1)).save("out.geojson"), "name it with crs="),
        (lambda: lb.read("counted.csv"), "header=True or header=False"),
        (lambda: lb.bridge(STRIP, cost_table="blank.csv"), 'blanks="missing"'),
        (lambda: lb.verify(STRIP, {"cost": 1}), 'save("answer.json")'),
    ],
)
def test_a_python_message_names_keywords_and_no_flag(ask, spelled, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "den.geojson").write_text('{"type": "Point", "coordinates": [1, 1]}')
    (tmp_path / "counted.csv").write_text("0,1,2,3\n5,5,5,5\n")
    (tmp_path / "blank.csv").write_text("value,cost\n0,2\n2,3\n1,\n")
    with pytest.raises((ValueError, MemoryError), match=re.escape(spelled)) as raised:
        ask()
    assert "--" not in str(raised.value)


def test_a_users_text_is_never_respelled():
    with pytest.raises(ValueError, match="'a --land b' is not a place"):
        lb.route(STRIP, "a --land b", (0, 0))


def test_every_shared_flag_is_a_keyword(command):
    flags = set(re.findall(r"^ +(?:-\w, )?--([a-z-]+)", command.run("route", "--help").stdout, re.MULTILINE))
    of_the_command = {"from", "to", "pairs", "budget", "output", "json", "help"}
    of_python = {"nodata", "transform", "neighbors"}
    assert {flag.replace("-", "_") for flag in flags - of_the_command} == set(lb.Options.__annotations__) - of_python
