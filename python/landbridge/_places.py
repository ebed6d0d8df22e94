"""Anything that users pass as a place."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from landbridge import _native, _xarray
from landbridge._errors import not_distributed
from landbridge._grids import Grid, is_dask
from landbridge._options import Setup
from landbridge._raster import FilePath

Place: TypeAlias = Sequence[int] | FilePath | ArrayLike
"""A `(row, col)`, text as the command takes it, a source, or a boolean mask with the grid's shape."""
Places: TypeAlias = Place | Iterable[Place]


def text_or_mask(place: Any, shape: tuple[int, ...]) -> Any:
    """A place as text, or as a NumPy or Dask mask."""
    if isinstance(place, str | os.PathLike):
        return os.fspath(place)
    if isinstance(place, tuple) and len(place) == 2 and all(type(part) is int for part in place):
        return f"{place[0]},{place[1]}"
    array = _array(place)
    if array.shape == (2,) and array.dtype.kind in "iuf" and np.all(array % 1 == 0):
        return f"{int(array[0])},{int(array[1])}"
    if array.ndim != 2 or array.dtype != bool:
        found = f"an array of {array.dtype} with the shape {array.shape}" if array.size > 4 else repr(place)
        raise ValueError(f"a place is a (row, col), text like 'edge:north', or a boolean mask, not {found}")
    if array.shape != shape:
        raise ValueError(f"a mask has the shape {array.shape}, but the grid has {shape}")
    return array


def native_place(place: Any, setup: Setup) -> str | dict[str, Any]:
    """A place as a saved answer holds it."""
    # The usual forms come first, since on a small grid the tests for the others take longer than the solver.
    if type(place) is tuple and len(place) == 2 and type(place[0]) is type(place[1]) is int:
        return f"{place[0]},{place[1]}"
    grid = setup.grid
    if "clip" in setup.rules:
        return _clipped(place, setup)
    if type(place) is np.ndarray and place.dtype.kind == "b" and place.shape == grid.values.shape:
        # As bytes, since any but 0 will do, and booleans would first be searched for others.
        return _mask((place.view(np.uint8), None, None, None), setup)
    found = text_or_mask(place, grid.values.shape)
    if isinstance(found, str):
        if grid.like is not None and grid.location is None and found.strip().lower().startswith("edge:"):
            return _edge(found, grid.like)
        return found
    if is_dask(found):
        raise not_distributed("a place on a grid that is in memory")
    return _mask(Grid(found).native(), setup)


def several(places: Any) -> list[Any]:
    """A list of places, of which one may be given alone."""
    if type(places) in (list, tuple) and places and type(places[0]) in (tuple, np.ndarray, str):
        return list(places)
    if isinstance(places, str | os.PathLike) or not np.iterable(places):
        return [places]
    if hasattr(places, "dtype") and ((places.dtype == bool and _array(places).ndim == 2) or is_dask(places)):
        return [places]
    listed = list(places)
    return [listed] if listed and all(isinstance(part, int | float | np.number) for part in listed) else listed


def _mask(mask: "_native._Input", setup: Setup) -> dict[str, Any]:
    return {"name": "a mask", "runs": _native.Cells(mask, setup.runner).runs()}


def _clipped(place: Any, setup: Setup) -> str | dict[str, Any]:
    """A place on a grid that is clipped. A mask may have the shape of the grid, or of its window."""
    grid = setup.grid
    if isinstance(place, str | os.PathLike) or np.ndim(place) < 2:
        text: str = text_or_mask(place, ())
        has_bare_axes = grid.like is not None and grid.location is None
        return _edge(text, grid.like) if has_bare_axes and text.strip().lower().startswith("edge:") else text
    window, mask = setup.window(), _array(place)
    shape = tuple(span.stop - span.start for span in window)
    return _mask(Grid(text_or_mask(mask[window] if mask.shape == grid.values.shape else mask, shape)).native(), setup)


def _edge(text: str, like: Any) -> str | dict[str, Any]:
    """An edge of a labelled array that has no transform, but whose axes still show where north is."""
    shape = like.shape
    (top, left), (bottom, right) = ends = _native.locate(text, shape, (_xarray.compass(like), None))
    if ends == _native.locate(text, shape, None):
        return text
    return {"name": text, "runs": [[row, left, right + 1] for row in range(top, bottom + 1)]}


def _array(place: Any) -> Any:
    values = _xarray.plane(place).data if _xarray.is_data_array(place) else place
    return values if is_dask(values) else np.asanyarray(values)
