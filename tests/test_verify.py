"""`verify` says what it checked, and what it checked cannot be changed unnoticed."""

import json

import numpy as np
import pytest

import landbridge as lb

GRID = [[1, 1, 1, 0, 1, -1, 1], [0, 0, 1, 0, 0, -1, 0], [0, 0, 1, 1, 0, -1, 0], [1, 0, 0, 1, 0, -1, 1]]
QUESTIONS = {
    "bridge": ("interrupted places slips spanning_tree", True),
    "bridge --budget 1": ("interrupted optimal places slips spanning_tree", False),
    "route --from 3,0 --to 0,4": ("places slips", True),
    "route --from 3,0 --to 0,4 --budget 3": ("places slips", False),
    "route --from 2,0 --to 0,3 --width 2": ("places slips", False),
    "cut --between 0,0 3,3": ("places touching", True),
    "pinch --min-cut-off 2": ("places", None),
    "network --threshold 2": ("nodes places", None),
    "current --from 3,0 --to 0,4": ("places residual", None),
    "terrain": ("places", None),
}


def verdict(command, answer, grid=GRID):
    (command.folder / "claimed.json").write_text(json.dumps(answer))
    words = ["verify", command.grid(grid, "claimed.npy"), "claimed.json"]
    return command.ask(*words, status=0 if lb.verify(grid, answer) else 1)


def saved(command, question, grid=GRID):
    name, *options = question.split()
    command.run(name, command.grid(grid), *options, "-o", "saved.json", status=int(question == "bridge"))
    return json.loads((command.folder / "saved.json").read_text())


@pytest.mark.parametrize("question", QUESTIONS)
def test_each_key_is_listed_and_a_checked_one_cannot_be_changed(command, question):
    answer = saved(command, question)
    found, (unchecked, proven_best) = verdict(command, answer), QUESTIONS[question]
    assert found["valid"] and found["proven_best"] is proven_best
    assert sorted(found["checked"] + found["unchecked"]) == sorted(answer.keys() - {"question", "format_version"})
    assert found["unchecked"] == unchecked.split()
    for key in found["checked"]:
        if type(value := answer[key]) in (int, float, list) and value != []:
            assert not verdict(command, answer | {key: value[:-1] if type(value) is list else value + 1})["valid"], key


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("route --from 0,0 --to 0,2", "the route costs 6, and there is one that costs 5"),
        ("bridge --at 0,0 --at 0,2", "the lower bound is 6, and there is a join that costs 5"),
    ],
)
def test_a_path_that_is_no_longer_the_cheapest_is_refuted(command, question, reason):
    answer = saved(command, f"{question} --costs self", [[1, 4, 1], [9, 9, 9]])
    assert verdict(command, answer, [[1, 4, 1], [1, 1, 1]])["reason"] == reason


def test_a_cut_that_is_no_longer_the_cheapest_is_refuted(command):
    answer = saved(command, "cut --land 1-9 --costs self --between 0,0 0,3", [[1, 4, 9, 1]])
    assert verdict(command, answer, [[1, 4, 3, 1]])["reason"] == "the cut costs 4, and there is one that costs 3"


def test_a_bound_on_many_patches_is_checked_and_a_higher_one_is_said_not_to_be(command):
    specks = (np.random.default_rng(1).random((120, 120)) < 0.03).astype(np.uint8)
    answer = saved(command, "bridge --effort 1", specks)
    assert not answer["optimal"] and "lower_bound" in lb.verify(specks, answer).checked
    found = verdict(command, answer | {"lower_bound": answer["cost"], "optimal": True}, specks)
    assert {"lower_bound", "optimal"} <= set(found["unchecked"]) and not found["proven_best"]
    lines = command.run("verify", "claimed.npy", "claimed.json").stdout.splitlines()
    assert lines[:2] == ["valid", "proven the best: no"] and "lower_bound, optimal" in lines[3]
