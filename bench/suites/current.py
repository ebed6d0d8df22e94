"""`current`, beside CHOLMOD and pyamg, with 8 neighbours."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import ndimage

import landbridge as lb
from bench import circuit_peers, jobs, maps, measure, report
from bench.jobs import Job
from bench.maps import Array
from bench.peers import Peer
from bench.settings import Settings

AGREEMENT = 1e-5


def run(settings: Settings) -> None:
    """Prints the tables."""
    report.table("Current", *jobs.RACE_COLUMNS, "extra bytes a cell")
    for name, job in _entries(settings):
        raced = jobs.race_row(name, job)
        extra = measure.extra_bytes(job.ours)[0] / job.inputs[0].size
        report.row(*raced, f"{extra:.0f}")
    _scaling(settings)


def _entries(settings: Settings) -> Iterator[tuple[str, Job]]:
    side, half = settings.side(1024), settings.side(512)
    costs = maps.cover_costs(side)
    yield f"one pair, {side}²", _pair(costs, circuit_peers.cholmod_pair)
    yield f"one pair, {side}²", _pair(costs, circuit_peers.pyamg_pair)
    yield f"all pairs of 20 cells, {side}²", _all_pairs(costs, 20)
    yield f"all pairs of 10 large places, {half}²", _large_places(maps.cover_costs(half), half, 10)
    yield f"windows of radius 50 and block 11, {half}²", _windows(maps.cover_costs(half), 50, 11)

    stripes = np.tile(np.where(np.arange(side) // 3 % 2, 1e6, 1), (side, 1))
    maze = np.where(maps.maze(side) < 0, np.nan, 1)
    noise = 10 ** np.random.default_rng(14).uniform(0, 6, (side, side))
    for name, hostile in (("maze", maze), ("stripes of 1 and 10⁶", stripes), ("white noise over six decades", noise)):
        yield f"one pair, {name}, {side}²", _pair(hostile, circuit_peers.cholmod_pair)


def _ends(costs: Array) -> tuple[tuple[int, int], tuple[int, int]]:
    """Both are in a maze's passages."""
    near, far = len(costs) // 16 * 2, len(costs) // 16 * 14
    return (near, near), (far, far)


def _pair(costs: Array, peer: Any) -> Job:
    return Job(
        partial(lb.current, costs, *_ends(costs), gis=True),
        peer(costs, *_ends(costs)),
        lambda ours, ohms: np.isclose(ours.resistance, ohms, rtol=AGREEMENT),
        (costs,),
    )


def _all_pairs(costs: Array, count: int) -> Job:
    cells = [(int(row), int(col)) for row, col in np.random.default_rng(15).integers(len(costs), size=(count, 2))]
    return _mapping(partial(lb.current, costs, at=cells, gis=True), circuit_peers.cholmod_pairs(costs, cells), costs)


def _large_places(costs: Array, side: int, count: int) -> Job:
    labels = ndimage.label(maps.biggest(maps.fifty_patches(side) > 0, count))[0]
    places = [labels == number for number in range(1, count + 1)]
    return Job(
        partial(lb.current, costs, at=places, gis=True),
        circuit_peers.cholmod_each_pair(costs, places),
        lambda ours, ohms: np.allclose(ours.resistances, ohms, rtol=AGREEMENT),
        (costs,),
    )


def _windows(costs: Array, radius: int, block: int) -> Job:
    ours = partial(lb.current, costs, radius=radius, block=block, gis=True)
    return _mapping(ours, circuit_peers.cholmod_windows(costs, radius, block), costs)


def _mapping(ours: Any, peer: Peer, costs: Array) -> Job:
    def agree(found: lb.Current, current: Array) -> bool:
        return np.allclose(found.current, current, rtol=0, atol=AGREEMENT * found.max)

    return Job(ours, peer, agree, (costs,))


def _scaling(settings: Settings) -> None:
    report.table("Current on a large map", "cells", "time", "times the first", "extra memory")
    first = None
    for side in map(settings.side, (1000, 5000)):
        costs = maps.cover_costs(side)
        job = partial(lb.current, costs, *_ends(costs), gis=True)
        seconds = measure.fastest(job)[0]
        first = first or seconds
        extra = measure.extra_bytes(job, warm=False)[0]
        report.row(f"{side}²", report.duration(seconds), report.figure(seconds / first), report.size(extra))
