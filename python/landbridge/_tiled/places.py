"""Places on a distributed grid. Each is a box of cells, or a lazy mask."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
from numpy.typing import NDArray

from landbridge import _location, _native
from landbridge._asking import PATCHES
from landbridge._errors import not_distributed
from landbridge._grids import Grid
from landbridge._places import text_or_grid
from landbridge._sources import has_features
from landbridge._tiled.ground import Block, Ground
from landbridge._tiled.labels import label
from landbridge._tiled.tiling import Box


def box_or_mask(place: Any, ground: Ground) -> Any:
    """Resolves a place without gathering the grid."""
    if has_features(place):
        raise not_distributed("a source as a place")
    text, grid = text_or_grid(place, ground.setup), ground.setup.grid
    if not isinstance(text, str):
        return text.values
    kind, _, rest = (part.strip() for part in text.lower().partition(":"))
    if kind == "value":
        return ground.aligned(grid.values).map_blocks(partial(_holding, rest, grid.nodata), meta=np.empty((0, 0), bool))
    if kind == "patch" and rest.isdecimal():
        rules = ground.setup.rules | {"neighbours": min(ground.setup.neighbours(), 8)}
        labels, count = label(replace(ground.setup, rules=rules))
        if not 1 <= int(rest) <= count:
            raise ValueError(f"there is no patch {rest}: the grid has {count}")
        return labels == int(rest)
    if kind == "edge" and rest == "all":
        return _border(ground)
    if kind not in ("xy", "lonlat", "edge") and re.search(r"\.[a-z]", text.lower()):
        raise not_distributed("a file as a place")
    return _box(text, kind, ground)


def place_names(places: list[Any], ground: Ground) -> list[str]:
    """What notes call each place."""
    found = (text_or_grid(place, ground.setup) for place in places)
    return [text if isinstance(text, str) else "a mask" for text in found]


def _box(text: str, kind: str, ground: Ground) -> Box:
    """The engine finds coordinates. Cells and edges are found here, as the grid may be past the engine's size."""
    (rows, cols), location = ground.tiling.shape, ground.setup.grid.location
    if location and "crs" in ground.setup.rules:
        location = location[0], ground.setup.rules["crs"]
    if cell := re.fullmatch(r"(-?\d+)\s*,\s*(-?\d+)", kind):
        first = last = np.array([int(cell[1]), int(cell[2])])
        if not (0 <= first[0] < rows and 0 <= first[1] < cols):
            raise ValueError(f"{text} is off the grid, whose cells go from 0,0 to {rows - 1},{cols - 1}")
    elif kind == "edge":
        if location is None and (like := ground.setup.grid.like) is not None:
            location = _location.compass(like), None
        first, last = np.array(_native.locate(text, (2, 2), location)) * (rows - 1, cols - 1)
    else:
        first, last = np.array(_native.locate(text, (rows, cols), location))
    return slice(int(first[0]), int(last[0]) + 1), slice(int(first[1]), int(last[1]) + 1)


def _border(ground: Ground) -> Any:
    lines = (da.arange(sum(lengths), chunks=(lengths,)) for lengths in ground.aligned(ground.setup.grid.values).chunks)
    rows, cols = ((line == 0) | (line == len(line) - 1) for line in lines)
    return rows[:, None] | cols


def _holding(values: str, nodata: float | None, block: Block) -> NDArray[np.bool_]:
    terrain = _native.Terrain(Grid(block, nodata).native(), (None, None), {"land": values}, (None, None))
    return terrain.ask(PATCHES).grid() > 0
