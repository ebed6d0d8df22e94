"""Where an xarray `DataArray` lies, by rioxarray's rules. Neither is imported here."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

Transform = tuple[float, ...]

LONGITUDES, LATITUDES = {"lon", "longitude"}, {"lat", "latitude"}
EASTWARD, NORTHWARD = {"x", "easting", *LONGITUDES}, {"y", "northing", *LATITUDES}
UNEVENNESS = 0.01
"""The share of a cell by which a coordinate may be off, as one rounded to a few decimals is."""
FROM_AFFINE = [2, 0, 1, 5, 3, 4]
"""The positions in an `Affine` of the numbers in GDAL's order."""


def crs(array: Any) -> str | None:
    """The coordinate system: its grid mapping's, as rioxarray finds it, or else by the names of the dimensions."""
    mapping = _mapping(array)
    if text := mapping.get("spatial_ref") or mapping.get("crs_wkt") or _from_cf(mapping):
        return str(text)
    if array.attrs.get("crs") is not None:
        return str(array.attrs["crs"])
    names = {str(name).lower() for name in array.dims}
    return "EPSG:4326" if names & LONGITUDES and names & LATITUDES else None


def transform(array: Any, *, needed: bool) -> Transform | None:
    """The transform in GDAL's order, as rioxarray's `transform(recalc=True)` finds it, or else by the attribute `res`.

    The coordinates of the cells' centres win over a stated transform, which slicing leaves stale, unless it is turned.
    """
    stated = _stated(array)
    across, up = x_and_y(array)
    has_centres = [_centres(array, name) is not None for name in (across, up)]
    if stated and (is_turned(array) or not all(has_centres) or not has_map_axes(array)):
        return _in_order(array, stated)
    sizes = np.broadcast_to(array.attrs.get("res", np.nan), 2)
    usual = (stated[1], stated[5]) if stated else (abs(sizes[0]), -abs(sizes[1]))
    keeps_size = stated is not None and 1 in array.shape
    x, width = _axis(array, across, usual[0], keeps_size=keeps_size)
    y, height = _axis(array, up, usual[1], keeps_size=keeps_size)
    if np.isfinite([x, y, width, height]).all():
        return _in_order(array, (x, width, 0, y, 0, height))
    if needed and any(has_centres):
        raise ValueError(
            "the coordinates give no cell size, as they are not evenly spaced on both axes; give transform="
        )
    return None


def is_turned(array: Any) -> bool:
    """Whether its stated transform has a rotation or a shear, by rioxarray's test."""
    _, _, b, _, d, _ = _stated(array) or [0] * 6
    return max(abs(b), abs(d)) >= 1e-5 or b == d != 0


def moved(transform: Transform, corner: Sequence[int]) -> Transform:
    """The transform of a window that starts at a row and a column."""
    (x, a, b, y, d, e), (row, col) = transform, corner
    return x + col * a + row * b, a, b, y + col * d + row * e, d, e


def relocated(array: Any, transform: Transform | None, crs: str | None, *, is_given: bool) -> Any:
    """The array with a grid mapping that says where it lies, if its own is stale, or keywords have replaced it.

    `crs` is any that takes the place of its own, and `is_given` whether the transform does.
    """
    stated, attrs = _stated(array), dict(_mapping(array))
    upright = transform and _in_order(array, transform)
    is_stale = upright and (not np.allclose(stated, upright, rtol=1e-12, atol=0) if stated else is_given)
    if not is_stale and crs is None:
        return array
    if crs is not None:
        attrs = {"spatial_ref": f"EPSG:{crs}" if crs.isdecimal() else crs}
    if upright:
        attrs["GeoTransform"] = " ".join(str(float(number)) for number in upright)
    array = array.assign_coords({mapping_name(array): ((), 0, attrs)})
    outdated = ("transform", "crs") if crs else ("transform",)
    array.attrs = {key: value for key, value in array.attrs.items() if key not in outdated}
    return array


def compass(array: Any) -> Transform:
    """A transform that has only the directions of the axes, for an array whose cells have no one size."""

    def direction(name: str, usual: float) -> float:
        centres = _centres(array, name)
        return usual if centres is None or centres[-1] == centres[0] else 1.0 if centres[-1] > centres[0] else -1.0

    across, up = x_and_y(array)
    return _in_order(array, (0.0, direction(across, 1.0), 0.0, 0.0, 0.0, direction(up, -1.0)))


