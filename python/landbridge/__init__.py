"""The cheapest cells that join, cross or cut the patches of a grid.

>>> import landbridge as lb
>>> lb.bridge([[1, 0, 0, 1]]).cells.tolist()
[[0, 1], [0, 2]]
"""

from landbridge import _help, _native
from landbridge._answers import (
    Answer,
    Bridge,
    Corridor,
    Cut,
    Link,
    Patches,
    Pinches,
    Route,
    Stage,
    Surface,
    Survey,
    Verdict,
)
from landbridge._classic import min_bridge_cells, min_days, min_planks
from landbridge._current import Current, current
from landbridge._errors import NotDistributedError
from landbridge._importance import Importance, importance
from landbridge._lessons import Lesson, Step, explain
from landbridge._network import Network, network
from landbridge._options import Options
from landbridge._questions import bridge, corridor, cut, distance, label, patches, pinch, route, terrain, verify
from landbridge._raster import Raster, read
from landbridge._terrain import Terrain

__version__ = _native.VERSION

__all__ = [
    "Answer",
    "Bridge",
    "Corridor",
    "Current",
    "Cut",
    "Importance",
    "Lesson",
    "Link",
    "Network",
    "NotDistributedError",
    "Options",
    "Patches",
    "Pinches",
    "Raster",
    "Route",
    "Stage",
    "Step",
    "Surface",
    "Survey",
    "Terrain",
    "Verdict",
    "bridge",
    "corridor",
    "current",
    "cut",
    "distance",
    "explain",
    "importance",
    "label",
    "min_bridge_cells",
    "min_days",
    "min_planks",
    "network",
    "patches",
    "pinch",
    "read",
    "route",
    "terrain",
    "verify",
]

_help.document(globals()[name] for name in __all__)
