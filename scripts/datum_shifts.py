"""Picks one shift to WGS 84 for each coordinate system, from the operations that PROJ knows."""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyproj import CRS, Transformer
from pyproj.transformer import TransformerGroup

Points = NDArray[np.float64]

SHIFTS = {"4267": "-8,160,176"}
"""NAD27's area is mostly sea and Arctic, so it takes the mean for the United States by name."""
ARC_SECOND = math.radians(1 / 3600)


def code_of(part: Any) -> str:
    """An EPSG code as a bare number, another with its authority, or nothing."""
    known = part.to_json_dict().get("id")
    return f"{known['authority']}:{known['code']}".removeprefix("EPSG:") if known else ""


def number(value: float, digits: int = 15) -> str:
    """Without the noise of arithmetic."""
    return f"{value + 0.0:.{digits}g}"


def helmert(pipeline: str) -> str | None:
    """A pipeline as `+towgs84` gives it, if it can. Its steps are small enough to be summed."""
    total = np.zeros(7)
    for step in pipeline.split("step")[1:]:
        words = dict(word.partition("=")[::2] for word in step.split())
        if words["proj"] in {"helmert", "molobadekas"}:
            move, turn, pivot = (
                np.array([float(words.get(kind + axis, 0)) for axis in "xyz"]) for kind in ("", "r", "p")
            )
            turn *= -1 if words.get("convention") == "coordinate_frame" else 1
            scale = float(words.get("s", 0))
            move -= np.cross(turn * ARC_SECOND, pivot) + scale * 1e-6 * pivot
            total += np.array([*move, *turn, scale]) * (-1 if "inv" in words else 1)
        elif words["proj"] not in {"unitconvert", "axisswap", "longlat", "cart", "push", "pop"}:
            return None
    if not pipeline.startswith(("proj=pipeline", "proj=noop", "proj=unitconvert", "proj=axisswap")):
        return None
    return ",".join(number(round(float(part), 6)) for part in (total if total[3:].any() else total[:3]))


def translation(base: CRS, way: Transformer) -> str:
    """The shift that does what any operation does in the middle of its area."""

    def geocentric(crs: CRS, lon: float, lat: float) -> Points:
        assert crs.ellipsoid
        axes = f"+a={crs.ellipsoid.semi_major_metre} +b={crs.ellipsoid.semi_minor_metre}"
        return np.array(Transformer.from_pipeline(f"+proj=cart {axes}").transform(lon, lat, 0))

    middle = samples(way)[:, 24]
    shift = geocentric(CRS(4326), *way.transform(*local(base, middle))) - geocentric(base, *middle)
    return ",".join(number(round(float(part), 2)) for part in shift) if np.isfinite(shift).all() else ""


@cache
def operations(code: str) -> tuple[Transformer, list[tuple[str, Transformer]]] | None:
    """PROJ's own way from a geographic system to WGS 84, and each way that it chooses among, with its shift."""
    crs = CRS(code if ":" in code else f"EPSG:{code}")
    assert crs.ellipsoid
    if not crs.ellipsoid.inverse_flattening:
        return None
    try:
        ways = TransformerGroup(crs, 4326, always_xy=True, allow_ballpark=False).transformers
    except IndexError:
        # pyproj fails so where PROJ has no code for the best operation.
        print(f"no shift is read for {code}, {crs.name}")
        return None
    found = [(shift, way) for way in ways if (shift := helmert(way.definition) or translation(crs, way))]
    return (Transformer.from_crs(crs, 4326, always_xy=True), found) if found else None


def samples(user: CRS | Transformer) -> Points:
    """Longitudes and latitudes all over an area of use."""
    west, south, east, north = user.area_of_use.bounds if user.area_of_use else (-180, -90, 180, 90)
    across, down = (np.indices((7, 7)).reshape(2, -1) + 0.5) / 7
    lon = west + across * (east - west + 360 * (east < west))
    return np.array([(lon + 180) % 360 - 180, south + down * (north - south)])


def local(base: CRS, points: Points) -> Points:
    """Degrees from Greenwich, in a geographic system's unit and from its prime meridian."""
    unit = math.degrees(base.axis_info[0].unit_conversion_factor)
    return np.array([(points[0] - meridian(base)) / unit, points[1] / unit])


def meridian(base: CRS) -> float:
    """In degrees from Greenwich."""
    assert base.prime_meridian
    return math.degrees(base.prime_meridian.longitude * float(base.prime_meridian.unit_conversion_factor))


def is_within(way: Transformer, points: Points) -> NDArray[np.bool_]:
    """Which points lie in an operation's area of use."""
    west, south, east, north = way.area_of_use.bounds if way.area_of_use else (-180, -90, 180, 90)
    lon, lat = points
    along = (lon >= west) & (lon <= east) if west <= east else (lon >= west) | (lon <= east)
    return np.asarray(along & (lat >= south) & (lat <= north))


def best_shift(base: CRS, user: CRS) -> str | None:
    """The one shift that comes closest, over the area of `user`, to those that PROJ picks point by point."""
    found = operations(code_of(base))
    if found is None:
        return None
    chosen, ways = found
    points = samples(user)
    points = local(base, points[:, np.any([is_within(way, points) for _, way in ways], axis=0)])
    if len(ways) == 1 or not points.size:
        return ways[0][0] if user is base else None
    right = np.array(chosen.transform(*points))
    errors = [np.hypot(*(np.array(way.transform(*points)) - right)).mean() for _, way in ways]
    return ways[int(np.argmin(errors))][0]


@cache
def usual_shift(code: str) -> str:
    """A datum with no shift on record, but on the modern ellipsoid, is geocentric to a metre or two."""
    crs = CRS(code if ":" in code else f"EPSG:{code}")
    assert crs.ellipsoid
    is_modern = crs.ellipsoid.semi_major_metre == 6378137 and abs(crs.ellipsoid.inverse_flattening - 298.257) < 0.001
    return SHIFTS.get(code) or best_shift(crs, crs) or ("0,0,0" if is_modern else "")
