"""Writes the built-in tables of coordinate systems from PROJ's database: python scripts/crs_tables.py

It needs pyproj, without PROJ's correction grids, and takes a few minutes. The columns are described in the `registry`
module of landbridge-io.
"""

import math
import re
import sqlite3
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyproj import CRS, Transformer
from pyproj.database import query_crs_info
from pyproj.datadir import get_data_dir
from pyproj.enums import PJType
from pyproj.exceptions import CRSError, ProjError
from pyproj.transformer import TransformerGroup

Row = list[str]
Points = NDArray[np.float64]

TABLES = Path(__file__).parent.parent / "crates/landbridge-io/src/geo/registry"
SPELLED_METHODS = {"tmerc", "utm", "lcc", "aea", "laea", "sterea", "cass", "poly", "eqdc"}
"""Methods whose WKT landbridge writes from the PROJ string. The others have theirs in the table."""
PLAIN_WORDS = {"proj", "lat_0", "lon_0", "lat_1", "lat_2", "k", "k_0", "x_0", "y_0", "zone", "south", "to_meter"}
GEODETIC_WORDS = {"ellps", "datum", "a", "b", "rf", "f", "R", "pm", "towgs84", "nadgrids"}
IDLE_WORDS = {"units", "to_meter", "no_defs", "type", "wktext"}
DEFAULTS = {"+lat_0=0", "+lon_0=0", "+x_0=0", "+y_0=0"}
SHIFTS = {"4267": "-8,160,176"}
"""NAD27's area is mostly sea and Arctic, so it takes the mean for the United States by name."""
ARC_SECOND = math.radians(1 / 3600)


def query(sql: str, *arguments: str) -> list[Any]:
    """Rows of PROJ's database."""
    with closing(sqlite3.connect(f"file:{Path(get_data_dir()) / 'proj.db'}?mode=ro", uri=True)) as database:
        return database.execute(sql, arguments).fetchall()


def code_of(part: Any) -> str:
    """An EPSG code as a bare number, another with its authority, or nothing."""
    known = part.to_json_dict().get("id")
    return f"{known['authority']}:{known['code']}".removeprefix("EPSG:") if known else ""


def number(value: float, digits: int = 15) -> str:
    """Without the noise of arithmetic."""
    return f"{value + 0.0:.{digits}g}"


def systems(*kinds: PJType) -> Iterator[CRS]:
    """EPSG's and ESRI's, on the Earth, deprecated ones too."""
    for authority in ("EPSG", "ESRI"):
        for info in sorted(query_crs_info(authority, list(kinds), allow_deprecated=True), key=lambda it: int(it.code)):
            crs = CRS.from_authority(authority, info.code)
            if crs.ellipsoid and 6.3e6 < crs.ellipsoid.semi_major_metre < 6.4e6:
                yield crs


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
    return np.array([points[0] - meridian(base), points[1]]) / math.degrees(base.axis_info[0].unit_conversion_factor)


def meridian(base: CRS) -> float:
    """In degrees from Greenwich."""
    assert base.prime_meridian
    return math.degrees(base.prime_meridian.longitude * base.prime_meridian.unit_conversion_factor)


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


def status(crs: CRS) -> str:
    """Marks a deprecated system."""
    return "old" if crs.is_deprecated else ""


def geographic_row(crs: CRS) -> Row:
    """A row of geographic.tsv."""
    assert crs.datum
    assert crs.ellipsoid
    authority, _, code = code_of(crs).rpartition(":")
    [datum] = query(
        "SELECT datum_auth_name, datum_code FROM geodetic_crs WHERE auth_name = ? AND code = ?",
        authority or "EPSG",
        code,
    )
    named = "SELECT alt_name FROM alias_name WHERE table_name = 'geodetic_datum' AND auth_name = ? AND code = ?"
    aliases = sorted({name for (name,) in query(named, *datum) if name.isascii()})
    unit = number(math.degrees(crs.axis_info[0].unit_conversion_factor), 12)
    ellipsoid = crs.ellipsoid
    return [
        *(code_of(crs), status(crs), crs.name, str(datum[1]), crs.datum.name.removesuffix(" ensemble")),
        *(code_of(ellipsoid), ellipsoid.name, number(ellipsoid.semi_major_metre), number(ellipsoid.inverse_flattening)),
        *(number(meridian(crs), 12), unit, usual_shift(code_of(crs)), "|".join(aliases)),
    ]


