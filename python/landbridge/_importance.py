"""`importance`: Conefor's indices, and centrality, for a network that is given as arrays."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge import _native
from landbridge._errors import real, whole


@dataclass(frozen=True, eq=False, repr=False)
class Importance:
    """A network's indices, and arrays with a figure for each node. What was not asked for is `None`."""

    components: int
    centrality: Any
    """The current through each node, summed over one ampere between each two."""
    iic: Any = None
    d_iic: Any = None
    """The percentage of `iic` that is lost with each node."""
    pc: Any = None
    eca: Any = None
    d_pc: Any = None
    """The percentage of `pc` that is lost with each node: the sum of `intra`, `flux` and `connector`."""
    intra: Any = None
    flux: Any = None
    connector: Any = None

    def __repr__(self) -> str:
        figures = {name: getattr(self, name) for name in ("components", "iic", "pc", "eca")}
        return f"Importance({', '.join(f'{name}={value!r}' for name, value in figures.items() if value is not None)})"


def importance(
    weights: ArrayLike,
    costs: ArrayLike,
    threshold: float | None = None,
    dispersal: float | None = None,
    probability: float = 0.5,
    *,
    no_centrality: bool = False,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Importance:
    """IIC, PC and centrality, and how much of them depends on each node, for links that were found elsewhere.

    weights: Each node's weight, such as its area.
    costs: A symmetric array of each link's cost, and infinity where there is none. Its diagonal is ignored.
    threshold: Finds IIC and the components, by the links that cost at most this.
    dispersal: Finds PC and ECA, where a link of this cost is crossed with the chance `probability`.
    probability: That chance, between 0 and 1.
    no_centrality: Whether to leave centrality out, which is slow where millions of pairs are linked.
    threads: How many threads to use, in place of one for each core.
    max_memory: The most bytes to use, in place of what the machine has.

    >>> found = importance([1, 2], [[0, 3], [3, 0]], dispersal=3)
    >>> round(found.pc, 6), found.d_pc.round(1).tolist()
    (7.0, [42.9, 85.7])
    """
    nodes, links = _numbers("weights", weights, np.nan), _numbers("costs", costs, np.inf)
    if nodes.ndim != 1:
        raise ValueError(f"weights has one number for each node, not the shape {nodes.shape}")
    if links.shape != (len(nodes),) * 2 and (len(nodes) or links.size):
        raise ValueError(f"{len(nodes)} weights need {len(nodes)} by {len(nodes)} costs, not the shape {links.shape}")
    indices = (
        None if threshold is None else real("threshold", threshold),
        None if dispersal is None else real("dispersal", dispersal),
        real("probability", probability),
    )
    runner = (
        None if threads is None else whole("threads", threads, 1, 1024),
        None if max_memory is None else whole("max_memory", max_memory, 1, 2**63),
    )
    found = _native.importance(nodes, links.reshape(len(nodes), len(nodes)), indices, not no_centrality, runner)

    figures = {"components": found["components"], "centrality": found["centrality"]}
    if found["iic"] is not None:
        iic, parts = found["iic"]
        figures |= {"iic": iic, "d_iic": parts.sum(axis=1)}
    if found["pc"] is not None:
        pc, parts = found["pc"]
        figures |= {"pc": pc, "eca": math.sqrt(pc), "d_pc": parts.sum(axis=1)}
        figures |= zip(("intra", "flux", "connector"), parts.T.copy(), strict=True)
    return Importance(**figures)


def _numbers(name: str, given: ArrayLike, masked_as: float) -> NDArray[np.float64]:
    try:
        return np.asarray(np.ma.filled(np.ma.asarray(given, float), masked_as), order="C")
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be an array of numbers") from None
