"""Each question as a call of ours, a peer's call, and what it means for the two to agree."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

import landbridge as lb
from bench import measure, peers, report
from bench.maps import Array, Mask
from bench.peers import Cell, Peer

Land = NDArray[np.uint8]

# dijkstra3d and xarray-spatial sum or store costs in 32 bits.
FLOAT32_DRIFT = 1e-4
RACE_COLUMNS = ("job", "time", "peer", "peer's time", "ratio")


@dataclass(frozen=True)
class Job:
    """`agree` and `remark` take our result and the peer's answer. `written` is the output's bytes a cell."""

    ours: Callable[[], Any]
    peer: Peer
    agree: Callable[[Any, Any], bool]
    inputs: tuple[Array, ...]
    written: int = 0
    remark: Callable[[Any, Any], str] = lambda _ours, _theirs: ""


@dataclass(frozen=True)
class Race:
    """The seconds that each side took."""

    ours: float
    peer: float
    agrees: bool
    remark: str

    @property
    def ratio(self) -> float:
        """How many times faster ours is."""
        return self.peer / self.ours


def race(job: Job) -> Race:
    """Times both sides and compares their answers."""
    theirs, expected = measure.fastest(job.peer.solve, job.peer.reset)
    ours, result = measure.fastest(job.ours)
    answer = job.peer.answer(expected)
    return Race(ours, theirs, bool(job.agree(result, answer)), job.remark(result, answer))


def race_row(name: str, job: Job) -> list[str]:
    """Races a job, and gives its cells under `RACE_COLUMNS`."""
    timed = race(job)
    return [
        report.checked(name, agrees=timed.agrees),
        report.duration(timed.ours),
        job.peer.name,
        report.duration(timed.peer),
        report.times(timed.ratio),
    ]


def label(land: Land) -> Job:
    """The same patches, whatever their numbers."""

    def agree(ours: tuple[NDArray[np.uint32], int], theirs: NDArray[np.int32]) -> bool:
        labels, count = ours
        renamed = np.zeros(count + 1, np.int32)
        renamed[labels] = theirs
        return count == theirs.max() and np.array_equal(renamed[labels], theirs)

    return Job(lambda: lb.label(land), peers.components(land), agree, (land,), written=4)


def bridge(land: Land, peer: Callable[[Land], Peer] = peers.distance_transform) -> Job:
    """The same gap between two patches."""
    return Job(lambda: lb.bridge(land), peer(land), lambda ours, gap: ours.cost == gap, (land,))


def quick_tree(land: Land, costs: Array, margin: float = np.inf) -> Job:
    """A valid tree, at most `margin` more costly than the peer's. Neither is the best, so the difference is shown."""

    def agree(ours: lb.Bridge, cost: float) -> bool:
        is_tree = ours.groups == 1 and lb.verify(land, ours, costs=costs).valid
        return is_tree and ours.lower_bound <= cost and ours.cost <= (1 + margin) * cost

    return Job(
        lambda: lb.bridge(land, costs=costs, effort=0),
        peers.steiner_tree(land, costs),
        agree,
        (land, costs),
        remark=lambda ours, cost: f" (cost {ours.cost / cost - 1:+.1%})",
    )


def splitting(land: Land) -> dict[str, Job]:
    """`cut`, and `pinch` without and with impact, which share their peer's graph."""
    peer = peers.articulation_points(land)

    def same_days(ours: lb.Cut, points: Array) -> bool:
        return ours.cost == (0 if ndimage.label(land)[1] != 1 else 1 if points.size else 2)

    def same_cells(ours: lb.Pinches, points: Array) -> bool:
        return np.array_equal(np.sort(np.ravel_multi_index(tuple(ours.cells.T), land.shape)), points)

    return {
        "`cut`": Job(lambda: lb.cut(land), peer, same_days, (land,)),
        "`pinch(impact=False)`": Job(lambda: lb.pinch(land, impact=False), peer, same_cells, (land,)),
        "`pinch`": Job(lambda: lb.pinch(land), peer, same_cells, (land,)),
    }


def cut_between(costs: Array, first: Mask, second: Mask) -> Job:
    """The same cost, on a map that is all land."""
    land = np.ones(costs.shape, np.uint8)
    return Job(
        lambda: lb.cut(land, between=(first, second), costs=costs),
        peers.maximum_flow(costs, first, second),
        lambda ours, flow: ours.cost == flow,
        (land, costs, first, second),
    )


def route(grid: Array, target: Cell | None = None, *, priced: bool = False, bidirectional: bool = True) -> Job:
    """The same cost from the first cell to `target`, or to the last. The values are kinds, or costs if `priced`."""
    end = target or (grid.shape[0] - 1, grid.shape[1] - 1)
    prices = _prices(grid, priced=priced)

    def agree(ours: Any, cost: float) -> bool:
        if ours.cost < cost:
            # dijkstra3d's bidirectional search can stop short of the cheapest path, so its plain one decides.
            exact = peers.shortest_path(prices, (0, 0), end, bidirectional=False)
            cost = exact.answer(exact.solve())
        return bool(cost * (1 - FLOAT32_DRIFT * priced) <= ours.cost <= cost)

    return Job(
        lambda: lb.route(grid, (0, 0), end, costs="self" if priced else None),
        peers.shortest_path(prices, (0, 0), end, bidirectional=bidirectional),
        agree,
        (grid,),
    )


def whole_surface(grid: Array, source: Cell, *, priced: bool = True) -> Job:
    """The same surface with 4 neighbours."""
    return Job(
        lambda: lb.distance(grid, [source], costs="self" if priced else None),
        peers.distance_field(grid if priced else _prices(grid, priced=False), source),
        _same_surface,
        (grid,),
        written=8,
    )


def real_surface(grid: Array, source: Cell, *, priced: bool = True) -> Job:
    """The same surface with 8 neighbours and the GIS metric."""
    return Job(
        lambda: lb.distance(
            grid, [source], costs="self" if priced else None, neighbours=8, metric="distance", corners="squeeze"
        ),
        peers.cost_distance(_prices(grid, priced=priced), source),
        _same_surface,
        (grid,),
        written=8,
    )


def _same_surface(ours: Any, theirs: NDArray[np.float32]) -> bool:
    return np.allclose(ours.cost, theirs, rtol=FLOAT32_DRIFT)


def _prices(grid: Array, *, priced: bool) -> NDArray[np.float32]:
    values = grid.astype(np.float32)
    return values if priced else np.where(values < 0, np.inf, 1 - values)
