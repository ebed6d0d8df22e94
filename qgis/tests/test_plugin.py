"""The zip, in a real QGIS."""

import re
import shlex
from pathlib import Path

import pytest

HERE = Path(__file__).parent
VALLEY = {"GIS": "true", "LAND": "1", "MIN_PATCH": "20ha", "COST_TABLE": "examples/valley_costs.csv"}
ENDS = {"FROM": "patch:1", "TO": "patch:2"}


def test_the_tutorials_plan(qgis):
    typed = re.search(
        r"^qgis_process run landbridge:bridge -- (.*?)```", (HERE / "../../docs/tutorial.md").read_text(), re.M | re.S
    )
    results = qgis.run("bridge", *shlex.split(typed[1].replace("\\\n", "")), "ANSWER=plan.json")
    assert results["COST"] == 233_800
    assert "233,800" in (qgis.folder / results["REPORT"]).read_text()
    assert qgis.command("verify", "examples/valley.tif", "plan.json")["valid"]


@pytest.mark.parametrize(
    ("question", "own", "figure", "extension"),
    [
        ("patches", {}, "patches", "gpkg"),
        ("bridge", {"EFFORT": "0"}, "cost", "tif"),
        ("route", ENDS | {"METRIC": "cells"}, "cost", "geojson"),
        ("cut", {"BETWEEN": "3,3;50,50"}, "cost", "gpkg"),
        ("pinch", {}, "count", "csv"),
        ("distance", {"FROM": "patch:1", "MAX_COST": "5000.5"}, "reached", "tif"),
        ("corridor", ENDS | {"SLACK": "3%"}, "corridor_cells", "tif"),
        ("network", {"DISPERSAL": "5000"}, "eca", "gpkg"),
        ("current", ENDS, "resistance", "tif"),
    ],
)
def test_each_algorithm_gives_the_commands_figure(qgis, question, own, figure, extension):
    settings, output = VALLEY | own, f"{question}.{extension}"
    results = qgis.run(question, "INPUT=examples/valley.tif", f"OUTPUT={output}", *map("=".join, settings.items()))
    flags = [[f"--{name.lower().replace('_', '-')}", *value.split(";")] for name, value in settings.items()]
    expected = qgis.command(
        question, "examples/valley.tif", *(word for flag in flags for word in flag if word != "true")
    )
    assert results[figure.upper()] == pytest.approx(expected[figure], rel=1e-12)
    assert (qgis.folder / output).exists()


def test_an_error_names_the_parameter(qgis):
    settings = ["INPUT=examples/valley.tif", "OUTPUT=none.gpkg", "LAND=1", "MIN_PATCH=many"]
    done = qgis.process("run", "landbridge:patches", "--", *settings, status=1)
    assert "Min patch" in done.stderr
    assert not (qgis.folder / "none.gpkg").exists()


def test_in_a_project(qgis):
    assert "\nOK\n" in qgis.python(HERE / "in_a_project.py").stderr