def is_x_first(array: Any) -> bool:
    """Whether its first dimension runs east."""
    return _axis_name(array, array.dims[0]) == "X" or _axis_name(array, array.dims[1]) == "Y"


def has_map_axes(array: Any) -> bool:
    """Whether a dimension is known to run east or north."""
    return any(_axis_name(array, name) for name in array.dims)


def rounding(line: Any) -> float:
    """How far two coordinates may be off together, each rounded to their type."""
    return 2 * float(np.spacing(abs(line).max())) if line.dtype.kind == "f" else 0.0


def x_and_y(array: Any) -> Any:
    """The names of its eastward and northward dimensions."""
    return array.dims if is_x_first(array) else array.dims[::-1]


def mapping_name(array: Any) -> Any:
    """The coordinate that is its grid mapping. Arithmetic drops the name, so one that stands alone is taken too."""
    name = array.encoding.get("grid_mapping") or array.attrs.get("grid_mapping") or "spatial_ref"
    if name in array.coords or array.attrs.get("crs") is not None:
        return name
    found = [name for name, one in array.coords.items() if one.attrs.keys() & {"crs_wkt", "spatial_ref"}]
    return found[0] if len(found) == 1 else name


def _axis_name(array: Any, name: Any) -> str | None:
    attrs = array.coords[name].attrs if name in array.coords else {}
    axis, standard = str(attrs.get("axis")).upper(), str(attrs.get("standard_name")).lower()
    if str(name).lower() in EASTWARD or axis == "X" or standard in ("longitude", "projection_x_coordinate"):
        return "X"
    if str(name).lower() in NORTHWARD or axis == "Y" or standard in ("latitude", "projection_y_coordinate"):
        return "Y"
    return None


def _in_order(array: Any, transform: Transform) -> Transform:
    """From the transform of rows along y to that of the array's own rows, or back."""
    x, a, b, y, d, e = transform
    return (x, b, a, y, e, d) if is_x_first(array) else transform


def _mapping(array: Any) -> Mapping[str, Any]:
    name = mapping_name(array)
    return array.coords[name].attrs if name in array.coords else {}


def _from_cf(mapping: Mapping[str, Any]) -> str | None:
    """A system that is given by the parameters of the CF conventions, which only pyproj reads."""
    if "grid_mapping_name" not in mapping or not find_spec("pyproj"):
        return None
    pyproj = import_module("pyproj")
    try:
        return str(pyproj.CRS.from_cf(dict(mapping)).to_wkt())
    except (KeyError, pyproj.exceptions.CRSError):
        return None


def _stated(array: Any) -> Transform | None:
    """Its grid mapping's `GeoTransform`, or else its attribute `transform`, which is in the order of an `Affine`."""
    text, affine = _mapping(array).get("GeoTransform"), array.attrs.get("transform")
    try:
        if text is not None:
            x, a, b, y, d, e = map(float, text.split() if isinstance(text, str) else text)
        elif affine is not None:
            a, b, x, d, e, y = map(float, tuple(affine)[:6])
        else:
            return None
    except (TypeError, ValueError):
        raise ValueError(f"the array's transform is not six numbers: {affine if text is None else text!r}") from None
    return x, a, b, y, d, e


def _centres(array: Any, name: str) -> Any:
    known = name in array.coords and array.coords[name].dtype.kind in "iuf"
    return array.coords[name].values.astype(float) if known else None


def _axis(array: Any, name: str, stated: float, *, keeps_size: bool) -> tuple[float, float]:
    """The outer edge of the first cell, and the step to the next; NaN if there is no one step."""
    centres = _centres(array, name)
    if centres is None or not len(centres):
        return 0.0, float(stated)
    if keeps_size or len(centres) == 1:
        return float(centres[0] - stated / 2), float(stated)
    step = (centres[-1] - centres[0]) / (len(centres) - 1)
    off = abs(centres - centres[0] - step * np.arange(len(centres)))
    is_even = step != 0 and np.all(off < max(UNEVENNESS * abs(step), rounding(array.coords[name].values)))
    return float(centres[0] - step / 2), float(step) if is_even else np.nan
