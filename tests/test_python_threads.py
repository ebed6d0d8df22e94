"""The interpreter lock, Ctrl-C and forked processes."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

import landbridge as lb


@pytest.mark.parametrize("side", [200, 600])
def test_another_thread_runs_during_a_solve_and_ctrl_c_ends_it(side):
    random = np.random.default_rng(1)
    land, costs = random.random((side, side)) < 0.01, random.integers(1, 100, (side, side))
    # A job in a shell's background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    timer.start()
    # At this effort the job would run for hours.
    with pytest.raises(KeyboardInterrupt):
        lb.bridge(land, costs=costs, effort=10**9)
    timer.join()


def test_threads_share_a_terrain():
    costs = np.random.default_rng(1).integers(1, 9, (60, 60))
    terrain, targets = lb.Terrain(costs, costs="self"), [(row, 59) for row in range(60)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda target: terrain.route((0, 0), target).cost, targets))
    assert found == terrain.distance((0, 0)).cost[:, 59].tolist()


def count_patches():
    return lb.label(np.ones((1500, 1500), bool))[1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_process_starts_threads_of_its_own():
    assert count_patches() == 1
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_patches).get(timeout=60) == 1


def test_ctrl_c_ends_the_reading_of_a_pipe_that_never_ends(tmp_path):
    os.mkfifo(pipe := tmp_path / "endless.csv")

    def feed():
        with suppress(BrokenPipeError), pipe.open("wb", buffering=0) as file:
            signal.raise_signal(signal.SIGINT)
            while file.write(b"0,1\n" * 1000):
                time.sleep(0.001)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    (feeder := threading.Thread(target=feed)).start()
    with pytest.raises(KeyboardInterrupt):
        lb.read(pipe)
    feeder.join()
