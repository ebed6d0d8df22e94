"""Edits, `connected`, flow fields and shortcuts, from Python and the command."""

import numpy as np
import pytest

import landbridge as lb

RULES = [
    ({}, [-1, 0, 1]),
    ({"neighbours": 8, "corners": "avoid", "metric": "distance"}, [-1, 0, 0, 0]),
    ({"costs": "self", "neighbours": 8}, [-1, 1, 2.5, 300]),
    ({"land": 7, "costs": {2: 5, 3: 1, 4: "barrier"}}, [2, 3, 4, 7]),
    ({"portals": "2-3", "max_jumps": 1}, [-1, -1, 0, 0, 0, 0, 2, 3]),
    ({"width": 2, "brush": "square", "metric": "distance"}, [-1, *[0] * 9]),
    ({"shortcuts": [((0, 0), (7, 7), 1.5), ((8, 1), (2, 2), 0)]}, [-1, 0]),
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("rules", "values"), RULES)
def test_after_any_edits_answers_are_a_fresh_terrains(rules, values):
    random = np.random.default_rng(1)
    given = random.choice(values, (9, 11))
    grid, before, level = given.copy(), given.copy(), lb.Terrain(given, **rules)
    for _ in range(40):
        cells = random.random(grid.shape) < random.choice([0.01, 0.2])
        grid[cells] = value = random.choice(values)
        level.set(cells if random.random() < 0.5 else np.argwhere(cells), value)
        start, target = (tuple(random.integers(grid.shape).tolist()) for _ in range(2))
        fresh = lb.route(grid, start, target, **rules)
        assert level.route(start, target).cost == fresh.cost
        assert level.connected(start, target) == (fresh.cost is not None)
        assert np.array_equal(level.terrain().cost, lb.terrain(grid, **rules).cost)
    assert np.array_equal(given, before)


@pytest.mark.parametrize(
    ("cells", "value"), [([(0, 1), (0, 9)], -1), ([(0, 1)], 5), ([(0, 1)], "wall"), ([(0.5, 1)], -1)]
)
def test_a_bad_edit_changes_nothing(cells, value):
    level = lb.Terrain([[0, 0, 0]])
    with pytest.raises(ValueError, match=r"\w"):
        level.set(cells, value)
    assert level.route((0, 0), (0, 2)).cost == 3


def test_an_earlier_answer_keeps_its_map():
    level = lb.Terrain([[1, 0, 1]])
    level.set([(0, 2)], 1)
    answer = level.route((0, 0), (0, 2))
    picture = answer._repr_png_()
    level.set([(0, 1)], -1)
    assert answer._repr_png_() == picture


def test_path_from_follows_the_backlinks_and_any_jump():
    field = lb.distance([[0, 0, -1, 0, -1, 0]], (0, 0), backlink=True, shortcuts=[((0, 1), (0, 3), 2)])
    assert field.backlink.tolist() == [[0, 5, 255, 17, 255, 255]]
    assert field.path_from((0, 3)).tolist() == [[0, 3], [0, 1], [0, 0]]
    assert field.path_from((0, 5)).shape == (0, 2)
    with pytest.raises(ValueError, match="off the grid"):
        field.path_from((1, 0))


def test_a_file_of_shortcuts_goes_one_way_and_is_verified(command):
    grid = command.grid([[0, -1, 0]])
    (command.folder / "ledges.csv").write_text("from_row,from_col,to_row,to_col,cost\n0,0,0,2,2.5\n")
    there = command.ask("route", grid, "--shortcuts", "ledges.csv", "--from", "0,0", "--to", "0,2", "-o", "way.json")
    assert (there["cost"], there["jumps"]) == (4.5, 1)
    assert command.ask("verify", grid, "way.json")["valid"]
    back = command.ask("route", grid, "--shortcuts", "ledges.csv", "--from", "0,2", "--to", "0,0", status=1)
    assert back["cost"] is None


def test_a_shortcut_off_the_grid_is_refused(command):
    (command.folder / "ledges.csv").write_text("0,0,0,9,1\n")
    assert "0,9" in command.refusal("distance", command.grid([[0, 0]]), "--shortcuts", "ledges.csv", "--from", "0,0")
