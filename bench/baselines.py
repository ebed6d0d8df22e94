"""Two simple ways to spend a budget, with 4 neighbours and whole costs. Each gives its connected area."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from bench.maps import Array

Integers = NDArray[np.int64]


def links(land: Array, costs: Array) -> Integers:
    """Rows of two patches, from 0, whose Voronoi regions touch, and the least cost of a path across that border."""
    labels = ndimage.label(land)[0].ravel()
    prices = np.where(land, 0, costs).ravel().astype(float)
    one, other = _neighbours(np.arange(land.size).reshape(land.shape))
    tails, heads = np.r_[one, other], np.r_[other, one]
    graph = sparse.csr_array((prices[heads], (tails, heads)), (land.size, land.size))
    depth, _, source = csgraph.dijkstra(graph, indices=np.flatnonzero(land), min_only=True, return_predecessors=True)
    patch = labels[source] - 1
    rows = np.c_[np.sort(np.c_[patch[one], patch[other]]), depth[one] + depth[other]].astype(np.int64)
    rows = np.unique(rows[rows[:, 0] != rows[:, 1]], axis=0)
    return rows[np.unique(rows[:, :2], axis=0, return_index=True)[1]]


def greedy(land: Array, offers: Integers, budget: int) -> float:
    """Buys the link that adds most to the connected area for its cost, until the money is gone."""
    sizes = _sizes(land)
    groups = np.arange(len(sizes))
    while True:
        one, other, cost = groups[offers[:, 0]], groups[offers[:, 1]], offers[:, 2]
        area = float(np.linalg.norm(sizes))
        gains = np.where((one != other) & (cost <= budget), np.sqrt(area**2 + 2 * sizes[one] * sizes[other]) - area, 0)
        if not gains.any():
            return area
        best = (gains / cost).argmax()
        budget -= cost[best]
        sizes[one[best]] += sizes[other[best]]
        sizes[other[best]] = 0
        groups[groups == other[best]] = one[best]


def pruned(land: Array, costs: Array, cells: Integers, budget: int) -> float:
    """The connected part of a full join that holds most land, by a knapsack on its tree of patches and cells."""
    sizes = _sizes(land)
    nodes = ndimage.label(land)[0] - 1
    nodes[tuple(cells.T)] = len(sizes) + np.arange(len(cells))
    prices = np.r_[np.zeros(len(sizes), int), costs[tuple(cells.T)]]
    worth = np.r_[sizes, np.zeros(len(cells))]
    one, other = _neighbours(nodes)
    touch = (one != other) & (one >= 0) & (other >= 0)
    graph = sparse.csr_array((np.ones(touch.sum()), (one[touch], other[touch])), (len(worth), len(worth)))
    order, parents = csgraph.depth_first_order(graph, 0, directed=False)

    # For each node, the parts that hang from it: a Pareto front in rows of cost, land, and its patches' own squares.
    fronts = {node: np.array([[prices[node], worth[node], worth[node] ** 2]]) for node in order}
    gain = 0.0
    for node in order[::-1]:
        front = fronts.pop(node)
        gain = max(gain, (front[:, 1] ** 2 - front[:, 2])[front[:, 0] <= budget].max(initial=0))
        if parents[node] >= 0:
            both = (fronts[parents[node]][:, None] + np.r_[np.zeros((1, 3)), front]).reshape(-1, 3)
            both = both[both[:, 0] <= budget]
            both = both[np.lexsort((-both[:, 1], both[:, 0]))]
            fronts[parents[node]] = both[np.diff(np.maximum.accumulate(both[:, 1]), prepend=-1) > 0]
    return float(np.sqrt((sizes**2).sum() + gain))


def _sizes(land: Array) -> NDArray[np.float64]:
    return np.bincount(ndimage.label(land)[0].ravel())[1:].astype(float)


def _neighbours(values: Integers) -> tuple[Integers, Integers]:
    """The values of each two cells that share a side."""
    return np.r_[values[:, :-1].ravel(), values[:-1].ravel()], np.r_[values[:, 1:].ravel(), values[1:].ravel()]
