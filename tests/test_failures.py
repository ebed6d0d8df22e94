"""Whatever goes wrong, earlier files stay whole and no partial one is left."""

import json
import os
import pty
import resource
import select
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest


def listing(command):
    return {path.name: path.read_bytes() for path in command.folder.iterdir() if path.is_file()}


def limit(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


def noise(command, side=600):
    return command.grid(np.random.default_rng(1).random((side, side)) < 0.3)


@pytest.mark.parametrize(
    ("output", "naming"),
    [
        ("nowhere/out.png", "folder"),
        ("out.xyz", "extension"),
        ("grid.npy", "replace the input"),
        ("link.npy", "replace the input"),
    ],
)
def test_output_paths_are_checked_before_the_input_is_read(command, output, naming):
    (command.folder / "grid.npy").write_text("not a grid")
    (command.folder / "link.npy").symlink_to("grid.npy")
    before = listing(command)
    assert naming in command.refusal("patches", "grid.npy", "-o", "fine.json", "-o", output)
    assert listing(command) == before


def test_an_output_never_replaces_a_cost_table(command):
    (command.folder / "costs.csv").write_text("0,1\n1,1\n")
    assert "replace the input" in command.refusal(
        "patches", noise(command), "--cost-table", "costs.csv", "-o", "costs.csv"
    )


@pytest.mark.unix
def test_a_full_disk(command):
    grid = noise(command)
    for name in ("small.json", "large.npy"):
        (command.folder / name).write_text("earlier work")
    before = listing(command)
    full = limit(resource.RLIMIT_FSIZE, 100_000)
    assert "large.npy" in command.refusal("patches", grid, "-o", "small.json", "-o", "large.npy", preexec_fn=full)
    assert listing(command) == before


@pytest.mark.unix
def test_a_full_standard_output_touches_no_file(command):
    words = command.words("bridge", command.grid([[1, 0, 1]]), "-o", "plan.json")
    before = listing(command)
    with Path("/dev/full").open("w") as full:
        assert subprocess.run(words, cwd=command.folder, stdout=full, timeout=120).returncode == 2
    assert listing(command) == before


def test_a_closed_pipe_is_no_error(command):
    reader, writer = os.pipe()
    os.close(reader)
    words = command.words("pinch", noise(command), "--json", "-o", "out.json")
    done = subprocess.run(words, cwd=command.folder, stdout=writer, stderr=subprocess.PIPE, timeout=120)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
    assert json.loads((command.folder / "out.json").read_text())["count"] > 0


def test_a_job_past_the_budget_is_refused_with_its_need(command):
    message = command.refusal("distance", noise(command, 2048), "--from", "0,0", "--max-memory", "10MiB")
    assert "needs about 34.0 MiB" in message


@pytest.mark.native
def test_a_raster_too_big_for_the_machine_is_refused(command):
    np.lib.format.open_memmap(command.folder / "sparse.npy", "w+", np.uint8, (20_000, 20_000))
    message = command.refusal("distance", "sparse.npy", "--from", "0,0", preexec_fn=limit(resource.RLIMIT_AS, 2 << 30))
    assert "needs about 3.2 GiB" in message


def interrupted(command, *arguments, once_shown, signals=(signal.SIGINT,), ignored=()):
    """Presses Ctrl-C, or sends other signals, when the progress bar on a terminal shows some text."""

    def set_signals():
        for number in signals:
            signal.signal(number, signal.SIG_IGN if number in ignored else signal.SIG_DFL)

    terminal, its_end = pty.openpty()
    words, shown = command.words(*arguments), b""
    with subprocess.Popen(
        words, cwd=command.folder, stdout=subprocess.PIPE, stderr=its_end, env={"TERM": "xterm"}, preexec_fn=set_signals
    ) as running:
        try:
            while once_shown not in shown:
                assert select.select([terminal], [], [], 100)[0], shown
                shown += os.read(terminal, 4096)
            for number in signals:
                running.send_signal(number)
            out = running.communicate(timeout=100)[0]
        finally:
            running.kill()
    os.close(terminal)
    os.close(its_end)
    return running.returncode, out


def endless_bridge(command):
    rng = np.random.default_rng(1)
    grid = command.grid(rng.integers(1, 10, (700, 700)) * (rng.random((700, 700)) > 0.002))
    return ["bridge", grid, "--land", 0, "--costs", "self", "--effort", 1_000_000, "--json", "-o", "best.json"]


@pytest.mark.unix
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_any_other_signal_ends_a_bridge_with_no_answer(command, number):
    question = endless_bridge(command)
    before = listing(command)
    assert interrupted(command, *question, once_shown=b"gap", signals=[number]) == (128 + number, b"")
    assert listing(command) == before


@pytest.mark.unix
@pytest.mark.parametrize("ignored", [[], pytest.param([signal.SIGHUP], marks=pytest.mark.native)], ids=["", "nohup"])
def test_ctrl_c_ends_a_bridge_with_its_best_answer(command, ignored):
    signals = {"signals": [*ignored, signal.SIGINT], "ignored": ignored}
    status, out = interrupted(command, *endless_bridge(command), once_shown=b"gap", **signals)
    assert (status, json.loads(out)["interrupted"]) == (0, True)
    assert command.ask("verify", "grid.npy", "best.json")["valid"]


@pytest.mark.unix
def test_ctrl_c_leaves_no_partial_file(command):
    grid = command.grid(np.zeros((5000, 5000), np.uint8))
    (command.folder / "cells.csv").write_text("earlier work")
    before = listing(command)
    assert interrupted(command, "distance", grid, "--from", "0,0", "-o", "cells.csv", once_shown=b"writing") == (
        130,
        b"",
    )
    assert listing(command) == before


def test_nothing_is_drawn_when_piped(command):
    assert command.run("bridge", noise(command)).stderr == ""
