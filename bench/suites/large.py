"""Whole commands that could meet a cliff: vast joins, many places, broken edges, and verifying many routes."""

from pathlib import Path

import numpy as np

from bench import maps, measure, report
from bench.maps import Array
from bench.settings import Settings, command

PLACES = 10_000
PAIRS = 1000


def run(settings: Settings) -> None:
    """Prints the tables."""
    _joins(settings)
    report.table("Beside a simpler job", "job", "time", "peak bytes a cell", "beside", "its time", "times that")
    _many_places(settings)
    _broken_edges(settings)
    _verifying(settings)


def _saved(settings: Settings, name: str, grid: Array) -> Path:
    np.save(path := settings.scratch / f"{name}.npy", grid)
    return path


def _ask(settings: Settings, *words: object) -> measure.Process:
    return measure.fastest_process([command(), *words, "--json"], settings.scratch)


def _row(job: str, ours: measure.Process, cells: int, beside: str, other: measure.Process) -> None:
    times = (report.duration(other.seconds), report.figure(ours.seconds / other.seconds))
    report.row(job, report.duration(ours.seconds), report.figure(ours.peak / cells), beside, *times)


def _joins(settings: Settings) -> None:
    report.table("Large joins", "map", "patches", "cost", "gap", "time", "peak memory")
    for name, make, full_side, is_priced in (
        ("landscape", maps.landscape, 3200, False),
        ("landscape", maps.landscape, 6400, False),
        ("fifty patches on `cover_costs`", maps.fifty_patches, 6400, True),
    ):
        side = settings.side(full_side)
        costs = ["--costs", _saved(settings, "costs", maps.cover_costs(side))] if is_priced else []
        done = _ask(settings, "bridge", _saved(settings, "land", make(side)), *costs)
        plan = done.answer()
        figures = (f"{plan['patches']:,}", report.figure(plan["cost"]), f"{1 - plan['lower_bound'] / plan['cost']:.2%}")
        report.row(f"{name}, {side}²", *figures, report.duration(done.seconds), report.size(done.peak))


def _many_places(settings: Settings) -> None:
    side = settings.side(3200)
    specks = np.random.default_rng(1).random((side, side)) < 1.02 * PLACES / 3200**2
    words = ["bridge", _saved(settings, "land", specks), "--effort", 0]
    plain = _ask(settings, *words)
    count = min(PLACES, plain.answer()["patches"])
    named = _ask(settings, *words, *(f"--at=patch:{number}" for number in range(1, count + 1)))
    _row(f"`bridge --effort 0`, {count:,} `patch:N` places, {side}²", named, side**2, "the same without places", plain)


def _broken_edges(settings: Settings) -> None:
    side = settings.side(3200)
    rifts = _saved(settings, "rifts", maps.rifts(side))
    cut = _ask(settings, "cut", rifts, "--land", "0,1", "--between", "edge:west", "edge:east")
    surface = _ask(settings, "distance", rifts, "--from", "edge:west")
    _row(f"`cut --between edge:west edge:east`, rifts, {side}²", cut, side**2, "`distance`", surface)


def _verifying(settings: Settings) -> None:
    side, pairs, answer = settings.side(512), settings.scratch / "pairs.csv", settings.scratch / "routes.json"
    np.savetxt(pairs, np.random.default_rng(1).integers(0, side, (PAIRS, 4)), "%d", ",")
    game = ["--neighbours", 8, "--metric", "distance", "--corners", "avoid"]
    for name, grid, flags in (
        ("`cover_costs`", maps.cover_costs(side), ["--costs", "self"]),
        ("landscape", maps.landscape(side), []),
        ("a game's map", -(maps.rifts(side) < 0).astype(np.int8), game),
    ):
        path = _saved(settings, "map", grid)
        solving = _ask(settings, "route", path, *flags, "--pairs", pairs, "-o", answer)
        checking = _ask(settings, "verify", path, answer)
        job = report.checked(f"`verify`, {PAIRS:,} routes on {name}, {side}²", agrees=checking.answer()["proven_best"])
        _row(job, checking, side**2, "solving them", solving)
