"""`network`: the least-cost links between nodes, and how much each node and link matters."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from landbridge import _native, _xarray
from landbridge._answer import Answer
from landbridge._asking import Question
from landbridge._errors import not_distributed, real
from landbridge._grids import GridLike
from landbridge._keywords import Options
from landbridge._options import Setup, set_up
from landbridge._places import Places, native_place, several

_NUMBERS = ("max_cost", "threshold", "dispersal", "probability", "slack")
_SWITCHES = ("all_pairs", "matrix", "no_centrality", "no_importance")


@dataclass(eq=False)
class Network(Answer):
    """Nodes and links, as lists of dicts that pandas takes. `mask` holds the links' paths."""

    components: int
    iic: Any
    """With a `threshold`, Conefor's IICnum."""
    pc: Any
    """With a `dispersal`, Conefor's PCnum."""
    eca: Any
    """The equivalent connected area: the root of `pc`."""
    matrix: Any = field(repr=False)
    """If it was asked for, the least cost between every two nodes, and infinity where no path leads."""

    @cached_property
    def nodes(self) -> list[dict[str, Any]]:
        """Each node's `name`, `cells`, `weight` and `centrality`; and `d_iic`, or `d_pc` and its parts."""
        return list(self._on_its_map().fields(("nodes",))[0])

    @cached_property
    def links(self) -> list[dict[str, Any]]:
        """Each link's nodes `from` and `to` (from 1), its `cost`, `length`, `path`, `in_tree` and `centrality`."""
        links = list(self._on_its_map().fields(("links",))[0])
        for link in links:
            link["path"] = np.array(link["path"], np.int64)
        return links

    @property
    def corridors(self) -> Any:
        """The least that any link's corridor adds in each cell. The first use takes a search from each node."""
        return _xarray.framed(self._on_its_map().searched_grid(), self._like)


def network(
    grid: GridLike,
    at: Places | None = None,
    *,
    all_pairs: bool = False,
    max_cost: float | None = None,
    weight: str | ArrayLike | None = None,
    threshold: float | None = None,
    dispersal: float | None = None,
    probability: float | None = None,
    slack: float | None = None,
    matrix: bool = False,
    nodes: bool = True,
    no_centrality: bool = False,
    no_importance: bool = False,
    **options: Unpack[Options],
) -> Network:
    """The least-cost links between neighbouring patches or places, and how much each node and link matters.

    at: The places to take as nodes, in place of the patches.
    all_pairs: Whether to link every pair that a path joins, and not only neighbours.
    max_cost: Leaves out the links that cost more than this.
    weight: What a node weighs: "cells" (the default), "area", "field:NAME", or a number for each node.
    threshold: Finds IIC and the components, by the links that cost at most this.
    dispersal: Finds PC and ECA, where a link of this cost is crossed with the chance `probability`.
    probability: That chance, which is 0.5 by default.
    slack: Keeps in `corridors` only the cells that add no more than this, and draws them.
    matrix: Whether to find `matrix`, the least cost between every two nodes.
    nodes: Asks for `nodes`, as the flag does. They come without it too.
    no_centrality: Whether to leave out the centrality of nodes and links.
    no_importance: Whether to leave out what IIC and PC lose with each node.

    >>> [(link["from"], link["to"], link["cost"]) for link in network([[1, 0, 1, 1, 0, 0, 1]]).links]
    [(1, 2, 1), (2, 3, 2)]
    """
    setup = set_up(grid, options, "network")
    if setup.is_distributed():
        raise not_distributed("network")
    question = question_of(
        setup,
        at=at,
        all_pairs=all_pairs,
        max_cost=max_cost,
        weight=weight,
        threshold=threshold,
        dispersal=dispersal,
        probability=probability,
        slack=slack,
        matrix=matrix,
        no_centrality=no_centrality,
        no_importance=no_importance,
    )
    return Network._of(_native.Terrain.ask_once(*setup.native(), question), setup.grid.like)


def question_of(setup: Setup, **given: Any) -> Question:
    """The arguments, checked, as a saved answer holds them."""
    given = dict(zip(given, setup.or_filed(**given), strict=True))
    question: Question = {"command": "network"}
    question |= {name: real(name, given[name]) for name in _NUMBERS if given[name] is not None}
    for name in _SWITCHES:
        if not isinstance(given[name], bool | np.bool_):
            raise ValueError(f"{name} is True or False, not {given[name]!r}")
        question[name] = bool(given[name]) or (setup.filed or {}).get(name) is True
    if given["at"] is not None:
        question["at"] = [native_place(place, setup) for place in several(given["at"])]
        if not question["at"]:
            raise ValueError("at= is empty; leave it out to link the patches")
    if isinstance(weight := given["weight"], str):
        question["weight"] = weight
    elif np.ndim(weight) == 1:
        question["weight"] = [real("each weight", one) for one in weight]
    elif weight is not None:
        raise ValueError('weight is "cells", "area", "field:NAME", or a number for each node')
    return question
