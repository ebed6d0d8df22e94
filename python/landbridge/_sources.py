"""Masks and sources that are in memory: arrays, GeoDataFrames, and anything with `__geo_interface__`."""

import json
import math
import os
import reprlib
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from landbridge._errors import NoFeaturesError, real
from landbridge._raster import Raster
from landbridge._rules import value_text, values_text

Held = dict[str, Any]
"""What is in memory, by the name that stands for it in the options, like `<burn 2>`."""


def has_features(given: Any) -> bool:
    """Whether it is a source of points, lines or polygons. Its class is asked, since the features may take long."""
    if isinstance(given, Mapping):
        return "type" in given
    return hasattr(type(given), "__geo_interface__") or "__geo_interface__" in getattr(given, "__dict__", ())


def features_or_mask(source: Any) -> Any:
    """A dict of its `geojson` and `crs`; or the mask of an answer that has no place on the Earth."""
    geopandas = sys.modules.get("geopandas")
    if geopandas and isinstance(source, geopandas.GeoDataFrame | geopandas.GeoSeries):
        return _of_frame(source if isinstance(source, geopandas.GeoDataFrame) else source.to_frame("geometry"))
    try:
        shapes = source if isinstance(source, Mapping) else source.__geo_interface__
    except NoFeaturesError:
        return source.mask
    return {"geojson": json.dumps(_plain(shapes)), "crs": _named_crs(shapes)}


def is_array(given: Any) -> bool:
    """Whether it is a grid in memory, and not a list of numbers."""
    if isinstance(given, list | tuple):
        return bool(given) and isinstance(given[0], list | tuple | np.ndarray) and np.ndim(given[0]) > 0
    return isinstance(given, Raster) or getattr(given, "ndim", 0) >= 2


def _of_frame(frame: Any) -> dict[str, Any]:
    """Shapely writes the geometries many times sooner than `__geo_interface__` gives them."""
    shapes = np.array(frame.geometry, object)
    shapes[np.asarray(frame.geometry.is_empty)] = None
    fields = {name: frame.index.get_level_values(name) for name in frame.index.names if name is not None}
    fields |= {name: column for name, column in frame.items() if column.dtype.name != "geometry"}
    columns = {str(name): column.astype(object).where(column.notna(), None).tolist() for name, column in fields.items()}
    features = (
        f'{{"type":"Feature","geometry":{shape or "null"},"properties":'
        f"{json.dumps({name: _plain(column[at]) for name, column in columns.items()})}}}"
        for at, shape in enumerate(sys.modules["shapely"].to_geojson(shapes))
    )
    code = frame.crs and frame.crs.to_epsg(min_confidence=100)
    crs = f"EPSG:{code}" if code else frame.crs and frame.crs.to_wkt()
    return {"geojson": f'{{"type":"FeatureCollection","features":[{",".join(features)}]}}', "crs": crs}


def _named_crs(shapes: Mapping[str, Any]) -> str:
    """Longitude and latitude, unless it is GeoJSON of the older kind that names its system."""
    try:
        return str(shapes["crs"]["properties"]["name"])
    except (KeyError, TypeError):
        return "EPSG:4326"


def _plain(value: Any) -> Any:
    """The same in the types that JSON has."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    if isinstance(value, Mapping):
        plain = {str(key): _plain(part) for key, part in value.items()}
        return plain | {"type": "LineString"} if plain.get("type") == "LinearRing" else plain
    return _plain(value.__geo_interface__) if has_features(value) else str(value)


def _values_or_mask(name: str, given: Any, held: Held) -> str:
    if not is_array(given):
        return values_text(name, given)
    held[f"<{name}>"] = given
    return f"<{name}>"


def _source(name: str, source: Any, held: Held, label: str) -> str:
    if isinstance(source, str | os.PathLike):
        return str(os.fspath(source))
    if not (has_features(source) or is_array(source)):
        raise ValueError(
            f"a source in {name}= is a path, a GeoDataFrame, anything with __geo_interface__, or an array, "
            f"not {type(source).__name__}"
        )
    held[label] = source
    return label


def _several(given: Any) -> list[Any]:
    is_one = isinstance(given, str | os.PathLike) or has_features(given) or getattr(given, "ndim", 0) >= 2
    return [given] if is_one or not np.iterable(given) else list(given)


def _barrier_files(name: str, sources: Any, held: Held) -> list[str]:
    return [_source(name, source, held, f"<{name} {number}>") for number, source in enumerate(_several(sources), 1)]


def _burns(name: str, burns: Any, held: Held) -> list[tuple[str, str]]:
    pairs = _several(burns)
    if pairs and not isinstance(pairs[0], tuple | list):
        pairs = [pairs]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise ValueError(f'{name} is a list of pairs, such as [("roads.gpkg", "barrier")], not {reprlib.repr(burns)}')
    return [
        (_source(name, source, held, f"<{name} {number}>"), value_text(name, what))
        for number, (source, what) in enumerate(pairs, 1)
    ]


def _clip(name: str, area: Any, held: Held) -> str:
    if isinstance(area, tuple | list | np.ndarray) and not is_array(area):
        return ",".join(repr(real(name, number)) for number in area)
    return _source(name, area, held, f"<{name}>")


HOLDING_RULES: dict[str, tuple[str, Callable[[str, Any, Held], Any]]] = {
    "land": ("land", _values_or_mask),
    "barrier": ("barrier", _values_or_mask),
    "barrier_file": ("barrier_files", _barrier_files),
    "burn": ("burn", _burns),
    "clip": ("clip", _clip),
}
"""For each keyword that may be given something in memory, its option, and what gives the saved form."""
