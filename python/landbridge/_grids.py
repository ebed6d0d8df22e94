"""Anything that users pass as a grid, in the form that the native module reads."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge import _location, _native, _xarray
from landbridge._errors import not_distributed, real
from landbridge._raster import FilePath, Raster

GridLike: TypeAlias = ArrayLike | Raster | FilePath
Location: TypeAlias = tuple[_location.Transform, str | None]

_READ_IN_PLACE = frozenset(np.dtype(code) for code in "?bBhHiIlLqQfd")
_OF_A_GRID = frozenset({"nodata", "transform", "band"})


@dataclass(slots=True)
class Grid:
    """`values` is a NumPy array, which may be masked, a Dask array, or a `Raster`. `like` is its `DataArray`."""

    values: Any
    nodata: float | None = None
    location: Location | None = None
    like: Any = None

    def native(self) -> "_native._Input":
        """The grid for the native module. A Dask array is refused."""
        values = self.values
        if type(values) is np.ndarray:
            return _numbers(values), None, self.nodata, self.location
        if isinstance(values, Raster):
            return values._native
        if is_dask(values):
            raise not_distributed("this")
        mask: Any = np.ma.getmask(values)
        masked = None if mask is np.ma.nomask else mask.view(np.uint8)
        return _numbers(np.asarray(values)), masked, self.nodata, self.location


def is_dask(values: object) -> bool:
    """Whether it is a Dask array."""
    return (
        type(values) is not np.ndarray
        and "dask.array" in sys.modules
        and isinstance(values, sys.modules["dask.array"].Array)
    )


def grid_of(given: GridLike, options: Mapping[str, Any]) -> Grid:
    """A grid, with the options that describe it: `nodata`, `transform`, and how a path is read."""
    if type(given) is np.ndarray and given.ndim == 2 and _OF_A_GRID.isdisjoint(options):
        return Grid(given)
    nodata = options.get("nodata")
    transform = options.get("transform")
    if isinstance(given, str | os.PathLike):
        # A question has options, and refuses a file that they leave past the limit.
        given = Raster._of_any_size(given, options) if options else Raster(given)
    elif options.get("band") is not None:
        raise ValueError("band= is for a path; give it to read(), or index the array")
    if isinstance(given, Raster):
        if nodata is not None or transform is not None:
            raise ValueError("a file has its own nodata and transform; to change them, pass read(path).values")
        return Grid(given)

    like = _xarray.plane(given) if _xarray.is_data_array(given) else None
    values = array_of(given if like is None else like.data)
    crs = None
    transform = None if transform is None else _gdal_order(transform)
    if like is not None:
        is_measured = str(options.get("metric") or (options.get("gis") and "distance")).lower() == "distance"
        # xarray hands a raster's attributes on to `cover == 41`.
        if nodata is None and values.dtype != bool:
            nodata = _xarray.nodata(like)
        nodata = None if nodata is None else real("nodata", nodata)
        values, nodata = _xarray.unpacked(like, values, nodata, unscale=bool(options.get("unscale")))
        crs = _location.crs(like)
        transform = transform or _location.transform(like, needed=is_measured)
    return Grid(
        values, None if nodata is None else real("nodata", nodata), (transform and (transform, crs)) or None, like
    )


def array_of(given: Any) -> Any:
    """A two-dimensional NumPy or Dask array."""
    try:
        values = given if is_dask(given) else np.asanyarray(given)
    except ValueError:
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in given]
        for row, length in enumerate(lengths):
            if length != lengths[0]:
                raise ValueError(f"row {row} has {length} values, but row 0 has {lengths[0]}") from None
        raise
    if values.size == 0:
        raise ValueError(f"the grid is empty: its shape is {values.shape}")
    if values.ndim != 2:
        raise ValueError(f"a grid has 2 dimensions, but this has {values.ndim}: its shape is {values.shape}")
    return values


def _numbers(values: NDArray[Any]) -> NDArray[Any]:
    """The same array, unless its type or alignment is one that the engine does not read."""
    dtype = values.dtype
    if dtype in _READ_IN_PLACE and (dtype.itemsize == 1 or values.flags.aligned):
        return values
    kind = dtype.kind
    if kind in "iuf":
        ordinary = values.dtype.newbyteorder("=")
        return values.astype(ordinary if ordinary in _READ_IN_PLACE else np.float64, order="C")
    if kind == "c" and not values.imag.any():
        return _numbers(values.real)
    if kind == "O":
        try:
            return values.astype(np.float64, order="C")
        except (TypeError, ValueError, OverflowError) as cause:
            raise ValueError(f"a grid holds real numbers: {cause}") from None
    raise ValueError(f"a grid holds real numbers or booleans, not {values.dtype}")


def _gdal_order(transform: Any) -> _location.Transform:
    numbers = np.ravel(transform.to_gdal() if hasattr(transform, "to_gdal") else transform)
    if len(numbers) == 9 and numbers[6:].tolist() == [0, 0, 1]:
        numbers = numbers[_location.FROM_AFFINE]
    if len(numbers) != 6:
        raise ValueError(f"transform is an Affine, its nine numbers, or six numbers in GDAL's order, not {transform!r}")
    return tuple(real("transform", number) for number in numbers)
