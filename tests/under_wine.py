"""What only Windows has. `scripts/cross` runs these."""

import json
import os
import pty
import select
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

DRIVE_C = Path(os.environ["WINEPREFIX"]) / "drive_c"
VALLEY = ["examples/valley.tif", "--gis", "--land", 1, "--cost-table", "examples/valley_costs.csv"]


def on_z(path):
    return "Z:" + str(path).replace("/", "\\")


def test_drive_letters_in_places_sources_and_options(command):
    shutil.copytree(command.folder / "examples", DRIVE_C / "My maps", dirs_exist_ok=True)
    roads, reserves = "valley_roads.geojson", "valley_reserves.geojson"
    relative = command.ask("bridge", *VALLEY, "--at", f"examples/{reserves}", "--burn", f"examples/{roads}", 500)
    (command.folder / "study.toml").write_text(f"burn = [['C:/My maps/{roads}', 500]]")
    for at in (rf"C:\My maps\{reserves}", rf"\\?\C:\My maps\{reserves}", on_z(command.folder / "examples" / reserves)):
        flags = ["--at", at, "--options", on_z(command.folder / "study.toml"), "-o", on_z(command.folder / "plan.json")]
        assert command.ask("bridge", *VALLEY, *flags)["cost"] == relative["cost"]
        assert command.ask("verify", r"c:\My maps\valley.tif", "plan.json")["valid"]


def test_a_saved_answer_names_files_as_every_system_reads_them(command):
    (command.folder / "layers").mkdir()
    command.grid([[2, 3, 4]], "layers/costs.npy")
    command.run("bridge", command.grid([[1, 0, 1]]), "--costs", r"layers\costs.npy", "-o", "plan.json")
    assert '"layers/costs.npy"' in (command.folder / "plan.json").read_text()


def test_an_open_file_is_named_and_no_other_is_replaced(command):
    grid = command.grid([[1, 0, 1]])
    for name in ("plan.csv", "plan.tif"):
        (command.folder / name).write_text("earlier work")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["wine", "hold.exe", "plan.tif"], cwd=command.folder, **pipes) as holder:
        assert holder.stdout.readline().strip() == b"open"
        message = command.refusal("bridge", grid, "-o", "plan.csv", "-o", "plan.tif")
    assert "plan.tif: another program has it open" in message
    assert (command.folder / "plan.csv").read_text() == "earlier work"
    command.run("bridge", grid, "-o", "plan.csv", "-o", "plan.tif")


def test_names_that_differ_in_case_are_one_file(command):
    grid = command.grid([[1, 0, 1]])
    assert "named twice" in command.refusal("bridge", grid, "-o", "plan.csv", "-o", "PLAN.csv")
    assert "replace the input" in command.refusal("bridge", grid, "-o", "GRID.NPY")


def in_a_console(command, *arguments, interrupt_at=None):
    """The exit status, and all that a console shows. Ctrl-C is typed when it shows some text."""
    child, terminal = pty.fork()
    if child == 0:
        os.chdir(command.folder)
        os.execv(command.binary, command.words(*arguments))
    shown = b""
    try:
        while select.select([terminal], [], [], 60)[0]:
            shown += os.read(terminal, 4096)
            if interrupt_at and interrupt_at in shown:
                os.write(terminal, b"\x03")
                interrupt_at = None
        os.kill(child, 9)
    except OSError:
        pass  # The console has closed.
    os.close(terminal)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), shown.decode(errors="replace")


def test_any_alphabet_reaches_a_console_and_a_pipe(command):
    name = "Łąka_λίμνη.npy"
    assert name in command.refusal("patches", name)
    status, shown = in_a_console(command, "patches", name)
    assert status == 2
    assert name in shown
    assert command.ask("patches", command.grid([[1, 0, 1]], name))["patches"] == 2


@pytest.mark.parametrize(("shown", "status"), [(b"gap", 0), (b"writing", 130)])
def test_ctrl_c(command, shown, status):
    rng = np.random.default_rng(1)
    if status == 0:
        grid = command.grid(rng.integers(1, 10, (700, 700)) * (rng.random((700, 700)) > 0.002))
        question = ["bridge", grid, "--land", 0, "--costs", "self", "--effort", 1_000_000, "-o", "best.json"]
    else:
        question = ["distance", command.grid(np.zeros((5000, 5000), np.uint8)), "--from", "0,0", "-o", "cells.csv"]
    assert in_a_console(command, *question, interrupt_at=shown)[0] == status
    written = [path for path in command.folder.iterdir() if path.name not in ("examples", "grid.npy")]
    assert [json.loads(path.read_text())["interrupted"] for path in written] == [True] * (status == 0)
