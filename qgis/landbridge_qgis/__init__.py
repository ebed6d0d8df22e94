"""The questions of the landbridge command, as QGIS Processing algorithms."""

from .provider import Plugin


def classFactory(_interface: object) -> Plugin:
    """What QGIS calls to load a plugin."""
    return Plugin()
