"""Laying a labelled array on the grid by its coordinates, whatever the order of its dimensions and coordinates."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landbridge import _location
from landbridge._grids import Grid
from landbridge._raster import Raster

Line = NDArray[Any]
"""The coordinates along one dimension."""


def has_coordinates(grid: Grid) -> bool:
    """Whether labelled arrays can be matched to it."""
    return grid.like is not None or _transform(grid) is not None


def matched(name: str, layer: Grid, grid: Grid, *, clips: bool, aligns: bool) -> Grid:
    """A labelled array with its cells in the grid's order. Where either has no coordinates, positions count.

    Under `clip` it may cover only a window. Under `align`, one that lies elsewhere is left as it is.
    """
    array = layer.like.copy(deep=False, data=layer.values)
    if _is_transposed(array, grid):
        array = array.T
    ours, theirs = _lines(grid), _lines(Grid(array.data, like=array))
    corner = [0, 0]
    is_compared = False
    for axis, dim in enumerate(array.dims):
        if (own := ours[axis]) is None or (other := theirs[axis]) is None:
            continue
        found = _order(own, other, _cell_size(grid, ours, axis), may_be_part=clips or aligns)
        if found is None:
            if aligns and layer.location is not None:
                return layer
            advice = '; align="nearest" resamples it' if _transform(grid) and layer.location else ""
            raise ValueError(
                f"the coordinates of {name} are not the grid's: its {dim} has {_span(other)}, "
                f"but the grid's has {_span(own)}{advice}"
            )
        corner[axis], order = found
        array, is_compared = array.isel({dim: order}), True
    if not is_compared:
        turned = _by_planes(array, grid.like)
        if turned is None:
            # Its own transform then decides, or else the position of its cells.
            is_placed = aligns or _shared_planes(array, grid.like) or (_location.is_turned(array) and grid.like is None)
            if is_placed and layer.location is not None:
                return layer
            if _shared_planes(array, grid.like):
                raise ValueError(f"the coordinates of {name} are not the grid's")
            return Grid(array.data, layer.nodata)
        array = turned
    transform = _transform(grid)
    # Its system stays its own, for the engine to compare.
    location = transform and (_location.moved(transform, corner), _location.crs(array))
    return replace(layer, values=array.data, location=location or None, like=None)


def _transform(grid: Grid) -> _location.Transform | None:
    return grid.values.transform if isinstance(grid.values, Raster) else grid.location and grid.location[0]


def _is_transposed(array: Any, grid: Grid) -> bool:
    if grid.like is None:
        transform = _transform(grid)
        return _location.is_x_first(array) != (transform is not None and transform[1] == transform[5] == 0)
    if set(array.dims) == set(grid.like.dims):
        return bool(array.dims != grid.like.dims)
    return _location.has_map_axes(array) and _location.is_x_first(array) != _location.is_x_first(grid.like)


def _lines(grid: Grid) -> list[Line | None]:
    """The coordinates of the rows and of the columns, where it has them."""
    if grid.like is not None:
        return [grid.like[dim].values if dim in grid.like.coords else None for dim in grid.like.dims]
    x, a, b, y, d, e = _transform(grid) or [np.nan] * 6
    rows, cols = (np.arange(side) + 0.5 for side in grid.values.shape)
    if b == d == 0:
        return [y + e * rows, x + a * cols]
    return [x + b * rows, y + d * cols] if a == e == 0 else [None, None]


def _cell_size(grid: Grid, lines: list[Line | None], axis: int) -> float:
    """The least step along an axis. One that has a single cell takes the transform's, or the other axis's."""
    steps = [
        float(abs(np.diff(line.astype(float))).min()) if line is not None and len(line) > 1 and _is_real(line) else 0.0
        for line in lines
    ]
    _, a, b, _, d, e = _transform(grid) or [0.0] * 6
    return steps[axis] or float(np.hypot(a, d) if axis else np.hypot(b, e)) or steps[1 - axis]


def _order(ours: Line, theirs: Line, cell: float, *, may_be_part: bool) -> tuple[int, Any] | None:
    """Where their coordinates start among ours, and the index that puts them in our order."""
    if len(theirs) > len(ours) or (len(theirs) < len(ours) and not may_be_part) or _is_real(ours) != _is_real(theirs):
        return None
    start = 0
    if len(theirs) < len(ours) and _is_real(ours):
        start = int(min(abs(ours.astype(float) - end).argmin() for end in (theirs.min(), theirs.max())))
    ours = ours[start : start + len(theirs)]
    if len(ours) != len(theirs):
        return None
    # Slices copy nothing, so they are tried first.
    for order in (slice(None), slice(None, None, -1)):
        if _agree(ours, theirs[order], cell):
            return start, order
    shuffle = np.argsort(theirs)[np.argsort(np.argsort(ours))]
    return (start, shuffle) if _agree(ours, theirs[shuffle], cell) else None


def _agree(ours: Line, theirs: Line, cell: float) -> bool:
    if not _is_real(ours):
        return bool(np.array_equal(ours, theirs))
    slack = max(_location.UNEVENNESS * cell, _location.rounding(ours) / 2, _location.rounding(theirs) / 2)
    return bool(np.all(abs(ours.astype(float) - theirs) <= slack))


def _shared_planes(array: Any, like: Any) -> list[Any]:
    """The coordinates that both have for each cell, as rioxarray gives a rotated raster."""
    names = [] if like is None else [name for name in array.coords if name in like.coords]
    return [name for name in names if array[name].ndim == like[name].ndim == 2 and _is_real(like[name])]


def _by_planes(array: Any, like: Any) -> Any:
    """The array flipped so that such coordinates agree, if it has any and they can."""
    names = _shared_planes(array, like)
    if not names or array.shape != like.shape:
        return None

    def plane(of: Any, name: Any) -> Line:
        return np.asarray(of[name].transpose(*of.dims))

    cell = max(np.ptp(plane(like, name)[:2, :2]) for name in names)
    for flipped in (array, array[::-1], array[:, ::-1], array[::-1, ::-1]):
        if all(_agree(plane(like, name), plane(flipped, name), cell) for name in names):
            return flipped
    return None


def _is_real(line: Any) -> bool:
    return line.dtype.kind in "iuf"


def _span(line: Line) -> str:
    return f"{len(line):,} from {line[0]} to {line[-1]}"
