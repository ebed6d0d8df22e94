"""A flag's parameters in the dialog. `values.py` turns them back into the flag."""

from qgis.core import (
    QgsProcessing,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterEnum,
    QgsProcessingParameterExtent,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterMatrix,
    QgsProcessingParameterNumber,
    QgsProcessingParameterPoint,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
    QgsProcessingParameterVectorDestination,
)
from qgis.core import QgsProcessingParameterDefinition as Parameter

from .command import Json

ADVANCED_GROUPS = ("Preparing", "Moves", "Slopes", "Pages", "Mazes", "Reading", "Running")
ALWAYS_SHOWN = ("gis", "width", "name-field")


def key(flag: Json) -> str:
    """The parameter's name, like COST_TABLE."""
    return str(flag["name"]).upper().replace("-", "_")


def label(flag: Json) -> str:
    """Its name in the dialog, like Cost table."""
    name = str(flag["name"])
    return name.upper() if name in ("gis", "crs") else name.replace("-", " ").capitalize()


def rank(flag: Json) -> int:
    """Where it stands in the dialog: a study starts by saying what the map's values mean."""
    return 0 if flag["name"] == "gis" else 1 if (flag["group"] or "").startswith("What values") else 2


def slots(flag: Json) -> list[tuple[str, str]]:
    """The name and label for each of a flag's places, like BETWEEN_1 and BETWEEN_2."""
    if len(flag["takes"]) == 1:
        return [(key(flag), label(flag))]
    return [(f"{key(flag)}_{n}", f"{label(flag)} {n}") for n in range(1, len(flag["takes"]) + 1)]


def of_flag(flag: Json) -> list[Parameter]:
    """One parameter named as the flag is, and then any other ways to give its value."""
    parameters = [_main(flag), *_others(flag)]
    is_advanced = (flag["group"] or "").startswith(ADVANCED_GROUPS) and flag["name"] not in ALWAYS_SHOWN
    for parameter in parameters:
        parameter.setHelp(flag["help"])
        if is_advanced:
            parameter.setFlags(parameter.flags() | Parameter.FlagAdvanced)
    return parameters


def destination(name: str, title: str, extension: str, *, optional: bool = True) -> Parameter:
    """A file to write: a layer to load, if its usual extension is one's."""
    wanted = {"optional": optional, "createByDefault": not optional}
    if extension == "gpkg":
        return QgsProcessingParameterVectorDestination(name, title, **wanted)
    if extension == "tif":
        return QgsProcessingParameterRasterDestination(name, title, **wanted)
    return QgsProcessingParameterFileDestination(name, title, f"{extension.upper()} files (*.{extension})", **wanted)


def _main(flag: Json) -> Parameter:
    name, title, takes = key(flag), label(flag), flag["takes"]
    if takes == ["switch"]:
        return QgsProcessingParameterBoolean(name, title, defaultValue=False)
    if takes in (["integer"], ["number"]):
        kind = QgsProcessingParameterNumber.Integer if takes == ["integer"] else QgsProcessingParameterNumber.Double
        return QgsProcessingParameterNumber(name, title, kind, optional=True)
    if takes in (["raster"], ["raster_or_self"]):
        return QgsProcessingParameterRasterLayer(name, title, optional=True)
    if takes in (["table"], ["options_file"]):
        return QgsProcessingParameterFile(name, title, optional=True)
    if takes == ["output"]:
        return destination(name, title, flag["extensions"][0])
    if flag["choices"]:
        return QgsProcessingParameterEnum(name, title, flag["choices"], optional=True, usesStaticStrings=True)
    if len(set(takes)) > 1:
        headers = ["Layer or file" if part == "source" else "Value" for part in takes]
        return QgsProcessingParameterMatrix(name, title, numberRows=1, headers=headers, optional=True)
    return QgsProcessingParameterString(name, title, optional=True)


def _others(flag: Json) -> list[Parameter]:
    takes, others = set(flag["takes"]), []
    for name, title in slots(flag):
        if takes <= {"place", "source", "source_or_box", "table"}:
            shapes = [QgsProcessing.TypeVector if takes == {"table"} else QgsProcessing.TypeVectorAnyGeometry]
            others.append(QgsProcessingParameterFeatureSource(f"{name}_LAYER", f"{title}: a layer", shapes, None, True))
        if takes == {"place"}:
            others.append(QgsProcessingParameterPoint(f"{name}_POINT", f"{title}: a point", optional=True))
        if takes == {"source_or_box"}:
            others.append(QgsProcessingParameterExtent(f"{name}_EXTENT", f"{title}: an extent", optional=True))
    return others
