"""Seeded square maps that resemble real ones. Each function takes the length of a side."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse

Array = NDArray[np.generic]
Mask = NDArray[np.bool_]


def relief(side: int, seed: int, widest: int, narrowest: int = 4, fade: float = 0.65) -> NDArray[np.float32]:
    """Smooth noise of unit variance. Each octave has half the wavelength of the last, and `fade` of its weight."""
    random = np.random.default_rng(seed)
    height = np.zeros((side, side), np.float32)
    for octave in range(max(1, (widest // narrowest).bit_length())):
        points = side // max(widest >> octave, narrowest) + 2
        coarse = random.normal(scale=fade**octave, size=(points, points)).astype(np.float32)
        height += cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)
    height -= height.mean()
    height /= height.std()
    return height


def highest(height: NDArray[np.float32], share: float) -> Mask:
    """About `share` of the cells: the highest."""
    return height > float(np.quantile(height.ravel()[::7], 1 - share))


def biggest(land: Mask, count: int = 1) -> Mask:
    """The `count` largest patches."""
    labels, patches = ndimage.label(land)
    kept = np.zeros(patches + 1, bool)
    kept[1:][np.argsort(np.bincount(labels.ravel())[1:])[-count:]] = True
    return np.asarray(kept[labels])


def away_from(side: int, centre: float) -> NDArray[np.float32]:
    """Each cell's distance from a point on the diagonal, on a map whose side is 1."""
    squares = np.square(np.linspace(-centre, 1 - centre, side, endpoint=False, dtype=np.float32))
    return np.sqrt(np.add.outer(squares, squares))


def landscape(side: int) -> NDArray[np.uint8]:
    """40% land, in patches of many sizes."""
    return highest(relief(side, 1, 256), 0.4).view(np.uint8)


def noise(side: int) -> NDArray[np.uint8]:
    """Land or water by the toss of a coin."""
    return np.random.default_rng(2).integers(2, size=(side, side), dtype=np.uint8)


def two_floes(side: int) -> NDArray[np.uint8]:
    """Two ragged discs on the diagonal."""
    edge = 0.17 - 0.025 * relief(side, 3, side // 16)
    land = np.zeros((side, side), np.uint8)
    for centre in (0.25, 0.75):
        land |= biggest(away_from(side, centre) < np.minimum(edge, 0.3))
    return land


def island(side: int) -> NDArray[np.uint8]:
    """One ragged patch full of holes."""
    height = relief(side, 4, side // 16, narrowest=2, fade=0.75)
    return biggest((height > -0.6) & (away_from(side, 0.5) < 0.46 - 0.02 * height)).view(np.uint8)


def fifty_patches(side: int) -> NDArray[np.uint8]:
    """The fifty largest patches of a map that is 8% land."""
    return biggest(highest(relief(side, 5, side // 16), 0.08), 50).view(np.uint8)


def ring(side: int) -> tuple[Mask, Mask]:
    """A disc, and a rim that surrounds it."""
    radius = away_from(side, 0.5)
    return radius < 0.1, radius > 0.49


def alternate(land: NDArray[np.uint8]) -> tuple[Mask, Mask]:
    """The odd patches and the even patches, as two places."""
    labels = ndimage.label(land)[0]
    odd = labels % 2 == 1
    return odd, (labels > 0) & ~odd


def scattered_cells(side: int) -> tuple[Mask, Mask]:
    """Two places of single cells, each one cell in 2,000, that never touch."""
    owner = np.zeros((side, side), np.int64)
    spaced = owner[::2, ::2]
    spaced[:] = np.random.default_rng(6).permutation(spaced.size).reshape(spaced.shape) % 500
    return owner == 1, owner == 2


def rifts(side: int) -> NDArray[np.int8]:
    """20% barrier, 30% land and the rest water, with a way from the first cell to the last."""
    grid = np.where(highest(relief(side, 7, 64), 0.2), np.int8(-1), highest(relief(side, 8, 64), 0.3))
    mainland = biggest(grid >= 0)
    for view, reached in ((grid, mainland), (grid[::-1, ::-1], mainland[::-1, ::-1])):
        reach = next(n for n in range(1, side + 1) if reached[:n, :n].any())
        view[:reach, :reach] = np.maximum(view[:reach, :reach], 0)
        view[0, 0] = 1
    return grid


def maze(side: int) -> NDArray[np.int8]:
    """Water passages one cell wide between barriers: a random spanning tree of the cells at even rows and columns."""
    index = np.arange(side * side, dtype=np.int32).reshape(side, side)[::2, ::2]
    near = np.concatenate([index[:-1], index[:, :-1]], axis=None)
    far = np.concatenate([index[1:], index[:, 1:]], axis=None)
    walls = sparse.csr_array((np.random.default_rng(9).uniform(1, 2, near.size), (near, far)), shape=(side * side,) * 2)
    opened = np.add(*sparse.csgraph.minimum_spanning_tree(walls).nonzero()) // 2
    grid = np.full((side, side), -1, np.int8)
    grid.flat[index] = grid.flat[opened] = 0
    grid[-2:, -2:] = 0
    return grid


@lru_cache(maxsize=1)
def cover_costs(side: int) -> NDArray[np.uint8]:
    """Eight classes of land cover, four belts each open or rough, with whole costs from 1 to 100."""
    height, rough = relief(side, 10, 128), highest(relief(side, 11, 64), 0.3)
    belt = sum(highest(height, share).view(np.uint8) for share in (0.75, 0.5, 0.25))
    return np.where(rough, np.array([3, 20, 50, 100], np.uint8)[belt], np.array([1, 5, 10, 30], np.uint8)[belt])


def float_costs(side: int) -> NDArray[np.float32]:
    """`cover_costs`, each raised by up to a quarter."""
    return np.random.default_rng(12).uniform(1, 1.25, (side, side)).astype(np.float32) * cover_costs(side)


def hills(side: int) -> NDArray[np.float32]:
    """Heights in metres. On cells of 30 m, slopes are about 10 degrees, and some pass 30."""
    return 1500 + 300 * relief(side, 12, 256, fade=0.5)
