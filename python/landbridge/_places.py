"""Anything that users pass as a place."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from landbridge import _location, _native, _xarray
from landbridge._errors import not_distributed
from landbridge._grids import Grid, grid_of, is_dask
from landbridge._keywords import HasGeoInterface
from landbridge._options import Setup
from landbridge._raster import FilePath
from landbridge._sources import features_or_mask, has_features

Place: TypeAlias = Sequence[int] | FilePath | ArrayLike | HasGeoInterface
"""A `(row, col)`, text as the command takes it, a source, or a boolean mask with the grid's shape."""
Places: TypeAlias = Place | Iterable[Place]


def text_or_mask(place: Any) -> str | Grid:
    """A place as text, or as a NumPy or Dask mask."""
    if isinstance(place, str | os.PathLike):
        return str(os.fspath(place))
    if isinstance(place, tuple) and len(place) == 2 and all(type(part) is int for part in place):
        return f"{place[0]},{place[1]}"
    array = _array(place)
    if array.shape == (2,) and array.dtype.kind in "iuf" and np.all(array % 1 == 0):
        return f"{int(array[0])},{int(array[1])}"
    if array.ndim != 2 or array.dtype != bool:
        found = f"an array of {array.dtype} with the shape {array.shape}" if array.size > 4 else repr(place)
        raise ValueError(f"a place is a (row, col), text like 'edge:north', a boolean mask or a source, not {found}")
    return grid_of(place, {}) if _xarray.is_data_array(place) else Grid(array)


def text_or_grid(place: Any, setup: Setup) -> str | Grid:
    """The same, with a mask matched to the grid. Under `clip` it may have the shape of the window."""
    found = text_or_mask(place)
    if isinstance(found, str):
        return found
    mask, shape = setup.beside("a mask", found), setup.grid.values.shape
    if mask.values.shape != shape and not ("clip" in setup.rules or ("align" in setup.rules and mask.location)):
        raise ValueError(f"a mask has the shape {mask.values.shape}, but the grid has {shape}")
    return mask


def native_place(place: Any, setup: Setup) -> str | dict[str, Any]:
    """A place as a saved answer holds it."""
    # The usual forms come first, since on a small grid the tests for the others take longer than the solver.
    if type(place) is tuple and len(place) == 2 and type(place[0]) is type(place[1]) is int:
        return f"{place[0]},{place[1]}"
    grid = setup.grid
    is_clipped = "clip" in setup.rules
    if type(place) is np.ndarray and place.dtype.kind == "b" and place.shape == grid.values.shape and not is_clipped:
        # As bytes, since any but 0 will do, and booleans would first be searched for others.
        return _mask((place.view(np.uint8), None, None, None), setup)
    if has_features(place):
        name, place = type(place).__name__, features_or_mask(place)
        if isinstance(place, dict):
            return {"name": name, **place}
    found = text_or_grid(place, setup)
    if isinstance(found, str):
        if grid.like is not None and grid.location is None and found.strip().lower().startswith("edge:"):
            return _edge(found, grid.like)
        return found
    if is_dask(found.values):
        raise not_distributed("a place on a grid that is in memory")
    if is_clipped or found.location is not None:
        cells = _native.Cells.fitted(found.native(), grid.native(), setup.rules, setup.runner)
        return {"name": "a mask", "runs": cells.runs()}
    return _mask(found.native(), setup)


def several(places: Any) -> list[Any]:
    """A list of places, of which one may be given alone."""
    if type(places) in (list, tuple) and places and type(places[0]) in (tuple, np.ndarray, str):
        return list(places)
    if isinstance(places, str | os.PathLike) or has_features(places) or not np.iterable(places):
        return [places]
    if hasattr(places, "dtype") and ((places.dtype == bool and _array(places).ndim == 2) or is_dask(places)):
        return [places]
    listed = list(places)
    return [listed] if listed and all(isinstance(part, int | float | np.number) for part in listed) else listed


def _mask(mask: "_native._Input", setup: Setup) -> dict[str, Any]:
    return {"name": "a mask", "runs": _native.Cells(mask, setup.runner).runs()}


def _edge(text: str, like: Any) -> str | dict[str, Any]:
    """An edge of a labelled array that has no transform, but whose axes still show where north is."""
    shape = like.shape
    (top, left), (bottom, right) = ends = _native.locate(text, shape, (_location.compass(like), None))
    if ends == _native.locate(text, shape, None):
        return text
    return {"name": text, "runs": [[row, left, right + 1] for row in range(top, bottom + 1)]}


def _array(place: Any) -> Any:
    values = _xarray.plane(place).data if _xarray.is_data_array(place) else place
    return values if is_dask(values) else np.asanyarray(values)
