"""A question of the command, as a Processing algorithm."""

import html
import re
from typing import Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingOutputBoolean,
    QgsProcessingOutputNumber,
    QgsProcessingParameterRasterLayer,
)

from . import command, parameters, styles
from .command import Json
from .parameters import key, label
from .values import Values

PLACES = (
    "A place is a layer, its selected features, a point on the map, or text: patch:N, value:V, edge:north, xy:X,Y, "
    "lonlat:LON,LAT, ROW,COL, or the name of a layer or file. Put a semicolon between several."
)


class Algorithm(QgsProcessingAlgorithm):
    """Its parameters and results all follow from the command's description of the question."""

    def __init__(self, question: Json) -> None:
        super().__init__()
        self.question = question
        flags = [flag for flag in question["flags"] if flag["name"] not in ("output", "json")]
        self.flags = sorted(flags, key=parameters.rank)

    def createInstance(self) -> "Algorithm":
        return Algorithm(self.question)

    def name(self) -> str:
        return str(self.question["name"])

    def displayName(self) -> str:
        return self.name().capitalize()

    def shortDescription(self) -> str:
        return str(self.question["help"])

    def tags(self) -> list[str]:
        return re.findall(r"[a-z-]{4,}", self.shortDescription().lower())

    def shortHelpString(self) -> str:
        takes_places = any("place" in flag["takes"] for flag in self.flags)
        paragraphs = [f"{html.escape(self.shortDescription())}.", *([PLACES] if takes_places else [])]
        paragraphs += [f"<b>{label(flag)}</b>: {html.escape(self.help_of(flag))}." for flag in self.flags]
        return "\n".join(paragraphs)

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.addParameter(QgsProcessingParameterRasterLayer("INPUT", "Input raster"))
        is_raster = self.question["answer"] == "raster"
        answer = parameters.destination("OUTPUT", self.displayName(), "tif" if is_raster else "gpkg", optional=False)
        self.addParameter(answer)
        for flag in self.flags:
            for parameter in parameters.of_flag(flag | {"help": self.help_of(flag)}):
                self.addParameter(parameter)
        if not is_raster:
            self.addParameter(parameters.destination("OUTPUT_RASTER", f"{self.displayName()}, as a raster", "tif"))
        self.addParameter(parameters.destination("REPORT", "Report", "html"))
        self.addParameter(parameters.destination("ANSWER", "Saved answer", "json"))
        for figure in self.question["figures"]:
            output = QgsProcessingOutputBoolean if figure["type"] == "boolean" else QgsProcessingOutputNumber
            self.addOutput(output(figure["key"].upper(), figure["help"]))

    def checkParameterValues(self, given: dict[str, Any], context: QgsProcessingContext) -> tuple[bool, str]:
        # The word "self" is no layer, so QGIS would refuse it.
        takes_self = {key(flag) for flag in self.flags if flag["takes"] == ["raster_or_self"]}
        others = {name: value for name, value in given.items() if not (name in takes_self and value == "self")}
        is_valid, reason = super().checkParameterValues(others, context)
        return is_valid, reason

    def processAlgorithm(
        self, given: dict[str, Any], context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> dict[str, Any]:
        values = Values(self, given, context)
        words = [self.name(), values.raster("INPUT")]
        words += [word for flag in self.flags if flag["takes"] != ["output"] for word in values.words(flag)]
        wanted = [output.name() for output in self.destinationParameterDefinitions() if values.has(output.name())]
        files = {name: values.destination(name) for name in wanted}
        own_flags = {key(flag): flag["name"] for flag in self.flags}
        words += [f"--{own_flags.get(name, 'output')}={path}" for name, path in files.items()]

        answer = command.ask(words, feedback, self.reword)
        if not answer:
            return {}
        for path in files.values():
            styles.apply_when_loaded(path, context, low_is_best=self.name() in ("corridor", "network"))
        figures = {figure["key"].upper(): answer.get(figure["key"]) for figure in self.question["figures"]}
        for figure in self.question["figures"]:
            if (value := answer.get(figure["key"])) is not None:
                feedback.pushInfo(f"{figure['help']}: {value}")
        return files | figures

    def help_of(self, flag: Json) -> str:
        """Without the quotes that only a shell needs."""
        return re.sub(r"(?<!\w)'(\S+)'(?!\w)", r"\1", self.reword(flag["help"]))

    def reword(self, text: str) -> str:
        """The command's words, with flags named as the dialog names them."""
        labels = {f"--{flag['name']}": f"“{label(flag)}”" for flag in self.flags}
        return re.sub(r"(?<![\w-])--[a-z][a-z-]*", lambda found: labels.get(found[0], found[0]), text)
