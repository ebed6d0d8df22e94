"""Arrays as rioxarray opens them, and shapes on their grid."""

import rasterio
import rioxarray
import shapely
from rasterio.transform import Affine

UTM = Affine(30, 0, 500_000, 0, -20, 4_000_000)
ROTATED = Affine(24, 12, 500_000, 18, -16, 4_000_000)


def opened(values, transform=UTM, crs=32617):
    stored = values.astype("u1") if values.dtype == bool else values
    with rasterio.MemoryFile() as file:
        with file.open("GTiff", *values.shape[::-1], 1, f"EPSG:{crs}", transform, stored.dtype) as out:
            out.write(stored, 1)
        with file.open() as source:
            return rioxarray.open_rasterio(source).load().squeeze("band", drop=True).astype(values.dtype)


def centre(row, col):
    return UTM.c + UTM.a * (col + 0.5), UTM.f + UTM.e * (row + 0.5)


def box(rows, cols):
    """A polygon that holds the centres of some rows and columns, each given as its first and last."""
    return shapely.box(*centre(rows[1] + 0.3, cols[0] - 0.3), *centre(rows[0] - 0.3, cols[1] + 0.3))
