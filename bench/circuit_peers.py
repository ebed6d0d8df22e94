"""General sparse solvers on a grid's circuit. Ordering, factoring and solving are timed; building matrices is not."""

import itertools
from collections.abc import Iterator
from typing import Any

import cvxopt
import numpy as np
import pyamg
from cvxopt import cholmod
from numpy.typing import NDArray
from scipy import ndimage, sparse

from bench.maps import Array, Mask
from bench.peers import Cell, Peer

Floats = NDArray[np.float64]

RESIDUAL = 1e-7
"""The relative residual at which landbridge stops."""

# CHOLMOD then chooses between its supernodal and simplicial methods. cvxopt would force the first.
cholmod.options["supernodal"] = 1


class Circuit:
    """The resistors between cells that are not NaN, with 8 neighbours and the mean of conductances."""

    def __init__(self, costs: Array) -> None:
        self.shape, self.size = costs.shape, costs.size
        index, conductance = np.arange(costs.size).reshape(costs.shape), 1 / costs.astype(float).ravel()
        steps = [(index[:, :-1], index[:, 1:], 1.0), (index[:-1], index[1:], 1.0)]
        steps += [(index[:-1, :-1], index[1:, 1:], 2**0.5), (index[:-1, 1:], index[1:, :-1], 2**0.5)]
        near, far = (np.concatenate([step[end] for step in steps], axis=None) for end in (0, 1))
        lengths = np.concatenate([np.full(step[0].size, step[2]) for step in steps])
        weights = (conductance[near] + conductance[far]) / 2 / lengths
        self.near, self.far, self.weights = (array[np.isfinite(weights)] for array in (near, far, weights))
        self.is_node = np.isfinite(conductance)

    def laplacian(self) -> Any:
        """With a row and a column for every cell."""
        one_way = sparse.csr_array((self.weights, (self.near, self.far)), shape=(self.size,) * 2)
        return sparse.csr_array(sparse.csgraph.laplacian(one_way + one_way.T))

    def grounded(self, cell: Cell) -> tuple[Any, Mask]:
        """The Laplacian less one cell, and which cells it has."""
        kept = self.is_node.copy()
        kept[np.ravel_multi_index(cell, self.shape)] = False
        return self.laplacian()[kept][:, kept], kept

    def ampere(self, cell: Cell) -> Floats:
        """One ampere into one cell."""
        return np.asarray(np.arange(self.size) == np.ravel_multi_index(cell, self.shape), float)

    def through(self, carried: Floats) -> Floats:
        """Half of what each cell's resistors carry, which is its current unless it is a source or a ground."""
        return np.asarray((np.bincount(self.near, carried, self.size) + np.bincount(self.far, carried, self.size)) / 2)

    def current(self, volts: Floats) -> Floats:
        """The greater of what flows into each cell and what flows out."""
        flow = self.weights * (volts[self.near] - volts[self.far])
        net = np.bincount(self.near, flow, self.size) - np.bincount(self.far, flow, self.size)
        return np.asarray(self.through(np.abs(flow)) + np.abs(net) / 2).reshape(self.shape)


def _lower(matrix: Any) -> Any:
    lower = sparse.tril(matrix, format="csc").tocoo()
    return cvxopt.spmatrix(lower.data, lower.row.astype(np.int64), lower.col.astype(np.int64), lower.shape)


def _solved(lower: Any, amperes: Floats) -> Floats:
    volts = cvxopt.matrix(amperes)
    cholmod.linsolve(lower, volts)
    return np.asarray(volts)


def cholmod_pair(costs: Array, start: Cell, target: Cell) -> Peer:
    """The resistance between two cells."""
    circuit = Circuit(costs)
    matrix, kept = circuit.grounded(target)
    lower, amperes = _lower(matrix), circuit.ampere(start)[kept]
    return Peer("CHOLMOD", lambda: _solved(lower, amperes), lambda volts: amperes @ volts[:, 0])


def pyamg_pair(costs: Array, start: Cell, target: Cell) -> Peer:
    """The same, by conjugate gradients with smoothed aggregation."""
    circuit = Circuit(costs)
    matrix, kept = circuit.grounded(target)
    matrix = sparse.csr_matrix((matrix.data, matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)))
    amperes = circuit.ampere(start)[kept]

    def solve() -> Any:
        return pyamg.smoothed_aggregation_solver(matrix).solve(amperes, tol=RESIDUAL, accel="cg", maxiter=1000)

    return Peer("pyamg", solve, lambda volts: amperes @ volts)