def conversion(crs: CRS, base: CRS) -> list[str]:
    """The words of a PROJ string that the base system does not give. None of them, if no such string is right."""
    try:
        spelled = CRS(crs.to_proj4())
        middle = local(base, samples(crs)[:, 17:18])
        right = Transformer.from_crs(base, crs, always_xy=True).transform(*middle)
        plain = Transformer.from_crs(spelled.geodetic_crs, spelled, always_xy=True)
    except (CRSError, ProjError):
        return []
    if not np.allclose(
        plain.transform(*middle * math.degrees(base.axis_info[0].unit_conversion_factor)), right, 0, 0.1
    ):
        if "+nadgrids=@null" not in crs.to_proj4():
            return []
    words = [word for word in crs.to_proj4().split() if word not in DEFAULTS]
    kept = [word for word in words if word[1:].partition("=")[0] not in GEODETIC_WORDS | IDLE_WORDS]
    assert spelled.ellipsoid
    assert base.ellipsoid
    if "+nadgrids=@null" in words:
        return ["+proj=webmerc", *kept[1:]]
    is_own_sphere = base.ellipsoid.inverse_flattening and any(
        word in words for word in ("+f=0", f"+R={number(spelled.ellipsoid.semi_major_metre)}")
    )
    return [*kept, f"+R={number(spelled.ellipsoid.semi_major_metre)}"] if is_own_sphere else kept


def projected_row(crs: CRS, base: CRS) -> Row:
    """A row of projected.tsv."""
    words = conversion(crs, base)
    is_spelled = words and words[0].removeprefix("+proj=") in SPELLED_METHODS
    is_spelled = is_spelled and all(word[1:].partition("=")[0] in PLAIN_WORDS for word in words)
    shift = best_shift(base, crs) or ""
    return [
        *(
            code_of(crs),
            code_of(base),
            status(crs),
            crs.name.removeprefix(f"{base.name} ") if crs.name.startswith(f"{base.name} /") else crs.name,
        ),
        *(" ".join(words), number(crs.axis_info[0].unit_conversion_factor)),
        *("" if shift == usual_shift(code_of(base)) else shift, "" if is_spelled else old_wkt(crs)),
    ]


def old_wkt(crs: CRS) -> str:
    """The first version of WKT, if it can spell the system."""
    for dialect in ("WKT1_GDAL", "WKT1_ESRI"):
        try:
            return crs.to_wkt(dialect)
        except CRSError:
            continue
    return ""


def synonyms(known: set[str]) -> Iterator[Row]:
    """The rows of synonyms.tsv: compound systems, and the state plane zones by their FIPS numbers."""
    for authority, code, own, horizontal in query(
        "SELECT auth_name, code, horiz_crs_auth_name, horiz_crs_code FROM compound_crs ORDER BY 1, 2"
    ):
        row = [f"{authority}:{code}".removeprefix("EPSG:"), f"{own}:{horizontal}".removeprefix("EPSG:")]
        if authority in {"EPSG", "ESRI"} and row[1] in known:
            yield row
    zones = {}
    for name, authority, code, _ in query(
        "SELECT alt_name, p.auth_name, p.code, p.deprecated FROM alias_name a JOIN projected_crs p USING (auth_name, code) "
        "WHERE table_name = 'projected_crs' UNION SELECT name, auth_name, code, deprecated FROM projected_crs "
        "ORDER BY 4 DESC, 2 DESC, 3"
    ):
        if zone := re.fullmatch(r"NAD_19(27|83)_StatePlane_\w+_FIPS_(\d{4})", name):
            zones[f"NAD{zone[1]}:{int(zone[2])}"] = f"{authority}:{code}".removeprefix("EPSG:")
    yield from ([zone, code] for zone, code in sorted(zones.items()) if code in known)


def write(name: str, rows: Iterable[Row]) -> None:
    """One table, sorted by code, under a line that credits its sources."""
    versions = dict(query("SELECT key, value FROM metadata"))
    credit = (
        f"# Made by scripts/crs_tables.py from the database of PROJ {versions['PROJ.VERSION']}: "
        f"the EPSG Dataset {versions['EPSG.VERSION']} of IOGP, and Esri's definitions ({versions['ESRI.VERSION']})."
    )
    lines = [credit, *("\t".join(row).rstrip("\t") for row in sorted(rows))]
    (TABLES / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    """Writes all three tables."""
    warnings.simplefilter("ignore")
    geographic = {code_of(crs): crs for crs in systems(PJType.GEOGRAPHIC_2D_CRS, PJType.GEOGRAPHIC_3D_CRS)}
    write("geographic.tsv", map(geographic_row, geographic.values()))
    # Some of Esri's projections give their base only by its name.
    bases = {crs.name: crs for crs in reversed(geographic.values()) if len(crs.axis_info) == 2} | geographic
    projected = [
        projected_row(crs, base)
        for crs in systems(PJType.PROJECTED_CRS)
        if crs.geodetic_crs and (base := bases.get(code_of(crs.geodetic_crs) or crs.geodetic_crs.name))
    ]
    write("projected.tsv", projected)
    write("synonyms.tsv", synonyms({*geographic, *(row[0] for row in projected)}))


if __name__ == "__main__":
    main()
