"""The values of a run's parameters, as the command's words."""

import re
from dataclasses import dataclass
from typing import Any

from qgis.core import (
    NULL,
    QgsCoordinateReferenceSystem,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingOutputLayerDefinition,
    QgsProperty,
)

from . import layers
from .command import Json
from .parameters import key, label, slots

# As QGIS writes a point that was clicked on the map.
CLICKED_POINT = re.compile(r"[^,\[]+,[^,\[]+ \[.+\]")


@dataclass
class Values:
    """What one run was given."""

    algorithm: QgsProcessingAlgorithm
    given: dict[str, Any]
    context: QgsProcessingContext

    def has(self, name: str) -> bool:
        """Whether a parameter has a value. Dialogs, batches and models each leave one out in their own way."""
        value = self.given.get(name)
        if isinstance(value, QgsProcessingOutputLayerDefinition):
            value = value.sink
        if isinstance(value, QgsProperty):
            value = value.value(self.context.expressionContext())[0]
        parts = value if isinstance(value, list) else [value]
        return any(part not in (None, NULL, "") for part in parts)

    def raster(self, name: str) -> str:
        """The file of a raster parameter."""
        layer = self.algorithm.parameterAsRasterLayer(self.given, name, self.context)
        if layer is None:
            raise QgsProcessingException(self.algorithm.invalidRasterError(self.given, name))
        return layers.raster_file(layer, self.context)

    def destination(self, name: str) -> str:
        """The path of an output, which QGIS will load if it was asked to."""
        if self.algorithm.parameterDefinition(name).type() == "fileDestination":
            return str(self.algorithm.parameterAsFileOutput(self.given, name, self.context))
        return str(self.algorithm.parameterAsOutputLayer(self.given, name, self.context))

    def words(self, flag: Json) -> list[str]:
        """The flag, once for each use."""
        name, count = f"--{flag['name']}", len(flag["takes"])
        if flag["takes"] == ["switch"]:
            return [name] if self.algorithm.parameterAsBoolean(self.given, key(flag), self.context) else []
        values = (self._main(flag) if self.has(key(flag)) else []) + self._others(flag)
        if len(values) % count or (len(values) > count and not flag["repeats"]):
            wanted = "one value" if count == 1 else f"{count} values"
            raise QgsProcessingException(f"{label(flag)} takes {wanted}, and was given {len(values)}")
        if count == 1:
            return [f"{name}={value}" for value in values]
        return [word for start in range(0, len(values), count) for word in (name, *values[start : start + count])]

    def _main(self, flag: Json) -> list[str]:
        algorithm, takes = self.algorithm, flag["takes"]
        asked = self.given, key(flag), self.context
        if takes == ["integer"]:
            return [str(algorithm.parameterAsInt(*asked))]
        if takes == ["number"]:
            return [repr(algorithm.parameterAsDouble(*asked))]
        if takes == ["raster_or_self"] and self.given[key(flag)] == "self":
            return ["self"]
        if takes in (["raster"], ["raster_or_self"]):
            return [self.raster(key(flag))]
        if len(set(takes)) > 1:
            cells = ["" if cell == NULL else str(cell) for cell in algorithm.parameterAsMatrix(*asked)]
            return [self._place(cell) if takes[at % len(takes)] == "source" else cell for at, cell in enumerate(cells)]
        text = algorithm.parameterAsString(*asked)
        if takes[0] in ("place", "source", "source_or_box"):
            return [self._place(part.strip()) for part in text.split(";") if part.strip()]
        return [text]

    def _others(self, flag: Json) -> list[str]:
        values = []
        for name, _ in slots(flag):
            if self.has(f"{name}_LAYER"):
                values.append(self._features(f"{name}_LAYER", "csv" if flag["takes"] == ["table"] else "gpkg"))
            if self.has(f"{name}_POINT"):
                values.append(self._point(self.given, f"{name}_POINT"))
            if self.has(f"{name}_EXTENT"):
                box = self.algorithm.parameterAsExtent(self.given, f"{name}_EXTENT", self.context, self._crs())
                values.append(f"{box.xMinimum()!r},{box.yMinimum()!r},{box.xMaximum()!r},{box.yMaximum()!r}")
        return values

    def _place(self, text: str) -> str:
        if CLICKED_POINT.fullmatch(text):
            return self._point({"INPUT": text}, "INPUT")
        return layers.source_named(text, self.context)

    def _features(self, name: str, extension: str) -> str:
        source = self.algorithm.parameterAsSource(self.given, name, self.context)
        if source is None:
            raise QgsProcessingException(self.algorithm.invalidSourceError(self.given, name))
        return layers.features_file(source, self.context, extension)

    def _point(self, given: dict[str, Any], name: str) -> str:
        point = self.algorithm.parameterAsPoint(given, name, self.context, self._crs())
        return f"xy:{point.x()!r},{point.y()!r}"

    def _crs(self) -> QgsCoordinateReferenceSystem:
        return self.algorithm.parameterAsRasterLayer(self.given, "INPUT", self.context).crs()
