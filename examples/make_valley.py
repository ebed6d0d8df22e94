"""Makes valley.tif, the land cover of an invented valley: two forests, with farms, roads and a river between.

It also makes valley_heights.tif, the valley's heights.
"""

from pathlib import Path

import numpy as np
import rasterio
from numpy.typing import NDArray
from rasterio.transform import from_origin
from scipy import ndimage

ROWS, COLS, CELL = 360, 560, 30
FOREST, SCRUB, PASTURE, CROPS, MARSH, RIVER, ROAD, TOWN = range(1, 9)
COLOURS = ["2f6b3a", "8fae5d", "cfdc9a", "eedfa6", "8fc1b5", "4a86c5", "555555", "c4564b"]


def noise(rng: np.random.Generator, *widths: float) -> NDArray[np.float64]:
    """Smooth noise of unit spread, with features of these widths; each counts half as much as the one before."""
    layers = [ndimage.gaussian_filter(rng.normal(size=(ROWS, COLS)), width) for width in widths]
    total = np.sum([layer / layer.std() / 2**number for number, layer in enumerate(layers)], axis=0)
    return np.asarray(total / total.std())


def land_cover(rng: np.random.Generator) -> NDArray[np.uint8]:
    """Paints the classes, each over the last."""
    row, col = np.indices((ROWS, COLS))
    field = ndimage.label(rng.random((ROWS, COLS)) < 0.004)[0]
    field = field[tuple(ndimage.distance_transform_edt(field == 0, return_indices=True)[1])]
    cover = np.where(rng.random(field.max() + 1)[field] < 0.6, CROPS, PASTURE).astype(np.uint8)
    hedged = (field != np.roll(field, 1, 0)) | (field != np.roll(field, 1, 1))
    cover[hedged & (noise(rng, 12) > 0.5)] = SCRUB

    wooded = noise(rng, 13, 5, 1.5) + 5.5 * np.abs(col / COLS * 2 - 1) ** 4
    cover[wooded > 0.85] = SCRUB
    cover[wooded > 1.15] = FOREST

    from_river = np.abs(col - 285 - 35 * np.sin(row / 55) - 9 * np.sin(row / 13))
    cover[from_river < 6 + 5 * noise(rng, 7)] = MARSH
    cover[from_river < 1.8] = RIVER

    # Roads are wide enough that no diagonal step slips through one.
    cover[np.abs(row - 265 + 0.1 * (col - 280) - 14 * np.sin(col / 70)) < 0.9] = ROAD
    cover[np.abs(col - 215 - 0.12 * row - 10 * np.sin(row / 60)) < 0.9] = ROAD
    cover[(np.abs(col - 330 - 0.35 * (265 - row)) < 0.9) & (row < 247)] = ROAD
    cover[(np.hypot(row - 268, (col - 250) / 1.4) < 24 + 5 * noise(rng, 4, 1)) & (cover != RIVER)] = TOWN
    return cover


def heights(rng: np.random.Generator) -> NDArray[np.int16]:
    """Whole metres: a level floor along the river, and hills that rise from it."""
    row, col = np.indices((ROWS, COLS))
    upland = np.clip((np.abs(col - 285 - 35 * np.sin(row / 55)) - 25) / 230, 0, None)
    ridges = 1.2 - np.abs(noise(rng, 24, 11, 5))
    return np.asarray(np.round(320 - 0.05 * row + upland * (420 + 130 * ridges)), np.int16)


def main() -> None:
    """Writes the map, with a palette for a GIS to show, and its heights."""
    path, transform = Path(__file__).with_name("valley.tif"), from_origin(500_000, 4_010_800, CELL, CELL)
    with rasterio.open(path, "w", "GTiff", COLS, ROWS, 1, "EPSG:32617", transform, "uint8", compress="deflate") as file:
        file.write_colormap(1, {value: tuple(bytes.fromhex(colour)) for value, colour in enumerate(COLOURS, 1)})
        file.write(land_cover(np.random.default_rng(4)), 1)
    path, layout = path.with_name("valley_heights.tif"), {"compress": "deflate", "predictor": 2}
    with rasterio.open(path, "w", "GTiff", COLS, ROWS, 1, "EPSG:32617", transform, "int16", **layout) as file:
        file.write(heights(np.random.default_rng(5)), 1)


if __name__ == "__main__":
    main()
