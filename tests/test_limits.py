"""A memory budget, a limit on address space, or an input cut short gives the answer or one refusal. For Linux."""

import json
import os
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

MIB = 1 << 20
SPARE = 32 * MIB
# A child's peak starts at its parent's, so a small process stands between the tests and the command.
WEIGH = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(os.waitstatus_to_exitcode(status), usage.ru_maxrss * 1024, file=open("weight", "w"))
"""
JOBS = [
    "distance costs.npy --costs self --from 0,0 -o out.html",
    "patches specks.npy -o out.csv -o out.png",
    "patches examples/valley.tif --land 1 -o out.gpkg",
    "pinch specks.npy -o out.json",
    "bridge specks.npy --effort 1 -o out.csv",
    "route costs.npy --portals 8-9 --costs self --jump-range 4 --from 0,0 --to 799,799",
]


@pytest.fixture
def maps(command):
    rng = np.random.default_rng(1)
    command.grid(rng.integers(1, 10, (800, 800), np.uint8), "costs.npy")
    command.grid(rng.random((800, 800)) < 0.45, "specks.npy")
    return 800 * 800


def outputs(command):
    return [path for path in command.folder.iterdir() if path.name.startswith(("out.", ".landbridge"))]


def weighed(command, words, **options):
    for path in outputs(command):
        path.unlink()
    words = [sys.executable, "-I", "-S", "-c", WEIGH, *command.words(*words, "--json", "--threads", 2)]
    done = subprocess.run(words, cwd=command.folder, capture_output=True, text=True, timeout=120, **options)
    done.returncode, peak = map(int, (command.folder / "weight").read_text().split())
    return done, peak


def is_answer(command, done, right):
    if done.returncode == 2:
        assert len(done.stderr.splitlines()) == 1 and not done.stdout and not outputs(command)
        return False
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == json.loads(right.stdout) or "--max-memory" in done.stderr
    return True


@pytest.mark.parametrize("job", JOBS)
def test_every_budget_holds_and_one_four_times_the_need_is_enough(command, maps, job):
    right, need = weighed(command, job.split())
    for budget in (2 * MIB << doublings for doublings in range(12)):
        done, peak = weighed(command, [*job.split(), "--max-memory", budget])
        assert peak <= budget + SPARE + maps
        if is_answer(command, done, right):
            break
        assert "--max-memory" in done.stderr and budget < 4 * need


def test_an_allocation_that_no_estimate_foresaw_leaves_earlier_files_as_they_were(command):
    checkerboard = command.grid(np.indices((1500, 1500)).sum(0) % 2 == 0)
    (command.folder / "first.json").write_text("earlier")
    message = command.refusal("patches", checkerboard, "-o", "first.json", "-o", "out.csv", "--max-memory", "24MiB")
    assert message == "landbridge: this needs more memory than the budget of 24.0 MiB (--max-memory)\n"
    assert (command.folder / "first.json").read_text() == "earlier" and not outputs(command)


def test_a_limit_on_address_space_gives_the_answer_or_one_refusal(command, maps):
    words = JOBS[0].split()
    right, _ = weighed(command, words)

    def under(most):
        return weighed(command, words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (most, most)))[0]

    answered = [is_answer(command, under(mebibytes * MIB), right) for mebibytes in (48, 56, 64, 80, 96, 1024)]
    assert answered[-1] and not answered[0]


def test_a_budget_that_narrows_the_search_for_a_bridge_is_noted(command):
    islets = command.grid(np.random.default_rng(1).random((300, 300)) < 0.001)
    assert "--max-memory" in command.run("bridge", islets, "--effort", 1, "--max-memory", "4MiB").stderr
    assert not command.run("bridge", islets, "--effort", 1, "--max-memory", "1GiB").stderr


def test_a_mapped_input_that_is_cut_short_is_refused(command):
    grid = command.grid(np.zeros((1200, 1200), np.uint8))
    os.mkfifo(pairs := command.folder / "pairs.csv")
    words = command.words("route", grid, "--pairs", pairs, "-o", "out.json")
    with subprocess.Popen(words, cwd=command.folder, stderr=subprocess.PIPE, text=True) as child:
        # The pairs are opened once the grid is mapped, and before it is read.
        with Path.open(pairs, "w") as pipe:
            os.truncate(command.folder / grid, 4096)
            pipe.write("0,0,5,5\n")
        assert "cut short" in child.communicate(timeout=120)[1]
    assert child.returncode == 2 and not outputs(command)
