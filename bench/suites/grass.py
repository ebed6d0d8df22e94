"""The whole `distance` command, from a GeoTIFF to a GeoTIFF, beside GRASS's r.cost."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import rasterio
from rasterio.transform import Affine, from_origin, xy

from bench import maps, measure, report
from bench.maps import Array
from bench.settings import Settings, command

CELL = 30
TRANSFORM = from_origin(500_000, 4_000_000, CELL, CELL)
LAYOUT = {"driver": "GTiff", "count": 1, "tiled": True, "compress": "deflate"}

# Starting the session and making its location are not timed. r.cost gets enough memory (in MB) to stay off the disk.
SESSION = """
now() { date +%s.%N; }
now; r.in.gdal --quiet input="$1" output=costs; g.region raster=costs
now; r.cost --quiet input=costs output=surface start_coordinates="$3" memory=2000
now; r.out.gdal --quiet -c -m input=surface output="$2" createopt=TILED=YES,COMPRESS=DEFLATE,PREDICTOR=3,ZLEVEL=1
now
"""


def save(values: Array, path: Path, crs: str = "EPSG:32617", transform: Affine = TRANSFORM) -> Path:
    """Writes a tiled, compressed GeoTIFF."""
    size = {"height": values.shape[0], "width": values.shape[1], "dtype": values.dtype}
    with rasterio.open(path, "w", crs=crs, transform=transform, **size, **LAYOUT) as file:
        file.write(values, 1)
    return path


def grass(source: Path, result: Path, start: str, session: str = SESSION) -> tuple[float, float]:
    """The seconds that GRASS takes from file to file, and those in its solver alone."""
    words = ["grass", "--tmp-location", source, "--exec", "sh", "-ec", session, "sh", source, result, start]
    printed = subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True).stdout
    began, imported, solved, exported = map(float, printed.split())
    return exported - began, solved - imported


def run(settings: Settings) -> None:
    """Prints the table."""
    if not shutil.which("grass"):
        print("\nGRASS is not installed (Debian's grass-core), so r.cost is not timed.")
        return
    side = settings.side(4096)
    source, ours, theirs = (settings.scratch / f"{name}.tif" for name in ("costs", "ours", "theirs"))
    save(maps.float_costs(side), source)
    start = ",".join(map(str, xy(TRANSFORM, side // 2, side // 2)))
    flags = ["--costs", "self", "--metric", "distance", "--neighbours", "8", "--corners", "squeeze"]
    words = [command(), "distance", source, *flags, "--from", f"xy:{start}", "-o", ours]
    seconds = min(measure.process(words, settings.scratch).seconds for _ in range(3))
    whole, solving = grass(source, theirs, start)
    with rasterio.open(ours) as our_file, rasterio.open(theirs) as their_file:
        # r.cost counts length in cell widths.
        agrees = np.allclose(our_file.read(1), their_file.read(1) * CELL, rtol=1e-6, atol=0)
    report.table("GeoTIFF to GeoTIFF", "job", "landbridge", "GRASS", "ratio", "r.cost alone", "ratio")
    report.row(
        report.checked(f"`distance`, float costs, 8 neighbours, {side}²", agrees=agrees),
        report.duration(seconds),
        *(text for peer in (whole, solving) for text in (report.duration(peer), report.times(peer / seconds))),
    )
