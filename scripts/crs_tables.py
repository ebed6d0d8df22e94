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
from pathlib import Path
from typing import Any

import numpy as np
from datum_shifts import best_shift, code_of, local, meridian, number, samples, usual_shift
from pyproj import CRS, Transformer
from pyproj.database import query_crs_info
from pyproj.datadir import get_data_dir
from pyproj.enums import PJType
from pyproj.exceptions import CRSError, ProjError

Row = list[str]

TABLES = Path(__file__).parent.parent / "crates/landbridge-io/src/geo/registry"
SPELLED_METHODS = {"tmerc", "utm", "lcc", "aea", "laea", "sterea", "cass", "poly", "eqdc"}
"""Methods whose WKT landbridge writes from the PROJ string. The others have theirs in the table."""
PLAIN_WORDS = {"proj", "lat_0", "lon_0", "lat_1", "lat_2", "k", "k_0", "x_0", "y_0", "zone", "south", "to_meter"}
UNSPELLED_WORDS = {"+R_A", "+guam", "+hyperbolic"}
"""WKT would leave these out, so landbridge writes the PROJ string in it."""
GEODETIC_WORDS = {"ellps", "datum", "a", "b", "rf", "f", "R", "pm", "towgs84", "nadgrids"}
IDLE_WORDS = {"units", "to_meter", "no_defs", "type", "wktext"}
DEFAULTS = {"+lat_0=0", "+lon_0=0", "+x_0=0", "+y_0=0"}


def query(sql: str, *arguments: str) -> list[Any]:
    """Rows of PROJ's database."""
    with closing(sqlite3.connect(f"file:{Path(get_data_dir()) / 'proj.db'}?mode=ro", uri=True)) as database:
        return database.execute(sql, arguments).fetchall()


def systems(*kinds: PJType) -> Iterator[CRS]:
    """EPSG's and ESRI's, on the Earth, deprecated ones too."""
    for authority in ("EPSG", "ESRI"):
        for info in sorted(query_crs_info(authority, list(kinds), allow_deprecated=True), key=lambda it: int(it.code)):
            crs = CRS.from_authority(authority, info.code)
            if crs.ellipsoid and 6.3e6 < crs.ellipsoid.semi_major_metre < 6.4e6:
                yield crs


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
    words = [word for word in crs.to_proj4().split() if word not in DEFAULTS]
    kept = [word for word in words if word[1:].partition("=")[0] not in GEODETIC_WORDS | IDLE_WORDS]
    if "+nadgrids=@null" in words:
        return ["+proj=webmerc", *kept[1:]]
    in_degrees = middle * math.degrees(base.axis_info[0].unit_conversion_factor)
    if not np.allclose(plain.transform(*in_degrees), right, rtol=0, atol=0.1):
        return []
    assert spelled.ellipsoid
    assert base.ellipsoid
    radius = f"+R={number(spelled.ellipsoid.semi_major_metre)}"
    is_own_sphere = base.ellipsoid.inverse_flattening and (radius in words or "+f=0" in words)
    return [*kept, radius] if is_own_sphere else kept


def projected_row(crs: CRS, base: CRS) -> Row:
    """A row of projected.tsv."""
    words = conversion(crs, base)
    is_plain = all(word[1:].partition("=")[0] in PLAIN_WORDS for word in words)
    is_spelled = words and is_plain and words[0].removeprefix("+proj=") in SPELLED_METHODS
    shift = best_shift(base, crs) or ""
    return [
        code_of(crs),
        code_of(base),
        status(crs),
        crs.name.removeprefix(f"{base.name} ") if crs.name.startswith(f"{base.name} /") else crs.name,
        " ".join(words),
        number(crs.axis_info[0].unit_conversion_factor),
        "" if shift == usual_shift(code_of(base)) else shift,
        "" if is_spelled or UNSPELLED_WORDS & set(words) else old_wkt(crs),
    ]


def old_wkt(crs: CRS) -> str:
    """The first version of WKT, if it can spell the system."""
    # Axes are left out by default, even where they change the coordinates' signs.
    has_odd_axes = any(axis.direction == "west" for axis in crs.axis_info)
    for dialect in ("WKT1_GDAL", "WKT1_ESRI"):
        try:
            return crs.to_wkt(dialect, output_axis_rule=has_odd_axes or None)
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
        "SELECT alt_name, p.auth_name, p.code, p.deprecated FROM alias_name a "
        "JOIN projected_crs p USING (auth_name, code) WHERE table_name = 'projected_crs' "
        "UNION SELECT name, auth_name, code, deprecated FROM projected_crs ORDER BY 4 DESC, 2 DESC, 3"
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
