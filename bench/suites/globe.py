"""Whole commands on the world's land mask, against cc3d labelling the same array in memory."""

from pathlib import Path

import cc3d
import numpy as np
import rasterio

from bench import measure, report, world
from bench.maps import Mask
from bench.settings import Settings, command


def run(settings: Settings) -> None:
    """Prints the table."""
    land, npy, tiff = world.land(settings), settings.scratch / "globe.npy", settings.scratch / "globe.tif"
    np.save(npy, land)
    _write_tiles(tiff, land)
    title = "The world, {:,} × {:,}".format(*land.shape)
    peer, patches = _label(land)
    del land

    report.table(title, "command", "from", "time", "over cc3d's", "peak resident memory")
    report.row("cc3d `connected_components`", "memory", report.duration(peer), "1×", "")
    step = world.step(settings)
    start, target = (f"{row // step},{col // step}" for row, col in (world.IBERIA, world.AUSTRALIA))
    for words in (["patches"], ["route", "--from", start, "--to", target], ["bridge", "--effort", "0"], ["pinch"]):
        answers = []
        for file in (npy, tiff):
            done = measure.process([command(), words[0], file, *words[1:], "--json"], settings.scratch)
            answer, ratio = done.answer(), done.seconds / peer
            answers.append([answer.get(key) for key in ("patches", "cost", "count")])
            agrees = answers[0] == answers[-1] and answer.get("patches", patches) == patches
            timing = (report.duration(done.seconds), report.times(ratio))
            name = report.checked(f"`{' '.join(words)}`", agrees=agrees)
            report.row(name, f"`{file.suffix}`", *timing, report.size(done.peak))


def _label(land: Mask) -> tuple[float, int]:
    return measure.fastest(lambda: cc3d.connected_components(land, connectivity=4, return_N=True)[1])


def _write_tiles(path: Path, land: Mask) -> None:
    rows, cols = land.shape
    place = {"crs": "EPSG:4326", "transform": rasterio.transform.from_bounds(-180, -90, 180, 90, cols, rows)}
    layout = {"tiled": True, "blockxsize": 512, "blockysize": 512, "compress": "deflate", "num_threads": "all_cpus"}
    with rasterio.open(path, "w", "GTiff", cols, rows, 1, dtype="uint8", **place, **layout) as file:
        file.write(land.view(np.uint8), 1)
