"""Wide routes and walking times beside their peers, and how a route's time grows with its width."""

import shutil
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import rasterio
from rasterio.transform import xy
from scipy import ndimage
from skimage.graph import MCP_Geometric

import landbridge as lb
from bench import maps, measure, report
from bench.maps import Array
from bench.peers import Cell
from bench.settings import Settings, command
from bench.suites import grass

WIDTHS = (3, 9, 27)
COLUMNS = ("job", "cells", "time", "peer", "peer's time", "ratio", "extra bytes a cell")

# r.walk adds friction where landbridge multiplies by costs, so the two agree only with lambda=0 and even costs.
SESSION = """
now() { date +%s.%N; }
now; r.in.gdal --quiet input="$1" output=heights; g.region raster=heights; r.mapcalc --quiet "even = 1"
now; r.walk --quiet elevation=heights friction=even lambda=0 output=surface start_coordinates="$3" memory=2000
now; r.out.gdal --quiet -c -m input=surface output="$2" createopt=TILED=YES,COMPRESS=DEFLATE,PREDICTOR=3,ZLEVEL=1
now
"""


def run(settings: Settings) -> None:
    """Prints both tables."""
    side = settings.side(4096)
    costs = maps.cover_costs(side)
    report.table("Width and slopes", *COLUMNS)
    wide_routes(costs)
    if shutil.which("grass"):
        walking_times(settings, side)
    else:
        print("\nGRASS is not installed (Debian's grass-core), so r.walk is not timed.")

    report.table(f"A route by its width, {side}²", "job", *(f"width {width}" for width in WIDTHS))
    for name, options in {"`route`": {}, '`route(metric="distance")`': {"metric": "distance"}}.items():
        calls = (partial(across, costs, width, **options) for width in WIDTHS)
        report.row(name, *(report.duration(measure.fastest(call)[0]) for call in calls))


def across(costs: Array, width: int, **options: Any) -> lb.Route:
    """The route between the first and the last cell where the brush fits."""
    return lb.route(costs, *corners(costs, width), costs="self", width=width, **options)


def corners(costs: Array, width: int) -> tuple[Cell, Cell]:
    """Those two cells."""
    first, last = (width - 1) // 2, len(costs) - 1 - width // 2
    return (first, first), (last, last)


def smoothed_route(costs: Array, width: int) -> float:
    """The usual recipe for an odd width: the mean of a moving window, and then a path one cell wide."""
    means = ndimage.uniform_filter(costs.astype(float), width)
    inside = np.s_[width // 2 : -(width // 2)]
    search = MCP_Geometric(means[inside, inside], fully_connected=False)
    last = (len(costs) - width,) * 2
    totals, _ = search.find_costs([(0, 0)], [last])
    search.traceback(last)
    return float(totals[last])


def wide_routes(costs: Array) -> None:
    """The first two rows."""
    call = partial(across, costs, 5, brush="square", metric="distance")
    peer, least = measure.fastest(partial(smoothed_route, costs, 5))
    name = report.checked(
        '`route(width=5, brush="square", metric="distance")`', agrees=bool(np.isclose(call().cost or 0, least, 1e-9))
    )
    add_row(name, len(costs), call, ("SciPy uniform_filter + scikit-image MCP_Geometric", peer))

    call = partial(across, costs, 5)
    peer, _ = measure.fastest(partial(lb.distance, costs, [corners(costs, 5)[0]], costs="self"))
    name = report.checked("`route(width=5)`", agrees=lb.verify(costs, call()).valid)
    add_row(name, len(costs), call, ("our `distance` at width 1", peer))


def walking_times(settings: Settings, side: int) -> None:
    """The call beside r.walk alone under each walk, and the command beside GRASS from file to file."""
    heights, centre = maps.hills(side), (side // 2, side // 2)
    source, ours, theirs = (settings.scratch / f"{name}.tif" for name in ("heights", "ours", "theirs"))
    grass.save(heights, source)
    start = ",".join(map(str, xy(grass.TRANSFORM, *centre)))
    whole, solving = grass.grass(source, theirs, start, SESSION)
    with rasterio.open(theirs) as file:
        expected = file.read(1)

    options: dict[str, Any] = {"elevation": "self", "gis": True, "transform": grass.TRANSFORM, "crs": "EPSG:32617"}
    walked = partial(lb.distance, heights, [centre], **options)
    agrees = np.allclose(walked(walk="langmuir").cost, expected, rtol=1e-6, atol=0)
    name = report.checked('`distance(elevation=, walk="langmuir")`', agrees=agrees)
    add_row(name, side, partial(walked, walk="langmuir"), ("GRASS r.walk alone", solving))
    add_row("`distance(elevation=)`", side, walked, ("the same, which lacks Tobler's walk", solving))

    flags = ["--elevation", "self", "--gis", "--walk", "langmuir", "--from", f"xy:{start}", "-o", ours]
    seconds = min(measure.process([command(), "distance", source, *flags], settings.scratch).seconds for _ in range(3))
    figures = (report.duration(seconds), "GRASS, with import and export", report.duration(whole))
    report.row("`distance --elevation`, file to file", f"{side}²", *figures, report.times(whole / seconds), "")


def add_row(name: str, side: int, call: Callable[[], Any], peer: tuple[str, float]) -> None:
    """Times and weighs a call, beside a peer's name and time."""
    seconds, extra = measure.fastest(call)[0], measure.extra_bytes(call)[0] / side**2
    report.row(
        name,
        f"{side}²",
        report.duration(seconds),
        peer[0],
        report.duration(peer[1]),
        report.times(peer[1] / seconds),
        f"{extra:.2f}",
    )
