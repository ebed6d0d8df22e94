"""What other programs build on: the command's description of itself, and running under a supervisor."""

import os
import re
import subprocess
from json import loads

import numpy as np
import pytest

ENDS = ["--from", "0,0", "--to", "0,3"]
ASKED = {
    "patches": [[]],
    "bridge": [["--budget", 5]],
    "route": [ENDS],
    "cut": [[]],
    "pinch": [[]],
    "distance": [ENDS[:2]],
    "corridor": [ENDS],
    "network": [["--threshold", 5, "--dispersal", 5]],
    "current": [ENDS, ["--radius", 2], ["--sources", "grid.npy", "--ground", "0,1"]],
    "terrain": [[]],
}
SUPERVISED = os.environ | {"LANDBRIDGE_SUPERVISED": "1"}


def described(command):
    return {question["name"]: question for question in loads(command.run("describe").stdout)["questions"]}


@pytest.mark.parametrize("name", ASKED)
def test_the_flags_are_those_of_the_help_and_the_figures_those_of_the_answer(command, name):
    questions = described(command)
    assert list(questions) == list(ASKED)
    in_help = set(re.findall(r"^ {2,6}(?:-\w, )?--([a-z-]+)", command.run(name, "-h").stdout, re.MULTILINE))
    assert {flag["name"] for flag in questions[name]["flags"]} == in_help - {"help"}

    grid = command.grid([[1, 0, 0, 1]])
    answers = [command.ask(name, grid, *flags) for flags in ASKED[name]]
    single = {key for answer in answers for key, value in answer.items() if isinstance(value, int | float)}
    figures = {figure["key"] for figure in questions[name]["figures"]}
    assert single <= figures <= {key for answer in answers for key in answer}


def test_what_flags_take(command):
    flags = {flag["name"]: flag for question in described(command).values() for flag in question["flags"]}
    right = {"gis": ["switch"], "top": ["integer"], "budget": ["number"], "width": ["text"], "nodes": ["output"]}
    right |= {"burn": ["source", "text"], "between": ["place", "place"], "clip": ["source_or_box"]}
    right |= {"costs": ["raster_or_self"], "sources": ["raster"], "cost-table": ["table"]}
    assert {name: flags[name]["takes"] for name in right} == right
    assert [flags[name]["choices"] for name in ("brush", "header", "weight")] == [["disc", "square"], ["yes", "no"], []]
    assert flags["matrix"]["extensions"] == ["csv", "npy"]
    assert (flags["at"]["repeats"], flags["between"]["repeats"]) == (True, False)


def test_a_supervisor_reads_progress_and_cancels_by_closing_the_input(command):
    words = command.words("distance", command.grid(np.zeros((3000, 3000), np.uint8)), "--from", "0,0", "-o", "all.csv")
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(words, cwd=command.folder, env=SUPERVISED, text=True, **pipes) as running:
        for line in running.stderr:
            assert re.fullmatch(r"progress: \d+% [a-z ]+\n", line)
            if "writing" in line:
                break
        running.stdin.close()
        assert running.wait(60) == 130
    assert sorted(path.name for path in command.folder.iterdir()) == ["examples", "grid.npy"]
