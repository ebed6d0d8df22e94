"""Questions on Dask arrays, answered tile by tile on the current scheduler.

The questions are global, so tiles trade what they know along their seams until nothing changes. Only the client keeps
anything between rounds, and it keeps only the seams. Every task is a pure function of one chunk and some seam values,
so a worker may die at any time.
"""

from landbridge._tiled import notes
from landbridge._tiled.labels import label
from landbridge._tiled.paths import bridge, route
from landbridge._tiled.surfaces import distance

__all__ = ["bridge", "distance", "label", "notes", "route"]