def cholmod_pairs(costs: Array, cells: list[Cell]) -> Peer:
    """The current of all pairs. Sorting each resistor's drops sums them several times faster than a loop over pairs."""
    circuit, count = Circuit(costs), len(cells)
    matrix, kept = circuit.grounded(cells[0])
    lower, amperes = _lower(matrix), np.transpose([circuit.ampere(cell)[kept] for cell in cells[1:]])
    ends = sum(map(circuit.ampere, cells)) * (count - 1) / 2

    def solve() -> Floats:
        volts = np.zeros((circuit.size, count))
        volts[kept, 1:] = _solved(lower, amperes)
        drops = np.sort(volts[circuit.near] - volts[circuit.far])
        carried = circuit.weights * (drops @ np.arange(1.0 - count, count, 2))
        return np.asarray(circuit.through(carried) + ends).reshape(circuit.shape)

    return Peer("CHOLMOD, and NumPy for the map", solve)


def cholmod_each_pair(costs: Array, places: list[Mask]) -> Peer:
    """The resistances among large places, with a factoring for each pair, as Circuitscape makes. It draws no map."""
    laplacian, pairs = Circuit(costs).laplacian(), list(itertools.combinations(range(len(places)), 2))
    systems = []
    for one, other in pairs:
        held, kept = places[one].ravel().astype(float), ~(places[one] | places[other]).ravel()
        systems.append((_lower(laplacian[kept][:, kept]), -(laplacian @ held)[kept], held @ laplacian @ held))

    def solve() -> Floats:
        ohms = np.zeros((len(places),) * 2)
        for (one, other), (lower, amperes, drawn) in zip(pairs, systems, strict=True):
            ohms[one, other] = ohms[other, one] = 1 / (drawn - amperes @ _solved(lower, amperes)[:, 0])
        return ohms

    return Peer("CHOLMOD for each pair", solve)


def cholmod_windows(costs: Array, radius: int, block: int) -> Peer:
    """Omniscape's sum. Only the solves are timed: the map is made from their voltages afterwards."""
    systems = [(_lower(matrix), amperes) for _, _, (matrix, _), amperes in _windows(costs, radius, block)]

    def summed(solutions: list[Floats]) -> Floats:
        total, ratio = np.zeros(np.add(costs.shape, 2 * radius)), _block_ratio(radius, block)
        for (square, circuit, (_, kept), _), solution in zip(_windows(costs, radius, block), solutions, strict=True):
            total[square] += ratio * _current_of(circuit, kept, solution)
        return total[radius:-radius, radius:-radius]

    return Peer("CHOLMOD for each window", lambda: [_solved(*system) for system in systems], summed)


def _current_of(circuit: Circuit, kept: Mask, solution: Floats) -> Floats:
    volts = np.zeros(circuit.size)
    volts[kept] = solution[:, 0]
    return circuit.current(volts)


def _disc(radius: int, block: int) -> tuple[Mask, Mask]:
    """A window's nodes and its block, in its bounding square."""
    down, across = np.abs(np.mgrid[-radius : radius + 1, -radius : radius + 1])
    return down**2 + across**2 <= radius**2, np.maximum(down, across) <= block // 2


def _windows(costs: Array, radius: int, block: int) -> Iterator[tuple[Any, Circuit, tuple[Any, Mask], Floats]]:
    """Each window's square of the padded grid, its circuit, its grounded matrix and its amperes."""
    padded, (disc, own) = np.pad(costs.astype(float), radius, constant_values=np.nan), _disc(radius, block)
    for row, col in itertools.product(*(range(block // 2, side - block // 2, block) for side in costs.shape)):
        square = np.s_[row : row + 2 * radius + 1, col : col + 2 * radius + 1]
        circuit, strength = Circuit(np.where(disc, padded[square], np.nan)), np.nan_to_num(1 / padded[square])
        shares, (matrix, kept) = strength * (disc & ~own), circuit.grounded((radius, radius))
        yield square, circuit, (matrix, kept), (shares * strength[own].sum() / shares.sum()).ravel()[kept]


def _block_ratio(radius: int, block: int) -> Floats:
    def even_current(side: int) -> Floats:
        disc, own = _disc(radius, side)
        circuit = Circuit(np.where(disc, 1, np.nan))
        matrix, kept = circuit.grounded((radius, radius))
        amperes = ((disc & ~own) * side**2 / (disc & ~own).sum()).ravel()[kept]
        return _current_of(circuit, kept, _solved(_lower(matrix), amperes))

    of_cells, of_block = (
        ndimage.convolve(even_current(1), np.ones((block, block)), mode="constant"),
        even_current(block),
    )
    return np.asarray(np.divide(of_cells, of_block, out=np.ones_like(of_block), where=of_block > 1e-9))
