"""A circuit solved densely, to hold the command and the package to. It takes no free cells."""

import numpy as np
import rasterio
from rasterio.transform import Affine

WEST, NORTH, SIDE = 500_000, 4_000_000, 30


def rough(shape, seed=0, barriers=()):
    cost = 10 ** np.random.default_rng(seed).uniform(0, 2, shape)
    for cell in barriers:
        cost[cell] = np.nan
    return cost


def solve(cost, amperes, grounds, *, ties=(), four=False, by_resistance=False):
    """Each cell's current and voltage, with NaN where `cost` is. All the cells must be joined.

    `amperes` and `grounds` map cells to what enters and to a resistance to the ground. Each of `ties` is one node.
    """
    cells = [cell for cell in np.ndindex(cost.shape) if np.isfinite(cost[cell])]
    node = {cell: at for at, cell in enumerate(cells)}
    for tie in ties:
        node |= dict.fromkeys(tie, node[tie[0]])
    earth = len(cells)
    links = np.zeros((earth + 1, earth + 1))
    for a in cells:
        for step in [(0, 1), (1, 0), (1, 1), (1, -1)][: 2 if four else 4]:
            if (b := (a[0] + step[0], a[1] + step[1])) in node and node[a] != node[b]:
                mean = 2 / (cost[a] + cost[b]) if by_resistance else (1 / cost[a] + 1 / cost[b]) / 2
                links[node[a], node[b]] += mean / np.hypot(*step)
    fed, volts = np.zeros(earth + 1), np.zeros(earth + 1)
    for cell, value in amperes.items():
        fed[node[cell]] += value
    for cell, ohms in grounds.items():
        links[node[cell], earth] += 1 / ohms if ohms else 0
    links += links.T
    free = sorted(set(node.values()) - {node[cell] for cell, ohms in grounds.items() if ohms == 0})
    volts[free] = np.linalg.solve((np.diag(links.sum(axis=1)) - links)[np.ix_(free, free)], fed[free])
    flows = links * (volts[:, None] - volts)
    currents = np.maximum(flows.clip(0).sum(axis=1), flows.clip(0).sum(axis=0))
    maps = np.full((2, *cost.shape), np.nan)
    for cell, at in node.items():
        maps[:, *cell] = currents[at], volts[at]
    return maps


def same(got, right):
    right = np.asarray(right, float)
    np.testing.assert_allclose(np.asarray(got, float), right, 0, 1e-6 * np.nanmax(abs(right)), strict=True)


def write(path, values, west=WEST):
    """A GeoTIFF, or an ASCII grid, in UTM. NaN is written as nodata."""
    values = np.nan_to_num(np.asarray(values, float), nan=-9999)
    rows, cols = values.shape
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".asc":
        corner = f"xllcorner {west}\nyllcorner {NORTH - SIDE * rows}"
        header = f"ncols {cols}\nnrows {rows}\n{corner}\ncellsize {SIDE}\nNODATA_value -9999"
        np.savetxt(path, values, header=header, comments="")
    else:
        transform = Affine(SIDE, 0, west, 0, -SIDE, NORTH)
        with rasterio.open(path, "w", "GTiff", cols, rows, 1, "EPSG:32617", transform, "float64", -9999) as out:
            out.write(values, 1)
    return path


def read(path):
    with rasterio.open(path) as source:
        return source.read(1, masked=True).astype(float).filled(np.nan)


def marked(shape, values):
    """A grid with some cells' values, and NaN elsewhere."""
    grid = np.full(shape, np.nan)
    for cell, value in values.items():
        grid[cell] = value
    return grid


def centre(cell):
    return WEST + SIDE * (cell[1] + 0.5), NORTH - SIDE * (cell[0] + 0.5)
