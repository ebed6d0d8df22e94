"""Rasters and vector files on one small grid. Shapes are drawn in its cells: x is a column, and y a row."""

import numpy as np
import pyogrio
import rasterio
import shapely
from rasterio.transform import from_origin
from rasterio.warp import transform

CRS, TRANSFORM, SHAPE = "EPSG:32633", from_origin(400_000, 5_500_000, 25, 25), (18, 24)
SEA = np.zeros(SHAPE, np.uint8)


def save_raster(name, values, affine=TRANSFORM, crs=CRS, **profile):
    with rasterio.open(name, "w", "GTiff", *values.shape[::-1], 1, crs, affine, values.dtype, **profile) as file:
        file.write(values, 1)
    return name


def placed(shapes, crs=CRS):
    return shapely.transform(shapes, lambda cells: np.transpose(transform(CRS, crs, *(TRANSFORM @ tuple(cells.T)))))


def save_vector(name, shapes, crs=CRS, layer=None, **fields):
    columns = [np.array(values, object if isinstance(values[0], str) else None) for values in fields.values()]
    wkb = shapely.to_wkb(placed(shapes, crs))
    pyogrio.raw.write(name, wkb, columns, list(fields), layer=layer, geometry_type="Unknown", crs=crs)
    return name


def box_text(*cells):
    return ",".join(map(str, placed(shapely.box(*cells)).bounds))


def costs(command, *arguments):
    """What `terrain` gives for each cell."""
    command.ask("terrain", *arguments, "-o", "terrain.npy")
    return np.load(command.folder / "terrain.npy")
