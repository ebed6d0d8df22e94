"""Saved answers verify with no flags, in this release and every later one."""

import json
import shutil
from pathlib import Path

import pytest

SAVED = Path(__file__).parent / "saved"
KEPT = sorted(SAVED.glob("v*/*.json"))
TAMPERED = {"cost": 99, "patches": 99, "count": 99, "reached": 99, "components": 99, "resistance": 99}


def test_answers_of_every_version_are_kept(command):
    command.run("patches", SAVED / "grid.txt", "--land", 1, "-o", "new.json")
    version = json.loads((command.folder / "new.json").read_text())["format_version"]
    assert {path.parent.name for path in KEPT} == {f"v{number + 1}" for number in range(version)}


@pytest.mark.parametrize("path", KEPT, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_kept_answer_verifies_until_it_is_changed(command, path):
    assert command.ask("verify", SAVED / "grid.txt", path).items() >= {"valid": True, "reason": None}.items()
    answer = json.loads(path.read_text())
    claims = answer["routes"][-1] if "routes" in answer else answer
    claims.update({key: wrong for key, wrong in TAMPERED.items() if key in claims})
    changed = shutil.copytree(SAVED, command.folder / "saved") / path.relative_to(SAVED)
    changed.write_text(json.dumps(answer))
    assert command.ask("verify", SAVED / "grid.txt", changed, status=1)["reason"]


def test_an_answer_moves_with_its_costs(command):
    (command.folder / "study").mkdir()
    grid, costs = command.grid([[1, 0, 1]]), command.grid([[1, 7, 1]], "study/costs.npy")
    command.run("bridge", grid, "--costs", costs, "-o", "study/joins.json")
    shutil.move(command.folder / "study", command.folder / "moved")
    assert command.ask("verify", grid, "moved/joins.json")["valid"]
    other = command.grid([[1, 8, 1]], "other.npy")
    assert "cost 8, not 7" in command.ask("verify", grid, "moved/joins.json", "--costs", other, status=1)["reason"]


@pytest.mark.parametrize("absolute", [False, True])
def test_an_answer_names_its_files_from_its_own_folder(command, absolute):
    for folder in ("private/layers", "private/answers"):
        (command.folder / folder).mkdir(parents=True)
    shutil.copy(command.folder / "examples/coast.tif", command.folder / "private/layers/depth.tif")
    (command.folder / "private/layers/port.geojson").write_text('{"type": "Point", "coordinates": [25, 37]}')
    root = command.folder / "private" if absolute else Path("private")
    files = ["--costs", root / "layers/depth.tif", "--from", root / "layers/port.geojson"]
    command.run("distance", "examples/coast.tif", *files, "-o", root / "answers/costs.json")

    text = (command.folder / "private/answers/costs.json").read_text()
    saved = json.loads(text)
    assert saved["question"]["options"]["costs"] == {"file": "../layers/depth.tif"}
    assert saved["places"][0]["place"] == "../layers/port.geojson #1"
    assert "private" not in text
    shutil.move(command.folder / "private", command.folder / "shared")
    assert command.ask("verify", "examples/coast.tif", "shared/answers/costs.json")["valid"]


def test_a_linked_folder_keeps_its_name_in_an_answer(command, tmp_path_factory):
    (command.folder / "layers").symlink_to(tmp_path_factory.mktemp("store"))
    costs = command.grid([[1, 7, 1]], "layers/costs.npy")
    command.run("bridge", command.grid([[1, 0, 1]]), "--costs", costs, "-o", "joins.json")
    assert json.loads((command.folder / "joins.json").read_text())["question"]["options"]["costs"] == {"file": costs}


def test_an_answer_of_version_1_finds_its_costs_by_their_absolute_path(command, tmp_path_factory):
    costs = tmp_path_factory.mktemp("store") / "costs.npy"
    command.run("bridge", command.grid([[1, 0, 1]]), "--costs", command.grid([[1, 7, 1]], costs), "-o", "joins.json")
    saved = json.loads((command.folder / "joins.json").read_text()) | {"format_version": 1}
    saved["question"]["options"]["costs"] = {"file": str(costs)}
    (command.folder / "old.json").write_text(json.dumps(saved))
    assert command.ask("verify", "grid.npy", "old.json")["valid"]


def test_an_answer_to_another_grid_is_not_valid(command):
    command.run("bridge", command.grid([[1, 0, 1]]), "-o", "joins.json")
    assert "1 rows by 3" in command.ask("verify", command.grid([[1, 0, 1, 0]]), "joins.json", status=1)["reason"]


@pytest.mark.parametrize(
    ("content", "naming"),
    [
        ("", "empty"),
        ('{"cost": 1}', "-o answer.json"),
        ('{"format_version": 999}', "version 999"),
        ("[" * 10**5, "not a saved"),
    ],
    ids=range(4),
)
def test_a_file_that_is_no_saved_answer(command, content, naming):
    (command.folder / "answer.json").write_text(content)
    assert naming in command.refusal("verify", command.grid([[1]]), "answer.json")
