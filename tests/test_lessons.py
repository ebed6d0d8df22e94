"""`explain`, in the command and in Python."""

import html
import re

import numpy as np
import pytest

import landbridge as lb

PORTALS = [[1, 0, -1], [0, 2, 0], [-1, 0, 2]]


def questions(rng):
    """A grid, with the arguments and options of a question about it."""
    shape = rng.integers(3, 8, 2)
    first, last, corner = (0, 0), (shape[0] - 1, shape[1] - 1), (shape[0] - 1, 0)
    magic, land = rng.choice([-1, 0, 1, 2, 3], shape, p=[0.1, 0.6, 0.2, 0.05, 0.05]), rng.random(shape) < 0.85
    costs = {"costs": rng.integers(0, 9, shape)} if rng.random() < 0.5 else {}
    magic[first] = magic[last] = magic[corner] = 0
    yield "route", magic, [first, last], {"portals": "2-9", **costs}
    yield "route", magic, [first, last], {"portals": "2-9", "max_jumps": 1, "jump_range": 4, **costs}
    yield "bridge", magic, [[first, last]], {"portals": "2-9", **costs}
    yield "bridge", magic, [[first, last, corner]], {"portals": "2-9", **costs}
    yield "cut", land, [], {}
    yield "cut", land, [["edge:west", "edge:east"]], {"neighbours": 8, **costs}


@pytest.mark.parametrize("method", ["plain", "fast"])
def test_a_lesson_ends_in_the_answer_of_its_question(method):
    rng = np.random.default_rng(1)
    for _ in range(30):
        for name, grid, arguments, options in questions(rng):
            lesson = lb.explain(name, grid, *arguments, method=method, **options)
            answer = getattr(lb, name)(grid, *arguments, **options)
            assert lesson.answer.cost == answer.cost
            assert lesson.answer.as_dict() == answer.as_dict() or method == "plain"
            assert lb.verify(grid, lesson.answer, costs=options.get("costs")).valid
            assert all(step.text.endswith(".") and 1 <= step.line <= len(lesson.pseudocode) for step in lesson.steps)
            assert not re.search(r"\barcs?\b", str(lesson)) and lesson.time.count("O(") and lesson.space.count("O(")


def test_python_tells_the_lesson_of_the_command(command):
    lesson = lb.explain("route", PORTALS, (0, 0), (2, 2), portals="2-9", method="plain")
    flags = ["--portals", "2-9", "--from", "0,0", "--to", "2,2", "--method", "plain"]
    told = command.ask("explain", "route", command.grid(PORTALS), *flags)
    assert (lesson.method, lesson.idea, lesson.pseudocode) == ("0-1 BFS", told["idea"], told["pseudocode"])
    assert [step.text for step in lesson.steps] == [step["text"] for step in told["steps"]]
    assert lesson.steps[2].waiting == [((0, 1), 1), ((1, 0), 1)]
    assert told["steps"][2]["waiting"] == [{"cell": [0, 1], "cost": 1}, {"cell": [1, 0], "cost": 1}]


def test_a_lesson_shows_its_page_in_a_notebook_and_its_answer_saves_a_report(tmp_path):
    lesson = lb.explain("bridge", [[1, 0, 1]])
    page = html.unescape(re.fullmatch(r'<iframe [^>]*srcdoc="([^"]*)"></iframe>', lesson._repr_html_())[1])
    lesson.save(tmp_path / "steps.html")
    lesson.answer.save(tmp_path / "report.html")
    steps, report = ((tmp_path / name).read_text() for name in ("steps.html", "report.html"))
    assert [lesson.steps[0].text in text for text in (page, steps, report)] == [True, True, False]


@pytest.mark.parametrize(
    ("arguments", "keywords", "naming"),
    [
        (["pinch", [[1]]], {}, "'pinch'"),
        (["cut", [[1]]], {"method": "slow"}, "'slow'"),
        (["route", [[1]], (0, 0)], {}, "a start and a target"),
        (["route", [[1]], (0, 0), (0, 0)], {"at": [(0, 0)]}, "takes no at="),
        (["cut", [[1, 1, 1]], (0, 0), (0, 2)], {}, "as between="),
        (["cut", np.ones((200, 200)), [(0, 0), (9, 9)]], {"method": "plain"}, "too long"),
    ],
)
def test_a_lesson_that_makes_no_sense_is_refused(arguments, keywords, naming):
    with pytest.raises(ValueError, match=naming):
        lb.explain(*arguments, **keywords)
