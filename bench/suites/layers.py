"""Preparing a map, from file to file: aligning, burning, core areas and clipping, each beside the usual tool."""

import json
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import rasterio
from rasterio.transform import Affine, array_bounds, from_origin
from rasterio.warp import transform_bounds
from rasterio.windows import Window

import landbridge as lb
from bench import maps, measure, report
from bench.maps import Array
from bench.settings import Settings, command
from bench.suites.grass import LAYOUT, save

CELL = 30
CRS, OTHER_CRS = "EPSG:32617", "EPSG:5070"
TRANSFORM = from_origin(400_000, 4_400_000, CELL, CELL)
# GDAL's tools are timed writing either way, and the quicker counts.
COMPRESSED = ["-co", "TILED=YES", "-co", "COMPRESS=DEFLATE", "-co", "ZLEVEL=1", "-co", "NUM_THREADS=ALL_CPUS"]
RUNS = 3


class Result(NamedTuple):
    """One job: both sides' seconds, the share of cells that agree, and the bytes a cell that the option adds."""

    ours: float
    peer: float
    agreement: float
    extra: float


def run(settings: Settings) -> None:
    """Prints the table."""
    if not shutil.which("gdalwarp"):
        print("\nGDAL's tools are not installed (Debian's gdal-bin), so preparing maps is not timed.")
        return
    columns = ("job", "time", "peer", "peer's time", "ratio", "same cells", "extra bytes a cell")
    report.table("Preparing maps", *columns)
    side, folder = settings.side(4096), settings.scratch
    water = save(np.zeros((side, side), np.uint8), folder / "water.tif", CRS, TRANSFORM)
    for method, resampling in (("nearest", "near"), ("mean", "average")):
        _row(f"`--align {method}`", "gdalwarp -multi", aligning(water, method, resampling))
    lines = 100_000 * side**2 // 4096**2
    _row(f"`--burn`, {lines:,} lines", "gdal_rasterize", burning(water, lines))
    land = maps.landscape(side)
    _row("`--core-depth 90m`", "rasterio + OpenCV distanceTransform", cores_on_disk(land, folder, 3))
    for depth in (3, 30):
        _row(f"`core_depth={depth}`, in memory", "OpenCV distanceTransform", cores_in_memory(land, depth))
    _row(
        f"`--clip` to {side // 2}² of 5 billion cells",
        "that window as a file",
        clipping(side // 2, folder),
    )


def _row(job: str, peer: str, result: Result) -> None:
    ratio = result.peer / result.ours
    report.row(
        report.checked(job, agrees=result.agreement > 0.95),
        report.duration(result.ours),
        peer,
        report.duration(result.peer),
        report.times(ratio),
        f"{result.agreement:.2%}",
        f"{result.extra:.2f}",
    )


def read(path: Path) -> Any:
    """A raster's values, with infinity for nodata."""
    with rasterio.open(path) as file:
        return file.read(1, masked=True).astype(float).filled(np.inf)


def best(words: Sequence[object], folder: Path, output: Path) -> measure.Process:
    """The quickest of a few runs, each of which makes its output anew."""
    runs = []
    for _ in range(RUNS):
        output.unlink(missing_ok=True)
        runs.append(measure.process(words, folder))
    return min(runs, key=lambda run: run.seconds)


def terrain(source: Path, *flags: object) -> tuple[measure.Process, Any]:
    """Our run, and the costs that it wrote."""
    output = source.parent / "ours.tif"
    return best([command(), "terrain", source, *flags, "-o", output], source.parent, output), read(output)


def extra_bytes(source: Path, *flags: object) -> int:
    """How far some flags raise our peak memory. Nothing is written, since a writer's buffers follow the grid's type."""
    peaks = [measure.process([command(), "terrain", source, *more], source.parent).peak for more in (flags, ())]
    return peaks[0] - peaks[1]


def gdal(tool: str, source: Path, *flags: object) -> tuple[float, Any]:
    """The peer's seconds, and the values that it wrote."""
    output = source.parent / "theirs.tif"
    runs = [
        best([shutil.which(tool), "-q", *flags, *layout, source, output], source.parent, output)
        for layout in ([], COMPRESSED)
    ]
    return min(run.seconds for run in runs), read(output)


def grid_flags(side: int) -> list[object]:
    """How GDAL's tools are told of the input's grid."""
    return ["-te", *array_bounds(side, side, TRANSFORM), "-ts", side, side]


def aligning(water: Path, method: str, resampling: str) -> Result:
    """Costs in another CRS, whose cells are about as large, are brought to the input's grid."""
    side = read(water).shape[0]
    west, south, east, north = transform_bounds(CRS, OTHER_CRS, *array_bounds(side, side, TRANSFORM))
    other_side = int(max(east - west, north - south) / CELL) // 4 * 4 + 8
    costs = save(
        maps.cover_costs(other_side), water.parent / "costs.tif", OTHER_CRS, from_origin(west, north, CELL, CELL)
    )
    ours, aligned = terrain(water, "--costs", costs, "--align", method)
    threads = ["-multi", "-wo", "NUM_THREADS=ALL_CPUS"]
    kind = ["-ot", "Float32"] if method == "mean" else []
    flags = [*threads, *kind, "-r", resampling, "-t_srs", CRS, *grid_flags(side)]
    peer = gdal("gdalwarp", costs, *flags)[0]
    # By default gdalwarp allows an error of an eighth of a cell, so its exact result decides.
    exact = water.parent / "exact.tif"
    subprocess.run(["gdalwarp", "-q", "-overwrite", "-et", "0", *map(str, flags), costs, exact], check=True)
    warped = read(exact)
    extra = extra_bytes(water, "--costs", costs, "--align", method) / side**2
    return Result(ours.seconds, peer, float(np.isclose(aligned, warped, rtol=1e-3).mean()), extra)


def burning(water: Path, count: int) -> Result:
    """Lines of five points and about a kilometre become barriers."""
    side, rng = read(water).shape[0], np.random.default_rng(1)
    paths = rng.uniform(0, side, (count, 1, 2)) + rng.normal(0, 7, (count, 5, 2)).cumsum(axis=1)
    lines = np.stack(TRANSFORM * (paths[..., 0], paths[..., 1]), axis=-1).tolist()
    features = [{"type": "Feature", "geometry": {"type": "LineString", "coordinates": line}} for line in lines]
    text, roads = water.parent / "roads.geojson", water.parent / "roads.gpkg"
    text.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    subprocess.run(["ogr2ogr", "-a_srs", CRS, roads, text], check=True)
    ours, burnt = terrain(water, "--burn", roads, "barrier")
    peer, drawn = gdal("gdal_rasterize", roads, "-at", "-burn", 1, "-ot", "Byte", *grid_flags(side))
    extra = extra_bytes(water, "--burn", roads, "barrier") / side**2
    return Result(ours.seconds, peer, float((np.isinf(burnt) == (drawn == 1)).mean()), extra)


def edge_by_opencv(land: Array, depth: int) -> Any:
    """True on water, and on the land within a depth of it."""
    return cv2.distanceTransform(land, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) <= depth


def cores_on_disk(land: Array, folder: Path, depth: int) -> Result:
    """The peer runs in this process, so its start-up is not counted."""
    source = save(land, folder / "land.tif", CRS, TRANSFORM)

    def peer() -> None:
        with rasterio.open(source, num_threads="all_cpus") as file:
            edge, profile = edge_by_opencv(file.read(1), depth), file.profile
        with rasterio.open(folder / "theirs.tif", "w", **profile, zlevel=1, num_threads="all_cpus") as file:
            file.write(edge.view(np.uint8), 1)

    ours, costs = terrain(source, "--core-depth", f"{depth * CELL}m")
    extra = extra_bytes(source, "--core-depth", depth) / land.size
    return Result(ours.seconds, measure.fastest(peer)[0], float((costs == read(folder / "theirs.tif")).mean()), extra)


def cores_in_memory(land: Array, depth: int) -> Result:
    """Ours is the whole terrain; the peer's is the distances alone."""
    ours = measure.fastest(lambda: lb.Terrain(land, core_depth=depth))[0]
    peer = measure.fastest(lambda: cv2.distanceTransform(land, cv2.DIST_L2, cv2.DIST_MASK_PRECISE))[0]
    extra = measure.extra_bytes(lambda: lb.Terrain(land, core_depth=depth))[0] / land.size
    agreement = (lb.label(land, core_depth=depth)[0] == 0) == edge_by_opencv(land, depth)
    return Result(ours, peer, float(agreement.mean()), extra)


def clipping(side: int, folder: Path) -> Result:
    """The window lies across the tiles of a sparse file, amid data."""
    costs, corner, margin = maps.cover_costs(side + 1000), 60_000, 500
    huge = folder / "huge.tif"
    size = {"height": 70_800, "width": 70_800, "dtype": "uint8", "bigtiff": "yes", "sparse_ok": True}
    with rasterio.open(huge, "w", crs=CRS, transform=TRANSFORM, **size, **LAYOUT) as file:
        file.write(costs, 1, window=Window(corner, corner, *costs.shape))
    transform = TRANSFORM * Affine.translation(corner + margin, corner + margin)
    alone = save(costs[margin:-margin, margin:-margin], folder / "window.tif", CRS, transform)
    box = ",".join(map(str, array_bounds(side, side, transform)))
    ours, clipped = terrain(huge, "--costs", "self", "--clip", box)
    peer, whole = terrain(alone, "--costs", "self")
    return Result(ours.seconds, peer.seconds, float((clipped == whole).mean()), (ours.peak - peer.peak) / side**2)
