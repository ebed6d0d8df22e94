"""`network` and `importance`, beside one search for each patch and one all-pairs search for each node removed."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse, spatial
from skimage.graph import MCP

import landbridge as lb
from bench import jobs, maps, measure, report
from bench.jobs import Job, Land
from bench.maps import Array
from bench.peers import Peer
from bench.settings import Settings

Floats = NDArray[np.float64]

DISPERSAL = 20
"""In cells of open ground, on the maps of many patches."""


def run(settings: Settings) -> None:
    """Prints the tables."""
    report.table("Networks", *jobs.RACE_COLUMNS)
    for name, job in _races(settings):
        report.row(*jobs.race_row(name, job))

    columns = ("map", "patches", "links", "links alone", "extra bytes a cell", "with `dispersal` and centrality")
    report.table("Networks of many patches", *columns, "one SciPy shortest_path", "times that")
    for name, land in _many_patches(settings):
        _whole_job(name, land)


def _races(settings: Settings) -> Iterator[tuple[str, Job]]:
    side = settings.side(1024)
    land, costs = maps.fifty_patches(side), maps.cover_costs(side)
    peer, links = _search_from_each(land, costs), partial(lb.network, land, costs=costs, no_centrality=True)

    def same_tree(ours: lb.Network, matrix: Floats) -> bool:
        tree = sum(link["cost"] for link in ours.links if link["in_tree"])
        is_possible = all(link["cost"] >= matrix[link["from"] - 1, link["to"] - 1] for link in ours.links)
        return is_possible and tree == sparse.csgraph.minimum_spanning_tree(matrix).sum()

    def same_matrix(ours: lb.Network, matrix: Floats) -> bool:
        return np.array_equal(ours.matrix, matrix)

    yield f"links, fifty patches, {side}²", Job(links, peer, same_tree, (land, costs))
    yield "the matrix, with the links", Job(partial(links, matrix=True), peer, same_matrix, (land, costs))
    yield "`importance(dispersal=)`, 400 nodes", _importance(400)


def _search_from_each(land: Land, costs: Array) -> Peer:
    labels, count = ndimage.label(land)
    search = MCP(np.where(land, 0.0, costs), fully_connected=False)
    patches = [np.argwhere(labels == number)[:1] for number in range(1, count + 1)]
    # A patch is free to cross, so one cell stands for it.
    rows, cols = np.concatenate(patches).T

    def solve() -> Floats:
        return np.array([search.find_costs(patch)[0][rows, cols] for patch in patches])

    return Peer("scikit-image MCP from each patch", solve)


def _importance(count: int) -> Job:
    """Random points, linked as in their Delaunay triangulation."""
    random = np.random.default_rng(13)
    points, weights = random.uniform(0, 100, (count, 2)), random.lognormal(0, 1, count)
    first, neighbours = spatial.Delaunay(points).vertex_neighbor_vertices
    own = np.repeat(np.arange(count), np.diff(first))
    links = sparse.csr_array((np.hypot(*(points[own] - points[neighbours]).T), (own, neighbours)))
    costs = np.where(links.toarray() > 0, links.toarray(), np.inf)
    left = [np.delete(np.arange(count), node) for node in range(count)]
    without = [(weights[kept], links[kept][:, kept]) for kept in left]

    def solve() -> Floats:
        whole = _pc(weights, links)
        return np.array([100 * (1 - _pc(*rest) / whole) for rest in without])

    return Job(
        partial(lb.importance, weights, costs, dispersal=DISPERSAL),
        Peer("SciPy shortest_path without each node", solve),
        lambda ours, d_pc: np.allclose(ours.d_pc, d_pc, rtol=0, atol=1e-6),
        (costs,),
    )


def _pc(weights: Floats, links: Any) -> float:
    return float(weights @ np.exp2(sparse.csgraph.shortest_path(links, "D") / -DISPERSAL) @ weights)


def _many_patches(settings: Settings) -> Iterator[tuple[str, Land]]:
    if settings.data is not None and (path := settings.data / "real/nlcd_2016_frederick_md.tif").exists():
        forest = np.isin(lb.read(path).values, [41, 42, 43]).view(np.uint8)
        yield "forest of Frederick", forest
        yield "the same, 10 times side by side", np.tile(forest, (2, 5))


def _whole_job(name: str, land: Land) -> None:
    links_alone = partial(lb.network, land, no_centrality=True)
    extra = measure.extra_bytes(links_alone)[0] / land.size
    seconds, found = measure.fastest(partial(lb.network, land, dispersal=DISPERSAL))

    weights = np.array([node["weight"] for node in found.nodes], float)
    costs, starts, ends = np.array([(link["cost"], link["from"] - 1, link["to"] - 1) for link in found.links]).T
    links = sparse.csr_array((costs, (starts.astype(int), ends.astype(int))), shape=(len(weights),) * 2)
    peer, apart = measure.fastest(partial(sparse.csgraph.shortest_path, links + links.T, "D"))
    pc = weights @ np.exp2(np.divide(apart, -DISPERSAL, out=apart), out=apart) @ weights
    report.row(
        report.checked(name, agrees=bool(np.isclose(found.pc, pc, rtol=1e-9))),
        f"{len(weights):,}",
        f"{len(costs):,}",
        report.duration(measure.fastest(links_alone)[0]),
        f"{extra:.1f}",
        report.duration(seconds),
        report.duration(peer),
        report.figure(seconds / peer),
    )
