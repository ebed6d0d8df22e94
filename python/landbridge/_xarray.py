"""The values of an xarray `DataArray`, and results like it. Nothing here imports xarray."""

import sys
from types import SimpleNamespace
from typing import Any

import numpy as np

from landbridge import _location, _notes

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
    named = (array.attrs.get(key) for key in ("_FillValue", "nodata", "missing_value", "fill_value", "nodatavals"))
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


def framed(values: Any, like: Any) -> Any:
    """A grid of results with the coordinates of its input, if that was a `DataArray`."""
    if like is None or values is None:
        return values
    kept = {key: like.attrs[key] for key in ("crs", "res", "transform", "grid_mapping") if key in like.attrs}
    array = sys.modules["xarray"].DataArray(values, like.coords, like.dims, attrs=kept)
    if "grid_mapping" not in kept and (mapping := _location.mapping_name(like)) in like.coords:
        array.encoding["grid_mapping"] = mapping
    return array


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
