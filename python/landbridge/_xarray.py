"""What an xarray `DataArray` says of its grid. Nothing here imports xarray."""

import sys
from types import SimpleNamespace
from typing import Any

import numpy as np

from landbridge import _notes

Transform = tuple[float, ...]

LONGITUDES, LATITUDES = {"lon", "longitude"}, {"lat", "latitude"}
EASTWARD, NORTHWARD = {"x", "easting", *LONGITUDES}, {"y", "northing", *LATITUDES}
UNEVENNESS = 0.01
"""The share of a cell by which a coordinate may be off, as one rounded to a few decimals is."""
VAST = 3.39e38
"""A nodata value past this stands for every value past it, since programs round the largest float32 differently."""


def is_data_array(grid: object) -> bool:
    """Whether it is a `DataArray`."""
    return "xarray" in sys.modules and isinstance(grid, sys.modules["xarray"].DataArray)


def plane(array: Any) -> Any:
    """The array without leading dimensions of length 1, such as the band that rioxarray gives."""
    return array.squeeze([name for name in array.dims[:-2] if array.sizes[name] == 1])


def nodata(array: Any) -> Any:
    """The value that the attributes name as no data."""
    named = (array.attrs.get(key) for key in ("_FillValue", "nodata", "missing_value", "nodatavals"))
    return next((np.ravel(value)[0] for value in named if value is not None), None)


def unpacked(array: Any, values: Any, nodata: float | None, *, unscale: bool) -> tuple[Any, float | None]:
    """Its values and their nodata value. A scale and an offset stay in the attributes until xarray applies them."""
    if nodata is not None and isinstance(values, np.ndarray) and values.dtype.kind == "f":
        values = _without_vast(values, nodata)

    def first(names: tuple[str, str], default: float) -> float:
        return next((float(np.ravel(array.attrs[name])[0]) for name in names if name in array.attrs), default)

    scale, offset = first(("scale_factor", "scales"), 1), first(("add_offset", "offsets"), 0)
    if (scale, offset) == (1, 0) or values.dtype == bool:
        return values, nodata
    if not unscale:
        packing = f"the array has a scale of {scale:g} and an offset of {offset:g}"
        _notes.warn([f"{packing}, but its values are read as stored; unscale=True applies them"])
        return values, nodata
    scaled = values.astype(np.float64) * scale + offset
    return (scaled if nodata is None else np.where(values == nodata, np.nan, scaled)), None


def crs(array: Any) -> str | None:
    """The coordinate system, by the CF conventions, an attribute `crs`, or the names of the dimensions."""
    for coordinate in array.coords.values():
        if text := coordinate.attrs.get("crs_wkt") or coordinate.attrs.get("spatial_ref"):
            return str(text)
    if array.attrs.get("crs") is not None:
        return str(array.attrs["crs"])
    names = {str(name).lower() for name in array.dims}
    return "EPSG:4326" if names & LONGITUDES and names & LATITUDES else None


def transform(array: Any, *, needed: bool) -> Transform | None:
    """The transform in GDAL's order, from the coordinates of the cells' centres, or else the attribute `res`."""
    sizes = np.broadcast_to(array.attrs.get("res", np.nan), 2)
    across, up = x_and_y(array)
    x, width = _axis(array, across, abs(sizes[0]))
    y, height = _axis(array, up, -abs(sizes[1]))
    if np.isfinite([x, y, width, height]).all():
        return _gdal_order(array, x, width, y, height)
    if needed and any(_centres(array, name) is not None for name in array.dims):
        raise ValueError(
            "the coordinates give no cell size, as they are not evenly spaced on both axes; give transform="
        )
    return None


def compass(array: Any) -> Transform:
    """A transform that has only the directions of the axes, for an array whose cells have no one size."""

    def direction(name: str, usual: float) -> float:
        centres = _centres(array, name)
        return usual if centres is None or centres[-1] == centres[0] else 1.0 if centres[-1] > centres[0] else -1.0

    across, up = x_and_y(array)
    return _gdal_order(array, 0.0, direction(across, 1.0), 0.0, direction(up, -1.0))


def framed(values: Any, like: Any) -> Any:
    """A grid of results with the coordinates of its input, if that was a `DataArray`."""
    if like is None or values is None:
        return values
    kept = {key: like.attrs[key] for key in ("crs", "res", "grid_mapping") if key in like.attrs}
    return sys.modules["xarray"].DataArray(values, like.coords, like.dims, attrs=kept)


def labels_of(like: Any) -> Any:
    """All that `framed` reads of a `DataArray`, without its values."""
    if not is_data_array(like):
        return like
    coords = like.coords.to_dataset().coords
    return SimpleNamespace(coords=coords, dims=like.dims, shape=like.shape, attrs=like.attrs, encoding=like.encoding)


def _without_vast(values: Any, nodata: float) -> Any:
    """NaN for the other values that a vast nodata value stands for. It copies only an array that has some."""
    if not VAST < abs(nodata) < np.inf:
        return values
    is_vast = values > VAST if nodata > 0 else values < -VAST
    return np.where(is_vast, np.nan, values) if np.any(values != np.float64(nodata), where=is_vast) else values


def _is_x_first(array: Any) -> bool:
    def runs(name: Any, names: set[str], axis: str) -> bool:
        return str(name).lower() in names or (name in array.coords and array.coords[name].attrs.get("axis") == axis)

    return runs(array.dims[0], EASTWARD, "X") or runs(array.dims[1], NORTHWARD, "Y")


def x_and_y(array: Any) -> Any:
    """The names of its eastward and northward dimensions."""
    return array.dims if _is_x_first(array) else array.dims[::-1]


def _gdal_order(array: Any, x: float, width: float, y: float, height: float) -> Transform:
    return (x, 0, width, y, height, 0) if _is_x_first(array) else (x, width, 0, y, 0, height)


def _centres(array: Any, name: str) -> Any:
    known = name in array.coords and array.coords[name].dtype.kind in "iuf"
    return array.coords[name].values.astype(float) if known else None


def _axis(array: Any, name: str, stated: float) -> tuple[float, float]:
    """The outer edge of the first cell, and the step to the next; NaN if there is no one step."""
    centres = _centres(array, name)
    if centres is None or not len(centres):
        return 0.0, float(stated)
    step = (centres[-1] - centres[0]) / (len(centres) - 1) if len(centres) > 1 else stated
    # Each coordinate is rounded to its type, and so are the two that give the step.
    stored = array.coords[name].values
    rounding = 2 * float(np.spacing(abs(stored).max())) if stored.dtype.kind == "f" else 0.0
    off = abs(centres - centres[0] - step * np.arange(len(centres)))
    is_even = step != 0 and np.all(off < max(UNEVENNESS * abs(step), rounding))
    return float(centres[0] - step / 2), float(step) if is_even else np.nan
