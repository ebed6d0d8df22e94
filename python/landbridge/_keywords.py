"""The keyword arguments that say what a grid means: the name, type and meaning of each. `help()` lists these."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, Protocol, TypeAlias

from numpy.typing import ArrayLike

from landbridge._grids import GridLike
from landbridge._raster import FilePath, ReadOptions


class HasGeoInterface(Protocol):
    """A GeoDataFrame, a Shapely geometry, an answer, or the like."""

    @property
    def __geo_interface__(self) -> Mapping[str, Any]: ...


Values: TypeAlias = str | float | Iterable[str | float]
CostTable: TypeAlias = Mapping[Any, float | Literal["barrier"] | None]
Source: TypeAlias = GridLike | HasGeoInterface | Mapping[str, Any]


class Options(ReadOptions, total=False):
    """The keyword arguments of every question. They mirror the command's flags, and `None` is always the default."""

    land: Annotated[
        Values | ArrayLike | None,
        'The values that are land, like 41, [41, 42], "41-43" or ">0"; or a boolean mask. The rest is then water.',
    ]
    barrier: Annotated[
        Values | ArrayLike | None,
        "The values that are barriers, or a boolean mask. Nodata, NaN, infinity and masked cells always are.",
    ]
    portals: Annotated[Values | None, "Each of these values is one group of portals."]
    costs: Annotated[
        GridLike | CostTable | None,
        'A grid of costs; a dict or a Series from value to cost or "barrier"; or "self" if the values are the costs.',
    ]
    cost_table: Annotated[FilePath | CostTable | None, "A file of values and their costs, or such a dict or Series."]
    table_columns: Annotated[str | None, 'That file\'s two columns as "VALUE,COST", each a name or a number from 1.']
    conductance: Annotated[
        bool | None, "Whether costs, burnt ones too, are conductances or speeds: a cost is 1 over each, and 0 blocks."
    ]
    nodata_as: Annotated[Literal["water", "barrier"] | None, 'What missing cells are: "barrier" (default) or "water".']
    clip: Annotated[
        Source | Sequence[float] | None,
        "The study area: a source, or (xmin, ymin, xmax, ymax). Rows and columns then count from its window.",
    ]
    align: Annotated[
        Literal["nearest", "mean", "min", "max"] | None,
        'How rasters on another grid are resampled: "nearest", "mean", "min" or "max". Sources take the nearest cell.',
    ]
    barrier_file: Annotated[Source | Iterable[Source] | None, "Sources that are burnt as barriers, before any other."]
    burn: Annotated[
        Iterable[tuple[Source, str | float]] | None,
        'Pairs of a source and what its cells become: "land", "barrier", a cost, or "field:NAME". Later ones win. '
        "A source is a path, a GeoDataFrame, anything with __geo_interface__, or an array whose cells above 0 count.",
    ]
    core_depth: Annotated[
        float | str | None, 'Land within this length of water or a barrier becomes water: cells, or like "90m".'
    ]
    name_field: Annotated[str | None, "The field that names a source's places. Features of one name are one place."]
    min_patch: Annotated[
        int | str | None, 'Smaller patches are not counted and need not be joined: cells, or an area like "5ha".'
    ]
    gis: Annotated[
        bool | None,
        "8 neighbours, corners squeezed, the metric distance, and the values as costs unless land or costs are given.",
    ]
    neighbours: Annotated[int | None, 'The cells next to a cell: 4 (default), 8, or 16 with metric="distance".']
    neighbors: Annotated[int | None, "The same as neighbours."]
    metric: Annotated[
        Literal["cells", "distance"] | None,
        'What a path costs: the sum of its "cells" (default), or by "distance", its lengths times their mean costs.',
    ]
    corners: Annotated[
        Literal["squeeze", "graze", "avoid"] | None,
        'The barrier corners that a diagonal step may pass: two ("squeeze"), one ("graze", default) or none ("avoid").',
    ]
    width: Annotated[
        float | str | None, 'How wide a path, a bridge or a cut between places is: cells, or like "90m", rounded up.'
    ]
    brush: Annotated[Literal["disc", "square"] | None, 'The shape that has that width: "disc" (default) or "square".']
    elevation: Annotated[
        GridLike | None,
        'A grid of heights in metres, or "self". A step of route, distance or corridor then costs its time in seconds.',
    ]
    walk: Annotated[
        Literal["tobler", "langmuir"] | None,
        'The speed on a slope: "tobler" (default), the hiking function, or "langmuir", as in GRASS\'s r.walk.',
    ]
    max_slope: Annotated[float | None, "The steepest step allowed, up or down, in degrees."]
    max_jumps: Annotated[int | None, "The most jumps in a route, by portals and shortcuts."]
    jump_range: Annotated[int | None, "The most that one portal jump spans, as rows plus columns."]
    shortcuts: Annotated[
        FilePath | Iterable[Sequence[Any]] | None,
        "One-way jumps for route and distance, like [((0, 0), (5, 5), 2.0)]: a start, a target and a cost. Or a file.",
    ]
    nodata: Annotated[float | None, "The value of an array's missing cells."]
    transform: Annotated[Any, "Where an array lies: an Affine, its nine numbers, or six numbers in GDAL's order."]
    crs: Annotated[Any, "The coordinate system, in place of the grid's own: an EPSG code, a PROJ string or WKT."]
    title: Annotated[str | None, "The heading of the answer's page and picture."]
    land_name: Annotated[str | None, 'What those call land, like "forest". With `land`, it is "habitat" by default.']
    water_name: Annotated[str | None, 'What they call water. With `land`, it is "other ground" by default.']
    cost_unit: Annotated[str | None, 'The unit that they write after a cost, like "EUR".']
    options: Annotated[FilePath | None, "A TOML file of the command's flags. Keywords win over it."]
    threads: Annotated[int | None, "How many threads work: one for each core by default. It never changes an answer."]
    max_memory: Annotated[int | None, "A job that needs more bytes raises MemoryError. By default, the machine's."]
